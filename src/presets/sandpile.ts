import { MATERIALS } from '../scene/materials.ts';
import type { Vector, WallInput } from '../scene/types.ts';
import { CORAL, IVORY, ORANGE, VIOLET, YELLOW } from './colors.ts';
import { scaleFor, stack } from './layout.ts';
import { type RadiusRange, radii } from './options.ts';
import { definePreset } from './preset.ts';
import { scaled } from './random.ts';
import { grain } from './spheres.ts';
import { bothSides, placed } from './track.ts';

// Lengths are in radii of the largest grain, at the size that holds `CAPACITY` grains.

const CAPACITY = 1100;
const RADII = radii(0.08, 0.12);
const TABLE = { width: 184, height: 112 };
const PITCH = 2.04;
const THICKNESS = 1.6;
/** The hopper's right side. Sand can arch over a mouth of under six grains. */
const HOPPER = { x1: 6.4, y1: 5, x2: TABLE.width / 2, y2: TABLE.height / 2 };
const HOPPER_SLOPE = (HOPPER.y2 - HOPPER.y1) / (HOPPER.x2 - HOPPER.x1);
/** The tray is as wide as the cone, so a heap that slumps runs over. Its lips stop the grains that roll. */
const TRAY = { reach: 78, y: -41, lip: 3 };
/** Both in radii per s². A little friction of the cloth makes up for the corners that round grains lack. */
const TILT = 25;
const CLOTH_FRICTION = 2.5;
const STRATA = [IVORY, YELLOW, ORANGE, CORAL, VIOLET] as const;

const WALLS: readonly WallInput[] = [
  // A smooth hopper empties evenly, and so keeps the colours in order.
  ...bothSides([{ ...HOPPER, ...MATERIALS.Smooth }]),
  { x1: -TRAY.reach, y1: TRAY.y, x2: TRAY.reach, y2: TRAY.y },
  ...bothSides([{ x1: TRAY.reach, y1: TRAY.y, x2: TRAY.reach, y2: TRAY.y + TRAY.lip }]),
];

/** A typical grain's area, as a share of the largest one's. */
function meanArea({ minRadius, maxRadius }: RadiusRange): number {
  const share = (1 + minRadius / maxRadius) / 2;
  return share * share;
}

/** Places in the hopper. The nearest to its mouth come first, and leave first. */
function places(count: number, scale: number): Vector[] {
  const mouth = HOPPER.y1 * scale;
  const margin = (THICKNESS * scale + PITCH) / 2;
  // Measured upright, the margin from a sloping side is longer.
  const bottom = mouth + margin * Math.sqrt(1 + HOPPER_SLOPE * HOPPER_SLOPE);
  const reachAt = (y: number): number => HOPPER.x1 * scale + (y - bottom) / HOPPER_SLOPE;
  const remoteness = ({ x, y }: Vector): number => x * x + (y - mouth) * (y - mouth);
  return stack(count, PITCH, bottom, reachAt).sort((a, b) => remoteness(a) - remoteness(b));
}

export const sandpile = definePreset({
  title: 'Sandpile',
  description:
    'Once the sand has run out, press Select all, and set Material to Smooth. Grains that grip stand as a ' +
    'cone, and smooth ones slump.',
  invites: ['mode', 'restitution', 'contactFriction'],
  view: { projection: 'top', tool: 'select' },
  defaults: { count: CAPACITY, seed: 1, ...RADII },
  build({ count, minRadius, maxRadius }, random) {
    const sand = { minRadius, maxRadius, ...MATERIALS.Sand };
    // Grains that are all near the largest make a bigger cone, which must not reach the hopper.
    const scale = scaleFor(count * Math.max(1, meanArea(sand) / meanArea(RADII)), CAPACITY);
    const spheres = places(count, scale).map((place, index) => {
      const color = STRATA[Math.floor((STRATA.length * index) / count)];
      return grain(scaled(place, maxRadius), sand, color, random);
    });
    const size = scale * maxRadius;
    return {
      table: {
        width: TABLE.width * size,
        height: TABLE.height * size,
        ...MATERIALS.Sand,
        friction: CLOTH_FRICTION * maxRadius,
      },
      gravity: { x: 0, y: -TILT * maxRadius },
      walls: WALLS.map((wall) => ({ ...placed(wall, { x: size, y: size }), thickness: THICKNESS * size })),
      spheres,
    };
  },
});
