import { rulesOf } from '../../document/history/game.ts';
import type { Census } from '../../document/readings/census.ts';
import { type HitWatch, readSettings, watchHardHits } from '../../engine/readout.ts';
import type { HardHit } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import type { WorkerFeature } from '../../runtime/worker/feature.ts';
import type { Click, Timbre } from './messages.ts';

export const MOST_CLICKS_PER_FRAME = 4;
/** A click is at its loudest when it changes a typical sphere's speed by this many radii per second. */
const LOUDEST_JOLT = 40;
const QUIETEST = 0.03;

function timbreOf({ modeA, modeB }: HardHit, hasHardBalls: boolean): Timbre {
  if (modeB === null) return 'rail';
  if (modeA === 'magnetic' && modeB === 'magnetic') return 'magnetic';
  return hasHardBalls || modeA === 'elastic' || modeB === 'elastic' ? 'elastic' : 'inelastic';
}

/** Turns the hardest hits of each frame into clicks. */
export class ClickRecorder {
  private readonly watch: HitWatch;

  constructor(private readonly world: World) {
    this.watch = watchHardHits(world, MOST_CLICKS_PER_FRAME, 'impulse');
  }

  /** The clicks since the last call, loudest first. */
  take(typical: Census['typical']): Click[] {
    const halfWidth = readSettings(this.world).table.width / 2;
    const hasHardBalls = rulesOf(this.world)?.hasHardBalls ?? false;
    return this.watch
      .take()
      .map(
        (hit): Click => ({
          timbre: timbreOf(hit, hasHardBalls),
          loudness: Math.min(1, Math.sqrt(hit.hardness / (typical.mass * typical.radius * LOUDEST_JOLT))),
          pitch: Math.min(2, Math.max(0.5, Math.sqrt(typical.radius / hit.radius))),
          pan: Math.min(1, Math.max(-1, hit.x / halfWidth)),
        }),
      )
      .filter(({ loudness }) => loudness >= QUIETEST);
  }

  stop(): void {
    this.watch.stop();
  }
}

export const soundWorker: WorkerFeature = ({ bench, post }) => {
  let isOn = false;
  let recorder: ClickRecorder | null = null;
  const forget = (): void => {
    recorder?.stop();
    recorder = null;
  };
  return {
    hear(message) {
      if (message.type === 'sound') isOn = message.on;
    },
    observer: {
      beforeStep(world) {
        if (isOn) recorder ??= new ClickRecorder(world);
        else forget();
      },
      forget,
    },
    afterFrame() {
      const clicks = recorder?.take(bench.session.recentCensus.typical);
      if (clicks?.length) post({ type: 'clicks', clicks });
    },
  };
};
