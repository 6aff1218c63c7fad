import type { Cluster } from './cluster.ts';
import { catchUp, isMovable, reroute } from './paths.ts';
import { POSE } from './predict.ts';
import { CLOCK, INVERSE_MASS, NONE, PATH_STRIDE, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';
import { SLOP } from './support.ts';

// A body is a lone sphere or a whole cluster. These functions keep members' paths in line with theirs.

/** How far a member's straight path may stray from its true one, as a share of the smallest radius. */
const POSE_TOLERANCE = 2 * SLOP;
/** Up to this many members, posing them all at every hit is cheap. */
const SMALL_CLUSTER = 8;
/** Radians between poses, at most. */
const LARGEST_TURN = 0.1;

/** The cluster that a sphere moves with, or null if it is alone or cannot move. */
export function movingClusterOf(state: State, slotOrRail: number): Cluster | null {
  if (slotOrRail < 0) return null;
  const index = state.spheres.cluster[slotOrRail];
  return index === NONE || !isMovable(state, slotOrRail) ? null : state.clusters[index];
}

/** Writes a member's exact position and velocity, at the body's clock, at `at` in `out`. */
export function writePose(state: State, cluster: Cluster, slot: number, out: Float64Array, at: number): void {
  const localX = state.spheres.localX[slot] - cluster.localX;
  const localY = state.spheres.localY[slot] - cluster.localY;
  const armX = cluster.cos * localX - cluster.sin * localY;
  const armY = cluster.sin * localX + cluster.cos * localY;
  out[at + X] = cluster.x + armX;
  out[at + Y] = cluster.y + armY;
  out[at + VX] = cluster.vx - cluster.spin * armY;
  out[at + VY] = cluster.vy + cluster.spin * armX;
}

/** Notes that the members' paths match the body now, and works out for how long they will do. */
export function markPosed(state: State, cluster: Cluster): void {
  // A tangent strays from its arc by d·θ²/2.
  const turn = Math.sqrt((2 * POSE_TOLERANCE * state.smallestRadius) / cluster.reach);
  cluster.poseDue = state.now + Math.min(turn, LARGEST_TURN) / Math.abs(cluster.spin);
  cluster.posedAt = cluster.strayClock = state.now;
  cluster.posedVx = cluster.vx;
  cluster.posedVy = cluster.vy;
  cluster.posedSpin = cluster.spin;
  cluster.strayed = cluster.strayRate = 0;
}

/** Puts every member of a moving cluster exactly where the body has it. */
export function pose(state: State, cluster: Cluster): void {
  const { path } = state.spheres;
  const { members } = cluster;
  cluster.catchUp(state);
  for (let i = 0; i < members.length; i++) {
    writePose(state, cluster, members[i], path, members[i] * PATH_STRIDE);
    path[members[i] * PATH_STRIDE + CLOCK] = state.now;
    reroute(state, members[i]);
  }
  markPosed(state, cluster);
}

/** Brings a sphere's path to the present, exactly. */
export function bringToNow(state: State, slot: number): void {
  const cluster = movingClusterOf(state, slot);
  if (cluster === null) catchUp(state, slot);
  else if (cluster.posedAt !== state.now) pose(state, cluster);
}

/** Gives one member the body's velocity at the point where its path has taken it. */
function alignMember(state: State, cluster: Cluster, slot: number): void {
  const { path } = state.spheres;
  const at = slot * PATH_STRIDE;
  catchUp(state, slot);
  path[at + VX] = cluster.vx - cluster.spin * (path[at + Y] - cluster.y);
  path[at + VY] = cluster.vy + cluster.spin * (path[at + X] - cluster.x);
  reroute(state, slot);
}

/** Brings the member that is about to be hit to the present, and leaves a large cluster's others be. */
export function prepareMember(state: State, cluster: Cluster, slot: number): void {
  if (cluster.members.length <= SMALL_CLUSTER) pose(state, cluster);
  else {
    cluster.catchUp(state);
    alignMember(state, cluster, slot);
  }
}

/**
 * Follows a change in a cluster's motion from a hit on one member. A large cluster barely feels a hit,
 * so the other members keep their paths until those have strayed: a hit then costs the same at any size.
 */
export function followHit(state: State, cluster: Cluster, slot: number): void {
  if (cluster.members.length <= SMALL_CLUSTER) {
    pose(state, cluster);
    return;
  }
  alignMember(state, cluster, slot);
  const dvx = cluster.vx - cluster.posedVx;
  const dvy = cluster.vy - cluster.posedVy;
  const rate = Math.sqrt(dvx * dvx + dvy * dvy) + Math.abs(cluster.spin - cluster.posedSpin) * cluster.reach;
  cluster.strayed += cluster.strayRate * (state.now - cluster.strayClock);
  cluster.strayClock = state.now;
  cluster.strayRate = Math.max(cluster.strayRate, rate);
  cluster.posedAt = Number.NaN;
  const due =
    state.now + Math.max(0, POSE_TOLERANCE * state.smallestRadius - cluster.strayed) / cluster.strayRate;
  if (due < cluster.poseDue) cluster.poseDue = due;

  const { spheres } = state;
  const first = cluster.members[0];
  if (cluster.poseDue >= spheres.due[first]) return;
  spheres.due[first] = cluster.poseDue;
  spheres.eventKind[first] = POSE;
  state.queue.offer(spheres.due, first);
}

/** Gives a caught-up sphere's body the state's impulse times `sign` (±1), at the sphere's centre. */
export function applyImpulse(state: State, slot: number, sign: number): void {
  const impulseX = sign * state.impulseX;
  const impulseY = sign * state.impulseY;
  const { path } = state.spheres;
  const at = slot * PATH_STRIDE;
  const cluster = movingClusterOf(state, slot);
  if (cluster === null) {
    path[at + VX] += impulseX * path[at + INVERSE_MASS];
    path[at + VY] += impulseY * path[at + INVERSE_MASS];
    return;
  }
  const torque = (path[at + X] - cluster.x) * impulseY - (path[at + Y] - cluster.y) * impulseX;
  cluster.vx += impulseX / cluster.mass;
  cluster.vy += impulseY / cluster.mass;
  cluster.spin += torque * cluster.inverseInertia;
}

/**
 * Changes a sphere's velocity by an impulse on its body at its centre, cut short if it would change the
 * velocity of the body's centre of mass by more than `limit`.
 */
export function changeVelocity(state: State, slot: number, dvx: number, dvy: number, limit: number): void {
  const { path } = state.spheres;
  const at = slot * PATH_STRIDE;
  const cluster = movingClusterOf(state, slot);
  // The change at the centre of mass. Across its arm, part of a member's change comes from turning.
  let changeX = dvx;
  let changeY = dvy;
  if (cluster !== null) {
    const armX = path[at + X] - cluster.x;
    const armY = path[at + Y] - cluster.y;
    const resistance = cluster.inertia / cluster.mass + armX * armX + armY * armY;
    const spin = resistance > 0 ? (armX * dvy - armY * dvx) / resistance : 0;
    changeX += spin * armY;
    changeY -= spin * armX;
  }
  const size = Math.sqrt(changeX * changeX + changeY * changeY);
  const scale = (size > limit ? limit / size : 1) * (cluster?.mass ?? state.spheres.mass[slot]);
  state.impulseX = changeX * scale;
  state.impulseY = changeY * scale;
  applyImpulse(state, slot, 1);
  if (cluster === null) reroute(state, slot);
  else pose(state, cluster);
}
