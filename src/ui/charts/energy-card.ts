import type { Row } from '../../simulation/protocol/samples.ts';
import { element, setText } from '../dom.ts';
import { capitalize, formatNumber, listOf, withoutNoise } from '../format.ts';
import { energyLeaks, RAILS_TAKE_IT, SOFT_RAILS } from './books.ts';
import { type Card, INKS } from './card.ts';
import { Plot } from './plot.ts';
import { populationOf } from './population.ts';

const totalOf = (row: Row): number => row.kineticEnergy + row.potentialEnergy + row.railEnergy;

function describeLoss(leaks: string[], rows: Row[]): string {
  if (leaks.length === 0) return 'Nothing here takes energy, so the total holds until you change it.';
  const others = leaks.filter((leak) => leak !== SOFT_RAILS);
  const [first, last] = [rows[0], rows[rows.length - 1]];
  const change = totalOf(last) - totalOf(first);
  const holds =
    Math.abs(change) <= 1e-9 * (first.kineticEnergy + Math.abs(first.potentialEnergy) + last.railEnergy);
  if (holds && others.length === 0) return RAILS_TAKE_IT;
  const cause = `${capitalize(listOf(others) || 'lasting contacts')} can change the total`;
  if (holds) return `${cause}.`;
  const amount = `${formatNumber(Math.abs(change))} J ${change < 0 ? 'lost' : 'gained'}`;
  return `${cause}: ${amount} since ${formatNumber(first.time)} s.`;
}

export function createEnergyCard(): Card {
  const note = element('div', 'card-note');
  const plot = new Plot({
    description: 'Chart of energy over time',
    unit: 's',
    showsValues: true,
    lines: [
      { label: 'Kinetic', color: INKS.first },
      { label: 'Potential', color: INKS.third },
      { label: 'Rails', color: INKS.second },
      { label: 'Total', color: INKS.total, shape: 'dashed' },
    ],
  });
  return {
    parts: [plot.element, note],
    draw: ({ measurements, shownRows, status, frame }) => {
      const { times, rows } = measurements.trace(shownRows);
      const line = (read: (row: Row) => number): number[] => rows.map(read);
      const potential = line((row) => row.potentialEnergy);
      const rails = line((row) => withoutNoise(row.railEnergy, row.kineticEnergy));
      plot.show(times, [
        line((row) => row.kineticEnergy),
        potential.some(Boolean) ? potential : null,
        rails.some(Boolean) || status.settings.table.restitution < 1 ? rails : null,
        line(totalOf),
      ]);
      const leaks = energyLeaks(status.settings, populationOf(frame.traits));
      setText(note, describeLoss(leaks, measurements.undisturbedRows()));
    },
    dispose: () => plot.dispose(),
  };
}
