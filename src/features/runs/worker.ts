import { type Entry, isAdvance, perform } from '../../document/history/entry.ts';
import type { Outsider, RunSphere, RunSummary, RunTotals } from '../../document/history/kept-run.ts';
import type { Recording } from '../../document/history/recording.ts';
import { readSettings, readTraits } from '../../engine/readout.ts';
import type { Measurement } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import type { WorkerFeature } from '../../runtime/worker/feature.ts';
import { CaromError } from '../../scene/error.ts';
import { clothDrags } from '../../scene/settings.ts';
import type { Settings, SphereState, Vector } from '../../scene/types.ts';
import { magnitude, minus, plus, sumOver } from '../../scene/vector.ts';
import { cutBeforeBounce, PathTracer, pegIdsOf } from './replays.ts';

/** A change smaller than this share of the momenta is rounding. */
const ROUNDING = 1e-9;

/** The totals that account for momentum, and the sign with which each adds to the spheres'. */
const BOOKS = [
  ['railMomentum', -1, 'rails or walls'],
  ['tiltMomentum', 1, 'the tilt'],
  ['pocketMomentum', -1, 'spheres that left'],
  ['sourceMomentum', 1, 'sources'],
  ['thermostatMomentum', 1, 'the thermostat'],
  ['handMomentum', 1, 'the hand'],
] as const;

interface Circumstances {
  settings: Settings;
  /** About the sum of the sizes of all the momenta. */
  scale: number;
  pegs: 'none' | 'untouched' | 'hit';
  hasFixedEnds: boolean;
}

/** What has changed the total momentum between two measurements. Nothing, if it is as it was. */
function outsidersBetween(before: Measurement, after: Measurement, around: Circumstances): Outsider[] {
  const { settings, scale, pegs, hasFixedEnds } = around;
  const counts = (change: Vector): boolean => magnitude(change) > ROUNDING * scale;
  let unbooked = minus(after.momentum, before.momentum);
  if (!counts(unbooked)) return [];
  const struck: Outsider[] = [];
  if (after.railCollisions > before.railCollisions) struck.push('rails');
  if (after.wallCollisions > before.wallCollisions) struck.push('walls');
  if (hasFixedEnds) struck.push('fixed ends of links');
  const booked = BOOKS.flatMap(([name, sign, outsider]): Outsider[] => {
    const part = minus(after[name], before[name]);
    unbooked = plus(unbooked, part, -sign);
    if (!counts(part)) return [];
    return name === 'railMomentum' && struck.length > 0 ? struck : [outsider];
  });
  if (!counts(unbooked)) return booked;
  const others: Outsider[] = [];
  if (clothDrags(settings.table)) others.push('friction');
  if (settings.rules === 'classic' && after.collisions > before.collisions) others.push('the classic rules');
  // A sphere may lean on a peg without a hit.
  if (pegs === 'hit' || (pegs === 'untouched' && others.length === 0)) others.unshift('pegs');
  return [...booked, ...others];
}

declare module '../../runtime/protocol/messages.ts' {
  interface Calls {
    summarize: { heaviestOnly: boolean };
  }
  interface Answers {
    /** The run, with the id of its document. */
    summarize: { id: number; summary: RunSummary };
  }
}

/** More free spheres than this are a crowd, which has only totals. */
const MOST_LISTED = 8;
/** Paths come from a replay. Of a long or heavy run, they cover only the last part. */
const MOST_REPLAYED = { workMs: 1000, entries: 12_000 };
const LOOKS = ['label', 'color'];

interface Instant {
  totals: RunTotals;
  measurement: Measurement;
  /** The sum of the sizes of the spheres' momenta. */
  momenta: number;
  /** Null for a crowd. */
  spheres: SphereState[] | null;
}

function readInstant(world: World): Instant {
  const { ids, fixed, mass } = readTraits(world);
  const velocities = world.velocities();
  const free = [...ids.keys()].filter((index) => !fixed[index]);
  const speedOf = (at: number): number => Math.hypot(velocities[2 * at], velocities[2 * at + 1]);
  const speeds = sumOver(free, speedOf);
  const measurement = world.measure();
  const { momentum, kineticEnergy, spinEnergy, springEnergy } = measurement;
  const count = free.length;
  return {
    totals: {
      time: world.time,
      count,
      momentum,
      kineticEnergy,
      ...(spinEnergy > 0 && { spinEnergy }),
      ...(springEnergy > 0 && { springEnergy }),
      meanSpeed: speeds / (count || 1),
    },
    measurement,
    momenta: sumOver(free, (at) => mass[at] * speedOf(at)),
    spheres: count > MOST_LISTED ? null : free.map((index) => world.get(ids[index])),
  };
}

function listSpheres({ spheres: before }: Instant, { spheres: after }: Instant): RunSphere[] {
  if (!before || !after) return [];
  const byId = new Map([...before, ...after].map((sphere) => [sphere.id, sphere]));
  return Array.from(byId.values(), ({ id, label, mass }) => {
    const [first, last] = [before, after].map((spheres) => {
      const sphere = spheres.find((each) => each.id === id);
      return sphere ? { x: sphere.vx, y: sphere.vy } : null;
    });
    return { id, label, mass, before: first, after: last };
  });
}

/** Whether the entry is a change that the spheres could feel. */
function disturbs({ action }: Entry): boolean {
  if (isAdvance(action)) return false;
  return !('changes' in action && Object.keys(action.changes).every((field) => LOOKS.includes(field)));
}

/** The latest stretch of time that passed with no change from outside, with the entry that it began after. */
function lastStretch(past: Entry[]): Entry[] {
  const end = past.findLastIndex(({ time, atHit }, at) => at > 0 && (atHit || time > past[at - 1].time));
  if (end < 0) throw new CaromError('There is no run to keep yet: play first, or run to a collision.');
  const start = past.slice(0, end).findLastIndex(disturbs);
  return past.slice(Math.max(start, 0), end + 1);
}

function isAffordable(from: Entry, to: Entry): boolean {
  return (
    to.workMs - from.workMs <= MOST_REPLAYED.workMs && to.position - from.position <= MOST_REPLAYED.entries
  );
}

function hitsBetween(before: Measurement, after: Measurement): RunSummary['hits'] {
  return {
    spheres: after.collisions - before.collisions,
    rails: after.railCollisions - before.railCollisions,
    walls: after.wallCollisions - before.wallCollisions,
  };
}

function summarize(run: Recording, stretch: Entry[], before: Instant, heaviestOnly: boolean): RunSummary {
  const affordable = stretch.findIndex((entry) => isAffordable(entry, stretch[stretch.length - 1]));
  const world = run.worldAfter(stretch[affordable]);
  const tracer = new PathTracer(world, heaviestOnly);
  const pegIds = pegIdsOf(world);
  // Hits before the replay are not known, and may have been on pegs.
  let pegs: Circumstances['pegs'] = pegIds.size === 0 ? 'none' : affordable > 0 ? 'hit' : 'untouched';
  world.onCollision(({ a, b }) => {
    if (b !== null && (pegIds.has(a) || pegIds.has(b))) pegs = 'hit';
  });
  for (const { action } of stretch.slice(affordable + 1)) {
    perform(world, action);
    tracer.note();
  }
  const after = readInstant(world);
  const hasFixedEnds = world.links().some(({ b }) => b === undefined);
  const circumstances = {
    settings: readSettings(world),
    scale: before.momenta + after.momenta,
    pegs,
    hasFixedEnds,
  };
  return {
    before: before.totals,
    after: after.totals,
    hits: hitsBetween(before.measurement, after.measurement),
    outsiders: outsidersBetween(before.measurement, after.measurement, circumstances),
    spheres: listSpheres(before, after),
    paths: tracer.finish(),
  };
}

/**
 * Sums up the run from its last change to the present. Changes that no time has followed are the next run's.
 * A run of a few spheres ends before the first bounce that follows their hit.
 */
function summarizeRun(run: Recording, heaviestOnly: boolean): RunSummary {
  const stretch = lastStretch(run.past);
  const before = readInstant(run.worldAfter(stretch[0]));
  const last = readInstant(run.worldAfter(stretch[stretch.length - 1]));
  const searched = stretch.filter((entry) => isAffordable(stretch[0], entry));
  const cut = before.spheres && last.spheres && cutBeforeBounce(run, searched);
  const summary = summarize(run, cut?.stretch ?? stretch, before, heaviestOnly);
  if (!cut) return summary;
  const { spheres, rails, walls } = hitsBetween(before.measurement, last.measurement);
  const hitsInAll = spheres + rails + walls;
  return { ...summary, cut: { obstacle: cut.obstacle, playedTo: last.totals.time, hitsInAll } };
}

export const runsWorker: WorkerFeature = ({ bench }) => ({
  calls: {
    summarize: ({ heaviestOnly }) => ({
      id: bench.document.info.id,
      summary: summarizeRun(bench.session.run, heaviestOnly),
    }),
  },
});
