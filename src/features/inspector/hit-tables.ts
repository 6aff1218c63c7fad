import { showDot } from '../../editor/parts/sphere-dot.ts';
import { element } from '../../editor/widgets/dom.ts';
import { QUANTITIES, type Section } from './hit-text.ts';

const { velocity, speed, angle, momentum, energy } = QUANTITIES;

/** Ways to share the quantities out among tables, one under another, from the widest to the narrowest. */
export const GROUPINGS: string[][][] = [
  [[velocity, speed, angle, momentum, energy]],
  [
    [velocity, speed, angle],
    [momentum, energy],
  ],
  [[velocity], [speed, angle, energy], [momentum]],
  [[velocity], [speed, angle], [momentum], [energy]],
];

function heading(scope: string, ...children: (Node | string)[]): HTMLTableCellElement {
  return Object.assign(element('th', `hit-${scope}`, ...children), { scope });
}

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
    element(
      'tr',
      `hit-${when.toLowerCase()}`,
      heading('row', when),
      ...shown.map((row) => element('td', 'hit-value', row?.[at + 1] ?? '')),
    ),
  );
  before.prepend(party);
  return [element('tbody', 'hit-section', before, after)];
}

/** `colorOf` gives the colour of the sphere with an id. */
export function createHitTable(
  sections: Section[],
  quantities: string[],
  colorOf: (id: number | null) => string | undefined,
): HTMLElement {
  const corner = Object.assign(element('td', 'hit-corner'), { colSpan: 2 });
  return element(
    'table',
    'hit-table',
    element('thead', 'hit-head', element('tr', 'hit-line', corner, ...quantities.map(columnHeading))),
    ...sections.flatMap((section) => linesOf(section, quantities, colorOf(section.sphereId))),
  );
}
