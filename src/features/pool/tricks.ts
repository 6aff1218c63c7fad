import type { World } from '../../engine/world.ts';
import type { Contact, Trick } from '../../scene/game.ts';

/** Whether a shot has met the goal of the trick with this number. `world` is at rest after it. */
export function judgeTrick(number: number, _contacts: readonly Contact[], _world: World): Trick {
  return { number };
}
