import { type Draft, MOST_DRAFTED_SPHERES } from '../../document/drafts/draft.ts';
import type { Note } from './note.ts';

// An undo cannot be made again on a draft that holds the edit. So a journal can go back to an earlier draft.

/** The newest, and one for each step of undo that can be taken back while no save gets through. */
const MOST_BASES = 8;

/** A state of the document that a later start can read. */
export interface Base {
  /** The key of a draft on the shelf, or a preset's own draft, which is only its recipe. */
  source: string | Draft;
  /** Whether the document was opened from it, and so has the ids that it opens with. */
  isStart: boolean;
  /** The serial number of the last note that it holds. */
  covered: number;
  /** The spheres that it has on the shelf. */
  count: number;
}

export interface Past {
  /** The oldest first. */
  bases: Base[];
  /** From the last one that the oldest base holds. */
  notes: Note[];
}

function isOneStep(earlier: Note | undefined, later: Note): boolean {
  return later.stroke !== undefined && later.stroke === earlier?.stroke;
}

/**
 * The edits since the base that undo has left standing, and the first of those that it took back last.
 * Null if an undo or a redo reaches back past the base.
 */
export function standingSince({ covered }: Base, notes: Note[]): { notes: Note[]; undone?: Note } | null {
  // The first is the rest of a step that began before the base.
  const done: Note[][] = [[]];
  let undone: Note[][] = [];
  for (const [at, note] of notes.entries()) {
    if (note.serial <= covered) continue;
    if (note.way) {
      const [from, to] = note.way === 'undo' ? [done, undone] : [undone, done];
      const step = from.pop();
      if (!step || done.length === 0) return null;
      to.push(step);
    } else {
      undone = [];
      if (!isOneStep(notes[at - 1], note)) done.push([]);
      done[done.length - 1].push(note);
    }
  }
  return { notes: done.flat(), undone: undone.at(-1)?.[0] };
}

/** The last few saves of the document on the table, one for each step of undo, and the notes since. */
export class Trail implements Past {
  bases: Base[] = [];
  notes: Note[] = [];
  /** It has every note with a higher serial number than this. */
  private since = 0;

  /** Of the drafts that have to stay on the shelf, though newer saves replace them. */
  get keys(): string[] {
    return this.bases.flatMap(({ source }) => (typeof source === 'string' ? source : []));
  }

  /** For another document, or after a step that no note describes. `serial` is that of the latest note. */
  restart(serial: number, start?: Pick<Base, 'source' | 'count'>): void {
    this.since = serial;
    this.bases = start ? [{ ...start, isStart: true, covered: serial }] : [];
    this.notes = [];
  }

  addSave(key: string, covered: number, count: number): void {
    if (covered < this.since) return;
    const { bases, notes } = this;
    const last = bases.at(-1)?.covered ?? 0;
    const beginsStep = (note: Note, at: number): boolean =>
      note.serial > last && note.serial <= covered && !isOneStep(notes[at - 1], note);
    if (!notes.some(beginsStep)) bases.pop();
    const spheres = (): number => bases.reduce((sum, base) => sum + base.count, 0);
    while (bases.length >= MOST_BASES || spheres() > MOST_DRAFTED_SPHERES) bases.shift();
    bases.push({ source: key, isStart: false, covered, count });
    this.notes = notes.filter(({ serial }) => serial >= bases[0].covered);
  }
}
