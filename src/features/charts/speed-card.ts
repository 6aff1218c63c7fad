import { formatNumber, listOf } from '../../editor/text/format.ts';
import { element } from '../../editor/widgets/dom.ts';
import { energyLeaks } from './books.ts';
import type { CardHost } from './card.ts';
import { type Card, figureRow, formatFigure, INKS, type Readings } from './card.ts';
import { Plot } from './plot.ts';
import { populationOf } from './population.ts';
import { BINS, SpeedHistogram, TimeMeans } from './speeds.ts';

/** A mix of up to this many masses gets a line for each, in which to watch them share the energy. */
const MOST_MASSES = 3;

function linesByMass({ frame }: Readings, means: TimeMeans): HTMLElement[] {
  const { length } = populationOf(frame.traits).groups;
  if (length < 2 || length > MOST_MASSES) return [];
  const text = (value: number, unit: string): string => `${formatFigure(value, 3)} ${unit}`;
  return [
    figureRow('th', ['Mass', 'RMS speed', 'Mean energy']),
    ...means
      .look(frame)
      .map(({ mass, speed, energy }) =>
        figureRow('td', [text(mass, 'kg'), text(speed, 'm/s'), text(energy, 'J')]),
      ),
  ];
}

function describe({ kT, looks }: SpeedHistogram, { frame }: Readings): string {
  if (kT === 0) return 'Nothing is moving.';
  const population = populationOf(frame.traits);
  const leaks = energyLeaks(frame.settings, population, frame);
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
  const table = element('table', 'figures carom-by-mass');
  const plot = new Plot({
    signal,
    description: 'Chart of the share of spheres at each speed, with Maxwell’s curve',
    unit: 'm/s',
    showsValues: false,
    lines: [
      { label: 'Measured', color: INKS.first, shape: 'bars' },
      { label: 'Maxwell', color: INKS.total, shape: 'curve' },
    ],
  });
  let last: Readings | null = null;
  return {
    parts: [plot.element, table],
    draw: (readings) => {
      const { frame, status } = readings;
      const carriesOn = last?.status.era === status.era && last.status.edits === status.edits;
      if (!last || !carriesOn || !frame.continuous || frame.time < last.frame.time) histogram.restart();
      if (!last || !carriesOn || frame.time < last.frame.time) means.restart();
      if (histogram.looks === 0 || frame.time !== last?.frame.time) histogram.look(frame);
      last = readings;
      const { top, measured, expected, kT } = histogram;
      const percents = (shares: Float64Array): number[] => Array.from(shares, (share) => 100 * share);
      plot.show(
        Array.from(measured, (_, bin) => ((bin + 0.5) * top) / BINS),
        [percents(measured), kT > 0 ? percents(expected) : null],
        [0, top],
      );
      table.replaceChildren(...linesByMass(readings, means));
      table.hidden = table.childElementCount === 0;
      const over =
        !table.hidden && means.seconds >= 1
          ? ` The figures for a mass with few spheres are means over ${Math.round(means.seconds)} s.`
          : '';
      return describe(histogram, readings) + over;
    },
  };
}
