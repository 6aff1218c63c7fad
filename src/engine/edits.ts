import { type CompleteScene, MODES, type Sphere } from '../scene/types.ts';
import { coveredArea } from '../scene/validate.ts';
import { bringToNow, changeVelocity, movingClusterOf } from './bodies.ts';
import { dissolve } from './bonding.ts';
import { renumberMetPairs } from './classic.ts';
import type { Cluster } from './cluster.ts';
import { file, UNFILED, unfile } from './grid.ts';
import { IntList } from './int-list.ts';
import { isMovable, pushInside, reroute } from './paths.ts';
import { readSphere } from './reading.ts';
import { attach, detach, formClusters, formLabelledClusters } from './regroup.ts';
import { applySettings } from './settings.ts';
import { CLOCK, INVERSE_MASS, NONE, PATH_STRIDE, RADIUS, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';

// Changes to spheres from outside. Their input is valid already.

function colorNumber({ color }: Sphere): number {
  return color === undefined ? NONE : Number.parseInt(color.slice(1), 16);
}

/** Writes every field of a sphere that is in no cluster. */
function write(state: State, slot: number, sphere: Sphere): void {
  const { spheres } = state;
  const { path } = spheres;
  const at = slot * PATH_STRIDE;
  path[at + X] = sphere.x;
  path[at + Y] = sphere.y;
  path[at + VX] = sphere.fixed ? 0 : sphere.vx;
  path[at + VY] = sphere.fixed ? 0 : sphere.vy;
  path[at + CLOCK] = state.now;
  path[at + RADIUS] = sphere.radius;
  path[at + INVERSE_MASS] = sphere.fixed ? 0 : 1 / sphere.mass;
  spheres.mass[slot] = sphere.mass;
  spheres.mode[slot] = MODES.indexOf(sphere.mode);
  spheres.restitution[slot] = sphere.restitution;
  spheres.fixed[slot] = +sphere.fixed;
  spheres.color[slot] = colorNumber(sphere);
  spheres.anchorX[slot] = Infinity;
  state.smallestRadius = Math.min(state.smallestRadius, sphere.radius);
  state.hasEdits = true;
  reroute(state, slot);
}

function append(state: State, sphere: Sphere): number {
  const slot = state.spheres.append();
  write(state, slot, sphere);
  state.spheres.gridLevel[slot] = UNFILED;
  state.coveredArea += coveredArea(sphere);
  state.traitsRevision++;
  state.clustersRevision++;
  return slot;
}

/** Fills an empty state. */
export function loadScene(state: State, scene: CompleteScene): void {
  applySettings(state, scene);
  state.spheres.reserve(scene.spheres.length);
  const groups = new Map<number, number[]>();
  for (const sphere of scene.spheres) {
    const slot = append(state, sphere);
    if (sphere.cluster === undefined) continue;
    const group = groups.get(sphere.cluster);
    if (group) group.push(slot);
    else groups.set(sphere.cluster, [slot]);
  }
  formLabelledClusters(state, groups);
}

export function addSphere(state: State, sphere: Sphere): number {
  const slot = append(state, sphere);
  file(state, slot);
  if (sphere.cluster !== undefined) attach(state, slot, sphere.cluster);
  return slot;
}

/** Closes the holes that removed spheres left, and renumbers all that refers to slots. */
function compact(state: State): void {
  state.contacts.clear(state.spheres);
  const newSlots = state.spheres.compact();
  const renumber = (slot: number): number => newSlots[slot];
  const renumberList = ({ items, size }: IntList): IntList => {
    const list = new IntList();
    for (const slot of items.subarray(0, size)) if (newSlots[slot] !== NONE) list.push(newSlots[slot]);
    return list;
  };
  state.rerouted = renumberList(state.rerouted);
  state.supported = renumberList(state.supported);
  state.tangled = renumberList(state.tangled);
  for (const hand of state.hands) hand.slot = renumber(hand.slot);
  for (const cluster of state.clusters) {
    if (cluster === null) continue;
    cluster.members = cluster.members.map(renumber);
    cluster.bonds = cluster.bonds.map(renumber);
  }
  state.waitingLabels = new Map([...state.waitingLabels].map(([slot, label]) => [renumber(slot), label]));
  renumberMetPairs(state, newSlots);
  state.spheres.anchorX.fill(Infinity);
  state.grid.outdated = true;
}

export function removeSphere(state: State, slot: number): void {
  const { spheres } = state;
  const sphere = readSphere(state, slot);
  detach(state, slot);
  unfile(state, slot);
  write(state, slot, { ...sphere, fixed: true });
  spheres.removed[slot] = 1;
  spheres.due[slot] = Infinity;
  spheres.count--;
  state.hands = state.hands.filter((hand) => hand.slot !== slot);
  state.coveredArea -= coveredArea(sphere);
  state.sizesChanged ||= sphere.radius === state.smallestRadius;
  state.traitsRevision++;
  state.clustersRevision++;
  if (4 * spheres.count < 3 * spheres.size - 64) compact(state);
}

/** Gives a sphere this velocity; a member of a cluster gets it by an impulse on the whole cluster. */
export function setVelocity(state: State, slot: number, vx: number, vy: number): void {
  if (!isMovable(state, slot)) return;
  const { path } = state.spheres;
  const at = slot * PATH_STRIDE;
  bringToNow(state, slot);
  if (movingClusterOf(state, slot))
    changeVelocity(state, slot, vx - path[at + VX], vy - path[at + VY], Infinity);
  else {
    path[at + VX] = vx;
    path[at + VY] = vy;
    reroute(state, slot);
  }
  state.hasEdits = true;
}

/** Changes a sphere that stays in its cluster. */
function changeMember(state: State, slot: number, before: Sphere, after: Sphere): void {
  if (after.mass !== before.mass || after.fixed !== before.fixed) {
    const cluster = state.clusters[state.spheres.cluster[slot]] as Cluster;
    dissolve(state, cluster);
    write(state, slot, { ...after, vx: before.vx, vy: before.vy });
    formClusters(state, cluster.members, cluster.label);
  }
  state.spheres.restitution[slot] = after.restitution;
  state.spheres.color[slot] = colorNumber(after);
  if (after.vx !== before.vx || after.vy !== before.vy) setVelocity(state, slot, after.vx, after.vy);
}

const SHOWN_TRAITS = ['radius', 'mass', 'mode', 'fixed', 'color'] as const;
const BOND_BREAKING = ['x', 'y', 'radius', 'mode', 'cluster'] as const;

/** `before` is the sphere as it reads now. Only the fields that differ count as changed. */
export function changeSphere(state: State, slot: number, before: Sphere, after: Sphere): void {
  state.coveredArea += coveredArea(after) - coveredArea(before);
  if (SHOWN_TRAITS.some((field) => after[field] !== before[field])) state.traitsRevision++;
  if (before.cluster !== undefined && BOND_BREAKING.every((field) => after[field] === before[field])) {
    changeMember(state, slot, before, after);
    return;
  }
  if (before.cluster !== undefined || after.mode !== 'magnetic') detach(state, slot);
  const isResized = after.radius !== before.radius;
  if (isResized) unfile(state, slot);
  write(state, slot, after);
  if (isResized || after.fixed !== before.fixed) pushInside(state, slot);
  if (isResized) {
    state.sizesChanged = true;
    file(state, slot);
  }
  if (after.cluster !== undefined && after.cluster !== before.cluster) attach(state, slot, after.cluster);
}
