import { resized } from './int-list.ts';

const NONE = -1;
/** Events per slice of a sub-step, going by the last one. The heap then stays a few levels deep. */
const EVENTS_PER_SLICE = 2;

/**
 * The events due in the present sub-step, by time and then by slot, so that ties fall the same way however
 * time is cut into steps. The sub-step is cut into slices: later ones are unsorted lists, and only the
 * present one is a binary heap. A superseded entry stays where it is, and is skipped when its turn comes.
 */
export class EventQueue {
  start = 0;
  /** Events due after this are not queued. Between sub-steps, that is all of them. */
  horizon = -Infinity;

  private slicesPerSecond = 0;
  private sliceCount = 1;
  private slice = 0;
  private firstOfSlice = new Int32Array(16);
  private offered = 0;

  // The entries of the later slices' lists. Those that have had their turn are linked from `spareEntry`.
  private entrySlot = new Int32Array(64);
  private nextEntry = new Int32Array(64);
  private entryCount = 0;
  private spareEntry = NONE;

  private heapSize = 0;
  private heapTimes = new Float64Array(64);
  private heapSlots = new Int32Array(64);

  /** Queues what is due between `start` and `horizon`. */
  open(due: Float64Array, count: number): void {
    const { horizon } = this;
    this.sliceCount = 1 + ((Math.min(this.offered, 4 * count) / EVENTS_PER_SLICE) | 0);
    if (this.sliceCount > this.firstOfSlice.length) this.firstOfSlice = new Int32Array(2 * this.sliceCount);
    this.firstOfSlice.fill(NONE, 0, this.sliceCount);
    this.slicesPerSecond = (this.sliceCount - 1) / Math.max(horizon - this.start, 1e-300);
    this.slice = this.offered = this.entryCount = this.heapSize = 0;
    this.spareEntry = NONE;
    for (let slot = 0; slot < count; slot++) if (due[slot] <= horizon) this.offer(due, slot);
  }

  close(): void {
    this.horizon = -Infinity;
  }

  offer(due: Float64Array, slot: number): void {
    if (due[slot] > this.horizon) return;
    const slice = this.sliceOf(due, slot);
    this.offered++;
    if (slice <= this.slice) {
      this.pushOnHeap(due, slot);
      return;
    }
    let entry = this.spareEntry;
    if (entry !== NONE) this.spareEntry = this.nextEntry[entry];
    else entry = this.newEntry();
    this.entrySlot[entry] = slot;
    this.nextEntry[entry] = this.firstOfSlice[slice];
    this.firstOfSlice[slice] = entry;
  }

  /** The slot whose event comes next, or −1 when none is left. */
  take(due: Float64Array): number {
    for (;;) {
      while (this.heapSize === 0) {
        if (++this.slice >= this.sliceCount) return NONE;
        this.loadSlice(due);
      }
      const slot = this.heapSlots[0];
      const isCurrent = this.heapTimes[0] === due[slot];
      this.dropFirst();
      if (isCurrent) return slot;
    }
  }

  private sliceOf(due: Float64Array, slot: number): number {
    return ((due[slot] - this.start) * this.slicesPerSecond) | 0;
  }

  private newEntry(): number {
    if (this.entryCount === this.entrySlot.length) {
      this.entrySlot = resized(this.entrySlot, 2 * this.entryCount);
      this.nextEntry = resized(this.nextEntry, 2 * this.entryCount);
    }
    return this.entryCount++;
  }

  private loadSlice(due: Float64Array): void {
    const { entrySlot, nextEntry } = this;
    let entry = this.firstOfSlice[this.slice];
    while (entry !== NONE) {
      const slot = entrySlot[entry];
      const next = nextEntry[entry];
      if (due[slot] <= this.horizon && this.sliceOf(due, slot) === this.slice) this.pushOnHeap(due, slot);
      nextEntry[entry] = this.spareEntry;
      this.spareEntry = entry;
      entry = next;
    }
  }

  private pushOnHeap(due: Float64Array, slot: number): void {
    if (this.heapSize + 1 === this.heapTimes.length) {
      this.heapTimes = resized(this.heapTimes, 2 * this.heapSize);
      this.heapSlots = resized(this.heapSlots, 2 * this.heapSize);
    }
    const { heapTimes: times, heapSlots: slots } = this;
    const time = due[slot];
    let hole = this.heapSize++;
    while (hole > 0) {
      const parent = (hole - 1) >> 1;
      if (times[parent] < time || (times[parent] === time && slots[parent] <= slot)) break;
      times[hole] = times[parent];
      slots[hole] = slots[parent];
      hole = parent;
    }
    times[hole] = time;
    slots[hole] = slot;
  }

  private dropFirst(): void {
    const { heapTimes: times, heapSlots: slots } = this;
    const size = --this.heapSize;
    const time = times[size];
    const slot = slots[size];
    let hole = 0;
    for (let child = 1; child < size; child = 2 * hole + 1) {
      const left = times[child];
      const right = times[child + 1];
      // Adding the comparison avoids a branch that the processor could only guess at.
      child += +(right < left) | (+(right === left) & +(slots[child + 1] < slots[child]));
      if (time < times[child] || (time === times[child] && slot <= slots[child])) break;
      times[hole] = times[child];
      slots[hole] = slots[child];
      hole = child;
    }
    times[hole] = time;
    slots[hole] = slot;
  }
}
