import { type Bodies, leaderOf, movingClusterOf } from '../clusters/clusters.ts';
import { followCluster } from '../clusters/motion.ts';
import { convertMotion } from '../forces/cloth.ts';
import { hasHands, isHeld } from '../forces/hands.ts';
import { hasLinks } from '../links/links.ts';
import { measureTouch } from '../shapes/pairs.ts';
import { atLeast } from '../store/arrays.ts';
import { catchUp } from '../store/paths.ts';
import {
  AWAKE,
  INVERSE_MASS,
  isMovable,
  isObstacle,
  NONE,
  pathAt,
  RADIUS,
  type Store,
} from '../store/store.ts';
import { PLACED, raiseSupport } from '../store/support.ts';
import { NOTICEABLE_OVERLAP, OWN_SHARE } from '../tuning.ts';
import { noteBefore } from './before.ts';
import { bounce, bounceTogether, exchangeImpulse } from './bounce.ts';
import { type BracedBodies, brace, unbrace } from './brace.ts';
import { copyVelocity, isMeeting, type Meetings } from './classic.ts';
import { rub } from './friction.ts';
import { COLLISION, type Hit } from './hit.ts';
import { areMagnets, frictionOf, isApproaching, sticks } from './laws.ts';
import { linkage } from './linkage.ts';
import { logHit } from './log.ts';
import type { FurnishedBodies } from './predict-parts.ts';
import { dropRepeats } from './repeats.ts';
import { stick } from './stick.ts';
import { type BoundedBodies, park, payForEvent } from './work-bound.ts';

export interface CollidingBodies extends FurnishedBodies, BracedBodies {
  readonly meetings: Meetings;
}

/** The hits of a group that still approach once their bodies are up to date. */
const live: Hit[] = [];
/** By slot: 1 while `convertSpeeds` has done the body that it leads. */
let isConverted = new Uint8Array(0);

function bringAlong(bodies: Bodies, slot: number): void {
  const cluster = movingClusterOf(bodies, slot);
  if (cluster !== null) followCluster(bodies, cluster, slot);
  else if (isMovable(bodies.store, slot)) catchUp(bodies, slot);
}

function bringAllAlong(bodies: Bodies, hits: readonly Hit[], count: number): void {
  for (let index = 0; index < count; index++) {
    bringAlong(bodies, hits[index].a);
    bringAlong(bodies, hits[index].b);
  }
}

/** Under friction, the laws act on true speeds. Each body is converted once, however many hits it is in. */
function convertSpeeds(bodies: Bodies, hits: readonly Hit[], count: number, to: 'true' | 'chord'): void {
  isConverted = atLeast(isConverted, bodies.store.size);
  for (let side = 0; side < 2 * count; side++) {
    const leader = leaderOf(bodies, side & 1 ? hits[side >> 1].b : hits[side >> 1].a);
    if (isConverted[leader] === 0) convertMotion(bodies, leader, to);
    isConverted[leader] = 1;
  }
  for (let index = 0; index < count; index++) {
    isConverted[leaderOf(bodies, hits[index].a)] = isConverted[leaderOf(bodies, hits[index].b)] = 0;
  }
  bringAllAlong(bodies, hits, count);
}

/**
 * Friction can press together the chords of a pair that truly slides. That is stopped, as in a lasting
 * contact.
 */
function partChords(bodies: Bodies, hit: Hit): void {
  const { a, b, approach, change, impulse, normalX, normalY } = hit;
  measureTouch(bodies, a, b, hit);
  const isOneBody = leaderOf(bodies, a) === leaderOf(bodies, b);
  if (!isOneBody && isApproaching(bodies, a, b, hit, 2)) {
    hit.change = hit.approach;
    exchangeImpulse(bodies, hit);
    bringAlong(bodies, a);
    bringAlong(bodies, b);
  }
  hit.approach = approach;
  hit.change = change;
  if (impulse === 0 || (hit.normalX === normalX && hit.normalY === normalY)) return;
  // A hit that grazes has had its normal turned, so the two impulses add as vectors.
  const sumX = impulse * normalX + (hit.impulse - impulse) * hit.normalX;
  const sumY = impulse * normalY + (hit.impulse - impulse) * hit.normalY;
  hit.impulse = Math.sqrt(sumX * sumX + sumY * sumY);
  hit.normalX = sumX / hit.impulse;
  hit.normalY = sumY / hit.impulse;
}

/** Has the contact solver look at any overlap that a hit comes upon. */
function noteOverlap(store: Store, hit: Hit): void {
  // `smallerRadius` would allocate here, since V8 has no room left to inline it.
  const radius = Math.min(store.path[pathAt(hit.a) + RADIUS], store.path[pathAt(hit.b) + RADIUS]);
  if (hit.gap >= -NOTICEABLE_OVERLAP * radius) return;
  raiseSupport(store, hit.a, PLACED);
  raiseSupport(store, hit.b, PLACED);
}

/**
 * Lets the magnets among the hits stick, or meet under classic rules, and says whether any did. The other
 * hits then wait: those that still approach are foreseen again, for the same instant.
 */
function joinMagnets(bodies: CollidingBodies, hits: readonly Hit[], count: number): boolean {
  let hasJoined = false;
  for (let index = 0; index < count; index++) {
    const hit = hits[index];
    if (!areMagnets(bodies.store, hit.a, hit.b)) continue;
    if (sticks(bodies, hit.a, hit.b, hit)) stick(bodies, hit);
    else if (isMeeting(bodies, bodies.meetings, hit)) copyVelocity(bodies, bodies.meetings, hit);
    else continue;
    hit.outcome = COLLISION;
    hasJoined = true;
  }
  return hasJoined;
}

/** False if the bodies are out of events, and have been parked. */
function payForAll(bodies: BoundedBodies, hits: readonly Hit[], count: number): boolean {
  let isPaid = true;
  for (let index = 0; index < count; index++) {
    const hit = hits[index];
    if (!payForEvent(bodies, hit.a, hit.b)) isPaid = false;
  }
  for (let index = 0; !isPaid && index < count; index++) {
    park(bodies, hits[index].a);
    park(bodies, hits[index].b);
  }
  return isPaid;
}

/**
 * Resolves a group of hits that fall at the present instant and are linked by their bodies, and logs them. A
 * single hit has been measured already.
 */
export function resolve(
  bodies: CollidingBodies,
  hits: readonly Hit[],
  count: number,
  notesBefore: boolean,
): void {
  if (!payForAll(bodies, hits, count)) return;
  const { activity } = bodies.store;
  const hasFriction = bodies.settings.hasFriction;
  const areCoupled = count > 1 || hits[0].isCoupled;
  bringAllAlong(bodies, hits, count);
  if (hasFriction) convertSpeeds(bodies, hits, count, 'true');

  let liveCount = 0;
  for (let index = 0; index < count; index++) {
    const hit = hits[index];
    activity[hit.a] = activity[hit.b] = AWAKE;
    noteOverlap(bodies.store, hit);
    if (hasFriction || areCoupled) {
      measureTouch(bodies, hit.a, hit.b, hit);
      if (!isApproaching(bodies, hit.a, hit.b, hit, 2)) continue;
    }
    if (notesBefore) noteBefore(bodies, hit);
    live[liveCount++] = hit;
  }
  if (liveCount > 1 && bodies.walls.byId.size > 0) liveCount = dropRepeats(bodies, live, liveCount);
  const hasJoined = joinMagnets(bodies, live, liveCount);
  const mayBeLinked = areCoupled && hasLinks(bodies);
  if (hasJoined && mayBeLinked) linkage.restore(bodies, live, liveCount);
  if (!hasJoined && liveCount > 0) {
    const braced = hasHands(bodies) ? brace(bodies, live, liveCount) : NONE;
    if (mayBeLinked) linkage.find(bodies, live, liveCount);
    if (liveCount === 1 && linkage.isEmpty) bounce(bodies, live[0]);
    else bounceTogether(bodies, live, liveCount);
    if (bodies.store.hasSpin) rub(bodies, live, liveCount);
    if (braced !== NONE) unbrace(bodies, braced, live, liveCount);
  }
  linkage.clear();

  if (hasFriction) {
    convertSpeeds(bodies, hits, count, 'chord');
    for (let index = 0; !hasJoined && index < count; index++) partChords(bodies, hits[index]);
  } else if (areCoupled) bringAllAlong(bodies, hits, count);
  for (let index = 0; index < count; index++) logHit(bodies, hits[index]);
}

/**
 * Nearly every hit is of a lone sphere that is awake, can move and has events left, on another such or on what
 * stands still, with no friction, magnetism or hand. This is all that is left of `resolve` for such a hit. False,
 * with nothing done, for any other.
 */
export function resolveIfLone(bodies: CollidingBodies, hit: Hit): boolean {
  const { store } = bodies;
  const { path, eventCount, activity } = store;
  const { a, b } = hit;
  const countA = eventCount[a];
  const countB = eventCount[b];
  if (hit.isCoupled || bodies.settings.hasFriction || Math.max(countA, countB) >= OWN_SHARE) return false;
  const movesB = path[pathAt(b) + INVERSE_MASS] !== 0;
  if (path[pathAt(a) + INVERSE_MASS] === 0 || !(movesB || isObstacle(store, b))) return false;
  if (
    (store.hasSpin && frictionOf(store, a, b) > 0) ||
    areMagnets(store, a, b) ||
    (store.mayHaveSupport && (activity[a] | activity[b]) !== AWAKE)
  )
    return false;
  if (bodies.hands.length > 0 && (isHeld(bodies, a) || isHeld(bodies, b))) return false;
  eventCount[a] = countA + 1;
  catchUp(bodies, a);
  if (movesB) {
    eventCount[b] = countB + 1;
    catchUp(bodies, b);
  }
  noteOverlap(store, hit);
  bounce(bodies, hit);
  logHit(bodies, hit);
  return true;
}
