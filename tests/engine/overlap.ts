import type { Sphere, Table, Wall } from '../../src/scene/types.ts';
import { gapToWall, isFarFrom } from './wall-geometry.ts';

type Disc = Pick<Sphere, 'x' | 'y' | 'radius' | 'fixed'>;

/**
 * The deepest overlap of a free sphere with a sphere, a rail or a shut wall, as a share of the smaller radius.
 * It is NaN if any position is, so that every comparison with it fails.
 */
export function sceneOverlap(scene: {
  table: Pick<Table, 'width' | 'height' | 'open'>;
  spheres: Disc[];
  walls?: Wall[];
}): number {
  const { table, spheres, walls = [] } = scene;
  // Copies that all have one shape are read many times faster than the scene's own objects.
  const shutWalls = walls
    .filter(({ open }) => !open)
    .map(({ x1, y1, x2, y2, bulge, thickness }) => ({ x1, y1, x2, y2, bulge, thickness }));
  const cell = 2 * spheres.reduce((largest, { radius }) => Math.max(largest, radius), 0);
  const stride = Math.ceil(table.width / cell) + 3;
  const grid = new Map<number, Disc[]>();
  let worst = 0;
  for (const sphere of spheres) {
    const { x, y, radius, fixed } = sphere;
    if (!fixed) {
      if (!table.open?.includes(x < 0 ? 'left' : 'right'))
        worst = Math.max(worst, (Math.abs(x) - table.width / 2) / radius + 1);
      if (!table.open?.includes(y < 0 ? 'bottom' : 'top'))
        worst = Math.max(worst, (Math.abs(y) - table.height / 2) / radius + 1);
      const centre = { x, y };
      for (const wall of shutWalls)
        if (!isFarFrom(wall, centre, radius)) worst = Math.max(worst, 1 - gapToWall(wall, centre) / radius);
    }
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
