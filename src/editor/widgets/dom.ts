/** A selector for the controls that are typed in, which need the keys and the clipboard for themselves. */
export const TEXT_FIELDS =
  'input:not([type="checkbox"], [type="radio"], [type="range"], [type="color"], [type="file"]), textarea, [contenteditable]';

type Child = Node | string;
type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<HTMLElementTagNameMap[Tag]>;

/** A new element with the class `carom-NAME`. A string is text, and a plain object gives properties, such as `role`. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  ...contents: (Child | Properties<Tag>)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  node.className = `carom-${name}`;
  for (const content of contents) {
    if (typeof content === 'string' || 'nodeType' in content) node.append(content as Child);
    else Object.assign(node, content);
  }
  return node;
}

export function svgElement(
  tag: keyof SVGElementTagNameMap,
  attributes: Record<string, string | number> = {},
  ...children: Child[]
): SVGElement {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** An outline on a grid of 24 by 24. */
export function icon(outline: string): SVGElement {
  const path = svgElement('path', { d: outline });
  return svgElement('svg', { viewBox: '0 0 24 24', 'aria-hidden': 'true' }, path);
}

/** Leaves the page alone if the text is the same, so that screen readers do not repeat it. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** A vector, or a number with its unit. */
const FIGURE = /(\([-\d.e]+, [-\d.e]+\)(?: kg·m\/s)?|-?\d[-\d.e]* (?:N·s|kg·m\/s|m\/s|kg|J|s)(?!\w))/;

/** As `setText`, for a sentence whose vectors and amounts must each stay on one line. */
export function setSentence(node: Element, text: string): void {
  if (node.textContent === text) return;
  node.replaceChildren(
    ...text.split(FIGURE).map((part, at) => (at % 2 ? element('span', 'figure', part) : part)),
  );
}

/** A button that shows `text`, and is called `label` by screen readers and in its tooltip. */
export function button(name: string, label: string, text: string, press: () => unknown): HTMLButtonElement {
  return element(
    'button',
    name,
    { type: 'button', title: label, ariaLabel: label, onclick: () => void press() },
    text,
  );
}

/** A button that shows an outline on a grid of 24 by 24, and its name where the styles find room for that. */
export function iconButton(outline: string, label: string, press: () => unknown): HTMLButtonElement {
  const node = button('tool', label, '', press);
  node.append(icon(outline), element('span', 'tool-name', label));
  return node;
}

export function changeIcon(node: HTMLButtonElement, outline: string): void {
  node.querySelector('path')?.setAttribute('d', outline);
}

export function closeButton(label: string, press: () => void): HTMLButtonElement {
  return button('close', label, '×', press);
}

/** A modal sheet, which takes the focus and gives it back. Give it a single child that fills it. */
export function createDialog(name: string, label: string): HTMLDialogElement {
  const dialog = element('dialog', `dialog carom-${name}`, { ariaLabel: label });
  // Since the child fills the dialog, only a press on the backdrop lands on the dialog itself.
  dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close());
  return dialog;
}

/** Calls the listener in the frame after one of the observed elements has changed its size. */
export function observeSizes(signal: AbortSignal, listener: () => void): ResizeObserver {
  let request = 0;
  // Changing the layout from inside a ResizeObserver would be reported as a loop.
  const observer = new ResizeObserver(() => {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(listener);
  });
  signal.addEventListener('abort', () => {
    observer.disconnect();
    cancelAnimationFrame(request);
  });
  return observer;
}

/** Calls the listener after the changes to `node` that `options` name. */
export function observeChanges(
  signal: AbortSignal,
  node: Node,
  options: MutationObserverInit,
  listener: () => void,
): void {
  const observer = new MutationObserver(listener);
  observer.observe(node, options);
  signal.addEventListener('abort', () => observer.disconnect());
}

/**
 * Keeps the contents of `box` within its width, by the first of some arrangements that is narrow enough.
 * Returns a function to call when the contents have changed.
 */
export function keepFitting(box: HTMLElement, arrangements: (() => void)[], signal: AbortSignal): () => void {
  let width = 0;
  const refit = (): void => {
    for (const arrange of arrangements) {
      arrange();
      if ([box, ...box.children].every((part) => part.scrollWidth <= part.clientWidth)) break;
    }
    width = box.clientWidth;
  };
  observeSizes(signal, () => box.clientWidth === width || refit()).observe(box);
  return refit;
}

/** Puts a dot of this colour before the element's text, or takes it away. */
export function showDot(node: HTMLElement, color: string | undefined): void {
  node.classList.toggle('carom-dotted', color !== undefined);
  node.style.setProperty('--carom-swatch', color ?? null);
}

/** A sheet's title, and the button that closes the sheet. */
export function sheetHead(dialog: HTMLDialogElement, title: string, closeLabel: string): HTMLElement {
  const close = closeButton(closeLabel, () => dialog.close());
  return element('div', 'chart-head', element('h2', 'help-title', title), close);
}

/** A field that shows an address for copying. */
export function linkField(name: string, label: string, address = ''): HTMLInputElement {
  const field = element('input', name, { readOnly: true, value: address, ariaLabel: label });
  field.addEventListener('focus', () => field.select());
  return field;
}

/** Gives an element a role and a name for screen readers. */
export function labelled<Node extends Element>(node: Node, role: string, label: string): Node {
  return Object.assign(node, { role, ariaLabel: label });
}
