import { bringToNow, pose } from './bodies.ts';
import { forgetPartedPairs } from './classic.ts';
import { runEvents } from './events.ts';
import { kickWithFriction, kickWithTilt, leaveChords } from './forces.ts';
import { updateGrid } from './grid-plan.ts';
import { pullHands } from './hand.ts';
import { spreadHeaps } from './heaps.ts';
import { solveLastingContacts } from './lasting-contacts.ts';
import { unparkAll } from './parking.ts';
import { reroute } from './paths.ts';
import { predictRerouted } from './predict.ts';
import { untangleClusters } from './regroup.ts';
import { CLOCK, INVERSE_MASS, PATH_STRIDE, RADIUS, VX, VY } from './spheres.ts';
import type { State } from './state.ts';
import { chooseLastingSpeeds, STRAINED } from './support.ts';

/** Seconds. With no forces at work, a sub-step is this long. */
const PLAIN_SUB_STEP = 1 / 60;
const SUB_STEP_WITH_HAND = 1 / 240;
/** However strong the forces are, so that a step always ends. */
const SHORTEST_SUB_STEP = PLAIN_SUB_STEP / 1024;
/** a·h² stays under this share of the smallest radius: two sub-steps a frame at the default size and 9.81. */
const FALL_PER_SUB_STEP = 0.0015;
/** `stepToCollision` ends between kicks, so it takes this many times shorter sub-steps. */
const STOPPING_REFINEMENT = 8;
/** The clock is wound back after this many sub-steps' time, before it loses its last digits. */
const REWIND_AFTER = 1 << 16;
/** A pile with fewer contacts than this is cheap enough at any length of sub-step. */
const LARGE_PILE = 1000;
/** The solver's worst correction in a calm pile, as a share of the speed of settling. */
const CALM = 0.1;
/** Fewer edits than this cannot have made a heap that matters. */
const MANY_EDITS = 100;

function hasForces(state: State): boolean {
  return state.tilt !== 0 || state.friction !== 0 || state.hands.length > 0;
}

/** Seconds that the quickest sphere needs to move by its own radius. */
function quickestPassage(state: State): number {
  const { path, size } = state.spheres;
  let rate = 0;
  for (let at = 0; at < size * PATH_STRIDE; at += PATH_STRIDE) {
    rate = Math.max(rate, (Math.abs(path[at + VX]) + Math.abs(path[at + VY])) / path[at + RADIUS]);
  }
  return 1 / rate;
}

/** Whether nothing will ever move unless the world is changed. */
export function isStill(state: State): boolean {
  const { path, size } = state.spheres;
  const slides = state.tilt > state.friction;
  if (state.hands.length > 0 || state.supported.size > 0 || state.hasEdits) return false;
  for (let at = 0; at < size * PATH_STRIDE; at += PATH_STRIDE) {
    if (path[at + VX] !== 0 || path[at + VY] !== 0 || (slides && path[at + INVERSE_MASS] !== 0)) return false;
  }
  return true;
}

/** Takes in what edits have left to do. This also finds the overlaps that they made. */
function absorbEdits(state: State): void {
  updateGrid(state);
  if (state.tangled.size > 0) untangleClusters(state);
  if (!state.hasEdits) return;
  state.hasEdits = false;
  state.waitingLabels.clear();
  if (state.rerouted.size > MANY_EDITS) spreadHeaps(state);
  predictRerouted(state, false);
}

/** A large pile that the solver has nearly nothing left to do for holds with half as many sub-steps. */
function isCalmPile({ solver, supported, spheres, hands, settleSpeed }: State): boolean {
  const isPile = 2 * supported.size > spheres.count && solver.rowCount > LARGE_PILE && hands.length === 0;
  return isPile && solver.velocityResidual < CALM * settleSpeed && solver.worstOverlap < STRAINED;
}

/** Cuts `state.remaining` into equal sub-steps that are short enough, and sets up the first. */
function chooseLength(state: State, untilCollision: boolean): void {
  const radius = state.smallestRadius;
  const acceleration = Math.max(state.tilt, state.friction / 2);
  let natural = state.hands.length > 0 ? SUB_STEP_WITH_HAND : PLAIN_SUB_STEP;
  natural = Math.max(
    SHORTEST_SUB_STEP,
    Math.min(natural, Math.sqrt((FALL_PER_SUB_STEP * radius) / acceleration)),
  );
  if (isCalmPile(state)) natural = Math.min(2 * natural, PLAIN_SUB_STEP);
  let longest = untilCollision && hasForces(state) ? natural / STOPPING_REFINEMENT : natural;
  if (state.remaining > 2 * PLAIN_SUB_STEP) {
    // A slow scene covers a long step in strides.
    if (isStill(state)) longest = Infinity;
    else if (!hasForces(state) && state.supported.size === 0)
      longest = Math.max(longest, 2 * quickestPassage(state));
  }
  // The margin keeps rounding from splitting a step that just fits.
  state.subStep = state.remaining / Math.max(1, Math.ceil(state.remaining / longest - 1e-6));
  if (!(state.subStep > 0)) state.subStep = longest;
  state.closingRate = 1 / Math.max(state.subStep, 1e-30);
  state.naturalSubStep = natural;
  chooseLastingSpeeds(state);
}

/** Sets the clock back to 0. */
function rewindClock(state: State): void {
  const { spheres } = state;
  for (let slot = 0; slot < spheres.size; slot++) {
    if (spheres.removed[slot]) continue;
    bringToNow(state, slot);
    reroute(state, slot);
  }
  for (let slot = 0; slot < spheres.size; slot++) spheres.path[slot * PATH_STRIDE + CLOCK] = 0;
  state.clockOffset += state.now;
  state.now = 0;
  for (const cluster of state.clusters) {
    if (cluster === null || cluster.pinned) continue;
    cluster.clock = 0;
    pose(state, cluster);
  }
}

function applyForces(state: State, isOpening: boolean): void {
  kickWithTilt(state);
  unparkAll(state);
  pullHands(state);
  solveLastingContacts(state, isOpening);
  // Friction comes last, so that it opposes the motion that the contacts allow.
  kickWithFriction(state);
}

/**
 * Advances by one sub-step, and takes its length off `state.remaining`: half a kick, the events, and the
 * other half. With `untilCollision` it ends just after the first collision, and says whether it did.
 */
export function advanceSubStep(state: State, untilCollision: boolean): boolean {
  absorbEdits(state);
  chooseLength(state, untilCollision);
  state.subStepEnd = state.now + state.subStep;
  state.kickTime = hasForces(state) ? state.subStep / 2 : 0;
  const isIdle = state.subStep > PLAIN_SUB_STEP && isStill(state);
  if (!isIdle) applyForces(state, true);
  predictRerouted(state, state.tilt !== 0);

  const hasStopped = runEvents(state, untilCollision);
  if (hasStopped) {
    leaveChords(state);
    unparkAll(state);
    state.kickTime = Math.max(0, state.sinceMiddle);
    kickWithFriction(state);
  } else if (state.kickTime > 0 && !isIdle) applyForces(state, false);
  else unparkAll(state);
  state.remaining -= state.subStep - (state.subStepEnd - state.now);

  forgetPartedPairs(state);
  const resolution = isIdle ? PLAIN_SUB_STEP : Math.max(state.subStep, PLAIN_SUB_STEP);
  if (state.now > REWIND_AFTER * resolution || state.subStep > REWIND_AFTER * PLAIN_SUB_STEP)
    rewindClock(state);
  return hasStopped;
}
