import { hasSphere, readClusters } from '../../engine/readout.ts';
import type { Collision, Pocketing } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { centreAt, Path } from '../../runtime/worker/path.ts';
import type { Vector } from '../../scene/types.ts';
import type { Contact, Ending, Moment, Track } from './messages.ts';
import { Past } from './past.ts';

/** A rack and its cue ball. More lines than that could not be read. */
const MOST_TRACKS = 16;
/** Of one track, with those that do not count. */
const MOST_CONTACTS = 24;
/** In radii. A hit after less travel than this only passes a blow on, as in a rack or a cradle, and does not count. */
const LEAST_TRAVEL = 0.5;

type Subject = Pick<Track, 'id' | 'radius' | 'by' | 'approach'>;

interface Follower extends Subject {
  contacts: Contact[];
  path: Path;
  /** How many hits it is followed for, and how many it has had. */
  allowance: number;
  hits: number;
  /** Where it set out, or had the last hit that counted. */
  from: Vector;
  last: Pick<Track, 'ending' | 'end'> | null;
}

function distance(a: Vector, b: Vector): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function membersWith(world: World, id: number): Set<number> {
  if (world.get(id).cluster === undefined) return new Set([id]);
  const ids = world.ids();
  const { labels } = readClusters(world);
  const own = labels[ids.indexOf(id)];
  return new Set(own < 0 ? [id] : ids.filter((_, index) => labels[index] === own));
}

/** Follows a sphere through a world's steps, and those that it strikes, each for half as many hits as its striker. */
export class Tracker {
  private readonly followers = new Map<number, Follower>();
  /** The cluster of the sphere that is shot, whose hits count as its own. */
  private body: Set<number>;
  private readonly past: Past;
  /** Those that have left the table, and can no longer be asked. */
  private readonly radiiOfGone = new Map<number, number>();
  private events: (Collision | Pocketing)[] = [];

  constructor(
    private readonly world: World,
    private readonly shotId: number,
    hits: number,
  ) {
    this.body = membersWith(world, shotId);
    this.past = new Past(world);
    const sphere = world.get(shotId);
    this.follow({ id: shotId, radius: sphere.radius, by: null, approach: [] }, sphere, hits);
    world.onCollision((hit) => this.events.push(hit));
    world.onPocket((exit) => {
      this.radiiOfGone.set(exit.sphere.id, exit.sphere.radius);
      this.events.push(exit);
    });
  }

  get isDone(): boolean {
    return [...this.followers.values()].every(({ last }) => last !== null);
  }

  /** Call it after each step. */
  note(): void {
    const { world, past, takesMovers, shot } = this;
    const contactCount = shot.contacts.length;
    for (const event of this.events) {
      if ('sphere' in event) this.leave(event);
      else {
        if (takesMovers) past.noteHit(event);
        this.meet(event);
      }
    }
    for (const { id, path, last } of this.followers.values()) if (!last) path.extend(world.get(id));
    if (!shot.last && shot.contacts.length > contactCount) this.regroup();
    if (takesMovers) past.noteStep();
    this.events = [];
  }

  /** As far as they are known. */
  get tracks(): Track[] {
    return Array.from(this.followers.values(), ({ id, radius, by, approach, path, contacts, last }) => ({
      id,
      radius,
      by,
      approach,
      points: path.points,
      contacts,
      ...(last ?? this.present(id)),
    }));
  }

  private get shot(): Follower {
    return this.followers.get(this.shotId) as Follower;
  }

  /** What has stuck to the sphere that is shot goes on as a part of it. */
  private regroup(): void {
    this.body = membersWith(this.world, this.shotId);
    for (const follower of this.followers.values()) {
      const hasStuck = follower !== this.shot && this.body.has(follower.id);
      if (hasStuck && !follower.last) this.close(follower, 'hit', this.present(follower.id).end);
    }
  }

  private present(id: number): Pick<Track, 'ending' | 'end'> {
    const { x, y, vx, vy } = this.world.get(id);
    return { ending: vx === 0 && vy === 0 ? 'rest' : 'onward', end: { x, y, time: this.world.time } };
  }

  private radiusOf(id: number): number {
    return hasSphere(this.world, id) ? this.world.get(id).radius : (this.radiiOfGone.get(id) as number);
  }

  /** Whether the shot's next hit is among the first half of those that are followed. */
  private get takesMovers(): boolean {
    const { hits, allowance, last } = this.shot;
    return !last && 2 * hits < allowance;
  }

  private follow(sphere: Subject, from: Vector, allowance: number): void {
    const path = new Path(sphere.radius);
    path.extend(from);
    this.followers.set(sphere.id, { ...sphere, path, contacts: [], allowance, hits: 0, from, last: null });
  }

  /**
   * The line of a sphere that was moving already starts far from where it is seen, and many such would be a
   * tangle. So only the shot's own first hits bring those in, and for fewer hits.
   */
  private bringIn(id: number, at: Vector, striker: Follower, takesMover: boolean): void {
    const radius = this.radiusOf(id);
    const start = this.past.startOf(id);
    const sphere = { id, radius, by: striker.id, approach: [] };
    const allowance = striker.hits === 0 ? striker.allowance : striker.allowance >> 1;
    if (start && distance(start, at) <= LEAST_TRAVEL * radius) {
      if (allowance > 0) this.follow(sphere, at, allowance);
    } else if (takesMover)
      this.follow(
        { ...sphere, approach: this.past.pathOf(id, radius) },
        at,
        Math.ceil(striker.allowance / 4),
      );
  }

  private followerOf(id: number | null): Follower | undefined {
    const follower = id === null ? undefined : this.followers.get(this.body.has(id) ? this.shotId : id);
    return follower?.last ? undefined : follower;
  }

  private meet(hit: Collision): void {
    const [first, second] = [this.followerOf(hit.a), this.followerOf(hit.b)];
    if (first) this.strike(first, hit, -1);
    if (second) this.strike(second, hit, 1);
  }

  /** `side` is −1 if the follower is the hit's `a`. */
  private strike(follower: Follower, hit: Collision, side: number): void {
    const { time, point, wall } = hit;
    const [id, other] = side < 0 ? [hit.a, hit.b] : [hit.b as number, hit.a];
    const radius = this.radiusOf(id);
    const takesMover = follower.id === this.shotId && this.takesMovers;
    const isOwn = id === follower.id;
    if (isOwn) follower.path.hit(hit, side);
    const reached = follower.path.points.length - 1;
    const contact: Contact = {
      ...centreAt(hit, side, radius),
      time,
      id,
      radius,
      reached,
      point,
      other,
      wall,
    };
    follower.contacts.push(contact);
    const place = follower.path.points[reached];
    const counts = distance(place, follower.from) > LEAST_TRAVEL * follower.radius;
    if (counts) {
      follower.hits++;
      follower.from = place;
    }
    if (other !== null && this.mayFollow(other))
      this.bringIn(other, centreAt(hit, -side, this.radiusOf(other)), follower, takesMover);
    if (follower.hits < follower.allowance && follower.contacts.length < MOST_CONTACTS) return;
    // Where the sphere itself is at another member's hit is not known, so its line goes on to the end of the step.
    if (isOwn) this.close(follower, 'hit', contact);
    else if (hasSphere(this.world, follower.id)) this.close(follower, 'hit', this.present(follower.id).end);
  }

  private mayFollow(id: number): boolean {
    const { followers, world } = this;
    if (followers.size >= MOST_TRACKS || followers.has(id) || this.body.has(id)) return false;
    return !(hasSphere(world, id) && world.get(id).fixed);
  }

  private leave({ sphere, zone, time }: Pocketing): void {
    const follower = this.followers.get(sphere.id);
    if (follower && !follower.last)
      this.close(follower, zone === null ? 'edge' : 'pocket', { ...sphere, time });
  }

  private close(follower: Follower, ending: Ending, { x, y, time }: Moment): void {
    follower.path.extend({ x, y });
    follower.last = { ending, end: { x, y, time } };
  }
}
