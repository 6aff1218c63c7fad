import { nextId } from '../../editor/input/arrow-keys.ts';
import type { Core } from '../../editor/state/core.ts';
import { selectedId, selectNone } from '../../editor/state/selection.ts';
import { shootableIds } from '../../editor/state/state.ts';
import type { Stride, ToolKeys } from '../../editor/toolbox/tool.ts';
import { type Polar, toPolar, wrapAngle } from '../../formats/polar.ts';
import type { Vector } from '../../scene/types.ts';
import { clamp, minus, ZERO } from '../../scene/vector.ts';
import type { DrawnSphere, SphereData } from '../../view/spheres/sphere-data.ts';
import { type Cue, SOFTEST } from './cue.ts';
import type { Pull } from './pull.ts';
import { freeBall, nearestBall } from './targets.ts';

/** For one press: degrees, and a share of the speed at full power. */
const STRIDES: Record<Stride, { turn: number; speed: number }> = {
  fine: { turn: 0.1, speed: 0.002 },
  plain: { turn: 1, speed: 0.02 },
  coarse: { turn: 15, speed: 0.1 },
};
/** The speed that the keys begin with, as a share of full power. */
const FIRST_SPEED = 0.3;

/** What the keys share with the pointer. */
interface Aiming {
  cue: Cue;
  topSpeed: number;
  spheres: SphereData;
  pull: Pull | null;
  say(text: string): void;
  commit(): Promise<string | undefined>;
}

/** Aims without a pointer. The first key takes up the cue, and those after it turn it, set the speed and shoot. */
export class AimKeys implements ToolKeys {
  private lastId: number | null = null;

  constructor(
    private readonly state: Core['state'],
    private readonly tool: Aiming,
  ) {}

  /** Left turns anticlockwise, and up is harder. */
  arrow({ x, y }: Vector, stride: Stride): void {
    const { cue, topSpeed, pull } = this.tool;
    if (pull) return;
    if (!cue.stroke) {
      this.takeUp(this.firstChoice());
      return;
    }
    const { turn, speed } = STRIDES[stride];
    const size = clamp(cue.stroke.size + y * speed * topSpeed, SOFTEST * topSpeed, topSpeed);
    const angle = cue.stroke.angle - x * (this.state.current.instruments.lineLock ? 180 : turn);
    this.draw({ size, angle });
  }

  next(step: 1 | -1): void {
    const { cue, spheres, pull } = this.tool;
    if (pull) return;
    const free = spheres.ids.filter((_, index) => !spheres.fixed[index]);
    this.takeUp(cue.id === null ? this.firstChoice() : freeBall(spheres, nextId(free, cue.id, step)));
  }

  async enter(): Promise<void> {
    const { tool } = this;
    if (tool.pull) return;
    if (!tool.cue.stroke) return this.takeUp(this.firstChoice());
    const outcome = await tool.commit();
    if (outcome) tool.say(outcome);
  }

  private firstChoice(): DrawnSphere | null {
    const { spheres } = this.tool;
    const { current } = this.state;
    const [labelled = null] = shootableIds(current) ?? [];
    const ids = [selectedId(current, 'spheres'), labelled, this.lastId];
    return ids.map((id) => freeBall(spheres, id)).find(Boolean) ?? nearestBall(spheres, ZERO);
  }

  /** The sphere starts aimed at its nearest neighbour. */
  private takeUp(ball: DrawnSphere | null): void {
    const { cue, spheres, topSpeed } = this.tool;
    if (!ball) {
      this.tool.say('There is no sphere to shoot.');
      return;
    }
    const size = cue.stroke?.size ?? FIRST_SPEED * topSpeed;
    const target = nearestBall(spheres, ball, ball.id) ?? ball;
    const { angle } = toPolar(minus(target, ball));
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
