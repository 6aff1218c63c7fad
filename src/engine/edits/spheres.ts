import { MODES, type Sphere } from '../../scene/types.ts';
import { coveredArea } from '../../scene/validate.ts';
import { dissolve } from '../clusters/bonding.ts';
import type { Cluster } from '../clusters/cluster.ts';
import { clusterOf } from '../clusters/clusters.ts';
import { attach, detach, formClusters, formLabelledClusters } from '../clusters/regroup.ts';
import { readSphere } from '../readings/spheres.ts';
import type { State } from '../state.ts';
import { pushInside } from '../store/paths.ts';
import { CLOCK, INVERSE_MASS, MASS, NONE, pathAt, RADIUS, VX, VY, X, Y } from '../store/store.ts';
import { FREE } from '../store/support.ts';
import { sortStore } from '../upkeep/housekeeping.ts';
import { setVelocity } from './motion.ts';
import { noteEdit, notePlaced } from './record.ts';

// Changes to spheres from outside. Their input is valid already.

function colorNumber({ color }: Sphere): number {
  return color === undefined ? NONE : Number.parseInt(color.slice(1), 16);
}

/** Writes every field of a sphere that is in no cluster. */
function write(state: State, slot: number, sphere: Sphere): void {
  const { store } = state;
  const { path } = store;
  const at = pathAt(slot);
  noteEdit(state);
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
  store.color[slot] = colorNumber(sphere);
  store.smallestRadius = Math.min(store.smallestRadius, sphere.radius);
}

function append(state: State, sphere: Sphere): number {
  const slot = state.store.addSphere();
  write(state, slot, sphere);
  notePlaced(state, slot);
  state.edits.coveredArea += coveredArea(sphere);
  state.edits.addedSinceSort++;
  state.edits.traitsRevision++;
  state.clusters.revision++;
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

/** Leaves a hole: a peg with no size, which no search finds. */
export function removeSphere(state: State, slot: number): void {
  const { store, edits } = state;
  const sphere = readSphere(state, slot);
  noteEdit(state);
  detach(state, [slot]);
  write(state, slot, { ...sphere, fixed: true });
  store.path[pathAt(slot) + RADIUS] = Number.NaN;
  store.support[slot] = FREE;
  store.removed[slot] = 1;
  store.count--;
  state.hands = state.hands.filter((hand) => hand.slot !== slot);
  edits.coveredArea -= coveredArea(sphere);
  edits.hasGrown ||= sphere.radius === store.smallestRadius;
  edits.traitsRevision++;
  state.clusters.revision++;
  if (4 * store.count < 3 * store.size - 64) sortStore(state);
}

/** Changes a sphere that stays in its cluster. */
function changeMember(state: State, slot: number, before: Sphere, after: Sphere): void {
  if (after.mass !== before.mass || after.fixed !== before.fixed) {
    const cluster = clusterOf(state, slot) as Cluster;
    dissolve(state, cluster);
    write(state, slot, { ...after, vx: before.vx, vy: before.vy });
    formClusters(state, cluster.members, cluster.label);
    for (const member of cluster.members) notePlaced(state, member);
  }
  state.store.restitution[slot] = after.restitution;
  state.store.color[slot] = colorNumber(after);
  if (after.vx !== before.vx || after.vy !== before.vy) setVelocity(state, slot, after.vx, after.vy);
}

const SHOWN_TRAITS = ['radius', 'mass', 'mode', 'fixed', 'color'] as const;
const BOND_BREAKING = ['x', 'y', 'radius', 'mode', 'cluster'] as const;
const PLACING = ['x', 'y', 'radius', 'fixed'] as const;

/** `before` is the sphere as it reads now. Only the fields that differ count as changed. */
export function changeSphere(state: State, slot: number, before: Sphere, after: Sphere): void {
  const { edits } = state;
  const differs = (field: keyof Sphere): boolean => after[field] !== before[field];
  edits.coveredArea += coveredArea(after) - coveredArea(before);
  if (SHOWN_TRAITS.some(differs)) edits.traitsRevision++;
  if (before.cluster !== undefined && !BOND_BREAKING.some(differs)) {
    changeMember(state, slot, before, after);
    return;
  }
  if (before.cluster !== undefined || after.mode !== 'magnetic') detach(state, [slot]);
  write(state, slot, after);
  if (differs('radius') || differs('fixed')) pushInside(state, slot);
  if (PLACING.some(differs) || before.cluster !== undefined) notePlaced(state, slot);
  edits.hasGrown ||= after.radius > before.radius;
  if (after.cluster !== undefined && differs('cluster')) attach(state, slot, after.cluster);
}
