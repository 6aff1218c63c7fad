import { hasSphere, heldIds, heldWallIds, readSettings, readWall } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { isPiston } from '../../scene/parts.ts';
import type { Vector } from '../../scene/types.ts';
import { keepOnTable } from '../placing/points.ts';
import type { Command } from './commands.ts';

/**
 * What a pointer does to a sphere, or with `on` to a piston. A `letGo` without a velocity says
 * that it was only a click after all.
 */
export type Gesture = {
  on?: 'wall';
} /** `to` calls back a sphere that has left the pointer since the press. */ & (
  | { type: 'take'; id: number; to?: Vector }
  | { type: 'move'; id: number; to: Vector }
  | { type: 'letGo'; id: number; velocity?: Vector }
);

interface Hold {
  /** Whether the engine's hand has the sphere. If not, moves place it. */
  grabbed: boolean;
  velocityWhenTaken: Vector;
}

/**
 * Turns gestures into commands: a running sphere is pulled by the engine's hand, while a peg, or any sphere during
 * a pause, is placed with its cluster, where there is room. Gestures on a sphere that has gone meanwhile come to
 * nothing.
 */
export class Hands {
  private readonly holds = new Map<number, Hold>();
  /** What a script has grabbed, which is no stray. */
  private readonly scriptHolds = { sphere: new Set<number>(), wall: new Set<number>() };
  private readonly pistons: PistonHands;

  constructor(private readonly world: World) {
    this.pistons = new PistonHands(world);
  }

  get count(): number {
    return this.holds.size + this.pistons.count;
  }

  interpret(gesture: Gesture, paused: boolean): Command[] {
    if (gesture.on === 'wall') return this.pistons.interpret(gesture, paused);
    const { id } = gesture;
    if (!hasSphere(this.world, id)) {
      this.holds.delete(id);
      return [];
    }
    const sphere = this.world.get(id);
    if (gesture.type === 'take' && !this.holds.has(id)) {
      this.holds.set(id, { grabbed: false, velocityWhenTaken: { x: sphere.vx, y: sphere.vy } });
    }
    const hold = this.holds.get(id);
    if (!hold) return [];
    if (gesture.type === 'letGo') {
      this.holds.delete(id);
      const velocity = gesture.velocity ?? hold.velocityWhenTaken;
      return hold.grabbed && !sphere.fixed ? [{ type: 'release', id, velocity }] : [];
    }
    const commands = this.adjust(id, hold, paused);
    if (gesture.to && (gesture.type === 'move' || hold.grabbed)) {
      const to = keepOnTable(gesture.to, sphere, readSettings(this.world).table);
      commands.push(hold.grabbed ? { type: 'drag', id, ...to } : { type: 'place', id, changes: to });
    }
    return commands;
  }

  /** Call it once a script's command has been done. */
  noteScripted(command: Command): void {
    const { sphere, wall } = this.scriptHolds;
    if (command.type === 'grab') sphere.add(command.id);
    else if (command.type === 'release') sphere.delete(command.id);
    else if (command.type === 'grabWall') wall.add(command.id);
    else if (command.type === 'releaseWall') wall.delete(command.id);
    // A pointer whose sphere has been let go, or pinned, takes hold again with its next move.
    if (command.type !== 'release' && command.type !== 'set') return;
    for (const [id, hold] of this.holds) hold.grabbed &&= heldIds(this.world).includes(id);
  }

  /** The commands that carry every hold into, or out of, a pause. */
  setPaused(paused: boolean): Command[] {
    const onSpheres = [...this.holds].flatMap(([id, hold]) =>
      hasSphere(this.world, id) ? this.adjust(id, hold, paused) : [],
    );
    return [...onSpheres, ...this.pistons.setPaused(paused)];
  }

  /** Lets go of what the engine holds for no pointer or script, as it does at a moment in the middle of a past drag. */
  releaseStrays(): Command[] {
    const { sphere, wall } = this.scriptHolds;
    const strays = heldIds(this.world).filter((id) => !this.holds.get(id)?.grabbed && !sphere.has(id));
    return [...strays.map((id): Command => ({ type: 'release', id })), ...this.pistons.releaseStrays(wall)];
  }

  private adjust(id: number, hold: Hold, paused: boolean): Command[] {
    const { fixed } = this.world.get(id);
    const wasGrabbed = hold.grabbed && !fixed;
    hold.grabbed = !paused && !fixed;
    return hold.grabbed === wasGrabbed ? [] : [{ type: hold.grabbed ? 'grab' : 'release', id }];
  }
}

export function hasPiston(world: World, id: number): boolean {
  const wall = readWall(world, id);
  return wall !== null && isPiston(wall);
}

/**
 * Turns gestures on pistons into commands: the engine's hand pushes one while time runs, and during a pause it
 * slides as far as the first sphere. Gestures on a wall that has gone, or is no piston, come to nothing.
 */
class PistonHands {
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
