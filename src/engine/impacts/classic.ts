import { type Bodies, movingClusterOf } from '../clusters/clusters.ts';
import { measureTouch, smallerRadius } from '../shapes/pairs.ts';
import { Touch } from '../shapes/shape.ts';
import { pushApart } from '../solver/impulses.ts';
import { INELASTIC, isMovable, massOf, NONE, pathAt, VX, VY } from '../store/store.ts';
import { TOUCHING } from '../tuning.ts';
import { Hit } from './hit.ts';
import { areMagnets } from './laws.ts';

// Two shortcuts from well-known tutorials. They break the conservation laws, on purpose.

/** More than there can be slots. */
const SLOT_LIMIT = 1 << 23;

const touch = new Touch();
const extra = new Hit();

/** The magnetic pairs that have met and are still in contact. In each, the lower id comes first. */
export class Meetings {
  /** Two slots in one number. */
  private keys = new Set<number>();

  get pairs(): [number, number][] {
    return Array.from(this.keys, (key) => [Math.floor(key / SLOT_LIMIT), key % SLOT_LIMIT]);
  }

  has(a: number, b: number): boolean {
    return this.keys.has(a * SLOT_LIMIT + b);
  }

  add(a: number, b: number): void {
    this.keys.add(a * SLOT_LIMIT + b);
  }

  clear(): void {
    this.keys.clear();
  }

  /** Forgets the pairs that have parted, so that their next hit is a meeting again. */
  forgetParted(bodies: Bodies): void {
    if (this.keys.size === 0) return;
    for (const key of this.keys) {
      const a = Math.floor(key / SLOT_LIMIT);
      const b = key - a * SLOT_LIMIT;
      measureTouch(bodies, a, b, touch);
      if (!(touch.gap <= TOUCHING * smallerRadius(bodies.store, a, b))) this.keys.delete(key);
    }
  }

  /** Follows the spheres to their new slots. */
  renumber(newSlots: Int32Array): void {
    const pairs = this.pairs.map(([a, b]) => [newSlots[a], newSlots[b]]);
    this.clear();
    for (const [a, b] of pairs) if (a !== NONE && b !== NONE) this.add(a, b);
  }
}

/** Clusters from a scene or from physical rules stay rigid, and take a hit as a body. */
export function isMeeting(bodies: Bodies, meetings: Meetings, { a, b }: Hit): boolean {
  if (!bodies.settings.classic || !areMagnets(bodies.store, a, b)) return false;
  return movingClusterOf(bodies, a) === null && movingClusterOf(bodies, b) === null && !meetings.has(a, b);
}

/** The struck magnet takes the striker's whole velocity. */
export function copyVelocity({ store }: Bodies, meetings: Meetings, hit: Hit): void {
  const { path } = store;
  const { a, b } = hit;
  meetings.add(a, b);
  const speedOfA = path[pathAt(a) + VX] * hit.normalX + path[pathAt(a) + VY] * hit.normalY;
  const speedOfB = -(path[pathAt(b) + VX] * hit.normalX + path[pathAt(b) + VY] * hit.normalY);
  // A peg gives its striker its own velocity, which is none.
  const takesB = !isMovable(store, a) || (isMovable(store, b) && speedOfA >= speedOfB);
  const taker = takesB ? b : a;
  const from = pathAt(takesB ? a : b);
  const to = pathAt(taker);
  const dvx = path[from + VX] - path[to + VX];
  const dvy = path[from + VY] - path[to + VY];
  hit.impulse = massOf(store, taker) * Math.sqrt(dvx * dvx + dvy * dvy);
  path[to + VX] = path[from + VX];
  path[to + VY] = path[from + VY];
}

/** After a bounce with the mean restitution, makes each inelastic sphere's half use its own instead. */
export function useOwnRestitutions(bodies: Bodies, hit: Hit): void {
  const { mode, restitution } = bodies.store;
  const { a, b } = hit;
  if (mode[a] !== INELASTIC || mode[b] !== INELASTIC) return;
  extra.impulse = ((restitution[b] - restitution[a]) / 2) * (hit.impulse / (1 + hit.restitution));
  extra.normalX = hit.normalX;
  extra.normalY = hit.normalY;
  pushApart(bodies, NONE, a, extra);
  pushApart(bodies, NONE, b, extra);
}
