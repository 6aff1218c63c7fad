import { chordOf, isPiston, middleOf } from '../../scene/parts.ts';
import type { Wall } from '../../scene/types.ts';
import { linksById } from '../links/links.ts';
import { readWall } from '../readings/parts.ts';
import { within } from '../readings/spheres.ts';
import type { State } from '../state.ts';
import { putLink } from './links.ts';
import { changeWall } from './walls.ts';
import { putZone } from './zones.ts';

// A table that shrinks takes its walls, its zones and the fixed ends of its links in with it.

/** Each end goes to the nearest place on the table. A wall that this would all but wipe out is scaled instead. */
function fittedWall(wall: Wall, halfWidth: number, halfHeight: number): Wall {
  const { x1, y1, x2, y2 } = wall;
  const middle = middleOf(wall);
  const isInside = Math.abs(middle.x) <= halfWidth && Math.abs(middle.y) <= halfHeight;
  const isSlanted = x1 !== x2 && y1 !== y2;
  // Cutting its ends would turn its track.
  if (isPiston(wall) && isSlanted && isInside) return wall;
  const clamped = (scale: number): Wall => ({
    ...wall,
    x1: within(scale * x1, halfWidth),
    y1: within(scale * y1, halfHeight),
    x2: within(scale * x2, halfWidth),
    y2: within(scale * y2, halfHeight),
  });
  const scale = Math.min(
    1,
    halfWidth / Math.max(Math.abs(x1), Math.abs(x2)),
    halfHeight / Math.max(Math.abs(y1), Math.abs(y2)),
  );
  return chordOf(clamped(1)) >= (scale * chordOf(wall)) / 2 ? clamped(1) : clamped(scale);
}

/** Call before the settings change. */
export function fitParts(state: State, halfWidth: number, halfHeight: number): void {
  for (const [id, record] of [...state.walls.byId]) {
    const wall = readWall(state, record);
    changeWall(state, id, wall, fittedWall(wall, halfWidth, halfHeight));
  }
  for (const { id, zone } of [...state.zones.byId.values()]) {
    const x = within(zone.x, halfWidth);
    const y = within(zone.y, halfHeight);
    if (x !== zone.x || y !== zone.y) putZone(state, id, { ...zone, x, y });
  }
  for (const [id, link] of linksById(state)) {
    if (link.x === undefined || link.y === undefined) continue;
    putLink(state, id, { ...link, x: within(link.x, halfWidth), y: within(link.y, halfHeight) });
  }
}
