import { toPolar } from '../../formats/polar.ts';
import type { Vector } from '../../scene/types.ts';
import { formatNumber, withoutNoise } from './format.ts';

export { fromPolar, type Polar, toPolar, wrapAngle } from '../../formats/polar.ts';

/** "30°", to a hundredth of a degree. */
export function formatAngle(degrees: number): string {
  const rounded = Number(degrees.toFixed(2));
  return `${rounded === -180 ? 180 : rounded}°`;
}

/** "2 m/s at 30°", or "0 m/s". A size that is only the rounding of sums of the size `scale` is 0. */
export function formatPolar(vector: Vector, unit = 'm/s', scale = 0): string {
  const { size, angle } = toPolar(vector);
  const amount = `${formatNumber(withoutNoise(size, scale))} ${unit}`.trimEnd();
  return withoutNoise(size, scale) === 0 ? amount : `${amount} at ${formatAngle(angle)}`;
}
