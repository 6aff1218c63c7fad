import { readPistons, readSettings } from '../../engine/readout.ts';
import type { Measurement } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { clothDrags } from '../../scene/settings.ts';
import { readCounts } from '../readings/counts.ts';
import { readGas } from '../readings/pressure-gauge.ts';
import { EMPTY_ROW, type Row, rowOf, type Sample } from '../readings/samples.ts';
import { type Advance, type Entry, isAdvance } from './entry.ts';

/** A tenth of a simulated second at normal speed. A sample costs one pass over the spheres. */
const STEPS_PER_SAMPLE = 6;
/** An advance longer than this, in seconds, has a sample of its own. */
const LONGEST_STRIDE = 0.1;
/** Ten minutes of play. */
export const MOST_SAMPLES = 6000;
/** A place in the log. The sample itself is shared with the log's forks. */
const PLACE_BYTES = 8;
const SAMPLES_PER_BLOCK = 100;
/** The memory that a block takes, if each sample has a gas reading and a few counts. */
export const SAMPLE_BLOCK_BYTES = SAMPLES_PER_BLOCK * 1200;
/** Drags come at every step, so a sample for each would crowd the others out. */
const DRAGS: string[] = ['drag', 'dragWall'];
const PUSHES: string[] = ['grabWall', 'dragWall', 'releaseWall'];

interface Taken extends Pick<Entry, 'position' | 'edits'> {
  sample: Sample;
  /** Samples are numbered in blocks as they are taken, so that it is cheap to tell which of them logs share. */
  block: number;
}

let sampleSerial = 0;
const nextBlock = (): number => Math.floor(sampleSerial++ / SAMPLES_PER_BLOCK);

function coasts(world: World): boolean {
  const { table, gravity, thermostat } = readSettings(world);
  const isLevel = !clothDrags(table) && table.spinFriction === 0 && gravity.x === 0 && gravity.y === 0;
  return isLevel && thermostat === undefined && readPistons(world).length === 0;
}

/** Whether spheres have come or gone between two rows. */
function hasFlow(from: Row | undefined, to: Row): boolean {
  return from?.pocketEnergy !== to.pocketEnergy || from.sourceEnergy !== to.sourceEnergy;
}

/** The measurements along a run. Each is tied to an entry of the log, so they rewind and branch with it. */
export class SampleLog {
  /** The newest measurement, so that a status and a sample of one moment share their pass. */
  private latest: { entry: Entry; measurement: Measurement } | null = null;

  private constructor(private taken: Taken[]) {}

  /** `earlier` are the samples that led up to the first entry, the last of them taken at it. */
  static begin(earlier: Sample[]): SampleLog {
    const edits = earlier.at(-1)?.disturbed ? -1 : 0;
    const taken = earlier
      .slice(0, -1)
      .map((stored) => ({ position: -1, edits, block: nextBlock(), sample: { ...EMPTY_ROW, ...stored } }));
    return new SampleLog(taken);
  }

  get bytes(): number {
    return this.taken.length * PLACE_BYTES;
  }

  /** The numbers of the blocks that are full. */
  get blocks(): number[] {
    const length = Math.floor(this.taken.length / SAMPLES_PER_BLOCK);
    return Array.from({ length }, (_, index) => this.taken[index * SAMPLES_PER_BLOCK].block);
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
    const isTurn = entry.atHit || (type !== next.type && !DRAGS.includes(type));
    if (!isTurn && entry.steps % STEPS_PER_SAMPLE !== 0 && next.seconds <= LONGEST_STRIDE) return;
    const sample = this.sampleAt(entry, world, this.taken.at(-1), true);
    this.taken.push({ position: entry.position, edits: entry.edits, block: nextBlock(), sample });
    if (this.taken.length > MOST_SAMPLES) this.taken.shift();
  }

  /** Forgets the samples from this position in the log on. */
  cut(position: number): void {
    this.taken.length = this.countBefore(position);
  }

  /** The samples before this position in the log, and then one of the present. */
  upTo(position: number, entry: Entry, world: World): Sample[] {
    const earlier = this.taken.slice(0, this.countBefore(position));
    return [...earlier.map(({ sample }) => sample), this.sampleAt(entry, world, earlier.at(-1), false)];
  }

  private countBefore(position: number): number {
    return this.taken.findLastIndex((taken) => taken.position < position) + 1;
  }

  /** Only a sample that `isKept` takes the gauge's hits, so that looking at the present changes nothing. */
  private sampleAt(entry: Entry, world: World, before: Taken | undefined, isKept: boolean): Sample {
    const { action, position } = entry;
    const row = rowOf(entry.time, this.measure(entry, world));
    const disturbed = before !== undefined && before.edits !== entry.edits;
    // The first entry stands in for whatever a stored run did last.
    const edited = disturbed && (position === 0 || !(isAdvance(action) || PUSHES.includes(action.type)));
    const sudden = entry.atHit && !disturbed && coasts(world) && !hasFlow(before?.sample, row);
    const [counts, gas] = [readCounts(world), readGas(world, isKept)];
    return { ...row, spheres: world.count, counts, gas, disturbed, edited, sudden };
  }
}
