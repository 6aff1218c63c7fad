import { isAtRest } from '../../engine/readout.ts';
import { isAdvance } from '../history/recording.ts';
import { runOf, UndoStack } from '../history/undo-stack.ts';
import type { Command } from '../protocol/commands.ts';
import type { LoadCall, LoadStage, Restored, SceneInfo, SceneSource } from '../protocol/messages.ts';
import type { Gesture } from './hands.ts';
import { type Bookmark, Session } from './session.ts';

/** While time runs, a longer gap than this ends a run of like changes. */
const RUN_GAP_MS = 1000;
/** A search for a hit covers ten seconds of play frame by frame, and then ten minutes by the second. */
const SEARCH_SLICES = [...Array<number>(600).fill(1 / 60), ...Array<number>(590).fill(1)];
const SEARCH_BUDGET_MS = 1500;

/** The session on the table, and the ways to change it that can be undone. */
export class Workbench {
  session: Session;
  readonly undoStack = new UndoStack();
  private hasLoaded = false;
  /** The latest edit, if more changes like it may join it. */
  private run: { name: string; endMs: number; time: number } | null = null;
  /** The moment before a sphere was taken, until the hand turns out to be more than a click. */
  private taken: { before: Bookmark | null } | null = null;

  constructor(private readonly now: () => number) {
    this.session = Session.load({ source: { scene: {} }, commands: [] }, now);
    // The empty table that stands in until the first load is not worth showing.
    this.session.hasNewFrame = false;
  }

  load(call: LoadCall & { source?: SceneSource }, onStage: (stage: LoadStage) => void): SceneInfo {
    const load = (): void => {
      const source = call.source ?? this.session.origin.source;
      this.session = Session.load({ ...call, source }, this.now, onStage);
    };
    if (this.hasLoaded) this.edit(call.run, load);
    else load();
    this.hasLoaded = true;
    return this.session.origin.info;
  }

  command(command: Command, note: unknown): number | undefined {
    const result = this.edit(runOf(command), () => this.session.apply(command));
    this.session.edited = true;
    if (note !== undefined) this.session.note = note;
    return result;
  }

  /** All that a hand does from taking a sphere to letting it go is one edit. */
  gesture(gesture: Gesture, paused: boolean): void {
    const { session } = this;
    if (gesture.type === 'take') this.taken ??= { before: session.bookmark() };
    const commands = session.hands.interpret(gesture, paused);
    for (const command of commands) session.apply(command);
    const isDeliberate = gesture.type === 'move' || (gesture.type === 'letGo' && gesture.velocity);
    if (isDeliberate && commands.length > 0) {
      if (this.taken) this.noteEdit(this.taken.before);
      session.edited = true;
    }
    if (gesture.type === 'letGo') this.taken = null;
  }

  /** Null if there is nothing that way. */
  restore(way: 'undo' | 'redo'): Restored | null {
    const bookmark = this.undoStack.exchange(way, this.session.bookmark());
    if (!bookmark) return null;
    this.session = Session.resume(bookmark, this.now);
    this.run = this.taken = null;
    return { info: bookmark.origin.info, note: bookmark.note };
  }

  /**
   * Goes to the next hit, or stays put if none comes soon. From the past it follows the recorded commands,
   * and stopping between two steps then starts a new future. `speed` is the playback speed.
   */
  runToCollision(speed: number): void {
    const { session } = this;
    const { time } = session.world;
    const before = session.bookmark();
    const { rewound } = session.past;
    if (this.search(Math.max(1, speed))) {
      if (rewound) this.noteEdit(before);
      return;
    }
    if (before) this.session = Session.resume(before, this.now);
    this.session.inspection = {
      hit: null,
      atRest: isAtRest(session.world),
      searchedSeconds: session.world.time - time,
    };
  }

  private search(stride: number): boolean {
    const { session } = this;
    const deadlineMs = this.now() + SEARCH_BUDGET_MS;
    for (const action of session.past.cutFuture()) {
      if (!isAdvance(action)) session.record(action);
      else if (session.stepToCollision(action.seconds)) return true;
      if (this.now() > deadlineMs) return false;
    }
    session.releaseStrayHands();
    for (const seconds of SEARCH_SLICES) {
      if (session.stepToCollision(seconds * stride)) return true;
      if (isAtRest(session.world) || this.now() > deadlineMs) return false;
    }
    return false;
  }

  /** Makes a change that undo can take back. It joins the edit before if both belong to the run `name`. */
  private edit<Result>(name: string | undefined, change: () => Result): Result {
    const { run, session } = this;
    const joins =
      run !== null &&
      run.name === name &&
      !session.past.rewound &&
      (session.world.time === run.time || this.now() - run.endMs < RUN_GAP_MS);
    const before = joins ? null : session.bookmark();
    const result = change();
    if (!joins) this.noteEdit(before);
    if (name !== undefined) this.run = { name, endMs: this.now(), time: this.session.world.time };
    return result;
  }

  private noteEdit(before: Bookmark | null): void {
    this.undoStack.noteEdit(before);
    this.run = this.taken = null;
  }
}
