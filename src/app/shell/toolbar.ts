import { type Action, type BarGroup, nameOf, tooltipOf } from '../../editor/action.ts';
import { PLAY } from '../../editor/actions/time.ts';
import type { Editor } from '../../editor/editor.ts';
import { element } from '../../editor/widgets/dom.ts';
import { IconButton } from '../../editor/widgets/icon-button.ts';
import { mayEdit } from '../../scene/access.ts';
import { createTimeline } from './timeline.ts';

const DOTS =
  'M4.6 12a.9.9 0 1 0 1.8 0a.9.9 0 1 0-1.8 0M11.1 12a.9.9 0 1 0 1.8 0a.9.9 0 1 0-1.8 0M17.6 12a.9.9 0 1 0 1.8 0a.9.9 0 1 0-1.8 0';

/** The groups in the More tray. `table` and `help` show there only while the bar has no room for them. */
const TRAY: BarGroup[] = ['table', 'camera', 'sound', 'window', 'help'];

function createButton(editor: Editor, action: Action, press: () => unknown): HTMLElement {
  const { state, actions, signal } = editor;
  const button = new IconButton(press);
  const node = button.element;
  let shown = '';
  const refresh = (): void => {
    const { current } = state;
    const { icon = '' } = action;
    const isOn = action.isOn?.(current);
    const isAllowed = (action.isButtonAllowed ?? action.isAllowed ?? mayEdit)(current.access, current);
    const applies = actions.applies(action);
    const name = nameOf(action, current);
    const looks = [name, isOn, isAllowed, applies].join();
    if (looks === shown) return;
    shown = looks;
    button.show(typeof icon === 'string' ? icon : icon(current), name, tooltipOf(action, current));
    if (isOn !== undefined) button.press(isOn);
    node.classList.toggle('carom-withheld', !isAllowed);
    // The styles hide such a button, but keep its place and its focus, both of which `hidden` would lose.
    node.setAttribute('aria-disabled', String(!applies));
  };
  state.watchAll(refresh);
  document.addEventListener('fullscreenchange', refresh, { signal });
  node.classList.toggle('carom-primary', action === PLAY);
  if (action.bar === 'tools') node.setAttribute('aria-keyshortcuts', action.keys?.[0] ?? '');
  return node;
}

/** The buttons of one group of actions, whenever those are added. */
export function createButtons(editor: Editor, group: BarGroup, { withFeedback = false } = {}): HTMLElement {
  const { actions } = editor;
  const buttons = element('div', `buttons carom-${group}-buttons`);
  actions.onAdd((action) => {
    const press = (): unknown => (withFeedback ? actions.runWithFeedback(action) : actions.run(action));
    if (action.bar === group) buttons.append(createButton(editor, action, press));
  });
  return buttons;
}

function createMoreTray(editor: Editor, root: HTMLElement): HTMLElement {
  // The tray shuts at a press, so a few words say what the press has done.
  const tray = element(
    'div',
    'more-tray',
    ...TRAY.map((group) => createButtons(editor, group, { withFeedback: true })),
  );
  const more = new IconButton(() => setOpen(more.ariaExpanded !== 'true')).show(DOTS, 'More buttons').element;
  const box = element('div', 'more', more, tray);
  const setOpen = (isOpen: boolean): void => {
    if (!isOpen && tray.matches(':focus-within')) more.focus({ preventScroll: true });
    more.setAttribute('aria-expanded', String(isOpen));
  };
  setOpen(false);
  const options = { capture: true, signal: editor.signal };
  tray.addEventListener('click', () => setOpen(false), options);
  root.addEventListener('keydown', ({ key }) => key === 'Escape' && setOpen(false), options);
  for (const type of ['pointerdown', 'focusin'])
    root.addEventListener(type, ({ target }) => box.contains(target as Node) || setOpen(false), options);
  return box;
}

/** The one bar under the table. */
export function createToolbar(editor: Editor, root: HTMLElement): HTMLElement {
  const bar = element(
    'div',
    'toolbar',
    createButtons(editor, 'time'),
    createTimeline(editor),
    createButtons(editor, 'history'),
    createButtons(editor, 'table'),
    createButtons(editor, 'help'),
    createMoreTray(editor, root),
  );
  bar.setAttribute('role', 'group');
  bar.setAttribute('aria-label', 'Table, time and camera');
  return bar;
}

/** Gives the bar the first of its ever more compact forms that fits its width. */
export function fitToolbar(bar: HTMLElement): void {
  const overflows = (): boolean => bar.scrollWidth > bar.clientWidth;
  bar.classList.remove('carom-folded', 'carom-stacked');
  if (overflows()) bar.classList.add('carom-folded');
  if (overflows()) bar.classList.add('carom-stacked');
}
