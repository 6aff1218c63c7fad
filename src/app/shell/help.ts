import { forEveryone, GESTURES, type HelpLine } from '../../editor/action.ts';
import type { Action } from '../../editor/editor.ts';
import { createDialog, element, sheetHead } from '../../editor/widgets/dom.ts';
import { forPointer } from './hints.ts';

const HELP_KEY = '?';

const TITLE = 'Keys and gestures';
/** The headings that open and close the sheet. Those of features stand between. */
const FIRST = [GESTURES, 'Spheres', 'Tools', 'Selection', 'Gates and pistons'];
const LAST = ['Camera', 'Time', 'General'];

function createGroup(title: string, lines: HelpLine[]): HTMLElement {
  const keycap = (key: string): HTMLElement | string =>
    title === GESTURES ? forPointer(key) : element('kbd', 'keycap', key);
  const rows = lines.flatMap(({ keys = [], text }) => [
    element('dt', 'help-keys', ...keys.map(keycap)),
    element('dd', 'help-action', text),
  ]);
  const list = element('dl', 'help-list', ...rows);
  return element('div', 'help-group', element('h3', 'help-heading', title), list);
}

function createGroups(lines: HelpLine[]): HTMLElement {
  const others = lines.map(({ group }) => group).filter((title) => !LAST.includes(title));
  const groups = [...new Set([...FIRST, ...others, ...LAST])].flatMap((title) => {
    const own = lines.filter(({ group }) => group === title);
    return own.length > 0 ? createGroup(title, own) : [];
  });
  return element('div', 'help-groups', ...groups);
}

/** Adds the sheet that lists the keys and gestures, and returns the action that opens and closes it. */
export function helpAction(root: HTMLElement): Action {
  const dialog = root.appendChild(createDialog('help', TITLE));
  dialog.dataset.key = HELP_KEY;
  return {
    name: TITLE,
    icon: 'M8.5 9a3.5 3.5 0 1 1 5.2 3.1c-1.1.6-1.7 1.2-1.7 2.4M12 18.3v.2',
    bar: 'help',
    keys: [HELP_KEY],
    help: { group: 'General', text: 'This sheet' },
    isAllowed: forEveryone,
    run({ actions }) {
      if (dialog.open) return dialog.close();
      const head = sheetHead(dialog, TITLE, 'Close help');
      dialog.replaceChildren(element('div', 'help-sheet', head, createGroups(actions.helpLines())));
      dialog.showModal();
    },
  };
}
