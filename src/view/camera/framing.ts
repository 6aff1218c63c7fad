import { MathUtils, Vector3 } from 'three';
import type { Side } from '../../scene/settings.ts';
import { RAIL_TOP, railWidth, type TableSize, UNDERSIDE } from '../stage/rails.ts';
import { backOf, focalLengthOf, type Viewpoint } from './viewpoint.ts';

/** CSS pixels. */
export type Insets = Record<Side, number>;

/** A part of the canvas, in CSS pixels from its top left corner. */
export type Area = Record<'centerX' | 'centerY' | 'width' | 'height', number>;

/** All that the framing of a table goes by. */
export interface FramingInput {
  /** The size of the canvas, in CSS pixels. */
  width: number;
  height: number;
  insets: Insets;
  fromAbove: boolean;
  /** Whether there are neither rails nor controls to make room for. */
  isBare?: boolean;
  table: TableSize;
  isTilted: boolean;
  largestRadius: number;
}

/** The orbit from which a wide table is seen from its end, with +x up the screen. */
export const TURNED = -90;
/** The share of the free area that the table fills. */
const FILL = 0.985;
/** Degrees from straight above. A steeper view makes use of spare height. */
const TILTS = [36, 32, 28, 24, 20];
/** A table is turned upright only if that makes it this many times as large. */
const GAIN_FROM_TURNING = 1.2;
/** The view that a stored pose's zoom is a multiple of. Files depend on these numbers. */
const UNIT_ZOOM = { fill: 0.94, tilt: 36, uprightTilt: 26, upright: 1.15 };
/** However much is covered, the table keeps this share of each side of the canvas. */
const LEAST_FREE = 0.22;

export function freeArea({ width, height, insets: { top, right, bottom, left } }: FramingInput): Area {
  const across = Math.min(1, ((1 - LEAST_FREE) * width) / Math.max(left + right, 1));
  const down = Math.min(1, ((1 - LEAST_FREE) * height) / Math.max(top + bottom, 1));
  return {
    centerX: (width + (left - right) * across) / 2,
    centerY: (height + (top - bottom) * down) / 2,
    width: width - (left + right) * across,
    height: height - (top + bottom) * down,
  };
}

/** The corners of the table with its rails, and the top of the largest sphere in each corner. */
function outlinePoints(table: TableSize, largestRadius: number): Vector3[] {
  const rail = railWidth(table);
  const radius = Math.min(largestRadius, table.width / 2, table.height / 2);
  const rings = [
    [rail, UNDERSIDE * rail],
    [rail, RAIL_TOP * rail],
    [-0.3 * radius, 1.8 * radius],
  ];
  return rings.flatMap(([out, z]) =>
    [-1, 1].flatMap((x) =>
      [-1, 1].map((y) => new Vector3(x * (table.width / 2 + out), y * (table.height / 2 + out), z)),
    ),
  );
}

/** The viewpoint from these angles in which the table takes this share of the free area's width or height. */
export function fitted(framing: FramingInput, orbit: number, tilt: number, fill = FILL): Viewpoint {
  const { table } = framing;
  const area = freeArea(framing);
  const [width, height] = [fill * area.width, fill * area.height];
  const aim = { orbit, tilt, centerX: area.centerX, centerY: area.centerY };
  if (tilt === 0) {
    const rails = 2 * railWidth(table);
    const [across, along] = orbit === TURNED ? [table.height, table.width] : [table.width, table.height];
    const metresPerPixel = Math.max((across + rails) / width, (along + rails) / height);
    return { ...aim, x: 0, y: 0, metresPerPixel };
  }

  const points = outlinePoints(table, framing.largestRadius);
  const focalLength = focalLengthOf(framing.height);
  const back = backOf(aim);
  const right = new Vector3(0, 0, 1).cross(back).normalize();
  const up = back.clone().cross(right);
  // How far out one side of the view's pyramid must be to hold every point.
  const reach = (axis: Vector3, sign: number, slope: number): number =>
    Math.max(...points.map((point) => sign * point.dot(axis) + slope * point.dot(back)));
  const depthFor = (axis: Vector3, slope: number): number =>
    (reach(axis, 1, slope) + reach(axis, -1, slope)) / (2 * slope);
  const depth = Math.max(depthFor(right, width / 2 / focalLength), depthFor(up, height / 2 / focalLength));

  // The near side looks larger, so the camera shifts until as much shows above its axis as below.
  let shift = 0;
  for (let round = 0; round < 12; round++) {
    const slopes = points.map((point) => (point.dot(up) - shift) / (depth - point.dot(back)));
    shift += 0.35 * depth * (Math.max(...slopes) + Math.min(...slopes));
  }
  const eye = back.clone().multiplyScalar(depth).addScaledVector(up, shift);
  const distance = eye.z / back.z;
  const { x, y } = eye.addScaledVector(back, -distance);
  return { ...aim, x, y, metresPerPixel: distance / focalLength };
}

/** About how many pixels a square metre of the cloth covers. */
function coverOf({ tilt, metresPerPixel }: Viewpoint): number {
  return Math.cos(MathUtils.degToRad(tilt)) / metresPerPixel ** 2;
}

/** Whether framing has the cloth reach the canvas's edges, and keeps it there as the table's size changes. */
export function fillsCanvas({ isBare = false, fromAbove }: FramingInput): boolean {
  return isBare && fromAbove;
}

/** The whole table, as large as it can be. */
export function framedViewpoint(framing: FramingInput, isTurned: boolean): Viewpoint {
  if (fillsCanvas(framing)) {
    const { width, height, table } = framing;
    const metresPerPixel = Math.max(table.width / width, table.height / height);
    return { x: 0, y: 0, orbit: 0, tilt: 0, metresPerPixel, centerX: width / 2, centerY: height / 2 };
  }
  return (framing.fromAbove ? [0] : TILTS)
    .map((tilt) => fitted(framing, isTurned ? TURNED : 0, tilt))
    .reduce((best, viewpoint) => (coverOf(viewpoint) > coverOf(best) ? viewpoint : best));
}

/** Only on a tall screen: a card that narrows the free area of a wide one must not turn +x away from the right. */
export function gainsByTurning(framing: FramingInput): boolean {
  if (framing.height <= framing.width) return false;
  const gain = coverOf(framedViewpoint(framing, true)) / coverOf(framedViewpoint(framing, false));
  return gain >= GAIN_FROM_TURNING ** 2;
}

/** The metres per pixel of a pose with this orbit and a zoom of 1. */
export function unitScale(framing: FramingInput, orbit: number): number {
  const { fill, tilt, uprightTilt, upright } = UNIT_ZOOM;
  const { width, height, table } = framing;
  if (framing.fromAbove) return fitted(framing, orbit, 0, fill).metresPerPixel;
  const area = freeArea(framing);
  const isUpright = area.height > upright * area.width;
  const fromEnd = isUpright && height > width && table.width > upright * table.height && !framing.isTilted;
  return fitted(framing, fromEnd ? TURNED : 0, isUpright ? uprightTilt : tilt, fill).metresPerPixel;
}
