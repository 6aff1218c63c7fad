import { singlesOut } from '../../scene/access.ts';
import type { Controls } from '../fields/controls.ts';
import { select, selectedId } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';

// What the folders of walls and of zones have in common.

const NONE = -1;
const SUBJECTS = {
  walls: { title: 'Walls', list: 'Selected wall' },
  zones: { title: 'Zones', list: 'Selected zone' },
} as const;

type Kind = keyof typeof SUBJECTS;

/** A folder that begins with a list to select from. `named` gives its entries in order. */
export function addPartsFolder(
  panel: Controls,
  kind: Kind,
  named: (state: EditorState) => { name: string; id: number; label?: string }[],
): Controls {
  const { state } = panel.editor;
  const { title, list: listLabel } = SUBJECTS[kind];
  const folder = panel.folder(title);
  folder.openWhile((current) => current.selection[kind].length > 0 || singlesOut(current.access, 'walls'));
  panel.showWhile((current) => current[kind].length > 0, folder.gui);
  const list = folder.choice<number>(
    listLabel,
    { None: NONE },
    {
      read: (current) => selectedId(current, kind) ?? NONE,
      write: (id) => select(state, kind, id === NONE ? null : id),
    },
  );
  folder.showWhile(
    (current) => selectedId(current, kind) !== null || current.selection[kind].length === 0,
    list,
  );
  let listed = '';
  state.watch([kind], (current) => {
    const entries = named(current).map(({ name, id, label = '' }) => [`${name} ${label}`.trim(), id]);
    const text = JSON.stringify(entries);
    if (text !== listed) list.options(Object.fromEntries([['None', NONE], ...entries]));
    listed = text;
  });
  state.watch(['selection', 'tool'], (current) => {
    if (selectedId(current, kind) === null) return;
    folder.gui.open();
    folder.refresh();
    // While drawing, the options for the next one stay in view.
    if (current.tool === 'hand' || current.tool === 'select') panel.scrollTo(folder);
  });
  return folder;
}

/** For one that is selected alone. */
export function addRemoveButton(folder: Controls, kind: Kind): void {
  const { editor } = folder;
  const remove = folder.button('Remove', () => {
    // The button is about to go, and perhaps its folder, which would take the focus and the shortcuts along.
    editor.view.canvas.parentElement?.focus({ preventScroll: true });
    return editor.selected.remove();
  });
  folder.showWhile((state) => selectedId(state, kind) !== null, remove);
}

/** A tool's options are for the next one that it makes. This leads to those of the last. */
export function addEditButton(options: Controls, kind: Kind): void {
  const { state, view } = options.editor;
  const { list } = SUBJECTS[kind];
  const edit = options.button(
    `Edit the ${list.toLowerCase()}`,
    () => {
      // The button is about to go, and would take the focus and the shortcuts along.
      view.canvas.parentElement?.focus({ preventScroll: true });
      state.update({ tool: 'select' });
    },
    (current) => selectedId(current, kind) !== null,
  );
  edit.domElement.title = 'The options below are for the next one.';
}
