import { atLeast, DisjointSets } from '../store/arrays.ts';
import { NONE } from '../store/store.ts';
import { FREEDOMS } from './bodies.ts';
import type { Rows } from './rows.ts';
/** Some rows, as a stretch of a list of their indices. */
export class RowRange {
  rows = new Int32Array(0);
  first = 0;
  end = 0;
}

/** Sorts rows into islands, which share no body that can move, and so can be solved one by one. */
export class Islands {
  count = 0;
  /** The rows, island by island. Within an island they keep their order. */
  private rows = new Int32Array(8);
  /** By island: where its rows start. */
  private starts = new Int32Array(8);
  private readonly linked = new DisjointSets();
  /** By the body that names a set in `linked`: its island, or NONE. */
  private islandOfSet = new Int32Array(8);
  private readonly range = new RowRange();

  find(problem: Rows): void {
    const { bodies, firstA, firstB, count } = problem;
    const { linked } = this;
    linked.reset(bodies.count);
    for (let row = 0; row < count; row++) {
      const a = firstA[row] / FREEDOMS;
      const b = firstB[row] / FREEDOMS;
      if (bodies.canMove(a) && bodies.canMove(b)) linked.join(a, b);
    }
    this.rows = atLeast(this.rows, count);
    this.starts = atLeast(this.starts, count + 2).fill(0, 0, count + 2);
    this.islandOfSet = atLeast(this.islandOfSet, bodies.count).fill(NONE, 0, bodies.count);
    // A counting sort.
    const { starts, islandOfSet } = this;
    this.count = 0;
    for (let row = 0; row < count; row++) {
      const set = this.setOf(problem, row);
      if (islandOfSet[set] === NONE) islandOfSet[set] = this.count++;
      starts[islandOfSet[set] + 2]++;
    }
    for (let island = 0; island < this.count; island++) starts[island + 2] += starts[island + 1];
    for (let row = 0; row < count; row++)
      this.rows[starts[islandOfSet[this.setOf(problem, row)] + 1]++] = row;
  }

  /** An island's rows. The answer is good until the next call. */
  rowsOf(island: number): RowRange {
    const { range } = this;
    range.rows = this.rows;
    range.first = this.starts[island];
    range.end = this.starts[island + 1];
    return range;
  }

  /** The island of a body that can move. */
  islandOf(body: number): number {
    return this.islandOfSet[this.linked.find(body)];
  }

  islandOfRow(problem: Rows, row: number): number {
    return this.islandOfSet[this.setOf(problem, row)];
  }

  private setOf({ bodies, firstA, firstB }: Rows, row: number): number {
    const a = firstA[row] / FREEDOMS;
    return this.linked.find(bodies.canMove(a) ? a : firstB[row] / FREEDOMS);
  }
}
