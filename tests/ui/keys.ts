import { ActionList } from '../../src/editor/action.ts';
import { editorActions } from '../../src/editor/actions/index.ts';
import { initialState } from '../../src/editor/state/state.ts';
import { Store } from '../../src/editor/state/store.ts';
import { EDITOR_TOOLS } from '../../src/editor/tools/index.ts';

/** The editor's own actions, for an editor that stands in this state and has no picture. */
export function actionsIn(changes = {}) {
  const editor = { state: new Store({ ...initialState(), ...changes }) };
  const all = editorActions(editor, [...EDITOR_TOOLS, AIM_TOOL], { isShown: false });
  const list = new ActionList(editor);
  list.add(...all);
  return { all, list };
}

export const mayPress = (chord: string, state) => actionsIn(state).list.forChord(chord) !== undefined;
