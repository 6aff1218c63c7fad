import { leaderOf } from '../clusters/clusters.ts';
import { ALLOWED, IMPULSE, rowAt } from '../solver/rows.ts';
import { solver } from '../solver/solver.ts';
import { atLeast } from '../store/arrays.ts';
import { ASLEEP, NONE, VX, VY, X, Y } from '../store/store.ts';
import { LINK } from '../tuning.ts';
import { distanceOf, endAt, ends, GIVE, IMPULSE_X, IMPULSE_Y, isWorking, PULL_X, PULL_Y } from './ends.ts';
import {
  DAMPED,
  DAMPING,
  KEPT_LENGTH,
  LENGTH,
  type LinkedBodies,
  type LinkTable,
  linkAt,
  OWN_RATE,
  SPRING,
  STIFF,
  STIFFNESS,
  STRETCH,
} from './links.ts';

// Springs push and pull in each kick, as the tilt does. Damping that is too strong for that is a row of the solver.
// A spring that is too stiff is a rod that gives: its stretch follows from its row's speed, and not from where its
// ends are, since the least error in those would be a vast force.

/** By the slot that leads a body: how many springs it has. */
let counts = new Int32Array(0);

/** The stretch that holds a spring's energy, given the one that its ends show. An edit may have moved those. */
export function heldStretch(table: LinkTable, link: number, shown: number, isEdited: boolean): number {
  if (link === NONE || table.kinds[link] !== STIFF) return shown;
  const own = table.numbers[linkAt(link) + STRETCH];
  return isEdited && Math.abs(shown - own) > 2 * LINK.slop * table.numbers[linkAt(link) + LENGTH]
    ? shown
    : own;
}

/**
 * Decides how each spring is followed, with up to so many sub-steps a second, and returns how many they call for. The
 * ends must have been read.
 */
export function rateSprings(bodies: LinkedBodies, highest: number, isEdited: boolean): number {
  const { store, totals } = bodies;
  const { table } = bodies.links;
  const { count, kinds, slots, endA, endB, numbers } = table;
  const leaderAt = (end: number): number => (slots[end] === NONE ? 0 : leaderOf(bodies, slots[end]));
  const giveAt = (end: number): number => ends.numbers[endAt(end) + GIVE];
  counts = atLeast(counts, store.size).fill(0);
  for (let link = 0; link < count; link++) {
    counts[leaderAt(endA[link])] += +(kinds[link] >= SPRING);
    counts[leaderAt(endB[link])] += +(kinds[link] >= SPRING);
  }
  let rate = 0;
  for (let link = 0; link < count; link++) {
    if (kinds[link] < SPRING) continue;
    const at = linkAt(link);
    const a = endA[link];
    const b = endB[link];
    // One that sleeps is as it was.
    if (store.activity[leaderAt(a)] !== ASLEEP && store.activity[leaderAt(b)] !== ASLEEP) {
      const give = isWorking(bodies.links.table, link) ? giveAt(a) + giveAt(b) : 0;
      // Among other springs a body is shaken as if its mass were shared out between them.
      const crowdedGive = give && counts[leaderAt(a)] * giveAt(a) + counts[leaderAt(b)] * giveAt(b);
      const ownSwing = Math.sqrt(numbers[at + STIFFNESS] * give);
      const swinging = Math.max(
        Math.sqrt(numbers[at + STIFFNESS] * crowdedGive) / LINK.stiffestInCrowd,
        ownSwing / LINK.stiffest,
      );
      const slowing = (numbers[at + DAMPING] * crowdedGive) / LINK.stiffestInCrowd;
      const shown = distanceOf(table, link) - numbers[at + LENGTH];
      const before = heldStretch(table, link, shown, isEdited);
      if (kinds[link] !== STIFF) {
        numbers[at + STRETCH] = 0;
        numbers[at + KEPT_LENGTH] = numbers[at + LENGTH];
      }
      kinds[link] = swinging > highest ? STIFF : slowing > highest ? DAMPED : SPRING;
      const after = heldStretch(table, link, shown, false);
      totals.linkEnergy += (numbers[at + STIFFNESS] * (before - after) * (before + after)) / 2;
      const damping =
        kinds[link] === SPRING ? Math.max(slowing, (numbers[at + DAMPING] * give) / LINK.swing) : 0;
      const own = Math.max(swinging, ownSwing / LINK.swing, damping);
      numbers[at + OWN_RATE] = kinds[link] === STIFF ? 0 : Math.min(own, highest);
    }
    rate = Math.max(rate, numbers[at + OWN_RATE]);
  }
  table.sortByKind();
  return rate;
}

/** N for each m/s at which a spring's row stretches. A stiff one's force is that of the sub-step's end. */
export function resistanceOf({ links: { table }, clock }: LinkedBodies, link: number): number {
  const stiffness = table.kinds[link] === STIFF ? table.numbers[linkAt(link) + STIFFNESS] : 0;
  return stiffness * clock.subStep + table.numbers[linkAt(link) + DAMPING];
}

/** The m/s at which a stiff spring would close if nothing held it. It is 0 for any other link. */
export function recoilOf(bodies: LinkedBodies, link: number): number {
  const { numbers } = bodies.links.table;
  const stretch = numbers[linkAt(link) + STRETCH];
  return stretch === 0 ? 0 : (numbers[linkAt(link) + STIFFNESS] * stretch) / resistanceOf(bodies, link);
}

/** Call once the opening is solved. A stiff spring gives by what its row's speed shows, or by its force if that is less. */
export function stretchStiff(bodies: LinkedBodies, link: number, row: number): void {
  const { numbers } = bodies.links.table;
  const { subStep } = bodies.clock;
  const at = linkAt(link);
  const before = numbers[at + STRETCH];
  const unloaded = before - subStep * recoilOf(bodies, link);
  const bySpeed =
    unloaded + subStep * (solver.numbers[rowAt(row) + ALLOWED] - solver.speedOf(row, solver.bodies.speeds));
  const byForce = unloaded - (2 * solver.numbers[rowAt(row) + IMPULSE]) / resistanceOf(bodies, link);
  const after = Math.max(
    Math.abs(bySpeed) < Math.abs(byForce) ? bySpeed : byForce,
    -numbers[at + LENGTH] / 2,
  );
  numbers[at + STRETCH] = after;
  numbers[at + KEPT_LENGTH] += after - before;
  bodies.totals.linkEnergy += (numbers[at + STIFFNESS] * (before - after) * (before + after)) / 2;
  bodies.totals.approximations++;
}

/** The joules in the springs that are followed, going by the ends as they were read. */
export function storedEnergy({ links: { table } }: LinkedBodies): number {
  const { springs, numbers } = table;
  let energy = 0;
  for (let index = 0; index < springs.length; index++) {
    const stretch = distanceOf(table, springs[index]) - numbers[linkAt(springs[index]) + LENGTH];
    if (!Number.isNaN(stretch)) energy += numbers[linkAt(springs[index]) + STIFFNESS] * stretch * stretch;
  }
  return energy / 2;
}

/**
 * Adds half a sub-step of those springs' forces to their ends' impulses, and returns the joules in them. At the close,
 * damping goes by the velocities that the ends will have if they gain what they did at the opening.
 */
export function pullSprings(bodies: LinkedBodies, isOpening: boolean): number {
  const { springs, kinds, endA, endB, numbers } = bodies.links.table;
  const seconds = bodies.clock.subStep / 2;
  const ahead = isOpening ? 0 : seconds;
  const places = ends.numbers;
  let energy = 0;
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
    energy += tension * stretch;
    // One with no rate is inside a cluster, or between pegs.
    if (places[a + GIVE] + places[b + GIVE] === 0 || numbers[at + OWN_RATE] === 0) continue;
    // Ends on one spot have no direction, so they part along x.
    const perMetre = 1 / (distance || 1);
    const alongX = distance > 0 ? dx * perMetre : 1;
    const alongY = dy * perMetre;
    if (numbers[at + DAMPING] > 0 && kinds[link] === SPRING) {
      const vx = places[b + VX] - places[a + VX] + ahead * (places[b + PULL_X] - places[a + PULL_X]);
      const vy = places[b + VY] - places[a + VY] + ahead * (places[b + PULL_Y] - places[a + PULL_Y]);
      tension += numbers[at + DAMPING] * (vx * alongX + vy * alongY);
    }
    const impulse = tension * seconds;
    places[a + IMPULSE_X] += impulse * alongX;
    places[a + IMPULSE_Y] += impulse * alongY;
    places[b + IMPULSE_X] -= impulse * alongX;
    places[b + IMPULSE_Y] -= impulse * alongY;
  }
  return energy / 2;
}
