import type { SphereTraits } from '../../engine/types.ts';
import { MODES } from '../../scene/types.ts';

export interface MassGroup {
  /** The mean, in kg. */
  mass: number;
  /** The group's share of all the free spheres. */
  share: number;
}

/** What theory needs to know of the free spheres. */
export interface Population {
  count: number;
  pegs: number;
  /** Inelastic and magnetic spheres, pegs included. */
  lossy: number;
  /** Free, inelastic spheres. */
  inelastic: number;
  /** The area that the free spheres cover, in m². */
  area: number;
  /** The largest radius over the smallest. */
  radiusRatio: number;
  totalMass: number;
  groups: MassGroup[];
}

/** Masses within about 5% of each other count as their mean, which is wrong only in the second order. */
const GROUP_WIDTH = 0.05;
const ELASTIC = MODES.indexOf('elastic');
const INELASTIC = MODES.indexOf('inelastic');

const known = new WeakMap<SphereTraits, Population>();

function survey({ radius, mass, mode, fixed }: SphereTraits): Population {
  const sums = new Map<number, { mass: number; count: number }>();
  const totals = { count: 0, lossy: 0, inelastic: 0, area: 0, totalMass: 0 };
  let smallest = Number.POSITIVE_INFINITY;
  let largest = 0;
  for (let index = 0; index < mass.length; index++) {
    if (mode[index] !== ELASTIC) totals.lossy++;
    if (fixed[index]) continue;
    totals.count++;
    if (mode[index] === INELASTIC) totals.inelastic++;
    totals.area += Math.PI * radius[index] ** 2;
    totals.totalMass += mass[index];
    smallest = Math.min(smallest, radius[index]);
    largest = Math.max(largest, radius[index]);
    const key = Math.round(Math.log(mass[index]) / GROUP_WIDTH);
    const sum = sums.get(key) ?? { mass: 0, count: 0 };
    sum.mass += mass[index];
    sum.count++;
    sums.set(key, sum);
  }
  return {
    ...totals,
    pegs: mass.length - totals.count,
    radiusRatio: Math.max(1, largest / smallest),
    groups: Array.from(sums.values(), (sum) => ({
      mass: sum.mass / sum.count,
      share: sum.count / totals.count,
    })),
  };
}

/** Walks through the spheres only once for the same traits. */
export function populationOf(traits: SphereTraits): Population {
  const population = known.get(traits) ?? survey(traits);
  known.set(traits, population);
  return population;
}
