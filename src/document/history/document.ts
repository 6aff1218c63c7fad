import type { PresetOptions } from '../../presets/options.ts';
import type { Access } from '../../scene/access.ts';
import type { SceneView } from '../../scene/view.ts';
import type { Command } from '../commands/commands.ts';
import type { Captioned } from './caption.ts';
import type { KeptRun } from './kept-run.ts';
import type { Recording } from './recording.ts';
import type { Start } from './setup.ts';

/** How a scene that is shared opens for its reader. */
export interface ReaderSettings {
  paused: boolean;
  /** Whether the scene is written as Reset would leave it. */
  atStart: boolean;
  access: Access;
}

/** What an author keeps beside the scene. Neither Reset nor undo changes it. */
export interface Keepsakes {
  keptRuns?: KeptRun[];
  /** The choices for a class. */
  reading?: ReaderSettings;
}

/** What belongs to a document at every moment of its history. */
export interface Metadata extends Captioned, Keepsakes {
  name?: string;
  /** The view that the scene came with. */
  ownView?: SceneView;
  /** The view that was last on screen. */
  view?: SceneView;
}

/** `id` tells the documents of one viewer apart, from 1. */
export interface DocumentInfo extends Metadata {
  id: number;
}

/** Calls in a row with the same `stroke`, as a slider makes them, are one step of undo. */
export type Edit =
  /** Either all of the commands are done, or none is. A reply, as of a game's opponent, joins the step of undo before it. */
  | { type: 'edit'; commands: Command[]; stroke?: number; isReply?: boolean }
  /** Lays the preset out anew. If that would drop what was built by hand, it is done only with `dropsWork`. */
  | { type: 'rebuild'; option: keyof PresetOptions; value: number; stroke?: number; dropsWork?: boolean }
  /** A text that is left out stays as it is, and an empty one is removed. */
  | { type: 'retitle'; name?: string; description?: string }
  | { type: 'reset'; stroke?: number }
  | { type: 'startFromHere' };

/** All that a person has made of one scene. Undo, Reset, Save, Share and reload each move it, or a part of it. */
export interface Document {
  /** The document's name and view. A change of view goes to every bookmark of the document, so undo leaves it. */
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
