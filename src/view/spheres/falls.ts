import { MathUtils } from 'three';
import type { Pocketing } from '../../engine/types.ts';
import { reachOf } from '../../scene/parts.ts';
import type { SphereState, Table, Vector, Zone } from '../../scene/types.ts';
import { clamp, magnitude, minus, plus } from '../../scene/vector.ts';
import type { ZoneState } from '../../scene/zones.ts';

// How a sphere is seen to leave. The engine has removed it by then, so this is only drawn.

/** Real seconds at full speed. */
export const FALL_SECONDS = 0.5;
/** In radii, how far a sphere falls before it is out of sight. */
const FALL_DEPTH = 7;
/** The share of the fall in which the sphere rolls clear of the edge. */
const ROLL_OFF = 0.3;

export interface Fall {
  sphere: SphereState;
  /** Null at an open side. */
  pocket: Zone | null;
  /** From where the sphere left to where it falls out of sight, in metres. */
  travel: Vector;
  /** A sphere that is wider than its pocket shrinks to this. */
  fittedRadius: number;
}

/** The nearest point to this one at which a sphere clears the pocket's edge. */
function intoPocket(point: Vector, radius: number, pocket: Zone): Vector {
  const reach = reachOf(pocket);
  const offset = minus(point, pocket);
  const [roomX, roomY] = [reach.x - radius, reach.y - radius];
  if (pocket.radius !== undefined) return plus(pocket, offset, Math.min(roomX / magnitude(offset) || 0, 1));
  return plus(pocket, { x: clamp(offset.x, -roomX, roomX), y: clamp(offset.y, -roomY, roomY) });
}

/** The nearest point to this one at which the sphere clears the open side that it has left by. */
function offTable(point: Vector, sphere: SphereState, { width, height }: Table): Vector {
  const atEnd = Math.abs(sphere.x) - width / 2 > Math.abs(sphere.y) - height / 2;
  const [axis, edge] = atEnd ? (['x', width / 2] as const) : (['y', height / 2] as const);
  const side = Math.sign(sphere[axis]);
  return { ...point, [axis]: side * Math.max(side * point[axis], edge + 1.5 * sphere.radius) };
}

export function fallOf({ sphere, zone }: Pocketing, zones: readonly ZoneState[], table: Table): Fall {
  const pocket = zones.find(({ id }) => id === zone) ?? null;
  const reach = pocket ? reachOf(pocket) : null;
  const fittedRadius = reach ? Math.min(sphere.radius, 0.9 * reach.x, 0.9 * reach.y) : sphere.radius;
  // A fast sphere is slowed, so that it stays in view.
  const speed = Math.hypot(sphere.vx, sphere.vy);
  const seconds = Math.min(ROLL_OFF * FALL_SECONDS, (0.12 * Math.min(table.width, table.height)) / speed);
  const onward = { x: sphere.x + sphere.vx * seconds, y: sphere.y + sphere.vy * seconds };
  const end = pocket ? intoPocket(onward, fittedRadius, pocket) : offTable(onward, sphere, table);
  return { sphere, pocket, fittedRadius, travel: minus(end, sphere) };
}

/** The centre and the radius as drawn. `share` runs from 0, as the sphere leaves, to 1. */
export function placeInFall(fall: Fall, share: number): Vector & { z: number; radius: number } {
  const { sphere, pocket, travel, fittedRadius } = fall;
  // A pocket's far side stops the sphere sooner.
  const rolled = 1 - Math.exp(((pocket ? -2.5 : -1) * share) / ROLL_OFF);
  const radius = MathUtils.lerp(sphere.radius, fittedRadius, rolled);
  return { ...plus(sphere, travel, rolled), z: radius * (1 - FALL_DEPTH * share * share), radius };
}
