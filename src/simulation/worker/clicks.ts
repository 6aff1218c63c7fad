import { readSettings } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import type { Mode, SphereState } from '../../scene/types.ts';
import type { Census } from './census.ts';
import { HitCollector } from './hit-collector.ts';

export const MOST_CLICKS_PER_FRAME = 4;
/** Listening costs an allocation per hit, so a larger crowd is heard for only a share of its frames. */
const LARGEST_HEARD_THROUGHOUT = 10_000;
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

function timbreOf(spheres: SphereState[]): Timbre {
  if (spheres.length < 2) return 'rail';
  if (spheres.every(({ mode }) => mode === 'magnetic')) return 'magnetic';
  return spheres.some(({ mode }) => mode === 'elastic') ? 'elastic' : 'inelastic';
}

/** Turns the hardest hits of each frame into clicks. */
export class ClickRecorder {
  private readonly hits: HitCollector;
  private frame = 0;

  constructor(private readonly world: World) {
    this.hits = new HitCollector(world);
    this.hits.listen(true);
  }

  /** The clicks since the last call, loudest first. */
  take(typical: Census['typical']): Click[] {
    const { hits, world } = this;
    const halfWidth = readSettings(world).table.width / 2;
    hits.listen(++this.frame % Math.max(1, Math.ceil(world.count / LARGEST_HEARD_THROUGHOUT)) === 0);
    return hits
      .take()
      .sort((a, b) => b.impulse - a.impulse)
      .slice(0, MOST_CLICKS_PER_FRAME)
      .map((hit): Click => {
        const spheres = hits.spheresOf(hit);
        const radius = Math.min(...spheres.map((sphere) => sphere.radius));
        return {
          timbre: timbreOf(spheres),
          loudness: Math.min(1, Math.sqrt(hit.impulse / (typical.mass * typical.radius * LOUDEST_JOLT))),
          pitch: Math.min(2, Math.max(0.5, Math.sqrt(typical.radius / radius))),
          pan: Math.min(1, Math.max(-1, hit.point.x / halfWidth)),
        };
      })
      .filter(({ loudness }) => loudness >= QUIETEST);
  }

  stop(): void {
    this.hits.listen(false);
  }
}
