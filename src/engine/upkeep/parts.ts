import { chordOf, circleOf, normalOf } from '../../scene/parts.ts';
import type { Wall } from '../../scene/types.ts';
import { bringToNow } from '../clusters/motion.ts';
import { hasRoomAhead, sendAcross, wallsNear } from '../shapes/clearance.ts';
import { pistonAt } from '../shapes/piston.ts';
import { type Outline, PlaceGrid } from '../shapes/place-grid.ts';
import type { Point } from '../shapes/places.ts';
import { Touch } from '../shapes/shape.ts';
import { gridOfZones } from '../shapes/zones.ts';
import type { State } from '../state.ts';
import { NONE, pathAt, radiusOf, X, Y } from '../store/store.ts';
import { PLACED } from '../store/support.ts';
import { ACROSS_WALL, CAUGHT, PLACE_GRID } from '../tuning.ts';

// What edits to walls and pockets leave for the next sub-step, so that many edits cost no more than one.

const touch = new Touch();

/** An arc's body lies between its chord and the tangent at its apex. */
function outlineOf(state: State, wall: Wall, slot: number, isEnd: boolean): Outline {
  const { path } = state.store;
  const normal = normalOf(wall);
  const halfChord = isEnd ? 0 : chordOf(wall) / 2;
  const halfHeight = circleOf(wall) === null ? 0 : (wall.bulge * halfChord) / 2;
  return {
    item: slot,
    x: path[pathAt(slot) + X] - halfHeight * normal.x,
    y: path[pathAt(slot) + Y] - halfHeight * normal.y,
    alongX: -normal.y,
    alongY: normal.x,
    halfLength: halfChord + wall.thickness / 2,
    halfWidth: Math.abs(halfHeight) + wall.thickness / 2,
    thickness: wall.thickness,
    distanceTo: (point: Point): number => state.obstacles[slot].distanceTo(state, slot, point),
  };
}

/** Metres that most spheres reach in a window, going by those on the table, or else by those of a source. */
function usualReach({ store, edits, zones }: State): number {
  const radius = store.count > 0 ? Math.sqrt(Math.max(0, edits.coveredArea) / (Math.PI * store.count)) : 0;
  return PLACE_GRID.marginPerRadius * (radius || (zones.ofKind.source[0]?.zone.sphere?.radius ?? 0));
}

/** Has the contact solver look at each sphere that a wall lies across, and notes all that are beside such a wall. */
function noteOverlaps(state: State): void {
  const { store, obstacles } = state;
  const laidAcross = new Set<number>();
  const beside: { slot: number; wall: number }[] = [];
  for (let slot = store.firstSphere; slot < store.size; slot++) {
    if (store.fixed[slot]) continue;
    const { items, size } = wallsNear(state, slot, 1);
    for (const wall of size > 0 ? items.slice(0, size) : []) {
      obstacles[wall].measure(state, slot, wall, touch);
      const depth = -touch.gap / radiusOf(store, slot);
      if (depth > -1) beside.push({ slot, wall });
      if (!(depth > 0)) continue;
      if (depth > CAUGHT) laidAcross.add(wall);
      // Where it is too near a rail to fit between that and the wall, it goes to the far side at once.
      const isAcross = depth > ACROSS_WALL && store.cluster[slot] === NONE;
      if (isAcross && !hasRoomAhead(state, slot, touch, touch.gap)) sendAcross(state, slot, wall, touch);
      store.support[slot] = Math.max(store.support[slot], PLACED);
      store.mayHaveSupport = true;
    }
  }
  for (const { slot, wall } of beside)
    if (laidAcross.has(wall)) state.contacts.straddlers.add(store.id[slot]);
}

export function gridOfWalls(state: State): PlaceGrid {
  const outlines = [...state.walls.byId.values()]
    .filter(({ wall, slots }) => !wall.open && pistonAt(state, slots[0]) === null)
    .flatMap(({ wall, slots }) => slots.map((slot, index) => outlineOf(state, wall, slot, index > 0)));
  return new PlaceGrid(outlines, usualReach(state));
}

export function indexParts(state: State): void {
  const { store, walls, zones } = state;
  if (!walls.isStale && !zones.isStale) return;
  // A path that began earlier may have run through where a part is now.
  for (let slot = store.firstSphere; slot < store.size; slot++) bringToNow(state, slot);
  if (zones.isStale) zones.pocketGrid = gridOfZones(zones.ofKind.pocket, usualReach(state));
  if (walls.isStale) {
    walls.grid = gridOfWalls(state);
    noteOverlaps(state);
  }
  walls.isStale = zones.isStale = false;
}
