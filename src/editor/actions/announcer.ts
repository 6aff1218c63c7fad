import type { Selection } from '../../document/parts/selection.ts';
import { KINDS } from '../../scene/kinds.ts';
import type { Editor } from '../editor.ts';
import { announcement } from '../parts/index.ts';
import { describeSelection, hasGroup, selectedId } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { formatAmount } from '../text/format.ts';

/** Tells selections apart, without reading through a large one. */
function keyOf(selection: Selection): string {
  return KINDS.map((kind) => `${selection[kind].length} ${selection[kind][0]}`).join();
}

/** Undefined while the worker has yet to describe a part that is selected alone. */
function describeSelected(state: EditorState): string | undefined {
  const kind = KINDS.find((each) => selectedId(state, each) !== null);
  if (kind) return announcement(state, kind);
  return hasGroup(state) ? `${describeSelection(state.selection)} selected.` : 'No sphere selected.';
}

/** Tells screen readers what others see on the table: the scene, the selection, and whether time runs. */
export function announceChanges(editor: Editor): void {
  const { state } = editor;
  let announced = keyOf(state.current.selection);
  state.watch(['selection', 'status'], (current) => {
    const key = keyOf(current.selection);
    const text = key !== announced && describeSelected(current);
    if (!text) return;
    editor.say(text);
    announced = key;
  });
  state.watch(['paused'], ({ paused, status }) => status && editor.say(paused ? 'Paused.' : 'Playing.'));
  state.watch(['scene'], ({ scene, status, paused }) => {
    if (!status) return;
    const spheres = formatAmount(status.count, 'sphere');
    editor.say(`${scene.name ?? 'Scene'}: ${spheres}, ${paused ? 'paused' : 'playing'}.`);
  });
}
