import type { Kind } from '../../scene/kinds.ts';
import type { Vector, WallState } from '../../scene/types.ts';
import { distance } from '../../scene/vector.ts';
import type { Picked } from '../../view/table-view.ts';
import type { Editor } from '../editor.ts';
import { ontoTable, snap } from './snapping.ts';

/** CSS pixels within which a wall's end draws the point. A step of the keys must be able to leave it. */
const REACH: Record<string, number> = { mouse: 9, pen: 9, touch: 14, keys: 4 };

/** Where a mouse, a finger or the keyboard's cursor points. `x` and `y` are snapped, and on the table. */
export interface ToolPoint extends Vector {
  /** The point before snapping, which may be beyond the rails. */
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
  /** Whether the stroke has become a drag. A stroke that ends without that was a click. */
  isDrag: boolean;
  /** The part of this kind that is there. */
  pick<K extends Kind>(kind: K): Picked<K>;
}

/** The raw input of a pointer or of the keyboard's cursor, from which a `ToolPoint` is worked out. */
export interface Pointing extends Pick<ToolPoint, 'client' | 'input' | 'shift' | 'alt' | 'isDrag'> {
  /** The keys know their place on the table, and keep to a grid of their own. */
  place?: Vector;
}

export function pointingOf(event: PointerEvent, isDrag = false): Pointing {
  const { clientX: x, clientY: y, pointerType, shiftKey: shift, altKey: alt } = event;
  return { client: { x, y }, input: pointerType || 'mouse', shift, alt, isDrag };
}

/** Null above the horizon, and before there is a scene. */
export function toolPoint(
  { view, state }: Editor,
  tool: { height?: number; snapsTo?(wall: WallState): boolean },
  { place, ...pointing }: Pointing,
): ToolPoint | null {
  const { client, input } = pointing;
  const { status, walls, instruments } = state.current;
  const under = view.tablePoint(client.x, client.y, tool.height);
  const beside = view.tablePoint(client.x + 1, client.y, tool.height);
  if (!status || !under || !beside) return null;
  const { table } = status.settings;
  const raw = place ?? under;
  const metresPerPixel = distance(under, beside);
  const unsnapped = { ...ontoTable(raw, table), isOnWallEnd: false };
  const snapped = snap(raw, {
    table,
    // The view has the pistons where they now are.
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
    ...pointing,
    ...(pointing.alt || (place && !snapped.isOnWallEnd) ? unsnapped : snapped),
    raw,
    isOnTable: unsnapped.x === raw.x && unsnapped.y === raw.y,
    metresPerPixel,
    pick: (kind) => view.pick(kind, client.x, client.y, pointerType),
  };
}
