import { keepOnTable } from '../../document/placing/points.ts';
import type { Table, Vector, Wall } from '../../scene/types.ts';
import type { Editor } from '../editor.ts';
import { roundUp } from '../text/format.ts';

// Snapping to the cloth's grid, and the lock to the line y = 0.

/** The point on a grid of this `spacing` in metres (null for no grid), and on y = 0 if `lineLock` is on. */
export function constrain({ x, y }: Vector, spacing: number | null, lineLock: boolean): Vector {
  // Through decimal digits, so that three tenths are 0.3 and no more.
  const snap = (value: number): number =>
    spacing === null ? value : Number((Math.round(value / spacing) * spacing).toPrecision(15)) + 0;
  return { x: snap(x), y: lineLock ? 0 : snap(y) };
}

/** The grid's spacing in metres; null while nothing snaps. Snapping would jerk a running sphere about. */
export function snapSpacing({ state, view }: Editor): number | null {
  const { paused, instruments } = state.current;
  return paused && instruments.snap ? view.gridSpacing : null;
}

/** Where the grid and the line lock put a sphere, or the tip of an arrow relative to its sphere. */
export function constrainPlace(editor: Editor, point: Vector): Vector {
  return constrain(point, snapSpacing(editor), editor.state.current.instruments.lineLock);
}

/** The m/s in a metre of the arrow that is aimed: the velocity's, if both are shown. Null without arrows. */
export function speedPerMetre({ view }: Editor, mass: number): number | null {
  const { velocityPerMetre, momentumPerMetre } = view.instruments.key;
  return velocityPerMetre ?? (momentumPerMetre ? momentumPerMetre / mass : null);
}

/** CSS pixels within which a line of the grid draws a point to it. */
const GRID_PULL = 5;
/** However fine the grid, this share of a square on each side of a line is the most that it draws from. */
const LARGEST_PULL = 0.25;

export interface Snapping {
  table: Table;
  walls: readonly Pick<Wall, 'x1' | 'y1' | 'x2' | 'y2'>[];
  /** Metres between the lines of the cloth. */
  gridSpacing: number;
  /** Whether a point always goes to a crossing of the grid, however far that is. */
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

/** Snaps a point to a wall's end, or else along each axis to a rail, a line of the grid, or the round number for that pixel. */
export function snap(point: Vector, snapping: Snapping): Vector & { isOnWallEnd: boolean } {
  const { table, gridSpacing, gridOnly, metresPerPixel, reach } = snapping;
  const end = nearestWallEnd(point, snapping);
  if (end) return { ...ontoTable(end, table), isOnWallEnd: true };
  const onGrid = constrain(point, gridSpacing, false);
  const rounded = constrain(point, roundUp(metresPerPixel), false);
  const pull = Math.min(GRID_PULL * metresPerPixel, LARGEST_PULL * gridSpacing);
  const along = (axis: keyof Vector, size: number): number => {
    if (size / 2 - Math.abs(point[axis]) <= reach * metresPerPixel)
      return (Math.sign(point[axis]) * size) / 2;
    return gridOnly || Math.abs(onGrid[axis] - point[axis]) <= pull ? onGrid[axis] : rounded[axis];
  };
  const place = { x: along('x', table.width), y: along('y', table.height) };
  return { ...ontoTable(place, table), isOnWallEnd: false };
}
