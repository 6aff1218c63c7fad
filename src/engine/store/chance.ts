// The engine's stand-in for chance: hashes of whole numbers, which are the same on every run and need no state.

/** 32 bits that are unrelated for any two pairs of a key and a salt. */
function hash(key: number, salt: number): number {
  let bits = Math.imul(key, 0x9e3779b1) ^ Math.imul(salt + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return bits ^ (bits >>> 16);
}

/** Spread evenly from −1 to 1. */
export function scatter(key: number, salt: number): number {
  return hash(key, salt) / 0x80000000;
}

/** The standard deviation of a sum of four random bytes. */
export const BELL_WIDTH = Math.sqrt((256 * 256 - 1) / 3);

/** A whole number, spread nearly normally about 0. It is left undivided, since V8 would box a fraction. */
export function bell(key: number, salt: number): number {
  const bits = hash(key, salt);
  return (bits & 255) + ((bits >>> 8) & 255) + ((bits >>> 16) & 255) + (bits >>> 24) - 510;
}

// biome-ignore lint/suspicious/noApproximativeNumericConstant: the engine takes no constants from Math but π.
const LOG_OF_2 = 0.6931471805599453;

/** −ln of a number from 0 to 1. A series stands in for Math.log, which browsers round apart. */
function minusLog(share: number): number {
  let halvings = 0;
  let rest = share;
  for (; 2 * rest * rest < 1; rest *= 2) halvings++;
  const ratio = (rest - 1) / (rest + 1);
  let sum = 0;
  for (let odd = 19; odd > 0; odd -= 2) sum = sum * ratio * ratio + 1 / odd;
  return halvings * LOG_OF_2 - 2 * ratio * sum;
}

/** Spread as e⁻ˣ, from 0 up. */
export function exponential(key: number, salt: number): number {
  return minusLog(((hash(key, salt) >>> 0) + 0.5) / 0x100000000);
}

/** Spread normally about 0, with a standard deviation of 1 (Marsaglia's polar method). */
export function normal(key: number, salt: number): number {
  for (let seed = hash(key, salt); ; seed = hash(seed, 2)) {
    const x = scatter(seed, 0);
    const y = scatter(seed, 1);
    const square = x * x + y * y;
    if (square > 0 && square < 1) return x * Math.sqrt((2 * minusLog(square)) / square);
  }
}
