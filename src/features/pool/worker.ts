import { gameIn, rulesOf } from '../../document/history/game.ts';
import type { World } from '../../engine/world.ts';
import type { WorkerFeature } from '../../runtime/worker/feature.ts';
import type { Game } from '../../scene/game.ts';
import { ballsOn, isSettled, numbersOn, POOL_RULES } from './table-rules.ts';

/** The game as the page shows it. */
export interface Score extends Pick<Game, 'shots' | 'pocketed' | 'eightBall' | 'trick'> {
  /** The numbered balls on the table. */
  remaining: number[];
  /** Whether the cue ball is waiting to come back. */
  scratched: boolean;
  /** Set while a numbered ball is. */
  isSpotting?: true;
  /** Set while a shot has yet to be judged. */
  isInPlay?: true;
  /** Set during any of those three. */
  isWaiting?: true;
  /** Set if there is no cue ball, and none is to come back. */
  lacksCue?: true;
  /** Whether a reset would bring every ball back, which it does not in a game that was opened halfway. */
  resetRacks: boolean;
}

declare module '../../runtime/protocol/messages.ts' {
  interface FeatureStatus {
    /** Null unless the scene is a game of pool. */
    score: Score | null;
  }
}

/** `start` is the world that the run began with. */
function scoreOf(world: World, start: World): Score | null {
  if (rulesOf(world) !== POOL_RULES) return null;
  const game = gameIn(world, POOL_RULES);
  const begun = gameIn(start, POOL_RULES);
  const balls = ballsOn(world);
  return {
    shots: game.shots,
    pocketed: game.pocketed.filter((number) => !balls.has(number)),
    eightBall: game.eightBall,
    trick: game.trick,
    remaining: numbersOn(world),
    scratched: game.scratch !== undefined,
    isSpotting: game.spotting && true,
    isInPlay: game.shot && true,
    isWaiting: !isSettled(game) || undefined,
    lacksCue: !(balls.has(0) || game.scratch) || undefined,
    resetRacks: begun.shots === 0 && begun.pocketed.length === 0,
  };
}

export const poolWorker: WorkerFeature = ({ bench }) => ({
  game: POOL_RULES,
  status: () => ({ score: scoreOf(bench.session.world, bench.session.run.last.setup.start.world) }),
});
