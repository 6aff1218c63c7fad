import { readPistons, readTraits, readWall } from '../../engine/readout.ts';
import type { Measurement } from '../../engine/types.ts';
import { PISTON_STRIDE } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { compact } from '../../scene/field.ts';
import type { Traits } from '../../scene/spheres.ts';
import { DEFAULT_SPHERE, SPHERE_FIELDS } from '../../scene/spheres.ts';
import { MODES } from '../../scene/types.ts';
import { looseModes, type ModeChoice } from '../commands/whole-scene.ts';
import { translationalEnergy } from './samples.ts';

/** What the spheres have in common, so that the page need never walk through them. */
export interface Census {
  mode: ModeChoice;
  hasInelastic: boolean;
  /** The restitution of the first inelastic sphere, or else of the typical one. */
  restitution: number;
  /** A free sphere of median size, or else the sphere that the first source makes. */
  typical: { radius: number; mass: number };
  /** The typical sphere's friction and inertia, unless they are the defaults. */
  typicalSpinTraits: Pick<Traits, 'contactFriction' | 'inertia'>;
  /** The largest free sphere's radius over the smallest's. */
  radiusRatio: number;
}

const MOST_SAMPLES = 101;
/** A smaller share of the whole kinetic energy is what rounding leaves when the pistons' and the spins' are taken off. */
const ROUNDING = 1e-12;

export function takeCensus(world: World): Census {
  const { ids, mode, radius, fixed } = readTraits(world);
  const stride = Math.ceil(ids.length / MOST_SAMPLES);
  const samples: number[] = [];
  let smallest = Number.POSITIVE_INFINITY;
  let largest = 0;
  for (let index = 0, free = 0; index < ids.length; index++) {
    if (fixed[index]) continue;
    smallest = Math.min(smallest, radius[index]);
    largest = Math.max(largest, radius[index]);
    if (free++ % stride === 0) samples.push(index);
  }
  samples.sort((a, b) => radius[a] - radius[b]);
  const typical =
    samples.length > 0
      ? world.get(ids[samples[(samples.length - 1) >> 1]])
      : (world.zones().find(({ sphere }) => sphere)?.sphere ?? DEFAULT_SPHERE);
  const inelastic = mode.indexOf(MODES.indexOf('inelastic'));
  const loose = looseModes(world).mode;
  return {
    mode: loose.every((value) => value === loose[0]) ? (MODES[loose[0]] ?? typical.mode) : 'mixed',
    hasInelastic: inelastic >= 0,
    restitution: (inelastic >= 0 ? world.get(ids[inelastic]) : typical).restitution,
    typical: { radius: typical.radius, mass: typical.mass },
    typicalSpinTraits: compact(SPHERE_FIELDS, {
      contactFriction: typical.contactFriction,
      inertia: typical.inertia,
    }),
    radiusRatio: Math.max(1, largest / smallest),
  };
}

export function countFreeSpheres(world: World): number {
  return readTraits(world).fixed.reduce((count, isPeg) => count - isPeg, world.count);
}

/** In joules, over the free spheres and without their spin; null if there are none. */
export function meanKineticEnergy(world: World, measurement: Measurement, free: number): number | null {
  if (free === 0) return null;
  const pistons = readPistons(world);
  let energy = translationalEnergy(measurement);
  for (let at = 0; at < pistons.length; at += PISTON_STRIDE) {
    const [id, , , vx, vy] = pistons.subarray(at, at + PISTON_STRIDE);
    energy -= ((readWall(world, id)?.mass ?? 0) * (vx * vx + vy * vy)) / 2;
  }
  return energy > ROUNDING * measurement.kineticEnergy ? energy / free : 0;
}
