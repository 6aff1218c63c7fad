import { roundUp } from '../../editor/text/format.ts';
import { MOTION_STRIDE } from '../../engine/types.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import { type MassGroup, populationOf } from './population.ts';

export const BINS = 25;
/** Small scenes are averaged over several frames, to have about this many speeds to show. */
const WANTED_SPEEDS = 2000;
const MOST_LOOKS = 20;
/** The chart reaches far enough to hold this share of Maxwell's curve. */
const SHOWN_SHARE = 0.999;

/** The share of spheres slower than `speed`. Each mass has a curve of its own, at the one temperature. */
export function maxwellShareBelow(speed: number, kT: number, groups: MassGroup[]): number {
  return groups.reduce(
    (sum, { mass, share }) => sum - share * Math.expm1((-mass * speed ** 2) / (2 * kT)),
    0,
  );
}

function forEachFreeSphere(
  { motion, traits, count }: Pick<Frame, 'motion' | 'traits' | 'count'>,
  visit: (speed: number, mass: number) => void,
): void {
  for (let index = 0, at = 0; index < count; index++, at += MOTION_STRIDE) {
    if (!traits.fixed[index]) visit(Math.sqrt(motion[at + 2] ** 2 + motion[at + 3] ** 2), traits.mass[index]);
  }
}

export interface GroupMotion {
  mass: number;
  speed: number;
  energy: number;
}

/** For each group, lightest first: the root-mean-square speed (m/s) and the mean kinetic energy (J). */
export function motionByMass(frame: Pick<Frame, 'motion' | 'traits' | 'count'>): GroupMotion[] {
  const { groups } = populationOf(frame.traits);
  const sums = groups.map(({ mass }) => ({ mass, count: 0, squares: 0, energy: 0 }));
  forEachFreeSphere(frame, (speed, mass) => {
    const sum = sums.reduce((a, b) => (Math.abs(a.mass - mass) <= Math.abs(b.mass - mass) ? a : b));
    sum.count++;
    sum.squares += speed ** 2;
    sum.energy += (mass * speed ** 2) / 2;
  });
  return sums
    .filter(({ count }) => count > 0)
    .map(({ mass, count, squares, energy }) => ({
      mass,
      speed: Math.sqrt(squares / count),
      energy: energy / count,
    }))
    .sort((a, b) => a.mass - b.mass);
}

/** The speeds of the free spheres in equal bins, beside what Maxwell's distribution puts in each. */
export class SpeedHistogram {
  /** The upper end of the last bin, in m/s. */
  top = 0;
  /** The mean kinetic energy of a sphere, in J. */
  kT = 0;
  /** How many frames the shares are a running mean of. */
  looks = 0;
  readonly measured = new Float64Array(BINS);
  readonly expected = new Float64Array(BINS);

  restart(): void {
    this.looks = 0;
  }

  look(frame: Pick<Frame, 'motion' | 'traits' | 'count'>): void {
    const { count, groups } = populationOf(frame.traits);
    let fastest = 0;
    let energy = 0;
    forEachFreeSphere(frame, (speed, mass) => {
      fastest = Math.max(fastest, speed);
      energy += (mass * speed ** 2) / 2;
    });
    this.kT = count > 0 ? energy / count : 0;
    const below = (speed: number): number => (this.kT > 0 ? maxwellShareBelow(speed, this.kT, groups) : 0);
    // A bin's worth beyond the fastest, so that it is never on the edge.
    let reach = fastest * (1 + 1 / BINS) || 1;
    while (this.kT > 0 && below(reach) < SHOWN_SHARE) reach *= 1.1;
    this.fit(reach);

    this.looks = Math.min(this.looks + 1, MOST_LOOKS, Math.ceil(WANTED_SPEEDS / count));
    const weight = 1 / this.looks;
    const width = this.top / BINS;
    for (let bin = 0; bin < BINS; bin++) {
      const share = below((bin + 1) * width) - below(bin * width);
      this.expected[bin] = this.expected[bin] * (1 - weight) + share * weight;
      this.measured[bin] *= 1 - weight;
    }
    forEachFreeSphere(frame, (speed) => {
      this.measured[Math.floor(speed / width)] += weight / count;
    });
  }

  /** The bins stay as they are for as long as they serve, so that the chart holds still. */
  private fit(reach: number): void {
    if (reach <= this.top && reach > 0.6 * this.top) return;
    const grain = roundUp(reach / 10);
    this.top = Math.ceil(reach / grain) * grain;
    this.restart();
  }
}

/** With fewer spheres than this, a group's mean at one instant is out by over a fifth, by chance alone. */
const FEWEST = 25;

/** The speed and energy for each mass. For a small group, such as one Brownian sphere, they are means over time. */
export class TimeMeans {
  /** Simulated seconds that the means are over; 0 if every group is large. */
  seconds = 0;
  private last: { time: number; groups: GroupMotion[] } | null = null;

  restart(): void {
    this.last = null;
  }

  look(frame: Pick<Frame, 'motion' | 'traits' | 'count' | 'time'>): GroupMotion[] {
    const { count, groups } = populationOf(frame.traits);
    const isSmall = (mass: number): boolean =>
      groups.some((group) => group.mass === mass && group.share * count < FEWEST);
    const now = motionByMass(frame);
    const { last } = this;
    // A few spheres alone are an experiment on single hits, where the instant is what counts.
    const isAveraged = count >= 2 * FEWEST && now.some(({ mass }) => isSmall(mass));
    const span = last && isAveraged ? frame.time - last.time : 0;
    this.seconds = last && isAveraged ? this.seconds + span : 0;
    const means = now.map((group) => {
      const earlier = last?.groups.find(({ mass }) => mass === group.mass);
      if (!earlier || this.seconds === 0 || !isSmall(group.mass)) return group;
      const energy = earlier.energy + ((group.energy - earlier.energy) * span) / this.seconds;
      return { mass: group.mass, energy, speed: Math.sqrt((2 * energy) / group.mass) };
    });
    this.last = { time: frame.time, groups: means };
    return means;
  }
}
