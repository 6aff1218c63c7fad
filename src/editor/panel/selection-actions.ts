import { LISTED_KINDS } from '../../scene/kinds.ts';
import { createActionButton } from '../actions/buttons.ts';
import { SELECTION_ACTIONS } from '../actions/selection.ts';
import type { Controls } from '../fields/controls.ts';
import { describeSelection, hasGroup, selectedId } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { element } from '../widgets/dom.ts';

/** Whether the Selection folder shows. */
export function offersActions(state: EditorState): boolean {
  return state.tool === 'select' || hasGroup(state);
}

/** Buttons for all that the keys do with the selection, since a finger has no keys. */
export function addSelectionActions(panel: Controls): void {
  const { editor } = panel;
  const { state, selected } = editor;
  const folder = panel.folder(
    (current) => (hasGroup(current) ? `Selection: ${describeSelection(current.selection)}` : 'Selection'),
    { open: true },
  );
  panel.showWhile(offersActions, folder.gui);
  const buttons = SELECTION_ACTIONS.map((action) => createActionButton(editor, action));
  folder.gui.$children.append(element('div', 'files', ...buttons));
  folder.toggle('Add to selection', {
    tooltip: 'As if Shift were held.',
    read: ({ tool }) => (tool === 'select' ? selected.isAdding : undefined),
    write: (isAdding) => Object.assign(selected, { isAdding }),
  });

  const reveal = (): void => {
    const { current } = state;
    // A wall or a zone that is selected alone has scrolled to its own folder.
    const isListed = LISTED_KINDS.some((kind) => selectedId(current, kind) !== null);
    if (offersActions(current) && !isListed) panel.scrollTo(folder);
  };
  // The folders below this one scroll to themselves first.
  state.watch(['selection', 'tool'], () => queueMicrotask(reveal));
}
