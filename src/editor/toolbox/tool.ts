import type { Vector, WallState } from '../../scene/types.ts';
import type { ToolName } from '../../scene/view.ts';
import type { HelpLine } from '../action.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { Controls } from '../fields/controls.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import type { Handle } from '../parts/part-kind.ts';
import type { EditorState } from '../state/state.ts';

/** The main choice among a tool's options, such as wall, gate or piston. It has buttons beside the strip. */
export interface Variants {
  readonly names: readonly string[];
  /** Undefined if the tool's options match no variant. */
  read(): string | undefined;
  choose(name: string): void;
}

/** The size of a key's step: with Shift, by itself, or with Ctrl. */
export type Stride = 'fine' | 'plain' | 'coarse';

/** For a tool that has its own use for the keys, in place of the cursor. */
export interface ToolKeys {
  /** `onScreen` has y up. */
  arrow(onScreen: Vector, stride: Stride): void;
  /** N and P. */
  next(step: 1 | -1): void;
  enter(): unknown;
}

/** What a tool shows between strokes, or a stroke while it lasts. `point` is where the pointer now is. */
export interface Preview {
  /** Metres above the cloth at which the pointer is taken to point. */
  readonly height?: number;
  /** Stands in for the hint of the tool's entry. An empty text shows no hint. */
  hint?(state: EditorState): string | undefined;
  /** What is under the pointer, or what the stroke would make if it ended now, for screen readers. */
  describe?(point: ToolPoint): string | undefined;
}

/** What follows a pointer, or the keyboard's cursor, from a press to its `commit` or `cancel`. */
export interface Stroke extends Preview {
  move?(point: ToolPoint): void;
  /** May give, or resolve to, a sentence for screen readers. A rejection becomes a message. */
  commit(point: ToolPoint): unknown;
  /** Leaves nothing of the stroke, after Esc, a second finger, a change of tool or another scene. */
  cancel?(): unknown;
  /** Called after every input and every frame. */
  draw(sketch: Sketch, point: ToolPoint): void;
  /** Whether points snap to this wall's ends. The default is true. */
  snapsTo?(wall: WallState): boolean;
}

/** What the pointer and the keyboard's cursor do on the table, one stroke at a time. */
export interface Tool extends Preview {
  readonly variants?: Variants;
  readonly keys?: ToolKeys;
  /** Whether a press there begins a stroke, rather than steering the camera. The default is true. */
  takes?(point: ToolPoint): boolean;
  /** The handles that the tool shows now. A press on a handle pulls it, and begins no stroke of the tool's. */
  handles?(): Handle[];
  /** Follows the pointer between strokes; null when nothing points at the table. A finger never hovers. */
  hover?(point: ToolPoint | null): void;
  /** Draws between strokes. `point` is that of `hover`. */
  draw?(sketch: Sketch, point: ToolPoint | null): void;
  /** Null where there is nothing to do. */
  begin(point: ToolPoint): Stroke | null;
  /** Drops what lasts between strokes, at Esc or a change of tool. Says whether there was anything. */
  dismiss?(): boolean;
  /** Fills the tool's folder of the panel, which shows while the tool is chosen. */
  addOptions?(folder: Controls): void;
  /** Whether that folder makes way for the fields of what is selected. */
  hidesOptions?(state: EditorState): boolean;
}

/** A tool's entry, from which its button, its key and its lines of help are made. */
export interface ToolInfo {
  name: ToolName;
  /** The button's name. */
  label: string;
  key: string;
  /** An SVG outline on a grid of 24 by 24. */
  icon: string;
  /** One line that says how to use the tool. */
  hint?: string;
  /** For screen readers: how the keys work the tool, if not by the cursor. */
  keyHint?: string;
  /** Choosing the tool ends the selection, for which it has no use. */
  selectsNothing?: boolean;
  /** Lines for the help sheet, besides that of the tool's own key. */
  help?: HelpLine[];
  /** Left out by the Hand. `redraw` draws the previews anew, after a change that no input brought. */
  create?(editor: Editor, redraw: () => void): Tool;
}
