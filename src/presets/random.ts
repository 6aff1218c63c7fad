import type { Vector } from '../scene/types.ts';

const TWO_TO_32 = 4294967296;
// biome-ignore lint/suspicious/noApproximativeNumericConstant: written out, so that its bits are ours
const LN_2 = 0.6931471805599453;

/** The natural logarithm of x in (0, 1]. The built-in one rounds differently from one browser to the next. */
function logarithm(x: number): number {
  let doublings = 0;
  let reduced = x;
  for (; reduced < 0.7; doublings++) reduced *= 2;
  // ln x = 2·artanh z, and with |z| < 0.18 ten terms of its series reach double precision.
  const z = (reduced - 1) / (reduced + 1);
  let series = 0;
  for (let power = 19; power > 0; power -= 2) series = series * z * z + 1 / power;
  return 2 * z * series - doublings * LN_2;
}

/** Seeded random numbers (the sfc32 generator), with the same bits in every JavaScript engine. */
export class Random {
  private a: number;
  private b: number;
  private c = 0x9e3779b9 | 0;
  private counter = 1;

  /** Any safe integer is a seed. */
  constructor(seed: number) {
    this.a = seed | 0;
    this.b = Math.floor(seed / TWO_TO_32) | 0;
    // Neighbouring seeds need a few rounds to drift apart.
    for (let round = 0; round < 16; round++) this.next();
  }

  /** Uniform in [0, 1). */
  next(): number {
    const sum = (this.a + this.b + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = this.b ^ (this.b >>> 9);
    this.b = (this.c + (this.c << 3)) | 0;
    this.c = (((this.c << 21) | (this.c >>> 11)) + sum) | 0;
    return (sum >>> 0) / TWO_TO_32;
  }

  between(min: number, max: number): number {
    return mix(min, max, this.next());
  }

  /** Uniform within `reach` of 0. */
  within(reach: number): number {
    return this.between(-reach, reach);
  }

  /** A unit vector, equally likely to point anywhere. */
  direction(): Vector {
    for (;;) {
      const x = this.within(1);
      const y = this.within(1);
      const length = Math.sqrt(x * x + y * y);
      if (length > 0 && length <= 1) return { x: x / length, y: y / length };
    }
  }

  /** Two independent normal components with this standard deviation (Box–Muller). */
  gaussian(deviation: number): Vector {
    const length = deviation * Math.sqrt(Math.abs(2 * logarithm(1 - this.next())));
    return scaled(this.direction(), length);
  }
}

/** The value that lies a share of the way from min to max. */
export function mix(min: number, max: number, share: number): number {
  return min + (max - min) * share;
}

/** Adding 0 turns −0 into 0, so that a sphere at rest reads the same after a trip through JSON. */
export function scaled({ x, y }: Vector, factor: number): Vector {
  return { x: x * factor + 0, y: y * factor + 0 };
}
