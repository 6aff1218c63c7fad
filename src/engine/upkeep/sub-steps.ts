import { bedSubStep } from '../bed/bed.ts';
import { spinOf } from '../clusters/clusters.ts';
import { hasForces } from '../contacts/velocities.ts';
import { hasHands } from '../forces/hands.ts';
import { isPistonRestless } from '../forces/pistons.ts';
import { canRoll } from '../forces/rolling.ts';
import { hasLinks } from '../links/links.ts';
import { paceLinks } from '../links/pace.ts';
import type { State } from '../state.ts';
import { ASLEEP, INVERSE_MASS, PATH_STRIDE, RADIUS, type Store, VX, VY } from '../store/store.ts';
import { FREE } from '../store/support.ts';
import {
  FALL_PER_SUB_STEP,
  PLAIN_SUB_STEP,
  SHORTEST_SUB_STEP,
  STOPPING_REFINEMENT,
  SUB_STEP_WITH_HAND,
} from '../tuning.ts';
import { hasRunningSource, timeToNextTurn } from './sources.ts';

/** Seconds that the quickest sphere needs to move by its own radius. */
function quickestPassage({ path, firstSphere, size }: Store): number {
  let rate = 0;
  for (let at = firstSphere * PATH_STRIDE; at < size * PATH_STRIDE; at += PATH_STRIDE) {
    const speed = Math.abs(path[at + VX]) + Math.abs(path[at + VY]);
    if (speed > rate * path[at + RADIUS]) rate = speed / path[at + RADIUS];
  }
  return 1 / rate;
}

function isTurning(state: State, slot: number): boolean {
  const { removed, spinX, spinY } = state.store;
  return (
    !removed[slot] &&
    (spinOf(state, slot) !== 0 || (canRoll(state, slot) && (spinX[slot] !== 0 || spinY[slot] !== 0)))
  );
}

/** Whether nothing will ever move unless the world is changed. */
export function isStill(state: State): boolean {
  const { store, settings, hands, edits, clusters, walls } = state;
  if (hands.length > 0 || edits.isPending || clusters.tangled.length > 0 || state.links.isActive)
    return false;
  for (let index = 0; index < walls.pistons.length; index++)
    if (isPistonRestless(state, walls.pistons[index])) return false;
  if (hasRunningSource(state)) return false;
  const { path, activity, support, size } = store;
  const isDriven = settings.tilt > settings.friction || settings.thermostat > 0;
  for (let slot = store.firstSphere; slot < size; slot++) {
    if (activity[slot] === ASLEEP) continue;
    const at = slot * PATH_STRIDE;
    if (path[at + VX] !== 0 || path[at + VY] !== 0 || support[slot] !== FREE) return false;
    if (store.hasSpin && isTurning(state, slot)) return false;
    if (isDriven && path[at + INVERSE_MASS] !== 0) return false;
  }
  return true;
}

/** The length that the forces call for. */
function naturalSubStep(state: State): number {
  const { store, settings } = state;
  const longest = hasHands(state) ? SUB_STEP_WITH_HAND : PLAIN_SUB_STEP;
  const acceleration = Math.max(settings.tilt, settings.friction / 2, settings.slidingFriction / 2);
  const forFall = Math.sqrt((FALL_PER_SUB_STEP * store.fineRadius) / acceleration);
  return Math.max(SHORTEST_SUB_STEP, Math.min(longest, forFall));
}

/** Whether only hits between spheres and on what stands still can change any speed. */
function mayStride({ settings, edits, contacts, walls, zones }: State): boolean {
  const isDriven = settings.hasThermostat || walls.pistons.length > 0 || zones.ofKind.source.length > 0;
  return !isDriven && !edits.isPending && contacts.list.size === 0;
}

/**
 * Cuts what is left of the caller's step into equal sub-steps that are short enough, and sets up the first.
 */
export function planSubStep(state: State, stopsAtCollision: boolean): void {
  const { clock } = state;
  clock.naturalSubStep = naturalSubStep(state);
  if (hasLinks(state)) paceLinks(state, state.edits.isPending);
  let longest = Math.min(clock.naturalSubStep, state.links.subStep);
  if (state.bed.members.size > 0 && !stopsAtCollision)
    longest = Math.min(bedSubStep(state), state.links.subStep);
  else if (hasForces(state)) longest /= stopsAtCollision ? STOPPING_REFINEMENT : 1;
  else if (clock.remaining > 2 * PLAIN_SUB_STEP && mayStride(state)) {
    // A slow scene covers a long step in strides.
    longest = Math.max(longest, 2 * quickestPassage(state.store));
  }
  // The margin keeps rounding from splitting a step that just fits.
  clock.subStep = clock.remaining / Math.max(1, Math.ceil(clock.remaining / longest - 1e-6));
  if (state.zones.ofKind.source.length > 0 && !hasForces(state)) {
    const wait = timeToNextTurn(state);
    if (wait < (1 - 1e-9) * clock.subStep) clock.subStep = wait;
  }
  clock.setSubStep(clock.subStep > 0 ? clock.subStep : longest);
  state.lastingSpeeds.choose(state);
}
