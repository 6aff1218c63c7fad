import { element } from '../../editor/widgets/dom.ts';
import { IconButton } from '../../editor/widgets/icon-button.ts';

const DOTS =
  'M4.6 12a.9.9 0 1 0 1.8 0a.9.9 0 1 0-1.8 0M11.1 12a.9.9 0 1 0 1.8 0a.9.9 0 1 0-1.8 0M17.6 12a.9.9 0 1 0 1.8 0a.9.9 0 1 0-1.8 0';

/** Buttons that lie in the bar while it has room, and otherwise in a tray that a More button opens. */
export function createMoreTray(
  root: HTMLElement,
  signal: AbortSignal,
  ...buttons: HTMLElement[]
): HTMLElement {
  const tray = element('div', 'more-tray', ...buttons);
  const more = new IconButton(null, () => setOpen(more.ariaExpanded !== 'true')).show(
    DOTS,
    'More buttons',
  ).element;
  const box = element('div', 'more', more, tray);
  const setOpen = (isOpen: boolean): void => {
    if (!isOpen && more.ariaExpanded === 'true' && tray.matches(':focus-within'))
      more.focus({ preventScroll: true });
    more.setAttribute('aria-expanded', String(isOpen));
  };
  setOpen(false);
  const options = { capture: true, signal };
  tray.addEventListener('click', () => setOpen(false), options);
  root.addEventListener('keydown', ({ key }) => key === 'Escape' && setOpen(false), options);
  for (const type of ['pointerdown', 'focusin'])
    root.addEventListener(type, ({ target }) => box.contains(target as Node) || setOpen(false), options);
  return box;
}
