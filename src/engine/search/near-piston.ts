import type { Piston } from '../shapes/piston.ts';
import { Box } from '../shapes/places.ts';
import { IntList } from '../store/arrays.ts';
import type { Table } from '../store/paths.ts';
import { CLOCK, pathAt, VX, VY, X, Y } from '../store/store.ts';
import { DEEPEST_SHOVE, LONGEST_TIE, PISTON_PIECES } from '../tuning.ts';
import { search } from './search.ts';
import { Span } from './span.ts';

// A piston moves, so it is in no grid, and looks for spheres itself. One box around a slanted one would take in
// much of the table, so it looks piece by piece.

const box = new Box();
const instant = new Span();
const touching = new IntList();

export function pieceCount({ halfLength, alongX, alongY }: Piston): number {
  const slant =
    2 * halfLength * Math.max(Math.min(Math.abs(alongX), Math.abs(alongY)), PISTON_PIECES.leastSlant);
  const cells = search.gridCount > 0 ? slant / search.grids[0].cellSize : 0;
  return Math.min(1 + Math.floor(cells / PISTON_PIECES.cells), PISTON_PIECES.most);
}

/** Lists in `search.found` the spheres that a piece may touch within a span, or by a shove. Returns how many. */
export function findNearPiece(table: Table, piston: Piston, slot: number, piece: number, span: Span): number {
  const { path } = table.store;
  const { alongX, alongY } = piston;
  const halfThickness = piston.halfThickness + DEEPEST_SHOVE * table.store.fineRadius;
  const at = pathAt(slot);
  const halfPiece = piston.halfLength / pieceCount(piston);
  const along = (2 * piece + 1) * halfPiece - piston.halfLength;
  const halfSpan = (span.to - span.from) / 2 + LONGEST_TIE;
  const lag = (span.from + span.to) / 2 - path[at + CLOCK];
  box.x = path[at + X] + path[at + VX] * lag + along * alongX;
  box.y = path[at + Y] + path[at + VY] * lag + along * alongY;
  box.reachX = halfThickness + halfPiece * Math.abs(alongX) + halfSpan * Math.abs(path[at + VX]);
  box.reachY = halfThickness + halfPiece * Math.abs(alongY) + halfSpan * Math.abs(path[at + VY]);
  return search.findInBox(table, box);
}

/** The spheres that may touch a piston now, some maybe twice. The list is good until the next call. */
export function spheresOnPiston(table: Table, piston: Piston, slot: number): IntList {
  instant.from = instant.to = table.clock.now;
  touching.size = 0;
  for (let piece = pieceCount(piston) - 1; piece >= 0 && !table.store.removed[slot]; piece--) {
    const count = findNearPiece(table, piston, slot, piece, instant);
    for (let index = 0; index < count; index++) touching.push(search.found[index]);
  }
  return touching;
}
