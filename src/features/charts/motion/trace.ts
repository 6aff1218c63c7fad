import { type Entry, isAdvance, perform } from '../../../document/history/entry.ts';
import type { Recording } from '../../../document/history/recording.ts';
import { foreseeTensions, readLink } from '../../../engine/readout.ts';
import type { World } from '../../../engine/world.ts';
import { withoutNoise } from '../../../formats/numbers.ts';
import type { Moment, MotionReport, Reading, TracedKind } from './messages.ts';

/** Five minutes of play. */
const MOST_MOMENTS = 18_000;
/** A replay reaches back as far as took this long to compute. */
const MOST_REPLAYED_MS = 4000;
/** In a larger crowd, listening to every hit would slow the run. */
const LARGEST_COUNT_WITH_HITS = 5000;
const MOVING = ['x', 'y', 'vx', 'vy', 'spin'] as const;

function readLinks(world: World, ids: readonly number[]): (Reading | null)[] {
  const foreseen = foreseeTensions(world);
  return ids.map((id) => {
    const link = readLink(world, id);
    return link && { tension: foreseen.get(id) ?? link.tension };
  });
}

function readSphere(world: World, id: number): Reading | null {
  if (!world.has(id)) return null;
  const { x, y, vx, vy, mass, spin, spinX, spinY } = world.get(id);
  const reading = { x, y, vx, vy, spin, spinX, spinY };
  // The plot's scale would magnify the rounding of what stands still.
  for (const name of MOVING) reading[name] = withoutNoise(reading[name], 0.1);
  return { ...reading, mass };
}

/** Of several commands in a row, only the last is worth a moment. The run starts as the last of its first ones left it. */
function needsMoment(past: Entry[], at: number): boolean {
  return (at > 0 && isAdvance(past[at].action)) || at === past.length - 1 || isAdvance(past[at + 1].action);
}

/** Reads the subjects of one world, with their hits since it last did. */
export class Probe {
  readonly stop: () => void;
  private hits: Moment['hits'];

  constructor(
    readonly world: World,
    private readonly trace: Pick<Trace, 'kind' | 'ids'>,
  ) {
    const hearsHits = trace.kind === 'spheres' && world.count <= LARGEST_COUNT_WITH_HITS;
    this.stop = hearsHits ? world.onCollision(({ a, b, time }) => this.noteHit(a, b, time)) : () => {};
  }

  take(): Moment {
    const { world, hits, trace } = this;
    this.dropHits();
    const readings =
      trace.kind === 'links' ? readLinks(world, trace.ids) : trace.ids.map((id) => readSphere(world, id));
    return { time: world.time, readings, ...(hits && { hits }) };
  }

  dropHits(): void {
    this.hits = undefined;
  }

  private noteHit(a: number, b: number | null, time: number): void {
    this.trace.ids.forEach((id, at) => {
      if (id !== a && id !== b) return;
      this.hits ??= [];
      this.hits[at] = [this.hits[at]?.[0] ?? time, time];
    });
  }
}

/** The moments of a few parts. Each is tied to an entry of the log, so they rewind, branch and undo with it. */
export class Trace {
  private readonly moments = new WeakMap<Entry, Moment>();
  /** Takes a step towards the latest moment that is missing. */
  replay: Generator<void> | null = null;

  constructor(
    readonly kind: TracedKind,
    readonly ids: readonly number[],
  ) {}

  /** The probe's world stands at the entry. */
  note(entry: Entry, probe: Probe): void {
    if (this.moments.has(entry)) probe.dropHits();
    else this.moments.set(entry, probe.take());
  }

  /** The moments that lead to the present without a gap. It sets up a replay for the gap before them. */
  recall(run: Recording): { moments: Moment[]; past: MotionReport['past'] } {
    const { past, present } = run;
    const moments: Moment[] = [];
    let at = past.length - 1;
    for (; at >= 0 && moments.length < MOST_MOMENTS; at--) {
      if (!needsMoment(past, at)) continue;
      const moment = this.moments.get(past[at]);
      if (!moment) break;
      moments.push(moment);
    }
    moments.reverse();
    if (at < 0 || moments.length === MOST_MOMENTS) return { moments, past: 'whole' };
    const start = run.checkpointBefore(past[at]);
    if (present.workMs - start.workMs > MOST_REPLAYED_MS) return { moments, past: 'cut' };
    // The entry after the gap is replayed too, since its hits were not heard.
    this.replay ??= this.replayed(run.worldAfter(start), past.slice(past.indexOf(start), at + 2));
    return { moments, past: 'coming' };
  }

  private *replayed(world: World, [start, ...entries]: Entry[]): Generator<void> {
    const probe = new Probe(world, this);
    this.note(start, probe);
    const moments: Moment[] = [];
    for (const { action } of entries) {
      perform(world, action);
      moments.push(probe.take());
      yield;
    }
    for (const [at, entry] of entries.entries()) this.moments.set(entry, moments[at]);
  }
}
