import type { World } from '../engine/world.ts';

const STEPS_PER_SECOND = 60;
/** Seconds. */
export const STEP = 1 / STEPS_PER_SECOND;
/** Times that differ by less than this share of themselves differ only by rounding. */
const ROUNDING = 4 * Number.EPSILON;
/** Digits of a sample's time: few enough that three times 0.1 reads 0.3. */
const TIME_DIGITS = 15;

/** The time is as it was asked for, since the world's own clock gathers the rounding of every step. */
export interface Moment {
  time: number;
  world: World;
}

/** Takes a world through a run by steps of 1/60 s, whichever times it is looked at, so that looking changes nothing. */
export class Stepper {
  private readonly start: number;
  private stepsTaken = 0;

  constructor(
    readonly world: World,
    private readonly seconds: number,
    private readonly onStep: (elapsed: number) => void,
  ) {
    this.start = world.time;
  }

  /** The start, each `every` seconds from then, and the end. Between steps, the world is a copy. */
  *samples(every: number): Generator<Moment> {
    for (let sample = 0; sample * every < this.seconds * (1 - ROUNDING); sample++) {
      const elapsed = sample * every;
      const rest = this.stepUpTo(elapsed);
      const world = rest > 0 ? this.world.clone() : this.world;
      if (rest > 0) world.step(rest);
      yield { time: Number((this.start + elapsed).toPrecision(TIME_DIGITS)), world };
    }
    yield this.finish();
  }

  finish(): Moment {
    const rest = this.stepUpTo(this.seconds);
    if (rest > 0) this.world.step(rest);
    return { time: this.start + this.seconds, world: this.world };
  }

  /** Takes the whole steps that fit in so many seconds from the start, and returns the seconds that are left. */
  private stepUpTo(elapsed: number): number {
    const wholeSteps = Math.floor(elapsed * STEPS_PER_SECOND * (1 + ROUNDING));
    while (this.stepsTaken < wholeSteps) {
      this.world.step(STEP);
      this.onStep(++this.stepsTaken * STEP);
    }
    const rest = elapsed - wholeSteps / STEPS_PER_SECOND;
    return rest <= elapsed * ROUNDING ? 0 : rest;
  }
}
