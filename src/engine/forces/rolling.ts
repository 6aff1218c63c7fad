import type { Bodies } from '../clusters/clusters.ts';
import type { Direction } from '../solver/rows.ts';
import { ZERO } from '../store/arrays.ts';
import { momentOfInertia } from '../store/spin.ts';
import { NONE, radiusOf } from '../store/store.ts';
// On a cloth with hold, lone spheres also turn about the level axes. Where they touch something, that makes their
// surfaces slip up or down. The cloth keeps them level, so friction against that slip changes only the turning.

/** The upright part of friction between a pair. */
export class UprightFriction implements Direction {
  normalX = ZERO;
  normalY = ZERO;
  /** The impulse that stops a slip of 1 m/s, as for the level part. */
  mass = ZERO;
  /** N·s that it may give. */
  limit = ZERO;
  /** N·s that it gave, and the joules that this took. */
  impulse = ZERO;
  loss = ZERO;
}

export function canRoll({ store, settings }: Bodies, slot: number): boolean {
  return settings.hasHold && store.fixed[slot] === 0 && store.cluster[slot] === NONE;
}

/** The m/s at which a sphere's turning would roll it along a direction. */
function rollAlong(bodies: Bodies, slot: number, { normalX, normalY }: Direction): number {
  const { store } = bodies;
  return canRoll(bodies, slot)
    ? radiusOf(store, slot) * (store.spinY[slot] * normalX - store.spinX[slot] * normalY)
    : 0;
}

/** The m/s at which a's surface slips down along b's. A sphere that rolls moves down in front, and up behind. */
export function uprightSlip(bodies: Bodies, a: number, b: number, normal: Direction): number {
  return rollAlong(bodies, a, normal) + rollAlong(bodies, b, normal);
}

function wipe(bodies: Bodies, slot: number, { normalX, normalY, impulse }: UprightFriction): void {
  const { store } = bodies;
  if (!canRoll(bodies, slot)) return;
  const change = (impulse * radiusOf(store, slot)) / momentOfInertia(store, slot);
  store.spinX[slot] += change * normalY;
  store.spinY[slot] -= change * normalX;
}

/** The m/s that an upright impulse of 1 N·s takes off a sphere's part of the slip. */
function uprightGive(bodies: Bodies, slot: number): number {
  const radius = radiusOf(bodies.store, slot);
  return canRoll(bodies, slot) ? (radius * radius) / momentOfInertia(bodies.store, slot) : 0;
}

export function rubUpright(bodies: Bodies, a: number, b: number, friction: UprightFriction): void {
  const slip = uprightSlip(bodies, a, b, friction);
  // Deep overlap shortens the level part's levers, and with its mass this part would reverse the slip.
  const mass = Math.min(friction.mass, 1 / (uprightGive(bodies, a) + uprightGive(bodies, b)));
  friction.impulse = Math.min(Math.max(slip * mass, -friction.limit), friction.limit);
  wipe(bodies, a, friction);
  wipe(bodies, b, friction);
  friction.loss = (friction.impulse * (slip + uprightSlip(bodies, a, b, friction))) / 2;
}
