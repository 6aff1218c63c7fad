import { element, setText } from '../dom.ts';
import { capitalize, formatNumber, listOf } from '../format.ts';
import { energyLeaks } from './books.ts';
import { type Card, INKS, SHOWN_ROWS } from './card.ts';
import { Plot } from './plot.ts';
import { populationOf } from './population.ts';
import type { Row } from './recorder.ts';

const totalOf = (row: Row): number => row.kineticEnergy + row.potentialEnergy;

function describeLoss(leaks: string[], rows: Row[]): string {
  if (leaks.length === 0) return 'Nothing here takes energy, so the total holds until you change it.';
  const cause = `${capitalize(listOf(leaks))} can change the total`;
  const change = totalOf(rows[rows.length - 1]) - totalOf(rows[0]);
  if (Math.abs(change) <= 1e-9 * Math.abs(totalOf(rows[0]))) return `${cause}.`;
  const amount = `${formatNumber(Math.abs(change))} J ${change < 0 ? 'lost' : 'gained'}`;
  return `${cause}: ${amount} since ${formatNumber(rows[0].time)} s.`;
}

export function createEnergyCard(): Card {
  const note = element('div', 'card-note');
  const plot = new Plot({
    description: 'Chart of energy over time',
    unit: 's',
    showsValues: true,
    lines: [
      { label: 'Kinetic', color: INKS.first },
      { label: 'Potential', color: INKS.second },
      { label: 'Total', color: INKS.total, shape: 'dashed' },
    ],
  });
  return {
    parts: [plot.element, note],
    draw: ({ recorder, status, frame }) => {
      const rows = recorder.rows(SHOWN_ROWS);
      const potential = rows.map((row) => row.potentialEnergy);
      plot.show(
        rows.map((row) => row.time),
        [rows.map((row) => row.kineticEnergy), potential.some(Boolean) ? potential : null, rows.map(totalOf)],
      );
      const leaks = energyLeaks(status.settings, populationOf(frame.traits));
      setText(note, describeLoss(leaks, recorder.undisturbedRows()));
    },
    dispose: () => plot.dispose(),
  };
}
