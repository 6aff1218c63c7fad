import { reachOf } from '../../scene/parts.ts';
import type { Vector, Zone } from '../../scene/types.ts';
import { distance } from '../../scene/vector.ts';
import { tidy } from './wall-shapes.ts';

// The geometry of drawing and reshaping zones, in metres.

export type Outline = Pick<Zone, 'x' | 'y' | 'radius' | 'width' | 'height'>;
export type Shape = 'circle' | 'rectangle';

export const EDGES: readonly Vector[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

export function shapeOf({ radius }: Partial<Outline>): Shape {
  return radius === undefined ? 'rectangle' : 'circle';
}

/** A circle is drawn from its centre, and a rectangle from corner to corner. */
export function outlineBetween(shape: Shape, from: Vector, to: Vector): Outline {
  if (shape === 'circle') return { x: from.x, y: from.y, radius: tidy(distance(from, to)) };
  return {
    x: tidy((from.x + to.x) / 2),
    y: tidy((from.y + to.y) / 2),
    width: tidy(Math.abs(to.x - from.x)),
    height: tidy(Math.abs(to.y - from.y)),
  };
}

/** The size of a circle, or of the square around it. */
export function sizeOf(shape: Shape, radius: number): Omit<Outline, 'x' | 'y'> {
  return shape === 'circle' ? { radius } : { width: 2 * radius, height: 2 * radius };
}

/** A corner of the box around a zone, or the middle of an edge: one of `CORNERS` or `EDGES`. */
export function pointAt(zone: Outline, side: Vector): Vector {
  const reach = reachOf(zone);
  return { x: zone.x + side.x * reach.x, y: zone.y + side.y * reach.y };
}

/** The zone with one side pulled to the point. A circle keeps its centre, and a rectangle its other sides. */
export function resized(zone: Outline, side: Vector, to: Vector): Outline {
  if (shapeOf(zone) === 'circle') return outlineBetween('circle', zone, to);
  const corner = { x: side.x || 1, y: side.y || 1 };
  const pulled = pointAt(zone, corner);
  const kept = pointAt(zone, { x: -corner.x, y: -corner.y });
  return outlineBetween('rectangle', kept, { x: side.x ? to.x : pulled.x, y: side.y ? to.y : pulled.y });
}

export function distanceToEdge(zone: Outline, point: Vector): number {
  if (zone.radius !== undefined) return Math.abs(distance(zone, point) - zone.radius);
  const reach = reachOf(zone);
  const [outX, outY] = [Math.abs(point.x - zone.x) - reach.x, Math.abs(point.y - zone.y) - reach.y];
  return outX > 0 && outY > 0 ? Math.hypot(outX, outY) : Math.abs(Math.max(outX, outY));
}
