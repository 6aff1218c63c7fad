import { findNearPiece, pieceCount } from '../search/near-piston.ts';
import { search } from '../search/search.ts';
import type { Span } from '../search/span.ts';
import { collectWalls } from '../shapes/clearance.ts';
import { type Piston, pistonAt } from '../shapes/piston.ts';
import { Sweep } from '../shapes/places.ts';
import { Touch } from '../shapes/shape.ts';
import { IntList } from '../store/arrays.ts';
import {
  ASLEEP,
  BEDDED,
  CLOCK,
  isInBed,
  isMovable,
  pathAt,
  RADIUS,
  radiusOf,
  VX,
  VY,
  X,
  Y,
} from '../store/store.ts';
import { pairSupport, RESTING } from '../store/support.ts';
import {
  CLOCK_ROUNDING,
  DEEPEST_LASTING,
  LONGEST_TIE,
  NOTICEABLE_OVERLAP,
  PLACE_ROUNDING,
} from '../tuning.ts';
import { findWayOut, hasExits, type PocketedBodies } from './exits.ts';
import { isApproaching, isLasting, isWhirling, type SupportedBodies, slidingSpeed } from './laws.ts';
import { Due, EXIT, HIT, queue, STOP } from './queue.ts';

// The narrow phase for walls, pistons, pockets and open sides.

export interface FurnishedBodies extends SupportedBodies, PocketedBodies {}

const touch = new Touch();
const due = new Due();
const sweep = new Sweep();
const near = new IntList();

export function hasParts(bodies: FurnishedBodies): boolean {
  return bodies.walls.exist || hasExits(bodies);
}

/**
 * Whether the hit in `touch` can be left to the contact solver. A wall may be thin, so that also goes by how
 * deep the sphere would be at the end of the sub-step. In a hollow, the approach grows until then.
 */
function isLeftToSolver(bodies: FurnishedBodies, slot: number, wall: number): boolean {
  const { store, clock } = bodies;
  if (pairSupport(store, slot, wall) < RESTING || isWhirling(bodies, slot, touch)) return false;
  // The solver has no rows for these, and only a piston can come at them.
  if (store.activity[slot] === ASLEEP || !isMovable(store, slot)) return false;
  const radius = radiusOf(store, slot);
  const left = Math.max(0, clock.subStepEnd - touch.time);
  const slid = slidingSpeed(store, slot, touch) * left;
  const sinking = touch.approach * left - (Math.min(touch.curvature, 0) * slid * slid) / 2;
  if (sinking - touch.gap > DEEPEST_LASTING * radius) return false;
  if (touch.curvature >= 0) return isLasting(bodies, slot, wall, touch);
  // The chord of a sphere that slides round a hollow ends on the wall again, with an approach that is no hit.
  if (sinking <= NOTICEABLE_OVERLAP * radius) return true;
  const { approach } = touch;
  touch.approach = sinking / clock.subStep;
  const isSlow = isLasting(bodies, slot, wall, touch);
  touch.approach = approach;
  return isSlow;
}

function considerWall(bodies: FurnishedBodies, slot: number, wall: number, span: Span): void {
  if (bodies.store.fixed[slot] || isInBed(bodies.store, slot, wall)) return;
  if (!bodies.obstacles[wall].findImpact(bodies, slot, wall, true, touch)) return;
  if (touch.time > span.to + LONGEST_TIE || !isApproaching(bodies, slot, wall, touch, 1)) return;
  if (isLeftToSolver(bodies, slot, wall)) return;
  due.time = Math.max(touch.time, search.window.from);
  queue.add(HIT, slot, wall, due);
}

/** Considers the walls in `near`, and the ways out that reach into `sweep`. */
function considerNear(bodies: FurnishedBodies, slot: number, span: Span, withExits: boolean): void {
  for (let index = 0; index < near.size; index++) considerWall(bodies, slot, near.items[index], span);
  if (!withExits || bodies.store.activity[slot] === BEDDED) return;
  const { time } = findWayOut(bodies, slot, sweep);
  if (!(time <= span.to)) return;
  due.time = Math.max(time, span.from);
  queue.add(EXIT, slot, slot, due);
}

/** Queues what a sphere meets of the parts within a span. */
export function predictParts(bodies: FurnishedBodies, slot: number, span: Span): void {
  const { path } = bodies.store;
  const at = pathAt(slot);
  const lag = (span.from + span.to) / 2 - path[at + CLOCK];
  const halfDuration = (span.to - span.from) / 2 + CLOCK_ROUNDING * span.to;
  sweep.x = path[at + X] + path[at + VX] * lag;
  sweep.y = path[at + Y] + path[at + VY] * lag;
  sweep.halfTravelX = path[at + VX] * halfDuration;
  sweep.halfTravelY = path[at + VY] * halfDuration;
  sweep.radius =
    path[at + RADIUS] + PLACE_ROUNDING * (bodies.settings.halfWidth + bodies.settings.halfHeight);
  sweep.until = span.to + LONGEST_TIE;
  collectWalls(bodies, sweep, near);
  const withExits = hasExits(bodies);
  if (near.size > 0 || withExits) considerNear(bodies, slot, span, withExits);
}

/** The same for the spheres in the lanes up to `end`, for the whole window. Pistons look for their spheres themselves. */
export function predictPartsInLanes(bodies: FurnishedBodies, end: number): void {
  const { x, y, travelX, travelY, radius, slot } = search.filter.lanes;
  const { grid } = bodies.walls;
  const withExits = hasExits(bodies);
  const rounding = PLACE_ROUNDING * (bodies.settings.halfWidth + bodies.settings.halfHeight);
  if (grid.isEmpty && !withExits) return;
  for (let lane = 0; lane < end; lane++) {
    sweep.halfTravelX = travelX[lane] / 2;
    sweep.halfTravelY = travelY[lane] / 2;
    sweep.x = x[lane] + sweep.halfTravelX;
    sweep.y = y[lane] + sweep.halfTravelY;
    sweep.radius = radius[lane] + rounding;
    grid.collect(sweep, near);
    if (near.size > 0 || withExits) considerNear(bodies, slot[lane], search.window, withExits);
  }
}

/** Cancels a piston's events, and queues those of its new path: its hits, and the end of its track. */
export function predictPiston(bodies: FurnishedBodies, slot: number, span: Span): void {
  const { path, removed } = bodies.store;
  const piston = pistonAt(bodies, slot) as Piston;
  const at = pathAt(slot);
  const speed = piston.speedOf(bodies, slot);
  queue.cancel(slot);
  if (speed !== 0 && bodies.store.activity[slot] !== BEDDED) {
    const stop = path[at + CLOCK] + piston.roomToward(bodies, slot, Math.sign(speed)) / Math.abs(speed);
    due.time = Math.max(stop, span.from);
    if (stop <= span.to) queue.add(STOP, slot, slot, due);
  }
  if (removed[slot] || search.isStale) return;
  for (let piece = pieceCount(piston) - 1; piece >= 0; piece--) {
    const count = findNearPiece(bodies, piston, slot, piece, span);
    for (let index = 0; index < count; index++) considerWall(bodies, search.found[index], slot, span);
  }
}
