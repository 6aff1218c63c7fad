import { ZERO } from '../store/arrays.ts';
import type { Clock } from '../store/clock.ts';

/**
 * Stuck spheres as one rigid body. Its members follow straight paths, for prediction,
 * from one pose to the next; the body itself is always exact.
 */
export class Cluster {
  /** Its place in the world's clusters. */
  index = 0;
  /** The number that scenes know it by. */
  label = 0;
  members: number[] = [];
  /** Pairs of members that touch. */
  bonds: number[] = [];
  /** Whether it holds a peg, and so stands still. */
  pinned = false;
  /** Whether lasting contacts hold up any of its members. */
  isLying = false;
  /** Whether members have left it in this sub-step. `bonds` still names them. */
  hasShrunk = false;

  mass = ZERO;
  /** About the centre of mass: Σ m·d², and `ownInertia`. */
  inertia = ZERO;
  /** The rough members' moments of inertia about their own centres. */
  ownInertia = ZERO;
  /** No member is farther than this from the centre of mass. */
  reach = ZERO;
  /** The centre of mass in the cluster's own frame, which stays put as members join. */
  localX = ZERO;
  localY = ZERO;

  // The centre of mass and the orientation, as they were at `clock`.
  x = ZERO;
  y = ZERO;
  cos = 1;
  sin = ZERO;
  clock = ZERO;
  vx = ZERO;
  vy = ZERO;
  /** rad/s, anticlockwise. */
  spin = ZERO;

  /** m/s² and rad/s² that links give it in this sub-step. */
  pullX = ZERO;
  pullY = ZERO;
  pullSpin = ZERO;

  /** When the members' paths last matched the body exactly; NaN once the body has been disturbed since. */
  posedAt = Number.NaN;
  /** When their paths will have strayed too far. */
  poseDue = Infinity;
  // The motion at the last pose, and how far (m) and how fast (m/s) hits since have led away from it.
  posedVx = ZERO;
  posedVy = ZERO;
  posedSpin = ZERO;
  strayed = ZERO;
  strayRate = ZERO;
  strayClock = ZERO;

  /** The members from this index on have new paths, which the events have yet to take note of. */
  firstMoved = 0;

  /** 1/I. Members on one spot have no inertia, but then no lever either. */
  get inverseInertia(): number {
    return this.inertia > 0 ? 1 / this.inertia : 0;
  }

  /**
   * Turns by a small angle, up to about 0.25 rad. A series stands in for Math.sin, which browsers round
   * apart.
   */
  turn(angle: number): void {
    if (angle === 0) return;
    const square = angle * angle;
    const sin = angle * (1 - (square / 6) * (1 - (square / 20) * (1 - (square / 42) * (1 - square / 72))));
    const cos =
      1 - (square / 2) * (1 - (square / 12) * (1 - (square / 30) * (1 - (square / 56) * (1 - square / 90))));
    const x = this.cos * cos - this.sin * sin;
    const y = this.sin * cos + this.cos * sin;
    const length = Math.sqrt(x * x + y * y);
    this.cos = x / length;
    this.sin = y / length;
  }

  copyMotion(other: Cluster): void {
    this.x = other.x;
    this.y = other.y;
    this.cos = other.cos;
    this.sin = other.sin;
    this.clock = other.clock;
    this.vx = other.vx;
    this.vy = other.vy;
    this.spin = other.spin;
    this.localX = other.localX;
    this.localY = other.localY;
  }

  /** Carries the body's motion on to the present. */
  catchUp({ now }: Clock): void {
    const elapsed = now - this.clock;
    this.x += this.vx * elapsed;
    this.y += this.vy * elapsed;
    this.turn(this.spin * elapsed);
    this.clock = now;
  }
}
