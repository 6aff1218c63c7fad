import type { IntList } from '../store/arrays.ts';
import { ZERO } from '../store/arrays.ts';
import { presentX, presentY, type Table } from '../store/paths.ts';
import { pathAt, RADIUS, VX, VY } from '../store/store.ts';
import {
  CELL_SPACING,
  FAST_SPEED,
  LARGEST_IN_GRID,
  LEAST_ALLOWANCE,
  LONG_WINDOW,
  PLACE_ROUNDING,
  TRAVEL_IN_A_CROWD,
} from '../tuning.ts';
import type { Grid } from './grid.ts';
import type { Span } from './span.ts';

const SAMPLES = 32;
/** Each so many spheres raise the speed that a grid is for by their mean speed. */
const LARGE_CROWD = 240_000;
/**
 * One from each equal part of a list, at an irregular place in it, so as not to fall in with rows of spheres.
 */
const PICKS = Float64Array.from(
  { length: SAMPLES },
  (_, part) => (part + ((Math.sqrt(part + 2.5) * 1000) % 1)) / SAMPLES,
);

/** Fits a grid to the most of some spheres, going by a sample of them. */
export class GridPlan {
  private readonly xs = new Float64Array(SAMPLES);
  private readonly ys = new Float64Array(SAMPLES);
  private readonly radii = new Float64Array(SAMPLES);
  private readonly speeds = new Float64Array(SAMPLES);
  private count = 0;
  /** The largest radius, and the greatest speed along an axis, that the grid is for. */
  private radius = ZERO;
  private speed = ZERO;
  /** Metres from one sphere to the next. */
  private spacing = ZERO;

  /** `slots` lists the spheres, or is null for all. In a gas, a few are far faster than any in a sample. */
  sample(table: Table, slots: IntList | null, isGas: boolean): void {
    const { path, firstSphere, size, removed } = table.store;
    const { xs, ys, radii, speeds } = this;
    const length = slots ? slots.size : size - firstSphere;
    for (let sample = 0; sample < SAMPLES; sample++) {
      const index = Math.floor(PICKS[sample] * length);
      let slot = slots ? slots.items[index] : firstSphere + index;
      while (removed[slot]) slot = slot + 1 < size ? slot + 1 : firstSphere;
      const at = pathAt(slot);
      xs[sample] = presentX(table, slot);
      ys[sample] = presentY(table, slot);
      radii[sample] = path[at + RADIUS];
      speeds[sample] = Math.max(Math.abs(path[at + VX]), Math.abs(path[at + VY]));
      insertLast(xs, sample);
      insertLast(ys, sample);
      insertLast(radii, sample);
      insertLast(speeds, sample);
    }
    let largest = SAMPLES - 1;
    while (radii[largest] > LARGEST_IN_GRID * radii[SAMPLES / 8]) largest--;
    this.count = length;
    this.radius = radii[largest];
    // The fastest few are left out of the mean. A larger crowd has more that are far above it.
    let sum = 0;
    for (let sample = 0; sample < SAMPLES - 3; sample++) sum += speeds[sample];
    const fast = isGas ? FAST_SPEED + Math.min(1.5, length / LARGE_CROWD) : 0;
    this.speed = Math.max((fast * sum) / (SAMPLES - 3), 1.25 * speeds[SAMPLES - 3]);
    // Going by the middle three quarters, a few that have strayed far do not count.
    const width = (xs[SAMPLES - 5] - xs[4]) / 0.7;
    const height = (ys[SAMPLES - 5] - ys[4]) / 0.7;
    this.spacing = CELL_SPACING * Math.max(Math.sqrt((width * height) / length), (width + height) / length);
  }

  /**
   * Ends the window before typical spheres have passed their neighbours. In a slow scene it may last for
   * several sub-steps instead, up to `mostSubSteps`.
   */
  fitWindow({ clock }: Table, span: Span, mostSubSteps: number): void {
    const length = clock.subStepEnd - span.from;
    const perSubStep = this.speed * clock.subStep;
    const subSteps = Math.min(mostSubSteps, Math.floor((LONG_WINDOW.travel * this.spacing) / perSubStep));
    const travel = Math.max(TRAVEL_IN_A_CROWD * this.radius, this.spacing / 2);
    // However fast a crowd is, sorting it must not cost more than comparing every pair.
    const parts = Math.min(Math.ceil((this.speed * length) / travel - 0.25), this.count);
    span.to = clock.subStepEnd;
    // The excess keeps the rounding of the clock from ending the window just short of its last sub-step.
    if (subSteps > 1) span.to += (subSteps - 0.999) * clock.subStep;
    else if (parts > 1 && span.from + length / parts > span.from) span.to = span.from + length / parts;
  }

  /** For spheres that turn out to be gathered in clumps. False if the cells are as small as they can be. */
  tighten(): boolean {
    if (this.spacing <= 4 * this.radius) return false;
    this.spacing /= 3;
    return true;
  }

  layOut(table: Table, span: Span, cellScale: number, mostCells: number, grid: Grid): void {
    const { halfWidth, halfHeight } = table.settings;
    const { xs, ys, radius } = this;
    const allowance = Math.max(this.speed * (span.to - span.from), LEAST_ALLOWANCE * radius);
    const rounding = 2 * PLACE_ROUNDING * (halfWidth + halfHeight);
    const cellSize = cellScale * Math.max(2 * (radius + grid.margin + allowance + rounding), this.spacing);
    // The sample falls short of the edges of the crowd. If there are cells enough, they cover the whole
    // table.
    const fitsTable =
      (2 * halfWidth + 3 * cellSize) * (2 * halfHeight + 3 * cellSize) < mostCells * cellSize * cellSize;
    const marginX = fitsTable ? 2 * halfWidth : (xs[SAMPLES - 1] - xs[0]) / 8;
    const marginY = fitsTable ? 2 * halfHeight : (ys[SAMPLES - 1] - ys[0]) / 8;
    grid.cellSize = cellSize;
    grid.left = Math.max(xs[0] - marginX, -halfWidth);
    grid.bottom = Math.max(ys[0] - marginY, -halfHeight);
    const width = Math.max(0, Math.min(xs[SAMPLES - 1] + marginX, halfWidth) - grid.left) / cellSize + 1;
    const height = Math.max(0, Math.min(ys[SAMPLES - 1] + marginY, halfHeight) - grid.bottom) / cellSize + 1;
    const shrink = Math.min(1, Math.sqrt(mostCells / ((width + 2) * (height + 2))));
    grid.width = Math.max(1, Math.min(width * shrink, mostCells / 3 - 3)) | 0;
    grid.height = Math.max(1, Math.min(height, (mostCells - 2) / grid.columns - 2)) | 0;
    grid.wavesX = 1 / (2 * grid.width * cellSize);
    grid.wavesY = 1 / (2 * grid.height * cellSize);
  }
}

/** Moves the number at `last` down to its place among the sorted ones before it. */
function insertLast(sorted: Float64Array, last: number): void {
  const value = sorted[last];
  let at = last;
  for (; at > 0 && sorted[at - 1] > value; at--) sorted[at] = sorted[at - 1];
  sorted[at] = value;
}
