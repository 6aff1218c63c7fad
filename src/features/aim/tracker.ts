import { readClusters, readSettings, revisions } from '../../engine/readout.ts';
import type { Collision, Pocketing } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { centreAt, Path } from '../../runtime/worker/path.ts';
import type { Vector } from '../../scene/types.ts';
import { distance } from '../../scene/vector.ts';
import type { Contact, Ending, Moment, Track } from './messages.ts';

/** All spheres at the end of a step, and the hits of the step after it. */
interface Snapshot {
  ids: Int32Array;
  positions: Float32Array;
  hits: Collision[];
}

function placeAt({ positions }: Snapshot, index: number): Vector {
  return { x: positions[2 * index], y: positions[2 * index + 1] };
}

/** Where every sphere has been since the shot. Which of them it will strike is known only later. */
class MotionLog {
  private readonly snapshots: Snapshot[] = [];
  private revision = -1;

  constructor(private readonly world: World) {
    this.noteStep();
  }

  noteHit(hit: Collision): void {
    this.snapshots[this.snapshots.length - 1].hits.push(hit);
  }

  noteStep(): void {
    const { world, snapshots } = this;
    const revision = revisions(world).traits;
    const ids = revision === this.revision ? snapshots[snapshots.length - 1].ids : world.ids();
    snapshots.push({ ids, positions: world.positions(new Float32Array(2 * world.count)), hits: [] });
    this.revision = revision;
  }

  /** Null for a sphere that a source has made since. */
  startOf(id: number): Vector | null {
    const index = this.snapshots[0].ids.indexOf(id);
    return index < 0 ? null : placeAt(this.snapshots[0], index);
  }

  /** Up to the last hit noted. */
  pathOf(id: number, radius: number): Vector[] {
    const path = new Path(radius);
    let index = -1;
    for (const snapshot of this.snapshots) {
      if (snapshot.ids[index] !== id) index = snapshot.ids.indexOf(id);
      if (index >= 0) path.extend(placeAt(snapshot, index));
      for (const hit of snapshot.hits) if (hit.a === id || hit.b === id) path.hit(hit, hit.a === id ? -1 : 1);
    }
    return path.points;
  }
}

/** More lines than this could not be read. */
const MOST_TRACKS = 16;
/** The most spheres that are followed, counting those that get a line only if they drop. */
const MOST_FOLLOWED = 64;
/** The most contacts on one track, including those that do not count as hits. */
const MOST_CONTACTS = 24;
/** In radii. A hit after less travel than this only passes a blow on, as in a rack or a cradle, and does not count. */
const LEAST_TRAVEL = 0.5;

type TracedSphere = Pick<Track, 'id' | 'radius' | 'by' | 'approach'>;

interface Traced extends TracedSphere {
  contacts: Contact[];
  path: Path;
  /** How many hits the sphere is followed for, and how many it has had. */
  allowance: number;
  hits: number;
  /** Where the sphere set out, or had the last hit that counted. */
  from: Vector;
  /** The track up to the last hit that is allowed, once the sphere has had that. */
  cut: Omit<Track, keyof TracedSphere> | null;
  last: Pick<Track, 'ending' | 'end'> | null;
}

function membersWith(world: World, id: number): Set<number> {
  if (world.get(id).cluster === undefined) return new Set([id]);
  const ids = world.ids();
  const { labels } = readClusters(world);
  const own = labels[ids.indexOf(id)];
  return new Set(own < 0 ? [id] : ids.filter((_, index) => labels[index] === own));
}

/** Follows a sphere through a world's steps, and those that it strikes, most for half as many hits as their striker. */
export class Tracker {
  private readonly tracedById = new Map<number, Traced>();
  /** The cluster of the sphere that is shot, whose hits count as its own. */
  private body: Set<number>;
  private readonly shot: Traced;
  private readonly past: MotionLog;
  /** By id, for spheres that have left the table and can no longer be read. */
  private readonly radiiOfGone = new Map<number, number>();
  private events: (Collision | Pocketing)[] = [];
  /**
   * Whether spheres are followed past their allowance, so that one which drops is shown to. Without friction all would
   * drop in the end, after lines too long to read.
   */
  private readonly seesPotsThrough: boolean;

  /** With `hits` at 0, there is only the line of the sphere that is shot, up to the first thing that it touches. */
  constructor(
    private readonly world: World,
    shotId: number,
    hits: number,
  ) {
    const { friction, open } = readSettings(world).table;
    const hasExits = open !== undefined || world.zones().some(({ kind }) => kind === 'pocket');
    this.seesPotsThrough = hits > 0 && friction > 0 && hasExits;
    this.body = membersWith(world, shotId);
    this.past = new MotionLog(world);
    const sphere = world.get(shotId);
    this.shot = this.follow({ id: shotId, radius: sphere.radius, by: null, approach: [] }, sphere, hits);
    world.onCollision((hit) => this.events.push(hit));
    world.onPocket((exit) => {
      this.radiiOfGone.set(exit.sphere.id, exit.sphere.radius);
      this.events.push(exit);
    });
  }

  get isDone(): boolean {
    return [...this.tracedById.values()].every(({ last }) => last !== null);
  }

  /** Call it after each step. */
  note(): void {
    const { world, past, takesMovers, shot } = this;
    const contactCount = shot.contacts.length;
    for (const event of this.events) {
      if ('sphere' in event) this.leave(event);
      else {
        if (takesMovers) past.noteHit(event);
        const [first, second] = [this.tracedOf(event.a), this.tracedOf(event.b)];
        if (first) this.strike(first, event, -1);
        if (second) this.strike(second, event, 1);
      }
    }
    for (const { id, path, last } of this.tracedById.values()) if (!last) path.extend(world.get(id));
    if (!shot.last && shot.contacts.length > contactCount) this.regroup();
    if (takesMovers) past.noteStep();
    this.events = [];
  }

  /** The tracks as far as they are known. */
  get tracks(): Track[] {
    return [...this.tracedById.values()].flatMap((traced) => {
      const { id, radius, by, approach, path, contacts, allowance, cut, last } = traced;
      const drops = last?.ending === 'pocket' || last?.ending === 'edge';
      if (allowance === 0 && traced !== this.shot && !drops) return [];
      const course = cut && !drops ? cut : { points: path.points, contacts, ...(last ?? this.present(id)) };
      return { id, radius, by, approach, ...course };
    });
  }

  /** What has stuck to the sphere that is shot goes on as a part of it. */
  private regroup(): void {
    this.body = membersWith(this.world, this.shot.id);
    for (const traced of this.tracedById.values()) {
      const hasStuck = traced !== this.shot && this.body.has(traced.id);
      if (hasStuck && !traced.last) this.close(traced, 'hit', this.present(traced.id).end);
    }
  }

  private present(id: number): Pick<Track, 'ending' | 'end'> {
    const { x, y, vx, vy } = this.world.get(id);
    return { ending: vx === 0 && vy === 0 ? 'rest' : 'onward', end: { x, y, time: this.world.time } };
  }

  private radiusOf(id: number): number {
    return this.world.has(id) ? this.world.get(id).radius : (this.radiiOfGone.get(id) as number);
  }

  /** Whether the shot's next hit is among the first half of those that are followed. */
  private get takesMovers(): boolean {
    const { hits, allowance, last } = this.shot;
    return !last && 2 * hits < allowance;
  }

  private follow(sphere: TracedSphere, from: Vector, allowance: number): Traced {
    const path = new Path(sphere.radius);
    path.extend(from);
    const traced = { ...sphere, path, contacts: [], allowance, hits: 0, from, cut: null, last: null };
    this.tracedById.set(sphere.id, traced);
    return traced;
  }

  /**
   * The line of a sphere that was moving already starts far from where it is seen, and many such would be a
   * tangle. So only the shot's own first hits bring those in, and for fewer hits.
   */
  private bringIn(id: number, at: Vector, striker: Traced, takesMover: boolean): void {
    const radius = this.radiusOf(id);
    const start = this.past.startOf(id);
    const sphere = { id, radius, by: striker.id, approach: [] };
    const shown = [...this.tracedById.values()].filter(({ allowance }) => allowance > 0);
    const mayShow = !striker.cut && shown.length < MOST_TRACKS;
    const allowance = mayShow ? this.allowanceFrom(striker) : 0;
    if (start && distance(start, at) <= LEAST_TRAVEL * radius) {
      if (allowance > 0 || this.seesPotsThrough) this.follow(sphere, at, allowance);
    } else if (takesMover && mayShow) {
      const approach = this.past.pathOf(id, radius);
      this.follow({ ...sphere, approach }, at, Math.ceil(striker.allowance / 4));
    }
  }

  /** The sphere that the shot hits first is what a player aims with, so it is followed almost as far. */
  private allowanceFrom(striker: Traced): number {
    const { shot } = this;
    if (striker === shot && shot.hits === 1) return shot.allowance - 1;
    const allowance =
      striker === shot || shot.hits === 0
        ? striker.allowance
        : Math.min(striker.allowance, shot.allowance >> 1);
    return striker.hits === 0 ? allowance : allowance >> 1;
  }

  private tracedOf(id: number | null): Traced | undefined {
    const traced = id === null ? undefined : this.tracedById.get(this.body.has(id) ? this.shot.id : id);
    return traced?.last ? undefined : traced;
  }

  /** `side` is −1 if the traced sphere is the hit's `a`. */
  private strike(traced: Traced, hit: Collision, side: number): void {
    const { time, point, wall } = hit;
    const [id, other] = side < 0 ? [hit.a, hit.b] : [hit.b as number, hit.a];
    const radius = this.radiusOf(id);
    const takesMover = traced.id === this.shot.id && this.takesMovers;
    const isOwn = id === traced.id;
    if (isOwn) traced.path.hit(hit, side);
    const reached = traced.path.points.length - 1;
    const centre = centreAt(hit, side, radius);
    const contact: Contact = { ...centre, time, id, radius, reached, point, other, wall };
    traced.contacts.push(contact);
    const place = traced.path.points[reached];
    const counts = distance(place, traced.from) > LEAST_TRAVEL * traced.radius;
    if (counts) {
      traced.hits++;
      traced.from = place;
    }
    if (other !== null && this.mayFollow(other))
      this.bringIn(other, centreAt(hit, -side, this.radiusOf(other)), traced, takesMover);
    if (traced.cut || (traced.hits < traced.allowance && traced.contacts.length < MOST_CONTACTS)) return;
    // Where the sphere itself is at another member's hit is not known, so its line goes on to the end of the step.
    if (isOwn) this.cutShort(traced, contact);
    else if (this.world.has(traced.id)) this.cutShort(traced, this.present(traced.id).end);
  }

  private cutShort(traced: Traced, { x, y, time }: Moment): void {
    const end = { x, y, time };
    traced.path.extend(end);
    traced.cut = { points: [...traced.path.points], contacts: [...traced.contacts], ending: 'hit', end };
    if (!this.seesPotsThrough) this.close(traced, 'hit', end);
  }

  private mayFollow(id: number): boolean {
    const { tracedById, world } = this;
    if (tracedById.size >= MOST_FOLLOWED || tracedById.has(id) || this.body.has(id)) return false;
    return !(world.has(id) && world.get(id).fixed);
  }

  private leave({ sphere, zone, time }: Pocketing): void {
    const traced = this.tracedById.get(sphere.id);
    if (traced && !traced.last) this.close(traced, zone === null ? 'edge' : 'pocket', { ...sphere, time });
  }

  private close(traced: Traced, ending: Ending, { x, y, time }: Moment): void {
    traced.path.extend({ x, y });
    traced.last = { ending, end: { x, y, time } };
  }
}
