import type { KeptRun } from '../../document/history/kept-run.ts';
import type { Editor } from '../../editor/editor.ts';
import { button, closeButton, element, keepFitting, setText } from '../../editor/widgets/dom.ts';
import { LIMITS } from '../../scene/limits.ts';
import { cssInk, ghostColor } from '../../view/theme/palette.ts';
import { KeptRuns, keptRunsOf } from './kept-runs.ts';
import { cutNoteOf, noteOf, rowsOf, runsToCsv, warningOf } from './text.ts';

const line = (...cells: HTMLElement[]): HTMLElement => element('tr', 'run-line', ...cells);

function heading(scope: string, ...children: (Node | string)[]): HTMLElement {
  return Object.assign(element('th', `run-${scope}`, ...children), { scope });
}

/** One run's name, numbers and notes. It lasts as long as the run, so that its controls keep the focus. */
class RunRows {
  readonly element: HTMLElement;
  private readonly name = element('input', 'run-name');
  private readonly ghosts: HTMLButtonElement;

  constructor(editor: Editor, run: KeptRun) {
    const runs = new KeptRuns(editor);
    const { name } = this;
    const { number } = run;
    name.maxLength = LIMITS.label;
    name.setAttribute('aria-label', `Name of run ${number}`);
    name.addEventListener('change', () => runs.rename(number, name.value));
    // Enter leaves the field, so that the shortcuts work again.
    name.addEventListener('keydown', ({ key }) => key === 'Enter' && this.element.focus());
    this.ghosts = button('run-ghosts', `Ghosts of run ${number}`, '', () =>
      runs.showGhosts(number, this.ghosts.ariaPressed !== 'true'),
    );
    const remove = closeButton(`Remove run ${number}`, () => {
      editor.focusTable();
      runs.remove(number);
    });
    const notes = element(
      'div',
      'run-note',
      element('div', 'run-warning', warningOf(run)),
      element('div', 'run-hits', noteOf(run)),
      element('div', 'run-cut', cutNoteOf(run)),
    );
    const head = line(element('td', 'run-corner'), heading('col', 'Before'), heading('col', 'After'));
    const lines = rowsOf(run).map(([label, ...values]) =>
      line(heading('row', label), ...values.map((value) => element('td', 'run-value', value))),
    );
    const table = element('table', 'run-numbers', element('tbody', 'run-lines', head, ...lines));
    table.setAttribute('aria-label', `Run ${number}`);
    this.element = element(
      'div',
      'run',
      element('div', 'run-title', this.ghosts, name, remove),
      table,
      notes,
    );
    this.element.tabIndex = -1;
    this.element.style.setProperty(
      '--carom-swatch',
      cssInk((inks) => ghostColor(number, inks)),
    );
  }

  show({ name, showsGhosts }: KeptRun): void {
    this.name.value = name;
    this.ghosts.ariaPressed = String(showsGhosts);
  }
}

/** Scrolls the card, or a column of cards, until the run is whole or at the top. `scrollIntoView` would move a host page too. */
function reveal(run: HTMLElement, card: HTMLElement, header: HTMLElement): void {
  for (const box of [card, card.parentElement ?? card]) {
    const [wanted, seen] = [run.getBoundingClientRect(), box.getBoundingClientRect()];
    const toTop = wanted.top - seen.top - header.offsetHeight;
    box.scrollTop += Math.max(0, Math.min(wanted.bottom - seen.bottom, toTop));
  }
}

function exportRuns({ state, files }: Editor): void {
  files.download(new Blob([runsToCsv(keptRunsOf(state.current))], { type: 'text/csv' }), '-runs.csv');
}

/** The kept runs, side by side where there is room. */
export function createRunsCard(editor: Editor): HTMLElement {
  const list = element('div', 'runs');
  const fold = element('button', 'runs-fold');
  const setOpen = (open: boolean): void => {
    list.hidden = !open;
    fold.ariaExpanded = String(open);
  };
  fold.type = 'button';
  fold.addEventListener('click', () => {
    setOpen(fold.ariaExpanded !== 'true');
    refit();
  });
  setOpen(true);
  const header = element(
    'div',
    'runs-header',
    fold,
    button('card-button', 'Keep this run too', 'Keep', () => editor.report(new KeptRuns(editor).keep())),
    button('card-button', 'Export the kept runs as CSV', 'CSV', () => exportRuns(editor)),
  );
  const refit = keepFitting(
    list,
    ['', 'carom-roomy', 'carom-roomy carom-tight'].map((names) => () => {
      list.className = `carom-runs ${names}`;
    }),
    editor.signal,
  );
  const card = element('section', 'card carom-runs-card', header, list);
  card.setAttribute('aria-label', 'Kept runs');

  let shown = new Map<string, RunRows>();
  let last: readonly KeptRun[] | undefined;
  editor.state.watch(['scene'], (state) => {
    const runs = keptRunsOf(state);
    if (runs === last) return;
    last = runs;
    const earlier = shown;
    shown = new Map();
    card.hidden = runs.length === 0;
    setText(fold, `Kept runs (${runs.length})`);
    let previous: HTMLElement | undefined;
    let newest: HTMLElement | undefined;
    for (const run of runs) {
      const key = `${state.scene.id} ${run.number}`;
      const rows = earlier.get(key) ?? new RunRows(editor, run);
      if (!earlier.delete(key)) {
        newest = rows.element;
        if (previous) previous.after(newest);
        else list.prepend(newest);
      }
      shown.set(key, rows);
      rows.show(run);
      previous = rows.element;
    }
    for (const gone of earlier.values()) gone.element.remove();
    refit();
    if (newest && state.pendingLoads === 0) reveal(newest, card, header);
  });
  return card;
}
