import { Color, SRGBColorSpace } from 'three';
import { applySampleChanges } from '../../document/readings/samples.ts';
import type { Editor } from '../../editor/editor.ts';
import { clothHolds, type EditorState } from '../../editor/state/state.ts';
import { formatNumber } from '../../editor/text/format.ts';
import { sphereName } from '../../editor/text/names.ts';
import { button, element, setText } from '../../editor/widgets/dom.ts';
import { clamp } from '../../scene/vector.ts';
import { MOTION_QUANTITIES, type MotionQuantity } from '../../scene/view.ts';
import { createChoice, heading, tableRow } from '../widgets.ts';
import { type Card, type CardHost, formatFigure, SERIES } from './card.ts';
import { linesOf, motionToCsv, QUANTITIES, withHits } from './motion/lines.ts';
import { Marks } from './motion/marks.ts';
import type { Moment, MotionReport, Subject, TracedKind } from './motion/messages.ts';
import { figuresOf, placeAt } from './motion/reading.ts';
import { createMarkedPlot } from './motion-plot.ts';
import { keyMark, type Plot } from './plot.ts';

/** The lightness that a line needs, to be seen on a card. */
const LIGHTNESS = { dark: [0.58, 0.9], light: [0.2, 0.42] } as const;
const PAST = {
  whole: '',
  coming: 'Replaying what came before…',
  cut: 'What came before would take too long to replay.',
};

const kindOf = (quantity: MotionQuantity): TracedKind => (quantity === 'tension' ? 'links' : 'spheres');

function isOffered(quantity: MotionQuantity, state: EditorState): boolean {
  if (quantity === 'tension') return state.links.length > 0;
  return (quantity !== 'spinX' && quantity !== 'spinY') || clothHolds(state);
}

/** Each one's own colour, unless it has none or shares it. */
function colorsOf(subjects: Subject[], { theme }: EditorState): string[] {
  const [least, most] = LIGHTNESS[theme === 'light' ? 'light' : 'dark'];
  return subjects.map(({ color }, at) => {
    if (!color || subjects.findIndex((other) => other.color === color) < at) return SERIES[at];
    const { h, s, l } = new Color(color).getHSL({ h: 0, s: 0, l: 0 }, SRGBColorSpace);
    return `#${new Color().setHSL(h, s, clamp(l, least, most), SRGBColorSpace).getHexString()}`;
  });
}

function namesOf({ kind, subjects }: Pick<MotionReport, 'kind' | 'subjects'>): string[] {
  return subjects.map((subject) =>
    kind === 'links' && !subject.label ? `Link #${subject.id}` : sphereName(subject),
  );
}

function describeInstants(instants: number[]): string {
  const [from, to] = instants.map((time) => formatNumber(Number(time.toPrecision(12))));
  return to ? `Δt = ${formatNumber(instants[1] - instants[0])} s, from ${from} to ${to} s` : `t = ${from} s`;
}

function noteOf({ kind, subjects, selected, past }: MotionReport, marks: Marks): string {
  if (subjects.length === 0)
    return kind === 'links' ? 'There is no link to plot.' : 'There is no free sphere to plot.';
  const hints = [
    'Click the plot to mark an instant, or drag across it to measure between two.',
    'Mark a second instant to measure between the two.',
    'Marks snap to peaks, zeros and hits.',
  ];
  return [
    PAST[past],
    selected > subjects.length && `These are the first ${subjects.length} of ${selected}.`,
    selected === 0 && marks.times.length === 0 && `Select ${kind} to plot others.`,
    hints[marks.times.length],
  ]
    .filter(Boolean)
    .join(' ');
}

/** The page's copy of what the worker follows, and of the quantity to plot. */
class MotionSource {
  report: MotionReport | null = null;
  moments: Moment[] = [];
  private kind: TracedKind | null = null;
  /** The selection for which a quantity was chosen. Any other that holds only links shows their tension. */
  private chosenFor: unknown;

  constructor(
    private readonly editor: Editor,
    { redraw, signal }: CardHost,
  ) {
    editor.simulation.on('motion', (report) => {
      if (signal.aborted) return;
      this.moments = applySampleChanges(this.moments, report.moments);
      this.report = report;
      redraw();
    });
    signal.addEventListener('abort', () => {
      editor.simulation.on('motion', () => undefined);
      editor.simulation.notify({ type: 'traceMotion', kind: null });
    });
  }

  /** Has the worker follow the kind of part that the quantity is of. */
  quantityToPlot(): MotionQuantity {
    const { selection, instruments } = this.editor.state.current;
    const showsLinks =
      selection !== this.chosenFor && selection.links.length > 0 && selection.spheres.length === 0;
    const quantity = showsLinks ? 'tension' : instruments.motionQuantity;
    if (kindOf(quantity) !== this.kind) {
      this.kind = kindOf(quantity);
      this.editor.simulation.notify({ type: 'traceMotion', kind: this.kind });
    }
    return quantity;
  }

  choose(motionQuantity: MotionQuantity): void {
    this.chosenFor = this.editor.state.current.selection;
    this.editor.setInstruments({ motionQuantity });
  }

  /** All that is known, of every quantity on offer. */
  exportCsv(): void {
    const { report, editor } = this;
    if (!report) return;
    const quantities = MOTION_QUANTITIES.filter(
      (quantity) => kindOf(quantity) === report.kind && isOffered(quantity, editor.state.current),
    );
    const text = motionToCsv(withHits(this.moments), namesOf(report), quantities);
    editor.files.download(new Blob([text], { type: 'text/csv' }), '-motion.csv');
  }
}

export function createMotionCard(host: CardHost): Card {
  const { editor, redraw, signal } = host;
  const source = new MotionSource(editor, host);
  const marks = new Marks();
  const options = Object.fromEntries(
    MOTION_QUANTITIES.map((name) => [`${QUANTITIES[name].label} (${QUANTITIES[name].unit})`, name]),
  );
  const choice = createChoice(editor, 'Quantity', options, (quantity) => {
    source.choose(quantity);
    redraw();
  });
  const control = (label: string, text: string, act: () => void): HTMLElement =>
    button('card-choice', label, text, () => {
      act();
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
    control('Show a longer time', '−', () => marks.widen(2)),
    control('Show a shorter time', '+', () => marks.widen(0.5)),
    control('Export the motion as CSV', 'CSV', () => source.exportCsv()),
  );
  const holder = element('div', 'counts');
  const times = new Text();
  const table = element('table', 'numbers carom-figures carom-motion-figures');
  let drawn: { key: string; plot: Plot; lifetime: AbortController } | null = null;
  let shownEra: number | undefined;
  signal.addEventListener('abort', () => drawn?.lifetime.abort());

  const plotFor = (colors: string[]): Plot => {
    if (drawn?.key === colors.join()) return drawn.plot;
    drawn?.lifetime.abort();
    const lifetime = new AbortController();
    drawn = { key: colors.join(), lifetime, plot: createMarkedPlot(lifetime.signal, colors, marks, changed) };
    holder.replaceChildren(drawn.plot.element);
    return drawn.plot;
  };

  const show = (): string => {
    const { current } = editor.state;
    const quantity = source.quantityToPlot();
    const { report, moments } = source;
    choice.show(quantity);
    for (const option of choice.element.options)
      option.hidden = option.disabled =
        !option.selected && !isOffered(option.value as MotionQuantity, current);
    if (report?.kind !== kindOf(quantity) || moments.length === 0) return '';
    if (shownEra !== current.status?.era) marks.times = [];
    shownEra = current.status?.era;
    // A replay brings the instants of the marks back.
    if (report.past !== 'coming' || marks.times.length === 0)
      marks.follow(moments[0].time, moments[moments.length - 1].time, current.speed);
    const [from, to] = marks.span;
    // The keys can go to a landmark that is out of view.
    const margin = marks.times.length > 0 ? to - from : 0;
    const allTimes = moments.map(({ time }) => time);
    const [first, last] = [
      Math.min(from - margin, ...marks.times),
      Math.max(to + margin, ...marks.times),
    ].map((time) => placeAt(allTimes, time));
    marks.lines = linesOf(withHits(moments.slice(Math.max(0, first - 3), last + 4)), quantity);
    const colors = colorsOf(report.subjects, current);
    const plot = plotFor(colors);
    plot.show(
      marks.lines[0]?.times ?? [],
      marks.lines.map(({ values }) => values),
      marks.span,
    );

    const { instants } = marks;
    const { unit, slopeUnit } = QUANTITIES[quantity];
    const titles = instants.length === 1 ? ['Value', 'Slope'] : ['Change', 'Mean slope'];
    const rows = namesOf(report).map((name, subject) => {
      const figures = figuresOf(marks.lines[subject], instants).map((figure, at) =>
        Number.isFinite(figure) ? `${formatFigure(figure)} ${at === 0 ? unit : slopeUnit}` : '–',
      );
      return tableRow(heading('row', keyMark({ color: colors[subject] }), name), ...figures);
    });
    table.replaceChildren(tableRow('', ...titles.map((title) => heading('col', title))), ...rows);
    setText(times, describeInstants(instants));
    clear.hidden = marks.times.length === 0;
    const ariaValueText = [
      times.data,
      ...rows.map(({ children }) => Array.from(children, (cell) => cell.textContent).join(' ')),
    ].join('. ');
    // A value that ran on with the present would be read out without end.
    if (marks.times.length > 0 || !plot.chart.over.matches(':focus'))
      Object.assign(plot.chart.over, {
        ariaValueMin: from,
        ariaValueMax: to,
        ariaValueNow: marks.times.at(-1) ?? to,
        ariaValueText,
      });
    return noteOf(report, marks);
  };

  /** The dock redraws too seldom for a pointer. */
  function changed(): void {
    show();
    redraw();
  }

  return {
    parts: [controls, holder, element('div', 'head carom-motion-times', times, clear), table],
    draw: show,
  };
}
