import { LIMITS } from '../../scene/limits.ts';
import { isPiston, middleOf } from '../../scene/parts.ts';
import { storable } from '../../scene/totals.ts';
import type { Wall, WallState, ZoneState } from '../../scene/types.ts';
import { pistonAt } from '../shapes/piston.ts';
import { Point } from '../shapes/places.ts';
import type { WallRecord } from '../shapes/walls.ts';
import type { State } from '../state.ts';
import { presentX, presentY } from '../store/paths.ts';
import { pathAt, VX, VY, X, Y } from '../store/store.ts';
import { PLACE_ROUNDING } from '../tuning.ts';
import { PISTON_STRIDE } from '../types.ts';
import { Counters } from './counters.ts';
import { peek, within } from './spheres.ts';

const motion = new Float64Array(4);
const centre = new Point();

/** Where a sliding wall is now. What is written has to open again, so rounding must not take it off the table. */
function slidWall(state: State, wall: Wall, slot: number): Wall {
  const { halfWidth, halfHeight } = state.settings;
  const middle = middleOf(wall);
  const moveAlong = (first: number, second: number, move: number, half: number): number[] => {
    const ends = [first + move, second + move];
    if (move === 0 || Math.abs(ends[0] + ends[1]) <= 2 * half) return ends;
    const inside = within((ends[0] + ends[1]) / 2, half - PLACE_ROUNDING * (half + Math.abs(second - first)));
    return [inside - (second - first) / 2, inside + (second - first) / 2];
  };
  const [x1, x2] = moveAlong(wall.x1, wall.x2, presentX(state, slot) - middle.x, halfWidth);
  const [y1, y2] = moveAlong(wall.y1, wall.y2, presentY(state, slot) - middle.y, halfHeight);
  const [vx, vy] = [VX, VY].map((field) => within(state.store.path[pathAt(slot) + field], LIMITS.speed));
  const isOff =
    Math.max(Math.abs(x1), Math.abs(x2)) > halfWidth || Math.max(Math.abs(y1), Math.abs(y2)) > halfHeight;
  // Only a piston may have its ends off the table.
  return { ...wall, x1, y1, x2, y2, vx, vy, ...(isOff && !isPiston(wall) && { role: 'piston' }) };
}

/** A copy of a wall as it is now, without its impulse. */
export function readWall(state: State, { wall, slots }: WallRecord): Wall {
  return pistonAt(state, slots[0]) === null ? { ...wall } : slidWall(state, wall, slots[0]);
}

export function impulseOn({ walls }: State, { slots }: WallRecord): number {
  return storable(slots.reduce((sum, slot) => sum + walls.impulses[slot], 0));
}

export function readWallState(state: State, id: number, record: WallRecord): WallState {
  return { id, ...readWall(state, record), impulse: impulseOn(state, record) };
}

export function pistonMotions(state: State): Float64Array {
  const { path } = state.store;
  const motions = new Float64Array(PISTON_STRIDE * state.walls.pistons.length);
  for (const [index, slot] of state.walls.pistons.entries()) {
    const place = [state.obstacles[slot].wall, presentX(state, slot), presentY(state, slot)];
    motions.set([...place, path[pathAt(slot) + VX], path[pathAt(slot) + VY]], PISTON_STRIDE * index);
  }
  return motions;
}

/** By id: the free spheres whose centres are in each counter. */
function countInside(state: State): Map<number, number> {
  const { store, zones } = state;
  if (zones.ofKind.counter.length === 0) return new Map();
  const counters = new Counters(state);
  const counts = new Int32Array(counters.records.length);
  for (let slot = store.firstSphere; slot < store.size; slot++) {
    if (store.fixed[slot]) continue;
    peek(state, slot, motion);
    centre.x = motion[X];
    centre.y = motion[Y];
    const { items, size } = counters.holding(centre);
    for (let at = 0; at < size; at++) counts[items[at]]++;
  }
  return new Map(counters.records.map(({ id }, index) => [id, counts[index]]));
}

/** In order of id. */
export function zoneCounts(state: State): Float64Array {
  const inside = countInside(state);
  const { byId, counts } = state.zones;
  return Float64Array.from(byId.keys(), (id) => inside.get(id) ?? counts.get(id) ?? 0);
}

export function readZones(state: State): ZoneState[] {
  const counts = zoneCounts(state);
  return Array.from(state.zones.byId.values(), ({ id, zone }, index) => ({
    id,
    ...structuredClone(zone),
    count: counts[index],
  }));
}
