import type { DocumentInfo } from '../drafts/draft.ts';
import type { Recording } from './recording.ts';
import type { Start } from './setup.ts';

/** All that a person has made of one scene. Undo, Reset, Save, Share and reload each move it, or a part of it. */
export interface Document {
  /** Its name and view. A change of view goes to every bookmark of the document, so undo leaves it. */
  info: DocumentInfo;
  /** A scene that is no preset, as it was first opened. */
  original: Start | null;
  /** The log, with the set-up, the checkpoints and the measurements along it. */
  run: Recording;
  /** Tells this run from others. */
  era: number;
}

/** A copy that what happens next leaves alone. It costs no copy of a world. */
export function bookmarkOf(document: Document): Document {
  return { ...document, run: document.run.fork() };
}
