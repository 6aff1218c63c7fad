import { sizeOf } from '../../document/parts/selection.ts';
import type { Action } from '../editor.ts';
import { ARROWS, directionOf, withPrefix } from '../input/arrow-keys.ts';
import { everything } from '../parts/index.ts';
import { hasGroup } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import type { KeyCursor } from '../toolbox/key-cursor.ts';
import type { SphereKeys } from './spheres.ts';

const group = 'Selection';

const hasSelection = ({ selection }: EditorState): boolean => sizeOf(selection) > 0;

const SELECT_ALL: Action = {
  name: 'Select all',
  tooltip: 'Everything on the table',
  keys: ['mod+a'],
  help: { group, text: 'Select all' },
  run(editor, chord) {
    if (chord) editor.focusTable();
    editor.state.update({ selection: everything(editor.view) });
  },
};

const DUPLICATE: Action = {
  name: 'Duplicate',
  tooltip: 'Add a copy beside it',
  keys: ['mod+d'],
  help: { group, text: 'Duplicate it' },
  applies: hasSelection,
  run: ({ selected }) => selected.duplicate(),
};

const DELETE: Action = {
  name: 'Delete',
  tooltip: 'Remove it',
  keys: ['delete', 'backspace'],
  help: { group, text: 'Remove it' },
  applies: hasSelection,
  run: ({ selected }) => selected.remove(),
};

// The browser has the keys for Copy, Cut and Paste, and tells the clipboard's own listeners.
const COPY: Action = {
  name: 'Copy',
  tooltip: 'Copy it as a scene, for this tab or another (Ctrl+C)',
  help: { group, keys: ['Ctrl+C', 'Ctrl+X'], text: 'Copy it, or cut it' },
  applies: hasSelection,
  run: ({ clipboard }) => clipboard.copy(),
};

const CUT: Action = {
  name: 'Cut',
  tooltip: 'Copy it and remove it (Ctrl+X)',
  applies: hasSelection,
  run: ({ clipboard }) => clipboard.cut(),
};

const PASTE: Action = {
  name: 'Paste',
  tooltip: 'Add the scene on the clipboard (Ctrl+V)',
  help: { group, keys: ['Ctrl+V'], text: 'Paste' },
  run: ({ clipboard }) => clipboard.paste(),
};

const STICK: Action = {
  name: 'Stick together',
  tooltip: 'Draw the spheres together into one magnetic cluster',
  keys: ['mod+g'],
  help: { group, text: 'Stick its spheres together' },
  applies: ({ selection }) => selection.spheres.length > 1,
  run: ({ selected }) => selected.stick(),
};

/** The actions that also have buttons in the panel, since a finger has no keys. */
export const SELECTION_ACTIONS = [SELECT_ALL, DUPLICATE, DELETE, COPY, CUT, PASTE, STICK];

export function selectionActions(spheres: SphereKeys, cursor: KeyCursor): Action[] {
  return [
    ...SELECTION_ACTIONS,
    {
      name: 'Move the selection',
      keys: withPrefix('mod+', ARROWS),
      repeats: true,
      help: { group, keys: ['Ctrl+Arrows'], text: 'Move it, with any tool' },
      applies: hasSelection,
      run: (_, chord) => spheres.moveAll(directionOf(chord)),
    },
    {
      name: 'Nudge the selection',
      keys: [...ARROWS, ...withPrefix('shift+', ARROWS)],
      repeats: true,
      // For what a pointer has chosen with Select, and for several parts in the hand.
      applies: (state) =>
        state.tool === 'select'
          ? !cursor.isShown && hasSelection(state)
          : state.tool === 'hand' && hasGroup(state),
      run: (_, chord) => spheres.moveAll(directionOf(chord), chord.startsWith('shift+')),
    },
  ];
}
