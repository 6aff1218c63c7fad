import type { App } from './app.ts';
import { element, setText } from './dom.ts';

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

/** The legend's place in the layout. The overlays fill it. */
export function createLegend(): HTMLElement {
  return element('div', 'legend');
}

/** Shown until the user has found out, and whenever arrows can be dragged. */
export function createHint({ state }: App): HTMLElement {
  const hint = element('div', 'hint');
  state.watch(['hasDragged', 'paused', 'instruments'], ({ hasDragged, paused, instruments }) => {
    const aiming = paused && (instruments.velocityArrows || instruments.momentumArrows);
    const handling = paused ? 'Drag a sphere to place it' : 'Drag a sphere to throw it';
    setText(hint, aiming ? 'Drag a sphere’s ring to aim it' : handling);
    hint.classList.toggle('carom-gone', hasDragged && !aiming);
  });
  return hint;
}
