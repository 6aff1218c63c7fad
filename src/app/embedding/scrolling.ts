import type { Editor } from '../../editor/editor.ts';
import { preventBrowserFling } from '../../editor/input/pointers.ts';

/** Until an embedded table is clicked, tapped or tabbed to, the wheel and fingers over it scroll the page. */
export function leaveScrollingToPage({ view, signal }: Editor, root: HTMLElement, stage: HTMLElement): void {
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
  root.addEventListener('touchstart', (event) => isIdle() && event.stopPropagation(), options);
  root.addEventListener(
    'pointerdown',
    (event) => isIdle() && event.pointerType === 'touch' && event.stopPropagation(),
    options,
  );
  // Not every browser moves the focus for a tap, on the table or off it.
  root.addEventListener('click', () => isIdle() && stage.focus({ preventScroll: true }), options);
  document.addEventListener(
    'pointerdown',
    (event) => {
      if (!isIdle() && !event.composedPath().includes(root))
        root.querySelector<HTMLElement>(':focus')?.blur();
    },
    options,
  );
}
