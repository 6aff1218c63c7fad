import type { PresetName, PresetOptions } from '../presets/index.ts';
import type { Scene } from '../scene/types.ts';
import type { SceneView } from '../scene/view.ts';
import type { FileSource, LoadCall } from '../simulation/protocol/messages.ts';
import type { App } from './app.ts';
import { SceneViewing } from './scene-viewing.ts';
import {
  type Adjustments,
  commandsFor,
  mergeAdjustments,
  recipeFor,
  type Setup,
  withOption,
} from './setup.ts';

/** What the worker keeps with each moment that undo can return to. */
interface Note {
  setup: Setup;
  /** Counts the scenes opened with their own view. A reset keeps it. */
  opening: number;
}

interface LoadOptions extends Pick<LoadCall, 'source' | 'run' | 'edited'> {
  /** Whether this is another scene, which brings its own view. */
  isNew?: boolean;
}

const AS_DATA: Setup = { preset: null, options: {}, adjustments: {} };

function presetOf(setup: Setup): LoadCall['source'] {
  return setup.preset ? { preset: setup.preset, options: recipeFor(setup).options } : undefined;
}

/** Decides which scene is on the table. Whatever fails here rejects, and leaves the running scene alone. */
export class SceneControl {
  /** The setup once every request under way has succeeded, so that quick changes build on each other. */
  wanted: Setup;
  private readonly viewing: SceneViewing;
  private openings = 0;
  /** Gives up on a scene that is still on its way. */
  private waiting = new AbortController();
  /** Resolves once that scene has been opened, refused or given up on. */
  private arrival: Promise<unknown> | null = null;
  private lastLoad: Promise<unknown> | null = null;

  constructor(private readonly app: App) {
    this.wanted = app.state.current.setup;
    this.viewing = new SceneViewing(app);
    app.signal.addEventListener('abort', () => this.waiting.abort());
  }

  openPreset(preset: PresetName, options: PresetOptions = {}): Promise<void> {
    return this.load({ preset, options, adjustments: {} }, { source: { preset, options }, isNew: true });
  }

  openDefault(): Promise<void> {
    return this.openPreset('threeModes');
  }

  openScene(scene: Scene): Promise<void> {
    return this.load({ ...AS_DATA }, { source: { scene }, isNew: true });
  }

  openFile(source: FileSource): Promise<void> {
    return this.load({ ...AS_DATA }, { source, isNew: true });
  }

  /** Carries on with autosaved work: from its scene if that was kept, or else from its recipe. */
  resume(setup: Setup, scene: Scene | undefined): Promise<void> {
    const options = scene ? { source: { scene }, edited: true } : { source: presetOf(setup) };
    return this.load(setup, { ...options, isNew: true });
  }

  /**
   * Opens what has first to be fetched or unpacked, unless another scene is asked for meanwhile.
   * If that fails with no scene on the table, `otherwise` puts one there.
   */
  openLater<Value>(
    get: (signal: AbortSignal) => Promise<Value>,
    open: (value: Value) => Promise<void>,
    otherwise?: () => Promise<void>,
  ): Promise<void> {
    this.waiting.abort();
    this.waiting = new AbortController();
    const { signal } = this.waiting;
    const work = this.whileLoading(async () => {
      let hasCome = false;
      try {
        const value = await get(signal);
        hasCome = !signal.aborted;
        if (hasCome) await open(value);
      } catch (error) {
        if (signal.aborted && !hasCome) return;
        if (this.opening === 0 && this.app.state.current.pendingLoads === 1) await otherwise?.();
        throw error;
      }
    });
    const arrival = work
      .catch(() => undefined)
      .then(() => {
        if (this.arrival === arrival) this.arrival = null;
      });
    this.arrival = arrival;
    return work;
  }

  /** Back to the start, keeping what was set for the whole scene. */
  reset(): Promise<void> {
    return this.rebuild(this.wanted);
  }

  /** Back to the scene as it was opened. */
  restoreDefaults(): Promise<void> {
    const { preset } = this.wanted;
    return preset ? this.openPreset(preset) : this.load({ ...AS_DATA }, { isNew: true });
  }

  setOption(key: keyof PresetOptions, value: number): Promise<void> {
    return this.rebuild({ ...withOption(this.wanted, key, value), tuned: true }, key);
  }

  /** Changes the running scene. */
  async adjust(changes: Adjustments): Promise<void> {
    const size = this.tableSize();
    const setup = { ...this.wanted, adjustments: mergeAdjustments(this.wanted.adjustments, changes) };
    const note: Note = { setup, opening: this.opening };
    const calls = commandsFor(changes).map((command) =>
      this.app.simulation.call({ type: 'command', command, note }),
    );
    await this.attempt(setup, Promise.all(calls));
    if (this.tableSize() !== size) this.app.loop.drawNow({ reframe: true });
  }

  /** Takes back, or makes again, an edit or a change of scene. */
  async restore(way: 'undo' | 'redo'): Promise<void> {
    const { state, loop } = this.app;
    const size = this.tableSize();
    const era = state.current.status?.era;
    const restored = await this.app.travel({ type: 'restore', way });
    if (!restored) return;
    const { setup, opening } = restored.note as Note;
    const isAnotherScene = opening !== this.opening;
    this.wanted = setup;
    state.update({ setup, opening, message: null });
    if (state.current.status?.era !== era) state.update({ scene: restored.info, selectedId: null });
    if (isAnotherScene) this.viewing.take(restored.info.view);
    else loop.drawNow({ reframe: this.tableSize() !== size });
  }

  /** The present state, with what the user has changed about the view. */
  async snapshot(): Promise<Scene> {
    if (this.arrival) await this.arrival;
    const scene = await this.app.simulation.call({ type: 'snapshot' });
    // So that the picture, and `screenPosition` with it, agrees with the snapshot.
    if (this.app.state.current.paused) this.app.loop.drawNow();
    const { view } = this;
    if (view && (scene.view || this.viewIsChanged)) scene.view = view;
    return scene;
  }

  /** Resolves once the loads under way are over, however they end. */
  async settled(): Promise<void> {
    await this.arrival;
    await this.lastLoad;
  }

  /** The scene's `view` as it would be saved. */
  get view(): SceneView | undefined {
    return this.viewing.current();
  }

  get viewIsChanged(): boolean {
    return this.viewing.isChanged;
  }

  private get opening(): number {
    return this.app.state.current.opening;
  }

  private rebuild(setup: Setup, run?: string): Promise<void> {
    return this.load(setup, { source: presetOf(setup), run });
  }

  private load(setup: Setup, { isNew, ...call }: LoadOptions): Promise<void> {
    const { state, simulation, loop } = this.app;
    const size = this.tableSize();
    if (isNew) this.waiting.abort();
    const work = this.whileLoading(async () => {
      const commands = call.edited ? [] : recipeFor(setup).commands;
      const note: Note = { setup, opening: isNew ? ++this.openings : this.opening };
      const loading = simulation.call({ type: 'load', ...call, commands, note });
      const { warnings = [], ...scene } = await this.attempt(setup, loading);
      state.update({ scene, selectedId: null, opening: isNew ? note.opening : this.opening });
      if (isNew) this.viewing.take(scene.view);
      else loop.drawNow({ reframe: this.tableSize() !== size });
      if (warnings.length > 0)
        state.update({ message: { text: warnings.join('\n'), calm: true, lasting: true } });
    });
    this.lastLoad = work.catch(() => undefined);
    return work;
  }

  private async whileLoading(work: () => Promise<void>): Promise<void> {
    const { state } = this.app;
    state.update({ pendingLoads: state.current.pendingLoads + 1 });
    try {
      await work();
    } finally {
      state.update({ pendingLoads: state.current.pendingLoads - 1, loadStage: null });
    }
  }

  private async attempt<Result>(setup: Setup, work: Promise<Result>): Promise<Result> {
    const { state } = this.app;
    this.wanted = setup;
    try {
      const result = await work;
      state.update({ setup, message: null });
      return result;
    } catch (error) {
      if (this.wanted === setup) this.wanted = state.current.setup;
      throw error;
    }
  }

  private tableSize(): string {
    const table = this.app.state.current.status?.settings.table;
    return `${table?.width} × ${table?.height}`;
  }
}
