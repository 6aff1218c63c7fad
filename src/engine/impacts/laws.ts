import { type Bodies, clusterOf } from '../clusters/clusters.ts';
import { relativePull } from '../links/lead.ts';
import { hasLinks, type LinkedBodies } from '../links/links.ts';
import { smallerRadius } from '../shapes/pairs.ts';
import type { Touch } from '../shapes/shape.ts';
import {
  ELASTIC,
  INELASTIC,
  isMovable,
  isObstacle,
  MAGNETIC,
  massOf,
  NONE,
  OBSTACLE,
  pathAt,
  type Store,
  VX,
  VY,
} from '../store/store.ts';
import { COLLAPSED, FREE, type LastingSpeeds, PRESSED, pairSupport, RESTING } from '../store/support.ts';
import {
  CONTACT_TOLERANCE,
  LARGEST_SWERVE,
  SETTLING_CREEP,
  SPEED_ROUNDING,
  TOUCHING,
  UNRESOLVED_BOUNCE,
} from '../tuning.ts';
import { temperatureOf } from './heat.ts';

// What a pair does when it meets.

export interface SupportedBodies extends LinkedBodies {
  readonly lastingSpeeds: LastingSpeeds;
}

export function restitutionOf(
  { store: { mode, restitution }, settings }: Bodies,
  a: number,
  b: number,
): number {
  if (mode[b] === OBSTACLE) {
    return settings.combinesRestitution && mode[a] === INELASTIC
      ? restitution[a] * restitution[b]
      : restitution[b];
  }
  if (mode[a] === ELASTIC || mode[b] === ELASTIC) return 1;
  if (mode[a] !== INELASTIC) return mode[b] === INELASTIC ? restitution[b] : 0;
  return mode[b] === INELASTIC ? (restitution[a] + restitution[b]) / 2 : restitution[a];
}

/** Coulomb's coefficient. A rail's or a wall's holds whatever touches it. */
export function frictionOf(store: Store, a: number, b: number): number {
  if (!store.hasSpin) return 0;
  const { contactFriction } = store;
  return isObstacle(store, b) ? contactFriction[b] : Math.sqrt(contactFriction[a] * contactFriction[b]);
}

export function areMagnets({ mode }: Store, a: number, b: number): boolean {
  return mode[a] === MAGNETIC && mode[b] === MAGNETIC;
}

/**
 * Whether a hit makes a bond. A cluster forms none through a deep overlap, which the bond would freeze in;
 * two lone spheres are easily parted afterwards.
 */
export function sticks({ store, settings, clusters }: Bodies, a: number, b: number, touch: Touch): boolean {
  if (!areMagnets(store, a, b) || settings.classic) return false;
  if (clusters.breakingFor > 0 && (store.support[a] | store.support[b]) !== FREE) return false;
  const areLone = store.cluster[a] === NONE && store.cluster[b] === NONE;
  return areLone || touch.gap >= -TOUCHING * smallerRadius(store, a, b);
}

/** A member's velocity may be a small difference of its cluster's large ones, and carries their rounding. */
function driftOf(bodies: Bodies, slot: number): number {
  const cluster = clusterOf(bodies, slot);
  return cluster === null ? 0 : Math.abs(cluster.vx) + Math.abs(cluster.vy);
}

/** m/s. The square of a slower approach underflows, and the solver could not settle a tie of such hits. */
const SLOWEST_APPROACH = 1e-150;

/** Whether an approach, times a whole number, stands out from the rounding of the pair's own speeds. */
export function isApproaching(bodies: Bodies, a: number, b: number, touch: Touch, times: number): boolean {
  const drift = bodies.clusters.list.length === 0 ? 0 : driftOf(bodies, a) + driftOf(bodies, b);
  return times * touch.approach > SPEED_ROUNDING * (touch.speeds + drift) + SLOWEST_APPROACH;
}

/** m/s. Links that press a pair together bring back a slower bounce before it can be told from rest. */
export function pressedSpeed(bodies: LinkedBodies, a: number, b: number, touch: Touch): number {
  const { store, settings, clock } = bodies;
  const pull = hasLinks(bodies) ? relativePull(bodies, a, b, touch) : 0;
  if (pull === 0) return 0;
  const downhill = settings.gravityX * touch.normalX + settings.gravityY * touch.normalY;
  const press = pull + downhill * (+isMovable(store, a) - +isMovable(store, b));
  return Math.max(0, press) * UNRESOLVED_BOUNCE * clock.subStep;
}

/** Whether b is a wall so hot that sphere a cannot lie on it. Only a collapse or a jam holds it there. */
export function isTooHot(bodies: SupportedBodies, a: number, b: number): boolean {
  const { store, lastingSpeeds } = bodies;
  const square = temperatureOf(bodies, a, b) / massOf(store, a);
  return square > lastingSpeeds.settle * lastingSpeeds.settle && store.support[a] < COLLAPSED;
}

/** The fastest approach, in m/s, that is a lasting contact for a pair with support. */
export function lastingSpeed(bodies: SupportedBodies, a: number, b: number, touch: Touch): number {
  const speed = restingSpeed(bodies, a, b, touch);
  if (!hasLinks(bodies)) return speed;
  const most = (SETTLING_CREEP * bodies.store.fineRadius) / bodies.clock.naturalSubStep;
  // Links press with no tilt too, and then what the solver leaves of an approach has to count as rest.
  const least = CONTACT_TOLERANCE.acceptable * bodies.lastingSpeeds.creep;
  return Math.max(speed, least, Math.min(pressedSpeed(bodies, a, b, touch), most));
}

/** The same, with no links. */
function restingSpeed(bodies: SupportedBodies, a: number, b: number, touch: Touch): number {
  const { store, settings, lastingSpeeds } = bodies;
  const level = pairSupport(store, a, b);
  if (level >= COLLAPSED) return lastingSpeeds.creep;
  if (level === PRESSED) return lastingSpeeds.inHeap;
  const downhill = Math.abs(settings.gravityX * touch.normalX + settings.gravityY * touch.normalY);
  return downhill * lastingSpeeds.restingTimes[+(restitutionOf(bodies, a, b) === 1)];
}

/** Whether the events leave an approach to the solver. For a speck it has to be slower, or it would sink in. */
export function isLasting(bodies: SupportedBodies, a: number, b: number, touch: Touch): boolean {
  const { store } = bodies;
  if (pairSupport(store, a, b) < RESTING || sticks(bodies, a, b, touch) || isTooHot(bodies, a, b))
    return false;
  return (
    touch.approach <=
    lastingSpeed(bodies, a, b, touch) * Math.min(1, smallerRadius(store, a, b) / store.fineRadius)
  );
}

/** m/s along the surface that a sphere touches, if that stands still. */
export function slidingSpeed({ path }: Store, slot: number, touch: Touch): number {
  return Math.abs(path[pathAt(slot) + VX] * touch.normalY - path[pathAt(slot) + VY] * touch.normalX);
}

/** Whether a sphere slides round a hollow too fast for the solver to follow. Elastic events do that instead. */
export function isWhirling({ store, clock }: Bodies, slot: number, touch: Touch): boolean {
  return (
    touch.curvature < 0 &&
    -touch.curvature * slidingSpeed(store, slot, touch) * clock.subStep > LARGEST_SWERVE
  );
}
