import type { Table, Vector } from '../../scene/types.ts';

/** A point of a part, and how far the part reaches from it along each axis. */
export type Extent = Vector & { reach?: Vector };

/** The nearest place to `point` where the sphere is inside the rails. A peg may overlap them. */
export function keepOnTable(
  point: Vector,
  sphere: { radius: number; fixed?: boolean },
  table: Table,
): Vector {
  const within = (value: number, size: number): number => {
    const reach = Math.max(0, size / 2 - (sphere.fixed ? 0 : sphere.radius));
    return Math.min(reach, Math.max(-reach, value));
  };
  return { x: within(point.x, table.width), y: within(point.y, table.height) };
}

/** Drops the rounding error of the sum, so that three steps of 0.2 out and three back end at 0. */
export function stepped(from: Vector, direction: Vector, stride: number): Vector {
  const add = (value: number, sign: number): number =>
    sign === 0 ? value : Number((value + sign * stride).toPrecision(14));
  return { x: add(from.x, direction.x), y: add(from.y, direction.y) };
}

/** A point moved by so much. Rounding cannot take it off the table. */
export function movedPoint(point: Vector, by: Vector, table: Table): Vector {
  return keepOnTable(stepped(point, by, 1), { radius: 0, fixed: true }, table);
}

/** The part of a move that keeps the points, and all that is within their `reach`, on the table. */
export function limitMove(points: readonly Extent[], by: Vector, { width, height }: Table): Vector {
  const along = (axis: keyof Vector, size: number): number => {
    const side = Math.sign(by[axis]);
    const room = points.reduce(
      (least, point) => Math.min(least, size / 2 - side * point[axis] - (point.reach?.[axis] ?? 0)),
      side * by[axis],
    );
    return side * Math.max(room, 0) + 0;
  };
  return { x: along('x', width), y: along('y', height) };
}
