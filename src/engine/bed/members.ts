import { leaderOf } from '../clusters/clusters.ts';
import { bringToNow } from '../clusters/motion.ts';
import type { ContactWorld } from '../contacts/contacts.ts';
import { ContactList } from '../contacts/contacts.ts';
import type { PocketedBodies } from '../impacts/exits.ts';
import { search } from '../search/search.ts';
import { collectWalls } from '../shapes/clearance.ts';
import { pistonAt, slidingPistonAt } from '../shapes/piston.ts';
import { Sweep } from '../shapes/places.ts';
import { atLeast, DisjointSets, INDEX_MASK, IntList, sortShortRun, ZERO } from '../store/arrays.ts';
import { presentX, presentY } from '../store/paths.ts';
import { isRough } from '../store/spin.ts';
import {
  AWAKE,
  ELASTIC,
  isMovable,
  isObstacle,
  massOf,
  NONE,
  pathAt,
  RAIL_COUNT,
  radiusOf,
  type Store,
  VX,
  VY,
  X,
  Y,
} from '../store/store.ts';
import { RESTING } from '../store/support.ts';
import { BED, CONTACT_REACH, SPECKS } from '../tuning.ts';
// Decides which spheres are in the bed for a sub-step, and lists the pairs of them that may touch in it.
//
// Spheres that can reach each other in the sub-step are one island. An island with enough grains that lie on each
// other or hit often is in the bed, with all that is about to fall on it.

/** What a bed carries over from one sub-step to the next. */
export class Bed {
  /** Grains that it takes to make one. Tests lower it. */
  fewest: number = BED.fewest;
  /** Whether the last sub-step had one. */
  isActive = false;
  /** Small steps a second, beyond those that the tilt alone calls for, as a factor. */
  effort = 1;
}

export interface BedWorld extends ContactWorld, PocketedBodies {
  readonly bed: Bed;
}

// A sphere's fields in `discs`: its centre, its radius with its reach, and its speed.
const DISC_RADIUS = 2;
const DISC_SPEED = 3;
const DISC_STRIDE = 4;

const sweep = new Sweep();
const near = new IntList();

/** Elastic, smooth spheres lose energy in a bed, so it takes more of them to make one. */
function isLossless(store: Store, slot: number): boolean {
  return store.mode[slot] === ELASTIC && !isRough(store, slot);
}

/** How much a sphere counts toward a bed: at most 1. */
function weightOf(store: Store, slot: number): number {
  if (store.activity[slot] !== AWAKE) return 0;
  if (store.support[slot] >= RESTING) return isLossless(store, slot) ? BED.weightOfElastic : 1;
  return store.eventCount[slot] >= BED.busyEvents && !isLossless(store, slot) ? 1 : 0;
}

export class Members {
  /** The spheres, and the pistons that they bear on, in order of slot. */
  readonly slots = new IntList();
  /** Every pair of a member with a member, a peg or an obstacle that may touch, with its last forces. */
  readonly pairs = new ContactList();
  /** Whether nothing that can move is left to the events. */
  holdAll = false;
  /** Whether none of them is inelastic or rough. */
  areLossless = false;
  /** m/s of the fastest. */
  topSpeed = ZERO;
  /** The mean of their masses times that of the inverses: 1 if they are all alike. */
  massSpread = ZERO;
  /** Metres from the lowest to the highest. */
  height = ZERO;
  /** Metres that each may travel along x or y without meeting a wall that is not listed. */
  farthest = ZERO;

  /** Metres by which the search enlarges every sphere. */
  private margin = ZERO;
  private discs = new Float64Array(0);
  /** By slot. */
  private isMember = new Uint8Array(0);
  /** By the slot that names an island. */
  private weights = new Float64Array(0);
  private readonly islands = new DisjointSets();
  /** Two slots for each pair, in no set order. The first is a sphere that can move. */
  private readonly links = new IntList();
  /** For sorting those: by slot, where its partners start. */
  private starts = new Int32Array(0);
  private partners = new Int32Array(0);

  /** False if there is no bed. */
  find(world: BedWorld): boolean {
    const { store, settings, bed } = world;
    if (settings.tilt <= settings.friction || store.count < bed.fewest) return false;
    let weight = 0;
    for (let slot = store.firstSphere; slot < store.size; slot++) weight += weightOf(store, slot);
    if (weight < bed.fewest) return false;
    this.measureDiscs(world);
    this.linkSpheres(world);
    this.linkPistons(world);
    this.choose(world);
    return this.slots.size > 0 && this.haveLikeMasses(store);
  }

  /** Call for a bed that is going to be stepped. */
  listPairs(world: BedWorld): void {
    const { store } = world;
    const { slots, links, discs } = this;
    const { halfWidth, halfHeight } = world.settings;
    const { gravityX, gravityY, tilt } = world.settings;
    let [top, bottom] = [Infinity, -Infinity];
    this.farthest = 1.5 * this.margin + store.fineRadius / 4;
    for (let index = 0; index < slots.size; index++) {
      const slot = slots.items[index];
      if (isObstacle(store, slot)) continue;
      sweep.x = discs[slot * DISC_STRIDE + X];
      sweep.y = discs[slot * DISC_STRIDE + Y];
      sweep.radius = radiusOf(store, slot) + 1.5 * this.farthest;
      const descent = gravityX * sweep.x + gravityY * sweep.y;
      if (descent < top) top = descent;
      if (descent > bottom) bottom = descent;
      near.size = 0;
      if (world.walls.exist) collectWalls(world, sweep, near);
      if (Math.abs(sweep.x) + sweep.radius > halfWidth || Math.abs(sweep.y) + sweep.radius > halfHeight) {
        for (let rail = 0; rail < RAIL_COUNT; rail++) if (!store.removed[rail]) near.push(rail);
      }
      for (let at = 0; at < near.size; at++) {
        const wall = near.items[at];
        const isLoose = isMovable(store, wall) && this.isMember[wall] === 0;
        if (isLoose || world.obstacles[wall].distanceTo(world, wall, sweep) >= sweep.radius) continue;
        links.push(slot);
        links.push(wall);
      }
    }
    this.height = (bottom - top) / tilt;
    this.sortLinks(world);
  }

  /** A sphere reaches as far as its own speed takes it, or as a blow from the fastest would. */
  private measureDiscs(world: BedWorld): void {
    const { store, settings, clock } = world;
    const { path, size, fineRadius } = store;
    this.discs = atLeast(this.discs, size * DISC_STRIDE);
    const { discs } = this;
    let topSpeed = 0;
    for (let slot = store.firstSphere; slot < size; slot++) {
      const at = pathAt(slot);
      if (store.cluster[slot] !== NONE) bringToNow(world, slot);
      const speed = Math.sqrt(path[at + VX] * path[at + VX] + path[at + VY] * path[at + VY]);
      discs[slot * DISC_STRIDE + X] = presentX(world, slot);
      discs[slot * DISC_STRIDE + Y] = presentY(world, slot);
      discs[slot * DISC_STRIDE + DISC_SPEED] = speed;
      if (speed > topSpeed) topSpeed = speed;
    }
    const travel = Math.min(topSpeed * clock.subStep, BED.travel * fineRadius);
    const least = (CONTACT_REACH * fineRadius) / 2 + settings.tilt * clock.subStep * clock.subStep;
    this.margin = travel + least;
    for (let slot = store.firstSphere; slot < size; slot++) {
      const own = Math.min(
        Math.max(discs[slot * DISC_STRIDE + DISC_SPEED] * clock.subStep, BED.blow * travel),
        travel,
      );
      discs[slot * DISC_STRIDE + DISC_RADIUS] = radiusOf(store, slot) + own + least;
    }
  }

  private linkSpheres(world: BedWorld): void {
    const { store } = world;
    const { links, discs, islands } = this;
    const { fixed, cluster } = store;
    const hasClusters = world.clusters.count > 0;
    search.listClosePairs(world, world.searchOptions, this.margin, links);
    islands.reset(store.size);
    const { items, size } = links;
    let kept = 0;
    for (let index = 0; index < size; index += 2) {
      const one = items[index] & INDEX_MASK;
      const other = items[index + 1] & INDEX_MASK;
      const dx = discs[one * DISC_STRIDE + X] - discs[other * DISC_STRIDE + X];
      const dy = discs[one * DISC_STRIDE + Y] - discs[other * DISC_STRIDE + Y];
      const reach = discs[one * DISC_STRIDE + DISC_RADIUS] + discs[other * DISC_STRIDE + DISC_RADIUS];
      // Which pairs are close cannot be guessed, so it is not left to a branch.
      const low = one + (other - one) * +(other < one);
      items[kept] = low;
      items[kept + 1] = one + other - low;
      kept += 2 * +(dx * dx + dy * dy < reach * reach);
    }
    links.size = 0;
    for (let index = 0; index < kept; index += 2) {
      const one = items[index];
      const other = items[index + 1];
      const movesOne = hasClusters ? isMovable(store, one) : fixed[one] === 0;
      const movesOther = hasClusters ? isMovable(store, other) : fixed[other] === 0;
      if (
        !(movesOne || movesOther) ||
        (hasClusters && cluster[one] !== NONE && cluster[one] === cluster[other])
      )
        continue;
      if (movesOne && movesOther) islands.join(one, other);
      items[links.size++] = movesOne ? one : other;
      items[links.size++] = movesOne ? other : one;
    }
    for (let slot = store.firstSphere; hasClusters && slot < store.size; slot++)
      islands.join(slot, leaderOf(world, slot));
  }

  private linkPistons(world: BedWorld): void {
    const { store, walls, clock } = world;
    const { discs } = this;
    for (let index = 0; index < walls.pistons.length; index++) {
      const wall = walls.pistons[index];
      const piston = slidingPistonAt(world, wall);
      if (piston === null || store.removed[wall]) continue;
      const travel = this.margin + Math.abs(piston.speedOf(world, wall)) * clock.subStep;
      for (let slot = store.firstSphere; slot < store.size; slot++) {
        sweep.x = discs[slot * DISC_STRIDE + X];
        sweep.y = discs[slot * DISC_STRIDE + Y];
        const isClose =
          piston.distanceTo(world, wall, sweep) < discs[slot * DISC_STRIDE + DISC_RADIUS] + travel;
        if (isClose && isMovable(store, slot)) this.islands.join(wall, slot);
      }
    }
  }

  private choose(world: BedWorld): void {
    const { store } = world;
    const { islands, slots, discs } = this;
    this.weights = atLeast(this.weights, store.size).fill(0, 0, store.size);
    this.isMember = atLeast(this.isMember, store.size).fill(0, 0, store.size);
    const { weights, isMember } = this;
    const enough = BED.shareInIsland * world.bed.fewest;
    for (let slot = store.firstSphere; slot < store.size; slot++)
      weights[islands.find(slot)] += weightOf(store, slot);
    slots.size = this.topSpeed = 0;
    this.holdAll = this.areLossless = true;
    for (let slot = 0; slot < store.size; slot++) {
      if (!isMovable(store, slot)) continue;
      if (weights[islands.find(slot)] < enough) {
        this.holdAll = false;
        continue;
      }
      slots.push(slot);
      isMember[slot] = 1;
      const piston = pistonAt(world, slot);
      const speed =
        piston === null ? discs[slot * DISC_STRIDE + DISC_SPEED] : Math.abs(piston.speedOf(world, slot));
      if (speed > this.topSpeed) this.topSpeed = speed;
      this.areLossless &&= piston !== null || isLossless(store, slot);
    }
  }

  /** A row is only as stiff as its lighter body allows, so far heavier bodies would sink in. Specks do not count. */
  private haveLikeMasses(store: Store): boolean {
    const { items, size } = this.slots;
    let heaviest = 0;
    let light = 0;
    for (let index = 0; index < size; index++) heaviest = Math.max(heaviest, massOf(store, items[index]));
    let sum = 0;
    let sumOfInverses = 0;
    for (let index = 0; index < size; index++) {
      const mass = massOf(store, items[index]);
      if (BED.massRatio * mass < heaviest) light++;
      else sumOfInverses += 1 / mass;
      sum += mass;
    }
    this.massSpread = Math.max(1, (sum * sumOfInverses) / (size * size));
    return light <= SPECKS.share * size;
  }

  /** Fills `pairs` from the members' links, in an order that owes nothing to the search. */
  private sortLinks({ store, contacts }: BedWorld): void {
    const { pairs, isMember } = this;
    const { items, size } = this.links;
    this.starts = atLeast(this.starts, store.size + 2).fill(0, 0, store.size + 2);
    this.partners = atLeast(this.partners, size >> 1);
    const { starts, partners } = this;
    for (let index = 0; index < size; index += 2) starts[items[index] + 2]++;
    for (let slot = 0; slot < store.size; slot++) starts[slot + 2] += starts[slot + 1];
    for (let index = 0; index < size; index += 2) partners[starts[items[index] + 1]++] = items[index + 1];
    const old = contacts.list;
    pairs.size = 0;
    for (let slot = store.firstSphere, earlier = 0; slot < store.size; slot++) {
      if (isMember[slot] === 0) continue;
      const first = starts[slot];
      const end = starts[slot + 1];
      sortShortRun(partners, first, end);
      for (let at = first; at < end; at++) {
        if (at > first && partners[at] === partners[at - 1]) continue;
        earlier = old.seek(earlier, slot, partners[at]);
        pairs.add(slot, partners[at], old, old.match(earlier, slot, partners[at]));
      }
    }
  }
}
