import { readTraits } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import {
  MODES,
  type Mode,
  type SettingsChanges,
  type SphereChanges,
  type SphereInput,
  type Vector,
} from '../../scene/types.ts';
import { stepped } from './gestures.ts';

/** One mode for every sphere, or the three in turn. */
export type ModeChoice = Mode | 'mixed';

/** A change to the world, as plain data. What it does depends on the world alone, so it can be replayed. */
export type Command =
  | { type: 'add'; sphere: SphereInput }
  | { type: 'remove'; id: number }
  | { type: 'set'; id: number; changes: SphereChanges }
  | { type: 'setAllModes'; mode: ModeChoice }
  | { type: 'setAllRestitutions'; restitution: number }
  | { type: 'configure'; changes: SettingsChanges }
  /** Changes how a sphere moves for this run alone. `by` then adds to the velocity that it has at that instant. */
  | { type: 'throw'; id: number; changes: Pick<SphereChanges, 'x' | 'y' | 'vx' | 'vy'>; by?: Vector }
  | { type: 'grab'; id: number }
  | { type: 'drag'; id: number; x: number; y: number }
  | { type: 'release'; id: number; velocity?: Vector };

function setAllModes(world: World, choice: ModeChoice): void {
  const { ids, mode: modes } = readTraits(world);
  ids.forEach((id, index) => {
    const mode = choice === 'mixed' ? MODES[index % MODES.length] : choice;
    if (mode !== MODES[modes[index]]) world.set(id, { mode });
  });
}

/** The only way in which the app changes a world. Returns the new sphere's id after `add`. */
export function applyCommand(world: World, command: Command): number | undefined {
  switch (command.type) {
    case 'add':
      return world.add(command.sphere);
    case 'remove':
      world.remove(command.id);
      break;
    case 'set':
      world.set(command.id, command.changes);
      break;
    case 'setAllModes':
      setAllModes(world, command.mode);
      break;
    case 'setAllRestitutions':
      for (const id of readTraits(world).ids) world.set(id, { restitution: command.restitution });
      break;
    case 'configure':
      world.configure(command.changes);
      break;
    case 'throw': {
      const { vx, vy } = { ...world.get(command.id), ...command.changes };
      const velocity = stepped({ x: vx, y: vy }, command.by ?? { x: 0, y: 0 }, 1);
      world.set(command.id, { ...command.changes, vx: velocity.x, vy: velocity.y });
      break;
    }
    case 'grab':
      world.grab(command.id);
      break;
    case 'drag':
      world.drag(command.id, command.x, command.y);
      break;
    case 'release':
      world.release(command.id, command.velocity);
      break;
  }
  return undefined;
}

/** Whether spheres may be somewhere else, or be other spheres, straight after the command. */
export function makesJump({ type }: Command): boolean {
  return type === 'add' || type === 'remove' || type === 'set' || type === 'throw' || type === 'configure';
}

/** Whether the command changes the set-up, and so outlasts a reset. The others only set things moving. */
export function isBuilding({ type }: Command): boolean {
  return type !== 'throw' && type !== 'grab' && type !== 'drag' && type !== 'release';
}
