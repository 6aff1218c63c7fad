import { memoryBytes, skipSphereIds } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { CaromError } from '../../scene/error.ts';
import { applyCommand, type Command, countAdded, isBuilding, subjectOf } from '../commands/commands.ts';
import { groupCommandForSetup, isGroupCommand } from '../commands/group-commands.ts';
import { wallOf } from '../commands/part-commands.ts';
import { withTouches } from './caption.ts';
import { heapedUp } from './heaping.ts';
import { type Memory, memoryAfter } from './memory.ts';
import { adjusted, type Recipe } from './recipe.ts';

// An id means the same sphere, wall or zone in the set-up as in the run. The two have the same walls and zones.
// But the run lacks the spheres that pockets have taken, and the set-up those that sources have made.

/** A copy of a world that is only ever cloned, so that set-ups and pasts can share it. */
export interface Still {
  world: World;
  bytes: number;
}

/** The world that a run began with. Its spheres can be looked up without unpacking it. */
export interface Start extends Still {
  ids: Int32Array;
}

/** A list of commands from the last backward, whose beginning other lists share. */
interface Built {
  command: Command;
  /** The id that the run gave to what the command added, or to the first of many. */
  added?: number;
  before: Built | null;
  /** How many commands the list has, up to and with this one. */
  length: number;
}

/** What a reset returns to: the world that a run began with, and the building since. It is never changed. */
export interface Setup {
  start: Start;
  built: Built | null;
  recipe: Recipe;
  /** Whether it holds more than its recipe. */
  byHand: boolean;
  memory?: Memory;
}

/** Enough to reach back over an undo of a move, which is two commands. */
const MOST_RECENT = 3;
/** A list of building that is longer than both, as a script can make it, is folded into the start. */
const LONGEST_LIST = { least: 1000, perSphere: 0.05 };
const WALL_ENDS = ['x1', 'y1', 'x2', 'y2'] as const;

export function stillOf(world: World): Still {
  const copy = world.clone();
  return { world: copy, bytes: memoryBytes(copy) };
}

export function startOf(world: World): Start {
  const still = stillOf(world);
  const ids = world.ids();
  return { world: still.world, bytes: still.bytes + ids.byteLength, ids };
}

/** Whether a sphere of the run is none of the set-up's. What is done to it then belongs to the run. */
function isFromSource({ start, built }: Setup, id: number): boolean {
  if (start.ids.includes(id)) return false;
  for (let link = built; link; link = link.before) {
    const { command, added = 0 } = link;
    if (subjectOf(command) === 'sphere' && id >= added && id < added + countAdded(command)) return false;
  }
  return true;
}

function fieldsOf(changes: unknown): string[] {
  if (typeof changes !== 'object' || changes === null) return [];
  return Object.entries(changes)
    .map(([name, value]) => [name, ...fieldsOf(value)].join('.'))
    .sort();
}

/** Commands with the same target overwrite each other. Null for one that nothing overwrites. */
function targetOf(command: Command): string | null {
  if (command.type === 'steer') return `steer ${command.speed === undefined}`;
  // Room for a new x alone may be found at another y.
  if (command.type === 'place' && fieldsOf(command.changes).length < 2) return null;
  if (command.type === 'setMany') return `setMany ${fieldsOf(command.changes)}`;
  if ('changes' in command)
    return `${command.type} ${'id' in command ? command.id : ''} ${fieldsOf(command.changes)}`;
  return command.type === 'setAllModes' || command.type === 'setAllRestitutions' ? command.type : null;
}

function overwrites(command: Command, earlier: Command): boolean {
  const target = targetOf(command);
  if (target === null || target !== targetOf(earlier)) return false;
  if (!('ids' in command && 'ids' in earlier)) return true;
  return command.ids.length === earlier.ids.length && command.ids.every((id, at) => id === earlier.ids[at]);
}

/** Adds to a command what it took from the run, where things may stand otherwise than in the set-up. */
function forSetup(command: Command, world: World): Command {
  if (isGroupCommand(command)) return groupCommandForSetup(command, world);
  if (command.type === 'set' && command.changes.fixed) {
    // A sphere that is made a peg stays where it was pinned, and not where it started.
    const { x, y } = world.get(command.id);
    return { ...command, changes: { ...command.changes, x, y } };
  }
  if (command.type !== 'setWall') return command;
  const wall = wallOf(world, command.id);
  const changes = { ...command.changes };
  // One end alone would skew a piston that has slid.
  if (WALL_ENDS.some((end) => end in changes)) for (const end of WALL_ENDS) changes[end] = wall[end];
  if ('open' in changes || 'fixed' in changes) changes.role = wall.role ?? null;
  return { ...command, changes };
}

/** The set-up after a command that has just been done to the running world, and gave the id `added`. */
export function setupAfter(setup: Setup, done: Command, added: number | undefined, world: World): Setup {
  if (!isBuilding(done)) return setup;
  if ('id' in done && subjectOf(done) === 'sphere' && isFromSource(setup, done.id)) return setup;
  const { start, built, recipe, byHand } = setup;
  const command = forSetup(done, world);
  // Of a slider's many values only the last counts, so a table that was narrowed on the way crushes nothing.
  const before = built && overwrites(command, built.command) ? built.before : built;
  const adjustments = adjusted(recipe.adjustments, command);
  const link = { command, added, before, length: (before?.length ?? 0) + 1 };
  const isLong = link.length > Math.max(LONGEST_LIST.least, LONGEST_LIST.perSphere * start.ids.length);
  return {
    ...(isLong ? { start: startOf(worldAt({ start, built: link })), built: null } : { start, built: link }),
    recipe: adjustments ? { ...recipe, adjustments } : withTouches(recipe, done),
    byHand: byHand || !adjustments,
    memory: memoryAfter(setup.memory ?? {}, done, world),
  };
}

/** The world before a link is always the same, so its spray is heaped up only once. */
const heaps = new WeakMap<Built, Command>();

function commandOf(link: Built, world: World): Command {
  const { command } = link;
  if (command.type !== 'addMany' || !command.onlyWhereFree) return command;
  const heaped = heaps.get(link) ?? { ...command, spheres: heapedUp(world, command.spheres) };
  heaps.set(link, heaped);
  return heaped;
}

type Source = Pick<Setup, 'start' | 'built'>;

/** A table that pockets had emptied may have taken building that the full one has no room for. */
function build(world: World, link: Built, refusals: string[]): void {
  const command = commandOf(link, world);
  if (command.type === 'add' || command.type === 'addMany') skipSphereIds(world, link.added as number);
  try {
    applyCommand(world, command);
  } catch (error) {
    if (!(error instanceof CaromError)) throw error;
    refusals.push(error.message);
  }
}

/** From the first to the last, but without those up to one that `isKnown`. */
function linksOf(last: Built | null, isKnown: (link: Built) => boolean = () => false): Built[] {
  const links: Built[] = [];
  for (let link = last; link && !isKnown(link); link = link.before) links.push(link);
  return links.reverse();
}

/** A new world at the set-up. Building that is refused is left out, and the reasons go into `refusals`. */
export function worldAt({ start, built }: Source, refusals: string[] = []): World {
  const world = start.world.clone();
  for (const link of linksOf(built)) build(world, link, refusals);
  return world;
}

/** `worldAt` for one set-up after another. It goes on from the last few, so that an edit costs only itself. */
export class SetupWorlds {
  private recent: { start: Start; link: Built; world: World }[] = [];

  at({ start, built }: Source): World {
    const recall = (link: Built | null): World | undefined =>
      this.recent.find((kept) => kept.link === link && kept.start === start)?.world;
    const links = linksOf(built, (link) => recall(link) !== undefined);
    const world = (recall(links.length > 0 ? links[0].before : built) ?? start.world).clone();
    for (const [at, link] of links.entries()) {
      build(world, link, []);
      if (at < links.length - MOST_RECENT) continue;
      // A slider's next value takes the place of its last, and builds on the one before.
      const earlier = this.recent.filter((kept) => kept.link.before !== link.before);
      this.recent = [...earlier, { start, link, world: world.clone() }].slice(-MOST_RECENT);
    }
    return world;
  }
}
