import { MOST_OBSTACLES } from '../../document/readings/samples.ts';
import { element, setText } from '../../editor/widgets/dom.ts';
import type { CardHost } from './card.ts';
import { type Card, formatFigure, INKS } from './card.ts';
import { type GasFigures, gasObjection, type MeasuredGas, measureGas, predictGas } from './gas.ts';
import { Plot } from './plot.ts';
import { populationOf } from './population.ts';

const QUANTITIES: [keyof GasFigures, string][] = [
  ['pressure', 'Pressure (N/m)'],
  ['compressibility', 'Z = PA/NkT'],
  ['collisionRate', 'Hits per sphere (1/s)'],
];
/** Each point of the chart is the mean over this many rows before it. */
const SMOOTHING_ROWS = 20;

const UNREAD = `Among walls, the pressure is read only in a closed chamber, on a level table or behind a piston, with up to ${MOST_OBSTACLES} walls and pegs.`;

export function createGasCard({ signal }: CardHost): Card {
  const plot = new Plot({
    signal,
    description: 'Chart of the gas’s pressure over time',
    unit: 's',
    showsValues: false,
    lines: [
      { label: 'Pressure', color: INKS.first },
      { label: 'Theory', color: INKS.total, shape: 'dashed' },
    ],
  });
  const heads = ['Measured', 'Theory'].map((title) => element('th', 'cell', title));
  const table = element('table', 'figures', element('tr', 'row', element('td', 'cell'), ...heads));
  const cells = QUANTITIES.map(([key, label]) => {
    const [measuredCell, theoryCell] = heads.map(() => element('td', 'cell'));
    const name = element('th', 'row-name', label);
    name.scope = 'row';
    table.append(element('tr', 'row', name, measuredCell, theoryCell));
    return { key, measuredCell, theoryCell };
  });
  return {
    parts: [plot.element, table],
    draw: ({ measurements, shownRows, status: { settings }, frame }) => {
      const population = populationOf(frame.traits);
      const hasWalls = frame.walls.some(({ open }) => !open);
      const rows = measurements.undisturbedRows(shownRows);
      const last = rows.length - 1;
      const between = (from: number, to: number): MeasuredGas =>
        measureGas(rows.slice(from, to + 1), population, settings.table, hasWalls);
      const measured = between(0, last);
      const isUnread = hasWalls && !rows[last].gas?.chambers.some(Boolean);
      const objection = isUnread ? UNREAD : gasObjection(measured, settings, population, frame);
      const theory = objection ? undefined : predictGas(measured, population.groups);
      const running = rows.map((_, at) => between(Math.max(0, at - SMOOTHING_ROWS), at));
      plot.show(
        rows.map((row) => row.time),
        [
          running.map(({ pressure }) => (Number.isFinite(pressure) ? pressure : null)),
          theory ? running.map((gas) => predictGas(gas, []).pressure) : null,
        ],
      );
      heads[1].hidden = !theory;
      for (const { key, measuredCell, theoryCell } of cells) {
        setText(measuredCell, formatFigure(measured[key]));
        setText(theoryCell, formatFigure(theory?.[key]));
        theoryCell.hidden = !theory;
      }
      const period =
        last > 0
          ? `Means over ${formatFigure(rows[last].time - rows[0].time, 2)} s.`
          : 'Let time run to measure.';
      const place = measured.isWhole ? '' : ' P and Z are those of the fullest chamber.';
      const packing = formatFigure(measured.covered / measured.area, 2);
      const edges = hasWalls ? '' : ': rails add a few percent';
      const source = `Theory by Henderson and Enskog at packing ${packing}, for an endless gas${edges}.`;
      return `${period}${place} ${objection ?? source}`;
    },
  };
}
