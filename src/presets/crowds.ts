// Presets in which spheres start spread over the whole table, each going its own way.

import { MODES, type SphereInput, type Vector } from '../scene/types.ts';
import { IVORY, TEAL } from './colors.ts';
import { growToFit, type Size, scatter, USUAL_TABLE } from './layout.ts';
import { masses, radii } from './options.ts';
import { definePreset } from './preset.ts';
import type { Random } from './random.ts';
import { launch, randomBuild, thermal, velocity } from './spheres.ts';

/** The least side of a sphere's cell, in radii: room to move, and just room to stand. */
const ROOMY = 3.2;
const TIGHT = 2.04;

type Crowd = Size & { count: number };

/** The side of a sphere's cell. The usual table grows as soon as it is crowded, and one of a chosen size only when it is full. */
export function cellSide({ width, height }: Size, radius: number): number {
  return radius * (width === USUAL_TABLE.width && height === USUAL_TABLE.height ? ROOMY : TIGHT);
}

function spread(crowd: Crowd, radius: number, random: Random): { table: Size; centres: Vector[] } {
  const table = growToFit(crowd, crowd.count, cellSide(crowd, radius));
  return { table, centres: scatter(table, crowd.count, radius, random) };
}

export const magnets = definePreset({
  title: 'Magnets',
  description:
    'Spheres that meet stick. An off-centre hit sets the pair turning: each merger loses energy, but ' +
    'keeps momentum and angular momentum.',
  view: { colorBy: 'cluster', centerOfMass: true },
  defaults: { count: 48, seed: 1, ...radii(0.25, 0.4), ...masses(0.6, 1.6), speed: 3, ...USUAL_TABLE },
  build(options, random) {
    const { table, centres } = spread(options, options.maxRadius, random);
    const spheres = centres.map(({ x, y }) => {
      const build = randomBuild(options, random);
      return { x, y, ...launch(options.speed, random), ...build, mode: 'magnetic' as const };
    });
    return { table, spheres };
  },
});

export const gas = definePreset({
  title: 'Gas',
  description:
    'Every sphere starts at the same speed. After a few collisions each, the speeds have spread into the ' +
    'Maxwell distribution, while the total energy has not changed.',
  view: { colorBy: 'speed', speedChart: true },
  defaults: { count: 400, seed: 1, ...radii(0.16, 0.16), ...masses(1, 1), speed: 3, ...USUAL_TABLE },
  mainOptions: ['speed'],
  build(options, random) {
    const { table, centres } = spread(options, options.maxRadius, random);
    const spheres = centres.map(({ x, y }) => {
      const build = randomBuild(options, random);
      return { x, y, ...velocity(random.direction(), options.speed), ...build };
    });
    return { table, spheres };
  },
});

export const classic = definePreset({
  title: 'Classic demo',
  invites: ['rules'],
  description:
    'Equal spheres under the shortcuts that tutorials take. A struck magnet copies the velocity of its ' +
    'striker, so watch the energy and the momentum jump; then switch to the physical rules.',
  view: { energyChart: true, momentumChart: true },
  defaults: { count: 24, seed: 1, speed: 4, ...USUAL_TABLE },
  build(options, random) {
    const radius = 0.5;
    const { table, centres } = spread(options, radius, random);
    const spheres = centres.map(({ x, y }, index) => {
      const { vx, vy } = launch(options.speed, random);
      return { x, y, vx, vy, radius, mass: 1, mode: MODES[index % MODES.length], restitution: 0 };
    });
    return { table, rules: 'classic', spheres };
  },
});

const HEAVY_GAS = '#ff6f7d';

export const twoGases = definePreset({
  title: 'Two gases mixing',
  assumes: ['minMass', 'maxMass'],
  description:
    'A light gas and a heavy one start apart, at the same speed. They mix and never unmix, and come to ' +
    'share energy equally: with a quarter of the mass, the light spheres end up twice as fast.',
  view: { projection: 'top', speedChart: true },
  defaults: { count: 600, seed: 1, ...masses(1, 4), speed: 3, ...USUAL_TABLE },
  mainOptions: ['maxMass'],
  build(options, random) {
    const radius = 0.11;
    const { table, centres } = spread(options, radius, random);
    centres.sort((first, second) => first.x - second.x || first.y - second.y);
    const spheres = centres.map(({ x, y }, index) => {
      const [mass, color] =
        index < options.count / 2 ? [options.minMass, TEAL] : [options.maxMass, HEAVY_GAS];
      return { x, y, ...velocity(random.direction(), options.speed), radius, mass, color };
    });
    return { table, spheres };
  },
});

export const brownian = definePreset({
  title: 'Brownian motion',
  description:
    'The large sphere starts at rest, and nothing pushes it but the small ones. Their hits never quite ' +
    'cancel, so it wanders: its trail is a random walk. Over time, ' +
    'its mean energy is that of a small one.',
  view: { projection: 'top', trails: true, trailHeaviest: true, trailLength: 15, speedChart: true },
  defaults: { count: 800, seed: 1, speed: 6, ...USUAL_TABLE },
  build(options, random) {
    const radius = 0.07;
    const grain = { x: 0, y: 0, radius: 8 * radius, mass: 12, color: IVORY };
    const clearing = grain.radius + 1.1 * radius;
    // Cells are at least a diameter wide, so no more than this many reach into the clearing.
    const cellsAcross = Math.ceil(clearing / radius) + 1;
    const room = {
      count: options.count + cellsAcross * cellsAcross,
      width: Math.max(options.width, 4 * clearing),
      height: Math.max(options.height, 4 * clearing),
    };
    const { table, centres } = spread(room, radius, random);
    const clear = centres.filter(({ x, y }) => x * x + y * y > clearing * clearing);
    const spheres: SphereInput[] = [grain];
    clear.forEach(({ x, y }, index) => {
      if (random.next() * (clear.length - index) >= options.count - spheres.length) return;
      spheres.push({ x, y, ...thermal(options.speed, random), radius });
    });
    return { table, spheres };
  },
});

export const granularCooling = definePreset({
  title: 'Granular cooling',
  description:
    'Every hit loses a little energy, so the gas cools. Among thousands of spheres, crowded places cool ' +
    'fastest and draw in more, until slow, dense bands lie between nearly empty holes.',
  view: { projection: 'top', colorBy: 'speed', energyChart: true },
  defaults: { count: 2500, seed: 1, speed: 8, ...USUAL_TABLE },
  build(options, random) {
    const radius = 0.07;
    const { table, centres } = spread(options, radius, random);
    const spheres = centres.map(({ x, y }): SphereInput => {
      return { x, y, ...thermal(options.speed, random), radius, mode: 'inelastic', restitution: 0.8 };
    });
    return { table, spheres };
  },
});
