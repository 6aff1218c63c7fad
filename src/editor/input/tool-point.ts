import type { Vector, WallState, ZoneState } from '../../scene/types.ts';
import type { PickedSphere } from '../../view/spheres/sphere-view.ts';
import type { PickedWall } from '../../view/walls/pick-wall.ts';
import type { Editor } from '../editor.ts';
import { ontoTable, snap } from './snapping.ts';

/** CSS pixels within which a wall's end draws the point. A step of the keys must be able to leave it. */
const REACH: Record<string, number> = { mouse: 9, pen: 9, touch: 14, keys: 4 };

/** Where a mouse, a finger or the keyboard's cursor points. `x` and `y` are snapped, and on the table. */
export interface ToolPoint extends Vector {
  /** Not snapped, and perhaps beyond the rails. */
  raw: Vector;
  isOnTable: boolean;
  isOnWallEnd: boolean;
  /** In client pixels. */
  client: Vector;
  metresPerPixel: number;
  /** `mouse`, `pen`, `touch` or `keys`. */
  input: string;
  shift: boolean;
  /** Alt also turns snapping off. */
  alt: boolean;
  /** Whether the stroke has become a drag. If not by its end, it was a click. */
  isDrag: boolean;
  /** What is there, looked up when asked. */
  sphere(): PickedSphere | null;
  wall(): PickedWall | null;
  zone(): ZoneState | null;
}

/** What a pointer, or the keyboard's cursor, says for itself. */
export interface Aim extends Pick<ToolPoint, 'client' | 'input' | 'shift' | 'alt' | 'isDrag'> {
  /** The keys know their place on the table, and keep to a grid of their own. */
  place?: Vector;
}

/** Null above the horizon, and before there is a scene. */
export function toolPoint(
  { view, state }: Editor,
  tool: { height?: number; snapsTo?(wall: WallState): boolean },
  { place, ...aim }: Aim,
): ToolPoint | null {
  const { client, input } = aim;
  const { status, walls, instruments } = state.current;
  const under = view.tablePoint(client.x, client.y, tool.height);
  const beside = view.tablePoint(client.x + 1, client.y, tool.height);
  if (!status || !under || !beside) return null;
  const { table } = status.settings;
  const raw = place ?? under;
  const metresPerPixel = Math.hypot(beside.x - under.x, beside.y - under.y);
  const unsnapped = { ...ontoTable(raw, table), isOnWallEnd: false };
  const snapped = snap(raw, {
    table,
    // Pistons where they now are.
    walls: walls
      .map((wall) => view.walls.wall(wall.id) ?? wall)
      .filter((wall) => tool.snapsTo?.(wall) ?? true),
    gridSpacing: view.gridSpacing,
    gridOnly: instruments.snap,
    metresPerPixel,
    reach: REACH[input] ?? REACH.mouse,
  });
  const pointerType = input === 'keys' ? 'mouse' : input;
  return {
    ...aim,
    ...(aim.alt || (place && !snapped.isOnWallEnd) ? unsnapped : snapped),
    raw,
    isOnTable: unsnapped.x === raw.x && unsnapped.y === raw.y,
    metresPerPixel,
    sphere: () => view.pick('spheres', client.x, client.y, pointerType),
    wall: () => view.pick('walls', client.x, client.y, pointerType),
    zone: () => view.zones.at(raw),
  };
}
