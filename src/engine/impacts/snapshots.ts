import { atLeast } from '../store/arrays.ts';
import { AWAKE, CLOCK, pathAt, type Store } from '../store/store.ts';
import { FREE } from '../store/support.ts';

// After a path's own fields, from X to CLOCK.
const SUPPORT = CLOCK + 1;
const ACTIVITY = CLOCK + 2;
const EVENT_COUNT = CLOCK + 3;
const STRIDE = CLOCK + 4;

/** Copies of all that a bounce can change about a lone sphere. */
export class Snapshots {
  size = 0;
  slots = new Int32Array(64);
  private values = new Float64Array(64 * STRIDE);

  take(store: Store, slot: number): void {
    const index = this.size++;
    if (index === this.slots.length) {
      this.slots = atLeast(this.slots, this.size);
      this.values = atLeast(this.values, this.slots.length * STRIDE);
    }
    const { values } = this;
    const at = index * STRIDE;
    this.slots[index] = slot;
    for (let field = 0; field <= CLOCK; field++) values[at + field] = store.path[pathAt(slot) + field];
    // In a gas these are known without a trip to memory.
    values[at + SUPPORT] = store.mayHaveSupport ? store.support[slot] : FREE;
    values[at + ACTIVITY] = store.mayHaveSupport ? store.activity[slot] : AWAKE;
    values[at + EVENT_COUNT] = store.eventCount[slot];
  }

  restore(store: Store, index: number): void {
    const { values } = this;
    const slot = this.slots[index];
    const at = index * STRIDE;
    for (let field = 0; field <= CLOCK; field++) store.path[pathAt(slot) + field] = values[at + field];
    store.support[slot] = values[at + SUPPORT];
    store.activity[slot] = values[at + ACTIVITY];
    store.eventCount[slot] = values[at + EVENT_COUNT];
  }

  matches(store: Store, index: number): boolean {
    const { values } = this;
    const slot = this.slots[index];
    const at = index * STRIDE;
    for (let field = 0; field <= CLOCK; field++) {
      if (store.path[pathAt(slot) + field] !== values[at + field]) return false;
    }
    return (
      store.support[slot] === values[at + SUPPORT] && store.eventCount[slot] === values[at + EVENT_COUNT]
    );
  }
}
