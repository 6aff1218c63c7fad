import type { Status } from '../../simulation/protocol/messages.ts';

/** The measurements at one instant, in SI units. The last six are running totals. */
export interface Row {
  time: number;
  kineticEnergy: number;
  potentialEnergy: number;
  momentumX: number;
  momentumY: number;
  angularMomentum: number;
  railMomentumX: number;
  railMomentumY: number;
  railImpulse: number;
  railEnergy: number;
  collisions: number;
  railCollisions: number;
}

/** Rows to draw lines through. Null breaks the lines, where time jumped and nothing was measured. */
export interface Trace {
  times: number[];
  rows: (Row | null)[];
}

type Reading = Pick<Status, 'time' | 'era' | 'edits' | 'measurement' | 'past' | 'inspection' | 'settings'>;

interface Entry {
  row: Row;
  edits: number;
  /** The time back to which the row can be joined to another. */
  joinsFrom: number;
  /** Whether it is of a hit, before which nothing had changed since `joinsFrom`. */
  sudden: boolean;
}

/** In seconds of watching: a paused world that has moved on by more than this has jumped. */
const LONGEST_STRIDE = 0.5;

/** About ten minutes of watching, at ten statuses a second. */
const MOST_ROWS = 6000;

function rowOf({ time, measurement }: Reading): Row {
  return {
    time,
    kineticEnergy: measurement.kineticEnergy,
    potentialEnergy: measurement.potentialEnergy,
    momentumX: measurement.momentum.x,
    momentumY: measurement.momentum.y,
    angularMomentum: measurement.angularMomentum,
    railMomentumX: measurement.railMomentum.x,
    railMomentumY: measurement.railMomentum.y,
    railImpulse: measurement.railImpulse,
    railEnergy: measurement.railEnergy,
    collisions: measurement.collisions,
    railCollisions: measurement.railCollisions,
  };
}

/** Keeps the latest measurements of the present scene, one row for each time. */
export class Recorder {
  /** In order of time. After a rewind, those of the recorded future wait here too. */
  private entries: Entry[] = [];
  private present: Entry | null = null;
  private last: Reading | null = null;

  constructor(private readonly capacity = MOST_ROWS) {}

  record(reading: Reading, { paused, speed } = { paused: false, speed: 1 }): void {
    const { time, era, edits, past, inspection, settings } = reading;
    if (era !== this.last?.era) this.entries = [];
    const last = era === this.last?.era ? this.last : reading;
    const from = Math.min(last.time, time);
    // A timeline that ends elsewhere has another future.
    if (past.end !== last.past.end) this.entries.length = this.countUpTo(from);

    // Scrubbing only visits. The place that it leaves off at is kept once time goes on from there.
    const visits = paused && past.rewound;
    const goesOn = !paused || Boolean(inspection?.hit);
    if (goesOn && this.present && last.past.rewound && last.time < time) this.keep(this.present, last.time);

    const next = this.entries.find(({ row }) => row.time >= time);
    const coasts = settings.table.friction === 0 && settings.gravity.x === 0 && settings.gravity.y === 0;
    const sudden = coasts && Boolean(inspection?.hit) && edits === last.edits;
    const joinsFrom =
      paused && !sudden ? Math.min(time - LONGEST_STRIDE * speed, next?.joinsFrom ?? time) : from;
    const arrival = next?.row.time === time ? next : { joinsFrom, sudden };
    this.present = { ...arrival, row: rowOf(reading), edits };
    this.last = reading;
    // A replay measures anew what it passes over.
    if (!visits) this.keep(this.present, paused ? time : from);
  }

  /** Up to the present, oldest first; with `count`, only that many of the latest. */
  rows(count = this.capacity): Row[] {
    return this.latest(count).map(({ row }) => row);
  }

  /** Those of the rows that are since the last edit or touch of the hand: the ones to average over. */
  undisturbedRows(count = this.capacity): Row[] {
    const entries = this.latest(count);
    const disturbed = entries.findLastIndex(({ edits }) => edits !== this.present?.edits);
    return entries.slice(disturbed + 1).map(({ row }) => row);
  }

  trace(count = this.capacity): Trace {
    const trace: Trace = { times: [], rows: [] };
    let before: Row | undefined;
    for (const { row, joinsFrom, sudden } of this.latest(count)) {
      if (before && (sudden || before.time < joinsFrom)) {
        trace.times.push(row.time);
        trace.rows.push(before.time < joinsFrom ? null : before);
      }
      trace.times.push(row.time);
      trace.rows.push(row);
      before = row;
    }
    return trace;
  }

  /** Takes the place of any entry for its own time, and of those between `after` and that. */
  private keep(entry: Entry, after: number): void {
    const { entries } = this;
    const end = this.countUpTo(entry.row.time);
    const start = Math.min(
      this.countUpTo(after),
      entries[end - 1]?.row.time === entry.row.time ? end - 1 : end,
    );
    entries.splice(start, end - start, entry);
    if (entries.length > this.capacity) entries.shift();
  }

  private countUpTo(time: number): number {
    return this.entries.findLastIndex(({ row }) => row.time <= time) + 1;
  }

  private latest(count: number): Entry[] {
    const { entries, present } = this;
    if (!present) return [];
    const end = entries.findLastIndex(({ row }) => row.time < present.row.time) + 1;
    return [...entries.slice(Math.max(0, end - count + 1), end), present];
  }
}
