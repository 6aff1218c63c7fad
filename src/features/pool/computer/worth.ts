// What the outcome of a shot is worth to the player who made it.

import type { World } from '../../../engine/world.ts';
import type { EightBall } from '../../../scene/game.ts';
import { EIGHT } from '../../../scene/pool-balls.ts';
import { ballsOn } from '../table-rules.ts';
import { type Layout, layoutOf } from './layout.ts';
import { SKILLS, type Skill } from './levels.ts';
import { potsIn } from './pots.ts';
import { isClear } from './sight.ts';
import type { Working } from './trial.ts';

/** The unit is what a sure next pot is worth to the player at the table. */
export const WORTH = {
  win: 2,
  loss: -5,
  foul: -1.5,
  /** For a pot, beside the position that it leaves. */
  pot: 0.7,
};
/** What is taken for the position of a table that has not been looked at. */
const USUAL_POSITION = 0.6;
/** A position is judged with a middling arm, to which an easy pot and a fair one are not both certain. */
const JUDGING_ERROR = SKILLS.medium.aimError;
/** The share of a position that is its likeliest pot. The rest is a second ball to fall back on. */
const FIRST_CHOICE = 0.8;
/** The position of a player who cannot hit any ball directly, and may well foul. */
const SNOOKERED = -0.3;

/** A legal shot that pots nothing, when it is not known where the balls will stop. */
export const WORTH_OF_MISS = -USUAL_POSITION;

/** How well the table lies for the player whose turn it is, up to 1. */
function positionIn(layout: Layout): number {
  const [first, ...others] = potsIn(layout, JUDGING_ERROR);
  if (!first) return layout.targets.some((ball) => isClear(layout, layout.cue, ball, ball)) ? 0 : SNOOKERED;
  const second = layout.targets.length > 1 ? others.find(({ ball }) => ball !== first.ball) : first;
  return FIRST_CHOICE * first.chance + (1 - FIRST_CHOICE) * (second?.chance ?? 0);
}

/** The most that a shot can be worth if it pots, and if it does not. */
export function mostWorth({ playsPosition }: Skill, { targets }: Layout, pots: boolean): number {
  if (!pots) return playsPosition ? -SNOOKERED : WORTH_OF_MISS;
  if (targets.every(({ number }) => number === EIGHT)) return WORTH.win;
  return WORTH.pot + (playsPosition ? 1 : USUAL_POSITION);
}

/** `game` and `world` are as a shot from `before` has left them. */
export function* worthOf(game: EightBall, world: World, before: Layout, skill: Skill): Working<number> {
  const player = before.game.turn;
  if (game.winner !== undefined) return game.winner === player ? WORTH.win : WORTH.loss;
  if (game.last?.foul) return WORTH.foul;
  let position = USUAL_POSITION;
  if (skill.playsPosition && ballsOn(world).has(0)) {
    const layout = layoutOf(world, game, before);
    position = positionIn(layout);
    // Each thing that may be in a target's way takes about as long as a hit.
    yield layout.targets.length * (layout.balls.length + layout.cushions.length);
  }
  return game.turn === player ? WORTH.pot + position : -position;
}
