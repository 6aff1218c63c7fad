import { chordOf } from '../../scene/parts.ts';
import type { Vector, Wall } from '../../scene/types.ts';
import type { Sketch } from '../display/sketch.ts';
import { formatNumber } from '../text/format.ts';
import { formatAngle, formatPolar } from '../text/polar.ts';
import { type Curve, lengthOf, outlineOf } from './wall-shapes.ts';
import { type Outline, pointAt } from './zone-shapes.ts';

/** What a stroke will make, as it is shown until the stroke ends. */
export interface Preview {
  walls?: (Curve & Pick<Wall, 'thickness'>)[];
  zone?: Outline;
  arrow?: [from: Vector, to: Vector];
  /** Its measures, and the point that they stand over. */
  text: string;
  at: Vector;
}

/** "5 m at 30°", or for an arc its length and the angle that it turns through. */
export function measureWall(wall: Curve): string {
  if (wall.bulge === 0 || chordOf(wall) === 0)
    return formatPolar({ x: wall.x2 - wall.x1, y: wall.y2 - wall.y1 }, 'm');
  const turn = (4 * Math.atan(Math.abs(wall.bulge)) * 180) / Math.PI;
  return `${formatNumber(lengthOf(wall))} m, turning ${formatAngle(Math.round(turn))}`;
}

export function measureZone({ radius, width = 0, height = 0 }: Outline): string {
  if (radius !== undefined) return `Radius ${formatNumber(radius)} m`;
  return `${formatNumber(width)} × ${formatNumber(height)} m`;
}

export function drawPreview(sketch: Sketch, { walls = [], zone, arrow, text, at }: Preview): void {
  for (const wall of walls) sketch.shape(outlineOf(wall, wall.thickness));
  if (zone?.radius !== undefined) sketch.circle(zone, zone.radius);
  else if (zone) sketch.rectangle(pointAt(zone, { x: -1, y: -1 }), pointAt(zone, { x: 1, y: 1 }));
  if (arrow) sketch.arrow(...arrow);
  if (text) sketch.label(at, text);
}
