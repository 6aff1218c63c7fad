import uPlot from 'uplot';
import { formatNumber } from '../../editor/text/format.ts';
import { element, labelled, setText } from '../../editor/widgets/dom.ts';
import { CANVAS_FONT, INKS, inkAt } from './card.ts';

interface Series {
  label: string;
  color: string;
  shape?: 'dashed' | 'bars' | 'curve' | 'dots' | 'ring';
}

interface PlotSpec {
  /** For screen readers. */
  description: string;
  /** The unit along the bottom. */
  unit: string;
  lines: Series[];
  /** Whether the key gives each line's latest value, or the one under the pointer. */
  showsValues?: boolean;
  /** In CSS pixels. */
  height?: number;
  /** Makes it a plot to read off: it has no key, its values fill its height, and this draws over its lines. */
  overlay?(chart: uPlot): void;
}

/** A line with no values is left out of the plot and of its key. */
export type Values = (number | null)[] | null;

const HEIGHT = 124;
/** Of a plot to read off, in its own unit: a millimetre, for one. */
const LEAST_SPAN = 1e-3;

/** A single value has no line, and so gets a dot. */
function loneValue({ data }: uPlot, series: number): number[] | null {
  const held = Array.from(data[series]).flatMap((value, at) => (typeof value === 'number' ? at : []));
  return held.length === 1 ? held : null;
}

/** uPlot asks for the colour at every draw, so it follows the theme. `alpha` is two hex digits. */
function themed(color: string, alpha = ''): (chart: uPlot) => string {
  return ({ root }) => inkAt(root, color) + alpha;
}

function seriesOf({ color: ink, shape }: Series): uPlot.Series {
  const color = themed(ink);
  const series = { stroke: color, width: 1.5, points: { show: false, filter: loneValue, fill: color } };
  if (shape === 'bars')
    return { ...series, width: 0, fill: themed(ink, 'b0'), paths: uPlot.paths.bars?.({ size: [0.84] }) };
  if (shape === 'dots' || shape === 'ring') {
    const look =
      shape === 'dots' ? { size: 5, width: 0, fill: color } : { size: 11, width: 1.5, fill: '#0000' };
    return { stroke: color, paths: () => null, points: { show: true, ...look } };
  }
  if (shape === 'curve') return { ...series, width: 2, paths: uPlot.paths.spline?.() };
  // Points that are rounded to whole pixels would make a gentle slope a staircase.
  const line = { ...series, pxAlign: 0 };
  return shape === 'dashed' ? { ...line, dash: [4 * devicePixelRatio, 4 * devicePixelRatio] } : line;
}

/** Zero is always in view, so that a quantity that holds is a level line and not magnified rounding. */
function rangeWithZero(min: number | null, max: number | null): uPlot.Range.MinMax {
  const low = Math.min(0, min ?? 0);
  const high = Math.max(0, max ?? 0);
  const margin = (high - low) / 10 || 1;
  return [low < 0 ? low - margin : 0, high + margin];
}

/** Zero may be out of view. A value that holds, but for rounding or a tremor, is still a level line. */
export function closeRange(min: number | null, max: number | null): uPlot.Range.MinMax {
  if (min === null || max === null) return rangeWithZero(min, max);
  const size = Math.max(-min, max);
  if (size < LEAST_SPAN / 2) return [-LEAST_SPAN, LEAST_SPAN];
  if (max - min <= 1e-3 * size) return rangeWithZero(min, max);
  const margin = Math.max((max - min) / 10, (LEAST_SPAN - (max - min)) / 2);
  return [min - margin, max + margin];
}

/** The sample of a line that stands before its name. */
export function keyMark({ color, shape }: Omit<Series, 'label'>): HTMLElement {
  const mark = element('span', `key-mark carom-key-${shape ?? 'solid'}`);
  mark.style.color = color;
  return mark;
}

/** A small uPlot chart that fills its card's width, with a key under it. */
export class Plot {
  readonly element: HTMLElement;
  readonly chart: uPlot;
  private readonly picture = element('div', 'plot');
  private readonly entries: { entry: HTMLElement; name: Text; value: HTMLElement }[];
  private readonly observer = new ResizeObserver(([{ contentRect }]) => {
    const { width, height } = contentRect;
    if (width > 0) this.chart.setSize({ width: Math.floor(width), height });
  });
  private span: uPlot.Range.MinMax = [0, 1];
  private top: number | undefined;

  /** Aborting `signal` disposes of the plot. */
  constructor(
    signal: AbortSignal,
    private readonly spec: PlotSpec,
  ) {
    this.entries = spec.lines.map(({ label, ...look }) => {
      const value = element('span', 'key-value');
      const name = new Text(label);
      const entry = element(
        'span',
        'key-entry',
        element('span', 'key-name', keyMark(look), name),
        ' ',
        value,
      );
      entry.title = label;
      return { entry, name, value };
    });
    this.picture.style.setProperty('--carom-plot-height', `${spec.height ?? HEIGHT}px`);
    labelled(this.picture, spec.overlay ? 'group' : 'img', spec.description);
    const key = element('div', 'key', ...this.entries.map(({ entry }) => entry));
    this.element = element('div', 'plot-and-key', this.picture, ...(spec.overlay ? [] : [key]));
    this.chart = new uPlot(this.options(), [[], ...spec.lines.map(() => [])], this.picture);
    this.observer.observe(this.picture);
    signal.addEventListener('abort', () => {
      this.observer.disconnect();
      this.chart.destroy();
    });
  }

  /** `span` is the part of the x axis to show, and `top` the end of the y axis; by default, the values set both. */
  show(xs: number[], lines: Values[], span?: [number, number], top?: number): void {
    const { chart } = this;
    this.top = top;
    const [from, to] = span ?? [xs[0] ?? 0, xs.at(-1) ?? 0];
    this.span = [from, to > from ? to : from + 1];
    for (const [line, values] of lines.entries()) this.entries[line].entry.hidden = values === null;
    chart.setData([xs, ...lines.map((values) => values ?? xs.map(() => null))]);
    this.showValues(chart);
  }

  rename(line: number, label: string): void {
    setText(this.entries[line].name, label);
    this.entries[line].entry.title = label;
  }

  private showValues({ cursor, data }: uPlot): void {
    if (!this.spec.showsValues) return;
    this.entries.forEach(({ value }, line) => {
      const number = data[line + 1][cursor.idx ?? data[0].length - 1];
      setText(value, typeof number === 'number' ? formatNumber(number) : '');
    });
  }

  private options(): uPlot.Options {
    const { unit, lines, showsValues = false, height = HEIGHT, overlay } = this.spec;
    const range = overlay ? closeRange : rangeWithZero;
    const grid = { stroke: themed(INKS.grid), width: 1 };
    const axis = { stroke: themed(INKS.muted), font: CANVAS_FONT, gap: 4, ticks: { show: false }, grid };
    const withUnit = (tick: number): string => `${formatNumber(tick)} ${unit}`;
    return {
      width: 200,
      height,
      padding: [8, 20, 0, 0],
      legend: { show: false },
      cursor: { show: showsValues, y: false, drag: { x: false, y: false } },
      scales: {
        x: { time: false, range: () => this.span },
        y: { range: (_, min, max) => (this.top ? [0, this.top] : range(min, max)) },
      },
      axes: [
        { ...axis, size: 20, space: 52, values: (_, ticks) => ticks.map(withUnit) },
        { ...axis, size: 40, space: 22, values: (_, ticks) => ticks.map(formatTick) },
      ],
      series: [{}, ...lines.map(seriesOf)],
      hooks: { setCursor: [(chart) => this.showValues(chart)], draw: [(chart) => overlay?.(chart)] },
    };
  }
}

/** The place of a plot whose lines can change. */
export class PlotSlot {
  readonly element = element('div', 'plot-slot');
  private held: { key: unknown; plot: Plot; lifetime: AbortController } | null = null;

  constructor(signal: AbortSignal) {
    signal.addEventListener('abort', () => this.clear());
  }

  /** The plot in the slot, which is made anew whenever the key changes. */
  plotFor(key: unknown, create: (signal: AbortSignal) => Plot): Plot {
    if (this.held && this.held.key === key) return this.held.plot;
    this.clear();
    const lifetime = new AbortController();
    this.held = { key, lifetime, plot: create(lifetime.signal) };
    this.element.append(this.held.plot.element);
    return this.held.plot;
  }

  clear(): void {
    this.held?.lifetime.abort();
    this.held = null;
    this.element.replaceChildren();
  }
}

/** A round number on a chart's axis, in few characters. */
export function formatTick(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-3))
    return Number(value.toPrecision(3)).toExponential().replace('+', '');
  if (size >= 1e6) return `${formatNumber(value / 1e6)}M`;
  return size >= 1e4 ? `${formatNumber(value / 1e3)}k` : formatNumber(value);
}
