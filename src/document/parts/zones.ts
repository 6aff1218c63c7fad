import { reachOf } from '../../scene/parts.ts';
import { movedPoint } from '../placing/points.ts';
import type { PartModel } from './model.ts';

export const zones: PartModel<'zones'> = {
  ids: (world) => world.zones().map(({ id }) => id),
  present: (world, ids) => zones.read(world, ids).map(({ id }) => id),
  // Listing zones counts the spheres in each counter.
  read: (world, ids) => (ids.length > 0 ? world.zones().filter(({ id }) => ids.includes(id)) : []),
  extents: (zone, whole) => [{ x: zone.x, y: zone.y, ...(whole && { reach: reachOf(zone) }) }],
  asNew: ({ id, count, ...zone }) => zone,
  moved: movedPoint,
};
