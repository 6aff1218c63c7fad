import { resized } from './int-list.ts';

/**
 * The events due in the present sub-step: a binary heap of slots, by time and then by slot, so that
 * ties fall the same way however time is cut into steps. Superseded entries stay until they are popped.
 */
export class EventQueue {
  /** Events due after this stay off the heap. Between sub-steps, that is all of them. */
  horizon = -Infinity;
  size = 0;
  private times = new Float64Array(64);
  private slots = new Int32Array(64);

  open(due: Float64Array, count: number): void {
    const { horizon } = this;
    for (let slot = 0; slot < count; slot++) if (due[slot] <= horizon) this.offer(due, slot);
  }

  close(): void {
    this.horizon = -Infinity;
    this.size = 0;
  }

  offer(due: Float64Array, slot: number): void {
    const time = due[slot];
    if (time > this.horizon) return;
    if (this.size === this.times.length) {
      this.times = resized(this.times, 2 * this.size);
      this.slots = resized(this.slots, 2 * this.size);
    }
    const { times, slots } = this;
    let hole = this.size++;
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

  /** The slot whose event comes next, or −1 when none is left. */
  take(due: Float64Array): number {
    while (this.size > 0) {
      const slot = this.slots[0];
      const isCurrent = this.times[0] === due[slot];
      this.dropFirst();
      if (isCurrent) return slot;
    }
    return -1;
  }

  private dropFirst(): void {
    const { times, slots } = this;
    const size = --this.size;
    const time = times[size];
    const slot = slots[size];
    let hole = 0;
    for (let child = 1; child < size; child = 2 * hole + 1) {
      const left = times[child];
      const right = times[child + 1];
      // Adding the comparison avoids a branch that the processor could only guess at.
      child += left === right ? +(slots[child + 1] < slots[child]) : +(right < left);
      if (time < times[child] || (time === times[child] && slot <= slots[child])) break;
      times[hole] = times[child];
      slots[hole] = slots[child];
      hole = child;
    }
    times[hole] = time;
    slots[hole] = slot;
  }
}
