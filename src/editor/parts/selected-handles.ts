import type { Vector, WallState } from '../../scene/types.ts';
import type { Editor } from '../editor.ts';
import { selectedId } from '../state/selection.ts';
import { bendHandles, endHandle, type Handle, type Layout, zoneHandles } from './handles.ts';
import { distanceBetween, ENDS } from './wall-shapes.ts';
import { CORNERS, EDGES } from './zone-shapes.ts';

export function layoutOf({ state, view }: Editor): Layout {
  return { table: view.table, walls: state.current.walls };
}

/** The wall that is selected alone, where it is drawn. */
export function drawnWall({ state, view }: Editor): WallState | null {
  return view.walls.wall(selectedId(state.current, 'walls') ?? -1);
}

export function selectedZoneHandles({ state, view }: Editor, sides: readonly Vector[]): Handle[] {
  const zone = view.zones.list.find(({ id }) => id === selectedId(state.current, 'zones'));
  const client = zone && view.screenPoint(zone);
  const beside = client && view.tablePoint(client.x + 1, client.y);
  return zone && beside ? zoneHandles(zone, sides, view.table, distanceBetween(zone, beside)) : [];
}

/** Those that the Select tool shows. It moves bodies itself. */
export function selectedHandles(editor: Editor): Handle[] {
  const wall = drawnWall(editor);
  if (!wall) return selectedZoneHandles(editor, [...EDGES, ...CORNERS]);
  return [...ENDS.map((end) => endHandle(wall, end, layoutOf(editor))), ...bendHandles(wall)];
}
