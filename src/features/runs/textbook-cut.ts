import { type Advance, type Entry, perform } from '../../document/history/entry.ts';
import type { Recording } from '../../document/history/recording.ts';
import { readTraits } from '../../engine/readout.ts';
import type { Collision } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';

/** Seconds by which a cut comes before its hit, at least. Hits closer together than this are one event. */
const LEAST_LEAD = 1e-9;

export function pegIdsOf(world: World): Set<number> {
  const { ids, fixed } = readTraits(world);
  return new Set(ids.filter((_, index) => fixed[index]));
}

/** A step that takes `world` to just before the bounce, and past the time `met`; null if there is none. */
function stepUpTo(world: World, bounce: Collision, met: number): Advance | null {
  // Under tilt or friction a shorter step meets the rail at a slightly different time.
  for (let lead = LEAST_LEAD; bounce.time - lead > met; lead *= 10) {
    const step: Advance = { type: 'step', seconds: Math.max(0, bounce.time - lead - world.time) };
    const trial = world.clone();
    let bounces = false;
    trial.onCollision(({ b, time }) => {
      bounces ||= b === null && time >= met;
    });
    perform(trial, step);
    if (!bounces) return step;
  }
  return null;
}

/**
 * The stretch up to just before the first hit on a rail or a wall that follows a hit between free spheres: the
 * "after" of a textbook problem. Null if there is no such moment.
 */
export function cutBeforeBounce(
  run: Recording,
  stretch: Entry[],
): { stretch: Entry[]; obstacle: 'rail' | 'wall' } | null {
  const world = run.worldAfter(stretch[0]);
  const pegs = pegIdsOf(world);
  const hits: Collision[] = [];
  world.onCollision((hit) => hits.push(hit));
  let met = Infinity;
  for (let at = 1; at < stretch.length; at++) {
    hits.length = 0;
    perform(world, stretch[at].action);
    const meeting = hits.find(({ a, b }) => b !== null && !pegs.has(a) && !pegs.has(b));
    met = Math.min(met, meeting?.time ?? Infinity);
    const bounce = hits.find(({ b, time }) => b === null && time >= met);
    if (!bounce) continue;
    const last = stretch[at - 1];
    const action = stepUpTo(run.worldAfter(last), bounce, met);
    const obstacle = bounce.wall === null ? 'rail' : 'wall';
    return action && { stretch: [...stretch.slice(0, at), { ...last, action }], obstacle };
  }
  return null;
}
