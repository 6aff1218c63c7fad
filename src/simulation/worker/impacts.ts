import type { Collision } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { HitCollector } from './hit-collector.ts';

/** Listening costs an allocation per hit, and in a larger crowd single hits cannot be made out anyway. */
const LARGEST_WATCHED_COUNT = 2000;
const MOST_HITS_SHOWN = 16;
/** The jolt, in radii per second, that has strength 1. Radii keep it apart from the scene's scale. */
const FULL_JOLT = 30;
const WEAKEST_SHOWN = 0.15;

/** Collects the hard hits between one frame and the next. */
export class ImpactRecorder {
  private readonly hits: HitCollector;

  constructor(private readonly world: World) {
    this.hits = new HitCollector(world);
  }

  /** The hardest hits since the last call, laid out as in `Frame.impacts`. */
  take(): Float32Array {
    const impacts = this.hits
      .take()
      .map((hit) => this.weigh(hit))
      .filter(({ strength }) => strength >= WEAKEST_SHOWN)
      .sort((a, b) => b.strength - a.strength)
      .slice(0, MOST_HITS_SHOWN);
    this.hits.listen(this.world.count <= LARGEST_WATCHED_COUNT);
    return new Float32Array(impacts.flatMap(({ x, y, radius, strength }) => [x, y, radius, strength]));
  }

  stop(): void {
    this.hits.listen(false);
  }

  private weigh(hit: Collision): Record<'x' | 'y' | 'radius' | 'strength', number> {
    const { point, impulse } = hit;
    const spheres = this.hits.spheresOf(hit);
    const radius = Math.min(...spheres.map((sphere) => sphere.radius));
    const jolt = impulse * Math.max(0, ...spheres.map((sphere) => sphere.inverseMass));
    return { ...point, radius, strength: Math.min(1, jolt / radius / FULL_JOLT) };
  }
}
