// What the kernel computes with, for pages that forbid WebAssembly. Its twin simd.ts takes a pair of numbers at once,
// and stands in for this file when the kernel is compiled. Both round alike. Addresses are in bytes.

export type Int = number;
export type Real = number;
export type Pair = readonly [number, number];

const memory = { reals: new Float64Array(0), ints: new Int32Array(0) };

export function useMemory(reals: Float64Array<ArrayBuffer>, ints: Int32Array<ArrayBuffer>): void {
  memory.reals = reals;
  memory.ints = ints;
}

export const readInt = (at: Int): Int => memory.ints[at >> 2];
export const read = (at: Int): Real => memory.reals[at >> 3];
export const readPair = (at: Int): Pair => [read(at), read(at + 8)];

export function write(at: Int, value: Real): void {
  memory.reals[at >> 3] = value;
}

export function writePair(at: Int, pair: Pair): void {
  write(at, pair[0]);
  write(at + 8, pair[1]);
}

export const greater = (a: Real, b: Real): Real => Math.max(a, b);
export const twice = (value: Real): Pair => [value, value];
export const sumOf = (pair: Pair): Real => pair[0] + pair[1];
export const add = (a: Pair, b: Pair): Pair => [a[0] + b[0], a[1] + b[1]];
export const sub = (a: Pair, b: Pair): Pair => [a[0] - b[0], a[1] - b[1]];
export const mul = (a: Pair, b: Pair): Pair => [a[0] * b[0], a[1] * b[1]];
