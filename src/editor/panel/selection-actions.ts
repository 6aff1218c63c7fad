import { sizeOf } from '../../document/parts/selection.ts';
import { SELECT_ALL } from '../actions/selection.ts';
import type { Controls } from '../fields/controls.ts';
import { describeSelection, hasGroup, selectedId } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { element } from '../widgets/dom.ts';

const TITLE = 'Selection';

/** Whether the folder shows. */
export function offersActions(state: EditorState): boolean {
  return state.tool === 'select' || hasGroup(state);
}

const hasAny = ({ selection }: EditorState): boolean => sizeOf(selection) > 0;

/** Buttons for all that the keys do with the selection, since a finger has no keys. */
export function addSelectionActions(panel: Controls): void {
  const { editor } = panel;
  const { state, selected, clipboard } = editor;
  const folder = panel.folder(TITLE, { open: true });
  const row = folder.gui.$children.appendChild(element('div', 'files'));
  const add = (
    label: string,
    tooltip: string,
    press: () => unknown,
    enabled?: (state: EditorState) => boolean,
  ): void => {
    const button = row.appendChild(element('button', 'action', label));
    button.type = 'button';
    button.title = tooltip;
    button.addEventListener('click', () => editor.report(press()));
    state.watch(['selection'], (current) => {
      const isOff = enabled?.(current) === false;
      // It would take the focus and the shortcuts along.
      if (isOff && button.matches(':focus'))
        button.closest<HTMLElement>('.carom-panel')?.focus({ preventScroll: true });
      button.disabled = isOff;
    });
  };
  add('Select all', 'Every sphere, wall and zone (Ctrl+A)', () => editor.actions.run(SELECT_ALL));
  add('Duplicate', 'Add a copy beside it (Ctrl+D)', () => selected.duplicate(), hasAny);
  add('Delete', 'Remove it (Delete)', () => selected.remove(), hasAny);
  add('Copy', 'Copy it as a scene, for this tab or another (Ctrl+C)', () => clipboard.copy(), hasAny);
  add('Cut', 'Copy it and remove it (Ctrl+X)', () => clipboard.cut(), hasAny);
  add('Paste', 'Add the scene on the clipboard (Ctrl+V)', () => clipboard.paste());
  add(
    'Stick together',
    'Draw the spheres together into one magnetic cluster (Ctrl+G)',
    () => selected.stick(),
    ({ selection }) => selection.spheres.length > 1,
  );
  const adding = folder.toggle('Add to selection', {
    read: () => selected.isAdding,
    write: (isAdding) => Object.assign(selected, { isAdding }),
  });
  adding.domElement.title = 'As if Shift were held.';
  folder.showWhile(({ tool }) => tool === 'select', adding);
  panel.showWhile(offersActions, folder.gui);

  // After the folders below it have opened, and scrolled to themselves.
  const reveal = (): void => {
    if (
      offersActions(state.current) &&
      selectedId(state.current, 'walls') === null &&
      selectedId(state.current, 'zones') === null
    )
      panel.scrollTo(folder);
  };
  state.watch(['selection', 'tool'], (current) => {
    folder.gui.title(hasGroup(current) ? `${TITLE}: ${describeSelection(current.selection)}` : TITLE);
    if (offersActions(current)) queueMicrotask(reveal);
  });
}
