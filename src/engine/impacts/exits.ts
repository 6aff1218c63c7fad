import { shed } from '../clusters/bonding.ts';
import { clusterOf, movingClusterOf, spinOf } from '../clusters/clusters.ts';
import { detach, type SearchedBodies } from '../clusters/regroup.ts';
import { convertMotion } from '../forces/cloth.ts';
import { leaveChord } from '../forces/tilt.ts';
import { search } from '../search/search.ts';
import { Sweep } from '../shapes/places.ts';
import { RAILS } from '../shapes/rail.ts';
import { type Zones, zoneEntry } from '../shapes/zones.ts';
import { IntList, ZERO } from '../store/arrays.ts';
import { catchUp, presentX, presentY } from '../store/paths.ts';
import { spinEnergy } from '../store/spin.ts';
import {
  BEDDED,
  CLOCK,
  massOf,
  NONE,
  PARKED,
  pathAt,
  RADIUS,
  radiusOf,
  VX,
  VY,
  X,
  Y,
} from '../store/store.ts';
import { LARGE_CLUSTER } from '../tuning.ts';
import { queue } from './queue.ts';
import type { BoundedBodies } from './work-bound.ts';

// A free sphere leaves the table at the instant its centre enters a pocket, or crosses an open side.

/** A sphere that has left, with its true place and velocity at that instant. Its slot still holds the rest. */
export interface Exit {
  slot: number;
  /** The pocket's id, or NONE at an open side. */
  zone: number;
  /** The scene's time. */
  time: number;
  x: number;
  y: number;
  vx: number;
  vy: number;
  radius: number;
}

export interface PocketedBodies extends BoundedBodies, SearchedBodies {
  readonly zones: Zones;
  /** Those of the present sub-step. */
  readonly exits: Exit[];
}

class WayOut {
  /** On the engine's clock; Infinity if there is none. */
  time = ZERO;
  zone = NONE;
}

const wayOut = new WayOut();
const pockets = new IntList();
const here = new Sweep();

export function hasExits({ zones, settings }: PocketedBodies): boolean {
  return settings.hasOpenSide || !zones.pocketGrid.isEmpty;
}

/** The first way out on a sphere's path, among the open sides and the pockets that reach into a sweep. */
export function findWayOut({ store, settings, zones }: PocketedBodies, slot: number, sweep: Sweep): WayOut {
  const { path } = store;
  const at = pathAt(slot);
  wayOut.time = Infinity;
  wayOut.zone = NONE;
  if (store.fixed[slot] || store.activity[slot] === PARKED) return wayOut;
  zones.pocketGrid.collect(sweep, pockets);
  for (let index = 0; index < pockets.size; index++) {
    const { id, zone } = zones.ofKind.pocket[pockets.items[index]];
    const time = zoneEntry(store, slot, zone);
    if (time > wayOut.time || (time === wayOut.time && id > wayOut.zone)) continue;
    wayOut.time = time;
    wayOut.zone = id;
  }
  for (let rail = 0; settings.hasOpenSide && rail < RAILS.length; rail++) {
    if (!store.removed[rail]) continue;
    const { normalX, normalY } = RAILS[rail];
    const room =
      (path[pathAt(rail) + X] - path[at + X]) * normalX + (path[pathAt(rail) + Y] - path[at + Y]) * normalY;
    const speed = path[at + VX] * normalX + path[at + VY] * normalY;
    const time = path[at + CLOCK] + (room < 0 ? 0 : speed > 0 ? room / speed : Infinity);
    if (time >= wayOut.time) continue;
    wayOut.time = time;
    wayOut.zone = NONE;
  }
  return wayOut;
}

/** Books what a caught-up lone sphere takes with it. */
function recordExit(bodies: PocketedBodies, slot: number, zone: number): void {
  const { store, settings, clock, totals } = bodies;
  const { gravityX, gravityY } = settings;
  const at = pathAt(slot);
  const mass = massOf(store, slot);
  const [x, y, vx, vy] = store.path.subarray(at, at + CLOCK);
  totals.pocketEnergy += mass * ((vx * vx + vy * vy) / 2 - (gravityX * x + gravityY * y));
  totals.pocketEnergy += spinEnergy(store, settings, slot, spinOf(bodies, slot));
  totals.pocketMomentum.add(mass * vx, mass * vy);
  totals.tiltMomentum.add(mass * gravityX * clock.elapsed, mass * gravityY * clock.elapsed);
  if (zone !== NONE) bodies.zones.countOne(zone);
  bodies.exits.push({
    slot,
    zone,
    time: clock.now + clock.offset,
    x,
    y,
    vx,
    vy,
    radius: radiusOf(store, slot),
  });
}

/** Takes a sphere off the table. One from a small cluster leaves the search stale. */
export function takeOut(bodies: PocketedBodies, slot: number, zone: number): void {
  const { store } = bodies;
  const cluster = movingClusterOf(bodies, slot);
  if (cluster !== null && cluster.members.length > LARGE_CLUSTER && 2 * massOf(store, slot) < cluster.mass)
    shed(bodies, cluster, slot);
  if (store.cluster[slot] !== NONE) {
    detach(bodies, [slot]);
    search.isStale = true;
  } else if (!search.isStale) search.clearLane(search.filter.lanes.laneOf[slot]);
  catchUp(bodies, slot);
  if (store.activity[slot] !== BEDDED) {
    // It leaves with its true motion, not its chord's.
    if (bodies.settings.hasFriction) convertMotion(bodies, slot, 'true');
    leaveChord(bodies, slot);
  }
  recordExit(bodies, slot, zone);
  store.vacate(slot);
}

/** Handles an EXIT event, and returns the work that it took, in hits. */
export function leaveTable(bodies: PocketedBodies, slot: number): number {
  here.x = presentX(bodies, slot);
  here.y = presentY(bodies, slot);
  here.radius = radiusOf(bodies.store, slot);
  const members = clusterOf(bodies, slot)?.members.length ?? 0;
  takeOut(bodies, slot, findWayOut(bodies, slot, here).zone);
  queue.cancel(slot);
  return search.isStale ? 1 + 10 * members : 1;
}

/** Call when a window's hits have been read, which may need the radii of those that have left. */
export function hideExits({ store, exits }: PocketedBodies, first: number): void {
  for (let index = first; index < exits.length; index++)
    store.path[pathAt(exits[index].slot) + RADIUS] = Number.NaN;
}
