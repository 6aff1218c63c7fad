import { MathUtils, Vector2 } from 'three';
import { wrapAngle } from '../../formats/polar.ts';
import type { Vector } from '../../scene/types.ts';
import { lerp, minus } from '../../scene/vector.ts';
import type { DrawnSphere, SphereData } from '../spheres/sphere-data.ts';
import type { Area } from './framing.ts';
import { leaning, turned, type Viewpoint, viewpointBetween } from './viewpoint.ts';

/** A number that closes on a goal as fast as it can without overshooting, and whose rate never jumps. */
class Spring {
  private rate = 0;

  constructor(public value: number) {}

  /** `stiffness` is in 1/s. Within `near` of the goal it comes to rest there, so that nothing is redrawn for ever. */
  approach(goal: number, stiffness: number, seconds: number, near: number): void {
    const gap = this.value - goal;
    const push = (this.rate + stiffness * gap) * seconds;
    const decay = Math.exp(-stiffness * seconds);
    this.value = goal + (gap + push) * decay;
    this.rate = (this.rate - stiffness * push) * decay;
    if (Math.abs(this.value - goal) < near && Math.abs(this.rate) < near * stiffness) this.restAt(goal);
  }

  restAt(value: number): void {
    this.value = value;
    this.rate = 0;
  }
}

type Vantage = keyof typeof VANTAGES;

/** The followed sphere, as drawn. */
interface Target extends DrawnSphere {
  /** False during a pause, and when the sphere has jumped here. */
  isRolling: boolean;
}

interface FollowContext {
  area: Area;
  /** The view of the whole table, from the present angles. */
  whole: Viewpoint;
  /** The camera that following has taken over from. */
  home: Viewpoint;
  /** For reduced motion: the camera stands still, and cuts to the sphere when that nears the edge. */
  cuts: boolean;
}

/**
 * `radii` of the sphere span the view, but it is at least `closer` times as close as the whole table. The sphere
 * is below the middle by the share `low` of the height, which leaves room for what lies ahead.
 */
const VANTAGES = {
  above: { tilt: 12, radii: 30, closer: 1.8, low: 0 },
  behind: { tilt: 60, radii: 16, closer: 2.4, low: 0.16 },
  cue: { tilt: 70, radii: 22, closer: 1.5, low: 0.24 },
};
/** In 1/s. */
const STIFFNESS = { place: 6, zoom: 4, tilt: 4, turn: 2.5, heading: 9 };
const FASTEST_TURN_DEGREES_A_SECOND = { turn: 50, heading: 240 };
/** Shares of the view: the most that the sphere runs ahead, that a pan puts it aside, and that it jumps without a cut. */
const [LONGEST_LAG, FURTHEST_ASIDE, LONGEST_JUMP] = [0.27, 0.35, 1.5];
/** The view widens at once for a sphere that speeds up, and closes in slowly. */
const SPEED_SECONDS = { rising: 0.1, falling: 2.5 };
/** The camera turns only to a course held for about this long, this straight, and this fast. */
const COURSE = { seconds: 0.6, straightness: 0.85, pixelsASecond: 20 };
/** In CSS pixels. A sphere that only trembles in a heap moves nothing. */
const SLACK = 2;
/** With cuts: the share of the view at which the sphere brings one on, and the least time between two. */
const CUTS = { at: 0.42, seconds: 1.5 };

function orbitBehind({ x, y }: Vector): number {
  return MathUtils.radToDeg(Math.atan2(-x, y));
}

/** A camera on a sphere's trail. All of its times are real ones, so it is as calm at any playback speed. */
class Follower {
  private readonly springs: Record<keyof Viewpoint, Spring>;
  private vantage: Vantage = 'above';
  /** What the vantage and the user ask for. `aside` is in CSS pixels. */
  private wanted = { orbit: 0, tilt: 0, metresPerPixel: 1, aside: new Vector2() };
  private usualScale = 1;
  /** Degrees that the user has orbited away from behind. */
  private swing = 0;
  private readonly anchor = new Vector2();
  private readonly lastSeen = new Vector2();
  /** Recent means for the sphere, in m/s: the speed that sets the zoom, the velocity, and the velocity's size. */
  private speed = 0;
  private readonly course = new Vector2();
  private pace = 0;
  private secondsSinceCut = 0;
  private isNew = true;
  /** Whether the camera looks along a heading that it is given, and not along the sphere's course. */
  private hasHeading = false;

  constructor(from: Viewpoint) {
    const logged = { ...from, metresPerPixel: Math.log(from.metresPerPixel) };
    const entries = Object.entries(logged).map(([key, value]) => [key, new Spring(value)]);
    this.springs = Object.fromEntries(entries);
  }

  get viewpoint(): Viewpoint {
    const entries = Object.entries(this.springs).map(([key, { value }]) => [key, value]);
    const logged: Viewpoint = Object.fromEntries(entries);
    return { ...logged, metresPerPixel: Math.exp(logged.metresPerPixel) };
  }

  /** Takes up a vantage, on this sphere or on another. */
  begin(vantage: Vantage, target: Target, { area, whole, home }: FollowContext): void {
    const { tilt, radii, closer } = VANTAGES[vantage];
    const span = Math.min(area.width, area.height);
    const isBehind = vantage === 'behind';
    const hasCourse = isBehind && (target.vx !== 0 || target.vy !== 0);
    this.vantage = vantage;
    this.usualScale = Math.min((radii * target.radius) / span, whole.metresPerPixel / closer);
    this.wanted = {
      orbit: hasCourse ? orbitBehind({ x: target.vx, y: target.vy }) : home.orbit,
      tilt: vantage === 'above' && home.tilt === 0 ? 0 : tilt,
      metresPerPixel: Math.min(this.usualScale, home.metresPerPixel),
      aside: new Vector2(),
    };
    this.anchor.copy(target);
    this.lastSeen.copy(target);
    this.course.set(0, 0);
    this.swing = this.pace = 0;
    this.isNew = true;
    this.hasHeading = false;
  }

  /** Looks along this direction, in degrees anticlockwise from +x. */
  head(angle: number): void {
    const orbit = angle - 90;
    this.isNew ||= orbit !== this.wanted.orbit;
    this.wanted.orbit = orbit;
    this.hasHeading = true;
  }

  /** Takes over a move that the user has made from the present viewpoint. A pan puts the sphere off centre. */
  steer(to: Viewpoint, area: Area): void {
    const { viewpoint: from, springs, wanted } = this;
    const [turn, zoom] = [wrapAngle(to.orbit - from.orbit), to.metresPerPixel / from.metresPerPixel];
    this.swing += turn;
    springs.orbit.value += turn;
    if (to.tilt !== from.tilt && wanted.tilt > 0) wanted.tilt = leaning(wanted.tilt + to.tilt - from.tilt);
    springs.tilt.value = to.tilt;
    wanted.metresPerPixel *= zoom;
    springs.metresPerPixel.value += Math.log(zoom);
    const pan = turned(minus(to, from), -from.orbit).divideScalar(from.metresPerPixel);
    const limit = new Vector2(area.width, area.height).multiplyScalar(FURTHEST_ASIDE);
    const aside = new Vector2(-pan.x, pan.y * Math.cos(MathUtils.degToRad(from.tilt))).add(wanted.aside);
    aside.clamp(limit.clone().negate(), limit);
    springs.centerX.value += aside.x - wanted.aside.x;
    springs.centerY.value += aside.y - wanted.aside.y;
    wanted.aside = aside;
  }

  /** Stands still while the user works on the table, which would otherwise slide from under the pointer. */
  wait(target: Target): void {
    this.lastSeen.copy(target);
    for (const spring of Object.values(this.springs)) spring.restAt(spring.value);
  }

  advance(target: Target, seconds: number, context: FollowContext): void {
    const { springs, wanted, anchor } = this;
    const { area, cuts } = context;
    const { metresPerPixel } = this.viewpoint;
    const span = Math.min(area.width, area.height);
    const step = this.lastSeen.distanceTo(target);
    this.lastSeen.copy(target);
    if (target.isRolling && seconds > 0) this.watch(target, step / seconds, seconds, cuts);
    if (cuts) {
      this.cut(target, seconds, context);
      return;
    }

    const slack = SLACK * metresPerPixel;
    if (anchor.distanceTo(target) > slack) anchor.sub(target).setLength(slack).add(target);
    if (!target.isRolling && step > LONGEST_JUMP * span * metresPerPixel) {
      springs.x.restAt(anchor.x);
      springs.y.restAt(anchor.y);
    }
    // A closer look needs a tighter hold. A spring trails a steady goal by twice its speed over its stiffness.
    const tight = STIFFNESS.place * MathUtils.clamp(this.usualScale / wanted.metresPerPixel, 1, 10);
    const needed = (2 * this.speed) / tight / (LONGEST_LAG * span);
    const goal = this.goal(needed, context);
    springs.x.approach(goal.x, tight, seconds, 0.1 * metresPerPixel);
    springs.y.approach(goal.y, tight, seconds, 0.1 * metresPerPixel);
    const turning = this.hasHeading ? 'heading' : 'turn';
    const longestTurn = (2 * FASTEST_TURN_DEGREES_A_SECOND[turning]) / STIFFNESS[turning];
    const turn = MathUtils.clamp(wrapAngle(goal.orbit - springs.orbit.value), -longestTurn, longestTurn);
    if (Math.abs(turn) > 1e-9)
      springs.orbit.approach(springs.orbit.value + turn, STIFFNESS[turning], seconds, 0.05);
    springs.tilt.approach(goal.tilt, STIFFNESS.tilt, seconds, 0.02);
    springs.metresPerPixel.approach(goal.metresPerPixel, STIFFNESS.zoom, seconds, 2e-4);
    springs.centerX.approach(goal.centerX, STIFFNESS.tilt, seconds, 0.1);
    springs.centerY.approach(goal.centerY, STIFFNESS.tilt, seconds, 0.1);
  }

  /** The goal of each spring. `needed` is the metres per pixel that the sphere's speed asks for. */
  private goal(needed: number, { area, whole }: FollowContext): Viewpoint {
    const { wanted, anchor } = this;
    // After a sphere that outruns even the view of the whole table the picture would shake, so it shows that view.
    const hold = Math.min(1, (whole.metresPerPixel / needed) ** 2);
    return {
      ...lerp(whole, anchor, hold),
      orbit: wanted.orbit + this.swing,
      tilt: wanted.tilt,
      metresPerPixel: Math.log(Math.max(wanted.metresPerPixel, Math.min(needed, whole.metresPerPixel))),
      centerX: area.centerX + wanted.aside.x,
      centerY: area.centerY + wanted.aside.y + hold * VANTAGES[this.vantage].low * area.height,
    };
  }

  /** Takes note of the sphere's speed on screen, and of its course. */
  private watch({ vx, vy }: Target, speed: number, seconds: number, cuts: boolean): void {
    const { rising, falling } = SPEED_SECONDS;
    this.speed = MathUtils.damp(this.speed, speed, 1 / (speed > this.speed ? rising : falling), seconds);
    const share = 1 - Math.exp(-seconds / COURSE.seconds);
    const velocity = new Vector2(vx, vy).setLength(speed);
    this.course.lerp(velocity, share);
    this.pace = MathUtils.lerp(this.pace, velocity.length(), share);
    const { straightness, pixelsASecond } = COURSE;
    const least = Math.max(straightness * this.pace, pixelsASecond * this.viewpoint.metresPerPixel);
    if (this.vantage === 'behind' && !cuts && this.course.length() > least)
      this.wanted.orbit = orbitBehind(this.course);
  }

  private cut(target: Target, seconds: number, context: FollowContext): void {
    const { area } = context;
    const reach = CUTS.at * Math.min(area.width, area.height);
    this.secondsSinceCut += seconds;
    const hasStrayed = this.anchor.distanceTo(target) > reach * this.viewpoint.metresPerPixel;
    if (!this.isNew && !(hasStrayed && this.secondsSinceCut >= CUTS.seconds)) return;
    this.isNew = false;
    this.secondsSinceCut = 0;
    this.anchor.copy(target);
    const goal = this.goal((this.speed * CUTS.seconds) / reach, context);
    for (const key of Object.keys(goal) as (keyof Viewpoint)[]) this.springs[key].restAt(goal[key]);
  }
}

/** The way back to the earlier view, and the wait before it in which a sphere is seen to drop into its pocket. */
const [RETURN_SECONDS, FAREWELL_SECONDS] = [0.9, 0.7];
/** After a longer gap between frames, the camera carries on from where it was. */
const LONGEST_STEP_SECONDS = 1;

export interface Followed {
  id: number;
  vantage: Vantage;
  /** The direction to look along, in degrees anticlockwise from +x. */
  heading?: number;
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
    this.hasBegun &&= following?.id === this.following?.id && following?.vantage === this.following?.vantage;
    this.following = following;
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
      if (following.heading !== undefined) this.follower.head(following.heading);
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
