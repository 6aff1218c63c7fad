import type { Editor } from '../editor.ts';

interface PointerListeners {
  /** These three are heard over the table. */
  down(event: PointerEvent): unknown;
  move?(event: PointerEvent): unknown;
  leave?(): unknown;
  /** A pointer has been lifted or cancelled, anywhere on the page. */
  end(event: PointerEvent): unknown;
  /** The window has lost the focus, so the presses under way may never be heard to end. */
  blur?(): unknown;
}

/** The listeners hear each event on its way down, and so before the camera's controls. */
export function followPointers({ stage, signal }: Editor, on: PointerListeners): void {
  const options = { capture: true, signal };
  stage.addEventListener('pointerdown', on.down, options);
  stage.addEventListener('pointermove', (event) => on.move?.(event), options);
  stage.addEventListener('pointerleave', () => on.leave?.(), options);
  window.addEventListener('pointerup', on.end, options);
  window.addEventListener('pointercancel', on.end, options);
  window.addEventListener('blur', () => on.blur?.(), { signal });
}

/** Tells whether any press that began on the table, and that `counts`, is still down. */
function watchPresses(
  editor: Editor,
  counts: (down: PointerEvent) => boolean,
  listener: (isAnyDown: boolean) => unknown,
): void {
  const pressed = new Set<number>();
  followPointers(editor, {
    down: (event) => counts(event) && listener(pressed.add(event.pointerId).size > 0),
    end: ({ pointerId }) => pressed.delete(pointerId) && listener(pressed.size > 0),
    blur() {
      pressed.clear();
      listener(false);
    },
  });
}

/** Tells the camera of any press in the viewer, which settles its framing, and of strokes, which following waits for. */
export function informCamera(editor: Editor, root: HTMLElement): void {
  const { rig, canvas } = editor.view;
  const options = { capture: true, signal: editor.signal };
  // The app's shortcuts work with the focus on the body.
  root.ownerDocument.addEventListener('keydown', () => rig.home.settle(), options);
  root.addEventListener('pointerdown', () => rig.home.settle(), options);
  watchPresses(
    editor,
    ({ button, target }) => button === 0 && (editor.state.current.tool !== 'hand' || target !== canvas),
    (isAnyDown) => (rig.isPointerBusy = isAnyDown),
  );
}

function cancel(event: TouchEvent): void {
  // A browser may drop the click of a tap that wobbled, if its moves were cancelled.
  if (event.cancelable && !(event.target as Element).closest('button')) event.preventDefault();
}

/**
 * Even with `touch-action: none`, Chromium turns a quick drag into a fling that scrolls nothing, and then swallows the
 * next tap on any button to stop that fling. Cancelling the moves prevents this.
 */
export function preventBrowserFling(surface: HTMLElement, isPrevented = true): void {
  if (isPrevented) surface.addEventListener('touchmove', cancel, { passive: false });
  else surface.removeEventListener('touchmove', cancel);
}

/** Keeps the browser's menu off the table, and off whatever a press that began there has been dragged over. */
export function preventBrowserMenu(editor: Editor): void {
  const options = { capture: true, signal: editor.signal };
  let isPressed = false;
  watchPresses(
    editor,
    () => true,
    (isAnyDown) => (isPressed = isAnyDown),
  );
  editor.stage.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  window.addEventListener('contextmenu', (event) => isPressed && event.preventDefault(), options);
}
