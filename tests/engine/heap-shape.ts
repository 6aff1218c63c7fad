import type { Sphere } from '../../src/scene/types.ts';

/**
 * The tangent of the slope of a heap about x = 0, from where its weight lies. A triangle's centre of area is a third
 * of the way up, and that of each half a third of the way out. Stray grains hardly count.
 */
export function coneSlope(grains: Sphere[], floor: number): number {
  const [heights, reaches] = [grains.map(({ y }) => y - floor), grains.map(({ x }) => Math.abs(x))];
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  return sum(heights) / sum(reaches);
}

/** The tangent of the slope of a heap's surface, between its middle and `reach` to either side. */
export function surfaceSlope(grains: Sphere[], reach: number): number {
  const topAt = (middle: number) => {
    const heights = grains.filter(({ x }) => Math.abs(x - middle) < reach / 6).map(({ y }) => y);
    const [first, second, third] = heights.sort((a, b) => b - a);
    return (first + second + third) / 3;
  };
  return (topAt(0) - (topAt(-reach) + topAt(reach)) / 2) / reach;
}
