import { element } from '../../editor/widgets/dom.ts';
import type { Vector } from '../../scene/types.ts';

/** Outlines on a grid of 24 by 24. */
const ICONS = {
  close: 'm7 7 10 10M17 7 7 17',
} as const;

type Icon = keyof typeof ICONS;

export function svg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** Lines through points on the screen, with the class `carom-mark-NAME`. */
export function markPath(name: string, ...lines: Vector[][]): SVGElement {
  const d = lines.map((points) => `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}`).join('');
  return svg('path', { class: `carom-mark-${name}`, d });
}

export function iconButton(icon: Icon, label: string, press: () => void): HTMLButtonElement {
  const button = element('button', 'time-button');
  button.type = 'button';
  button.title = label;
  button.setAttribute('aria-label', label);
  button.addEventListener('click', press);
  button.append(svg('svg', { viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d: ICONS[icon] })));
  return button;
}
