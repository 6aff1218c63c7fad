import type { Gesture } from '../../document/commands/hands.ts';
import type { Add } from '../../document/commands/part-commands.ts';
import type { CopiedText } from '../../document/copies.ts';
import type { Draft } from '../../document/drafts/draft.ts';
import type { DocumentInfo, Edit, Keepsakes, ReaderSettings } from '../../document/history/document.ts';
import type { Recipe } from '../../document/history/recipe.ts';
import type { TimeRange } from '../../document/history/recording.ts';
import type { DocumentSource, LoadStage } from '../../document/opening.ts';
import type { Selection } from '../../document/parts/selection.ts';
import type { Census } from '../../document/readings/census.ts';
import type { SampleChanges } from '../../document/readings/samples.ts';
import type { SelectionSummary } from '../../document/readings/selection-watch.ts';
import type { Shortfall } from '../../document/readings/source-gauge.ts';
import type { Measurement } from '../../engine/types.ts';
import type { Scene, Settings } from '../../scene/types.ts';
import type { SceneView } from '../../scene/view.ts';
import type { PackedEvents, Topic } from './events.ts';
import type { FramePacket } from './frame.ts';
import type { Refusal, Reply, WorldRequest } from './requests.ts';

// The messages between the page and the worker. Each side handles them in the order sent.
// A feature adds its own to `Calls`, `Answers`, `Notices`, `Reports` and `FeatureStatus`, by `declare module`.

/** The union of the messages in a table of their contents by type. */
type Tagged<Table> = { [Type in keyof Table]: { type: Type } & Table[Type] }[keyof Table];

export interface Loaded extends DocumentInfo {
  /** What the reader of a file ignored or assumed, or what a reset has had to leave out. */
  warnings?: string[];
}

export type Restart = Exclude<Edit, { type: 'edit' | 'retitle' }>;

/** The calls that put another run on the table, of the same document or of another. */
export type Replacement =
  | { type: 'load'; source: DocumentSource }
  /** With a `stroke`, it undoes only that one, if it is the latest, and leaves nothing to redo. */
  | { type: 'restore'; way: 'undo' | 'redo'; stroke?: number }
  | Restart;

/** What the page asks for and gets an answer to. By the time of the answer, the result has been sent. */
export interface Calls {
  /** Renames any document that undo or redo can reach. */
  rename: { id: number; name: string };
  /** All that a script has asked of the world in one go. No step comes between them, and each is refused alone. */
  script: { requests: WorldRequest[] };
  step: object;
  stepBack: object;
  /** Goes to the nearest recorded instant; `seconds` count from the present if `relative`. */
  seek: { seconds: number; relative: boolean };
  runToCollision: object;
  /** Plays on at once, until everything has stopped. */
  skipToRest: object;
  snapshot: object;
  draft: object;
  /** The present state as a file, or as the fragment of a link. */
  write: { format: 'json' | 'csv'; reading?: ReaderSettings };
  link: { reading?: ReaderSettings };
  /** What is selected, as scene JSON. */
  copy: { selection: Selection };
  /** The command that would add copies of a selection, or of the parts in a scene's text, where there is room. */
  planCopies: { source: Selection | string };
}

export type Call = Edit | Replacement | Tagged<Calls>;

export interface Answers {
  load: Loaded;
  /** Null if there is nothing that way. */
  restore: DocumentInfo | null;
  /** Null if it would drop work. */
  rebuild: DocumentInfo | null;
  reset: Loaded;
  startFromHere: DocumentInfo;
  /** The ids of the parts that were added, command by command and in the order of `KINDS`. */
  edit: number[];
  rename: undefined;
  retitle: DocumentInfo;
  script: Reply[];
  step: undefined;
  stepBack: undefined;
  seek: undefined;
  runToCollision: undefined;
  skipToRest: undefined;
  snapshot: Scene;
  draft: Draft;
  /** The warning says what the format has left out. */
  write: { file: Blob; warning: string | null };
  link: string;
  copy: CopiedText;
  planCopies: Add;
}

/** What the page tells the worker, with no answer. */
export interface Notices {
  gesture: { gesture: Gesture };
  playback: { paused: boolean; speed: number };
  /** What scripts listen to. */
  listen: { topics: Topic[] };
  /** The scripts' listeners have heard this many more events. */
  eventsHeard: { count: number };
  revise: { id: number; changes: Keepsakes };
  /** How a document is now shown. It is sent ahead of each call that needs it. */
  view: { id: number; view: SceneView | undefined };
  /** What the status is to describe. The serial number comes back with it. */
  select: { selection: Selection; serial: number };
  /** Time runs only while the page keeps saying that it is drawing. */
  watching: { watching: boolean };
  /** A frame has arrived, and these motion buffers can be filled again. */
  received: { spare: ArrayBuffer[] };
}

export type Notice = Tagged<Notices>;

export type ToWorker = Notice | { type: 'call'; ticket: number; call: Call };

/** The numbers that the page shows: sent some ten times a second, and after every change. */
export interface CoreStatus {
  /** Tells runs apart. A load or a reset begins one, and undo brings one back. */
  era: number;
  /** Changes whenever a command or a hand changes the world. */
  edits: number;
  recipe: Recipe;
  /** Whether the set-up or the run holds more than the scene's source and its options. */
  edited: boolean;
  /** Whether the run has left its set-up, so that a reset would change something. */
  hasRun: boolean;
  time: number;
  past: TimeRange;
  /** Counts the edits in the past whose new future has dropped building that the old one held. */
  buildingDrops: number;
  canUndo: boolean;
  canRedo: boolean;
  count: number;
  /** Without the pegs. */
  freeCount: number;
  settings: Settings;
  measurement: Measurement;
  census: Census;
  /** In joules, over the free spheres and without their spin; null if there are none. */
  meanKineticEnergy: number | null;
  /** Whether anything grips or spins now. */
  usesSpin: boolean;
  selected: SelectionSummary;
  shortfalls: Shortfall[];
  /** The share of the playback speed that the machine achieves. */
  pace: number;
  /** How long the last step took. */
  stepMs: number;
}

// biome-ignore lint/suspicious/noEmptyInterface: features add its fields.
export interface FeatureStatus {}

export type Status = CoreStatus & FeatureStatus;

/** What the worker tells the page. */
export interface Reports {
  /** `rate` is in simulated seconds per real second, and 0 while time stands still. */
  frame: { packet: FramePacket; rate: number };
  status: { status: Status; samples: SampleChanges };
  events: { packed: PackedEvents };
  progress: { stage: LoadStage };
  answer: { ticket: number; value: Answers[keyof Answers] };
  refusal: Refusal & { ticket: number };
  /** Something failed that no call was waiting for. The simulation has paused. */
  fault: { message: string };
}

export type FromWorker = Tagged<Reports>;
