import { velocity } from './random.ts';
// Experiments on a gas of small spheres.

import type { SphereInput } from '../scene/types.ts';
import { IVORY, TEAL } from './colors.ts';
import { spread, USUAL_TABLE } from './crowds.ts';
import { definePreset } from './preset.ts';
import type { Random } from './random.ts';

/** A velocity from Maxwell's distribution with this root-mean-square speed. */
export function thermal(speed: number, random: Random): { vx: number; vy: number } {
  const { x, y } = random.gaussian(speed / Math.sqrt(2));
  return { vx: x, vy: y };
}

const HEAVY_GAS = '#ff6f7d';

export const twoGases = definePreset({
  title: 'Two gases mixing',
  assumes: ['minMass', 'maxMass'],
  description:
    'A light gas and a heavy one start apart, at the same speed. They mix and never unmix, and come to ' +
    'share energy equally: with a quarter of the mass, the light spheres end up twice as fast.',
  view: { projection: 'top', speedChart: true },
  defaults: { count: 600, seed: 1, minMass: 1, maxMass: 4, speed: 3, ...USUAL_TABLE },
  mainOptions: ['maxMass'],
  build(options, random) {
    const radius = 0.11;
    const { table, centres } = spread(options, radius, random);
    centres.sort((first, second) => first.x - second.x || first.y - second.y);
    const spheres = centres.map(({ x, y }, index) => {
      const { vx, vy } = velocity(random.direction(), options.speed);
      const [mass, color] =
        index < options.count / 2 ? [options.minMass, TEAL] : [options.maxMass, HEAVY_GAS];
      return { x, y, vx, vy, radius, mass, color };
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
