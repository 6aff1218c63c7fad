import { applySampleChanges, type Row, type Sample, type SampleChanges } from '../protocol/samples.ts';

/** Rows to draw lines through. */
export interface Trace {
  times: number[];
  rows: Row[];
}

/** The page's copy of the run's measurements, up to the present. */
export class Measurements {
  private samples: Sample[] = [];

  update(changes: SampleChanges): void {
    this.samples = applySampleChanges(this.samples, changes);
  }

  /** Oldest first; with `count`, only that many of the latest. */
  rows(count = Number.POSITIVE_INFINITY): Sample[] {
    return this.samples.slice(-count);
  }

  /** Those of the rows that are since the last edit or touch of the hand: the ones to average over. */
  undisturbedRows(count?: number): Row[] {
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
