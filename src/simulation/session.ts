import { hasSphere, isAtRest, readSettings } from '../engine/readout.ts';
import { World } from '../engine/world.ts';
import { presets } from '../presets/index.ts';
import { checkView } from '../scene/view.ts';
import { type Census, takeCensus } from './census.ts';
import { applyCommand, type Command, makesJump } from './commands.ts';
import { FrameWriter } from './frame-writer.ts';
import { Hands } from './hands.ts';
import type { FramePacket, LoadStage, SceneInfo, SceneSource, Status } from './protocol.ts';

/** One loaded scene: its world, which changes only through `apply` and `step`, and what is read from it. */
export class Session {
  readonly world: World;
  readonly info: SceneInfo;
  readonly hands: Hands;
  readonly frames: FrameWriter;
  /** Whether the world looks different from the last frame taken. */
  hasNewFrame = true;
  private jumped = true;
  private census: Census | null = null;

  constructor(
    readonly source: SceneSource,
    onStage?: (stage: LoadStage) => void,
  ) {
    onStage?.('placing');
    const scene = 'preset' in source ? presets[source.preset](source.options) : source.scene;
    onStage?.('building');
    this.world = new World(scene);
    this.info = { name: scene?.name, description: scene?.description, view: scene?.view ?? {} };
    checkView(this.info.view);
    this.hands = new Hands(this.world);
    this.frames = new FrameWriter(this.world);
  }

  apply(command: Command): number | undefined {
    const result = applyCommand(this.world, command);
    this.hasNewFrame = true;
    this.jumped ||= makesJump(command);
    if (!['grab', 'drag', 'release', 'configure'].includes(command.type)) this.census = null;
    return result;
  }

  step(seconds: number): void {
    const wasAtRest = isAtRest(this.world);
    this.world.step(seconds);
    // A table at rest sends no frames, so the next one has nothing recent to blend from.
    if (wasAtRest && isAtRest(this.world)) this.jumped = true;
    else this.hasNewFrame = true;
  }

  takeFrame(): FramePacket {
    const packet = this.frames.write(!this.jumped);
    this.hasNewFrame = this.jumped = false;
    return packet;
  }

  describe(inspectedId: number | null): Omit<Status, 'pace' | 'stepMs' | 'era' | 'edits'> {
    const { world } = this;
    this.census ??= takeCensus(world);
    return {
      time: world.time,
      count: world.count,
      settings: readSettings(world),
      measurement: world.measure(),
      census: this.census,
      inspected: inspectedId !== null && hasSphere(world, inspectedId) ? world.get(inspectedId) : null,
    };
  }
}
