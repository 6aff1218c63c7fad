import { chordOf, circleOf, middleOf, normalOf } from '../../scene/parts.ts';
import type { Vector, Wall } from '../../scene/types.ts';
import { distance, dot, lerp, minus, perpendicular, plus } from '../../scene/vector.ts';
import { distanceToPath } from './brush.ts';

// Which side of the walls a point is on. A wall's middle line is what parts its sides.

/** A wall counts for this share of its length past its ends, so that rounding opens no joint. */
const JOINT = 1e-9;
/** A point is surely on one side of a piston if it is this share of the piston's length from the middle line. */
const OFF_THE_LINE = 1e-6;
/** A walk that meets a wall stops at this share of the way to it. */
const SHORT_OF_WALL = 0.999;

/** Metres from the line through a wall's ends to a point, along the wall's normal. */
function offsetFrom(wall: Wall, point: Vector): number {
  return dot(minus(point, middleOf(wall)), normalOf(wall));
}

/** Whether the perpendicular from a point to a straight wall falls between its ends. */
function isAbreast(wall: Wall, point: Vector): boolean {
  const along = dot(minus(point, middleOf(wall)), perpendicular(normalOf(wall)));
  return Math.abs(along) <= (0.5 + JOINT) * chordOf(wall);
}

/** The share of a straight way at which it first crosses the wall, or Infinity. */
function crossingOf(wall: Wall, from: Vector, to: Vector): number {
  const circle = circleOf(wall);
  if (!circle) {
    const [before, after] = [offsetFrom(wall, from), offsetFrom(wall, to)];
    const share = before / (before - after);
    return share > 0 && share <= 1 && isAbreast(wall, lerp(from, to, share)) ? share : Infinity;
  }
  const [start, way] = [minus(from, circle), minus(to, from)];
  const [a, b, c] = [dot(way, way), dot(start, way), dot(start, start) - circle.radius ** 2];
  const root = Math.sqrt(b * b - a * c);
  const isOnArc = (share: number): boolean =>
    Math.sign(wall.bulge) * offsetFrom(wall, lerp(from, to, share)) >= -JOINT * chordOf(wall);
  return (
    [(-b - root) / a, (-b + root) / a].find((share) => share > 0 && share <= 1 && isOnArc(share)) ?? Infinity
  );
}

/** The shut walls of a table, as what spheres must not be put across. */
export class Barriers {
  /** Each wall, with a circle round it that rules most ways out at once. */
  private readonly walls: { wall: Wall; middle: Vector; reach: number }[];

  constructor(walls: readonly Wall[]) {
    this.walls = walls
      .filter(({ open }) => !open)
      .map((wall) => ({ wall, middle: middleOf(wall), reach: (chordOf(wall) + wall.thickness) / 2 }));
  }

  isCrossed(from: Vector, to: Vector): boolean {
    return this.firstCrossing(from, to) <= 1;
  }

  /** The end of a straight walk toward `to` that stops short of the first wall. */
  walk(from: Vector, to: Vector): Vector {
    const share = this.firstCrossing(from, to);
    return share > 1 ? to : lerp(from, to, SHORT_OF_WALL * share);
  }

  /**
   * Whether a sphere could roll straight from one point to the other: through no wall, and no gap too narrow for
   * it.
   */
  letsThrough(from: Vector, to: Vector, radius: number): boolean {
    const clearsEnd = (x: number, y: number, { thickness }: Wall): boolean => {
      // A sphere that lies in a wall's end may leave it.
      const least = Math.min(radius + thickness / 2, Math.hypot(x - from.x, y - from.y));
      return distanceToPath({ from, to }, x, y) >= SHORT_OF_WALL * least;
    };
    return this.near(from, to, radius).every(
      (wall) =>
        crossingOf(wall, from, to) > 1 &&
        clearsEnd(wall.x1, wall.y1, wall) &&
        clearsEnd(wall.x2, wall.y2, wall),
    );
  }

  private firstCrossing(from: Vector, to: Vector): number {
    return this.near(from, to, 0).reduce(
      (first, wall) => Math.min(first, crossingOf(wall, from, to)),
      Infinity,
    );
  }

  private near(from: Vector, to: Vector, radius: number): Wall[] {
    const centre = lerp(from, to, 0.5);
    const margin = distance(to, centre) + radius;
    return this.walls
      .filter(({ middle, reach }) => distance(middle, centre) <= (1 + JOINT) * (reach + margin))
      .map(({ wall }) => wall);
  }
}

/** A point, and a piston as it stood at the same moment. */
interface Beside {
  point: Vector;
  piston: Wall;
}

/**
 * If a piston has come to lie on the other side of a point than before: the point's mirror image in the piston, and
 * the place on the piston's face from which that is reached. Null if the point is still on its side.
 */
export function mirrorBack(before: Beside, now: Beside): { face: Vector; image: Vector } | null {
  const normal = normalOf(now.piston);
  const offset = offsetFrom(now.piston, now.point);
  const facesAlike = dot(normalOf(before.piston), normal) > 0;
  const side = Math.sign(offsetFrom(before.piston, before.point));
  if (!facesAlike || side === 0 || side * offset > 0) return null;
  if (!isAbreast(before.piston, before.point) || !isAbreast(now.piston, now.point)) return null;
  const at = (depth: number): Vector => plus(now.point, normal, side * depth - offset);
  const face = OFF_THE_LINE * chordOf(now.piston);
  return { face: at(face), image: at(face + Math.abs(offset)) };
}
