import { type Bodies, leaderOf, movingClusterOf } from '../clusters/clusters.ts';
import { pose } from '../clusters/motion.ts';
import { halfStepOf } from '../forces/tilt.ts';
import type { LinkedBodies } from '../links/links.ts';
import { slidingPistonAt } from '../shapes/piston.ts';
import { ZERO } from '../store/arrays.ts';
import { catchUp, type Table } from '../store/paths.ts';
import {
  AWAKE,
  CLOCK,
  isMovable,
  isObstacle,
  massOf,
  PARKED,
  pathAt,
  RADIUS,
  type Store,
  VX,
  VY,
} from '../store/store.ts';
import { JAMMED, raiseSupport } from '../store/support.ts';
import { FULL_RESERVE, OWN_SHARE, RESERVE_PER_SECOND, STANDSTILL } from '../tuning.ts';

// What makes every sub-step end. Each sphere has a share of events, and beyond it draws on a common reserve.
// A body that is out of both is parked: it stands still until the sub-step is over, and so does whatever runs
// into it. Then the contact solver takes their approach. Nothing passes through anything, and no energy is
// made.

/** The motion that a parked body gets back. */
interface ParkedMotion {
  slot: number;
  vx: number;
  vy: number;
  spin: number;
}

export class WorkBound {
  /** Events that spheres may still take beyond their own shares. */
  reserve = FULL_RESERVE;
  /** When the shares are next renewed, on the engine's clock. */
  renewal = ZERO;
  /** Empty between sub-steps. */
  parked: (ParkedMotion & { since: number })[] = [];
}

export interface BoundedBodies extends LinkedBodies {
  readonly workBound: WorkBound;
}

/** Call at the start of a sub-step. One that was cut short goes on with the shares that it had left. */
export function renewShares({ store, clock, links, workBound }: BoundedBodies): void {
  if (clock.now < workBound.renewal) return;
  // Links that cut a sub-step into many bring no more events with that.
  const parts = Math.max(1, Math.floor(clock.naturalSubStep / links.subStep));
  workBound.renewal = clock.subStepEnd + (parts - 1) * clock.subStep;
  workBound.reserve = Math.min(
    FULL_RESERVE,
    workBound.reserve + RESERVE_PER_SECOND * Math.min(parts * clock.subStep, 1),
  );
  store.eventCount.fill(0, 0, store.size);
}

export function isPastShare(store: Store, slot: number): boolean {
  return store.eventCount[slot] >= OWN_SHARE;
}

function hasProgressed({ store: { path }, clock }: Table, slot: number): boolean {
  const at = pathAt(slot);
  const speed = Math.abs(path[at + VX]) + Math.abs(path[at + VY]);
  return speed * (clock.now - path[at + CLOCK]) > STANDSTILL.distance * path[at + RADIUS];
}

/**
 * Pays for an event of two bodies, or of one that is named twice. False if they have to be parked instead.
 */
export function payForEvent(bodies: BoundedBodies, a: number, b: number): boolean {
  const { store, workBound } = bodies;
  const { eventCount } = store;
  const isPast = isPastShare(store, a) || isPastShare(store, b);
  const isMoving = isPast && (hasProgressed(bodies, a) || hasProgressed(bodies, b));
  // Past the share, the count is of the events since the body last got anywhere.
  if (isMovable(store, a))
    eventCount[a] = isMoving ? Math.min(eventCount[a] + 1, OWN_SHARE) : eventCount[a] + 1;
  if (isMovable(store, b))
    eventCount[b] = isMoving ? Math.min(eventCount[b] + 1, OWN_SHARE) : eventCount[b] + 1;
  if (store.activity[a] === PARKED || store.activity[b] === PARKED) return false;
  if (!isPast) return true;
  if (workBound.reserve <= 0 || Math.max(eventCount[a], eventCount[b]) > OWN_SHARE + STANDSTILL.events)
    return false;
  workBound.reserve -= movingClusterOf(bodies, a)?.members.length ?? 1;
  return true;
}

/** Sets a body's activity and its motion. */
function setMotion(bodies: Bodies, { slot, vx, vy, spin }: ParkedMotion, activity: number): void {
  const { store } = bodies;
  const cluster = movingClusterOf(bodies, slot);
  for (const member of cluster?.members ?? [slot]) {
    store.activity[member] = activity;
    raiseSupport(store, member, JAMMED);
  }
  const piston = slidingPistonAt(bodies, slot);
  if (piston !== null) piston.setSpeed(bodies, slot, vx * piston.axisX + vy * piston.axisY);
  else if (cluster === null) {
    catchUp(bodies, slot);
    store.path[pathAt(slot) + VX] = vx;
    store.path[pathAt(slot) + VY] = vy;
  } else {
    cluster.catchUp(bodies.clock);
    Object.assign(cluster, { vx, vy, spin });
    pose(bodies, cluster);
  }
}

export function park(bodies: BoundedBodies, slot: number): void {
  const { store } = bodies;
  if (!isMovable(store, slot) || store.activity[slot] === PARKED) return;
  const cluster = movingClusterOf(bodies, slot);
  // It keeps its true velocity of this instant, and falls no further.
  const { vx, vy } = halfStepOf(bodies, slot);
  bodies.workBound.parked.push({
    slot: leaderOf(bodies, slot),
    vx: (cluster?.vx ?? store.path[pathAt(slot) + VX]) + vx,
    vy: (cluster?.vy ?? store.path[pathAt(slot) + VY]) + vy,
    spin: cluster?.spin ?? 0,
    since: bodies.clock.now,
  });
  bodies.totals.approximations++;
  setMotion(bodies, { slot, vx: 0, vy: 0, spin: 0 }, PARKED);
}

export function unparkAll(bodies: BoundedBodies): void {
  const { store, settings, clock, workBound } = bodies;
  if (workBound.parked.length === 0) return;
  for (const motion of workBound.parked.splice(0)) {
    setMotion(bodies, motion, AWAKE);
    if (isObstacle(store, motion.slot)) continue;
    // The table has borne its weight meanwhile.
    const mass = movingClusterOf(bodies, motion.slot)?.mass ?? massOf(store, motion.slot);
    const perTilt = mass * (clock.now - motion.since);
    bodies.totals.railMomentum.add(perTilt * settings.gravityX, perTilt * settings.gravityY);
  }
}
