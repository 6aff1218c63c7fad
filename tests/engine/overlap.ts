import type { Sphere } from '../../src/scene/types.ts';

type Disc = Pick<Sphere, 'x' | 'y' | 'radius' | 'fixed'>;

/**
 * The deepest overlap of a free sphere with a sphere or a rail, as a share of the smaller radius.
 * It is NaN if any position is, so that every comparison with it fails.
 */
export function sceneOverlap(scene: { table: { width: number; height: number }; spheres: Disc[] }): number {
  const { table, spheres } = scene;
  const cell = 2 * spheres.reduce((largest, { radius }) => Math.max(largest, radius), 0);
  const stride = Math.ceil(table.width / cell) + 3;
  const grid = new Map<number, Disc[]>();
  let worst = 0;
  for (const sphere of spheres) {
    const { x, y, radius, fixed } = sphere;
    const pastRail = Math.max(Math.abs(x) - table.width / 2, Math.abs(y) - table.height / 2) + radius;
    if (!fixed) worst = Math.max(worst, pastRail / radius);
    const home = Math.floor(y / cell) * stride + Math.floor(x / cell);
    for (let row = -1; row <= 1; row++) {
      for (let column = -1; column <= 1; column++) {
        for (const other of grid.get(home + row * stride + column) ?? []) {
          if (fixed && other.fixed) continue;
          const depth = radius + other.radius - Math.sqrt((x - other.x) ** 2 + (y - other.y) ** 2);
          worst = Math.max(worst, depth / Math.min(radius, other.radius));
        }
      }
    }
    if (!grid.get(home)?.push(sphere)) grid.set(home, [sphere]);
  }
  return worst;
}
