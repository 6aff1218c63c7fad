import { FEATURES } from '../../src/app/features.ts';
import { ActionList } from '../../src/editor/action.ts';
import { editorActions } from '../../src/editor/actions/index.ts';
import { initialState } from '../../src/editor/state/state.ts';
import { StateStore } from '../../src/editor/state/store.ts';
import { EDITOR_TOOLS } from '../../src/editor/tools/index.ts';

/** The actions of the editor and the features, for an editor that stands in this state and has no picture. */
export function actionsIn(changes = {}) {
  const editor = { state: new StateStore({ ...initialState(), ...changes }) };
  const tools = [...EDITOR_TOOLS, ...FEATURES.flatMap(({ tools = [] }) => tools)];
  const all = [
    ...editorActions(editor, tools, { isShown: false }),
    ...FEATURES.flatMap(({ actions = [] }) => actions),
  ];
  const list = new ActionList(editor);
  list.add(...all);
  return { all, list };
}

export const mayPress = (chord: string, state) => actionsIn(state).list.forChord(chord) !== undefined;
