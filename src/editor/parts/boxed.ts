import type { Selection } from '../../document/parts/selection.ts';
import type { Vector } from '../../scene/types.ts';
import type { SphereData } from '../../view/spheres/sphere-data.ts';
import type { WallData } from '../../view/walls/wall-data.ts';
import type { ZoneView } from '../../view/zones/zone-view.ts';
import { outlineOf } from './wall-shapes.ts';
import { CORNERS, pointAt } from './zone-shapes.ts';

/** What is on the table, where it is drawn. */
export interface Drawn {
  spheres: Pick<SphereData, 'count' | 'ids' | 'x' | 'y'>;
  walls: Pick<WallData, 'all'>;
  zones: Pick<ZoneView, 'list'>;
}

/** The spheres whose centres are in a box along the table's axes, and the walls and zones that are wholly in it. */
export function boxed({ spheres, walls, zones }: Drawn, from: Vector, to: Vector): Selection {
  const [left, right] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
  const [bottom, top] = [Math.min(from.y, to.y), Math.max(from.y, to.y)];
  const holds = ({ x, y }: Vector): boolean => x >= left && x <= right && y >= bottom && y <= top;
  const ids = { spheres: [] as number[], walls: [] as number[], zones: [] as number[] };
  for (let index = 0; index < spheres.count; index++)
    if (holds({ x: spheres.x(index), y: spheres.y(index) })) ids.spheres.push(spheres.ids[index]);
  for (const { wall } of walls.all) if (outlineOf(wall, 0).every(holds)) ids.walls.push(wall.id);
  for (const zone of zones.list)
    if (CORNERS.every((corner) => holds(pointAt(zone, corner)))) ids.zones.push(zone.id);
  ids.walls.sort((first, second) => first - second);
  return ids;
}

export function everything(drawn: Drawn): Selection {
  return boxed(drawn, { x: -Infinity, y: -Infinity }, { x: Infinity, y: Infinity });
}
