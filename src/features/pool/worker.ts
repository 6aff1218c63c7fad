import { gameIn, rulesOf } from '../../document/history/game.ts';
import type { World } from '../../engine/world.ts';
import type { WorkerFeature } from '../../runtime/worker/feature.ts';
import type { Score } from './messages.ts';
import { ballsOn, POOL_RULES } from './rules.ts';

/** `start` is the world that the run began with. */
function scoreOf(world: World, start: World): Score | null {
  if (rulesOf(world) !== POOL_RULES) return null;
  const game = gameIn(world, POOL_RULES);
  const begun = gameIn(start, POOL_RULES);
  const balls = ballsOn(world);
  return {
    shots: game.shots,
    pocketed: game.pocketed.filter((number) => !balls.has(number)),
    remaining: [...balls].filter((number) => number > 0).sort((a, b) => a - b),
    scratched: game.scratch !== undefined,
    resetRacks: begun.shots === 0 && begun.pocketed.length === 0,
  };
}

export const poolWorker: WorkerFeature = ({ bench }) => ({
  game: POOL_RULES,
  status: () => ({ score: scoreOf(bench.session.world, bench.session.run.last.setup.start.world) }),
});
