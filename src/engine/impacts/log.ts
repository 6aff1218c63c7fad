import type { BookedTable } from '../shapes/books.ts';
import { Blow, bookBlow } from '../shapes/books.ts';
import { resized } from '../store/arrays.ts';
import { isObstacle, pathAt, RADIUS, RAIL_COUNT, X, Y } from '../store/store.ts';
import { ABSORBED, COLLISION, type Hit, NOTHING } from './hit.ts';

// The fields of an entry in `HitLog.numbers`.
/** On the engine's clock. */
export const LOG_TIME = 0;
export const LOG_IMPULSE = 1;
export const LOG_NORMAL_X = 2;
export const LOG_NORMAL_Y = 3;
export const LOG_POINT_X = 4;
export const LOG_POINT_Y = 5;
export const LOG_FRICTION = 6;
export const LOG_STRIDE = 7;

/** Every hit of a window. It is always kept, so listening takes no other way through the engine. */
export class HitLog {
  size = 0;
  numbers = new Float64Array(64 * LOG_STRIDE);
  /** Slots. */
  a = new Int32Array(64);
  b = new Int32Array(64);
  outcome = new Uint8Array(64);
  /** The entries in order of time. */
  order = new Int32Array(64);

  /** Returns the entry's offset in `numbers`, for the caller to fill. */
  add(a: number, b: number, outcome: number): number {
    if (this.size === this.a.length) this.grow();
    const entry = this.size++;
    this.a[entry] = a;
    this.b[entry] = b;
    this.outcome[entry] = outcome;
    this.order[entry] = entry;
    return entry * LOG_STRIDE;
  }

  /** Puts `order` right after the entries from `split` on, which are in order among themselves, have been added. */
  mergeFrom(split: number): void {
    const { numbers, order, size } = this;
    for (let rank = 0, one = 0, other = split; rank < size; rank++) {
      const isOneFirst =
        other === size ||
        (one < split && numbers[one * LOG_STRIDE + LOG_TIME] <= numbers[other * LOG_STRIDE + LOG_TIME]);
      order[rank] = isOneFirst ? one++ : other++;
    }
  }

  private grow(): void {
    const length = 2 * this.size;
    this.numbers = resized(this.numbers, length * LOG_STRIDE);
    this.a = resized(this.a, length);
    this.b = resized(this.b, length);
    this.outcome = resized(this.outcome, length);
    this.order = resized(this.order, length);
  }
}

/** Scratch, shared by all worlds in a thread. */
export const hitLog: HitLog = new HitLog();

const blow = new Blow();

/** Adds a hit to its counts in the running totals. */
export function countHit({ store, totals }: BookedTable, b: number, outcome: number): void {
  if (outcome === ABSORBED) totals.approximations++;
  else if (outcome !== COLLISION) return;
  else if (!isObstacle(store, b)) totals.collisions++;
  else if (b < RAIL_COUNT) totals.railCollisions++;
  else totals.wallCollisions++;
}

/** Logs and books a hit that has just been resolved. */
export function logHit(table: BookedTable, hit: Hit): void {
  const { path } = table.store;
  const at = hitLog.add(hit.a, hit.b, hit.outcome);
  const { numbers } = hitLog;
  const sphere = pathAt(hit.a);
  numbers[at + LOG_TIME] = table.clock.now;
  numbers[at + LOG_IMPULSE] = hit.impulse;
  numbers[at + LOG_NORMAL_X] = hit.normalX;
  numbers[at + LOG_NORMAL_Y] = hit.normalY;
  numbers[at + LOG_POINT_X] = path[sphere + X] + hit.normalX * path[sphere + RADIUS];
  numbers[at + LOG_POINT_Y] = path[sphere + Y] + hit.normalY * path[sphere + RADIUS];
  numbers[at + LOG_FRICTION] = hit.frictionImpulse;
  countHit(table, hit.b, hit.outcome);
  // The law has acted on a velocity that the links have yet to give, or to take.
  if (hit.lead !== 0) table.totals.linkEnergy -= hit.impulse * hit.lead;
  if (hit.isStalled && !isObstacle(table.store, hit.b))
    table.totals.motorEnergy -= hit.impulse * (hit.approach - hit.change / 2);
  if (!isObstacle(table.store, hit.b) || (hit.outcome === NOTHING && hit.impulse === 0)) return;
  blow.size = hit.impulse;
  blow.x = hit.impulse * hit.normalX + hit.frictionX;
  blow.y = hit.impulse * hit.normalY + hit.frictionY;
  bookBlow(table, hit.b, blow);
  // A pair that truly slides has an impulse if its chords had to be parted, but loses no energy by it.
  if (hit.outcome === NOTHING) return;
  const taken = hit.impulse * (hit.approach + hit.fall - hit.change / 2) + hit.frictionLoss;
  table.totals.railEnergy += taken;
  if (hit.isHeated) table.totals.heatEnergy += taken;
}
