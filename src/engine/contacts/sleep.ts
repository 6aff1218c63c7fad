import { leaderOf, movingClusterOf, spinOf } from '../clusters/clusters.ts';
import { pose } from '../clusters/motion.ts';
import { isHeld } from '../forces/hands.ts';
import { canRoll } from '../forces/rolling.ts';
import { frictionOf } from '../impacts/laws.ts';
import { Blow, bookBlow } from '../shapes/books.ts';
import { measureTouch } from '../shapes/pairs.ts';
import { pistonAt } from '../shapes/piston.ts';
import { Touch } from '../shapes/shape.ts';
import { atLeast, DisjointSets } from '../store/arrays.ts';
import { catchUp } from '../store/paths.ts';
import {
  ASLEEP,
  AWAKE,
  isMovable,
  isObstacle,
  massOf,
  NONE,
  pathAt,
  radiusOf,
  type Store,
  VX,
  VY,
} from '../store/store.ts';
import { RESTING } from '../store/support.ts';
import { SLEEP, STRAINED } from '../tuning.ts';
import { CONTACT_FORCE, CONTACT_FRICTION_FORCE, type ContactWorld, contactAt, Island } from './contacts.ts';

// An island is a set of spheres that are joined by contacts or links. One that lies still under tilt goes to sleep:
// its kicks and its contacts would only cancel, so both are skipped. Events treat it like any spheres at
// rest.

const touch = new Touch();
const joined = new DisjointSets();
/**
 * By the slot that names an island: how many spheres it has, or a negative number if it has to stay awake.
 */
let sizes = new Int32Array(0);
let summedSpeeds = new Float64Array(0);

const blow = new Blow();
/** By slot: 1 if friction at a contact acts on its spin. */
let isRubbed = new Uint8Array(0);

/** m/s of a sphere's centre and of its rim. A spin that nothing acts on can go on in its sleep. */
function speedOf(world: ContactWorld, slot: number): number {
  const { store, settings } = world;
  const speed = Math.abs(store.path[pathAt(slot) + VX]) + Math.abs(store.path[pathAt(slot) + VY]);
  if (!store.hasSpin || store.removed[slot]) return speed;
  const spin = isRubbed[slot] || settings.spinFriction > 0 ? Math.abs(spinOf(world, slot)) : 0;
  const roll = canRoll(world, slot) ? Math.abs(store.spinX[slot]) + Math.abs(store.spinY[slot]) : 0;
  return speed + (spin + roll) * radiusOf(store, slot);
}

function wake(store: Store, { members }: Island): void {
  for (const slot of members) {
    store.activity[slot] = AWAKE;
    store.calm[slot] = 0;
  }
}

export function wakeAll({ store, sleep }: ContactWorld): void {
  for (const island of sleep.islands.splice(0)) wake(store, island);
  sleep.waited = 0;
}

function isDisturbed({ activity }: Store, { members }: Island): boolean {
  for (let index = 0; index < members.length; index++) if (activity[members[index]] !== ASLEEP) return true;
  return false;
}

/** Wakes the whole of each island in which a sphere has been hit, or is within reach of one with support. */
export function wakeDisturbed({ store, sleep: { islands }, contacts }: ContactWorld): void {
  if (islands.length === 0) return;
  const { activity } = store;
  const { a, b, size } = contacts.list;
  for (let contact = 0; contact < size && contacts.supportedCount > 0; contact++) {
    if (activity[b[contact]] === ASLEEP && activity[a[contact]] !== ASLEEP) activity[b[contact]] = AWAKE;
  }
  let kept = 0;
  for (let index = 0; index < islands.length; index++) {
    if (isDisturbed(store, islands[index])) wake(store, islands[index]);
    else islands[kept++] = islands[index];
  }
  if (kept < islands.length) islands.length = kept;
}

/** Books what the sleeping islands put on rails and walls in place of a kick: at a sub-step's opening, or since. */
export function bookSleepers(world: ContactWorld, isOpening: boolean): void {
  const { islands } = world.sleep;
  const seconds = isOpening ? world.clock.subStep / 2 : world.clock.sinceMiddle;
  for (let index = 0; index < islands.length; index++) {
    const { obstacles, forces, forceX, forceY } = islands[index];
    for (let at = 0; at < obstacles.length; at++) {
      blow.size = forces[at] * seconds;
      // The island's whole vector goes with its first obstacle.
      blow.x = at === 0 ? forceX * seconds : 0;
      blow.y = at === 0 ? forceY * seconds : 0;
      bookBlow(world, obstacles[at], blow);
    }
  }
}

function isAwakeMover(store: Store, slot: number): boolean {
  return isMovable(store, slot) && store.activity[slot] === AWAKE;
}

function findIslands(world: ContactWorld): void {
  const { store } = world;
  const { a, b, size } = world.contacts.list;
  joined.reset(store.size);
  isRubbed = atLeast(isRubbed, store.size).fill(0);
  for (let contact = 0; contact < size; contact++) {
    if (frictionOf(store, a[contact], b[contact]) > 0) isRubbed[a[contact]] = isRubbed[b[contact]] = 1;
    if (isMovable(store, a[contact]) && isMovable(store, b[contact])) joined.join(a[contact], b[contact]);
  }
  const { count, slots, endA, endB } = world.links.table;
  for (let link = 0; link < count; link++) {
    const one = slots[endA[link]];
    const other = slots[endB[link]];
    if (other !== NONE && isMovable(store, one) && isMovable(store, other)) joined.join(one, other);
  }
  sizes = atLeast(sizes, store.size).fill(0);
  for (let slot = store.firstSphere; slot < store.size; slot++) joined.join(slot, leaderOf(world, slot));
  for (let slot = store.firstSphere; slot < store.size; slot++) sizes[joined.find(slot)]++;
}

/** Counts another calm review for each slow sphere, and says whether any island has had enough of them. */
function countCalm(world: ContactWorld): boolean {
  const { store } = world;
  const { calm, size } = store;
  const { settle } = world.lastingSpeeds;
  summedSpeeds = atLeast(summedSpeeds, size).fill(0);
  for (let slot = store.firstSphere; slot < size; slot++)
    summedSpeeds[joined.find(slot)] += speedOf(world, slot);
  for (let slot = store.firstSphere; slot < size; slot++) {
    const island = joined.find(slot);
    const count = sizes[island];
    const limit = settle * Math.min(SLEEP.speed, SLEEP.speedOfOne * count * count * count);
    const isSlow = speedOf(world, slot) <= limit && summedSpeeds[island] <= count * settle * SLEEP.meanSpeed;
    calm[slot] =
      isSlow && isAwakeMover(store, slot) && !isHeld(world, slot)
        ? Math.min(calm[slot] + 1, SLEEP.reviews)
        : 0;
  }
  for (let slot = store.firstSphere; slot < size; slot++) {
    if (calm[slot] < SLEEP.reviews) sizes[joined.find(slot)] = -1;
  }
  // A piston never sleeps, and needs what it bears on awake.
  const { list } = world.contacts;
  for (let contact = 0; contact < list.size; contact++) {
    if (pistonAt(world, list.b[contact]) !== null) sizes[joined.find(list.a[contact])] = -1;
  }
  // Nor does a motor that has stalled.
  const { motors, slots, endA } = world.links.table;
  for (const link of motors) sizes[joined.find(slots[endA[link]])] = -1;
  for (let slot = store.firstSphere; slot < size; slot++) {
    if (store.support[slot] >= RESTING && sizes[joined.find(slot)] > 0) return true;
  }
  return false;
}

/** The calm islands that rest on something, by the slot that names each. */
function collectIslands({ store }: ContactWorld): Map<number, Island> {
  const islands = new Map<number, Island>();
  for (let slot = store.firstSphere; slot < store.size; slot++) {
    const name = joined.find(slot);
    if (store.support[slot] >= RESTING && sizes[name] > 0 && !islands.has(name))
      islands.set(name, new Island());
  }
  for (let slot = store.firstSphere; slot < store.size; slot++)
    islands.get(joined.find(slot))?.members.push(slot);
  return islands;
}

/**
 * Notes each island's forces on rails and walls. Those of one that nothing else holds add up to its weight, which
 * is known exactly, so the books of momentum stay balanced however long it sleeps.
 */
function weighIslands(world: ContactWorld, islands: Map<number, Island>): void {
  const { store, settings, totals } = world;
  const { a, b, numbers, size } = world.contacts.list;
  const onRailsAlone = new Set(settings.friction > 0 || settings.hasHold ? [] : islands.values());
  for (let contact = 0; contact < size; contact++) {
    const island = islands.get(joined.find(a[contact]));
    const force = numbers[contactAt(contact) + CONTACT_FORCE];
    if (!island || isMovable(store, b[contact]) || force === 0) continue;
    if (!isObstacle(store, b[contact])) {
      onRailsAlone.delete(island);
      continue;
    }
    measureTouch(world, a[contact], b[contact], touch);
    if (!island.obstacles.includes(b[contact])) island.forces[island.obstacles.push(b[contact]) - 1] = 0;
    island.forces[island.obstacles.indexOf(b[contact])] += force;
    const friction = numbers[contactAt(contact) + CONTACT_FRICTION_FORCE];
    island.forceX += force * touch.normalX - friction * touch.normalY;
    island.forceY += force * touch.normalY + friction * touch.normalX;
  }
  for (const island of onRailsAlone) {
    // One that hangs from links alone has its weight booked with the first rail.
    if (island.obstacles.length === 0) island.forces[island.obstacles.push(0) - 1] = 0;
    island.forceX = island.forceY = 0;
    for (const slot of island.members) {
      const mass = massOf(store, slot);
      island.forceX += mass * settings.gravityX;
      island.forceY += mass * settings.gravityY;
      totals.railMomentum.x += mass * store.path[pathAt(slot) + VX];
      totals.railMomentum.y += mass * store.path[pathAt(slot) + VY];
    }
  }
}

function stopMember(world: ContactWorld, slot: number): void {
  const { store, settings } = world;
  const { path } = store;
  const cluster = movingClusterOf(world, slot);
  store.activity[slot] = ASLEEP;
  if (store.hasSpin && (isRubbed[slot] || settings.spinFriction > 0)) store.spin[slot] = 0;
  if (settings.hasHold) store.spinX[slot] = store.spinY[slot] = 0;
  if (cluster === null) {
    catchUp(world, slot);
    path[pathAt(slot) + VX] = path[pathAt(slot) + VY] = 0;
  } else if (cluster.members[0] === slot) {
    cluster.catchUp(world.clock);
    cluster.vx = cluster.vy = cluster.spin = 0;
    pose(world, cluster);
  }
}

/** Call at the end of each sub-step. Now and then, it puts the islands that have come to rest to sleep, and says so. */
export function reviewSleep(world: ContactWorld): boolean {
  const { sleep, clock, contacts } = world;
  sleep.waited += clock.subStep;
  if (sleep.waited < SLEEP.subStepsPerReview * clock.naturalSubStep) return false;
  sleep.waited = 0;
  if (world.settings.tilt === 0 || contacts.supportedCount === 0 || contacts.worstOverlap > STRAINED)
    return false;
  if (world.links.fittingFor !== NONE) return false;
  findIslands(world);
  if (!countCalm(world)) return false;
  putToSleep(world);
  return true;
}

function putToSleep(world: ContactWorld): void {
  const islands = collectIslands(world);
  weighIslands(world, islands);
  for (const island of islands.values()) {
    for (const slot of island.members) stopMember(world, slot);
    world.sleep.islands.push(island);
  }
}
