// The opening scene: a big sphere that faces a triangle, with the three modes in motion around them.

import type { Mode, SphereInput } from '../scene/types.ts';
import { lerp, minus, normalized } from '../scene/vector.ts';
import { cellSide } from './crowds.ts';
import { growToFit, growToHold, type Size, scatter, triangle, USUAL_TABLE } from './layout.ts';
import type { PresetOptions } from './options.ts';
import { masses, radii } from './options.ts';
import { definePreset } from './preset.ts';
import { mix, type Random, scaled } from './random.ts';
import { launch, velocity } from './spheres.ts';

type Options = Required<PresetOptions>;

const ROWS = 5;
/** The distance between centres in the triangle, in radii. A tight triangle would pass a blow along its edges, and keep its heart. */
const RACK_PITCH = 2.25;
/** The most spheres in the triangle, in the parade around it, and in the two pairs of magnets. */
const MOST = { racked: 15, parading: 10, paired: 4 };
/** Shares of the range of radii, whose top is the big sphere's alone. */
const SIZES = { racked: 0, moving: 0.11, largest: 0.25 };
/**
 * The parade's leader is this much faster than the rest, and so runs into its tail in the end.
 * With the usual count, the parade breaks the triangle by itself after about 23 s.
 */
const LEAD = 1.035;

// Energy is lost only where neither sphere is elastic. So that the table stays lively, most spheres
// are elastic, and the others are the heavy ones, which move slowly and so seldom meet.
const MOVING_MODES: readonly Mode[] = ['magnetic', 'elastic', 'elastic', 'inelastic', 'elastic'];

function radiusAt({ minRadius, maxRadius }: Options, size: number): number {
  return mix(minRadius, maxRadius, size);
}

function build(options: Options, mode: Mode, size: number): Omit<SphereInput, 'x' | 'y'> {
  const weight = mode === 'elastic' ? size : 0.1 + 3 * size;
  const mass = mix(options.minMass, options.maxMass, weight);
  return { radius: radiusAt(options, size), mass, mode, restitution: 0.7 };
}

/** The triangle's spheres, row by row from its tip at the origin. Its corners are inelastic, and its heart is of magnets. */
function rack(options: Options, count: number): SphereInput[] {
  const pitch = RACK_PITCH * radiusAt(options, SIZES.racked);
  return triangle(count, pitch).map(({ x, y, row, place }) => {
    const edges = [place === 0, place === row, row === ROWS - 1].filter(Boolean).length;
    const mode = (['magnetic', 'elastic', 'inelastic'] as const)[edges];
    return { x, y, ...build(options, mode, SIZES.racked) };
  });
}

/** Spheres that are evenly spaced along the path that meets the middle of each rail in turn, and so closes on itself. */
function parade(options: Options, table: Size, count: number, random: Random): SphereInput[] {
  const radius = radiusAt(options, SIZES.moving);
  // A hair short of the rails, for a sphere that starts at a corner of the path.
  const reach = scaled({ x: table.width / 2 - radius, y: table.height / 2 - radius }, 1 - 1e-9);
  const corners = [1, 0, -1, 0, 1].map((x, at) => ({ x: x * reach.x, y: [0, 1, 0, -1, 0][at] * reach.y }));
  const start = random.next();
  return Array.from({ length: count }, (_, index) => {
    const legs = (4 * (index + start)) / count;
    const leg = Math.floor(legs);
    const [from, to] = corners.slice(leg);
    const motion = velocity(normalized(minus(to, from)), options.speed * (index === 0 ? LEAD : 1));
    const sphere = build(options, MOVING_MODES[index % MOVING_MODES.length], SIZES.moving);
    return { ...lerp(from, to, legs - leg), ...motion, ...sphere };
  });
}

/** In two corners outside the parade, magnets meet off centre with no momentum between them, and turn on the spot. */
function pairs(options: Options, table: Size): SphereInput[] {
  const radius = radiusAt(options, SIZES.moving);
  const middle = { x: table.width / 2 - 5.5 * radius, y: table.height / 2 - 3.2 * radius };
  return [1, -1].flatMap((corner) =>
    [1, -1].map((side) => ({
      x: -corner * middle.x + side * 4 * radius,
      y: corner * middle.y + side * 0.8 * radius,
      vx: (0 - side * options.speed) / 2,
      vy: 0,
      ...build(options, 'magnetic', SIZES.moving),
    })),
  );
}

function paradeAndPairs(options: Options, table: Size, count: number, random: Random): SphereInput[] {
  const paired = count > MOST.parading ? pairs(options, table) : [];
  return [...parade(options, table, count - paired.length, random), ...paired];
}

/** Spheres that are too many to parade go their own ways, from either side of an aisle that is left clear for the throw. */
function crowd(
  options: Options,
  least: Size,
  aisle: number,
  count: number,
  random: Random,
): { table: Size; movers: SphereInput[] } {
  const largest = radiusAt(options, SIZES.largest);
  const pitch = cellSide(options, largest);
  const sideOf = ({ width, height }: Size): Size => ({ width, height: (height - aisle) / 2 });
  const holds = ({ width, height }: Size): number => Math.floor(width / pitch) * Math.floor(height / pitch);
  const half = Math.ceil(count / 2);
  let table = growToFit(least, count, pitch);
  while (holds(sideOf(table)) < half) table = growToHold(table, 0, table.height + pitch / 2);
  const movers = [half, count - half].flatMap((share, lower) =>
    (share > 0 ? scatter(sideOf(table), share, largest, random) : []).map(({ x, y }, index) => {
      const mode = MOVING_MODES[(index + 2 * lower) % MOVING_MODES.length];
      const { vx, vy } = launch(options.speed, random);
      const across = ((lower ? -1 : 1) * (table.height + aisle)) / 4;
      return { x, y: y + across, vx, vy, ...build(options, mode, SIZES.largest * random.next()) };
    }),
  );
  return { table, movers };
}

export const threeModes = definePreset({
  title: 'Three modes',
  description:
    'Grab the big sphere and throw it into the others! Glossy elastic spheres bounce off everything, matte ' +
    'inelastic ones lose speed to each other and to magnets, and metal magnets stick together and turn as one.',
  invites: ['x', 'y'],
  assumes: ['minRadius', 'maxRadius'],
  view: { projection: 'perspective' },
  defaults: { count: 30, seed: 1, ...radii(0.42, 1.2), ...masses(0.5, 8), speed: 4, ...USUAL_TABLE },
  build(options, random) {
    const { count, maxRadius } = options;
    const racked = rack(options, Math.min(MOST.racked, Math.ceil((count - 1) / 2)));
    const moving = count - 1 - racked.length;
    const small = radiusAt(options, SIZES.moving);
    const aisle = Math.max(RACK_PITCH * ROWS * radiusAt(options, SIZES.racked), 2.1 * maxRadius);
    const least = growToHold(options, 2 * Math.max(aisle, 3 * maxRadius), aisle);
    const hasRoomToParade =
      least.width >= Math.max(38 * small, 16 * maxRadius) &&
      least.height >= Math.max(23 * small, 8 * maxRadius) &&
      moving <= MOST.parading + MOST.paired;
    const { table, movers } = hasRoomToParade
      ? { table: least, movers: paradeAndPairs(options, least, moving, random) }
      : crowd(options, least, aisle, moving, random);
    const x = -Math.min(table.width / 4, 5 * maxRadius);
    const big = { x, y: 0, ...build(options, 'elastic', 1) };
    return { table, spheres: [big, ...movers, ...racked] };
  },
});
