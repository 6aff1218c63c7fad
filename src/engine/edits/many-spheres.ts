import { checkCoverage, coveredArea } from '../../scene/fit.ts';
import { checkCount } from '../../scene/kinds.ts';
import { validateSphere, validateSphereChanges } from '../../scene/spheres.ts';
import type { Sphere, SphereChanges, SphereInput, Vector } from '../../scene/types.ts';
import { dissolve } from '../clusters/bonding.ts';
import type { Cluster } from '../clusters/cluster.ts';
import { clusterOf } from '../clusters/clusters.ts';
import { bringToNow } from '../clusters/motion.ts';
import { detach, formClusters } from '../clusters/regroup.ts';
import { readSphere, settingsOf } from '../readings/spheres.ts';
import type { State } from '../state.ts';
import { pathAt, radiusOf, X, Y } from '../store/store.ts';
import { closeHolesIfMany } from '../upkeep/housekeeping.ts';
import { noteEdit, notePlaced } from './record.ts';
import { addSphere, BODY_CHANGING, BOND_BREAKING, changeSphere, dropSphere } from './spheres.ts';

// Edits of many spheres at once. One by one, each member would have its whole cluster formed anew.

const REFORMING = [...BOND_BREAKING, ...BODY_CHANGING, 'vx', 'vy'] as const;

function clustersOf(state: State, slots: readonly number[]): Cluster[] {
  return [...new Set(slots.map((slot) => clusterOf(state, slot)))].filter((cluster) => cluster !== null);
}

function checkMoreCoverage(state: State, added: number): void {
  if (added > 0) checkCoverage(state.edits.coveredArea + added, settingsOf(state).table);
}

function unlabelled({ cluster, ...sphere }: Sphere): Sphere {
  return sphere;
}

function addToGroup(groups: Map<number, number[]>, label: number, slot: number): void {
  if (!groups.get(label)?.push(slot)) groups.set(label, [slot]);
}

/** As with one sphere, a new place, size or mode frees a member. A cluster takes its members' new momentum. */
export function setSpheres(state: State, slots: readonly number[], changes: SphereChanges): void {
  const { table } = settingsOf(state);
  const edits = slots.map((slot) => {
    const before = readSphere(state, slot);
    const after = validateSphereChanges(before, changes, table, `spheres[${state.store.id[slot]}]`);
    return { slot, before, after, differs: (field: keyof Sphere): boolean => after[field] !== before[field] };
  });
  checkMoreCoverage(
    state,
    edits.reduce((sum, { before, after }) => sum + coveredArea(after) - coveredArea(before), 0),
  );
  const upsetting = edits.filter(({ differs }) => REFORMING.some(differs));
  const joined = typeof changes.cluster === 'number' ? state.clusters.withLabel(changes.cluster) : null;
  const upset = clustersOf(state, [...upsetting.map(({ slot }) => slot), ...(joined?.members ?? [])]);
  const labels = new Map(
    upset.flatMap(({ members, label }) => members.map((slot) => [slot, label] as const)),
  );
  if (upset.length > 0) noteEdit(state);
  for (const cluster of upset) dissolve(state, cluster);
  for (const { slot, before, after, differs } of edits) {
    if (clusterOf(state, slot) !== null) {
      changeSphere(state, slot, before, after);
      continue;
    }
    changeSphere(state, slot, unlabelled(before), unlabelled(after));
    if (BOND_BREAKING.some(differs)) labels.delete(slot);
    if (after.cluster !== undefined && differs('cluster')) labels.set(slot, after.cluster);
  }
  const groups = new Map<number, number[]>();
  for (const [slot, label] of labels) addToGroup(groups, label, slot);
  for (const [label, members] of groups) formClusters(state, members, label);
  for (const slot of labels.keys()) notePlaced(state, slot);
}

/** The part of a move along one axis that takes no sphere farther into a rail, and no peg off the table. */
function limitMove(state: State, slots: readonly number[], axis: number, move: number): number {
  const { store, settings } = state;
  const halfSize = axis === X ? settings.halfWidth : settings.halfHeight;
  const side = Math.sign(move);
  const room = (slot: number): number =>
    halfSize - side * store.path[pathAt(slot) + axis] - (store.fixed[slot] ? 0 : radiusOf(store, slot));
  return (
    side *
      Math.max(
        0,
        slots.reduce((least, slot) => Math.min(least, room(slot)), Math.abs(move)),
      ) +
    0
  );
}

/** Each one's whole cluster comes along. Returns the move that there was room for on the table. */
export function moveSpheres(state: State, slots: readonly number[], { x, y }: Vector): Vector {
  const clusters = clustersOf(state, slots);
  const all = [...new Set([...slots, ...clusters.flatMap(({ members }) => members)])];
  noteEdit(state);
  for (const slot of all) bringToNow(state, slot);
  const move = { x: limitMove(state, all, X, x), y: limitMove(state, all, Y, y) };
  for (const cluster of clusters) {
    cluster.x += move.x;
    cluster.y += move.y;
  }
  for (const slot of all) {
    state.store.path[pathAt(slot) + X] += move.x;
    state.store.path[pathAt(slot) + Y] += move.y;
    notePlaced(state, slot);
  }
  return move;
}

export function removeSpheres(state: State, slots: readonly number[]): void {
  noteEdit(state);
  detach(state, slots);
  for (const slot of slots) dropSphere(state, slot);
  closeHolesIfMany(state);
}

/** Those with the same `cluster` form new clusters, whatever numbers the table has already. Returns the ids. */
export function addSpheres(state: State, inputs: readonly SphereInput[]): number[] {
  const { table } = settingsOf(state);
  const spheres = inputs.map((input, index) => validateSphere(input, table, `spheres[${index}]`));
  checkCount('spheres', state.store.count + spheres.length);
  checkMoreCoverage(
    state,
    spheres.reduce((sum, sphere) => sum + coveredArea(sphere), 0),
  );
  const groups = new Map<number, number[]>();
  const ids = spheres.map((sphere) => {
    const slot = addSphere(state, unlabelled(sphere));
    if (sphere.cluster !== undefined) addToGroup(groups, sphere.cluster, slot);
    return state.store.id[slot];
  });
  for (const members of groups.values()) formClusters(state, members, state.clusters.freshLabel());
  return ids;
}
