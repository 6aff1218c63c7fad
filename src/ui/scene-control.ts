import type { PresetName, PresetOptions } from '../presets/index.ts';
import type { Scene } from '../scene/types.ts';
import { changedInstruments, instrumentsOf, type SceneView } from '../scene/view.ts';
import type { SceneSource } from '../simulation/protocol.ts';
import type { App } from './app.ts';
import {
  type Adjustments,
  commandsFor,
  mergeAdjustments,
  recipeFor,
  type Setup,
  withOption,
} from './setup.ts';

/** From this ratio of radii on, spheres seen from the side seem to collide across a gap. */
const TOP_VIEW_RADIUS_RATIO = 5;

/** What the worker keeps with each moment that undo can return to. */
interface Note {
  setup: Setup;
  /** Counts the scenes opened with their own view. A reset keeps it. */
  opening: number;
}

/** Decides which scene is on the table. Whatever fails here rejects, and leaves the running scene alone. */
export class SceneControl {
  /** The setup once every request under way has succeeded, so that quick changes build on each other. */
  private wanted: Setup;
  private openingView: SceneView = {};
  private opening = 0;
  private openings = 0;

  constructor(private readonly app: App) {
    this.wanted = app.state.current.setup;
  }

  openPreset(preset: PresetName): Promise<void> {
    return this.load({ preset, options: {}, adjustments: {} }, { preset, options: {} }, true);
  }

  openScene(scene: Scene): Promise<void> {
    return this.load({ preset: null, options: {}, adjustments: {} }, { scene }, true);
  }

  /** Back to the start, keeping what was set for the whole scene. */
  reset(): Promise<void> {
    return this.rebuild(this.wanted);
  }

  /** Back to the scene as it was opened. */
  restoreDefaults(): Promise<void> {
    const { preset } = this.wanted;
    return preset
      ? this.openPreset(preset)
      : this.load({ preset, options: {}, adjustments: {} }, undefined, true);
  }

  setOption(key: keyof PresetOptions, value: number): Promise<void> {
    return this.rebuild(withOption(this.wanted, key, value), key);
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
    this.opening = opening;
    state.update({ setup, message: null });
    if (state.current.status?.era !== era) state.update({ scene: restored.info, selectedId: null });
    if (isAnotherScene) this.takeView(restored.info.view);
    loop.drawNow({ reframe: isAnotherScene || this.tableSize() !== size });
  }

  /** The present state, with what the user has changed about the view. */
  async snapshot(): Promise<Scene> {
    const scene = await this.app.simulation.call({ type: 'snapshot' });
    const { paused, projection, speed, instruments } = this.app.state.current;
    // So that the picture, and `screenPosition` with it, agrees with the snapshot.
    if (paused) this.app.loop.drawNow();
    if (projection !== this.openingView.projection) scene.view = { ...scene.view, projection };
    if (speed !== this.openingView.playbackSpeed) scene.view = { ...scene.view, playbackSpeed: speed };
    const switched = changedInstruments(instrumentsOf(scene.view ?? {}), instruments);
    if (Object.keys(switched).length > 0) scene.view = { ...scene.view, ...switched };
    return scene;
  }

  private rebuild(setup: Setup, run?: string): Promise<void> {
    const source = setup.preset ? { preset: setup.preset, options: recipeFor(setup).options } : undefined;
    return this.load(setup, source, false, run);
  }

  private async load(
    setup: Setup,
    source: SceneSource | undefined,
    takeItsView: boolean,
    run?: string,
  ): Promise<void> {
    const { state, simulation, loop } = this.app;
    const size = this.tableSize();
    state.update({ pendingLoads: state.current.pendingLoads + 1 });
    try {
      const { commands } = recipeFor(setup);
      const note: Note = { setup, opening: takeItsView ? ++this.openings : this.opening };
      const scene = await this.attempt(setup, simulation.call({ type: 'load', source, commands, note, run }));
      if (takeItsView) this.opening = note.opening;
      state.update({ scene, selectedId: null });
      if (takeItsView) this.takeView(scene.view);
      loop.drawNow({ reframe: takeItsView || this.tableSize() !== size });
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

  private takeView(view: SceneView): void {
    const { state } = this.app;
    const unequal = (state.current.status?.census.radiusRatio ?? 1) >= TOP_VIEW_RADIUS_RATIO;
    const { projection = unequal ? 'top' : 'perspective', playbackSpeed = 1 } = view;
    this.openingView = { projection, playbackSpeed };
    state.update({ projection, speed: playbackSpeed, instruments: instrumentsOf(view) });
  }

  private tableSize(): string {
    const table = this.app.state.current.status?.settings.table;
    return `${table?.width} × ${table?.height}`;
  }
}
