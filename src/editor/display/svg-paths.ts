import type { Vector } from '../../scene/types.ts';
import type { Disc } from '../../view/table-view.ts';

// Data for the `d` attribute of an SVG path, in pixels.

export function pathPoint({ x, y }: Vector): string {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}

export function linePath(points: readonly Vector[]): string {
  return points.length > 1 ? `M${points.map(pathPoint).join('L')}` : '';
}

export function ringPath({ x, y, radius }: Disc): string {
  const half = (across: number): string => `a${radius} ${radius} 0 0 0 ${across} 0`;
  return `M${x - radius} ${y}${half(2 * radius)}${half(-2 * radius)}Z`;
}
