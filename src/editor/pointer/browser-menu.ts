import type { Core } from '../state/core.ts';

/** Keeps the browser's menu off the table, and off whatever a press that began there has been dragged over. */
export function preventBrowserMenu({ signal }: Pick<Core, 'signal'>, stage: HTMLElement): void {
  const options = { capture: true, signal };
  const pressed = new Set<number>();
  stage.addEventListener('pointerdown', ({ pointerId }) => pressed.add(pointerId), options);
  for (const type of ['pointerup', 'pointercancel'] as const)
    window.addEventListener(type, ({ pointerId }) => pressed.delete(pointerId), options);
  window.addEventListener('blur', () => pressed.clear(), { signal });
  stage.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  window.addEventListener('contextmenu', (event) => pressed.size > 0 && event.preventDefault(), options);
}
