import { movingClusterOf, pose } from './bodies.ts';
import { buildRows } from './contact-rows.ts';
import { applyGrip } from './grip.ts';
import {
  freeCaughtMember,
  shedStragglers,
  shoveCluster,
  shoveSphere,
  slopOf,
  solvePositions,
} from './parting.ts';
import { reroute } from './paths.ts';
import {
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
import { PATH_STRIDE, RADIUS, VX, VY } from './spheres.ts';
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
    solver.wedgedFor = solver.worstOverlap = 0;
    solver.isWedged = false;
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
  freeCaughtMember(state);
  solver.hasJam = false;
}
