import {
  type Filter,
  Lanes,
  PAIRS_PER_CALL,
  PROBE_DURATION,
  PROBE_FROM,
  PROBE_RADIUS,
  PROBE_TRAVEL_X,
  PROBE_TRAVEL_Y,
  PROBE_X,
  PROBE_Y,
} from './lanes.ts';

/** The filter for pages that forbid WebAssembly, and the kernel's test. */
export class PlainFilter implements Filter {
  readonly lanes: Lanes;

  constructor(capacity: number, cells: number) {
    this.lanes = new Lanes(new ArrayBuffer(Lanes.bytesFor(capacity, cells)), capacity, cells);
  }

  findPairs(first: number, end: number, columns: number): number {
    const { probe, x, y, travelX, travelY, radius, slot, cellOf, starts, partners, answers } = this.lanes;
    let count = 0;
    let lane = first;
    probe[PROBE_FROM] = 0;
    probe[PROBE_DURATION] = 1;
    for (; lane < end && count < PAIRS_PER_CALL; lane++) {
      const cell = cellOf[slot[lane]];
      const before = count;
      probe[PROBE_X] = x[lane];
      probe[PROBE_Y] = y[lane];
      probe[PROBE_TRAVEL_X] = travelX[lane];
      probe[PROBE_TRAVEL_Y] = travelY[lane];
      probe[PROBE_RADIUS] = radius[lane];
      count = this.scanRun(lane + 1, starts[cell + 2], count);
      count = this.scanRun(starts[cell + columns - 1], starts[cell + columns + 2], count);
      for (let pair = before; pair < count; pair++) partners[pair] = slot[lane];
    }
    answers[0] = lane;
    return count;
  }

  findNear(firstCell: number, width: number, height: number, columns: number, count: number): number {
    const { starts } = this.lanes;
    let sum = count;
    for (let row = 0, cell = firstCell; row < height; row++, cell += columns) {
      sum = this.scanRun(starts[cell], starts[cell + width], sum);
    }
    return sum;
  }

  private scanRun(first: number, end: number, count: number): number {
    const { probe, x, y, travelX, travelY, radius, slot, found } = this.lanes;
    const twice = 2 * probe[PROBE_DURATION];
    let sum = count;
    for (let lane = first; lane < end; lane++) {
      const ux = travelX[lane] - probe[PROBE_TRAVEL_X];
      const uy = travelY[lane] - probe[PROBE_TRAVEL_Y];
      const dx = x[lane] - probe[PROBE_X] + ux * probe[PROBE_FROM];
      const dy = y[lane] - probe[PROBE_Y] + uy * probe[PROBE_FROM];
      const reach = radius[lane] + probe[PROBE_RADIUS];
      if (!(dx * (dx + twice * ux) + dy * (dy + twice * uy) > reach * reach)) found[sum++] = slot[lane];
    }
    return sum;
  }
}
