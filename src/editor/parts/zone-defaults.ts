import { fromPolar, toPolar } from '../../formats/polar.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import { LIMITS } from '../../scene/limits.ts';
import type { Table, Zone } from '../../scene/types.ts';
import { DEFAULT_SOURCE_SPHERE } from '../../scene/zones.ts';

/** The spheres that a new source adds at least, and how many of them in a second. */
const BATCH = 500;
const RATE = 40;
/** Radii as shares of the table's shorter side. A batch then covers about a seventh of the table. */
const GRAIN_RADIUS = 1 / 80;
const ZONE_RADIUS = 1 / 12;
/** The spheres' speed, as a share of the table's shorter side per second. */
const SPEED = 1 / 3;
const DOWN = -90;

function ofShorterSide(share: number, { width, height }: Table): number {
  return Number((share * Math.min(width, height)).toPrecision(2));
}

/** Half the size of the zone that a click places. */
export function usualRadius(table: Table): number {
  return ofShorterSide(ZONE_RADIUS, table);
}

/** A stream of small spheres, down the slope or the table. They are like the spheres already there, or else grains that settle. */
export function usualSource(status: Status): Required<Pick<Zone, 'rate' | 'limit' | 'sphere'>> {
  const { census, count, freeCount } = status;
  const { table, gravity } = status.settings;
  const slope = toPolar(gravity);
  const angle = slope.size > 0 ? slope.angle : DOWN;
  const velocity = fromPolar({ size: ofShorterSide(SPEED, table), angle });
  return {
    rate: RATE,
    limit: Math.min(BATCH * (Math.ceil(count / BATCH) + 1), LIMITS.spheres),
    sphere: {
      ...DEFAULT_SOURCE_SPHERE,
      vx: velocity.x,
      vy: velocity.y,
      radius: Math.min(census.typical.radius, ofShorterSide(GRAIN_RADIUS, table)),
      mass: census.typical.mass,
      mode: freeCount > 0 && census.mode !== 'mixed' ? census.mode : 'inelastic',
      restitution: census.restitution,
      ...census.typicalSpinTraits,
    },
  };
}
