import type { Kind } from '../scene/kinds.ts';
import { renumberedLink } from '../scene/links.ts';
import { check, vectorSchema } from '../scene/schema.ts';
import type { LinkState, Settings, SphereChanges, SphereInput, Vector, WallState } from '../scene/types.ts';
import { checkedSlot } from './edits/checked-parts.ts';
import * as many from './edits/many-spheres.ts';
import { dropOrphans, linksById } from './links/links.ts';
import { bondsOf, fillMotion, fillSpins, traitsOf } from './readings/arrays.ts';
import { HardHits } from './readings/hard-hits.ts';
import { listCollisions } from './readings/hits.ts';
import { findUnmetLink, readLinkState, tensionsOf } from './readings/links.ts';
import { pistonMotions, readWallState, zoneCounts } from './readings/parts.ts';
import { settingsOf } from './readings/spheres.ts';
import { pistonAt } from './shapes/piston.ts';
import type { State } from './state.ts';
import { PackedCopy } from './store/packed-copy.ts';
import { X } from './store/store.ts';
import {
  type ClusterBonds,
  type Collision,
  type CollisionListener,
  type HardHit,
  type Hardness,
  MOTION_STRIDE,
  type Revisions,
  type SphereTraits,
  type StoppedHit,
  type UnmetLink,
} from './types.ts';
import { gridOfWalls } from './upkeep/parts.ts';
import { Room } from './upkeep/room.ts';
import { isStill } from './upkeep/sub-steps.ts';
import type { World } from './world.ts';
import { outlineOf, stepperOf } from './world.ts';

export { notesOf, setNotes } from './world.ts';

// What Carom's own simulation needs of a world beyond its public API. All lists are in order of id.

function stateOf(world: World): State {
  return stepperOf(world).state;
}

export function readMotion(world: World, out: Float32Array | Float64Array): void {
  fillMotion(stateOf(world), X, MOTION_STRIDE, out);
}

/** False while nothing in a world has been rough, hollow or spinning. Once true, it stays so. */
export function hasSpin(world: World): boolean {
  return stateOf(world).store.hasSpin;
}

/** Whether anything grips or spins now, or a source's spheres will. */
export function usesSpin(world: World): boolean {
  const { store, settings, walls, zones } = stateOf(world);
  for (const { zone } of zones.byId.values())
    if (zone.sphere?.contactFriction || zone.sphere?.spin) return true;
  if (!store.hasSpin) return settings.spinFriction > 0;
  if (settings.hasHold || settings.spinFriction > 0 || readSettings(world).table.contactFriction > 0)
    return true;
  for (const { wall } of walls.byId.values()) if (wall.contactFriction) return true;
  for (let slot = store.firstSphere; slot < store.size; slot++)
    if (!store.removed[slot] && (store.contactFriction[slot] > 0 || store.spin[slot] !== 0)) return true;
  return false;
}

/** SPIN_STRIDE numbers for each sphere, of a world that has spin. */
export function readSpins(world: World, out: Float32Array | Float64Array): void {
  fillSpins(stateOf(world), out);
}

export function readTraits(world: World): SphereTraits {
  return traitsOf(stateOf(world).store);
}

/** By id, of the spheres that have one. It lasts until the world is next changed. */
export function readLabels(world: World): ReadonlyMap<number, string> {
  return stateOf(world).store.labels;
}

export function readClusters(world: World): ClusterBonds {
  return bondsOf(stateOf(world));
}

export function readSettings(world: World): Settings {
  return settingsOf(stateOf(world));
}

export function revisions(world: World): Revisions {
  const { edits, clusters, walls, zones, links } = stateOf(world);
  dropOrphans(stateOf(world));
  return {
    traits: edits.traitsRevision,
    clusters: clusters.revision,
    walls: walls.revision,
    zones: zones.revision,
    links: links.revision,
  };
}

export function heldIds(world: World): number[] {
  const { hands, store } = stateOf(world);
  return hands.map(({ slot }) => store.id[slot]);
}

/** The id that the next sphere will get. */
export function nextSphereId(world: World): number {
  return outlineOf(world).store.nextId;
}

/** The same for each kind of part. */
export function nextIds(world: World): Record<Kind, number> {
  const { store, walls, zones, links } = stateOf(world);
  return { spheres: store.nextId, walls: walls.nextId, zones: zones.nextId, links: links.nextId };
}

/** Has the next part of a kind get this id, if it would have got a lower one. */
export function skipIds(world: World, kind: Kind, next: number): void {
  const parts = stateOf(world)[kind === 'spheres' ? 'store' : kind];
  parts.nextId = Math.max(parts.nextId, next);
}

/** Gives the spheres of a world that has just been built these ids, which rise, in place of 0, 1, 2… */
export function renumberSpheres(world: World, ids: Int32Array): void {
  const { store } = stateOf(world);
  for (const slot of store.slots()) store.id[slot] = ids[store.id[slot]];
  store.labels = new Map(Array.from(store.labels, ([id, label]) => [ids[id], label]));
  const { links } = stateOf(world);
  for (const [id, link] of links.byId)
    links.byId.set(
      id,
      renumberedLink(link, (place) => ids[place]),
    );
  store.nextId = (ids.at(-1) ?? -1) + 1;
}

function slotsOf(world: World, ids: Iterable<number>): number[] {
  return Array.from(new Set(ids), (id) => checkedSlot(stateOf(world), id));
}

/** `world.set` for many at once. Like the three after it, it takes linear time, and is made whole or not at all. */
export function setSpheres(world: World, ids: Iterable<number>, changes: SphereChanges): void {
  many.setSpheres(stateOf(world), slotsOf(world, ids), changes);
}

/** Each one's whole cluster comes along. Returns the move that there was room for on the table. */
export function moveSpheres(world: World, ids: Iterable<number>, dx: number, dy: number): Vector {
  return many.moveSpheres(stateOf(world), slotsOf(world, ids), check(vectorSchema, { x: dx, y: dy }, 'move'));
}

export function removeSpheres(world: World, ids: Iterable<number>): void {
  many.removeSpheres(stateOf(world), slotsOf(world, ids));
}

/** Those with the same `cluster` form new clusters. Returns the ids. */
export function addSpheres(world: World, spheres: readonly SphereInput[]): number[] {
  return many.addSpheres(stateOf(world), spheres);
}

export type { Room };

/** The free room at this instant, without the spheres in `ignore`. It lasts until the world is next changed. */
export function roomOn(world: World, largestRadius: number, ignore: Iterable<number>): Room {
  const state = stateOf(world);
  if (state.walls.isStale) state.walls.grid = gridOfWalls(state);
  return new Room(state, largestRadius, new Set(ignore));
}

/**
 * For each circle in turn, about the nearest place within `reach` metres that is clear of the rails, the shut
 * walls, the spheres but those in `ignore`, and the circles before it; or null. It changes no result of the world.
 */
export function findRoom(
  world: World,
  circles: readonly (Vector & { radius: number })[],
  { reach = 0, ignore = [] }: { reach?: number; ignore?: Iterable<number> } = {},
): (Vector | null)[] {
  const largest = circles.reduce((most, { radius }) => Math.max(most, radius), 0);
  const room = roomOn(world, largest, ignore);
  return circles.map(({ x, y, radius }) => {
    const spot = radius > 0 ? room.nearest({ x, y, radius }, reach) : null;
    if (spot !== null) room.take(spot);
    return spot && { x: spot.x, y: spot.y };
  });
}

export function readWall(world: World, id: number): WallState | null {
  const state = stateOf(world);
  const record = state.walls.byId.get(id);
  return record ? readWallState(state, id, record) : null;
}

export function readLink(world: World, id: number): LinkState | null {
  const link = linksById(stateOf(world)).get(id);
  return link ? readLinkState(stateOf(world), id, link) : null;
}

/** Seconds that a copy runs to find its tensions: long enough to count, and too short to change them. */
const TENSION_FORESIGHT = 1e-3;
/** With more spheres and links, such a copy after each edit would slow the editing. */
const LARGEST_FORESEEN = 5000;

/**
 * By id, the N in each rod and string after an edit, from a copy that takes a very short step. It is empty while their
 * tensions of the last step hold. A spring needs none, and a stiff one would have moved on in the copy.
 */
export function foreseeTensions(world: World): ReadonlyMap<number, number> {
  const state = stateOf(world);
  const links = linksById(state);
  const isWanted =
    state.edits.isPending &&
    links.size + world.count <= LARGEST_FORESEEN &&
    [...links.values()].some(({ kind }) => kind !== 'spring');
  if (!isWanted) return new Map();
  const copy = world.clone();
  copy.step(TENSION_FORESIGHT);
  return new Map(copy.links().flatMap(({ id, kind, tension }) => (kind === 'spring' ? [] : [[id, tension]])));
}

/** The rod or string that is farthest from its length, if that is by over a hundredth. */
export function readUnmetLink(world: World): UnmetLink | null {
  return findUnmetLink(stateOf(world));
}

/** In N, for each link. Those that are `foreseen` stand in for the last step's. */
export function readTensions(world: World, foreseen?: ReadonlyMap<number, number>): Float32Array {
  return tensionsOf(stateOf(world), foreseen);
}

/** PISTON_STRIDE numbers for each wall that slides, a locked one in a hand included. */
export function readPistons(world: World): Float64Array {
  return pistonMotions(stateOf(world));
}

export function heldWallIds(world: World): number[] {
  const state = stateOf(world);
  return state.walls.pistons
    .filter((slot) => pistonAt(state, slot)?.isHeld)
    .map((slot) => state.obstacles[slot].wall);
}

export function readZoneCounts(world: World): Float64Array {
  return zoneCounts(stateOf(world));
}

/** Whether nothing will ever move unless the world is changed. */
export function isAtRest(world: World): boolean {
  return isStill(stateOf(world));
}

/** About how much memory a clone of a world takes, for as long as it is only kept and cloned again. */
export function memoryBytes(world: World): number {
  return PackedCopy.bytesFor(outlineOf(world));
}

/** The hit that `stepToCollision` has just returned. */
export function stoppedHit(world: World): StoppedHit {
  return stateOf(world).stoppedAt[0];
}

/** Like `world.step`, but it stops early after about so many hits, or other work that takes as long. */
export function stepWithin(world: World, seconds: number, mostWork: number): void {
  const stepper = stepperOf(world);
  stepper.mostWork = mostWork;
  try {
    world.step(seconds);
  } finally {
    stepper.mostWork = Infinity;
  }
}

/** How much of its `mostWork` the last `stepWithin` left; less than nothing if it stopped early. */
export function workLeft(world: World): number {
  return stepperOf(world).stop.workLeft;
}

/** Tells the zone listeners what edits have done, without waiting for the next step. */
export function tellOfEdits(world: World): void {
  stepperOf(world).tellOfEdits();
}

export interface HitWatch {
  /** The hits since the last call, hardest first. */
  take(): HardHit[];
  stop(): void;
}

/** Keeps the hardest few collisions from now on. Unlike a listener, it costs next to nothing in a crowd. */
export function watchHardHits(world: World, most: number, measure: Hardness): HitWatch {
  const stepper = stepperOf(world);
  const hits = new HardHits(most, measure);
  return { take: () => hits.take(), stop: stepper.addReader((log) => hits.read(log, stepper.state.store)) };
}

/** Like `onCollision`, but within the sub-step, so that millions of hits never pile up. The listener must leave the world alone. */
export function streamHits(world: World, listener: CollisionListener): void {
  const stepper = stepperOf(world);
  let last: Collision | undefined;
  stepper.addReader((log) => {
    // The hit before these keeps their times in order.
    const hits = last ? [last] : [];
    listCollisions(stepper.state, log, hits);
    for (const hit of hits.slice(last ? 1 : 0)) listener(hit);
    last = hits.at(-1);
  });
}
