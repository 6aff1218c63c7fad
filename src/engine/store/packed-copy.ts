import type { Column } from './arrays.ts';
import { PATH_STRIDE } from './store.ts';

/** Shorter arrays are not worth packing. */
const LONG = 4096;
/** The first entries belong to obstacles, and are kept as they are. A multiple of PATH_STRIDE. */
const HEAD = 64;

/**
 * A long array, taken as PATH_STRIDE interleaved series. A series that holds one value throughout, as the
 * radii or the cluster numbers of a gas do, is kept as that value.
 */
class PackedColumn {
  private readonly length: number;
  private readonly head: Column;
  private readonly series: Column[];

  constructor(column: Column) {
    this.length = column.length;
    this.head = column.slice(0, HEAD);
    this.series = seriesLengths(column).map((length, offset) => {
      const series = new (column.constructor as new (length: number) => Column)(length);
      for (let index = 0; index < length; index++)
        series[index] = column[HEAD + offset + index * PATH_STRIDE];
      return series;
    });
  }

  unpack(): Column {
    const column = new (this.head.constructor as new (length: number) => Column)(this.length);
    column.set(this.head);
    for (const [offset, series] of this.series.entries()) {
      const step = +(series.length > 1);
      if (step === 0 && Object.is(series[0], 0)) continue;
      for (let at = HEAD + offset, index = 0; at < this.length; at += PATH_STRIDE, index += step) {
        column[at] = series[index];
      }
    }
    return column;
  }
}

function seriesLengths(column: Column): number[] {
  return Array.from({ length: PATH_STRIDE }, (_, offset) => {
    const first = HEAD + offset;
    let at = first;
    while (at < column.length && Object.is(column[at], column[first])) at += PATH_STRIDE;
    return at < column.length ? Math.ceil((column.length - first) / PATH_STRIDE) : 1;
  });
}

function copyTree<T>(value: T, copyArray: (array: Column) => unknown): T {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof PackedColumn) return value.unpack() as T;
  if (ArrayBuffer.isView(value)) return copyArray(value as unknown as Column) as T;
  if (Array.isArray(value)) return value.map((item) => copyTree(item, copyArray)) as T;
  if (value instanceof Map) return new Map(value) as T;
  if (value instanceof Set) return new Set(value) as T;
  // Going through the constructor gives the copy the same hidden class, which keeps the hot code fast.
  const copy = new (value.constructor as new () => T)();
  for (const key in value) copy[key] = copyTree(value[key], copyArray);
  return copy;
}

function sizeOfTree(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 8;
  if (value instanceof Map || value instanceof Set) return 100 + 32 * value.size;
  if (!ArrayBuffer.isView(value))
    return Object.values(value).reduce((sum: number, item) => sum + sizeOfTree(item), 24);
  const column = value as Column;
  if (column.length < LONG) return 100 + column.byteLength;
  return 1000 + column.BYTES_PER_ELEMENT * seriesLengths(column).reduce((sum, length) => sum + length, HEAD);
}

/**
 * A copy, in as little memory as is easily had, of a tree of typed arrays, lists, maps and sets of numbers,
 * and objects that are built without arguments. It never changes, so any number of owners can share it.
 */
export class PackedCopy<T> {
  /** The tree, in which only the long arrays are not what they were. */
  readonly outline: T;

  /** Roughly the bytes that a packed copy of a tree would take. */
  static bytesFor(tree: unknown): number {
    return sizeOfTree(tree);
  }

  constructor(tree: T) {
    this.outline = copyTree(tree, (array) => (array.length < LONG ? array.slice() : new PackedColumn(array)));
  }

  unpack(): T {
    return copyTree(this.outline, (array) => array.slice());
  }
}
