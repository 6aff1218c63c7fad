import { MODES } from '../../scene/types.ts';
import { COLLISION } from '../impacts/hit.ts';
import { type HitLog, LOG_IMPULSE, LOG_POINT_X, LOG_POINT_Y, LOG_STRIDE } from '../impacts/log.ts';
import { smallerRadius } from '../shapes/pairs.ts';
import { MASS, OBSTACLE, pathAt, RADIUS, type Store } from '../store/store.ts';
import type { HardHit, Hardness } from '../types.ts';

/** Keeps the hardest few collisions of the logs that it reads, and makes no object for the rest. */
export class HardHits {
  /** Hardest first. */
  private kept: HardHit[] = [];
  /** The same for the log that is being read, with each hit's entry in it. */
  private readonly hardness: Float64Array;
  private readonly entries: Int32Array;

  constructor(
    private readonly most: number,
    private readonly measure: Hardness,
  ) {
    this.hardness = new Float64Array(most + 1);
    this.entries = new Int32Array(most + 1);
  }

  read(log: HitLog, store: Store): void {
    const count = this.pick(log, store);
    const earlier = this.kept.length;
    for (let rank = 0; rank < count; rank++) {
      const entry = this.entries[rank];
      const modeB = store.mode[log.b[entry]];
      this.kept.push({
        hardness: this.hardness[rank],
        x: log.numbers[entry * LOG_STRIDE + LOG_POINT_X],
        y: log.numbers[entry * LOG_STRIDE + LOG_POINT_Y],
        radius: smallerRadius(store, log.a[entry], log.b[entry]),
        modeA: MODES[store.mode[log.a[entry]]],
        modeB: modeB === OBSTACLE ? null : MODES[modeB],
      });
    }
    if (earlier > 0 && count > 0)
      this.kept = this.kept.sort((one, other) => other.hardness - one.hardness).slice(0, this.most);
  }

  /** Those since the last call. */
  take(): HardHit[] {
    const { kept } = this;
    this.kept = [];
    return kept;
  }

  /** Ranks the log's hits that are harder than the softest of a full list, and returns how many it ranked. */
  private pick({ a, b, numbers, outcome, size }: HitLog, { path, fixed }: Store): number {
    const { hardness, entries, most } = this;
    const byJolt = this.measure === 'jolt';
    let least = this.kept.length === most ? this.kept[most - 1].hardness : 0;
    let count = 0;
    for (let entry = 0; entry < size; entry++) {
      let value = numbers[entry * LOG_STRIDE + LOG_IMPULSE];
      if (byJolt) {
        const one = pathAt(a[entry]);
        const other = pathAt(b[entry]);
        const lighter = Math.min(
          fixed[a[entry]] ? Infinity : path[one + MASS],
          fixed[b[entry]] ? Infinity : path[other + MASS],
        );
        value /= lighter * Math.min(path[one + RADIUS], path[other + RADIUS]);
      }
      if (value <= least || outcome[entry] !== COLLISION) continue;
      let rank = count;
      for (; rank > 0 && hardness[rank - 1] < value; rank--) {
        hardness[rank] = hardness[rank - 1];
        entries[rank] = entries[rank - 1];
      }
      hardness[rank] = value;
      entries[rank] = entry;
      if (count < most) count++;
      if (count === most) least = hardness[most - 1];
    }
    return count;
  }
}
