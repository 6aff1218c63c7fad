import type { Vector } from '../../scene/types.ts';
import type { Disc } from './pull.ts';

/** One SVG path, in client pixels. Its class is `carom-aim-LOOK`. */
export interface Shape {
  look: string;
  outline: string;
  opacity?: number;
  /** What its style calls `currentColor`. */
  color?: string;
}

export function pixels({ x, y }: Vector): string {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}

export function lineThrough(points: readonly Vector[]): string {
  return points.length > 1 ? `M${points.map(pixels).join('L')}` : '';
}

export function ringAt({ x, y, radius }: Disc): string {
  const half = (across: number): string => `a${radius} ${radius} 0 0 0 ${across} 0`;
  return `M${x - radius} ${y}${half(2 * radius)}${half(-2 * radius)}Z`;
}
