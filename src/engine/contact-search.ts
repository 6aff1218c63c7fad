import { bringToNow } from './bodies.ts';
import { findNearby, refileRerouted } from './grid.ts';
import { isMovable, pushInside, reroute } from './paths.ts';
import { BOTTOM_RAIL, LEFT_RAIL } from './rails.ts';
import { NONE, PATH_STRIDE, RADIUS, X, Y } from './spheres.ts';
import type { State } from './state.ts';

/** A pair is listed as a contact when its gap is under this share of the smaller radius. */
const NEARBY = 0.3;
/** It is dropped again beyond this. */
export const OUT_OF_RANGE = 1.5 * NEARBY;
/** A pair gets a row when its gap is under this share of the smaller radius. */
export const WITHIN_REACH = NEARBY / 3;
/**
 * A contact that carries force counts as closed across a gap up to this share of the smaller radius.
 * Undoing overlap opens such gaps, and a pile that fell through each of them would never stop trembling.
 */
export const SKIN = 0.005;

/** Lists a sphere's neighbours as contacts. They hold until it has moved a third of the range searched. */
function findContacts(state: State, slot: number): void {
  const { spheres, contacts, nearby } = state;
  const { path } = spheres;
  const at = slot * PATH_STRIDE;
  const range = (1 + NEARBY) * path[at + RADIUS];
  if (Math.abs(path[at + X]) + range > state.halfWidth) {
    if (path[at + X] - range < -state.halfWidth) contacts.add(spheres, slot, LEFT_RAIL);
    if (path[at + X] + range > state.halfWidth) contacts.add(spheres, slot, LEFT_RAIL + 1);
  }
  if (Math.abs(path[at + Y]) + range > state.halfHeight) {
    if (path[at + Y] - range < -state.halfHeight) contacts.add(spheres, slot, BOTTOM_RAIL);
    if (path[at + Y] + range > state.halfHeight) contacts.add(spheres, slot, BOTTOM_RAIL + 1);
  }
  findNearby(state, slot, NEARBY);
  let isComplete = true;
  for (let i = 0; i < nearby.size; i++) if (!contacts.add(spheres, slot, nearby.items[i])) isComplete = false;
  spheres.anchorX[slot] = isComplete ? path[at + X] : Infinity;
  spheres.anchorY[slot] = path[at + Y];
}

/** Brings the supported spheres to the present, and their lists of contacts up to date. */
export function refreshContacts(state: State): void {
  const { path, cluster, anchorX, anchorY } = state.spheres;
  const { items, size } = state.supported;
  const leeway = WITHIN_REACH * state.smallestRadius;
  let hasRefiled = false;
  for (let i = 0; i < size; i++) {
    const slot = items[i];
    if (!isMovable(state, slot)) continue;
    bringToNow(state, slot);
    if (cluster[slot] === NONE) pushInside(state, slot);
    // The speed that it may ignore lapses with the sub-step, so it needs a new prediction in any case.
    reroute(state, slot);
  }
  for (let i = 0; i < size; i++) {
    const slot = items[i];
    const dx = path[slot * PATH_STRIDE + X] - anchorX[slot];
    const dy = path[slot * PATH_STRIDE + Y] - anchorY[slot];
    if (dx * dx + dy * dy <= leeway * leeway || !isMovable(state, slot)) continue;
    if (!hasRefiled) refileRerouted(state);
    hasRefiled = true;
    findContacts(state, slot);
  }
}
