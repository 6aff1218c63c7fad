import type { HelpLine } from '../editor/action.ts';
import type { Action, Editor } from '../editor/editor.ts';
import type { Controls } from '../editor/fields/controls.ts';
import type { MarkBoard } from '../editor/marks/mark-board.ts';
import type { ToolInfo } from '../editor/toolbox/tool.ts';
import type { Toolbox } from '../editor/toolbox/toolbox.ts';

/** The places in a viewer at which a feature may put elements, besides `editor.stage`. */
export interface Places {
  root: HTMLElement;
  /** The line of the scene's name. */
  title: HTMLElement;
  /** The line along the foot of the table. */
  notes: HTMLElement;
  /** Holds elements of the class `carom-card`, which take no room while they are `hidden`. */
  dock: HTMLElement;
  /** Keeps what features draw over the table from covering each other. */
  marks: MarkBoard;
  tools: Toolbox;
  withPanel: boolean;
}

/** The page's half of a feature. It adds fields of its own to `EditorState` by `declare module`. */
export interface Feature {
  /** CSS, which comes after the app's own. */
  styles?: string;
  tools?: ToolInfo[];
  actions?: Action[];
  /** For keys that no action stands behind. */
  help?: HelpLine[];
  /** Adds rows to these sections of the panel. `measurements` gets its folder, and the others get the panel. */
  panel?: Partial<Record<'measurements' | 'overlays' | 'charts', (controls: Controls) => void>>;
  /** Called once for each viewer, before its first scene. */
  mount?(editor: Editor, places: Places): void;
}
