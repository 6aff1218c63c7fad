import type { Measurement } from '../../engine/types.ts';
import type { ZoneKind } from '../../scene/types.ts';

/** The measurements at one instant, with their SI units. From `railMomentumX` on, they are running totals. */
export const ROW_UNITS = {
  time: 's',
  kineticEnergy: 'J',
  potentialEnergy: 'J',
  momentumX: 'kg m/s',
  momentumY: 'kg m/s',
  angularMomentum: 'kg m^2/s',
  railMomentumX: 'kg m/s',
  railMomentumY: 'kg m/s',
  railImpulse: 'kg m/s',
  railEnergy: 'J',
  collisions: null,
  railCollisions: null,
  wallCollisions: null,
  pocketEnergy: 'J',
  pocketMomentumX: 'kg m/s',
  pocketMomentumY: 'kg m/s',
  sourceEnergy: 'J',
  sourceMomentumX: 'kg m/s',
  sourceMomentumY: 'kg m/s',
  thermostatEnergy: 'J',
  thermostatMomentumX: 'kg m/s',
  thermostatMomentumY: 'kg m/s',
  handEnergy: 'J',
  handMomentumX: 'kg m/s',
  handMomentumY: 'kg m/s',
  tiltMomentumX: 'kg m/s',
  tiltMomentumY: 'kg m/s',
} as const;

export const ROW_COLUMNS = Object.keys(ROW_UNITS) as (keyof typeof ROW_UNITS)[];

/** The energies that a CSV file has only for a scene that uses them, as its last columns. */
const EXTRA_COLUMNS = {
  spin: ['spinEnergy'],
  links: ['springEnergy', 'motorEnergy', 'linkEnergy'],
  heat: ['heatEnergy'],
} as const;

export type ExtraColumn = (typeof EXTRA_COLUMNS)[keyof typeof EXTRA_COLUMNS][number];
export type Row = Record<keyof typeof ROW_UNITS | ExtraColumn, number>;
const ROW_NAMES: (keyof Row)[] = [...ROW_COLUMNS, ...Object.values(EXTRA_COLUMNS).flat()];

export const extraHeading = (column: ExtraColumn): string => `${column} (J)`;

/** The groups of extra columns that are `wanted`, or in which one of the rows has a value. */
export function extraColumnsOf(
  rows: readonly Record<ExtraColumn, number>[],
  wanted: Partial<Record<string, boolean>> = {},
): ExtraColumn[] {
  return Object.entries(EXTRA_COLUMNS).flatMap(([group, columns]) =>
    wanted[group] || columns.some((column) => rows.some((row) => row[column])) ? columns : [],
  );
}

/** The kinetic energy in the motion of centres, in joules. Temperature and momentum go by this part alone. */
export function translationalEnergy({
  kineticEnergy,
  spinEnergy,
}: Pick<Row, 'kineticEnergy' | 'spinEnergy'>): number {
  return kineticEnergy - spinEnergy;
}

/** Zones whose counts are summed: those of one kind and label, or one that has no label. */
export interface CountLine {
  kind: ZoneKind;
  name: string;
}

/** A line's key stays the same through edits and reloads, which the zones' ids do not. */
export function keyOfLine({ kind, name }: CountLine): string {
  return `${kind}: ${name}`;
}

export interface Counts {
  /** The same list in each sample, until a zone is edited. */
  lines: CountLine[];
  values: number[];
}

/** A gas that is shut in. */
export interface Chamber {
  /** What the spheres' centres can reach, in m². */
  area: number;
  /** The free spheres in it, the cloth that they cover (m²), and their kinetic energy (J). */
  count: number;
  covered: number;
  energy: number;
  /** The hits on its rails, walls and pegs during `seconds`, and their impulse on each metre of those (N·s/m). */
  hits: number;
  impulsePerMetre: number;
}

/** Walls and pegs. A moving piston needs a new floor plan for each sample, whose cost grows with them. */
export const MOST_OBSTACLES = 200;
export const SIDE_NAMES = { x: ['left', 'right'], y: ['lower', 'upper'] } as const;

export interface GasReading {
  /** How long the hits were summed for: since the sample before, or 0 if they were not. */
  seconds: number;
  /**
   * Left of the first piston and right of it, or below and above. Without `axis`, just the fullest chamber.
   * Null where no gas is shut in.
   */
  chambers: (Chamber | null)[];
  /** If the piston shuts any gas in, the axis that its way is nearer to. */
  axis?: 'x' | 'y';
  /** Why it does not. */
  fault?: 'leaks' | 'empty' | 'intricate';
}

/** A row, what else was read with it, and how the run came to it from the one before. */
export interface Sample extends Row {
  /** Pegs included. An autosave from before sources and pockets has none. */
  spheres?: number;
  /** Present only if the table has a counter or a pocket. */
  counts?: Counts;
  /** Present only if the table has a piston, or is level and has walls. */
  gas?: GasReading;
  /** A command or a hand changed the world on the way. */
  disturbed: boolean;
  /** A command was given at this instant, other than a push on a piston. */
  edited?: boolean;
  /** Nothing changed until a hit at this very instant. */
  sudden: boolean;
}

/** Turns the list that was last sent into the present one: `count` of it from `from` on, and then `added`. */
export interface SampleChanges<Item = Sample> {
  from: number;
  count: number;
  added: Item[];
}

/** A column is the measurement of that name or, if it ends in X or Y, a component of that vector. */
export function rowOf(time: number, measurement: Measurement): Row {
  const values = { time, ...measurement };
  const read = (column: string): number =>
    Reflect.get(values, column) ?? Reflect.get(values, column.slice(0, -1))[column.slice(-1).toLowerCase()];
  return Object.fromEntries(ROW_NAMES.map((column) => [column, read(column)])) as Row;
}

/** A stored sample has zero for each total that was not yet kept when it was stored. */
export const EMPTY_ROW = Object.fromEntries(ROW_NAMES.map((column) => [column, 0]));

/** Samples are never changed, so the same object is the same sample. */
export function sampleChanges<Item>(sent: Item[], present: Item[]): SampleChanges<Item> {
  const from = Math.max(0, sent.indexOf(present[0]));
  let count = 0;
  while (count < present.length && sent[from + count] === present[count]) count++;
  return { from, count, added: present.slice(count) };
}

export function applySampleChanges<Item>(sent: Item[], { from, count, added }: SampleChanges<Item>): Item[] {
  return sent.slice(from, from + count).concat(added);
}
