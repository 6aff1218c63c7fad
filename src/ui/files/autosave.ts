import { CaromError } from '../../scene/error.ts';
import type { Scene } from '../../scene/types.ts';
import type { App } from '../app.ts';
import { reasonOf } from '../notices.ts';
import { isAdjusted } from '../setup.ts';
import { storedWork, storeWork, type Work } from './work-shelf.ts';

/** Two scenes of this size fit in the five million characters that browsers give a site. */
const MOST_SPHERES = 10_000;
/** Work is saved at every edit, and between edits this often, or more rarely if it is large. */
const REST = { leastMs: 2000, perSphereMs: 2 };

/** Keeps edited work in the browser's storage. A scene that is only looked at never replaces it. */
export class Autosave {
  /** Hears that the scene on the table is the user's own work. */
  onWork: (() => void) | null = null;
  /** The id of the work in each opening that has some. */
  private readonly ids = new Map<number, string>();
  /** The last state that the worker gave, kept because a page that is closing cannot ask again. */
  private draft: { opening: number; scene: Scene | null; time: number } | null = null;
  /** The view and the pause as last stored. */
  private storedLook = '';
  private asking = false;
  private askAgain = false;
  private warnedOf = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly app: App) {
    const { simulation, state, signal } = app;
    simulation.onEditSent = (): void => void this.save();
    state.watch(['paused'], () => this.catchUp());
    state.watch(['opening'], () => this.findOtherWork());
    const storeLook = (): void => void (this.look !== this.storedLook && this.store());
    window.addEventListener('pagehide', storeLook, { signal });
    document.addEventListener('visibilitychange', storeLook, { signal });
    signal.addEventListener('abort', () => clearTimeout(this.timer));
  }

  /** Opens the latest work, or else the usual preset. */
  async openLast(): Promise<void> {
    const { scenes, state } = this.app;
    const [work] = storedWork();
    if (!work) return scenes.openDefault();
    await scenes.openLater(
      async () => work,
      async () => {
        await this.resume(work);
        const action = { label: 'Start afresh', press: (): Promise<void> => scenes.openDefault() };
        state.update({ message: { text: 'Your work is back as you left it.', calm: true, action } });
      },
      () => scenes.openDefault(),
    );
  }

  /** Points out the way back to work that a link or a file has been opened in place of. */
  offer(): void {
    const { state } = this.app;
    const { restoreWork: press, message } = state.current;
    if (!press || message) return;
    const action = { label: 'Restore it', press };
    state.update({ message: { text: 'The scene that you last edited is kept.', calm: true, action } });
  }

  private get id(): string | undefined {
    return this.ids.get(this.app.state.current.opening);
  }

  private get look(): string {
    return JSON.stringify([this.app.state.current.paused, this.app.scenes.view]);
  }

  private async resume({ id, paused, setup, scene }: Work): Promise<void> {
    const { state, scenes } = this.app;
    try {
      await scenes.resume(setup, scene);
    } catch (error) {
      throw new CaromError(`Could not open the autosaved work: ${reasonOf(error)}`);
    }
    this.ids.set(state.current.opening, id);
    if (paused) state.update({ paused });
    this.findOtherWork();
    void this.save();
  }

  private findOtherWork(): void {
    const find = (): Work | undefined => storedWork().find(({ id }) => id !== this.id);
    const restore = async (): Promise<void> => {
      const work = find();
      if (work) await this.resume(work);
    };
    this.app.state.update({ restoreWork: find() ? restore : null });
  }

  /** Saves work whose time or view has moved on. */
  private catchUp(): void {
    const { status } = this.app.state.current;
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.id === undefined) return;
    if (status?.time !== this.draft?.time || this.look !== this.storedLook) void this.save();
    const restMs = Math.min(status?.count ?? 0, MOST_SPHERES) * REST.perSphereMs;
    this.timer = setTimeout(() => this.catchUp(), Math.max(REST.leastMs, restMs));
  }

  /** Asks for the state right behind the edit, without waiting for its answer, to be ahead of a reload. */
  private async save(): Promise<void> {
    const { simulation, state } = this.app;
    this.askAgain = true;
    if (this.asking) return;
    this.asking = true;
    // One edit may be several commands.
    await Promise.resolve();
    try {
      while (this.askAgain) {
        this.askAgain = false;
        const scene = await simulation.call({ type: 'draft', mostSpheres: MOST_SPHERES });
        this.draft = { opening: state.current.opening, scene, time: state.current.status?.time ?? 0 };
        this.take();
      }
    } catch {
      // The simulation has stopped, and has said so itself.
    } finally {
      this.asking = false;
    }
  }

  private take(): void {
    const { opening, status, setup } = this.app.state.current;
    const isNew = this.id === undefined;
    if (isNew && (opening === 0 || !(status?.edited || setup.tuned || isAdjusted(setup)))) return;
    if (isNew) this.ids.set(opening, Math.random().toString(36).slice(2));
    if (this.store()) this.onWork?.();
    if (isNew) this.findOtherWork();
    if (this.timer === undefined) this.catchUp();
  }

  /** Says whether the work on the table is now stored. */
  private store(): boolean {
    const { id, draft } = this;
    const { opening, paused, setup, status } = this.app.state.current;
    if (id === undefined || draft?.opening !== opening) return false;
    this.storedLook = this.look;
    const scene = draft.scene ? { ...draft.scene, view: this.app.scenes.view } : undefined;
    if (!scene && status?.edited) this.warn('This scene is too large to autosave in full.');
    if (!scene && !setup.preset) return false;
    const stored = storeWork({ version: 1, id, paused, setup, scene });
    if (!stored) this.warn('Autosave is off, as this browser’s storage is full or blocked.');
    return stored;
  }

  /** Once for each scene, and never over another message. */
  private warn(reason: string): void {
    const { state, files } = this.app;
    if (this.warnedOf === state.current.opening || state.current.message) return;
    this.warnedOf = state.current.opening;
    const action = { label: 'Save the file', press: (): Promise<void> => files.saveScene() };
    state.update({ message: { text: `${reason} A file will keep your work.`, calm: true, action } });
  }
}
