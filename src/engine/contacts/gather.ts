import { areRigid, leaderOf, movingClusterOf } from '../clusters/clusters.ts';
import { restitutionOf } from '../impacts/laws.ts';
import type { BoundedBodies } from '../impacts/work-bound.ts';
import { areHeldApart, hasLinks } from '../links/links.ts';
import { spheresOnPiston } from '../search/near-piston.ts';
import { search } from '../search/search.ts';
import { wallsNear } from '../shapes/clearance.ts';
import { measureTouch, smallerRadius } from '../shapes/pairs.ts';
import type { Piston } from '../shapes/piston.ts';
import { Touch } from '../shapes/shape.ts';
import { DisjointSets } from '../store/arrays.ts';
import { presentX, presentY } from '../store/paths.ts';
import {
  ASLEEP,
  BEDDED,
  CLOCK,
  isMovable,
  isObstacle,
  NONE,
  pathAt,
  RADIUS,
  radiusOf,
  VX,
  VY,
  X,
  Y,
} from '../store/store.ts';
import { FREE, JAMMED, PLACED, RESTING, raiseSupport, supportOf } from '../store/support.ts';
import { CONTACT_REACH, MOST_DEEP_CONTACTS, SLOP, SPEED_ROUNDING, TANGLED, TOUCHING } from '../tuning.ts';
import {
  CONTACT_FORCE,
  CONTACT_FRICTION_FORCE,
  CONTACT_GAP,
  ContactList,
  type ContactWorld,
  contactAt,
} from './contacts.ts';

// Lists the contacts anew after the events of each sub-step, from the search that those have left open.

const touch = new Touch();
const grounded = new DisjointSets();
/** It changes places with a world's list. */
let fresh = new ContactList();

/** Jams all that a parked sphere touches, directly or not, so that the solver sees the whole blockage. */
function spreadJam(bodies: BoundedBodies): void {
  const { store } = bodies;
  const membersOf = (slot: number): number[] => movingClusterOf(bodies, slot)?.members ?? [slot];
  const jammed = bodies.workBound.parked.flatMap(({ slot }) =>
    isObstacle(store, slot) ? [] : membersOf(slot),
  );
  for (const slot of jammed) {
    for (let index = search.findNear(bodies, slot) - 1; index >= 0; index--) {
      const other = search.found[index];
      if (supportOf(store, other) === JAMMED) continue;
      measureTouch(bodies, slot, other, touch);
      if (touch.gap > TOUCHING * smallerRadius(store, slot, other)) continue;
      for (const member of membersOf(other)) {
        raiseSupport(store, member, JAMMED);
        jammed.push(member);
      }
    }
  }
}

/** A sphere lists its own contacts, so one that a piston has been shoved into has to be told. */
function noteShovedInto(world: ContactWorld, slot: number): void {
  const piston = world.obstacles[slot] as Piston;
  if (!piston.isDisplaced) return;
  piston.isDisplaced = false;
  const { items, size } = spheresOnPiston(world, piston, slot);
  for (let index = 0; index < size; index++) {
    piston.measure(world, items[index], slot, touch);
    if (touch.gap < -SLOP * radiusOf(world.store, items[index]))
      raiseSupport(world.store, items[index], PLACED);
  }
}

/** Cuts the search's answer down to the pairs that are this sphere's to list, in order. Returns how many. */
function findOwnPairs(world: ContactWorld, slot: number): number {
  const { support, activity } = world.store;
  let count = search.findNear(world, slot);
  const { found } = search;
  if (world.walls.exist) {
    const { items, size } = wallsNear(world, slot, CONTACT_REACH);
    for (let index = 0; index < size; index++) found[count++] = items[index];
  }
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const other = found[index];
    if (other <= slot && support[other] !== FREE && activity[other] !== ASLEEP) continue;
    let at = kept++;
    for (; at > 0 && found[at - 1] > other; at--) found[at] = found[at - 1];
    found[at] = other;
  }
  return kept;
}

/**
 * Whether a pair that cannot move apart is worth listing. Inside one cluster, the overlap is mended instead.
 */
function isCaught({ store, clusters }: ContactWorld, a: number, b: number): boolean {
  const arePegs = store.fixed[a] === 1 && store.fixed[b] === 1;
  if (arePegs || touch.gap >= -TANGLED * smallerRadius(store, a, b)) return false;
  if (store.cluster[a] !== store.cluster[b]) return true;
  clusters.tangled.push(a);
  return false;
}

function gatherAround(world: ContactWorld, slot: number): void {
  const { store } = world;
  const count = findOwnPairs(world, slot);
  const { found } = search;
  let deepCount = 0;
  for (let index = 0; index < count; index++) {
    const other = found[index];
    if (index > 0 && other === found[index - 1]) continue;
    measureTouch(world, slot, other, touch);
    const reach = CONTACT_REACH * smallerRadius(store, slot, other);
    if (touch.gap >= reach || (areRigid(world, slot, other) && !isCaught(world, slot, other))) continue;
    if (hasLinks(world) && areHeldApart(world, slot, other)) continue;
    const isInHeap = touch.gap < -reach && 2 * radiusOf(store, other) > radiusOf(store, slot);
    if (isInHeap && !isObstacle(store, other) && ++deepCount > MOST_DEEP_CONTACTS) continue;
    const at = contactAt(fresh.add(slot, other, fresh, NONE));
    fresh.numbers[at + CONTACT_GAP] = touch.gap / smallerRadius(store, slot, other);
  }
}

/** Copies a sphere's contacts, which start at `first` in the old list. Returns where they end there. */
function keepContacts(
  { store: { removed }, contacts: { list } }: ContactWorld,
  slot: number,
  first: number,
): number {
  let contact = first;
  for (; contact < list.size && list.a[contact] === slot; contact++) {
    if (!removed[list.b[contact]]) fresh.add(slot, list.b[contact], list, contact);
  }
  return contact;
}

/** The pairs of some spheres, which have been found already. */
export interface ListedPairs {
  /** By slot: 1 for those spheres, and where each one's partners start. */
  readonly isMember: Uint8Array;
  readonly starts: Int32Array;
  /** In order, and maybe twice. */
  readonly partners: Int32Array;
}

/** Lists a sphere's pairs from those. */
function takeListed(world: ContactWorld, slot: number, { starts, partners }: ListedPairs): void {
  const { path, firstSphere } = world.store;
  const { now } = world.clock;
  const end = starts[slot + 1];
  const x = presentX(world, slot);
  const y = presentY(world, slot);
  const radius = path[pathAt(slot) + RADIUS];
  fresh.reserve(fresh.size + end - starts[slot]);
  const { a, b, numbers } = fresh;
  let { size } = fresh;
  for (let index = starts[slot], last = NONE; index < end; last = partners[index++]) {
    const other = partners[index];
    const at = pathAt(other);
    if (other === last) continue;
    if (other < firstSphere) measureTouch(world, slot, other, touch);
    const dx = path[at + X] + path[at + VX] * (now - path[at + CLOCK]) - x;
    const dy = path[at + Y] + path[at + VY] * (now - path[at + CLOCK]) - y;
    const gap = other < firstSphere ? touch.gap : Math.sqrt(dx * dx + dy * dy) - (radius + path[at + RADIUS]);
    a[size] = slot;
    b[size] = other;
    numbers[contactAt(size) + CONTACT_GAP] = gap / Math.min(radius, path[at + RADIUS]);
    numbers[contactAt(size) + CONTACT_FORCE] = numbers[contactAt(size) + CONTACT_FRICTION_FORCE] = 0;
    size++;
  }
  fresh.size = size;
}

/** A sleeping sphere has not moved, and keeps the contacts that it had. If `keepsBed`, so do the bed's members. */
export function gatherContacts(
  world: ContactWorld & BoundedBodies,
  listed: ListedPairs | null,
  keepsBed: boolean,
): void {
  if (world.workBound.parked.length > 0) spreadJam(world);
  const { store, contacts, walls } = world;
  for (let index = 0; index < walls.pistons.length; index++) noteShovedInto(world, walls.pistons[index]);
  const { support, activity, removed, size } = store;
  const old = contacts.list;
  fresh.size = contacts.supportedCount = 0;
  for (
    let slot = store.firstSphere, earlier = 0;
    (store.mayHaveSupport || listed !== null) && slot < size;
    slot++
  ) {
    const isListed = listed !== null && listed.isMember[slot] === 1;
    if (isListed) raiseSupport(store, slot, PLACED);
    const isKept = activity[slot] === ASLEEP || (keepsBed && activity[slot] === BEDDED);
    if ((support[slot] === FREE && !isKept) || removed[slot]) continue;
    if (activity[slot] !== ASLEEP) contacts.supportedCount++;
    earlier = old.seek(earlier, slot);
    if (isKept && !isListed) {
      earlier = keepContacts(world, slot, earlier);
      continue;
    }
    const first = fresh.size;
    if (isListed) takeListed(world, slot, listed);
    else gatherAround(world, slot);
    earlier = fresh.takeForces(first, old, earlier, slot);
  }
  // A small world must not be left with the room that a large one needed.
  if (fresh.a.length <= 2 * Math.max(fresh.size, old.a.length)) {
    contacts.list = fresh;
    fresh = old;
  } else {
    old.size = 0;
    for (let contact = 0; contact < fresh.size; contact++)
      old.add(fresh.a[contact], fresh.b[contact], fresh, contact);
  }
}

/**
 * After spheres have been placed under tilt, finds from the contacts those that lie still on something, directly or not. They start
 * the sub-step in lasting contact, and not with a cascade of hits.
 */
export function groundPlaced(world: ContactWorld & BoundedBodies): void {
  const { store, lastingSpeeds } = world;
  const { a, b, size } = world.contacts.list;
  // The first rail stands for all that cannot move.
  const bodyOf = (slot: number): number => (isMovable(store, slot) ? leaderOf(world, slot) : 0);
  const lying: number[] = [];
  grounded.reset(store.size);
  for (let contact = 0; contact < size; contact++) {
    measureTouch(world, a[contact], b[contact], touch);
    const slowest =
      restitutionOf(world, a[contact], b[contact]) === 1
        ? SPEED_ROUNDING * touch.speeds
        : lastingSpeeds.settle;
    if (touch.gap > SLOP * smallerRadius(store, a[contact], b[contact]) || Math.abs(touch.approach) > slowest)
      continue;
    grounded.join(bodyOf(a[contact]), bodyOf(b[contact]));
    lying.push(a[contact], b[contact]);
  }
  for (const slot of lying) if (grounded.find(bodyOf(slot)) === 0) raiseSupport(store, slot, RESTING);
}
