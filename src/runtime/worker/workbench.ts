import { type Command, isBuilding } from '../../document/commands/commands.ts';
import { type Gesture, shortcutOf } from '../../document/commands/hands.ts';
import type { LateEdit } from '../../document/drafts/draft.ts';
import { Renumbering } from '../../document/drafts/renumbering.ts';
import { bookmarkOf, type Document, type DocumentInfo, type Edit } from '../../document/history/document.ts';
import { isAdvance, type Operation, type Outcome } from '../../document/history/entry.ts';
import { withOption } from '../../document/history/recipe.ts';
import { UndoStack } from '../../document/history/undo-stack.ts';
import { followRecipe, newShell, type OnStage, openScene, reset, startFrom } from '../../document/opening.ts';
import { isAtRest, nextSphereId } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { CaromError } from '../../scene/error.ts';
import type { Restart } from '../protocol/messages.ts';
import { STEPS_PER_SECOND } from './clock.ts';
import { Reporter } from './reporter.ts';
import { Session } from './session.ts';

/** A search for a hit covers ten seconds of play frame by frame, and then ten minutes by the second. */
const SEARCH_SLICES = [...Array<number>(600).fill(1 / 60), ...Array<number>(590).fill(1)];
const SEARCH_BUDGET_MS = 1500;
/** The most simulated seconds that are skipped on a table that does not stop. */
const LONGEST_SKIP = 60;
/** An opening computes for this long at most to reach the moments of its late edits, and then makes them early. */
const CATCH_UP_BUDGET_MS = 1500;
/** A script's building is one step of undo until it has built nothing for this long. */
const SCRIPT_STROKE_MS = 1000;
/** Seconds. */
const SAME_MOMENT = 1e-9;

/** The spheres that the world has had, and has no more. */
function countGone(world: World): number {
  return nextSphereId(world) - world.count;
}

/** The document on the table, and the ways to change it that can be undone. */
export class Workbench {
  session: Session;
  readonly undoStack = new UndoStack();
  buildingDrops = 0;
  private hasOpened = false;
  /** The stroke of the latest edit, which more calls may join. */
  private stroke: number | undefined;
  /** The moment before a script began to build, and when it last did. */
  private scriptStroke: { before: Document; builtMs: number } | null = null;
  /** The moment before a sphere or a piston was taken, until the hand turns out to be more than a click. */
  private taken: { before: Document; hasActed: boolean } | null = null;

  constructor(
    private readonly now: () => number,
    readonly reporter = new Reporter(),
  ) {
    this.session = new Session(openScene(), now, this.reporter);
    // The empty table that stands in until the first load is not worth showing.
    this.session.hasNewFrame = false;
  }

  get document(): Document {
    return this.session.document;
  }

  /** Changes the metadata of the document on the table, or of one that undo or redo can reach. */
  revise(id: number, changes: Partial<DocumentInfo>): void {
    for (const { info } of [this.document, ...this.undoStack.all])
      if (info.id === id) Object.assign(info, changes);
  }

  open(document: Document): void {
    if (this.hasOpened) this.replace(document);
    else this.session = new Session(document, this.now, this.reporter);
    this.hasOpened = true;
    this.scriptStroke = null;
  }

  /** Returns the ids of what was added. */
  apply(commands: Command[], stroke?: number, isReply = false): number[] {
    const { session } = this;
    const joins = this.beginEdit(stroke) || isReply;
    const before = joins && commands.length === 1 ? null : bookmarkOf(this.document);
    const { present } = session.run;
    const takeBack = this.reporter.mark();
    try {
      const added = commands.flatMap((command) => session.apply(command));
      if (before && !joins && session.run.present !== present) this.noteEdit(before, stroke);
      return added;
    } catch (error) {
      if (before && session.run.present !== present) {
        takeBack();
        this.resume(before);
      }
      throw error;
    }
  }

  /** Motion from a script is no step of undo, like the passing of time, unless it cuts a recorded future. */
  applyForScript(action: Operation): Outcome {
    const builds = !isAdvance(action) && isBuilding(action);
    const { scriptStroke } = this;
    const beginsStroke = builds && (!scriptStroke || this.now() - scriptStroke.builtMs > SCRIPT_STROKE_MS);
    const before = beginsStroke || this.session.run.rewound ? bookmarkOf(this.document) : null;
    const outcome = this.session.applyForScript(action);
    // To take a click back would now take this back too.
    this.settleHand();
    if (this.taken) this.taken.before = bookmarkOf(this.document);
    const start = before ?? scriptStroke?.before;
    if (builds && start) this.scriptStroke = { before: start, builtMs: this.now() };
    if (before) {
      this.undoStack.noteEdit(before);
      this.stroke = undefined;
    }
    return outcome;
  }

  /** Earlier bookmarks keep the old words. */
  retitle({ name, description }: Edit & { type: 'retitle' }): DocumentInfo {
    const { document } = this;
    this.settleHand();
    this.undoStack.noteEdit(bookmarkOf(document));
    this.stroke = undefined;
    document.info = {
      ...document.info,
      ...(name !== undefined && { name: name || undefined }),
      ...(description !== undefined && { description: description || undefined, described: undefined }),
    };
    return document.info;
  }

  /** Begins a new run. Says whether it did: a rebuild that would drop work needs leave to. */
  restart(edit: Restart, onStage: OnStage, warnings: string[] = []): boolean {
    const { document } = this;
    const { recipe, byHand } = document.run.last.setup;
    if (edit.type === 'reset') this.replace(reset(document, warnings), edit.stroke);
    else if (edit.type === 'startFromHere') this.replace(startFrom(document, this.session.world));
    else if (!recipe.preset) throw new CaromError(`only a preset has the option ${edit.option}`);
    else if (byHand && !edit.dropsWork) return false;
    else {
      // What was built by hand stays behind in a document of its own.
      const shell = byHand ? newShell(document.info, null) : document;
      const wanted = withOption(recipe, edit.option, edit.value);
      this.replace(followRecipe(wanted, onStage, { shell, warnings }), edit.stroke);
    }
    return true;
  }

  /** Makes the edits that a closing page left over, as a part of the opening. */
  catchUp(edits: LateEdit[], onStage: OnStage): void {
    const bench = new Workbench(this.now, this.reporter);
    bench.session = this.session;
    const takeBack = this.reporter.mark();
    const deadlineMs = this.now() + CATCH_UP_BUDGET_MS;
    // Sources take ids too, so what is added now may not get the id that it had.
    const renumbering = new Renumbering();
    for (const given of edits) {
      const edit = renumbering.apply(given);
      try {
        if (edit.type === 'play') bench.playUntil(edit.until, deadlineMs);
        else if (edit.type === 'gesture')
          bench.apply(shortcutOf(edit.gesture, edit.paused, bench.session.world));
        else if (edit.type === 'edit')
          renumbering.learn(edit.commands, edit.added ?? [], bench.apply(edit.commands));
        else if (edit.type === 'retitle') bench.retitle(edit);
        else bench.restart(edit, onStage);
      } catch (error) {
        // An edit that is refused now would have been refused then.
        if (!(error instanceof CaromError)) throw error;
      }
    }
    this.session = bench.session;
    takeBack();
  }

  /** All that a hand does from taking hold to letting it go is one edit. A click is none, and is taken back. */
  gesture(gesture: Gesture, paused: boolean): void {
    const { session } = this;
    if (gesture.type === 'take' && session.hands.count === 0) {
      this.settleHand();
      this.taken = { before: bookmarkOf(this.document), hasActed: false };
    }
    const commands = session.hands.interpret(gesture, paused);
    this.act(commands);
    if (gesture.type === 'take') return;
    if (gesture.type === 'move' || gesture.velocity) this.settleHand();
    if (session.hands.count > 0) return;
    if (this.taken?.hasActed) this.resume(this.taken.before);
    this.taken = null;
  }

  setPaused(paused: boolean): void {
    this.act(this.session.hands.setPaused(paused));
  }

  /** Says whether there was anything to undo or redo. */
  restore(way: 'undo' | 'redo'): boolean {
    this.settleHand();
    const bookmark = this.undoStack.exchange(way, this.document);
    if (bookmark === this.scriptStroke?.before) this.scriptStroke = null;
    if (bookmark) this.resume(bookmark);
    return bookmark !== undefined;
  }

  /** Undoes the latest edit for good, if it is of this stroke. Says whether it was. */
  takeBack(stroke: number): boolean {
    const bookmark = stroke === this.stroke ? this.undoStack.takeLatest() : undefined;
    if (bookmark) this.resume(bookmark);
    return bookmark !== undefined;
  }

  /** Goes to the next hit, or stays put if none comes soon. `speed` is the playback speed. */
  runToCollision(speed: number): void {
    const { time } = this.session.world;
    const gone = countGone(this.session.world);
    const before = bookmarkOf(this.document);
    const takeBack = this.reporter.mark();
    if (this.search(Math.max(1, speed))) return;
    takeBack();
    const { world } = this.session;
    this.resume(before);
    const pocketed = countGone(world) - gone;
    this.session.found = { atRest: isAtRest(world), searchedSeconds: world.time - time, pocketed };
  }

  /** Takes the very steps that playing would, so that a shot ends as its preview showed. They make no sound. */
  skipToRest(stepSeconds: number): void {
    const { session } = this;
    const deadlineMs = this.now() + SEARCH_BUDGET_MS;
    const until = session.world.time + LONGEST_SKIP;
    while (!isAtRest(session.world) && session.world.time < until && this.now() < deadlineMs)
      session.step(stepSeconds);
    for (const observer of this.reporter.observers) observer.forget();
    session.jump();
  }

  /** Takes the steps of normal speed, so that a run that was played at that speed comes out the same. */
  private playUntil(time: number, deadlineMs: number): void {
    const { session } = this;
    const step = 1 / STEPS_PER_SECOND;
    while (time - session.world.time > SAME_MOMENT && this.now() < deadlineMs) {
      const left = time - session.world.time;
      session.step(left > step - SAME_MOMENT ? step : left);
    }
  }

  private search(stride: number): boolean {
    const { session } = this;
    const deadlineMs = this.now() + SEARCH_BUDGET_MS;
    while (session.run.rewound) {
      if (session.stepToCollision(0)) return true;
      if (this.now() > deadlineMs) return false;
    }
    for (const seconds of SEARCH_SLICES) {
      if (session.stepToCollision(seconds * stride)) return true;
      if (isAtRest(session.world) || this.now() > deadlineMs) return false;
    }
    return false;
  }

  private act(commands: Command[]): void {
    for (const command of commands) this.session.apply(command);
    if (this.taken && commands.length > 0) this.taken.hasActed = true;
  }

  /** What the hand has done so far can no longer be a click. */
  private settleHand(): void {
    if (this.taken?.hasActed) this.noteEdit(this.taken.before);
  }

  /** Says whether the edit joins the one before. */
  private beginEdit(stroke: number | undefined): boolean {
    this.settleHand();
    return stroke !== undefined && stroke === this.stroke && !this.session.run.rewound;
  }

  private replace(document: Document, stroke?: number): void {
    const before = this.document;
    const joins = this.beginEdit(stroke);
    this.session = new Session(document, this.now, this.reporter);
    if (!joins) this.noteEdit(before, stroke);
  }

  private noteEdit(before: Document, stroke?: number): void {
    if (before.era === this.document.era && before.run.hasBuildingAhead) this.buildingDrops++;
    this.undoStack.noteEdit(before);
    this.stroke = stroke;
    this.taken = null;
  }

  /** Uses the bookmark up. */
  private resume(bookmark: Document): void {
    this.session = new Session(bookmark, this.now, this.reporter);
    this.stroke = undefined;
    this.taken = null;
  }
}
