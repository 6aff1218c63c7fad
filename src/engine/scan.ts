import type { GridLevel } from './grid.ts';
import { CLOCK, PATH_STRIDE, RADIUS, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';
import { considerPair, considerPlainPairs } from './time-of-impact.ts';

// The engine's hottest code. Whether a cell is empty, or a neighbour on course, is a coin toss that the
// processor cannot predict, so lists are built by always writing and only sometimes counting.

/** The quick test takes spheres to be this much larger, so that rounding never hides a hit from it. */
const GENEROUS = 1.000001;
/** Closer than this share of the generous reach, squared, is real overlap rather than a touch. */
const OVERLAPPING = 0.999996;

/** Lists the first sphere of each occupied cell in `grid.candidates`, and returns how many there are. */
function listCells(
  state: State,
  level: GridLevel,
  firstColumn: number,
  lastColumn: number,
  firstRow: number,
  lastRow: number,
): number {
  const { candidates } = state.grid;
  const { heads, mask, rowStride } = level;
  let count = 0;
  for (let row = firstRow; row <= lastRow; row++) {
    const rowStart = Math.imul(row, rowStride);
    for (let column = firstColumn; column <= lastColumn; column++) {
      const first = heads[(rowStart + column) & mask];
      candidates[count] = first;
      count += 1 + (first >> 31);
    }
  }
  return count;
}

/** Looks for hits with the spheres in one row of cells or a 3 × 3 block; in those, no two share a bucket. */
export function scanCells(
  state: State,
  slot: number,
  level: GridLevel,
  firstColumn: number,
  lastColumn: number,
  firstRow: number,
  lastRow: number,
): void {
  const { now } = state;
  const { path, nextInCell } = state.spheres;
  const { candidates } = state.grid;
  const at = slot * PATH_STRIDE;
  const vx = path[at + VX];
  const vy = path[at + VY];
  const x = path[at + X] + vx * (now - path[at + CLOCK]);
  const y = path[at + Y] + vy * (now - path[at + CLOCK]);
  const radius = path[at + RADIUS];
  let count = listCells(state, level, firstColumn, lastColumn, firstRow, lastRow);
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const other = candidates[i];
    const next = nextInCell[other];
    candidates[count] = next;
    count += 1 + (next >> 31);
    const otherAt = other * PATH_STRIDE;
    const elapsed = now - path[otherAt + CLOCK];
    const otherVx = path[otherAt + VX];
    const otherVy = path[otherAt + VY];
    const dx = path[otherAt + X] + otherVx * elapsed - x;
    const dy = path[otherAt + Y] + otherVy * elapsed - y;
    const dvx = otherVx - vx;
    const dvy = otherVy - vy;
    const reach = (radius + path[otherAt + RADIUS]) * GENEROUS;
    const miss = dx * dvy - dy * dvx;
    const isOnCourse = +(dx * dvx + dy * dvy < 0) & +(miss * miss < (dvx * dvx + dvy * dvy) * reach * reach);
    const overlaps = +(dx * dx + dy * dy < OVERLAPPING * reach * reach) & +(other !== slot);
    candidates[kept] = other;
    kept += isOnCourse | overlaps;
  }
  if (kept > 0 && !considerPlainPairs(state, slot, kept)) {
    for (let i = 0; i < kept; i++) considerPair(state, slot, candidates[i]);
  }
}
