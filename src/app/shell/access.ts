import type { Editor } from '../../editor/editor.ts';
import { mayEdit, shows } from '../../scene/access.ts';

const HIDEABLE = ['caption', 'toolbar', 'tools', 'panel', 'charts'] as const;

/** Hides the parts, and stops the input, that the view does not give its reader. */
export function enforceAccess({ state, view, stage, signal }: Editor, root: HTMLElement): void {
  state.watch(['access'], ({ access }) => {
    const focused = root.querySelector<HTMLElement>(':focus');
    for (const part of HIDEABLE) root.classList.toggle(`carom-no-${part}`, !shows(access, part));
    root.classList.toggle('carom-no-input', access.input === 'none');
    root.classList.toggle('carom-bare', access.controls?.length === 0);
    // A hidden control would take the focus, and the shortcuts, out of the viewer.
    if (focused?.offsetParent === null) stage.focus({ preventScroll: true });
  });
  // The camera's controls listen on the canvas, so the hand has had its turn by the time that these are stopped.
  for (const type of ['pointerdown', 'wheel']) {
    const stop = (event: Event): void => {
      if (!mayEdit(state.current.access)) event.stopPropagation();
    };
    view.canvas.addEventListener(type, stop, { capture: true, passive: true, signal });
  }
}
