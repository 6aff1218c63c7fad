import { element, setText, svgElement } from './dom.ts';

/** A button that shows an outline on a grid of 24 by 24, and its name where the styles find room for that. */
export class IconButton {
  readonly element = element('button', 'tool');
  private readonly path = svgElement('path');
  private readonly name = element('span', 'tool-name');

  constructor(press: () => void) {
    const icon = svgElement('svg', { viewBox: '0 0 24 24', 'aria-hidden': 'true' });
    icon.append(this.path);
    this.element.type = 'button';
    this.element.append(icon, this.name);
    this.element.addEventListener('click', press);
  }

  show(outline: string, label: string, tooltip = label): this {
    this.path.setAttribute('d', outline);
    this.element.setAttribute('aria-label', label);
    this.element.title = tooltip;
    setText(this.name, label);
    return this;
  }
}
