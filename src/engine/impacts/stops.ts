import { halfStepOf } from '../forces/tilt.ts';
import { type Piston, pistonAt } from '../shapes/piston.ts';
import { massOf } from '../store/store.ts';
import type { Hit } from './hit.ts';
import type { BoundedBodies } from './work-bound.ts';

// A piston stops dead at the end of its track, and rests there until something pushes it off.

/**
 * A piston's true energy, beyond the potential energy where its chord has it. Under tilt the true motion is a
 * parabola, which this takes into account, so the books stay exact.
 */
function energyOnChord(bodies: BoundedBodies, piston: Piston, slot: number): number {
  const { gravityX, gravityY } = bodies.settings;
  const { x, y, vx, vy } = halfStepOf(bodies, slot);
  const speed = piston.speedOf(bodies, slot) + vx * piston.axisX + vy * piston.axisY;
  return massOf(bodies.store, slot) * ((speed * speed) / 2 - (gravityX * x + gravityY * y));
}

/** Handles a STOP event. */
export function seatPiston(bodies: BoundedBodies, slot: number): void {
  const piston = pistonAt(bodies, slot) as Piston;
  bodies.totals.railEnergy += energyOnChord(bodies, piston, slot);
  piston.setSeat(bodies, slot, Math.sign(piston.speedOf(bodies, slot)));
}

/** Frees the piston of a hit that pushes it off its stop. */
export function unseatIfPushed(bodies: BoundedBodies, piston: Piston, hit: Hit): void {
  if (piston.seat * piston.shareOf(hit) >= 0) return;
  piston.setSeat(bodies, hit.b, 0);
  bodies.totals.railEnergy -= energyOnChord(bodies, piston, hit.b);
}
