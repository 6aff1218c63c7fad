import type { SphereInput, WallInput } from '../scene/types.ts';
import { normalized, perpendicular, plus } from '../scene/vector.ts';
import { RAINBOW } from './colors.ts';
import { definePreset } from './preset.ts';
import { scaled } from './random.ts';
import { velocity } from './spheres.ts';

/** The radius of the circle and of the stadium's ends. */
const RADIUS = 3.6;
/** The length of the stadium's straight sides. */
const STRAIGHT = 5.4;
const MARGIN = 0.6;
const TABLE = { width: 4 * RADIUS + STRAIGHT + 3 * MARGIN, height: 2 * RADIUS + 2 * MARGIN };

/** Spheres cannot share a place, so those on near paths follow each other. */
const FILE = { count: RAINBOW.length, radius: 0.09, spacing: 0.56 };
/**
 * A file that meets a wall squarely runs into itself. From this start, so far to the left of the enclosure's
 * middle, it does not until the paths have parted.
 */
const HEADING = normalized({ x: 1, y: 1.9 });
const START = scaled(perpendicular(HEADING), 2.06);
/** Radians between one sphere's heading and the next one's: a thousandth of a degree. */
const FAN = Math.PI / 180_000;

/** Two half circles about (x, 0), this far apart, and the straight walls that join them. */
function enclosure(x: number, straight: number): WallInput[] {
  const [left, right] = [x - straight / 2, x + straight / 2];
  const sides = straight > 0 ? [-RADIUS, RADIUS] : [];
  return [
    { x1: right, y1: -RADIUS, x2: right, y2: RADIUS, bulge: 1 },
    { x1: left, y1: RADIUS, x2: left, y2: -RADIUS, bulge: 1 },
    ...sides.map((y) => ({ x1: left, y1: y, x2: right, y2: y })),
  ];
}

function file(x: number, speed: number): SphereInput[] {
  return RAINBOW.map((color, index) => {
    const place = (FILE.count - 1) / 2 - index;
    const centre = plus({ x: x + START.x, y: START.y }, HEADING, place * FILE.spacing);
    const heading = normalized(plus(HEADING, perpendicular(HEADING), place * FAN));
    return { ...centre, ...velocity(heading, speed), radius: FILE.radius, color };
  });
}

export const stadium = definePreset({
  title: 'Circle and stadium',
  description:
    'In each ring, seven spheres set off in file, aimed a thousandth of a degree apart. The circle keeps them ' +
    'together. The stadium multiplies the difference, bounce after bounce, and has parted them before any ' +
    'two touch: that is chaos.',
  view: { projection: 'top', trails: true, trailLength: 14 },
  defaults: { speed: 7 },
  build({ speed }) {
    const circleX = -TABLE.width / 2 + MARGIN + RADIUS;
    const stadiumX = TABLE.width / 2 - MARGIN - RADIUS - STRAIGHT / 2;
    return {
      table: { ...TABLE },
      walls: [...enclosure(circleX, 0), ...enclosure(stadiumX, STRAIGHT)],
      spheres: [...file(circleX, speed), ...file(stadiumX, speed)],
    };
  },
});
