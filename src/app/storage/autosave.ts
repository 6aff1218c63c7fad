import type { Gesture } from '../../document/commands/hands.ts';
import { type Draft, type LateEdit, MOST_DRAFTED_SPHERES } from '../../document/drafts/draft.ts';
import { mayLeave, type SceneControl } from '../../editor/scenes/scene-control.ts';
import { newStroke } from '../../editor/scenes/strokes.ts';
import { type Core, reasonOf } from '../../editor/state/core.ts';
import type { Call, Loaded, Notice } from '../../runtime/protocol/messages.ts';
import { hasEdited, type Reply } from '../../runtime/protocol/requests.ts';
import { newKey, type SceneDatabase, type Summary } from './database.ts';
import { draftOfPreset, writeJournal } from './journal.ts';
import { attempt } from './local.ts';
import { Opening, Slot } from './slots.ts';
import { isWork, type Note, Trail } from './trail.ts';

/** A scene whose time or view has moved on is saved this often, or more rarely if it is large. */
const BETWEEN_EDITS = { leastMs: 2000, perSphereMs: 0.2 };
/** The wait after a save: so that a large scene keeps running, and a slider does not save its every value. */
const REST = { perSphereMs: 0.02, inStrokeMs: 250 };

const STORAGE_FAILED = 'this browser’s storage is full or blocked';
const TOO_LARGE = `this scene has over ${MOST_DRAFTED_SPHERES.toLocaleString('en')} spheres`;

/** Keeps each document in the database: right behind every edit, and now and then while it runs. */
export class Autosave {
  /** Hears that the document on the table, or what is kept of it, may have changed. */
  onChange: (() => void) | null = null;
  private readonly openings = new Map<number, Opening>();
  /** On this channel, a tab names each scene that it begins to edit. */
  private readonly tabs = attempt(() => new BroadcastChannel('carom.editing'));
  private readonly trail = new Trail();
  /** The keys of the drafts that have been spared for the trail. */
  private readonly spared = new Set<string>();
  /** All that hands do until the last of them lets go is one step of undo. */
  private readonly hold = { held: new Set<string>(), stroke: 0 };
  private serial = 0;
  /** Calls under way that may put another document on the table. */
  private departures = 0;
  private saving: Promise<void> | null = null;
  /** Whether something has happened since the save that is under way was asked for. */
  private wanted = false;
  /** Whether a script has edited since the last save, as it may on every frame. */
  private isScripted = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly core: Core,
    private readonly scenes: SceneControl,
    private readonly database: SceneDatabase,
  ) {
    core.simulation.onSend = (message, answer): void => this.hear(message, answer);
    scenes.onLeave = (): void => void this.saveNow();
    core.state.watch(['pendingLoads', 'paused'], () => this.saveSoon());
    this.tabs?.addEventListener('message', ({ data }) => this.keepApart(data));
    core.signal.addEventListener('abort', () => {
      clearTimeout(this.timer);
      this.tabs?.close();
    });
    this.keepUp();
  }

  /** The opening of the document on the table. */
  get opening(): Opening {
    return this.openingOf(this.core.state.current.scene.id);
  }

  /** The slot that goes on from this save, if this tab has had it open. */
  slotOf(summary: Summary): Slot | undefined {
    return [...this.openings.values()].find(({ slot }) => slot.holds(summary))?.slot;
  }

  /** The ids of this tab's documents that are saved there. */
  documentsIn(slot: Slot | undefined): number[] {
    return [...this.openings].flatMap(([id, opening]) => (opening.slot === slot ? id : []));
  }

  /** The document on the table has just been opened from this save. */
  adopt(summary: Summary, { lateEdits = [] }: Draft): void {
    const slot = this.slotOf(summary) ?? new Slot(summary.id);
    this.opening.slot = slot;
    slot.adopt(summary);
    slot.stamp = lateEdits.length > 0 ? null : this.stamp;
    this.trail.restart(this.serial, { source: summary.key, count: summary.count ?? 0 });
  }

  /** Saves what is not yet saved, without a rest. Never rejects. */
  async saveNow(): Promise<void> {
    if (this.departures === 0 && this.isDue) await this.save();
  }

  /** Writes a journal, since the page may be closing. */
  leaveJournal(): void {
    const { scene, status } = this.core.state.current;
    const { slot, notes, place, writer } = this.opening;
    if (!status || !this.isDue || slot.hasFailed || slot.shortfall) return;
    if (!slot.resumes && !notes.some(isWork) && !this.scenes.viewing.isChanged) return;
    const { id, ...metadata } = { ...scene, view: this.scenes.viewing.current({ withPause: true }) };
    const recipe = slot.writer === null && status.recipe.preset ? status.recipe : undefined;
    const [{ keys }, { count }] = [slot, status];
    const journal = { place, keys, metadata, notes, recipe, count, time: this.time, leftAt: Date.now() };
    writeJournal(writer, journal);
    // If there is no room for this one, the first stays.
    const past = { bases: this.trail.bases, notes: this.trail.notes };
    if (notes.some(({ way }) => way)) writeJournal(writer, { ...journal, past });
  }

  private openingOf(id: number): Opening {
    const opening = this.openings.get(id) ?? new Opening();
    this.openings.set(id, opening);
    return opening;
  }

  private get look(): string {
    const { name, description, reading, keptRuns } = this.core.state.current.scene;
    const runs = keptRuns?.map(({ paths, ...run }) => run);
    const view = this.scenes.viewing.current({ withPause: true });
    return JSON.stringify([name, description, reading, runs, view]);
  }

  private get moment(): string {
    const { era, edits, time } = this.core.state.current.status ?? {};
    return `${era} ${edits} ${time}`;
  }

  /** The run's clock. It is unknown while the worker has yet to answer a call that sets it back. */
  private get time(): number | undefined {
    const isRestarting = this.opening.notes.some(
      ({ edit, added }) => edit?.type !== 'edit' && edit?.type !== 'gesture' && !added,
    );
    return isRestarting ? undefined : this.core.state.current.status?.time;
  }

  private get stamp(): string {
    return this.moment + this.look;
  }

  /** A preset that is only looked at is never saved. Another scene is saved once, for edits to build on. */
  private get isDue(): boolean {
    const { scene, status } = this.core.state.current;
    const { slot, notes } = this.opening;
    if (scene.id === 0 || (slot.isDeleted && !notes.some(isWork))) return false;
    if (notes.length > 0) return true;
    if (slot.resumes || this.scenes.viewing.isChanged) return slot.stamp !== this.stamp;
    return slot.stamp === null && !status?.recipe.preset;
  }

  private hear(message: Call | Notice, answer?: Promise<unknown>): void {
    switch (message.type) {
      case 'gesture':
        this.noteGesture(message.gesture);
        break;
      case 'load':
      case 'restore':
      case 'rebuild':
      case 'reset':
      case 'startFromHere':
      case 'retitle':
      case 'edit':
        if (message.type !== 'edit' && message.type !== 'retitle' && mayLeave(message))
          this.depart(message, answer as Promise<Loaded | null>);
        else this.noteCall(message as LateEdit, answer as Promise<unknown>);
        break;
      case 'revise':
        this.noteWork();
        break;
      case 'rename':
        this.trail.restart(this.serial);
        break;
      case 'script':
        answer?.then(
          (replies) => {
            if (!hasEdited(message.requests, replies as Reply[])) return;
            this.isScripted = true;
            this.trail.restart(this.serial);
            this.opening.slot.stamp = null;
            this.noteWork();
          },
          () => undefined,
        );
        break;
      case 'step':
      case 'stepBack':
      case 'seek':
      case 'runToCollision':
      case 'skipToRest':
        answer?.then(
          () => this.saveSoon(),
          () => undefined,
        );
    }
  }

  private note(what: Pick<Note, 'edit' | 'way' | 'stroke'>): Note {
    const note: Note = { ...what, serial: ++this.serial, time: this.time };
    this.opening.notes.push(note);
    this.trail.notes.push(note);
    if (isWork(note)) this.beginWork();
    return note;
  }

  /** Drops the note of a call that came to nothing. */
  private forget(note: Note | null, opening: Opening): void {
    for (const holder of [opening, this.trail]) holder.notes = holder.notes.filter((other) => other !== note);
  }

  private noteGesture(gesture: Gesture): void {
    const { paused } = this.core.state.current;
    const { hold } = this;
    const subject = `${gesture.on} ${gesture.id}`;
    if (gesture.type === 'take' && hold.held.size === 0) hold.stroke = newStroke();
    if (gesture.type === 'take') hold.held.add(subject);
    if (gesture.type === 'move' || (gesture.type === 'letGo' && gesture.velocity && !paused))
      this.note({ edit: { type: 'gesture', gesture, paused }, stroke: hold.stroke });
    if (gesture.type !== 'letGo') return;
    hold.held.delete(subject);
    // A drag is saved when it ends.
    this.saveSoon();
  }

  /** Marks the scene as edited by work that no journal can hold. */
  private noteWork(): void {
    this.beginWork();
    Object.assign(this.opening.slot, { edited: true, resumes: true, isDeleted: false, revision: newKey() });
    this.saveSoon();
  }

  private beginWork(): void {
    const { opening } = this;
    if (!opening.isWorkedOn) this.tabs?.postMessage(opening.slot.id);
    opening.isWorkedOn = true;
  }

  /** The other tab's next save replaces the one that it opened. What was made here gets a save of its own. */
  private keepApart(id: string): void {
    const { slot, isWorkedOn } = this.opening;
    if (slot.id !== id || !isWorkedOn) return;
    slot.stamp = null;
    this.saveSoon();
  }

  private async noteCall(edit: LateEdit, answer: Promise<unknown>): Promise<void> {
    // Behind a load, it is not yet known which document the edit is to.
    const { opening, serial } = this;
    const what = { edit, stroke: 'stroke' in edit ? edit.stroke : undefined };
    const early = this.departures === 0 ? this.note(what) : null;
    this.saveSoon();
    const outcome = await answer.catch(() => null);
    const isOvertaken = !early && this.trail.notes.some((note) => note.serial > serial && note.way);
    if (outcome === null) this.forget(early, opening);
    else (early ?? this.note(what)).added = Array.isArray(outcome) ? outcome : [];
    if (isOvertaken) this.trail.restart(this.serial);
    this.saveSoon();
  }

  private async depart(call: Call, answer: Promise<Loaded | null>): Promise<void> {
    const { opening, trail } = this;
    // A stroke is taken back only if it is the latest.
    const restores =
      call.type === 'restore' && (call.stroke === undefined || call.stroke === trail.notes.at(-1)?.stroke);
    const note = restores ? this.note({ edit: null, way: call.way }) : null;
    const { serial } = this;
    this.departures++;
    const loaded = await answer.catch(() => null);
    this.departures--;
    if (!loaded) return this.forget(note, opening);
    const { id, warnings: _, ...metadata } = loaded;
    const { recipe } = this.core.state.current.status ?? {};
    const isKept = call.type === 'restore' || (call.type === 'load' && 'draft' in call.source);
    const isNewPreset = !isKept && recipe?.preset && serial === this.serial;
    this.hold.held.clear();
    if (note) note.added = [];
    const start = isNewPreset ? { source: draftOfPreset(metadata, recipe), count: 0 } : undefined;
    if (!note || this.openingOf(id) !== opening) trail.restart(this.serial, start);
    const { slot } = this.openingOf(id);
    slot.edited ||= call.type === 'rebuild';
    if (call.type === 'restore') slot.revision = newKey();
    // A file that the user chose has a title, and no address to open it from again.
    slot.resumes ||= slot.edited || (call.type === 'load' && 'title' in call.source);
    this.saveSoon();
  }

  private keepUp(): void {
    for (const opening of this.openings.values()) if (opening.slot.hasFailed) void this.flush(opening);
    this.saveSoon();
    const count = Math.min(this.core.state.current.status?.count ?? 0, MOST_DRAFTED_SPHERES);
    const waitMs = Math.max(BETWEEN_EDITS.leastMs, count * BETWEEN_EDITS.perSphereMs);
    this.timer = setTimeout(() => this.keepUp(), waitMs);
  }

  private saveSoon(): void {
    const { state, signal } = this.core;
    const saveWhileDue = async (): Promise<void> => {
      // So that the draft is asked for behind the message that is being sent.
      await Promise.resolve();
      while (this.wanted && !signal.aborted && state.current.pendingLoads === 0 && this.isDue) {
        this.wanted = false;
        const inStroke =
          this.isScripted ||
          this.opening.notes.some(({ edit }) => edit && 'stroke' in edit && edit.stroke !== undefined);
        this.isScripted = false;
        const count = await this.save();
        const restMs = Math.max(count * REST.perSphereMs, inStroke ? REST.inStrokeMs : 0);
        if (restMs > 4) await new Promise((resolve) => setTimeout(resolve, restMs));
      }
      this.saving = null;
    };
    this.wanted = true;
    this.saving ??= saveWhileDue();
    if (state.current.pendingLoads === 0) this.tell();
  }

  /** Returns the number of spheres that it saved. */
  private async save(): Promise<number> {
    const { state } = this.core;
    const { opening, look, serial: covered } = this;
    const { slot } = opening;
    const { isChanged } = this.scenes.viewing;
    const draft = await this.scenes.read({ type: 'draft' }).catch((error) => {
      if (slot.edited || opening.isWorkedOn) slot.shortfall = reasonOf(error);
      this.tell();
    });
    if (!draft) return 0;
    const isHandled = draft.byHand || draft.thrown;
    const hasWork = opening.notes.some(
      (note) => note.serial <= covered && isWork(note) && (note.edit?.type !== 'gesture' || isHandled),
    );
    slot.edited ||= hasWork;
    if (slot.edited) this.core.state.update({ hasOwnScenes: true });
    if (hasWork) slot.revision = newKey();
    slot.isDeleted &&= !hasWork;
    slot.resumes ||= slot.edited || isChanged;
    slot.stamp = this.moment + look;
    const { preset } = draft.recipe;
    slot.shortfall = !draft.scenes && slot.edited && (isHandled || !preset) ? TOO_LARGE : null;
    const isWorthKeeping = draft.scenes ? slot.resumes || !preset : slot.resumes && preset && !draft.byHand;
    if (!isWorthKeeping || slot.isDeleted) {
      if (slot.edited) this.trail.restart(this.serial);
      opening.notes = opening.notes.filter(({ serial }) => serial > covered);
      this.tell();
      return 0;
    }
    const { id, edited, resumes, revision } = slot;
    const { writer } = opening;
    const count = draft.scenes?.present.spheres.length ?? state.current.status?.count;
    const { name } = draft.metadata;
    const savedAt = Date.now();
    const summary = { key: '', id, writer, covered, revision, savedAt, name, count, edited, resumes };
    slot.unstored = { summary, draft };
    await this.flush(opening);
    return draft.scenes?.present.spheres.length ?? 0;
  }

  private async flush(opening: Opening): Promise<void> {
    const { slot } = opening;
    const covered = slot.unstored?.summary.covered ?? 0;
    const { keys } = this.trail;
    const stored = await slot.flush(this.database, keys);
    for (const key of keys) this.spared.add(key);
    if (opening === this.opening) {
      if (stored) this.trail.addSave(stored.key, stored.covered, stored.count ?? 0);
      else this.trail.restart(this.serial);
    }
    this.dropSpares();
    // A draft that failed is tried again, and holds these too.
    opening.notes = opening.notes.filter(({ serial }) => serial > covered);
    if (stored && opening.notes.length === 0) writeJournal(opening.writer);
    this.tell();
  }

  /** Drops the spared drafts that the trail no longer needs. What cannot be dropped now is at the next start. */
  private dropSpares(): void {
    const { keys } = this.trail;
    const spent = [...this.spared].filter((key) => !keys.includes(key));
    for (const key of spent) this.spared.delete(key);
    if (spent.length > 0) this.database.dropSpares(spent).catch(() => undefined);
  }

  private tell(): void {
    if (this.core.signal.aborted) return;
    const hasFailed = [...this.openings.values()].some(({ slot }) => slot.hasFailed && slot.edited);
    const reason = hasFailed ? STORAGE_FAILED : this.opening.slot.shortfall;
    this.core.state.update({ warning: reason && `Your work is not being kept: ${reason}.` });
    this.onChange?.();
  }
}
