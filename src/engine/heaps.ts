import { refileRerouted } from './grid.ts';
import { catchUp, isMovable, pushInside, reroute } from './paths.ts';
import { NONE, PATH_STRIDE, RADIUS, X, Y } from './spheres.ts';
import type { State } from './state.ts';

/** A cell holds a heap when its spheres would cover it this many times over. */
const HEAP_DEPTH = 40;

/** Lays spheres out in a square around their centre of mass, or in as much of one as the table holds. */
function spread(state: State, slots: number[]): void {
  const { path, mass } = state.spheres;
  const sum = (term: (slot: number) => number): number =>
    slots.reduce((total, slot) => total + term(slot), 0);
  for (const slot of slots) catchUp(state, slot);
  const area = sum((slot) => 4 * path[slot * PATH_STRIDE + RADIUS] * path[slot * PATH_STRIDE + RADIUS]);
  const height = Math.min(2 * state.halfHeight, area / Math.min(2 * state.halfWidth, Math.sqrt(area)));
  const width = Math.min(2 * state.halfWidth, area / height);
  const columns = Math.max(1, Math.floor(Math.sqrt((slots.length * width) / height)));
  const rows = Math.ceil(slots.length / columns);
  const centre = (axis: number, room: number): number => {
    const mean = sum((slot) => mass[slot] * path[slot * PATH_STRIDE + axis]) / sum((slot) => mass[slot]);
    return Math.min(Math.max(mean, -room), room);
  };
  const left = centre(X, state.halfWidth - width / 2) - width / 2;
  const bottom = centre(Y, state.halfHeight - height / 2) - height / 2;
  for (const [index, slot] of slots.entries()) {
    path[slot * PATH_STRIDE + X] = left + (((index % columns) + 0.5) * width) / columns;
    path[slot * PATH_STRIDE + Y] = bottom + ((Math.floor(index / columns) + 0.5) * height) / rows;
    pushInside(state, slot);
    reroute(state, slot);
  }
}

/** Spreads out crowds that were put on one spot. Parting them pair by pair would take quadratic time. */
export function spreadHeaps(state: State): void {
  const { path, nextInCell, cellX, cellY, cluster } = state.spheres;
  const heaps: number[][] = [];
  refileRerouted(state);
  for (const { heads, cellSize } of state.grid.levels) {
    for (let bucket = 0; bucket < heads.length; bucket++) {
      let area = 0;
      for (let slot = heads[bucket]; slot !== NONE; slot = nextInCell[slot]) {
        area += Math.PI * path[slot * PATH_STRIDE + RADIUS] * path[slot * PATH_STRIDE + RADIUS];
      }
      if (area < HEAP_DEPTH * cellSize * cellSize) continue;
      const cells = new Map<string, number[]>();
      for (let slot = heads[bucket]; slot !== NONE; slot = nextInCell[slot]) {
        const cell = `${cellX[slot]} ${cellY[slot]}`;
        if (!isMovable(state, slot) || cluster[slot] !== NONE) continue;
        if (!cells.get(cell)?.push(slot)) cells.set(cell, [slot]);
      }
      heaps.push(...[...cells.values()].filter((slots) => slots.length > HEAP_DEPTH));
    }
  }
  for (const heap of heaps) spread(state, heap);
}
