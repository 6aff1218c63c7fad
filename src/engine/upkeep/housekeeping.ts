import { bringToNow, pose } from '../clusters/motion.ts';
import { untangleClusters } from '../clusters/regroup.ts';
import { wakeAll } from '../contacts/sleep.ts';
import { hasLinks, indexLinks } from '../links/links.ts';
import { beginFitting } from '../links/misfit.ts';
import type { State } from '../state.ts';
import { slotsByPlace } from '../store/order.ts';
import { CLOCK, pathAt, radiusOf, type Store } from '../store/store.ts';
import { MANY_PLACED, PLAIN_SUB_STEP, REWIND_AFTER, SORT, SPECKS } from '../tuning.ts';
import { spreadHeaps } from './heaps.ts';
import { indexParts } from './parts.ts';

/**
 * Puts the store in order of place, closes its holes, and renumbers all that refers to slots. The spheres may
 * be moved up, to make room for obstacles.
 */
export function sortStore(state: State, firstSphere = state.store.firstSphere): void {
  const { store, edits } = state;
  const newSlots = slotsByPlace(state, firstSphere);
  store.reorder(newSlots, firstSphere);
  state.clusters.renumber(newSlots);
  state.meetings.renumber(newSlots);
  state.contacts.list = state.contacts.list.renumbered(newSlots, store.firstSphere);
  state.bed.isStale = true;
  state.links.isStale ||= state.links.byId.size > 0;
  for (const hand of state.hands) hand.slot = newSlots[hand.slot];
  for (const island of state.sleep.islands) island.members = island.members.map((slot) => newSlots[slot]);
  state.openWindow = edits.addedSinceSort = edits.subStepsSinceSort = 0;
}

export function closeHolesIfMany(state: State): void {
  const { store } = state;
  if (4 * store.count < 3 * (store.size - store.firstSphere) - 52) sortStore(state);
}

/** A few spheres that are far smaller than all the rest must not shorten the sub-step for the whole table. */
function findFineRadius(store: Store): void {
  const { firstSphere, size, removed } = store;
  for (let floor = 0; ; floor = SPECKS.smaller * store.fineRadius) {
    let smallest = Infinity;
    let specks = 0;
    for (let slot = firstSphere; slot < size; slot++) {
      if (!removed[slot] && radiusOf(store, slot) >= floor)
        smallest = Math.min(smallest, radiusOf(store, slot));
    }
    for (let slot = firstSphere; slot < size; slot++)
      specks += +(radiusOf(store, slot) < SPECKS.smaller * smallest);
    store.fineRadius = smallest;
    if (specks >= SPECKS.share * store.count) return;
  }
}

/** Sets the clock back to 0. */
function rewindClock(state: State): void {
  const { store, clock } = state;
  for (let slot = 0; slot < store.size; slot++) bringToNow(state, slot);
  for (let slot = 0; slot < store.size; slot++) store.path[pathAt(slot) + CLOCK] = 0;
  clock.offset += clock.now;
  clock.now = state.workBound.renewal = state.openWindow = 0;
  for (const cluster of state.clusters.list) {
    if (cluster === null || cluster.pinned) continue;
    cluster.clock = 0;
    pose(state, cluster);
  }
}

/** Does what edits and the passing of time have left to do, before a sub-step. */
export function tidyUp(state: State): void {
  const { store, clock, edits } = state;
  if (store.count > 2 * edits.sizedAt || 2 * store.count < edits.sizedAt) {
    findFineRadius(store);
    edits.sizedAt = store.count;
  }
  indexParts(state);
  if (edits.placed > MANY_PLACED) spreadHeaps(state);
  closeHolesIfMany(state);
  if (state.clusters.waitingLabels.size > 0) state.clusters.waitingLabels.clear();
  if (state.clusters.tangled.length > 0) {
    wakeAll(state);
    untangleClusters(state);
    edits.isPending = true;
  }
  const isJumbled = ++edits.subStepsSinceSort > SORT.subSteps || 4 * edits.addedSinceSort > store.count;
  if (isJumbled && store.count >= SORT.fewestSpheres) sortStore(state);
  indexLinks(state, edits.isPending);
  if (edits.isPending && hasLinks(state)) beginFitting(state);
  const resolution = Math.max(PLAIN_SUB_STEP, Math.min(clock.subStep, clock.remaining));
  if (clock.now > REWIND_AFTER * resolution) rewindClock(state);
}
