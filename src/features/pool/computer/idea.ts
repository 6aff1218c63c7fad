// A stroke that a player would think of. Geometry suggests it, and trials say what it comes to.

import { placeOnCloth } from '../../../document/commands/motion.ts';
import type { World } from '../../../engine/world.ts';
import { distance, type Vector } from '../../../scene/vector.ts';
import type { Ball, Layout } from './layout.ts';
import type { Pot } from './pots.ts';
import type { Stroke } from './stroke.ts';

/** A way to a ball by one cushion. */
export interface Kick {
  ball: Ball;
  /** In metres. */
  length: number;
}

export interface Idea {
  stroke: Stroke;
  /** By geometry, that the arm brings it off: the pot if there is one, or else the hit. */
  chance: number;
  pot?: Pot;
  kick?: Kick;
}

export function nearestFirst(balls: readonly Ball[], to: Vector): Ball[] {
  return balls.toSorted((a, b) => distance(a, to) - distance(b, to));
}

/** Where the cue ball would come to lie if it were put down here. */
export function roomAt(world: World, { cue }: Layout, wanted: Vector): Vector | null {
  return placeOnCloth(world, wanted, cue.radius, [cue.id]);
}
