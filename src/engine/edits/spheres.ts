import { coveredArea } from '../../scene/fit.ts';
import { SPHERE_FIELDS } from '../../scene/spheres.ts';
import type { Sphere } from '../../scene/types.ts';
import { dissolve } from '../clusters/bonding.ts';
import type { Cluster } from '../clusters/cluster.ts';
import { clusterOf } from '../clusters/clusters.ts';
import { attach, detach, formClusters, formLabelledClusters } from '../clusters/regroup.ts';
import { readSphere } from '../readings/spheres.ts';
import type { State } from '../state.ts';
import { pushInside } from '../store/paths.ts';
import { pathAt, RADIUS, SPIN_FIELDS } from '../store/store.ts';
import { appendSphere, forgetSphere, writeLooks, writeSphere } from '../upkeep/population.ts';
import { setVelocity } from './motion.ts';
import { noteEdit, notePlaced } from './record.ts';

// Changes to spheres from outside. Their input is valid already.

function write(state: State, slot: number, sphere: Sphere): void {
  noteEdit(state);
  writeSphere(state, slot, sphere);
}

function append(state: State, sphere: Sphere): number {
  noteEdit(state);
  const slot = appendSphere(state, sphere);
  notePlaced(state, slot);
  return slot;
}

/** Fills a table that has no spheres yet. */
export function loadSpheres(state: State, spheres: Sphere[]): void {
  state.store.reserve(state.store.size + spheres.length);
  const groups = new Map<number, number[]>();
  for (const sphere of spheres) {
    const slot = append(state, sphere);
    if (sphere.cluster !== undefined && !groups.get(sphere.cluster)?.push(slot))
      groups.set(sphere.cluster, [slot]);
  }
  formLabelledClusters(state, groups);
}

export function addSphere(state: State, sphere: Sphere): number {
  const slot = append(state, sphere);
  if (sphere.cluster !== undefined) attach(state, slot, sphere.cluster);
  return slot;
}

/** For a sphere that is in no cluster. The slots of the others stay as they are. */
export function dropSphere(state: State, slot: number): void {
  const sphere = readSphere(state, slot);
  state.store.vacate(slot);
  state.store.path[pathAt(slot) + RADIUS] = Number.NaN;
  forgetSphere(state, slot, sphere);
}

/** The fields of a member from which its cluster's mass, inertia and spin follow. */
export const BODY_CHANGING = ['mass', 'fixed', ...SPIN_FIELDS] as const;

/** Changes a sphere that stays in its cluster. */
function changeMember(state: State, slot: number, before: Sphere, after: Sphere): void {
  if (BODY_CHANGING.some((field) => after[field] !== before[field])) {
    const cluster = clusterOf(state, slot) as Cluster;
    dissolve(state, cluster);
    write(state, slot, { ...after, vx: before.vx, vy: before.vy });
    formClusters(state, cluster.members, cluster.label);
    for (const member of cluster.members) notePlaced(state, member);
  }
  state.store.restitution[slot] = after.restitution;
  writeLooks(state, slot, after);
  if (after.vx !== before.vx || after.vy !== before.vy) setVelocity(state, slot, after.vx, after.vy);
}

/** The fields that the view draws from. A change to one sends it the spheres' traits again. */
const SHOWN_TRAITS = [
  'radius',
  'mass',
  'mode',
  'fixed',
  'color',
  'label',
  'inertia',
  'contactFriction',
] as const;
export const BOND_BREAKING = ['x', 'y', 'radius', 'mode', 'cluster'] as const;
/** Every field but those that `writeLooks` writes, which have no part in the physics. */
const PHYSICAL = (Object.keys(SPHERE_FIELDS) as (keyof Sphere)[]).filter(
  (name) => name !== 'color' && name !== 'label',
);
const PLACING = ['x', 'y', 'radius', 'fixed'] as const;

/** `before` is the sphere as it reads now. Only the fields that differ count as changed. */
export function changeSphere(state: State, slot: number, before: Sphere, after: Sphere): void {
  const { edits } = state;
  const differs = (field: keyof Sphere): boolean => after[field] !== before[field];
  edits.coveredArea += coveredArea(after) - coveredArea(before);
  if (SHOWN_TRAITS.some(differs)) edits.traitsRevision++;
  // A new look leaves the motion alone: writing it anew would round it, and would wake a pile that sleeps.
  if (!PHYSICAL.some(differs)) {
    writeLooks(state, slot, after);
    return;
  }
  if (before.cluster !== undefined && !BOND_BREAKING.some(differs)) {
    changeMember(state, slot, before, after);
    return;
  }
  if (before.cluster !== undefined || after.mode !== 'magnetic') detach(state, [slot]);
  write(state, slot, after);
  if (differs('radius') || differs('fixed')) pushInside(state, slot);
  if (PLACING.some(differs) || before.cluster !== undefined) notePlaced(state, slot);
  if (differs('radius')) edits.sizedAt = 0;
  if (after.cluster !== undefined && differs('cluster')) attach(state, slot, after.cluster);
}
