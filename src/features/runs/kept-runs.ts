import type { KeptRun } from '../../document/history/kept-run.ts';
import { keep } from '../../editor/scenes/scene-control.ts';
import type { Core } from '../../editor/state/core.ts';
import type { EditorState } from '../../editor/state/state.ts';
import { CaromError } from '../../scene/error.ts';
import { LIMITS } from '../../scene/limits.ts';

/** A closing page's journal must still have room for the kept runs. */
const MOST_RUNS = 30;
const NONE: readonly KeptRun[] = [];

/** The kept runs, as the very same list for as long as they are unchanged. */
export function keptRunsOf({ scene }: EditorState): readonly KeptRun[] {
  return scene.keptRuns ?? NONE;
}

/** The runs that the user has kept. They belong to the document, so Reset and undo leave them alone. */
export class KeptRuns {
  constructor(private readonly core: Pick<Core, 'state' | 'simulation'>) {}

  async keep(): Promise<void> {
    const { state, simulation } = this.core;
    const { trails, trailHeaviest } = state.current.instruments;
    const { id, summary } = await simulation.call({
      type: 'summarize',
      heaviestOnly: trails && trailHeaviest,
    });
    if (id !== state.current.scene.id) return;
    const number = Math.max(0, ...this.runs.map((run) => run.number)) + 1;
    this.add({ ...summary, number, name: `Run ${number}`, showsGhosts: true });
  }

  /** An empty name restores the run's first name. */
  rename(number: number, name: string): void {
    this.change(number, { name: [...name.trim()].slice(0, LIMITS.label).join('') || `Run ${number}` });
  }

  /** Undo does not reach kept runs, so this offers its own way back. */
  remove(number: number): void {
    const { state } = this.core;
    const { id } = state.current.scene;
    const run = this.runs.find((each) => each.number === number);
    if (!run) return;
    keep(this.core, { keptRuns: this.runs.filter((each) => each !== run) });
    const press = (): void => {
      if (state.current.scene.id === id && !this.runs.some((each) => each.number === number)) this.add(run);
    };
    state.update({
      message: { text: `Removed “${run.name}”.`, calm: true, action: { label: 'Put it back', press } },
    });
  }

  private get runs(): readonly KeptRun[] {
    return keptRunsOf(this.core.state.current);
  }

  private add(run: KeptRun): void {
    if (this.runs.length >= MOST_RUNS)
      throw new CaromError(`A scene holds ${MOST_RUNS} kept runs at most: remove one first.`);
    keep(this.core, { keptRuns: [...this.runs, run].sort((first, second) => first.number - second.number) });
    this.core.state.update({ message: { text: `“${run.name}” is kept.`, calm: true } });
  }

  change(number: number, changes: Partial<KeptRun>): void {
    keep(this.core, {
      keptRuns: this.runs.map((run) => (run.number === number ? { ...run, ...changes } : run)),
    });
  }
}
