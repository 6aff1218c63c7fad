import { INVERSE_MASS, PATH_STRIDE } from './spheres.ts';
import type { State } from './state.ts';

// Spheres that stay in contact would need endless events. Each sphere has a level of support, and the
// lower level of a pair says how slow an approach the events leave to the contact solver.

/** Every hit is an event. */
export const FREE = 0;
/** Overlap is being undone; every hit is still an event. */
export const OVERLAPPING = 1;
/** Lying on something under tilt. Only an approach that the tilt explains is left to the solver. */
export const RESTING = 2;
/** Carrying force to or from another sphere. */
export const PRESSED = 3;
/** Caught in an inelastic collapse. */
export const COLLAPSED = 4;
/** Out of events: the solver takes any approach. Things that cannot move count as this level. */
export const JAMMED = 5;

/** Overlap up to this share of the smaller radius is left alone, so that contacts stay closed. */
export const SLOP = 0.001;
/** Overlap that is worth undoing, as a share of the smaller radius. */
export const NOTICEABLE_OVERLAP = 3 * SLOP;
/** Past this overlap, the engine works harder to keep it from growing. */
export const STRAINED = 0.02;
/** How far, as a share of the smallest radius, a collapsed pair may creep together in one sub-step. */
const CREEP = 0.005;
/** A bounce lower than this share of the smallest radius is rest. */
const LOWEST_BOUNCE = 0.005;
/** An elastic bounce slower than this many sub-steps of gravity cannot be told from rest. */
const UNRESOLVED_BOUNCE = 1.5;

export function supportOf(state: State, slotOrRail: number): number {
  const { path, support } = state.spheres;
  return slotOrRail < 0 || path[slotOrRail * PATH_STRIDE + INVERSE_MASS] === 0 ? JAMMED : support[slotOrRail];
}

export function pairSupport(state: State, a: number, b: number): number {
  return Math.min(supportOf(state, a), supportOf(state, b));
}

export function raiseSupport(state: State, slotOrRail: number, level: number): void {
  if (supportOf(state, slotOrRail) >= level) return;
  const { support, anchorX } = state.spheres;
  if (support[slotOrRail] === FREE) {
    state.supported.push(slotOrRail);
    anchorX[slotOrRail] = Infinity;
  }
  support[slotOrRail] = level;
}

/** Sets the speeds below which an approach is a lasting contact, for the sub-step that has been chosen. */
export function chooseLastingSpeeds(state: State): void {
  const { tilt, smallestRadius: radius, naturalSubStep, lastingSpeeds, restingTimes } = state;
  const settleSpeed = Math.min(
    Math.sqrt(2 * LOWEST_BOUNCE * tilt * radius),
    (4 * CREEP * radius) / naturalSubStep,
  );
  state.settleSpeed = settleSpeed;
  state.creepSpeed = Math.max(settleSpeed, (CREEP * radius) / Math.max(naturalSubStep, state.subStep));
  lastingSpeeds[PRESSED] = settleSpeed;
  lastingSpeeds[COLLAPSED] = lastingSpeeds[JAMMED] = state.creepSpeed;
  restingTimes[0] = tilt === 0 ? 0 : settleSpeed / tilt;
  restingTimes[1] = UNRESOLVED_BOUNCE * state.subStep;
}

/** Lets each sphere's support sink by one level, down to what its contacts have earned. */
export function reviewSupport(state: State): void {
  const { support, earnedSupport } = state.spheres;
  const { supported } = state;
  let kept = 0;
  for (let i = 0; i < supported.size; i++) {
    const slot = supported.items[i];
    // Without tilt, nothing but the collapse itself keeps a clump's contacts lasting.
    const staysCollapsed = state.tilt === 0 && support[slot] >= COLLAPSED && earnedSupport[slot] >= RESTING;
    support[slot] = staysCollapsed ? COLLAPSED : Math.max(earnedSupport[slot], support[slot] - 1);
    earnedSupport[slot] = FREE;
    if (support[slot] !== FREE) supported.items[kept++] = slot;
  }
  supported.size = kept;
}
