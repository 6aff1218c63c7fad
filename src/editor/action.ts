import { type Access, mayEdit } from '../scene/access.ts';
import { type Core, report } from './state/core.ts';
import type { EditorState } from './state/state.ts';

/**
 * Where a button stands: in the strip of tools, in the bar (`time` to `help`), in the bar's More menu (`scene` to
 * `window`), or in the panel (`files` and `export`).
 */
export type ButtonGroup =
  | 'tools'
  | 'time'
  | 'reset'
  | 'history'
  | 'table'
  | 'help'
  | 'scene'
  | 'camera'
  | 'sound'
  | 'window'
  | 'files'
  | 'export';

/** The group of the help sheet whose lines have a gesture, such as "Drag a sphere", in place of keys. */
export const GESTURES = 'Pointer or finger';

/** An `isAllowed` that lets every reader through. A reader who may only watch still has no keys at all. */
export const forEveryone = (): boolean => true;

/** One line of the help sheet. */
export interface HelpLine {
  /** The heading that the line stands under, such as "Time". */
  group: string;
  /** The keys as shown, such as "Ctrl+Z" or "Arrows". An action's own first key is the default. */
  keys?: string[];
  text: string;
  /** Whether a reader with these limits sees the line. The default is the action's own rule, or else `mayEdit`. */
  isAllowed?(access: Access): boolean;
}

/** Something that the user can ask for by a key or a button. `Action` is this for the editor, which holds the list. */
export interface ActionOn<Host> {
  /** The name of the action's button. */
  name: string | ((state: EditorState) => string);
  /** A longer tooltip than the name. The first key is added to either. */
  tooltip?: string | ((state: EditorState) => string);
  /** An SVG outline on a grid of 24 by 24. */
  icon?: string | ((state: EditorState) => string);
  /** Gives the action a button in this group. */
  bar?: ButtonGroup;
  /** Chords: `mod+` (Ctrl or ⌘), then `shift+`, then the key in lower case. A sign such as `?` needs no `shift+`. */
  keys?: string[];
  /** Whether a held key runs the action again and again. */
  repeats?: boolean;
  help?: HelpLine;
  /** Whether a reader with these limits may run the action. The default is `mayEdit`. */
  isAllowed?(access: Access, state: EditorState): boolean;
  /** Stands in for `isAllowed` where the button in the bar has another rule than the keys. */
  isButtonAllowed?(access: Access): boolean;
  /**
   * Whether the action would do something now. Its button shows only then, and a key that several actions share
   * goes to the first of them for which this holds.
   */
  applies?(state: EditorState, editor: Host): boolean;
  /** Makes the action's button a switch. */
  isOn?(state: EditorState): boolean;
  /** `chord` is the key that was pressed, and empty for a button. A rejection becomes a message in the page. */
  run(editor: Host, chord: string): unknown;
  /** A few words that are shown for a moment after a key or a button in a menu, where the effect is not plain to see. */
  feedback?(after: EditorState, before: EditorState): string;
}

export function nameOf<Host>({ name }: ActionOn<Host>, state: EditorState): string {
  return typeof name === 'string' ? name : name(state);
}

/** A chord as the page shows it: "Ctrl+Shift+Z" for `mod+shift+z`. */
function formatChord(chord: string): string {
  const named = chord.replace('mod+', 'ctrl+').replace(' ', 'space').replace('escape', 'esc');
  return named.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

/** Such as "Undo (Ctrl+Z)". */
export function tooltipOf<Host>(action: ActionOn<Host>, state: EditorState): string {
  const text =
    typeof action.tooltip === 'function' ? action.tooltip(state) : (action.tooltip ?? nameOf(action, state));
  return action.keys ? `${text} (${formatChord(action.keys[0])})` : text;
}

/** The one list that the bar, the keys, the help sheet and a reader's limits read. Features add to it. */
export class ActionList<Host extends Pick<Core, 'state'> & { showToast(text: string): void }> {
  private readonly actions: ActionOn<Host>[] = [];
  private readonly lines: { line: HelpLine; action?: ActionOn<Host> }[] = [];
  private readonly listeners: ((action: ActionOn<Host>) => void)[] = [];

  constructor(private readonly editor: Host) {}

  add(...actions: ActionOn<Host>[]): void {
    for (const action of actions) {
      this.actions.push(action);
      if (action.help) this.lines.push({ line: action.help, action });
      for (const listener of this.listeners) listener(action);
    }
  }

  /** Adds help for keys that have no action of their own, such as those that a focused handle hears. */
  addHelp(...lines: HelpLine[]): void {
    this.lines.push(...lines.map((line) => ({ line })));
  }

  /** Calls the listener with each action that is in the list, and with each that is added later. */
  onAdd(listener: (action: ActionOn<Host>) => void): void {
    this.listeners.push(listener);
    for (const action of this.actions) listener(action);
  }

  isAllowed(action: ActionOn<Host>): boolean {
    const state = this.editor.state.current;
    return (action.isAllowed ?? mayEdit)(state.access, state);
  }

  applies(action: ActionOn<Host>): boolean {
    return action.applies?.(this.editor.state.current, this.editor) ?? true;
  }

  /** The action that a key would run now. A key with a single action runs it even if it has nothing to do. */
  forChord(chord: string): ActionOn<Host> | undefined {
    if (this.editor.state.current.access.input === 'none') return undefined;
    const bound = this.actions.filter(({ keys }) => keys?.includes(chord));
    return bound.find((action) => this.isAllowed(action) && (bound.length === 1 || this.applies(action)));
  }

  /** The lines of the help sheet that the present reader can use. */
  helpLines(): (HelpLine & { keys: string[] })[] {
    const { access } = this.editor.state.current;
    if (access.input === 'none') return [];
    return this.lines
      .filter(
        ({ line, action }) => line.isAllowed?.(access) ?? (action ? this.isAllowed(action) : mayEdit(access)),
      )
      .map(({ line, action }) => ({ keys: action?.keys?.slice(0, 1).map(formatChord) ?? [], ...line }));
  }

  /** Never rejects: a failure becomes a message in the page. */
  run(action: ActionOn<Host>, chord = ''): Promise<void> {
    const work = async (): Promise<unknown> => action.run(this.editor, chord);
    return report(this.editor, work());
  }

  async runWithFeedback(action: ActionOn<Host>, chord = ''): Promise<void> {
    const { state } = this.editor;
    const before = state.current;
    await this.run(action, chord);
    if (action.feedback) this.editor.showToast(action.feedback(state.current, before));
  }
}
