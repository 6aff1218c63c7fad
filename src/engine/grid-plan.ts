import { fileIn, GridLevel, UNFILED } from './grid.ts';
import { reroute } from './paths.ts';
import { NONE, PATH_STRIDE, RADIUS, type Spheres } from './spheres.ts';
import type { State } from './state.ts';

// The grid only decides which pairs are looked at, never when they hit, so it can be planned anew at will.

/** So few spheres share one cell: testing every pair is cheaper than crossing cells. */
const HANDFUL = 8;
/** Spheres per cell that balance the cost of crossing cells against the cost of testing pairs. */
const SPHERES_PER_CELL = 0.45;
/** Cell-mates per sphere above which cells are made smaller, and below which they are made larger. */
const CROWDED = 1.2;
const LONELY = 0.03;
/** Keeps cell numbers within 32 bits. */
const MOST_COLUMNS = 1 << 30;
/** Predictions per sphere between two looks at whether the cells still suit. */
const REVIEW_INTERVAL = 40;

interface SizeBand {
  count: number;
  smallest: number;
  largest: number;
}

/** The spheres by doublings of radius, from small to large. */
function sizeOctaves(spheres: Spheres, smallestRadius: number): SizeBand[] {
  const octaves: SizeBand[] = [];
  for (let slot = 0; slot < spheres.size; slot++) {
    if (spheres.removed[slot]) continue;
    const radius = spheres.path[slot * PATH_STRIDE + RADIUS];
    let index = 0;
    for (let top = 1.5 * smallestRadius; radius > top; top *= 2) index++;
    octaves[index] ??= { count: 0, smallest: radius, largest: radius };
    const octave = octaves[index];
    octave.count++;
    octave.smallest = Math.min(octave.smallest, radius);
    octave.largest = Math.max(octave.largest, radius);
  }
  return octaves.filter(Boolean);
}

/** Joins neighbouring octaves, unless a few large spheres would force wide cells on many small ones. */
function sizeBands(state: State): SizeBand[] {
  const bands: SizeBand[] = [];
  for (const octave of sizeOctaves(state.spheres, state.smallestRadius)) {
    const band = bands.at(-1);
    const isAlike = band && octave.largest <= 4 * band.smallest && octave.count * 8 >= band.count;
    if (band && (isAlike || band.count <= HANDFUL)) {
      if (band.count <= HANDFUL) band.smallest = octave.smallest;
      band.count += octave.count;
      band.largest = octave.largest;
    } else bands.push(octave);
  }
  return bands;
}

function tableSpan(state: State): number {
  return 2 * Math.max(state.halfWidth, state.halfHeight);
}

function smallestCell(state: State, level: GridLevel): number {
  // The margin covers rounding in the times at which cells are left.
  return Math.max(2.0001 * level.largestRadius, tableSpan(state) / MOST_COLUMNS);
}

/** Files one level's spheres in cells of the given size. */
function fill(state: State, index: number, cellSize: number): void {
  const level = state.grid.levels[index];
  level.cellSize = Math.max(cellSize, smallestCell(state, level));
  level.columns = Math.ceil((2 * state.halfWidth) / level.cellSize) | 0;
  level.rows = Math.ceil((2 * state.halfHeight) / level.cellSize) | 0;
  // A spare cell on each side keeps the neighbours of one edge off the other.
  const cells = (level.columns + 2) * (level.rows + 2);
  const buckets = 1 << (32 - Math.clz32(Math.min(cells, 4 * level.count + 16) - 1));
  level.mask = buckets - 1;
  // When cells must share buckets, a golden-ratio stride spreads the rows of any patch evenly.
  level.rowStride = cells <= buckets ? level.columns + 2 : Math.floor(buckets * 0.6180339887) | 1;
  if (level.heads.length !== buckets) level.heads = new Int32Array(buckets);
  level.heads.fill(NONE);
  for (let slot = 0; slot < state.spheres.size; slot++) {
    if (state.spheres.gridLevel[slot] === index) fileIn(state, level, slot);
  }
}

/** Ordered pairs of spheres that share a cell. */
function cellMates({ nextInCell, cellX, cellY }: Spheres, level: GridLevel): number {
  let pairs = 0;
  for (let bucket = 0; bucket <= level.mask; bucket++) {
    const first = level.heads[bucket];
    let mates = 0;
    for (let slot = first; slot !== NONE; slot = nextInCell[slot]) {
      if (cellX[slot] === cellX[first] && cellY[slot] === cellY[first]) mates++;
    }
    pairs += mates * (mates - 1);
  }
  return pairs;
}

function canShrink(state: State, level: GridLevel): boolean {
  return level.count > HANDFUL && level.cellSize > smallestCell(state, level);
}

/** The cell size for spheres spread evenly over the table. */
function evenCell(state: State, level: GridLevel): number {
  if (level.count <= HANDFUL) return tableSpan(state);
  return Math.sqrt((4 * state.halfWidth * state.halfHeight * SPHERES_PER_CELL) / level.count);
}

function fitCells(state: State, index: number): void {
  const level = state.grid.levels[index];
  fill(state, index, evenCell(state, level));
  while (canShrink(state, level)) {
    const crowding = cellMates(state.spheres, level) / level.count;
    if (crowding <= CROWDED) break;
    fill(state, index, level.cellSize * Math.sqrt(SPHERES_PER_CELL / crowding));
  }
}

function plan(state: State): void {
  const { grid, spheres } = state;
  grid.levels = sizeBands(state).map(({ count, largest }) =>
    Object.assign(new GridLevel(), { count, largestRadius: largest }),
  );
  for (let slot = 0; slot < spheres.size; slot++) {
    let index = UNFILED;
    if (!spheres.removed[slot]) {
      const radius = spheres.path[slot * PATH_STRIDE + RADIUS];
      for (index = 0; radius > grid.levels[index].largestRadius; ) index++;
      reroute(state, slot);
    }
    spheres.gridLevel[slot] = index;
  }
  for (let index = 0; index < grid.levels.length; index++) fitCells(state, index);
  const finest = Math.min(...grid.levels.map(({ cellSize }) => cellSize));
  for (const level of grid.levels) {
    if (level.cellSize > 2 * finest) level.leash = Math.max(finest, level.largestRadius / 8);
  }
  // The count may double before the next plan.
  const room = 2 * spheres.count + 2;
  if (grid.candidates.length < room) grid.candidates = new Int32Array(room);
  grid.outdated = false;
  grid.plannedCount = spheres.count;
}

/** Whether the spheres have gathered or spread so much that other cells would be quicker. */
function hasStoppedSuiting(state: State, level: GridLevel): boolean {
  const pairs = cellMates(state.spheres, level);
  if (pairs > 1.5 * CROWDED * level.count) return canShrink(state, level);
  return pairs < LONELY * level.count && evenCell(state, level) > 4 * level.cellSize;
}

function findSmallestRadius(state: State): void {
  const { path, removed, size } = state.spheres;
  let smallest = Infinity;
  for (let slot = 0; slot < size; slot++) {
    if (!removed[slot]) smallest = Math.min(smallest, path[slot * PATH_STRIDE + RADIUS]);
  }
  state.smallestRadius = smallest;
  state.sizesChanged = false;
}

/** Makes sure that every sphere is filed, in cells that suit the scene. */
export function updateGrid(state: State): void {
  const { grid } = state;
  if (state.sizesChanged) findSmallestRadius(state);
  if (!grid.outdated && grid.predictionsSinceReview > REVIEW_INTERVAL * (state.spheres.count + 100)) {
    grid.predictionsSinceReview = 0;
    for (let index = 0; index < grid.levels.length; index++) {
      if (hasStoppedSuiting(state, grid.levels[index])) grid.outdated = true;
    }
  }
  if (grid.outdated) plan(state);
}
