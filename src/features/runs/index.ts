import type { Editor } from '../../editor/editor.ts';
import { keptRunsOf } from './kept-runs.ts';
import { createRunsCard } from './runs-card.ts';

/** Shows the kept runs: their numbers in the dock, and their ghosts on the table. */
export function addKeptRuns(editor: Editor, dock: HTMLElement, stage: HTMLElement): void {
  dock.prepend(createRunsCard(editor, stage));
  editor.state.watch(['scene'], (state) => editor.view.instruments.showGhosts(keptRunsOf(state)));
}
