import { cellsOf, ROW_HEADINGS } from '../../document/readings/books.ts';
import {
  applySampleChanges,
  type CountLine,
  extraColumnsOf,
  extraHeading,
  keyOfLine,
  type Sample,
  type SampleChanges,
  SIDE_NAMES,
} from '../../document/readings/samples.ts';
import { csvLine } from '../../formats/csv-writing.ts';

/** The page's copy of the run's measurements, up to the present. */
export class Measurements {
  private samples: Sample[] = [];
  private lines: CountLine[] = [];

  update(changes: SampleChanges): void {
    for (const { counts } of changes.added) {
      if (!counts) continue;
      // Each message brings its own copy of the lines, and thousands of samples would each keep one.
      if (JSON.stringify(counts.lines) === JSON.stringify(this.lines)) counts.lines = this.lines;
      else this.lines = counts.lines;
    }
    this.samples = applySampleChanges(this.samples, changes);
  }

  /** Oldest first; with `count`, only that many of the latest. */
  rows(count = Number.POSITIVE_INFINITY): Sample[] {
    return this.samples.slice(-count);
  }

  /** About `most` rows at most, from the whole run. The same ones are picked as it goes on, so a chart holds still. */
  spreadRows(most: number): Sample[] {
    const { samples } = this;
    if (samples.length <= most) return samples;
    const period = 2 ** Math.ceil(Math.log2((samples[samples.length - 1].time - samples[0].time) / most));
    const slotAt = (at: number): number => Math.floor(samples[at].time / period);
    return samples.filter((_, at) => at === 0 || at === samples.length - 1 || slotAt(at) !== slotAt(at - 1));
  }

  /** The rows since the last edit or touch of the hand, which are the ones to average over. */
  undisturbedRows(count?: number): Sample[] {
    const rows = this.rows(count);
    const last = rows.findLastIndex(({ disturbed }) => disturbed);
    return rows.slice(Math.max(0, last));
  }

  /** The rows to plot. A hit that time was stopped at gets two points, so that it is drawn as a jump. */
  trace(count?: number): { times: number[]; rows: Sample[] } {
    const points = this.rows(count).flatMap((row, at, rows) =>
      (row.sudden && at > 0 ? [rows[at - 1], row] : [row]).map((shown) => ({ time: row.time, shown })),
    );
    return { times: points.map(({ time }) => time), rows: points.map(({ shown }) => shown) };
  }
}

/** The cells that only some scenes have, by their headings. */
function gaugeCells({ counts, gas, edited }: Sample): Map<string, number | null> {
  const cells = new Map<string, number | null>();
  counts?.lines.forEach((line, at) => {
    cells.set(keyOfLine(line), counts.values[at]);
  });
  gas?.chambers.forEach((chamber, side) => {
    if (!chamber) return;
    const name = gas.axis ? `${SIDE_NAMES[gas.axis][side]} ` : '';
    const isMeasured = gas.seconds > 0 && !edited;
    cells.set(`${name}area (m^2)`, chamber.area);
    cells.set(`${name}pressure (N/m)`, isMeasured ? chamber.impulsePerMetre / gas.seconds : null);
    cells.set(`${name}kT (J)`, chamber.energy / chamber.count);
  });
  return cells;
}

/** A line for each sample. A pressure is the mean since the line before. */
export function measurementsToCsv(samples: Sample[]): string {
  const gauges = samples.map(gaugeCells);
  const headings = [...new Set(gauges.flatMap((cells) => [...cells.keys()]))];
  const extras = extraColumnsOf(samples);
  const lines = samples.map((sample, at) => [
    ...cellsOf(sample),
    ...headings.map((heading) => gauges[at].get(heading)),
    ...extras.map((column) => sample[column]),
  ]);
  return `${[[...ROW_HEADINGS, ...headings, ...extras.map(extraHeading)], ...lines].map(csvLine).join('\n')}\n`;
}
