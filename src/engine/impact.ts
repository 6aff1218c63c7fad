import { applyImpulse, followHit, movingClusterOf, prepareMember } from './bodies.ts';
import { bond } from './bonding.ts';
import { copyVelocityOnMeeting, useOwnRestitutions } from './classic.ts';
import { findRestitution, sticks, TOUCHING } from './laws.ts';
import { catchUp, isMovable, reroute } from './paths.ts';
import { railNormalX, railNormalY } from './rails.ts';
import { TANGLED } from './regroup.ts';
import { INVERSE_MASS, NONE, PATH_STRIDE, RADIUS, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';
import { COLLAPSED, RESTING, raiseSupport, supportOf } from './support.ts';
import { isAboveRounding } from './time-of-impact.ts';

// Resolves `state.hit`, between spheres a and b or between a and a rail.

/** Slow inelastic hits between spheres that have each had this many events in a sub-step are a collapse. */
const COLLAPSE_EVENTS = 16;

function prepare(state: State, slot: number): void {
  if (!isMovable(state, slot)) return;
  const cluster = movingClusterOf(state, slot);
  if (cluster !== null) prepareMember(state, cluster, slot);
  else {
    catchUp(state, slot);
    reroute(state, slot);
  }
}

/** Finds the normal, the gap and the approach. False if the spheres turn out not to be approaching. */
function measureHit(state: State): boolean {
  const { hit } = state;
  const { path } = state.spheres;
  const a = hit.a * PATH_STRIDE;
  if (hit.b < 0) {
    hit.normalX = railNormalX(hit.b);
    hit.normalY = railNormalY(hit.b);
    hit.approach = path[a + VX] * hit.normalX + path[a + VY] * hit.normalY;
    return isAboveRounding(state, hit.a, hit.b, 1);
  }
  const b = hit.b * PATH_STRIDE;
  const dx = path[b + X] - path[a + X];
  const dy = path[b + Y] - path[a + Y];
  const distance = Math.sqrt(dx * dx + dy * dy);
  hit.normalX = dx / distance;
  hit.normalY = dy / distance;
  hit.overlap =
    (path[a + RADIUS] + path[b + RADIUS] - distance) / Math.min(path[a + RADIUS], path[b + RADIUS]);
  hit.approach = (path[a + VX] - path[b + VX]) * hit.normalX + (path[a + VY] - path[b + VY]) * hit.normalY;
  // Half the threshold of prediction, so that a hit that was foreseen is not put off for ever.
  return isAboveRounding(state, hit.a, hit.b, 2);
}

/** Adds the inverse of the mass that a sphere's body puts up against the hit to `hit.inverseMass`. */
function addInverseMass(state: State, slot: number): void {
  const { hit } = state;
  const { path } = state.spheres;
  const at = slot * PATH_STRIDE;
  const cluster = movingClusterOf(state, slot);
  if (cluster !== null) {
    const lever = (path[at + X] - cluster.x) * hit.normalY - (path[at + Y] - cluster.y) * hit.normalX;
    hit.inverseMass += 1 / cluster.mass + lever * lever * cluster.inverseInertia;
  } else if (slot >= 0) hit.inverseMass += path[at + INVERSE_MASS];
}

/** Takes `hit.change` off the approach, by equal and opposite impulses along the normal. */
function exchangeImpulse(state: State): void {
  const { hit, totals } = state;
  const { a, b } = hit;
  hit.inverseMass = 0;
  addInverseMass(state, a);
  addInverseMass(state, b);
  hit.impulse = hit.change / hit.inverseMass;
  state.impulseX = hit.impulse * hit.normalX;
  state.impulseY = hit.impulse * hit.normalY;
  applyImpulse(state, a, -1);
  if (b >= 0) applyImpulse(state, b, 1);
  else {
    totals.railImpulse += hit.impulse;
    totals.railEnergy += hit.impulse * (hit.approach + hit.fall - hit.change / 2);
    totals.railMomentumX += state.impulseX;
    totals.railMomentumY += state.impulseY;
  }
}

/** Stops the approach, and leaves the pair to the contact solver from here on. */
function makeLasting(state: State, level: number): void {
  const { hit } = state;
  hit.change = hit.approach;
  exchangeImpulse(state);
  raiseSupport(state, hit.a, level);
  raiseSupport(state, hit.b, level);
}

function isBusy(state: State, slotOrRail: number): boolean {
  return supportOf(state, slotOrRail) >= COLLAPSED || state.spheres.eventCount[slotOrRail] >= COLLAPSE_EVENTS;
}

function isCollapsing(state: State): boolean {
  const { a, b, restitution, approach } = state.hit;
  return restitution < 1 && approach <= state.creepSpeed && isBusy(state, a) && isBusy(state, b);
}

/** Whether a free sphere has come down on something that holds it, no faster than the tilt explains. */
function isSettling(state: State): boolean {
  const { a, b, normalX, normalY, restitution, approach } = state.hit;
  const holdsA = supportOf(state, a) >= RESTING;
  if (holdsA === supportOf(state, b) >= RESTING) return false;
  // An elastic bounce off a rail or a peg stays exact for as long as it can be told from rest at all.
  if (restitution === 1 && !(isMovable(state, a) && isMovable(state, b))) return false;
  const downhill = (state.gravityX * normalX + state.gravityY * normalY) * (holdsA ? -1 : 1);
  return approach <= downhill * state.restingTimes[+(restitution === 1)];
}

/**
 * An elastic sphere grazes a peg so slowly that its chord cannot take the true bounce. It leaves along the
 * peg instead, with its speed set so that its energy is exact. False if it is too slow for that.
 */
function glanceOffPeg(state: State): boolean {
  const { hit } = state;
  const slot = isMovable(state, hit.a) ? hit.a : hit.b;
  if (hit.b < 0 || hit.restitution < 1 || state.spheres.cluster[slot] !== NONE) return false;
  const { path } = state.spheres;
  const at = slot * PATH_STRIDE;
  const fallAlong = (state.gravityY * hit.normalX - state.gravityX * hit.normalY) * state.sinceMiddle;
  const along = path[at + VY] * hit.normalX - path[at + VX] * hit.normalY + fallAlong;
  const surplus = hit.approach * (hit.approach + 2 * hit.fall);
  if (along * along <= 4 * Math.abs(surplus)) return false;
  const newAlong = along * Math.sqrt(1 + surplus / (along * along)) - fallAlong;
  path[at + VX] = -hit.normalY * newAlong;
  path[at + VY] = hit.normalX * newAlong;
  hit.impulse = hit.approach * state.spheres.mass[slot];
  return true;
}

/** False if it was no hit, but a sphere coming to rest. */
function bounce(state: State): boolean {
  const { hit } = state;
  findRestitution(state, hit.a, hit.b);
  hit.fall = 0;
  if (state.tilt !== 0) {
    if (isSettling(state)) {
      makeLasting(state, RESTING);
      return false;
    }
    // Paths carry the velocity of mid sub-step. Against what does not fall too, the true one is reflected.
    const falling = +isMovable(state, hit.a) - +isMovable(state, hit.b);
    hit.fall = falling * (state.gravityX * hit.normalX + state.gravityY * hit.normalY) * state.sinceMiddle;
  }
  if (isCollapsing(state)) {
    state.totals.approximations++;
    makeLasting(state, COLLAPSED);
    return false;
  }
  hit.change = (1 + hit.restitution) * (hit.approach + hit.fall);
  if (hit.change >= hit.approach) {
    exchangeImpulse(state);
    if (state.classic) useOwnRestitutions(state);
    return true;
  }
  if (glanceOffPeg(state)) return true;
  makeLasting(state, RESTING);
  return hit.approach > state.settleSpeed;
}

function stick(state: State): void {
  const { hit, spheres } = state;
  const slot = isMovable(state, hit.a) ? hit.a : hit.b;
  const at = slot * PATH_STRIDE;
  const before = movingClusterOf(state, slot);
  const mass = before?.mass ?? spheres.mass[slot];
  // The body's centre of mass and its velocity there, to read the impulse off afterwards.
  const { x, y, vx, vy } = before ?? {
    x: spheres.path[at + X],
    y: spheres.path[at + Y],
    vx: spheres.path[at + VX],
    vy: spheres.path[at + VY],
  };
  bond(state, hit.a, hit.b);
  if (hit.overlap > TANGLED) state.tangled.push(slot);
  const after = movingClusterOf(state, slot);
  const dvx = (after ? after.vx - after.spin * (y - after.y) : 0) - vx;
  const dvy = (after ? after.vy + after.spin * (x - after.x) : 0) - vy;
  hit.impulse = mass * Math.sqrt(dvx * dvx + dvy * dvy);
}

function noteVelocity(state: State, slot: number, offset: number): void {
  const { path } = state.spheres;
  const isFalling = isMovable(state, slot) && supportOf(state, slot) < RESTING;
  const fall = isFalling ? state.sinceMiddle : 0;
  state.hit.before[offset] = slot < 0 ? 0 : path[slot * PATH_STRIDE + VX] + state.gravityX * fall;
  state.hit.before[offset + 1] = slot < 0 ? 0 : path[slot * PATH_STRIDE + VY] + state.gravityY * fall;
}

function record(state: State): void {
  const { a, b, normalX, normalY, impulse } = state.hit;
  const { path, id } = state.spheres;
  const at = a * PATH_STRIDE;
  state.recorded.push({
    time: state.now + state.clockOffset,
    a: id[a],
    b: b < 0 ? null : id[b],
    point: { x: path[at + X] + normalX * path[at + RADIUS], y: path[at + Y] + normalY * path[at + RADIUS] },
    normal: { x: normalX, y: normalY },
    impulse,
  });
}

function follow(state: State, slot: number): void {
  const cluster = movingClusterOf(state, slot);
  if (cluster !== null) followHit(state, cluster, slot);
}

/** Resolves a foreseen hit by the collision laws. Says whether it counts as a collision. */
export function collide(state: State, slot: number, partner: number): boolean {
  const { hit, totals } = state;
  const a = partner >= 0 && partner < slot ? partner : slot;
  const b = a === slot ? partner : slot;
  hit.a = a;
  hit.b = b;
  prepare(state, a);
  prepare(state, b);
  if (!measureHit(state)) return false;
  if (state.recording) {
    noteVelocity(state, a, 0);
    noteVelocity(state, b, 2);
  }
  if (sticks(state, a, b, hit.overlap > TOUCHING)) stick(state);
  else if (!(state.classic && copyVelocityOnMeeting(state))) {
    const counts = bounce(state);
    follow(state, a);
    follow(state, b);
    if (!counts) return false;
  }
  if (b < 0) totals.railCollisions++;
  else totals.collisions++;
  if (state.recording) record(state);
  return true;
}
