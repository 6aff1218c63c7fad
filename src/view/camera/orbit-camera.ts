import { MathUtils, MOUSE, OrthographicCamera, PerspectiveCamera, TOUCH } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { ViewCamera } from '../gpu/lens.ts';
import type { FramingInput } from './framing.ts';
import { backOf, FIELD_OF_VIEW, focalLengthOf, LOWEST_TILT, leaning, type Viewpoint } from './viewpoint.ts';

/** The time constant of the glide after a drag. */
const GLIDE_MS = 70;
/** A camera that has moved less than this many CSS pixels stands still. */
const STILL_PIXELS = 0.05;
/** Degrees. The slightest lean tells the controls which way is up on screen. */
const TOP_LEAN = 6e-5;

/** The least and the most metres per pixel. */
export interface ZoomRange {
  closest: number;
  furthest: number;
}

/** The two cameras, and what the mouse and a single finger do to them. */
export class OrbitCamera {
  private readonly perspective = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly top = new OrthographicCamera();
  /** The camera that the controls move, which they may do at any time. */
  private steered: ViewCamera = this.perspective;
  readonly controls: OrbitControls;
  /** A copy of that camera as it was last placed, so that picking agrees with the picture. */
  camera: ViewCamera = this.steered.clone();
  /** Metres from the camera to the point looked at. */
  distance = 1;
  protected focalLength = 1;
  private leavesFirstPointer = false;

  constructor(canvas: HTMLElement | null) {
    this.perspective.up.set(0, 0, 1);
    this.top.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.steered, canvas);
    this.controls.enableDamping = true;
    this.controls.screenSpacePanning = false;
    this.controls.zoomSpeed = 2;
    this.controls.rotateSpeed = 0.55;
    // The controls' own pinch does not keep the cloth under the fingers.
    this.controls.touches.TWO = null;
  }

  /** Puts the camera there, on a canvas of this size. The top view stands `altitude` metres up. */
  protected standAt(viewpoint: Viewpoint, { width, height }: FramingInput, altitude: number): void {
    const { controls, top } = this;
    const fromAbove = viewpoint.tilt === 0;
    const camera = fromAbove ? top : this.perspective;
    this.steered = controls.object = camera;
    this.focalLength = focalLengthOf(height);
    this.distance = fromAbove ? altitude : viewpoint.metresPerPixel * this.focalLength;
    [top.left, top.right, top.bottom, top.top] = [-width / 2, width / 2, -height / 2, height / 2];
    top.zoom = 1 / viewpoint.metresPerPixel;
    const { centerX, centerY } = viewpoint;
    camera.setViewOffset(width, height, width / 2 - centerX, height / 2 - centerY, width, height);
    controls.target.set(viewpoint.x, viewpoint.y, 0);
    const back = backOf({ orbit: viewpoint.orbit, tilt: fromAbove ? TOP_LEAN : leaning(viewpoint.tilt) });
    camera.position.copy(controls.target).addScaledVector(back, this.distance);
    camera.lookAt(controls.target);
    camera.updateMatrixWorld();
    this.camera = camera.clone();
    controls.maxPolarAngle = MathUtils.degToRad(fromAbove ? TOP_LEAN : LOWEST_TILT);
    controls.enableRotate = !fromAbove;
    this.leaveFirstPointer(this.leavesFirstPointer);
  }

  protected limitZoom({ closest, furthest }: ZoomRange): void {
    const { controls, focalLength } = this;
    const fromAbove = this.steered === this.top;
    controls.minZoom = 1 / furthest;
    controls.maxZoom = 1 / closest;
    controls.minDistance = fromAbove ? 0 : closest * focalLength;
    controls.maxDistance = fromAbove ? Number.POSITIVE_INFINITY : furthest * focalLength;
  }

  /** Carries on any glide, and says where the user has taken the camera from the viewpoint last placed; null if nowhere. */
  protected glide(placed: Viewpoint, elapsedMs: number): Viewpoint | null {
    const { controls, steered: camera } = this;
    // By elapsed time, so that a glide is as short on a slow machine.
    controls.dampingFactor = 1 - Math.exp(-MathUtils.clamp(elapsedMs, 1, 1000) / GLIDE_MS);
    controls.update();
    const hasMoved = camera.position.distanceTo(this.camera.position) > STILL_PIXELS * placed.metresPerPixel;
    if (!hasMoved && Math.abs(camera.zoom / this.camera.zoom - 1) < 1e-9) return null;
    const { x, y } = controls.target;
    if (camera === this.top) return { ...placed, x, y, metresPerPixel: 1 / camera.zoom };
    const back = camera.position.clone().sub(controls.target);
    const orbit = MathUtils.radToDeg(Math.atan2(back.x, -back.y));
    const tilt = MathUtils.radToDeg(Math.atan2(Math.hypot(back.x, back.y), back.z));
    return { ...placed, x, y, orbit, tilt: leaning(tilt), metresPerPixel: back.length() / this.focalLength };
  }

  /** The controls have no way to drop their momentum, so it is spent at once. Place the camera afterwards. */
  protected stopGlide(): void {
    const { controls } = this;
    controls.enableDamping = false;
    controls.update();
    controls.enableDamping = true;
  }

  /** While this is on, a tool has the left button and a single finger, and the middle button does their work. */
  leaveFirstPointer(isLeft: boolean): void {
    this.leavesFirstPointer = isLeft;
    const { mouseButtons, touches } = this.controls;
    const fromAbove = this.steered === this.top;
    const drag = fromAbove ? MOUSE.PAN : MOUSE.ROTATE;
    const swipe = fromAbove ? TOUCH.PAN : TOUCH.ROTATE;
    mouseButtons.LEFT = isLeft ? null : drag;
    mouseButtons.MIDDLE = isLeft ? drag : MOUSE.DOLLY;
    touches.ONE = isLeft ? null : swipe;
  }
}
