import type { BookedTable } from '../shapes/books.ts';
import type { ShapedTable } from '../shapes/shape.ts';
import { isRough } from '../store/spin.ts';
import { isMovable, isObstacle, NONE } from '../store/store.ts';
import { Cluster } from './cluster.ts';

/** All of a world's clusters. */
export class Clusters {
  /** `Store.cluster` holds indices into this. */
  list: (Cluster | null)[] = [];
  /** Rises with every change to who is stuck to whom. */
  revision = 0;
  nextLabel = 0;
  /** The slots that were given a label but touch no fellow yet; one may be added before the next step. */
  waitingLabels = new Map<number, number>();
  /** A member of each cluster that overlaps itself. */
  tangled: number[] = [];
  /**
   * Sub-steps for which squeezed spheres form no bonds, after a break. They would stick again where they
   * were.
   */
  breakingFor = 0;
  private vacant: number[] = [];
  private indexByLabel = new Map<number, number>();

  get count(): number {
    return this.indexByLabel.size;
  }

  withLabel(label: number): Cluster | null {
    return this.list[this.indexByLabel.get(label) ?? NONE] ?? null;
  }

  /** A cluster number that is not in use. */
  freshLabel(): number {
    while (this.indexByLabel.has(this.nextLabel)) this.nextLabel++;
    return this.nextLabel++;
  }

  add(label: number): Cluster {
    const cluster = new Cluster();
    cluster.index = this.vacant.pop() ?? this.list.length;
    cluster.label = label;
    this.list[cluster.index] = cluster;
    this.indexByLabel.set(label, cluster.index);
    this.revision++;
    return cluster;
  }

  delete(cluster: Cluster): void {
    this.list[cluster.index] = null;
    this.vacant.push(cluster.index);
    this.indexByLabel.delete(cluster.label);
    this.revision++;
  }

  /** Follows the spheres to their new slots. */
  renumber(newSlots: Int32Array): void {
    const moved = (slots: number[]): number[] => slots.map((slot) => newSlots[slot]);
    for (const cluster of this.list) {
      if (cluster === null) continue;
      cluster.members = moved(cluster.members);
      cluster.bonds = moved(cluster.bonds);
    }
    this.tangled = moved(this.tangled).filter((slot) => slot !== NONE);
    this.waitingLabels = new Map([...this.waitingLabels].map(([slot, label]) => [newSlots[slot], label]));
  }
}

/** A table whose spheres may be stuck together. A body is a lone sphere, an obstacle or a whole cluster. */
export interface Bodies extends ShapedTable {
  readonly clusters: Clusters;
}

export interface BookedBodies extends Bodies, BookedTable {}

export function clusterOf({ store, clusters }: Bodies, slot: number): Cluster | null {
  const index = store.cluster[slot];
  return index === NONE ? null : clusters.list[index];
}

/** The cluster that a sphere moves with, or null if it is alone or cannot move. */
export function movingClusterOf({ store, clusters }: Bodies, slot: number): Cluster | null {
  if (clusters.list.length === 0) return null;
  const index = store.cluster[slot];
  return index === NONE || !isMovable(store, slot) ? null : clusters.list[index];
}

/** A sphere's spin about the upright axis, in rad/s. A rough member turns with its cluster. */
export function spinOf(bodies: Bodies, slot: number): number {
  const { store } = bodies;
  if (!store.hasSpin) return 0;
  const cluster = clusterOf(bodies, slot);
  return cluster !== null && isRough(store, slot) ? cluster.spin : store.spin[slot];
}

/** The one slot that stands for a sphere's whole body. */
export function leaderOf(bodies: Bodies, slot: number): number {
  const cluster = movingClusterOf(bodies, slot);
  return cluster === null ? slot : cluster.members[0];
}

/** Whether the contact solver has no way to move a pair apart. A piston is not moved for what cannot move. */
export function areRigid({ store }: Bodies, a: number, b: number): boolean {
  const { cluster } = store;
  if (cluster[a] !== NONE && cluster[a] === cluster[b]) return true;
  return !isMovable(store, a) && (!isMovable(store, b) || isObstacle(store, b));
}
