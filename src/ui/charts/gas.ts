import type { Settings, Table } from '../../scene/types.ts';
import type { Row } from '../../simulation/protocol/samples.ts';
import { listOf } from '../format.ts';
import { energyLeaks } from './books.ts';
import type { MassGroup, Population } from './population.ts';

export interface GasFigures {
  /** Force on each metre of rail, in N/m. */
  pressure: number;
  /** Z = P·A/(N·kT): the pressure over that of an ideal gas. */
  compressibility: number;
  /** Hits on other spheres, for each sphere in each second. */
  collisionRate: number;
}

const FEWEST_SPHERES = 100;
/** Hard discs start to freeze at a packing of 0.70, and Henderson's formula drifts just before that. */
const DENSEST = 0.65;
const WIDEST_RADIUS_RATIO = 1.05;

export function packingOf({ area }: Population, { width, height }: Table): number {
  return area / (width * height);
}

/** Averages between two rows. In two dimensions, kT is the mean kinetic energy of a sphere. */
export function measureGas(from: Row, to: Row, kT: number, count: number, table: Table): GasFigures {
  const { width, height } = table;
  const seconds = to.time - from.time;
  const pressure = (to.railImpulse - from.railImpulse) / (seconds * 2 * (width + height));
  return {
    pressure,
    compressibility: (pressure * width * height) / (count * kT),
    collisionRate: (2 * (to.collisions - from.collisions)) / (count * seconds),
  };
}

/** The mean over all pairs of 1/√(2μ), with μ their reduced mass; for equal masses, 1/√m. */
function meanLightness(groups: MassGroup[]): number {
  let sum = 0;
  for (const a of groups)
    for (const b of groups) sum += a.share * b.share * Math.sqrt((1 / a.mass + 1 / b.mass) / 2);
  return sum;
}

/** Henderson's equation of state and Enskog's collision rate, for equal discs of any masses. */
export function predictGas(population: Population, table: Table, kT: number): GasFigures {
  const packing = packingOf(population, table);
  const density = population.count / (table.width * table.height);
  const diameter = 2 * Math.sqrt(population.area / (Math.PI * population.count));
  const compressibility = (1 + packing ** 2 / 8) / (1 - packing) ** 2;
  const crowding = (compressibility - 1) / (2 * packing);
  return {
    pressure: compressibility * density * kT,
    compressibility,
    collisionRate:
      2 * density * diameter * crowding * Math.sqrt(Math.PI * kT) * meanLightness(population.groups),
  };
}

/** Why `predictGas` does not apply, as a sentence; null if it does. */
export function gasObjection(settings: Settings, population: Population): string | null {
  const { gravity, table } = settings;
  const faults = [
    population.count < FEWEST_SPHERES && `fewer than ${FEWEST_SPHERES} spheres`,
    population.radiusRatio > WIDEST_RADIUS_RATIO && 'spheres of different sizes',
    packingOf(population, table) > DENSEST && `a packing above ${DENSEST}`,
    population.pegs > 0 && 'pegs',
    (gravity.x !== 0 || gravity.y !== 0) && 'a tilt',
    ...energyLeaks(settings, population),
  ].filter((fault) => fault !== false);
  if (faults.length === 0) return null;
  return `The theory is for a gas of equal, elastic discs on a level table. This scene has ${listOf(faults)}.`;
}
