import type { SampleChanges } from '../../../document/readings/samples.ts';

export type TracedKind = 'spheres' | 'links';

/** A sphere or a link that the chart follows. */
export interface Subject {
  id: number;
  label?: string;
  color?: string;
}

/** The fields that are read of a sphere, or the tension of a link. */
export type Reading = Partial<
  Record<'x' | 'y' | 'vx' | 'vy' | 'mass' | 'spin' | 'spinX' | 'spinY' | 'tension', number>
>;

/** The subjects after one step or command. Both lists are in the order of the subjects. */
export interface Moment {
  time: number;
  /** Null for one that is not on the table. */
  readings: (Reading | null)[];
  /** The instants of each one's first and last hit since the moment before. Left out if none was hit. */
  hits?: ([first: number, last: number] | undefined)[];
  /** Only on the two moments that are worked out for a hit. */
  side?: 'before' | 'after';
}

export interface MotionReport {
  kind: TracedKind;
  subjects: Subject[];
  /** How many are selected, which may be more than are followed. At 0, the subjects are the scene's usual ones. */
  selected: number;
  /** Whether the moments before the first are still being replayed, or would take too long to. */
  past: 'whole' | 'coming' | 'cut';
  moments: SampleChanges<Moment>;
}

declare module '../../../runtime/protocol/messages.ts' {
  interface Notices {
    /** Begins the reports anew, or ends them with a `kind` of null. */
    traceMotion: { kind: TracedKind | null };
  }
  interface Reports {
    motion: MotionReport;
  }
}
