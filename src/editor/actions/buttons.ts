import { mayEdit } from '../../scene/access.ts';
import { type ButtonGroup, nameOf, tooltipOf } from '../action.ts';
import type { Action, Editor } from '../editor.ts';
import { button, changeIcon, element, iconButton, setText } from '../widgets/dom.ts';
import { PLAY } from './time.ts';

const DOTS =
  'M4.6 12a.9.9 0 1 0 1.8 0a.9.9 0 1 0-1.8 0M11.1 12a.9.9 0 1 0 1.8 0a.9.9 0 1 0-1.8 0M17.6 12a.9.9 0 1 0 1.8 0a.9.9 0 1 0-1.8 0';

/** A button that follows its action's name, icon and conditions. An action with no icon gets a button of text. */
export function createActionButton(editor: Editor, action: Action, isInMenu = false): HTMLElement {
  const { state, actions, signal } = editor;
  const { icon } = action;
  // A menu shuts at a press, so a few words say what the press has done.
  const press = (): unknown => (isInMenu ? actions.runWithFeedback(action) : actions.run(action));
  const node = icon ? iconButton('', '', press) : button('action', '', '', press);
  let shown = '';
  const refresh = (): void => {
    const { current } = state;
    const isOn = action.isOn?.(current);
    const isAllowed = (action.isButtonAllowed ?? action.isAllowed ?? mayEdit)(current.access, current);
    const applies = actions.applies(action);
    const name = nameOf(action, current);
    const tooltip = tooltipOf(action, current);
    const looks = [name, tooltip, isOn, isAllowed, applies].join();
    if (looks === shown) return;
    shown = looks;
    if (icon) changeIcon(node, typeof icon === 'string' ? icon : icon(current));
    setText(node.lastElementChild ?? node, name);
    node.ariaLabel = name;
    node.title = tooltip;
    if (isOn !== undefined) node.setAttribute('aria-pressed', String(isOn));
    node.classList.toggle('carom-withheld', !isAllowed);
    // The styles hide a disabled button. In the bar it keeps its place and the focus, which `hidden` would lose.
    node.setAttribute('aria-disabled', String(!applies));
    // The focus would leave the viewer with a button of text, and take the shortcuts along.
    if (!applies && !icon && node.matches(':focus')) editor.focusTable();
  };
  state.watchAll(refresh);
  document.addEventListener('fullscreenchange', refresh, { signal });
  node.classList.toggle('carom-primary', action === PLAY);
  if (action.bar === 'tools') node.setAttribute('aria-keyshortcuts', action.keys?.[0] ?? '');
  return node;
}

/** The buttons of one group of actions, including those that are added later. */
export function createButtons(editor: Editor, group: ButtonGroup, isInMenu = false): HTMLElement {
  const buttons = element('div', `buttons carom-${group}-buttons`);
  editor.actions.onAdd((action) => {
    if (action.bar === group) buttons.append(createActionButton(editor, action, isInMenu));
  });
  return buttons;
}

/** A button that opens a menu with these groups of actions. */
export function createMenu(editor: Editor, label: string, groups: ButtonGroup[]): HTMLElement {
  const menu = element('div', 'menu', ...groups.map((group) => createButtons(editor, group, true)));
  const opener = iconButton(DOTS, label, () => setOpen(opener.ariaExpanded !== 'true'));
  const box = element('div', 'more', opener, menu);
  const setOpen = (isOpen: boolean): void => {
    if (!isOpen && menu.matches(':focus-within')) opener.focus({ preventScroll: true });
    opener.setAttribute('aria-expanded', String(isOpen));
  };
  setOpen(false);
  const options = { capture: true, signal: editor.signal };
  menu.addEventListener('click', () => setOpen(false), options);
  document.addEventListener('keydown', ({ key }) => key === 'Escape' && setOpen(false), options);
  for (const type of ['pointerdown', 'focusin'])
    document.addEventListener(type, (event) => event.composedPath().includes(box) || setOpen(false), options);
  return box;
}
