// Presets in which free spheres meet fixed ones. The free spheres come first in each scene.

import { LIMITS } from '../scene/limits.ts';
import type { SphereInput, Vector } from '../scene/types.ts';
import { clamp, normalized, perpendicular, plus } from '../scene/vector.ts';
import { STONE } from './colors.ts';
import { growToFit, scatter, USUAL_TABLE } from './layout.ts';
import { masses, radii } from './options.ts';
import { definePreset } from './preset.ts';
import { scaled } from './random.ts';
import { randomBuild, velocity } from './spheres.ts';

/** The restitution of everything in Avalanche. Pegs are inelastic too, since one elastic partner makes a hit elastic. */
const RESTITUTION = 0.3;

function peg({ x, y }: Vector, radius: number): SphereInput {
  return { x, y, radius, mode: 'inelastic', restitution: RESTITUTION, fixed: true, color: STONE };
}

/** The boulders' places, as shares of the table's width and height. */
const BOULDERS: readonly Vector[] = [
  { x: -0.1, y: -0.17 },
  { x: -0.1, y: 0.17 },
  { x: 0.06, y: -0.33 },
  { x: 0.06, y: 0 },
  { x: 0.06, y: 0.33 },
];

export const avalanche = definePreset({
  title: 'Avalanche',
  invites: ['gravity'],
  description:
    'The table tilts to the right. The grains pour round the boulders, lose their energy in inelastic hits, ' +
    'and come to rest in a pile. Change the tilt to send them off again.',
  view: { colorBy: 'speed', energyChart: true },
  defaults: { count: 280, seed: 1, ...radii(0.15, 0.22), ...masses(0.5, 1.5), ...USUAL_TABLE },
  build(options, random) {
    const { count, maxRadius } = options;
    // The grains start on the upper quarter of the slope.
    const bank = growToFit({ width: options.width / 4, height: options.height }, count, 2.02 * maxRadius);
    const [width, height] = [4 * bank.width, bank.height];
    const grains = scatter(bank, count, maxRadius, random).map(({ x, y }): SphereInput => {
      const { radius, mass } = randomBuild(options, random);
      return { x: x - 1.5 * bank.width, y, radius, mass, mode: 'inelastic', restitution: RESTITUTION };
    });
    const boulderRadius = clamp(Math.min(width, height) / 16, LIMITS.radius.min, LIMITS.radius.max);
    const boulders = BOULDERS.map(({ x, y }) => peg({ x: x * width, y: y * height }, boulderRadius));
    return {
      table: { width, height, restitution: RESTITUTION },
      gravity: { x: 3, y: 0 },
      spheres: [...grains, ...boulders],
    };
  },
});

/**
 * The tangent of the most that a sphere's heading strays from the seed. Spheres aimed straight at it would
 * run down between the branches and fill them in.
 */
const WANDER = 1.5;

export const crystal = definePreset({
  title: 'Crystal growth',
  description:
    'Magnetic spheres drift toward a fixed seed and freeze where they touch it. The tips catch newcomers ' +
    'first, so the crystal grows branches.',
  view: { projection: 'top' },
  defaults: { count: 600, seed: 1, ...radii(0.09, 0.09), ...masses(1, 1), speed: 1, width: 20, height: 14 },
  build(options, random) {
    const { count, maxRadius, speed } = options;
    const seedRadius = 3 * maxRadius;
    const pitch = 7 * maxRadius;
    const field = growToFit({ ...options, width: Math.max(options.width, 2 * pitch) }, count, pitch);
    // The spheres keep out of a strip down the middle, which leaves room for the seed.
    const strip = seedRadius + maxRadius;
    const sides = { width: field.width - 2 * strip, height: field.height };
    const drifting = scatter(sides, count, maxRadius, random).map(({ x, y }): SphereInput => {
      const centre = { x: x + (x < 0 ? -strip : strip), y };
      const inward = scaled(normalized(centre), -1);
      const aside = random.within(WANDER);
      const heading = plus(inward, perpendicular(inward), aside);
      const motion = velocity(heading, speed / Math.sqrt(1 + aside * aside));
      return { ...centre, ...motion, ...randomBuild(options, random), mode: 'magnetic' };
    });
    return {
      table: field,
      spheres: [...drifting, { x: 0, y: 0, radius: seedRadius, mode: 'magnetic', fixed: true }],
    };
  },
});
