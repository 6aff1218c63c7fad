import type { Status } from '../../simulation/protocol.ts';

/** The measurements at one instant, in SI units. The last five are running totals. */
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
  collisions: number;
  railCollisions: number;
}

type Reading = Pick<Status, 'time' | 'era' | 'edits' | 'measurement'>;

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
    collisions: measurement.collisions,
    railCollisions: measurement.railCollisions,
  };
}

/** Keeps the latest measurements of the present scene, one row for each time. */
export class Recorder {
  private past: Row[] = [];
  private last: Reading | null = null;
  /** The time from which nothing has disturbed the world, as far as is known. */
  private undisturbedFrom = 0;

  constructor(private readonly capacity = MOST_ROWS) {}

  record(reading: Reading): void {
    const { last } = this;
    const { time, era, edits } = reading;
    if (era !== last?.era) this.past = [];
    if (era !== last?.era || edits !== last.edits || time < this.undisturbedFrom) this.undisturbedFrom = time;
    // After a rewind, what came later has not happened.
    this.past.length = this.past.findLastIndex((row) => row.time < time) + 1;
    this.past.push(rowOf(reading));
    if (this.past.length > this.capacity) this.past.shift();
    this.last = reading;
  }

  /** Oldest first; with `count`, only that many of the latest. */
  rows(count = this.capacity): Row[] {
    return this.past.slice(-count);
  }

  /** Those of the rows that are since the last edit or touch of the hand: the ones to average over. */
  undisturbedRows(count = this.capacity): Row[] {
    return this.rows(count).filter(({ time }) => time >= this.undisturbedFrom);
  }
}
