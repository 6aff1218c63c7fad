import { coveredArea } from '../../scene/fit.ts';
import { DEFAULT_SPHERE } from '../../scene/spheres.ts';
import { MODES, type Sphere } from '../../scene/types.ts';
import type { State } from '../state.ts';
import {
  CLOCK,
  INVERSE_MASS,
  MASS,
  NONE,
  pathAt,
  RADIUS,
  SPIN_FIELDS,
  VX,
  VY,
  X,
  Y,
} from '../store/store.ts';

// Spheres come and go, by edits or by sources and pockets. This keeps the store and its tallies in step.

/** Writes the fields of a sphere that make no difference to its motion. */
export function writeLooks({ store }: State, slot: number, { color, label }: Sphere): void {
  store.color[slot] = color === undefined ? NONE : Number.parseInt(color.slice(1), 16);
  if (label === undefined) store.labels.delete(store.id[slot]);
  else store.labels.set(store.id[slot], label);
}

/** Writes a sphere's friction, inertia and spin. A peg does not spin. */
export function writeSpin({ store }: State, slot: number, sphere: Sphere): void {
  if (!store.hasSpin && SPIN_FIELDS.every((name) => sphere[name] === DEFAULT_SPHERE[name])) return;
  store.enableSpin();
  for (const name of SPIN_FIELDS) store[name][slot] = sphere[name];
  if (sphere.fixed) store.spin[slot] = store.spinX[slot] = store.spinY[slot] = 0;
}

/** Writes every field of a sphere that is in no cluster. */
export function writeSphere(state: State, slot: number, sphere: Sphere): void {
  const { store } = state;
  const { path } = store;
  const at = pathAt(slot);
  path[at + X] = sphere.x;
  path[at + Y] = sphere.y;
  path[at + VX] = sphere.fixed ? 0 : sphere.vx;
  path[at + VY] = sphere.fixed ? 0 : sphere.vy;
  path[at + CLOCK] = state.clock.now;
  path[at + RADIUS] = sphere.radius;
  path[at + INVERSE_MASS] = sphere.fixed ? 0 : 1 / sphere.mass;
  path[at + MASS] = sphere.mass;
  store.mode[slot] = MODES.indexOf(sphere.mode);
  store.restitution[slot] = sphere.restitution;
  store.fixed[slot] = +sphere.fixed;
  if (sphere.radius < store.fineRadius) {
    store.fineRadius = sphere.radius;
    state.edits.sizedAt = 0;
  }
  writeSpin(state, slot, sphere);
  writeLooks(state, slot, sphere);
}

/** Returns its slot. */
export function appendSphere(state: State, sphere: Sphere): number {
  const slot = state.store.addSphere();
  writeSphere(state, slot, sphere);
  state.edits.coveredArea += coveredArea(sphere);
  state.edits.addedSinceSort++;
  state.edits.traitsRevision++;
  state.clusters.revision++;
  return slot;
}

/** Call for a sphere whose slot has been vacated. */
export function forgetSphere(state: State, slot: number, sphere: Pick<Sphere, 'radius' | 'fixed'>): void {
  const { store, edits } = state;
  store.labels.delete(store.id[slot]);
  if (state.hands.length > 0) state.hands = state.hands.filter((hand) => hand.slot !== slot);
  state.links.mayHaveOrphans = state.links.byId.size > 0;
  edits.coveredArea -= coveredArea(sphere);
  if (sphere.radius === store.fineRadius) edits.sizedAt = 0;
  edits.traitsRevision++;
  state.clusters.revision++;
}

/** Call once whoever wants to has read the sub-step's exits. */
export function forgetExits(state: State): void {
  for (const { slot, radius } of state.exits.splice(0)) forgetSphere(state, slot, { radius, fixed: false });
}
