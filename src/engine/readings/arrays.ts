import type { Bodies } from '../clusters/clusters.ts';
import { spinOf } from '../clusters/clusters.ts';
import { massOf, NONE, radiusOf, type Store } from '../store/store.ts';
import type { ClusterBonds, FloatArray, IdArray, SphereTraits } from '../types.ts';
import { peek } from './spheres.ts';

// Reading without an object for each sphere. Every array is in order of id.

const motion = new Float64Array(4);

/** Fills `out` with `width` numbers a sphere: those of x, y, vx and vy, from the field `first` on. */
export function fillMotion(bodies: Bodies, first: number, width: 2 | 4, out: FloatArray): void {
  const { byId, removed, firstSphere, size } = bodies.store;
  for (let rank = firstSphere, at = 0; rank < size; rank++) {
    if (removed[byId[rank]]) continue;
    peek(bodies, byId[rank], motion);
    for (let field = first; field < first + width; field++) out[at++] = motion[field] + 0;
  }
}

export function fillSpins(bodies: Bodies, out: FloatArray): void {
  const { byId, removed, firstSphere, size, spinX, spinY } = bodies.store;
  for (let rank = firstSphere, at = 0; rank < size; rank++) {
    const slot = byId[rank];
    if (removed[slot]) continue;
    out[at++] = spinX[slot];
    out[at++] = spinY[slot];
    out[at++] = spinOf(bodies, slot);
  }
}

export function fillIds({ byId, removed, firstSphere, size, id }: Store, out: IdArray): void {
  for (let rank = firstSphere, at = 0; rank < size; rank++)
    if (!removed[byId[rank]]) out[at++] = id[byId[rank]];
}

export function fillRadii(store: Store, out: FloatArray): void {
  const { byId, removed, firstSphere, size } = store;
  for (let rank = firstSphere, at = 0; rank < size; rank++) {
    if (!removed[byId[rank]]) out[at++] = radiusOf(store, byId[rank]);
  }
}

export function traitsOf(store: Store): SphereTraits {
  const { count } = store;
  const traits: SphereTraits = {
    ids: new Int32Array(count),
    radius: new Float32Array(count),
    mass: new Float32Array(count),
    inertia: new Float32Array(store.hasSpin ? count : 0),
    contactFriction: new Float32Array(store.hasSpin ? count : 0),
    mode: new Uint8Array(count),
    fixed: new Uint8Array(count),
    color: new Int32Array(count),
    labels: new Map(store.labels),
  };
  for (let rank = store.firstSphere, index = 0; rank < store.size; rank++) {
    const slot = store.byId[rank];
    if (store.removed[slot]) continue;
    traits.ids[index] = store.id[slot];
    traits.radius[index] = radiusOf(store, slot);
    traits.mass[index] = massOf(store, slot);
    if (store.hasSpin) {
      traits.inertia[index] = store.inertia[slot];
      traits.contactFriction[index] = store.contactFriction[slot];
    }
    traits.mode[index] = store.mode[slot];
    traits.fixed[index] = store.fixed[slot];
    traits.color[index++] = store.color[slot];
  }
  return traits;
}

/** By slot: the sphere's index in these arrays. */
export function indicesOf({ byId, removed, firstSphere, size }: Store): Int32Array {
  const indices = new Int32Array(size).fill(NONE);
  for (let rank = firstSphere, index = 0; rank < size; rank++) {
    if (!removed[byId[rank]]) indices[byId[rank]] = index++;
  }
  return indices;
}

export function bondsOf({ store, clusters: { list } }: Bodies): ClusterBonds {
  const indices = indicesOf(store);
  const labels = new Int32Array(store.count).fill(NONE);
  const bonds = new Int32Array(list.reduce((length, cluster) => length + (cluster?.bonds.length ?? 0), 0));
  let at = 0;
  for (const cluster of list) {
    if (cluster === null) continue;
    for (const slot of cluster.members) labels[indices[slot]] = cluster.index;
    for (const slot of cluster.bonds) bonds[at++] = indices[slot];
  }
  return { labels, bonds };
}
