import { isPiston } from '../../scene/parts.ts';
import type { Table, Vector, Wall } from '../../scene/types.ts';
import { ontoTable } from '../input/snapping.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { fromPolar, toPolar } from '../text/polar.ts';
import { distanceBetween, footOn, tidy } from './wall-shapes.ts';

/** CSS pixels. Anything shorter or narrower is a slip of the hand. */
export const SMALLEST_DRAWN = 3;
/** With Shift, angles go in steps of this many degrees. */
export const ANGLE_STEP = 15;
/** CSS pixels from a wall's face within which it draws another's end to its middle line. */
const SIDE_REACH = 7;

/** What an end may come to rest on. */
export interface Surroundings {
  table: Table;
  walls: readonly Wall[];
}

/** In a round direction from `from`, and cut short at the rails. */
function atRoundAngle(from: Vector, to: Vector, table: Table): Vector {
  const { size, angle } = toPolar({ x: to.x - from.x, y: to.y - from.y });
  const way = fromPolar({ size: 1, angle: ANGLE_STEP * Math.round(angle / ANGLE_STEP) });
  const toRail = (axis: keyof Vector, side: number): number =>
    way[axis] === 0 ? size : (side / 2 - Math.sign(way[axis]) * from[axis]) / Math.abs(way[axis]);
  const ahead = (to.x - from.x) * way.x + (to.y - from.y) * way.y;
  const length = Math.min(ahead, toRail('x', table.width), toRail('y', table.height));
  return ontoTable({ x: tidy(from.x + length * way.x), y: tidy(from.y + length * way.y) }, table);
}

/** Where a wall's end goes: the snapped point, or the side of a wall near it. `from` is its other end, if it has one. */
export function placeEnd(point: ToolPoint, { table, walls }: Surroundings, from?: Vector): Vector {
  let place = { x: point.x, y: point.y };
  if (point.isOnWallEnd) return place;
  if (point.shift && from) return atRoundAngle(from, point, table);
  if (point.alt || point.input === 'keys') return place;
  let least = SIDE_REACH * point.metresPerPixel;
  for (const wall of walls) {
    const foot = isPiston(wall) ? null : footOn(wall, point);
    const gap = foot ? distanceBetween(foot, point) - wall.thickness / 2 : least;
    if (foot && gap < least) [place, least] = [ontoTable(foot, table), gap];
  }
  return place;
}
