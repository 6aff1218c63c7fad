import type { Shot } from '../../document/commands/motion.ts';
import type { Entry } from '../../document/history/entry.ts';
import { perform, workOfLastStep } from '../../document/history/entry.ts';
import { isAtRest } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import type { FixedStepClock } from '../../runtime/worker/clock.ts';
import type { WorkerFeature } from '../../runtime/worker/feature.ts';
import type { Session } from '../../runtime/worker/session.ts';
import { CaromError } from '../../scene/error.ts';
import type { Aiming, Forecast, Track } from './messages.ts';
import { Tracker } from './tracker.ts';

/** In hits, or other work that takes as long: less than a display's frame. A slice has at least one step. */
const WORK_PER_SLICE = 12_000;
const MOST_SLICES = 16;
/** What a step costs besides, however few the spheres. */
const WORK_PER_STEP = 4;
/** How far a forecast looks ahead, in seconds of play. */
const HORIZON = 20;

type Pace = Pick<FixedStepClock, 'speed' | 'stepSeconds'>;

/** Does to a copy of the world just what the session will do to the world itself, a slice of work at a time. */
class Lookahead {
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

/** Keeps the page's forecast true to its newest aim, and to the world and the playback speed as they now are. */
class Forecaster {
  /** An aim that another replaces before its turn is never served. */
  aiming: Aiming | null = null;
  private served: { aiming: Aiming; present: Entry; speed: number } | null = null;
  /** Null once the forecast has looked as far as it will. */
  private lookahead: Lookahead | null = null;

  get isBusy(): boolean {
    return this.lookahead !== null;
  }

  /** A new forecast, or a longer one while the aim rests. Null if the last one is all there is to say. */
  next(session: Session, pace: Pace): Forecast | null {
    const { aiming, served } = this;
    const { present } = session.run;
    const holds = served?.aiming === aiming && served.present === present && served.speed === pace.speed;
    const unfinished = holds ? this.lookahead : null;
    this.served = aiming && { aiming, present, speed: pace.speed };
    this.lookahead = null;
    if (!aiming?.shot || (holds && !unfinished)) return null;
    const { serial, shot, hits } = aiming;
    try {
      const lookahead = unfinished ?? new Lookahead(session, shot, hits, pace);
      const tracks = lookahead.lookFurther();
      if (!lookahead.isFinal) this.lookahead = lookahead;
      return { serial, tracks, isFinal: lookahead.isFinal };
    } catch (error) {
      if (!(error instanceof CaromError)) throw error;
      return { serial, tracks: [], isFinal: true, refusal: error.message };
    }
  }
}

export const aimWorker: WorkerFeature = ({ bench, clock, post }) => {
  const forecaster = new Forecaster();
  const work = (): boolean => {
    const forecast = forecaster.next(bench.session, clock);
    if (forecast) post({ type: 'forecast', forecast });
    return forecaster.isBusy;
  };
  return {
    hear(message) {
      if (message.type === 'aim') forecaster.aiming = message.aiming;
      if (message.type === 'edit' && message.commands.some(({ type }) => type === 'shoot')) {
        // A release may overtake its forecast, which the page shows as the shot is played.
        work();
        forecaster.aiming = null;
      }
    },
    holdsTime: () => forecaster.aiming !== null,
    work,
  };
};
