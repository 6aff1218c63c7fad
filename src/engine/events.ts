import { movingClusterOf, pose } from './bodies.ts';
import type { Cluster } from './cluster.ts';
import { collide } from './impact.ts';
import { isParked, park } from './parking.ts';
import { isMovable, reroute } from './paths.ts';
import { collidePlainly } from './plain-hit.ts';
import { crossCell, HIT, LEASH, lookFurther, POSE, predict, predictRerouted } from './predict.ts';
import { CLOCK, PATH_STRIDE, RADIUS, VX, VY } from './spheres.ts';
import type { State } from './state.ts';

/** Events that each sphere may take in one sub-step. */
const OWN_SHARE = 2048;
/**
 * Beyond their share, spheres that are getting somewhere draw on a common reserve, which refills slowly.
 * Counting pi by collisions, at a mass ratio of 10¹², takes three million events in one step.
 */
const FULL_RESERVE = 4_000_000;
const RESERVE_PER_SECOND = 1_200_000;
/** A sphere that has moved less than this share of its radius since its last hit is getting nowhere. */
const STANDSTILL = 1e-9;

/** Counts an event against a sphere's share, and says whether that is used up. */
function isPastShare(state: State, slotOrRail: number): boolean {
  if (!isMovable(state, slotOrRail)) return false;
  const { eventCount } = state.spheres;
  if (eventCount[slotOrRail] >= OWN_SHARE) return true;
  eventCount[slotOrRail]++;
  return false;
}

function hasProgressed(state: State, slotOrRail: number): boolean {
  if (slotOrRail < 0) return false;
  const { path } = state.spheres;
  const at = slotOrRail * PATH_STRIDE;
  const speed = Math.abs(path[at + VX]) + Math.abs(path[at + VY]);
  return speed * (state.now - path[at + CLOCK]) > STANDSTILL * path[at + RADIUS];
}

/** Pays for an event of these spheres from the reserve. False if they have to stop instead. */
function drawOnReserve(state: State, slot: number, partner: number): boolean {
  if (state.reserve <= 0 || !(hasProgressed(state, slot) || hasProgressed(state, partner))) return false;
  state.reserve -= movingClusterOf(state, slot)?.members.length ?? 1;
  return true;
}

/** Says whether there was a collision. */
function handleHit(state: State, slot: number): boolean {
  const { spheres } = state;
  const partner = spheres.partner[slot];
  if (partner >= 0 && spheres.version[partner] !== spheres.partnerVersion[slot]) {
    predict(state, slot);
    return false;
  }
  const isPast = +isPastShare(state, slot) | +isPastShare(state, partner);
  if (!isPast && collidePlainly(state, slot, partner)) {
    predict(state, slot);
    predict(state, partner);
    return true;
  }
  let hasCollided = false;
  if ((isPast && !drawOnReserve(state, slot, partner)) || isParked(state, slot) || isParked(state, partner)) {
    park(state, slot);
    park(state, partner);
  } else hasCollided = collide(state, slot, partner);
  // A peg's path never changes, but this event was its own and it needs another.
  if (spheres.rerouted[slot] === 0) reroute(state, slot);
  predictRerouted(state, false);
  return hasCollided;
}

function handleTravel(state: State, slot: number): void {
  const kind = state.spheres.eventKind[slot];
  if (isPastShare(state, slot) && !drawOnReserve(state, slot, -1)) park(state, slot);
  else if (kind === POSE) pose(state, movingClusterOf(state, slot) as Cluster);
  else if (kind === LEASH) lookFurther(state, slot);
  else crossCell(state, slot);
  if (state.rerouted.size > 0) predictRerouted(state, false);
}

/**
 * Handles the events of the present sub-step in order of time, and moves the clock to its end. With
 * `untilCollision` it stops just after the first collision instead, and says whether there was one.
 */
export function runEvents(state: State, untilCollision: boolean): boolean {
  const { spheres, queue } = state;
  const { due, eventKind } = spheres;
  let hasStopped = false;
  state.reserve = Math.min(FULL_RESERVE, state.reserve + RESERVE_PER_SECOND * Math.min(state.subStep, 1));
  spheres.eventCount.fill(0, 0, spheres.size);
  queue.start = state.now;
  queue.horizon = state.subStepEnd;
  queue.open(due, spheres.size);
  while (!hasStopped) {
    const slot = queue.take(due);
    if (slot < 0) break;
    state.now = due[slot];
    if (eventKind[slot] === HIT) hasStopped = handleHit(state, slot) && untilCollision;
    else handleTravel(state, slot);
  }
  queue.close();
  if (!hasStopped) state.now = state.subStepEnd;
  return hasStopped;
}
