import { movingClusterOf, pose } from './bodies.ts';
import type { Cluster } from './cluster.ts';
import { buildRows } from './contact-rows.ts';
import { applyGrip } from './grip.ts';
import { pushInside, reroute } from './paths.ts';
import { detach } from './regroup.ts';
import {
  ALLOWED,
  BODY_SPIN,
  BODY_STRIDE,
  BODY_VX,
  BODY_VY,
  GAP,
  IMPULSE,
  NORMAL_X,
  NORMAL_Y,
  ROW_STRIDE,
} from './solver.ts';
import { PATH_STRIDE, RADIUS, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';
import {
  JAMMED,
  OVERLAPPING,
  PRESSED,
  pairSupport,
  RESTING,
  raiseSupport,
  reviewSupport,
  SLOP,
  STRAINED,
} from './support.ts';

/**
 * Overlap that a contact under load may keep, as a share of the smaller radius. Working at less would keep
 * shifting a pile that is only just stable, and set off slides long after it should have settled.
 */
const LOADED_SLOP = 0.008;
/** The share of an overlap that one sub-step tries to undo. */
const PARTING_RATE = 0.7;
/** The farthest that undoing overlap moves a sphere in one sub-step, as a share of its radius. */
const LONGEST_SHOVE = 0.5;

/** Keeps what each contact carried, as the next first guess, and books what the rails took. */
function recordImpulses(state: State): void {
  const { solver, contacts, totals, kickTime } = state;
  const { rows, rowContact } = solver;
  // An impulse that stops a sphere does not shrink with the step, so a short step must not blow it up.
  const perSecond = 1 / Math.max(kickTime, state.naturalSubStep / 2);
  for (let row = 0; row < solver.rowCount; row++) {
    const contact = rowContact[row];
    const impulse = rows[row * ROW_STRIDE + IMPULSE];
    const force = contacts.force[contact];
    if (impulse === 0 || kickTime === 0) contacts.force[contact] = 0;
    else if (
      solver.hasJam &&
      pairSupport(state, contacts.owner[contact], contacts.other[contact]) === JAMMED
    ) {
      contacts.force[contact] = 0;
    } else contacts.force[contact] = Math.max(0, force + (impulse - force * kickTime) * perSecond);
    if (contacts.other[contact] >= 0) continue;
    totals.railImpulse += impulse;
    totals.railMomentumX += impulse * rows[row * ROW_STRIDE + NORMAL_X];
    totals.railMomentumY += impulse * rows[row * ROW_STRIDE + NORMAL_Y];
  }
}

function solveVelocities(state: State): void {
  const { solver } = state;
  const { bodies, bodySlot } = solver;
  const { path } = state.spheres;
  if (state.kickTime > 0) solver.warmStart();
  if (state.tilt > 0) applyGrip(state);
  solver.exact = 1e-10 * (state.settleSpeed || state.creepSpeed);
  const isStrained = solver.hasJam || solver.worstOverlap > STRAINED;
  solver.acceptable = (isStrained ? 0.05 : 0.25) * state.creepSpeed;
  solver.solve(3, solver.hasJam ? 400 : isStrained ? 64 : 16);
  solver.velocityResidual = solver.residual;
  recordImpulses(state);
  for (let body = 1; body < solver.bodyCount; body++) {
    const slot = bodySlot[body];
    const at = body * BODY_STRIDE;
    const cluster = solver.hasClusters ? movingClusterOf(state, slot) : null;
    if (cluster === null) {
      path[slot * PATH_STRIDE + VX] = bodies[at + BODY_VX];
      path[slot * PATH_STRIDE + VY] = bodies[at + BODY_VY];
    } else {
      cluster.vx = bodies[at + BODY_VX];
      cluster.vy = bodies[at + BODY_VY];
      cluster.spin = bodies[at + BODY_SPIN];
    }
  }
}

/** The overlap that a contact may keep, as a share of the smaller radius. */
function slopOf({ contacts }: State, contact: number): number {
  return contacts.other[contact] < 0 ? 0 : SLOP + (LOADED_SLOP - SLOP) * +(contacts.force[contact] > 0);
}

/** Works out the support that each sphere's contacts justify, and says whether any overlap needs undoing. */
function earnSupport(state: State): boolean {
  let hasOverlap = false;
  const { solver, contacts } = state;
  const { rows, rowBodies } = solver;
  const { earnedSupport, path } = state.spheres;
  for (let row = 0; row < solver.rowCount; row++) {
    const a = contacts.owner[solver.rowContact[row]];
    const b = contacts.other[solver.rowContact[row]];
    const movesA = rowBodies[2 * row] !== 0;
    const movesB = rowBodies[2 * row + 1] !== 0;
    let level = movesA && movesB ? PRESSED : RESTING;
    const slop = slopOf(state, solver.rowContact[row]) + SLOP;
    const overlaps = rows[row * ROW_STRIDE + GAP] < -slop * path[a * PATH_STRIDE + RADIUS];
    hasOverlap ||= overlaps;
    if (rows[row * ROW_STRIDE + IMPULSE] === 0) {
      if (!overlaps) continue;
      level = OVERLAPPING;
      raiseSupport(state, a, level);
      raiseSupport(state, b, level);
    }
    if (movesA && earnedSupport[a] < level) earnedSupport[a] = level;
    if (movesB && earnedSupport[b] < level) earnedSupport[b] = level;
  }
  return hasOverlap;
}

/** A straight row of spheres that is too long for its place has to be tipped before it can buckle. */
function tipNormal(rows: Float64Array, row: number): void {
  const at = row * ROW_STRIDE;
  const tip = (Math.imul(row + 1, 0x9e3779b1) >> 16) * 1e-6;
  const normalX = rows[at + NORMAL_X];
  rows[at + NORMAL_X] -= tip * rows[at + NORMAL_Y];
  rows[at + NORMAL_Y] += tip * normalX;
}

/** Solves the same rows for displacements that undo overlap. Velocities are left as they are. */
function solvePositions(state: State): void {
  const { solver, contacts } = state;
  const { rows, bodies } = solver;
  const { path } = state.spheres;
  for (let at = 0; at < solver.bodyCount * BODY_STRIDE; at += BODY_STRIDE) {
    bodies[at + BODY_VX] = bodies[at + BODY_VY] = bodies[at + BODY_SPIN] = 0;
  }
  for (let row = 0; row < solver.rowCount; row++) {
    const at = row * ROW_STRIDE;
    const contact = solver.rowContact[row];
    const radius = path[contacts.owner[contact] * PATH_STRIDE + RADIUS];
    const isRail = contacts.other[contact] < 0;
    const room = rows[at + GAP] + slopOf(state, contact) * radius;
    rows[at + ALLOWED] = room > 0 ? room : Math.max(PARTING_RATE * room, -LONGEST_SHOVE * radius);
    rows[at + IMPULSE] = 0;
    if (solver.isWedged && !isRail && room < -10 * SLOP * radius) tipNormal(rows, row);
  }
  solver.exact = 0.01 * SLOP * state.smallestRadius;
  solver.acceptable = 5 * SLOP * state.smallestRadius;
  if (solver.isWedged) {
    solver.relax(solver.worstOverlap > STRAINED ? 32 : 8);
    solver.isWedged = solver.worstOverlap > STRAINED / 2;
    return;
  }
  solver.solve(2, solver.worstOverlap > STRAINED ? 32 : 8);
  solver.isWedged = solver.residual > solver.acceptable;
}

/** As a share of a radius. A body may be shoved into one that it has no row with, so never by much. */
function longestShove(state: State): number {
  return Math.min(LONGEST_SHOVE, STRAINED + state.solver.worstOverlap);
}

function shoveCluster(state: State, cluster: Cluster, body: number): void {
  const { bodies, bodySlot } = state.solver;
  const dx = bodies[body * BODY_STRIDE + BODY_VX];
  const dy = bodies[body * BODY_STRIDE + BODY_VY];
  const angle = bodies[body * BODY_STRIDE + BODY_SPIN];
  const longest = longestShove(state) * state.spheres.path[bodySlot[body] * PATH_STRIDE + RADIUS];
  const length = Math.sqrt(dx * dx + dy * dy) + Math.abs(angle) * cluster.reach;
  const scale = Math.min(1, longest / length, 0.2 / Math.abs(angle));
  cluster.x += scale * dx;
  cluster.y += scale * dy;
  cluster.turn(scale * angle);
}

function shoveSphere(state: State, body: number): void {
  const { bodies, bodySlot } = state.solver;
  const { path } = state.spheres;
  const at = bodySlot[body] * PATH_STRIDE;
  const dx = bodies[body * BODY_STRIDE + BODY_VX];
  const dy = bodies[body * BODY_STRIDE + BODY_VY];
  const longest = longestShove(state) * path[at + RADIUS];
  const scale = dx * dx + dy * dy > longest * longest ? longest / Math.sqrt(dx * dx + dy * dy) : 1;
  path[at + X] += scale * dx;
  path[at + Y] += scale * dy;
  pushInside(state, bodySlot[body]);
}

/** A cluster that is wedged where it cannot fit loses the members that are being forced off the table. */
function shedStragglers(state: State, cluster: Cluster): void {
  const { path } = state.spheres;
  const { members } = cluster;
  for (let i = 0; i < members.length; i++) {
    const at = members[i] * PATH_STRIDE;
    if (Math.abs(path[at + X]) <= state.halfWidth && Math.abs(path[at + Y]) <= state.halfHeight) continue;
    detach(state, members[i]);
    pushInside(state, members[i]);
  }
}

/** Hands the solver's bodies back to the events. */
function releaseBodies(state: State, wereShoved: boolean): void {
  const { solver } = state;
  for (let body = 1; body < solver.bodyCount; body++) {
    const slot = solver.bodySlot[body];
    const cluster = solver.hasClusters ? movingClusterOf(state, slot) : null;
    if (cluster === null) {
      state.spheres.body[slot] = 0;
      if (wereShoved) shoveSphere(state, body);
      reroute(state, slot);
    } else {
      cluster.body = 0;
      if (wereShoved) shoveCluster(state, cluster, body);
      pose(state, cluster);
      if (wereShoved) shedStragglers(state, cluster);
    }
  }
}

/**
 * Stops the approach in every lasting contact. At the opening of a sub-step it also undoes overlap, and
 * reviews which spheres are still supported.
 */
export function solveLastingContacts(state: State, isOpening: boolean): void {
  const { solver } = state;
  if (state.supported.size === 0) {
    state.contacts.clear(state.spheres);
    return;
  }
  buildRows(state);
  solveVelocities(state);
  const shoves = isOpening && earnSupport(state);
  if (shoves) solvePositions(state);
  else if (isOpening) solver.isWedged = false;
  releaseBodies(state, shoves);
  if (!isOpening) return;
  reviewSupport(state);
  solver.hasJam = false;
}
