/** A selector for the controls that are typed in, which need the keys and the clipboard for themselves. */
export const TEXT_FIELDS =
  'input:not([type="checkbox"], [type="radio"], [type="range"], [type="color"], [type="file"]), textarea, [contenteditable]';

/** A new element with the class `carom-NAME`. Strings among the children stay text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  node.className = `carom-${name}`;
  node.append(...children);
  return node;
}

export function svgElement(
  tag: keyof SVGElementTagNameMap,
  attributes: Record<string, string | number> = {},
  ...children: (Node | string)[]
): SVGElement {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** An outline on a grid of 24 by 24. */
export function icon(outline: string): SVGElement {
  return svgElement(
    'svg',
    { viewBox: '0 0 24 24', 'aria-hidden': 'true' },
    svgElement('path', { d: outline }),
  );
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
export function button(name: string, label: string, text: string, press: () => void): HTMLButtonElement {
  const node = element('button', name, text);
  node.type = 'button';
  node.title = label;
  node.setAttribute('aria-label', label);
  node.addEventListener('click', press);
  return node;
}

export function closeButton(label: string, press: () => void): HTMLButtonElement {
  return button('close', label, '×', press);
}

/** A modal sheet, which takes the focus and gives it back. Its one child is to fill it. */
export function createDialog(name: string, label: string): HTMLDialogElement {
  const dialog = element('dialog', `dialog carom-${name}`);
  dialog.setAttribute('aria-label', label);
  // So only a press on the backdrop lands on the dialog itself.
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
