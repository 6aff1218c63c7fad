import { formatNumber, listOf, roundUp } from '../../editor/text/format.ts';
import { element } from '../../editor/widgets/dom.ts';
import { MOTION_STRIDE } from '../../engine/types.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import { sumOver } from '../../scene/vector.ts';
import { heading, tableRow } from '../widgets.ts';
import { type Card, type CardHost, formatFigure, INKS, type Readings, SERIES } from './card.ts';
import { Plot } from './plot.ts';
import { type MassGroup, populationOf } from './population.ts';

export const BINS = 25;
/** Small scenes are averaged over several frames, to have about this many speeds to show. */
const WANTED_SPEEDS = 2000;
const MOST_LOOKS = 20;
/** The chart reaches far enough to hold this share of Maxwell's curve. */
const SHOWN_SHARE = 0.999;

/** The share of spheres slower than `speed`. Each mass has a curve of its own, at the one temperature. */
export function maxwellShareBelow(speed: number, kT: number, groups: MassGroup[]): number {
  return sumOver(groups, ({ mass, share }) => -share * Math.expm1((-mass * speed ** 2) / (2 * kT)));
}

function forEachFreeSphere(frame: Frame, visit: (speed: number, mass: number) => void): void {
  const { motion, traits, count } = frame;
  for (let index = 0, at = 0; index < count; index++, at += MOTION_STRIDE) {
    if (!traits.fixed[index]) visit(Math.sqrt(motion[at + 2] ** 2 + motion[at + 3] ** 2), traits.mass[index]);
  }
}

type GroupMotion = Record<'mass' | 'speed' | 'energy', number>;

/** For each group, lightest first: the root-mean-square speed (m/s) and the mean kinetic energy (J). */
function motionByMass(frame: Frame): GroupMotion[] {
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

  look(frame: Frame): void {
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

  look(frame: Frame): GroupMotion[] {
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

/** A mix of up to this many masses gets a line for each, in which to watch them share the energy. */
const MOST_MASSES = 3;

function linesByMass({ frame, population: { groups } }: Readings, means: TimeMeans): HTMLElement[] {
  if (groups.length < 2 || groups.length > MOST_MASSES) return [];
  const text = (value: number, unit: string): string => `${formatFigure(value, 3)} ${unit}`;
  const lines = means
    .look(frame)
    .map(({ mass, speed, energy }) => tableRow(text(mass, 'kg'), text(speed, 'm/s'), text(energy, 'J')));
  return [tableRow(...['Mass', 'RMS speed', 'Mean energy'].map((title) => heading('col', title))), ...lines];
}

function describe({ kT, looks }: SpeedHistogram, { population, leaks }: Readings): string {
  if (kT === 0) return 'Nothing is moving.';
  return [
    `The curve is for kT = ${formatNumber(kT)} J, the mean kinetic energy`,
    population.groups.length > 1 ? ', and for this mix of masses.' : '.',
    leaks.length > 0 ? ` With ${listOf(leaks)}, the speeds need not follow it.` : '',
    looks > 1 ? ' The bars are a running mean.' : '',
  ].join('');
}

export function createSpeedCard({ signal }: CardHost): Card {
  const histogram = new SpeedHistogram();
  const means = new TimeMeans();
  const table = element('table', 'numbers carom-figures carom-by-mass');
  const plot = new Plot(signal, {
    description: 'Chart of the share of spheres at each speed, with Maxwell’s curve',
    unit: 'm/s',
    lines: [
      { label: 'Measured', color: SERIES[0], shape: 'bars' },
      { label: 'Maxwell', color: INKS.total, shape: 'curve' },
    ],
  });
  let last: Readings | null = null;
  return {
    parts: [plot.element, table],
    draw: (readings) => {
      const { frame, status } = readings;
      const carriesOn =
        last?.status.era === status.era &&
        last.status.edits === status.edits &&
        frame.time >= last.frame.time;
      if (!carriesOn) means.restart();
      if (!carriesOn || !frame.continuous) histogram.restart();
      if (histogram.looks === 0 || frame.time !== last?.frame.time) histogram.look(frame);
      last = readings;
      const { top, measured, expected, kT } = histogram;
      const percents = (shares: Float64Array): number[] => Array.from(shares, (share) => 100 * share);
      const speeds = Array.from(measured, (_, bin) => ((bin + 0.5) * top) / BINS);
      plot.show(speeds, [percents(measured), kT > 0 ? percents(expected) : null], [0, top]);
      table.replaceChildren(...linesByMass(readings, means));
      table.hidden = table.childElementCount === 0;
      const over = ` The figures for a mass with few spheres are means over ${Math.round(means.seconds)} s.`;
      return describe(histogram, readings) + (!table.hidden && means.seconds >= 1 ? over : '');
    },
  };
}
