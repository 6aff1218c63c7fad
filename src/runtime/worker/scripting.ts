import { WORLD_CALLS } from '../../document/commands/commands.ts';
import { addPart, idsAdded, removePart, setPart } from '../../document/commands/part-commands.ts';
import type { Operation } from '../../document/history/entry.ts';
import { PART_MEMBERS } from '../../document/parts/index.ts';
import type { World } from '../../engine/world.ts';
import { KINDS } from '../../scene/kinds.ts';
import { check, durationSchema } from '../../scene/schema.ts';
import {
  ARRAY_WIDTHS,
  type ArrayReader,
  isWorldEdit,
  type WorldEdit,
  type WorldRequest,
} from '../protocol/requests.ts';
import type { Workbench } from './workbench.ts';

/** One of `World`'s edits as the log holds it. A step is checked here, before it can cut a recorded future. */
function actionFor(member: WorldEdit, args: unknown[]): Operation {
  const [first, second] = args as [never, never];
  if (member === 'step')
    return { type: member, seconds: check(durationSchema, first, 'seconds'), isWhole: true };
  if (member === 'stepToCollision')
    return { type: member, seconds: check(durationSchema, first, 'maxSeconds') };
  if (member === 'configure') return { type: member, changes: first };
  for (const kind of KINDS) {
    const { add, set, remove } = PART_MEMBERS[kind];
    if (member === add) return { ...addPart(kind, first), isExact: true };
    if (member === set) return { ...setPart(kind, first, second), isExact: true };
    if (member === remove) return { ...removePart(kind, first), isExact: true };
  }
  const names: readonly string[] = WORLD_CALLS[member as keyof typeof WORLD_CALLS].args;
  const named = Object.fromEntries(names.map((name, at) => [name, args[at]]));
  return { type: member, ...named, isExact: true } as Operation;
}

/** Fills an array like the page's `out`, but no longer than it has to be, so that `World` judges that one. */
function readArray(world: World, member: ArrayReader, empty: Float64Array, length: number): Float64Array {
  const Kind = empty.constructor as Float64ArrayConstructor;
  const read: (out: Float64Array) => Float64Array = world[member];
  return read.call(world, new Kind(Math.min(length, ARRAY_WIDTHS[member] * world.count)));
}

/** Returns or throws what `World` does. */
export function serve(bench: Workbench, { member, args, outLength }: WorldRequest): unknown {
  if (isWorldEdit(member)) {
    const action = actionFor(member, args);
    const hit = bench.applyForScript(action);
    if (action.type === 'add') return Object.values(idsAdded(bench.session.world, action)).flat()[0];
    return member === 'stepToCollision' ? (hit ?? null) : undefined;
  }
  const { world } = bench.session;
  if (member === 'time' || member === 'count') return world[member];
  if (outLength === undefined) return Reflect.apply(world[member], world, args);
  return readArray(world, member as ArrayReader, args[0] as Float64Array, outLength);
}
