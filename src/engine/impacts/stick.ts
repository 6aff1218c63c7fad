import { bond } from '../clusters/bonding.ts';
import { type Bodies, movingClusterOf } from '../clusters/clusters.ts';
import { smallerRadius } from '../shapes/pairs.ts';
import { isMovable, massOf, pathAt, VX, VY, X, Y } from '../store/store.ts';
import { TANGLED } from '../tuning.ts';
import type { Hit } from './hit.ts';

/** Bonds two magnets. The hit's impulse is the change of momentum of the first that could move. */
export function stick(bodies: Bodies, hit: Hit): void {
  const { store } = bodies;
  const slot = isMovable(store, hit.a) ? hit.a : hit.b;
  const at = pathAt(slot);
  const before = movingClusterOf(bodies, slot);
  const mass = before?.mass ?? massOf(store, slot);
  // The body's centre of mass and its velocity there.
  const { x, y, vx, vy } = before ?? {
    x: store.path[at + X],
    y: store.path[at + Y],
    vx: store.path[at + VX],
    vy: store.path[at + VY],
  };
  bond(bodies, hit.a, hit.b);
  if (hit.gap < -TANGLED * smallerRadius(store, hit.a, hit.b)) bodies.clusters.tangled.push(slot);
  const after = movingClusterOf(bodies, slot);
  const dvx = (after ? after.vx - after.spin * (y - after.y) : 0) - vx;
  const dvy = (after ? after.vy + after.spin * (x - after.x) : 0) - vy;
  hit.impulse = mass * Math.sqrt(dvx * dvx + dvy * dvy);
}
