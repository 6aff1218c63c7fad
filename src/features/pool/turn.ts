import type { Core } from '../../editor/state/core.ts';
import type { EditorState, Turn } from '../../editor/state/state.ts';
import type { Player } from '../../scene/game.ts';
import { BALL_COUNT, CUE_LABEL } from '../../scene/pool-balls.ts';
import type { Level } from '../../scene/view.ts';
import { targetsOf } from './eight-ball.ts';
import type { Score } from './worker.ts';

/** The m/s that the cue begins with. */
const SPEED = { break: 8, other: 2 };
export const NO_CUE_BALL = 'There is no cue ball.';
export const COMPUTER: Player = 1;

/** Null unless the scene is shown as pool. */
export function scoreIn({ instruments, status }: EditorState): Score | null {
  return (instruments.pool && status?.score) || null;
}

/** The computer's level if it is the computer's turn; else null. */
export function computerToPlay(state: EditorState): Level | null {
  const game = scoreIn(state)?.eightBall;
  const { opponent } = state.instruments;
  return game?.turn === COMPUTER && game.winner === undefined && opponent !== 'friend' ? opponent : null;
}

function barIn(state: EditorState, score: Score): string | null {
  const { eightBall, trick } = score;
  if (!eightBall && !trick) return null;
  if (eightBall?.winner !== undefined) return 'The game is over.';
  if (trick?.isMade !== undefined) return 'A trick is one shot. Press Retry for another.';
  if (score.isWaiting) return 'Wait for the balls to stop, or press X.';
  if (score.lacksCue) return NO_CUE_BALL;
  return computerToPlay(state) && 'It is the computer’s turn.';
}

function turnIn(state: EditorState): Turn | null {
  const score = scoreIn(state);
  if (!score) return null;
  const { eightBall, trick, shots, remaining } = score;
  const isBreak = eightBall?.isBreak ?? (shots === 0 && remaining.length === BALL_COUNT);
  return {
    bar: barIn(state, score),
    // A table with no cue ball at all only has the look of pool.
    shootable: score.lacksCue ? null : [CUE_LABEL],
    targets: eightBall ? targetsOf(eightBall, remaining).map(String) : null,
    hasOwnTargets: eightBall?.solids !== undefined,
    speed: isBreak ? SPEED.break : SPEED.other,
    isJudged: Boolean(eightBall ?? trick),
    hint: eightBall?.inHand && !isBreak ? 'Ball in hand: drag the arrows to place the cue ball' : undefined,
  };
}

/** Keeps `turn` true to the game on the table. */
export function followTurn(state: Core['state']): void {
  state.watch(['status', 'instruments'], (current) => {
    const turn = turnIn(current);
    if (JSON.stringify(turn) !== JSON.stringify(current.turn)) state.update({ turn });
  });
}
