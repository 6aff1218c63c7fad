import type { IntList } from '../store/arrays.ts';
import { NONE } from '../store/store.ts';
import { WasmModule } from '../store/wasm.ts';
import { DIRECT } from '../tuning.ts';
import * as plainKernel from './kernel/index.ts';
import { useMemory } from './kernel/lanes.ts';
import { KERNEL_CODE } from './kernel-code.ts';

// A sparse, symmetric, positive definite matrix of 2 × 2 blocks, with a row of blocks for each node of a graph.

/** Numbers in a block, column by column. */
const BLOCK = 4;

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
    if (!this.isAffordable) return;
    this.listRows(columns);
    this.listTargets(columns);
    this.listBlocks();
  }

  matches(size: number, { items, size: length }: IntList): boolean {
    if (size !== this.size || length !== this.edges.length) return false;
    for (let index = 0; index < length; index++) if (items[index] !== this.edges[index]) return false;
    return true;
  }

  /** Takes out the node with the fewest neighbours, again and again, and returns the neighbours that each had. */
  private eliminate(): number[][] {
    const { size, edges, turns } = this;
    // A list may name a node twice, or one that is out already, until it is next tidied.
    const lists = Array.from({ length: size }, (): number[] => []);
    const degrees = new Int32Array(size);
    const marks = new Int32Array(size);
    const byDegree: number[][] = [];
    let [mark, least, work] = [0, 0, 0];
    /** Leaves the node and its neighbours marked. */
    const tidy = (node: number): void => {
      const list = lists[node];
      let kept = 0;
      marks[node] = ++mark;
      for (const other of list) {
        if (marks[other] !== mark && turns[other] === NONE) list[kept++] = other;
        marks[other] = mark;
      }
      work += list.length;
      while (list.length > kept) list.pop();
    };
    const file = (node: number, degree: number): void => {
      degrees[node] = degree;
      byDegree[degree] ??= [];
      byDegree[degree].push(node);
      least = Math.min(least, degree);
    };
    for (let index = 0; index < edges.length; index++) lists[edges[index]].push(edges[index ^ 1]);
    for (let node = size - 1; node >= 0; node--) {
      tidy(node);
      file(node, lists[node].length);
    }
    const columns: number[][] = [];
    while (columns.length < size && work < DIRECT.mostWork) {
      const node = byDegree[least]?.pop();
      if (node === undefined) least++;
      if (node === undefined || turns[node] !== NONE || degrees[node] !== least) continue;
      tidy(node);
      const neighbours = lists[node];
      turns[node] = columns.push(neighbours) - 1;
      work += neighbours.length * neighbours.length;
      for (const one of neighbours) {
        // A leaf joins nothing, so a hub need not be tidied for each of its leaves.
        if (neighbours.length > 1) tidy(one);
        for (const other of neighbours) if (other !== one && marks[other] !== mark) lists[one].push(other);
        file(one, neighbours.length > 1 ? lists[one].length : degrees[one] - 1);
      }
    }
    return columns;
  }

  private listRows(columns: number[][]): void {
    const { size, turns, starts } = this;
    const rows = new Int32Array(columns.reduce((sum, { length }) => sum + length, size));
    this.rows = rows;
    starts[0] = size;
    for (let column = 0; column < size; column++) {
      let end = starts[column];
      // An insertion sort, since most columns are short.
      for (const node of columns[column]) {
        let at = end++;
        for (; at > starts[column] && rows[at - 1] > turns[node]; at--) rows[at] = rows[at - 1];
        rows[at] = turns[node];
      }
      starts[column + 1] = end;
    }
  }

  private listTargets(columns: number[][]): void {
    const { size, starts, rows } = this;
    const targets = new Int32Array(columns.reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0));
    this.targets = targets;
    for (let column = 0, next = 0; column < size; column++) {
      for (let upper = starts[column]; upper < starts[column + 1]; upper++) {
        for (let lower = upper + 1, block = starts[rows[upper]]; lower < starts[column + 1]; lower++) {
          while (rows[block] !== rows[lower]) block++;
          targets[next++] = block;
        }
      }
    }
  }

  private listBlocks(): void {
    const { edges, turns, starts, rows } = this;
    this.blocks = new Int32Array(edges.length >> 1);
    for (let edge = 0; edge < this.blocks.length; edge++) {
      const one = turns[edges[2 * edge]];
      const other = turns[edges[2 * edge + 1]];
      let block = starts[Math.min(one, other)];
      while (rows[block] !== Math.max(one, other)) block++;
      this.blocks[edge] = block;
    }
  }
}

const wasm = new WasmModule(KERNEL_CODE);

/** The matrix, with a vector to multiply by its inverse. Both lie in the kernel's memory. */
export class SparseMatrix {
  pattern = new Pattern(0, new Int32Array(0));
  /** It starts with the vector, two numbers for each row of blocks. */
  reals = new Float64Array(0);
  // Where the other lists start: these two in `reals`, and the pattern's in `ints`.
  /** The diagonal that `clear` leaves. No pivot is less, but for rounding. */
  floors = 0;
  /** BLOCK numbers for each block. Of one on the diagonal, the upper right is not used. */
  entries = 0;
  private starts = 0;
  private rows = 0;
  private targets = 0;
  private ints = new Int32Array(0);
  private kernel: typeof plainKernel = plainKernel;
  private wantsWasm = false;
  /** The same few graphs come again and again, and finding a pattern takes far longer than factoring. */
  private readonly recent: Pattern[] = [];

  /** Takes the shape of a graph. False if factoring that would take too long. */
  reshape(size: number, edges: IntList, wantsWasm: boolean): boolean {
    const { recent } = this;
    let index = 0;
    while (index < recent.length && !recent[index].matches(size, edges)) index++;
    const pattern = recent[index] ?? new Pattern(size, edges.items.slice(0, edges.size));
    // The one that has gone unused for longest drops off the end.
    for (index = Math.min(index, DIRECT.patternsKept - 1); index > 0; index--)
      recent[index] = recent[index - 1];
    recent[0] = pattern;
    if (pattern.isAffordable && (pattern !== this.pattern || wantsWasm !== this.wantsWasm))
      this.layOut(pattern, wantsWasm);
    return pattern.isAffordable;
  }

  clear(): void {
    const { reals, entries, floors } = this;
    const { size, starts } = this.pattern;
    reals.fill(0, entries, entries + BLOCK * starts[size]);
    for (let row = 0; row < size; row++) {
      reals[entries + BLOCK * row] = reals[floors + 2 * row];
      reals[entries + BLOCK * row + 3] = reals[floors + 2 * row + 1];
    }
  }

  factor(): void {
    const { starts, rows, targets, floors, entries } = this;
    this.kernel.factor(this.pattern.size, 4 * starts, 4 * rows, 4 * targets, 8 * floors, 8 * entries);
  }

  /** Multiplies the vector by the inverse of the factored matrix. */
  solve(): void {
    this.kernel.solve(this.pattern.size, 4 * this.starts, 4 * this.rows, 8 * this.entries, 0);
  }

  private layOut(pattern: Pattern, wantsWasm: boolean): void {
    const { size, starts, rows, targets } = pattern;
    this.pattern = pattern;
    this.floors = 2 * size;
    this.entries = 4 * size;
    this.starts = 2 * (this.entries + BLOCK * starts[size]);
    this.rows = this.starts + starts.length;
    this.targets = this.rows + rows.length;
    const length = this.targets + targets.length;
    if (length > this.ints.length || wantsWasm !== this.wantsWasm) {
      const instance = wantsWasm ? wasm.instantiate<typeof plainKernel>(8 * length) : null;
      const buffer = instance?.buffer ?? new ArrayBuffer(8 * length);
      const [reals, ints] = [new Float64Array(buffer), new Int32Array(buffer)];
      Object.assign(this, { reals, ints, wantsWasm, kernel: instance?.exports ?? plainKernel });
      useMemory(reals, ints);
    }
    this.ints.set(starts, this.starts);
    this.ints.set(rows, this.rows);
    this.ints.set(targets, this.targets);
  }
}
