import { isInZone } from '../../scene/parts.ts';
import type { Exit } from '../impacts/exits.ts';
import { type Follower, Waypoint } from '../impacts/follower.ts';
import type { Point } from '../shapes/places.ts';
import { type ZoneRecord, zoneEntry } from '../shapes/zones.ts';
import type { State } from '../state.ts';
import { atLeast, ZERO } from '../store/arrays.ts';
import { BEDDED, NONE, PATH_STRIDE, VX, VY, X, Y } from '../store/store.ts';
import { CLOCK_ROUNDING } from '../tuning.ts';
import type { ZoneCrossing } from '../types.ts';
import { Counters } from './counters.ts';
import { peek } from './spheres.ts';

/** Numbers for each sphere's last waypoint: x, y and the time. */
const STRIDE = 3;
const TIME = 2;

const motion = new Float64Array(4);
const from = new Waypoint();
const here = new Waypoint();
/** Where a sphere is that no counter counts: a peg, or one that is not on the table. */
const NOWHERE: Waypoint = Object.assign(new Waypoint(), { x: Number.NaN, y: Number.NaN });
/** A straight line as a path that takes one second. */
const line = { path: new Float64Array(PATH_STRIDE) };

/** The share of a straight line after which it is first in a zone. It is over 1 if it never is. */
function shareToZone(start: Point, end: Point, { zone }: ZoneRecord): number {
  line.path[X] = start.x;
  line.path[Y] = start.y;
  line.path[VX] = end.x - start.x;
  line.path[VY] = end.y - start.y;
  return zoneEntry(line, 0, zone);
}

function idsHolding(counters: Counters, point: Point): number[] {
  const { items, size } = counters.holding(point);
  return Array.from(items.subarray(0, size), (index) => counters.records[index].id);
}

/**
 * Finds where free spheres' centres enter and leave the counters. It keeps each one's last waypoint, and judges a
 * waypoint as `count` does, so the two always agree. It is no part of the state, and only reads that.
 */
export class CrossingWatch implements Follower {
  private found: ZoneCrossing[] = [];
  /** As they were at the last look. While there are none, no sphere is followed. */
  private counters: Counters;
  /** By slot, up to `size`: the id that it had at the last look, and that sphere's last waypoint. */
  private ids = new Int32Array(0);
  private waypoints = new Float64Array(0);
  private size = 0;
  /** The scene's time that is given to what happens in no time: an edit, a shove, a sphere from a source. */
  private instant = ZERO;

  constructor(private readonly state: State) {
    this.counters = new Counters(state);
    this.look();
    this.found = [];
  }

  /** What has been found since the last call, in order of time. */
  take(): ZoneCrossing[] {
    const { sceneTime } = this.state.clock;
    for (const crossing of this.found) crossing.time = Math.min(crossing.time, sceneTime);
    return this.found.splice(0).sort((one, other) => one.time - other.time);
  }

  /** Call between sub-steps. Finds what edits have done. */
  noteEdits(): void {
    const { edits, zones, clock } = this.state;
    this.instant = clock.sceneTime;
    if (edits.isPending || zones.ofKind.counter !== this.counters.records) this.look();
  }

  setOff(): void {
    if (this.isIdle) return;
    // Housekeeping moves spheres only after an edit, but may sort them at any time.
    this.noteEdits();
    this.followSlots();
    for (let slot = 0; slot < this.size; slot++) this.waypoints[slot * STRIDE + TIME] = this.state.clock.now;
  }

  pass(slot: number, to: Waypoint): void {
    if (this.isIdle) return;
    this.recall(slot);
    if (Number.isNaN(from.x)) return;
    const { items, size } = this.counters.near(from, to);
    for (let at = 0; at < size; at++) this.cross(slot, to, this.counters.records[items[at]]);
    this.keep(slot, to);
  }

  endWindow(): void {
    if (this.isIdle) return;
    const { firstSphere, size, removed, activity } = this.state.store;
    for (let slot = firstSphere; slot < size; slot++) {
      // A bed's member may turn out to have left the table by now.
      if (!removed[slot] && activity[slot] !== BEDDED) this.pass(slot, this.placeOf(slot));
    }
  }

  /** Call after a sub-step, while its exits are still listed. */
  endSubStep(): void {
    if (this.isIdle) return;
    const { store, clock, exits } = this.state;
    for (const exit of exits) this.followOut(exit);
    for (let slot = store.firstSphere; slot < this.size; slot++) {
      if (!store.fixed[slot] && this.waypoints[slot * STRIDE + TIME] < clock.now)
        this.pass(slot, this.placeOf(slot));
    }
    this.instant = clock.now + clock.offset;
    this.look();
  }

  private get isIdle(): boolean {
    return this.counters.records.length === 0;
  }

  /** Notes a sphere's crossings of one counter, on the line from `from`. A counter is convex, so there are two at most. */
  private cross(slot: number, to: Waypoint, counter: ZoneRecord): void {
    const wasInside = isInZone(counter.zone, from.x, from.y);
    const isInside = isInZone(counter.zone, to.x, to.y);
    if (wasInside && isInside) return;
    const entry = shareToZone(from, to, counter);
    const exit = isInside ? 1 : 1 - shareToZone(to, from, counter);
    // A line that starts or ends a rounding away from the edge meets the counter from one end only.
    if (!wasInside && !isInside && (entry > 1 || exit < 0)) return;
    const note = (share: number, entered: boolean): void => {
      const time =
        from.time + Math.min(share, 1) * Math.max(0, to.time - from.time) + this.state.clock.offset;
      this.found.push({ time, zone: counter.id, sphere: this.ids[slot], entered });
    };
    if (!wasInside) note(entry, true);
    if (!isInside) note(Math.max(entry, exit), false);
  }

  /** Follows a sphere to where it has left the table, and takes it out of the counters there. */
  private followOut({ slot, time, x, y, vx, vy }: Exit): void {
    const { clock } = this.state;
    const found = this.found.length;
    this.recall(slot);
    const isBehind = from.time + clock.offset < time;
    // It goes a hair farther, so that a counter with the outline of a pocket counts it whatever the rounding.
    const lead = this.counters.rounding / (Math.abs(vx) + Math.abs(vy) || 1) + CLOCK_ROUNDING * clock.now;
    here.x = (isBehind ? x : from.x) + vx * lead;
    here.y = (isBehind ? y : from.y) + vy * lead;
    here.time = time - clock.offset;
    this.pass(slot, here);
    this.instant = time;
    this.jump(slot, NOWHERE, this.counters);
    for (const crossing of this.found.slice(found)) crossing.time = Math.min(crossing.time, time);
  }

  /** Compares every sphere and counter with the last look, as if each had got to where it is in no time. */
  private look(): void {
    const { store, zones } = this.state;
    const counters =
      zones.ofKind.counter === this.counters.records ? this.counters : new Counters(this.state);
    if (this.isIdle && counters === this.counters) return;
    this.followSlots();
    for (let slot = store.firstSphere; slot < store.size; slot++)
      this.jump(slot, store.fixed[slot] ? NOWHERE : this.placeOf(slot), counters);
    this.counters = counters;
  }

  /** Puts a sphere at a place among these counters, without passing through what lies between. */
  private jump(slot: number, to: Waypoint, counters: Counters): void {
    this.recall(slot);
    if (counters === this.counters && Object.is(from.x, to.x) && Object.is(from.y, to.y)) return;
    this.keep(slot, to);
    if (this.counters.holding(from).size + counters.holding(to).size > 0)
      this.noteChange(this.ids[slot], idsHolding(this.counters, from), idsHolding(counters, to));
  }

  private noteChange(sphere: number, before: number[], after: number[]): void {
    const { found, instant: time } = this;
    for (const zone of before) if (!after.includes(zone)) found.push({ time, zone, sphere, entered: false });
    for (const zone of after) if (!before.includes(zone)) found.push({ time, zone, sphere, entered: true });
  }

  /** Gives each waypoint its sphere's present slot. A new sphere has been nowhere so far. */
  private followSlots(): void {
    const { store } = this.state;
    let kept = 0;
    while (kept < Math.min(this.size, store.size) && this.ids[kept] === store.id[kept]) kept++;
    if (kept === this.size && kept === store.size) return;
    const before = this.waypoints.slice(kept * STRIDE, this.size * STRIDE);
    this.waypoints = atLeast(this.waypoints, store.size * STRIDE);
    this.waypoints.fill(Number.NaN, kept * STRIDE, store.size * STRIDE);
    for (let old = kept, at = 0; old < this.size; old++, at += STRIDE) {
      const slot = store.slotOf(this.ids[old]);
      from.x = before[at + X];
      from.y = before[at + Y];
      if (slot !== NONE) this.keep(slot, from);
      else this.noteChange(this.ids[old], idsHolding(this.counters, from), []);
    }
    this.ids = atLeast(this.ids, store.size);
    this.ids.set(store.id.subarray(0, store.size));
    this.size = store.size;
  }

  /** The answer is good until the next call. */
  private placeOf(slot: number): Waypoint {
    peek(this.state, slot, motion);
    here.x = motion[X];
    here.y = motion[Y];
    here.time = this.state.clock.now;
    return here;
  }

  /** Fills `from` with a sphere's last waypoint. */
  private recall(slot: number): void {
    from.x = this.waypoints[slot * STRIDE + X];
    from.y = this.waypoints[slot * STRIDE + Y];
    from.time = this.waypoints[slot * STRIDE + TIME];
  }

  private keep(slot: number, { x, y, time }: Waypoint): void {
    this.waypoints[slot * STRIDE + X] = x;
    this.waypoints[slot * STRIDE + Y] = y;
    this.waypoints[slot * STRIDE + TIME] = time;
  }
}
