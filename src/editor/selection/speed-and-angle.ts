import type { Steering } from '../../document/commands/motion.ts';
import { fromPolar, type Polar, toPolar, wrapAngle } from '../../formats/polar.ts';
import { LIMITS } from '../../scene/limits.ts';
import { between, check } from '../../scene/schema.ts';
import type { SceneControl } from '../scenes/scene-control.ts';
import type { Core } from '../state/core.ts';
import { differIn, selectedSpheres } from '../state/selection.ts';

/** The selected spheres' velocity as a speed and an angle. */
export class SpeedAndAngle {
  /** By id. A sphere at rest has no direction, so the one that it was given waits here for a speed. */
  private readonly restingAngles = new Map<number, number>();

  constructor(
    private readonly state: Core['state'],
    private readonly scenes: Pick<SceneControl, 'edit'>,
  ) {
    let document = state.current.scene.id;
    state.watch(['scene'], ({ scene }) => {
      if (scene.id !== document) this.restingAngles.clear();
      document = scene.id;
    });
  }

  /** Of the first of them. */
  read(): Polar | undefined {
    const first = selectedSpheres(this.state.current)?.first;
    if (!first) return undefined;
    const velocity = toPolar({ x: first.vx, y: first.vy });
    return velocity.size > 0 ? velocity : { size: 0, angle: this.restingAngles.get(this.ids[0]) ?? 0 };
  }

  /** Those at rest set off at the first one's angle. */
  async setSpeed(speed: number, stroke?: number): Promise<void> {
    check(between(0, LIMITS.speed), speed, 'Speed');
    const angle = this.read()?.angle;
    if (angle === undefined) return;
    this.remember(angle);
    await this.steer({ speed, direction: fromPolar({ size: 1, angle }) }, stroke);
  }

  async setAngle(angle: number, stroke?: number): Promise<void> {
    const state = this.state.current;
    const size = this.read()?.size;
    if (size === undefined) return;
    this.remember(wrapAngle(angle));
    // Later in a run, a sphere that has come to rest may well be moving in the set-up.
    if (size === 0 && !differIn('speed', state) && state.status?.time === 0) return;
    await this.steer({ direction: fromPolar({ size: 1, angle }) }, stroke);
  }

  private get ids(): readonly number[] {
    return this.state.current.selection.spheres;
  }

  private remember(angle: number): void {
    for (const id of this.ids) this.restingAngles.set(id, angle);
  }

  private async steer(steering: Omit<Steering, 'type' | 'ids'>, stroke?: number): Promise<void> {
    await this.scenes.edit([{ type: 'steer', ids: this.ids, ...steering }], stroke);
  }
}
