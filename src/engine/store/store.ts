import { DEFAULT_SPHERE } from '../../scene/spheres.ts';
import { type Column, INDEX_MASK, resized } from './arrays.ts';

// A path is the straight line that a body is on: where it was at its own clock, and its velocity. These are
// offsets into `Store.path`, which keeps all that a hit needs in one cache line.
export const X = 0;
export const Y = 1;
export const VX = 2;
export const VY = 3;
export const CLOCK = 4;
/** Infinite for an obstacle, so that a sphere is always the smaller of a pair. */
export const RADIUS = 5;
/** 0 for whatever cannot move: a rail, a fixed wall, a piston on its stop, a peg and its cluster, or a hole. */
export const INVERSE_MASS = 6;
export const MASS = 7;
export const PATH_STRIDE = 8;

export const pathAt = (slot: number): number => (slot & INDEX_MASK) * PATH_STRIDE;

/** No slot, cluster or colour. */
export const NONE = -1;

// Modes. The first three are indices into MODES.
export const ELASTIC = 0;
export const INELASTIC = 1;
export const MAGNETIC = 2;
export const OBSTACLE = 3;

// Activities. Forces act only on what is awake.
export const AWAKE = 0;
export const ASLEEP = 1;
/** Out of hits, and waiting for the sub-step to end. */
export const PARKED = 2;
/** In a bed, which has worked out its motion for the whole sub-step. */
export const BEDDED = 3;

/** Ties go by id, and obstacles count down from here, so that they come after every sphere. */
const LAST_ID = 0x7fffffff;
/** It leaves room for the obstacles. */
export const LAST_SPHERE_ID = LAST_ID - (1 << 20);

/** The rails take the first slots, and the walls those from there to the first sphere. */
export const RAIL_COUNT = 4;

/** The fields of a sphere that the store holds only once it has spin. */
export const SPIN_FIELDS = ['contactFriction', 'inertia', 'spin', 'spinX', 'spinY'] as const;

/**
 * Every obstacle and sphere, one typed array a field. A body's place in the arrays is its slot. The obstacles
 * come first. Spheres change slots when `reorder` sorts them by place; their ids stay.
 */
export class Store {
  firstSphere = 0;
  /** Slots in use, with the holes that removed spheres leave. */
  size = 0;
  /** Spheres on the table. */
  count = 0;
  nextId = 0;
  /** The smallest radius, leaving out a few specks. It sets the sub-step and the tolerances. */
  fineRadius = Infinity;
  /** False only if every sphere's support is FREE. */
  mayHaveSupport = false;
  private capacity = 1;

  path = new Float64Array(PATH_STRIDE);
  id = new Int32Array(1);
  /** From `firstSphere` to `size`: the spheres' slots in order of id, holes included. */
  byId = new Int32Array(1);
  /** 1 for what everything passes through: a hole, a vacant obstacle, an open gate, an open side's rail. */
  removed = new Uint8Array(1);
  mode = new Uint8Array(1);
  restitution = new Float64Array(1);
  /** 1 for a peg, a hole and every obstacle. */
  fixed = new Uint8Array(1);
  /** 0xrrggbb, or NONE. */
  color = new Int32Array(1);
  /** By id, for the few spheres that have one. */
  labels = new Map<number, string>();

  /** False until something is rough or spins. The next five arrays are empty until then, and cost nothing. */
  hasSpin = false;
  contactFriction = new Float64Array(0);
  inertia = new Float64Array(0);
  /** rad/s. A rough member of a moving cluster has its cluster's instead: see `spinOf`. */
  spin = new Float64Array(0);
  spinX = new Float64Array(0);
  spinY = new Float64Array(0);

  /** An index into the world's clusters, or NONE. */
  cluster = new Int32Array(1);
  /** A member's place in its cluster's own frame. */
  localX = new Float64Array(1);
  localY = new Float64Array(1);

  /** How firmly lasting contacts hold it: a level from support.ts. */
  support = new Uint8Array(1);
  activity = new Uint8Array(1);
  /** How many reviews in a row have found it slow enough to sleep. */
  calm = new Uint8Array(1);
  /** Its events in this sub-step. */
  eventCount = new Uint16Array(1);

  reserve(capacity: number): void {
    if (capacity <= this.capacity) return;
    const fields = this as unknown as Record<string, Column>;
    for (const [name, column] of Object.entries(fields)) {
      if (ArrayBuffer.isView(column)) fields[name] = resized(column, this.widthOf(column) * capacity);
    }
    this.capacity = capacity;
  }

  enableSpin(): void {
    if (this.hasSpin) return;
    this.hasSpin = true;
    for (const name of SPIN_FIELDS) this[name] = new Float64Array(this.capacity).fill(DEFAULT_SPHERE[name]);
  }

  /** Takes the next slot, and gives it the next id. */
  addSphere(): number {
    if (this.size === this.capacity) this.reserve(Math.ceil(this.capacity * 1.5) + 8);
    const slot = this.size++;
    this.byId[slot] = slot;
    this.cluster[slot] = NONE;
    this.count++;
    this.id[slot] = this.nextId++;
    return slot;
  }

  /** Leaves a hole: a peg that no search finds, once its radius has been made NaN too. */
  vacate(slot: number): void {
    const at = pathAt(slot);
    this.path[at + VX] = this.path[at + VY] = this.path[at + INVERSE_MASS] = 0;
    this.fixed[slot] = this.removed[slot] = 1;
    this.support[slot] = 0;
    this.count--;
  }

  /** The slot of the sphere with this id, or NONE. */
  slotOf(id: number): number {
    let low = this.firstSphere;
    let high = this.size - 1;
    while (low <= high) {
      const middle = (low + high) >> 1;
      const slot = this.byId[middle];
      if (this.id[slot] === id) return this.removed[slot] ? NONE : slot;
      if (this.id[slot] < id) low = middle + 1;
      else high = middle - 1;
    }
    return NONE;
  }

  /** The spheres' slots, in order of id. */
  slots(): number[] {
    return Array.from(this.byId.subarray(this.firstSphere, this.size)).filter((slot) => !this.removed[slot]);
  }

  /**
   * Moves each sphere to its new slot, and drops the holes, whose new slot is NONE. If the spheres now begin
   * later, the slots before them become vacant obstacles.
   */
  reorder(newSlots: Int32Array, firstSphere: number): void {
    const newSize = firstSphere + this.count;
    const oldFirst = this.firstSphere;
    this.reserve(newSize);
    const { size, byId } = this;
    for (const column of Object.values(this)) {
      if (!ArrayBuffer.isView(column) || column === byId) continue;
      const width = this.widthOf(column as Column);
      permute(column as Column, width, newSlots, size);
      (column as Column).fill(0, oldFirst * width, firstSphere * width).fill(0, newSize * width);
    }
    const ranked = byId.slice(oldFirst, size).map((slot) => newSlots[slot]);
    byId.set(
      ranked.filter((slot) => slot !== NONE),
      firstSphere,
    );
    for (let slot = oldFirst; slot < firstSphere; slot++) this.makeObstacle(slot);
    this.firstSphere = firstSphere;
    this.size = newSize;
  }

  private makeObstacle(slot: number): void {
    this.id[slot] = LAST_ID - slot;
    this.mode[slot] = OBSTACLE;
    this.fixed[slot] = this.removed[slot] = 1;
    this.color[slot] = this.cluster[slot] = NONE;
    this.path[pathAt(slot) + RADIUS] = Infinity;
  }

  private widthOf(column: Column): number {
    return column.length / this.capacity;
  }
}

function permute(column: Column, width: number, newSlots: Int32Array, size: number): void {
  const before = column.slice(0, size * width);
  for (let slot = 0; slot < size; slot++) {
    const to = newSlots[slot] * width;
    if (newSlots[slot] === NONE) continue;
    for (let field = 0; field < width; field++) column[to + field] = before[slot * width + field];
  }
}

/** Gives a rail or a wall its restitution and its friction. */
export function writeSurface(store: Store, slot: number, restitution: number, contactFriction: number): void {
  store.restitution[slot] = restitution;
  if (contactFriction > 0) store.enableSpin();
  if (store.hasSpin) store.contactFriction[slot] = contactFriction;
}

export const isObstacle = (store: Store, slot: number): boolean => slot < store.firstSphere;

export const isMovable = (store: Store, slot: number): boolean =>
  store.path[pathAt(slot) + INVERSE_MASS] !== 0;

export const radiusOf = (store: Store, slot: number): number => store.path[pathAt(slot) + RADIUS];

export const massOf = (store: Store, slot: number): number => store.path[pathAt(slot) + MASS];

/** Whether a pair is all the bed's business: one is in it, and the other is too or cannot move. */
export function isInBed(store: Store, a: number, b: number): boolean {
  const { activity } = store;
  return activity[a] === BEDDED
    ? activity[b] === BEDDED || !isMovable(store, b)
    : activity[b] === BEDDED && !isMovable(store, a);
}

/** False when every sphere is asleep or in a bed, whose many contacts then need no look. */
export function isAnyAwake({ activity, firstSphere, size }: Store): boolean {
  return activity.lastIndexOf(AWAKE, size - 1) >= firstSphere;
}
