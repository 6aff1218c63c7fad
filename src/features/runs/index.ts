import type { KeptRun } from '../../document/history/kept-run.ts';
import type { Action, Editor } from '../../editor/editor.ts';
import { button, closeButton, element, keepFitting, setText } from '../../editor/widgets/dom.ts';
import { LIMITS } from '../../scene/limits.ts';
import { changeDetector } from '../../view/gpu/lists.ts';
import { cssInk, ghostColor } from '../../view/theme/palette.ts';
import type { Feature } from '../feature.ts';
import { createCard, heading, tableRow } from '../widgets.ts';
import { KeptRuns, keptRunsOf } from './kept-runs.ts';
import styles from './runs.css?inline';
import { cutNoteOf, noteOf, rowsOf, runsToCsv, warningOf } from './text.ts';

interface RunRows {
  element: HTMLElement;
  show(run: KeptRun): void;
}

/** One run's name, numbers and notes. They last as long as the run, so that their controls keep the focus. */
function createRunRows(editor: Editor, run: KeptRun): RunRows {
  const runs = new KeptRuns(editor);
  const { number } = run;
  const name = Object.assign(element('input', 'run-name'), { maxLength: LIMITS.label });
  name.setAttribute('aria-label', `Name of run ${number}`);
  name.addEventListener('change', () => runs.rename(number, name.value));
  // Enter leaves the field, so that the shortcuts work again.
  name.addEventListener('keydown', ({ key }) => key === 'Enter' && rows.focus());
  const ghosts = button('run-ghosts', `Ghosts of run ${number}`, '', () =>
    runs.change(number, { showsGhosts: ghosts.ariaPressed !== 'true' }),
  );
  const color = cssInk((inks) => ghostColor(number, inks));
  ghosts.style.setProperty('--carom-swatch', color);
  const remove = closeButton(`Remove run ${number}`, () => {
    editor.focusTable();
    runs.remove(number);
  });
  const texts = { warning: warningOf(run), hits: noteOf(run), cut: cutNoteOf(run) };
  const notes = Object.entries(texts).map(([kind, text]) => element('div', `run-${kind}`, text));
  const head = tableRow(element('td', 'run-corner'), heading('col', 'Before'), heading('col', 'After'));
  const lines = rowsOf(run).map(([label, ...values]) => tableRow(heading('row', label), ...values));
  const table = element('table', 'numbers', element('tbody', 'run-lines', head, ...lines));
  table.setAttribute('aria-label', `Run ${number}`);
  const title = element('div', 'head carom-run-title', ghosts, name, remove);
  const rows: HTMLElement = element('div', 'run', title, table, element('div', 'run-note', ...notes));
  rows.tabIndex = -1;
  const show = (latest: KeptRun): void => {
    name.value = latest.name;
    ghosts.ariaPressed = String(latest.showsGhosts);
  };
  return { element: rows, show };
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
function createRunsCard(editor: Editor): HTMLElement {
  const list = element('div', 'runs');
  const fold = Object.assign(element('button', 'runs-fold'), { type: 'button', ariaExpanded: 'true' });
  fold.addEventListener('click', () => {
    list.hidden = !list.hidden;
    fold.ariaExpanded = String(!list.hidden);
    refit();
  });
  const keep = button('card-button', 'Keep this run too', 'Keep', () =>
    editor.report(new KeptRuns(editor).keep()),
  );
  const csv = button('card-button', 'Export the kept runs as CSV', 'CSV', () => exportRuns(editor));
  const header = element('div', 'head carom-runs-header', fold, keep, csv);
  const arrangements = ['', 'carom-roomy', 'carom-roomy carom-tight'].map((names) => (): void => {
    list.className = `carom-runs ${names}`;
  });
  const refit = keepFitting(list, arrangements, editor.signal);
  const card = createCard('runs-card', 'Kept runs', header, list);

  let shown = new Map<string, RunRows>();
  const hasChanged = changeDetector();
  editor.state.watch(['scene'], (state) => {
    const runs = keptRunsOf(state);
    if (!hasChanged(runs)) return;
    const earlier = shown;
    shown = new Map();
    card.hidden = runs.length === 0;
    setText(fold, `Kept runs (${runs.length})`);
    let previous: HTMLElement | undefined;
    let newest: HTMLElement | undefined;
    for (const run of runs) {
      const key = `${state.scene.id} ${run.number}`;
      const rows = earlier.get(key) ?? createRunRows(editor, run);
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

const KEEP_RUN: Action = {
  name: 'Keep this run',
  keys: ['k'],
  help: { group: 'Measuring', text: 'Keep this run, to compare' },
  run: (editor) => new KeptRuns(editor).keep(),
};

/** Keeps runs to compare: their numbers in a card, and their paths as ghosts on the table. */
export const runs: Feature = {
  styles,
  actions: [KEEP_RUN],
  panel: {
    measurements(folder) {
      folder.button('Keep this run', () => folder.editor.actions.run(KEEP_RUN)).domElement.title =
        'Keeps the paths and the numbers since your last change, to compare with the next run.';
    },
  },
  mount(editor, { dock }) {
    dock.append(createRunsCard(editor));
    editor.state.watch(['scene'], (state) => editor.view.instruments.showGhosts(keptRunsOf(state)));
  },
};
