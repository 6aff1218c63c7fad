import type { Sphere } from '../scene/types.ts';
import { velocity } from './random.ts';
// Presets in which spheres start spread over the whole table, each going its own way.

import { MODES, type Vector } from '../scene/types.ts';
import { growToFit, type Size, scatter } from './layout.ts';
import { definePreset, randomBuild } from './preset.ts';
import type { Random } from './random.ts';

export const USUAL_TABLE: Size = { width: 20, height: 12 };

/** The least side of a sphere's cell, in radii: room to move, and just room to stand. */
const ROOMY = 3.2;
const TIGHT = 2.04;

interface Crowd extends Size {
  count: number;
}

/** The side of a sphere's cell. The usual table grows as soon as it is crowded, and one of a chosen size only when it is full. */
export function cellSide({ width, height }: Size, radius: number): number {
  return radius * (width === USUAL_TABLE.width && height === USUAL_TABLE.height ? ROOMY : TIGHT);
}

export function spread(crowd: Crowd, radius: number, random: Random): { table: Size; centres: Vector[] } {
  const table = growToFit(crowd, crowd.count, cellSide(crowd, radius));
  return { table, centres: scatter(table, crowd.count, radius, random) };
}

/** A velocity in any direction, and within 30% of the speed: nothing starts out standing or streaking. */
export function launch(speed: number, random: Random): Pick<Sphere, 'vx' | 'vy'> {
  return velocity(random.direction(), speed * random.between(0.7, 1.3));
}

export const magnets = definePreset({
  title: 'Magnets',
  description:
    'Spheres that meet stick. An off-centre hit sets the pair turning: each merger loses energy, but ' +
    'keeps momentum and angular momentum.',
  view: { colorBy: 'cluster', centerOfMass: true },
  defaults: {
    count: 48,
    seed: 1,
    minRadius: 0.25,
    maxRadius: 0.4,
    minMass: 0.6,
    maxMass: 1.6,
    speed: 3,
    ...USUAL_TABLE,
  },
  build(options, random) {
    const { table, centres } = spread(options, options.maxRadius, random);
    const spheres = centres.map(({ x, y }) => {
      const { radius, mass } = randomBuild(options, random);
      const { vx, vy } = launch(options.speed, random);
      return { x, y, vx, vy, radius, mass, mode: 'magnetic' as const };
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
  defaults: {
    count: 400,
    seed: 1,
    minRadius: 0.16,
    maxRadius: 0.16,
    minMass: 1,
    maxMass: 1,
    speed: 3,
    ...USUAL_TABLE,
  },
  mainOptions: ['speed'],
  build(options, random) {
    const { table, centres } = spread(options, options.maxRadius, random);
    const spheres = centres.map(({ x, y }) => {
      const { radius, mass } = randomBuild(options, random);
      const { vx, vy } = velocity(random.direction(), options.speed);
      return { x, y, vx, vy, radius, mass };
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
