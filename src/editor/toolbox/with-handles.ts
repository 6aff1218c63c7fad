import type { WallState } from '../../scene/types.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import type { Handle, Reshaping } from '../parts/handles.ts';
import { drawPreview } from '../parts/previews.ts';
import { distanceBetween } from '../parts/wall-shapes.ts';
import type { EditorState } from '../state/state.ts';
import type { Tool } from './tool.ts';

/** CSS pixels within which a handle is taken: a finger gets a target 44 across. */
const REACH: Record<string, number> = { mouse: 11, pen: 11, touch: 22, keys: 8 };

interface Pull {
  handle: Handle;
  from: ToolPoint;
  reshaping: Reshaping | null;
}

/**
 * A tool, with handles that come before it. A pull shows a preview and changes the table only at its end, so
 * that a wall crushes nothing on its way, and a pocket takes nothing.
 */
export class WithHandles implements Tool {
  readonly addOptions: Tool['addOptions'];
  readonly kinds: Tool['kinds'];
  private hovered: Handle | undefined;
  private pull: Pull | null = null;
  private isToolBusy = false;

  constructor(
    private readonly editor: Editor,
    private readonly tool: Tool,
  ) {
    this.addOptions = tool.addOptions?.bind(tool);
    this.kinds = tool.kinds;
  }

  handles(): Handle[] {
    return this.tool.handles?.() ?? [];
  }

  get height(): number | undefined {
    return this.pull ? 0 : this.tool.height;
  }

  hover(point: ToolPoint | null): void {
    this.hovered = point ? this.handleAt(point) : undefined;
    this.tool.hover?.(this.hovered?.pull ? null : point);
  }

  begin(point: ToolPoint): void {
    const handle = this.handleAt(point);
    this.hovered = undefined;
    this.isToolBusy = !handle?.pull;
    if (handle?.pull) this.pull = { handle, from: point, reshaping: null };
    else this.tool.begin(point);
  }

  move(point: ToolPoint): void {
    const { pull } = this;
    if (!pull) this.tool.move(point);
    else pull.reshaping = point.isDrag ? (pull.handle.pull?.(point, pull.from) ?? null) : null;
  }

  async commit(point: ToolPoint): Promise<unknown> {
    this.isToolBusy = false;
    if (!this.pull) return this.tool.commit(point);
    this.move(point);
    const { reshaping } = this.pull;
    this.pull = null;
    if (!reshaping) return undefined;
    await this.editor.scenes.edit(reshaping.commands);
    return `${reshaping.text}.`;
  }

  cancel(): unknown {
    const { pull } = this;
    this.pull = null;
    this.isToolBusy = false;
    return pull ? undefined : this.tool.cancel();
  }

  dismiss(): boolean {
    return this.tool.dismiss?.() ?? false;
  }

  draw(sketch: Sketch): void {
    const { pull, hovered } = this;
    if (pull?.reshaping) {
      drawPreview(sketch, pull.reshaping);
      sketch.handle(pull.reshaping.at, true);
      return;
    }
    this.tool.draw(sketch);
    const active = pull?.handle ?? hovered;
    for (const { at, tail, covers } of this.isToolBusy ? [] : this.handles()) {
      if (tail) sketch.arrow(tail, at);
      if (!covers) sketch.handle(at, !!active && !active.covers && distanceBetween(at, active.at) === 0);
    }
  }

  snapsTo(wall: WallState): boolean {
    if (!this.pull) return this.tool.snapsTo?.(wall) ?? true;
    return !this.pull.handle.moves?.some(({ id }) => id === wall.id);
  }

  hint(state: EditorState): string | undefined {
    return (this.pull?.handle ?? this.hovered)?.hint ?? this.tool.hint?.(state);
  }

  describe(): string | undefined {
    if (this.pull) return this.pull.reshaping?.text;
    return this.hovered ? `${this.hovered.hint}.` : this.tool.describe?.();
  }

  /** The nearest dot within reach, or else a body that covers the point. */
  private handleAt(point: ToolPoint): Handle | undefined {
    const handles = this.handles();
    if (handles.length === 0) return undefined;
    const project = this.editor.view.projector();
    let nearest: Handle | undefined;
    let least = REACH[point.input] ?? REACH.mouse;
    for (const handle of handles) {
      const dot = handle.covers ? null : project(handle.at);
      const distance = dot ? distanceBetween(dot, point.client) : least;
      if (distance < least) [nearest, least] = [handle, distance];
    }
    return nearest ?? handles.find(({ covers }) => covers?.(point));
  }
}
