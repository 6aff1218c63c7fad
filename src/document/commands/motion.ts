import type { World } from '../../engine/world.ts';
import { CaromError } from '../../scene/error.ts';
import type { SphereChanges, Vector } from '../../scene/types.ts';
import { stepped } from '../placing/points.ts';

/** A stroke of the cue: the sphere leaves with this velocity, in m/s, and its cluster follows. For this run alone. */
export interface Shot {
  type: 'shoot';
  id: number;
  velocity: Vector;
}

export function shoot(world: World, { id, velocity }: Shot): void {
  if (world.get(id).fixed) throw new CaromError('A peg cannot be shot');
  world.set(id, { vx: velocity.x, vy: velocity.y });
  const { vx, vy } = world.get(id);
  // A cluster on a peg takes no velocity, so nothing has changed.
  if (vx === 0 && vy === 0 && (velocity.x !== 0 || velocity.y !== 0))
    throw new CaromError('A sphere that is stuck to a peg cannot be shot');
}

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

/** Changes how a sphere moves, for this run alone. `by` then adds to the velocity that it has at that instant. */
export interface Throw {
  type: 'throw';
  id: number;
  changes: Pick<SphereChanges, 'x' | 'y' | 'vx' | 'vy'>;
  by?: Vector;
}

export function throwSphere(world: World, { id, changes, by = { x: 0, y: 0 } }: Throw): void {
  const { vx, vy } = { ...world.get(id), ...changes };
  const velocity = stepped({ x: vx, y: vy }, by, 1);
  world.set(id, { ...changes, vx: velocity.x, vy: velocity.y });
}
