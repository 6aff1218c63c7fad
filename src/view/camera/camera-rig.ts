import { MathUtils } from 'three';
import type { Settings } from '../../scene/types.ts';
import { magnitude } from '../../scene/vector.ts';
import type { CameraPose, Projection } from '../../scene/view.ts';
import { fitted, freeArea, type Insets } from './framing.ts';
import { Home } from './home.ts';
import { OrbitCamera, type ZoomRange } from './orbit-camera.ts';
import { type DrawnSpheres, Pursuit } from './pursuit.ts';
import type { CameraMove, Slide, Viewpoint } from './viewpoint.ts';
import { movedViewpoint, pinchedViewpoint } from './viewpoint.ts';

/** A shorter pause, such as between two clicks of a wheel, does not end a move. */
const MOVE_PAUSE_MS = 200;

function isSameViewpoint(a: Viewpoint, b: Viewpoint): boolean {
  return (Object.keys(a) as (keyof Viewpoint)[]).every((key) => a[key] === b[key]);
}

/** The camera. It stands at its `home` unless it is on a `pursuit`, and gives the user's moves to whichever has it. */
export class CameraRig extends OrbitCamera {
  readonly home = new Home();
  readonly pursuit = new Pursuit();
  /** The viewpoint on screen. */
  viewpoint: Viewpoint = this.home.viewpoint;
  /** For reduced motion: following cuts, and never glides or turns. */
  cuts = false;
  /** Whether a tool or a handle is at work on the table, so that following must wait. */
  isPointerBusy = false;
  private isGripping = false;
  private hasChanged = true;
  private hasMoved = false;
  private movedMs = Number.NEGATIVE_INFINITY;
  private lastMs = 0;

  constructor(
    canvas: HTMLElement | null,
    private readonly spheres: () => DrawnSpheres,
  ) {
    super(canvas);
    this.jump();
  }

  /** Metres per CSS pixel, where the camera looks. */
  get metresPerPixel(): number {
    return this.viewpoint.metresPerPixel;
  }

  /** Whether the user, or a followed sphere, has moved the camera just now. */
  get moving(): boolean {
    return this.lastMs - this.movedMs < MOVE_PAUSE_MS;
  }

  /** Whether the camera has yet to go where the pursuit or the home wants it. */
  private get isBehind(): boolean {
    return !isSameViewpoint(this.pursuit.viewpoint ?? this.home.viewpoint, this.viewpoint);
  }

  /** An edit must not push back a camera that is already beyond the limits. */
  private get zoomRange(): ZoomRange {
    const { closest, furthest } = this.home.zoomRange;
    const { metresPerPixel } = this;
    return { closest: Math.min(closest, metresPerPixel), furthest: Math.max(furthest, metresPerPixel) };
  }

  /** Goes to the pose at once, and ends any following. Null frames the table. */
  show(pose: CameraPose | null): void {
    this.pursuit.stop();
    this.home.show(pose);
    this.jump();
  }

  move(move: CameraMove): void {
    this.makeWay();
    const viewpoint = movedViewpoint(this.viewpoint, move);
    this.steer({ ...viewpoint, metresPerPixel: this.limited(viewpoint.metresPerPixel) });
    this.jump();
  }

  /** Keeps the cloth under one finger or two. A followed sphere keeps its place, and they only zoom. */
  pinch(slides: readonly Slide[]): void {
    this.makeWay();
    const viewpoint = pinchedViewpoint(this.viewpoint, slides, this.focalLength, (scale) =>
      this.limited(scale),
    );
    const { metresPerPixel } = viewpoint;
    this.steer(this.pursuit.follower ? { ...this.viewpoint, metresPerPixel } : viewpoint);
    this.jump();
  }

  /** The camera's controls are off while the hand holds something. */
  setEnabled(enabled: boolean): void {
    this.isGripping = !enabled;
    this.controls.enabled = enabled;
    // A glide would slide the table from under the hand.
    if (!enabled) this.jump();
  }

  /** A change of projection frames the whole table. */
  setProjection(projection: Projection): void {
    const { home } = this;
    const fromAbove = projection === 'top';
    if (fromAbove === home.framing.fromAbove) return;
    home.framing = { ...home.framing, fromAbove };
    this.show(null);
  }

  setSize(width: number, height: number): void {
    this.home.setSize(width, height);
    this.hasChanged = true;
    this.jump();
  }

  /** The CSS pixels at each side that other things cover, which framing keeps clear of. */
  setInsets(insets: Insets): void {
    this.home.setInsets({ ...insets });
    if (this.isBehind) this.jump();
  }

  setBare(isBare: boolean): void {
    this.home.setBare(isBare);
    if (this.isBehind) this.jump();
  }

  /** Lends `draw` a camera that takes no notice of the insets. */
  uncovered(draw: () => void): void {
    const { home } = this;
    const { viewpoint } = home;
    home.viewpoint = home.uncoveredViewpoint;
    this.jump();
    try {
      draw();
    } finally {
      home.viewpoint = viewpoint;
      this.jump();
    }
  }

  setSubject({ table, gravity }: Settings, smallestRadius: number, largestRadius: number): void {
    const { home } = this;
    const [altitude, viewpoint] = [this.altitude, home.viewpoint];
    home.smallestRadius = smallestRadius;
    home.setSubject({ table, isTilted: gravity.x !== 0 || gravity.y !== 0, largestRadius });
    if (this.altitude !== altitude || home.viewpoint !== viewpoint) this.jump();
  }

  /** Carries on any glide or following, and says whether the camera has changed since the last call. */
  update(nowMs: number): boolean {
    const { pursuit, home } = this;
    const elapsedMs = Math.max(nowMs - this.lastMs, 0);
    this.lastMs = nowMs;
    this.controls.zoomToCursor = !pursuit.isActive;
    this.limitZoom(this.zoomRange);
    const steered = this.glide(this.viewpoint, elapsedMs);
    if (steered && pursuit.viewpoint && !pursuit.follower) pursuit.stop();
    else if (steered) this.steer(steered);
    if (pursuit.isActive) {
      const { framing, viewpoint } = home;
      const whole = fitted(framing, this.viewpoint.orbit, this.viewpoint.tilt);
      const context = { area: freeArea(framing), whole, home: viewpoint, cuts: this.cuts };
      pursuit.advance(this.spheres(), elapsedMs / 1000, context, this.isGripping || this.isPointerBusy);
    }
    const hasPursued = this.isBehind;
    if (steered || hasPursued) this.place();
    if (this.hasMoved || hasPursued) this.movedMs = nowMs;
    const { hasChanged } = this;
    this.hasChanged = this.hasMoved = false;
    return hasChanged;
  }

  /** Fits the near and far planes to what there is to see. They seldom change, since the stage's depths go by them. */
  fitDepth(): void {
    const { camera, distance } = this;
    const { table, largestRadius } = this.home.framing;
    const extent = Math.hypot(table.width, table.height);
    const headroom = Math.max(largestRadius, 0.1 * extent);
    if ('isOrthographicCamera' in camera) {
      camera.near = distance - 2.1 * headroom - 0.1 * extent;
      camera.far = distance + 0.1 * extent;
    } else {
      camera.near = distance / 50;
      camera.far = 2 * (distance + extent + headroom) + Math.max(magnitude(this.viewpoint) - extent, 0);
    }
    camera.updateProjectionMatrix();
  }

  /** The height of the top view's camera, in metres. */
  private get altitude(): number {
    const { width, height } = this.home.framing.table;
    return Math.max(width, height);
  }

  private limited(metresPerPixel: number): number {
    const { closest, furthest } = this.zoomRange;
    return MathUtils.clamp(metresPerPixel, closest, furthest);
  }

  /** A move of the user's cuts short the way back from following. */
  private makeWay(): void {
    if (!this.pursuit.viewpoint || this.pursuit.follower) return;
    this.pursuit.stop();
    this.jump();
  }

  private steer(viewpoint: Viewpoint): void {
    const { pursuit, home } = this;
    this.hasMoved = true;
    if (!pursuit.follower) {
      home.moveTo(viewpoint);
      return;
    }
    pursuit.follower.steer(viewpoint, freeArea(home.framing));
    pursuit.viewpoint = pursuit.follower.viewpoint;
  }

  private jump(): void {
    this.stopGlide();
    this.place();
  }

  private place(): void {
    const { home } = this;
    const before = { viewpoint: this.viewpoint, distance: this.distance };
    this.viewpoint = this.pursuit.viewpoint ?? home.viewpoint;
    this.standAt(this.viewpoint, home.framing, this.altitude);
    this.limitZoom(this.zoomRange);
    this.fitDepth();
    this.hasChanged ||=
      !isSameViewpoint(this.viewpoint, before.viewpoint) || this.distance !== before.distance;
  }
}
