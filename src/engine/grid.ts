import { presentX, presentY } from './paths.ts';
import { NONE, PATH_STRIDE, RADIUS, type Spheres } from './spheres.ts';
import type { State } from './state.ts';

/** The grid level of a sphere that is in no cell. */
export const UNFILED = 255;

/**
 * Square cells for spheres of one band of sizes; a cell is at least as wide as the largest of them.
 * Cells wrap round a table of buckets, so memory follows the count of spheres and not the area.
 */
export class GridLevel {
  largestRadius = 0;
  count = 0;
  cellSize = 0;
  columns = 0;
  rows = 0;
  /** Buckets from one row to the next. */
  rowStride = 0;
  /** The number of buckets, a power of two, less one. */
  mask = 0;
  /** Each bucket's first sphere; `nextInCell` links the rest. */
  heads = new Int32Array(0);
  /** How far a sphere may move before it has to look at the other levels again. */
  leash = Infinity;
}

export class Grid {
  /** From the smallest spheres to the largest. */
  levels: GridLevel[] = [];
  /** Whether the levels no longer suit the spheres or the table. */
  outdated = true;
  plannedCount = 0;
  predictionsSinceReview = 0;

  /** Room for `scanCells` to list every sphere in. */
  candidates = new Int32Array(0);

  // A box on the table, in metres, and the cells of one level that `coverBox` found it to cover.
  left = 0;
  right = 0;
  bottom = 0;
  top = 0;
  firstColumn = 0;
  lastColumn = 0;
  firstRow = 0;
  lastRow = 0;
}

export function bucketOf(level: GridLevel, column: number, row: number): number {
  return (column + Math.imul(row, level.rowStride)) & level.mask;
}

export function link(spheres: Spheres, level: GridLevel, slot: number): void {
  const bucket = bucketOf(level, spheres.cellX[slot], spheres.cellY[slot]);
  spheres.nextInCell[slot] = level.heads[bucket];
  level.heads[bucket] = slot;
}

export function unlink(spheres: Spheres, level: GridLevel, slot: number): void {
  const { nextInCell } = spheres;
  const bucket = bucketOf(level, spheres.cellX[slot], spheres.cellY[slot]);
  let previous = level.heads[bucket];
  if (previous === slot) {
    level.heads[bucket] = nextInCell[slot];
    return;
  }
  while (nextInCell[previous] !== slot) previous = nextInCell[previous];
  nextInCell[previous] = nextInCell[slot];
}

function columnOf(state: State, level: GridLevel, slot: number): number {
  const column = Math.floor((presentX(state, slot) + state.halfWidth) / level.cellSize);
  return (column < 0 ? 0 : column < level.columns ? column : level.columns - 1) | 0;
}

function rowOf(state: State, level: GridLevel, slot: number): number {
  const row = Math.floor((presentY(state, slot) + state.halfHeight) / level.cellSize);
  return (row < 0 ? 0 : row < level.rows ? row : level.rows - 1) | 0;
}

/** Puts a sphere in the cell of this level where it now is. */
export function fileIn(state: State, level: GridLevel, slot: number): void {
  state.spheres.cellX[slot] = columnOf(state, level, slot);
  state.spheres.cellY[slot] = rowOf(state, level, slot);
  link(state.spheres, level, slot);
}

/** Enters a sphere in the grid, or marks the grid as outdated if it has no room for it. */
export function file(state: State, slot: number): void {
  const { grid, spheres } = state;
  const radius = spheres.path[slot * PATH_STRIDE + RADIUS];
  const index = grid.levels.findIndex((level) => radius <= level.largestRadius);
  if (index < 0 || spheres.count > 2 * grid.plannedCount) grid.outdated = true;
  spheres.gridLevel[slot] = grid.outdated ? UNFILED : index;
  if (grid.outdated) return;
  grid.levels[index].count++;
  fileIn(state, grid.levels[index], slot);
}

export function unfile(state: State, slot: number): void {
  const { grid, spheres } = state;
  if (!grid.outdated) {
    const level = grid.levels[spheres.gridLevel[slot]];
    unlink(spheres, level, slot);
    level.count--;
  }
  spheres.gridLevel[slot] = UNFILED;
}

/** Moves a sphere that has jumped to the cell where it now is. */
export function refile(state: State, slot: number): void {
  const { spheres } = state;
  const level = state.grid.levels[spheres.gridLevel[slot]];
  if (
    columnOf(state, level, slot) === spheres.cellX[slot] &&
    rowOf(state, level, slot) === spheres.cellY[slot]
  ) {
    return;
  }
  unlink(spheres, level, slot);
  fileIn(state, level, slot);
}

export function refileRerouted(state: State): void {
  const { items, size } = state.rerouted;
  for (let i = 0; i < size; i++) if (!state.spheres.removed[items[i]]) refile(state, items[i]);
}

/** Finds the cells of a level that hold every sphere that reaches into the grid's box. */
export function coverBox(state: State, level: GridLevel): void {
  const { grid, halfWidth, halfHeight } = state;
  const { largestRadius, columns, rows } = level;
  const perMetre = 1 / level.cellSize;
  const left = (grid.left - largestRadius + halfWidth) * perMetre;
  const right = (grid.right + largestRadius + halfWidth) * perMetre;
  const bottom = (grid.bottom - largestRadius + halfHeight) * perMetre;
  const top = (grid.top + largestRadius + halfHeight) * perMetre;
  grid.firstColumn = left < 0 ? 0 : left < columns ? left | 0 : columns - 1;
  grid.lastColumn = right < 0 ? 0 : right < columns ? right | 0 : columns - 1;
  grid.firstRow = bottom < 0 ? 0 : bottom < rows ? bottom | 0 : rows - 1;
  grid.lastRow = top < 0 ? 0 : top < rows ? top | 0 : rows - 1;
  // With more cells than buckets, one pass over the buckets is the shorter way.
  if ((grid.lastColumn - grid.firstColumn + 1) * (grid.lastRow - grid.firstRow + 1) > level.mask + 1) {
    grid.firstColumn = grid.firstRow = grid.lastRow = 0;
    grid.lastColumn = level.mask;
  }
}

/**
 * Lists in `state.nearby` the spheres whose gap to this one is under `margin` times the smaller radius.
 * One may be listed twice.
 */
export function findNearby(state: State, slot: number, margin: number): void {
  const { grid, nearby } = state;
  const { path, nextInCell } = state.spheres;
  const x = presentX(state, slot);
  const y = presentY(state, slot);
  const radius = path[slot * PATH_STRIDE + RADIUS];
  nearby.size = 0;
  for (let index = 0; index < grid.levels.length; index++) {
    const level = grid.levels[index];
    const range = radius + margin * Math.min(radius, level.largestRadius);
    grid.left = x - range;
    grid.right = x + range;
    grid.bottom = y - range;
    grid.top = y + range;
    coverBox(state, level);
    for (let row = grid.firstRow; row <= grid.lastRow; row++) {
      for (let column = grid.firstColumn; column <= grid.lastColumn; column++) {
        for (
          let other = level.heads[bucketOf(level, column, row)];
          other !== NONE;
          other = nextInCell[other]
        ) {
          const otherRadius = path[other * PATH_STRIDE + RADIUS];
          const reach = radius + otherRadius + margin * Math.min(radius, otherRadius);
          const dx = presentX(state, other) - x;
          const dy = presentY(state, other) - y;
          if (dx * dx + dy * dy < reach * reach && other !== slot) nearby.push(other);
        }
      }
    }
  }
}
