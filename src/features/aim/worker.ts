import type { Shot } from '../../document/commands/motion.ts';
import { perform, workOfLastStep } from '../../document/history/entry.ts';
import { isAtRest } from '../../engine/readout.ts';
import type { WorkerContext, WorkerFeature } from '../../runtime/worker/feature.ts';
import { CaromError } from '../../scene/error.ts';
import type { Aiming, Forecast } from './messages.ts';
import { Tracker } from './tracker.ts';

/** In hits, or other work that takes as long: less than a display's frame. A slice has at least one step. */
const WORK_PER_SLICE = 12_000;
const MOST_SLICES = 16;
/** What a step costs besides, however few the spheres. */
const WORK_PER_STEP = 4;
/** How far a forecast looks ahead, in seconds of play. */
const HORIZON = 30;

/** Does to a copy of the world just what the session will do to the world itself, a slice of work at a time. */
function* forecastsOf(shot: Shot, aiming: Aiming, { bench, clock }: WorkerContext): Generator<Forecast> {
  const { hits, serial } = aiming;
  try {
    const world = bench.session.world.clone();
    for (const command of [shot, ...bench.session.hands.releaseStrays()]) perform(world, command);
    const tracker = new Tracker(world, shot.id, hits);
    const until = world.time + HORIZON * Math.max(1, clock.speed);
    for (let slices = 1, isFinal = false; !isFinal; slices++) {
      for (let work = 0; work < WORK_PER_SLICE && !isFinal; ) {
        perform(world, { type: 'step', seconds: clock.stepSeconds });
        work += WORK_PER_STEP + workOfLastStep(world);
        tracker.note();
        isFinal = tracker.isDone || isAtRest(world) || world.time >= until;
      }
      isFinal ||= slices === MOST_SLICES;
      yield { serial, tracks: tracker.tracks, isFinal };
    }
  } catch (error) {
    if (!(error instanceof CaromError)) throw error;
    yield { serial, tracks: [], isFinal: true, refusal: error.message };
  }
}

/** Keeps the page's forecast true to its newest aim, and to the world and the playback speed as they now are. */
export const aimWorker: WorkerFeature = (context) => {
  /** An aim that another replaces before its turn is never served. */
  let aiming: Aiming | null = null;
  /** What `forecasts` were begun for. */
  let served: unknown[] = [];
  let forecasts: Generator<Forecast> | undefined;
  const work = (): boolean => {
    const { world, run } = context.bench.session;
    // A cue stands by only while nothing goes anywhere, so the time that passes changes no shot.
    const moment = aiming?.letsTimeRun
      ? [run.present.edits, isAtRest(world), world.count].join()
      : run.present;
    const wanted = aiming ? [aiming, world, moment, context.clock.speed] : [null];
    if (wanted.some((part, at) => part !== served[at]))
      forecasts = aiming?.shot ? forecastsOf(aiming.shot, aiming, context) : undefined;
    served = wanted;
    const forecast: Forecast | undefined = forecasts?.next().value;
    if (forecast) context.post({ type: 'forecast', forecast });
    return forecast?.isFinal === false;
  };
  return {
    hear(message) {
      if (message.type === 'aim') aiming = message.aiming;
      if (message.type === 'edit' && message.commands.some(({ type }) => type === 'shoot')) {
        // A release may overtake its forecast, which the page shows as the shot is played.
        work();
        aiming = null;
      }
    },
    holdsTime: () => aiming !== null && !aiming.letsTimeRun,
    work,
  };
};
