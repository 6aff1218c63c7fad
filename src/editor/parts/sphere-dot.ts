import type { Editor } from '../editor.ts';
import { cssColor } from '../text/format.ts';

/** That in which the sphere is drawn. There is none while colour shows speed, which changes with every hit. */
export function sphereColor({ view, state }: Editor, id: number | null): string | undefined {
  const { spheres } = view;
  const index = id === null ? -1 : spheres.indexOf(id);
  return index < 0 || state.current.instruments.colorBy === 'speed'
    ? undefined
    : cssColor(spheres.color(index));
}

/** Puts a dot of this colour before the element's text, or takes it away. */
export function showDot(node: HTMLElement, color: string | undefined): void {
  node.classList.toggle('carom-dotted', color !== undefined);
  node.style.setProperty('--carom-swatch', color ?? null);
}
