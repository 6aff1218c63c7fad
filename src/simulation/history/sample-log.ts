import { readSettings } from '../../engine/readout.ts';
import type { Measurement } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { rowOf, type Sample } from '../protocol/samples.ts';
import type { Advance, Entry } from './entry.ts';

/** A tenth of a simulated second at normal speed. A sample costs one pass over the spheres. */
const STEPS_PER_SAMPLE = 6;
/** An advance longer than this, in seconds, has a sample of its own. */
const LONGEST_STRIDE = 0.1;
/** Ten minutes of play. */
export const MOST_SAMPLES = 6000;
/** A sample and its place in the log. */
const SAMPLE_BYTES = 300;

interface Taken extends Pick<Entry, 'position' | 'edits'> {
  sample: Sample;
}

function coasts(world: World): boolean {
  const { table, gravity } = readSettings(world);
  return table.friction === 0 && gravity.x === 0 && gravity.y === 0;
}

/** The measurements along a run. Each is tied to an entry of the log, so they rewind and branch with it. */
export class SampleLog {
  /** The newest measurement, so that a status and a sample of one moment share their pass. */
  private latest: { entry: Entry; measurement: Measurement } | null = null;

  private constructor(private taken: Taken[]) {}

  /** `earlier` are the samples that led up to the first entry, the last of them taken at it. */
  static begin(earlier: Sample[]): SampleLog {
    const edits = earlier.at(-1)?.disturbed ? -1 : 0;
    return new SampleLog(earlier.slice(0, -1).map((sample) => ({ position: -1, edits, sample })));
  }

  get bytes(): number {
    return this.taken.length * SAMPLE_BYTES;
  }

  fork(): SampleLog {
    return new SampleLog([...this.taken]);
  }

  /** `world` stands at `entry`, here and below. */
  measure(entry: Entry, world: World): Measurement {
    if (this.latest?.entry !== entry) this.latest = { entry, measurement: world.measure() };
    return this.latest.measurement;
  }

  /** A moment is sampled as time leaves it, so the sample holds every command that was given then. */
  beforeAdvance(entry: Entry, world: World, next: Advance): void {
    const { type } = entry.action;
    // A hand drags at every step, and would crowd the rest out.
    const isTurn = entry.atHit || (type !== next.type && type !== 'drag');
    if (!isTurn && entry.steps % STEPS_PER_SAMPLE !== 0 && next.seconds <= LONGEST_STRIDE) return;
    const { position, edits } = entry;
    this.taken.push({ position, edits, sample: this.sampleAt(entry, world, this.taken.at(-1)) });
    if (this.taken.length > MOST_SAMPLES) this.taken.shift();
  }

  /** Forgets those from this position on. */
  cut(position: number): void {
    this.taken.length = this.countBefore(position);
  }

  /** Those before this position, and then the present. */
  upTo(position: number, entry: Entry, world: World): Sample[] {
    const earlier = this.taken.slice(0, this.countBefore(position));
    return [...earlier.map(({ sample }) => sample), this.sampleAt(entry, world, earlier.at(-1))];
  }

  private countBefore(position: number): number {
    return this.taken.findLastIndex((taken) => taken.position < position) + 1;
  }

  private sampleAt(entry: Entry, world: World, before: Taken | undefined): Sample {
    const disturbed = before !== undefined && before.edits !== entry.edits;
    const sudden = entry.atHit && !disturbed && coasts(world);
    return { ...rowOf(entry.time, this.measure(entry, world)), disturbed, sudden };
  }
}
