import { totalOf } from '../../document/readings/books.ts';
import type { Row } from '../../document/readings/samples.ts';
import { capitalize, formatNumber, listOf } from '../../editor/text/format.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import {
  COUNTED_LEAKS,
  describeFileSigns,
  describeSigns,
  ENERGY_SHARES,
  energyLeaks,
  linesOf,
  momentumLeaks,
  momentumShares,
  RAILS_TAKE_IT,
  SHARES_ADD_UP,
  type Share,
  turnoverOf,
} from './books.ts';
import type { Card, CardHost } from './card.ts';
import { Choices, INKS } from './card.ts';
import { Plot } from './plot.ts';
import { populationOf } from './population.ts';

/** A chart of shares and their total over time. It leaves out the shares that have had no part. */
class BooksPlot {
  readonly plot: Plot;

  constructor(
    signal: AbortSignal,
    description: string,
    private readonly shares: Share[],
  ) {
    const lines = [...shares, { label: 'Total', color: INKS.total, shape: 'dashed' } as const];
    this.plot = new Plot({ signal, description, unit: 's', showsValues: true, lines });
  }

  /** `lines` are as `linesOf` gives them, and `always` names the shares that show even at zero. Returns the shares on show. */
  show(times: number[], lines: number[][], always: string[], { walls }: Frame): Share[] {
    const { shares, plot } = this;
    const shown = shares.map(({ label }, at) => always.includes(label) || lines[at].some(Boolean));
    const visible = shares.filter((_, at) => shown[at]);
    plot.rename(
      shares.findIndex(({ label }) => label === 'Rails'),
      walls.length > 0 ? 'Rails, walls' : 'Rails',
    );
    plot.element.classList.toggle('carom-wide-key', walls.length > 0 || visible.some(({ isPart }) => isPart));
    plot.show(
      times,
      lines.map((values, at) => (shown[at] === false ? null : values)),
    );
    return visible;
  }
}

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

export function createEnergyCard({ signal }: CardHost): Card {
  const books = new BooksPlot(signal, 'Chart of energy over time', ENERGY_SHARES);
  return {
    parts: [books.plot.element],
    draw: ({ measurements, shownRows, status: { settings }, frame }) => {
      const { times, rows } = measurements.trace(shownRows);
      const leaks = energyLeaks(settings, populationOf(frame.traits), frame);
      const isSoft = leaks.some((leak) => COUNTED_LEAKS.includes(leak));
      const always = isSoft ? ['Kinetic', 'Rails'] : ['Kinetic'];
      const shown = books.show(times, linesOf(ENERGY_SHARES, rows), always, frame);
      const isPlain = frame.walls.length === 0 && shown.every(({ isPart }) => !isPart);
      const loss = describeLoss(leaks, measurements.undisturbedRows(), isPlain);
      const signs = loss !== RAILS_TAKE_IT && describeSigns(shown, 'energy');
      return [signs, loss, ...remarksOn(shown), describeFileSigns(shown)].filter(Boolean).join(' ');
    },
  };
}

const AXES = ['x', 'y'] as const;

export function createMomentumCard({ redraw, signal }: CardHost): Card {
  const books = new BooksPlot(signal, 'Chart of momentum over time', momentumShares('x'));
  const choices = new Choices(
    AXES.map((axis) => ({ label: `Along ${axis}`, text: axis })),
    redraw,
  );
  return {
    parts: [choices.element, books.plot.element],
    draw: ({ measurements, shownRows, status, frame }) => {
      const chosen = choices.chosen ?? 0;
      choices.show(chosen);
      const population = populationOf(frame.traits);
      const { times, rows } = measurements.trace(shownRows);
      const lines = linesOf(
        momentumShares(AXES[chosen]),
        rows,
        (row) => Math.sqrt(2 * row.kineticEnergy * population.totalMass) + row.railImpulse,
      );
      const shown = books.show(times, lines, ['Spheres', 'Rails'], frame);
      const leaks = momentumLeaks(status.settings, population);
      const isPlain = frame.walls.length === 0 && shown.every(({ isPart }) => !isPart);
      const holds = isPlain ? RAILS_TAKE_IT : SHARES_ADD_UP;
      const total = leaks.length === 0 ? holds : `${capitalize(listOf(leaks))} can change the total.`;
      const sentences = [
        total !== RAILS_TAKE_IT && describeSigns(shown, `momentum toward +${AXES[chosen]}`),
        total,
        frame.pistons.length > 0 && 'A piston counts with the spheres.',
        describeFileSigns(shown),
      ];
      return sentences.filter(Boolean).join(' ');
    },
  };
}
