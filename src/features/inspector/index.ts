import { mayMoveTime } from '../../editor/actions/time.ts';
import type { Action, Editor } from '../../editor/editor.ts';
import { sphereColor } from '../../editor/parts/spheres.ts';
import { button, closeButton, element, keepFitting, setSentence, showDot } from '../../editor/widgets/dom.ts';
import { changeDetector } from '../../view/gpu/lists.ts';
import type { Feature } from '../feature.ts';
import { createCard, heading, tableRow } from '../widgets.ts';
import styles from './inspector.css?inline';
import { showHitMarks, shownInspection } from './marks.ts';
import {
  breaksConservation,
  hasSpin,
  QUANTITIES,
  type Section,
  sectionsOf,
  summaryOf,
  verdictOf,
} from './text.ts';

const { velocity, speed, angle, momentum, energy, spin, angularMomentum } = QUANTITIES;

/** Ways to share the quantities out among tables, one under another, from the widest to the narrowest. */
const GROUPINGS: string[][][] = [
  [[velocity, speed, angle, spin, momentum, energy, angularMomentum]],
  [
    [velocity, speed, angle, spin],
    [momentum, energy, angularMomentum],
  ],
  [[velocity], [speed, angle, energy], [momentum], [spin, angularMomentum]],
  [[velocity], [speed, angle], [momentum], [energy], [spin], [angularMomentum]],
];

/** "Speed (m/s)", with the unit set apart. */
function columnHeading(quantity: string): HTMLElement {
  const [name, unit] = quantity.split(/(?= \()/);
  return heading('col', name, ...(unit ? [element('span', 'hit-unit', unit)] : []));
}

/** A line for before and one for after, so that each number stands over what it becomes. */
function linesOf({ name, mass, rows }: Section, quantities: string[], color?: string): HTMLElement[] {
  const shown = quantities.map((quantity) => rows.find(([label]) => label === quantity));
  if (!shown.some(Boolean)) return [];
  const named = element('div', 'hit-name', name);
  named.title = name;
  showDot(named, color);
  const party = Object.assign(heading('rowgroup', named, element('div', 'hit-mass', mass)), { rowSpan: 2 });
  const [before, after] = ['Before', 'After'].map((when, at) =>
    tableRow(heading('row', when), ...shown.map((row) => row?.[at + 1] ?? '')),
  );
  before.prepend(party);
  return [element('tbody', 'hit-section', before, after)];
}

function createHitTable(editor: Editor, sections: Section[], quantities: string[]): HTMLElement {
  const corner = Object.assign(element('td', 'hit-corner'), { colSpan: 2 });
  const head = element('thead', 'hit-head', tableRow(corner, ...quantities.map(columnHeading)));
  const bodies = sections.flatMap((each) => linesOf(each, quantities, sphereColor(editor, each.sphereId)));
  return element('table', 'numbers carom-hit-table', head, ...bodies);
}

/** The numbers of the hit at which time stands. */
function createInspectorCard(editor: Editor): HTMLElement {
  const next = button('card-button', 'Next collision', 'Next collision', () =>
    editor.actions.run(RUN_TO_COLLISION),
  );
  const close = closeButton('Close the collision inspector', () =>
    editor.state.update({ inspecting: false }),
  );
  const summary = element('p', 'hit-summary');
  const verdict = element('p', 'hit-verdict');
  const words = element('div', 'hit-words', summary, verdict);
  words.setAttribute('aria-live', 'polite');
  const numbers = element('div', 'hit-numbers');
  const header = element(
    'div',
    'head carom-hit-header',
    element('span', 'hit-title', 'Collision'),
    next,
    close,
  );
  const parts = element('div', 'hit-parts', header, words, numbers);
  const card = createCard('inspector', 'Collision inspector', parts);

  let sections: Section[] = [];
  const arrangements = GROUPINGS.map((tables) => (): void => {
    const isGiven = (quantity: string): boolean =>
      sections.some(({ rows }) => rows.some(([label]) => label === quantity));
    const shown = tables.map((quantities) => quantities.filter(isGiven)).filter(({ length }) => length > 0);
    numbers.replaceChildren(...shown.map((quantities) => createHitTable(editor, sections, quantities)));
  });
  const refit = keepFitting(numbers, arrangements, editor.signal);

  const hasChanged = changeDetector();
  editor.state.watch(['status', 'inspecting', 'instruments'], (state) => {
    const inspection = shownInspection(state);
    if (!hasChanged(JSON.stringify(inspection && [inspection, state.instruments.colorBy]))) return;
    if (!inspection && card.matches(':focus-within')) editor.focusTable();
    card.hidden = !inspection;
    if (!inspection) return;
    const { hit } = inspection;
    setSentence(summary, summaryOf(inspection));
    setSentence(verdict, hit ? verdictOf(hit) : '');
    verdict.classList.toggle('carom-hit-unphysical', hit !== null && breaksConservation(hit));
    card.classList.toggle('carom-hit-spins', hit !== null && hasSpin(hit));
    sections = hit ? sectionsOf(hit) : [];
    refit();
  });
  return card;
}

declare module '../../editor/state/state.ts' {
  interface EditorState {
    /** Whether the collision inspector is open. */
    inspecting?: boolean;
  }
}

const RUN_TO_COLLISION: Action = {
  name: 'Run to the next collision',
  icon: 'M2 14a5 5 0 1 0 10 0a5 5 0 1 0-10 0M12 14a5 5 0 1 0 10 0a5 5 0 1 0-10 0M12 3v3.5M7.5 4 9 6M16.5 4 15 6',
  bar: 'time',
  keys: ['c'],
  help: { group: 'Time', text: 'Run to the next collision' },
  isAllowed: mayMoveTime,
  async run(editor) {
    await editor.travel({ type: 'runToCollision' });
    editor.state.update({ inspecting: true });
  },
};

/** Runs to the next collision, and shows its numbers in a card and its impulses on the table. */
export const inspector: Feature = {
  styles,
  actions: [RUN_TO_COLLISION],
  mount(editor, { dock, marks }) {
    dock.append(createInspectorCard(editor));
    showHitMarks(editor, marks);
  },
};
