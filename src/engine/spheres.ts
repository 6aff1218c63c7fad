import { type Column, resized } from './int-list.ts';

// A sphere's path is the straight line that it is on: where it was at its own clock, and its velocity.
// These are offsets into `Spheres.path`, which keeps all that a neighbour needs to know together.
export const X = 0;
export const Y = 1;
export const VX = 2;
export const VY = 3;
export const CLOCK = 4;
export const RADIUS = 5;
/** 0 for whatever cannot move: a peg, a member of a cluster on a peg, or a removed sphere. */
export const INVERSE_MASS = 6;
/** When the earliest hit found so far is due. */
export const HIT_TIME = 7;
export const PATH_STRIDE = 8;

/** No sphere, cluster or contact. */
export const NONE = -1;

// Indices into MODES.
export const ELASTIC = 0;
export const INELASTIC = 1;
export const MAGNETIC = 2;

/**
 * Every sphere, one typed array a field. A sphere's place in the arrays is its slot. Slots are in
 * order of id; a removed sphere leaves a hole until `compact` closes it.
 */
export class Spheres {
  /** Slots in use, holes included. */
  size = 0;
  count = 0;
  nextId = 0;
  private capacity = 1;

  path = new Float64Array(PATH_STRIDE);

  id = new Int32Array(1);
  removed = new Uint8Array(1);
  mass = new Float64Array(1);
  restitution = new Float64Array(1);
  mode = new Uint8Array(1);
  fixed = new Uint8Array(1);
  /** 0xrrggbb, or NONE. */
  color = new Int32Array(1);

  /** When the next event is due, and of what kind it is. */
  due = new Float64Array(1);
  eventKind = new Uint8Array(1);
  /** The sphere or rail that it is going to hit, and that sphere's version when this was foreseen. */
  partner = new Int32Array(1);
  partnerVersion = new Int32Array(1);
  /** Rises whenever the path changes, which marks hits foreseen with this sphere as stale. */
  version = new Int32Array(1);
  /** 1 while it waits for a new prediction. */
  rerouted = new Uint8Array(1);
  /** Events in this sub-step. */
  eventCount = new Uint16Array(1);
  parked = new Uint8Array(1);

  gridLevel = new Uint8Array(1);
  cellX = new Int32Array(1);
  cellY = new Int32Array(1);
  nextInCell = new Int32Array(1);

  /** An index into the world's clusters, or NONE. */
  cluster = new Int32Array(1);
  /** A member's place in its cluster's own frame. */
  localX = new Float64Array(1);
  localY = new Float64Array(1);

  /** How firmly it is held by lasting contacts: a level from support.ts. */
  support = new Uint8Array(1);
  /** The level that its contacts justify in this sub-step. */
  earnedSupport = new Uint8Array(1);
  /** Where it last looked for contacts. */
  anchorX = new Float64Array(1);
  anchorY = new Float64Array(1);
  firstContact = new Int32Array(1);
  /** Its body in the contact solver, or 0 for none. */
  body = new Int32Array(1);

  reserve(capacity: number): void {
    if (capacity <= this.capacity) return;
    const fields = this as unknown as Record<string, Column>;
    for (const [name, column] of this.columns()) {
      fields[name] = resized(column, (column.length / this.capacity) * capacity);
    }
    this.capacity = capacity;
  }

  /** Takes the next slot, and gives it the next id. */
  append(): number {
    if (this.size === this.capacity) this.reserve(Math.ceil(this.capacity * 1.5) + 8);
    const slot = this.size++;
    this.count++;
    this.id[slot] = this.nextId++;
    this.due[slot] = Infinity;
    this.cluster[slot] = NONE;
    this.firstContact[slot] = NONE;
    return slot;
  }

  /** The slot of the sphere with this id, or NONE. */
  slotOf(id: number): number {
    let low = 0;
    let high = this.size - 1;
    while (low <= high) {
      const middle = (low + high) >> 1;
      if (this.id[middle] === id) return this.removed[middle] ? NONE : middle;
      if (this.id[middle] < id) low = middle + 1;
      else high = middle - 1;
    }
    return NONE;
  }

  /** For each slot, the sphere's place in order of id, or NONE for a hole. */
  ranks(): Int32Array {
    const ranks = new Int32Array(this.size);
    for (let slot = 0, rank = 0; slot < this.size; slot++) ranks[slot] = this.removed[slot] ? NONE : rank++;
    return ranks;
  }

  /** Closes the holes, and returns each old slot's new one. */
  compact(): Int32Array {
    const ranks = this.ranks();
    for (const [, column] of this.columns()) {
      const width = column.length / this.capacity;
      for (let slot = 0; slot < this.size; slot++) {
        if (ranks[slot] === NONE) continue;
        for (let field = 0; field < width; field++) {
          column[ranks[slot] * width + field] = column[slot * width + field];
        }
      }
      column.fill(0, this.count * width);
    }
    this.size = this.count;
    return ranks;
  }

  private columns(): [string, Column][] {
    return Object.entries(this).filter(([, value]) => ArrayBuffer.isView(value));
  }
}
