// What the kernel computes with, one row at a time, for pages that forbid WebAssembly. Its twin simd.ts takes four
// rows at a time, and stands in for this file when the kernel is compiled. Both round alike, to single precision.

export type Int = number;
export type Real = number;
export type Mask = boolean;

/** Bytes of a field that one operation covers. */
export const WIDTH: Int = 4;

const memory = { reals: new Float32Array(0), ints: new Int32Array(0) };

export function useMemory(reals: Float32Array<ArrayBuffer>, ints: Int32Array<ArrayBuffer>): void {
  memory.reals = reals;
  memory.ints = ints;
}

export const lesser = (a: Int, b: Int): Int => Math.min(a, b);
export const readInt = (at: Int): Int => memory.ints[at >> 2];
export const read = (base: Int, offset: Int): Real => memory.reals[(base + offset) >> 2];
/** One number, for every lane. */
export const readShared = (at: Int): Real => memory.reals[at >> 2];

export function writeInt(at: Int, value: Int): void {
  memory.ints[at >> 2] = value;
}

export function write(base: Int, offset: Int, value: Real): void {
  memory.reals[(base + offset) >> 2] = value;
}

/** The number at an offset from the address that each lane holds at `pointers`. */
export const gather = (pointers: Int, offset: Int): Real => read(readInt(pointers), offset);
/** The same for two numbers side by side, in two halves that `firstOf` and `secondOf` sort out. */
export const gatherFront = gather;
export const gatherBack = (pointers: Int, offset: Int): Real => gather(pointers, offset + 4);
export const firstOf = (front: Real, _back: Real): Real => front;
export const secondOf = (_front: Real, back: Real): Real => back;

function addAt(at: Int, value: Real): void {
  memory.reals[at >> 2] += value;
}

/** Adds to two numbers side by side, or to three. */
export function addBoth(pointers: Int, offset: Int, first: Real, second: Real): void {
  addAt(readInt(pointers) + offset, first);
  addAt(readInt(pointers) + offset + 4, second);
}

export function addThree(pointers: Int, offset: Int, first: Real, second: Real, third: Real): void {
  addBoth(pointers, offset, first, second);
  addAt(readInt(pointers) + offset + 8, third);
}

export const constant = (value: number): Real => Math.fround(value);
export const add = (a: Real, b: Real): Real => Math.fround(a + b);
export const sub = (a: Real, b: Real): Real => Math.fround(a - b);
export const mul = (a: Real, b: Real): Real => Math.fround(a * b);
export const div = (a: Real, b: Real): Real => Math.fround(a / b);
export const root = (a: Real): Real => Math.fround(Math.sqrt(a));
export const size = (a: Real): Real => Math.abs(a);
export const least = (a: Real, b: Real): Real => Math.min(a, b);
export const most = (a: Real, b: Real): Real => Math.max(a, b);
export const isAbove = (a: Real, b: Real): Mask => a > b;
export const isZero = (a: Real): Mask => a === 0;
export const both = (a: Mask, b: Mask): Mask => a && b;
export const inAnyLane = (mask: Mask): boolean => mask;
/** The value where the mask holds, and 0 elsewhere; and the other way round. */
export const where = (mask: Mask, value: Real): Real => (mask ? value : 0);
export const unless = (mask: Mask, value: Real): Real => (mask ? 0 : value);
