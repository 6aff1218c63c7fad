import type { World } from '../../engine/world.ts';
import type { Kind, PartChanges, PartInput, PartState } from '../../scene/kinds.ts';
import type { Table, Vector } from '../../scene/types.ts';
import type { Extent } from '../placing/points.ts';

/** What the commands need to know of one kind of part. */
export interface PartModel<K extends Kind> {
  /** The ids of all parts of this kind on the table, rising. */
  ids(world: World): number[];
  /** The ids, of those given, whose parts are on the table. */
  present(world: World, ids: readonly number[]): readonly number[];
  /** The parts with those ids. */
  read(world: World, ids: readonly number[]): PartState<K>[];
  // Without these three, `World`'s own members are called part by part.
  add?(world: World, parts: readonly PartInput<K>[]): void;
  set?(world: World, ids: readonly number[], changes: PartChanges<K>): void;
  remove?(world: World, ids: readonly number[]): void;
  /** What must stay on the table; with `whole`, all that is seen of the part. */
  extents(part: PartState<K>, whole: boolean): Extent[];
  /** The fields that say where the part is, once it has been moved by so much. */
  moved(part: PartState<K>, by: Vector, table: Table): PartChanges<K>;
  /** The part without its id and what it has counted, to be added anew. */
  asNew(part: PartState<K>): PartInput<K>;
  /** The changes as the set-up takes them, with what the run has added to them. `part` is as they have left it. */
  outcome?(part: PartState<K>, changes: PartChanges<K>): PartChanges<K>;
}
