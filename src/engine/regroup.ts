import { createCluster, dissolve, freshLabel } from './bonding.ts';
import type { Cluster } from './cluster.ts';
import { findNearby, refile, refileRerouted } from './grid.ts';
import { updateGrid } from './grid-plan.ts';
import { TOUCHING } from './laws.ts';
import { catchUp, pushInside } from './paths.ts';
import { INVERSE_MASS, NONE, PATH_STRIDE, RADIUS, X, Y } from './spheres.ts';
import type { State } from './state.ts';

// Forming clusters from scratch, after input or an edit.

/** Members that overlap by more than this share of the smaller radius are moved apart. */
export const TANGLED = 2 * TOUCHING;
const UNTANGLING_ROUNDS = 60;

/** The gap between two caught-up spheres, as a share of the smaller radius. */
function relativeGap(state: State, a: number, b: number): number {
  const { path } = state.spheres;
  const dx = path[b * PATH_STRIDE + X] - path[a * PATH_STRIDE + X];
  const dy = path[b * PATH_STRIDE + Y] - path[a * PATH_STRIDE + Y];
  const radiusA = path[a * PATH_STRIDE + RADIUS];
  const radiusB = path[b * PATH_STRIDE + RADIUS];
  return (Math.sqrt(dx * dx + dy * dy) - radiusA - radiusB) / Math.min(radiusA, radiusB);
}

interface Piece {
  members: number[];
  bonds: number[];
  isTangled: boolean;
}

/** Takes out of `left` all that touch the seed, directly or not. */
function growPiece(state: State, seed: number, left: Set<number>): Piece {
  const { nearby, spheres } = state;
  const piece: Piece = { members: [seed], bonds: [], isTangled: false };
  // A member stays in `left` until its turn, so that each bond is found once.
  const joined = new Set([seed]);
  for (const slot of piece.members) {
    left.delete(slot);
    findNearby(state, slot, TOUCHING);
    for (const other of nearby.items.subarray(0, nearby.size)) {
      if (!left.has(other)) continue;
      const isDeep =
        relativeGap(state, slot, other) < -TANGLED && !(spheres.fixed[slot] && spheres.fixed[other]);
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
export function formClusters(state: State, slots: number[], label: number): number[] {
  updateGrid(state);
  const left = new Set(slots);
  for (const slot of left) {
    catchUp(state, slot);
    refile(state, slot);
  }
  const pieces: Piece[] = [];
  for (const slot of left) pieces.push(growPiece(state, slot, left));
  pieces.sort((one, other) => other.members.length - one.members.length);
  for (const { members, bonds, isTangled } of pieces.filter(({ members }) => members.length > 1)) {
    createCluster(state, members, bonds, state.clusterByLabel.has(label) ? freshLabel(state) : label);
    if (isTangled) state.tangled.push(members[0]);
  }
  return pieces.filter(({ members }) => members.length === 1).map(({ members }) => members[0]);
}

/** Takes a sphere out of its cluster, if it is in one; the rest splits into the pieces that still touch. */
export function detach(state: State, slot: number): void {
  state.waitingLabels.delete(slot);
  if (state.spheres.cluster[slot] === NONE) return;
  const cluster = state.clusters[state.spheres.cluster[slot]] as Cluster;
  dissolve(state, cluster);
  const others = cluster.members.filter((member) => member !== slot);
  formClusters(state, others, cluster.label);
}

/** Sticks a lone sphere to those with this label that it touches. */
export function attach(state: State, slot: number, label: number): void {
  const cluster = state.clusters[state.clusterByLabel.get(label) ?? NONE];
  const waiting = [...state.waitingLabels].filter(([, wanted]) => wanted === label).map(([other]) => other);
  if (cluster) dissolve(state, cluster);
  for (const other of waiting) state.waitingLabels.delete(other);
  const alone = formClusters(state, [...(cluster?.members ?? []), ...waiting, slot], label);
  for (const other of alone) state.waitingLabels.set(other, label);
}

/** Forms the clusters of a new scene, from the slots that each label was given to. */
export function formLabelledClusters(state: State, groups: Map<number, number[]>): void {
  // Pieces that split off need labels that no later group has.
  for (const label of groups.keys()) {
    if (label >= state.nextLabel && label < Number.MAX_SAFE_INTEGER / 2) state.nextLabel = label + 1;
  }
  for (const [label, slots] of groups) {
    for (const slot of formClusters(state, slots, label)) state.waitingLabels.set(slot, label);
  }
}

/** Moves two spheres apart until they touch, in proportion to inverse mass. Says whether they overlapped. */
function separate(state: State, a: number, b: number): boolean {
  const { path } = state.spheres;
  const atA = a * PATH_STRIDE;
  const atB = b * PATH_STRIDE;
  const weight = path[atA + INVERSE_MASS] + path[atB + INVERSE_MASS];
  if (weight === 0 || relativeGap(state, a, b) > -TOUCHING / 10) return false;
  let dx = path[atB + X] - path[atA + X];
  const dy = path[atB + Y] - path[atA + Y];
  if (dx === 0 && dy === 0) dx = 1e-9 * path[atA + RADIUS];
  const push = ((path[atA + RADIUS] + path[atB + RADIUS]) / Math.sqrt(dx * dx + dy * dy) - 1) / weight;
  path[atA + X] -= dx * push * path[atA + INVERSE_MASS];
  path[atA + Y] -= dy * push * path[atA + INVERSE_MASS];
  path[atB + X] += dx * push * path[atB + INVERSE_MASS];
  path[atB + Y] += dy * push * path[atB + INVERSE_MASS];
  for (const slot of [a, b]) {
    pushInside(state, slot);
    refile(state, slot);
  }
  return true;
}

function untangle(state: State, cluster: Cluster): void {
  const { nearby } = state;
  const members = new Set(cluster.members);
  dissolve(state, cluster);
  refileRerouted(state);
  for (let round = 0, hasMoved = true; hasMoved && round < UNTANGLING_ROUNDS; round++) {
    hasMoved = false;
    for (const slot of members) {
      findNearby(state, slot, TOUCHING);
      for (const other of nearby.items.subarray(0, nearby.size)) {
        if (members.has(other) && separate(state, slot, other)) hasMoved = true;
      }
    }
  }
  // Whatever still overlaps deeply is left unstuck, for the contact solver to part.
  const overlapsNone = (slot: number): boolean => {
    findNearby(state, slot, TOUCHING);
    return nearby.items
      .subarray(0, nearby.size)
      .every((other) => !members.has(other) || relativeGap(state, slot, other) >= -TANGLED);
  };
  const clear = cluster.members.filter((slot) => state.spheres.fixed[slot] === 1 || overlapsNone(slot));
  formClusters(state, clear, cluster.label);
}

/** Undoes overlap inside clusters, which their rigidity would otherwise keep for ever. */
export function untangleClusters(state: State): void {
  const { tangled, spheres } = state;
  const indices = new Set(
    Array.from(tangled.items.subarray(0, tangled.size), (slot) => spheres.cluster[slot]),
  );
  const clusters = [...indices].map((index) => state.clusters[index]);
  tangled.size = 0;
  for (const cluster of clusters) if (cluster) untangle(state, cluster);
}
