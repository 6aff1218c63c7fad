import type { Settings } from '../scene/types.ts';
import { bringToNow, pose } from './bodies.ts';
import { dissolve } from './bonding.ts';
import type { Cluster } from './cluster.ts';
import { pushInside, reroute } from './paths.ts';
import { mapSpheres } from './reading.ts';
import { formClusters } from './regroup.ts';
import { NONE, PATH_STRIDE, RADIUS, X, Y } from './spheres.ts';
import type { State } from './state.ts';

function halfSize(state: State, axis: number): number {
  return axis === X ? state.halfWidth : state.halfHeight;
}

/** How far from the table's centre a sphere reaches, toward `side` (±1) along `axis` (X or Y). */
function extent(state: State, slot: number, axis: number, side: number): number {
  const { path, fixed } = state.spheres;
  return side * path[slot * PATH_STRIDE + axis] + (fixed[slot] ? 0 : path[slot * PATH_STRIDE + RADIUS]);
}

/** Slides a cluster inside the rails. If it is too large for that, or pinned, the members outside break off. */
function fitCluster(state: State, cluster: Cluster): void {
  const excess = (axis: number, side: number): number =>
    cluster.members.reduce((most, slot) => Math.max(most, extent(state, slot, axis, side)), -Infinity) -
    halfSize(state, axis);
  const [right, left, top, bottom] = [excess(X, 1), excess(X, -1), excess(Y, 1), excess(Y, -1)];
  if (Math.max(right, left, top, bottom) <= 0) return;
  if (!cluster.pinned && right + left <= 0 && top + bottom <= 0) {
    cluster.x += Math.max(left, 0) - Math.max(right, 0);
    cluster.y += Math.max(bottom, 0) - Math.max(top, 0);
    pose(state, cluster);
    return;
  }
  dissolve(state, cluster);
  const isInside = (slot: number): boolean =>
    [X, Y].every(
      (axis) =>
        Math.max(extent(state, slot, axis, 1), extent(state, slot, axis, -1)) <= halfSize(state, axis),
    );
  formClusters(state, cluster.members.filter(isInside), cluster.label);
}

/**
 * When a rail has swept up more spheres than fit along it in one row, all close ranks in proportion.
 * Heaped on the rail instead, a crowd would take minutes to spread.
 */
function closeRanks(state: State, slots: number[], axis: number): void {
  const { path, fixed } = state.spheres;
  const limit = halfSize(state, axis);
  for (const side of [1, -1]) {
    const free = slots.filter((slot) => !fixed[slot] && side * path[slot * PATH_STRIDE + axis] > 0);
    const swept = free.filter((slot) => extent(state, slot, axis, side) > limit);
    const row = swept.reduce((length, slot) => length + 2 * path[slot * PATH_STRIDE + RADIUS], 0);
    if (row <= 2 * halfSize(state, axis === X ? Y : X)) continue;
    const farthest = swept.reduce((most, slot) => Math.max(most, extent(state, slot, axis, side)), 0);
    for (const slot of free) path[slot * PATH_STRIDE + axis] *= limit / farthest;
  }
}

function fitToTable(state: State): void {
  const slots = mapSpheres(state, (slot) => slot);
  for (const slot of slots) bringToNow(state, slot);
  state.grid.outdated = true;
  for (const cluster of [...state.clusters]) if (cluster !== null) fitCluster(state, cluster);
  const lone = slots.filter((slot) => state.spheres.cluster[slot] === NONE);
  closeRanks(state, lone, X);
  closeRanks(state, lone, Y);
  for (const slot of lone) {
    pushInside(state, slot);
    reroute(state, slot);
  }
  state.spheres.anchorX.fill(Infinity);
  state.grid.outdated = true;
}

export function applySettings(state: State, { table, gravity, rules }: Settings): void {
  const isResized = table.width !== 2 * state.halfWidth || table.height !== 2 * state.halfHeight;
  // Contacts keep the share of their force that the new tilt still asks for.
  if (gravity.x !== state.gravityX || gravity.y !== state.gravityY) {
    const tiltBefore = state.tilt * state.tilt;
    const kept = tiltBefore > 0 ? (gravity.x * state.gravityX + gravity.y * state.gravityY) / tiltBefore : 0;
    const { force, size } = state.contacts;
    for (let contact = 0; contact < size; contact++) force[contact] *= Math.min(1, Math.max(0, kept));
  }
  state.halfWidth = table.width / 2;
  state.halfHeight = table.height / 2;
  state.railRestitution = table.restitution;
  state.friction = table.friction;
  state.gravityX = gravity.x;
  state.gravityY = gravity.y;
  state.tilt = Math.sqrt(gravity.x * gravity.x + gravity.y * gravity.y);
  state.classic = rules === 'classic';
  if (!state.classic) state.metPairs.clear();
  state.hasEdits = true;
  if (isResized) fitToTable(state);
}
