import type { Vector, WallState } from '../../scene/types.ts';
import type { Sightline } from '../kind/sightline.ts';
import { type Bar, distanceToBar } from './bars.ts';
import type { DrawnWall } from './wall-data.ts';

/** A wall under the pointer. */
export interface PickedWall {
  id: number;
  /** The wall where it is drawn. */
  wall: WallState;
  /** Where the pointer's ray met the wall or came nearest, and how many metres above the cloth that is. */
  point: Vector;
  height: number;
  /** A piston's handle stands over the spheres, so it should win over one that is picked there too. */
  onHandle: boolean;
}

interface Approach extends Pick<PickedWall, 'point' | 'height'> {
  /** CSS pixels by which the ray misses; 0 for a hit. */
  miss: number;
}

/** Steps along the ray from a bar's top to its base. Null if it passes outside the slack. */
function approach(bar: Bar, { ray, cone, slack }: Sightline): Approach | null {
  const { origin, direction } = ray;
  const last = (bar.base - origin.z) / direction.z;
  const first = (bar.top - origin.z) / direction.z;
  const pixel = cone.atOrigin + cone.perMetre * last;
  if (direction.z >= 0 || pixel <= 0) return null;
  const level = Math.hypot(direction.x, direction.y);
  let nearest: Approach | null = null;
  let allowed = Math.max(slack.margin, slack.reach - bar.halfThickness / pixel);
  for (let along = cone.perMetre > 0 ? Math.max(first, 0) : first; ; ) {
    const point = { x: origin.x + direction.x * along, y: origin.y + direction.y * along };
    const miss = Math.max(distanceToBar(bar, point) / pixel, 0);
    if (miss < allowed) {
      nearest = { miss, point, height: origin.z + direction.z * along };
      allowed = miss;
    }
    if (miss === 0 || along >= last) return nearest;
    along = Math.min(along + (Math.max(miss - allowed, 0.5) * pixel) / level, last);
  }
}

/** The first wall that the ray hits, or else the nearest miss within the slack. */
export function pickWall(walls: readonly DrawnWall[], sightline: Sightline): PickedWall | null {
  let picked: PickedWall | null = null;
  let leastMiss = Number.POSITIVE_INFINITY;
  for (const { wall, bars } of walls) {
    for (const bar of bars) {
      const near = approach(bar, sightline);
      if (!near || near.miss > leastMiss) continue;
      if (picked && near.miss === leastMiss && near.height <= picked.height) continue;
      leastMiss = near.miss;
      picked = { id: wall.id, wall, point: near.point, height: near.height, onHandle: bar !== bars[0] };
    }
  }
  return picked;
}
