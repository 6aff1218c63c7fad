import type { ButtonGroup } from '../../editor/action.ts';
import { createButtons, createMenu } from '../../editor/actions/buttons.ts';
import type { Editor } from '../../editor/editor.ts';
import { element, labelled } from '../../editor/widgets/dom.ts';
import { createTimeline } from './timeline.ts';

/** `table` and `help` show in the menu only while the bar has no room for them. */
const MENU: ButtonGroup[] = ['scene', 'table', 'camera', 'sound', 'window', 'help'];

/** The one bar under the table. */
export function createToolbar(editor: Editor): HTMLElement {
  const groups = (...names: ButtonGroup[]): HTMLElement[] => names.map((name) => createButtons(editor, name));
  const bar = element('div', 'toolbar', ...groups('time', 'reset'), createTimeline(editor));
  bar.append(...groups('history', 'table', 'help'), createMenu(editor, 'More buttons', MENU));
  return labelled(bar, 'group', 'Table, time and camera');
}

/** Gives the bar the first of its ever more compact forms that fits its width. */
export function fitToolbar(bar: HTMLElement): void {
  const overflows = (): boolean => bar.scrollWidth > bar.clientWidth;
  bar.classList.remove('carom-folded', 'carom-stacked');
  if (overflows()) bar.classList.add('carom-folded');
  if (overflows()) bar.classList.add('carom-stacked');
}
