import { ZERO } from './arrays.ts';

/** The running totals of `measure()`. */
export class RunningTotals {
  collisions = 0;
  railCollisions = 0;
  railImpulse = ZERO;
  railEnergy = ZERO;
  railMomentumX = ZERO;
  railMomentumY = ZERO;
  approximations = 0;
}
