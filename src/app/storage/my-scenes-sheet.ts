import { type Core, reasonOf, report } from '../../editor/state/core.ts';
import { button, createDialog, element, setText, sheetHead } from '../../editor/widgets/dom.ts';
import type { Summary } from './database.ts';
import { describe, type MyScenes, nameOf } from './my-scenes.ts';

const LONGEST_NAME = 120;
const NOTES = {
  some: 'These are kept in this browser only. Press a name to open it, and Save for a copy that lasts.',
  none: 'Nothing here yet. Each scene that you edit is kept, with no need to save it.',
};

/** The list of the user's scenes, to open, rename and delete them. */
export class MyScenesSheet {
  readonly element = createDialog('my-scenes', 'My scenes');
  private readonly list = element('ul', 'kept-list');
  private readonly note = element('p', 'kept-note', { role: 'status' });

  constructor(
    private readonly core: Pick<Core, 'state'>,
    private readonly myScenes: MyScenes,
  ) {
    const head = sheetHead(this.element, 'My scenes', 'Close My scenes');
    this.element.append(element('div', 'help-sheet', head, this.note, this.list));
  }

  async show(): Promise<void> {
    let summaries: Summary[] = [];
    try {
      summaries = await this.myScenes.list();
      setText(this.note, this.core.state.current.warning ?? NOTES[summaries.length > 0 ? 'some' : 'none']);
    } catch {
      setText(this.note, 'This browser’s storage is blocked, so no scene can be kept.');
    }
    this.list.replaceChildren(...summaries.map((summary) => this.fill(element('li', 'kept'), summary)));
    if (!this.element.open) this.element.showModal();
  }

  private fill(row: HTMLElement, summary: Summary): HTMLElement {
    const name = nameOf(summary);
    const here = this.myScenes.isOnTable(summary) ? ' · on the table' : '';
    const open = button('kept-open', `Open ${name}`, name, () => {
      this.element.close();
      void report(this.core, this.myScenes.open(summary));
    });
    row.replaceChildren(
      element('div', 'kept-title', open, element('span', 'kept-facts', describe(summary) + here)),
      button('kept-action', `Rename ${name}`, 'Rename', () => this.askForName(row, summary)),
      button('kept-action', `Delete ${name}`, 'Delete', () => this.attempt(this.remove(row, summary))),
    );
    return row;
  }

  /** The row's own controls have gone, and the focus with them. */
  private refill(row: HTMLElement, summary: Summary): void {
    this.fill(row, summary).querySelector('button')?.focus();
  }

  private askForName(row: HTMLElement, summary: Summary): void {
    const value = summary.name ?? '';
    const field = element('input', 'kept-field', { value, maxLength: LONGEST_NAME, ariaLabel: 'Name' });
    let isOver = false;
    const end = async (name: string): Promise<void> => {
      if (isOver) return;
      isOver = true;
      let shown = summary;
      try {
        if (name === '' || name === summary.name) return;
        await this.myScenes.rename(summary, name);
        shown = { ...summary, name };
      } finally {
        if (field.matches(':focus') || done.matches(':focus')) this.refill(row, shown);
        else this.fill(row, shown);
      }
    };
    const commit = (): Promise<void> => this.attempt(end(field.value.trim()));
    const done = button('kept-action', 'Done', 'Done', commit);
    field.addEventListener('blur', commit);
    field.addEventListener('keydown', (event) => {
      if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      // Esc would close the sheet too, and Enter press the button that gets the focus.
      event.preventDefault();
      void (event.key === 'Enter' ? commit() : end(''));
    });
    row.replaceChildren(field, done);
    field.focus();
    field.select();
  }

  private async remove(row: HTMLElement, summary: Summary): Promise<void> {
    const putBack = await this.myScenes.remove(summary);
    const undo = button('kept-action', `Undo deleting ${nameOf(summary)}`, 'Undo', () =>
      this.attempt(putBack().then(() => this.refill(row, summary))),
    );
    row.replaceChildren(element('span', 'kept-gone', `“${nameOf(summary)}” is deleted.`), undo);
    undo.focus();
  }

  /** The page's own messages are behind the sheet. */
  private async attempt(work: Promise<void>): Promise<void> {
    await work.catch((error) => setText(this.note, reasonOf(error)));
  }
}
