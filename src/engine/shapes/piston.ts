import type { Vector } from '../../scene/types.ts';
import { ZERO } from '../store/arrays.ts';
import { Hold } from '../store/hold.ts';
import { catchUp, presentX, presentY, type Table } from '../store/paths.ts';
import { INVERSE_MASS, isMovable, massOf, pathAt, VX, VY, X, Y } from '../store/store.ts';
import { SAME_SPOT } from '../tuning.ts';
import { Capsule } from './capsule.ts';
import type { Sweep } from './places.ts';
import type { ShapedTable } from './shape.ts';

/** The hand on a piston. */
export class PistonHand extends Hold {
  /** Where it pulls the piston's middle. */
  x = ZERO;
  y = ZERO;
  /** The scene's time when that point last moved along the axis, and the seconds that it had rested by then. */
  movedAt = -Infinity;
  rested = ZERO;
  /** m/s at which it makes for that point, at most. */
  pace = Infinity;
}

/** A straight wall that slides along its normal, the axis. Speeds and impulses are along that. */
export class Piston extends Capsule {
  /** ±1 while it rests on the stop at that end of its track, and 0 otherwise. There it is as a fixed wall. */
  seat = 0;
  /** N·s from lasting contacts since the last sub-step began, which may lift it off its stop. */
  load = ZERO;
  /** m/s when the sub-step began. */
  openingSpeed = ZERO;
  /** Whether it has been put where it is since the contacts were last gathered. */
  isDisplaced = false;
  /** Whether it has come to a stop or left one since then. */
  isReseated = false;

  isHeld = false;
  hand = new PistonHand();
  /** The hand's last kick, in N·s, and the speed before the lasting contacts answered it. */
  handImpulse = ZERO;
  kickedSpeed = ZERO;

  get axisX(): number {
    return this.alongY;
  }

  get axisY(): number {
    return 0 - this.alongX;
  }

  protected override get standsStill(): boolean {
    return false;
  }

  /** The part of a direction that lies along the axis: what an impulse in that direction moves it by. */
  shareOf({ normalX, normalY }: { readonly normalX: number; readonly normalY: number }): number {
    return normalX * this.axisX + normalY * this.axisY;
  }

  /** m/s² along the axis. */
  fallOn({ settings }: Table): number {
    return settings.gravityX * this.axisX + settings.gravityY * this.axisY;
  }

  /** Metres along the axis from its middle to a point. */
  aheadTo(table: Table, slot: number, { x, y }: Vector): number {
    return (x - presentX(table, slot)) * this.axisX + (y - presentY(table, slot)) * this.axisY;
  }

  speedOf({ store: { path } }: Table, slot: number): number {
    return path[pathAt(slot) + VX] * this.axisX + path[pathAt(slot) + VY] * this.axisY;
  }

  setSpeed(table: Table, slot: number, speed: number): void {
    catchUp(table, slot);
    table.store.path[pathAt(slot) + VX] = speed * this.axisX + 0;
    table.store.path[pathAt(slot) + VY] = speed * this.axisY + 0;
  }

  /** False if it is open, or too far across from a sweep to get there in time. */
  mayMeet(table: Table, slot: number, sweep: Sweep): boolean {
    const across =
      (sweep.x - presentX(table, slot)) * this.axisX + (sweep.y - presentY(table, slot)) * this.axisY;
    const travel = Math.abs(sweep.halfTravelX * this.axisX + sweep.halfTravelY * this.axisY);
    const slide = Math.abs(this.speedOf(table, slot)) * Math.max(0, sweep.until - table.clock.now);
    return (
      Math.abs(across) <= this.halfThickness + sweep.radius + travel + slide && !table.store.removed[slot]
    );
  }

  /** Metres from the point of its path to the stop at one end (±1), where its face is at the table's edge. */
  roomToward({ store: { path }, settings }: Table, slot: number, end: number): number {
    const roomX = roomAlong(end * this.axisX, path[pathAt(slot) + X], settings.halfWidth);
    const roomY = roomAlong(end * this.axisY, path[pathAt(slot) + Y], settings.halfHeight);
    return Math.max(0, Math.min(roomX, roomY) - this.halfThickness);
  }

  /** Moves it by so many metres, or as far as its stops let it. */
  shift(table: Table, slot: number, metres: number): void {
    catchUp(table, slot);
    this.isDisplaced ||= metres !== 0;
    const end = metres < 0 ? -1 : 1;
    const distance = end * Math.min(end * metres, this.roomToward(table, slot, end));
    table.store.path[pathAt(slot) + X] += distance * this.axisX;
    table.store.path[pathAt(slot) + Y] += distance * this.axisY;
  }

  /** Stops it dead on the stop at one end, or with 0 frees it. */
  setSeat(table: Table, slot: number, seat: number): void {
    this.isReseated ||= seat !== this.seat;
    this.seat = seat;
    this.setSpeed(table, slot, 0);
    table.store.path[pathAt(slot) + INVERSE_MASS] = seat === 0 ? 1 / massOf(table.store, slot) : 0;
  }
}

function roomAlong(direction: number, place: number, halfSize: number): number {
  return Math.abs(direction) < SAME_SPOT ? Infinity : (Math.sign(direction) * halfSize - place) / direction;
}

export function pistonAt({ obstacles, store }: ShapedTable, slot: number): Piston | null {
  if (slot >= store.firstSphere) return null;
  const obstacle = obstacles[slot];
  return obstacle instanceof Piston ? obstacle : null;
}

/** The same, but null too while it rests on a stop. */
export function slidingPistonAt(table: ShapedTable, slot: number): Piston | null {
  return slot < table.store.firstSphere && isMovable(table.store, slot)
    ? (table.obstacles[slot] as Piston)
    : null;
}
