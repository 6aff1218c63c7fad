import type { Core } from '../../editor/state/core.ts';
import { THEMES } from '../../scene/view.ts';

/** Gives the viewer the class under which `styles/themes.css` has its theme's colours. */
export function followTheme({ state }: Core, root: HTMLElement): void {
  state.watch(['theme'], ({ theme }) => {
    for (const name of THEMES) root.classList.toggle(`carom-theme-${name}`, name === theme);
  });
}
