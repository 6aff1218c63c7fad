import { heldWallIds, readWall } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { isPiston } from '../../scene/parts.ts';
import type { Vector } from '../../scene/types.ts';
import type { Command } from './commands.ts';
import type { Gesture } from './gestures.ts';

export function hasPiston(world: World, id: number): boolean {
  const wall = readWall(world, id);
  return wall !== null && isPiston(wall);
}

/**
 * Turns gestures on pistons into commands: the engine's hand pushes one while time runs, and during a pause it
 * slides as far as the first sphere. Gestures on a wall that has gone, or is no piston, come to nothing.
 */
export class PistonHands {
  /** By wall, where the pointer last wanted its middle. */
  private readonly goals = new Map<number, Vector | undefined>();

  constructor(private readonly world: World) {}

  get count(): number {
    return this.goals.size;
  }

  interpret(gesture: Gesture, paused: boolean): Command[] {
    const { id } = gesture;
    if (gesture.type !== 'take' && !this.goals.has(id)) return [];
    if (gesture.type === 'letGo' || !hasPiston(this.world, id)) {
      this.goals.delete(id);
      return this.release(id);
    }
    this.goals.set(id, gesture.to);
    if (!paused) return this.pull(id);
    return gesture.type === 'move' ? [{ type: 'slideWall', id, ...gesture.to }] : [];
  }

  /** The commands that carry every hold into, or out of, a pause. */
  setPaused(paused: boolean): Command[] {
    return [...this.goals.keys()].flatMap((id) =>
      paused || !hasPiston(this.world, id) ? this.release(id) : this.pull(id),
    );
  }

  /** Lets go of the walls that the engine holds for no pointer, but for those to `keep`. */
  releaseStrays(keep: ReadonlySet<number>): Command[] {
    return heldWallIds(this.world).flatMap((id) =>
      this.goals.has(id) || keep.has(id) ? [] : this.release(id),
    );
  }

  private isGrabbed(id: number): boolean {
    return heldWallIds(this.world).includes(id);
  }

  private pull(id: number): Command[] {
    const goal = this.goals.get(id);
    const commands: Command[] = this.isGrabbed(id) ? [] : [{ type: 'grabWall', id }];
    return goal ? [...commands, { type: 'dragWall', id, ...goal }] : commands;
  }

  private release(id: number): Command[] {
    return this.isGrabbed(id) ? [{ type: 'releaseWall', id }] : [];
  }
}
