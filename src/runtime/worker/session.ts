import { type Command, isBuilding, makesJump, mayFailHalfway } from '../../document/commands/commands.ts';
import { Hands } from '../../document/commands/hands.ts';
import { fitted, idsAdded } from '../../document/commands/part-commands.ts';
import { captionOf } from '../../document/history/caption.ts';
import type { Document, ReaderSettings } from '../../document/history/document.ts';
import { type Entry, hasRun, isAdvance, type Operation, type Outcome } from '../../document/history/entry.ts';
import { withMemory } from '../../document/history/memory.ts';
import type { Recording } from '../../document/history/recording.ts';
import { worldAt } from '../../document/history/setup.ts';
import {
  type Census,
  countFreeSpheres,
  meanKineticEnergy,
  takeCensus,
} from '../../document/readings/census.ts';
import type { SelectionWatch } from '../../document/readings/selection-watch.ts';
import { SourceGauge } from '../../document/readings/source-gauge.ts';
import { hasSpin, isAtRest, readSettings, revisions, usesSpin } from '../../engine/readout.ts';
import type { Collision } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { withAccess } from '../../scene/access.ts';
import type { Scene, SphereChanges } from '../../scene/types.ts';
import type { FramePacket } from '../protocol/frame.ts';
import type { CoreStatus } from '../protocol/messages.ts';
import { FrameWriter } from './frame-writer.ts';
import { Reporter } from './reporter.ts';

/** Replay is this close to the time asked for when it has caught up, as a share of a step. */
const CAUGHT_UP = 1e-6;

/** What takes a pass over all spheres to learn. It holds until an edit, or until spheres come or go. */
interface Survey {
  census: Census;
  freeCount: number;
  /** The revision of the spheres' traits that the survey is of. */
  revision: number;
}

/** A search for a hit that has found none. */
export interface NoHit {
  atRest: boolean;
  searchedSeconds: number;
  /** How many spheres leave the table meanwhile. */
  pocketed: number;
}

/** A sphere that spins on the spot goes nowhere, but its picture changes. */
function looksStill(world: World): boolean {
  return isAtRest(world) && !(hasSpin(world) && world.measure().spinEnergy > 0);
}

/** A document on the table: its world, every change to which is recorded, and what is read from it. */
export class Session {
  readonly run: Recording;
  world: World;
  hands: Hands;
  frames: FrameWriter;
  /** Whether the world looks different from the last frame taken. */
  hasNewFrame = true;
  /** What the last search for a hit found. It holds until the world next changes. */
  found: Collision | NoHit | null = null;
  private sources = new SourceGauge();
  private jumped = true;
  private survey: Survey | null = null;
  /** Whether a hand from the recording may still be holding a sphere or a piston. */
  private mayHaveStrayHands = true;
  /** Simulated seconds that replay has been asked for and has not yet covered. */
  private replayOwed = 0;

  /** The session goes on with the document's own run. `now` gives milliseconds, by which checkpoints are spaced. */
  constructor(
    readonly document: Document,
    private readonly now: () => number,
    private readonly reporter = new Reporter(),
  ) {
    reporter.forgetMotion();
    this.run = document.run;
    this.world = this.run.rebuild();
    this.hands = new Hands(this.world);
    this.frames = new FrameWriter(this.world);
  }

  /** Starts a new future, unless the command is refused. Returns the ids of what it has added. */
  apply(wanted: Command): number[] {
    const command = wanted.type === 'add' || wanted.type === 'move' ? fitted(this.world, wanted) : wanted;
    if (!command) return [];
    try {
      this.record(withMemory(command, this.run.present.setup.memory ?? {}, this.world));
    } catch (error) {
      if (mayFailHalfway(command)) this.travel(() => this.run.rebuild());
      throw error;
    }
    this.releaseStrayHands();
    return command.type === 'add' ? Object.values(idsAdded(this.world, command)).flat() : [];
  }

  /** Does just what `World` does. Scripts edit on every frame, so the picture jumps only where it has to. */
  applyForScript(action: Operation): Outcome {
    const { jumped } = this;
    if (isAdvance(action)) this.releaseStrayHands();
    const outcome = this.record(action);
    if (!isAdvance(action)) this.hands.noteScripted(action);
    this.releaseStrayHands();
    this.jumped = jumped || isAdvance(action) || this.displacesSpheres(action);
    return outcome;
  }

  /** Lets time pass. A recorded future is replayed in its own steps, whatever their length. */
  play(seconds: number): void {
    if (!this.run.rewound) {
      this.step(seconds);
      return;
    }
    this.replayOwed += seconds;
    while (this.run.rewound && this.replayOwed > seconds * CAUGHT_UP) {
      const { time } = this.world;
      this.step(seconds);
      this.replayOwed -= this.world.time - time;
    }
  }

  /** One step: the next recorded one with the commands that followed it, or else a new one of this length. */
  step(seconds: number): void {
    if (this.run.rewound) {
      this.replayCommands();
      if (this.run.upcoming) this.replay();
      this.replayCommands();
    } else {
      this.releaseStrayHands();
      this.record({ type: 'step', seconds });
    }
  }

  /**
   * Looks for a hit in the next recorded action, or else for this long. If there is one, the world stands at
   * it, and `found` has it. The recorded future stays as it is.
   */
  stepToCollision(seconds: number): boolean {
    if (!this.run.rewound) this.releaseStrayHands();
    const hit = this.run.rewound
      ? this.replayToCollision()
      : this.record({ type: 'stepToCollision', seconds });
    this.hasNewFrame = this.jumped = true;
    if (hit) this.found = hit;
    return Boolean(hit);
  }

  /** Moves along the recording: `move` takes the present world, and returns the one to go on with. */
  travel(move: (present: World) => World): void {
    this.frames.stop();
    this.reporter.forgetMotion();
    const { edits } = this.run.present;
    const { traits } = revisions(this.world);
    this.world = move(this.world);
    this.sources = new SourceGauge();
    this.hands = new Hands(this.world);
    this.frames = new FrameWriter(this.world);
    this.hasNewFrame = this.jumped = this.mayHaveStrayHands = true;
    this.found = null;
    this.replayOwed = 0;
    if (this.run.present.edits !== edits || revisions(this.world).traits !== traits) this.survey = null;
  }

  /** Has the picture go straight to the present. */
  jump(): void {
    this.hasNewFrame = this.jumped = true;
  }

  takeFrame(): FramePacket {
    const packet = this.frames.write(!this.jumped);
    this.hasNewFrame = this.jumped = false;
    return packet;
  }

  /** This census may be a little out of date, which saves a pass over all spheres. */
  get recentCensus(): Census {
    return (this.survey ?? this.takeSurvey()).census;
  }

  /** The present state under the document's name, caption and view, or else as `reading` asks. */
  toScene(reading?: ReaderSettings): Scene {
    const { info } = this.document;
    const { name } = info;
    const { setup } = reading?.atStart ? this.run.last : this.run.present;
    const description = captionOf(info, setup.recipe);
    const world = reading?.atStart ? worldAt(setup) : this.world;
    const { view: _, name: _name, description: _description, ...scene } = world.toScene();
    const view = reading ? withAccess({ ...info.view, paused: reading.paused }, reading.access) : info.view;
    return {
      ...scene,
      ...(name !== undefined && { name }),
      ...(description !== undefined && { description }),
      ...(view && { view }),
    };
  }

  describe(
    watch: SelectionWatch,
  ): Omit<CoreStatus, 'pace' | 'stepMs' | 'buildingDrops' | 'canUndo' | 'canRedo'> {
    const { world, run } = this;
    const { setup, thrown } = run.last;
    const { census, freeCount } = this.takeSurvey();
    const measurement = run.measure(world);
    return {
      era: this.document.era,
      edits: run.present.edits,
      recipe: setup.recipe,
      edited: thrown || setup.byHand || Object.keys(setup.recipe.adjustments).length > 0,
      hasRun: hasRun(run.last),
      time: world.time,
      past: run.span,
      count: world.count,
      freeCount,
      settings: readSettings(world),
      measurement,
      census,
      meanKineticEnergy: meanKineticEnergy(world, measurement, freeCount),
      usesSpin: usesSpin(world),
      selected: watch.summarize(world, run.present.edits),
      shortfalls: this.sources.read(world),
    };
  }

  private displacesSpheres(command: Command): boolean {
    if (command.type === 'configure') return command.changes.table !== undefined;
    if (command.type !== 'set' || command.kind !== 'spheres') return false;
    const { x, y } = command.changes as SphereChanges;
    return (x ?? y) !== undefined && !this.world.get(command.ids[0]).fixed;
  }

  private takeSurvey(): Survey {
    const { world } = this;
    const revision = revisions(world).traits;
    if (this.survey?.revision !== revision)
      this.survey = { census: takeCensus(world), freeCount: countFreeSpheres(world), revision };
    return this.survey;
  }

  private record(action: Operation): Outcome {
    this.replayOwed = 0;
    return this.track(action, () => this.run.record(action, this.world, this.now));
  }

  private releaseStrayHands(): void {
    if (!this.mayHaveStrayHands) return;
    this.mayHaveStrayHands = false;
    for (const command of this.hands.releaseStrays()) this.record(command);
  }

  private replayCommands(): void {
    while (this.run.upcoming && !isAdvance(this.run.upcoming.action)) this.replay();
  }

  private replay(): Outcome {
    const { run } = this;
    // A step that was cut at a hit is taken again whole, so that the future keeps its bits.
    const cutAt = run.isOnDetour ? this.world.time : null;
    if (cutAt !== null) this.travel(() => run.skip(0));
    const takeBack = this.reporter.mark();
    const outcome = this.track((run.upcoming as Entry).action, () => run.replayNext(this.world));
    if (cutAt !== null) takeBack(cutAt);
    return outcome;
  }

  private replayToCollision(): Outcome {
    const { run } = this;
    if ((run.upcoming as Entry).action.type !== 'step') return this.replay();
    if (!run.isOnDetour) {
      const takeBack = this.reporter.mark();
      if (!this.replayHasHit()) return undefined;
      takeBack();
      this.travel(() => run.skip(-1));
    }
    const hit = this.reporter.during(this.world, () => run.stopShort(this.world));
    if (!hit) this.travel(() => run.skip(1));
    return hit;
  }

  private replayHasHit(): boolean {
    let hasHit = false;
    const stopListening = this.world.onCollision(() => {
      hasHit = true;
    });
    this.replay();
    stopListening();
    return hasHit;
  }

  /** Does an action by `work`, and notes what it has outdated. */
  private track(action: Operation, work: () => Outcome): Outcome {
    const wasAtRest = isAdvance(action) && looksStill(this.world);
    if (isAdvance(action) && !wasAtRest) this.frames.noteWaypoint();
    const outcome = isAdvance(action)
      ? this.reporter.during(this.world, work)
      : this.reporter.duringCommand(this.world, action, work);
    this.found = null;
    // A table at rest sends no frames, so the next one has nothing recent to blend from.
    if (wasAtRest && looksStill(this.world)) this.jumped = true;
    else this.hasNewFrame = true;
    if (isAdvance(action)) return outcome;
    this.jumped ||= makesJump(action);
    if (isBuilding(action)) this.sources = new SourceGauge();
    if (isBuilding(action) && action.type !== 'configure') this.survey = null;
    return outcome;
  }
}
