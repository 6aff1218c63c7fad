import { singlesOut } from '../../scene/access.ts';
import type { Controls } from '../fields/controls.ts';
import type { EditorState } from '../state/state.ts';

// What the folders of walls and of zones have in common.

const NONE = -1;
const SUBJECTS = {
  walls: { title: 'Walls', list: 'Selected wall', key: 'selectedWallId' },
  zones: { title: 'Zones', list: 'Selected zone', key: 'selectedZoneId' },
} as const;

type Kind = keyof typeof SUBJECTS;

/** A folder that begins with a list to select from. `named` gives its entries in order. */
export function addPartsFolder(
  panel: Controls,
  kind: Kind,
  named: (state: EditorState) => { name: string; id: number; label?: string }[],
): Controls {
  const { state } = panel.editor;
  const { title, list: listLabel, key } = SUBJECTS[kind];
  const folder = panel.folder(title);
  folder.openWhile((current) => current.selection[kind].length > 0 || singlesOut(current.access, 'walls'));
  panel.showWhile((current) => current[kind].length > 0, folder.gui);
  const list = folder.choice<number>(
    listLabel,
    { None: NONE },
    {
      read: (current) => current[key] ?? NONE,
      write: (id) => state.update({ [key]: id === NONE ? null : id }),
    },
  );
  folder.showWhile((current) => current[key] !== null || current.selection[kind].length === 0, list);
  let listed = '';
  state.watch([kind], (current) => {
    const entries = named(current).map(({ name, id, label = '' }) => [`${name} ${label}`.trim(), id]);
    const text = JSON.stringify(entries);
    if (text !== listed) list.options(Object.fromEntries([['None', NONE], ...entries]));
    listed = text;
  });
  state.watch([key, 'tool'], (current) => {
    if (current[key] === null) return;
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
    return editor.removeSelected();
  });
  folder.showWhile((state) => state[SUBJECTS[kind].key] !== null, remove);
}

/** A tool's options are for the next one that it makes. This leads to those of the last. */
export function addEditButton(options: Controls, kind: Kind): void {
  const { state, view } = options.editor;
  const { list, key } = SUBJECTS[kind];
  const edit = options.button(
    `Edit the ${list.toLowerCase()}`,
    () => {
      // The button is about to go, and would take the focus and the shortcuts along.
      view.canvas.parentElement?.focus({ preventScroll: true });
      state.update({ tool: 'select' });
    },
    (current) => current[key] !== null,
  );
  edit.domElement.title = 'The options below are for the next one.';
}
