import { heldIds, heldWallIds, readSettings, readWall } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { isPiston } from '../../scene/parts.ts';
import type { Vector } from '../../scene/types.ts';
import { keepOnTable } from '../placing/points.ts';
import type { Command } from './commands.ts';

/**
 * What a pointer does to a sphere, or with `on` to a piston. A `letGo` without a velocity says that it was only a click
 * after all. The `to` of a `take` calls back a sphere that has left the pointer since the press.
 */
export type Gesture = { on?: 'wall' } & (
  | { type: 'take'; id: number; to?: Vector }
  | { type: 'move'; id: number; to: Vector }
  | { type: 'letGo'; id: number; velocity?: Vector }
);

interface Hold {
  /** Whether the engine's hand has the sphere. If not, moves place it. */
  grabbed: boolean;
  velocityWhenTaken: Vector;
}

function hasPiston(world: World, id: number): boolean {
  const wall = readWall(world, id);
  return wall !== null && isPiston(wall);
}

/**
 * Turns gestures into commands. While time runs, the engine's hand pulls a free sphere and pushes a piston. Otherwise a
 * sphere is placed with its cluster, where there is room, and a piston slides as far as the first sphere. Gestures on
 * a part that has gone meanwhile come to nothing.
 */
export class Hands {
  private readonly holds = new Map<number, Hold>();
  /** By piston, where the pointer last wanted its middle. */
  private readonly goals = new Map<number, Vector | undefined>();
  /** What a script has grabbed, which is no stray. */
  private readonly scriptHolds = { spheres: new Set<number>(), walls: new Set<number>() };

  constructor(private readonly world: World) {}

  get count(): number {
    return this.holds.size + this.goals.size;
  }

  interpret(gesture: Gesture, paused: boolean): Command[] {
    return gesture.on === 'wall' ? this.onPiston(gesture, paused) : this.onSphere(gesture, paused);
  }

  /** Call it once a script's command has been done. */
  noteScripted(command: Command): void {
    const { spheres, walls } = this.scriptHolds;
    if (command.type === 'grab') spheres.add(command.id);
    else if (command.type === 'release') spheres.delete(command.id);
    else if (command.type === 'grabWall') walls.add(command.id);
    else if (command.type === 'releaseWall') walls.delete(command.id);
    // A pointer whose sphere has been let go, or pinned, takes hold again with its next move.
    if (command.type !== 'release' && command.type !== 'set') return;
    for (const [id, hold] of this.holds) hold.grabbed &&= heldIds(this.world).includes(id);
  }

  /** The commands that carry every hold into, or out of, a pause. */
  setPaused(paused: boolean): Command[] {
    const { world, holds, goals } = this;
    return [
      ...[...holds].flatMap(([id, hold]) => (world.has(id) ? this.grip(id, hold, paused) : [])),
      ...[...goals.keys()].flatMap((id) => this.gripPiston(id, !paused && hasPiston(world, id))),
    ];
  }

  /** Lets go of what the engine holds for no pointer or script, as it does at a moment in the middle of a past drag. */
  releaseStrays(): Command[] {
    const { world, holds, goals, scriptHolds } = this;
    const spheres = heldIds(world).filter((id) => !holds.get(id)?.grabbed && !scriptHolds.spheres.has(id));
    const walls = heldWallIds(world).filter((id) => !goals.has(id) && !scriptHolds.walls.has(id));
    return [
      ...spheres.map((id): Command => ({ type: 'release', id })),
      ...walls.map((id): Command => ({ type: 'releaseWall', id })),
    ];
  }

  private onSphere(gesture: Gesture, paused: boolean): Command[] {
    const { id } = gesture;
    if (!this.world.has(id)) {
      this.holds.delete(id);
      return [];
    }
    const sphere = this.world.get(id);
    if (gesture.type === 'take' && !this.holds.has(id))
      this.holds.set(id, { grabbed: false, velocityWhenTaken: { x: sphere.vx, y: sphere.vy } });
    const hold = this.holds.get(id);
    if (!hold) return [];
    if (gesture.type === 'letGo') {
      this.holds.delete(id);
      const velocity = gesture.velocity ?? hold.velocityWhenTaken;
      return hold.grabbed && !sphere.fixed
        ? [{ type: 'release', id, velocity, ...(!gesture.velocity && { isClick: true }) }]
        : [];
    }
    const commands = this.grip(id, hold, paused);
    if (gesture.to && (gesture.type === 'move' || hold.grabbed)) {
      const to = keepOnTable(gesture.to, sphere, readSettings(this.world).table);
      commands.push(hold.grabbed ? { type: 'drag', id, ...to } : { type: 'place', id, changes: to });
    }
    return commands;
  }

  private onPiston(gesture: Gesture, paused: boolean): Command[] {
    const { id } = gesture;
    if (gesture.type !== 'take' && !this.goals.has(id)) return [];
    if (gesture.type === 'letGo' || !hasPiston(this.world, id)) {
      this.goals.delete(id);
      return this.gripPiston(id, false);
    }
    this.goals.set(id, gesture.to);
    return paused ? shortcutOf(gesture, paused, this.world) : this.gripPiston(id, true);
  }

  /** Gives the sphere to the engine's hand if it can run, and otherwise takes it back. */
  private grip(id: number, hold: Hold, paused: boolean): Command[] {
    const { fixed } = this.world.get(id);
    const wasGrabbed = hold.grabbed && !fixed;
    hold.grabbed = !paused && !fixed;
    return hold.grabbed === wasGrabbed ? [] : [{ type: hold.grabbed ? 'grab' : 'release', id }];
  }

  /** Has the engine's hand push the piston toward its goal, or let go of it. */
  private gripPiston(id: number, pushes: boolean): Command[] {
    const isGrabbed = heldWallIds(this.world).includes(id);
    const commands: Command[] =
      isGrabbed === pushes ? [] : [{ type: pushes ? 'grabWall' : 'releaseWall', id }];
    const goal = this.goals.get(id);
    return pushes && goal ? [...commands, { type: 'dragWall', id, ...goal }] : commands;
  }
}

/** What a gesture comes to where no time can pass: a hand's pull becomes a move straight to its goal. */
export function shortcutOf(gesture: Gesture, paused: boolean, world: World): Command[] {
  const { id } = gesture;
  if (gesture.on === 'wall')
    return gesture.type === 'move' && hasPiston(world, id) ? [{ type: 'slideWall', id, ...gesture.to }] : [];
  if (!world.has(id)) return [];
  const sphere = world.get(id);
  const isPlaced = paused || sphere.fixed;
  if (gesture.type === 'move') {
    const changes = keepOnTable(gesture.to, sphere, readSettings(world).table);
    return [{ type: isPlaced ? 'place' : 'throw', id, changes }];
  }
  if (gesture.type === 'take' || !gesture.velocity || isPlaced) return [];
  return [{ type: 'throw', id, changes: { vx: gesture.velocity.x, vy: gesture.velocity.y } }];
}
