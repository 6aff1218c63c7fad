import { MathUtils, Vector2, Vector3 } from 'three';
import { wrapAngle } from '../../formats/polar.ts';
import type { Vector } from '../../scene/types.ts';
import { plus } from '../../scene/vector.ts';
import type { CameraPose } from '../../scene/view.ts';

/** Degrees, across the canvas's height. */
export const FIELD_OF_VIEW = 30;
/** Degrees from straight above. */
export const LOWEST_TILT = 84;
/** From exactly above, the orbit would be lost. */
const LEAST_TILT = 0.01;
/** Toward the horizon and beyond it, the cloth counts as at most this many times as far as the point looked at. */
const DEEPEST = 5;
/** In CSS pixels. Fingers that are closer together tell nothing of zoom or turn. */
const LEAST_SPREAD = 12;

/** Where the camera stands, in the terms of one canvas. With no tilt at all, it has no perspective. */
export interface Viewpoint extends Omit<CameraPose, 'zoom'> {
  /** Per CSS pixel, at the point looked at. */
  metresPerPixel: number;
  /** Where that point appears, in CSS pixels from the canvas's top left corner. */
  centerX: number;
  centerY: number;
}

/** A step of the camera. The top view neither orbits nor tilts. */
export interface CameraMove {
  /** Degrees anticlockwise round the point that it looks at. */
  orbit?: number;
  /** Degrees down toward the horizon. */
  tilt?: number;
  /** About how many CSS pixels it moves to the right, and down the screen. */
  panX?: number;
  panY?: number;
  /** A factor: above 1 is closer. */
  zoom?: number;
}

/** A finger's step, in CSS pixels on the canvas. */
export interface Slide {
  from: Vector;
  to: Vector;
}

type Angles = Pick<CameraPose, 'orbit' | 'tilt'>;

/** In CSS pixels. */
export function focalLengthOf(canvasHeight: number): number {
  return canvasHeight / 2 / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
}

/** A tilt that keeps its perspective, and stays above the cloth. */
export function leaning(tilt: number): number {
  return MathUtils.clamp(tilt, LEAST_TILT, LOWEST_TILT);
}

/** The unit vector from the point looked at toward the camera. */
export function backOf({ orbit, tilt }: Angles): Vector3 {
  const round = MathUtils.degToRad(orbit);
  const down = MathUtils.degToRad(tilt);
  return new Vector3(Math.sin(down) * Math.sin(round), -Math.sin(down) * Math.cos(round), Math.cos(down));
}

export function turned({ x, y }: Vector, degrees: number): Vector2 {
  return new Vector2(x, y).rotateAround(new Vector2(), MathUtils.degToRad(degrees));
}

/** The unit vector on the table along a direction on screen (y down); zero for none. */
export function directionOnTable({ orbit, tilt }: Angles, screenDx: number, screenDy: number): Vector {
  // Distances away from the camera are foreshortened.
  const away = -screenDy / Math.cos(MathUtils.degToRad(tilt));
  const { x, y } = turned({ x: screenDx, y: away }, orbit).normalize();
  return { x: x + 0, y: y + 0 };
}

/** How many times as far as the point looked at is the cloth in this row of the canvas. */
function depthAt({ tilt, centerY }: Viewpoint, y: number, focalLength: number): number {
  return 1 / Math.max(1 - ((centerY - y) * Math.tan(MathUtils.degToRad(tilt))) / focalLength, 1 / DEEPEST);
}

/** From the point looked at to the cloth under a point of the canvas, in metres. */
function reachTo(viewpoint: Viewpoint, { x, y }: Vector, focalLength: number): Vector2 {
  const away = (viewpoint.centerY - y) / Math.cos(MathUtils.degToRad(viewpoint.tilt));
  const scale = viewpoint.metresPerPixel * depthAt(viewpoint, y, focalLength);
  return turned({ x: x - viewpoint.centerX, y: away }, viewpoint.orbit).multiplyScalar(scale);
}

/** The viewpoint that looks at what this one shows at a point of the canvas, and shows it there and as large. */
export function centeredAt(viewpoint: Viewpoint, point: Vector, focalLength: number): Viewpoint {
  const { x, y } = reachTo(viewpoint, point, focalLength).add(viewpoint);
  const metresPerPixel = viewpoint.metresPerPixel * depthAt(viewpoint, point.y, focalLength);
  return { ...viewpoint, x, y, metresPerPixel, centerX: point.x, centerY: point.y };
}

export function movedViewpoint(viewpoint: Viewpoint, move: CameraMove): Viewpoint {
  const { orbit = 0, tilt = 0, panX = 0, panY = 0, zoom = 1 } = move;
  const distance = Math.hypot(panX, panY) * viewpoint.metresPerPixel;
  return {
    ...viewpoint,
    ...(viewpoint.tilt > 0 && {
      orbit: wrapAngle(viewpoint.orbit + orbit),
      tilt: leaning(viewpoint.tilt + tilt),
    }),
    ...plus(viewpoint, directionOnTable(viewpoint, panX, panY), distance),
    metresPerPixel: viewpoint.metresPerPixel / zoom,
  };
}

/**
 * The viewpoint in which the cloth under one finger or two has gone along with them. The top view stays square to the
 * screen, so there it does not turn with them. `limit` has the last word on the metres per pixel.
 */
export function pinchedViewpoint(
  viewpoint: Viewpoint,
  slides: readonly Slide[],
  focalLength: number,
  limit: (metresPerPixel: number) => number,
): Viewpoint {
  const [first, second = first] = slides;
  const reaches = (seen: Viewpoint, end: keyof Slide): { middle: Vector2; span: Vector2 } => {
    const [a, b] = [first, second].map((slide) => reachTo(seen, slide[end], focalLength));
    return { middle: a.clone().lerp(b, 0.5), span: b.sub(a) };
  };
  const [held, under] = [reaches(viewpoint, 'from'), reaches(viewpoint, 'to')];
  const next = { ...viewpoint };
  if (Math.min(held.span.length(), under.span.length()) >= LEAST_SPREAD * viewpoint.metresPerPixel) {
    next.metresPerPixel = limit((viewpoint.metresPerPixel * held.span.length()) / under.span.length());
    if (viewpoint.tilt > 0)
      next.orbit = wrapAngle(viewpoint.orbit + MathUtils.radToDeg(held.span.angle() - under.span.angle()));
  }
  const { x, y } = held.middle.add(viewpoint).sub(reaches(next, 'to').middle);
  return { ...next, x, y };
}

/** `share` runs from 0 at the first to 1 at the second. */
export function viewpointBetween(from: Viewpoint, to: Viewpoint, share: number): Viewpoint {
  const keys = Object.keys(from) as (keyof Viewpoint)[];
  return {
    ...from,
    ...Object.fromEntries(keys.map((key) => [key, MathUtils.lerp(from[key], to[key], share)])),
    orbit: from.orbit + share * wrapAngle(to.orbit - from.orbit),
    metresPerPixel: from.metresPerPixel * (to.metresPerPixel / from.metresPerPixel) ** share,
  };
}
