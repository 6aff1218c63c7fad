import type { TableSettings } from './settings.ts';
import { massOf, radiusOf, type Store } from './store.ts';

/** Whether a body has a `contactFriction` of its own. */
export function isRough(store: Store, slot: number): boolean {
  return store.hasSpin && store.contactFriction[slot] > 0;
}

/** A sphere's moment of inertia about its own centre, in kg·m². The store must have spin. */
export function momentOfInertia(store: Store, slot: number): number {
  return store.inertia[slot] * massOf(store, slot) * radiusOf(store, slot) * radiusOf(store, slot);
}

/** The moment of inertia that a member adds to its cluster's. A smooth member is a point mass. */
export function memberInertia(store: Store, slot: number): number {
  return isRough(store, slot) ? momentOfInertia(store, slot) : 0;
}

/** Joules in a sphere's own turning, given its `spin`. The level axes count only on a cloth with hold. */
export function spinEnergy(store: Store, settings: TableSettings, slot: number, spin: number): number {
  if (!store.hasSpin) return 0;
  const { spinX, spinY } = store;
  const level = settings.hasHold ? spinX[slot] * spinX[slot] + spinY[slot] * spinY[slot] : 0;
  return (momentOfInertia(store, slot) * (spin * spin + level)) / 2;
}
