// Corrects geometry's first guess by what trials of it show.

import type { World } from '../../../engine/world.ts';
import type { Idea, Kick } from './idea.ts';
import type { Layout } from './layout.ts';
import { ghostOf, type Pot } from './pots.ts';
import { bearing, wrapped } from './sight.ts';
import type { Stroke } from './stroke.ts';
import { Trial, type Working } from './trial.ts';

const MOST_CORRECTIONS = 3;
/** An aim is true enough when it is off by less than this share of what it could be. */
const TRUE_ENOUGH = 0.15;
/** Radians, and four times the throw of pool balls. A ball that is further off its line has met something else. */
const MOST_THROW = 0.2;

/** The ghost ball moves round by as much as friction throws the object ball off its line. */
function* aimedPot(world: World, layout: Layout, stroke: Stroke, pot: Pot): Working<Trial> {
  let { angle } = pot;
  for (let corrections = 0; ; corrections++) {
    const ghost = ghostOf(layout, pot.ball, angle);
    const trial = yield* Trial.begin(world, layout, { ...stroke, angle: bearing(pot.from, ghost) });
    const thrown = wrapped(((yield* trial.departureOf(pot.ball)) ?? pot.angle) - pot.angle);
    const isOff = Math.abs(thrown) > TRUE_ENOUGH * pot.leeway && Math.abs(thrown) < MOST_THROW;
    if (!isOff || corrections === MOST_CORRECTIONS) return trial;
    angle -= thrown;
  }
}

/** A cushion is no mirror: a rolling ball comes off it up to 13° wide. */
function* aimedKick(world: World, layout: Layout, stroke: Stroke, { ball, length }: Kick): Working<Trial> {
  let { angle } = stroke;
  for (let corrections = 0; ; corrections++) {
    const trial = yield* Trial.begin(world, layout, { ...stroke, angle });
    const miss = yield* trial.missAfterCushion(layout.cue, ball);
    const isOff = Math.abs(miss) > TRUE_ENOUGH * (layout.cue.radius + ball.radius);
    if (!isOff || corrections === MOST_CORRECTIONS) return trial;
    angle -= miss / length;
  }
}

/** A trial of the idea with its aim made true. It may be under way. */
export function aimedTrial(world: World, layout: Layout, { stroke, pot, kick }: Idea): Working<Trial> {
  if (pot) return aimedPot(world, layout, stroke, pot);
  return kick ? aimedKick(world, layout, stroke, kick) : Trial.begin(world, layout, stroke);
}
