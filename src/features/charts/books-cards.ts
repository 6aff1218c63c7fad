import { type Account, BOOKS, HOLDERS, type Party, totalOf } from '../../document/readings/books.ts';
import type { Row } from '../../document/readings/samples.ts';
import { translationalEnergy } from '../../document/readings/samples.ts';
import { capitalize, formatNumber, listOf } from '../../editor/text/format.ts';
import { withoutNoise } from '../../formats/numbers.ts';
import type { Vector } from '../../scene/types.ts';
import { type Card, type CardHost, Choices, INKS, type Readings, SERIES } from './card.ts';
import { Plot } from './plot.ts';
import { COUNTED_LEAKS, momentumLeaks } from './population.ts';

const RAILS_TAKE_IT = 'What the spheres lose, the rails take, so the total holds until you change it.';
const SHARES_ADD_UP = 'The shares add up to the total, which holds until you change it.';

/** The links' share holds the error of their steps too, so it shows only above this part of the largest share. */
const LEAST_LINK_SHARE = 0.005;

/** An account as a line of a chart. */
export interface Share extends Account {
  label: string;
  color: string;
  /** Tells a share from another of the same colour. */
  shape?: 'dashed';
  /** True for a share that a plain table, with only spheres and rails, does not have. */
  isPart?: boolean;
}

const LINES: Record<Party, Omit<Share, keyof Account>> = {
  spheres: { label: 'Spheres', color: SERIES[0] },
  spin: { label: 'Turning', color: SERIES[7] },
  potential: { label: 'Potential', color: SERIES[2] },
  spring: { label: 'Springs', color: SERIES[4], isPart: true },
  rail: { label: 'Rails', color: SERIES[1] },
  pocket: { label: 'Pockets', color: SERIES[3], isPart: true },
  source: { label: 'Sources', color: SERIES[4], shape: 'dashed', isPart: true },
  thermostat: { label: 'Thermostat', color: SERIES[6], isPart: true },
  hand: { label: 'Hand', color: SERIES[5], isPart: true },
  heat: { label: 'Heated walls', color: SERIES[6], shape: 'dashed', isPart: true },
  link: { label: 'Links', color: INKS.muted, isPart: true },
  motor: { label: 'Motors', color: SERIES[5], shape: 'dashed', isPart: true },
  tilt: { label: 'Tilt', color: SERIES[2], isPart: true },
};

export const ENERGY_SHARES: Share[] = BOOKS.totalEnergy.map((account) => ({
  ...account,
  ...LINES[account.party],
  ...(account.party === 'spheres' && { label: 'Kinetic' }),
}));

export function momentumShares(axis: keyof Vector): Share[] {
  const accounts = axis === 'x' ? BOOKS.totalMomentumX : BOOKS.totalMomentumY;
  return accounts.map((account) => ({ ...account, ...LINES[account.party] }));
}

/** Which way the shares on show count `quantity`. */
export function describeSigns(shown: Share[], quantity: string): string {
  if (shown.every(({ party }) => HOLDERS.some((holder) => holder === party))) return '';
  return `A share rises as it takes ${quantity}, and falls as it gives.`;
}

/** Names the shares on show that the file of measurements counts the other way. */
export function describeFileSigns(shown: Share[]): string {
  const givers = shown.filter(({ sign }) => sign < 0).map(({ label }) => label);
  return givers.length > 0 ? `Measurements as CSV has the other sign for ${listOf(givers)}.` : '';
}

/** The sum of the shares' sizes, by which rounding is told from a change. */
function turnoverOf(shares: Share[], row: Row): number {
  return shares.reduce((sum, share) => sum + Math.abs(totalOf([share], row)), 0);
}

/** Each share's values, and then the total's. `hidden` is the size of what has cancelled within the shares. */
export function linesOf(shares: Share[], rows: Row[], hidden: (row: Row) => number = () => 0): number[][] {
  const scales = rows.map((row) => turnoverOf(shares, row) + hidden(row));
  return [...shares.map((share) => [share]), shares].map((summed) =>
    rows.map((row, at) => withoutNoise(totalOf(summed, row), scales[at]) + 0),
  );
}

/** The shares whose `lines` have had a part, and those that `always` names. */
export function sharesThatMatter(shares: Share[], lines: number[][], always: string[] = []): Share[] {
  const sizes = lines.map((values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0));
  const leastOf = (party: Party): number => (party === 'link' ? LEAST_LINK_SHARE * Math.max(...sizes) : 0);
  return shares.filter(({ label, party }, at) => always.includes(label) || sizes[at] > leastOf(party));
}

function createPlot(signal: AbortSignal, description: string, shares: Share[]): Plot {
  const lines = [...shares, { label: 'Total', color: INKS.total, shape: 'dashed' } as const];
  return new Plot(signal, { description, unit: 's', showsValues: true, lines });
}

/** Plots the shares that matter, and the total. Returns them, and whether only the spheres and the rails have one. */
function showShares(
  plot: Plot,
  shares: Share[],
  always: string[],
  { measurements, shownRows, frame }: Readings,
  hidden?: (row: Row) => number,
): { shown: Share[]; isPlain: boolean } {
  const { times, rows } = measurements.trace(shownRows);
  const lines = linesOf(shares, rows, hidden);
  const shown = sharesThatMatter(shares, lines, always);
  // The post at a link's fixed end takes momentum, and no energy.
  const hasPosts = shares !== ENERGY_SHARES && frame.links.some(({ b }) => b === undefined);
  const takers = ['Rails', frame.walls.length > 0 && 'walls', hasPosts && 'posts'].filter(Boolean);
  const isPlain = takers.length === 1 && shown.every(({ isPart }) => !isPart);
  const rails = shares.findIndex(({ party }) => party === 'rail');
  plot.rename(rails, takers.join(', '));
  plot.element.classList.toggle('carom-wide-key', !isPlain);
  const isHidden = (at: number): boolean => at < shares.length && !shown.includes(shares[at]);
  const drawn = lines.map((values, at) => (isHidden(at) ? null : values));
  plot.show(times, drawn);
  return { shown, isPlain };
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
    has('spin') && 'Moving and Turning together are the kinetic energy.',
    has('link') && 'Links take energy by damping and in jerks.',
    has('hand') && `${has('spin') ? 'Moving' : 'Kinetic'} includes a sliding piston.`,
  ];
}

export function createEnergyCard({ signal }: CardHost): Card {
  const plot = createPlot(signal, 'Chart of energy over time', ENERGY_SHARES);
  return {
    parts: [plot.element],
    draw: (readings) => {
      const { leaks, measurements } = readings;
      const always = leaks.some((leak) => COUNTED_LEAKS.includes(leak)) ? ['Kinetic', 'Rails'] : ['Kinetic'];
      const { shown, isPlain } = showShares(plot, ENERGY_SHARES, always, readings);
      plot.rename(0, shown.some(({ party }) => party === 'spin') ? 'Moving' : 'Kinetic');
      const loss = describeLoss(leaks, measurements.undisturbedRows(), isPlain);
      const signs = loss !== RAILS_TAKE_IT && describeSigns(shown, 'energy');
      return [signs, loss, ...remarksOn(shown), describeFileSigns(shown)].filter(Boolean).join(' ');
    },
  };
}

const AXES = ['x', 'y'] as const;

/** Plots the total angular momentum, and returns its note. */
function showAngularMomentum(plot: Plot, { measurements, shownRows, population, status }: Readings): string {
  const { times, rows } = measurements.trace(shownRows);
  const { width, height } = status.settings.table;
  // About the sum of the sizes of the spheres' angular momenta, which may cancel to nothing but rounding.
  const scaleOf = (row: Row): number =>
    Math.sqrt(row.kineticEnergy * population.totalMass) * (width + height);
  plot.show(times, [rows.map((row) => withoutNoise(row.angularMomentum, scaleOf(row)))]);
  return 'About the table’s centre, with the spheres’ spin. Hits between free spheres keep it.';
}

export function createMomentumCard({ redraw, signal }: CardHost): Card {
  const plot = createPlot(signal, 'Chart of momentum over time', momentumShares('x'));
  const options = AXES.map((axis) => ({ label: `Along ${axis}`, text: axis }));
  const angular = new Plot(signal, {
    description: 'Chart of angular momentum over time',
    unit: 's',
    showsValues: true,
    lines: [{ label: 'Spheres', color: SERIES[0] }],
  });
  const choices = new Choices([...options, { label: 'Angular momentum', text: 'L' }], redraw);
  const card: Card = {
    parts: [choices.element, plot.element],
    draw: (readings) => {
      const { population, status, frame } = readings;
      const isOffered = (index: number): boolean => index < AXES.length || status.usesSpin;
      const chosen = choices.chosen !== null && isOffered(choices.chosen) ? choices.chosen : 0;
      choices.show(chosen, isOffered);
      const isAngular = chosen === AXES.length;
      const [shownPlot, otherPlot] = isAngular ? [angular, plot] : [plot, angular];
      otherPlot.element.replaceWith(shownPlot.element);
      card.title = isAngular ? 'Angular momentum (kg·m²/s)' : undefined;
      if (isAngular) return showAngularMomentum(angular, readings);
      const shares = momentumShares(AXES[chosen]);
      const hidden = (row: Row): number =>
        Math.sqrt(2 * translationalEnergy(row) * population.totalMass) + row.railImpulse;
      const { shown, isPlain } = showShares(plot, shares, ['Spheres', 'Rails'], readings, hidden);
      const leaks = momentumLeaks(status.settings, population);
      const holds = isPlain ? RAILS_TAKE_IT : SHARES_ADD_UP;
      const total = leaks.length === 0 ? holds : `${capitalize(listOf(leaks))} can change the total.`;
      const signs = total !== RAILS_TAKE_IT && describeSigns(shown, `momentum toward +${AXES[chosen]}`);
      const piston = frame.pistons.length > 0 && 'A piston counts with the spheres.';
      return [signs, total, piston, describeFileSigns(shown)].filter(Boolean).join(' ');
    },
  };
  return card;
}
