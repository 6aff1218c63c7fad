import type { App } from '../../editor/control/editor.ts';
import { keptRunsOf } from './kept-runs.ts';
import { createRunsCard } from './runs-card.ts';

/** Shows the kept runs: their numbers in the dock, and their ghosts on the table. */
export function addKeptRuns(app: App, dock: HTMLElement, stage: HTMLElement): void {
  dock.prepend(createRunsCard(app, stage));
  app.state.watch(['scene'], (state) => app.view.instruments.showGhosts(keptRunsOf(state)));
}
