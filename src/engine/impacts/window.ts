import { clusterOf, movingClusterOf } from '../clusters/clusters.ts';
import { pose } from '../clusters/motion.ts';
import { search } from '../search/search.ts';
import { Span } from '../search/span.ts';
import { measureTouch } from '../shapes/pairs.ts';
import { pistonAt } from '../shapes/piston.ts';
import { solver } from '../solver/solver.ts';
import { atLeast, IntList } from '../store/arrays.ts';
import { BEDDED, isMovable, isObstacle, NONE, type Store } from '../store/store.ts';
import { LONGEST_TIE, MOST_EVENTS_QUEUED, WORK } from '../tuning.ts';
import { leaveTable } from './exits.ts';
import { following, noteTurn } from './follower.ts';
import { COLLISION, type Hit, HitList } from './hit.ts';
import { isApproaching } from './laws.ts';
import { linkage } from './linkage.ts';
import { hitLog } from './log.ts';
import { isTied, lookAgain, predictAnew, schedulePose } from './predict.ts';
import { predictPiston } from './predict-parts.ts';
import { EXIT, HIT, LOOK, queue, STOP } from './queue.ts';
import { type CollidingBodies, resolveIfLone } from './resolve.ts';
import { seatPiston, unseatIfPushed } from './stops.ts';
import { resolveWave } from './ties.ts';
import { park, payForEvent } from './work-bound.ts';

// How a window ends.
export const FINISHED = 0;
/** The search or the queue is full. The next window goes on from the present instant. */
export const FULL = 1;
/** Just after a collision or out of work, as the caller asked; or just before a sphere meets the bed. */
export const STOPPED = 2;

/** When a step has to stop before its time. */
export class Stop {
  atCollision = false;
  /** In hits, or what takes as long. It depends on the physics alone, so a stop falls alike on every run. */
  workLeft = Infinity;
}

/** The hits of the last instant. */
export const wave: HitList = new HitList();
/** The spheres to which it gave new paths, and by slot, 1 for those. */
const moved = new IntList();
let isListed = new Uint8Array(0);
const rest = new Span();

function meetsBed({ mayHaveSupport, activity }: Store, event: number): boolean {
  return (
    mayHaveSupport &&
    (activity[queue.firstOf(event)] === BEDDED || activity[queue.secondOf(event)] === BEDDED)
  );
}

/** Adds a hit to the wave, unless it turns out not to approach. That changes nothing. */
function takeHit(bodies: CollidingBodies, event: number): void {
  const a = queue.firstOf(event);
  const b = queue.secondOf(event);
  const hit = wave.add(a, b);
  bodies.clock.now = hit.time = queue.timeOf(event);
  const piston = pistonAt(bodies, b);
  const { table } = bodies.links;
  hit.isCoupled =
    piston !== null ||
    (table.count > 0 && (table.endOf(a) & table.endOf(b)) !== NONE) ||
    (bodies.clusters.list.length > 0 && (bodies.store.cluster[a] & bodies.store.cluster[b]) !== NONE);
  measureTouch(bodies, a, b, hit);
  // Half the threshold of prediction, so that rounding cannot lose a hit between the two.
  if (!isApproaching(bodies, a, b, hit, 2)) wave.size--;
  else if (piston !== null) unseatIfPushed(bodies, piston, hit);
}

/** Whether the next event, if there is one, is close enough to be tied with the present one. */
function isNextClose(): boolean {
  const event = queue.peek();
  return event !== NONE && queue.timeOf(event) - rest.from <= LONGEST_TIE;
}

/** Adds to the wave the hits that are due with its first. One may have been queued twice. */
function takeTiedHits(bodies: CollidingBodies): void {
  while (isNextClose()) {
    const event = queue.peek();
    const kind = queue.isCancelled(event) ? NONE : queue.kindOf(event);
    const a = queue.firstOf(event);
    const b = queue.secondOf(event);
    if (kind === HIT ? queue.timeOf(event) > rest.from && !isTied(bodies, a, b, rest) : kind > LOOK) break;
    if (kind === HIT && meetsBed(bodies.store, event)) break;
    queue.drop();
    const last = wave.items[wave.size - 1];
    if (kind === LOOK) lookAgain(bodies, event);
    else if (kind === HIT && (last.a !== a || last.b !== b)) takeHit(bodies, event);
  }
  bodies.clock.now = rest.from;
}

function list(slot: number): void {
  if (isListed[slot] === 0) moved.push(slot);
  isListed[slot] = 1;
}

/** Lists a sphere that was in an event, and those of its cluster that were moved with it. */
function listMoved(bodies: CollidingBodies, slot: number, stop: Stop): void {
  const cluster = clusterOf(bodies, slot);
  if (isMovable(bodies.store, slot)) list(slot);
  if (cluster === null) return;
  const { members } = cluster;
  for (let index = cluster.firstMoved; index < members.length; index++) list(members[index]);
  stop.workLeft -= (members.length - cluster.firstMoved) / 2;
  cluster.firstMoved = members.length;
}

function predictMoved(bodies: CollidingBodies): void {
  const { items, size } = moved;
  const hasClusters = bodies.clusters.list.length > 0;
  moved.size = 0;
  for (let index = 0; index < size; index++) {
    const slot = items[index];
    isListed[slot] = 0;
    if (isObstacle(bodies.store, slot)) {
      predictPiston(bodies, slot, rest);
      continue;
    }
    noteTurn(bodies, slot);
    predictAnew(bodies, slot, index + 1 < size ? items[index + 1] : NONE, rest);
  }
  for (let index = 0, last = NONE; hasClusters && index < size; index++) {
    const cluster = movingClusterOf(bodies, items[index]);
    if (cluster === null || cluster.index === last) continue;
    last = cluster.index;
    schedulePose(cluster);
  }
}

/** False if the cluster has been posed since the event was queued. */
function handlePose(bodies: CollidingBodies, slot: number, stop: Stop): boolean {
  const cluster = movingClusterOf(bodies, slot);
  if (cluster === null || cluster.poseDue > bodies.clock.now) return false;
  if (payForEvent(bodies, slot, slot)) pose(bodies, cluster);
  else park(bodies, slot);
  listMoved(bodies, slot, stop);
  return true;
}

function handleExit(bodies: CollidingBodies, slot: number, stop: Stop): void {
  const cluster = movingClusterOf(bodies, slot);
  const wasLeader = cluster?.members[0] === slot;
  noteTurn(bodies, slot);
  stop.workLeft -= leaveTable(bodies, slot);
  // The cluster's next pose was queued in its leader's name.
  if (wasLeader && !search.isStale) schedulePose(cluster);
}

/** Resolves the wave, foresees what follows from it, and says whether it held a collision. */
function handleWave(bodies: CollidingBodies, stop: Stop): boolean {
  const { visits } = solver;
  resolveWave(bodies, wave, stop.atCollision);
  // A large tie can take as long as thousands of hits, so it is paid for at once.
  stop.workLeft -= WORK.perRowVisit * (solver.visits - visits);
  solver.visits = visits;
  bodies.clock.now = rest.from;
  let hasCollided = false;
  for (let index = 0; index < wave.size; index++) {
    const hit = wave.items[index];
    listMoved(bodies, hit.a, stop);
    listMoved(bodies, hit.b, stop);
    hasCollided ||= hit.outcome === COLLISION;
  }
  while (linkage.moved.size > 0) listMoved(bodies, linkage.moved.items[--linkage.moved.size], stop);
  predictMoved(bodies);
  return hasCollided;
}

/** `predictMoved` for a lone hit, which needs no list. */
function predictPair(bodies: CollidingBodies, hit: Hit): void {
  const { a, b } = hit;
  const next = isObstacle(bodies.store, b) ? NONE : b;
  predictAnew(bodies, a, next, rest);
  if (next !== NONE) predictAnew(bodies, b, NONE, rest);
  if (following.follower === null) return;
  noteTurn(bodies, a);
  if (next !== NONE) noteTurn(bodies, b);
}

/**
 * Handles the queued events, to the end of the window or the sub-step. The clock is left at the last of them.
 */
export function runWindow(bodies: CollidingBodies, stop: Stop): number {
  isListed = atLeast(isListed, bodies.store.size);
  const mostQueued = 4 * queue.size + MOST_EVENTS_QUEUED;
  const end = Math.min(search.window.to, bodies.clock.subStepEnd);
  rest.to = search.window.to;
  for (let event = queue.peek(); event !== NONE && queue.timeOf(event) <= end; event = queue.peek()) {
    queue.drop();
    if (queue.isCancelled(event)) continue;
    const kind = queue.kindOf(event);
    if (kind === LOOK) {
      lookAgain(bodies, event);
      continue;
    }
    bodies.clock.now = rest.from = queue.timeOf(event);
    if (kind === HIT) {
      if (meetsBed(bodies.store, event)) return STOPPED;
      wave.size = 0;
      takeHit(bodies, event);
      if (wave.size === 0) continue;
      if (isNextClose()) takeTiedHits(bodies);
      const hit = wave.items[0];
      if (wave.size === 1 && !stop.atCollision && resolveIfLone(bodies, hit)) predictPair(bodies, hit);
      else if (handleWave(bodies, stop) && stop.atCollision) return STOPPED;
    } else if (kind === STOP) {
      seatPiston(bodies, queue.firstOf(event));
      predictPiston(bodies, queue.firstOf(event), rest);
    } else if (kind === EXIT) handleExit(bodies, queue.firstOf(event), stop);
    else if (handlePose(bodies, queue.firstOf(event), stop)) predictMoved(bodies);
    else continue;
    if (hitLog.size >= stop.workLeft) return STOPPED;
    if (search.isStale || queue.size > mostQueued) return FULL;
  }
  return FINISHED;
}
