// A model of a beginner at eight-ball. It tries nothing out, so it knows nothing of throw or of where the cue ball goes.

import { placeOnCloth } from '../../src/document/commands/motion.ts';
import type { World } from '../../src/engine/world.ts';
import { gameToPlay, type Layout, layoutOf } from '../../src/features/pool/computer/layout.ts';
import { ghostOf, likeliestFirst, linesIn, potFrom } from '../../src/features/pool/computer/pots.ts';
import { along, bearing, isClear } from '../../src/features/pool/computer/sight.ts';
import { planOf, type Stroke } from '../../src/features/pool/computer/stroke.ts';
import { headSpotOn } from '../../src/presets/pool-table.ts';
import { Random } from '../../src/presets/random.ts';
import type { EightBall } from '../../src/scene/game.ts';
import { distance, plus } from '../../src/scene/vector.ts';
import type { Contestant } from './pool-match.ts';

/** The standard deviation of its aim: one degree. */
const AIM_ERROR = Math.PI / 180;
const SPEED = { usual: 2, break: 6 };
/** With ball in hand, the cue ball goes this many metres straight behind the ghost ball. */
const IN_HAND_RANGE = 0.25;

/** At the ghost ball of the easiest pot; with none, full at the nearest ball that it can see, or else at the nearest. */
function strokeIn(world: World, layout: Layout): Stroke {
  const { cue, game, targets, table } = layout;
  if (game.isBreak) return { place: { x: headSpotOn(table.width), y: 0 }, angle: 0, speed: SPEED.break };
  const pots = linesIn(layout).map((line) => {
    const behind = plus(ghostOf(layout, line.ball, line.angle), along(line.angle), -IN_HAND_RANGE);
    const from = game.inHand ? placeOnCloth(world, behind, cue.radius, [cue.id]) : cue;
    return from && potFrom(layout, line, from, AIM_ERROR);
  });
  const [pot] = likeliestFirst(pots);
  if (pot) {
    const angle = bearing(pot.from, ghostOf(layout, pot.ball, pot.angle));
    return { place: game.inHand ? pot.from : undefined, angle, speed: SPEED.usual };
  }
  const nearest = targets.toSorted((a, b) => distance(a, cue) - distance(b, cue));
  const ball = nearest.find((target) => isClear(layout, cue, target, target)) ?? nearest[0];
  return { angle: bearing(cue, ball), speed: SPEED.usual };
}

export function beginner(): Contestant {
  const random = new Random(1);
  return (world) => {
    const layout = layoutOf(world, gameToPlay(world) as EightBall);
    const stroke = strokeIn(world, layout);
    return planOf({ ...stroke, angle: stroke.angle + random.gaussian(AIM_ERROR).x }, layout.cue.id);
  };
}
