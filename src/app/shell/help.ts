import { type ActionList, GESTURES, type HelpLine } from '../../editor/action.ts';
import { createDialog, element, sheetHead } from '../../editor/widgets/dom.ts';
import { forPointer } from './hints.ts';

export const HELP_KEY = '?';

const TITLE = 'Keys and gestures';
/** The headings that open and close the sheet. Those of features stand between. */
const FIRST = [GESTURES, 'Spheres', 'Tools', 'Selection', 'Gates and pistons'];
const LAST = ['Camera', 'Time', 'General'];

function createGroup(title: string, lines: HelpLine[]): HTMLElement {
  const rows = lines.flatMap(({ keys = [], text }) => [
    element(
      'dt',
      'help-keys',
      ...keys.map((key) => (title === GESTURES ? forPointer(key) : element('kbd', 'keycap', key))),
    ),
    element('dd', 'help-action', text),
  ]);
  return element(
    'div',
    'help-group',
    element('h3', 'help-heading', title),
    element('dl', 'help-list', ...rows),
  );
}

/** The sheet that lists the keys and gestures. */
export class Help {
  readonly element = createDialog('help', TITLE);

  constructor(private readonly actions: ActionList) {
    this.element.dataset.key = HELP_KEY;
  }

  toggle(): void {
    if (this.element.open) this.element.close();
    else {
      this.element.replaceChildren(this.createSheet());
      this.element.showModal();
    }
  }

  private createSheet(): HTMLElement {
    const lines = this.actions.helpLines();
    const others = lines.map(({ group }) => group).filter((title) => !LAST.includes(title));
    const groups = [...new Set([...FIRST, ...others, ...LAST])].flatMap((title) => {
      const own = lines.filter(({ group }) => group === title);
      return own.length > 0 ? createGroup(title, own) : [];
    });
    const head = sheetHead(this.element, TITLE, 'Close help');
    return element('div', 'help-sheet', head, element('div', 'help-groups', ...groups));
  }
}
