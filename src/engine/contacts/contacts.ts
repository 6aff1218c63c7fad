import type { SearchedBodies } from '../clusters/regroup.ts';
import type { HeldBodies } from '../forces/hands.ts';
import type { SupportedBodies } from '../impacts/laws.ts';
import { INDEX_MASK, resized, ZERO } from '../store/arrays.ts';
import { NONE } from '../store/store.ts';
import type { RunningTotals } from '../store/totals.ts';
// The fields of a contact in `ContactList.numbers`.
/** As a share of the smaller radius, when it was last measured. */
export const CONTACT_GAP = 0;
/** The forces that it last carried along its normal and across it, in newtons: the next warm start. */
export const CONTACT_FORCE = 1;
export const CONTACT_FRICTION_FORCE = 2;
const CONTACT_STRIDE = 3;

export const contactAt = (contact: number): number => (contact & INDEX_MASK) * CONTACT_STRIDE;

/** Pairs that are within reach of lasting contact, in order of a and then b. Sphere a has support. */
export class ContactList {
  size = 0;
  /** Slots. */
  a = new Int32Array(8);
  b = new Int32Array(8);
  numbers = new Float64Array(8 * CONTACT_STRIDE);

  /** Adds a pair, with the numbers of a contact in another list, or with none if that is NONE. */
  add(a: number, b: number, earlier: ContactList, known: number): number {
    this.reserve(this.size + 1);
    const contact = this.size++;
    this.a[contact] = a;
    this.b[contact] = b;
    for (let field = 0; field < CONTACT_STRIDE; field++) {
      this.numbers[contactAt(contact) + field] =
        known === NONE ? 0 : earlier.numbers[contactAt(known) + field];
    }
    return contact;
  }

  /** The first contact, from `start` on, whose sphere a is not before this one. */
  seek(start: number, a: number): number {
    let contact = start;
    while (contact < this.size && this.a[contact] < a) contact++;
    return contact;
  }

  /**
   * Gives the last contacts, from `first` on, the forces that they had in an earlier list. They are all one sphere's,
   * whose contacts there start at `start`. Returns how far it came there.
   */
  takeForces(first: number, earlier: ContactList, start: number, slot: number): number {
    const { b, numbers, size } = this;
    let known = start;
    // How the two lists interleave cannot be guessed, so it is not left to branches.
    for (let contact = first; contact < size && known < earlier.size && earlier.a[known] === slot; ) {
      const lead = b[contact] - earlier.b[known];
      const isSame = +(lead === 0);
      numbers[contactAt(contact) + CONTACT_FORCE] =
        isSame * earlier.numbers[contactAt(known) + CONTACT_FORCE];
      numbers[contactAt(contact) + CONTACT_FRICTION_FORCE] =
        isSame * earlier.numbers[contactAt(known) + CONTACT_FRICTION_FORCE];
      contact += +(lead <= 0);
      known += +(lead >= 0);
    }
    return known;
  }

  /** The list with the spheres in their new slots. */
  renumbered(newSlots: Int32Array, firstSphere: number): ContactList {
    const { a, b } = this;
    const kept: number[] = [];
    for (let contact = 0; contact < this.size; contact++) {
      const one = newSlots[a[contact]];
      const other = newSlots[b[contact]];
      const isTurned = other >= firstSphere && other < one;
      a[contact] = isTurned ? other : one;
      b[contact] = isTurned ? one : other;
      if (one !== NONE && other !== NONE) kept.push(contact);
    }
    const sorted = new ContactList();
    kept.sort((one, other) => a[one] - a[other] || b[one] - b[other]);
    for (const contact of kept) sorted.add(a[contact], b[contact], this, contact);
    return sorted;
  }

  reserve(size: number): void {
    if (size <= this.a.length) return;
    const length = size + (size >> 1);
    this.a = resized(this.a, length);
    this.b = resized(this.b, length);
    this.numbers = resized(this.numbers, length * CONTACT_STRIDE);
  }
}

/** What the lasting contacts carry over from one sub-step to the next. */
export class Contacts {
  list = new ContactList();
  /** Spheres that are awake and have support. */
  supportedCount = 0;
  /** The deepest overlap, as a share of the smaller radius. */
  worstOverlap = ZERO;
  /** In joules, after the last sub-step if that had a slight overlap under tilt, and otherwise NaN. */
  energy = Number.NaN;
  /** Sub-steps for which a deep overlap has lasted. */
  wedgedFor = 0;
  /** The ids of the spheres that a wall was laid across or beside, for as long as the overlap from that lasts. */
  straddlers = new Set<number>();
}

/** Spheres that are linked by contacts, and asleep together. */
export class Island {
  members: number[] = [];
  /** The forces that it goes on putting on obstacles, in newtons: their summed size by slot, and their vector. */
  obstacles: number[] = [];
  forces: number[] = [];
  forceX = ZERO;
  forceY = ZERO;
}

export class Sleep {
  islands: Island[] = [];
  /** Seconds since the last review. */
  waited = ZERO;
}

export interface ContactWorld extends SupportedBodies, HeldBodies, SearchedBodies {
  readonly contacts: Contacts;
  readonly sleep: Sleep;
  readonly totals: RunningTotals;
}
