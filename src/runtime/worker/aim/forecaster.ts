import type { Entry } from '../../../document/history/entry.ts';
import { CaromError } from '../../../scene/error.ts';
import type { Aiming, Forecast } from '../../protocol/forecast.ts';
import type { Session } from '../session.ts';
import { Foresight, type Pace } from './foresight.ts';

/** Keeps the page's forecast true to its newest aim, and to the world and the playback speed as they now are. */
export class Forecaster {
  /** An aim that another replaces before its turn is never served. */
  aiming: Aiming | null = null;
  private served: { aiming: Aiming; present: Entry; speed: number } | null = null;
  /** Null once it has looked as far as it will. */
  private foresight: Foresight | null = null;

  get isBusy(): boolean {
    return this.foresight !== null;
  }

  /** A new forecast, or a longer one while the aim rests. Null if the last one is all there is to say. */
  next(session: Session, pace: Pace): Forecast | null {
    const { aiming, served } = this;
    const { present } = session.run;
    const holds = served?.aiming === aiming && served.present === present && served.speed === pace.speed;
    const unfinished = holds ? this.foresight : null;
    this.served = aiming && { aiming, present, speed: pace.speed };
    this.foresight = null;
    if (!aiming?.shot || (holds && !unfinished)) return null;
    const { serial, shot, hits } = aiming;
    try {
      const foresight = unfinished ?? new Foresight(session, shot, hits, pace);
      const tracks = foresight.lookFurther();
      if (!foresight.isFinal) this.foresight = foresight;
      return { serial, tracks, isFinal: foresight.isFinal };
    } catch (error) {
      if (!(error instanceof CaromError)) throw error;
      return { serial, tracks: [], isFinal: true, refusal: error.message };
    }
  }
}
