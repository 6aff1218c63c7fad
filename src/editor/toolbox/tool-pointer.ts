import type { Editor } from '../editor.ts';
import { followPointers } from '../input/pointers.ts';
import { capturePointer, Press } from '../input/press.ts';
import { pointingOf } from '../input/tool-point.ts';
import type { Toolbox } from './toolbox.ts';

/**
 * Gives the left button, a pen or one finger to the chosen tool. The camera hears every event too, but takes
 * only the other buttons, the wheel and two fingers.
 */
export function connectPointer(editor: Editor, tools: Toolbox): void {
  const { canvas } = editor.view;
  let press: Press | null = null;
  const cancel = (): void => {
    if (press) tools.cancel();
    press = null;
  };
  const drag = (event: PointerEvent): void => {
    if (press?.start.pointerId !== event.pointerId) return;
    press.follow(event);
    if (tools.input !== 'keys') tools.move(pointingOf(event, press.dragging));
  };
  window.addEventListener('pointermove', drag, { capture: true, signal: editor.signal });
  followPointers(editor, {
    down(event) {
      // A second finger makes it a pinch.
      cancel();
      const isSecondFinger = event.pointerType === 'touch' && !event.isPrimary;
      if (!tools.tool || event.button !== 0 || isSecondFinger || event.target !== canvas) return;
      capturePointer(canvas, event);
      press = new Press(event);
      tools.begin(pointingOf(event));
    },
    move(event) {
      const isFree = event.pointerType !== 'touch' && event.buttons === 0 && event.target === canvas;
      if (!press && tools.input !== 'keys') tools.hover(isFree ? pointingOf(event) : null);
    },
    leave: () => tools.hover(null),
    end(event) {
      if (press?.start.pointerId !== event.pointerId) return;
      if (press.hasMovedTo(event) && event.type === 'pointerup') drag(event);
      const pointing = pointingOf(event, press.dragging);
      press = null;
      if (tools.input === 'keys') return;
      if (event.type === 'pointerup') tools.commit(pointing);
      else tools.cancel();
    },
    blur: cancel,
  });
}
