import { catchUp } from '../store/paths.ts';
import { CLOCK, pathAt, type Store, VX, VY, X, Y } from '../store/store.ts';
import { LARGEST_TURN, POSE_TOLERANCE, SMALL_CLUSTER } from '../tuning.ts';
import type { Cluster } from './cluster.ts';
import { type Bodies, movingClusterOf } from './clusters.ts';

// These functions keep the members' straight paths in line with their cluster's true motion.

/** Writes a member's exact position and velocity, at the cluster's clock, at `at` in `out`. */
export function writePose(store: Store, cluster: Cluster, slot: number, out: Float64Array, at: number): void {
  const localX = store.localX[slot] - cluster.localX;
  const localY = store.localY[slot] - cluster.localY;
  const armX = cluster.cos * localX - cluster.sin * localY;
  const armY = cluster.sin * localX + cluster.cos * localY;
  out[at + X] = cluster.x + armX;
  out[at + Y] = cluster.y + armY;
  out[at + VX] = cluster.vx - cluster.spin * armY;
  out[at + VY] = cluster.vy + cluster.spin * armX;
}

/** Notes that the members' paths match the cluster now, and works out for how long they will do. */
export function markPosed({ store, clock }: Bodies, cluster: Cluster): void {
  // A tangent strays from its arc by d·θ²/2.
  const turn = Math.sqrt((2 * POSE_TOLERANCE * store.fineRadius) / cluster.reach);
  cluster.poseDue = clock.now + Math.min(turn, LARGEST_TURN) / Math.abs(cluster.spin);
  cluster.posedAt = cluster.strayClock = clock.now;
  cluster.posedVx = cluster.vx;
  cluster.posedVy = cluster.vy;
  cluster.posedSpin = cluster.spin;
  cluster.strayed = cluster.strayRate = 0;
  cluster.firstMoved = 0;
}

/** Puts every member of a moving cluster exactly where the cluster has it. */
export function pose(bodies: Bodies, cluster: Cluster): void {
  const { store, clock } = bodies;
  const { members } = cluster;
  cluster.catchUp(clock);
  for (let i = 0; i < members.length; i++) {
    writePose(store, cluster, members[i], store.path, pathAt(members[i]));
    store.path[pathAt(members[i]) + CLOCK] = clock.now;
  }
  markPosed(bodies, cluster);
}

/** Brings a sphere's path to the present, exactly. */
export function bringToNow(bodies: Bodies, slot: number): void {
  const cluster = movingClusterOf(bodies, slot);
  if (cluster === null) catchUp(bodies, slot);
  else if (cluster.posedAt !== bodies.clock.now) pose(bodies, cluster);
}

/**
 * Brings a member that is in a hit up to date with its cluster. A large cluster barely feels a hit, so its
 * other members keep their paths until those have strayed: a hit then costs the same at any size.
 */
export function followCluster(bodies: Bodies, cluster: Cluster, slot: number): void {
  if (cluster.members.length <= SMALL_CLUSTER) {
    pose(bodies, cluster);
    return;
  }
  const { store, clock } = bodies;
  const { path } = store;
  const at = pathAt(slot);
  cluster.catchUp(clock);
  catchUp(bodies, slot);
  path[at + VX] = cluster.vx - cluster.spin * (path[at + Y] - cluster.y);
  path[at + VY] = cluster.vy + cluster.spin * (path[at + X] - cluster.x);

  const dvx = cluster.vx - cluster.posedVx;
  const dvy = cluster.vy - cluster.posedVy;
  const rate = Math.sqrt(dvx * dvx + dvy * dvy) + Math.abs(cluster.spin - cluster.posedSpin) * cluster.reach;
  cluster.strayed += cluster.strayRate * (clock.now - cluster.strayClock);
  cluster.strayClock = clock.now;
  cluster.strayRate = Math.max(cluster.strayRate, rate);
  cluster.posedAt = Number.NaN;
  const leeway = Math.max(0, POSE_TOLERANCE * store.fineRadius - cluster.strayed);
  const due = clock.now + leeway / cluster.strayRate;
  if (due < cluster.poseDue) cluster.poseDue = due;
}
