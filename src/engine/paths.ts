import { CLOCK, INVERSE_MASS, PATH_STRIDE, RADIUS, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';

/** Rails and pegs cannot move, nor can a cluster on a peg. */
export function isMovable(state: State, slotOrRail: number): boolean {
  return slotOrRail >= 0 && state.spheres.path[slotOrRail * PATH_STRIDE + INVERSE_MASS] !== 0;
}

/** Where a sphere's path has taken it by now. */
export function presentX(state: State, slot: number): number {
  const { path } = state.spheres;
  const at = slot * PATH_STRIDE;
  return path[at + X] + path[at + VX] * (state.now - path[at + CLOCK]);
}

export function presentY(state: State, slot: number): number {
  const { path } = state.spheres;
  const at = slot * PATH_STRIDE;
  return path[at + Y] + path[at + VY] * (state.now - path[at + CLOCK]);
}

/** Moves a sphere along its path, so that its own clock reads now. */
export function catchUp(state: State, slot: number): void {
  const { path } = state.spheres;
  const at = slot * PATH_STRIDE;
  const elapsed = state.now - path[at + CLOCK];
  path[at + X] += path[at + VX] * elapsed;
  path[at + Y] += path[at + VY] * elapsed;
  path[at + CLOCK] = state.now;
}

/** Notes that a sphere's path has changed: what was foreseen for it no longer holds. */
export function reroute(state: State, slot: number): void {
  const { spheres } = state;
  spheres.version[slot]++;
  if (spheres.rerouted[slot]) return;
  spheres.rerouted[slot] = 1;
  state.rerouted.push(slot);
}

/** Moves a caught-up sphere the shortest way to where it is clear of the rails. */
export function pushInside(state: State, slot: number): void {
  const { path } = state.spheres;
  const at = slot * PATH_STRIDE;
  // A peg may overlap a rail, as long as its centre is on the table.
  const clearance = state.spheres.fixed[slot] ? 0 : path[at + RADIUS];
  const limitX = state.halfWidth - clearance;
  const limitY = state.halfHeight - clearance;
  if (path[at + X] > limitX) path[at + X] = limitX;
  else if (path[at + X] < -limitX) path[at + X] = -limitX;
  if (path[at + Y] > limitY) path[at + Y] = limitY;
  else if (path[at + Y] < -limitY) path[at + Y] = -limitY;
}
