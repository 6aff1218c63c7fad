import { MODES } from '../scene/types.ts';
import { MODE_COLORS } from '../view/palette.ts';
import type { App } from './app.ts';
import { element, setText } from './dom.ts';
import { capitalize } from './format.ts';

/** The scene's name and what to watch in it. */
export function createHeading({ state }: App): HTMLElement {
  const name = element('div', 'name');
  const description = element('div', 'description');
  state.watch(['scene'], ({ scene }) => {
    setText(name, scene.name ?? '');
    setText(description, scene.description ?? '');
  });
  return element('div', 'heading', name, description);
}

export function createLegend(): HTMLElement {
  const entries = MODES.map((mode) => {
    const swatch = element('span', `swatch carom-${mode}`);
    swatch.style.setProperty('--carom-swatch', MODE_COLORS[mode]);
    return element('span', 'legend-entry', swatch, capitalize(mode));
  });
  return element('div', 'legend', ...entries);
}

/** Shown until the user has found out. */
export function createHint({ state }: App): HTMLElement {
  const hint = element('div', 'hint');
  state.watch(['hasDragged', 'paused'], ({ hasDragged, paused }) => {
    setText(hint, paused ? 'Drag a sphere to place it' : 'Drag a sphere to throw it');
    hint.classList.toggle('carom-gone', hasDragged);
  });
  return hint;
}
