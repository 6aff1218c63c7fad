/** A list of integers that keeps its storage when emptied, so that refilling it allocates nothing. */
export class IntList {
  items = new Int32Array(16);
  size = 0;

  push(value: number): void {
    if (this.size === this.items.length) this.items = resized(this.items, 2 * this.size);
    this.items[this.size++] = value;
  }
}

export type Column = Float64Array | Int32Array | Uint16Array | Uint8Array;

/** A copy of a typed array with another length. */
export function resized<T extends Column>(column: T, length: number): T {
  const copy = new (column.constructor as new (length: number) => T)(length);
  copy.set(column.length > length ? column.subarray(0, length) : column);
  return copy;
}
