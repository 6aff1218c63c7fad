import { pose } from './bodies.ts';
import type { Cluster } from './cluster.ts';
import { catchUp, reroute } from './paths.ts';
import { INVERSE_MASS, NONE, PATH_STRIDE, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';
import { RESTING } from './support.ts';

// Tilt and friction act as kicks of `state.kickTime`, half a sub-step before the events and half after.

function isLoneMover(state: State, slot: number): boolean {
  const { path, cluster, parked } = state.spheres;
  return path[slot * PATH_STRIDE + INVERSE_MASS] !== 0 && cluster[slot] === NONE && parked[slot] === 0;
}

function isMoving(cluster: Cluster | null): cluster is Cluster {
  return cluster !== null && !cluster.pinned && !cluster.parked;
}

export function kickWithTilt(state: State): void {
  if (state.tilt === 0) return;
  const { path, size } = state.spheres;
  const dvx = state.gravityX * state.kickTime;
  const dvy = state.gravityY * state.kickTime;
  for (let slot = 0; slot < size; slot++) {
    if (!isLoneMover(state, slot)) continue;
    catchUp(state, slot);
    path[slot * PATH_STRIDE + VX] += dvx;
    path[slot * PATH_STRIDE + VY] += dvy;
    reroute(state, slot);
  }
  for (let index = 0; index < state.clusters.length; index++) {
    const cluster = state.clusters[index];
    if (!isMoving(cluster)) continue;
    cluster.catchUp(state);
    cluster.vx += dvx;
    cluster.vy += dvy;
    pose(state, cluster);
  }
}

/** Whether a sphere is held up by its contacts, rather than just knocked out of them. */
function isLying(state: State, slot: number): boolean {
  const { path, support } = state.spheres;
  const descent =
    path[slot * PATH_STRIDE + VX] * state.gravityX + path[slot * PATH_STRIDE + VY] * state.gravityY;
  return support[slot] >= RESTING && Math.abs(descent) <= state.settleSpeed * state.tilt;
}

/**
 * Ends a sub-step early. Whatever falls freely is moved from its straight chord to the true parabola, and
 * given the true velocity there, which keeps its energy exact.
 */
export function leaveChords(state: State): void {
  if (state.tilt === 0) return;
  const { path, size } = state.spheres;
  const remaining = state.subStepEnd - state.now;
  const elapsed = state.subStep - remaining;
  const sag = (elapsed * remaining) / 2;
  const kick = elapsed - state.subStep / 2;
  for (let slot = 0; slot < size; slot++) {
    if (!isLoneMover(state, slot)) continue;
    catchUp(state, slot);
    reroute(state, slot);
    if (isLying(state, slot)) continue;
    const at = slot * PATH_STRIDE;
    path[at + X] -= state.gravityX * sag;
    path[at + Y] -= state.gravityY * sag;
    path[at + VX] += state.gravityX * kick;
    path[at + VY] += state.gravityY * kick;
  }
  for (const cluster of state.clusters) {
    if (!isMoving(cluster) || cluster.members.some((slot) => isLying(state, slot))) continue;
    cluster.catchUp(state);
    cluster.x -= state.gravityX * sag;
    cluster.y -= state.gravityY * sag;
    cluster.vx += state.gravityX * kick;
    cluster.vy += state.gravityY * kick;
    pose(state, cluster);
  }
}

/** Slows each member as if it were alone, and takes the rigid motion with what momentum is left. */
function slowCluster(state: State, cluster: Cluster): void {
  const { path, mass } = state.spheres;
  const { members } = cluster;
  const loss = state.friction * state.kickTime;
  let momentumX = 0;
  let momentumY = 0;
  let angularMomentum = 0;
  if (cluster.posedAt !== state.now) pose(state, cluster);
  for (let i = 0; i < members.length; i++) {
    const at = members[i] * PATH_STRIDE;
    const speed = Math.sqrt(path[at + VX] * path[at + VX] + path[at + VY] * path[at + VY]);
    const weight = speed > loss ? mass[members[i]] * (1 - loss / speed) : 0;
    momentumX += weight * path[at + VX];
    momentumY += weight * path[at + VY];
    angularMomentum +=
      weight * ((path[at + X] - cluster.x) * path[at + VY] - (path[at + Y] - cluster.y) * path[at + VX]);
  }
  cluster.vx = momentumX / cluster.mass;
  cluster.vy = momentumY / cluster.mass;
  cluster.spin = angularMomentum * cluster.inverseInertia;
  pose(state, cluster);
}

export function kickWithFriction(state: State): void {
  if (state.friction === 0) return;
  const { path, size } = state.spheres;
  const loss = state.friction * state.kickTime;
  for (let slot = 0; slot < size; slot++) {
    const at = slot * PATH_STRIDE;
    if ((path[at + VX] === 0 && path[at + VY] === 0) || !isLoneMover(state, slot)) continue;
    catchUp(state, slot);
    const speed = Math.sqrt(path[at + VX] * path[at + VX] + path[at + VY] * path[at + VY]);
    // Adding 0 turns −0 into 0.
    const kept = speed > loss ? 1 - loss / speed : 0;
    path[at + VX] = path[at + VX] * kept + 0;
    path[at + VY] = path[at + VY] * kept + 0;
    reroute(state, slot);
  }
  for (let index = 0; index < state.clusters.length; index++) {
    const cluster = state.clusters[index];
    if (isMoving(cluster) && (cluster.vx !== 0 || cluster.vy !== 0 || cluster.spin !== 0))
      slowCluster(state, cluster);
  }
}
