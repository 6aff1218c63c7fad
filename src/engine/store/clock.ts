import { ZERO } from './arrays.ts';

/** The engine's own time, in seconds, and the sub-step that it is in. */
export class Clock {
  /** The scene's time after the last sub-step. */
  sceneTime = ZERO;
  /** It is wound back now and then, to keep it precise. */
  now = ZERO;
  /** Add this to `now` for the scene's time. */
  offset = ZERO;
  /** What is left of the caller's step. */
  remaining = ZERO;
  /** The sub-step's length, and what `now` reads at its end. */
  subStep = ZERO;
  subStepEnd = ZERO;
  /** The length that the forces call for, however short the caller's steps are. */
  naturalSubStep = ZERO;

  /** Call at the start of a sub-step. */
  setSubStep(seconds: number): void {
    this.subStep = seconds;
    this.subStepEnd = this.now + seconds;
  }

  /** Seconds since the sub-step began. */
  get elapsed(): number {
    return this.subStep - (this.subStepEnd - this.now);
  }

  /** s². Times gravity, how far a chord is now ahead of the true parabola. */
  get sag(): number {
    return (this.elapsed * (this.subStepEnd - this.now)) / 2;
  }

  /** Seconds since mid sub-step, whose velocity the paths carry. Times gravity, what the true one adds. */
  get sinceMiddle(): number {
    return this.subStep / 2 - (this.subStepEnd - this.now);
  }
}
