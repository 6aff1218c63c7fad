import type { Vector } from '../../scene/types.ts';
import { adoptMotion, dissolve } from '../clusters/bonding.ts';
import type { Cluster } from '../clusters/cluster.ts';
import { movingClusterOf, spinOf } from '../clusters/clusters.ts';
import { bringToNow } from '../clusters/motion.ts';
import { changeVelocity, strike } from '../solver/impulses.ts';
import type { State } from '../state.ts';
import { momentOfInertia } from '../store/spin.ts';
import { isMovable, NONE, pathAt, radiusOf, VX, VY, X, Y } from '../store/store.ts';
import type { Offset } from '../types.ts';
import { noteEdit, notePlaced } from './record.ts';

// Changes to velocities from outside. A peg, or a cluster on one, takes none of them.

/** Gives a sphere this velocity; a member of a cluster gets it by an impulse on the whole cluster. */
export function setVelocity(state: State, slot: number, vx: number, vy: number): void {
  if (!isMovable(state.store, slot)) return;
  const { path } = state.store;
  const at = pathAt(slot);
  noteEdit(state);
  bringToNow(state, slot);
  if (movingClusterOf(state, slot))
    changeVelocity(state, slot, vx - path[at + VX], vy - path[at + VY], Infinity);
  else {
    path[at + VX] = vx;
    path[at + VY] = vy;
  }
}

/** Takes vx and vy for each sphere, in order of id. A cluster keeps their momentum and angular momentum. */
export function setVelocities(state: State, velocities: ArrayLike<number>): void {
  const { store } = state;
  noteEdit(state);
  for (let rank = store.firstSphere, at = 0; rank < store.size; rank++) {
    const slot = store.byId[rank];
    if (store.removed[slot]) continue;
    if (isMovable(store, slot)) {
      bringToNow(state, slot);
      if (store.hasSpin) store.spin[slot] = spinOf(state, slot);
      store.path[pathAt(slot) + VX] = velocities[at];
      store.path[pathAt(slot) + VY] = velocities[at + 1];
    }
    at += 2;
  }
  for (const cluster of state.clusters.list) if (cluster?.pinned === false) adoptMotion(state, cluster);
}

/** Gives a sphere an impulse in N·s, off its centre by shares of its radius. A cluster takes no `height`. */
export function applyImpulse(state: State, slot: number, { x, y }: Vector, { side, height }: Offset): void {
  const { store } = state;
  if (!isMovable(store, slot) || (x === 0 && y === 0)) return;
  noteEdit(state);
  bringToNow(state, slot);
  const radius = radiusOf(store, slot);
  if (side !== 0 || height !== 0) store.enableSpin();
  strike(state, slot, { x, y }, side * radius);
  if (height !== 0 && store.cluster[slot] === NONE) {
    const inertia = momentOfInertia(store, slot);
    store.spinX[slot] -= (height * radius * y) / inertia;
    store.spinY[slot] += (height * radius * x) / inertia;
  }
}

/**
 * Frees a moving cluster's members, and adds k times its offset from their centre of mass to each one's
 * velocity. A rigid motion has no part of that kind, so the kinetic energy rises by just k²·Σ m·d²/2.
 */
export function burst(state: State, cluster: Cluster, joules: number): void {
  const { path } = state.store;
  const rate = burstRate(cluster, joules);
  noteEdit(state);
  dissolve(state, cluster);
  for (const slot of cluster.members) {
    const at = pathAt(slot);
    path[at + VX] += rate * (path[at + X] - cluster.x);
    path[at + VY] += rate * (path[at + Y] - cluster.y);
    notePlaced(state, slot);
  }
}

/** The k of `burst`, in 1/s. */
export function burstRate(cluster: Cluster, joules: number): number {
  return joules === 0 ? 0 : Math.sqrt((2 * joules) / (cluster.inertia - cluster.ownInertia));
}
