import { MATERIALS } from '../scene/materials.ts';
import { circleOf } from '../scene/parts.ts';
import type { Vector } from '../scene/types.ts';
import { CORAL, IVORY, ORANGE, YELLOW } from './colors.ts';
import { scaleFor, stack } from './layout.ts';
import { definePreset } from './preset.ts';
import { grain } from './spheres.ts';
import { bothSides, LEFT, type Piece, placed, track, UP } from './track.ts';

const GRAIN = { minRadius: 0.085, maxRadius: 0.11, ...MATERIALS.Sand };
const PITCH = 2.04 * GRAIN.maxRadius;
const LAYERS = [IVORY, YELLOW, ORANGE, CORAL] as const;
/** Both in m/s². Without the cloth's friction, the falling stream would flatten the cone that it builds. */
const TILT = 2.5;
const CLOTH_FRICTION = 0.5;

/** The glass at the size that holds `capacity` grains. */
const GLASS = { capacity: 800, width: 10.6, height: 16, thickness: 0.2 };
/** The glass's upper right quarter, from the neck to the lid. Sand can arch over a neck of under six grains. */
const SIDE = track({ x: 0.72, y: 0 }, UP, [
  { radius: 0.9, heading: { x: 1, y: 0.9 } },
  { length: 2.65 },
  { radius: 5, heading: UP },
  { radius: 1.4, heading: LEFT },
]);
const { x2: LID_END, y2: LID_Y } = SIDE[SIDE.length - 1];

/** The x of the side's middle line at this height, or 0 beyond its ends. */
function sideAt(y: number): number {
  const piece = SIDE.find(({ y1, y2 }) => y >= y1 && y < y2);
  if (!piece) return 0;
  const circle = circleOf(piece);
  if (!circle) return piece.x1 + ((piece.x2 - piece.x1) * (y - piece.y1)) / (piece.y2 - piece.y1);
  const rise = y - circle.y;
  return circle.x + Math.sign(piece.bulge) * Math.sqrt(Math.abs(circle.radius * circle.radius - rise * rise));
}

/** Places in the upper bulb, row by row from the neck. */
function places(count: number, scale: number): Vector[] {
  const margin = (GLASS.thickness * scale + PITCH) / 2;
  const reachAt = (y: number): number =>
    scale * Math.min(sideAt((y - margin) / scale), sideAt((y + margin) / scale)) - margin;
  return stack(count, PITCH, 2 * margin, reachAt);
}

export const hourglass = definePreset({
  title: 'Hourglass',
  invites: ['gravity'],
  description:
    'Reverse Tilt y to turn the glass over. Unlike water, sand runs at the same pace however much is left above, ' +
    'and heaps up in a cone.',
  view: { projection: 'top' },
  defaults: { count: GLASS.capacity, seed: 1 },
  build({ count }, random) {
    const scale = scaleFor(count, GLASS.capacity);
    const centres = places(count, scale);
    const top = centres[count - 1].y + PITCH;
    const colorAt = (y: number): string => LAYERS[Math.floor((LAYERS.length * y) / top)];
    const spheres = centres.map((centre) => grain(centre, GRAIN, colorAt(centre.y), random));
    const lid: Piece = { x1: -LID_END, y1: LID_Y, x2: LID_END, y2: LID_Y, bulge: 0 };
    const upper = [...bothSides(SIDE), lid];
    const walls = [scale, -scale].flatMap((y) =>
      upper.map((piece) => ({ ...placed(piece, { x: scale, y }), thickness: GLASS.thickness * scale })),
    );
    return {
      table: {
        width: GLASS.width * scale,
        height: GLASS.height * scale,
        ...MATERIALS.Sand,
        friction: CLOTH_FRICTION,
      },
      gravity: { x: 0, y: -TILT },
      walls,
      spheres,
    };
  },
});
