import type { HitReport, Inspection } from '../../simulation/worker/inspection.ts';
import type { App } from '../app.ts';
import { element, setText } from '../dom.ts';
import type { AppState } from '../state.ts';
import { breaksConservation, sectionsOf, summaryOf, verdictOf } from './hit-text.ts';
import { iconButton } from './parts.ts';

/** What the inspector shows; null while it is closed. */
export function shownInspection({ inspecting, status }: AppState): Inspection | null {
  return (inspecting && status?.inspection) || null;
}

function heading(text: string, scope: string, span = 1): HTMLElement {
  return Object.assign(element('th', `hit-${scope}`, text), { scope, colSpan: span });
}

function createTable(hit: HitReport): HTMLElement {
  const row = (...cells: HTMLElement[]): HTMLElement => element('tr', 'hit-line', ...cells);
  const head = row(element('td', 'hit-corner'), heading('Before', 'col'), heading('After', 'col'));
  const groups = sectionsOf(hit).map(({ title, rows }) =>
    element(
      'tbody',
      'hit-section',
      row(heading(title, 'rowgroup', 3)),
      ...rows.map(([label, ...values]) =>
        row(heading(label, 'row'), ...values.map((value) => element('td', 'hit-value', value))),
      ),
    ),
  );
  return element('table', 'hit-table', element('thead', 'hit-head', head), ...groups);
}

/** The numbers of the hit at which time stands. The focus goes to `fallback` if the card closes under it. */
export function createInspectorCard(app: App, fallback: HTMLElement): HTMLElement {
  const next = element('button', 'hit-next', 'Next collision');
  next.type = 'button';
  next.addEventListener('click', () => app.report(app.runToCollision()));
  const close = iconButton('close', 'Close the collision inspector', () =>
    app.state.update({ inspecting: false }),
  );
  const summary = element('p', 'hit-summary');
  const verdict = element('p', 'hit-verdict');
  const words = element('div', 'hit-words', summary, verdict);
  words.setAttribute('aria-live', 'polite');
  const numbers = element('div', 'hit-numbers');
  const header = element('div', 'hit-header', element('span', 'hit-title', 'Collision'), next, close);
  const card = element('section', 'card', header, words, numbers);
  card.setAttribute('aria-label', 'Collision inspector');

  let shown = '';
  app.state.watch(['status', 'inspecting'], (state) => {
    const inspection = shownInspection(state);
    const text = JSON.stringify(inspection);
    if (text === shown) return;
    shown = text;
    if (!inspection && card.matches(':focus-within')) fallback.focus();
    const opens = card.hidden;
    card.hidden = !inspection;
    if (!inspection) return;
    const { hit } = inspection;
    setText(summary, summaryOf(inspection));
    setText(verdict, hit ? verdictOf(hit) : '');
    verdict.classList.toggle('carom-hit-unphysical', hit !== null && breaksConservation(hit));
    numbers.replaceChildren(...(hit ? [createTable(hit)] : []));
    if (opens) card.parentElement?.scrollTo({ top: 0 });
  });
  return card;
}
