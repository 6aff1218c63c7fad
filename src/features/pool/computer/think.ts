// The computer's turn at eight-ball.

import { gameIn } from '../../../document/history/game.ts';
import type { World } from '../../../engine/world.ts';
import { Random } from '../../../presets/random.ts';
import type { Level } from '../../../scene/view.ts';
import { POOL_RULES } from '../table-rules.ts';
import { gameToPlay, layoutOf } from './layout.ts';
import { SKILLS } from './levels.ts';
import { Search } from './search.ts';
import { type Plan, planOf, slipped } from './stroke.ts';

/** In hits, or other work that takes as long: about a quarter of a display's frame. */
export const WORK_PER_SLICE = 4000;
const MICRONS = 1e6;

function seedOf(world: World): number {
  const { shots } = gameIn(world, POOL_RULES);
  return world
    .positions()
    .reduce((seed, metres) => (Math.imul(seed, 31) + Math.round(metres * MICRONS)) | 0, shots);
}

/**
 * Comes to a plan that has the arm's error in it, or to null if it is nobody's shot. It yields the work of each slice,
 * and settles for the best so far once it `isOutOfTime`. The world is left as it is.
 */
export function* think(
  present: World,
  level: Level,
  isOutOfTime = (): boolean => false,
): Generator<number, Plan | null, void> {
  const game = gameToPlay(present);
  if (!game) return null;
  const world = present.clone();
  const layout = layoutOf(world, game);
  const random = new Random(seedOf(world));
  const { x: aim, y: speed } = random.gaussian(1);
  const search = new Search(world, layout, SKILLS[level]);
  let slice = 0;
  for (const work of search.run(random)) {
    slice += work;
    if (slice < WORK_PER_SLICE) continue;
    yield slice;
    slice = 0;
    if (isOutOfTime()) break;
  }
  return planOf(slipped(search.stroke, { aim, speed }, SKILLS[level], layout.table), layout.cue.id);
}
