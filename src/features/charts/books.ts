import { type Account, BOOKS, type Party, totalOf } from '../../document/readings/books.ts';
import type { Row } from '../../document/readings/samples.ts';
import { listOf } from '../../editor/text/format.ts';
import { withoutNoise } from '../../formats/numbers.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import type { Settings, Vector } from '../../scene/types.ts';
import { INKS } from './card.ts';
import type { Population } from './population.ts';

// What the laws of conservation promise for a scene.

const present = (causes: (string | false)[]): string[] => causes.filter((cause) => cause !== false);

export const RAILS_TAKE_IT = 'What the spheres lose, the rails take, so the total holds until you change it.';
export const SHARES_ADD_UP = 'The shares add up to the total, which holds until you change it.';
const SOFT_RAILS = 'soft rails';
const SOFT_WALLS = 'soft walls';
const INELASTIC_BOUNCES = 'inelastic bounces';
/** The leaks of energy that the rails' share counts, so that the total holds. */
export const COUNTED_LEAKS = [SOFT_RAILS, SOFT_WALLS, INELASTIC_BOUNCES];

/** An account as a line of a chart. */
export interface Share extends Account {
  label: string;
  color: string;
  /** True for a share that a plain table, with only spheres and rails, does not have. */
  isPart?: boolean;
}

const LINES: Record<Party, Omit<Share, keyof Account>> = {
  spheres: { label: 'Spheres', color: INKS.first },
  potential: { label: 'Potential', color: INKS.third },
  rail: { label: 'Rails', color: INKS.second },
  pocket: { label: 'Pockets', color: INKS.fourth, isPart: true },
  source: { label: 'Sources', color: INKS.fifth, isPart: true },
  thermostat: { label: 'Thermostat', color: INKS.seventh, isPart: true },
  hand: { label: 'Hand', color: INKS.sixth, isPart: true },
  tilt: { label: 'Tilt', color: INKS.third, isPart: true },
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
  if (shown.every(({ party }) => party === 'spheres' || party === 'potential')) return '';
  return `A share rises as it takes ${quantity}, and falls as it gives.`;
}

/** Names the shares on show that the file of measurements counts the other way. */
export function describeFileSigns(shown: Share[]): string {
  const givers = shown.filter(({ sign }) => sign < 0).map(({ label }) => label);
  return givers.length > 0 ? `Measurements as CSV has the other sign for ${listOf(givers)}.` : '';
}

/** The sum of the shares' sizes, by which rounding is told from a change. */
export function turnoverOf(shares: Share[], row: Row): number {
  return shares.reduce((sum, { column }) => sum + Math.abs(row[column]), 0);
}

/** Each share's values, and then the total's. `hidden` is the size of what has cancelled within the shares. */
export function linesOf(shares: Share[], rows: Row[], hidden: (row: Row) => number = () => 0): number[][] {
  const scales = rows.map((row) => turnoverOf(shares, row) + hidden(row));
  return [...shares.map((share) => [share]), shares].map((summed) =>
    rows.map((row, at) => withoutNoise(totalOf(summed, row), scales[at]) + 0),
  );
}

/** What can change the spheres' energy. A hit between two spheres is lossy only if neither is elastic. */
export function energyLeaks(
  { table }: Settings,
  { lossy, inelastic }: Population,
  { walls = [], zones = [] }: Partial<Pick<Frame, 'walls' | 'zones'>> = {},
): string[] {
  const bringsLossy = zones.some(({ sphere }) => sphere && sphere.mode !== 'elastic');
  const bringsInelastic = zones.some(({ sphere }) => sphere?.mode === 'inelastic' && sphere.restitution < 1);
  return present([
    (lossy > 1 || bringsLossy) && 'inelastic or sticking hits',
    table.restitution < 1 && SOFT_RAILS,
    walls.some(({ open, restitution = 1 }) => !open && restitution < 1) && SOFT_WALLS,
    table.combineRestitution && (inelastic > 0 || bringsInelastic) && INELASTIC_BOUNCES,
    table.friction > 0 && 'friction',
  ]);
}

/** What can change the total of the momentum's shares. */
export function momentumLeaks(settings: Settings, { pegs, lossy }: Population): string[] {
  return present([
    settings.table.friction > 0 && 'friction',
    pegs > 0 && 'pegs',
    settings.rules === 'classic' && lossy > 1 && 'the classic rules',
  ]);
}
