import type { World } from '../../engine/world.ts';
import { CaromError } from '../../scene/error.ts';
import type { Vector } from '../../scene/types.ts';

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
