import type { Editor } from '../../editor/editor.ts';
import { sphereColor } from '../../editor/parts/sphere-dot.ts';
import type { EditorState } from '../../editor/state/state.ts';
import { closeButton, element, setSentence } from '../../editor/widgets/dom.ts';
import { keepFitting } from '../../editor/widgets/fit.ts';
import { createHitTable, GROUPINGS } from './hit-tables.ts';
import { breaksConservation, type Section, sectionsOf, summaryOf, verdictOf } from './hit-text.ts';
import type { Inspection } from './messages.ts';

/** What the inspector shows; null while it is closed. */
export function shownInspection({ inspecting, status }: EditorState): Inspection | null {
  return (inspecting && status?.inspection) || null;
}

/** The numbers of the hit at which time stands. */
export function createInspectorCard(editor: Editor, runToNext: () => void): HTMLElement {
  const next = element('button', 'card-button', 'Next collision');
  next.type = 'button';
  next.addEventListener('click', runToNext);
  const close = closeButton('Close the collision inspector', () =>
    editor.state.update({ inspecting: false }),
  );
  const summary = element('p', 'hit-summary');
  const verdict = element('p', 'hit-verdict');
  const words = element('div', 'hit-words', summary, verdict);
  words.setAttribute('aria-live', 'polite');
  const numbers = element('div', 'hit-numbers');
  const header = element('div', 'hit-header', element('span', 'hit-title', 'Collision'), next, close);
  const card = element(
    'section',
    'card carom-inspector',
    element('div', 'hit-parts', header, words, numbers),
  );
  card.setAttribute('aria-label', 'Collision inspector');

  let sections: Section[] = [];
  const refit = keepFitting(
    numbers,
    GROUPINGS.map((tables) => () => {
      const shown = sections.length > 0 ? tables : [];
      numbers.replaceChildren(
        ...shown.map((each) => createHitTable(sections, each, (id) => sphereColor(editor, id))),
      );
    }),
    editor.signal,
  );

  let shown = '';
  editor.state.watch(['status', 'inspecting', 'instruments'], (state) => {
    const inspection = shownInspection(state);
    const text = JSON.stringify(inspection && [inspection, state.instruments.colorBy]);
    if (text === shown) return;
    shown = text;
    if (!inspection && card.matches(':focus-within')) editor.focusTable();
    card.hidden = !inspection;
    if (!inspection) return;
    const { hit } = inspection;
    setSentence(summary, summaryOf(inspection));
    setSentence(verdict, hit ? verdictOf(hit) : '');
    verdict.classList.toggle('carom-hit-unphysical', hit !== null && breaksConservation(hit));
    sections = hit ? sectionsOf(hit) : [];
    refit();
  });
  return card;
}
