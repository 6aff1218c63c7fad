import type { Span } from '../search/span.ts';
import { atLeast, INDEX_MASK, resized, ZERO } from '../store/arrays.ts';
import { NONE, type Store } from '../store/store.ts';

// Kinds of event. At one instant they come in this order.
/** A fast sphere has to look for hits farther ahead. */
export const LOOK = 0;
/** A cluster has to be posed. */
export const POSE = 1;
export const HIT = 2;
/** A piston comes to the end of its track. */
export const STOP = 3;
/** A sphere leaves the table. */
export const EXIT = 4;

/** Events per slice of a window. The heap then stays a few levels deep. */
const EVENTS_PER_SLICE = 1;
/** Serial numbers start again well before they overflow. */
const LAST_SERIAL = 1 << 29;

/** A record, since handing a fraction to a function can allocate. */
export class Due {
  time = ZERO;
}

// An event's fields share a cache line: a time, and then four whole numbers in the room of two more.
const NUMBERS = 3;
const WHOLES = 2 * NUMBERS;
const A = 2;
const B = 3;
const KIND = 4;
const NEXT_IN_SLICE = 5;

const wholesAt = (event: number): number => (event & INDEX_MASK) * WHOLES;

/**
 * The events of a window, by time and then by id. The window is cut into slices (a calendar queue): later
 * ones are unsorted lists, and only the present one is a binary heap. An event stays where it is when a path
 * changes, and is skipped in its turn.
 */
export class EventQueue {
  /** Events are numbered from 0, as they are added. */
  size = 0;
  private times = new Float64Array(64 * NUMBERS);
  private wholes = new Int32Array(this.times.buffer);

  private ids = new Int32Array(0);
  /** By slot: the serial number of the first event that was added after its path last changed. */
  private changedAt = new Int32Array(0);
  private firstSerial = 0;

  private start = ZERO;
  private slicesPerSecond = ZERO;
  private lastSlice = 0;
  private slice = 0;
  private firstOfSlice = new Int32Array(16);

  private heapSize = 0;
  private heap = new Int32Array(64);

  /** Empties it. `expected` need only be roughly the number of events to come. */
  open(store: Store, span: Span, expected: number): void {
    this.breakTiesBy(store);
    this.changedAt = atLeast(this.changedAt, store.size);
    this.firstSerial += this.size + 1;
    if (this.firstSerial > LAST_SERIAL) {
      this.changedAt.fill(0);
      this.firstSerial = 1;
    }
    this.lastSlice = (Math.min(expected, 4 * store.count) / EVENTS_PER_SLICE) | 0;
    this.firstOfSlice = atLeast(this.firstOfSlice, this.lastSlice + 1);
    for (let slice = 0; slice <= this.lastSlice; slice++) this.firstOfSlice[slice] = NONE;
    this.start = span.from;
    this.slicesPerSecond = this.lastSlice / Math.max(span.to - span.from, 1e-100);
    this.size = this.slice = this.heapSize = 0;
  }

  breakTiesBy(store: Store): void {
    this.ids = store.id;
  }

  timeOf(event: number): number {
    return this.times[(event & INDEX_MASK) * NUMBERS];
  }

  kindOf(event: number): number {
    return this.wholes[wholesAt(event) + KIND];
  }

  /** An event's two slots, the lower id first. They are the same for an event of one sphere. */
  firstOf(event: number): number {
    return this.wholes[wholesAt(event) + A];
  }

  secondOf(event: number): number {
    return this.wholes[wholesAt(event) + B];
  }

  add(kind: number, first: number, second: number, due: Due): void {
    if (this.size === this.heap.length) this.grow();
    const { wholes } = this;
    const event = this.size++;
    const at = wholesAt(event);
    const place = (due.time - this.start) * this.slicesPerSecond;
    const slice = place < this.lastSlice ? place | 0 : this.lastSlice;
    this.times[(event & INDEX_MASK) * NUMBERS] = due.time;
    wholes[at + A] = first;
    wholes[at + B] = second;
    wholes[at + KIND] = kind;
    if (slice <= this.slice) this.pushOnHeap(event);
    else {
      wholes[at + NEXT_IN_SLICE] = this.firstOfSlice[slice];
      this.firstOfSlice[slice] = event;
    }
  }

  /** Cancels the events that a sphere has so far. */
  cancel(slot: number): void {
    this.changedAt[slot] = this.firstSerial + this.size;
  }

  /** The event that comes next, cancelled or not, or NONE. */
  peek(): number {
    while (this.heapSize === 0) {
      if (this.slice === this.lastSlice) return NONE;
      let event = this.firstOfSlice[++this.slice];
      for (; event !== NONE; event = this.wholes[wholesAt(event) + NEXT_IN_SLICE]) this.pushOnHeap(event);
    }
    return this.heap[0];
  }

  /** Removes the event that `peek` gave. */
  drop(): void {
    const { heap } = this;
    const size = --this.heapSize;
    const event = heap[size];
    let hole = 0;
    for (let child = 1; child < size; child = 2 * hole + 1) {
      if (child + 1 < size) child += +this.isBefore(heap[child + 1], heap[child]);
      if (!this.isBefore(heap[child], event)) break;
      heap[hole] = heap[child];
      hole = child;
    }
    heap[hole] = event;
  }

  isCancelled(event: number): boolean {
    const { changedAt } = this;
    const serial = (this.firstSerial + event) | 0;
    return ((serial - changedAt[this.firstOf(event)]) | (serial - changedAt[this.secondOf(event)])) < 0;
  }

  private isBefore(event: number, rival: number): boolean {
    const lead = this.timeOf(rival) - this.timeOf(event);
    return lead === 0 ? this.winsTie(event, rival) : lead > 0;
  }

  private winsTie(event: number, rival: number): boolean {
    const { ids } = this;
    const order =
      this.kindOf(event) - this.kindOf(rival) ||
      ids[this.firstOf(event)] - ids[this.firstOf(rival)] ||
      ids[this.secondOf(event)] - ids[this.secondOf(rival)];
    return order < 0;
  }

  private pushOnHeap(event: number): void {
    const { heap } = this;
    let hole = this.heapSize++;
    while (hole > 0 && this.isBefore(event, heap[(hole - 1) >> 1])) {
      heap[hole] = heap[(hole - 1) >> 1];
      hole = (hole - 1) >> 1;
    }
    heap[hole] = event;
  }

  private grow(): void {
    const times = new Float64Array(2 * this.times.length);
    const wholes = new Int32Array(times.buffer);
    wholes.set(this.wholes);
    this.times = times;
    this.wholes = wholes;
    this.heap = resized(this.heap, 2 * this.size);
  }
}

/** Scratch, shared by all worlds in a thread. */
export const queue: EventQueue = new EventQueue();
