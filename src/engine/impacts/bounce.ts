import { type Bodies, movingClusterOf } from '../clusters/clusters.ts';
import { halfStepOf, relativeFall } from '../forces/tilt.ts';
import { relativeLead } from '../links/lead.ts';
import { hasLinks } from '../links/links.ts';
import { effectiveMass, pushApart } from '../solver/impulses.ts';
import { ALLOWED, IMPULSE, rowAt } from '../solver/rows.ts';
import { solver, Tolerances } from '../solver/solver.ts';
import {
  INVERSE_MASS,
  isMovable,
  isObstacle,
  massOf,
  NONE,
  pathAt,
  type Store,
  VX,
  VY,
} from '../store/store.ts';
import {
  COLLAPSED,
  JAMMED,
  PRESSED,
  pairSupport,
  RESTING,
  raiseSupport,
  supportOf,
} from '../store/support.ts';
import {
  COLLAPSE_EVENTS,
  LINK,
  SLOP,
  SOLVER_ROUNDING,
  SPEED_ROUNDING,
  UNRESOLVED_BOUNCE,
} from '../tuning.ts';
import { useOwnRestitutions } from './classic.ts';
import { aimIfGrazing } from './graze.ts';
import { aimHeated, scatterAlongWall, temperatureOf } from './heat.ts';
import { ABSORBED, COLLISION, type Hit, NOTHING, SETTLED } from './hit.ts';
import { isTooHot, pressedSpeed, restitutionOf, type SupportedBodies } from './laws.ts';
import { linkage, STOPPED, UNCHANGED } from './linkage.ts';
import { stalls } from './stalling.ts';

// Newton's law of impact: a pair that approaches at u parts at e·u, by equal and opposite impulses.

const tolerances = new Tolerances();

function isBusy(store: Store, slot: number): boolean {
  return supportOf(store, slot) >= COLLAPSED || store.eventCount[slot] >= COLLAPSE_EVENTS;
}

function isCollapsing({ store, lastingSpeeds }: SupportedBodies, hit: Hit): boolean {
  return hit.approach <= lastingSpeeds.creep && isBusy(store, hit.a) && isBusy(store, hit.b);
}

function isInHeap(bodies: Bodies, slot: number): boolean {
  const level = supportOf(bodies.store, slot);
  return (level >= PRESSED && level < JAMMED) || movingClusterOf(bodies, slot)?.isLying === true;
}

/** Whether a free sphere has come down on something that holds it, no faster than the tilt explains. */
function isSettling(bodies: SupportedBodies, hit: Hit): boolean {
  const { store, settings, lastingSpeeds } = bodies;
  // A body in a heap would pass so slow a blow on to lasting contacts, and be shaken into them by the next.
  if (hit.approach <= lastingSpeeds.inHeap && (isInHeap(bodies, hit.a) || isInHeap(bodies, hit.b)))
    return true;
  const holdsA = supportOf(store, hit.a) >= RESTING;
  if (holdsA === supportOf(store, hit.b) >= RESTING) return false;
  // An elastic bounce off a rail or a peg stays exact for as long as it can be told from rest at all.
  if (hit.restitution === 1 && !(isMovable(store, hit.a) && isMovable(store, hit.b))) return false;
  const downhill = (settings.gravityX * hit.normalX + settings.gravityY * hit.normalY) * (holdsA ? -1 : 1);
  return hit.approach <= downhill * lastingSpeeds.restingTimes[+(hit.restitution === 1)];
}

/** Has the hit just stop the approach, and leaves the pair to the contact solver from here on. */
function makeLasting(store: Store, hit: Hit, level: number, outcome: number): void {
  hit.outcome = outcome;
  hit.change = hit.approach;
  hit.fall -= hit.lead;
  hit.lead = 0;
  raiseSupport(store, hit.a, level);
  raiseSupport(store, hit.b, level);
}

/** One that is faster than settling still counts as a collision, and one that takes elastic energy is counted. */
function comeToRest(bodies: SupportedBodies, hit: Hit): void {
  const { store, settings, clock, lastingSpeeds } = bodies;
  const pressed = pressedSpeed(bodies, hit.a, hit.b, hit);
  // Up to half a sub-step of the forces is the opening kick, which the chord has yet to answer.
  const kick = Math.max(settings.tilt * clock.subStep, pressed / UNRESOLVED_BOUNCE) / 2;
  const isLossy = hit.restitution === 1 && hit.approach > kick * (1 + SLOP);
  const isFast = hit.approach > Math.max(lastingSpeeds.settle, pressed);
  makeLasting(store, hit, RESTING, isFast ? COLLISION : isLossy ? ABSORBED : SETTLED);
}

/** Paths carry the velocity of mid sub-step. Against what the forces do not move alike, the true one is reflected. */
function findFall(bodies: SupportedBodies, hit: Hit): void {
  const fall = relativeFall(bodies, hit.a, hit.b);
  hit.lead = hasLinks(bodies) ? relativeLead(bodies, hit.a, hit.b, hit) : 0;
  hit.fall = fall.x * hit.normalX + fall.y * hit.normalY + hit.lead;
}

function isResting(bodies: SupportedBodies, hit: Hit): boolean {
  if (bodies.settings.tilt !== 0 && isSettling(bodies, hit)) return true;
  const mayRest = hit.restitution < 1 || pairSupport(bodies.store, hit.a, hit.b) >= RESTING;
  return mayRest && hit.approach <= pressedSpeed(bodies, hit.a, hit.b, hit);
}

/** Whether a heated wall sends the sphere back. One that is cool enough lets it come to rest. */
function isSentBack(bodies: SupportedBodies, hit: Hit): boolean {
  if (Number.isNaN(temperatureOf(bodies, hit.a, hit.b))) return false;
  return (
    isTooHot(bodies, hit.a, hit.b) ||
    hit.approach > Math.max(bodies.lastingSpeeds.settle, pressedSpeed(bodies, hit.a, hit.b, hit))
  );
}

/** Decides what the hit takes off the approach. False if the chord is too slow to take the true bounce. */
function aim(bodies: SupportedBodies, hit: Hit): boolean {
  const { store, settings } = bodies;
  hit.restitution = restitutionOf(bodies, hit.a, hit.b);
  hit.outcome = COLLISION;
  if (hit.curvature < 0 && aimIfGrazing(bodies, hit)) return true;
  if (settings.tilt !== 0 || hasLinks(bodies)) {
    if (isResting(bodies, hit)) {
      comeToRest(bodies, hit);
      return true;
    }
    if (stalls(bodies, hit)) {
      hit.isStalled = true;
      makeLasting(store, hit, JAMMED, COLLISION);
      return true;
    }
    findFall(bodies, hit);
    if (hit.lead !== 0 && hit.approach + hit.fall < LINK.faint * bodies.lastingSpeeds.settle)
      hit.outcome = SETTLED;
  }
  if (hit.restitution < 1 && isCollapsing(bodies, hit)) makeLasting(store, hit, COLLAPSED, ABSORBED);
  else hit.change = (1 + hit.restitution) * (hit.approach + hit.fall);
  return hit.change >= hit.approach;
}

/**
 * An elastic sphere grazes a peg so slowly that its chord cannot take the true bounce. It leaves along the
 * peg instead, with its speed set so that its energy is exact. False if it is too slow for that.
 */
function glanceOffPeg(bodies: Bodies, hit: Hit): boolean {
  const { store } = bodies;
  const slot = isMovable(store, hit.a) ? hit.a : hit.b;
  if (isObstacle(store, hit.b) || hit.restitution < 1 || hit.lead !== 0 || store.cluster[slot] !== NONE)
    return false;
  const { path } = store;
  const at = pathAt(slot);
  const { vx, vy } = halfStepOf(bodies, slot);
  const fallAlong = vy * hit.normalX - vx * hit.normalY;
  const along = path[at + VY] * hit.normalX - path[at + VX] * hit.normalY + fallAlong;
  const surplus = hit.approach * (hit.approach + 2 * hit.fall);
  if (along * along <= 4 * Math.abs(surplus)) return false;
  const newAlong = along * Math.sqrt(1 + surplus / (along * along)) - fallAlong;
  path[at + VX] = -hit.normalY * newAlong;
  path[at + VY] = hit.normalX * newAlong;
  hit.impulse = hit.approach * massOf(store, slot);
  return true;
}

/**
 * Takes `hit.change` off the approach of a pair that nothing else acts on, and adds the impulse to the hit's.
 */
export function exchangeImpulse(bodies: Bodies, hit: Hit): void {
  if (!hit.isCoupled) {
    const { path } = bodies.store;
    // Nearly every hit is between lone bodies, and needs no more than this.
    const a = pathAt(hit.a);
    const b = pathAt(hit.b);
    const impulse = hit.change / (path[a + INVERSE_MASS] + path[b + INVERSE_MASS]);
    path[a + VX] -= impulse * hit.normalX * path[a + INVERSE_MASS];
    path[a + VY] -= impulse * hit.normalY * path[a + INVERSE_MASS];
    path[b + VX] += impulse * hit.normalX * path[b + INVERSE_MASS];
    path[b + VY] += impulse * hit.normalY * path[b + INVERSE_MASS];
    hit.impulse += impulse;
    return;
  }
  const earlier = hit.impulse;
  hit.impulse = hit.change * effectiveMass(bodies, hit.a, hit.b, hit);
  pushApart(bodies, hit.a, hit.b, hit);
  hit.impulse += earlier;
}

/** What rounding leaves of a dead stop on a wall would be a hit on the next wall that the sphere touches. */
function clearResidue({ path }: Store, hit: Hit): void {
  const at = pathAt(hit.a);
  if (Math.abs(path[at + VX]) + Math.abs(path[at + VY]) < SPEED_ROUNDING * hit.change)
    path[at + VX] = path[at + VY] = 0;
}

export function bounce(bodies: SupportedBodies, hit: Hit): void {
  if (bodies.walls.mayBeHeated && isSentBack(bodies, hit)) {
    hit.outcome = COLLISION;
    findFall(bodies, hit);
    aimHeated(bodies, hit, effectiveMass(bodies, hit.a, hit.b, hit));
    exchangeImpulse(bodies, hit);
    scatterAlongWall(bodies, hit);
    return;
  }
  if (!aim(bodies, hit)) {
    if (glanceOffPeg(bodies, hit)) return;
    comeToRest(bodies, hit);
  }
  exchangeImpulse(bodies, hit);
  if (hit.restitution === 0 && !hit.isCoupled && !isMovable(bodies.store, hit.b))
    clearResidue(bodies.store, hit);
  if (bodies.settings.classic && hit.outcome === COLLISION) useOwnRestitutions(bodies, hit);
}

/**
 * Solves for impulses that give each pair its change or more. None pulls, and none gives more than it must.
 */
function solveTie(bodies: SupportedBodies, hits: readonly Hit[], count: number): void {
  let fastest = 0;
  let isRest = true;
  solver.reset(bodies);
  for (let index = 0; index < count; index++) {
    const hit = hits[index];
    const at = rowAt(solver.addContact(bodies, hit.a, hit.b, hit));
    solver.numbers[at + ALLOWED] = hit.approach - hit.change;
    fastest = Math.max(fastest, hit.change + hit.speeds);
    isRest &&= hit.onlyStops;
  }
  linkage.addRows(bodies, isRest ? STOPPED : UNCHANGED);
  tolerances.exact = tolerances.acceptable = SOLVER_ROUNDING * fastest;
  solver.solve(tolerances);
}

/** A sphere on links is sent back along the normal alone, with the mass that they make it put up. */
function heatLinked(bodies: SupportedBodies, hit: Hit): number {
  const { change } = hit;
  hit.outcome = COLLISION;
  findFall(bodies, hit);
  aimHeated(bodies, hit, hit.impulse / change);
  const scale = hit.change / change;
  hit.change = change;
  return scale;
}

/**
 * Resolves hits that fall at one instant and are linked by the bodies that they share.
 *
 * Impulses j that take Δ off approaches u take the energy Σ j·(u − Δ/2). With one restitution for all that is
 * never negative. With several it can be, so the impulses are scaled down until it is not.
 */
export function bounceTogether(bodies: SupportedBodies, hits: readonly Hit[], count: number): void {
  for (let index = 0; index < count; index++) if (!aim(bodies, hits[index])) comeToRest(bodies, hits[index]);
  solveTie(bodies, hits, count);
  if (!linkage.isEmpty && linkage.isLocked(bodies, hits, count)) {
    // The links give instead, and the closing kick sees to them.
    bodies.totals.approximations++;
    linkage.clear();
    solveTie(bodies, hits, count);
  }
  const isLinked = !linkage.isEmpty;
  if (isLinked) linkage.correctFalls(bodies, hits, count);
  let work = 0;
  let recoil = 0;
  let isElastic = true;
  for (let index = 0; index < count; index++) {
    const hit = hits[index];
    const isBounce = hit.change > hit.approach;
    isElastic &&= isBounce && hit.restitution === 1;
    hit.impulse = solver.numbers[rowAt(index) + IMPULSE];
    hit.change = hit.approach - solver.speedOf(index, solver.bodies.speeds);
    work += hit.impulse * (isBounce ? hit.approach + hit.fall : hit.approach);
    recoil += (hit.impulse * hit.change) / 2;
  }
  let scale = recoil > 0 && (isElastic || recoil > work) ? work / recoil : 1;
  if (count === 1 && hits[0].impulse > 0 && isSentBack(bodies, hits[0])) scale = heatLinked(bodies, hits[0]);
  if (isLinked) {
    solver.scaleImpulses(scale);
    linkage.finish(bodies);
  }
  for (let index = 0; index < count; index++) {
    const hit = hits[index];
    hit.impulse *= scale;
    hit.change *= scale;
    if (hit.impulse === 0) hit.outcome = NOTHING;
    if (!isLinked) pushApart(bodies, hit.a, hit.b, hit);
    if (bodies.settings.classic && hit.outcome === COLLISION) useOwnRestitutions(bodies, hit);
  }
}
