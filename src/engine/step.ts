import { listContacts } from './bed/listing.ts';
import { bedStep } from './bed/step.ts';
import { splitShrunk } from './clusters/regroup.ts';
import { groundPlaced } from './contacts/gather.ts';
import { fitLinks, undoOverlap } from './contacts/overlap.ts';
import { reviewSupport } from './contacts/review.ts';
import { bookSleepers, reviewSleep, wakeDisturbed } from './contacts/sleep.ts';
import { hasForces, jerkLinks, solveContacts } from './contacts/velocities.ts';
import { freeWedged } from './contacts/wedges.ts';
import { kickWithCloth, takeTrueMotion } from './forces/cloth.ts';
import { pullHands } from './forces/hands.ts';
import { bookTracks, closePistons, correctHandWork, openPistons } from './forces/pistons.ts';
import { kickWithTilt, leaveChords } from './forces/tilt.ts';
import { noteLying } from './impacts/before.ts';
import { type HitReader, runEvents } from './impacts/events.ts';
import { following } from './impacts/follower.ts';
import { type Stop, wave } from './impacts/window.ts';
import { unparkAll } from './impacts/work-bound.ts';
import { notePulls } from './links/ends.ts';
import { beginKick, bookSprings, CLOSING, endKick, leaveLinkChords, OPENING } from './links/kick.ts';
import { hasLinks } from './links/links.ts';
import { search } from './search/search.ts';
import { solver } from './solver/solver.ts';
import type { State } from './state.ts';
import { SLOP, WORK } from './tuning.ts';
import { tidyUp } from './upkeep/housekeeping.ts';
import { runSources } from './upkeep/sources.ts';
import { isStill, planSubStep } from './upkeep/sub-steps.ts';
import { holdTemperature } from './upkeep/thermostat.ts';
import { bookWeight } from './upkeep/weight.ts';

/**
 * Advances by one sub-step, as kick-drift-kick, and takes its length off `clock.remaining`. It ends early if
 * `stop` asks for that.
 */
export function advanceSubStep(state: State, stop: Stop, readers: readonly HitReader[]): void {
  const { clock } = state;
  if (isStill(state)) {
    standStill(state);
    return;
  }
  tidyUp(state);
  // A stop at a hit shows what the hit alone did, so the thermostat's turn has waited.
  if (state.edits.isPending || stop.atCollision) holdTemperature(state);
  planSubStep(state, stop.atCollision);
  prepareContacts(state, !stop.atCollision);
  solver.visits = 0;
  solver.wantsWasm = state.searchOptions.useKernel;
  if (state.edits.isPending) jerkLinks(state);
  following.follower?.setOff();

  // A large heap takes the whole sub-step first, by itself. To stop at a collision, every hit has to be an event.
  stop.workLeft -= WORK.perBedRow * bedStep.open(state);
  const isUndisturbed = !(state.edits.isPending || hasForces(state) || state.store.mayHaveSupport);

  // Kick: half a sub-step of the forces, less what the lasting contacts take. Friction comes last, so that it
  // opposes the motion that they allow.
  beginKick(state, OPENING);
  kickAwake(state, true);
  pullHands(state);
  openPistons(state);
  solveContacts(state, true);
  if (hasLinks(state)) notePulls(state, true);
  correctHandWork(state);
  kickWithCloth(state);
  endKick(state);
  state.edits.isPending = false;

  // Drift: everything moves on straight lines, and each hit is resolved at its instant.
  const hasStopped = runEvents(state, stop, readers, isUndisturbed, bedStep);
  bedStep.close(state);
  if (state.exits.length > 0) splitShrunk(state);

  // The search that found the hits also finds what has come to lie against what.
  listContacts(state, !stop.atCollision);
  wakeDisturbed(state);
  state.meetings.forgetParted(state);

  // Kick: the other half, or after a stop, whatever gives each body its true motion of that instant.
  if (hasStopped) {
    takeTrueMotion(state);
    if (stop.atCollision) noteLying(state, wave, state.lastingSpeeds);
    leaveChords(state, state.lastingSpeeds, state.totals);
    bookSleepers(state, false);
    unparkAll(state);
    leaveLinkChords(state, state.lastingSpeeds);
  } else {
    kickAwake(state, false);
    closePistons(state);
    unparkAll(state);
    beginKick(state, CLOSING);
    pullHands(state);
    solveContacts(state, false);
    reviewSupport(state);
    correctHandWork(state);
    kickWithCloth(state);
    endKick(state);
  }
  undoOverlap(state, bedStep.isOpen);
  const hasFitted = hasLinks(state) && fitLinks(state);
  bedStep.release(state);
  if (freeWedged(state)) state.bed.isStale = true;
  if (hasFitted || state.contacts.worstOverlap > SLOP) bookSprings(state);
  if (reviewSleep(state)) state.bed.isStale = true;
  bookTracks(state);
  bookWeight(state);
  runSources(state);
  if (!hasStopped && state.settings.hasThermostat) {
    holdTemperature(state);
    jerkLinks(state);
  }
  clock.remaining -= clock.elapsed;
  stop.workLeft -=
    WORK.perSphere * (state.store.count + state.links.table.count) + WORK.perRowVisit * solver.visits;
}

/** The contacts were listed when the last sub-step ended. Under tilt, what has changed since then can matter. */
function prepareContacts(state: State, allowsBed: boolean): void {
  const { bed, edits } = state;
  const hasPlaced = edits.placed > 0 && state.settings.tilt > 0;
  bed.isStale ||= edits.isPending || !allowsBed;
  edits.placed = 0;
  if (!hasPlaced && !(bed.isStale && bed.members.size > 0)) return;
  search.isStale = true;
  if (hasPlaced) {
    listContacts(state, false);
    groundPlaced(state);
  }
  listContacts(state, allowsBed);
}

/** Tilt pulls on what is awake. What is asleep passes its weight straight on to the rails. */
function kickAwake(state: State, isOpening: boolean): void {
  kickWithTilt(state);
  bookSleepers(state, isOpening);
}

/** Nothing moves, so the rest of the step is two kicks, and the engine's own clock need not run. */
function standStill(state: State): void {
  const { clock } = state;
  state.zones.servedUntil = clock.sceneTime + clock.remaining;
  clock.subStep = clock.remaining;
  clock.subStepEnd = clock.now;
  clock.remaining = 0;
  bookWeight(state);
  bookSleepers(state, true);
  bookSleepers(state, false);
}
