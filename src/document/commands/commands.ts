import { readSettings, readTraits } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { between, check } from '../../scene/schema.ts';
import {
  MODES,
  type Mode,
  type SettingsChanges,
  type SourceSphere,
  type SphereChanges,
  type SphereInput,
  type Vector,
} from '../../scene/types.ts';
import { stepped } from './gestures.ts';
import { applyGroupCommand, GROUP_COMMANDS, type GroupCommand, isGroupCommand } from './group-commands.ts';
import { type Mix, modeIn } from './mix.ts';
import { applyPartCommand, type PartCommand } from './part-commands.ts';
import { place } from './placing.ts';
import { configure, type Layout } from './resizing.ts';
import { type Shot, shoot } from './shot.ts';
import { type Steering, steer } from './steering.ts';

/** One mode for every sphere, or else the scene's own modes: the three in turn, if it has had only one. */
export type ModeChoice = Mode | 'mixed';

/** A change to the world, as plain data. What it does depends on the world alone, so it can be replayed. */
export type Command =
  | { type: 'add'; sphere: SphereInput }
  | { type: 'remove'; id: number }
  | { type: 'set'; id: number; changes: SphereChanges }
  /** Puts a sphere, with its whole cluster, at the nearest room to the place. */
  | { type: 'place'; id: number; changes: Partial<Vector> }
  | { type: 'setAllModes'; mode: ModeChoice; mix?: Mix }
  | { type: 'setAllRestitutions'; restitution: number }
  | { type: 'configure'; changes: SettingsChanges; before?: Layout }
  /** Changes how a sphere moves for this run alone. `by` then adds to the velocity that it has at that instant. */
  | { type: 'throw'; id: number; changes: Pick<SphereChanges, 'x' | 'y' | 'vx' | 'vy'>; by?: Vector }
  | Shot
  | Steering
  | { type: 'grab'; id: number }
  | { type: 'drag'; id: number; x: number; y: number }
  | { type: 'release'; id: number; velocity?: Vector }
  | { type: 'applyImpulse'; id: number; impulse: Vector }
  | { type: 'setVelocities'; velocities: ArrayLike<number> }
  | { type: 'burst'; id: number; joules: number }
  /** Multiplies the spheres' kinetic energy by `factor`, for this run alone: the thermostat's, if there is one. */
  | { type: 'heat'; factor: number }
  | GroupCommand
  | PartCommand;

export type Subject = 'sphere' | 'wall' | 'zone';

const EDITS = [
  'add',
  'remove',
  'set',
  'place',
  'configure',
  'addWall',
  'setWall',
  'removeWall',
  ...GROUP_COMMANDS,
] as const;
const JUMPS = new Set<Command['type']>([...EDITS, 'throw', 'slideWall']);
const BUILDING = new Set<Command['type']>([
  ...EDITS,
  'setAllModes',
  'setAllRestitutions',
  'steer',
  'addZone',
  'setZone',
  'removeZone',
]);

const heatFactorSchema = between(0, 1e6);

/** Changes the spheres that sources will make. `changesFor` takes the source's place among them. */
function setSources(world: World, changesFor: (index: number) => Partial<SourceSphere>): void {
  const sources = world.zones().filter(({ kind }) => kind === 'source');
  for (const [index, { id }] of sources.entries()) world.setZone(id, { sphere: changesFor(index) });
}

function setAllModes(world: World, choice: ModeChoice, mix?: Mix): void {
  const { ids, mode: modes } = readTraits(world);
  const modeAt = (index: number, own?: Mode): Mode =>
    choice === 'mixed' ? (own ?? MODES[index % MODES.length]) : choice;
  ids.forEach((id, index) => {
    const mode = modeAt(index, modeIn(mix, id));
    if (mode !== MODES[modes[index]]) world.set(id, { mode });
  });
  setSources(world, (index) => ({ mode: modeAt(index, mix?.sources[index]) }));
}

function heat(world: World, factor: number): void {
  const scale = Math.sqrt(check(heatFactorSchema, factor, 'factor'));
  const { thermostat } = readSettings(world);
  if (thermostat === undefined) world.setVelocities(world.velocities().map((part) => part * scale));
  else world.configure({ thermostat: thermostat * factor });
}

/** The only way in which the app changes a world. Returns the id of what was added, if anything was. */
export function applyCommand(world: World, command: Command): number | undefined {
  if (isGroupCommand(command)) return applyGroupCommand(world, command);
  switch (command.type) {
    case 'add':
      return world.add(command.sphere);
    case 'remove':
      world.remove(command.id);
      break;
    case 'set':
      world.set(command.id, command.changes);
      break;
    case 'place':
      place(world, command.id, command.changes);
      break;
    case 'setAllModes':
      setAllModes(world, command.mode, command.mix);
      break;
    case 'setAllRestitutions':
      for (const id of readTraits(world).ids) world.set(id, { restitution: command.restitution });
      setSources(world, () => ({ restitution: command.restitution }));
      break;
    case 'configure':
      configure(world, command.changes, command.before);
      break;
    case 'throw': {
      const { vx, vy } = { ...world.get(command.id), ...command.changes };
      const velocity = stepped({ x: vx, y: vy }, command.by ?? { x: 0, y: 0 }, 1);
      world.set(command.id, { ...command.changes, vx: velocity.x, vy: velocity.y });
      break;
    }
    case 'shoot':
      shoot(world, command);
      break;
    case 'steer':
      steer(world, command);
      break;
    case 'grab':
      world.grab(command.id);
      break;
    case 'drag':
      world.drag(command.id, command.x, command.y);
      break;
    case 'release':
      world.release(command.id, command.velocity);
      break;
    case 'applyImpulse':
      world.applyImpulse(command.id, command.impulse);
      break;
    case 'setVelocities':
      world.setVelocities(command.velocities);
      break;
    case 'burst':
      world.burst(command.id, command.joules);
      break;
    case 'heat':
      heat(world, command.factor);
      break;
    default:
      return applyPartCommand(world, command);
  }
  return undefined;
}

/** Whether spheres or walls may be somewhere else, or be other ones, straight after the command. */
export function makesJump({ type }: Command): boolean {
  return JUMPS.has(type);
}

/** Whether the command changes the set-up, and so outlasts a reset. The others only set things moving. */
export function isBuilding({ type }: Command): boolean {
  return BUILDING.has(type);
}

/** How many spheres, walls or zones the command adds. Their ids follow on from the one that it returns. */
export function countAdded(command: Command): number {
  return command.type === 'addMany' ? command.spheres.length : Number(command.type.startsWith('add'));
}

/** What each of the ids that the commands add is of. */
export function subjectsAdded(commands: readonly Command[]): Subject[] {
  return commands.flatMap((command) => Array<Subject>(countAdded(command)).fill(subjectOf(command)));
}

/** What the command's `id`, or the id that it returns, is of. */
export function subjectOf({ type }: Command): Subject {
  if (type.endsWith('Zone')) return 'zone';
  return type.endsWith('Wall') || type === 'swingGate' ? 'wall' : 'sphere';
}
