import type { Cluster } from './cluster.ts';
import { coverBox, type GridLevel, link, refileRerouted, unlink } from './grid.ts';
import { presentX, presentY } from './paths.ts';
import { scanCells } from './scan.ts';
import { CLOCK, HIT_TIME, MAGNETIC, NONE, PATH_STRIDE, RADIUS, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';
import { PRESSED } from './support.ts';
import { considerRails } from './time-of-impact.ts';

// Each sphere has one next event, of one of these kinds.
export const HIT = 0;
/** Leaving its cell sideways, or up or down. */
export const NEW_COLUMN = 1;
export const NEW_ROW = 2;
/** Reaching the end of its leash. */
export const LEASH = 3;
/** Its cluster has to be posed; only the first member has this event. */
export const POSE = 4;

/** Looks for hits with spheres of other sizes, wherever this one may go before its next event. */
function scanOtherLevels(state: State, slot: number): void {
  const { grid, spheres } = state;
  const own = grid.levels[spheres.gridLevel[slot]];
  const radius = spheres.path[slot * PATH_STRIDE + RADIUS];
  const x = presentX(state, slot);
  const y = presentY(state, slot);
  const range = Math.min(own.leash, own.cellSize);
  grid.left = x - range - radius;
  grid.right = x + range + radius;
  grid.bottom = y - range - radius;
  grid.top = y + range + radius;
  for (let index = 0; index < grid.levels.length; index++) {
    const level = grid.levels[index];
    if (level === own) continue;
    coverBox(state, level);
    for (let row = grid.firstRow; row <= grid.lastRow; row++) {
      scanCells(state, slot, level, grid.firstColumn, grid.lastColumn, row, row);
    }
  }
}

/** Picks a sphere's next event: its hit, unless it has to look around again before that. */
function schedule(state: State, slot: number): void {
  const { spheres, now } = state;
  const { path } = spheres;
  const level = state.grid.levels[spheres.gridLevel[slot]];
  const at = slot * PATH_STRIDE;
  const vx = path[at + VX];
  const vy = path[at + VY];
  let due = path[at + HIT_TIME];
  let kind = HIT;

  // The outermost cells go on past the rails, so they are never left outward.
  const columnEdge = spheres.cellX[slot] + +(vx > 0);
  if (vx !== 0 && columnEdge > 0 && columnEdge < level.columns) {
    const time = path[at + CLOCK] + (columnEdge * level.cellSize - state.halfWidth - path[at + X]) / vx;
    if (time < due) {
      due = time;
      kind = NEW_COLUMN;
    }
  }
  const rowEdge = spheres.cellY[slot] + +(vy > 0);
  if (vy !== 0 && rowEdge > 0 && rowEdge < level.rows) {
    const time = path[at + CLOCK] + (rowEdge * level.cellSize - state.halfHeight - path[at + Y]) / vy;
    if (time < due) {
      due = time;
      kind = NEW_ROW;
    }
  }
  if (level.leash !== Infinity) {
    const time = now + level.leash / Math.max(Math.abs(vx), Math.abs(vy));
    if (time < due) {
      due = time;
      kind = LEASH;
    }
  }
  if (spheres.cluster[slot] !== NONE) {
    const cluster = state.clusters[spheres.cluster[slot]] as Cluster;
    if (cluster.members[0] === slot && cluster.poseDue < due) {
      due = cluster.poseDue;
      kind = POSE;
    }
  }
  spheres.due[slot] = Math.max(due, now);
  spheres.eventKind[slot] = kind;
  state.queue.offer(spheres.due, slot);
}

/** Looks at the other levels, if there are any, and schedules the sphere's next event. */
export function lookFurther(state: State, slot: number): void {
  if (state.grid.levels.length > 1) scanOtherLevels(state, slot);
  schedule(state, slot);
}

/** Whether a sphere in this cell can touch a rail. The last column and row may be slivers. */
function isByRail(level: GridLevel, column: number, row: number): boolean {
  return column === 0 || row === 0 || column >= level.columns - 2 || row >= level.rows - 2;
}

/** Finds a sphere's next event from scratch. */
export function predict(state: State, slot: number): void {
  const { spheres, grid } = state;
  const column = spheres.cellX[slot];
  const row = spheres.cellY[slot];
  const level = grid.levels[spheres.gridLevel[slot]];
  grid.predictionsSinceReview++;
  spheres.path[slot * PATH_STRIDE + HIT_TIME] = Infinity;
  if (isByRail(level, column, row)) considerRails(state, slot);
  scanCells(state, slot, level, column - 1, column + 1, row - 1, row + 1);
  lookFurther(state, slot);
}

/** Moves a sphere into the next cell. Only the three cells beyond that one hold new neighbours. */
export function crossCell(state: State, slot: number): void {
  const { spheres } = state;
  const level = state.grid.levels[spheres.gridLevel[slot]];
  const isSideways = spheres.eventKind[slot] === NEW_COLUMN;
  const direction = spheres.path[slot * PATH_STRIDE + (isSideways ? VX : VY)] > 0 ? 1 : -1;
  state.grid.predictionsSinceReview++;
  unlink(spheres, level, slot);
  if (isSideways) spheres.cellX[slot] += direction;
  else spheres.cellY[slot] += direction;
  link(spheres, level, slot);
  const column = spheres.cellX[slot];
  const row = spheres.cellY[slot];
  if (isByRail(level, column, row)) considerRails(state, slot);
  if (isSideways) scanCells(state, slot, level, column + direction, column + direction, row - 1, row + 1);
  else scanCells(state, slot, level, column - 1, column + 1, row + direction, row + direction);
  lookFurther(state, slot);
}

/** Two such spheres cannot approach fast enough for an event, and any faster one finds them itself. */
function liesQuiet(state: State, slot: number): boolean {
  const { path, support, mode } = state.spheres;
  const vx = path[slot * PATH_STRIDE + VX];
  const vy = path[slot * PATH_STRIDE + VY];
  const isSlow = 4 * (vx * vx + vy * vy) <= state.settleSpeed * state.settleSpeed;
  return support[slot] >= PRESSED && isSlow && mode[slot] !== MAGNETIC;
}

/** Predicts for the spheres whose paths have changed; `isEveryMover` when that is all that can move. */
export function predictRerouted(state: State, isEveryMover: boolean): void {
  const { spheres, rerouted } = state;
  refileRerouted(state);
  for (let i = 0; i < rerouted.size; i++) {
    const slot = rerouted.items[i];
    spheres.rerouted[slot] = 0;
    if (spheres.removed[slot]) continue;
    if (isEveryMover && liesQuiet(state, slot)) {
      spheres.path[slot * PATH_STRIDE + HIT_TIME] = Infinity;
      schedule(state, slot);
    } else predict(state, slot);
  }
  rerouted.size = 0;
}
