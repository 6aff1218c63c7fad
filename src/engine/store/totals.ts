import type { Totals } from '../../scene/types.ts';
import { ZERO } from './arrays.ts';

export class VectorSum {
  x = ZERO;
  y = ZERO;

  add(x: number, y: number): void {
    this.x += x;
    this.y += y;
  }
}

/** The running totals of `measure()`. */
export class RunningTotals implements Totals {
  collisions = 0;
  railCollisions = 0;
  wallCollisions = 0;
  railImpulse = ZERO;
  railEnergy = ZERO;
  heatEnergy = ZERO;
  motorEnergy = ZERO;
  linkEnergy = ZERO;
  railMomentum = new VectorSum();
  pocketEnergy = ZERO;
  pocketMomentum = new VectorSum();
  sourceEnergy = ZERO;
  sourceMomentum = new VectorSum();
  thermostatEnergy = ZERO;
  thermostatMomentum = new VectorSum();
  handEnergy = ZERO;
  handMomentum = new VectorSum();
  tiltMomentum = new VectorSum();
  approximations = 0;
}
