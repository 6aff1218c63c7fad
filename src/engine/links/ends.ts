import type { Cluster } from '../clusters/cluster.ts';
import { movingClusterOf } from '../clusters/clusters.ts';
import { bringToNow, pose } from '../clusters/motion.ts';
import { atLeast, INDEX_MASK } from '../store/arrays.ts';
import { advancePath } from '../store/paths.ts';
import { ASLEEP, INVERSE_MASS, NONE, pathAt, VX, VY, X, Y } from '../store/store.ts';
import type { LinkedBodies, LinkTable } from './links.ts';

// What the links do to each of their ends in a kick. It is scratch, and lasts from a sub-step's opening to its close.

// An end's fields. The first four are X, Y, VX and VY as in a path, from before the links' kick.
/** rad/s of its body, likewise. */
export const SPIN = 4;
/** Metres from its cluster's centre of mass. */
export const ARM_X = 5;
export const ARM_Y = 6;
/** 1/kg: the most that an impulse on it changes its speed. 0 if it cannot move, or is asleep. */
export const GIVE = 7;
/** The slot that leads its body; NONE for a fixed point, and NaN if it has left the table. */
const BODY = 8;
/** What the links give it in this kick, in N·s and N·m·s. */
export const IMPULSE_X = 9;
export const IMPULSE_Y = 10;
export const TWIST = 11;
/** The m/s² that the last kick gave it, the tilt and the cloth aside. */
export const PULL_X = 12;
export const PULL_Y = 13;
const END_STRIDE = 14;

export const endAt = (end: number): number => (end & INDEX_MASK) * END_STRIDE;

class Ends {
  numbers = new Float64Array(END_STRIDE);
  /** Set when one is read at another place, or has fallen asleep or woken. Whoever clears it can tell that none has. */
  haveChanged = true;
}

export const ends: Ends = new Ends();

const kicked: Cluster[] = [];

/** Notes where each end is and how it moves. One that has left the table is at NaN. */
export function readEnds(bodies: LinkedBodies): void {
  const { store, clock } = bodies;
  const { slots, points } = bodies.links.table;
  const { path, removed, activity, hasSpin } = store;
  ends.numbers = atLeast(ends.numbers, endAt(slots.length));
  const { numbers } = ends;
  for (let end = 0; end < slots.length; end++) {
    const at = endAt(end);
    const slot = slots[end];
    if (slot === NONE || removed[slot]) {
      ends.haveChanged ||=
        slot !== NONE || numbers[at + X] !== points[2 * end] || numbers[at + Y] !== points[2 * end + 1];
      for (let field = 0; field < BODY; field++) numbers[at + field] = 0;
      numbers[at + BODY] = slot === NONE ? NONE : Number.NaN;
      numbers[at + X] = slot === NONE ? points[2 * end] : Number.NaN;
      numbers[at + Y] = points[2 * end + 1];
      continue;
    }
    const from = pathAt(slot);
    const cluster = movingClusterOf(bodies, slot);
    if (cluster === null) advancePath(path, from, clock);
    else bringToNow(bodies, slot);
    const armX = cluster === null ? 0 : path[from + X] - cluster.x;
    const armY = cluster === null ? 0 : path[from + Y] - cluster.y;
    const give = numbers[at + GIVE];
    ends.haveChanged ||= numbers[at + X] !== path[from + X] || numbers[at + Y] !== path[from + Y];
    numbers[at + X] = path[from + X];
    numbers[at + Y] = path[from + Y];
    numbers[at + VX] = path[from + VX];
    numbers[at + VY] = path[from + VY];
    numbers[at + SPIN] = cluster !== null ? cluster.spin : hasSpin ? store.spin[slot] : 0;
    numbers[at + BODY] = cluster === null ? slot : cluster.members[0];
    numbers[at + ARM_X] = armX;
    numbers[at + ARM_Y] = armY;
    if (activity[slot] === ASLEEP) numbers[at + GIVE] = 0;
    else if (cluster === null) numbers[at + GIVE] = path[from + INVERSE_MASS];
    else numbers[at + GIVE] = 1 / cluster.mass + (armX * armX + armY * armY) * cluster.inverseInertia;
    ends.haveChanged ||= numbers[at + GIVE] !== give;
  }
}

export function clearImpulses({ links }: LinkedBodies): void {
  const { numbers } = ends;
  for (let at = 0, last = endAt(links.table.slots.length); at < last; at += END_STRIDE)
    numbers[at + IMPULSE_X] = numbers[at + IMPULSE_Y] = numbers[at + TWIST] = 0;
}

/** Metres between a link's ends as they were read. */
export function distanceOf({ endA, endB }: LinkTable, link: number): number {
  const { numbers } = ends;
  const dx = numbers[endAt(endB[link]) + X] - numbers[endAt(endA[link]) + X];
  const dy = numbers[endAt(endB[link]) + Y] - numbers[endAt(endA[link]) + Y];
  return Math.sqrt(dx * dx + dy * dy);
}

/** Whether a link has a body to move, and is not inside it. Its ends must have been read. */
export function isWorking({ endA, endB }: LinkTable, link: number): boolean {
  const { numbers } = ends;
  const a = endAt(endA[link]);
  const b = endAt(endB[link]);
  // The difference is NaN for an end that has left.
  return numbers[a + GIVE] + numbers[b + GIVE] > 0 && Math.abs(numbers[a + BODY] - numbers[b + BODY]) > 0;
}

/** Gives the bodies their ends' impulses. */
export function applyImpulses(bodies: LinkedBodies): void {
  const { slots } = bodies.links.table;
  const { path } = bodies.store;
  const { numbers } = ends;
  for (let end = 0; end < slots.length; end++) {
    const at = endAt(end);
    if (numbers[at + GIVE] === 0) continue;
    const x = numbers[at + IMPULSE_X];
    const y = numbers[at + IMPULSE_Y];
    const cluster = movingClusterOf(bodies, slots[end]);
    if (cluster === null) {
      path[pathAt(slots[end]) + VX] += x * numbers[at + GIVE];
      path[pathAt(slots[end]) + VY] += y * numbers[at + GIVE];
      continue;
    }
    cluster.vx += x / cluster.mass;
    cluster.vy += y / cluster.mass;
    cluster.spin += (numbers[at + ARM_X] * y - numbers[at + ARM_Y] * x) * cluster.inverseInertia;
    if (cluster.posedAt === bodies.clock.now) kicked.push(cluster);
    cluster.posedAt = Number.NaN;
  }
  while (kicked.length > 0) pose(bodies, kicked.pop() as Cluster);
}

/**
 * Works out each linked body's acceleration from what it has gained since its ends were read, half a sub-step of the
 * tilt aside if `hasFallen`. The links' own impulses would not do, since a contact may bear them.
 */
export function notePulls(bodies: LinkedBodies, hasFallen: boolean): void {
  const { store, settings, clock } = bodies;
  const { slots } = bodies.links.table;
  const { list } = bodies.clusters;
  const { path } = store;
  const { numbers } = ends;
  const perSecond = 2 / Math.max(clock.subStep, 1e-30);
  const fallX = (+hasFallen * settings.gravityX * clock.subStep) / 2;
  const fallY = (+hasFallen * settings.gravityY * clock.subStep) / 2;
  for (let index = 0; index < list.length; index++) {
    const cluster = list[index];
    if (cluster !== null) cluster.pullX = cluster.pullY = cluster.pullSpin = 0;
  }
  for (let end = 0; end < slots.length; end++) {
    const at = endAt(end);
    if (numbers[at + GIVE] === 0) {
      numbers[at + PULL_X] = numbers[at + PULL_Y] = 0;
      continue;
    }
    numbers[at + PULL_X] = (path[pathAt(slots[end]) + VX] - (numbers[at + VX] + fallX)) * perSecond;
    numbers[at + PULL_Y] = (path[pathAt(slots[end]) + VY] - (numbers[at + VY] + fallY)) * perSecond;
    const cluster = list.length === 0 ? null : movingClusterOf(bodies, slots[end]);
    if (cluster === null) continue;
    cluster.pullSpin = (cluster.spin - numbers[at + SPIN]) * perSecond;
    cluster.pullX = numbers[at + PULL_X] + cluster.pullSpin * numbers[at + ARM_Y];
    cluster.pullY = numbers[at + PULL_Y] - cluster.pullSpin * numbers[at + ARM_X];
  }
}
