import type { Collision } from '../../engine/types.ts';
import type { Vector } from '../../scene/types.ts';

/** A path keeps at least this many of its latest points. */
export const MOST_PATH_POINTS = 2000;
/** A path gets another point once it has turned by about a degree: this is its cosine. */
const STRAIGHT = 0.99985;

/** The centre of one of a hit's spheres. `side` is −1 for the one that the normal points away from. */
export function centreAt({ point, normal }: Collision, side: number, radius: number): Vector {
  return { x: point.x + side * radius * normal.x, y: point.y + side * radius * normal.y };
}

/** A line through a sphere's places, without the points that a straight stretch makes needless. */
export class Path {
  readonly points: Vector[] = [];
  /** The way in which the last stretch set off; null after a hit, whose point stays. */
  private heading: Vector | null = null;

  constructor(readonly radius: number) {}

  extend({ x, y }: Vector): void {
    const { points, heading } = this;
    const last = points.at(-1) ?? { x, y };
    const length = Math.hypot(x - last.x, y - last.y);
    if (points.length > 0 && length <= 1e-9 * this.radius) return;
    const way = length > 0 ? { x: (x - last.x) / length, y: (y - last.y) / length } : null;
    if (heading && way && heading.x * way.x + heading.y * way.y > STRAIGHT) points.pop();
    else this.heading = way;
    points.push({ x, y });
    if (points.length > 2 * MOST_PATH_POINTS) points.splice(0, MOST_PATH_POINTS);
  }

  hit(hit: Collision, side: number): void {
    this.extend(centreAt(hit, side, this.radius));
    this.heading = null;
  }
}
