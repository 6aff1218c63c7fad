import { CaromError } from '../../scene/error.ts';
import { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { type Aim, toolPoint } from '../input/tool-point.ts';
import { reasonOf } from '../state/core.ts';
import { selectNone } from '../state/selection.ts';
import type { ToolName } from '../state/state.ts';
import { capitalize } from '../text/format.ts';
import { inPlainWords } from '../text/names.ts';
import type { Tool, ToolInfo } from './tool.ts';
import { WithHandles } from './with-handles.ts';

/** The tools of one viewer, and the one stroke that may be under way, whatever input it comes from. */
export class Toolbox {
  /** In the order of their keys. */
  readonly list: readonly ToolInfo[];
  readonly sketch: Sketch;
  private readonly tools = new Map<ToolName, Tool>();
  private readonly layers: ((sketch: Sketch) => void)[] = [];
  private chosen: ToolName = 'hand';
  /** The latest point of the stroke; null between strokes. */
  private last: ToolPoint | null = null;
  private hovering: Aim | null = null;

  constructor(
    private readonly editor: Editor,
    list: readonly ToolInfo[],
  ) {
    const { state, view } = editor;
    this.list = list.toSorted((a, b) => a.key.localeCompare(b.key));
    this.sketch = new Sketch(view);
    editor.stage.append(this.sketch.element);
    for (const { name, create } of list) {
      const tool = create?.(editor, { redraw: () => this.redraw() });
      if (tool) this.tools.set(name, tool.handles ? new WithHandles(editor, tool) : tool);
    }
    state.watch(['tool'], ({ tool }) => {
      this.putDown();
      this.chosen = tool;
      if (this.info?.selectsNothing) selectNone(state);
      view.leaveFirstPointer(this.tool !== undefined);
      this.hover(this.hovering);
    });
    state.watch(['scene'], () => this.putDown());
    editor.signal.addEventListener('abort', () => this.cancel());
    state.watch(['paused', 'selection', 'instruments'], () => this.redraw());
    // The camera may have moved, or a sphere passed, under a pointer at rest.
    editor.loop.onDraw(() => (this.hovering ? this.hover(this.hovering) : this.redraw()));
  }

  /** Undefined for the hand. */
  get tool(): Tool | undefined {
    return this.tools.get(this.chosen);
  }

  get info(): ToolInfo | undefined {
    return this.list.find(({ name }) => name === this.chosen);
  }

  /** The input that the stroke under way comes from; null between strokes. */
  get input(): string | null {
    return this.last?.input ?? null;
  }

  toolNamed(name: ToolName): Tool | undefined {
    return this.tools.get(name);
  }

  /** For what is drawn whichever tool is chosen. */
  addLayer(draw: (sketch: Sketch) => void): void {
    this.layers.push(draw);
  }

  hover(aim: Aim | null): void {
    this.hovering = aim;
    if (!this.last) this.tool?.hover?.(aim && this.pointOf(aim));
    this.redraw();
  }

  begin(aim: Aim): void {
    this.cancel();
    const point = this.pointOf(aim);
    const { tool } = this;
    const isTaken = !tool?.takes || (point !== null && tool.takes(point));
    // The camera hears of a press after this.
    this.editor.view.leaveFirstPointer(isTaken);
    this.last = isTaken ? point : null;
    if (this.last) tool?.begin(this.last);
    this.redraw();
  }

  move(aim: Aim): void {
    if (!this.last) return;
    this.last = this.pointOf(aim) ?? this.last;
    this.tool?.move(this.last);
    this.redraw();
  }

  commit(aim: Aim): void {
    const { last, tool } = this;
    if (!last || !tool) return;
    this.last = null;
    const finish = async (): Promise<void> => {
      const outcome = await tool.commit(this.pointOf(aim) ?? last);
      if (typeof outcome === 'string') this.editor.say(outcome);
      this.redraw();
    };
    this.editor.report(
      finish().catch((error) => {
        throw new CaromError(capitalize(inPlainWords(reasonOf(error))));
      }),
    );
    this.hover(aim.input === 'touch' ? null : { ...aim, isDrag: false });
  }

  /** Says whether there was a stroke. */
  cancel(): boolean {
    if (!this.last) return false;
    this.last = null;
    this.editor.report(this.tool?.cancel());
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
    const { sketch, tool } = this;
    const { state } = this.editor;
    sketch.show(() => {
      for (const draw of this.layers) draw(sketch);
      tool?.draw(sketch);
    });
    const toolHint = tool?.hint?.(state.current) ?? this.info?.hint;
    const toolKind = tool?.kinds?.read();
    if (toolHint !== state.current.toolHint || toolKind !== state.current.toolKind)
      state.update({ toolHint, toolKind });
  }

  private putDown(): void {
    this.cancel();
    this.tool?.dismiss?.();
    this.tool?.hover?.(null);
    this.redraw();
  }

  private pointOf(aim: Aim): ToolPoint | null {
    return this.tool ? toolPoint(this.editor, this.tool, aim) : null;
  }
}
