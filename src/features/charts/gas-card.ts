import { MOST_OBSTACLES } from '../../document/readings/samples.ts';
import { element } from '../../editor/widgets/dom.ts';
import { heading, tableRow } from '../widgets.ts';
import { type Card, type CardHost, formatFigure, INKS, SERIES } from './card.ts';
import {
  type GasFigures,
  gasObjection,
  type MeasuredGas,
  measureGas,
  predictGas,
  speedPerRootEnergy,
} from './gas.ts';
import { Plot } from './plot.ts';

const QUANTITIES: [keyof GasFigures, string][] = [
  ['pressure', 'Pressure (N/m)'],
  ['compressibility', 'Z = PA/NkT'],
  ['collisionRate', 'Hits per sphere (1/s)'],
  ['freePath', 'Mean free path (m)'],
];
/** Each point of the chart is the mean over this many rows before it. */
const SMOOTHING_ROWS = 20;

const UNREAD = `Among walls, the pressure is read only in a closed chamber, on a level table or behind a piston, with up to ${MOST_OBSTACLES} walls and pegs.`;

export function createGasCard({ signal }: CardHost): Card {
  const plot = new Plot(signal, {
    description: 'Chart of the gas’s pressure over time',
    unit: 's',
    lines: [
      { label: 'Pressure', color: SERIES[0] },
      { label: 'Theory', color: INKS.total, shape: 'dashed' },
    ],
  });
  const table = element('table', 'numbers carom-figures');
  return {
    parts: [plot.element, table],
    draw: ({ measurements, shownRows, status: { settings }, frame, population }) => {
      const hasWalls = frame.walls.some(({ open }) => !open);
      const rows = measurements.undisturbedRows(shownRows);
      const last = rows.length - 1;
      const speedFactor = speedPerRootEnergy(frame);
      const between = (from: number, to: number): MeasuredGas =>
        measureGas(rows.slice(from, to + 1), population, settings.table, hasWalls, speedFactor);
      const measured = between(0, last);
      const isUnread = hasWalls && !rows[last].gas?.chambers.some(Boolean);
      const objection = isUnread ? UNREAD : gasObjection(measured, settings, population, frame);
      const theory = objection ? undefined : predictGas(measured, population.groups);
      const running = rows.map((_, at) => between(Math.max(0, at - SMOOTHING_ROWS), at));
      const pressures = running.map(({ pressure }) => (Number.isFinite(pressure) ? pressure : null));
      const predicted = theory ? running.map((gas) => predictGas(gas, []).pressure) : null;
      const times = rows.map((row) => row.time);
      plot.show(times, [pressures, predicted]);
      const columns = theory ? [measured, theory] : [measured];
      const titles = columns.map((gas) => heading('col', gas === measured ? 'Measured' : 'Theory'));
      const lines = QUANTITIES.map(([key, label]) =>
        tableRow(heading('row', label), ...columns.map((gas) => formatFigure(gas[key]))),
      );
      table.replaceChildren(tableRow('', ...titles), ...lines);
      const seconds = formatFigure(rows[last].time - rows[0].time, 2);
      const period = last > 0 ? `Means over ${seconds} s.` : 'Let time run to measure.';
      const place = measured.isWhole ? '' : ' P and Z are those of the fullest chamber.';
      const packing = formatFigure(measured.covered / measured.area, 2);
      const edges = hasWalls ? '' : ': rails add a few percent';
      const source = `Theory by Henderson and Enskog at packing ${packing}, for an endless gas${edges}.`;
      return `${period}${place} ${objection ?? source}`;
    },
  };
}
