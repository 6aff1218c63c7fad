// Tries ideas one after another, and keeps the one that is worth most under the arm's own error.

import type { World } from '../../../engine/world.ts';
import { mix, type Random } from '../../../presets/random.ts';
import { sumOver } from '../../../scene/vector.ts';
import { aimedTrial } from './aiming.ts';
import { breakIdeas } from './break-ideas.ts';
import type { Idea } from './idea.ts';
import type { Layout } from './layout.ts';
import { chanceWithin, type Skill } from './levels.ts';
import { potIdeas, variationsOf } from './pot-ideas.ts';
import { kickIdeas, lastResort, safetyIdeas } from './safety-ideas.ts';
import { type Slip, type Stroke, slipped } from './stroke.ts';
import { Trial, type Working } from './trial.ts';
import { mostWorth, WORTH, WORTH_OF_MISS, worthOf } from './worth.ts';

/** The work that each kind of idea may take. All but the break's together take about a second. */
const BUDGET = { breaks: 100_000, pots: 400_000, variations: 100_000, safeties: 250_000, kicks: 300_000 };
/** Four slips with the mean and the spread of the arm's own, the widest first. */
const SLIPS: Slip[] = [
  { aim: 1.3, speed: -0.55 },
  { aim: -1.3, speed: 0.55 },
  { aim: 0.55, speed: 1.3 },
  { aim: -0.55, speed: -1.3 },
];
/** An idea that cannot beat the best by this much is not worth its trial. */
const NOTICEABLE = 0.05;

function meanOf(worths: readonly number[]): number {
  return sumOver(worths, (worth) => worth) / worths.length;
}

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
    if (layout.game.isBreak) return yield* this.tryAll(breakIdeas(world, layout, random), BUDGET.breaks);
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

  /** Geometry says how often an idea comes off, and trials what it is worth when it does and when it does not. */
  private *tryOne(idea: Idea): Working<void> {
    const { world, layout, skill } = this;
    const { pot, chance } = idea;
    const failure = pot ? WORTH_OF_MISS : WORTH.foul;
    if (!this.mayGain(mix(failure, mostWorth(skill, layout, Boolean(pot)), chance))) return;
    // Time may run out before any idea has been tried.
    if (this.bestWorth === Number.NEGATIVE_INFINITY) this.best = idea;
    const trial = yield* aimedTrial(world, layout, idea);
    const onLine = [yield* this.worthOf(trial)];
    const offLine = [Math.min(failure, onLine[0])];
    const worth = (): number => mix(meanOf(offLine), meanOf(onLine), chance);
    for (const slip of SLIPS) {
      if (worth() <= this.bestWorth) return;
      const astray = yield* Trial.begin(world, layout, slipped(trial.stroke, slip, skill, layout.table));
      (chanceWithin(slip.aim, 1) < chance ? onLine : offLine).push(yield* this.worthOf(astray));
    }
    if (worth() <= this.bestWorth) return;
    this.best = { ...idea, stroke: trial.stroke };
    this.bestWorth = worth();
  }

  private *worthOf(trial: Trial): Working<number> {
    return yield* worthOf(yield* trial.outcome(), trial.world, this.layout, this.skill);
  }
}
