import { chordOf, isGate, isPiston, middleOf, normalOf } from '../../scene/parts.ts';
import type { Vector, Wall } from '../../scene/types.ts';
import { plus, times } from '../../scene/vector.ts';
import { CUSHION_TOP, railRise, railWidth, type TableSize } from '../stage/rails.ts';

/** What a bar is made of. A `ghost` is an open gate, a `grip` the top of a piston's handle, and a `glow` light on the cloth. */
export const BAR_STYLES = ['wood', 'gate', 'ghost', 'brass', 'grip', 'glow'] as const;
type BarStyle = (typeof BAR_STYLES)[number];

/**
 * An upright solid over a line or an arc, with round ends: a wall, or a part of a piston's handle.
 * Its own axes have their origin at the line's middle, with x along it and y toward the outside of its curve.
 */
export interface Bar {
  origin: Vector;
  /** The unit vector of its x axis. The y axis is a quarter turn anticlockwise. */
  axis: Vector;
  /** One over the arc's radius, so that a straight bar needs no case of its own. */
  curvature: number;
  /** The ends are at x = ±halfChord and y = −sagitta. */
  halfChord: number;
  sagitta: number;
  halfThickness: number;
  /** Metres above the cloth. */
  base: number;
  top: number;
  style: BarStyle;
  color?: string;
  /** A heated wall's temperature, as a share of the scale's. Above the scale it nears 2. */
  heat?: number;
}

/** In metres. */
export interface BarSizes {
  wallHeight: number;
  railWidth: number;
}

/** Walls stay under the cushions, and reach about to the middle of the smallest sphere. */
export function barSizes(table: TableSize, smallestRadius: number): BarSizes {
  const rail = railWidth(table);
  const underCushion = 0.7 * CUSHION_TOP * rail * railRise(table, smallestRadius);
  // In steps, so that most edits leave the walls alone.
  const bySphere = 2 ** (Math.floor(4 * Math.log2(smallestRadius || rail)) / 4);
  return { wallHeight: Math.min(underCushion, bySphere), railWidth: rail };
}

function styleOf(wall: Wall): BarStyle {
  if (wall.open) return 'ghost';
  if (isPiston(wall)) return 'brass';
  return isGate(wall) ? 'gate' : 'wood';
}

/** A point in a bar's own axes, on the table. */
export function onTable({ origin, axis }: Bar, x: number, y: number): Vector {
  return { x: origin.x + axis.x * x - axis.y * y, y: origin.y + axis.y * x + axis.x * y };
}

/** Two posts on a piston, and a grip across them. */
function handleOf(piston: Bar, rail: number): Bar[] {
  const halfChord = Math.min(0.85 * rail, 0.4 * piston.halfChord);
  const halfThickness = Math.min(0.23 * rail, 0.4 * halfChord);
  const base = piston.top + 1.5 * halfThickness;
  const plain = { ...piston, heat: undefined };
  const post = { ...plain, halfChord: 0, halfThickness: 0.5 * halfThickness, base: piston.top, top: base };
  return [
    ...[-1, 1].map((side) => ({ ...post, origin: onTable(piston, side * halfChord, 0) })),
    { ...plain, halfChord, halfThickness, base, top: base + 0.8 * halfThickness, style: 'grip' },
  ];
}

/** The wall itself, and then its handle if it has one. `fullHeat` is the highest temperature of any wall, in J. */
export function barsOf(wall: Wall, { wallHeight, railWidth }: BarSizes, fullHeat = 0): Bar[] {
  const halfChord = chordOf(wall) / 2;
  const bulge = Math.abs(wall.bulge);
  const sagitta = bulge * halfChord;
  const outward = times(normalOf(wall), wall.bulge < 0 ? -1 : 1);
  const style = styleOf(wall);
  const bar: Bar = {
    origin: plus(middleOf(wall), outward, sagitta),
    axis: { x: outward.y, y: -outward.x },
    curvature: (2 * bulge) / (halfChord * (1 + bulge * bulge)),
    halfChord,
    sagitta,
    halfThickness: wall.thickness / 2,
    base: 0,
    // Gates and pistons stand a little proud of the walls that they meet.
    top: style === 'wood' ? wallHeight : 1.17 * wallHeight,
    style,
    color: wall.color,
    heat:
      wall.temperature === undefined || wall.open ? undefined : heatOf(wall.temperature / (fullHeat || 1)),
  };
  return style === 'brass' ? [bar, ...handleOf(bar, railWidth)] : [bar];
}

function heatOf(share: number): number {
  return share <= 1 ? share : 2 - 1 / share;
}

/** The light that a heated bar spills on the cloth. */
export function glowOf(bar: Bar): Bar {
  return { ...bar, style: 'glow' };
}

/** From a point on the table to a bar's outline, in metres; negative inside. `fromLine` is its twin in GLSL. */
export function distanceToBar(bar: Bar, point: Vector): number {
  const { origin, axis, curvature, halfChord, sagitta, halfThickness } = bar;
  const [dx, dy] = [point.x - origin.x, point.y - origin.y];
  const x = Math.abs(dx * axis.x + dy * axis.y);
  const y = dy * axis.x - dx * axis.y;
  const isPastEnd = (x - halfChord) * (1 - curvature * sagitta) > (y + sagitta) * curvature * halfChord;
  if (isPastEnd) return Math.hypot(x - halfChord, y + sagitta) - halfThickness;
  // The distance to the circle, in a form that keeps its digits as the curvature goes to 0.
  const aside = (curvature * (x * x + y * y) + 2 * y) / (1 + Math.hypot(curvature * x, 1 + curvature * y));
  return Math.abs(aside) - halfThickness;
}
