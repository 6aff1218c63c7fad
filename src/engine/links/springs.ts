import { leaderOf } from '../clusters/clusters.ts';
import { atLeast, IntList } from '../store/arrays.ts';
import { ASLEEP, NONE, VX, VY, X, Y } from '../store/store.ts';
import { LINK } from '../tuning.ts';
import { endAt, ends, GIVE, IMPULSE_X, IMPULSE_Y, isWorking, PULL_X, PULL_Y } from './ends.ts';
import {
  DAMPING,
  IS_STIFF,
  LENGTH,
  type LinkedBodies,
  linkAt,
  OWN_RATE,
  STIFFNESS,
  TENSION,
  TOP_RATE,
} from './links.ts';

// Springs push and pull in each kick, as the tilt does. One that is too stiff for the sub-step is a row of the solver
// instead, which keeps it stable at the cost of its swinging.

/** Those that are too stiff, as of the last kick. */
export const stiffSprings: IntList = new IntList();
/** By the slot that leads a body: how many springs it has. */
let counts = new Int32Array(0);

export function isTooStiff({ links, clock }: LinkedBodies, link: number): boolean {
  return links.table.numbers[linkAt(link) + TOP_RATE] * clock.subStep > LINK.stiffest;
}

/** N for each m/s at which a stiff spring stretches. It is the force of the sub-step's end, which is always stable. */
export function resistanceOf({ links: { table }, clock }: LinkedBodies, link: number): number {
  return table.numbers[linkAt(link) + STIFFNESS] * clock.subStep + table.numbers[linkAt(link) + DAMPING];
}

/** Finds how quickly each spring can move its spheres. The ends must have been read. */
export function rateSprings(bodies: LinkedBodies): void {
  const { springs, slots, endA, endB, numbers } = bodies.links.table;
  const leaderAt = (end: number): number => (slots[end] === NONE ? 0 : leaderOf(bodies, slots[end]));
  const giveAt = (end: number): number => ends.numbers[endAt(end) + GIVE];
  const isAsleep = (end: number): boolean => bodies.store.activity[leaderAt(end)] === ASLEEP;
  counts = atLeast(counts, bodies.store.size).fill(0);
  for (const link of springs) {
    counts[leaderAt(endA[link])]++;
    counts[leaderAt(endB[link])]++;
  }
  for (const link of springs) {
    const at = linkAt(link);
    const [a, b] = [endA[link], endB[link]];
    // A spring that sleeps keeps its rates.
    if (isAsleep(a) || isAsleep(b)) continue;
    const rateFor = (give: number): number =>
      isWorking(bodies, link)
        ? Math.max(Math.sqrt(numbers[at + STIFFNESS] * give), numbers[at + DAMPING] * give)
        : 0;
    numbers[at + OWN_RATE] = rateFor(giveAt(a) + giveAt(b));
    numbers[at + TOP_RATE] = rateFor(counts[leaderAt(a)] * giveAt(a) + counts[leaderAt(b)] * giveAt(b));
  }
}

/** Notes which springs were too stiff in the last kick. */
export function markStiffSprings({ links: { table } }: LinkedBodies): void {
  for (const link of table.springs) table.numbers[linkAt(link) + IS_STIFF] = 0;
  for (let index = 0; index < stiffSprings.size; index++)
    table.numbers[linkAt(stiffSprings.items[index]) + IS_STIFF] = 1;
  table.hasStiffSprings = stiffSprings.size > 0;
}

/**
 * The joules in a spring whose ends are so many metres too far apart. One that is too stiff to follow goes by its
 * tension instead, since the least error in those metres would be a vast energy.
 */
export function energyOf(numbers: Float64Array, at: number, stretch: number): number {
  const stiffness = numbers[at + STIFFNESS];
  const most = numbers[at + IS_STIFF] === 0 ? Infinity : Math.abs(numbers[at + TENSION]) / stiffness;
  return Math.abs(stretch) > most ? (stiffness * most * most) / 2 : (stiffness * stretch * stretch) / 2;
}

/** The joules in the springs, going by the ends as they were read. */
export function storedEnergy({ links: { table } }: LinkedBodies): number {
  const { springs, endA, endB, numbers } = table;
  const places = ends.numbers;
  let energy = 0;
  for (let index = 0; index < springs.length; index++) {
    const link = springs[index];
    const dx = places[endAt(endB[link]) + X] - places[endAt(endA[link]) + X];
    const dy = places[endAt(endB[link]) + Y] - places[endAt(endA[link]) + Y];
    const stretch = Math.sqrt(dx * dx + dy * dy) - numbers[linkAt(link) + LENGTH];
    if (!Number.isNaN(stretch)) energy += energyOf(numbers, linkAt(link), stretch);
  }
  return energy;
}

/**
 * Adds half a sub-step of each spring's force to its ends' impulses, and returns the joules in them all. At the close,
 * damping goes by the velocities that the ends will have if they gain what they did at the opening.
 */
export function pullSprings(bodies: LinkedBodies, isOpening: boolean): number {
  const { springs, endA, endB, numbers } = bodies.links.table;
  const { subStep } = bodies.clock;
  const places = ends.numbers;
  let energy = 0;
  stiffSprings.size = 0;
  for (let index = 0; index < springs.length; index++) {
    const link = springs[index];
    const at = linkAt(link);
    const a = endAt(endA[link]);
    const b = endAt(endB[link]);
    const dx = places[b + X] - places[a + X];
    const dy = places[b + Y] - places[a + Y];
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (!(distance >= 0)) continue;
    const stretch = distance - numbers[at + LENGTH];
    let tension = numbers[at + STIFFNESS] * stretch;
    energy += energyOf(numbers, at, stretch);
    if (places[a + GIVE] + places[b + GIVE] === 0 || numbers[at + TOP_RATE] === 0) continue;
    if (isTooStiff(bodies, link)) {
      stiffSprings.push(link);
      continue;
    }
    // Ends on one spot have no direction, so they part along x.
    const perMetre = 1 / (distance || 1);
    const alongX = distance > 0 ? dx * perMetre : 1;
    const alongY = dy * perMetre;
    if (numbers[at + DAMPING] > 0) {
      const ahead = isOpening ? 0 : subStep / 2;
      const vx = places[b + VX] - places[a + VX] + ahead * (places[b + PULL_X] - places[a + PULL_X]);
      const vy = places[b + VY] - places[a + VY] + ahead * (places[b + PULL_Y] - places[a + PULL_Y]);
      tension += numbers[at + DAMPING] * (vx * alongX + vy * alongY);
    }
    const impulse = (tension * subStep) / 2;
    places[a + IMPULSE_X] += impulse * alongX;
    places[a + IMPULSE_Y] += impulse * alongY;
    places[b + IMPULSE_X] -= impulse * alongX;
    places[b + IMPULSE_Y] -= impulse * alongY;
  }
  return energy;
}
