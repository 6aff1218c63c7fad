import type { Measurement } from '../../engine/types.ts';

/** The measurements at one instant, in SI units. The last six are running totals. */
export interface Row {
  time: number;
  kineticEnergy: number;
  potentialEnergy: number;
  momentumX: number;
  momentumY: number;
  angularMomentum: number;
  railMomentumX: number;
  railMomentumY: number;
  railImpulse: number;
  railEnergy: number;
  collisions: number;
  railCollisions: number;
}

/** A row, and how the run came to it from the one before. */
export interface Sample extends Row {
  /** A command or a hand changed the world on the way. */
  disturbed: boolean;
  /** Nothing changed until a hit at this very instant. */
  sudden: boolean;
}

/** Turns the list that was last sent into the present one: `count` of it from `from` on, and then `added`. */
export interface SampleChanges {
  from: number;
  count: number;
  added: Sample[];
}

export function rowOf(time: number, measurement: Measurement): Row {
  return {
    time,
    kineticEnergy: measurement.kineticEnergy,
    potentialEnergy: measurement.potentialEnergy,
    momentumX: measurement.momentum.x,
    momentumY: measurement.momentum.y,
    angularMomentum: measurement.angularMomentum,
    railMomentumX: measurement.railMomentum.x,
    railMomentumY: measurement.railMomentum.y,
    railImpulse: measurement.railImpulse,
    railEnergy: measurement.railEnergy,
    collisions: measurement.collisions,
    railCollisions: measurement.railCollisions,
  };
}

/** Samples are never changed, so the same object is the same sample. */
export function sampleChanges(sent: Sample[], present: Sample[]): SampleChanges {
  const from = Math.max(0, sent.indexOf(present[0]));
  let count = 0;
  while (count < present.length && sent[from + count] === present[count]) count++;
  return { from, count, added: present.slice(count) };
}

export function applySampleChanges(sent: Sample[], { from, count, added }: SampleChanges): Sample[] {
  return sent.slice(from, from + count).concat(added);
}
