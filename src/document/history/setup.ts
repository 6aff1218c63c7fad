import { memoryBytes } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { CaromError } from '../../scene/error.ts';
import type { Kind } from '../../scene/kinds.ts';
import { applyCommand, type Command, isBuilding, partsNamed } from '../commands/commands.ts';
import { sizeOf } from '../parts/selection.ts';
import { withTouches } from './caption.ts';
import { type Addition, additionOf, carryAdditions } from './carry-additions.ts';
import { carryInstead, carryOver, pegsWith } from './carry-over.ts';
import type { Rebuild } from './carry-room.ts';
import { type Memory, memoryAfter } from './memory.ts';
import { adjusted, type Recipe } from './recipe.ts';

// An id means the same part in the set-up as in the run. But the run lacks the spheres that pockets have taken, the
// set-up those that sources have made, and each lacks what is attached to the spheres that it lacks.

/** A copy of a world that is only ever cloned, so that set-ups and pasts can share it. */
export interface Snapshot {
  world: World;
  bytes: number;
}

/** The world that a run began with. Its spheres can be looked up without unpacking it. */
export interface Start extends Snapshot {
  ids: Int32Array;
}

/** A list of edits from the last backward, whose beginning other lists share. */
interface Built {
  command: Command;
  rebuild: Rebuild;
  addition?: Addition;
  before: Built | null;
  /** How many edits the list has, up to and with this one. */
  length: number;
}

/** What a reset returns to: the world that a run began with, and the building since. It is never changed. */
export interface Setup {
  start: Start;
  built: Built | null;
  recipe: Recipe;
  /** Whether the set-up holds edits that its recipe does not describe. */
  byHand: boolean;
  memory?: Memory;
}

/** Enough to reach back over an undo of a move, which is two commands. */
const MOST_RECENT = 3;
/** A list of building that is longer than both, as a script can make it, is folded into the start. */
const LONGEST_LIST = { least: 1000, perSphere: 0.05 };

/**
 * The fields whose next value does not undo their last: a sphere that has grown may have moved to find room, a wall
 * that has been open or free stays a gate or a piston, and a link that could not have a motor has lost it.
 */
const LEAVE_TRACES: Partial<Record<Kind, string[]>> = {
  spheres: ['radius'],
  walls: ['open', 'fixed'],
  links: ['kind', 'b'],
};

export function snapshotOf(world: World): Snapshot {
  const copy = world.clone();
  return { world: copy, bytes: memoryBytes(copy) };
}

export function startOf(world: World): Start {
  const snapshot = snapshotOf(world);
  const ids = world.ids();
  return { world: snapshot.world, bytes: snapshot.bytes + ids.byteLength, ids };
}

function includesSorted(rising: Int32Array, id: number): boolean {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] < id) low = middle + 1;
    else high = middle;
  }
  return rising[low] === id;
}

/** Whether a sphere of the run is none of the set-up's. What is done to that sphere then belongs to the run. */
export function isFromSource({ start, built }: Setup, id: number): boolean {
  if (includesSorted(start.ids, id)) return false;
  for (let edit = built; edit; edit = edit.before)
    for (let addition = edit.addition; addition; addition = addition.earlier)
      if (id >= addition.first && id < addition.end) return false;
  return true;
}

/** Whether the command is only for spheres that sources have made, and takes no peg of the set-up along. */
function missesSetup(setup: Setup, command: Command, world: World): boolean {
  if (command.type === 'add') return false;
  const named = partsNamed(command);
  const { spheres } = named;
  if (spheres.length === 0 || spheres.length < sizeOf(named)) return false;
  if (!spheres.every((id) => isFromSource(setup, id))) return false;
  const pegs = command.type === 'move' || command.type === 'place' ? pegsWith(world, spheres) : [];
  return pegs.every(({ id }) => isFromSource(setup, id));
}

function fieldsOf(changes: unknown): string[] {
  if (typeof changes !== 'object' || changes === null) return [];
  return Object.entries(changes)
    .map(([name, value]) => [name, ...fieldsOf(value)].join('.'))
    .sort();
}

/** Commands with the same target overwrite each other. Null for one that nothing overwrites. */
function targetOf(command: Command): string | null {
  switch (command.type) {
    case 'set':
      return LEAVE_TRACES[command.kind]?.some((field) => field in command.changes)
        ? null
        : `set ${command.kind} ${fieldsOf(command.changes)}`;
    case 'place':
      // Room for a new x alone may be found at another y.
      return fieldsOf(command.changes).length < 2 ? null : `place ${command.id}`;
    case 'configure':
      return `configure ${fieldsOf(command.changes)}`;
    case 'steer':
      return `steer ${command.speed === undefined}`;
    case 'setAllModes':
    case 'setAllRestitutions':
      return command.type;
    default:
      return null;
  }
}

function overwrites(command: Command, earlier: Command): boolean {
  const target = targetOf(command);
  if (target === null || target !== targetOf(earlier)) return false;
  if (!('ids' in command && 'ids' in earlier)) return true;
  return command.ids.length === earlier.ids.length && command.ids.every((id, at) => id === earlier.ids[at]);
}

function isSpray(command: Command): boolean {
  return command.type === 'add' && command.onlyWhereFree === true;
}

function editAfter(last: Built | null, command: Command, world: World, hasMoved: boolean): Built {
  const sprayed = hasMoved && last && isSpray(last.command) && isSpray(command) ? last.addition : undefined;
  // Of a slider's many values only the last counts, so a table that was narrowed on the way crushes nothing.
  const before = last && (sprayed || overwrites(command, last.command)) ? last.before : last;
  const addition = command.type === 'add' ? additionOf(command, world, sprayed) : undefined;
  const edit = { command, addition, before, length: (before?.length ?? 0) + 1 };
  if (!hasMoved && before !== last) return { ...edit, rebuild: carryInstead(command, world) };
  if (!hasMoved) return { ...edit, rebuild: (setup) => applyCommand(setup, command) };
  return { ...edit, rebuild: addition ? carryAdditions(addition) : carryOver(command, world) };
}

/** The set-up after a command has been done to the run's world. Until anything has moved, the two are alike. */
export function setupAfter(setup: Setup, command: Command, world: World, hasMoved: boolean): Setup {
  if (!isBuilding(command) || missesSetup(setup, command, world)) return setup;
  const { start, built, recipe, byHand } = setup;
  const edit = editAfter(built, command, world, hasMoved);
  const adjustments = adjusted(recipe.adjustments, command);
  const isLong = edit.length > Math.max(LONGEST_LIST.least, LONGEST_LIST.perSphere * start.ids.length);
  return {
    ...(isLong ? { start: startOf(worldAt({ start, built: edit })), built: null } : { start, built: edit }),
    recipe: adjustments ? { ...recipe, adjustments } : withTouches(recipe, command),
    byHand: byHand || !adjustments,
    memory: memoryAfter(setup.memory ?? {}, command, world),
  };
}

export type Construction = Pick<Setup, 'start' | 'built'>;

/** A table that pockets had emptied may have taken building that the full one has no room for. */
function build(world: World, edit: Built, refusals: string[]): void {
  try {
    edit.rebuild(world);
  } catch (error) {
    if (!(error instanceof CaromError)) throw error;
    refusals.push(error.message);
  }
}

/** The edits of a list in order, starting after the latest one that `isKnown`. */
function editsOf(last: Built | null, isKnown: (edit: Built) => boolean = () => false): Built[] {
  const edits: Built[] = [];
  for (let edit = last; edit && !isKnown(edit); edit = edit.before) edits.push(edit);
  return edits.reverse();
}

/** A new world at the set-up. Building that is refused is left out, and the reasons go into `refusals`. */
export function worldAt({ start, built }: Construction, refusals: string[] = []): World {
  const world = start.world.clone();
  for (const edit of editsOf(built)) build(world, edit, refusals);
  return world;
}

/** `worldAt` for one set-up after another. It goes on from the last few, so that an edit costs only itself. */
export class SetupWorlds {
  private recent: { start: Start; edit: Built; world: World }[] = [];

  at({ start, built }: Construction): World {
    const recall = (edit: Built | null): World | undefined =>
      this.recent.find((kept) => kept.edit === edit && kept.start === start)?.world;
    const edits = editsOf(built, (edit) => recall(edit) !== undefined);
    const world = (recall(edits.length > 0 ? edits[0].before : built) ?? start.world).clone();
    for (const [at, edit] of edits.entries()) {
      build(world, edit, []);
      if (at < edits.length - MOST_RECENT) continue;
      // A slider's next value takes the place of its last, and builds on the one before.
      const earlier = this.recent.filter((kept) => kept.edit.before !== edit.before);
      this.recent = [...earlier, { start, edit, world: world.clone() }].slice(-MOST_RECENT);
    }
    return world;
  }
}
