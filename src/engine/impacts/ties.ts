import { leaderOf } from '../clusters/clusters.ts';
import { atLeast, DisjointSets } from '../store/arrays.ts';
import { isMovable, NONE } from '../store/store.ts';
import type { Hit, HitList } from './hit.ts';
import { type CollidingBodies, resolve } from './resolve.ts';

const groups = new DisjointSets();
const group: Hit[] = [];
/** By the slot that leads a body: one more than the index of a hit that it is in, or 0. */
let hitOfBody = new Int32Array(0);
/** By hit: the next of its group. */
let nextInGroup = new Int32Array(0);

/** The slot that stands for a body, and for all that rods and strings join it to. */
function groupOf(bodies: CollidingBodies, slot: number): number {
  const { table } = bodies.links;
  const end = bodies.store.cluster[slot] === NONE ? table.endOf(slot) : NONE;
  return leaderOf(bodies, end === NONE ? slot : table.leaders[end]);
}

/** Joins the hits that share a body. A peg or a rail passes nothing on, so sharing one joins nothing. */
function groupHits(bodies: CollidingBodies, { items, size }: HitList): void {
  hitOfBody = atLeast(hitOfBody, bodies.store.size);
  nextInGroup = atLeast(nextInGroup, size);
  groups.reset(size);
  for (let side = 0; side < 2 * size; side++) {
    const index = side >> 1;
    const leader = groupOf(bodies, side & 1 ? items[index].b : items[index].a);
    if (!isMovable(bodies.store, leader)) continue;
    if (hitOfBody[leader] !== 0) groups.join(index, hitOfBody[leader] - 1);
    hitOfBody[leader] = index + 1;
  }
  for (let index = 0; index < size; index++) {
    hitOfBody[groupOf(bodies, items[index].a)] = hitOfBody[groupOf(bodies, items[index].b)] = 0;
    nextInGroup[index] = NONE;
  }
  for (let index = size - 1; index > 0; index--) {
    const first = groups.find(index);
    if (first === index) continue;
    nextInGroup[index] = nextInGroup[first];
    nextInGroup[first] = index;
  }
}

/**
 * Resolves a wave: all hits that are due at one instant, to rounding. Those that it causes at the same
 * instant are the next wave, so a blow spreads evenly to all sides. Each group keeps the time of its own
 * first hit, and so owes nothing to others that happen to coincide with it.
 */
export function resolveWave(bodies: CollidingBodies, wave: HitList, notesBefore: boolean): void {
  if (wave.size === 1) {
    resolve(bodies, wave.items, 1, notesBefore);
    return;
  }
  groupHits(bodies, wave);
  for (let first = 0; first < wave.size; first++) {
    if (groups.find(first) !== first) continue;
    let count = 0;
    for (let index = first; index !== NONE; index = nextInGroup[index]) group[count++] = wave.items[index];
    bodies.clock.now = group[0].time;
    resolve(bodies, group, count, notesBefore);
  }
}
