import { memoryBytes } from '../../engine/readout.ts';
import type { Collision } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { applyCommand, type Command } from '../protocol/commands.ts';

/** The cap on the checkpoints of one past. A world that is larger than this has no past. */
export const MOST_PAST_BYTES = 96e6;
/** Ten minutes of play, beyond which a timeline is too coarse to use. */
export const MOST_ENTRIES = 36_000;
const ENTRY_BYTES = 100;
/** A checkpoint is due after this many entries, or after this much work, whichever comes first. */
const ENTRIES_PER_CHECKPOINT = 600;
const WORK_PER_CHECKPOINT_MS = 25;
/** A large world waits for this much work per byte, so that copying it takes a few per cent of the time. */
const WORK_PER_BYTE_MS = 60e-6;
/** Checkpoints are thinned only while the replay from one to the next stays shorter than this. */
const LONGEST_REPLAY_MS = 300;

export type Advance = { type: 'step' | 'stepToCollision'; seconds: number };
/** Anything that changes a world. */
export type Action = Command | Advance;

/** An action, and how things stood after it. */
interface Entry {
  action: Action;
  position: number;
  time: number;
  /** The serial number of the latest command. */
  edits: number;
  /** What all actions so far took to compute. */
  workMs: number;
}

/** A copy of the world after an entry. It is only ever cloned, so pasts can share it. */
export interface Checkpoint {
  after: Entry;
  world: World;
  bytes: number;
}

/** The stretch of simulated seconds that can be returned to. */
export interface Span {
  start: number;
  end: number;
  canGoBack: boolean;
  /** Whether a recorded future lies ahead. */
  rewound: boolean;
}

let commandSerial = 0;

export function isAdvance(action: Action): action is Advance {
  return action.type === 'step' || action.type === 'stepToCollision';
}

/** Returns the new id after `add`, and the hit, if any, after `stepToCollision`. */
export function perform(world: World, action: Action): number | Collision | undefined {
  if (!isAdvance(action)) return applyCommand(world, action);
  if (action.type === 'stepToCollision') return world.stepToCollision(action.seconds) ?? undefined;
  world.step(action.seconds);
  return undefined;
}

/** A world's past as a log of actions with checkpoints along it, and a cursor at the present. */
export class Recording {
  private constructor(
    /** The first only marks the start, and is never replayed. */
    private entries: Entry[],
    /** The first is at the first entry. There are none while the world is too large to keep. */
    private kept: Checkpoint[],
    private cursor: number,
    private readonly mostBytes: number,
  ) {}

  static begin(world: World, mostBytes = MOST_PAST_BYTES): Recording {
    const action: Action = { type: 'step', seconds: 0 };
    const start = { action, position: 0, time: world.time, edits: 0, workMs: 0 };
    const recording = new Recording([start], [], 0, mostBytes);
    recording.addCheckpoint(world);
    return recording;
  }

  get checkpoints(): readonly Checkpoint[] {
    return this.kept;
  }

  get logBytes(): number {
    return this.entries.length * ENTRY_BYTES;
  }

  get edits(): number {
    return this.entries[this.cursor].edits;
  }

  get span(): Span {
    const { entries, cursor } = this;
    return {
      start: entries[0].time,
      end: entries[entries.length - 1].time,
      canGoBack: this.indexBeforeLastStep() < cursor,
      rewound: this.rewound,
    };
  }

  get rewound(): boolean {
    return this.cursor < this.entries.length - 1;
  }

  /** The recorded action that comes next. */
  get upcoming(): Action | undefined {
    return this.entries[this.cursor + 1]?.action;
  }

  /** A copy that later actions leave alone. It costs no copy of a world. */
  fork(): Recording {
    return new Recording([...this.entries], [...this.kept], this.cursor, this.mostBytes);
  }

  /** Notes an action that has just been done to `world`. It replaces any recorded future. */
  append(action: Action, world: World, costMs: number): void {
    if (this.rewound) this.cutFuture();
    const last = this.entries[this.cursor++];
    const entry = {
      action,
      position: last.position + 1,
      time: world.time,
      edits: isAdvance(action) ? last.edits : ++commandSerial,
      workMs: last.workMs + costMs,
    };
    this.entries.push(entry);
    const newest = this.kept.at(-1);
    if (!newest) this.dropBefore(entry);
    if (newest ? isDue(newest, entry) : entry.position % ENTRIES_PER_CHECKPOINT === 0)
      this.addCheckpoint(world);
  }

  /** Forgets the recorded future, and returns its actions. */
  cutFuture(): Action[] {
    const { position } = this.entries[this.cursor];
    this.kept = this.kept.filter(({ after }) => after.position <= position);
    return this.entries.splice(this.cursor + 1).map(({ action }) => action);
  }

  /** Does the upcoming action again. */
  replayNext(world: World): void {
    perform(world, this.entries[this.cursor + 1].action);
    this.cursor++;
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
    return this.moveTo(this.indexBeforeLastStep(), present);
  }

  /** The world at the cursor, made anew. */
  rebuild(): World {
    return this.moveTo(this.cursor, null);
  }

  /** Keeps only what `rebuild` needs. */
  shrink(): void {
    this.cutFuture();
    this.kept = this.kept.slice(-1);
    this.dropBefore(this.kept[0].after);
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
    if (present && index === this.cursor) return present;
    const nearest = this.kept.filter(({ after }) => this.indexOf(after) <= index).at(-1) as Checkpoint;
    const from = this.indexOf(nearest.after);
    let world = present;
    if (!world || this.cursor > index || this.cursor < from) {
      world = nearest.world.clone();
      this.cursor = from;
    }
    while (this.cursor < index) this.replayNext(world);
    return world;
  }

  private addCheckpoint(world: World): void {
    const after = this.entries[this.cursor];
    const bytes = memoryBytes(world);
    let total = this.kept.reduce((sum, checkpoint) => sum + checkpoint.bytes, bytes);
    // Room is made first, so that the cap holds even while the copy is being made.
    while (this.kept.length > 0 && total > this.mostBytes)
      total -= this.kept.splice(this.leastNeeded(), 1)[0].bytes;
    if (total <= this.mostBytes) this.kept.push({ after, world: world.clone(), bytes });
    while (this.kept.length > 1 && after.position - this.kept[1].after.position >= MOST_ENTRIES)
      this.kept.shift();
    this.dropBefore(this.kept[0]?.after ?? after);
  }

  /** The oldest checkpoint whose neighbours are close enough to do without it, or else the oldest of all. */
  private leastNeeded(): number {
    const { kept } = this;
    for (let index = 1; index < kept.length - 1; index++) {
      if (kept[index + 1].after.workMs - kept[index - 1].after.workMs <= LONGEST_REPLAY_MS) return index;
    }
    return 0;
  }

  private dropBefore(entry: Entry): void {
    const count = this.indexOf(entry);
    this.entries.splice(0, count);
    this.cursor -= count;
  }
}

function isDue({ after, bytes }: Checkpoint, entry: Entry): boolean {
  return (
    entry.position - after.position >= ENTRIES_PER_CHECKPOINT ||
    entry.workMs - after.workMs >= Math.max(WORK_PER_CHECKPOINT_MS, bytes * WORK_PER_BYTE_MS)
  );
}
