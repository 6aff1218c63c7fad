import { isPool } from '../../document/commands/pool-game.ts';
import type { Census } from '../../document/readings/census.ts';
import { type HitWatch, readSettings, watchHardHits } from '../../engine/readout.ts';
import type { HardHit } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import type { Mode } from '../../scene/types.ts';

export const MOST_CLICKS_PER_FRAME = 4;
/** A click is at its loudest when it changes a typical sphere's speed by this many radii per second. */
const LOUDEST_JOLT = 40;
const QUIETEST = 0.03;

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

function timbreOf({ modeA, modeB }: HardHit, inPool: boolean): Timbre {
  if (modeB === null) return 'rail';
  if (modeA === 'magnetic' && modeB === 'magnetic') return 'magnetic';
  // Pool balls lose a little in a hit, and still clack.
  return inPool || modeA === 'elastic' || modeB === 'elastic' ? 'elastic' : 'inelastic';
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
    return this.watch
      .take()
      .map(
        (hit): Click => ({
          timbre: timbreOf(hit, isPool(this.world)),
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
