import type { Measurement } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import type { Sample } from '../readings/samples.ts';
import { Checkpoints } from './checkpoints.ts';
import {
  type Advance,
  type Entry,
  firstEntry,
  isAdvance,
  nextEntry,
  type Operation,
  type Outcome,
  perform,
} from './entry.ts';
import { SampleLog } from './sample-log.ts';
import type { Setup, Snapshot } from './setup.ts';

const ENTRY_BYTES = 150;
/** The clock's rounding error, as a share of the time. */
const CLOCK_ROUNDING = 4 * Number.EPSILON;

/** The stretch of simulated seconds that can be returned to. */
export interface TimeRange {
  start: number;
  end: number;
  canGoBack: boolean;
  /** Whether a recorded future lies ahead. */
  rewound: boolean;
}

/** How a run that was kept in storage goes on. */
export interface Resumption {
  present: Snapshot;
  samples: Sample[];
  thrown: boolean;
}

/** A run: a log of actions with checkpoints and measurements along it, and a cursor at the present. */
export class Recording {
  private constructor(
    private entries: Entry[],
    private readonly checkpoints: Checkpoints,
    private readonly samples: SampleLog,
    private cursor: number,
    /** Stops at hits inside the next recorded step. They join the log only if a new future starts from them. */
    private detour: Entry[],
  ) {}

  static begin(setup: Setup, resumed?: Resumption, mostBytes?: number): Recording {
    const { present = setup.start, samples = [], thrown = false } = resumed ?? {};
    const first = firstEntry(present.world, setup, thrown);
    const checkpoints = new Checkpoints([{ after: first, snapshot: present }], mostBytes);
    return new Recording([first], checkpoints, SampleLog.begin(samples), 0, []);
  }

  get present(): Entry {
    return this.detour.at(-1) ?? this.entries[this.cursor];
  }

  /** The end of the recorded future. Its set-up is the document's, since a rewind takes no building back. */
  get last(): Entry {
    return this.entries[this.entries.length - 1];
  }

  /** The copies of worlds that this run holds, and may share with others. */
  get snapshots(): Snapshot[] {
    return [this.last.setup.start, ...this.checkpoints.snapshots];
  }

  get logBytes(): number {
    const cargoBytes = this.last.cargoBytes - this.entries[0].cargoBytes;
    return this.entries.length * ENTRY_BYTES + cargoBytes + this.samples.bytes;
  }

  /** The numbers of the blocks of samples that this run holds, and may share with other runs. */
  get sampleBlocks(): number[] {
    return this.samples.blocks;
  }

  get span(): TimeRange {
    return {
      start: this.entries[0].time,
      end: this.last.time,
      canGoBack: this.isOnDetour || this.indexBeforeLastStep() < this.cursor,
      rewound: this.rewound,
    };
  }

  get rewound(): boolean {
    return this.cursor < this.entries.length - 1;
  }

  get hasBuildingAhead(): boolean {
    return this.present.setup !== this.last.setup;
  }

  get isOnDetour(): boolean {
    return this.detour.length > 0;
  }

  /** The recorded entry that comes next. */
  get upcoming(): Entry | undefined {
    return this.entries[this.cursor + 1];
  }

  /** The entries that have led to the present, as far back as it can be rewound. */
  get past(): Entry[] {
    return [...this.entries.slice(0, this.cursor + 1), ...this.detour];
  }

  /** A new world, as it was after one of the entries in `past`. */
  worldAfter(entry: Entry): World {
    const world = this.fork().moveTo(Math.min(this.indexOf(entry), this.cursor), null);
    for (const { action } of this.detour.slice(0, this.detour.indexOf(entry) + 1)) perform(world, action);
    return world;
  }

  /** The latest of the entries in `past`, up to this one, whose `worldAfter` takes no replay. */
  checkpointBefore(entry: Entry): Entry {
    return this.checkpoints.before(this.entries[Math.min(this.indexOf(entry), this.cursor)]).after;
  }

  /** `world` is the present one, here and below. */
  measure(world: World): Measurement {
    return this.samples.measure(this.present, world);
  }

  /** Up to and with the present, oldest first. */
  samplesSoFar(world: World): Sample[] {
    return this.samples.upTo(this.firstUnreached, this.present, world);
  }

  /** A copy that later actions leave alone. It costs no copy of a world. */
  fork(): Recording {
    const { entries, checkpoints, samples, cursor, detour } = this;
    return new Recording([...entries], checkpoints.fork(), samples.fork(), cursor, [...detour]);
  }

  /** Does an action and logs it in place of any recorded future. One that is refused changes nothing. */
  record(action: Operation, world: World, now: () => number): Outcome {
    if (isAdvance(action)) {
      this.cutFuture();
      this.samples.beforeAdvance(this.present, world, action);
    }
    const startMs = now();
    const outcome = perform(world, action);
    this.cutFuture();
    const entry = nextEntry(this.present, action, outcome, world, now() - startMs);
    this.cursor = this.entries.push(entry) - 1;
    if (this.checkpoints.offer(entry, world)) this.dropBefore(this.checkpoints.oldest);
    return outcome;
  }

  /** Goes to the next hit inside the upcoming step, if there is one, and leaves the recorded future alone. */
  stopShort(world: World): Outcome {
    const { time } = this.upcoming as Entry;
    // The clock rounds, and round numbers put hits at the very end of a step.
    const seconds = Math.max(0, time - world.time) + CLOCK_ROUNDING * Math.abs(time);
    const action: Advance = { type: 'stepToCollision', seconds };
    const hit = perform(world, action);
    this.detour.push(nextEntry(this.present, action, hit, world, 0));
    return hit;
  }

  /** Does the upcoming action again. Not from a detour. */
  replayNext(world: World): Outcome {
    return perform(world, this.entries[++this.cursor].action);
  }

  /** The world at the recorded instant nearest to `time`, after any commands given at that instant. */
  seek(time: number, present: World): World {
    const { entries } = this;
    const later = entries.findIndex((entry) => entry.time >= time);
    let index = later < 0 ? entries.length - 1 : later;
    if (later > 0 && time - entries[later - 1].time < entries[later].time - time) index--;
    while (entries[index + 1]?.time === entries[index].time) index++;
    return this.moveTo(index, present);
  }

  /** The world just before the last step. */
  stepBack(present: World): World {
    return this.moveTo(this.isOnDetour ? this.cursor : this.indexBeforeLastStep(), present);
  }

  /** The world this many entries on, made anew. */
  skip(count: number): World {
    return this.moveTo(this.cursor + count, null);
  }

  /** The present world, made anew. */
  rebuild(): World {
    const { detour } = this;
    const world = this.skip(0);
    for (const { action } of detour) perform(world, action);
    this.detour = detour;
    return world;
  }

  /** The first world, from the present on, that has all of the building. */
  reachBuilding(present: World): World {
    if (!this.hasBuildingAhead) return present;
    return this.skip(this.entries.findIndex(({ setup }) => setup === this.last.setup) - this.cursor);
  }

  /** Gives up the timeline before the present. The measurements and the recorded future stay. */
  shrink(): void {
    this.checkpoints.dropBefore(this.entries[this.cursor]);
    this.dropBefore(this.checkpoints.oldest);
  }

  /** The position of the first entry that time has not yet left. */
  private get firstUnreached(): number {
    return this.entries[this.cursor].position + Number(this.isOnDetour);
  }

  private cutFuture(): void {
    if (!this.rewound) return;
    this.samples.cut(this.firstUnreached);
    this.checkpoints.dropAfter(this.entries[this.cursor]);
    this.entries = this.entries.slice(0, this.cursor + 1).concat(this.detour);
    this.cursor = this.entries.length - 1;
    this.detour = [];
  }

  private indexBeforeLastStep(): number {
    let index = this.cursor;
    while (index > 0 && !isAdvance(this.entries[index].action)) index--;
    return index > 0 ? index - 1 : this.cursor;
  }

  private indexOf({ position }: Entry): number {
    return position - this.entries[0].position;
  }

  /** Carries `present` forward if that is the shorter way, and otherwise starts from a checkpoint. */
  private moveTo(index: number, present: World | null): World {
    const { after, snapshot } = this.checkpoints.before(this.entries[index]);
    const from = this.indexOf(after);
    let world = present;
    if (!world || this.isOnDetour || this.cursor > index || this.cursor < from) {
      world = snapshot.world.clone();
      this.cursor = from;
    }
    this.detour = [];
    while (this.cursor < index) this.replayNext(world);
    return world;
  }

  private dropBefore(entry: Entry): void {
    const count = this.indexOf(entry);
    this.entries.splice(0, count);
    this.cursor -= count;
  }
}
