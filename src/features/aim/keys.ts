import { nextId } from '../../editor/input/arrow-keys.ts';
import type { Core } from '../../editor/state/core.ts';
import { selectedId, selectNone } from '../../editor/state/selection.ts';
import type { Stride, ToolKeys } from '../../editor/toolbox/tool.ts';
import type { Polar } from '../../formats/polar.ts';
import { toPolar, wrapAngle } from '../../formats/polar.ts';
import type { Vector } from '../../scene/types.ts';
import type { Cue } from './cue.ts';
import { SOFTEST } from './cue.ts';
import { type Ball, freeBall, labelledBall, nearestBall, type Spheres } from './targets.ts';

/** For one press: degrees, and a share of the speed at full power. */
const STRIDES: Record<Stride, { turn: number; speed: number }> = {
  fine: { turn: 0.1, speed: 0.002 },
  plain: { turn: 1, speed: 0.02 },
  coarse: { turn: 15, speed: 0.1 },
};
/** The speed that the keys begin with, as a share of full power. */
const FIRST_SPEED = 0.3;

/** What the keys need of the tool. */
export interface KeyedTool {
  readonly cue: Cue;
  readonly topSpeed: number;
  readonly spheres: Spheres;
  /** Whether a pointer has the cue. */
  readonly isPulled: boolean;
  say(text: string): void;
  shoot(): Promise<string | undefined>;
}

/** Aims without a pointer. The first key takes up the cue, and those after it turn it, set the speed and shoot. */
export class AimKeys implements ToolKeys {
  private lastId: number | null = null;

  constructor(
    private readonly state: Core['state'],
    private readonly tool: KeyedTool,
  ) {}

  /** Left turns anticlockwise, and up is harder. */
  arrow({ x, y }: Vector, stride: Stride): void {
    const { cue, topSpeed, isPulled } = this.tool;
    if (isPulled) return;
    if (!cue.stroke) {
      this.takeUp(this.firstChoice());
      return;
    }
    const { turn, speed } = STRIDES[stride];
    const size = Math.min(topSpeed, Math.max(SOFTEST * topSpeed, cue.stroke.size + y * speed * topSpeed));
    const angle = cue.stroke.angle - x * (this.state.current.instruments.lineLock ? 180 : turn);
    this.draw({ size, angle });
  }

  next(step: 1 | -1): void {
    const { cue, spheres, isPulled } = this.tool;
    if (isPulled) return;
    const free = spheres.ids.filter((_, index) => !spheres.fixed[index]);
    this.takeUp(cue.id === null ? this.firstChoice() : freeBall(spheres, nextId(free, cue.id, step)));
  }

  async enter(): Promise<void> {
    const { tool } = this;
    if (tool.isPulled) return;
    if (!tool.cue.stroke) return this.takeUp(this.firstChoice());
    const outcome = await tool.shoot();
    if (outcome) tool.say(outcome);
  }

  private firstChoice(): Ball | null {
    const { spheres } = this.tool;
    const { cueLabel } = this.state.current;
    return (
      freeBall(spheres, selectedId(this.state.current, 'spheres')) ??
      labelledBall(spheres, cueLabel) ??
      freeBall(spheres, this.lastId) ??
      nearestBall(spheres, { x: 0, y: 0 })
    );
  }

  /** The sphere starts aimed at its nearest neighbour. */
  private takeUp(ball: Ball | null): void {
    const { cue, spheres, topSpeed } = this.tool;
    if (!ball) {
      this.tool.say('There is no sphere to shoot.');
      return;
    }
    const size = cue.stroke?.size ?? FIRST_SPEED * topSpeed;
    const target = nearestBall(spheres, ball, ball.id) ?? ball;
    const { angle } = toPolar({ x: target.x - ball.x, y: target.y - ball.y });
    this.lastId = ball.id;
    selectNone(this.state);
    cue.take(ball.id);
    this.draw({ size, angle: Math.round(angle) });
  }

  /** Drops the rounding error of the sums. */
  private draw({ size, angle }: Polar): void {
    this.tool.cue.draw({ size: Number(size.toPrecision(12)), angle: Number(wrapAngle(angle).toFixed(2)) });
  }
}
