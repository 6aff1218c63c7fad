import { atLeast, type IntList } from '../store/arrays.ts';
import { NONE } from '../store/store.ts';
import { DIRECT } from '../tuning.ts';

// A sparse, symmetric, positive definite matrix of 2 × 2 blocks, with a row of blocks for each node of a graph.

/** Numbers in a block, row by row. */
export const BLOCK = 4;

/** Where the blocks of a graph's matrix and of its factors lie. It depends on the graph alone. */
export class Pattern {
  /** By node: its turn in the elimination, which is its row and its column. */
  readonly turns: Int32Array;
  /** By column: where its blocks below the diagonal start. The diagonal's blocks come before them all. */
  readonly starts: Int32Array;
  /** By block: its row. */
  rows = new Int32Array(0);
  /** For each pair of blocks in each column, in turn: the block that their product changes. */
  targets = new Int32Array(0);
  /** By edge: its block. */
  blocks = new Int32Array(0);
  /** False if factoring would take too long. Nothing else is filled in then. */
  readonly isAffordable: boolean;

  /** `edges` holds two nodes for each edge. */
  constructor(
    readonly size: number,
    readonly edges: Int32Array,
  ) {
    this.turns = new Int32Array(size).fill(NONE);
    this.starts = new Int32Array(size + 1);
    const columns = this.eliminate();
    this.isAffordable = columns.length === size;
    if (this.isAffordable) this.layOut(columns);
  }

  matches(size: number, { items, size: length }: IntList): boolean {
    if (size !== this.size || length !== this.edges.length) return false;
    for (let index = 0; index < length; index++) if (items[index] !== this.edges[index]) return false;
    return true;
  }

  /** Takes out the node with the fewest neighbours, again and again, and returns the neighbours that each had. */
  private eliminate(): number[][] {
    const { size, edges, turns } = this;
    const sets = Array.from({ length: size }, () => new Set<number>());
    for (let index = 0; index < edges.length; index++) sets[edges[index]].add(edges[index ^ 1]);
    const byDegree: number[][] = [];
    let least = 0;
    const file = (node: number): void => {
      byDegree[sets[node].size] ??= [];
      byDegree[sets[node].size].push(node);
      least = Math.min(least, sets[node].size);
    };
    for (let node = size - 1; node >= 0; node--) file(node);
    const columns: number[][] = [];
    for (let products = 0; columns.length < size; ) {
      const node = byDegree[least]?.pop();
      if (node === undefined) least++;
      if (node === undefined || turns[node] !== NONE || sets[node].size !== least) continue;
      products += (least * (least + 1)) / 2;
      if (products > DIRECT.mostProducts) break;
      const neighbours = [...sets[node]];
      turns[node] = columns.push(neighbours) - 1;
      for (const one of neighbours) {
        sets[one].delete(node);
        for (const other of neighbours) if (other !== one) sets[one].add(other);
        file(one);
      }
    }
    return columns;
  }

  private layOut(columns: number[][]): void {
    const { size, edges, turns, starts } = this;
    let products = 0;
    starts[0] = size;
    for (const [column, { length }] of columns.entries()) {
      starts[column + 1] = starts[column] + length;
      products += (length * (length - 1)) / 2;
    }
    const rows = new Int32Array(starts[size]);
    for (const [column, neighbours] of columns.entries()) {
      for (const [index, node] of neighbours.entries()) rows[starts[column] + index] = turns[node];
      rows.subarray(starts[column], starts[column + 1]).sort();
    }
    const seek = (from: number, row: number): number => (rows[from] === row ? from : rows.indexOf(row, from));
    this.targets = new Int32Array(products);
    for (let column = 0, next = 0; column < size; column++) {
      for (let upper = starts[column]; upper < starts[column + 1]; upper++) {
        for (let lower = upper + 1, from = starts[rows[upper]]; lower < starts[column + 1]; lower++) {
          this.targets[next] = seek(from, rows[lower]);
          from = this.targets[next++] + 1;
        }
      }
    }
    this.blocks = new Int32Array(edges.length >> 1).map((_, edge) => {
      const [one, other] = [turns[edges[2 * edge]], turns[edges[2 * edge + 1]]];
      return seek(starts[Math.min(one, other)], Math.max(one, other));
    });
    this.rows = rows;
  }
}

export class SparseMatrix {
  pattern = new Pattern(0, new Int32Array(0));
  /** BLOCK numbers for each block. Of one on the diagonal, the upper right is not used. */
  entries = new Float64Array(8);
  /** Two for each row of blocks: the diagonal that `clear` leaves. No pivot is less, but for rounding. */
  floors = new Float64Array(8);
  /** The same few graphs come again and again, and finding a pattern takes far longer than factoring. */
  private readonly recent: Pattern[] = [];

  /** Takes the shape of a graph. False if factoring that would take too long. */
  reshape(size: number, edges: IntList): boolean {
    const { recent } = this;
    let index = 0;
    while (index < recent.length && !recent[index].matches(size, edges)) index++;
    this.pattern = recent[index] ?? new Pattern(size, edges.items.slice(0, edges.size));
    // The one that has gone unused for longest drops off the end.
    for (index = Math.min(index, DIRECT.patternsKept - 1); index > 0; index--)
      recent[index] = recent[index - 1];
    recent[0] = this.pattern;
    this.entries = atLeast(this.entries, BLOCK * this.pattern.starts[size]);
    this.floors = atLeast(this.floors, 2 * size);
    return this.pattern.isAffordable;
  }

  clear(): void {
    const { entries, floors } = this;
    const { size, starts } = this.pattern;
    entries.fill(0, 0, BLOCK * starts[size]);
    for (let row = 0; row < size; row++) {
      entries[BLOCK * row] = floors[2 * row];
      entries[BLOCK * row + 3] = floors[2 * row + 1];
    }
  }

  /** L·D·Lᵀ in place. A diagonal block keeps its two entries of 1/D, and its one of L. The others keep L·D. */
  factor(): void {
    const { entries, floors } = this;
    const { size, starts, rows, targets } = this.pattern;
    for (let column = 0, next = 0; column < size; column++) {
      const pivot = BLOCK * column;
      const first = 1 / Math.max(entries[pivot], floors[2 * column]);
      const shear = entries[pivot + 2] * first;
      const second = 1 / Math.max(entries[pivot + 3] - shear * entries[pivot + 2], floors[2 * column + 1]);
      entries[pivot] = first;
      entries[pivot + 2] = shear;
      entries[pivot + 3] = second;
      const end = starts[column + 1] << 2;
      for (let at = starts[column] << 2; at < end; at += BLOCK) {
        entries[at + 1] -= shear * entries[at];
        entries[at + 3] -= shear * entries[at + 2];
      }
      for (let upper = starts[column] << 2; upper < end; upper += BLOCK) {
        const xx = entries[upper] * first;
        const xy = entries[upper + 1] * second;
        const yx = entries[upper + 2] * first;
        const yy = entries[upper + 3] * second;
        const own = rows[upper >> 2] << 2;
        entries[own] -= entries[upper] * xx + entries[upper + 1] * xy;
        entries[own + 2] -= entries[upper + 2] * xx + entries[upper + 3] * xy;
        entries[own + 3] -= entries[upper + 2] * yx + entries[upper + 3] * yy;
        for (let lower = upper + BLOCK; lower < end; lower += BLOCK) {
          const target = targets[next++] << 2;
          const a = entries[lower];
          const b = entries[lower + 1];
          const c = entries[lower + 2];
          const d = entries[lower + 3];
          entries[target] -= a * xx + b * xy;
          entries[target + 1] -= a * yx + b * yy;
          entries[target + 2] -= c * xx + d * xy;
          entries[target + 3] -= c * yx + d * yy;
        }
      }
    }
  }

  /** Multiplies a vector, in place, by the inverse of the factored matrix. */
  solve(vector: Float64Array): void {
    const { entries } = this;
    const { size, starts, rows } = this.pattern;
    for (let column = 0; column < size; column++) {
      const pivot = column << 2;
      const x = vector[column << 1] * entries[pivot];
      const y = (vector[(column << 1) + 1] - entries[pivot + 2] * vector[column << 1]) * entries[pivot + 3];
      vector[column << 1] = x;
      vector[(column << 1) + 1] = y;
      for (let block = starts[column], end = starts[column + 1]; block < end; block++) {
        const row = rows[block] << 1;
        const at = block << 2;
        vector[row] -= entries[at] * x + entries[at + 1] * y;
        vector[row + 1] -= entries[at + 2] * x + entries[at + 3] * y;
      }
    }
    for (let column = size - 1; column >= 0; column--) {
      const pivot = column << 2;
      let x = 0;
      let y = 0;
      for (let block = starts[column], end = starts[column + 1]; block < end; block++) {
        const row = rows[block] << 1;
        const at = block << 2;
        x += entries[at] * vector[row] + entries[at + 2] * vector[row + 1];
        y += entries[at + 1] * vector[row] + entries[at + 3] * vector[row + 1];
      }
      vector[(column << 1) + 1] -= y * entries[pivot + 3];
      vector[column << 1] -= x * entries[pivot] + entries[pivot + 2] * vector[(column << 1) + 1];
    }
  }
}
