import type { Cluster } from '../clusters/cluster.ts';
import { atLeast } from '../store/arrays.ts';
import { ASLEEP, AWAKE, BEDDED, isAnyAwake, isMovable, NONE } from '../store/store.ts';
import { COLLAPSED, FREE, PLACED, PRESSED, RESTING } from '../store/support.ts';
import { SKIN, SLOP } from '../tuning.ts';
import type { ContactWorld } from './contacts.ts';
import { CONTACT_FORCE, CONTACT_GAP, contactAt } from './contacts.ts';
import { slopOf } from './overlap.ts';

/** By slot: the support that its contacts justify. All FREE outside a review. */
let earned = new Uint8Array(0);

function earnInBed({ store: { activity }, contacts }: ContactWorld): void {
  const { a, b, numbers, size } = contacts.list;
  const levels = earned;
  for (let contact = 0; contact < size; contact++) {
    const one = a[contact];
    if (activity[one] !== BEDDED) continue;
    // Which of a bed's contacts carry a load cannot be guessed, so it is not left to a branch.
    const level = PRESSED * +(numbers[contactAt(contact) + CONTACT_FORCE] > 0);
    levels[one] |= level;
    levels[b[contact]] |= level;
  }
}

function earnAwake(world: ContactWorld): void {
  const { store, settings } = world;
  const { a, b, numbers, size } = world.contacts.list;
  for (let contact = 0; contact < size; contact++) {
    if (store.activity[a[contact]] !== AWAKE) continue;
    const gap = numbers[contactAt(contact) + CONTACT_GAP];
    const movesBoth = isMovable(store, a[contact]) && isMovable(store, b[contact]);
    let level = movesBoth ? PRESSED : RESTING;
    if (numbers[contactAt(contact) + CONTACT_FORCE] === 0) {
      // One that is only just lifting off still needs the solver: its chord may cut a curve that its true path clears.
      const isLeaving =
        store.fixed[b[contact]] === 1 &&
        settings.tilt > 0 &&
        gap < SKIN &&
        store.support[a[contact]] >= RESTING;
      if (!isLeaving && gap >= -(slopOf(world, contact) + SLOP)) continue;
      level = isLeaving ? RESTING : PLACED;
    }
    if (earned[a[contact]] < level) earned[a[contact]] = level;
    if (earned[b[contact]] < level) earned[b[contact]] = level;
  }
}

/** Lets each sphere's support sink by a level, or gives it what its contacts have earned. */
export function reviewSupport(world: ContactWorld): void {
  const { store, settings } = world;
  if (!store.mayHaveSupport) return;
  const { support, activity, size } = store;
  const { list } = world.clusters;
  earned = atLeast(earned, size);
  earnInBed(world);
  if (isAnyAwake(store)) earnAwake(world);
  let any = FREE;
  for (let index = 0; index < list.length; index++) {
    const cluster = list[index];
    if (cluster !== null) cluster.isLying = false;
  }
  for (let slot = store.firstSphere; slot < size; slot++) {
    const level = support[slot];
    if (store.fixed[slot] || (store.cluster[slot] !== NONE && !isMovable(store, slot))) support[slot] = FREE;
    else if (activity[slot] !== ASLEEP) {
      // Without tilt, nothing but the collapse itself keeps a clump's contacts lasting.
      const staysCollapsed = settings.tilt === 0 && level >= COLLAPSED && earned[slot] >= RESTING;
      support[slot] = staysCollapsed ? COLLAPSED : Math.max(earned[slot], level - 1);
    }
    any |= support[slot];
    if (support[slot] >= RESTING && store.cluster[slot] !== NONE)
      (list[store.cluster[slot]] as Cluster).isLying = true;
  }
  earned.fill(FREE, 0, size);
  store.mayHaveSupport = any !== FREE;
}
