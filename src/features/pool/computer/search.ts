// Tries ideas one after another, and keeps the one that is worth most under the arm's own error.

import type { World } from '../../../engine/world.ts';
import type { Random } from '../../../presets/random.ts';
import { breaksIn, type Idea, kickIdeas, lastResort, potIdeas, safetyIdeas, variationsOf } from './ideas.ts';
import type { Layout } from './layout.ts';
import type { Skill } from './levels.ts';
import { ghostOf, type Pot } from './pots.ts';
import { bearing, wrapped } from './sight.ts';
import { type Slip, type Stroke, slipped } from './stroke.ts';
import { Trial, type Working } from './trial.ts';
import { mostWorth, WORTH, WORTH_OF_MISS, worthOf } from './worth.ts';

/** The work that each kind of idea may take. No table calls for all of it. */
const BUDGET = { breaks: 100_000, pots: 300_000, variations: 100_000, safeties: 250_000, kicks: 300_000 };
/** Four slips with the mean and the spread of the arm's own, the widest first. */
const SLIPS: Slip[] = [
  { aim: 1.3, speed: -0.55 },
  { aim: -1.3, speed: 0.55 },
  { aim: 0.55, speed: 1.3 },
  { aim: -0.55, speed: -1.3 },
];
/** A true stroke with geometry's chance counts as this many slips. It stands for the rare errors that they lack. */
const WEIGHT_OF_TRUE_STROKE = 3;
/** An idea that cannot beat the best by this much is not worth its trial. */
const NOTICEABLE = 0.05;
/** A ball is aimed well enough within this share of its leeway. */
const TRUE_ENOUGH = 0.15;
const MOST_CORRECTIONS = 2;
/** Radians. Throw is at most the friction between two balls, which is 0.05 as a rule. */
const MOST_THROW = 0.2;

export class Search {
  private best: Idea;
  private bestWorth = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly world: World,
    private readonly layout: Layout,
    private readonly skill: Skill,
  ) {
    this.best = { stroke: lastResort(layout), chance: 0 };
  }

  /** The best so far. */
  get stroke(): Stroke {
    return this.best.stroke;
  }

  *run(random: Random): Working<void> {
    const { world, layout, skill } = this;
    if (layout.game.isBreak) return yield* this.tryAll(breaksIn(world, layout, random), BUDGET.breaks);
    yield* this.tryAll(potIdeas(world, layout, skill), BUDGET.pots);
    if (skill.playsPosition && this.best.pot)
      yield* this.tryAll(variationsOf(this.best, layout), BUDGET.variations);
    if (this.mayGain(mostWorth(skill, layout, false)))
      yield* this.tryAll(safetyIdeas(world, layout, skill), BUDGET.safeties);
    if (this.mayGain(WORTH_OF_MISS)) yield* this.tryAll(kickIdeas(layout, skill), BUDGET.kicks);
  }

  private mayGain(worth: number): boolean {
    return worth > this.bestWorth + NOTICEABLE;
  }

  private *tryAll(ideas: Iterable<Idea>, budget: number): Working<void> {
    let spent = 0;
    for (const idea of ideas) {
      for (const work of this.tryOne(idea)) {
        spent += work;
        yield work;
      }
      if (spent >= budget) return;
    }
  }

  private *tryOne(idea: Idea): Working<void> {
    const { world, layout, skill } = this;
    const { pot, chance } = idea;
    const failure = pot ? WORTH_OF_MISS : WORTH.foul;
    const expected = (worth: number): number => chance * worth + (1 - chance) * Math.min(worth, failure);
    yield 100;
    if (!this.mayGain(expected(mostWorth(skill, layout, Boolean(pot))))) return;
    const trial = yield* pot ? this.aimed(idea.stroke, pot) : Trial.begin(world, layout, idea.stroke);
    let total = WEIGHT_OF_TRUE_STROKE * expected(yield* this.worthOf(trial));
    let weight = WEIGHT_OF_TRUE_STROKE;
    for (const slip of SLIPS) {
      if (total / weight <= this.bestWorth) return;
      total += yield* this.worthOf(yield* Trial.begin(world, layout, slipped(trial.stroke, skill, slip)));
      weight++;
    }
    if (total / weight <= this.bestWorth) return;
    this.best = { ...idea, stroke: trial.stroke };
    this.bestWorth = total / weight;
  }

  private *worthOf(trial: Trial): Working<number> {
    return yield* worthOf(yield* trial.outcome(), trial.world, this.layout, this.skill);
  }

  /** A trial of the pot, with the ghost ball moved round by as much as friction throws the ball off its line. */
  private *aimed(stroke: Stroke, pot: Pot): Working<Trial> {
    const { world, layout } = this;
    let { angle } = pot;
    for (let corrections = 0; ; corrections++) {
      const ghost = ghostOf(layout, pot.ball, angle);
      const trial = yield* Trial.begin(world, layout, { ...stroke, angle: bearing(pot.from, ghost) });
      const thrown = wrapped(((yield* trial.departureOf(pot.ball)) ?? pot.angle) - pot.angle);
      // A ball that is far off its line has met something else already.
      const isThrow = Math.abs(thrown) < MOST_THROW;
      if (!isThrow || Math.abs(thrown) < TRUE_ENOUGH * pot.leeway || corrections === MOST_CORRECTIONS)
        return trial;
      angle -= thrown;
    }
  }
}
