import type { Vector, WallState } from '../../scene/types.ts';
import type { HelpLine } from '../action.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { Controls } from '../fields/controls.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import type { Handle } from '../parts/handles.ts';
import type { EditorState, ToolName } from '../state/state.ts';

/** The main choice among a tool's options, which has buttons beside the strip. */
export interface Kinds {
  readonly names: readonly string[];
  /** Undefined if the options amount to none of them. */
  read(): string | undefined;
  choose(name: string): void;
}

/** The size of a key's step: with Shift, by itself, or with Ctrl. */
export type Stride = 'fine' | 'plain' | 'coarse';

/** For a tool that has a use of its own for the keys, in place of the cursor. */
export interface ToolKeys {
  /** `onScreen` has y up. */
  arrow(onScreen: Vector, stride: Stride): void;
  /** N and P. */
  next(step: 1 | -1): void;
  enter(): unknown;
}

/** What a tool may ask of its toolbox. */
export interface ToolHost {
  /** For a change that no input brought. */
  redraw(): void;
}

/** What the pointer and the keyboard's cursor do on the table. A stroke ends in `commit` or in `cancel`. */
export interface Tool {
  /** Metres above the cloth at which the pointer is taken to point. */
  readonly height?: number;
  readonly kinds?: Kinds;
  readonly keys?: ToolKeys;
  /** Whether a press there begins a stroke. If not, it steers the camera. Without it, all do. */
  takes?(point: ToolPoint): boolean;
  /** The handles that the tool shows now. A press on one pulls it, and begins no stroke of the tool's. */
  handles?(): Handle[];
  /** Between strokes; null when nothing points at the table. A finger never hovers. */
  hover?(point: ToolPoint | null): void;
  begin(point: ToolPoint): void;
  move(point: ToolPoint): void;
  /** May give, or resolve to, a sentence for screen readers. A rejection becomes a message. */
  commit(point: ToolPoint): unknown;
  /** After Esc, a second finger, a change of tool or another scene. It leaves nothing of the stroke. */
  cancel(): unknown;
  /** Drops what lasts between strokes, at Esc or a change of tool. Says whether there was anything. */
  dismiss?(): boolean;
  /** Previews and handles, drawn anew after every input and every frame. */
  draw(sketch: Sketch): void;
  /** The wall ends that points snap to. Without it, all. */
  snapsTo?(wall: WallState): boolean;
  /** In place of the list's hint. An empty one shows none. */
  hint?(state: EditorState): string | undefined;
  /** What a stroke would make if it ended now, for screen readers. */
  describe?(): string | undefined;
  /** Fills the tool's folder of the panel, which shows while it is chosen. */
  addOptions?(folder: Controls): void;
}

export interface ToolInfo {
  name: ToolName;
  /** The button's name. */
  label: string;
  key: string;
  /** An SVG outline on a grid of 24 by 24. */
  icon: string;
  /** One line. */
  hint?: string;
  /** How the keys work it, for screen readers, if not by the cursor. */
  keyHint?: string;
  /** For a tool that has no use for a selection: choosing it ends one, such as the wall last drawn. */
  selectsNothing?: boolean;
  /** Lines for the help sheet, besides that of the tool's own key. */
  help?: HelpLine[];
  /** The hand has no tool: `PointerInput` is its own. */
  create?(editor: Editor, host: ToolHost): Tool;
}
