import { ZERO } from '../store/arrays.ts';
import { RAIL_COUNT } from '../store/store.ts';
import type { RunningTotals } from '../store/totals.ts';
import { pistonAt } from './piston.ts';
import { Point } from './places.ts';
import type { ShapedTable } from './shape.ts';
/** An impulse on a rail or a wall, in N·s: the whole vector, and the size of its part along the normal. */
export class Blow extends Point {
  size = ZERO;
}

export interface BookedTable extends ShapedTable {
  readonly totals: RunningTotals;
}

/** Books what a rail or a wall has taken. */
export function bookBlow({ totals, walls }: BookedTable, slot: number, blow: Blow): void {
  if (slot < RAIL_COUNT) totals.railImpulse += blow.size;
  else walls.impulses[slot] += blow.size;
  totals.railMomentum.x += blow.x;
  totals.railMomentum.y += blow.y;
}

/** The same for a lasting contact, which may also lift a piston off its stop. */
export function bookLoad(table: BookedTable, slot: number, blow: Blow): void {
  bookBlow(table, slot, blow);
  const piston = pistonAt(table, slot);
  if (piston !== null && piston.seat !== 0) piston.load += blow.x * piston.axisX + blow.y * piston.axisY;
}
