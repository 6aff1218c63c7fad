import { DEFAULT_TABLE } from '../scene/settings.ts';
import type { Vector } from '../scene/types.ts';
import type { Random } from './random.ts';

export interface Size {
  width: number;
  height: number;
}

export const USUAL_TABLE: Size = { width: DEFAULT_TABLE.width, height: DEFAULT_TABLE.height };

/** The distance between the rows of a triangular lattice, in pitches. */
export const ROW_SPACING = Math.sqrt(3) / 2;

/** How much of the slack in its cell a centre may use, each way. Under a half, so that none touch. */
export const JITTER = 0.49;

/** Things that touch start this share of a radius apart, so that rounding cannot sink one into the other. */
export const CLEARANCE = 1e-9;

/** The unit vector at this angle from +x, of up to a turn either way. The built-in sine differs between browsers. */
export function direction(degrees: number): Vector {
  const angle = (degrees * Math.PI) / 180;
  // The series of e^(i·angle), from its last term.
  let { x, y } = { x: 1, y: 0 };
  for (let term = 40; term > 0; term--) [x, y] = [1 - (y * angle) / term, (x * angle) / term];
  return { x, y };
}

/** Rounds up to two significant digits, so that a table that has grown has a tidy size. */
function roundUp(length: number): number {
  let unit = 1;
  let parts = 1;
  while (length / unit >= 100) unit *= 10;
  while (length * parts < 10) parts *= 10;
  return (Math.ceil((length * parts) / unit) * unit) / parts;
}

/** The size, or a larger one of the same shape that is at least this wide and high. */
export function growToHold({ width, height }: Size, neededWidth: number, neededHeight: number): Size {
  const growth = Math.max(neededWidth / width, neededHeight / height);
  return growth <= 1
    ? { width, height }
    : { width: roundUp(width * growth), height: roundUp(height * growth) };
}

/** The size, grown if need be to hold `count` square cells with this side. */
export function growToFit({ width, height }: Size, count: number, pitch: number): Size {
  if (Math.floor(width / pitch) * Math.floor(height / pitch) >= count) return { width, height };
  const columns = Math.min(count, Math.ceil(Math.sqrt((count * width) / height)));
  const rows = Math.ceil(count / columns);
  return {
    width: Math.max(width, roundUp(columns * pitch)),
    height: Math.max(height, roundUp(rows * pitch)),
  };
}

/**
 * Centres for spheres of up to this radius, spread over an area about the origin that has room for
 * them. Each gets a cell of its own, so none overlap and no search is needed.
 */
export function scatter({ width, height }: Size, count: number, radius: number, random: Random): Vector[] {
  const mostColumns = Math.floor(width / (2 * radius));
  const mostRows = Math.floor(height / (2 * radius));
  const squareColumns = Math.ceil(Math.sqrt((count * width) / height));
  const columns = Math.min(mostColumns, count, Math.max(squareColumns, Math.ceil(count / mostRows)));
  const rows = Math.ceil(count / columns);
  const cellWidth = width / columns;
  const cellHeight = height / rows;
  const slack = { x: JITTER * (cellWidth - 2 * radius), y: JITTER * (cellHeight - 2 * radius) };

  const centres: Vector[] = [];
  for (let cell = 0, cells = columns * rows; cell < cells; cell++) {
    // Selection sampling: the cells that stay empty are spread evenly, and exactly `count` are filled.
    if (random.next() * (cells - cell) >= count - centres.length) continue;
    const x = ((cell % columns) + 0.5) * cellWidth - width / 2;
    const y = (Math.floor(cell / columns) + 0.5) * cellHeight - height / 2;
    centres.push({ x: x + random.within(slack.x), y: y + random.within(slack.y) });
  }
  return centres;
}

/** Points of a triangle that opens toward +x, row by row from its tip at the origin. */
export function triangle(count: number, pitch: number): (Vector & { row: number; place: number })[] {
  const points = [];
  for (let row = 0; points.length < count; row++) {
    for (let place = 0; place <= row; place++)
      points.push({ x: row * ROW_SPACING * pitch, y: (place - row / 2) * pitch, row, place });
  }
  return points.slice(0, count);
}

/** Steps along the six sides of a hexagon, in the coordinates of a triangular lattice. */
const HEXAGON_SIDES = [
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
  [1, 0],
  [0, 1],
] as const;

/** Points of a triangular lattice, ring by ring from the origin, and how far the last ring is from it. */
export function hexagon(count: number, pitch: number): { centres: Vector[]; reach: number } {
  const centres: Vector[] = count > 0 ? [{ x: 0, y: 0 }] : [];
  let ring = 0;
  while (centres.length < count) {
    ring++;
    let [along, across] = [ring, 0];
    for (const [stepAlong, stepAcross] of HEXAGON_SIDES) {
      for (let step = 0; step < ring && centres.length < count; step++) {
        centres.push({ x: (along + across / 2) * pitch, y: across * ROW_SPACING * pitch });
        along += stepAlong;
        across += stepAcross;
      }
    }
  }
  return { centres, reach: ring * pitch };
}

/** Points of a triangular lattice, row by row upward from `bottom`, each within `reachAt(y)` of x = 0. */
export function stack(
  count: number,
  pitch: number,
  bottom: number,
  reachAt: (y: number) => number,
): Vector[] {
  const centres: Vector[] = [];
  for (let row = 0; centres.length < count; row++) {
    const y = bottom + row * ROW_SPACING * pitch;
    const shift = (row % 2) / 2;
    const outermost = Math.floor(reachAt(y) / pitch - shift) + shift;
    for (let place = -outermost; place <= outermost; place++) centres.push({ x: place * pitch + 0, y });
  }
  // The last row fills from the middle.
  return centres.sort((a, b) => a.y - b.y || Math.abs(a.x) - Math.abs(b.x)).slice(0, count);
}

/** How many times longer than usual a layout for `capacity` spheres has to be, to hold `count`. */
export function scaleFor(count: number, capacity: number): number {
  return Math.max(1, Math.sqrt(count / capacity));
}
