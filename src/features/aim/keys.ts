import { nextId } from '../../editor/input/arrow-keys.ts';
import type { Core } from '../../editor/state/core.ts';
import { selectedId, selectNone } from '../../editor/state/selection.ts';
import { isShootable } from '../../editor/state/state.ts';
import type { Stride, ToolKeys } from '../../editor/toolbox/tool.ts';
import type { Vector } from '../../scene/types.ts';
import { clamp, ZERO } from '../../scene/vector.ts';
import type { DrawnSphere, SphereData } from '../../view/spheres/sphere-data.ts';
import { barToShooting, type Cue, FIRST_SPEED, SOFTEST } from './cue.ts';
import type { Pull } from './pull.ts';
import { angleToNearest, freeBall, nearestBall } from './targets.ts';

/** For one press: degrees, and a share of the speed at full power. */
const STRIDES: Record<Stride, { turn: number; speed: number }> = {
  fine: { turn: 0.1, speed: 0.002 },
  plain: { turn: 1, speed: 0.02 },
  coarse: { turn: 15, speed: 0.1 },
};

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
    if (pull || this.isBarred()) return;
    if (!cue.stroke) {
      this.takeUp(this.firstChoice());
      return;
    }
    const { turn, speed } = STRIDES[stride];
    const size = clamp(cue.stroke.size + y * speed * topSpeed, SOFTEST * topSpeed, topSpeed);
    const angle = cue.stroke.angle - x * (this.state.current.instruments.lineLock ? 180 : turn);
    cue.adjust({ size, angle });
  }

  next(step: 1 | -1): void {
    const { cue, spheres, pull } = this.tool;
    if (pull || cue.hold === 'standing' || this.isBarred()) return;
    const free = spheres.ids.filter(
      (id, index) => !spheres.fixed[index] && isShootable(this.state.current, id),
    );
    this.takeUp(cue.id === null ? this.firstChoice() : freeBall(spheres, nextId(free, cue.id, step)));
  }

  async enter(): Promise<void> {
    const { tool } = this;
    if (tool.pull || this.isBarred()) return;
    if (!tool.cue.stroke) return this.takeUp(this.firstChoice());
    const outcome = await tool.commit();
    if (outcome) tool.say(outcome);
  }

  /** Says why, if no shot may be played now. */
  private isBarred(): boolean {
    const bar = barToShooting(this.state.current);
    if (bar) this.tool.say(bar);
    return bar !== null;
  }

  private firstChoice(): DrawnSphere | null {
    const { spheres } = this.tool;
    const { current } = this.state;
    const counts = (id: number): boolean => isShootable(current, id);
    const known = [selectedId(current, 'spheres'), this.lastId].map((id) => freeBall(spheres, id));
    return known.find((ball) => ball && counts(ball.id)) ?? nearestBall(spheres, ZERO, counts);
  }

  /** The sphere starts aimed at its nearest neighbour. */
  private takeUp(ball: DrawnSphere | null): void {
    const { cue, spheres, topSpeed } = this.tool;
    if (!ball) {
      this.tool.say('There is no sphere to shoot.');
      return;
    }
    const size = cue.stroke?.size ?? FIRST_SPEED * topSpeed;
    this.lastId = ball.id;
    selectNone(this.state);
    cue.take(ball.id);
    cue.draw({ size, angle: Math.round(angleToNearest(spheres, ball, this.state.current)) });
  }
}
