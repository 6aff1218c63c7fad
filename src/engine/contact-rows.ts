import { bringToNow, movingClusterOf } from './bodies.ts';
import { OUT_OF_RANGE, refreshContacts, SKIN, WITHIN_REACH } from './contact-search.ts';
import { isHeld } from './hand.ts';
import { isElastic, sticks, TOUCHING } from './laws.ts';
import { isMovable } from './paths.ts';
import { addPlainRows } from './plain-rows.ts';
import { railNormalX, railNormalY } from './rails.ts';
import { TANGLED } from './regroup.ts';
import {
  ALLOWED,
  BODY_INVERSE_INERTIA,
  BODY_INVERSE_MASS,
  BODY_SPIN,
  BODY_STRIDE,
  BODY_VX,
  BODY_VY,
  GAP,
  IMPULSE,
  LEVER_A,
  LEVER_B,
  NORMAL_X,
  NORMAL_Y,
  ROW_STRIDE,
  UNLIMITED,
} from './solver.ts';
import { CLOCK, INVERSE_MASS, MAGNETIC, NONE, PATH_STRIDE, RADIUS, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';
import { FREE, JAMMED, PRESSED, pairSupport, RESTING } from './support.ts';

// Turns the supported spheres and their neighbours into the solver's bodies and rows.

function addBody(state: State, slot: number): number {
  const { spheres, solver } = state;
  const cluster = movingClusterOf(state, slot);
  bringToNow(state, slot);
  if (cluster !== null && cluster.body !== 0) return cluster.body;
  const body = solver.addBody(slot);
  const { bodies } = solver;
  const at = body * BODY_STRIDE;
  if (cluster === null) {
    spheres.body[slot] = body;
    bodies[at + BODY_VX] = spheres.path[slot * PATH_STRIDE + VX];
    bodies[at + BODY_VY] = spheres.path[slot * PATH_STRIDE + VY];
    bodies[at + BODY_INVERSE_MASS] = spheres.path[slot * PATH_STRIDE + INVERSE_MASS];
    bodies[at + BODY_SPIN] = bodies[at + BODY_INVERSE_INERTIA] = 0;
  } else {
    cluster.body = body;
    solver.hasClusters = true;
    bodies[at + BODY_VX] = cluster.vx;
    bodies[at + BODY_VY] = cluster.vy;
    bodies[at + BODY_SPIN] = cluster.spin;
    bodies[at + BODY_INVERSE_MASS] = 1 / cluster.mass;
    bodies[at + BODY_INVERSE_INERTIA] = cluster.inverseInertia;
  }
  return body;
}

function bodyOf(state: State, slotOrRail: number): number {
  if (slotOrRail < 0) return 0;
  return state.spheres.body[slotOrRail] || (isMovable(state, slotOrRail) ? addBody(state, slotOrRail) : 0);
}

function setLever(state: State, slotOrRail: number, at: number, field: number): void {
  const { rows } = state.solver;
  const { path } = state.spheres;
  const cluster = movingClusterOf(state, slotOrRail);
  if (cluster === null) return;
  const armX = path[slotOrRail * PATH_STRIDE + X] - cluster.x;
  const armY = path[slotOrRail * PATH_STRIDE + Y] - cluster.y;
  rows[at + field] = armX * rows[at + NORMAL_Y] - armY * rows[at + NORMAL_X];
}

/** Two centres on one spot have no normal, so they get one that differs from pair to pair. */
function inventNormal(rows: Float64Array, at: number, a: number, b: number): void {
  const hash = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b);
  const x = (hash >> 16) + 0.5;
  const y = ((hash << 16) >> 16) + 0.5;
  rows[at + NORMAL_X] = x / Math.sqrt(x * x + y * y);
  rows[at + NORMAL_Y] = y / Math.sqrt(x * x + y * y);
}

/** Writes a pair's normal and gap into the row at `at`. */
function measureContact(state: State, a: number, b: number, at: number): void {
  const { path } = state.spheres;
  const { rows } = state.solver;
  const atA = a * PATH_STRIDE;
  const x = path[atA + X] + path[atA + VX] * (state.now - path[atA + CLOCK]);
  const y = path[atA + Y] + path[atA + VY] * (state.now - path[atA + CLOCK]);
  if (b < 0) {
    const normalX = railNormalX(b);
    const normalY = railNormalY(b);
    rows[at + NORMAL_X] = normalX;
    rows[at + NORMAL_Y] = normalY;
    rows[at + GAP] =
      (normalX === 0 ? state.halfHeight : state.halfWidth) - path[atA + RADIUS] - x * normalX - y * normalY;
    return;
  }
  const atB = b * PATH_STRIDE;
  const dx = path[atB + X] + path[atB + VX] * (state.now - path[atB + CLOCK]) - x;
  const dy = path[atB + Y] + path[atB + VY] * (state.now - path[atB + CLOCK]) - y;
  const distance = Math.sqrt(dx * dx + dy * dy);
  const perMetre = 1 / distance;
  rows[at + NORMAL_X] = dx * perMetre;
  rows[at + NORMAL_Y] = dy * perMetre;
  rows[at + GAP] = distance - path[atA + RADIUS] - path[atB + RADIUS];
  if (distance < 1e-12 * path[atA + RADIUS]) inventNormal(rows, at, a, b);
}

/** Whether a pair's approach is the solver's business. A faster one is left to bounce, as an event. */
function isLasting(state: State, a: number, b: number, at: number): boolean {
  const { path } = state.spheres;
  const { rows } = state.solver;
  const level = pairSupport(state, a, b);
  if (level < RESTING) return false;
  if (sticks(state, a, b, rows[at + GAP] < -TOUCHING * path[a * PATH_STRIDE + RADIUS])) return false;
  const normalX = rows[at + NORMAL_X];
  const normalY = rows[at + NORMAL_Y];
  let approach = path[a * PATH_STRIDE + VX] * normalX + path[a * PATH_STRIDE + VY] * normalY;
  if (b >= 0) approach -= path[b * PATH_STRIDE + VX] * normalX + path[b * PATH_STRIDE + VY] * normalY;
  // Twice what the events leave be, since a kick has come on top of that.
  if (level === RESTING) {
    return (
      approach <=
      2 *
        Math.abs(state.gravityX * normalX + state.gravityY * normalY) *
        state.restingTimes[+isElastic(state, a, b)]
    );
  }
  if (approach <= 2 * state.lastingSpeeds[level] || level === JAMMED) return true;
  return level >= PRESSED && (isHeld(state, a) || isHeld(state, b));
}

function addRow(state: State, contact: number): void {
  const { solver, contacts } = state;
  const { rows } = solver;
  const a = contacts.owner[contact];
  const b = contacts.other[contact];
  const row = solver.rowCount++;
  const at = row * ROW_STRIDE;
  const bodyA = bodyOf(state, a) * BODY_STRIDE;
  const bodyB = bodyOf(state, b) * BODY_STRIDE;
  solver.rowBodies[2 * row] = bodyA;
  solver.rowBodies[2 * row + 1] = bodyB;
  solver.rowContact[row] = contact;
  rows[at + LEVER_A] = rows[at + LEVER_B] = 0;
  if (solver.hasClusters) {
    setLever(state, a, at, LEVER_A);
    setLever(state, b, at, LEVER_B);
  }
  solver.weighRow(row);
  if (isLasting(state, a, b, at)) {
    // A pair with a gap may close it in this sub-step, and no more.
    const room =
      rows[at + GAP] -
      (contacts.force[contact] > 0 ? SKIN * state.spheres.path[a * PATH_STRIDE + RADIUS] : 0);
    rows[at + ALLOWED] = room > 0 ? room * state.closingRate : 0;
    rows[at + IMPULSE] = contacts.force[contact] * state.kickTime;
  } else {
    rows[at + ALLOWED] = UNLIMITED;
    rows[at + IMPULSE] = 0;
  }
}

/** Whether a pair has anything to solve: something in it is supported, and it is not one body. */
function isLive(state: State, a: number, b: number): boolean {
  const { support, removed } = state.spheres;
  if (b < 0) return support[a] !== FREE && isMovable(state, a);
  return (
    (support[a] | support[b]) !== FREE &&
    (removed[a] | removed[b]) === 0 &&
    (isMovable(state, a) || isMovable(state, b))
  );
}

/** Starts the solver's bodies with the plain ones: lone, pressed, and unable to stick. */
function addPlainBodies(state: State): void {
  const { solver, supported } = state;
  const { support, cluster, mode } = state.spheres;
  solver.bodyCount = 1;
  solver.hasClusters = false;
  for (let i = 0; i < supported.size; i++) {
    const slot = supported.items[i];
    const isPlain = support[slot] >= PRESSED && cluster[slot] === NONE && mode[slot] !== MAGNETIC;
    if (isPlain && isMovable(state, slot)) addBody(state, slot);
  }
  solver.plainBodyCount = solver.bodyCount;
}

export function buildRows(state: State): void {
  const { spheres, contacts, solver } = state;
  const { path, cluster } = spheres;
  contacts.prune(spheres);
  refreshContacts(state);
  solver.reserveRows(contacts.size);
  solver.rowCount = solver.worstOverlap = 0;
  addPlainBodies(state);
  const { rows } = solver;
  for (
    let contact = addPlainRows(state, 0);
    contact < contacts.size;
    contact = addPlainRows(state, contact + 1)
  ) {
    const a = contacts.owner[contact];
    const b = contacts.other[contact];
    const at = solver.rowCount * ROW_STRIDE;
    measureContact(state, a, b, at);
    const gap = rows[at + GAP] / path[a * PATH_STRIDE + RADIUS];
    const isOneBody = b >= 0 && cluster[a] !== NONE && cluster[a] === cluster[b];
    if (isOneBody && gap < -TANGLED && !(spheres.fixed[a] && spheres.fixed[b])) state.tangled.push(a);
    if (gap > OUT_OF_RANGE || isOneBody || !isLive(state, a, b)) contacts.expire(contact);
    else if (gap > WITHIN_REACH) contacts.force[contact] = 0;
    else {
      if (-gap > solver.worstOverlap) solver.worstOverlap = -gap;
      addRow(state, contact);
    }
  }
}
