import { Color, SRGBColorSpace } from 'three';
import type { EditorState } from '../../editor/state/state.ts';
import { formatNumber } from '../../editor/text/format.ts';
import { button, element, setText } from '../../editor/widgets/dom.ts';
import { isPivot } from '../../scene/links.ts';
import { clamp } from '../../scene/vector.ts';
import { MOTION_QUANTITIES, type MotionQuantity } from '../../scene/view.ts';
import { createChoice, heading, tableRow } from '../widgets.ts';
import { type Card, type CardHost, formatFigure, SERIES } from './card.ts';
import { QUANTITIES } from './motion/lines.ts';
import { Marks } from './motion/marks.ts';
import type { MotionReport, Subject } from './motion/messages.ts';
import { figuresOf } from './motion/reading.ts';
import { isOffered, MotionSource, namesOf } from './motion/source.ts';
import { createMarkedPlot, describeMarks } from './motion-plot.ts';
import { keyMark, PlotSlot } from './plot.ts';

const OPTIONS = Object.fromEntries(
  MOTION_QUANTITIES.map((name) => [`${QUANTITIES[name].label} (${QUANTITIES[name].unit})`, name]),
);
/** The lightness that a line needs, to be seen on a card. */
const LIGHTNESS = { dark: [0.58, 0.9], light: [0.2, 0.42] } as const;
const PAST = {
  whole: '',
  coming: 'Replaying what came before…',
  cut: 'What came before would take too long to replay.',
};

/** Each one's own colour, unless it has none or shares it. */
function colorsOf(subjects: Subject[], { theme }: EditorState): string[] {
  const [least, most] = LIGHTNESS[theme === 'light' ? 'light' : 'dark'];
  return subjects.map(({ color }, at) => {
    if (!color || subjects.findIndex((other) => other.color === color) < at) return SERIES[at];
    const { h, s, l } = new Color(color).getHSL({ h: 0, s: 0, l: 0 }, SRGBColorSpace);
    return `#${new Color().setHSL(h, s, clamp(l, least, most), SRGBColorSpace).getHexString()}`;
  });
}

function describeInstants(instants: number[]): string {
  const [from, to] = instants.map((time) => formatNumber(Number(time.toPrecision(12))));
  return to ? `Δt = ${formatNumber(instants[1] - instants[0])} s, from ${from} to ${to} s` : `t = ${from} s`;
}

function noteOf(
  { kind, subjects, selected, past }: MotionReport,
  marks: Marks,
  { selection, links }: EditorState,
): string {
  if (subjects.length === 0)
    return kind === 'links' ? 'There is no link to plot.' : 'There is no free sphere to plot.';
  const hints = [
    'Mark an instant, or drag between two.',
    'Mark a second instant to measure to it.',
    'Drag a mark to move it.',
  ];
  return [
    PAST[past],
    kind === 'links' &&
      links.some((link) => subjects.some(({ id }) => id === link.id) && isPivot(link)) &&
      'A pivot’s line is its support force.',
    selected > subjects.length && `These are the first ${subjects.length} of ${selected}.`,
    selected === 0 && marks.times.length === 0 && `Select ${kind} to plot others.`,
    kind === 'spheres' &&
      selection.links.length > 0 &&
      marks.times.length === 0 &&
      'The list above has Tension too.',
    hints[marks.times.length],
  ]
    .filter(Boolean)
    .join(' ');
}

/** The instants that are read off, and each line's figures there. */
class Figures {
  readonly times = element('div', 'motion-times');
  readonly table = element('table', 'numbers carom-figures carom-motion-figures');

  /** Returns the same as a sentence. */
  show({ instants, lines }: Marks, quantity: MotionQuantity, names: string[], colors: string[]): string {
    const { unit, slopeUnit } = QUANTITIES[quantity];
    const titles = instants.length === 1 ? ['Value', 'Slope'] : ['Change', 'Mean slope'];
    const cells = lines.map((line) =>
      figuresOf(line, instants).map((figure, at) =>
        Number.isFinite(figure) ? `${formatFigure(figure)} ${at === 0 ? unit : slopeUnit}` : '–',
      ),
    );
    const rows = names.map((name, at) =>
      tableRow(heading('row', keyMark({ color: colors[at] }), name), ...cells[at]),
    );
    this.table.replaceChildren(tableRow('', ...titles.map((title) => heading('col', title))), ...rows);
    this.table.hidden = rows.length === 0;
    setText(this.times, describeInstants(instants));
    const sentences = names.map(
      (name, at) => `${name}: ${titles[0]} ${cells[at][0]}, ${titles[1]} ${cells[at][1]}`,
    );
    return [this.times.textContent, ...sentences].join('. ');
  }
}

export function createMotionCard({ editor, redraw, signal }: CardHost): Card {
  const source = new MotionSource(editor, signal, redraw);
  const marks = new Marks();
  const slot = new PlotSlot(signal);
  const figures = new Figures();
  let shownEra: number | undefined;

  /** The dock redraws too seldom for a pointer. */
  const changed = (): void => {
    draw();
    redraw();
  };
  const control = (label: string, text: string, act: () => void): HTMLElement =>
    button('card-choice', label, text, () => {
      act();
      changed();
    });
  const choice = createChoice(editor, 'Quantity', OPTIONS, (motionQuantity) => {
    editor.setInstruments({ motionQuantity });
    changed();
  });
  const clear = control('Clear the marks', 'Clear', () => {
    editor.focusTable();
    marks.times = [];
  });
  const controls = element(
    'div',
    'motion-controls',
    choice.element,
    clear,
    control('Show a longer time', '−', () => marks.widen(2)),
    control('Show a shorter time', '+', () => marks.widen(0.5)),
    control('Export the motion as CSV', 'CSV', () => source.exportCsv()),
  );

  const draw = (): string => {
    const { current } = editor.state;
    const quantity = source.quantityToPlot();
    choice.show(quantity);
    for (const option of choice.element.options)
      option.hidden = option.disabled =
        !option.selected && !isOffered(option.value as MotionQuantity, current);
    const report = source.reportOn(quantity);
    if (!report) return '';
    if (shownEra !== current.status?.era) marks.times = [];
    shownEra = current.status?.era;
    // A replay brings the instants of the marks back.
    if (report.past !== 'coming' || marks.times.length === 0) marks.follow(...report.recorded, current.speed);
    clear.hidden = marks.times.length === 0;
    marks.lines = source.linesBetween(quantity, ...marks.needed);
    const colors = colorsOf(report.subjects, current);
    const plot = slot.plotFor(colors.join(), (lifetime) =>
      createMarkedPlot(lifetime, colors, marks, changed),
    );
    plot.show(
      marks.lines[0]?.times ?? [],
      marks.lines.map(({ values }) => values),
      marks.span,
    );
    describeMarks(plot, marks, figures.show(marks, quantity, namesOf(report, current), colors));
    return noteOf(report, marks, current);
  };

  // The list of quantities stands in for the title.
  return { title: '', parts: [controls, slot.element, figures.times, figures.table], draw };
}
