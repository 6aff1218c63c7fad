import type { Side } from '../../scene/types.ts';
import { presentX, presentY, type Table } from '../store/paths.ts';
import { CLOCK, NONE, pathAt, RADIUS, VX, VY, X, Y } from '../store/store.ts';
import type { Point } from './places.ts';
import type { LocalOutline, Obstacle, Touch } from './shape.ts';

/** The simplest obstacle: all that lies beyond an endless straight line through the point of its path. */
export class Rail implements Obstacle {
  readonly wall: number = NONE;
  readonly halfThickness: number = Infinity;

  /** The unit vector from the table toward the rail. */
  constructor(
    readonly normalX: number,
    readonly normalY: number,
  ) {
    Object.freeze(this);
  }

  distanceTo(table: Table, slot: number, point: Point): number {
    return (
      (presentX(table, slot) - point.x) * this.normalX + (presentY(table, slot) - point.y) * this.normalY
    );
  }

  faces(): boolean {
    return true;
  }

  outlineNear(table: Table, slot: number, point: Point, out: LocalOutline): void {
    const distance = this.distanceTo(table, slot, point) + out.depth;
    out.x = point.x + distance * this.normalX;
    out.y = point.y + distance * this.normalY;
    out.alongX = 0 - this.normalY;
    out.alongY = this.normalX;
    out.from = -Infinity;
    out.to = Infinity;
    out.curvature = 0;
  }

  measure(table: Table, a: number, b: number, out: Touch): void {
    this.writeMotion(table, a, b, out);
    out.gap =
      (presentX(table, b) - presentX(table, a)) * this.normalX +
      (presentY(table, b) - presentY(table, a)) * this.normalY -
      table.store.path[pathAt(a) + RADIUS];
    if (table.store.removed[b]) out.gap = Infinity;
  }

  findImpact(table: Table, slotA: number, slotB: number, _withNormal: boolean, out: Touch): boolean {
    this.writeMotion(table, slotA, slotB, out);
    if (!(out.approach > 0) || table.store.removed[slotB]) return false;
    const { path } = table.store;
    const a = pathAt(slotA);
    const b = pathAt(slotB);
    const lag = path[a + CLOCK] - path[b + CLOCK];
    const gap =
      (path[b + X] + path[b + VX] * lag - path[a + X]) * this.normalX +
      (path[b + Y] + path[b + VY] * lag - path[a + Y]) * this.normalY -
      path[a + RADIUS];
    out.time = path[a + CLOCK] + Math.max(gap, 0) / out.approach;
    out.gap = Math.min(gap, 0);
    return true;
  }

  private writeMotion({ store: { path } }: Table, a: number, b: number, out: Touch): void {
    out.normalX = this.normalX;
    out.normalY = this.normalY;
    out.approach =
      (path[pathAt(a) + VX] - path[pathAt(b) + VX]) * this.normalX +
      (path[pathAt(a) + VY] - path[pathAt(b) + VY]) * this.normalY;
    out.speeds = Math.abs(path[pathAt(a) + VX]) + Math.abs(path[pathAt(a) + VY]);
    out.curvature = 0;
  }
}

/** The table's own four: right, left, top and bottom. They take the first slots, in this order. */
export const RAILS: readonly Rail[] = [new Rail(1, 0), new Rail(-1, 0), new Rail(0, 1), new Rail(0, -1)];
export const RAIL_SIDES: readonly Side[] = ['right', 'left', 'top', 'bottom'];
