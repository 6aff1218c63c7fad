import type { BookedBodies } from '../clusters/clusters.ts';
import { relativeFall } from '../forces/tilt.ts';
import { exponential, normal } from '../store/chance.ts';
import { isObstacle, massOf, NONE, pathAt, VX, VY } from '../store/store.ts';
import type { Hit } from './hit.ts';

// A heated wall sends a sphere back with a velocity that owes nothing to how it came: that of a sphere which crosses a
// plane in a gas at the wall's temperature. The draws go by the sphere's id and the count of hits on walls.

/** The kT with which b sends sphere a back, or NaN if it does not. */
export function temperatureOf({ store, walls }: BookedBodies, a: number, b: number): number {
  return walls.mayBeHeated && isObstacle(store, b) && store.cluster[a] === NONE
    ? walls.temperatures[b]
    : Number.NaN;
}

/** Sets what the hit takes off the approach, for a pair that puts up this mass along the normal. */
export function aimHeated(bodies: BookedBodies, hit: Hit, mass: number): void {
  const draw = exponential(bodies.store.id[hit.a], 2 * bodies.totals.wallCollisions);
  const parting = Math.sqrt((2 * draw * temperatureOf(bodies, hit.a, hit.b)) / mass);
  hit.change = hit.approach + Math.max(0, hit.fall + parting);
  hit.isHeated = true;
}

/** Gives the sphere its new velocity along the wall. In the books, that is the hit's friction. */
export function scatterAlongWall(bodies: BookedBodies, hit: Hit): void {
  const { store, totals } = bodies;
  const { path } = store;
  const { a, b, normalX, normalY } = hit;
  const at = pathAt(a);
  const mass = massOf(store, a);
  const fall = relativeFall(bodies, a, b);
  const before = (path[at + VY] + fall.y) * normalX - (path[at + VX] + fall.x) * normalY;
  const after =
    normal(store.id[a], 2 * totals.wallCollisions + 1) * Math.sqrt(temperatureOf(bodies, a, b) / mass);
  path[at + VX] += (before - after) * normalY;
  path[at + VY] -= (before - after) * normalX;
  hit.frictionX = -mass * (before - after) * normalY;
  hit.frictionY = mass * (before - after) * normalX;
  hit.frictionImpulse = mass * Math.abs(before - after);
  hit.frictionLoss = (mass * (before * before - after * after)) / 2;
}
