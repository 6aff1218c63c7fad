import { keepOnTable } from '../../document/commands/gestures.ts';
import type { Table, Vector, Wall } from '../../scene/types.ts';
import { guided } from '../pointer/guides.ts';
import { roundUp } from '../text/format.ts';

/** CSS pixels within which a line of the grid draws a point to it. */
const GRID_PULL = 5;
/** However fine the grid, this share of a square on each side of a line is the most that it draws from. */
const LARGEST_PULL = 0.25;

export interface Snapping {
  table: Table;
  walls: readonly Pick<Wall, 'x1' | 'y1' | 'x2' | 'y2'>[];
  /** Metres between the lines of the cloth. */
  gridSpacing: number;
  /** Whether there is nowhere to be but where those lines cross. */
  gridOnly: boolean;
  metresPerPixel: number;
  /** CSS pixels within which the end of a wall, or a rail, draws a point to it. */
  reach: number;
}

export function ontoTable(point: Vector, table: Table): Vector {
  return keepOnTable(point, { radius: 0, fixed: true }, table);
}

function nearestWallEnd(point: Vector, { walls, reach, metresPerPixel }: Snapping): Vector | null {
  let nearest: Vector | null = null;
  let least = reach * metresPerPixel;
  const consider = (x: number, y: number): void => {
    const distance = Math.hypot(x - point.x, y - point.y);
    if (distance <= least) [nearest, least] = [{ x, y }, distance];
  };
  for (const { x1, y1, x2, y2 } of walls) {
    consider(x1, y1);
    consider(x2, y2);
  }
  return nearest;
}

/** To a wall's end, or else along each axis to a rail, a line of the grid, or the round number for that pixel. */
export function snap(point: Vector, snapping: Snapping): Vector & { isOnWallEnd: boolean } {
  const { table, gridSpacing, gridOnly, metresPerPixel, reach } = snapping;
  const end = nearestWallEnd(point, snapping);
  if (end) return { ...ontoTable(end, table), isOnWallEnd: true };
  const onGrid = guided(point, gridSpacing, false);
  const rounded = guided(point, roundUp(metresPerPixel), false);
  const pull = Math.min(GRID_PULL * metresPerPixel, LARGEST_PULL * gridSpacing);
  const along = (axis: keyof Vector, size: number): number => {
    if (size / 2 - Math.abs(point[axis]) <= reach * metresPerPixel)
      return (Math.sign(point[axis]) * size) / 2;
    return gridOnly || Math.abs(onGrid[axis] - point[axis]) <= pull ? onGrid[axis] : rounded[axis];
  };
  return {
    ...ontoTable({ x: along('x', table.width), y: along('y', table.height) }, table),
    isOnWallEnd: false,
  };
}
