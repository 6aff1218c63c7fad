import { chordOf, circleOf, middleOf, normalOf } from '../../scene/parts.ts';
import type { Table, Vector, Wall } from '../../scene/types.ts';
import { clamp, distance, dot, lerp, minus } from '../../scene/vector.ts';

// The geometry of drawing and reshaping walls, in metres.

export type Line = Pick<Wall, 'x1' | 'y1' | 'x2' | 'y2'>;
export type Curve = Line & Pick<Wall, 'bulge'>;
export type TableSize = Pick<Table, 'width' | 'height'>;
export type End = 1 | 2;

export const ENDS = [1, 2] as const;
/** The straight pieces in which half a circle is drawn. */
const PIECES_IN_HALF_TURN = 32;
const PIECES_IN_END = 6;

/** Rounds through decimal digits, so that 0.1 + 0.2 meets an end at 0.3. */
export function tidy(value: number): number {
  return Number(value.toPrecision(14)) + 0;
}

export function endOf(line: Line, end: End): Vector {
  return { x: line[`x${end}`], y: line[`y${end}`] };
}

export function lineBetween(from: Vector, to: Vector): Line {
  return { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
}

/** The point this share of the way along a wall, from end 1. */
export function pointAlong(wall: Curve, share: number): Vector {
  const halfTurn = 2 * Math.atan(wall.bulge);
  const turn = (2 * share - 1) * halfTurn;
  const along = halfTurn === 0 ? 2 * share - 1 : Math.sin(turn) / Math.sin(halfTurn);
  const aside = halfTurn === 0 ? 0 : (Math.cos(turn) - Math.cos(halfTurn)) / Math.sin(halfTurn);
  const middle = middleOf(wall);
  const [halfX, halfY] = [(wall.x2 - wall.x1) / 2, (wall.y2 - wall.y1) / 2];
  return { x: middle.x + along * halfX + aside * halfY, y: middle.y + along * halfY - aside * halfX };
}

/** Points round a wall of this thickness, close enough together to draw it by. */
export function outlineOf(wall: Curve, thickness: number): Vector[] {
  const pieces = Math.max(1, Math.ceil(PIECES_IN_HALF_TURN * Math.abs(wall.bulge)));
  const normal = normalOf(wall);
  const beside = (share: number, turn: number): Vector => {
    const angle = Math.atan2(normal.y, normal.x) + (2 * share - 1) * 2 * Math.atan(wall.bulge) + turn;
    const { x, y } = pointAlong(wall, share);
    return { x: x + (thickness / 2) * Math.cos(angle), y: y + (thickness / 2) * Math.sin(angle) };
  };
  const steps = (count: number): number[] => Array.from({ length: count }, (_, index) => index / count);
  return [0, 1].flatMap((side) => [
    ...steps(pieces).map((share) => beside(side ? 1 - share : share, side * Math.PI)),
    ...steps(PIECES_IN_END).map((share) => beside(1 - side, (side + share) * Math.PI)),
  ]);
}

/** The length along the curve. */
export function lengthOf(wall: Curve): number {
  const halfTurn = 2 * Math.atan(wall.bulge);
  return chordOf(wall) * (halfTurn === 0 ? 1 : halfTurn / Math.sin(halfTurn));
}

/** Metres from the line through a wall's ends to the point: positive on the side of a positive bulge. */
export function offsetFrom(line: Line, point: Vector): number {
  return dot(minus(point, middleOf(line)), normalOf(line));
}

/** The bulge that brings a wall's middle level with the point. Within `slack` of the chord it is straight. */
export function bulgeToward(line: Line, point: Vector, slack: number): number {
  const offset = offsetFrom(line, point);
  if (Math.abs(offset) <= slack) return 0;
  return Number(clamp((2 * offset) / chordOf(line), -1, 1).toPrecision(4));
}

/** The line moved as far toward `by` as keeps both ends on the table. An end that is off it already goes no further off. */
export function shiftedLine(line: Line, by: Vector, { width, height }: TableSize): Line {
  const along = (first: number, second: number, wanted: number, half: number): number[] => {
    const least = Math.min(0, -half - Math.min(first, second));
    const most = Math.max(0, half - Math.max(first, second));
    const move = clamp(wanted, least, most);
    const keptOn = (end: number): number => clamp(tidy(end + move), -half, half);
    return [first, second].map((end) => (Math.abs(end) > half ? end + move : keptOn(end)));
  };
  const [x1, x2] = along(line.x1, line.x2, by.x, width / 2);
  const [y1, y2] = along(line.y1, line.y2, by.y, height / 2);
  return { x1, y1, x2, y2 };
}

/** The foot of the perpendicular from a point to a wall's middle line; null if it falls beyond the ends. */
export function footOn(wall: Curve, point: Vector): Vector | null {
  const circle = circleOf(wall);
  if (circle) {
    const foot = lerp(circle, point, circle.radius / distance(circle, point));
    return offsetFrom(wall, foot) * wall.bulge > 0 ? foot : null;
  }
  const offset = offsetFrom(wall, point);
  const normal = normalOf(wall);
  const foot = { x: tidy(point.x - offset * normal.x), y: tidy(point.y - offset * normal.y) };
  return distance(foot, middleOf(wall)) <= chordOf(wall) / 2 ? foot : null;
}
