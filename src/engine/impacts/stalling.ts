import { leaderOf, movingClusterOf } from '../clusters/clusters.ts';
import {
  LAST_HIT,
  LAST_HIT_TIME,
  type LinkedBodies,
  linkAt,
  MOTOR,
  REPEATS,
  TORQUE,
} from '../links/links.ts';
import { presentX, presentY } from '../store/paths.ts';
import { isMovable, massOf } from '../store/store.ts';
import { LINK } from '../tuning.ts';
import type { Hit } from './hit.ts';
import { linkage } from './linkage.ts';

/** Notes a hit of a motor's body on a sphere, and says whether the two keep meeting. */
function isChattering({ store, clock, links }: LinkedBodies, link: number, other: number): boolean {
  const { numbers } = links.table;
  const at = linkAt(link);
  const time = clock.now + clock.offset;
  const isSoon = time - numbers[at + LAST_HIT_TIME] <= LINK.chatter.subSteps * clock.naturalSubStep;
  numbers[at + REPEATS] =
    isSoon && numbers[at + LAST_HIT] === store.id[other] ? numbers[at + REPEATS] + 1 : 0;
  numbers[at + LAST_HIT] = store.id[other];
  numbers[at + LAST_HIT_TIME] = time;
  return numbers[at + REPEATS] >= LINK.chatter.repeats;
}

/**
 * Whether a motor stalls in a hit. It would otherwise drive its body back after each bounce, and hammer for ever on
 * what stands in its way. Call once for a hit, after `linkage.find`.
 */
export function stalls(world: LinkedBodies, hit: Hit): boolean {
  const { store } = world;
  const { numbers, slots, endA, endB, points } = world.links.table;
  for (let index = 0; index < linkage.links.size; index++) {
    const link = linkage.links.items[index];
    const driven = leaderOf(world, slots[endA[link]]);
    const slot = leaderOf(world, hit.a) === driven ? hit.a : hit.b;
    if (!numbers[linkAt(link) + MOTOR] || leaderOf(world, slot) !== driven) continue;
    const other = hit.a + hit.b - slot;
    const dx = presentX(world, slot) - points[2 * endB[link]];
    const dy = presentY(world, slot) - points[2 * endB[link] + 1];
    const mass = movingClusterOf(world, slot)?.mass ?? massOf(store, slot);
    const turnsSoon =
      mass * hit.approach * Math.sqrt(dx * dx + dy * dy) <=
      numbers[linkAt(link) + TORQUE] * LINK.stallingTime;
    if (turnsSoon && (!isMovable(store, other) || isChattering(world, link, other))) return true;
  }
  return false;
}
