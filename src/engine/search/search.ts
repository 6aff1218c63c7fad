import { Box } from '../shapes/places.ts';
import type { IntList } from '../store/arrays.ts';
import { atLeast } from '../store/arrays.ts';
import type { Table } from '../store/paths.ts';
import { CLOCK, pathAt, RADIUS, RAIL_COUNT, radiusOf, VX, VY, X, Y } from '../store/store.ts';
import { CLOCK_ROUNDING, CONTACT_REACH, PLACE_ROUNDING } from '../tuning.ts';
import type { Grid } from './grid.ts';
import {
  PROBE_DURATION,
  PROBE_FROM,
  PROBE_RADIUS,
  PROBE_TRAVEL_X,
  PROBE_TRAVEL_Y,
  PROBE_X,
  PROBE_Y,
} from './lanes.ts';
import { mostStrays, NOWHERE, Sorter } from './sorter.ts';
import { type SearchOptions, Span } from './span.ts';

/** Writes the box that a sphere sweeps in a span. */
function sweepBox({ store: { path }, settings }: Table, slot: number, { from, to }: Span, out: Box): void {
  const at = pathAt(slot);
  const lag = (from + to) / 2 - path[at + CLOCK];
  const halfDuration = (to - from) / 2 + CLOCK_ROUNDING * to;
  const radius = path[at + RADIUS] + PLACE_ROUNDING * (settings.halfWidth + settings.halfHeight);
  out.x = path[at + X] + path[at + VX] * lag;
  out.y = path[at + Y] + path[at + VY] * lag;
  out.reachX = radius + Math.abs(path[at + VX]) * halfDuration;
  out.reachY = radius + Math.abs(path[at + VY]) * halfDuration;
}

/**
 * The one search for neighbours. It lists candidates, among which are all that matter, in no set order. Exact
 * tests decide from there, so nothing about it shows in a result. It holds for one window of time.
 */
class Search extends Sorter {
  /** Set when too many spheres have left their cells. Nothing can be found until it is opened again. */
  isStale = false;

  /** Rises whenever what it holds stops being good for the world that last used it. */
  serial = 1;

  private laneLimit = 0;
  private readonly instant = new Span();
  /** What the present query covers. */
  private readonly box = new Box();

  /** The answer of the last query. */
  get found(): Int32Array {
    return this.filter.lanes.found;
  }

  /** Opens a window from now, for as long as suits the spheres' speed: at most so many sub-steps. */
  openWindow(table: Table, options: SearchOptions, mostSubSteps: number): void {
    this.mostSubSteps = mostSubSteps;
    this.margin = 0;
    this.window.from = table.clock.now;
    this.window.to = table.clock.subStepEnd;
    this.open(table, options, null);
  }

  /** Opens for `findNear` alone, among these spheres or all. */
  openInstant(table: Table, options: SearchOptions, slots: IntList | null): void {
    this.mostSubSteps = this.margin = 0;
    this.window.from = this.window.to = table.clock.now;
    this.open(table, options, slots);
  }

  /**
   * Opens for a span, with every sphere larger by a margin, and fills a list with two slots for each pair that may
   * touch in it. Some may be there twice.
   */
  listClosePairs(table: Table, options: SearchOptions, span: Span, margin: number, out: IntList): void {
    this.mostSubSteps = 0;
    this.margin = margin;
    this.window.from = span.from;
    this.window.to = span.to;
    this.open(table, options, null);
    const { found, partners, answers, slot } = this.filter.lanes;
    const { endLane, columns } = this.grids[0];
    out.size = 0;
    for (let lane = 0; this.gridCount > 0 && lane < endLane; lane = answers[0]) {
      const count = this.filter.findPairs(lane, endLane, columns);
      out.items = atLeast(out.items, out.size + 2 * count);
      const { items, size } = out;
      for (let pair = 0; pair < count; pair++) {
        items[size + 2 * pair] = partners[pair];
        items[size + 2 * pair + 1] = found[pair];
      }
      out.size += 2 * count;
    }
    for (let lane = this.firstOutlier; lane < this.laneCount; lane++) {
      this.aimAt(table, slot[lane], this.window, false);
      for (let index = this.scanSpheres() - 1; index >= 0; index--) {
        if (found[index] === slot[lane]) continue;
        out.push(slot[lane]);
        out.push(found[index]);
      }
    }
  }

  /** Takes note of a sphere's new path, which holds for `span`, the rest of the window. */
  update(table: Table, slot: number, span: Span): void {
    const { lanes } = this.filter;
    const lane = lanes.laneOf[slot];
    if (lane >= lanes.starts[this.strayCell] || this.staysInCell(table, slot, span)) {
      this.writeLane(table, slot, lane);
    } else if (this.laneCount === this.laneLimit) this.isStale = true;
    else {
      this.clearLane(lane);
      this.addStray(table, slot);
    }
  }

  /**
   * `update` and `findApproaching` in one, for a sphere that plainly stays in the first grid. Otherwise −1.
   */
  updateAndFind(table: Table, slot: number, span: Span, withReach: boolean): number {
    const { kernel } = this;
    if (kernel === null) return -1;
    const { path } = table.store;
    const at = pathAt(slot);
    const vx = path[at + VX];
    const vy = path[at + VY];
    const lag = this.window.from - path[at + CLOCK];
    const x = path[at + X] + vx * lag;
    const y = path[at + Y] + vy * lag;
    const reach = withReach ? CONTACT_REACH : 0;
    const count = kernel.findAround(slot, x, y, vx, vy, path[at + RADIUS], reach, span.from, span.to);
    if (count < 0 || this.gridCount === 1) return count;
    this.aimAt(table, slot, span, withReach);
    return this.scanGrids(1, count);
  }

  /**
   * Lists in `found` what a sphere may touch within the span, maybe twice and maybe itself, and returns how
   * many.
   */
  findApproaching(table: Table, slot: number, span: Span): number {
    this.aimAt(table, slot, span, false);
    return this.scanAll(table);
  }

  /** The same for what is now within CONTACT_REACH of a sphere. */
  findNear(table: Table, slot: number): number {
    const { instant } = this;
    instant.from = instant.to = table.clock.now;
    const count = this.updateAndFind(table, slot, instant, true);
    if (count >= 0) return count;
    this.aimAt(table, slot, instant, true);
    return this.scanAll(table);
  }

  /** Lists the spheres that may reach into a box at any time in the window, maybe twice. */
  findInBox({ settings }: Table, around: Box): number {
    const { box } = this;
    const { probe } = this.filter.lanes;
    const rounding = PLACE_ROUNDING * (settings.halfWidth + settings.halfHeight);
    box.x = probe[PROBE_X] = around.x;
    box.y = probe[PROBE_Y] = around.y;
    box.reachX = around.reachX + rounding;
    box.reachY = around.reachY + rounding;
    // The filter would drop those that move away from the probe, so it is made to let all in these cells pass.
    probe[PROBE_RADIUS] = NOWHERE / 10;
    probe[PROBE_TRAVEL_X] = probe[PROBE_TRAVEL_Y] = probe[PROBE_FROM] = probe[PROBE_DURATION] = 0;
    return this.scanSpheres();
  }

  /**
   * Whether a sphere is in the first grid, where `Filter.findPairs` finds all its pairs with others there.
   */
  isRegular(slot: number): boolean {
    return this.filter.lanes.laneOf[slot] < this.firstOutlier;
  }

  private open(table: Table, options: SearchOptions, slots: IntList | null): void {
    this.sort(table, options, slots);
    this.serial++;
    this.isStale = false;
    this.laneLimit = this.laneCount + mostStrays(table.store.size);
  }

  private staysInCell(table: Table, slot: number, span: Span): boolean {
    let level = 0;
    while (this.filter.lanes.laneOf[slot] >= this.grids[level].endLane) level++;
    const grid = this.grids[level];
    const cell = level === 0 ? this.filter.lanes.cellOf[slot] : this.coarseCellOf[slot] - grid.firstCell;
    const row = (cell / grid.columns) | 0;
    const column = cell - row * grid.columns;
    sweepBox(table, slot, span, this.box);
    return (
      this.box.reachX <= (1 - Math.abs(grid.columnAt(this.box.x) - column - 0.5)) * grid.cellSize &&
      this.box.reachY <= (1 - Math.abs(grid.rowAt(this.box.y) - row - 0.5)) * grid.cellSize
    );
  }

  /** Sets the box and the probe to a sphere's, with or without the reach of a contact. */
  private aimAt(table: Table, slot: number, span: Span, withReach: boolean): void {
    const { probe, x, y, travelX, travelY, radius, laneOf } = this.filter.lanes;
    const { from, to } = this.window;
    const margin = withReach ? CONTACT_REACH * radiusOf(table.store, slot) : 0;
    const lane = laneOf[slot];
    sweepBox(table, slot, span, this.box);
    this.box.reachX += margin + this.margin;
    this.box.reachY += margin + this.margin;
    probe[PROBE_X] = x[lane];
    probe[PROBE_Y] = y[lane];
    probe[PROBE_TRAVEL_X] = travelX[lane];
    probe[PROBE_TRAVEL_Y] = travelY[lane];
    probe[PROBE_RADIUS] = radius[lane] + margin;
    probe[PROBE_FROM] = to > from ? (span.from - from) / (to - from) : 0;
    probe[PROBE_DURATION] = to > from ? (span.to - span.from) / (to - from) : 0;
  }

  private scanSpheres(): number {
    const { filter, strayCell } = this;
    const count = this.scanGrids(0, 0);
    return filter.lanes.starts[strayCell] < this.laneCount
      ? filter.findNear(strayCell, 1, 1, 0, count)
      : count;
  }

  private scanAll({ settings }: Table): number {
    const { box, found } = this;
    let count = this.scanSpheres();
    const isByRail =
      Math.abs(box.x) + box.reachX >= settings.halfWidth ||
      Math.abs(box.y) + box.reachY >= settings.halfHeight;
    if (isByRail) for (let rail = 0; rail < RAIL_COUNT; rail++) found[count++] = rail;
    return count;
  }

  private scanGrids(first: number, count: number): number {
    let sum = count;
    for (let level = first; level < this.gridCount; level++) sum = this.scanGrid(this.grids[level], sum);
    return sum;
  }

  /** Folding never lengthens a distance, so the folded box lies within its reach of its folded middle. */
  private scanGrid(grid: Grid, count: number): number {
    const { width, height, columns } = grid;
    const perMetre = 1 / grid.cellSize;
    const column = grid.columnAt(this.box.x);
    const row = grid.rowAt(this.box.y);
    const across = this.box.reachX * perMetre + 0.5;
    const up = this.box.reachY * perMetre + 0.5;
    const left = column > across ? (column - across) | 0 : 0;
    const right = column + across < width ? (column + across) | 0 : width;
    const bottom = row > up ? (row - up) | 0 : 0;
    const top = row + up < height ? (row + up) | 0 : height;
    const corner = grid.firstCell + bottom * columns + left;
    return this.filter.findNear(corner, right - left + 1, top - bottom + 1, columns, count);
  }
}

/**
 * Nothing in it outlives a sub-step or an edit, so all worlds in a thread share one, and one kernel memory.
 */
export const search: Search = new Search();
