import { ELASTIC, INELASTIC, MAGNETIC, NONE } from './spheres.ts';
import type { State } from './state.ts';

/** Spheres touch when the gap between them is within this share of the smaller radius. */
export const TOUCHING = 0.02;

export function areMagnets(state: State, a: number, b: number): boolean {
  return b >= 0 && state.spheres.mode[a] === MAGNETIC && state.spheres.mode[b] === MAGNETIC;
}

/** The coefficient of restitution between a sphere and another sphere or a rail. */
export function restitutionOf(state: State, a: number, b: number): number {
  if (b < 0) return state.railRestitution;
  const { mode, restitution } = state.spheres;
  if (mode[a] === ELASTIC || mode[b] === ELASTIC) return 1;
  if (mode[a] !== INELASTIC) return mode[b] === INELASTIC ? restitution[b] : 0;
  return mode[b] === INELASTIC ? (restitution[a] + restitution[b]) / 2 : restitution[a];
}

/**
 * Whether a hit makes a bond. A cluster forms none through a deep overlap, which the bond would
 * freeze in; two lone spheres are easily parted afterwards.
 */
export function sticks(state: State, a: number, b: number, isDeep: boolean): boolean {
  if (state.classic || !areMagnets(state, a, b)) return false;
  return !isDeep || (state.spheres.cluster[a] === NONE && state.spheres.cluster[b] === NONE);
}
