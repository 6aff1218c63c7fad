import { totalOf } from '../../document/readings/books.ts';
import type { Row } from '../../document/readings/samples.ts';
import { capitalize, formatNumber, listOf } from '../../editor/text/format.ts';
import { element, setText } from '../../editor/widgets/dom.ts';
import {
  COUNTED_LEAKS,
  describeFileSigns,
  describeSigns,
  ENERGY_SHARES,
  energyLeaks,
  linesOf,
  RAILS_TAKE_IT,
  SHARES_ADD_UP,
  type Share,
  turnoverOf,
} from './books.ts';
import { BooksPlot } from './books-plot.ts';
import type { Card } from './card.ts';
import { populationOf } from './population.ts';

/** `isPlain` says that nothing but the spheres and the rails has a share. */
function describeLoss(leaks: string[], rows: Row[], isPlain: boolean): string {
  if (leaks.length === 0 && isPlain)
    return 'Nothing here takes energy, so the total holds until you change it.';
  const others = leaks.filter((leak) => !COUNTED_LEAKS.includes(leak));
  const [first, last] = [rows[0], rows[rows.length - 1]];
  const change = totalOf(ENERGY_SHARES, last) - totalOf(ENERGY_SHARES, first);
  const holds =
    Math.abs(change) <= 1e-9 * (turnoverOf(ENERGY_SHARES, first) + turnoverOf(ENERGY_SHARES, last));
  if (holds && others.length === 0) return isPlain ? RAILS_TAKE_IT : SHARES_ADD_UP;
  const cause = `${capitalize(listOf(others) || 'lasting contacts')} can change the total`;
  if (holds) return `${cause}.`;
  const amount = `${formatNumber(Math.abs(change))} J ${change < 0 ? 'lost' : 'gained'}`;
  return `${cause}: ${amount} since ${formatNumber(first.time)} s.`;
}

function remarksOn(shown: Share[]): (string | false)[] {
  const has = (party: Share['party']): boolean => shown.some((share) => share.party === party);
  return [
    has('potential') && has('pocket') && 'A sphere that is pocketed downhill of the centre can count as −.',
    has('hand') && 'Kinetic includes a sliding piston.',
  ];
}

export function createEnergyCard(): Card {
  const note = element('div', 'card-note');
  const books = new BooksPlot('Chart of energy over time', ENERGY_SHARES);
  return {
    parts: [books.plot.element, note],
    draw: ({ measurements, shownRows, status: { settings }, frame }) => {
      const { times, rows } = measurements.trace(shownRows);
      const leaks = energyLeaks(settings, populationOf(frame.traits), frame);
      const isSoft = leaks.some((leak) => COUNTED_LEAKS.includes(leak));
      const always = isSoft ? ['Kinetic', 'Rails'] : ['Kinetic'];
      const shown = books.show(times, linesOf(ENERGY_SHARES, rows), always, frame);
      const isPlain = frame.walls.length === 0 && shown.every(({ isPart }) => !isPart);
      const loss = describeLoss(leaks, measurements.undisturbedRows(), isPlain);
      const signs = loss !== RAILS_TAKE_IT && describeSigns(shown, 'energy');
      setText(note, [signs, loss, ...remarksOn(shown), describeFileSigns(shown)].filter(Boolean).join(' '));
    },
    dispose: () => books.plot.dispose(),
  };
}
