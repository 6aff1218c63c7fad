import type { Editor } from '../editor.ts';
import { capturePointer, Press } from '../input/press.ts';
import { pointingOf } from '../input/tool-point.ts';
import type { Toolbox } from './toolbox.ts';

/**
 * Gives the left button, a pen or one finger to the chosen tool. The camera hears every event too, but takes
 * only the other buttons, the wheel and two fingers.
 */
export class ToolPointer {
  private press: Press | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly tools: Toolbox,
  ) {
    const { stage } = editor;
    const options = { capture: true, signal: editor.signal };
    stage.addEventListener('pointerdown', (event) => this.onDown(event), options);
    stage.addEventListener('pointermove', (event) => this.onHover(event), options);
    stage.addEventListener('pointerleave', () => tools.hover(null), { signal: editor.signal });
    window.addEventListener('pointermove', (event) => this.onMove(event), options);
    for (const type of ['pointerup', 'pointercancel'] as const) {
      window.addEventListener(type, (event) => this.onEnd(event), options);
    }
    window.addEventListener('blur', () => this.cancel(), { signal: editor.signal });
    editor.state.watch(['tool'], () => stage.classList.toggle('carom-with-tool', tools.tool !== undefined));
  }

  private onDown(event: PointerEvent): void {
    const { canvas } = this.editor.view;
    // A second finger makes it a pinch.
    this.cancel();
    const isSecondFinger = event.pointerType === 'touch' && !event.isPrimary;
    if (!this.tools.tool || event.button !== 0 || isSecondFinger || event.target !== canvas) return;
    capturePointer(canvas, event);
    this.press = new Press(event);
    this.tools.begin(pointingOf(event));
  }

  private onHover(event: PointerEvent): void {
    if (this.press || this.tools.input === 'keys') return;
    const isFree =
      event.pointerType !== 'touch' && event.buttons === 0 && event.target === this.editor.view.canvas;
    this.tools.hover(isFree ? pointingOf(event) : null);
  }

  private onMove(event: PointerEvent): void {
    const { press } = this;
    if (press?.start.pointerId !== event.pointerId) return;
    press.follow(event);
    if (this.tools.input !== 'keys') this.tools.move(pointingOf(event, press.dragging));
  }

  private onEnd(event: PointerEvent): void {
    const { press } = this;
    if (press?.start.pointerId !== event.pointerId) return;
    if (press.hasMovedTo(event) && event.type === 'pointerup') this.onMove(event);
    this.press = null;
    if (this.tools.input === 'keys') return;
    if (event.type === 'pointerup') this.tools.commit(pointingOf(event, press.dragging));
    else this.tools.cancel();
  }

  private cancel(): void {
    if (this.press) this.tools.cancel();
    this.press = null;
  }
}
