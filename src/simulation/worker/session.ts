import { hasSphere, isAtRest, readSettings } from '../../engine/readout.ts';
import type { Collision } from '../../engine/types.ts';
import { World } from '../../engine/world.ts';
import { presets } from '../../presets/index.ts';
import { checkView } from '../../scene/view.ts';
import { type Action, isAdvance, perform, Recording } from '../history/recording.ts';
import { applyCommand, type Command, makesJump } from '../protocol/commands.ts';
import type {
  FramePacket,
  LoadCall,
  LoadStage,
  SceneInfo,
  SceneSource,
  Status,
} from '../protocol/messages.ts';
import { type Census, takeCensus } from './census.ts';
import { type Click, ClickRecorder } from './clicks.ts';
import { FrameWriter } from './frame-writer.ts';
import { Hands } from './hands.ts';
import { type Inspection, reportHit } from './inspection.ts';

/** What a sphere takes as an object in a scene. */
const SCENE_SPHERE_BYTES = 150;
/** Replay is this close to the time asked for when it has caught up, as a share of a step. */
const CAUGHT_UP = 1e-6;

/** A scene as it was loaded. */
interface Origin {
  source: SceneSource;
  info: SceneInfo;
  era: number;
  bytes: number;
}

/** A moment that a session can be made from again. */
export interface Bookmark {
  origin: Origin;
  past: Recording;
  note: unknown;
  edited: boolean;
}

let eraSerial = 0;

/** One loaded scene: its world, every change to which is recorded, and what is read from it. */
export class Session {
  readonly origin: Origin;
  readonly past: Recording;
  /** The page's own record of how this scene came about. */
  note: unknown;
  edited: boolean;
  hands: Hands;
  frames: FrameWriter;
  /** Whether the world looks different from the last frame taken. */
  hasNewFrame = true;
  /** Holds until the world next changes. */
  inspection: Inspection | null = null;
  private clicks: ClickRecorder | null = null;
  private jumped = true;
  private census: Census | null = null;
  /** Whether a hand from the recording may still be holding a sphere. */
  private mayHaveStrayHands = true;
  /** Simulated seconds that replay has been asked for and has not yet covered. */
  private replayOwed = 0;

  private constructor(
    { origin, past, note, edited }: Bookmark,
    public world: World,
    private readonly now: () => number,
  ) {
    this.origin = origin;
    this.past = past;
    this.note = note;
    this.edited = edited;
    this.hands = new Hands(world);
    this.frames = new FrameWriter(world);
  }

  /** `now` gives milliseconds, by which checkpoints are spaced. */
  static load(
    { source, commands, note, edited = false }: Omit<LoadCall, 'type' | 'source'> & { source: SceneSource },
    now: () => number,
    onStage?: (stage: LoadStage) => void,
  ): Session {
    onStage?.('placing');
    const scene = 'preset' in source ? presets[source.preset](source.options) : source.scene;
    onStage?.('building');
    const world = new World(scene);
    const name = scene?.name ?? ('title' in source ? source.title : undefined);
    const info = { name, description: scene?.description, view: scene?.view ?? {} };
    checkView(info.view);
    for (const command of commands) applyCommand(world, command);
    const bytes = 'preset' in source ? 0 : world.count * SCENE_SPHERE_BYTES;
    const origin = { source, info, era: ++eraSerial, bytes };
    return new Session({ origin, past: Recording.begin(world), note, edited }, world, now);
  }

  /** Uses the bookmark up. */
  static resume(bookmark: Bookmark, now: () => number): Session {
    return new Session(bookmark, bookmark.past.rebuild(), now);
  }

  /** Null if the world is too large to keep. */
  bookmark(): Bookmark | null {
    const { origin, past, note, edited } = this;
    return past.checkpoints.length > 0 ? { origin, past: past.fork(), note, edited } : null;
  }

  /** Starts a new future, unless the command is refused. */
  apply(command: Command): number | undefined {
    const result = this.record(command) as number | undefined;
    this.releaseStrayHands();
    return result;
  }

  /** Lets time pass. A recorded future is replayed in its own steps, whatever their length. */
  play(seconds: number): void {
    if (!this.past.rewound) {
      this.step(seconds);
      return;
    }
    this.replayOwed += seconds;
    while (this.past.rewound && this.replayOwed > seconds * CAUGHT_UP) {
      const { time } = this.world;
      this.step(seconds);
      this.replayOwed -= this.world.time - time;
    }
  }

  /** One step: the next recorded one with the commands that followed it, or else a new one of this length. */
  step(seconds: number): void {
    if (this.past.rewound) {
      this.replayCommands();
      if (this.past.upcoming) this.replay(this.past.upcoming);
      this.replayCommands();
    } else {
      this.releaseStrayHands();
      this.record({ type: 'step', seconds });
    }
  }

  /** Whether a hit came within this long. If so the world stands at it, and `inspection` describes it. */
  stepToCollision(seconds: number): boolean {
    const hit = this.record({ type: 'stepToCollision', seconds }) as Collision | undefined;
    if (hit) this.inspection = { hit: reportHit(this.world, hit) };
    this.hasNewFrame = this.jumped = true;
    return hit !== undefined;
  }

  /** Does an action and logs it, leaving any hand from the recording where it is. */
  record(action: Action): ReturnType<typeof perform> {
    const startMs = this.now();
    const result = this.track(action, () => perform(this.world, action));
    this.past.append(action, this.world, this.now() - startMs);
    this.replayOwed = 0;
    return result;
  }

  releaseStrayHands(): void {
    if (!this.mayHaveStrayHands) return;
    this.mayHaveStrayHands = false;
    for (const id of this.hands.strays()) this.record({ type: 'release', id });
  }

  /** Moves along the recording: `move` takes the present world, and returns the one to go on with. */
  travel(move: (present: World) => World): void {
    this.frames.stop();
    this.setAudible(false);
    const { edits } = this.past;
    this.world = move(this.world);
    this.hands = new Hands(this.world);
    this.frames = new FrameWriter(this.world);
    this.hasNewFrame = this.jumped = this.mayHaveStrayHands = true;
    this.inspection = null;
    this.replayOwed = 0;
    if (this.past.edits !== edits) this.census = null;
  }

  setAudible(audible: boolean): void {
    if (audible) this.clicks ??= new ClickRecorder(this.world);
    else {
      this.clicks?.stop();
      this.clicks = null;
    }
  }

  takeFrame(): FramePacket {
    const packet = this.frames.write(!this.jumped);
    this.hasNewFrame = this.jumped = false;
    return packet;
  }

  takeClicks(): Click[] {
    return this.clicks?.take(this.takeCensus().typical) ?? [];
  }

  describe(inspectedId: number | null): Omit<Status, 'pace' | 'stepMs' | 'canUndo' | 'canRedo'> {
    const { world, past } = this;
    return {
      era: this.origin.era,
      edits: past.edits,
      edited: this.edited,
      time: world.time,
      past: past.span,
      count: world.count,
      settings: readSettings(world),
      measurement: world.measure(),
      census: this.takeCensus(),
      inspected: inspectedId !== null && hasSphere(world, inspectedId) ? world.get(inspectedId) : null,
      inspection: this.inspection,
    };
  }

  private takeCensus(): Census {
    this.census ??= takeCensus(this.world);
    return this.census;
  }

  private replayCommands(): void {
    const { past } = this;
    while (past.upcoming && !isAdvance(past.upcoming)) this.replay(past.upcoming);
  }

  private replay(action: Action): void {
    this.track(action, () => this.past.replayNext(this.world));
  }

  /** Does an action by `work`, and notes what it has outdated. */
  private track<Result>(action: Action, work: () => Result): Result {
    const wasAtRest = isAdvance(action) && isAtRest(this.world);
    const result = work();
    this.inspection = null;
    // A table at rest sends no frames, so the next one has nothing recent to blend from.
    if (wasAtRest && isAtRest(this.world)) this.jumped = true;
    else this.hasNewFrame = true;
    if (isAdvance(action)) return result;
    this.jumped ||= makesJump(action);
    if (!['grab', 'drag', 'release', 'configure'].includes(action.type)) this.census = null;
    return result;
  }
}
