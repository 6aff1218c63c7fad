import type { WallState } from '../../scene/types.ts';
import type { TableView } from '../../view/table-view.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import type { Handle, Reshaping } from '../parts/part-kind.ts';
import { distanceBetween } from '../parts/wall-shapes.ts';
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
    const distance = dot ? distanceBetween(dot, point.client) : least;
    if (distance < least) [nearest, least] = [handle, distance];
  }
  return nearest ?? handles.find(({ covers }) => covers?.(point));
}

export function drawHandles(sketch: Sketch, handles: readonly Handle[], active: Handle | undefined): void {
  for (const { at, tail, covers } of handles) {
    if (tail) sketch.arrow(tail, at);
    if (!covers) sketch.handle(at, !!active && !active.covers && distanceBetween(at, active.at) === 0);
  }
}

/**
 * One drag of a handle. It shows a preview, and changes the table only at its end, so that a wall crushes nothing on
 * its way, and a pocket takes nothing.
 */
export class HandlePull implements Stroke {
  private reshaping: Reshaping | null = null;

  /** `handles` are all those on show, which stay so until the press becomes a drag. */
  constructor(
    private readonly editor: Editor,
    private readonly handle: Handle,
    private readonly handles: readonly Handle[],
    private readonly from: ToolPoint,
  ) {}

  move(point: ToolPoint): void {
    this.reshaping = point.isDrag ? (this.handle.pull?.(point, this.from) ?? null) : null;
  }

  async commit(point: ToolPoint): Promise<string | undefined> {
    this.move(point);
    const { reshaping } = this;
    if (!reshaping) return undefined;
    await this.editor.scenes.edit(reshaping.commands);
    return `${reshaping.text}.`;
  }

  draw(sketch: Sketch): void {
    const { reshaping } = this;
    if (reshaping) {
      reshaping.draw(sketch);
      sketch.label(reshaping.at, reshaping.text);
      sketch.handle(reshaping.at, true);
    } else drawHandles(sketch, this.handles, this.handle);
  }

  snapsTo(wall: WallState): boolean {
    return !this.handle.moves?.some(({ id }) => id === wall.id);
  }

  hint(): string {
    return this.handle.hint;
  }

  describe(): string | undefined {
    return this.reshaping?.text;
  }
}
