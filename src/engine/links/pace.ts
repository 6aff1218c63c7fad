import { VX, VY } from '../store/store.ts';
import { LINK, PLAIN_SUB_STEP } from '../tuning.ts';
import { ARM_X, ARM_Y, endAt, ends, GIVE, isWorking, readEnds, SPIN } from './ends.ts';
import { KEPT_LENGTH, type LinkedBodies, linkAt, TENSION } from './links.ts';
import { rateSprings } from './springs.ts';

// How short a sub-step the links call for. Rates are in sub-steps a second.

/** For the turning of rods and strings, and for the trembling that their tension allows. */
function rateOfRigid(bodies: LinkedBodies): number {
  const { rigid, slots, endA, endB, numbers } = bodies.links.table;
  const places = ends.numbers;
  let turning = 0;
  let trembling = 0;
  for (let index = 0; index < rigid.length; index++) {
    const link = rigid[index];
    const at = linkAt(link);
    const a = endAt(endA[link]);
    const b = endAt(endB[link]);
    const length = numbers[at + KEPT_LENGTH];
    const vx = places[a + VX] - places[b + VX];
    const vy = places[a + VY] - places[b + VY];
    const pull = numbers[at + TENSION] * (places[a + GIVE] + places[b + GIVE]);
    const isFaster = vx * vx + vy * vy > turning * length * length || pull > trembling * length;
    if (!isFaster || length === 0 || !isWorking(bodies.links.table, link)) continue;
    turning = Math.max(turning, (vx * vx + vy * vy) / (length * length));
    trembling = Math.max(trembling, pull / length);
  }
  // A cluster's member goes round its centre of mass.
  for (let end = 0; bodies.clusters.count > 0 && end < slots.length; end++) {
    const at = endAt(end);
    if (places[at + ARM_X] !== 0 || places[at + ARM_Y] !== 0)
      turning = Math.max(turning, places[at + SPIN] * places[at + SPIN]);
  }
  // No sub-step is longer than a plain one.
  bodies.links.mayTremble = trembling * PLAIN_SUB_STEP * PLAIN_SUB_STEP > LINK.tremble;
  return Math.max(Math.sqrt(turning) / LINK.turn, Math.sqrt(trembling) / LINK.tremble);
}

/**
 * Reads the ends, and sets `links.subStep`. A sub-step that changed with each swing would make the energy drift, so the highest rate is
 * kept until it has long been far more than is needed.
 */
export function paceLinks(bodies: LinkedBodies, isEdited: boolean): void {
  const { links, store, clock, clusters } = bodies;
  const { rigid, count } = links.table;
  const load = store.count + count + (LINK.loadOfRigid - 1) * rigid.length;
  const afforded = Math.min(Math.floor(LINK.load / load), LINK.mostSubSteps) / PLAIN_SUB_STEP;
  const highest = Math.max(afforded, 1 / clock.naturalSubStep);
  const isUnrated = isEdited || links.ratedAt !== clusters.revision;
  readEnds(bodies);
  if (isUnrated) {
    links.springRate = rateSprings(bodies, highest, isEdited);
    links.ratedAt = clusters.revision;
  }
  const rate = Math.min(rateOfRigid(bodies), highest);
  links.peakRate = Math.max(links.peakRate, rate);
  links.recentRate = Math.max(links.recentRate, rate);
  links.watched += clock.subStep;
  if (links.watched > LINK.memory) {
    if (2 * links.recentRate < links.peakRate) links.peakRate = links.recentRate;
    links.recentRate = links.watched = 0;
  }
  links.subStep = 1 / Math.max(Math.min(links.peakRate, highest), links.springRate);
}
