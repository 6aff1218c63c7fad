import { velocity } from './random.ts';
// Presets in which free spheres meet fixed ones. The free spheres come first in each scene.

import { LIMITS } from '../scene/limits.ts';
import type { SphereInput, Vector } from '../scene/types.ts';
import { STONE } from './colors.ts';
import { growToFit, scatter } from './layout.ts';
import { definePreset, randomBuild } from './preset.ts';
import { scaled } from './random.ts';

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
  defaults: {
    count: 280,
    seed: 1,
    minRadius: 0.15,
    maxRadius: 0.22,
    minMass: 0.5,
    maxMass: 1.5,
    width: 20,
    height: 12,
  },
  build(options, random) {
    const { count, maxRadius } = options;
    // The grains start on the upper quarter of the slope.
    const bank = growToFit({ width: options.width / 4, height: options.height }, count, 2.02 * maxRadius);
    const [width, height] = [4 * bank.width, bank.height];
    const grains = scatter(bank, count, maxRadius, random).map(({ x, y }): SphereInput => {
      const { radius, mass } = randomBuild(options, random);
      return { x: x - 1.5 * bank.width, y, radius, mass, mode: 'inelastic', restitution: RESTITUTION };
    });
    const boulderRadius = Math.min(
      Math.max(Math.min(width, height) / 16, LIMITS.radius.min),
      LIMITS.radius.max,
    );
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
  defaults: {
    count: 600,
    seed: 1,
    minRadius: 0.09,
    maxRadius: 0.09,
    minMass: 1,
    maxMass: 1,
    speed: 1,
    width: 20,
    height: 14,
  },
  build(options, random) {
    const { count, maxRadius, speed } = options;
    const seedRadius = 3 * maxRadius;
    const pitch = 7 * maxRadius;
    const field = growToFit({ ...options, width: Math.max(options.width, 2 * pitch) }, count, pitch);
    // The spheres keep out of a strip down the middle, which leaves room for the seed.
    const strip = seedRadius + maxRadius;
    const centres = scatter(
      { width: field.width - 2 * strip, height: field.height },
      count,
      maxRadius,
      random,
    );
    const drifting = centres.map((centre): SphereInput => {
      const x = centre.x + (centre.x < 0 ? -strip : strip);
      const y = centre.y;
      const inward = scaled({ x, y }, -1 / Math.sqrt(x * x + y * y));
      const aside = random.within(WANDER);
      const heading = { x: inward.x - aside * inward.y, y: inward.y + aside * inward.x };
      const { vx, vy } = velocity(heading, speed / Math.sqrt(1 + aside * aside));
      const { radius, mass } = randomBuild(options, random);
      return { x, y, vx, vy, radius, mass, mode: 'magnetic' };
    });
    return {
      table: field,
      spheres: [...drifting, { x: 0, y: 0, radius: seedRadius, mode: 'magnetic', fixed: true }],
    };
  },
});
