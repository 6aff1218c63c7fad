import { memoryBytes } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { applyCommand, type Command, isBuilding } from '../protocol/commands.ts';
import { adjusted, type Recipe } from '../protocol/recipe.ts';

/** A copy of a world that is only ever cloned, so that set-ups and pasts can share it. */
export interface Still {
  world: World;
  bytes: number;
}

/** A list of commands from the last backward, whose beginning other lists share. */
interface Built {
  command: Command;
  before: Built | null;
}

/** What a reset returns to: the world that a run began with, and the building since. It is never changed. */
export interface Setup {
  start: Still;
  built: Built | null;
  recipe: Recipe;
  /** Whether it holds more than its recipe. */
  byHand: boolean;
}

export function stillOf(world: World): Still {
  const copy = world.clone();
  return { world: copy, bytes: memoryBytes(copy) };
}

function fieldsOf(changes: unknown): string[] {
  if (typeof changes !== 'object' || changes === null) return [];
  return Object.entries(changes)
    .map(([name, value]) => [name, ...fieldsOf(value)].join('.'))
    .sort();
}

/** Commands with the same target overwrite each other. Null for one that nothing overwrites. */
function targetOf(command: Command): string | null {
  if (command.type === 'set') return `set ${command.id} ${fieldsOf(command.changes)}`;
  if (command.type === 'configure') return `configure ${fieldsOf(command.changes)}`;
  return command.type === 'setAllModes' || command.type === 'setAllRestitutions' ? command.type : null;
}

/** A sphere that is made a peg stays where it was pinned, and not where it started. */
function forSetup(command: Command, world: World): Command {
  if (command.type !== 'set' || !command.changes.fixed) return command;
  const { x, y } = world.get(command.id);
  return { ...command, changes: { ...command.changes, x, y } };
}

/** The set-up after a command that has just been done to the running world. */
export function setupAfter(setup: Setup, done: Command, world: World): Setup {
  if (!isBuilding(done)) return setup;
  const { start, built, recipe, byHand } = setup;
  const command = forSetup(done, world);
  const target = targetOf(command);
  // Of a slider's many values only the last counts, so a table that was narrowed on the way crushes nothing.
  const before = built && target !== null && target === targetOf(built.command) ? built.before : built;
  const adjustments = adjusted(recipe.adjustments, command);
  return {
    start,
    built: { command, before },
    recipe: adjustments ? { ...recipe, adjustments } : recipe,
    byHand: byHand || !adjustments,
  };
}

/** A new world at the set-up. Its spheres have the ids that they have in the run. */
export function worldAt({ start, built }: Pick<Setup, 'start' | 'built'>): World {
  const commands: Command[] = [];
  for (let link = built; link; link = link.before) commands.push(link.command);
  const world = start.world.clone();
  for (const command of commands.reverse()) applyCommand(world, command);
  return world;
}
