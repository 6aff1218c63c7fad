import type { World } from '../../engine/world.ts';
import { byKind, KINDS, type Kind } from '../../scene/kinds.ts';
import { type Vector, ZERO } from '../../scene/vector.ts';
import { renumbered, renumberedParts } from '../parts/references.ts';
import type { Selection } from '../parts/selection.ts';
import { putDown, shoot, slideWall, steer, swingGate, throwSphere } from './motion.ts';
import { add, move, place, remove, set } from './part-commands.ts';
import { configure } from './resizing.ts';
import { stick } from './sticking.ts';
import { heat, setAllModes, setAllRestitutions } from './whole-scene.ts';

/**
 * The members of `World` that only set things moving, with the names of their arguments and the kind of part that
 * `id` is of. Each is a command of its own name.
 */
export const WORLD_CALLS = {
  applyImpulse: { args: ['id', 'impulse', 'offset'], of: 'spheres' },
  setVelocities: { args: ['velocities'], of: 'spheres' },
  burst: { args: ['id', 'joules'], of: 'spheres' },
  grab: { args: ['id'], of: 'spheres' },
  drag: { args: ['id', 'x', 'y'], of: 'spheres' },
  release: { args: ['id', 'velocity'], of: 'spheres' },
  grabWall: { args: ['id'], of: 'walls' },
  dragWall: { args: ['id', 'x', 'y'], of: 'walls' },
  releaseWall: { args: ['id'], of: 'walls' },
} as const satisfies Partial<Record<keyof World, { args: readonly string[]; of: Kind }>>;

/** A list of arguments as an object with these names. */
type Named<Names extends readonly string[], Args extends unknown[]> = {
  [At in keyof Args as At extends `${number}` & keyof Names ? Names[At] & string : never]: Args[At];
};
type CallName = keyof typeof WORLD_CALLS;
type WorldCall = {
  [Name in CallName]: { type: Name } & Named<(typeof WORLD_CALLS)[Name]['args'], Parameters<World[Name]>>;
}[CallName] & {
  /** A script has made the call. */
  isExact?: boolean;
  /** A `release` that ends a click, and only gives back the velocity that the sphere had. */
  isClick?: boolean;
};

interface Definition<Given> {
  apply(world: World, command: Given): void;
  /** Whether the command changes the set-up, and so outlasts a reset. Other commands only set things moving. */
  builds?: true;
  /** Whether parts may be somewhere else straight after the command, so that the picture must not blend. */
  jumps?: true;
}

/** Each name is the `type` of a command, whose other fields are those that its `apply` takes. */
const OWN_COMMANDS = {
  add: { apply: add, builds: true, jumps: true },
  set: { apply: set, builds: true, jumps: true },
  move: { apply: move, builds: true, jumps: true },
  place: { apply: place, builds: true, jumps: true },
  remove: { apply: remove, builds: true, jumps: true },
  stick: { apply: stick, builds: true, jumps: true },
  steer: { apply: steer, builds: true },
  setAllModes: { apply: setAllModes, builds: true },
  setAllRestitutions: { apply: setAllRestitutions, builds: true },
  configure: { apply: configure, builds: true, jumps: true },
  throw: { apply: throwSphere, jumps: true },
  shoot: { apply: shoot },
  putDown: { apply: putDown, jumps: true },
  heat: { apply: heat },
  swingGate: { apply: swingGate },
  slideWall: { apply: slideWall, jumps: true },
} satisfies Record<string, Definition<never>>;

type OwnName = keyof typeof OWN_COMMANDS;
type OwnCommand = {
  [Name in OwnName]: { type: Name } & Parameters<(typeof OWN_COMMANDS)[Name]['apply']>[1];
}[OwnName];

/** A change to the world, as plain data. What it does depends on the world alone, so it can be replayed. */
export type Command = OwnCommand | WorldCall;

function definitionOf({ type }: Command): Definition<Command> {
  if (type in OWN_COMMANDS) return OWN_COMMANDS[type as OwnName] as Definition<Command>;
  const { args } = WORLD_CALLS[type as CallName];
  const apply = (world: World, command: Command): void => {
    const values = args.map((name) => Reflect.get(command, name));
    Reflect.apply(world[type as CallName], world, values);
  };
  return { apply };
}

/** The only way in which the app changes a world. */
export function applyCommand(world: World, command: Command): void {
  definitionOf(command).apply(world, command);
}

export function makesJump(command: Command): boolean {
  return definitionOf(command).jumps === true;
}

export function isBuilding(command: Command): boolean {
  return definitionOf(command).builds === true;
}

/**
 * The velocity with which a person's command sends a sphere off; null if the command is no shot. A run of pushes by key
 * is one shot, and a sphere that the hand only puts down is none. Call it before the command is done.
 */
export function velocityOfShot(world: World, command: Command): Vector | null {
  const ifAny = (velocity = ZERO): Vector | null => (velocity.x || velocity.y ? velocity : null);
  if ('isClick' in command) return null;
  if (command.type === 'shoot' || command.type === 'release') return ifAny(command.velocity);
  if (command.type !== 'throw') return null;
  const { vx, vy } = world.get(command.id);
  const { changes, by } = command;
  return vx || vy ? null : ifAny(by ?? { x: changes.vx ?? 0, y: changes.vy ?? 0 });
}

/** Whether a refusal may come after some of the command has been done, so that the world has to be made anew. */
export function mayFailHalfway(command: Command): boolean {
  if ('isExact' in command && command.isExact) return false;
  if (command.type === 'set') return command.ids.length > 1 || 'radius' in command.changes;
  return ['add', 'move', 'remove', 'stick'].includes(command.type);
}

/** The kind of part that a command's `id` or `ids` name. The page asks this too, and must not need the engine for it. */
function kindNamedBy({ type }: Command): Kind {
  if (type === 'swingGate' || type === 'slideWall') return 'walls';
  return type in WORLD_CALLS ? WORLD_CALLS[type as CallName].of : 'spheres';
}

/** The command with other ids in place of those that it names. */
export function withIds(command: Command, idFor: (kind: Kind, id: number) => number): Command {
  if ('selection' in command)
    return {
      ...command,
      selection: byKind((kind) => command.selection[kind]?.map((id) => idFor(kind, id)) ?? []),
    };
  const sphereFor = (id: number): number => idFor('spheres', id);
  if (command.type === 'add')
    return command.namesByPlace ? command : { ...command, parts: renumberedParts(command.parts, sphereFor) };
  if (command.type === 'set') {
    const { kind, ids, changes } = command;
    return {
      ...command,
      ids: ids.map((id) => idFor(kind, id)),
      changes: renumbered(kind, changes, sphereFor),
    };
  }
  const kind = kindNamedBy(command);
  if ('ids' in command) return { ...command, ids: command.ids.map((id) => idFor(kind, id)) };
  return 'id' in command ? { ...command, id: idFor(kind, command.id) } : command;
}

/** The parts that the command names. */
export function partsNamed(command: Command): Selection {
  const named = byKind((): number[] => []);
  withIds(command, (kind, id) => named[kind].push(id));
  return named;
}

/** The kind of each part that the commands add, in the order in which an edit reports their ids. */
export function kindsAdded(commands: readonly Command[]): Kind[] {
  return commands.flatMap((command) =>
    command.type === 'add'
      ? KINDS.flatMap((kind) => Array<Kind>(command.parts[kind]?.length ?? 0).fill(kind))
      : [],
  );
}
