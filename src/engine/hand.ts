import { bringToNow, changeVelocity } from './bodies.ts';
import { isMovable } from './paths.ts';
import { NONE, PATH_STRIDE, RADIUS, VX, VY, X, Y } from './spheres.ts';
import type { Hand, State } from './state.ts';

/** Seconds in which the last stretch to the hand shrinks by a factor of e. */
const RESPONSE_TIME = 0.02;
/** The top speed of a pull, in seconds of its acceleration. */
const TOP_SPEED_TIME = 0.15;
/** A hand brakes harder than it pulls, which damps a sphere that bounces back against it. */
const BRAKING = 3;

/** Whether a hand holds this sphere or its cluster. */
export function isHeld(state: State, slotOrRail: number): boolean {
  const { cluster } = state.spheres;
  for (let i = 0; i < state.hands.length && slotOrRail >= 0; i++) {
    const { slot } = state.hands[i];
    if (slot === slotOrRail || (cluster[slot] !== NONE && cluster[slot] === cluster[slotOrRail])) return true;
  }
  return false;
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

function pull(state: State, hand: Hand): void {
  const { path } = state.spheres;
  const { halfWidth, halfHeight } = state;
  const at = hand.slot * PATH_STRIDE;
  const radius = path[at + RADIUS];
  bringToNow(state, hand.slot);
  // In m/s²: enough to cross the table in about half a second, within what suits the sphere's size.
  const acceleration = clamp(20 * Math.max(halfWidth, halfHeight), 800 * radius, 8000 * radius);
  const dx = clamp(hand.x, radius - halfWidth, halfWidth - radius) - path[at + X];
  const dy = clamp(hand.y, radius - halfHeight, halfHeight - radius) - path[at + Y];
  const distance = Math.sqrt(dx * dx + dy * dy);
  const speed = Math.min(
    distance / RESPONSE_TIME,
    Math.sqrt(2 * acceleration * distance),
    TOP_SPEED_TIME * acceleration,
  );
  const rate = distance > 0 ? speed / distance : 0;
  const dvx = dx * rate - path[at + VX];
  const dvy = dy * rate - path[at + VY];
  const isBraking = dvx * path[at + VX] + dvy * path[at + VY] < 0;
  const limit = ((isBraking ? BRAKING : 1) * acceleration + state.tilt + state.friction) * state.kickTime;
  changeVelocity(state, hand.slot, dvx, dvy, limit);
}

/** Gives each held sphere its kick toward the hand. */
export function pullHands(state: State): void {
  for (let i = 0; i < state.hands.length; i++) {
    if (isMovable(state, state.hands[i].slot)) pull(state, state.hands[i]);
  }
}
