import type { Editor } from '../../editor/editor.ts';
import { preventBrowserFling } from '../../editor/input/pointers.ts';

/** Until an embedded table is clicked, tapped or tabbed to, the wheel and fingers over it scroll the page. */
export function leaveScrollingToPage(editor: Editor, root: HTMLElement): void {
  const { view, stage, signal } = editor;
  const isIdle = (): boolean => root.classList.contains('carom-idle');
  const setIdle = (idle: boolean): void => {
    root.classList.toggle('carom-idle', idle);
    view.rig.controls.enableZoom = !idle;
    preventBrowserFling(stage, !idle);
  };
  const options = { capture: true, passive: true, signal };
  root.classList.add('carom-embedded');
  setIdle(true);
  root.addEventListener('focusin', () => setIdle(false), options);
  root.addEventListener('focusout', () => setIdle(true), options);
  const keepTouchOut = (event: Event): void => {
    const isTouch = event.type === 'touchstart' || (event as PointerEvent).pointerType === 'touch';
    if (isTouch && isIdle()) event.stopPropagation();
  };
  for (const type of ['touchstart', 'pointerdown']) root.addEventListener(type, keepTouchOut, options);
  // Not every browser moves the focus for a tap, on the table or off it.
  root.addEventListener('click', () => isIdle() && editor.focusTable(), options);
  const blurIfOutside = (event: Event): void => {
    if (!isIdle() && !event.composedPath().includes(root)) root.querySelector<HTMLElement>(':focus')?.blur();
  };
  document.addEventListener('pointerdown', blurIfOutside, options);
}
