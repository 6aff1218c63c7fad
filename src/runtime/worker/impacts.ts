import { type HitWatch, watchHardHits } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';

/** In a larger crowd, single hits cannot be made out. */
const LARGEST_WATCHED_COUNT = 2000;
const MOST_HITS_SHOWN = 16;
/** The jolt, in radii per second, that has strength 1. Radii keep it apart from the scene's scale. */
const FULL_JOLT = 30;
const WEAKEST_SHOWN = 0.15;

/** Collects the hard hits between one frame and the next. */
export class ImpactRecorder {
  private watch: HitWatch | null = null;

  constructor(private readonly world: World) {}

  /** The hardest hits since the last call, laid out as in `Frame.impacts`. */
  take(): Float32Array {
    const numbers: number[] = [];
    for (const { x, y, radius, hardness } of this.watch?.take() ?? []) {
      if (hardness >= WEAKEST_SHOWN * FULL_JOLT)
        numbers.push(x, y, radius, Math.min(1, hardness / FULL_JOLT));
    }
    if (this.world.count > LARGEST_WATCHED_COUNT) this.stop();
    else this.watch ??= watchHardHits(this.world, MOST_HITS_SHOWN, 'jolt');
    return new Float32Array(numbers);
  }

  stop(): void {
    this.watch?.stop();
    this.watch = null;
  }
}
