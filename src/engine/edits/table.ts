import type { Settings } from '../../scene/types.ts';
import { dissolve } from '../clusters/bonding.ts';
import type { Cluster } from '../clusters/cluster.ts';
import { bringToNow, pose } from '../clusters/motion.ts';
import { formClusters } from '../clusters/regroup.ts';
import { RAIL_SIDES, RAILS } from '../shapes/rail.ts';
import type { State } from '../state.ts';
import { pushInside } from '../store/paths.ts';
import { NONE, pathAt, RADIUS, writeSurface, X, Y } from '../store/store.ts';
import { fitParts } from './fit-parts.ts';
import { noteEdit, notePlaced } from './record.ts';
import { coatWall } from './walls.ts';

function halfSize(state: State, axis: number): number {
  return axis === X ? state.settings.halfWidth : state.settings.halfHeight;
}

/** How far from the table's centre a sphere reaches, toward `side` (±1) along `axis` (X or Y). */
function extent(state: State, slot: number, axis: number, side: number): number {
  const { path, fixed } = state.store;
  return side * path[pathAt(slot) + axis] + (fixed[slot] ? 0 : path[pathAt(slot) + RADIUS]);
}

/**
 * Slides a cluster inside the rails. If it is too large for that, or pinned, the members outside break off.
 */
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
 * When a rail has swept up more spheres than fit along it in one row, all on that side move in, in
 * proportion. Heaped on the rail instead, a crowd would take minutes to spread.
 */
function squeezeCrowd(state: State, slots: number[], axis: number): void {
  const { path, fixed } = state.store;
  const limit = halfSize(state, axis);
  for (const side of [1, -1]) {
    const free = slots.filter((slot) => !fixed[slot] && side * path[pathAt(slot) + axis] > 0);
    const swept = free.filter((slot) => extent(state, slot, axis, side) > limit);
    const row = swept.reduce((length, slot) => length + 2 * path[pathAt(slot) + RADIUS], 0);
    if (row <= 2 * halfSize(state, axis === X ? Y : X)) continue;
    const farthest = swept.reduce((most, slot) => Math.max(most, extent(state, slot, axis, side)), 0);
    for (const slot of free) path[pathAt(slot) + axis] *= limit / farthest;
  }
}

function fitToTable(state: State): void {
  const slots = state.store.slots();
  for (const slot of slots) bringToNow(state, slot);
  for (const cluster of [...state.clusters.list]) if (cluster !== null) fitCluster(state, cluster);
  const lone = slots.filter((slot) => state.store.cluster[slot] === NONE);
  squeezeCrowd(state, lone, X);
  squeezeCrowd(state, lone, Y);
  for (const slot of lone) pushInside(state, slot);
  for (const slot of slots) notePlaced(state, slot);
}

/** Gives an empty state its four rails. */
export function addRails({ store, obstacles }: State): void {
  store.reorder(new Int32Array(0), RAILS.length);
  obstacles.push(...RAILS);
}

export function applySettings(state: State, changed: Settings): void {
  const { store, settings } = state;
  const { table, gravity, rules, thermostat } = changed;
  const opens = RAIL_SIDES.map((side) => table.open?.includes(side) ?? false);
  const hasShut = opens.some((isOpen, slot) => !isOpen && store.removed[slot]);
  const hasShrunk = table.width < 2 * settings.halfWidth || table.height < 2 * settings.halfHeight;
  noteEdit(state);
  if (hasShrunk) fitParts(state, table.width / 2, table.height / 2);
  settings.halfWidth = table.width / 2;
  settings.halfHeight = table.height / 2;
  settings.friction = table.friction;
  settings.slidingFriction = table.slidingFriction;
  settings.spinFriction = table.spinFriction;
  settings.hasFriction = table.friction + table.slidingFriction + table.spinFriction > 0;
  settings.hasHold = table.slidingFriction > 0;
  if (settings.hasHold) store.enableSpin();
  settings.gravityX = gravity.x;
  settings.gravityY = gravity.y;
  settings.tilt = Math.sqrt(gravity.x * gravity.x + gravity.y * gravity.y);
  settings.combinesRestitution = table.combineRestitution;
  settings.classic = rules === 'classic';
  settings.hasOpenSide = opens.includes(true);
  settings.hasThermostat = thermostat !== undefined;
  settings.thermostat = thermostat ?? 0;
  for (const [slot, { normalX, normalY }] of RAILS.entries()) {
    store.path[pathAt(slot) + X] = normalX * settings.halfWidth;
    store.path[pathAt(slot) + Y] = normalY * settings.halfHeight;
    writeSurface(store, slot, table.restitution, table.contactFriction);
    store.removed[slot] = +opens[slot];
  }
  for (const record of state.walls.byId.values()) coatWall(state, record);
  if (!settings.classic) state.meetings.clear();
  if (hasShrunk || hasShut) fitToTable(state);
}
