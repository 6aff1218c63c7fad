import { VX, VY } from '../store/store.ts';
import { LINK, PLAIN_SUB_STEP } from '../tuning.ts';
import { ARM_X, ARM_Y, endAt, ends, GIVE, isWorking, readEnds, SPIN } from './ends.ts';
import { KEPT_LENGTH, type LinkedBodies, linkAt, OWN_RATE, TENSION, TOP_RATE } from './links.ts';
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

/** A spring that would be too stiff even at the highest rate calls for nothing. */
function rateOfSprings({ links: { table } }: LinkedBodies, highest: number): number {
  const { springs, numbers } = table;
  let rate = 0;
  for (let index = 0; index < springs.length; index++) {
    const at = linkAt(springs[index]);
    const stable = numbers[at + TOP_RATE] / LINK.stiffest;
    if (stable < highest) rate = Math.max(rate, numbers[at + OWN_RATE] / LINK.swing, 1.001 * stable);
  }
  return rate;
}

/**
 * Sets `links.subStep`. A sub-step that changed with each swing would make the energy drift, so the highest rate is
 * kept until it has long been far more than is needed.
 */
export function paceLinks(bodies: LinkedBodies, isEdited: boolean): void {
  const { links, store, clock, clusters } = bodies;
  const { rigid, springs } = links.table;
  const load = store.count + springs.length + LINK.loadOfRigid * rigid.length;
  const highest = Math.min(Math.max(Math.floor(LINK.load / load), 1), LINK.mostSubSteps) / PLAIN_SUB_STEP;
  const isUnrated = isEdited || links.ratedAt !== clusters.revision;
  if (isUnrated || rigid.length > 0) readEnds(bodies);
  if (isUnrated) {
    rateSprings(bodies);
    links.ratedAt = clusters.revision;
    links.springRate = rateOfSprings(bodies, highest);
  }
  const rate = Math.min(rateOfRigid(bodies), highest);
  links.peakRate = Math.max(links.peakRate, rate);
  links.recentRate = Math.max(links.recentRate, rate);
  links.watched += clock.subStep;
  if (links.watched > LINK.memory) {
    if (2 * links.recentRate < links.peakRate) links.peakRate = links.recentRate;
    links.recentRate = links.watched = 0;
  }
  links.subStep = 1 / Math.min(Math.max(links.peakRate, links.springRate), highest);
}
