import { NOTHING_SELECTED, type Selection } from '../../../document/parts/selection.ts';
import { sampleChanges } from '../../../document/readings/samples.ts';
import { readLink, readTraits } from '../../../engine/readout.ts';
import type { World } from '../../../engine/world.ts';
import type { WorkerContext, WorkerFeature } from '../../../runtime/worker/feature.ts';
import type { Moment, Subject, TracedKind } from './messages.ts';
import { Probe, Trace } from './trace.ts';

/** More lines than this could not be told apart. */
const MOST_SUBJECTS = 6;
/** Subjects that nobody selected give way to others, once all have been off the table for this many moments. */
const LONGEST_ABSENCE = 600;
/** A slice of replay ends after this long, or this many steps. */
const SLICE = { ms: 6, steps: 1000 };
/** A replay that takes longer shows how far it has got. */
const PROGRESS_MS = 200;

function partOf(world: World, kind: TracedKind, id: number): Subject | null {
  if (kind === 'links') return readLink(world, id);
  return world.has(id) ? world.get(id) : null;
}

/** The selected parts of a kind, or else those that are attached to what is selected, without pegs. */
function selectedIds(world: World, kind: TracedKind, { spheres, links }: Selection): readonly number[] {
  if (kind === 'spheres') {
    if (spheres.length > 0) return spheres;
    const ends = links.map((id) => readLink(world, id)).flatMap((link) => [link?.a ?? [], link?.b ?? []]);
    return [...new Set(ends.flat())].filter((id) => !world.get(id).fixed);
  }
  if (links.length > 0 || spheres.length === 0) return links;
  const held = new Set<number | undefined>(spheres);
  return world.links().flatMap(({ id, a, b }) => (held.has(a) || held.has(b) ? id : []));
}

/** The parts with a label; else all of a few; else the heaviest sphere, or the first link. Pegs are left out. */
function usualIds(world: World, kind: TracedKind): number[] {
  const choose = (all: number[], labelled: number[], lone: () => number): number[] => {
    if (labelled.length > 0) return labelled;
    return all.length <= MOST_SUBJECTS ? all : [lone()];
  };
  if (kind === 'links') {
    const links = world.links();
    const labelled = links.flatMap(({ id, label }) => (label ? id : []));
    return choose(
      links.map(({ id }) => id),
      labelled,
      () => links[0].id,
    );
  }
  const { ids, fixed, mass, labels } = readTraits(world);
  const places = [...ids.keys()].filter((at) => !fixed[at]);
  const free = places.map((at) => ids[at]);
  const heaviest = (): number => ids[places.reduce((best, at) => (mass[at] > mass[best] ? at : best))];
  return choose(
    free,
    free.filter((id) => labels.has(id)),
    heaviest,
  );
}

/** Follows the chart's subjects through the run, for as long as the chart is open. */
class Follower {
  private trace: Trace;
  private probe: Probe | null = null;
  private subjects: Subject[] = [];
  private selected = 0;
  /** The run and the edit that the subjects were chosen at; null if they are to be chosen again. */
  private stamp: string | null = null;
  private sent: Moment[] = [];
  private sentMs = 0;
  /** The page's selection, or the one before it if parts have left that by leaving this document's table. */
  private selection: Selection;
  private documentId: number | undefined;
  isDue = true;

  constructor(
    private readonly context: WorkerContext,
    private readonly kind: TracedKind,
    private onPage: Selection,
  ) {
    this.selection = onPage;
    this.trace = new Trace(kind, []);
  }

  select(selection: Selection): void {
    const { world } = this.context.bench.session;
    this.onPage = selection;
    const before = this.selection[this.kind];
    const left = before.filter((id) => partOf(world, this.kind, id));
    if (left.length < before.length && left.join() === selection[this.kind].join()) return;
    this.selection = selection;
    this.stamp = null;
  }

  notePresent(): void {
    const { world, run } = this.context.bench.session;
    if (this.probe?.world !== world) this.forgetHits();
    this.probe ??= new Probe(world, this.trace);
    this.trace.note(run.present, this.probe);
  }

  forgetHits(): void {
    this.probe?.stop();
    this.probe = null;
  }

  /** Replays for a slice, and reports if that is due. Says whether more is left. */
  work(): boolean {
    const endMs = this.context.now() + SLICE.ms;
    for (let steps = 0; this.trace.replay && steps < SLICE.steps && this.context.now() < endMs; steps++) {
      if (!this.trace.replay.next().done) continue;
      this.trace.replay = null;
      const { past } = this.trace.recall(this.context.bench.session.run);
      this.isDue ||= past !== 'coming' || endMs > this.sentMs + PROGRESS_MS;
    }
    if (this.isDue) this.report();
    return this.trace.replay !== null;
  }

  private choose(): void {
    const { world, run, document } = this.context.bench.session;
    const stamp = `${document.era} ${run.present.edits}`;
    if (stamp === this.stamp) return;
    this.stamp = stamp;
    if (document.info.id !== this.documentId) this.selection = this.onPage;
    this.documentId = document.info.id;
    const selected = selectedIds(world, this.kind, this.selection);
    const ids = (selected.length > 0 ? selected : usualIds(world, this.kind)).slice(0, MOST_SUBJECTS);
    this.selected = selected.length;
    if (ids.join() === this.trace.ids.join()) return;
    this.forgetHits();
    this.trace = new Trace(this.kind, ids);
    this.subjects = ids.map((id) => ({ id }));
  }

  private report(): void {
    const { world, run } = this.context.bench.session;
    const { kind } = this;
    this.isDue = false;
    this.choose();
    this.notePresent();
    const { moments, past } = this.trace.recall(run);
    const watched = this.selected > 0 ? moments : moments.slice(-LONGEST_ABSENCE);
    const isEmpty = past !== 'coming' && !watched.some(({ readings }) => readings.some(Boolean));
    if (isEmpty) this.stamp = null;
    if (isEmpty && this.selected > 0) {
      this.selection = NOTHING_SELECTED;
      this.report();
      return;
    }
    this.subjects = this.subjects.map((known) => {
      const { id, label, color } = partOf(world, kind, known.id) ?? known;
      return { id, label, color };
    });
    const { subjects, selected, sent } = this;
    this.context.post({
      type: 'motion',
      kind,
      subjects,
      selected,
      past,
      moments: sampleChanges(sent, moments),
    });
    this.sent = moments;
    this.sentMs = this.context.now();
  }
}

export const motionWorker: WorkerFeature = (context) => {
  let selection = NOTHING_SELECTED;
  let follower: Follower | null = null;
  return {
    observer: { beforeStep: () => follower?.notePresent(), forget: () => follower?.forgetHits() },
    hear(message) {
      // The message may lead to a command, after which the end of the last step could not be read.
      follower?.notePresent();
      if (message.type === 'select') {
        selection = message.selection;
        follower?.select(selection);
      } else if (message.type === 'traceMotion') {
        follower?.forgetHits();
        follower = message.kind && new Follower(context, message.kind, selection);
      }
    },
    status() {
      if (follower) follower.isDue = true;
      return {};
    },
    work: () => follower?.work() ?? false,
  };
};
