import type { Cluster } from '../clusters/cluster.ts';
import type { Bodies } from '../clusters/clusters.ts';
import { leaderOf, movingClusterOf } from '../clusters/clusters.ts';
import { pose } from '../clusters/motion.ts';
import { slidingPistonAt } from '../shapes/piston.ts';
import { Point } from '../shapes/places.ts';
import { ZERO } from '../store/arrays.ts';
import { advancePath, catchUp } from '../store/paths.ts';
import {
  AWAKE,
  INVERSE_MASS,
  isMovable,
  massOf,
  NONE,
  pathAt,
  type Store,
  VX,
  VY,
  X,
  Y,
} from '../store/store.ts';
import { type LastingSpeeds, RESTING } from '../store/support.ts';
import type { RunningTotals } from '../store/totals.ts';
// Forces act by kick-drift-kick: half a sub-step's worth before the events, and half after. In between, a
// body follows the straight chord of its true path.

export function isLoneMover(store: Store, slot: number): boolean {
  return isMovable(store, slot) && store.cluster[slot] === NONE && store.activity[slot] === AWAKE;
}

export function isMover(store: Store, cluster: Cluster | null): cluster is Cluster {
  return cluster !== null && !cluster.pinned && store.activity[cluster.members[0]] === AWAKE;
}

export function kickWithTilt(bodies: Bodies): void {
  const { store, settings, clock } = bodies;
  if (settings.tilt === 0) return;
  const { path, size } = store;
  const dvx = (settings.gravityX * clock.subStep) / 2;
  const dvy = (settings.gravityY * clock.subStep) / 2;
  const { cluster: clusterOf, activity } = store;
  for (let slot = store.firstSphere; slot < size; slot++) {
    const at = pathAt(slot);
    // `isLoneMover`, with the arrays in hand.
    if (activity[slot] !== AWAKE || path[at + INVERSE_MASS] === 0 || clusterOf[slot] !== NONE) continue;
    advancePath(path, at, clock);
    path[at + VX] += dvx;
    path[at + VY] += dvy;
  }
  const { list } = bodies.clusters;
  for (let index = 0; index < list.length; index++) {
    const cluster = list[index];
    if (!isMover(store, cluster)) continue;
    cluster.catchUp(clock);
    cluster.vx += dvx;
    cluster.vy += dvy;
    pose(bodies, cluster);
  }
}

/** What to add to a chord's place and velocity for those of the true parabola, at this instant. */
class HalfStep extends Point {
  vx = ZERO;
  vy = ZERO;
}

const halfStep = new HalfStep();
const fall = new Point();

/** The answer is good until the next call. A piston falls only along its axis, and what cannot move not at all. */
export function halfStepOf(bodies: Bodies, slot: number): HalfStep {
  const { store, settings, clock } = bodies;
  const piston = slidingPistonAt(bodies, slot);
  const falls = +isMovable(store, slot);
  const gravityX = piston === null ? falls * settings.gravityX : piston.fallOn(bodies) * piston.axisX;
  const gravityY = piston === null ? falls * settings.gravityY : piston.fallOn(bodies) * piston.axisY;
  halfStep.x = -gravityX * clock.sag;
  halfStep.y = -gravityY * clock.sag;
  halfStep.vx = gravityX * clock.sinceMiddle;
  halfStep.vy = gravityY * clock.sinceMiddle;
  return halfStep;
}

/** What to add to the velocity of a's chord, as b's sees it, for the true one. It is good until the next call. */
export function relativeFall(bodies: Bodies, a: number, b: number): Point {
  halfStepOf(bodies, a);
  fall.x = halfStep.vx;
  fall.y = halfStep.vy;
  halfStepOf(bodies, b);
  fall.x -= halfStep.vx;
  fall.y -= halfStep.vy;
  return fall;
}

/** Moves a lone sphere, a cluster or a piston from its chord to its parabola, which keeps its energy exact. */
export function leaveChord(bodies: Bodies, slot: number): void {
  const { x, y, vx, vy } = halfStepOf(bodies, slot);
  const { path } = bodies.store;
  const at = pathAt(slot);
  const cluster = movingClusterOf(bodies, slot);
  const piston = slidingPistonAt(bodies, slot);
  if (piston !== null) {
    piston.shift(bodies, slot, x * piston.axisX + y * piston.axisY);
    piston.setSpeed(bodies, slot, piston.speedOf(bodies, slot) + vx * piston.axisX + vy * piston.axisY);
  } else if (cluster === null) {
    catchUp(bodies, slot);
    path[at + X] += x;
    path[at + Y] += y;
    path[at + VX] += vx;
    path[at + VY] += vy;
  } else {
    cluster.catchUp(bodies.clock);
    cluster.x += x;
    cluster.y += y;
    cluster.vx += vx;
    cluster.vy += vy;
    pose(bodies, cluster);
  }
}

/** Whether a sphere is held up by its contacts, rather than just knocked out of them. */
function isLying({ store, settings }: Bodies, slot: number, speeds: LastingSpeeds): boolean {
  const at = pathAt(slot);
  const descent = store.path[at + VX] * settings.gravityX + store.path[at + VY] * settings.gravityY;
  return store.support[slot] >= RESTING && Math.abs(descent) <= speeds.settle * settings.tilt;
}

/** The same for any member of a sphere's body. */
export function isBodyLying(bodies: Bodies, slot: number, speeds: LastingSpeeds): boolean {
  const members = movingClusterOf(bodies, slot)?.members;
  return members?.some((member) => isLying(bodies, member, speeds)) ?? isLying(bodies, slot, speeds);
}

/** Ends a sub-step early. Whatever falls freely leaves its chord, and what lies on something passes that kick on. */
export function leaveChords(bodies: Bodies, speeds: LastingSpeeds, totals: RunningTotals): void {
  const { store, settings } = bodies;
  if (settings.tilt === 0) return;
  for (let slot = 0; slot < store.size; slot++) {
    if (!isMovable(store, slot) || store.activity[slot] !== AWAKE || leaderOf(bodies, slot) !== slot)
      continue;
    if (isBodyLying(bodies, slot, speeds)) {
      const { vx, vy } = halfStepOf(bodies, slot);
      const mass = movingClusterOf(bodies, slot)?.mass ?? massOf(store, slot);
      totals.railMomentum.add(mass * vx, mass * vy);
    } else leaveChord(bodies, slot);
  }
}
