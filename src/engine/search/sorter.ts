import { atLeast, IntList, ZERO } from '../store/arrays.ts';
import type { Table } from '../store/paths.ts';
import { CLOCK, NONE, pathAt, RADIUS, VX, VY, X, Y } from '../store/store.ts';
import { CLOCK_ROUNDING, CROWDED, HANDFUL, LANE_ROUNDING, MOST_GRIDS, PLACE_ROUNDING } from '../tuning.ts';
import { Grid } from './grid.ts';
import { Kernel } from './kernel.ts';
import type { Filter } from './lanes.ts';
import { PlainFilter } from './plain-filter.ts';
import { GridPlan } from './plan.ts';
import { type SearchOptions, Span } from './span.ts';

const SPARE_CELLS = 2048;
/** Metres. Its square is still a number in single precision. */
export const NOWHERE = 1e18;

/**
 * Sorts spheres into lanes for one window. The first grid suits most of them. Those too large or too fast for
 * it get a coarser one, and so on, and the last handful are strays, which everything is compared with.
 */
export class Sorter {
  filter: Filter = new PlainFilter(0, 0);
  /** The filter, if it is the kernel and has sorted the first grid. */
  protected kernel: Kernel | null = null;
  readonly window = new Span();
  readonly grids: readonly Grid[] = Array.from({ length: MOST_GRIDS }, () => new Grid());
  gridCount = 0;
  /** The strays are the last lanes, and count as one cell. */
  strayCell = 0;
  laneCount = 0;
  /** The lanes from here on hold what the first grid does not. */
  firstOutlier = 0;
  /** By slot: its cell in a coarser grid. */
  coarseCellOf = new Int32Array(16);
  /** The spheres that may reach a rail. */
  readonly byRail = new IntList();

  private readonly plan = new GridPlan();
  private readonly leftOver = [new IntList(), new IntList()];
  /** How many sub-steps the window may last; 0 if its end is given. */
  protected mostSubSteps = 0;
  /** Metres by which every sphere counts as larger. */
  protected margin = ZERO;
  private usesKernel = false;

  /** Sorts these spheres, or all, for a window. It may move the window's end. */
  sort(table: Table, options: SearchOptions, slots: IntList | null): void {
    const { store } = table;
    this.makeRoom(store.size, options.useKernel);
    const { lanes } = this.filter;
    let left = slots;
    this.kernel = slots === null && this.filter instanceof Kernel ? this.filter : null;
    this.gridCount = this.laneCount = this.strayCell = this.byRail.size = 0;
    while ((left ? left.size : store.count) > HANDFUL && this.gridCount < MOST_GRIDS) {
      left = this.fillGrid(table, options, left);
    }
    this.firstOutlier = this.gridCount > 0 ? this.grids[0].endLane : 0;
    if (this.gridCount === 0) this.kernel = null;
    this.kernel?.setStrayCell(this.strayCell);
    lanes.starts[this.strayCell] = this.laneCount;
    this.endLanes();
    for (let index = 0, length = left ? left.size : store.size - store.firstSphere; index < length; index++) {
      const slot = left ? left.items[index] : store.firstSphere + index;
      if (!store.removed[slot]) this.addStray(table, slot);
    }
  }

  addStray(table: Table, slot: number): void {
    const lane = this.laneCount++;
    this.endLanes();
    this.writeLane(table, slot, lane);
  }

  /** Puts a lane out of everything's reach. */
  clearLane(lane: number): void {
    const { x, y, travelX, travelY, radius, slot } = this.filter.lanes;
    x[lane] = NOWHERE;
    y[lane] = travelX[lane] = travelY[lane] = radius[lane] = slot[lane] = 0;
  }

  /** The kernel reads four lanes at a time, and must find nothing past the last. */
  private endLanes(): void {
    this.filter.lanes.starts[this.strayCell + 1] = this.laneCount;
    for (let lane = this.laneCount; this.kernel !== null && lane < this.laneCount + 4; lane++)
      this.clearLane(lane);
  }

  writeLane({ store: { path } }: Table, slot: number, lane: number): void {
    const { lanes } = this.filter;
    const { from, to } = this.window;
    const at = pathAt(slot);
    const vx = path[at + VX];
    const vy = path[at + VY];
    const x = path[at + X] + vx * (from - path[at + CLOCK]);
    const y = path[at + Y] + vy * (from - path[at + CLOCK]);
    const speed = Math.abs(vx) + Math.abs(vy);
    const radius = path[at + RADIUS] + this.margin;
    const rounding = LANE_ROUNDING * (Math.abs(x) + Math.abs(y) + radius + speed * (to - from));
    lanes.x[lane] = x;
    lanes.y[lane] = y;
    lanes.travelX[lane] = vx * (to - from);
    lanes.travelY[lane] = vy * (to - from);
    lanes.radius[lane] = radius + rounding + speed * (CLOCK_ROUNDING * to);
    lanes.slot[lane] = slot;
    lanes.laneOf[slot] = lane;
  }

  /** Sorts what fits into the next grid, and returns the rest. */
  private fillGrid(table: Table, options: SearchOptions, slots: IntList | null): IntList {
    const { plan, window } = this;
    const { lanes } = this.filter;
    const isFirst = this.gridCount === 0;
    const rest = this.leftOver[this.gridCount & 1];
    const grid = this.grids[this.gridCount++];
    const cellOf = isFirst ? lanes.cellOf : this.coarseCellOf;
    const count = slots ? slots.size : table.store.count;
    const mostCells = Math.min(3 * count + 32, (lanes.cells - this.strayCell) >> (isFirst ? 0 : 1));
    grid.margin = this.margin;
    grid.firstCell = this.strayCell;
    grid.firstLane = this.laneCount;
    plan.sample(table, slots, this.margin === 0);
    const kernel = isFirst ? this.kernel : null;
    let pairs: number;
    do {
      if (isFirst && this.mostSubSteps > 0) plan.fitWindow(table, window, this.mostSubSteps);
      plan.layOut(table, window, options.cellScale, mostCells, grid);
      // The kernel takes four cells at a time.
      lanes.starts.fill(0, grid.firstCell, grid.firstCell + grid.cellCount + 4);
      rest.size = 0;
      if (isFirst) this.byRail.size = 0;
      if (kernel) pairs = kernel.countAll(table, window, grid, rest, this.byRail);
      else {
        this.countByCell(table, grid, slots, cellOf, rest);
        pairs = this.findStarts(grid);
      }
    } while (pairs > CROWDED * (grid.endLane - grid.firstLane) && plan.tighten());
    if (kernel) kernel.scatter(table.store.firstSphere, table.store.size);
    else this.scatter(table, slots, cellOf, rest);
    this.strayCell += grid.cellCount;
    this.laneCount = grid.endLane;
    return rest;
  }

  /** The first pass of a counting sort. Each cell's count goes one place up, in `starts`. */
  private countByCell(
    table: Table,
    grid: Grid,
    slots: IntList | null,
    cellOf: Int32Array,
    rest: IntList,
  ): void {
    const { path, firstSphere, size, removed } = table.store;
    const { halfWidth, halfHeight } = table.settings;
    const { starts } = this.filter.lanes;
    const { from, to } = this.window;
    const { firstCell, columns } = grid;
    const duration = to - from + CLOCK_ROUNDING * to;
    const rounding = PLACE_ROUNDING * (halfWidth + halfHeight) + this.margin;
    const room = grid.cellSize / 2;
    const byRail = this.byRail;
    const isFirst = firstCell === 0;
    for (let index = 0, length = slots ? slots.size : size - firstSphere; index < length; index++) {
      const slot = slots ? slots.items[index] : firstSphere + index;
      const at = pathAt(slot);
      const vx = path[at + VX];
      const vy = path[at + VY];
      const x = path[at + X] + vx * (from - path[at + CLOCK]);
      const y = path[at + Y] + vy * (from - path[at + CLOCK]);
      const reachX = path[at + RADIUS] + rounding + Math.abs(vx) * duration;
      const reachY = path[at + RADIUS] + rounding + Math.abs(vy) * duration;
      const cell = firstCell + (grid.rowAt(y) | 0) * columns + (grid.columnAt(x) | 0);
      cellOf[slot] = cell;
      if (reachX <= room && reachY <= room) {
        starts[cell + 1]++;
        if ((Math.abs(x) + reachX >= halfWidth || Math.abs(y) + reachY >= halfHeight) && isFirst) {
          byRail.push(slot);
        }
      } else if (!removed[slot]) rest.push(slot);
    }
  }

  /** Turns each count into its cell's first lane, still one place up. Returns the sum of their squares. */
  private findStarts(grid: Grid): number {
    const { starts } = this.filter.lanes;
    let lane = grid.firstLane;
    let pairs = 0;
    starts[grid.firstCell] = lane;
    for (let at = grid.firstCell + 1, last = grid.firstCell + grid.cellCount; at <= last; at++) {
      const count = starts[at];
      starts[at] = lane;
      lane = (lane + count) | 0;
      pairs += count * count;
    }
    grid.endLane = lane;
    return pairs;
  }

  /** The second pass. Filling a cell moves its start on to the next cell's, which is where that belongs. */
  private scatter(table: Table, slots: IntList | null, cellOf: Int32Array, rest: IntList): void {
    const { firstSphere, size, count, removed } = table.store;
    const { starts } = this.filter.lanes;
    const hasHoles = size - firstSphere > count;
    let skipped = 0;
    let nextToSkip = rest.size > 0 ? rest.items[0] : NONE;
    for (let index = 0, length = slots ? slots.size : size - firstSphere; index < length; index++) {
      const slot = slots ? slots.items[index] : firstSphere + index;
      if (slot === nextToSkip) nextToSkip = ++skipped < rest.size ? rest.items[skipped] : NONE;
      else if (!(hasHoles && removed[slot])) this.writeLane(table, slot, starts[cellOf[slot] + 1]++);
    }
  }

  private makeRoom(slots: number, useKernel: boolean): void {
    // Strays that leave a grid in mid-window take a second lane.
    const capacity = slots + mostStrays(slots);
    if (capacity <= this.filter.lanes.capacity && useKernel === this.usesKernel) return;
    const roomy = capacity + (capacity >> 2);
    const cells = 4 * roomy + SPARE_CELLS;
    this.filter = (useKernel ? Kernel.create(roomy, cells) : null) ?? new PlainFilter(roomy, cells);
    this.usesKernel = useKernel;
    this.coarseCellOf = atLeast(this.coarseCellOf, roomy);
  }
}

/** Past this many new strays, sorting again is cheaper than comparing everything with them. */
export function mostStrays(slots: number): number {
  return HANDFUL + (Math.sqrt(slots) | 0);
}
