import { IntList } from '../store/arrays.ts';
import { presentX, presentY, pushInside } from '../store/paths.ts';
import { pathAt, radiusOf, X, Y } from '../store/store.ts';
import { ACROSS_WALL, DEEPEST_SHOVE, SAME_SPOT } from '../tuning.ts';
import type { Piston } from './piston.ts';
import { Point, Sweep } from './places.ts';
import { RAILS } from './rail.ts';
import { type ShapedTable, Touch } from './shape.ts';

// Hits keep a moving sphere out of walls. These keep out one that is put somewhere, or shoved.

const around = new Sweep();
const near = new IntList();
const touch = new Touch();
const asked = new Point();

/** Fills a list with the slots of the shut walls that may reach into a sweep. */
export function collectWalls(table: ShapedTable, sweep: Sweep, out: IntList): void {
  const { grid, pistons } = table.walls;
  grid.collect(sweep, out);
  for (let index = 0; index < pistons.length; index++) {
    if ((table.obstacles[pistons[index]] as Piston).mayMeet(table, pistons[index], sweep))
      out.push(pistons[index]);
  }
}

/** The walls that may be within a share of its radius from a sphere. The list is good until the next call. */
export function wallsNear(table: ShapedTable, slot: number, share: number): IntList {
  around.x = presentX(table, slot);
  around.y = presentY(table, slot);
  around.radius = (1 + share) * radiusOf(table.store, slot);
  collectWalls(table, around, near);
  return near;
}

/**
 * The share of a move that takes a sphere no deeper than DEEPEST_SHOVE into any wall, nor deeper than it is. If
 * `slides`, the move is first turned along the walls that it would go too far into.
 */
export function shareClearOfWalls(table: ShapedTable, slot: number, move: Point, slides: boolean): number {
  const radius = radiusOf(table.store, slot);
  const length = Math.abs(move.x) + Math.abs(move.y);
  const { items, size } = wallsNear(table, slot, length / radius);
  let share = 1;
  for (let visit = slides ? -size : 0; visit < size; visit++) {
    const wall = items[visit < 0 ? visit + size : visit];
    table.obstacles[wall].measure(table, slot, wall, touch);
    if (touch.gap < -ACROSS_WALL * radius) continue;
    const room = Math.max(0, touch.gap + DEEPEST_SHOVE * radius);
    // A hollow curves in ahead of a move along it.
    const curving = (Math.max(0, -touch.curvature) * (move.x * move.x + move.y * move.y)) / 2;
    const inward = move.x * touch.normalX + move.y * touch.normalY + curving;
    if (inward <= room + SAME_SPOT * length) continue;
    if (visit >= 0) share = Math.min(share, room / inward);
    else {
      move.x -= (inward - room) * touch.normalX;
      move.y -= (inward - room) * touch.normalY;
    }
  }
  return share;
}

/**
 * Moves a caught-up lone sphere, and if asked then clear of the rails, but never through a wall. Its centre stays
 * on the table.
 */
export function displace(table: ShapedTable, slot: number, move: Point, clearsRails: boolean): void {
  const { path } = table.store;
  const { halfWidth, halfHeight } = table.settings;
  const at = pathAt(slot);
  const x = path[at + X];
  const y = path[at + Y];
  path[at + X] += move.x;
  path[at + Y] += move.y;
  if (clearsRails) pushInside(table, slot);
  if (table.walls.exist) {
    asked.x = path[at + X] - x;
    asked.y = path[at + Y] - y;
    path[at + X] = x;
    path[at + Y] = y;
    const share = shareClearOfWalls(table, slot, asked, true);
    path[at + X] += share * asked.x;
    path[at + Y] += share * asked.y;
  }
  path[at + X] = Math.max(-halfWidth, Math.min(path[at + X], halfWidth));
  path[at + Y] = Math.max(-halfHeight, Math.min(path[at + Y], halfHeight));
}

/** Whether a sphere would be well on the table, so many metres ahead along the normal in a touch. */
export function hasRoomAhead(
  table: ShapedTable,
  slot: number,
  { normalX, normalY }: Touch,
  ahead: number,
): boolean {
  const place = { x: presentX(table, slot) + ahead * normalX, y: presentY(table, slot) + ahead * normalY };
  const clearance = (side: number): number =>
    table.store.removed[side] ? 0 : radiusOf(table.store, slot) / 2;
  return RAILS.every((rail, side) => rail.distanceTo(table, side, place) >= clearance(side));
}

/** Moves a caught-up lone sphere to the far side of a wall that it overlaps, unless a rail leaves no room there. */
export function sendAcross(table: ShapedTable, slot: number, wall: number, overlap: Touch): void {
  const { normalX, normalY, gap } = overlap;
  const reach = radiusOf(table.store, slot) + table.obstacles[wall].halfThickness;
  if (!hasRoomAhead(table, slot, overlap, gap + 2 * reach)) return;
  // From the wall's middle line it belongs to neither side.
  table.store.path[pathAt(slot) + X] += (gap + reach) * normalX;
  table.store.path[pathAt(slot) + Y] += (gap + reach) * normalY;
  displace(table, slot, { x: reach * normalX, y: reach * normalY }, true);
}
