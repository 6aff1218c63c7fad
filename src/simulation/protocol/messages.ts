import type { Measurement } from '../../engine/types.ts';
import type { PresetName, PresetOptions } from '../../presets/index.ts';
import type { CompleteScene, Scene, Settings, SphereState } from '../../scene/types.ts';
import type { SceneView } from '../../scene/view.ts';
import type { Span } from '../history/recording.ts';
import type { Census } from '../worker/census.ts';
import type { Click } from '../worker/clicks.ts';
import type { Gesture } from '../worker/hands.ts';
import type { Inspection } from '../worker/inspection.ts';
import type { Command } from './commands.ts';
import type { Frame } from './frame.ts';

// The messages between the page and the worker. Each side handles them in the order sent.

/** A preset travels by name, and is built in the worker. */
export type SceneSource = { preset: PresetName; options: PresetOptions } | { scene: Scene; title?: string };

/** A file is read in the worker. Its `title` stands in for the name of a scene that has none. */
export interface FileSource {
  file: Blob;
  title?: string;
}

export interface SceneInfo {
  name?: string;
  description?: string;
  view: SceneView;
}

/** A load lays out a preset's spheres, builds the world from them, and prepares the first frame. */
export const LOAD_STAGES = ['placing', 'building', 'drawing'] as const;
export type LoadStage = (typeof LOAD_STAGES)[number];

export interface LoadCall {
  type: 'load';
  /** Without one, the present scene starts again. */
  source?: SceneSource | FileSource;
  /** Applied before anything is shown. */
  commands: Command[];
  /** The page's own record of the scene, which undo and redo hand back. */
  note?: unknown;
  /** Loads that follow each other under the same name, as a slider's do, are one edit. */
  run?: string;
  /** Whether the scene already holds edits, as autosaved work does. */
  edited?: boolean;
}

export interface Loaded extends SceneInfo {
  /** What the reader of a file ignored or assumed. */
  warnings?: string[];
}

/** The scene that undo or redo has brought back. */
export interface Restored {
  info: SceneInfo;
  note: unknown;
}

/** A snapshot, with the id of each of its spheres. */
export interface Draft {
  scene: CompleteScene;
  ids: number[];
}

/** What the page asks for and gets an answer to. By the time of the answer, the result has been sent. */
export type Call =
  | LoadCall
  | { type: 'command'; command: Command; note?: unknown }
  | { type: 'step' }
  | { type: 'stepBack' }
  /** To the nearest recorded instant; `seconds` count from the present if `relative`. */
  | { type: 'seek'; seconds: number; relative: boolean }
  | { type: 'runToCollision' }
  | { type: 'restore'; way: 'undo' | 'redo' }
  | { type: 'snapshot' }
  /** Null if there are more spheres than this. */
  | { type: 'draft'; mostSpheres: number }
  /** The present state as a file, or as the fragment of a link. `view` replaces the scene's own. */
  | { type: 'write'; format: 'json' | 'csv'; view: SceneView | undefined }
  | { type: 'link'; view: SceneView | undefined };

export interface Answers {
  load: Loaded;
  command: number | undefined;
  step: undefined;
  stepBack: undefined;
  seek: undefined;
  runToCollision: undefined;
  restore: Restored | null;
  snapshot: Scene;
  draft: Draft | null;
  write: Blob;
  link: string;
}

/** What the page tells the worker, with no answer. */
export type Notice =
  | { type: 'gesture'; gesture: Gesture }
  | { type: 'playback'; paused: boolean; speed: number }
  | { type: 'sound'; on: boolean }
  /** Which sphere the status describes. */
  | { type: 'inspect'; id: number | null }
  /** Time runs only while the page keeps saying that it is drawing. */
  | { type: 'watching'; watching: boolean }
  /** A frame has arrived, and these motion buffers can be filled again. */
  | { type: 'received'; spare: ArrayBuffer[] };

export type ToWorker = Notice | { type: 'call'; ticket: number; call: Call };

type RarelyChanged = 'traits' | 'clusters' | 'settings';

/** A frame without the parts that are the same as in the one before. */
export type FramePacket = Omit<Frame, RarelyChanged> & Partial<Pick<Frame, RarelyChanged>>;

/** The numbers that the page shows: sent some ten times a second, and after every change. */
export interface Status {
  /** Changes whenever a scene is loaded, reset or brought back by undo. */
  era: number;
  /** Changes whenever a command or a hand changes the world. */
  edits: number;
  /** Whether the user has changed the scene since it was loaded. A mere click on a sphere does not count. */
  edited: boolean;
  time: number;
  past: Span;
  canUndo: boolean;
  canRedo: boolean;
  count: number;
  settings: Settings;
  measurement: Measurement;
  census: Census;
  inspected: SphereState | null;
  /** What the last run to a collision found, until the world changes. */
  inspection: Inspection | null;
  /** The share of the playback speed that the machine achieves. */
  pace: number;
  /** How long the last step took. */
  stepMs: number;
}

export type FromWorker =
  /** `rate` is in simulated seconds per real second, and 0 while time stands still. */
  | { type: 'frame'; packet: FramePacket; rate: number }
  | { type: 'status'; status: Status }
  | { type: 'clicks'; clicks: Click[] }
  | { type: 'progress'; stage: LoadStage }
  | { type: 'answer'; ticket: number; value: Answers[keyof Answers] }
  /** `badInput` marks a CaromError, whose class does not survive the crossing. */
  | { type: 'refusal'; ticket: number; message: string; badInput: boolean }
  /** Something failed that no call was waiting for. The simulation has paused. */
  | { type: 'fault'; message: string };
