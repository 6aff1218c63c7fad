import { VX, VY } from '../store/store.ts';
import { LINK, PLAIN_SUB_STEP } from '../tuning.ts';
import { ARM_X, ARM_Y, endAt, ends, GIVE, isWorking, readEnds, SPIN } from './ends.ts';
import { KEPT_LENGTH, type LinkedBodies, linkAt, TENSION } from './links.ts';
import { rateSprings } from './springs.ts';

// How short a sub-step the links call for. Rates are in sub-steps a second.

/** For the turning of rods and strings, and for the trembling that their tension allows. */
function rateOfRigid(bodies: LinkedBodies): number {
  const { rigid, endA, endB, numbers } = bodies.links.table;
  const places = ends.numbers;
  let turning = 0;
  let trembling = 0;
  for (let index = 0; index < rigid.length; index++) {
    const link = rigid[index];
    if (!isWorking(bodies, link)) continue;
    const at = linkAt(link);
    const a = endAt(endA[link]);
    const b = endAt(endB[link]);
    const length = numbers[at + KEPT_LENGTH];
    for (let end = a, left = 2; left > 0; end = b, left--) {
      if (places[end + ARM_X] !== 0 || places[end + ARM_Y] !== 0)
        turning = Math.max(turning, places[end + SPIN] * places[end + SPIN]);
    }
    if (length === 0) continue;
    const vx = places[a + VX] - places[b + VX];
    const vy = places[a + VY] - places[b + VY];
    turning = Math.max(turning, (vx * vx + vy * vy) / (length * length));
    trembling = Math.max(trembling, (numbers[at + TENSION] * (places[a + GIVE] + places[b + GIVE])) / length);
  }
  return Math.max(Math.sqrt(turning) / LINK.turn, Math.sqrt(trembling) / LINK.tremble);
}

/**
 * Sets `links.subStep`. A sub-step that changed with each swing would make the energy drift, so the highest rate is
 * kept until it has long been far more than is needed.
 */
export function paceLinks(bodies: LinkedBodies, isEdited: boolean): void {
  const { links, store, clock, clusters } = bodies;
  const { rigid, count } = links.table;
  const load = store.count + count + (LINK.loadOfRigid - 1) * rigid.length;
  const afforded = Math.min(Math.floor(LINK.load / load), LINK.mostSubSteps) / PLAIN_SUB_STEP;
  const highest = Math.max(afforded, 1 / clock.naturalSubStep);
  const isUnrated = isEdited || links.ratedAt !== clusters.revision;
  if (isUnrated || rigid.length > 0) readEnds(bodies);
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
