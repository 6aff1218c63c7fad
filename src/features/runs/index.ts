import type { Action } from '../../editor/editor.ts';
import type { Feature } from '../feature.ts';
import { createRunsCard } from './card.ts';
import { KeptRuns, keptRunsOf } from './kept-runs.ts';
import styles from './runs.css?inline';

const KEEP_RUN: Action = {
  name: 'Keep this run',
  keys: ['k'],
  help: { group: 'Measuring', text: 'Keep this run, to compare' },
  run: (editor) => new KeptRuns(editor).keep(),
};

/** Keeps runs to compare: their numbers in a card, and their paths as ghosts on the table. */
export const runs: Feature = {
  styles,
  actions: [KEEP_RUN],
  panel: {
    measurements(folder) {
      folder.button('Keep this run', () => folder.editor.actions.run(KEEP_RUN)).domElement.title =
        'Keeps the paths and the numbers since your last change, to compare with the next run.';
    },
  },
  mount(editor, { dock }) {
    dock.append(createRunsCard(editor));
    editor.state.watch(['scene'], (state) => editor.view.instruments.showGhosts(keptRunsOf(state)));
  },
};
