import { collectWalls } from '../shapes/clearance.ts';
import { Sweep } from '../shapes/places.ts';
import type { ShapedTable } from '../shapes/shape.ts';
import { IntList } from '../store/arrays.ts';
import { catchUp, presentX, presentY, pushInside, type Table } from '../store/paths.ts';
import { isMovable, massOf, NONE, pathAt, radiusOf, X, Y } from '../store/store.ts';
import { PLACED, raiseSupport } from '../store/support.ts';
import { HEAP_SIZE, SLOP } from '../tuning.ts';

/** Lays spheres out in a square around their centre of mass, or in as much of one as the table holds. */
function spread(table: Table, slots: number[]): void {
  const { store, settings } = table;
  const { path } = store;
  const sum = (term: (slot: number) => number): number =>
    slots.reduce((total, slot) => total + term(slot), 0);
  for (const slot of slots) catchUp(table, slot);
  const area = sum((slot) => 4 * radiusOf(store, slot) * radiusOf(store, slot));
  const height = Math.min(2 * settings.halfHeight, area / Math.min(2 * settings.halfWidth, Math.sqrt(area)));
  const width = Math.min(2 * settings.halfWidth, area / height);
  const columns = Math.max(1, Math.floor(Math.sqrt((slots.length * width) / height)));
  const rows = Math.ceil(slots.length / columns);
  const centre = (axis: number, room: number): number => {
    const mean =
      sum((slot) => massOf(store, slot) * path[pathAt(slot) + axis]) / sum((slot) => massOf(store, slot));
    return Math.min(Math.max(mean, -room), room);
  };
  const left = centre(X, settings.halfWidth - width / 2) - width / 2;
  const bottom = centre(Y, settings.halfHeight - height / 2) - height / 2;
  for (const [index, slot] of slots.entries()) {
    path[pathAt(slot) + X] = left + (((index % columns) + 0.5) * width) / columns;
    path[pathAt(slot) + Y] = bottom + ((Math.floor(index / columns) + 0.5) * height) / rows;
    pushInside(table, slot);
    raiseSupport(store, slot, PLACED);
  }
}

function fitsAt(table: ShapedTable, circle: Sweep, near: IntList): boolean {
  const { halfWidth, halfHeight } = table.settings;
  if (Math.abs(circle.x) + circle.radius > halfWidth || Math.abs(circle.y) + circle.radius > halfHeight)
    return false;
  collectWalls(table, circle, near);
  const isClear = (wall: number): boolean =>
    table.obstacles[wall].distanceTo(table, wall, circle) > (1 + SLOP) * circle.radius;
  return near.items.subarray(0, near.size).every(isClear);
}

/**
 * Among walls, a heap floods a lattice from its first sphere instead. Neighbouring places are a diameter apart and
 * clear of the walls, so none lies between them. Spheres for which the compartment has no place left stay put.
 */
function flood(table: ShapedTable, slots: number[]): void {
  const { store } = table;
  const near = new IntList();
  const circle = new Sweep();
  const [x, y] = [presentX(table, slots[0]), presentY(table, slots[0])];
  const reached = new Map([['0,0', [0, 0]]]);
  let placed = 0;
  circle.radius = slots.reduce((most, slot) => Math.max(most, radiusOf(store, slot)), 0);
  for (const [column, row] of reached.values()) {
    circle.x = x + 2 * circle.radius * column;
    circle.y = y + 2 * circle.radius * row;
    const fits = fitsAt(table, circle, near);
    if (!fits && reached.size > 1) continue;
    for (const next of [
      [column + 1, row],
      [column, row + 1],
      [column - 1, row],
      [column, row - 1],
    ]) {
      if (!reached.has(next.join())) reached.set(next.join(), next);
    }
    if (!fits) continue;
    const slot = slots[placed++];
    catchUp(table, slot);
    store.path[pathAt(slot) + X] = circle.x;
    store.path[pathAt(slot) + Y] = circle.y;
    raiseSupport(store, slot, PLACED);
    if (placed === slots.length) return;
  }
}

/** Writes the side, column and row of the square, one to two diameters wide, that a sphere's centre is in. */
function findSquare(table: Table, slot: number, square: Float64Array): void {
  let side = 2 * table.store.fineRadius;
  while (side < 2 * radiusOf(table.store, slot)) side *= 2;
  while (side >= 4 * radiusOf(table.store, slot)) side /= 2;
  square[0] = side;
  square[1] = Math.floor(presentX(table, slot) / side);
  square[2] = Math.floor(presentY(table, slot) / side);
}

/** Spreads out crowds that were put on one spot. Parting them pair by pair would take quadratic time. */
export function spreadHeaps(table: ShapedTable): void {
  const { store } = table;
  const square = new Float64Array(3);
  // Squares share counters, which rules out nearly all spheres without a map of every square.
  const counters = new Int32Array(store.size);
  const counterOf = new Int32Array(store.size).fill(NONE);
  for (let slot = store.firstSphere; slot < store.size; slot++) {
    if (!isMovable(store, slot) || store.cluster[slot] !== NONE) continue;
    findSquare(table, slot, square);
    counterOf[slot] = ((Math.imul(square[2], 0x9e3779b1) + square[1]) >>> 0) % store.size;
    counters[counterOf[slot]]++;
  }
  const heaps = new Map<string, number[]>();
  for (let rank = store.firstSphere; rank < store.size; rank++) {
    const slot = store.byId[rank];
    if (counterOf[slot] === NONE || counters[counterOf[slot]] <= HEAP_SIZE) continue;
    findSquare(table, slot, square);
    if (!heaps.get(square.join())?.push(slot)) heaps.set(square.join(), [slot]);
  }
  for (const heap of heaps.values())
    if (heap.length > HEAP_SIZE) (table.walls.exist ? flood : spread)(table, heap);
}
