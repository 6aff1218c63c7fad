import type { Bodies } from '../clusters/clusters.ts';
import { halfStepOf } from '../forces/tilt.ts';
import { grazingAngle } from '../shapes/arc.ts';
import { pathAt, radiusOf, VX, VY } from '../store/store.ts';
import { GRAZE, UNRESOLVED_BOUNCE } from '../tuning.ts';
import { type Hit, SETTLED } from './hit.ts';
import { isWhirling, slidingSpeed } from './laws.ts';

// A sphere that slides round a hollow meets it again and again at a very flat angle. That is a lasting contact,
// which does no work, so each such hit is elastic whatever the restitution.

/**
 * The kicks of the tilt would make the sphere hop. This sends it on at the flattest angle instead, at the speed
 * that keeps its true energy, and turns the hit's normal a little to where that impulse points.
 */
function flatten(bodies: Bodies, hit: Hit, angle: number): void {
  const { path } = bodies.store;
  const { normalX, normalY } = hit;
  const vx = path[pathAt(hit.a) + VX];
  const vy = path[pathAt(hit.a) + VY];
  const along = Math.sign(vy * normalX - vx * normalY) * Math.sqrt(1 - angle * angle);
  const headingX = -along * normalY - angle * normalX;
  const headingY = along * normalX - angle * normalY;
  const { vx: fallX, vy: fallY } = halfStepOf(bodies, hit.a);
  const ahead = fallX * headingX + fallY * headingY;
  const speed = Math.sqrt(Math.max(0, ahead * ahead + vx * (vx + 2 * fallX) + vy * (vy + 2 * fallY))) - ahead;
  const lostX = vx - speed * headingX;
  const lostY = vy - speed * headingY;
  hit.change = Math.sqrt(lostX * lostX + lostY * lostY);
  hit.normalX = lostX / hit.change;
  hit.normalY = lostY / hit.change;
  hit.approach = vx * hit.normalX + vy * hit.normalY;
  hit.fall = fallX * hit.normalX + fallY * hit.normalY;
}

/** Aims a hit in a hollow if it is such a one, and says whether it is. Under tilt, a slow sphere is the solver's. */
export function aimIfGrazing(bodies: Bodies, hit: Hit): boolean {
  const { store, settings, clock } = bodies;
  if (settings.tilt !== 0 && !isWhirling(bodies, hit.a, hit)) return false;
  const angle = grazingAngle(radiusOf(store, hit.a), -1 / hit.curvature);
  const hop = hit.approach - GRAZE.leeway * angle * slidingSpeed(store, hit.a, hit);
  if (hop > UNRESOLVED_BOUNCE * settings.tilt * clock.subStep) return false;
  hit.restitution = 1;
  hit.outcome = SETTLED;
  hit.change = 2 * hit.approach;
  const isFast = slidingSpeed(store, hit.a, hit) > GRAZE.fast * settings.tilt * clock.subStep;
  if (settings.tilt !== 0 && isFast && !hit.isCoupled) flatten(bodies, hit, angle);
  return true;
}
