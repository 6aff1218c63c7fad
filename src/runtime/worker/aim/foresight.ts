import type { Shot } from '../../../document/commands/shot.ts';
import { perform, workOfLastStep } from '../../../document/history/entry.ts';
import { isAtRest } from '../../../engine/readout.ts';
import type { World } from '../../../engine/world.ts';
import type { Track } from '../../protocol/forecast.ts';
import type { FixedStepClock } from '../clock.ts';
import type { Session } from '../session.ts';
import { Tracker } from './tracker.ts';

/** In hits, or other work that takes as long: less than a display's frame. A slice has at least one step. */
export const WORK_PER_SLICE = 12_000;
export const MOST_SLICES = 16;
/** What a step costs besides, however few the spheres. */
const WORK_PER_STEP = 4;
/** Seconds of play. */
const HORIZON = 20;

export type Pace = Pick<FixedStepClock, 'speed' | 'stepSeconds'>;

/** Does to a copy of the world just what the session will do to the world itself, a slice of work at a time. */
export class Foresight {
  isFinal = false;
  private readonly world: World;
  private readonly tracker: Tracker;
  private readonly stepSeconds: number;
  /** In simulated seconds. */
  private readonly until: number;
  private slices = 0;

  constructor(session: Session, shot: Shot, hits: number, { speed, stepSeconds }: Pace) {
    this.world = session.world.clone();
    for (const command of [shot, ...session.hands.releaseStrays()]) perform(this.world, command);
    this.tracker = new Tracker(this.world, shot.id, hits);
    this.stepSeconds = stepSeconds;
    this.until = this.world.time + HORIZON * Math.max(1, speed);
  }

  /** All that is known after one more slice. */
  lookFurther(): Track[] {
    const { world, tracker } = this;
    for (let work = 0; work < WORK_PER_SLICE && !this.isFinal; ) {
      perform(world, { type: 'step', seconds: this.stepSeconds });
      work += WORK_PER_STEP + workOfLastStep(world);
      tracker.note();
      this.isFinal = tracker.isDone || isAtRest(world) || world.time >= this.until;
    }
    this.isFinal ||= ++this.slices === MOST_SLICES;
    return tracker.tracks;
  }
}
