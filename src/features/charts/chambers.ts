import type { Chamber, GasReading, Sample } from '../../document/readings/samples.ts';

/** A chamber's means over a stretch of time, and all of its hits in that time. */
export interface GasState extends Omit<Chamber, 'impulsePerMetre'> {
  /** In N/m. */
  pressure: number;
  seconds: number;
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
  const mean = (name: keyof Chamber): number => (before[name] + after[name]) / 2;
  return {
    area: mean('area'),
    count: mean('count'),
    covered: mean('covered'),
    energy: mean('energy'),
    hits: after.hits,
    pressure: after.impulsePerMetre / seconds,
    seconds,
  };
}

/** The mean over both stretches of time. */
export function joinStates(a: GasState | null, b: GasState | null): GasState | null {
  if (!a || !b) return a ?? b;
  const seconds = a.seconds + b.seconds;
  const mean = (name: keyof GasState): number => a[name] + ((b[name] - a[name]) * b.seconds) / seconds;
  return {
    area: mean('area'),
    count: mean('count'),
    covered: mean('covered'),
    energy: mean('energy'),
    hits: a.hits + b.hits,
    pressure: mean('pressure'),
    seconds,
  };
}

/** The mean from the first of the samples to the last. */
export function meanState(samples: Sample[], side: number): GasState | null {
  let mean: GasState | null = null;
  for (let at = 1; at < samples.length; at++)
    mean = joinStates(mean, stateBetween(samples[at - 1], samples[at], side));
  return mean;
}
