import { type Draft, type LateEdit, MOST_DRAFTED_SPHERES } from '../../document/drafts/draft.ts';

// An undo cannot be made again on a draft that holds the edit. So a journal can go back to an earlier draft.

/** A trail keeps the newest base, and one for each step of undo that can be taken back while no save gets through. */
const MOST_BASES = 8;

/** A state of the document that a later start can read. */
export interface Base {
  /** The key of a draft in the database, or a preset's own draft, which is only its recipe. */
  source: string | Draft;
  /** Whether the document was opened from this state, and so has the ids that the state opens with. */
  isStart: boolean;
  /** The serial number of the last note that this state holds. */
  covered: number;
  /** The number of spheres that this state has in the database. */
  count: number;
}

export interface Past {
  /** The oldest first. */
  bases: Base[];
  /** The notes, from the last one that the oldest base holds. */
  notes: Note[];
}

function isOneStep(earlier: Note | undefined, later: Note): boolean {
  if (later.edit?.type === 'edit' && later.edit.isReply) return true;
  return later.stroke !== undefined && later.stroke === earlier?.stroke;
}

/**
 * The edits since the base that undo has left standing, and the first of those that it took back last.
 * Null if an undo or a redo reaches back past the base.
 */
export function standingSince({ covered }: Base, notes: Note[]): { notes: Note[]; undone?: Note } | null {
  // `done[0]` is the rest of a step that began before the base.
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
  /** The trail has every note with a higher serial number than this. */
  private since = 0;

  /** The keys of the drafts that have to stay in the database, though newer saves replace them. */
  get keys(): string[] {
    return this.bases.flatMap(({ source }) => (typeof source === 'string' ? source : []));
  }

  /** Begins anew for another document, or after a step that no note describes. `serial` is that of the latest note. */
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

/** An edit, an undo or a redo, as the page has sent it to the worker. */
export interface Note {
  serial: number;
  /** Null for an undo or a redo. */
  edit: LateEdit | null;
  /** Whether the note is of an undo or a redo. Version 2 did not say. */
  way?: 'undo' | 'redo';
  /** Notes in a row that have the same are one step of undo. */
  stroke?: number;
  /** On the run's clock, if the page knew it. */
  time?: number;
  /** The ids of what the edit added, once the worker has answered. */
  added?: number[];
}

/** Whether the note makes its scene the user's own. */
export function isWork({ edit }: Note): boolean {
  return edit !== null && edit.type !== 'reset';
}
