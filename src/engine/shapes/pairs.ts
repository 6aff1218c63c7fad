import { isObstacle, pathAt, RADIUS, type Store } from '../store/store.ts';
import type { ShapedTable, Touch } from './shape.ts';
import { sphereShape } from './sphere.ts';

// In every pair, a is a sphere, and b is a sphere or an obstacle.

/** See `Shape.measure`. */
export function measureTouch(table: ShapedTable, a: number, b: number, out: Touch): void {
  if (isObstacle(table.store, b)) table.obstacles[b].measure(table, a, b, out);
  else sphereShape.measure(table, a, b, out);
}

/** See `Shape.findImpact`. */
export function findImpact(
  table: ShapedTable,
  a: number,
  b: number,
  withNormal: boolean,
  out: Touch,
): boolean {
  if (isObstacle(table.store, b)) return table.obstacles[b].findImpact(table, a, b, withNormal, out);
  return sphereShape.findImpact(table, a, b, withNormal, out);
}

/** The length by which a pair's gap or overlap is judged. */
export function smallerRadius({ path }: Store, a: number, b: number): number {
  const one = path[pathAt(a) + RADIUS];
  const other = path[pathAt(b) + RADIUS];
  // biome-ignore lint/complexity/useMathMinMax: Math.min takes a slow path when the two are equal, as radii often are.
  return one <= other ? one : other;
}
