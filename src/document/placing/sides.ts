import { chordOf, circleOf, middleOf, normalOf } from '../../scene/parts.ts';
import type { Vector, Wall } from '../../scene/types.ts';
import { distanceToPath } from './brush.ts';

// Which side of the walls a point is on. A wall's middle line is what parts its sides.

/** A wall counts for this share of its length past its ends, so that rounding opens no joint. */
const JOINT = 1e-9;
/** A point is surely on one side of a piston if it is this share of the piston's length from the middle line. */
const OFF_THE_LINE = 1e-6;
/** A walk that meets a wall stops at this share of the way to it. */
const SHORT_OF_WALL = 0.999;

/** Metres from the line through a wall's ends to a point, along the wall's normal. */
function offsetFrom(wall: Wall, { x, y }: Vector): number {
  const [middle, normal] = [middleOf(wall), normalOf(wall)];
  return (x - middle.x) * normal.x + (y - middle.y) * normal.y;
}

/** Whether the perpendicular from a point to a straight wall falls between its ends. */
function isAbreast(wall: Wall, { x, y }: Vector): boolean {
  const [middle, normal] = [middleOf(wall), normalOf(wall)];
  return Math.abs((x - middle.x) * normal.y - (y - middle.y) * normal.x) <= (0.5 + JOINT) * chordOf(wall);
}

function between(from: Vector, to: Vector, share: number): Vector {
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

/** The share of a straight way at which it first crosses the wall, or Infinity. */
function crossingOf(wall: Wall, from: Vector, to: Vector): number {
  const circle = circleOf(wall);
  if (!circle) {
    const [before, after] = [offsetFrom(wall, from), offsetFrom(wall, to)];
    const share = before / (before - after);
    return share > 0 && share <= 1 && isAbreast(wall, between(from, to, share)) ? share : Infinity;
  }
  const [x, y, dx, dy] = [from.x - circle.x, from.y - circle.y, to.x - from.x, to.y - from.y];
  const [a, b, c] = [dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - circle.radius ** 2];
  const root = Math.sqrt(b * b - a * c);
  const isOnArc = (share: number): boolean =>
    Math.sign(wall.bulge) * offsetFrom(wall, between(from, to, share)) >= -JOINT * chordOf(wall);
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
    return share > 1 ? to : between(from, to, SHORT_OF_WALL * share);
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
    const { x, y } = between(from, to, 0.5);
    const margin = Math.hypot(to.x - x, to.y - y) + radius;
    return this.walls
      .filter(
        ({ middle, reach }) =>
          (middle.x - x) ** 2 + (middle.y - y) ** 2 <= ((1 + JOINT) * (reach + margin)) ** 2,
      )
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
  const [former, normal] = [normalOf(before.piston), normalOf(now.piston)];
  const offset = offsetFrom(now.piston, now.point);
  const facesAlike = former.x * normal.x + former.y * normal.y > 0;
  const side = Math.sign(offsetFrom(before.piston, before.point));
  if (!facesAlike || side === 0 || side * offset > 0) return null;
  if (!isAbreast(before.piston, before.point) || !isAbreast(now.piston, now.point)) return null;
  const at = (depth: number): Vector => ({
    x: now.point.x + (side * depth - offset) * normal.x,
    y: now.point.y + (side * depth - offset) * normal.y,
  });
  const face = OFF_THE_LINE * chordOf(now.piston);
  return { face: at(face), image: at(face + Math.abs(offset)) };
}
