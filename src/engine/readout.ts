import type { Settings, Vector } from '../scene/types.ts';
import { deepSize } from './deep-copy.ts';
import { peek, peeked, settingsOf } from './reading.ts';
import { NONE, PATH_STRIDE, RADIUS } from './spheres.ts';
import { isStill } from './sub-step.ts';
import { type ClusterLinks, MOTION_STRIDE, type Revisions, type SphereTraits } from './types.ts';
import { stateOf, type World } from './world.ts';

// Bulk reading for Carom's own simulation, without an object per sphere. All lists are in order of id.

export function readMotion(world: World, out: Float32Array | Float64Array): void {
  const state = stateOf(world);
  const { removed, size } = state.spheres;
  for (let slot = 0, at = 0; slot < size; slot++) {
    if (removed[slot]) continue;
    peek(state, slot);
    for (let field = 0; field < MOTION_STRIDE; field++) out[at++] = peeked[field];
  }
}

export function readTraits(world: World): SphereTraits {
  const { spheres } = stateOf(world);
  const { count } = spheres;
  const traits: SphereTraits = {
    ids: new Int32Array(count),
    radius: new Float32Array(count),
    mass: new Float32Array(count),
    mode: new Uint8Array(count),
    fixed: new Uint8Array(count),
    color: new Int32Array(count),
  };
  for (let slot = 0, index = 0; slot < spheres.size; slot++) {
    if (spheres.removed[slot]) continue;
    traits.ids[index] = spheres.id[slot];
    traits.radius[index] = spheres.path[slot * PATH_STRIDE + RADIUS];
    traits.mass[index] = spheres.mass[slot];
    traits.mode[index] = spheres.mode[slot];
    traits.fixed[index] = spheres.fixed[slot];
    traits.color[index++] = spheres.color[slot];
  }
  return traits;
}

export function readClusters(world: World): ClusterLinks {
  const { spheres, clusters } = stateOf(world);
  const ranks = spheres.ranks();
  const labels = new Int32Array(spheres.count).fill(NONE);
  const bonds = new Int32Array(
    clusters.reduce((length, cluster) => length + (cluster?.bonds.length ?? 0), 0),
  );
  let at = 0;
  for (const cluster of clusters) {
    if (cluster === null) continue;
    for (const slot of cluster.members) labels[ranks[slot]] = cluster.index;
    for (const slot of cluster.bonds) bonds[at++] = ranks[slot];
  }
  return { labels, bonds };
}

export function readSettings(world: World): Settings {
  return settingsOf(stateOf(world));
}

export function revisions(world: World): Revisions {
  const { traitsRevision, clustersRevision } = stateOf(world);
  return { traits: traitsRevision, clusters: clustersRevision };
}

export function hasSphere(world: World, id: number): boolean {
  return stateOf(world).spheres.slotOf(id) !== NONE;
}

export function heldIds(world: World): number[] {
  const { hands, spheres } = stateOf(world);
  return hands.map(({ slot }) => spheres.id[slot]);
}

/** Whether nothing will ever move unless the world is changed. */
export function isAtRest(world: World): boolean {
  return isStill(stateOf(world));
}

/** About how much memory a world, or a clone of it, takes. */
export function memoryBytes(world: World): number {
  return deepSize(stateOf(world));
}

/** The velocities just before the hit that `stepToCollision` has just returned; a rail's is zero. */
export function velocitiesBeforeHit(world: World): { a: Vector; b: Vector } {
  const [ax, ay, bx, by] = stateOf(world).hit.before;
  return { a: { x: ax, y: ay }, b: { x: bx, y: by } };
}
