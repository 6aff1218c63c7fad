import { MathUtils } from 'three';
import type { SphereData } from '../spheres/sphere-data.ts';
import { type FollowContext, Follower, type Target, type Vantage } from './follower.ts';
import { type Viewpoint, viewpointBetween } from './viewpoint.ts';

/** The way back to the earlier view, and the wait before it in which a sphere is seen to drop into its pocket. */
const [RETURN_SECONDS, FAREWELL_SECONDS] = [0.9, 0.7];
/** After a longer gap between frames, the camera carries on from where it was. */
const LONGEST_STEP_SECONDS = 1;

export interface Followed {
  id: number;
  vantage: Vantage;
}

/** The spheres as they are drawn, by index. */
export type DrawnSpheres = Pick<SphereData, 'at' | 'indexOf' | 'moving'>;

/** Following from start to finish: which sphere it is, and the way back once it is over. */
export class Pursuit {
  /** Hears that following has ended by itself: because its sphere has gone, or else for another view. */
  onEnd: ((isLost: boolean) => void) | null = null;
  /** Null while the camera is at home. */
  viewpoint: Viewpoint | null = null;
  /** Null at home, and on the way back there. */
  follower: Follower | null = null;
  private following: Followed | null = null;
  private hasBegun = false;
  private lastSeen: Target | null = null;
  /** The way back starts when `seconds` reaches 0. */
  private leaving: { from: Viewpoint | null; seconds: number } = { from: null, seconds: 0 };

  get isActive(): boolean {
    return this.following !== null || this.viewpoint !== null;
  }

  /** Null sends the camera back home. */
  follow(following: Followed | null): void {
    if (!following && this.following) this.leaving = { from: null, seconds: 0 };
    this.following = following;
    this.hasBegun = false;
  }

  /** Ends the following, and puts the camera at home at once. */
  stop(): void {
    const wasFollowing = this.following !== null;
    this.following = this.follower = this.viewpoint = null;
    if (wasFollowing) this.onEnd?.(false);
  }

  advance(spheres: DrawnSpheres, elapsedSeconds: number, context: FollowContext, isHeld: boolean): void {
    const seconds = Math.min(elapsedSeconds, LONGEST_STEP_SECONDS);
    const { following } = this;
    const sphere = following && spheres.at(spheres.indexOf(following.id));
    if (following && sphere) {
      const target = { ...sphere, isRolling: spheres.moving };
      this.follower ??= new Follower(this.viewpoint ?? context.home);
      if (!this.hasBegun) this.follower.begin(following.vantage, target, context);
      this.hasBegun = true;
      this.lastSeen = target;
      if (isHeld) this.follower.wait(target);
      else this.follower.advance(target, seconds, context);
      this.viewpoint = this.follower.viewpoint;
      return;
    }
    if (following) {
      this.following = null;
      this.leaving = { from: null, seconds: -FAREWELL_SECONDS };
      this.onEnd?.(true);
    }
    if (!isHeld) this.goBack(seconds, context);
  }

  private goBack(seconds: number, context: FollowContext): void {
    const { leaving, follower, lastSeen } = this;
    leaving.seconds += seconds;
    if (leaving.seconds < 0 && follower && lastSeen) {
      follower.advance({ ...lastSeen, isRolling: false }, seconds, context);
      this.viewpoint = follower.viewpoint;
      return;
    }
    this.follower = null;
    leaving.from ??= this.viewpoint;
    const share = context.cuts ? 1 : MathUtils.smoothstep(leaving.seconds, 0, RETURN_SECONDS);
    this.viewpoint = leaving.from && share < 1 ? viewpointBetween(leaving.from, context.home, share) : null;
  }
}
