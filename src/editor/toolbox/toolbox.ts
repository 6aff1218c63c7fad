import { CaromError } from '../../scene/error.ts';
import { distance } from '../../scene/vector.ts';
import type { ToolName } from '../../scene/view.ts';
import type { TableView } from '../../view/table-view.ts';
import { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import { type Pointing, type ToolPoint, toolPoint } from '../input/tool-point.ts';
import type { Handle, Reshaping } from '../parts/part-kind.ts';
import { reasonOf } from '../state/core.ts';
import { selectNone } from '../state/selection.ts';
import { capitalize } from '../text/format.ts';
import { inPlainWords } from '../text/names.ts';
import type { Stroke, Tool, ToolInfo } from './tool.ts';

/** CSS pixels within which a handle is taken: a finger gets a target 44 across. */
const REACH: Record<string, number> = { mouse: 11, pen: 11, touch: 22, keys: 8 };

/** The nearest dot within reach, or else a body that covers the point. */
function handleAt(view: TableView, handles: readonly Handle[], point: ToolPoint): Handle | undefined {
  if (handles.length === 0) return undefined;
  const project = view.projector();
  let nearest: Handle | undefined;
  let least = REACH[point.input] ?? REACH.mouse;
  for (const handle of handles) {
    const dot = handle.covers ? null : project(handle.at, handle.height);
    const gap = dot ? distance(dot, point.client) : least;
    if (gap < least) [nearest, least] = [handle, gap];
  }
  return nearest ?? handles.find(({ covers }) => covers?.(point));
}

function drawHandles(sketch: Sketch, handles: readonly Handle[], active: Handle | undefined): void {
  for (const { at, height, tail, covers } of handles) {
    if (tail) sketch.arrow(tail, at);
    if (!covers) sketch.handle(at, !!active && !active.covers && distance(at, active.at) === 0, height);
  }
}

/**
 * One drag of a handle. It shows a preview, and changes the table only at its end, so that a wall crushes nothing on
 * its way, and a pocket takes nothing. `handles` are all those on show, which stay until the press becomes a drag.
 */
function pullHandle(editor: Editor, handle: Handle, handles: readonly Handle[], from: ToolPoint): Stroke {
  const reshaping = (point: ToolPoint): Reshaping | null =>
    (point.isDrag && handle.pull?.(point, from)) || null;
  return {
    height: handle.height,
    async commit(point) {
      const outcome = reshaping(point);
      if (outcome) await editor.scenes.edit(outcome.commands);
      return outcome && `${outcome.text}.`;
    },
    draw(sketch, point) {
      const outcome = reshaping(point);
      if (outcome) {
        outcome.draw(sketch);
        sketch.label(outcome.at, outcome.text, handle.height);
        sketch.handle(outcome.at, true, handle.height);
      } else drawHandles(sketch, handles, handle);
    },
    snapsTo: (wall) => !handle.moves?.some(({ id }) => id === wall.id),
    hint: () => handle.hint,
    describe: (point) => reshaping(point)?.text,
  };
}

/** The tools of one viewer, and the one stroke that may be under way, whatever input it comes from. */
export class Toolbox {
  /** The tools' entries, in the order of their keys. */
  readonly list: readonly ToolInfo[];
  /** Draws the keyboard's cursor, whichever tool is chosen. */
  drawCursor: ((sketch: Sketch) => void) | null = null;
  private readonly sketch: Sketch;
  private readonly tools = new Map<ToolName, Tool>();

  private chosen: ToolName = 'hand';
  /** Null between strokes. */
  private stroke: Stroke | null = null;
  /** The latest point of the stroke, or between strokes the point that the tool hovers over. */
  private point: ToolPoint | null = null;
  private hovering: Pointing | null = null;
  private hoveredHandle: Handle | undefined;

  constructor(
    private readonly editor: Editor,
    list: readonly ToolInfo[],
  ) {
    const { state, view } = editor;
    this.list = list.toSorted((a, b) => a.key.localeCompare(b.key));
    this.sketch = new Sketch(view);
    editor.stage.append(this.sketch.element);
    for (const { name, create } of list) {
      const tool = create?.(editor, () => this.redraw());
      if (tool) this.tools.set(name, tool);
    }
    state.watch(['tool'], ({ tool }) => {
      this.putDown();
      this.chosen = tool;
      if (this.info?.selectsNothing) selectNone(state);
      view.rig.leaveFirstPointer(this.tool !== undefined);
      editor.stage.classList.toggle('carom-with-tool', this.tool !== undefined);
      this.hover(this.hovering);
    });
    state.watch(['scene'], () => this.putDown());
    editor.signal.addEventListener('abort', () => this.cancel());
    state.watch(['paused', 'selection', 'instruments'], () => this.redraw());
    // The camera may have moved, or a sphere passed, under a pointer at rest.
    editor.loop.onDraw(() => (this.hovering ? this.hover(this.hovering) : this.redraw()));
  }

  /** The chosen tool; undefined for the Hand. */
  get tool(): Tool | undefined {
    return this.tools.get(this.chosen);
  }

  get info(): ToolInfo | undefined {
    return this.list.find(({ name }) => name === this.chosen);
  }

  /** The input that the stroke under way comes from; null between strokes. */
  get input(): string | null {
    return this.stroke && (this.point?.input ?? null);
  }

  /** Metres above the cloth at which the pointer is now taken to point. */
  get height(): number | undefined {
    return (this.stroke ?? this.tool)?.height;
  }

  /** What is under the cursor, or what the stroke would make, for screen readers. */
  describe(): string | undefined {
    if (this.hoveredHandle) return `${this.hoveredHandle.hint}.`;
    return this.point ? (this.stroke ?? this.tool)?.describe?.(this.point) : undefined;
  }

  toolNamed(name: ToolName): Tool | undefined {
    return this.tools.get(name);
  }

  hover(pointing: Pointing | null): void {
    this.hovering = pointing;
    if (!this.stroke) this.hoverOver(pointing && this.pointOf(pointing));
    this.redraw();
  }

  begin(pointing: Pointing): void {
    this.cancel();
    const point = this.pointOf(pointing);
    const { editor, tool, handles } = this;
    const isTaken = !tool?.takes || (point !== null && tool.takes(point));
    // The camera hears of a press after this.
    editor.view.rig.leaveFirstPointer(isTaken);
    this.hoveredHandle = undefined;
    if (tool && point && isTaken) {
      const handle = handleAt(editor.view, handles, point);
      this.point = point;
      this.stroke = handle?.pull ? pullHandle(editor, handle, handles, point) : tool.begin(point);
    }
    this.redraw();
  }

  move(pointing: Pointing): void {
    if (!this.stroke) return;
    this.point = this.pointOf(pointing) ?? this.point;
    if (this.point) this.stroke.move?.(this.point);
    this.redraw();
  }

  commit(pointing: Pointing): void {
    const { stroke } = this;
    const point = this.pointOf(pointing) ?? this.point;
    if (!stroke || !point) return;
    this.stroke = null;
    const finish = async (): Promise<void> => {
      const outcome = await stroke.commit(point);
      if (typeof outcome === 'string') this.editor.say(outcome);
      this.redraw();
    };
    const reword = (error: unknown): never => {
      throw new CaromError(capitalize(inPlainWords(reasonOf(error))));
    };
    this.editor.report(finish().catch(reword));
    this.hover(pointing.input === 'touch' ? null : { ...pointing, isDrag: false });
  }

  /** Cancels the stroke under way, and says whether there was one. */
  cancel(): boolean {
    const { stroke } = this;
    if (!stroke) return false;
    this.stroke = null;
    this.editor.report(stroke.cancel?.());
    this.hover(null);
    return true;
  }

  /** Cancels the stroke, or else drops what the tool kept from the last. Says whether there was either. */
  escape(): boolean {
    const hadAny = this.cancel() || this.tool?.dismiss?.() === true;
    this.redraw();
    return hadAny;
  }

  redraw(): void {
    const { sketch, tool, stroke, point, hoveredHandle } = this;
    const { state } = this.editor;
    sketch.show(() => {
      this.drawCursor?.(sketch);
      if (stroke && point) stroke.draw(sketch, point);
      else {
        tool?.draw?.(sketch, point);
        drawHandles(sketch, this.handles, hoveredHandle);
      }
    });
    const toolHint =
      hoveredHandle?.hint ?? (stroke?.hint ? stroke : tool)?.hint?.(state.current) ?? this.info?.hint;
    const toolVariant = tool?.variants?.read();
    if (toolHint !== state.current.toolHint || toolVariant !== state.current.toolVariant)
      state.update({ toolHint, toolVariant });
  }

  private hoverOver(point: ToolPoint | null): void {
    this.hoveredHandle = point ? handleAt(this.editor.view, this.handles, point) : undefined;
    this.point = this.hoveredHandle?.pull ? null : point;
    this.tool?.hover?.(this.point);
  }

  private get handles(): Handle[] {
    return this.tool?.handles?.() ?? [];
  }

  private putDown(): void {
    this.cancel();
    this.tool?.dismiss?.();
    this.hoverOver(null);
    this.redraw();
  }

  private pointOf(pointing: Pointing): ToolPoint | null {
    const preview = this.stroke ?? this.tool;
    return preview ? toolPoint(this.editor, preview, pointing) : null;
  }
}
