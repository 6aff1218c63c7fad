import { MOTION_STRIDE, PISTON_STRIDE } from '../../engine/types.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import type { Vector } from '../../scene/types.ts';
import { populationOf } from './population.ts';

export const PISTONS = -1;

/** The tip of one link, in kg·m/s, and the index of the last sphere in it, or PISTONS. */
export interface ChainLink extends Vector {
  index: number;
}

/**
 * The momenta of the free spheres and then of the pistons, laid tip to tail from the origin, so that the last tip is their total.
 * With more spheres than `mostLinks`, each link is the sum of several.
 */
export function momentumChain(
  frame: Pick<Frame, 'motion' | 'traits' | 'count' | 'walls' | 'pistons'>,
  mostLinks: number,
): ChainLink[] {
  const { motion, traits, walls, pistons } = frame;
  const { count } = populationOf(traits);
  const perLink = Math.ceil(count / mostLinks);
  const links: ChainLink[] = [];
  let x = 0;
  let y = 0;
  for (let index = 0, added = 0; index < frame.count; index++) {
    if (traits.fixed[index]) continue;
    x += traits.mass[index] * motion[index * MOTION_STRIDE + 2];
    y += traits.mass[index] * motion[index * MOTION_STRIDE + 3];
    added++;
    if (added % perLink === 0 || added === count) links.push({ x, y, index });
  }
  if (pistons.length === 0) return links;
  const masses = new Map(walls.map(({ id, mass }) => [id, mass]));
  for (let at = 0; at < pistons.length; at += PISTON_STRIDE) {
    const [id, , , vx, vy] = pistons.subarray(at, at + PISTON_STRIDE);
    x += (masses.get(id) ?? 0) * vx;
    y += (masses.get(id) ?? 0) * vy;
  }
  return [...links, { x, y, index: PISTONS }];
}
