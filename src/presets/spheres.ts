// The velocities and sizes that presets give their spheres.

import type { Sphere, SphereInput, Vector } from '../scene/types.ts';
import type { MassRange, RadiusRange } from './options.ts';
import { mix, type Random, scaled } from './random.ts';

type Velocity = Pick<Sphere, 'vx' | 'vy'>;

/** A sphere's velocity fields, for a unit heading and a speed. */
export function velocity(heading: Vector, speed: number): Velocity {
  const { x, y } = scaled(heading, speed);
  return { vx: x, vy: y };
}

/** A velocity in any direction, and within 30% of the speed: nothing starts out standing or streaking. */
export function launch(speed: number, random: Random): Velocity {
  return velocity(random.direction(), speed * random.between(0.7, 1.3));
}

/** A velocity from Maxwell's distribution with this root-mean-square speed. */
export function thermal(speed: number, random: Random): Velocity {
  const { x, y } = random.gaussian(speed / Math.sqrt(2));
  return { vx: x, vy: y };
}

/** A radius and a mass from their ranges. Larger spheres are heavier, as the eye expects. */
export function randomBuild(
  ranges: RadiusRange & MassRange,
  random: Random,
): Pick<Sphere, 'radius' | 'mass'> {
  const size = random.next();
  return {
    radius: mix(ranges.minRadius, ranges.maxRadius, size),
    mass: mix(ranges.minMass, ranges.maxMass, size),
  };
}

type Sand = RadiusRange & { restitution: number; contactFriction?: number };

/** A sphere to be poured. Grains of one size would lock into a crystal. */
export function grain({ x, y }: Vector, sand: Sand, color: string, random: Random): SphereInput {
  const { minRadius, maxRadius, ...material } = sand;
  return { x, y, radius: random.between(minRadius, maxRadius), mode: 'inelastic', ...material, color };
}
