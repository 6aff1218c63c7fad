export type Column = Float64Array | Int32Array | Uint16Array | Uint8Array;

/**
 * No list is longer than this. Masking an index with it changes nothing, but shows the compiler that sums
 * with it cannot overflow, which takes a third off the cost of reading a field.
 */
export const INDEX_MASK = 0x7ffffff;

/**
 * The first value of a field that will hold fractions. From a plain 0, V8 takes it for an integer, and throws
 * away the compiled code of all that touch the object when it turns out not to be.
 */
export const ZERO: number = -0;

/** A copy of a typed array with another length. */
export function resized<T extends Column>(column: T, length: number): T {
  const copy = new (column.constructor as new (length: number) => T)(length);
  copy.set(column.length > length ? column.subarray(0, length) : column);
  return copy;
}

/** The array itself if it is long enough, or else a copy with room to spare. */
export function atLeast<T extends Column>(column: T, length: number): T {
  return column.length >= length ? column : resized(column, length + (length >> 1));
}

/** A list of integers that keeps its storage when emptied, so that refilling it allocates nothing. */
export class IntList {
  items = new Int32Array(16);
  size = 0;

  push(value: number): void {
    if (this.size === this.items.length) this.items = resized(this.items, 2 * this.size);
    this.items[this.size++] = value;
  }
}

/** Disjoint sets of integers (union-find). The least member of a set names it. */
export class DisjointSets {
  private parent = new Int32Array(16);

  /** Puts each number below `count` in a set of its own. */
  reset(count: number): void {
    this.parent = atLeast(this.parent, count);
    for (let item = 0; item < count; item++) this.parent[item] = item;
  }

  find(item: number): number {
    const { parent } = this;
    let root = item;
    while (parent[root] !== root) {
      parent[root] = parent[parent[root]];
      root = parent[root];
    }
    return root;
  }

  /** By number below `count`: the name of its set. The list is good until the next change. */
  names(count: number): Int32Array {
    const { parent } = this;
    for (let item = 0; item < count; item++) parent[item] = parent[parent[item]];
    return parent;
  }

  join(one: number, other: number): void {
    const first = this.find(one);
    const second = this.find(other);
    this.parent[Math.max(first, second)] = Math.min(first, second);
  }
}
