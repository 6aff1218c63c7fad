import { LINK_KINDS } from '../../scene/links.ts';
import type { Link } from '../../scene/types.ts';
import type { BookedBodies } from '../clusters/clusters.ts';
import { smallerRadius } from '../shapes/pairs.ts';
import { DisjointSets, INDEX_MASK, ZERO } from '../store/arrays.ts';
import { isMovable, NONE, radiusOf, type Store } from '../store/store.ts';
import { SLIGHT } from '../tuning.ts';

// Kinds. A rod is 0, and up to SPRING they are indices into LINK_KINDS.
export const STRING = 1;
export const SPRING = 2;
/** A spring whose damping is too strong to follow, and one that is too stiff. */
export const DAMPED = 3;
export const STIFF = 4;

// The fields of a link in `LinkTable.numbers`.
/** The length that it keeps: its own with its STRETCH, or the nearest to that which it has been able to reach. */
export const KEPT_LENGTH = 0;
/** N and N·m in the last sub-step's closing kick. */
export const TENSION = 1;
export const MOTOR_TORQUE = 2;
/** NaN for none. */
export const MOTOR = 3;
export const TORQUE = 4;
export const LENGTH = 5;
export const STIFFNESS = 6;
export const DAMPING = 7;
/** The sub-steps a second that a spring calls for. */
export const OWN_RATE = 8;
/** Metres by which a stiff spring has given. */
export const STRETCH = 9;
/** The id of the sphere that a motor's body last hit, the scene's time then, and how often in a row it had just before. */
export const LAST_HIT = 10;
export const LAST_HIT_TIME = 11;
export const REPEATS = 12;
const LINK_STRIDE = 13;

export const linkAt = (link: number): number => (link & INDEX_MASK) * LINK_STRIDE;

/** The links as arrays, in order of id. An end is a sphere with links, or one link's fixed point. */
export class LinkTable {
  count = 0;
  ids = new Int32Array(0);
  kinds = new Uint8Array(0);
  endA = new Int32Array(0);
  endB = new Int32Array(0);
  numbers = new Float64Array(0);
  /** The springs that are followed, and those of them that are DAMPED. */
  springs = new Int32Array(0);
  damped = new Int32Array(0);
  /** The rods, the strings and the stiff springs, which pass on a blow at once. */
  rigid = new Int32Array(0);
  hasStrings = false;
  /** The rods whose motors turn. */
  motors = new Int32Array(0);

  /** What `solver.serial` read when it was left with one row for each rigid link, between lone spheres, and no other. */
  rowsAt = NONE;

  /** By end: its slot, or NONE for a fixed point; and x and y of that point. */
  slots = new Int32Array(0);
  points = new Float64Array(0);
  /** By slot: its end, or NONE. Spheres that came later are beyond it. */
  endOfSlot = new Int32Array(0);
  /** By end: where its links start in `linksAtEnds`, and a slot that stands for all that rods and strings join it to. */
  starts = new Int32Array(0);
  linksAtEnds = new Int32Array(0);
  leaders = new Int32Array(0);

  endOf(slot: number): number {
    return slot < this.endOfSlot.length ? this.endOfSlot[slot] : NONE;
  }

  isRigid(link: number): boolean {
    return this.kinds[link] < SPRING || this.kinds[link] === STIFF;
  }

  /** Call when kinds have changed. */
  sortByKind(): void {
    this.rowsAt = NONE;
    const all = this.ids.map((_, link) => link);
    this.springs = all.filter((link) => !this.isRigid(link));
    this.damped = all.filter((link) => this.kinds[link] === DAMPED);
    this.rigid = all.filter((link) => this.isRigid(link));
    this.hasStrings = this.kinds.includes(STRING);
    this.motors = all.filter((link) => this.numbers[linkAt(link) + MOTOR]);
  }

  /** The index of the link with this id, or NONE. */
  indexOf(id: number): number {
    let low = 0;
    let high = this.count - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.ids[middle] < id) low = middle + 1;
      else high = middle;
    }
    return this.ids[low] === id ? low : NONE;
  }
}

/** A world's links. */
export class Links {
  /** In order of id. They name their spheres by id. Read it through `linksById`. */
  byId = new Map<number, Readonly<Link>>();
  nextId = 0;
  /** Rises with every edit. */
  revision = 0;
  /** Whether spheres have gone since `dropOrphans`. */
  mayHaveOrphans = false;
  /** After an edit or a change of slots, it is stale until the next sub-step. */
  table = new LinkTable();
  isStale = false;
  /** The revision of the clusters for which the springs' rates were found. */
  ratedAt = NONE;

  /** Seconds: the longest sub-step that follows the links closely, within what the table can afford. */
  subStep = Infinity;
  /** Sub-steps a second that the springs call for. */
  springRate = ZERO;
  /** The same of the rods and strings: the most that still counts, and the most for `watched` seconds. */
  peakRate = ZERO;
  recentRate = ZERO;
  watched = ZERO;
  /** Whether the tension of any is near to being too much for the sub-step. */
  mayTremble = false;
  /** Whether any gave an impulse in the last sub-step, or is off its length. */
  isActive = false;

  /** From an edit until they have their lengths or have given up: sub-steps since they last came nearer. Else NONE. */
  fittingFor = NONE;
  /** The summed metres by which they were off then. */
  leastMisfit = Infinity;
}

export interface LinkedBodies extends BookedBodies {
  readonly links: Links;
}

export function hasLinks({ links }: LinkedBodies): boolean {
  return links.table.count > 0;
}

/** Whether a rod keeps two spheres from overlapping. Their touch would only fight it, so they are not a contact. */
export function areHeldApart({ store, links: { table } }: LinkedBodies, a: number, b: number): boolean {
  const one = table.endOf(a);
  const other = table.endOf(b);
  if (one === NONE || other === NONE) return false;
  const { starts, linksAtEnds, endA, endB, kinds, numbers } = table;
  const end = starts[one + 1] - starts[one] < starts[other + 1] - starts[other] ? one : other;
  const least = radiusOf(store, a) + radiusOf(store, b) - SLIGHT * smallerRadius(store, a, b);
  for (let index = starts[end]; index < starts[end + 1]; index++) {
    const link = linksAtEnds[index];
    if (endA[link] + endB[link] !== one + other || kinds[link] === STRING || !table.isRigid(link)) continue;
    if (numbers[linkAt(link) + KEPT_LENGTH] >= least) return true;
  }
  return false;
}

/** Takes away the links of the spheres that have gone. It waits until it is needed, so that many go in one pass. */
export function dropOrphans({ links, store }: LinkedBodies): void {
  if (!links.mayHaveOrphans) return;
  links.mayHaveOrphans = false;
  for (const [id, { a, b = a }] of links.byId) {
    if (store.slotOf(a) !== NONE && store.slotOf(b) !== NONE) continue;
    links.byId.delete(id);
    links.revision++;
    links.isStale = true;
  }
}

export function linksById(bodies: LinkedBodies): ReadonlyMap<number, Readonly<Link>> {
  dropOrphans(bodies);
  return bodies.links.byId;
}

function fillLinks(table: LinkTable, store: Store, byId: ReadonlyMap<number, Link>, old: LinkTable): void {
  const slots: number[] = [];
  const points: number[] = [];
  const endFor = (sphere: number | undefined, { x = 0, y = 0 }: Link): number => {
    const slot = sphere === undefined ? NONE : store.slotOf(sphere);
    if (slot !== NONE && table.endOfSlot[slot] !== NONE) return table.endOfSlot[slot];
    if (slot !== NONE) table.endOfSlot[slot] = slots.length;
    points.push(x, y);
    return slots.push(slot) - 1;
  };
  for (const [id, link] of byId) {
    const index = table.count++;
    const { numbers } = table;
    const at = linkAt(index);
    const known = old.indexOf(id);
    if (known !== NONE) numbers.set(old.numbers.subarray(linkAt(known), linkAt(known + 1)), at);
    table.ids[index] = id;
    const wasSpring = known !== NONE && old.kinds[known] >= SPRING;
    table.kinds[index] =
      wasSpring && link.kind === 'spring' ? old.kinds[known] : LINK_KINDS.indexOf(link.kind);
    table.endA[index] = endFor(link.a, link);
    table.endB[index] = endFor(link.b, link);
    numbers[at + LENGTH] = link.length;
    if (numbers[at + STIFFNESS] !== link.stiffness) numbers[at + STRETCH] = 0;
    numbers[at + STIFFNESS] = link.stiffness;
    numbers[at + DAMPING] = link.damping;
    numbers[at + MOTOR] = link.motor ?? Number.NaN;
    numbers[at + TORQUE] = link.torque;
    if (table.kinds[index] !== STIFF) numbers[at + STRETCH] = 0;
  }
  table.slots = Int32Array.from(slots);
  table.points = Float64Array.from(points);
}

function indexEnds(table: LinkTable, store: Store): void {
  const { slots, endA, endB, kinds, count } = table;
  const starts = new Int32Array(slots.length + 2);
  const joined = new DisjointSets();
  const moves = (end: number): boolean => slots[end] !== NONE && isMovable(store, slots[end]);
  joined.reset(slots.length);
  for (let link = 0; link < count; link++) {
    starts[endA[link] + 2]++;
    starts[endB[link] + 2]++;
    if (kinds[link] < SPRING && moves(endA[link]) && moves(endB[link])) joined.join(endA[link], endB[link]);
  }
  for (let end = 0; end < slots.length; end++) starts[end + 2] += starts[end + 1];
  table.linksAtEnds = new Int32Array(2 * count);
  for (let link = 0; link < count; link++)
    table.linksAtEnds[starts[endA[link] + 1]++] = table.linksAtEnds[starts[endB[link] + 1]++] = link;
  table.starts = starts;
  table.leaders = slots.map((_, end) => slots[joined.find(end)]);
}

/** Brings the table up to date. Call before a sub-step. */
export function indexLinks(bodies: LinkedBodies, isEdited: boolean): void {
  const { links, store } = bodies;
  const byId = linksById(bodies);
  // An edit may have fixed or freed a linked sphere.
  if (!links.isStale && !(isEdited && byId.size > 0)) return;
  const table = new LinkTable();
  table.ids = new Int32Array(byId.size);
  table.kinds = new Uint8Array(byId.size);
  table.endA = new Int32Array(byId.size);
  table.endB = new Int32Array(byId.size);
  table.numbers = new Float64Array(linkAt(byId.size));
  table.endOfSlot = new Int32Array(byId.size > 0 ? store.size : 0).fill(NONE);
  fillLinks(table, store, byId, links.table);
  table.sortByKind();
  indexEnds(table, store);
  links.table = table;
  links.isStale = false;
  links.ratedAt = NONE;
  if (byId.size > 0) return;
  links.subStep = Infinity;
  links.isActive = false;
  links.fittingFor = NONE;
}
