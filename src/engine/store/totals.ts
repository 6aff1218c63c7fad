/** The running totals of `measure()`. */
export class RunningTotals {
  collisions = 0;
  railCollisions = 0;
  railImpulse = 0;
  railEnergy = 0;
  railMomentumX = 0;
  railMomentumY = 0;
  approximations = 0;
}
