import { leaderOf } from '../clusters/clusters.ts';
import { bringToNow } from '../clusters/motion.ts';
import type { ListedPairs } from '../contacts/gather.ts';
import { gatherContacts } from '../contacts/gather.ts';
import { temperatureOf } from '../impacts/heat.ts';
import { search } from '../search/search.ts';
import { Span } from '../search/span.ts';
import { collectWalls } from '../shapes/clearance.ts';
import { smallerRadius } from '../shapes/pairs.ts';
import { type Piston, slidingPistonAt } from '../shapes/piston.ts';
import { Sweep } from '../shapes/places.ts';
import { atLeast, DisjointSets, INDEX_MASK, IntList, ZERO } from '../store/arrays.ts';
import { presentX, presentY } from '../store/paths.ts';
import { isRough } from '../store/spin.ts';
import {
  ASLEEP,
  BEDDED,
  ELASTIC,
  isMovable,
  isObstacle,
  massOf,
  NONE,
  pathAt,
  RADIUS,
  RAIL_COUNT,
  radiusOf,
  type Store,
  VX,
  VY,
  X,
  Y,
} from '../store/store.ts';
import { FREE, RESTING } from '../store/support.ts';
import { BED, CONTACT_REACH, SPECKS, TANGLED } from '../tuning.ts';
import type { BedWorld } from './bed.ts';
import { bedSubStep } from './bed.ts';

// Decides which spheres are in the bed, and lists the pairs of them that may touch in the next sub-step.
//
// Spheres that can reach each other are one island. An island with enough grains that lie on each other or hit often
// is in the bed, with all that is about to fall on it.

// Each long loop ends its function. V8 compiles such a loop in its first call, and what comes after it would then be
// thrown back to the interpreter in every later one.

// A sphere's fields in `discs`: its centre, twice its travel in a sub-step, and its radius.
const DISC_TRAVEL_X = 2;
const DISC_TRAVEL_Y = 3;
const DISC_RADIUS = 4;
const DISC_STRIDE = 5;

const sweep = new Sweep();
const near = new IntList();
const span = new Span();

/** Elastic, smooth spheres lose energy in a bed, so it takes more of them to make one. */
function isLossless(store: Store, slot: number): boolean {
  return store.mode[slot] === ELASTIC && !isRough(store, slot);
}

/** How much a sphere counts toward a bed: at most 1. */
function weightOf(store: Store, slot: number): number {
  if (store.activity[slot] === ASLEEP) return 0;
  if (store.support[slot] >= RESTING) return isLossless(store, slot) ? BED.weightOfElastic : 1;
  return store.eventCount[slot] >= BED.busyEvents && !isLossless(store, slot) ? 1 : 0;
}

function hasEnoughGrains({ store, settings, bed }: BedWorld): boolean {
  if (settings.tilt <= settings.friction || store.count < bed.fewest) return false;
  let weight = 0;
  for (let slot = store.firstSphere; slot < store.size && weight < bed.fewest; slot++)
    weight += weightOf(store, slot);
  return weight >= bed.fewest;
}

/** m/s of the fastest sphere. It brings the clusters' members up to date. */
function topSpeedOf(world: BedWorld): number {
  const { path, cluster, firstSphere, size } = world.store;
  let top = 0;
  for (let slot = firstSphere; slot < size; slot++) {
    const at = pathAt(slot);
    if (cluster[slot] !== NONE) bringToNow(world, slot);
    const square = path[at + VX] * path[at + VX] + path[at + VY] * path[at + VY];
    if (square > top * top) top = Math.sqrt(square);
  }
  return top;
}

class Listing implements ListedPairs {
  isMember = new Uint8Array(0);
  starts = new Int32Array(0);
  partners = new Int32Array(0);

  /** A pair is listed if its gap will be less than the skin, and is in one island if less than the reach. */
  private skin = ZERO;
  private reach = ZERO;
  private discs = new Float64Array(0);
  /** By the slot that names an island. */
  private weights = new Float64Array(0);
  private readonly islands = new DisjointSets();
  /** Two slots for each pair, in no set order. The first is a sphere that can move. */
  private readonly pairs = new IntList();
  /** The pistons that may meet a sphere that is stuck to a peg. The kernel has no row for such a pair. */
  private readonly blocked = new IntList();
  private readonly halfSorted = new IntList();

  /** Fills the bed's members, and the pairs. Null if there is no bed. If it uses the search, it leaves it open. */
  find(world: BedWorld): ListedPairs | null {
    const { bed, store } = world;
    bed.members.size = 0;
    if (!hasEnoughGrains(world)) {
      bed.topSpeed = 0;
      return null;
    }
    this.chooseSkin(world);
    this.measureDiscs(world);
    search.listClosePairs(world, world.searchOptions, span, this.reach / 2, this.pairs);
    this.pairs.size = this.pairSpheres(world);
    if (world.clusters.count > 0) this.joinClusters(world);
    this.joinPistons(world);
    this.chooseMembers(world);
    weighMembers(world);
    const mostSteps = Math.min(Math.max(bed.members.size, BED.fewest), BED.mostStepsForMasses);
    if (Math.sqrt(bed.massSpread) > mostSteps || this.hasBlockedMember()) bed.members.size = 0;
    if (bed.members.size === 0) return null;
    bed.height = this.listWalls(world);
    if (world.walls.mayBeHeated && this.isOnHeatedWall(world)) bed.members.size = 0;
    if (bed.members.size === 0) return null;
    this.sortPairs(store);
    return this;
  }

  /** The skin is what a blow from the fastest sphere could close. A calm bed gets more, so that its list lasts. */
  private chooseSkin(world: BedWorld): void {
    const { store, settings, clock, bed } = world;
    const { fineRadius } = store;
    const seconds = Math.min(bedSubStep(world), (BED.travel * fineRadius) / Math.abs(bed.topSpeed));
    const travel = Math.min(topSpeedOf(world) * seconds, BED.travel * fineRadius);
    const needed = BED.blow * travel + CONTACT_REACH * fineRadius + settings.tilt * seconds * seconds;
    this.skin = Math.max(needed, BED.leastSkin * fineRadius);
    this.reach = this.skin + BED.reach * travel;
    bed.horizon = seconds;
    bed.leeway = this.skin - needed;
    bed.farthest = Math.max(1.5 * travel, this.skin) + fineRadius / 4;
    span.from = clock.now;
    span.to = clock.now + seconds;
  }

  private measureDiscs(world: BedWorld): void {
    const { store } = world;
    const { path, size } = store;
    this.discs = atLeast(this.discs, size * DISC_STRIDE);
    const { discs } = this;
    const twice = 2 * world.bed.horizon;
    for (let slot = store.firstSphere; slot < size; slot++) {
      const at = pathAt(slot);
      const disc = (slot & INDEX_MASK) * DISC_STRIDE;
      discs[disc + X] = presentX(world, slot);
      discs[disc + Y] = presentY(world, slot);
      discs[disc + DISC_TRAVEL_X] = twice * path[at + VX];
      discs[disc + DISC_TRAVEL_Y] = twice * path[at + VY];
      discs[disc + DISC_RADIUS] = path[at + RADIUS];
    }
  }

  /** Repeats the search's test in double precision, so that nothing about the search shows in a result. Returns the new size of `pairs`. */
  private pairSpheres(world: BedWorld): number {
    const { store } = world;
    const { discs, pairs, islands, skin, reach } = this;
    const { fixed, cluster } = store;
    const { items, size } = pairs;
    const hasClusters = world.clusters.count > 0;
    let kept = 0;
    islands.reset(store.size);
    for (let index = 0; index < size; index += 2) {
      const one = items[index] & INDEX_MASK;
      const other = items[index + 1] & INDEX_MASK;
      const a = one * DISC_STRIDE;
      const b = other * DISC_STRIDE;
      const dx = discs[a + X] - discs[b + X];
      const dy = discs[a + Y] - discs[b + Y];
      const farX = dx + (discs[a + DISC_TRAVEL_X] - discs[b + DISC_TRAVEL_X]);
      const farY = dy + (discs[a + DISC_TRAVEL_Y] - discs[b + DISC_TRAVEL_Y]);
      const square = dx * farX + dy * farY;
      const radii = discs[a + DISC_RADIUS] + discs[b + DISC_RADIUS];
      const movesOne = hasClusters ? isMovable(store, one) : fixed[one] === 0;
      const movesOther = hasClusters ? isMovable(store, other) : fixed[other] === 0;
      // Which slot is the lower cannot be guessed, so it is not left to a branch.
      let first = one + (other - one) * +(other < one);
      if (!movesOne || !movesOther) {
        if (!(movesOne || movesOther)) continue;
        first = movesOne ? one : other;
      } else if (square < (radii + reach) * (radii + reach)) islands.join(one, other);
      if (hasClusters && cluster[one] !== NONE && cluster[one] === cluster[other]) {
        const nearest = radii - TANGLED * smallerRadius(store, one, other);
        if (dx * dx + dy * dy < nearest * nearest) world.clusters.tangled.push(first);
        continue;
      }
      items[kept] = first;
      items[kept + 1] = one + other - first;
      kept += 2 * +(square < (radii + skin) * (radii + skin));
    }
    return kept;
  }

  private joinClusters(world: BedWorld): void {
    const { firstSphere, size } = world.store;
    for (let slot = firstSphere; slot < size; slot++) this.islands.join(slot, leaderOf(world, slot));
  }

  private joinPistons(world: BedWorld): void {
    const { store, walls, bed } = world;
    this.blocked.size = 0;
    for (let index = 0; index < walls.pistons.length; index++) {
      const wall = walls.pistons[index];
      const piston = slidingPistonAt(world, wall);
      if (piston === null || store.removed[wall]) continue;
      const reach = bed.farthest + Math.abs(piston.speedOf(world, wall)) * bedSubStep(world);
      for (let slot = store.firstSphere; slot < store.size; slot++) {
        sweep.x = presentX(world, slot);
        sweep.y = presentY(world, slot);
        const isClose = piston.distanceTo(world, wall, sweep) < radiusOf(store, slot) + reach;
        if (isClose && isMovable(store, slot)) this.islands.join(wall, slot);
        else if (isClose && !store.fixed[slot]) this.blocked.push(wall);
      }
    }
  }

  private hasBlockedMember(): boolean {
    const { items, size } = this.blocked;
    return items.subarray(0, size).some((piston) => this.isMember[piston] === 1);
  }

  /** A heated wall sends spheres back only in events. */
  private isOnHeatedWall(world: BedWorld): boolean {
    const { items, size } = this.pairs;
    for (let index = 0; index < size; index += 2) {
      if (!Number.isNaN(temperatureOf(world, items[index], items[index + 1]))) return true;
    }
    return false;
  }

  private chooseMembers(world: BedWorld): void {
    const { store, bed } = world;
    const { size } = store;
    this.weights = atLeast(this.weights, size).fill(0, 0, size);
    this.isMember = atLeast(this.isMember, size).fill(0, 0, size);
    const { weights, isMember } = this;
    const islandOf = this.islands.names(size);
    const enough = BED.shareInIsland * bed.fewest;
    for (let slot = store.firstSphere; slot < size; slot++) {
      if (weights[islandOf[slot]] < enough) weights[islandOf[slot]] += weightOf(store, slot);
    }
    // The kernel has no rows for links.
    for (const slot of world.links.table.slots) if (slot !== NONE) weights[islandOf[slot]] = 0;
    bed.isLossless = true;
    for (let slot = 0; slot < size; slot++) {
      if (weights[islandOf[slot]] < enough || !isMovable(store, slot)) continue;
      bed.members.push(slot);
      isMember[slot] = 1;
      bed.isLossless &&= isObstacle(store, slot) || isLossless(store, slot);
    }
  }

  /** Adds the members' rails and walls to the pairs, and returns the bed's height. */
  private listWalls(world: BedWorld): number {
    const { store, bed } = world;
    const { pairs, discs } = this;
    const { halfWidth, halfHeight, gravityX, gravityY, tilt } = world.settings;
    const { items, size } = bed.members;
    const hasWalls = world.walls.exist;
    // `farthest` is along each axis.
    const reach = 1.5 * bed.farthest;
    let top = Infinity;
    let bottom = -Infinity;
    for (let index = 0; index < size; index++) {
      const slot = items[index];
      if (isObstacle(store, slot)) continue;
      sweep.x = discs[slot * DISC_STRIDE + X];
      sweep.y = discs[slot * DISC_STRIDE + Y];
      sweep.radius = discs[slot * DISC_STRIDE + DISC_RADIUS] + reach;
      const descent = (gravityX * sweep.x + gravityY * sweep.y) / tilt;
      if (descent < top) top = descent;
      if (descent > bottom) bottom = descent;
      near.size = 0;
      if (hasWalls) collectWalls(world, sweep, near);
      if (Math.abs(sweep.x) + sweep.radius > halfWidth || Math.abs(sweep.y) + sweep.radius > halfHeight) {
        for (let rail = 0; rail < RAIL_COUNT; rail++) if (!store.removed[rail]) near.push(rail);
      }
      for (let at = 0; at < near.size; at++) {
        const wall = near.items[at];
        const isLoose = isMovable(store, wall) && this.isMember[wall] === 0;
        if (isLoose || world.obstacles[wall].distanceTo(world, wall, sweep) >= sweep.radius) continue;
        pairs.push(slot);
        pairs.push(wall);
      }
    }
    return bottom - top;
  }

  /** Two counting sorts, by the second slot and then by the first, give an order that owes nothing to the search. */
  private sortPairs({ size: slots }: Store): void {
    const { items, size } = this.pairs;
    this.halfSorted.items = atLeast(this.halfSorted.items, size);
    this.partners = atLeast(this.partners, size >> 1);
    const half = this.halfSorted.items;
    const { partners } = this;
    let starts = this.countSlots(items, 1, slots);
    for (let index = 0; index < size; index += 2) {
      const to = 2 * starts[items[index + 1] + 1]++;
      half[to] = items[index];
      half[to + 1] = items[index + 1];
    }
    starts = this.countSlots(half, 0, slots);
    for (let index = 0; index < size; index += 2) partners[starts[half[index] + 1]++] = half[index + 1];
  }

  /** Fills `starts`, one place up, with where the pairs go that have each slot on one side. */
  private countSlots(pairs: Int32Array, side: number, slots: number): Int32Array {
    this.starts = atLeast(this.starts, slots + 2).fill(0, 0, slots + 2);
    const { starts } = this;
    for (let index = side, end = this.pairs.size; index < end; index += 2) starts[pairs[index] + 2]++;
    for (let slot = 0; slot < slots; slot++) starts[slot + 2] += starts[slot + 1];
    return starts;
  }
}

function countLighter({ store, bed }: BedWorld, mass: number): number {
  const { items, size } = bed.members;
  let count = 0;
  for (let index = 0; index < size; index++) count += +(massOf(store, items[index]) < mass);
  return count;
}

/** A row is only as stiff as its lighter body allows, so unlike masses need more small steps. Specks do not count. */
function weighMembers(world: BedWorld): void {
  const { store, bed } = world;
  const { items, size } = bed.members;
  let heaviest = 0;
  for (let index = 0; index < size; index++) heaviest = Math.max(heaviest, massOf(store, items[index]));
  let lightest = heaviest / SPECKS.lighter;
  while (countLighter(world, lightest) > SPECKS.share * size) lightest /= SPECKS.lighter;
  let sum = 0;
  let sumOfInverses = 0;
  let heaviestSphere = 0;
  for (let index = 0; index < size; index++) {
    const mass = massOf(store, items[index]);
    if (mass > heaviestSphere && !isObstacle(store, items[index])) heaviestSphere = mass;
    if (mass >= lightest) sumOfInverses += 1 / mass;
    sum += mass;
  }
  bed.mass = sum;
  // A piston lies on many grains, but a sphere on few.
  const load = Math.max(sum, (size * heaviestSphere) / BED.borne);
  bed.massSpread = size > 0 ? Math.max(1, (load * sumOfInverses) / (size * size)) : 1;
}

const listing = new Listing();

function hasSupportOutside({ support, activity, firstSphere, size }: Store): boolean {
  for (let slot = firstSphere; slot < size; slot++)
    if (activity[slot] !== BEDDED && support[slot] !== FREE) return true;
  return false;
}

/** A piston on a stop is as a fixed wall, so one that comes to a stop or leaves it changes who is in the bed. */
function noteReseatedPistons({ walls, obstacles, bed }: BedWorld): void {
  for (let index = 0; index < walls.pistons.length; index++) {
    const piston = obstacles[walls.pistons[index]] as Piston;
    bed.isStale ||= piston.isReseated;
    piston.isReseated = false;
  }
}

/** Lists the contacts anew, and with them the bed's members if a bed is allowed. */
export function listContacts(world: BedWorld, allowsBed: boolean): void {
  const { bed } = world;
  if (!allowsBed) bed.members.size = 0;
  noteReseatedPistons(world);
  const isKept = bed.members.size > 0 && !bed.isStale;
  // A piston that is shoved needs the search.
  if (isKept && world.walls.pistons.length === 0 && !hasSupportOutside(world.store)) return;
  const listed = allowsBed && !isKept ? listing.find(world) : null;
  if (search.isStale) search.openInstant(world, world.searchOptions, null);
  gatherContacts(world, listed, isKept);
  bed.isStale = false;
}
