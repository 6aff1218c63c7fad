import type { World } from '../engine/world.ts';

const STEPS_PER_SECOND = 60;
/** Seconds. */
export const STEP = 1 / STEPS_PER_SECOND;
/** Times that differ by less than this share of themselves differ only by rounding. */
const ROUNDING = 4 * Number.EPSILON;

/** 0, `every`, twice that and so on, and last of all `seconds` itself. */
export function* sampleTimes(seconds: number, every: number): Generator<number> {
  for (let sample = 0; sample * every < seconds * (1 - ROUNDING); sample++) yield sample * every;
  yield seconds;
}

/** Steps a world by 1/60 s, whichever times it is looked at, so that looking changes nothing. */
export class Stepper {
  readonly #world: World;
  readonly #onStep: (elapsed: number) => void;
  #steps = 0;

  constructor(world: World, onStep: (elapsed: number) => void) {
    this.#world = world;
    this.#onStep = onStep;
  }

  /** The world after this many seconds, which must not fall from call to call. Between steps, it is a copy. */
  worldAt(elapsed: number): World {
    const wholeSteps = Math.floor(elapsed * STEPS_PER_SECOND * (1 + ROUNDING));
    while (this.#steps < wholeSteps) {
      this.#world.step(STEP);
      this.#onStep(++this.#steps * STEP);
    }
    const rest = elapsed - wholeSteps / STEPS_PER_SECOND;
    if (rest <= elapsed * ROUNDING) return this.#world;
    const copy = this.#world.clone();
    copy.step(rest);
    return copy;
  }
}
