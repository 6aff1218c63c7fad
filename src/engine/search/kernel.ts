import type { IntList } from '../store/arrays.ts';
import type { Table } from '../store/paths.ts';
import { PATH_STRIDE } from '../store/store.ts';
import { WasmModule } from '../store/wasm.ts';
import { CLOCK_ROUNDING, LANE_ROUNDING, PLACE_ROUNDING } from '../tuning.ts';
import type { Grid } from './grid.ts';
import { KERNEL_CODE } from './kernel-code.ts';
import { type Filter, Lanes, PAIRS_PER_CALL, PATHS_PER_CALL } from './lanes.ts';
import type { Span } from './span.ts';

interface Exports extends Omit<Filter, 'lanes'> {
  setUp(...numbers: number[]): void;
  /** For the slots from `first` up to `end`, whose paths are in `paths`. */
  countByCell(first: number, end: number): void;
  /** Returns the lanes in use, and leaves the sum of the cells' squared counts in `answers[0]`. */
  findStarts(cellCount: number): number;
  scatter(first: number, end: number): void;
  /**
   * Takes a sphere's path, with its place at the start of the window, and lists what it may touch between two
   * times in the first grid, among the strays and among the rails, maybe twice. Its radius counts as larger
   * by a share. Returns how many, or −1 with nothing done if the sphere is not in that grid or may leave its
   * cell.
   */
  findAround(
    slot: number,
    x: number,
    y: number,
    vx: number,
    vy: number,
    radius: number,
    reachShare: number,
    from: number,
    to: number,
  ): number;
}

const wasm = new WasmModule(KERNEL_CODE);
/** Views of each store's paths, in pieces. They are kept, since making a view allocates. */
const chunksOf = new WeakMap<Float64Array, Float64Array[]>();

function cutIntoChunks(path: Float64Array): Float64Array[] {
  const length = PATHS_PER_CALL * PATH_STRIDE;
  const chunks: Float64Array[] = [];
  for (let at = 0; at < path.length; at += length) chunks.push(path.subarray(at, at + length));
  chunksOf.set(path, chunks);
  return chunks;
}

/**
 * The filter in WebAssembly, with the two passes of the sort into the first grid. It holds no state of any
 * world, and no law: all that it does is list candidates.
 */
export class Kernel implements Filter {
  readonly findPairs: Filter['findPairs'];
  readonly findNear: Filter['findNear'];
  readonly findAround: Exports['findAround'];
  readonly scatter: Exports['scatter'];

  /** Null where WebAssembly cannot be had. */
  static create(capacity: number, cells: number): Kernel | null {
    const instance = wasm.instantiate<Exports>(Lanes.bytesFor(capacity, cells));
    return instance && new Kernel(instance.exports, new Lanes(instance.buffer, capacity, cells));
  }

  private constructor(
    private readonly exports: Exports,
    readonly lanes: Lanes,
  ) {
    const { x, y, found, partners, starts, unsorted } = lanes;
    exports.setUp(
      PAIRS_PER_CALL,
      ...[x, y, found, partners, starts, unsorted].map((array) => array.byteOffset),
    );
    this.findPairs = exports.findPairs;
    this.findNear = exports.findNear;
    this.findAround = exports.findAround;
    this.scatter = exports.scatter;
  }

  /** `Sorter.countByCell` and `findStarts` for all spheres. Returns the sum of the cells' squared counts. */
  countAll(table: Table, span: Span, grid: Grid, rest: IntList, byRail: IntList): number {
    const { path, size, removed } = table.store;
    const { answers, paths, found, partners } = this.lanes;
    const chunks = chunksOf.get(path) ?? cutIntoChunks(path);
    this.describe(table, span, grid);
    answers[0] = answers[1] = 0;
    for (let chunk = 0, first = 0; first < size; chunk++, first += PATHS_PER_CALL) {
      paths.set(chunks[chunk]);
      const end = Math.min(first + PATHS_PER_CALL, size);
      this.exports.countByCell(first, end);
    }
    for (let index = 0; index < answers[0]; index++) if (!removed[found[index]]) rest.push(found[index]);
    for (let index = 0; index < answers[1]; index++) byRail.push(partners[index]);
    grid.endLane = this.exports.findStarts(grid.cellCount);
    return answers[0];
  }

  /** Call once all grids are filled. */
  setStrayCell(cell: number): void {
    this.lanes.counts[3] = cell;
  }

  /** In the order in which kernel/layout.ts names them. */
  private describe({ store, settings }: Table, span: Span, grid: Grid): void {
    const { setting, counts } = this.lanes;
    setting[0] = grid.left;
    setting[1] = grid.bottom;
    setting[2] = grid.wavesX;
    setting[3] = grid.wavesY;
    setting[4] = 2 * grid.width;
    setting[5] = 2 * grid.height;
    setting[6] = settings.halfWidth;
    setting[7] = settings.halfHeight;
    setting[8] = span.from;
    setting[9] = span.to - span.from;
    setting[10] = grid.cellSize;
    setting[11] = PLACE_ROUNDING * (settings.halfWidth + settings.halfHeight);
    setting[12] = CLOCK_ROUNDING * span.to;
    setting[13] = LANE_ROUNDING;
    setting[14] = LANE_ROUNDING * setting[9] + setting[12];
    setting[15] = setting[9] > 1e-300 ? 1 / setting[9] : 0;
    setting[16] = grid.margin;
    counts[0] = grid.columns;
    counts[1] = grid.cellCount;
    counts[2] = store.firstSphere;
  }
}
