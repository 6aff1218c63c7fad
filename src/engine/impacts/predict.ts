import type { Cluster } from '../clusters/cluster.ts';
import { areHeldApart, hasLinks } from '../links/links.ts';
import { search } from '../search/search.ts';
import { Span } from '../search/span.ts';
import { findImpact, smallerRadius } from '../shapes/pairs.ts';
import { Touch } from '../shapes/shape.ts';
import {
  BEDDED,
  CLOCK,
  isInBed,
  isMovable,
  NONE,
  pathAt,
  RADIUS,
  RAIL_COUNT,
  VX,
  VY,
  X,
  Y,
} from '../store/store.ts';
import { FREE } from '../store/support.ts';
import {
  CLOCK_ROUNDING,
  LONGEST_TIE,
  RATTLE,
  SHORTEST_LOOK,
  SHORTEST_LOOK_AT_WALLS,
  TIE_GAP,
} from '../tuning.ts';
import { isApproaching, isLasting, restitutionOf } from './laws.ts';
import {
  type FurnishedBodies,
  hasParts,
  predictParts,
  predictPartsInLanes,
  predictPiston,
} from './predict-parts.ts';
import { Due, HIT, LOOK, POSE, queue } from './queue.ts';
import { isPastShare } from './work-bound.ts';

// The narrow phase: exact times of impact for what the search lists, into the queue.

const touch = new Touch();
const due = new Due();
const look = new Span();

/**
 * Elastic spheres that fit exactly from rail to rail would pass a blow to and fro without end, at one instant, and
 * the jam would take the energy of the whole heap. So their hits come a little late, until the row has buckled.
 */
function makeRoomToRattle(bodies: FurnishedBodies, slot: number, other: number): void {
  const { store, clock } = bodies;
  if (bodies.settings.tilt === 0 || touch.time > clock.now || restitutionOf(bodies, slot, other) < 1) return;
  due.time += Math.max(0, RATTLE * smallerRadius(store, slot, other) + touch.gap) / touch.approach;
}

/** Queues the hit of a sphere with another body, if that is within the span, or may be tied with its end. */
function consider(bodies: FurnishedBodies, slot: number, other: number, span: Span): void {
  const { store } = bodies;
  const hasClusters = bodies.clusters.list.length > 0;
  if (hasClusters && store.cluster[slot] !== NONE && store.cluster[slot] === store.cluster[other]) return;
  const hasSupport = store.mayHaveSupport && (store.support[slot] | store.support[other]) !== FREE;
  if (hasSupport && isInBed(store, slot, other)) return;
  if (!findImpact(bodies, slot, other, hasSupport, touch) || touch.time > span.to + LONGEST_TIE) return;
  if ((hasSupport && isLasting(bodies, slot, other, touch)) || !isApproaching(bodies, slot, other, touch, 1))
    return;
  if (hasLinks(bodies) && areHeldApart(bodies, slot, other)) return;
  due.time = touch.time;
  if (hasSupport && (isPastShare(store, slot) || isPastShare(store, other)))
    makeRoomToRattle(bodies, slot, other);
  if (due.time < search.window.from) due.time = search.window.from;
  // The lower id comes first. Which that is cannot be guessed, so it is not left to a branch.
  const a = slot + (other - slot) * +(store.id[other] < store.id[slot]);
  queue.add(HIT, a, slot + other - a, due);
}

/** Whether a queued hit is due at the start of a span, but for rounding. Sphere a has the lower id. */
export function isTied(bodies: FurnishedBodies, a: number, b: number, span: Span): boolean {
  const { path } = bodies.store;
  const size = Math.abs(path[pathAt(a) + X]) + Math.abs(path[pathAt(a) + Y]) + path[pathAt(a) + RADIUS];
  findImpact(bodies, a, b, false, touch);
  return touch.time - span.from <= (TIE_GAP * size) / touch.approach + CLOCK_ROUNDING * touch.time;
}

/** Considers the first `count` that the search has found, but for the sphere itself and one other. */
function considerFound(bodies: FurnishedBodies, slot: number, but: number, count: number, span: Span): void {
  const { found } = search;
  for (let index = 0; index < count; index++) {
    const other = found[index];
    if (other !== slot && other !== but) consider(bodies, slot, other, span);
  }
}

/** Looks as far ahead as `look` says, and has the sphere look again there if the window goes on. */
function lookAhead(bodies: FurnishedBodies, slot: number): void {
  considerFound(bodies, slot, NONE, search.findApproaching(bodies, slot, look), look);
  if (hasParts(bodies)) predictParts(bodies, slot, look);
  if (look.to === search.window.to) return;
  due.time = look.to;
  queue.add(LOOK, slot, slot, due);
}

/**
 * Queues a sphere's hits in the rest of the window. A fast one will likely be hit soon, and looks less far.
 */
function predict(bodies: FurnishedBodies, slot: number, rest: Span): void {
  look.from = rest.from;
  look.to = rest.to;
  if (!search.isRegular(slot)) {
    const { path } = bodies.store;
    const at = pathAt(slot);
    const distance =
      search.gridCount > 0
        ? SHORTEST_LOOK * Math.max(search.grids[0].cellSize, path[at + RADIUS])
        : SHORTEST_LOOK_AT_WALLS * Math.max(bodies.walls.grid.cellSize, path[at + RADIUS]);
    const end = rest.from + distance / Math.max(Math.abs(path[at + VX]), Math.abs(path[at + VY]));
    if (end > rest.from && end < rest.to) look.to = end;
  }
  lookAhead(bodies, slot);
}

/**
 * Cancels a sphere's events, and queues those of its new path. `next` is a sphere that this will be done for
 * afterwards, which then finds the pair of them, or NONE.
 */
export function predictAnew(bodies: FurnishedBodies, slot: number, next: number, rest: Span): void {
  queue.cancel(slot);
  const count = search.updateAndFind(bodies, slot, rest, false);
  if (count >= 0) {
    considerFound(bodies, slot, next, count, rest);
    if (hasParts(bodies)) predictParts(bodies, slot, rest);
    return;
  }
  search.update(bodies, slot, rest);
  if (!search.isStale) predict(bodies, slot, rest);
}

/** Handles a LOOK event. Each look goes twice as far as the sphere has come. */
export function lookAgain(bodies: FurnishedBodies, event: number): void {
  const slot = queue.firstOf(event);
  const since = Math.max(search.window.from, bodies.store.path[pathAt(slot) + CLOCK]);
  look.from = queue.timeOf(event);
  look.to = look.from + 2 * (look.from - since);
  if (!(look.to > look.from && look.to < search.window.to)) look.to = search.window.to;
  lookAhead(bodies, slot);
}

/** Has a cluster posed when its members' paths will have strayed, if that is in this window. */
export function schedulePose(cluster: Cluster): void {
  if (!(cluster.poseDue <= search.window.to)) return;
  due.time = Math.max(cluster.poseDue, search.window.from);
  queue.add(POSE, cluster.members[0], cluster.members[0], due);
}

function predictRegularPairs(bodies: FurnishedBodies): void {
  const { filter, window } = search;
  const { found, partners, answers } = filter.lanes;
  const grid = search.grids[0];
  const end = grid.endLane;
  for (let lane = 0; lane < end; lane = answers[0]) {
    const count = filter.findPairs(lane, end, grid.columns);
    for (let pair = 0; pair < count; pair++) {
      consider(bodies, partners[pair], found[pair], window);
    }
  }
  const { items, size } = search.byRail;
  for (let index = 0; index < size; index++) {
    for (let rail = 0; rail < RAIL_COUNT; rail++) consider(bodies, items[index], rail, window);
  }
  predictPartsInLanes(bodies, end);
}

/** Opens the queue with all that the present paths lead to in the window. */
export function predictAll(bodies: FurnishedBodies, isMostlyBed: boolean): void {
  const { store } = bodies;
  queue.open(store, search.window, queue.size);
  if (isMostlyBed) {
    for (let slot = store.firstSphere; slot < store.size; slot++) {
      if (store.activity[slot] !== BEDDED && isMovable(store, slot)) predict(bodies, slot, search.window);
    }
  } else {
    if (search.gridCount > 0) predictRegularPairs(bodies);
    const slots = search.filter.lanes.slot;
    for (let lane = search.firstOutlier; lane < search.laneCount; lane++)
      predict(bodies, slots[lane], search.window);
  }
  const { pistons } = bodies.walls;
  for (let index = 0; index < pistons.length; index++) predictPiston(bodies, pistons[index], search.window);
  const { list } = bodies.clusters;
  for (let index = 0; index < list.length; index++) {
    const cluster = list[index];
    if (cluster === null) continue;
    cluster.firstMoved = cluster.members.length;
    schedulePose(cluster);
  }
}
