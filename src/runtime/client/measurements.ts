import {
  applySampleChanges,
  type CountLine,
  type Sample,
  type SampleChanges,
} from '../../document/readings/samples.ts';

/** Rows to draw lines through. */
export interface Trace {
  times: number[];
  rows: Sample[];
}

/** The page's copy of the run's measurements, up to the present. */
export class Measurements {
  private samples: Sample[] = [];
  private lines: CountLine[] = [];

  update(changes: SampleChanges): void {
    for (const { counts } of changes.added) {
      if (!counts) continue;
      // Each message brings a copy of its own, and thousands of samples would each keep one.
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

  /** Those of the rows that are since the last edit or touch of the hand: the ones to average over. */
  undisturbedRows(count?: number): Sample[] {
    const rows = this.rows(count);
    return rows.slice(
      Math.max(
        0,
        rows.findLastIndex(({ disturbed }) => disturbed),
      ),
    );
  }

  /** A hit that time was stopped at is drawn as the step that it is. */
  trace(count?: number): Trace {
    const points = this.rows(count).flatMap((row, at, rows) =>
      (row.sudden && at > 0 ? [rows[at - 1], row] : [row]).map((shown) => ({ time: row.time, shown })),
    );
    return { times: points.map(({ time }) => time), rows: points.map(({ shown }) => shown) };
  }
}
