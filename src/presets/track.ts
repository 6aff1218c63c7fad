// Lays out walls without trigonometry, whose last digits differ between JavaScript engines.

import type { Vector, Wall, WallInput } from '../scene/types.ts';
import { dot, normalized, perpendicular, plus, ZERO } from '../scene/vector.ts';
import { scaled } from './random.ts';

export type Piece = Pick<Wall, 'x1' | 'y1' | 'x2' | 'y2' | 'bulge'>;

/** A straight run of some metres, or a bend of under half a turn that ends on a new heading. */
export type Leg = { length: number } | { radius: number; heading: Vector };

export const UP: Vector = { x: 0, y: 1 };
export const LEFT: Vector = { x: -1, y: 0 };

/** The way from end to end of the arc that turns one unit heading into another, and its bulge. */
function bend(from: Vector, to: Vector, radius: number): { chord: Vector; bulge: number } {
  const along = normalized(plus(from, to));
  // The chord halves the turn, and the bulge is the tangent of a quarter of it.
  const sine = dot(perpendicular(from), along);
  const cosine = dot(from, along);
  return { chord: scaled(along, 2 * radius * Math.abs(sine)), bulge: sine / (1 + cosine) };
}

/** Pieces that join with no corner. Headings may have any length. */
export function track(start: Vector, firstHeading: Vector, legs: readonly Leg[]): Piece[] {
  let { x, y } = start;
  let heading = normalized(firstHeading);
  return legs.map((leg) => {
    const next = 'heading' in leg ? normalized(leg.heading) : heading;
    const { chord, bulge } =
      'heading' in leg ? bend(heading, next, leg.radius) : { chord: scaled(heading, leg.length), bulge: 0 };
    const piece = { x1: x, y1: y, x2: x + chord.x, y2: y + chord.y, bulge };
    [x, y, heading] = [piece.x2, piece.y2, next];
    return piece;
  });
}

/** A wall stretched about the origin, where a factor of −1 mirrors it, and then moved. */
export function placed<Part extends WallInput>(wall: Part, factor: Vector, to: Vector = ZERO): Part {
  return {
    ...wall,
    x1: wall.x1 * factor.x + to.x,
    y1: wall.y1 * factor.y + to.y,
    x2: wall.x2 * factor.x + to.x,
    y2: wall.y2 * factor.y + to.y,
    bulge: (wall.bulge ?? 0) * Math.sign(factor.x * factor.y) + 0,
  };
}

/** The walls and their mirror images in x = 0, enlarged by `scale` and then moved. */
export function bothSides<Part extends WallInput>(walls: readonly Part[], scale = 1, to?: Vector): Part[] {
  return [scale, -scale].flatMap((x) => walls.map((wall) => placed(wall, { x, y: scale }, to)));
}
