import type { Totals, TotalsInput, Vector } from './types.ts';

/** The totals by kind: whole numbers, sums that may have either sign, and vectors. `railImpulse` is a size. */
export const TALLIES = ['collisions', 'railCollisions', 'wallCollisions', 'approximations'] as const;
export const ENERGIES = [
  'railEnergy',
  'pocketEnergy',
  'sourceEnergy',
  'thermostatEnergy',
  'handEnergy',
] as const;
export const MOMENTA = [
  'railMomentum',
  'pocketMomentum',
  'sourceMomentum',
  'thermostatMomentum',
  'handMomentum',
  'tiltMomentum',
] as const;

/** A total as a finite number, so that a scene opens again even after classic rules have made it overflow. */
export function storable(value = 0, least = -Number.MAX_VALUE): number {
  return Math.min(Math.max(value || 0, least), Number.MAX_VALUE);
}

function storableVector(vector: Partial<Vector> = {}): Vector {
  return { x: storable(vector.x), y: storable(vector.y) };
}

/** The running totals of a scene or of a measurement, with zero for each that is left out. */
export function totalsOf(source: TotalsInput = {}): Totals {
  return Object.fromEntries([
    ...TALLIES.map((name) => [name, storable(source[name])]),
    ['railImpulse', storable(source.railImpulse, 0)],
    ...ENERGIES.map((name) => [name, storable(source[name])]),
    ...MOMENTA.map((name) => [name, storableVector(source[name])]),
  ]);
}
