import { CREEP, ELASTIC_IN_HEAP, LOWEST_BOUNCE, SETTLING_CREEP, UNRESOLVED_BOUNCE } from '../tuning.ts';
import { ZERO } from './arrays.ts';
import type { Table } from './paths.ts';
import { ELASTIC, isMovable, OBSTACLE, type Store } from './store.ts';
// Spheres that stay in contact would need endless events. Each sphere has a level of support, and the
// lower level of a pair says how slow an approach the events leave to the contact solver.

/** Every hit is an event. */
export const FREE = 0;
/** It has been put where it is, or overlaps something, so its contacts are listed. Every hit is still an event. */
export const PLACED = 1;
/** Lying on something under tilt. Only an approach that the tilt explains is left to the solver. */
export const RESTING = 2;
/** Carrying force to or from another body that can move. */
export const PRESSED = 3;
/** Caught in an inelastic collapse. */
export const COLLAPSED = 4;
/** Out of events: the solver takes any approach. Obstacles, and all that cannot move, count as this. */
export const JAMMED = 5;

export function supportOf(store: Store, slot: number): number {
  return slot >= store.firstSphere && isMovable(store, slot) ? store.support[slot] : JAMMED;
}

export function pairSupport(store: Store, a: number, b: number): number {
  return Math.min(supportOf(store, a), supportOf(store, b));
}

export function raiseSupport(store: Store, slot: number, level: number): void {
  if (supportOf(store, slot) >= level) return;
  store.support[slot] = level;
  store.mayHaveSupport = true;
}

/** The speeds, in m/s, below which an approach is a lasting contact in the present sub-step. */
export class LastingSpeeds {
  /** Under tilt, a slower approach than this is rest rather than a bounce. */
  settle = ZERO;
  /** After inelastic collapse, a slower approach than this is left to the contact solver. */
  creep = ZERO;
  /** The seconds of gravity that are still rest: for an inelastic pair, then for an elastic one. */
  restingTimes = new Float64Array(2);
  /** Inside a heap, a slower approach than this is rest. It is alike for all pairs, or a heavy body could not be stopped. */
  inHeap = ZERO;

  choose({ store, settings: { tilt }, clock }: Table): void {
    const radius = store.fineRadius;
    const radiusPerSubStep = radius / Math.max(clock.naturalSubStep, clock.subStep);
    this.settle = Math.min(Math.sqrt(2 * LOWEST_BOUNCE * tilt * radius), SETTLING_CREEP * radiusPerSubStep);
    this.creep = Math.max(this.settle, CREEP * radiusPerSubStep);
    this.restingTimes[0] = tilt === 0 ? 0 : this.settle / tilt;
    this.restingTimes[1] = UNRESOLVED_BOUNCE * clock.subStep;
    this.inHeap =
      store.mayHaveSupport && isAllElastic(store) ? ELASTIC_IN_HEAP * tilt * clock.subStep : this.settle;
  }
}

function isAllElastic({ mode, restitution, removed, size }: Store): boolean {
  for (let slot = 0; slot < size; slot++) {
    if (mode[slot] !== ELASTIC && !removed[slot] && !(mode[slot] === OBSTACLE && restitution[slot] === 1))
      return false;
  }
  return true;
}
