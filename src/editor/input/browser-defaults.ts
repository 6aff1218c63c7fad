import type { Editor } from '../editor.ts';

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
export function preventBrowserMenu({ stage, signal }: Editor): void {
  const options = { capture: true, signal };
  const pressed = new Set<number>();
  stage.addEventListener('pointerdown', ({ pointerId }) => pressed.add(pointerId), options);
  for (const type of ['pointerup', 'pointercancel'] as const)
    window.addEventListener(type, ({ pointerId }) => pressed.delete(pointerId), options);
  window.addEventListener('blur', () => pressed.clear(), { signal });
  stage.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  window.addEventListener('contextmenu', (event) => pressed.size > 0 && event.preventDefault(), options);
}
