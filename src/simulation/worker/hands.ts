import { hasSphere, heldIds, readSettings } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import type { Sphere, Table, Vector } from '../../scene/types.ts';
import type { Command } from '../protocol/commands.ts';

/** What a pointer does to a sphere. Without a velocity, `letGo` gives back the one that it was taken with. */
export type Gesture =
  | { type: 'take'; id: number }
  | { type: 'move'; id: number; to: Vector }
  | { type: 'letGo'; id: number; velocity?: Vector };

interface Hold {
  /** Whether the engine's hand has the sphere. If not, moves place it. */
  grabbed: boolean;
  velocityWhenTaken: Vector;
}

/** The nearest place to `point` where the sphere is inside the rails. A peg may overlap them. */
export function keepOnTable(point: Vector, sphere: Pick<Sphere, 'radius' | 'fixed'>, table: Table): Vector {
  const within = (value: number, size: number): number => {
    const reach = Math.max(0, size / 2 - (sphere.fixed ? 0 : sphere.radius));
    return Math.min(reach, Math.max(-reach, value));
  };
  return { x: within(point.x, table.width), y: within(point.y, table.height) };
}

/**
 * Turns gestures into commands: a running sphere is pulled by the engine's hand, while a peg, or any
 * sphere during a pause, is placed. Gestures on a sphere that has gone meanwhile come to nothing.
 */
export class Hands {
  private readonly holds = new Map<number, Hold>();

  constructor(private readonly world: World) {}

  interpret(gesture: Gesture, paused: boolean): Command[] {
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
    if (gesture.type === 'move') {
      const to = keepOnTable(gesture.to, sphere, readSettings(this.world).table);
      commands.push(hold.grabbed ? { type: 'drag', id, ...to } : { type: 'set', id, changes: to });
    }
    return commands;
  }

  /** The commands that carry every hold into, or out of, a pause. */
  setPaused(paused: boolean): Command[] {
    return [...this.holds].flatMap(([id, hold]) =>
      hasSphere(this.world, id) ? this.adjust(id, hold, paused) : [],
    );
  }

  /** The spheres that the engine holds for no pointer, as it does at a moment in the middle of a past drag. */
  strays(): number[] {
    return heldIds(this.world).filter((id) => !this.holds.get(id)?.grabbed);
  }

  private adjust(id: number, hold: Hold, paused: boolean): Command[] {
    const { fixed } = this.world.get(id);
    const wasGrabbed = hold.grabbed && !fixed;
    hold.grabbed = !paused && !fixed;
    return hold.grabbed === wasGrabbed ? [] : [{ type: hold.grabbed ? 'grab' : 'release', id }];
  }
}
