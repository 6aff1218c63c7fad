import type { Chamber, GasReading, Sample } from '../../document/readings/samples.ts';
import { translationalEnergy } from '../../document/readings/samples.ts';
import { listOf } from '../../editor/text/format.ts';
import { MOTION_STRIDE } from '../../engine/types.ts';
import type { Frame, PartLists } from '../../runtime/protocol/frame.ts';
import type { Settings, Table } from '../../scene/types.ts';
import { sumOver } from '../../scene/vector.ts';
import { energyLeaks, type MassGroup, type Population } from './population.ts';

/** A chamber's means over a stretch of time, and all of its hits in that time. */
export interface GasState extends Omit<Chamber, 'impulsePerMetre'> {
  /** In N/m. */
  pressure: number;
  seconds: number;
}

type Bulk = Pick<Chamber, 'area' | 'count' | 'covered' | 'energy'>;

/** A weighted mean, in which `b` has this share. */
function blend(a: Bulk, b: Bulk, share: number): Bulk {
  const mean = (name: keyof Bulk): number => a[name] + (b[name] - a[name]) * share;
  return { area: mean('area'), count: mean('count'), covered: mean('covered'), energy: mean('energy') };
}

/** The side whose chamber holds the most spheres. */
export function fullestSide({ chambers }: GasReading): number {
  const counts = chambers.map((chamber) => chamber?.count ?? 0);
  return counts.indexOf(Math.max(...counts));
}

/** The state between two samples in a row; null if its hits were not summed, or an edit has changed the chamber. */
export function stateBetween(from: Sample, to: Sample, side: number): GasState | null {
  const [before, after] = [from.gas?.chambers[side], to.gas?.chambers[side]];
  const seconds = to.gas?.seconds;
  if (!before || !after || !seconds || to.edited) return null;
  const means = blend(before, after, 0.5);
  return { ...means, hits: after.hits, pressure: after.impulsePerMetre / seconds, seconds };
}

/** The mean over both stretches of time. */
export function joinStates(a: GasState | null, b: GasState | null): GasState | null {
  if (!a || !b) return a ?? b;
  const seconds = a.seconds + b.seconds;
  const share = b.seconds / seconds;
  const pressure = a.pressure + (b.pressure - a.pressure) * share;
  return { ...blend(a, b, share), hits: a.hits + b.hits, pressure, seconds };
}

/** The mean from the first of the samples to the last. */
export function meanState(samples: Sample[], side: number): GasState | null {
  let mean: GasState | null = null;
  for (let at = 1; at < samples.length; at++)
    mean = joinStates(mean, stateBetween(samples[at - 1], samples[at], side));
  return mean;
}

export interface GasFigures {
  /** Force on each metre of rail or wall, in N/m. */
  pressure: number;
  /** Z = P·A/(N·kT): the pressure over that of an ideal gas. */
  compressibility: number;
  /** Hits on other spheres, for each sphere in each second. */
  collisionRate: number;
  /** How far a sphere goes between two of those hits, in m. */
  freePath: number;
}

const FEWEST_SPHERES = 100;
/** Hard discs start to freeze at a packing of 0.70, and Henderson's formula drifts just before that. */
export const DENSEST = 0.65;
const WIDEST_RADIUS_RATIO = 1.05;

/** The spheres that are measured, and their means over some time. */
export interface Gas {
  /** In m². */
  area: number;
  /** The area that the spheres cover, in m². */
  covered: number;
  count: number;
  /** In two dimensions, the mean kinetic energy of a sphere. */
  kT: number;
  /** Whether these are all the free spheres that there are. */
  isWhole: boolean;
}

export interface MeasuredGas extends Gas, GasFigures {}

/** Henderson's equation of state: Z for equal discs that cover this share of the area. */
export function compressibilityAt(packing: number): number {
  return (1 + packing ** 2 / 8) / (1 - packing) ** 2;
}

/** All the spheres, on the whole table. */
export function wholeGas({ count, area }: Population, { width, height }: Table, kT: number): Gas {
  return { area: width * height, covered: area, count, kT, isWhole: true };
}

function railLength({ width, height, open = [] }: Table): number {
  return (
    2 * (width + height) - sumOver(open, (side) => (side === 'left' || side === 'right' ? height : width))
  );
}

/** The free spheres' mean speed over the root of their mean kinetic energy. Heating and cooling leave it alone. */
export function speedPerRootEnergy({
  count,
  motion,
  traits,
}: Pick<Frame, 'count' | 'motion' | 'traits'>): number {
  let [free, speeds, energy] = [0, 0, 0];
  for (let index = 0; index < count; index++) {
    if (traits.fixed[index]) continue;
    const square = motion[index * MOTION_STRIDE + 2] ** 2 + motion[index * MOTION_STRIDE + 3] ** 2;
    free++;
    speeds += Math.sqrt(square);
    energy += (traits.mass[index] * square) / 2;
  }
  return speeds / Math.sqrt(free * energy);
}

/**
 * Means from the first sample to the last. Among walls they are of the fullest chamber. The pressure is NaN where
 * no chamber has been read, and every rate is NaN if no time has passed. The free path needs the `speedPerRootEnergy`.
 */
export function measureGas(
  samples: Sample[],
  population: Population,
  table: Table,
  hasWalls: boolean,
  speedFactor = Number.NaN,
): MeasuredGas {
  const [from, to] = [samples[0], samples[samples.length - 1]];
  const seconds = to.time - from.time;
  const mean = (read: (sample: Sample) => number): number => sumOver(samples, read) / samples.length;
  const count = mean(({ spheres }) => (spheres === undefined ? population.count : spheres - population.pegs));
  const covered = (population.area * count) / population.count;
  let gas = { ...wholeGas(population, table, mean(translationalEnergy) / count), count, covered };
  let pressure = hasWalls ? Number.NaN : (to.railImpulse - from.railImpulse) / (seconds * railLength(table));
  const side = to.gas ? fullestSide(to.gas) : -1;
  const present = to.gas?.chambers[side];
  if (present) {
    const state = meanState(samples, side);
    const { area, covered, count, energy } = state ?? present;
    const isWhole = present.count + population.pegs === to.spheres;
    gas = { area, covered, count, kT: energy / count, isWhole };
    pressure = state?.pressure ?? Number.NaN;
  }
  const compressibility = (pressure * gas.area) / (gas.count * gas.kT);
  const collisionRate = (2 * (to.collisions - from.collisions)) / (count * seconds);
  const meanSpeed = speedFactor * mean((sample) => Math.sqrt(translationalEnergy(sample) / count));
  return { ...gas, pressure, compressibility, collisionRate, freePath: meanSpeed / collisionRate };
}

/** The mean over all pairs of 1/√(2μ), with μ their reduced mass; for equal masses, 1/√m. */
function meanLightness(groups: MassGroup[]): number {
  return sumOver(groups, (a) =>
    sumOver(groups, (b) => a.share * b.share * Math.sqrt((1 / a.mass + 1 / b.mass) / 2)),
  );
}

/** Henderson's equation of state, and Enskog's collision rate with its free path, for equal discs of any masses. */
export function predictGas({ area, covered, count, kT, isWhole }: Gas, groups: MassGroup[]): GasFigures {
  const packing = covered / area;
  const density = count / area;
  const diameter = 2 * Math.sqrt(covered / (Math.PI * count));
  const compressibility = compressibilityAt(packing);
  const crowding = (compressibility - 1) / (2 * packing);
  const rate = 2 * density * diameter * crowding * Math.sqrt(Math.PI * kT) * meanLightness(groups);
  const pressure = compressibility * density * kT;
  // Hits are counted over the whole table, and not by chamber.
  const collisionRate = isWhole ? rate : Number.NaN;
  const meanSpeed = sumOver(groups, ({ share, mass }) => share * Math.sqrt((Math.PI * kT) / (2 * mass)));
  return { pressure, compressibility, collisionRate, freePath: meanSpeed / collisionRate };
}

/** Why `predictGas` does not apply, as a sentence; null if it does. */
export function gasObjection(
  gas: Gas,
  settings: Settings,
  population: Population,
  parts: Partial<PartLists> = {},
): string | null {
  const { gravity, table } = settings;
  const temperatures = new Set(
    parts.walls?.flatMap(({ open, temperature }) => (open ? [] : (temperature ?? []))),
  );
  const faults = [
    gas.count < FEWEST_SPHERES && `fewer than ${FEWEST_SPHERES} spheres`,
    population.radiusRatio > WIDEST_RADIUS_RATIO && 'spheres of different sizes',
    gas.covered / gas.area > DENSEST && `a packing above ${DENSEST}`,
    population.pegs > 0 && 'pegs',
    Boolean(parts.links?.length) && 'links',
    temperatures.size > 1 && 'walls at different temperatures',
    (gravity.x !== 0 || gravity.y !== 0) && 'a tilt',
    table.open !== undefined && 'an open side',
    parts.zones?.some(({ kind }) => kind !== 'counter') === true && 'spheres that come or go',
    ...energyLeaks(settings, population, parts),
  ].filter((fault) => fault !== false);
  if (faults.length === 0) return null;
  return `The theory is for a gas of equal, elastic discs on a level table. This scene has ${listOf(faults)}.`;
}
