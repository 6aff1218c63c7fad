import { readClusters, readPistons, readTraits, readWall } from '../../engine/readout.ts';
import { type Measurement, PISTON_STRIDE } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';

// What the controls for heating and bursting need to know.

/** A smaller share of the whole kinetic energy is what rounding leaves when the pistons' is taken off. */
const ROUNDING = 1e-12;

/** The spheres that are stuck together with one. */
export interface ClusterSummary {
  size: number;
  /** Kilograms. */
  mass: number;
  /** Whether one of them is a peg. */
  isPinned: boolean;
}

/** Null for a sphere on its own. */
export function summarizeCluster(world: World, id: number): ClusterSummary | null {
  if (world.get(id).cluster === undefined) return null;
  const { ids, mass, fixed } = readTraits(world);
  const { labels } = readClusters(world);
  const own = labels[ids.indexOf(id)];
  const summary = { size: 0, mass: 0, isPinned: false };
  for (let index = 0; own >= 0 && index < labels.length; index++) {
    if (labels[index] !== own) continue;
    summary.size++;
    summary.mass += mass[index];
    summary.isPinned ||= fixed[index] === 1;
  }
  return summary.size > 1 ? summary : null;
}

export function countFreeSpheres(world: World): number {
  return readTraits(world).fixed.reduce((count, isPeg) => count - isPeg, world.count);
}

/** In joules, over the free spheres; null if there are none. */
export function meanKineticEnergy(world: World, { kineticEnergy }: Measurement, free: number): number | null {
  if (free === 0) return null;
  const pistons = readPistons(world);
  let energy = kineticEnergy;
  for (let at = 0; at < pistons.length; at += PISTON_STRIDE) {
    const [id, , , vx, vy] = pistons.subarray(at, at + PISTON_STRIDE);
    energy -= ((readWall(world, id)?.mass ?? 0) * (vx * vx + vy * vy)) / 2;
  }
  return energy > ROUNDING * kineticEnergy ? energy / free : 0;
}
