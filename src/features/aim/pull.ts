import type { Size } from '../../editor/marks/obstacles.ts';
import type { Vector } from '../../scene/types.ts';
import { clamp, distance, lerp, minus, plus } from '../../scene/vector.ts';
import type { Disc } from '../../view/table-view.ts';

// A pointer's pull on the cue. All lengths are in CSS pixels, and places are client coordinates.

/** From the softest shot to the hardest, where the screen has the room. */
const FULL_PULL = 170;
/** A pointer this near a small sphere's centre is still on it. */
const LEAST_REST = 14;
/** Towards the screen's edge: the shares of the room that the sphere may take, and that give full power. */
const OF_ROOM = { rest: 0.35, full: 0.8 };
/** In fine aim, the pointer's moves count for this much. */
const FINE_GAIN = 0.1;
/** A finger that rests aims finely within this distance of where it did, and by twice that is followed again. */
export const FINE_REACH = 28;

/** The lengths of pull, in the direction of `to`, at which power begins and is full. */
function spanOf(disc: Disc, to: Vector, { width, height }: Size): { rest: number; full: number } {
  const length = distance(disc, to);
  const roomAlong = (from: number, move: number, size: number): number =>
    (Math.max(1, move > 0 ? size - from : from) * length) / Math.abs(move) || Infinity;
  const room = Math.min(roomAlong(disc.x, to.x - disc.x, width), roomAlong(disc.y, to.y - disc.y, height));
  const rest = Math.min(Math.max(disc.radius, LEAST_REST), OF_ROOM.rest * room);
  return { rest, full: Math.min(rest + FULL_PULL, OF_ROOM.full * room) };
}

export class Pull {
  /** The point that aims: the pointer itself, but for fine aim. */
  grip: Vector;
  /** Where a finger came to rest, while it aims finely. */
  steadiedAt: Vector | null = null;
  private pointer: Vector;
  /** What Shift has left between the pointer and the grip. It stays, so that letting go of Shift moves nothing. */
  private lag: Vector = { x: 0, y: 0 };

  constructor(private readonly start: Vector) {
    this.grip = this.pointer = start;
  }

  get isFine(): boolean {
    return distance(this.grip, this.pointer) > 0;
  }

  follow(pointer: Vector, isFine: boolean): void {
    const { steadiedAt } = this;
    if (isFine) this.lag = plus(this.lag, minus(pointer, this.pointer), 1 - FINE_GAIN);
    this.pointer = pointer;
    // The grip catches up by degrees, and never jumps.
    const strayed = steadiedAt ? Math.max(0, distance(pointer, steadiedAt) / FINE_REACH - 1) : 1;
    if (strayed >= 1) this.steadiedAt = null;
    const share = FINE_GAIN + (1 - FINE_GAIN) * strayed;
    this.grip = minus(this.steadiedAt ? lerp(this.steadiedAt, pointer, share) : pointer, this.lag);
  }

  steady(): void {
    this.steadiedAt ??= this.pointer;
  }

  /** From 0 to 1; null while the pointer is on the sphere, or where it was pressed. */
  power(disc: Disc, screen: Size): number | null {
    const { pointer, grip } = this;
    const near = spanOf(disc, pointer, screen).rest;
    if (distance(pointer, disc) <= near || distance(pointer, this.start) <= Math.min(near, LEAST_REST) / 2)
      return null;
    const { rest, full } = spanOf(disc, grip, screen);
    return clamp((distance(grip, disc) - rest) / (full - rest), 0, 1);
  }
}
