import { rulesOf } from '../../document/history/game.ts';
import type { Census } from '../../document/readings/census.ts';
import { type HitWatch, readSettings, watchHardHits } from '../../engine/readout.ts';
import type { HardHit } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import type { WorkerFeature } from '../../runtime/worker/feature.ts';
import type { Mode } from '../../scene/types.ts';
import { clamp } from '../../scene/vector.ts';

export type Timbre = Mode | 'rail';

/** The sound of one hit. */
export interface Click {
  timbre: Timbre;
  /** From 0 to 1, as the square root of the impulse. */
  loudness: number;
  /** A factor on the timbre's frequencies: smaller spheres ring higher. */
  pitch: number;
  /** From −1 at the left rail to 1 at the right. */
  pan: number;
}

declare module '../../runtime/protocol/messages.ts' {
  interface Notices {
    sound: { on: boolean };
  }
  interface Reports {
    clicks: { clicks: Click[] };
  }
}

export const MOST_CLICKS_PER_FRAME = 4;
/** A click is at its loudest when it changes a typical sphere's speed by this many radii per second. */
const LOUDEST_JOLT = 40;
const QUIETEST = 0.03;

function timbreOf({ modeA, modeB }: HardHit, hasHardBalls: boolean): Timbre {
  if (modeB === null) return 'rail';
  if (modeA === 'magnetic' && modeB === 'magnetic') return 'magnetic';
  return hasHardBalls || modeA === 'elastic' || modeB === 'elastic' ? 'elastic' : 'inelastic';
}

/** The clicks for these hits, in their order, but for those too quiet to hear. */
export function clicksOf(hits: HardHit[], world: World, typical: Census['typical']): Click[] {
  const halfWidth = readSettings(world).table.width / 2;
  const hasHardBalls = rulesOf(world)?.hasHardBalls ?? false;
  const clicks = hits.map((hit) => ({
    timbre: timbreOf(hit, hasHardBalls),
    loudness: Math.min(1, Math.sqrt(hit.hardness / (typical.mass * typical.radius * LOUDEST_JOLT))),
    pitch: clamp(Math.sqrt(typical.radius / hit.radius), 0.5, 2),
    pan: clamp(hit.x / halfWidth, -1, 1),
  }));
  return clicks.filter(({ loudness }) => loudness >= QUIETEST);
}

export const soundWorker: WorkerFeature = ({ bench, post }) => {
  let isOn = false;
  let watch: HitWatch | null = null;
  const forget = (): void => {
    watch?.stop();
    watch = null;
  };
  return {
    hear(message) {
      if (message.type === 'sound') isOn = message.on;
    },
    observer: {
      beforeStep(world) {
        if (isOn) watch ??= watchHardHits(world, MOST_CLICKS_PER_FRAME, 'impulse');
        else forget();
      },
      forget,
    },
    afterFrame() {
      const clicks = watch && clicksOf(watch.take(), bench.session.world, bench.session.recentCensus.typical);
      if (clicks?.length) post({ type: 'clicks', clicks });
    },
  };
};
