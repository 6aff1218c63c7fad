// Turns the worker's moments into the lines that are plotted and exported.
import { csvLine } from '../../../formats/csv-writing.ts';
import type { MotionQuantity } from '../../../scene/view.ts';
import type { Moment, Reading } from './messages.ts';

interface Quantity {
  label: string;
  unit: string;
  slopeUnit: string;
  read(reading: Required<Reading>): number;
}

const PLACE = { unit: 'm', slopeUnit: 'm/s' };
const VELOCITY = { unit: 'm/s', slopeUnit: 'm/s²' };
const MOMENTUM = { unit: 'kg·m/s', slopeUnit: 'N' };
const SPIN = { unit: 'rad/s', slopeUnit: 'rad/s²' };

export const QUANTITIES: Record<MotionQuantity, Quantity> = {
  x: { ...PLACE, label: 'Position x', read: ({ x }) => x },
  y: { ...PLACE, label: 'Position y', read: ({ y }) => y },
  vx: { ...VELOCITY, label: 'Velocity x', read: ({ vx }) => vx },
  vy: { ...VELOCITY, label: 'Velocity y', read: ({ vy }) => vy },
  speed: { ...VELOCITY, label: 'Speed', read: ({ vx, vy }) => Math.hypot(vx, vy) },
  px: { ...MOMENTUM, label: 'Momentum x', read: ({ mass, vx }) => mass * vx },
  py: { ...MOMENTUM, label: 'Momentum y', read: ({ mass, vy }) => mass * vy },
  spin: { ...SPIN, label: 'Spin', read: ({ spin }) => spin },
  spinX: { ...SPIN, label: 'Spin about x', read: ({ spinX }) => spinX },
  spinY: { ...SPIN, label: 'Spin about y', read: ({ spinY }) => spinY },
  tension: { label: 'Tension', unit: 'N', slopeUnit: 'N/s', read: ({ tension }) => tension },
};

/** Values over time. Two points at one time are the ends of a jump, and null is for a part that is off the table. */
export interface Line {
  times: number[];
  values: (number | null)[];
}

type Motion = Required<Reading>;

/** Hits that are closer than this, in seconds, are one. */
const SAME_INSTANT = 1e-9;
const SIDES = ['before', 'after'] as const;
/** A CSV file gives times to the microsecond. */
const TIME_DECIMALS = 6;

function between(from: Motion, to: Motion, share: number): Motion {
  const names = Object.keys(from) as (keyof Motion)[];
  return Object.fromEntries(
    names.map((name) => [name, from[name] + (to[name] - from[name]) * share]),
  ) as Motion;
}

/** A subject's motion some seconds from a moment, if it kept the acceleration of the step that ends at `step`. */
function coasted(moments: Moment[], subject: number, from: Motion, seconds: number, step: number): Motion {
  const [before, after] = [moments[step - 1], moments[step]];
  const [first, last] = [before?.readings[subject], after?.readings[subject]] as (Motion | undefined)[];
  const isSmooth = first && last && !after.hits?.[subject] && after.time - before.time > SAME_INSTANT;
  const gain = (name: 'vx' | 'vy'): number =>
    isSmooth ? ((last[name] - first[name]) * seconds) / (after.time - before.time) : 0;
  const [vx, vy] = [from.vx + gain('vx'), from.vy + gain('vy')];
  return {
    ...from,
    vx,
    vy,
    x: from.x + ((from.vx + vx) / 2) * seconds,
    y: from.y + ((from.vy + vy) / 2) * seconds,
  };
}

/** A subject just before and just after an instant in the step that ends at `step`. */
function around(moments: Moment[], step: number, subject: number, time: number): (Reading | null)[] {
  const [start, end] = [moments[step - 1], moments[step]];
  const [from, to] = [start.readings[subject], end.readings[subject]] as (Motion | null)[];
  if (!from || !to) return [from, to];
  const [first, last] = end.hits?.[subject] ?? [];
  if (first === undefined || last === undefined)
    return Array(2).fill(between(from, to, (time - start.time) / (end.time - start.time)));
  const early = coasted(moments, subject, from, Math.min(time, first) - start.time, step - 1);
  const lateStep = step + 1 < moments.length ? step + 1 : step - 1;
  const late = coasted(moments, subject, to, Math.max(time, last) - end.time, lateStep);
  const meanwhile = between(early, late, (time - first) / (last - first));
  if (time < first + SAME_INSTANT) {
    if (time < first - SAME_INSTANT) return [early, early];
    return [early, last - first < 2 * SAME_INSTANT ? { ...late, x: early.x, y: early.y } : early];
  }
  return Array(2).fill(time > last - SAME_INSTANT ? late : meanwhile);
}

/** Adds two moments at the instant of each hit, so that a jump has its true time and size, and a bounce its corner. */
export function withHits(moments: Moment[]): Moment[] {
  return moments.flatMap((moment, step) => {
    const start = moments[step - 1];
    if (!moment.hits || !start || moment.time - start.time < SAME_INSTANT) return moment;
    const instants = moment.hits
      .flatMap((span) => span ?? [])
      .map((time) => Math.min(Math.max(time, start.time), moment.time))
      .sort((first, second) => first - second)
      .filter((time, at, all) => at === 0 || time - all[at - 1] > SAME_INSTANT);
    const added = instants.flatMap((time) => {
      const pairs = moment.readings.map((_, subject) => around(moments, step, subject, time));
      return SIDES.map((side, at) => ({ time, side, readings: pairs.map((pair) => pair[at]) }));
    });
    return [...added, moment];
  });
}

/** A line for each subject. All share one list of times. */
export function linesOf(moments: Moment[], quantity: MotionQuantity): Line[] {
  const times = moments.map(({ time }) => time);
  return (moments[0]?.readings ?? []).map((_, subject) => ({
    times,
    values: moments.map(
      ({ readings }) => readings[subject] && QUANTITIES[quantity].read(readings[subject] as Motion),
    ),
  }));
}

/** The moments that tell something. Where two share a time, `event` says why. */
function rowsOf(moments: Moment[]): (Moment & { event: string })[] {
  return moments.flatMap((moment, at) => {
    const { time, readings, side, hits } = moment;
    const last = moments[at - 1];
    if (!readings.some(Boolean)) return [];
    if (side) return { ...moment, event: `${side} hit` };
    if (!last?.readings.some(Boolean) || time - last.time > SAME_INSTANT) return { ...moment, event: '' };
    // A step that stops at a hit ends where the hit's own moment stands.
    if (last.side || JSON.stringify(readings) === JSON.stringify(last.readings)) return [];
    return { ...moment, event: hits ? 'after hit' : 'after edit' };
  });
}

/** A row for each moment, and a column for each quantity of each subject. */
export function motionToCsv(moments: Moment[], names: string[], quantities: MotionQuantity[]): string {
  const kept = rowsOf(moments);
  const columns = quantities.flatMap((quantity) =>
    linesOf(kept, quantity).map(({ values }, subject) => ({
      heading: `${names[subject]} ${quantity} (${QUANTITIES[quantity].unit.replace('·', ' ')})`,
      values,
    })),
  );
  const rows = kept.map(({ time, event }, at) => [
    Number(time.toFixed(TIME_DECIMALS)),
    ...columns.map(({ values }) => values[at]),
    event,
  ]);
  const headings = ['time (s)', ...columns.map(({ heading }) => heading), 'event'];
  return `${[headings, ...rows].map(csvLine).join('\n')}\n`;
}
