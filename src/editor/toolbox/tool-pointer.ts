import type { Editor } from '../editor.ts';
import { Press } from '../input/press.ts';
import type { Aim } from '../input/tool-point.ts';
import type { Toolbox } from './toolbox.ts';

function aimOf(event: PointerEvent, isDrag = false): Aim {
  const { clientX: x, clientY: y, pointerType, shiftKey: shift, altKey: alt } = event;
  return { client: { x, y }, input: pointerType || 'mouse', shift, alt, isDrag };
}

/**
 * Gives the left button, a pen or one finger to the chosen tool. The camera hears every event too: it ignores
 * those, and takes the other buttons, the wheel and two fingers.
 */
export class ToolPointer {
  private press: Press | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly tools: Toolbox,
    stage: HTMLElement,
  ) {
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
    // An event made by a script has no live pointer to capture.
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    this.press = new Press(event);
    this.tools.begin(aimOf(event));
  }

  private onHover(event: PointerEvent): void {
    if (this.press || this.tools.input === 'keys') return;
    const isFree =
      event.pointerType !== 'touch' && event.buttons === 0 && event.target === this.editor.view.canvas;
    this.tools.hover(isFree ? aimOf(event) : null);
  }

  private onMove(event: PointerEvent): void {
    const { press } = this;
    if (press?.start.pointerId !== event.pointerId) return;
    press.follow(event);
    if (this.tools.input !== 'keys') this.tools.move(aimOf(event, press.dragging));
  }

  private onEnd(event: PointerEvent): void {
    const { press } = this;
    if (press?.start.pointerId !== event.pointerId) return;
    if (press.hasMovedTo(event) && event.type === 'pointerup') this.onMove(event);
    this.press = null;
    if (this.tools.input === 'keys') return;
    if (event.type === 'pointerup') this.tools.commit(aimOf(event, press.dragging));
    else this.tools.cancel();
  }

  private cancel(): void {
    if (this.press) this.tools.cancel();
    this.press = null;
  }
}
