import { element, setText } from '../dom.ts';
import { formatNumber } from '../format.ts';
import { type Card, INKS } from './card.ts';
import { type GasFigures, gasObjection, measureGas, packingOf, predictGas } from './gas.ts';
import { Plot } from './plot.ts';
import { populationOf } from './population.ts';

const QUANTITIES: [keyof GasFigures, string][] = [
  ['pressure', 'Pressure (N/m)'],
  ['compressibility', 'Z = PA/NkT'],
  ['collisionRate', 'Hits per sphere (1/s)'],
];
/** Each point of the chart is the mean over this many rows before it. */
const SMOOTHING_ROWS = 20;

const cellText = (value?: number): string => (Number.isFinite(value) ? formatNumber(value as number) : '–');

export function createGasCard(): Card {
  const note = element('div', 'card-note');
  const plot = new Plot({
    description: 'Chart of the pressure on the rails over time',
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
    parts: [plot.element, table, note],
    draw: ({ measurements, shownRows, status: { settings }, frame }) => {
      const population = populationOf(frame.traits);
      const { count } = population;
      const rows = measurements.undisturbedRows(shownRows);
      const last = rows.length - 1;
      const kT = rows.reduce((sum, row) => sum + row.kineticEnergy, 0) / (rows.length * count);
      const between = (from: number, to: number): GasFigures | undefined =>
        to > from ? measureGas(rows[from], rows[to], kT, count, settings.table) : undefined;
      const objection = gasObjection(settings, population);
      const theory = objection ? undefined : predictGas(population, settings.table, kT);
      const measured = between(0, last);
      plot.show(
        rows.map((row) => row.time),
        [
          rows.map((_, at) => between(Math.max(0, at - SMOOTHING_ROWS), at)?.pressure ?? null),
          theory ? rows.map(() => theory.pressure) : null,
        ],
      );
      heads[1].hidden = !theory;
      for (const { key, measuredCell, theoryCell } of cells) {
        setText(measuredCell, cellText(measured?.[key]));
        setText(theoryCell, cellText(theory?.[key]));
        theoryCell.hidden = !theory;
      }
      const period = measured
        ? `Means over ${formatNumber(Number((rows[last].time - rows[0].time).toPrecision(2)))} s.`
        : 'Let time run to measure.';
      const packing = formatNumber(Number(packingOf(population, settings.table).toPrecision(2)));
      const source = `Theory by Henderson and Enskog at packing ${packing}, for an endless gas: rails add a few percent.`;
      setText(note, `${period} ${objection ?? source}`);
    },
    dispose: () => plot.dispose(),
  };
}
