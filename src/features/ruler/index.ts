import type { Action, Editor } from '../../editor/editor.ts';
import type { Feature } from '../feature.ts';
import styles from './ruler.css?inline';
import { firstEnds, mountRuler } from './ruler.ts';

const group = 'Measuring';

function showRuler(editor: Editor, isOn: boolean): void {
  editor.state.update({ ruler: isOn ? firstEnds(editor) : null });
}

const TOGGLE_RULER: Action = {
  name: 'Ruler',
  keys: ['u'],
  help: { group, text: 'Ruler on, or off' },
  run(editor) {
    showRuler(editor, !editor.state.current.ruler);
    editor.stage.querySelector<HTMLElement>('.carom-ruler-end')?.focus({ preventScroll: true });
  },
  feedback: (state) => `Ruler ${state.ruler ? 'on' : 'off'}`,
};

/** Measures lengths and angles on the table. Its ends are in the editor's state, since a scene's view holds them. */
export const ruler: Feature = {
  styles,
  actions: [TOGGLE_RULER],
  help: [
    { group, keys: ['Tab', 'Arrows'], text: 'Choose an end of the ruler, and move it' },
    { group, keys: ['Enter'], text: 'Put that end on the nearest centre or wall end' },
  ],
  panel: {
    measurements(folder) {
      folder.toggle('Ruler', {
        read: (state) => state.ruler !== null,
        write: (isOn) => showRuler(folder.editor, isOn),
      }).domElement.title = 'Measures lengths and angles on the table.';
    },
  },
  mount: (editor, { marks }) => mountRuler(editor, marks),
};
