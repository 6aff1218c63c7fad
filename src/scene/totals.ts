import type { Totals, TotalsInput } from './types.ts';

/** What is written has to open again, even after classic rules have run away. */
function storable(value = 0, least = -Number.MAX_VALUE): number {
  return Math.min(Math.max(value || 0, least), Number.MAX_VALUE);
}

/** The running totals of a scene or of a measurement, with zero for each that is left out. */
export function totalsOf(source: TotalsInput = {}): Totals {
  return {
    collisions: storable(source.collisions),
    railCollisions: storable(source.railCollisions),
    railImpulse: storable(source.railImpulse, 0),
    railMomentum: { x: storable(source.railMomentum?.x), y: storable(source.railMomentum?.y) },
    railEnergy: storable(source.railEnergy),
    approximations: storable(source.approximations),
  };
}
