// The arithmetic of ../sparse.ts. This folder is both TypeScript and AssemblyScript: `npm run kernel` compiles it,
// with simd.ts in place of lanes.ts, to ../kernel-code.ts.
//
// Each argument but `size` is the address of a list of that file's. A block is its two columns, 16 bytes each.

import {
  add,
  greater,
  type Int,
  mul,
  type Pair,
  read,
  readInt,
  readPair,
  sub,
  sumOf,
  twice,
  write,
  writePair,
} from './lanes.ts';

/** Takes from the pair at an address the columns of a block, each times a factor. */
function takeProduct(at: Int, left: Pair, right: Pair, first: Pair, second: Pair): void {
  writePair(at, sub(readPair(at), add(mul(left, first), mul(right, second))));
}

/** L·D·Lᵀ in place. A diagonal block keeps its two entries of 1/D, and its one of L. The others keep L·D. */
export function factor(size: Int, starts: Int, rows: Int, targets: Int, floors: Int, entries: Int): void {
  let next = targets;
  for (let column = 0; column < size; column++) {
    const pivot = entries + (column << 5);
    const first = 1 / greater(read(pivot), read(floors + (column << 4)));
    const shear = read(pivot + 8) * first;
    const second = 1 / greater(read(pivot + 24) - shear * read(pivot + 8), read(floors + (column << 4) + 8));
    write(pivot, first);
    write(pivot + 8, shear);
    write(pivot + 24, second);
    const start = entries + (readInt(starts + (column << 2)) << 5);
    const end = entries + (readInt(starts + (column << 2) + 4) << 5);
    for (let at = start; at < end; at += 32)
      writePair(at + 16, sub(readPair(at + 16), mul(twice(shear), readPair(at))));
    for (let upper = start; upper < end; upper += 32) {
      const xx = twice(read(upper) * first);
      const yx = twice(read(upper + 8) * first);
      const xy = twice(read(upper + 16) * second);
      const yy = twice(read(upper + 24) * second);
      const own = entries + (readInt(rows + ((upper - entries) >> 3)) << 5);
      takeProduct(own, readPair(upper), readPair(upper + 16), xx, xy);
      takeProduct(own + 16, readPair(upper), readPair(upper + 16), yx, yy);
      for (let lower = upper + 32; lower < end; lower += 32, next += 4) {
        const target = entries + (readInt(next) << 5);
        const left = readPair(lower);
        const right = readPair(lower + 16);
        takeProduct(target, left, right, xx, xy);
        takeProduct(target + 16, left, right, yx, yy);
      }
    }
  }
}

/** Multiplies a vector, in place, by the inverse of the factored matrix. */
export function solve(size: Int, starts: Int, rows: Int, entries: Int, vector: Int): void {
  for (let column = 0; column < size; column++) {
    const pivot = entries + (column << 5);
    const own = vector + (column << 4);
    const x = read(own) * read(pivot);
    const y = (read(own + 8) - read(pivot + 8) * read(own)) * read(pivot + 24);
    write(own, x);
    write(own + 8, y);
    const end = readInt(starts + (column << 2) + 4);
    for (let block = readInt(starts + (column << 2)); block < end; block++) {
      const at = entries + (block << 5);
      takeProduct(
        vector + (readInt(rows + (block << 2)) << 4),
        readPair(at),
        readPair(at + 16),
        twice(x),
        twice(y),
      );
    }
  }
  for (let column = size - 1; column >= 0; column--) {
    const pivot = entries + (column << 5);
    const own = vector + (column << 4);
    const end = readInt(starts + (column << 2) + 4);
    let left = twice(0);
    let right = twice(0);
    for (let block = readInt(starts + (column << 2)); block < end; block++) {
      const known = readPair(vector + (readInt(rows + (block << 2)) << 4));
      left = add(left, mul(readPair(entries + (block << 5)), known));
      right = add(right, mul(readPair(entries + (block << 5) + 16), known));
    }
    const y = read(own + 8) - sumOf(right) * read(pivot + 24);
    write(own + 8, y);
    write(own, read(own) - (sumOf(left) * read(pivot) + read(pivot + 8) * y));
  }
}
