import type { Document } from './document.ts';
import { SAMPLE_BLOCK_BYTES } from './sample-log.ts';
import type { Snapshot } from './setup.ts';

/** The cap on all that undo and redo keep. */
const MOST_UNDO_BYTES = 128e6;
/** A large world raises it to this many copies of itself: a set-up and a checkpoint each way, and their logs. */
const FEWEST_COPIES = 4.5;
const MOST_EDITS = 100;

type Way = 'undo' | 'redo';

/** Bookmarks of the moments before each edit, and of those that undo has left. */
export class UndoStack {
  private readonly bookmarks: Record<Way, Document[]> = { undo: [], redo: [] };

  constructor(private readonly mostBytes = MOST_UNDO_BYTES) {}

  can(way: Way): boolean {
    return this.bookmarks[way].length > 0;
  }

  get all(): Document[] {
    return [...this.bookmarks.undo, ...this.bookmarks.redo];
  }

  /** What the bookmarks hold, with shared worlds and samples counted once. */
  get bytes(): number {
    const sampleBytes = new Set(this.all.flatMap(({ run }) => run.sampleBlocks)).size * SAMPLE_BLOCK_BYTES;
    const logBytes = this.all.reduce((sum, { run }) => sum + run.logBytes, sampleBytes);
    return this.snapshots.reduce((sum, { bytes }) => sum + bytes, logBytes);
  }

  noteEdit(before: Document): void {
    this.bookmarks.redo = [];
    this.keep('undo', before);
  }

  /** Takes the nearest bookmark that way, and leaves `present` for the way back. */
  exchange(way: Way, present: Document): Document | undefined {
    const bookmark = this.bookmarks[way].pop();
    if (bookmark) this.keep(way === 'undo' ? 'redo' : 'undo', present);
    return bookmark;
  }

  /** Takes the nearest bookmark back, and leaves no way forward again. */
  takeLatest(): Document | undefined {
    return this.bookmarks.undo.pop();
  }

  private get snapshots(): Snapshot[] {
    return [...new Set(this.all.flatMap(({ original, run }) => run.snapshots.concat(original ?? [])))];
  }

  private keep(way: Way, bookmark: Document): void {
    this.bookmarks[way] = [...this.bookmarks[way], bookmark].slice(-MOST_EDITS);
    const { undo, redo } = this.bookmarks;
    const cap = this.snapshots.reduce(
      (most, { bytes }) => Math.max(most, FEWEST_COPIES * bytes),
      this.mostBytes,
    );
    // Bookmarks give up their timelines before any of them is given up.
    for (const { run } of this.all) {
      if (this.bytes <= cap) return;
      run.shrink();
    }
    // The nearest each way stays whatever it takes.
    while (this.bytes > cap && Math.max(undo.length, redo.length) > 1)
      (undo.length > redo.length ? undo : redo).shift();
  }
}
