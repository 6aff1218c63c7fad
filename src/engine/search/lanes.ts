import { PATH_STRIDE } from '../store/store.ts';

/** `findPairs` returns once it has found this many, so that its list stays in the cache. */
export const PAIRS_PER_CALL = 2048;
/** Paths that are copied to the kernel at a time, for the same reason. */
export const PATHS_PER_CALL = 256;
/** The kernel reads and writes four numbers at a time, and so a little past the end of a list. */
const SPARE = 16;
/** The kernel keeps a table of its own at the start of the memory. */
const RESERVED_BYTES = 256;

// The fields of the probe, the sphere that `findNear` compares with. The first five are those of a lane.
export const PROBE_X = 0;
export const PROBE_Y = 1;
export const PROBE_TRAVEL_X = 2;
export const PROBE_TRAVEL_Y = 3;
export const PROBE_RADIUS = 4;
/** When to look, and for how long, as shares of the window. */
export const PROBE_FROM = 5;
export const PROBE_DURATION = 6;

/**
 * The search's own copy of the spheres, sorted by cell, in single precision. A place in it is a lane. All
 * arrays lie in one buffer, which may be the kernel's memory; kernel/layout.ts counts on their order.
 */
export class Lanes {
  readonly probe: Float32Array;
  /** What a call has to say beyond its result. */
  readonly answers: Int32Array;
  /** For the kernel: the window and the first grid, and some paths. */
  readonly setting: Float64Array;
  readonly counts: Int32Array;
  readonly paths: Float64Array;
  /** Where the path is at the start of the window, and how far it leads by the end. */
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly travelX: Float32Array;
  readonly travelY: Float32Array;
  /** Enlarged by more than all rounding can hide. */
  readonly radius: Float32Array;
  readonly slot: Int32Array;
  /** By slot: its cell in the first grid, whether it fits there or not, and its lane. */
  readonly cellOf: Int32Array;
  readonly laneOf: Int32Array;
  /** The slots that a filter found and, from `findPairs`, the other slot of each pair. */
  readonly found: Int32Array;
  readonly partners: Int32Array;
  /** By cell: its first lane. The next cell's is the end of it. */
  readonly starts: Int32Array;
  /** For the kernel: five numbers a slot, between the two passes of its sort. */
  readonly unsorted: Float32Array;

  static bytesFor(capacity: number, cells: number): number {
    const words = 15 * capacity + cells + 2 * PAIRS_PER_CALL + 2 * PATHS_PER_CALL * PATH_STRIDE;
    return RESERVED_BYTES + 4 * (words + 24 * SPARE);
  }

  constructor(
    buffer: ArrayBuffer,
    readonly capacity: number,
    readonly cells: number,
  ) {
    let offset = RESERVED_BYTES;
    const take = <View extends ArrayBufferView>(
      Kind: new (buffer: ArrayBuffer, offset: number, length: number) => View,
      length: number,
    ): View => {
      const view = new Kind(buffer, offset, length + SPARE);
      offset += view.byteLength;
      return view;
    };
    this.probe = take(Float32Array, 0);
    this.answers = take(Int32Array, 0);
    this.setting = take(Float64Array, 8);
    this.counts = take(Int32Array, 0);
    this.paths = take(Float64Array, PATHS_PER_CALL * PATH_STRIDE);
    this.x = take(Float32Array, capacity);
    this.y = take(Float32Array, capacity);
    this.travelX = take(Float32Array, capacity);
    this.travelY = take(Float32Array, capacity);
    this.radius = take(Float32Array, capacity);
    this.slot = take(Int32Array, capacity);
    this.cellOf = take(Int32Array, capacity);
    this.laneOf = take(Int32Array, capacity);
    this.found = take(Int32Array, capacity + PAIRS_PER_CALL);
    this.partners = take(Int32Array, capacity + PAIRS_PER_CALL);
    this.starts = take(Int32Array, cells);
    this.unsorted = take(Float32Array, 5 * capacity);
  }
}

/**
 * The broad phase. With d and u the relative position and travel of two lanes, they can touch within a share
 * h of the window only if d·(d + 2h·u) < (ra + rb)². A filter lists every pair that passes, and may list
 * more.
 */
export interface Filter {
  readonly lanes: Lanes;
  /**
   * Compares each lane from `first` up to `end` with those after it in its own and the next cell, and with
   * the three cells above. Returns how many pairs it listed, and leaves in `answers[0]` how far it came.
   */
  findPairs(first: number, end: number, columns: number): number;
  /** Compares the probe with a block of cells. It adds to `count` slots found before, and returns the sum. */
  findNear(firstCell: number, width: number, height: number, columns: number, count: number): number;
}
