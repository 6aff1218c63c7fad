import { distance } from '../../scene/vector.ts';
import type { TableView } from '../../view/table-view.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import type { Handle, Reshaping } from '../parts/part-kind.ts';
import type { Stroke } from './tool.ts';

/** CSS pixels within which a handle is taken: a finger gets a target 44 across. */
const REACH: Record<string, number> = { mouse: 11, pen: 11, touch: 22, keys: 8 };

/** The nearest dot within reach, or else a body that covers the point. */
export function handleAt(view: TableView, handles: readonly Handle[], point: ToolPoint): Handle | undefined {
  if (handles.length === 0) return undefined;
  const project = view.projector();
  let nearest: Handle | undefined;
  let least = REACH[point.input] ?? REACH.mouse;
  for (const handle of handles) {
    const dot = handle.covers ? null : project(handle.at);
    const gap = dot ? distance(dot, point.client) : least;
    if (gap < least) [nearest, least] = [handle, gap];
  }
  return nearest ?? handles.find(({ covers }) => covers?.(point));
}

export function drawHandles(sketch: Sketch, handles: readonly Handle[], active: Handle | undefined): void {
  for (const { at, tail, covers } of handles) {
    if (tail) sketch.arrow(tail, at);
    if (!covers) sketch.handle(at, !!active && !active.covers && distance(at, active.at) === 0);
  }
}

/**
 * One drag of a handle. It shows a preview, and changes the table only at its end, so that a wall crushes nothing on
 * its way, and a pocket takes nothing. `handles` are all those on show, which stay until the press becomes a drag.
 */
export function pullHandle(
  editor: Editor,
  handle: Handle,
  handles: readonly Handle[],
  from: ToolPoint,
): Stroke {
  const reshaping = (point: ToolPoint): Reshaping | null =>
    (point.isDrag && handle.pull?.(point, from)) || null;
  return {
    async commit(point) {
      const outcome = reshaping(point);
      if (outcome) await editor.scenes.edit(outcome.commands);
      return outcome && `${outcome.text}.`;
    },
    draw(sketch, point) {
      const outcome = reshaping(point);
      if (outcome) {
        outcome.draw(sketch);
        sketch.label(outcome.at, outcome.text);
        sketch.handle(outcome.at, true);
      } else drawHandles(sketch, handles, handle);
    },
    snapsTo: (wall) => !handle.moves?.some(({ id }) => id === wall.id),
    hint: () => handle.hint,
    describe: (point) => reshaping(point)?.text,
  };
}
