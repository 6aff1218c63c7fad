import type { Bodies, BookedBodies } from '../clusters/clusters.ts';
import type { Piston } from '../shapes/piston.ts';
import { pistonAt } from '../shapes/piston.ts';
import { AWAKE, BEDDED, massOf } from '../store/store.ts';
import type { RunningTotals } from '../store/totals.ts';
import { BRACING_TIME, PISTON_HAND } from '../tuning.ts';

// Tilt and the hand on pistons, and what their tracks take. Friction is the cloth's, and leaves them be.

type PistonTask = (bodies: BookedBodies, piston: Piston, slot: number) => void;

function forEachPiston(task: PistonTask): (bodies: BookedBodies) => void {
  return (bodies: BookedBodies): void => {
    const { pistons } = bodies.walls;
    for (let index = 0; index < pistons.length; index++)
      task(bodies, bodies.obstacles[pistons[index]] as Piston, pistons[index]);
  };
}

/** The change of speed, in half a sub-step, by which the hand makes for its point from this speed. */
function handKick(bodies: Bodies, piston: Piston, slot: number, speed: number): number {
  if (!piston.isHeld) return 0;
  const { halfWidth, halfHeight, tilt } = bodies.settings;
  const acceleration = PISTON_HAND.pullPerHalfTable * Math.max(halfWidth, halfHeight);
  const { hand } = piston;
  const ahead = piston.aheadTo(bodies, slot, hand);
  const wanted = Math.min(
    Math.abs(ahead) / PISTON_HAND.responseTime,
    Math.sqrt(acceleration * Math.abs(ahead)),
    PISTON_HAND.topSpeedTime * acceleration,
    hand.pace,
  );
  const limit = ((acceleration + tilt) * bodies.clock.subStep) / 2;
  const change = Math.min(Math.max(Math.sign(ahead) * wanted - speed, -limit), limit);
  const mass = massOf(bodies.store, slot);
  hand.strength = mass * acceleration * BRACING_TIME;
  hand.recover(mass * (limit - Math.abs(change)));
  return change;
}

/** Books N·s from the hand. Like all that a piston is given, it counts as the rails' until `bookTracks`. */
export function bookHand(totals: RunningTotals, { axisX, axisY }: Piston, impulse: number): void {
  totals.handMomentum.add(impulse * axisX, impulse * axisY);
  totals.railMomentum.add(impulse * axisX, impulse * axisY);
}

/** Gives a piston the hand's kick, and books nothing. */
export function pullPiston(bodies: Bodies, slot: number): void {
  const piston = pistonAt(bodies, slot);
  const speed = piston?.speedOf(bodies, slot) ?? 0;
  piston?.setSpeed(bodies, slot, speed + handKick(bodies, piston, slot, speed));
}

/** Takes a piston in a bed to the end of its chord, or to its stop, and gives it a speed. The hand's pull is in m/s². */
export function endBeddedSlide(
  bodies: BookedBodies,
  piston: Piston,
  slot: number,
  speed: number,
  handPull: number,
): void {
  const { store, clock, totals } = bodies;
  const mass = massOf(store, slot);
  const distance = piston.speedOf(bodies, slot) * clock.elapsed;
  const room = piston.roomToward(bodies, slot, Math.sign(distance) || 1);
  totals.handEnergy += mass * handPull * distance;
  bookHand(totals, piston, mass * handPull * clock.elapsed);
  piston.setSpeed(bodies, slot, speed);
  if (Math.abs(distance) <= room) return;
  piston.shift(bodies, slot, Math.sign(distance) * room - distance);
  piston.setSeat(bodies, slot, Math.sign(distance));
  totals.railEnergy += (mass * speed * speed) / 2;
}

/** The hand's kicks lie outside the tilt's, where speeds are true, so that its work is exact. */
function kick(bodies: BookedBodies, piston: Piston, slot: number, isOpening: boolean): void {
  const { store, totals } = bodies;
  piston.handImpulse = 0;
  if (store.activity[slot] === BEDDED) return;
  const mass = massOf(store, slot);
  const speed = piston.speedOf(bodies, slot);
  const byTilt = (piston.fallOn(bodies) * bodies.clock.subStep) / 2;
  const byHand = handKick(bodies, piston, slot, speed + byTilt);
  if (isOpening) {
    if (piston.seat * (mass * (byTilt + byHand) + piston.load) < 0) piston.setSeat(bodies, slot, 0);
    piston.openingSpeed = speed;
    piston.load = 0;
  }
  if (piston.seat !== 0 || store.activity[slot] !== AWAKE || (byTilt === 0 && byHand === 0)) return;
  piston.setSpeed(bodies, slot, speed + byTilt + byHand);
  piston.kickedSpeed = speed + byTilt + byHand;
  piston.handImpulse = mass * byHand;
  totals.handEnergy += piston.handImpulse * (speed + (isOpening ? 0 : byTilt) + byHand / 2);
  bookHand(totals, piston, piston.handImpulse);
}

export const openPistons = forEachPiston((bodies, piston, slot): void => kick(bodies, piston, slot, true));
export const closePistons = forEachPiston((bodies, piston, slot): void => kick(bodies, piston, slot, false));

/** Call after the contacts have answered a kick. A hand that presses on what does not yield does no work. */
export const correctHandWork = forEachPiston((bodies, piston, slot): void => {
  if (piston.handImpulse === 0) return;
  const given = piston.handImpulse / massOf(bodies.store, slot);
  const undone = Math.min(Math.max((piston.kickedSpeed - piston.speedOf(bodies, slot)) / given, 0), 1);
  bodies.totals.handEnergy -= (undone * piston.handImpulse * given) / 2;
});

/**
 * Call at the end of a sub-step. All that a piston was given has been booked to the rails, as for a fixed wall.
 * That is right for what its track and its stops took, and what it has kept is now taken off again.
 */
export const bookTracks = forEachPiston((bodies, piston, slot): void => {
  const kept = massOf(bodies.store, slot) * (piston.speedOf(bodies, slot) - piston.openingSpeed);
  bodies.totals.railMomentum.add(-kept * piston.axisX, -kept * piston.axisY);
});

/** Whether a piston moves, or will without being hit. */
export function isPistonRestless(bodies: Bodies, slot: number): boolean {
  const piston = bodies.obstacles[slot] as Piston;
  const fall = piston.fallOn(bodies);
  return piston.isHeld || piston.speedOf(bodies, slot) !== 0 || (fall !== 0 && piston.seat * fall <= 0);
}
