import type { SphereTraits } from '../../engine/types.ts';
import type { PartLists } from '../../runtime/protocol/frame.ts';
import type { Settings } from '../../scene/settings.ts';
import { clothDrags } from '../../scene/settings.ts';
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
  /** Spheres with a friction of their own, pegs included. */
  rough: number;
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

function survey({ radius, mass, mode, fixed, contactFriction }: SphereTraits): Population {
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
    rough: contactFriction.reduce((count, friction) => count + Number(friction > 0), 0),
    pegs: mass.length - totals.count,
    radiusRatio: Math.max(1, largest / smallest),
    groups: Array.from(sums.values(), ({ mass, count }) => ({
      mass: mass / count,
      share: count / totals.count,
    })),
  };
}

/** Walks through the spheres only once for the same traits. */
export function populationOf(traits: SphereTraits): Population {
  const population = known.get(traits) ?? survey(traits);
  known.set(traits, population);
  return population;
}

const SOFT_RAILS = 'soft rails';
const SOFT_WALLS = 'soft walls';
const ROUGH_RAILS = 'rough rails';
const ROUGH_WALLS = 'rough walls';
const INELASTIC_BOUNCES = 'inelastic bounces';
/** The leaks of energy that the rails' share counts, so that the total holds. */
export const COUNTED_LEAKS = [SOFT_RAILS, SOFT_WALLS, ROUGH_RAILS, ROUGH_WALLS, INELASTIC_BOUNCES];

const present = (causes: (string | false)[]): string[] => causes.filter((cause) => cause !== false);

/** What can change the spheres' energy. A hit between two spheres is lossy only if neither is elastic. */
export function energyLeaks(
  { table }: Settings,
  { lossy, inelastic, rough }: Population,
  { walls = [], zones = [] }: Partial<PartLists> = {},
): string[] {
  const bringsLossy = zones.some(({ sphere }) => sphere && sphere.mode !== 'elastic');
  const bringsInelastic = zones.some(({ sphere }) => sphere?.mode === 'inelastic' && sphere.restitution < 1);
  return present([
    (lossy > 1 || bringsLossy) && 'inelastic or sticking hits',
    table.restitution < 1 && SOFT_RAILS,
    walls.some(({ open, restitution = 1 }) => !open && restitution < 1) && SOFT_WALLS,
    table.combineRestitution && (inelastic > 0 || bringsInelastic) && INELASTIC_BOUNCES,
    (rough > 1 || zones.some(({ sphere }) => sphere?.contactFriction)) && 'rough spheres',
    table.contactFriction > 0 && ROUGH_RAILS,
    walls.some(({ open, contactFriction }) => !open && contactFriction) && ROUGH_WALLS,
    (clothDrags(table) || table.spinFriction > 0) && 'friction',
  ]);
}

/** What can change the total of the momentum's shares. */
export function momentumLeaks(settings: Settings, { pegs, lossy }: Population): string[] {
  return present([
    clothDrags(settings.table) && 'friction',
    pegs > 0 && 'pegs',
    settings.rules === 'classic' && lossy > 1 && 'the classic rules',
  ]);
}
