import type { Sphere, Table, Vector } from '../../scene/types.ts';

/**
 * What a pointer does to a sphere, or with `on` to a piston. A `letGo` without a velocity says
 * that it was only a click after all.
 */
export type Gesture = {
  on?: 'wall';
} /** `to` calls back a sphere that has left the pointer since the press. */ & (
  | { type: 'take'; id: number; to?: Vector }
  | { type: 'move'; id: number; to: Vector }
  | { type: 'letGo'; id: number; velocity?: Vector }
);

/** The nearest place to `point` where the sphere is inside the rails. A peg may overlap them. */
export function keepOnTable(point: Vector, sphere: Pick<Sphere, 'radius' | 'fixed'>, table: Table): Vector {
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
