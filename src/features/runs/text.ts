import type { KeptRun, RunSummary, RunTotals } from '../../document/history/kept-run.ts';
import { formatAmount, formatNumber, formatPolar, listOf } from '../../editor/text/format.ts';
import { sphereName } from '../../editor/text/names.ts';
import { csvLine } from '../../formats/csv-writing.ts';
import { withoutNoise } from '../../formats/numbers.ts';
import { toPolar } from '../../formats/polar.ts';
import type { Vector } from '../../scene/types.ts';
import { ZERO } from '../../scene/vector.ts';

type Row = [label: string, before: string, after: string];
type Cells = [heading: string, cell: string | number | null][];

const WHEN = ['before', 'after'] as const;
/** Significant digits in the CSV. Any more would show rounding. */
const DIGITS = 12;

/** The sizes beside which a speed, a momentum or an energy of the run is only rounding. */
function scalesOf({ before, after }: RunSummary): Record<'speed' | 'momentum' | 'energy', number> {
  const speed = before.meanSpeed + after.meanSpeed;
  const energy = before.kineticEnergy + after.kineticEnergy;
  return { speed, energy, momentum: speed > 0 ? energy / speed : 0 };
}

/** The energies that only some runs have, with their names on the card and in the CSV. */
const EXTRAS = [
  { key: 'spinEnergy', label: 'Of it, turning', heading: 'spin energy' },
  { key: 'springEnergy', label: 'In springs (J)', heading: 'spring energy' },
] as const;
type Extra = (typeof EXTRAS)[number];

function extrasOf(runs: readonly RunSummary[]): Extra[] {
  return EXTRAS.filter(({ key }) => runs.some(({ before, after }) => before[key] || after[key]));
}

/** A line for each of a few spheres, or two for a crowd, and then the totals. */
export function rowsOf(run: RunSummary): Row[] {
  const scales = scalesOf(run);
  const total = (label: string, read: (totals: RunTotals) => string): Row => [
    label,
    read(run.before),
    read(run.after),
  ];
  const velocity = (vector: Vector | null): string =>
    vector ? formatPolar(vector, 'm/s', scales.speed) : 'off the table';
  const spheres = run.spheres.map(
    (sphere): Row => [
      `${sphereName(sphere)}, ${formatNumber(sphere.mass)} kg`,
      velocity(sphere.before),
      velocity(sphere.after),
    ],
  );
  const crowd = [
    total('Spheres', ({ count }) => String(count)),
    total('Mean speed', ({ meanSpeed }) => `${formatNumber(meanSpeed)} m/s`),
  ];
  return [
    ...(spheres.length > 0 ? spheres : crowd),
    total('p (kg·m/s)', ({ momentum }) => formatPolar(momentum, '', scales.momentum)),
    total('Kinetic (J)', ({ kineticEnergy }) => formatNumber(withoutNoise(kineticEnergy, scales.energy))),
    ...extrasOf([run]).map(({ key, label }) =>
      total(label, (totals) => formatNumber(withoutNoise(totals[key] ?? 0, scales.energy))),
    ),
  ];
}

/** When the run was, and what was hit. */
export function noteOf({ before, after, hits }: RunSummary): string {
  const places = { 'between spheres': hits.spheres, 'on rails': hits.rails, 'on walls': hits.walls };
  const counts = Object.entries(places)
    .filter(([, count]) => count > 0)
    .map(([place, count], at) => `${count}${at > 0 ? '' : count === 1 ? ' hit' : ' hits'} ${place}`);
  return `${formatNumber(before.time)} to ${formatNumber(after.time)} s: ${listOf(counts) || 'no hits'}`;
}

/** Where "after" is taken, if not at the run's end; or else empty. */
export function cutNoteOf({ cut }: RunSummary): string {
  if (!cut) return '';
  const whole = `${formatNumber(cut.playedTo)} s and ${formatAmount(cut.hitsInAll, 'hit')}`;
  return `“After” is at the ghosts’ rings, just before a ${cut.obstacle} is hit. Play went on to ${whole}.`;
}

/** Why the momentum after is not that before; empty if it is. */
export function warningOf({ outsiders = [] }: RunSummary): string {
  return outsiders.length > 0 ? `Momentum was changed by ${listOf(outsiders)}.` : '';
}

function totalCells(run: KeptRun, extras: Extra[]): Cells {
  const both = (name: string, unit: string, read: (totals: RunTotals) => number): Cells =>
    WHEN.map((when) => [`${name} ${when}${unit && ` (${unit})`}`, read(run[when])]);
  const scales = scalesOf(run);
  return [
    ...both('momentum x', 'kg*m/s', ({ momentum }) => withoutNoise(momentum.x, scales.momentum)),
    ...both('momentum y', 'kg*m/s', ({ momentum }) => withoutNoise(momentum.y, scales.momentum)),
    ...both('kinetic energy', 'J', ({ kineticEnergy }) => withoutNoise(kineticEnergy, scales.energy)),
    ...both('mean speed', 'm/s', ({ meanSpeed }) => withoutNoise(meanSpeed, scales.speed)),
    ...both('spheres', '', ({ count }) => count),
    ...both('time', 's', ({ time }) => time),
    ['hits between spheres', run.hits.spheres],
    ['hits on rails', run.hits.rails],
    ['hits on walls', run.hits.walls],
    ['after is just before a hit on', run.cut?.obstacle ?? null],
    ['momentum changed by', listOf(run.outsiders ?? [])],
    ...extras.flatMap(({ key, heading }) =>
      both(heading, 'J', (totals) => withoutNoise(totals[key] ?? 0, scales.energy)),
    ),
  ];
}

/** The cells for the sphere with this id, which are empty if the run lacks it. */
function sphereCells(run: KeptRun, id: number): Cells {
  const sphere = run.spheres.find((each) => each.id === id);
  const prefix = `sphere #${id}`;
  return [
    [`${prefix} name`, sphere ? sphereName(sphere) : null],
    [`${prefix} mass (kg)`, sphere?.mass ?? null],
    ...WHEN.flatMap((when): Cells => {
      const { size, angle } = toPolar(sphere?.[when] ?? ZERO);
      const speed = withoutNoise(size, scalesOf(run).speed);
      return [
        [`${prefix} speed ${when} (m/s)`, sphere?.[when] ? speed : null],
        [`${prefix} angle ${when} (deg)`, speed > 0 ? angle : null],
      ];
    }),
  ];
}

/** A line for each of one or more runs. Spheres are numbered as on the page. */
export function runsToCsv(runs: readonly KeptRun[]): string {
  const ids = [...new Set(runs.flatMap(({ spheres }) => spheres.map(({ id }) => id)))];
  ids.sort((first, second) => first - second);
  const lines = runs.map(
    (run): Cells => [
      ['run', run.name],
      ...ids.flatMap((id) => sphereCells(run, id)),
      ...totalCells(run, extrasOf(runs)),
    ],
  );
  const header = lines[0].map(([heading]) => heading);
  const values = lines.map((cells) =>
    cells.map(([, cell]) => (typeof cell === 'number' ? Number(cell.toPrecision(DIGITS)) : cell)),
  );
  return `${[header, ...values].map(csvLine).join('\n')}\n`;
}
