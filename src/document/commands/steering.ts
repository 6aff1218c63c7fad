import type { World } from '../../engine/world.ts';
import type { Vector } from '../../scene/types.ts';

/**
 * Sets spheres' speeds or their directions. The other stays as it is at that instant: in the run, and likewise
 * in the set-up, so that a speed typed after a hit leaves the aim before it alone.
 */
export interface Steering {
  type: 'steer';
  /** Pegs, and those that are not on the table, are passed over. */
  ids: readonly number[];
  speed?: number;
  /** A unit vector. Along with a speed, it is only for a sphere that has no direction of its own. */
  direction: Vector;
}

export function steer(world: World, { ids, speed, direction }: Steering): void {
  const steered = new Set(ids);
  const velocities = world.velocities();
  for (const [index, id] of world.ids().entries()) {
    if (!steered.has(id)) continue;
    const [vx, vy] = velocities.subarray(2 * index, 2 * index + 2);
    const present = Math.hypot(vx, vy);
    const { x, y } = speed !== undefined && present > 0 ? { x: vx / present, y: vy / present } : direction;
    const size = speed ?? present;
    // Adding 0 turns −0 into 0.
    velocities.set([size * x + 0, size * y + 0], 2 * index);
  }
  world.setVelocities(velocities);
}
