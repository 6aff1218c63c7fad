import { type BookedBodies, movingClusterOf } from '../clusters/clusters.ts';
import { ContactList } from '../contacts/contacts.ts';
import { following, Waypoint } from '../impacts/follower.ts';
import { COLLISION } from '../impacts/hit.ts';
import {
  countHit,
  hitLog,
  LOG_FRICTION,
  LOG_IMPULSE,
  LOG_NORMAL_X,
  LOG_NORMAL_Y,
  LOG_POINT_X,
  LOG_POINT_Y,
  LOG_TIME,
} from '../impacts/log.ts';
import type { BookedTable } from '../shapes/books.ts';
import { ZERO } from '../store/arrays.ts';
import type { Clock } from '../store/clock.ts';
import { BEDDED, CLOCK, isMovable, isObstacle, pathAt, RADIUS, VX, VY, X, Y } from '../store/store.ts';
import { BED } from '../tuning.ts';
import { Units } from './bodies.ts';
import {
  LOG_END,
  LOGGED_BYTES,
  LOGGED_LOAD,
  LOGGED_LOSS,
  LOGGED_NORMAL_X,
  LOGGED_NORMAL_Y,
  LOGGED_PAIR,
  LOGGED_SHEAR,
  LOGGED_SHIFT_A,
  LOGGED_SHIFT_B,
  LOGGED_STEP,
} from './kernel/layout.ts';
import type { Leaver } from './leavers.ts';
import { bedMemory } from './memory.ts';

const turn = new Waypoint();

/** Passes the kernel's bounces on to the log of hits, as the clock comes to them. */
export class Bounces {
  private pairs = new ContactList();
  private units = new Units();
  /** The addresses of the first and the next in the kernel's log. */
  private first = 0;
  private next = 0;
  private startedAt = ZERO;

  start({ clock }: BookedTable, pairs: ContactList, units: Units, address: number): void {
    this.pairs = pairs;
    this.units = units;
    this.first = this.next = address;
    this.startedAt = clock.now;
  }

  /** Adds those up to the present to the log, in order of time among the hits that it has. */
  log(world: BookedBodies): void {
    const { store, clock, totals } = world;
    const { path, id, eventCount } = store;
    const { reals, ints } = bedMemory;
    const { time: step, mass } = this.units;
    const events = hitLog.size;
    for (const end = ints[LOG_END >> 2]; this.next < end; this.next += LOGGED_BYTES) {
      const from = this.next >> 2;
      const time = this.timeOf(from, clock);
      if (time > clock.now) break;
      const one = this.pairs.a[ints[from + (LOGGED_PAIR >> 2)]];
      const other = this.pairs.b[ints[from + (LOGGED_PAIR >> 2)]];
      // In a hit, the lower id comes first.
      const side = id[one] < id[other] ? 1 : -1;
      const a = side > 0 ? one : other;
      const at = hitLog.add(a, one + other - a, COLLISION);
      const { numbers } = hitLog;
      const normalX = side * reals[from + (LOGGED_NORMAL_X >> 2)] + 0;
      const normalY = side * reals[from + (LOGGED_NORMAL_Y >> 2)] + 0;
      const sphere = pathAt(a);
      const lag = time - path[sphere + CLOCK];
      numbers[at + LOG_TIME] = time;
      numbers[at + LOG_IMPULSE] = (reals[from + (LOGGED_LOAD >> 2)] * mass) / step;
      numbers[at + LOG_FRICTION] = (Math.abs(reals[from + (LOGGED_SHEAR >> 2)]) * mass) / step;
      numbers[at + LOG_NORMAL_X] = normalX;
      numbers[at + LOG_NORMAL_Y] = normalY;
      numbers[at + LOG_POINT_X] =
        path[sphere + X] + path[sphere + VX] * lag + normalX * path[sphere + RADIUS];
      numbers[at + LOG_POINT_Y] =
        path[sphere + Y] + path[sphere + VY] * lag + normalY * path[sphere + RADIUS];
      if (following.follower !== null) {
        this.noteTurns(world, one, from, LOGGED_SHIFT_A);
        this.noteTurns(world, other, from, LOGGED_SHIFT_B);
      }
      countHit(world, other, COLLISION);
      eventCount[one] = BED.busyEvents;
      if (isObstacle(store, other))
        totals.railEnergy += (reals[from + (LOGGED_LOSS >> 2)] * mass) / (step * step);
      else if (isMovable(store, other)) eventCount[other] = BED.busyEvents;
    }
    hitLog.mergeFrom(events);
  }

  /** Puts off each leaver's time until its last hit, since nothing may be heard of a sphere after its exit. */
  awaitHits(leavers: readonly Leaver[], clock: Clock): void {
    if (leavers.length === 0) return;
    const bySlot = new Map(leavers.map((leaver) => [leaver.slot, leaver]));
    for (let address = this.first; address < this.next; address += LOGGED_BYTES) {
      const pair = bedMemory.ints[(address + LOGGED_PAIR) >> 2];
      for (const leaver of [bySlot.get(this.pairs.a[pair]), bySlot.get(this.pairs.b[pair])]) {
        if (leaver !== undefined) leaver.time = Math.max(leaver.time, this.timeOf(address >> 2, clock));
      }
    }
  }

  /** A chord cuts the corner of a bounce, so the follower is told where the kernel had the body's spheres. */
  private noteTurns(world: BookedBodies, slot: number, bounce: number, shift: number): void {
    const { path, activity } = world.store;
    if (activity[slot] !== BEDDED || isObstacle(world.store, slot)) return;
    const cluster = movingClusterOf(world, slot);
    turn.time = this.timeOf(bounce, world.clock);
    const elapsed = turn.time - this.startedAt;
    const offChordX =
      bedMemory.reals[bounce + (shift >> 2)] - (cluster?.vx ?? path[pathAt(slot) + VX]) * elapsed;
    const offChordY =
      bedMemory.reals[bounce + (shift >> 2) + 1] - (cluster?.vy ?? path[pathAt(slot) + VY]) * elapsed;
    for (const member of cluster?.members ?? [slot]) {
      const at = pathAt(member);
      turn.x = path[at + X] + path[at + VX] * (turn.time - path[at + CLOCK]) + offChordX;
      turn.y = path[at + Y] + path[at + VY] * (turn.time - path[at + CLOCK]) + offChordY;
      following.follower?.pass(member, turn);
    }
  }

  /** On the engine's clock, for the bounce at an index of the memory's numbers. */
  private timeOf(index: number, { subStepEnd }: Clock): number {
    const step = bedMemory.ints[index + (LOGGED_STEP >> 2)];
    return Math.min(this.startedAt + this.units.time * step, subStepEnd);
  }
}
