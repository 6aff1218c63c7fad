import type { Command } from '../../document/commands/commands.ts';
import type { Edit, Keepsakes } from '../../document/history/document.ts';
import type { DocumentSource } from '../../document/opening.ts';
import { NOTHING_SELECTED } from '../../document/parts/selection.ts';
import type { PresetName, PresetOptions } from '../../presets/index.ts';
import type { Answers, Call, Loaded, Replacement } from '../../runtime/protocol/messages.ts';
import type { Scene } from '../../scene/types.ts';
import type { ViewChanges } from '../../scene/view.ts';
import { type Core, tell } from '../state/core.ts';
import { SceneViewing, type Screen } from './scene-viewing.ts';

/** The calls that write the document out, view and all. */
type WritingCall = Extract<Call, { type: 'write' | 'link' | 'draft' }>;

/** Whether another document may be on the table after the call. */
export function mayLeave(call: Replacement): boolean {
  return (
    call.type === 'load' || call.type === 'restore' || (call.type === 'rebuild' && call.dropsWork === true)
  );
}

/** The page's hold on the document in the worker. Whatever fails here rejects, and leaves the table alone. */
export class SceneControl {
  readonly viewing: SceneViewing;
  /** Hears that the document may be about to leave the table, in time to ask for it once more. */
  onLeave: (() => void) | null = null;
  /** Gives up on a scene that is still on its way. */
  private waiting = new AbortController();
  /** Resolves once that scene has been opened, refused or given up on. */
  private arrival: Promise<unknown> | null = null;
  /** What waits for that. */
  private queued: (() => void)[] = [];
  private lastReplacement: Promise<unknown> | null = null;
  /** The run that the page was last set up for. */
  private era = 0;

  constructor(
    private readonly core: Core,
    private readonly screen: Screen,
  ) {
    this.viewing = new SceneViewing(core.state, screen);
    core.signal.addEventListener('abort', () => this.waiting.abort());
    let drops = 0;
    core.state.watch(['status'], ({ status }) => {
      if (!status || status.buildingDrops === drops) return;
      drops = status.buildingDrops;
      this.offerUndo('This starts a new future, without what you built later in the old one.');
    });
  }

  async open(source: DocumentSource): Promise<void> {
    this.waiting.abort();
    await this.replace({ type: 'load', source });
  }

  openPreset(preset: PresetName, options: PresetOptions = {}): Promise<void> {
    return this.open({ preset, options });
  }

  openDefault(): Promise<void> {
    return this.openPreset('threeModes');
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
    this.stopWaiting();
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
        const { scene, pendingLoads } = this.core.state.current;
        if (scene.id === 0 && pendingLoads === 1) await otherwise?.();
        throw error;
      }
    });
    const arrival = work
      .catch(() => undefined)
      .then(() => {
        if (this.arrival === arrival) this.endWait();
      });
    this.arrival = arrival;
    return work;
  }

  /** Gives up on a scene that is still on its way, and lets what has waited for it go first. */
  stopWaiting(): void {
    this.waiting.abort();
    this.endWait();
  }

  /** Does the work at once, or else in its turn behind a scene that is still on its way to the worker. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!this.arrival) return work();
    return new Promise((resolve) => this.queued.push(() => resolve(work())));
  }

  /** At once, or else as soon as the scene that has been asked for is in. */
  changeView(changes: ViewChanges): void {
    // A viewer that is waiting for its first scene must not show a backdrop or controls that are not wanted.
    if (this.core.state.current.scene.id === 0) this.viewing.change(changes);
    void this.inTurn(async () => {
      if (this.lastReplacement) await this.lastReplacement;
      if (!this.core.signal.aborted) this.viewing.change(changes);
    });
  }

  /** One step of undo, with the others of its stroke. Resolves to the ids of what was added. */
  edit(commands: Command[], stroke?: number): Promise<number[]> {
    return this.core.simulation.call({ type: 'edit', commands, stroke });
  }

  /** An opponent's edit, which Undo takes back along with the user's last. */
  async reply(command: Command): Promise<void> {
    await this.core.simulation.call({ type: 'edit', commands: [command], isReply: true });
  }

  /** An edit of the whole scene. What the page last said was of the scene before it. */
  async adjust(command: Command, stroke?: number): Promise<void> {
    const { state } = this.core;
    const { message } = state.current;
    await this.edit([command], stroke);
    if (state.current.message === message) state.update({ message: null });
  }

  /** Takes back the motion, and none of the building. It is one step of undo with the edits of its stroke. */
  async reset(stroke?: number): Promise<void> {
    await this.replace({ type: 'reset', stroke });
  }

  /** Makes the present moment the set-up. */
  async startFromHere(): Promise<void> {
    await this.replace({ type: 'startFromHere' });
    tell(this.core.state, 'Reset now returns to this moment.');
  }

  /** One press takes the work off the table, so it says so and offers the way back. */
  async restoreOriginal(): Promise<void> {
    await this.open({ original: true });
    this.offerUndo('This is the scene as it first was.');
  }

  /** Lays the preset out anew, but asks first if that would drop work. `label` is the option's on screen. */
  async setOption(change: Omit<Edit & { type: 'rebuild' }, 'type'>, label: string): Promise<void> {
    if (await this.replace({ type: 'rebuild', ...change })) return;
    const text = `Setting ${label} to ${change.value} lays the spheres out anew, without what you did to them.`;
    const press = (): Promise<void> =>
      this.setOption({ ...change, stroke: undefined, dropsWork: true }, label);
    tell(this.core.state, text, { lasting: true, action: { label: 'Rebuild', press } });
  }

  /** Takes back, or makes again, an edit or a change of scene. */
  async restore(way: 'undo' | 'redo'): Promise<void> {
    await this.replace({ type: 'restore', way });
  }

  /** Leaves nothing of a stroke that has been cancelled, unless something else has been done since. */
  async takeBack(stroke: number): Promise<void> {
    await this.replace({ type: 'restore', way: 'undo', stroke });
  }

  /** Renames the document on the table, or one that undo can bring back. */
  async rename(id: number, name: string): Promise<void> {
    const { simulation, state } = this.core;
    await simulation.call({ type: 'rename', id, name });
    if (state.current.scene.id === id) state.update({ scene: { ...state.current.scene, name } });
  }

  /** One step of undo. A text that is left out stays as it is. */
  async retitle(words: Pick<Scene, 'name' | 'description'>): Promise<void> {
    const { simulation, state } = this.core;
    state.update({ scene: await simulation.call({ type: 'retitle', ...words }) });
  }

  /** The present state and view. Playing and pausing are left to the caller. */
  async snapshot(): Promise<Scene> {
    const { view: _, ...scene } = await this.inTurn(() => this.core.simulation.call({ type: 'snapshot' }));
    // So that the picture, and `screenPosition` with it, agrees with the snapshot.
    if (this.core.state.current.paused) this.screen.drawNow();
    const view = this.viewing.current({ withPause: false });
    return view ? { ...scene, view } : scene;
  }

  /** The document with the view that is on screen. */
  read<Type extends WritingCall['type']>(call: WritingCall & { type: Type }): Promise<Answers[Type]> {
    this.sendView();
    return this.core.simulation.call<Type>(call);
  }

  /** Resolves once the loads under way are over, however they end. */
  async settled(): Promise<void> {
    await this.arrival;
    await this.lastReplacement;
  }

  private endWait(): void {
    this.arrival = null;
    for (const work of this.queued.splice(0)) work();
  }

  private offerUndo(text: string): void {
    const action = { label: 'Undo that', press: (): Promise<void> => this.restore('undo') };
    tell(this.core.state, text, { action });
  }

  private sendView(): void {
    const { simulation, state } = this.core;
    const view = this.viewing.current({ withPause: true });
    simulation.notify({ type: 'view', id: state.current.scene.id, view });
  }

  /** Says whether the worker did replace the run. */
  private replace(call: Replacement): Promise<boolean> {
    const { state, simulation } = this.core;
    if (mayLeave(call)) this.onLeave?.();
    this.sendView();
    const wasFraming = this.screen.cameraPose() === null;
    const work = this.whileLoading(async () => {
      const loaded: Loaded | null = await simulation.call<Replacement['type']>(call);
      if (!loaded) return false;
      const { warnings = [], ...scene } = loaded;
      const isAnother = scene.id !== state.current.scene.id;
      const era = state.current.status?.era ?? 0;
      const isNewRun = era !== this.era;
      const { name, description } = state.current.scene;
      // A reset keeps the ids, so a sphere that was selected while it was under way is still that sphere.
      if (isNewRun && call.type !== 'reset') state.update({ scene, selection: NOTHING_SELECTED });
      else if (isNewRun || scene.name !== name || scene.description !== description) state.update({ scene });
      this.era = era;
      if (isAnother) state.update({ burstEnergy: null, shotId: null });
      if (isAnother) this.viewing.take(scene.view);
      else if (isNewRun) this.showNewRun(wasFraming);
      else this.screen.drawNow();
      const text = warnings.join('\n');
      state.update({ message: text ? { text, calm: true, lasting: true } : null });
      return true;
    });
    const replacement = work.catch(() => undefined);
    this.lastReplacement = replacement;
    void replacement.then(() => {
      if (this.lastReplacement === replacement) this.lastReplacement = null;
    });
    return work;
  }

  /** A run that is laid out anew may have a table of another size, such as a preset's that has grown to hold its count. */
  private showNewRun(keepsWholeTable: boolean): void {
    this.viewing.takeRun();
    if (keepsWholeTable && this.screen.cameraPose()) this.screen.drawNow({ reframe: true });
  }

  private async whileLoading<Result>(work: () => Promise<Result>): Promise<Result> {
    const { state } = this.core;
    state.update({ pendingLoads: state.current.pendingLoads + 1 });
    try {
      return await work();
    } finally {
      state.update({ pendingLoads: state.current.pendingLoads - 1, loadStage: null });
    }
  }
}

/** Stores kept runs, or the choices for a class, in the document on the table. */
export function keep({ state, simulation }: Pick<Core, 'state' | 'simulation'>, changes: Keepsakes): void {
  const { scene } = state.current;
  state.update({ scene: { ...scene, ...changes } });
  simulation.notify({ type: 'revise', id: scene.id, changes });
}
