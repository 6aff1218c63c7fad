import { MODES } from '../../scene/types.ts';
import { COLLISION } from '../impacts/hit.ts';
import { type HitLog, LOG_IMPULSE, LOG_POINT_X, LOG_POINT_Y, LOG_STRIDE } from '../impacts/log.ts';
import { smallerRadius } from '../shapes/pairs.ts';
import { massOf, type Store } from '../store/store.ts';
import type { HardHit, Hardness } from '../types.ts';

// The fields of a kept hit.
const HARDNESS = 0;
const POINT_X = 1;
const POINT_Y = 2;
const RADIUS = 3;
const MODE_A = 4;
const MODE_B = 5;
const STRIDE = 6;

/** Keeps the hardest few collisions of the logs that it reads, and makes no object for the rest. */
export class HardHits {
  private readonly kept: Float64Array;
  private size = 0;
  /** Once it is full, where the softest is. */
  private softest = 0;

  constructor(
    private readonly most: number,
    private readonly measure: Hardness,
  ) {
    this.kept = new Float64Array(most * STRIDE);
  }

  read(log: HitLog, store: Store): void {
    const { kept } = this;
    const byJolt = this.measure === 'jolt';
    for (let entry = 0; entry < log.size; entry++) {
      const a = log.a[entry];
      const b = log.b[entry];
      let hardness = log.numbers[entry * LOG_STRIDE + LOG_IMPULSE];
      if (byJolt) {
        const lighter = Math.min(
          store.fixed[a] ? Infinity : massOf(store, a),
          store.fixed[b] ? Infinity : massOf(store, b),
        );
        hardness /= lighter * smallerRadius(store, a, b);
      }
      const isFull = this.size === this.most;
      if ((isFull && hardness <= kept[this.softest + HARDNESS]) || log.outcome[entry] !== COLLISION) continue;
      const at = isFull ? this.softest : STRIDE * this.size++;
      kept[at + HARDNESS] = hardness;
      kept[at + POINT_X] = log.numbers[entry * LOG_STRIDE + LOG_POINT_X];
      kept[at + POINT_Y] = log.numbers[entry * LOG_STRIDE + LOG_POINT_Y];
      kept[at + RADIUS] = smallerRadius(store, a, b);
      kept[at + MODE_A] = store.mode[a];
      kept[at + MODE_B] = store.mode[b];
      for (let other = 0; other < STRIDE * this.size; other += STRIDE) {
        if (kept[other + HARDNESS] < kept[this.softest + HARDNESS]) this.softest = other;
      }
    }
  }

  /** Those since the last call, hardest first. */
  take(): HardHit[] {
    const { kept } = this;
    const hits: HardHit[] = [];
    for (let at = 0; at < STRIDE * this.size; at += STRIDE) {
      hits.push({
        hardness: kept[at + HARDNESS],
        x: kept[at + POINT_X],
        y: kept[at + POINT_Y],
        radius: kept[at + RADIUS],
        modeA: MODES[kept[at + MODE_A]],
        modeB: MODES[kept[at + MODE_B]] ?? null,
      });
    }
    this.size = this.softest = 0;
    return hits.sort((one, other) => other.hardness - one.hardness);
  }
}
