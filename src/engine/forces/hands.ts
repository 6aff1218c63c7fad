import type { Bodies } from '../clusters/clusters.ts';
import { leaderOf } from '../clusters/clusters.ts';
import { bringToNow } from '../clusters/motion.ts';
import { pistonAt } from '../shapes/piston.ts';
import { changeVelocity } from '../solver/impulses.ts';
import type { Hold } from '../store/hold.ts';
import { BEDDED, isMovable, massOf, NONE, pathAt, RADIUS, VX, VY, X, Y } from '../store/store.ts';
import { BRACING_TIME, HAND } from '../tuning.ts';

/** A hand, and the point that it pulls a sphere toward. */
export interface Hand {
  slot: number;
  x: number;
  y: number;
  hold: Hold;
}

export interface HeldBodies extends Bodies {
  readonly hands: readonly Hand[];
}

export function hasHands({ hands, walls }: HeldBodies): boolean {
  return hands.length > 0 || walls.heldCount > 0;
}

/** Whether a hand holds this sphere, its cluster, or this piston. */
export function isHeld(bodies: HeldBodies, slot: number): boolean {
  const { hands } = bodies;
  const { cluster } = bodies.store;
  if (pistonAt(bodies, slot)?.isHeld) return true;
  for (let i = 0; i < hands.length; i++) {
    const held = hands[i].slot;
    if (held === slot || (cluster[held] !== NONE && cluster[held] === cluster[slot])) return true;
  }
  return false;
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

function pull(bodies: Bodies, hand: Hand): void {
  const { path, removed } = bodies.store;
  const { halfWidth, halfHeight, tilt, friction } = bodies.settings;
  const at = pathAt(hand.slot);
  const radius = path[at + RADIUS];
  bringToNow(bodies, hand.slot);
  const acceleration = clamp(
    HAND.pullPerHalfTable * Math.max(halfWidth, halfHeight),
    HAND.leastPullPerRadius * radius,
    HAND.mostPullPerRadius * radius,
  );
  // It stops short of the rails, which are in the order right, left, top, bottom, and reaches past an open side.
  const right = halfWidth + (removed[0] ? radius : -radius);
  const left = halfWidth + (removed[1] ? radius : -radius);
  const top = halfHeight + (removed[2] ? radius : -radius);
  const bottom = halfHeight + (removed[3] ? radius : -radius);
  const dx = clamp(hand.x, -left, right) - path[at + X];
  const dy = clamp(hand.y, -bottom, top) - path[at + Y];
  const distance = Math.sqrt(dx * dx + dy * dy);
  const speed = Math.min(
    distance / HAND.responseTime,
    Math.sqrt(2 * acceleration * distance),
    HAND.topSpeedTime * acceleration,
  );
  const rate = distance > 0 ? speed / distance : 0;
  const dvx = dx * rate - path[at + VX];
  const dvy = dy * rate - path[at + VY];
  const isBraking = dvx * path[at + VX] + dvy * path[at + VY] < 0;
  const limit =
    (((isBraking ? HAND.braking : 1) * acceleration + tilt + friction) * bodies.clock.subStep) / 2;
  changeVelocity(bodies, hand.slot, dvx, dvy, limit);
  const mass = massOf(bodies.store, hand.slot);
  // On the move it owes no more work than its force does over one radius. More would crush what it pushes.
  hand.hold.strength = mass * acceleration * Math.min(BRACING_TIME, radius / speed);
  hand.hold.recover(mass * (limit - Math.sqrt(dvx * dvx + dvy * dvy)));
}

/** Gives each held sphere its kick toward the hand. A bed sees to its own. */
export function pullHands(bodies: HeldBodies): void {
  const { store, hands } = bodies;
  for (let i = 0; i < hands.length; i++) {
    if (isMovable(store, hands[i].slot) && store.activity[hands[i].slot] !== BEDDED) pull(bodies, hands[i]);
  }
}

/** The same for the hands on the body that a slot leads. */
export function pullBody(bodies: HeldBodies, leader: number): void {
  for (const hand of bodies.hands) if (leaderOf(bodies, hand.slot) === leader) pull(bodies, hand);
}
