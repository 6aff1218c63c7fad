import type { World } from '../../engine/world.ts';
import type { Entry } from './entry.ts';
import { type Snapshot, snapshotOf } from './setup.ts';

/** The cap on the checkpoints of one run. */
const MOST_PAST_BYTES = 96e6;
/** This many are kept whatever they take, so that the largest world has a past too. */
const FEWEST_CHECKPOINTS = 2;
/** Ten minutes of play, beyond which a timeline is too coarse to use. */
export const MOST_ENTRIES = 36_000;
/** The cap on the arrays and worlds in the log, such as a script's velocities for every frame. */
const MOST_CARGO_BYTES = 32e6;
/** A checkpoint is due after this many entries, or after this much work, whichever comes first. */
const ENTRIES_PER_CHECKPOINT = 600;
const WORK_PER_CHECKPOINT_MS = 25;
/** A large world waits for this much work per byte, so that copying it takes a few per cent of the time. */
const WORK_PER_BYTE_MS = 60e-6;
/** Checkpoints are thinned only while the replay from one to the next stays shorter than this. */
const LONGEST_REPLAY_MS = 300;

/** A copy of the world after an entry. */
interface Checkpoint {
  after: Entry;
  snapshot: Snapshot;
}

function isDue({ after, snapshot }: Checkpoint, entry: Entry): boolean {
  return (
    entry.position - after.position >= ENTRIES_PER_CHECKPOINT ||
    entry.cargoBytes - after.cargoBytes >= MOST_CARGO_BYTES / 2 ||
    entry.workMs - after.workMs >= Math.max(WORK_PER_CHECKPOINT_MS, snapshot.bytes * WORK_PER_BYTE_MS)
  );
}

function isOutOfReach({ after }: Checkpoint, entry: Entry): boolean {
  return (
    entry.position - after.position >= MOST_ENTRIES || entry.cargoBytes - after.cargoBytes >= MOST_CARGO_BYTES
  );
}

/** The copies from which any moment of a run can be replayed, oldest first. There is always one. */
export class Checkpoints {
  constructor(
    private kept: Checkpoint[],
    private readonly mostBytes = MOST_PAST_BYTES,
  ) {}

  /** Nothing earlier can be reached. */
  get oldest(): Entry {
    return this.kept[0].after;
  }

  get snapshots(): Snapshot[] {
    return this.kept.map(({ snapshot }) => snapshot);
  }

  fork(): Checkpoints {
    return new Checkpoints([...this.kept], this.mostBytes);
  }

  /** The last checkpoint at or before the entry. */
  before({ position }: Entry): Checkpoint {
    return this.kept.findLast(({ after }) => after.position <= position) as Checkpoint;
  }

  /** Copies the world, which stands at the newest entry, if a copy is due. Says whether it was. */
  offer(entry: Entry, world: World): boolean {
    const { kept } = this;
    const newest = kept[kept.length - 1];
    if (!isDue(newest, entry)) return false;
    // Room is made first, for one the size of the last, so that the cap holds while the copy is being made.
    let total = kept.reduce((sum, { snapshot }) => sum + snapshot.bytes, newest.snapshot.bytes);
    while (kept.length >= FEWEST_CHECKPOINTS && total > this.mostBytes)
      total -= kept.splice(this.leastNeeded(), 1)[0].snapshot.bytes;
    kept.push({ after: entry, snapshot: snapshotOf(world) });
    while (isOutOfReach(kept[1], entry)) kept.shift();
    return true;
  }

  /** Keeps the checkpoint that the entry is replayed from. */
  dropBefore(entry: Entry): void {
    this.kept = this.kept.slice(this.kept.indexOf(this.before(entry)));
  }

  dropAfter({ position }: Entry): void {
    this.kept = this.kept.filter(({ after }) => after.position <= position);
  }

  /** The oldest checkpoint whose neighbours are close enough to do without it, or else the oldest of all. */
  private leastNeeded(): number {
    const { kept } = this;
    for (let index = 1; index < kept.length - 1; index++) {
      if (kept[index + 1].after.workMs - kept[index - 1].after.workMs <= LONGEST_REPLAY_MS) return index;
    }
    return 0;
  }
}
