import type { Clock } from './clock.ts';
import type { TableSettings } from './settings.ts';
import { CLOCK, pathAt, RADIUS, RAIL_COUNT, type Store, VX, VY, X, Y } from './store.ts';

// A body is moved only when something happens to it. Its path keeps its own clock, which is why elastic
// results do not depend on how time is cut into steps.

/** Bodies on a table at an instant. Each folder widens this by what it needs, and `State` has it all. */
export interface Table {
  readonly store: Store;
  readonly settings: TableSettings;
  readonly clock: Clock;
}

/** Where a body's path has taken it by now. */
export function presentX({ store: { path }, clock }: Table, slot: number): number {
  const at = pathAt(slot);
  return path[at + X] + path[at + VX] * (clock.now - path[at + CLOCK]);
}

export function presentY({ store: { path }, clock }: Table, slot: number): number {
  const at = pathAt(slot);
  return path[at + Y] + path[at + VY] * (clock.now - path[at + CLOCK]);
}

/** Moves the body whose path begins at `at` along it, so that its own clock reads the present. */
export const advancePath = (path: Float64Array, at: number, { now }: Clock): void => {
  const elapsed = now - path[at + CLOCK];
  path[at + X] += path[at + VX] * elapsed;
  path[at + Y] += path[at + VY] * elapsed;
  path[at + CLOCK] = now;
};

export function catchUp({ store, clock }: Table, slot: number): void {
  advancePath(store.path, pathAt(slot), clock);
}

/** Moves a caught-up sphere the shortest way to where it is clear of the rails. */
export function pushInside({ store: { path, fixed, removed }, settings }: Table, slot: number): void {
  const at = pathAt(slot);
  // The rails are in the order right, left, top, bottom.
  for (let rail = 0; rail < RAIL_COUNT; rail++) {
    const axis = rail < 2 ? X : Y;
    const side = rail & 1 ? -1 : 1;
    // Only the centre has to be on the table for a peg, and at an open side.
    const clearance = fixed[slot] || removed[rail] ? 0 : path[at + RADIUS];
    const limit = (axis === X ? settings.halfWidth : settings.halfHeight) - clearance;
    if (side * path[at + axis] > limit) path[at + axis] = side * limit;
  }
}
