import { ELASTIC, INELASTIC, MAGNETIC, NONE } from './spheres.ts';
import type { State } from './state.ts';

/** Spheres touch when the gap between them is within this share of the smaller radius. */
export const TOUCHING = 0.02;

export function areMagnets(state: State, a: number, b: number): boolean {
  return b >= 0 && state.spheres.mode[a] === MAGNETIC && state.spheres.mode[b] === MAGNETIC;
}

/** Sets `state.hit.restitution` to that between a sphere and another sphere or a rail. */
export function findRestitution(state: State, a: number, b: number): void {
  const { hit } = state;
  const { mode, restitution } = state.spheres;
  if (b < 0) hit.restitution = state.railRestitution;
  else if (mode[a] === ELASTIC || mode[b] === ELASTIC) hit.restitution = 1;
  else if (mode[a] !== INELASTIC) hit.restitution = mode[b] === INELASTIC ? restitution[b] : 0;
  else hit.restitution = mode[b] === INELASTIC ? (restitution[a] + restitution[b]) / 2 : restitution[a];
}

export function isElastic(state: State, a: number, b: number): boolean {
  findRestitution(state, a, b);
  return state.hit.restitution === 1;
}

/**
 * Whether a hit makes a bond. A cluster forms none through a deep overlap, which the bond would
 * freeze in; two lone spheres are easily parted afterwards.
 */
export function sticks(state: State, a: number, b: number, isDeep: boolean): boolean {
  if (state.classic || !areMagnets(state, a, b)) return false;
  return !isDeep || (state.spheres.cluster[a] === NONE && state.spheres.cluster[b] === NONE);
}
