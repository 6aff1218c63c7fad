import { detach } from '../clusters/regroup.ts';
import { displace, sendAcross } from '../shapes/clearance.ts';
import { measureTouch } from '../shapes/pairs.ts';
import { Point } from '../shapes/places.ts';
import { Touch } from '../shapes/shape.ts';
import { catchUp, presentX, presentY } from '../store/paths.ts';
import { isObstacle, NONE, RAIL_COUNT, type Store } from '../store/store.ts';
import { PLACED, raiseSupport } from '../store/support.ts';
import { BREAK_INTERVAL, CAUGHT, CONTACT_REACH, PATIENCE, SKIN, STRAINED } from '../tuning.ts';
import { CONTACT_GAP, type ContactWorld, contactAt } from './contacts.ts';

// Some overlap cannot be undone by moving bodies apart. A rigid cluster can close round a sphere, hook into another,
// or be squeezed by a shrinking table, and has to break. A wall that is laid across a heap may leave more spheres on
// one side than fit there, and some have to go to the other.

const touch = new Touch();

function canBreakOff(store: Store, slot: number): boolean {
  return store.cluster[slot] !== NONE && store.fixed[slot] === 0;
}

function isOffTable(world: ContactWorld, slot: number): boolean {
  const { halfWidth, halfHeight } = world.settings;
  return Math.abs(presentX(world, slot)) > halfWidth || Math.abs(presentY(world, slot)) > halfHeight;
}

/** How deep each member lies in something else, where that is past STRAINED. */
function findStrainedMembers(world: ContactWorld): Map<number, number> {
  const { store } = world;
  const { a, b, numbers, size } = world.contacts.list;
  const depths = new Map<number, number>();
  for (let contact = 0; contact < size; contact++) {
    const member = canBreakOff(store, a[contact]) ? a[contact] : b[contact];
    const depth = -numbers[contactAt(contact) + CONTACT_GAP];
    if (depth > STRAINED && canBreakOff(store, member))
      depths.set(member, Math.max(depth, depths.get(member) ?? 0));
  }
  return depths;
}

/** Any member that is being forced off the table, and if it is time for that, those that lie deepest. */
function findCaught(world: ContactWorld, isDue: boolean): number[] {
  const depths = [...findStrainedMembers(world)];
  const deepest = depths.reduce((most, [, depth]) => Math.max(most, depth), 0);
  return depths
    .filter(
      ([member, depth]) =>
        (isDue && depth > Math.min((2 * deepest) / 3, CONTACT_REACH)) || isOffTable(world, member),
    )
    .map(([member]) => member);
}

function breakCaughtClusters(world: ContactWorld, isDue: boolean): void {
  const { store, clusters } = world;
  const caught = findCaught(world, isDue);
  if (caught.length === 0) return;
  clusters.breakingFor = PATIENCE;
  world.totals.approximations += caught.length;
  detach(world, caught);
  for (const slot of caught) {
    displace(world, slot, new Point(), true);
    raiseSupport(store, slot, PLACED);
  }
}

/** By slot: how deep a sphere lies in other spheres or the rails. One that touches none of those is left out. */
function findCrowding({ store, contacts }: ContactWorld): Map<number, number> {
  const { a, b, numbers, size } = contacts.list;
  const depths = new Map<number, number>();
  for (let contact = 0; contact < size; contact++) {
    if (b[contact] >= RAIL_COUNT && store.fixed[b[contact]]) continue;
    for (const slot of [a[contact], b[contact]]) {
      depths.set(slot, Math.max(depths.get(slot) ?? 0, -numbers[contactAt(contact) + CONTACT_GAP]));
    }
  }
  return depths;
}

/** Sends across the straddlers that are squeezed hardest. One that only walls and pegs hold keeps to its side. */
function sendStraddlersAcross(world: ContactWorld): void {
  const { store, contacts } = world;
  const { a, b, numbers, size } = contacts.list;
  const crowding = findCrowding(world);
  const squeezed: { slot: number; wall: number; depth: number }[] = [];
  for (let contact = 0; contact < size; contact++) {
    const [slot, wall] = [a[contact], b[contact]];
    const inWall = -numbers[contactAt(contact) + CONTACT_GAP];
    if (
      wall < RAIL_COUNT ||
      !isObstacle(store, wall) ||
      inWall < -SKIN ||
      !contacts.straddlers.has(store.id[slot])
    )
      continue;
    const depth = inWall + (crowding.get(slot) ?? -Infinity);
    if (depth > STRAINED) squeezed.push({ slot, wall, depth });
  }
  const deepest = squeezed.reduce((most, { depth }) => Math.max(most, depth), 0);
  for (const { slot, wall, depth } of squeezed) {
    if (depth < deepest / 2 || !contacts.straddlers.delete(store.id[slot])) continue;
    detach(world, [slot]);
    catchUp(world, slot);
    measureTouch(world, slot, wall, touch);
    sendAcross(world, slot, wall, touch);
    raiseSupport(store, slot, PLACED);
    // The far side needs time to make room.
    contacts.wedgedFor = 1;
  }
}

/** Call once in each sub-step, after overlap has been undone as far as it can be. Says whether it may have moved any. */
export function freeWedged(world: ContactWorld): boolean {
  const { contacts, clusters } = world;
  if (clusters.breakingFor > 0) clusters.breakingFor--;
  const hasStraddlers = contacts.straddlers.size > 0;
  contacts.wedgedFor =
    contacts.worstOverlap > (hasStraddlers ? STRAINED : CAUGHT) ? contacts.wedgedFor + 1 : 0;
  if (contacts.wedgedFor === 0) {
    if (hasStraddlers) contacts.straddlers.clear();
    return false;
  }
  const isDue = contacts.wedgedFor >= PATIENCE && contacts.wedgedFor % BREAK_INTERVAL === 0;
  if (hasStraddlers && isDue) sendStraddlersAcross(world);
  if (clusters.count > 0 && contacts.worstOverlap > CAUGHT) breakCaughtClusters(world, isDue);
  return true;
}
