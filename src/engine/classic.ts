import { applyImpulse, movingClusterOf } from './bodies.ts';
import { areMagnets, TOUCHING } from './laws.ts';
import { isMovable, presentX, presentY } from './paths.ts';
import { INELASTIC, PATH_STRIDE, RADIUS, VX, VY } from './spheres.ts';
import type { State } from './state.ts';

// Two shortcuts from well-known tutorials. They break the conservation laws, on purpose.

/** More than there can be slots, so that two slots make one number. */
const PAIR_BASE = 1 << 23;

/** Forgets the magnetic pairs that have parted, so that their next hit is a meeting again. */
export function forgetPartedPairs(state: State): void {
  if (state.metPairs.size === 0) return;
  const { path } = state.spheres;
  for (const key of state.metPairs) {
    const a = Math.floor(key / PAIR_BASE);
    const b = key % PAIR_BASE;
    const radiusA = path[a * PATH_STRIDE + RADIUS];
    const radiusB = path[b * PATH_STRIDE + RADIUS];
    const reach = radiusA + radiusB + TOUCHING * Math.min(radiusA, radiusB);
    const dx = presentX(state, b) - presentX(state, a);
    const dy = presentY(state, b) - presentY(state, a);
    if (dx * dx + dy * dy > reach * reach) state.metPairs.delete(key);
  }
}

/** Follows the slots through a compaction. */
export function renumberMetPairs(state: State, newSlots: Int32Array): void {
  const pairs = [...state.metPairs].map((key) => [
    newSlots[Math.floor(key / PAIR_BASE)],
    newSlots[key % PAIR_BASE],
  ]);
  state.metPairs = new Set(pairs.filter(([a, b]) => a >= 0 && b >= 0).map(([a, b]) => a * PAIR_BASE + b));
}

/** The struck magnet takes the striker's whole velocity. False if the hit is an ordinary one instead. */
export function copyVelocityOnMeeting(state: State): boolean {
  const { hit } = state;
  const { path, mass } = state.spheres;
  const { a, b } = hit;
  // Clusters from a scene or from physical rules stay rigid, and take the hit as a body.
  if (!areMagnets(state, a, b) || movingClusterOf(state, a) || movingClusterOf(state, b)) return false;
  if (state.metPairs.has(a * PAIR_BASE + b)) return false;
  state.metPairs.add(a * PAIR_BASE + b);

  const speedOfA = path[a * PATH_STRIDE + VX] * hit.normalX + path[a * PATH_STRIDE + VY] * hit.normalY;
  const speedOfB = -(path[b * PATH_STRIDE + VX] * hit.normalX + path[b * PATH_STRIDE + VY] * hit.normalY);
  // A peg gives its striker its own velocity, which is none.
  const takesB = !isMovable(state, a) || (isMovable(state, b) && speedOfA >= speedOfB);
  const taker = takesB ? b : a;
  const from = (takesB ? a : b) * PATH_STRIDE;
  const to = taker * PATH_STRIDE;
  const dvx = path[from + VX] - path[to + VX];
  const dvy = path[from + VY] - path[to + VY];
  hit.impulse = mass[taker] * Math.sqrt(dvx * dvx + dvy * dvy);
  path[to + VX] = path[from + VX];
  path[to + VY] = path[from + VY];
  return true;
}

/** After a bounce with the mean restitution, makes each inelastic sphere's half use its own instead. */
export function useOwnRestitutions(state: State): void {
  const { hit } = state;
  const { mode, restitution } = state.spheres;
  const { a, b } = hit;
  if (b < 0 || mode[a] !== INELASTIC || mode[b] !== INELASTIC) return;
  const extra = ((restitution[b] - restitution[a]) / 2) * (hit.impulse / (1 + hit.restitution));
  state.impulseX = extra * hit.normalX;
  state.impulseY = extra * hit.normalY;
  applyImpulse(state, a, 1);
  applyImpulse(state, b, 1);
}
