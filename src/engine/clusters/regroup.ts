import { search } from '../search/search.ts';
import type { SearchOptions } from '../search/span.ts';
import { displace } from '../shapes/clearance.ts';
import { measureTouch, smallerRadius } from '../shapes/pairs.ts';
import { Point } from '../shapes/places.ts';
import { Touch } from '../shapes/shape.ts';
import { DisjointSets, IntList } from '../store/arrays.ts';
import { catchUp } from '../store/paths.ts';
import { INVERSE_MASS, isObstacle, NONE, pathAt } from '../store/store.ts';
import { PLACED, raiseSupport } from '../store/support.ts';
import { POSE_TOLERANCE, TANGLED, TOUCHING, UNTANGLING_ROUNDS } from '../tuning.ts';
import { adoptMotion, createCluster, dissolve } from './bonding.ts';
import type { Cluster } from './cluster.ts';
import { type Bodies, clusterOf, spinOf } from './clusters.ts';
import { pose } from './motion.ts';

// Forming clusters from scratch, after input, an edit or a break.

export interface SearchedBodies extends Bodies {
  readonly searchOptions: SearchOptions;
}

const touch = new Touch();
const move = new Point();
const linked = new DisjointSets();

/** The gap between two spheres, as a share of the smaller radius. */
function relativeGap(bodies: Bodies, a: number, b: number): number {
  measureTouch(bodies, a, b, touch);
  return touch.gap / smallerRadius(bodies.store, a, b);
}

/** For each of these spheres, the others among them that it touches, in order of id. */
function findTouching(bodies: SearchedBodies, slots: number[]): Map<number, number[]> {
  const { store } = bodies;
  const list = new IntList();
  for (const slot of slots) list.push(slot);
  search.openInstant(bodies, bodies.searchOptions, list);
  const touching = (slot: number): number[] =>
    Array.from(search.found.subarray(0, search.findNear(bodies, slot)))
      .filter((other) => other !== slot && !isObstacle(store, other))
      .filter((other) => relativeGap(bodies, slot, other) < TOUCHING)
      .sort((one, other) => store.id[one] - store.id[other]);
  return new Map(slots.map((slot) => [slot, touching(slot)]));
}

interface Piece {
  members: number[];
  bonds: number[];
  isTangled: boolean;
}

/** Takes out of `left` all that touch the seed, directly or not. */
function growPiece(bodies: Bodies, seed: number, left: Map<number, number[]>): Piece {
  const { fixed } = bodies.store;
  const piece: Piece = { members: [seed], bonds: [], isTangled: false };
  // A member stays in `left` until its turn, so that each bond is found once.
  const joined = new Set([seed]);
  for (const slot of piece.members) {
    const touching = left.get(slot) as number[];
    left.delete(slot);
    for (const other of touching) {
      if (!left.has(other)) continue;
      const isDeep = relativeGap(bodies, slot, other) < -TANGLED && !(fixed[slot] && fixed[other]);
      piece.isTangled ||= isDeep;
      if (!isDeep || !joined.has(other)) piece.bonds.push(slot, other);
      if (!joined.has(other)) piece.members.push(other);
      joined.add(other);
    }
  }
  return piece;
}

/**
 * Makes a cluster of each piece of these lone spheres that touch. The largest takes the label.
 * Returns the spheres that touch no other.
 */
export function formClusters(bodies: SearchedBodies, slots: number[], label: number): number[] {
  const { clusters } = bodies;
  for (const slot of slots) catchUp(bodies, slot);
  const left = findTouching(bodies, slots);
  const pieces: Piece[] = [];
  for (const slot of left.keys()) pieces.push(growPiece(bodies, slot, left));
  pieces.sort((one, other) => other.members.length - one.members.length);
  for (const { members, bonds, isTangled } of pieces.filter(({ members }) => members.length > 1)) {
    createCluster(bodies, members, bonds, clusters.withLabel(label) ? clusters.freshLabel() : label);
    if (isTangled) clusters.tangled.push(members[0]);
  }
  return pieces.filter(({ members }) => members.length === 1).map(({ members }) => members[0]);
}

/** Takes spheres out of their clusters. What is left of each splits into the pieces that still touch. */
export function detach(bodies: SearchedBodies, slots: Iterable<number>): void {
  const leaving = new Set(slots);
  for (const slot of leaving) bodies.clusters.waitingLabels.delete(slot);
  for (const slot of leaving) {
    const cluster = clusterOf(bodies, slot);
    if (cluster === null) continue;
    dissolve(bodies, cluster);
    const staying = cluster.members.filter((member) => !leaving.has(member));
    // What a peg has held may be in an overlap that it could not leave until now.
    for (const member of cluster.pinned ? staying : []) raiseSupport(bodies.store, member, PLACED);
    formClusters(bodies, staying, cluster.label);
  }
}

/** Drops the bonds of members that have left, and says whether the other bonds still join all. */
function isWhole({ store }: Bodies, cluster: Cluster): boolean {
  const { bonds, members } = cluster;
  let kept = 0;
  linked.reset(store.size);
  for (let index = 0; index < bonds.length; index += 2) {
    if (store.cluster[bonds[index]] === NONE || store.cluster[bonds[index + 1]] === NONE) continue;
    linked.join(bonds[index], bonds[index + 1]);
    bonds[kept++] = bonds[index];
    bonds[kept++] = bonds[index + 1];
  }
  bonds.length = kept;
  return members.every((slot) => linked.find(slot) === linked.find(members[0]));
}

/** Call when a sub-step's exits are over. Each cluster that has shed members splits into the pieces that touch. */
export function splitShrunk(bodies: SearchedBodies): void {
  for (const cluster of bodies.clusters.list.filter((one) => one?.hasShrunk) as Cluster[]) {
    cluster.hasShrunk = false;
    search.isStale = true;
    if (!isWhole(bodies, cluster)) {
      dissolve(bodies, cluster);
      formClusters(bodies, cluster.members, cluster.label);
    } else if (!cluster.pinned) {
      // Sums taken afresh lose the rounding of all those subtractions.
      pose(bodies, cluster);
      for (const slot of bodies.store.hasSpin ? cluster.members : [])
        bodies.store.spin[slot] = spinOf(bodies, slot);
      adoptMotion(bodies, cluster);
    }
  }
}

/** Sticks a lone sphere to those with this label that it touches. */
export function attach(bodies: SearchedBodies, slot: number, label: number): void {
  const { waitingLabels } = bodies.clusters;
  const cluster = bodies.clusters.withLabel(label);
  const waiting = [...waitingLabels].filter(([, wanted]) => wanted === label).map(([other]) => other);
  if (cluster) dissolve(bodies, cluster);
  for (const other of waiting) waitingLabels.delete(other);
  const slots = [...new Set([...(cluster?.members ?? []), ...waiting, slot])];
  for (const other of formClusters(bodies, slots, label)) waitingLabels.set(other, label);
}

/** Forms the clusters of a new scene, from the slots that each label was given to. */
export function formLabelledClusters(bodies: SearchedBodies, groups: Map<number, number[]>): void {
  const { clusters } = bodies;
  // Pieces that split off need labels that no later group has.
  for (const label of groups.keys()) {
    if (label >= clusters.nextLabel && label < Number.MAX_SAFE_INTEGER / 2) clusters.nextLabel = label + 1;
  }
  for (const [label, slots] of groups) {
    for (const slot of formClusters(bodies, slots, label)) clusters.waitingLabels.set(slot, label);
  }
}

/** Moves two spheres apart until they touch, in proportion to inverse mass. Says whether they overlapped. */
function separate(bodies: Bodies, a: number, b: number): boolean {
  const { path } = bodies.store;
  const weight = path[pathAt(a) + INVERSE_MASS] + path[pathAt(b) + INVERSE_MASS];
  if (weight === 0 || relativeGap(bodies, a, b) > -POSE_TOLERANCE) return false;
  for (const [slot, sign] of [
    [a, 1],
    [b, -1],
  ]) {
    const shift = sign * touch.gap * (path[pathAt(slot) + INVERSE_MASS] / weight);
    move.x = shift * touch.normalX;
    move.y = shift * touch.normalY;
    displace(bodies, slot, move, true);
    raiseSupport(bodies.store, slot, PLACED);
  }
  return true;
}

function untangle(bodies: SearchedBodies, cluster: Cluster): void {
  dissolve(bodies, cluster);
  let touching = findTouching(bodies, cluster.members);
  for (let round = 0; round < UNTANGLING_ROUNDS; round++) {
    let hasMoved = false;
    for (const [slot, others] of touching) {
      for (const other of others) hasMoved = separate(bodies, slot, other) || hasMoved;
    }
    if (!hasMoved) break;
    touching = findTouching(bodies, cluster.members);
  }
  // Whatever still overlaps deeply is left unstuck, for the contact solver to part.
  const isClear = (slot: number): boolean =>
    bodies.store.fixed[slot] === 1 ||
    (touching.get(slot) as number[]).every((other) => relativeGap(bodies, slot, other) >= -TANGLED);
  formClusters(bodies, cluster.members.filter(isClear), cluster.label);
}

/** Undoes overlap inside clusters, which their rigidity would otherwise keep for ever. */
export function untangleClusters(bodies: SearchedBodies): void {
  // The order in which the search found them must not show.
  const slots = bodies.clusters.tangled.splice(0).sort((one, other) => one - other);
  const tangled = new Set(slots.map((slot) => clusterOf(bodies, slot)));
  for (const cluster of tangled) if (cluster) untangle(bodies, cluster);
}
