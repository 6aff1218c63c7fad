// The books of energy and momentum, which the charts draw and the CSV files of the app and the command list.
import { ROW_COLUMNS, ROW_UNITS, type Row } from './samples.ts';

/** The running totals of the givers are of what they gave. Those of the takers are of what they took. */
const TAKERS = ['rail', 'pocket'] as const;
const GIVERS = ['source', 'thermostat', 'hand'] as const;

/** The parties that hold energy on the table, and neither take it away nor bring it. */
export const HOLDERS = ['spheres', 'spin', 'potential', 'spring'] as const;

export type Party =
  (typeof HOLDERS | typeof TAKERS | typeof GIVERS)[number] | 'tilt' | 'heat' | 'link' | 'motor';

/** A party's part of a total is its column times the sign. */
export interface Account {
  party: Party;
  column: keyof Row;
  /** A part of the column that is another party's. */
  less?: keyof Row;
  sign: 1 | -1;
}

function outsiders(quantity: 'Energy' | 'MomentumX' | 'MomentumY'): Account[] {
  return [
    ...TAKERS.map((party): Account => ({ party, column: `${party}${quantity}`, sign: 1 })),
    ...GIVERS.map((party): Account => ({ party, column: `${party}${quantity}`, sign: -1 })),
  ];
}

function momentumAccounts(axis: 'X' | 'Y'): Account[] {
  return [
    { party: 'spheres', column: `momentum${axis}`, sign: 1 },
    ...outsiders(`Momentum${axis}`),
    { party: 'tilt', column: `tiltMomentum${axis}`, sign: -1 },
  ];
}

export const BOOKS = {
  totalEnergy: [
    { party: 'spheres', column: 'kineticEnergy', less: 'spinEnergy', sign: 1 },
    { party: 'spin', column: 'spinEnergy', sign: 1 },
    { party: 'potential', column: 'potentialEnergy', sign: 1 },
    { party: 'spring', column: 'springEnergy', sign: 1 },
    ...outsiders('Energy').map(
      (account): Account => (account.party === 'rail' ? { ...account, less: 'heatEnergy' } : account),
    ),
    { party: 'heat', column: 'heatEnergy', sign: 1 },
    { party: 'link', column: 'linkEnergy', sign: 1 },
    { party: 'motor', column: 'motorEnergy', sign: -1 },
  ],
  totalMomentumX: momentumAccounts('X'),
  totalMomentumY: momentumAccounts('Y'),
} satisfies Record<string, Account[]>;

export function totalOf(accounts: Account[], row: Row): number {
  return accounts.reduce(
    (sum, { column, less, sign }) => sum + sign * (row[column] - (less ? row[less] : 0)),
    0,
  );
}

/** The columns that the CSV files begin with: a row, and then its totals. */
export const ROW_HEADINGS = [
  ...ROW_COLUMNS.map((name) => (ROW_UNITS[name] ? `${name} (${ROW_UNITS[name]})` : name)),
  ...Object.entries(BOOKS).map(([name, [{ column }]]) => `${name} (${Reflect.get(ROW_UNITS, column)})`),
];

export function cellsOf(row: Row): number[] {
  return [
    ...ROW_COLUMNS.map((name) => row[name]),
    ...Object.values(BOOKS).map((accounts) => totalOf(accounts, row)),
  ];
}
