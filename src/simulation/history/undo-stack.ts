import type { Command } from '../protocol/commands.ts';
import type { Bookmark } from '../worker/session.ts';

/** The cap on all that undo and redo keep. */
export const MOST_UNDO_BYTES = 128e6;
const MOST_EDITS = 100;

function fieldsOf(changes: unknown): string[] {
  if (typeof changes !== 'object' || changes === null) return [];
  return Object.entries(changes)
    .map(([name, value]) => [name, ...fieldsOf(value)].join('.'))
    .sort();
}

/** A name that the commands of one slider drag share; undefined for a command that stands alone. */
export function runOf(command: Command): string | undefined {
  if (command.type === 'set') return `set ${command.id} ${fieldsOf(command.changes)}`;
  if (command.type === 'configure') return `configure ${fieldsOf(command.changes)}`;
  return command.type === 'setAllRestitutions' ? command.type : undefined;
}

/** The moments before each edit, and those that undo has left. Null stands for one too large to keep. */
export class UndoStack {
  private readonly bookmarks = { undo: [] as Bookmark[], redo: [] as Bookmark[] };

  constructor(private readonly mostBytes = MOST_UNDO_BYTES) {}

  can(way: 'undo' | 'redo'): boolean {
    return this.bookmarks[way].length > 0;
  }

  /** What the bookmarks hold, with shared parts counted once. */
  get bytes(): number {
    const { undo, redo } = this.bookmarks;
    const parts = new Set<{ bytes: number }>();
    let bytes = 0;
    for (const { origin, past } of [...undo, ...redo]) {
      bytes += past.logBytes;
      for (const part of [origin, ...past.checkpoints]) parts.add(part);
    }
    for (const part of parts) bytes += part.bytes;
    return bytes;
  }

  noteEdit(before: Bookmark | null): void {
    this.bookmarks.redo = [];
    this.keep('undo', before);
  }

  /** Takes the nearest bookmark that way, and leaves `present` for the way back. */
  exchange(way: 'undo' | 'redo', present: Bookmark | null): Bookmark | undefined {
    const bookmark = this.bookmarks[way].pop();
    if (bookmark) this.keep(way === 'undo' ? 'redo' : 'undo', present);
    return bookmark;
  }

  private keep(way: 'undo' | 'redo', bookmark: Bookmark | null): void {
    // What lies beyond a gap cannot be reached one edit at a time.
    this.bookmarks[way] = bookmark ? [...this.bookmarks[way], bookmark].slice(-MOST_EDITS) : [];
    const { undo, redo } = this.bookmarks;
    // Bookmarks give up their timelines before any of them is given up.
    for (const { past } of [...undo, ...redo]) {
      if (this.bytes <= this.mostBytes) return;
      past.shrink();
    }
    while (this.bytes > this.mostBytes) (undo.length > redo.length ? undo : redo).shift();
  }
}
