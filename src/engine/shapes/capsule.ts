import { ZERO } from '../store/arrays.ts';
import { presentX, presentY, type Table } from '../store/paths.ts';
import { CLOCK, NONE, pathAt, RADIUS, radiusOf, VX, VY, X, Y } from '../store/store.ts';
import { CONTACT_REACH } from '../tuning.ts';
import { circleEntry, Stretch } from './entry.ts';
import { EndTouch, isEndHidden, jointMargin } from './joints.ts';
import type { Point } from './places.ts';
import type { LocalOutline, Obstacle, ShapedTable, Touch } from './shape.ts';

/** A sphere's centre and velocity as a wall sees them: from its middle, along it and across it. */
class Relative {
  along = ZERO;
  across = ZERO;
  speedAlong = ZERO;
  speedAcross = ZERO;
  /** On the engine's clock. */
  time = ZERO;
}

const seen = new Relative();
const beside = new Stretch();
const atEnd = new EndTouch();

/**
 * A straight wall: all within half its thickness of a segment, whose middle is the point of its path. With no
 * length, it is the round end of an arc. Across it is to the right of along it.
 */
export class Capsule implements Obstacle {
  constructor(
    readonly wall: number = NONE,
    readonly halfThickness: number = ZERO,
    readonly halfLength: number = ZERO,
    readonly alongX: number = ZERO,
    readonly alongY: number = 1,
  ) {}

  distanceTo(table: Table, slot: number, point: Point): number {
    const dx = point.x - presentX(table, slot);
    const dy = point.y - presentY(table, slot);
    const beyond = Math.max(0, Math.abs(dx * this.alongX + dy * this.alongY) - this.halfLength);
    const across = dx * this.alongY - dy * this.alongX;
    return Math.sqrt(beyond * beyond + across * across) - this.halfThickness;
  }

  faces(): boolean {
    return true;
  }

  outlineNear(table: Table, slot: number, point: Point, out: LocalOutline): void {
    const dx = point.x - presentX(table, slot);
    const dy = point.y - presentY(table, slot);
    const side = dx * this.alongY - dy * this.alongX > 0 ? -1 : 1;
    out.alongX = side * this.alongX;
    out.alongY = side * this.alongY;
    const along = dx * out.alongX + dy * out.alongY;
    out.x = presentX(table, slot) + along * out.alongX;
    out.y = presentY(table, slot) + along * out.alongY;
    out.from = -this.halfLength - along;
    out.to = this.halfLength - along;
    out.curvature = 0;
    out.depth = this.halfThickness;
  }

  measure(table: ShapedTable, a: number, b: number, out: Touch): void {
    seen.time = table.clock.now;
    this.look(table, a, b);
    this.describe(table, a, b, out);
    const isNearEnd = out.curvature > 0 && out.gap < 2 * CONTACT_REACH * radiusOf(table.store, a);
    if (isNearEnd && this.isHidden(table, a, b)) out.gap = Infinity;
  }

  findImpact(table: ShapedTable, a: number, b: number, _withNormal: boolean, out: Touch): boolean {
    const { path } = table.store;
    const reach = path[pathAt(a) + RADIUS] + this.halfThickness;
    seen.time = Math.max(path[pathAt(a) + CLOCK], path[pathAt(b) + CLOCK]);
    this.look(table, a, b);
    const { along, across, speedAlong, speedAcross, time } = seen;
    const closing = across > 0 ? -speedAcross : across < 0 ? speedAcross : 0;
    if (!(closing > 0) && Math.abs(across) > reach) return false;
    let delay = Infinity;
    if (closing > 0 && this.halfLength > 0) {
      // It meets a face once it is both within reach and beside it. After a hidden end, the latter comes last.
      beside.reset();
      beside.requireWithin(along, speedAlong, this.halfLength);
      beside.requireWithin(Math.abs(across) - reach / 2, -closing, reach / 2);
      if (beside.from <= beside.to) delay = beside.from;
    }
    for (let end = this.halfLength > 0 ? -1 : 1; end <= 1; end += 2) {
      const entry = circleEntry(along - end * this.halfLength, across, speedAlong, speedAcross, reach);
      if (!(entry < delay)) continue;
      seen.along = along + speedAlong * entry;
      seen.across = across + speedAcross * entry;
      if (this.isHidden(table, a, b, end)) continue;
      // A path that cuts an end by no more than rounding is sliding over a joint.
      const inner = reach - jointMargin(atEnd, path[pathAt(a) + RADIUS]);
      if (circleEntry(along - end * this.halfLength, across, speedAlong, speedAcross, inner) < Infinity)
        delay = entry;
    }
    if (delay === Infinity) return false;
    seen.along = along + speedAlong * delay;
    seen.across = across + speedAcross * delay;
    this.describe(table, a, b, out);
    out.time = time + delay;
    return true;
  }

  /** Whether other walls can hide its ends. */
  protected get standsStill(): boolean {
    return true;
  }

  /** Fills `seen` for its time. */
  private look({ store: { path } }: Table, slotA: number, slotB: number): void {
    const a = pathAt(slotA);
    const b = pathAt(slotB);
    const lagA = seen.time - path[a + CLOCK];
    const lagB = seen.time - path[b + CLOCK];
    const dx = path[a + X] + path[a + VX] * lagA - (path[b + X] + path[b + VX] * lagB);
    const dy = path[a + Y] + path[a + VY] * lagA - (path[b + Y] + path[b + VY] * lagB);
    const ux = path[a + VX] - path[b + VX];
    const uy = path[a + VY] - path[b + VY];
    seen.along = dx * this.alongX + dy * this.alongY;
    seen.across = dx * this.alongY - dy * this.alongX;
    seen.speedAlong = ux * this.alongX + uy * this.alongY;
    seen.speedAcross = ux * this.alongY - uy * this.alongX;
  }

  /** Writes how the sphere stands where it is `seen`. */
  private describe({ store: { path } }: Table, slotA: number, slotB: number, out: Touch): void {
    const a = pathAt(slotA);
    const b = pathAt(slotB);
    const reach = path[a + RADIUS] + this.halfThickness;
    const beyond = seen.along - Math.min(Math.max(seen.along, -this.halfLength), this.halfLength);
    const distance = Math.sqrt(beyond * beyond + seen.across * seen.across);
    // From the wall to the sphere. One whose centre is on the line belongs to the side that it is heading for.
    const awayAlong = distance > 0 ? beyond / distance : 0;
    const awayAcross = distance > 0 ? seen.across / distance : Math.sign(seen.speedAcross) || 1;
    out.normalX = 0 - (awayAlong * this.alongX + awayAcross * this.alongY);
    out.normalY = 0 - (awayAlong * this.alongY - awayAcross * this.alongX);
    out.gap = distance - reach;
    out.approach = 0 - (seen.speedAlong * awayAlong + seen.speedAcross * awayAcross);
    out.speeds =
      Math.abs(path[a + VX]) + Math.abs(path[a + VY]) + (Math.abs(path[b + VX]) + Math.abs(path[b + VY]));
    out.curvature = Math.abs(seen.along) >= this.halfLength ? 1 / reach : 0;
  }

  /** Whether the sphere, where it is `seen`, has this wall's own face or another wall between it and an end. */
  private isHidden(table: ShapedTable, a: number, b: number, end = seen.along < 0 ? -1 : 1): boolean {
    const { path } = table.store;
    const x = path[pathAt(b) + X];
    const y = path[pathAt(b) + Y];
    atEnd.centre.x = x + seen.along * this.alongX + seen.across * this.alongY;
    atEnd.centre.y = y + seen.along * this.alongY - seen.across * this.alongX;
    atEnd.end.x = x + end * this.halfLength * this.alongX;
    atEnd.end.y = y + end * this.halfLength * this.alongY;
    atEnd.end.radius = this.halfThickness;
    const inset = this.halfLength - end * seen.along;
    if (this.halfLength > 0 && inset > jointMargin(atEnd, radiusOf(table.store, a))) return true;
    return this.standsStill && isEndHidden(table, a, b, atEnd);
  }
}
