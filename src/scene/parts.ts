// The geometry of the parts, for the engine, the view and the editor alike.

import type { Vector } from './vector.ts';

type Line = Record<'x1' | 'y1' | 'x2' | 'y2', number>;
/** A zone's size: a radius, or a width and a height. */
type Size = Partial<Record<'radius' | 'width' | 'height', number>>;

/** A flatter arc is taken as straight: its circle would be too large to compute with. */
const LEAST_BULGE = 1e-7;

/** Whether a wall slides, or would if it were not locked. */
export function isPiston(wall: { fixed: boolean; role?: string }): boolean {
  return !wall.fixed || wall.role === 'piston';
}

/** Whether a wall is a piston that holds spheres back. */
export function isShutPiston(wall: { fixed: boolean; role?: string; open: boolean; bulge: number }): boolean {
  return isPiston(wall) && !wall.open && wall.bulge === 0;
}

export function isGate(wall: { open: boolean; role?: string }): boolean {
  return wall.open || wall.role === 'gate';
}

export function middleOf({ x1, y1, x2, y2 }: Line): Vector {
  return { x: (x1 + x2) / 2, y: (y1 + y2) / 2 };
}

/** Metres from end to end, in a straight line. */
export function chordOf({ x1, y1, x2, y2 }: Line): number {
  return Math.sqrt((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1));
}

/** The unit vector to the right of the way from end 1 to end 2. A positive arc bulges that way. */
export function normalOf(wall: Line): Vector {
  const chord = chordOf(wall);
  return { x: (wall.y2 - wall.y1) / chord, y: (wall.x1 - wall.x2) / chord };
}

/** The circle that a wall lies on, or null for a straight one. */
export function circleOf(wall: Line & { bulge: number }): (Vector & { radius: number }) | null {
  const { bulge } = wall;
  if (Math.abs(bulge) < LEAST_BULGE) return null;
  const quarter = chordOf(wall) / 4;
  const middle = middleOf(wall);
  const normal = normalOf(wall);
  const offset = quarter * (bulge - 1 / bulge);
  return {
    x: middle.x + offset * normal.x,
    y: middle.y + offset * normal.y,
    radius: quarter * Math.abs(bulge + 1 / bulge),
  };
}

/** The corners of a box, in halves of its width and height from its middle. */
export const CORNERS: readonly Vector[] = [
  { x: -1, y: -1 },
  { x: 1, y: -1 },
  { x: 1, y: 1 },
  { x: -1, y: 1 },
];

/** Half the width and half the height of the box around a zone. */
export function reachOf({ radius, width = 0, height = 0 }: Size): Vector {
  return { x: radius ?? width / 2, y: radius ?? height / 2 };
}

/** Whether a point is in a zone, or on its edge. */
export function isInZone(zone: Vector & Size, x: number, y: number): boolean {
  const { radius, width = 0, height = 0 } = zone;
  const dx = x - zone.x;
  const dy = y - zone.y;
  if (radius !== undefined) return dx * dx + dy * dy <= radius * radius;
  return 2 * Math.abs(dx) <= width && 2 * Math.abs(dy) <= height;
}

/** Null for a link between two spheres. */
export function fixedEndOf({ x, y }: Partial<Vector>): Vector | null {
  return x === undefined || y === undefined ? null : { x, y };
}

const ZONE_NAMES = { counter: 'Counter', pocket: 'Pocket', source: 'Source' } as const;

/** What each zone is called apart from its label: its kind, and its number within that kind. */
export function zoneNames(zones: readonly { kind: keyof typeof ZONE_NAMES }[]): string[] {
  const seen = { counter: 0, pocket: 0, source: 0 };
  return zones.map(({ kind }) => `${ZONE_NAMES[kind]} ${++seen[kind]}`);
}
