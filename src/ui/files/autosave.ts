import { CaromError } from '../../scene/error.ts';
import type { Draft, ToWorker } from '../../simulation/protocol/messages.ts';
import type { App } from '../app.ts';
import { reasonOf } from '../notices.ts';
import { isAdjusted } from '../setup.ts';
import { changesOption, commandsAfter, isEdit } from './edits-in-flight.ts';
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
  private last: { opening: number; draft: Draft | null; time: number } | null = null;
  /** The edits that have been sent since that state was asked for. */
  private readonly inFlight: ToWorker[] = [];
  /** The view and the pause as last stored. */
  private storedLook = '';
  private asking = false;
  private askAgain = false;
  private warnedOf = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly app: App) {
    const { simulation, state, signal } = app;
    simulation.onSend = (message: ToWorker): void => {
      if (!isEdit(message)) return;
      this.inFlight.push(message);
      // A drag is saved when it ends.
      if (message.type !== 'gesture' || message.gesture.type === 'letGo') void this.save();
    };
    state.watch(['paused'], () => this.catchUp());
    state.watch(['opening'], () => this.findOtherWork());
    window.addEventListener('pagehide', () => this.storeAtOnce(), { signal });
    document.addEventListener('visibilitychange', () => this.storeAtOnce(), { signal });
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

  private async resume({ id, paused, setup, scene, commands = [] }: Work): Promise<void> {
    const { state, scenes } = this.app;
    try {
      await scenes.resume(setup, scene);
    } catch (error) {
      throw new CaromError(`Could not open the autosaved work: ${reasonOf(error)}`);
    }
    this.ids.set(state.current.opening, id);
    if (paused) state.update({ paused });
    this.findOtherWork();
    // One that is refused now would have been refused then.
    await Promise.allSettled(commands.map((command) => this.app.send(command)));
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
    if (status?.time !== this.last?.time || this.look !== this.storedLook) void this.save();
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
        const covered = this.inFlight.length;
        const draft = await simulation.call({ type: 'draft', mostSpheres: MOST_SPHERES });
        this.inFlight.splice(0, covered);
        this.last = { opening: state.current.opening, draft, time: state.current.status?.time ?? 0 };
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
    this.adopt();
    if (this.store()) this.onWork?.();
    if (isNew) this.findOtherWork();
    if (this.timer === undefined) this.catchUp();
  }

  private adopt(): void {
    if (this.id === undefined)
      this.ids.set(this.app.state.current.opening, Math.random().toString(36).slice(2));
  }

  /** For a page that may be closing: stores the last state, with what has been done since. */
  private storeAtOnce(): void {
    const { last, inFlight } = this;
    const { state, scenes } = this.app;
    if (last?.opening !== state.current.opening) return;
    const commands = last.draft ? commandsAfter(last.draft, inFlight) : [];
    const isRebuilt = changesOption(inFlight);
    if (!isRebuilt && commands.length === 0) {
      if (this.look !== this.storedLook) this.store();
      return;
    }
    this.adopt();
    this.store({
      setup: scenes.wanted,
      fragment: location.hash,
      ...(isRebuilt ? { scene: undefined } : { commands }),
    });
  }

  /** Says whether the work on the table is now stored. */
  private store(latest: Partial<Work> = {}): boolean {
    const { id, last } = this;
    const { opening, paused, setup, status } = this.app.state.current;
    if (id === undefined || last?.opening !== opening) return false;
    this.storedLook = this.look;
    const scene = last.draft ? { ...last.draft.scene, view: this.app.scenes.view } : undefined;
    if (!scene && status?.edited) this.warn('This scene is too large to autosave in full.');
    if (!scene && !setup.preset) return false;
    const stored = storeWork({ version: 1, id, paused, setup, scene, ...latest });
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
