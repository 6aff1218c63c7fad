import { ZERO } from '../store/arrays.ts';
import type { Table } from '../store/paths.ts';
import { CLOCK, NONE, pathAt, RADIUS, VX, VY, X, Y } from '../store/store.ts';
import { GRAZE } from '../tuning.ts';
import { Stretch } from './entry.ts';
import { Point } from './places.ts';
import type { LocalOutline, Obstacle, Touch } from './shape.ts';

/** A place and a velocity from an arc's apex: x along it, and y away from its centre. */
const place = new Point();
const velocity = new Point();
const facing = new Stretch();

/**
 * The sine of the flattest angle at which a sphere hits a hollow, round which its centre would follow a circle
 * of this radius. Along the circle itself it would hit without end, so it is let sink in by GRAZE.depth.
 */
export function grazingAngle(sphereRadius: number, circleRadius: number): number {
  return Math.min(Math.sqrt((2 * GRAZE.depth * sphereRadius) / circleRadius), GRAZE.steepest);
}

/**
 * The body of a curved wall, without its ends, since a sphere can touch both of those at once. Its path's point
 * is its apex. Reckoning from there, not from the centre, keeps a nearly straight arc precise.
 */
export class Arc implements Obstacle {
  constructor(
    readonly wall: number = NONE,
    readonly halfThickness: number = ZERO,
    readonly radius: number = ZERO,
    /** The unit vector from the centre to the apex. */
    readonly outX: number = ZERO,
    readonly outY: number = ZERO,
    /** Of the angle from the apex to either end, which is at most a right angle. */
    readonly sin: number = ZERO,
    readonly cos: number = ZERO,
  ) {}

  /** Its ends count too. */
  distanceTo(table: Table, slot: number, point: Point): number {
    if (this.faces(table, slot, point)) return Math.abs(this.offset()) - this.halfThickness;
    const dx = Math.abs(place.x) - this.radius * this.sin;
    const dy = place.y + (this.radius * this.sin * this.sin) / (1 + this.cos);
    return Math.sqrt(dx * dx + dy * dy) - this.halfThickness;
  }

  faces({ store: { path } }: Table, slot: number, point: Point): boolean {
    place.x = point.x - path[pathAt(slot) + X];
    place.y = point.y - path[pathAt(slot) + Y];
    this.turn(place);
    return this.isFacing();
  }

  outlineNear(table: Table, slot: number, point: Point, out: LocalOutline): void {
    const { radius, outX, outY, sin, cos } = this;
    this.faces(table, slot, point);
    const offset = this.offset();
    const distance = this.fromCentre();
    const side = offset < 0 ? -1 : 1;
    // Of the angle from the apex to the point.
    const pointSin = distance > 0 ? place.x / distance : 0;
    const pointCos = distance > 0 ? (place.y + radius) / distance : 1;
    const awayX = pointSin * outY + pointCos * outX;
    const awayY = pointCos * outY - pointSin * outX;
    out.x = point.x - offset * awayX;
    out.y = point.y - offset * awayY;
    out.alongX = side * awayY;
    out.alongY = -side * awayX;
    // An end that is more than a right angle away is out of reach, unless the point is behind the whole arc.
    const ahead = side * pointSin;
    const far = pointCos < 0 && !(cos * pointCos + sin * Math.abs(ahead) > 0) ? -Infinity : Infinity;
    out.to = cos * pointCos + sin * ahead > 0 ? radius * (sin * pointCos - cos * ahead) : far;
    out.from = cos * pointCos - sin * ahead > 0 ? -radius * (sin * pointCos + cos * ahead) : -Infinity;
    if (far < 0) out.from = out.to = 4 * (radius + Math.abs(offset) + this.halfThickness);
    out.curvature = side / radius;
    out.depth = this.halfThickness;
  }

  measure(table: Table, a: number, b: number, out: Touch): void {
    this.look(table, a, b);
    const lag = table.clock.now - table.store.path[pathAt(a) + CLOCK];
    place.x += velocity.x * lag;
    place.y += velocity.y * lag;
    this.describe(table, a, out);
    if (!this.isFacing()) out.gap = Infinity;
  }

  findImpact(table: Table, a: number, b: number, _withNormal: boolean, out: Touch): boolean {
    const { path } = table.store;
    const { radius, sin, cos } = this;
    const start = Math.max(path[pathAt(a) + CLOCK], path[pathAt(b) + CLOCK]);
    this.look(table, a, b);
    const x = place.x + velocity.x * (start - path[pathAt(a) + CLOCK]);
    const y = place.y + velocity.y * (start - path[pathAt(a) + CLOCK]);
    const squaredSpeed = velocity.x * velocity.x + velocity.y * velocity.y;
    facing.reset();
    facing.require(sin * (y + radius) - cos * x, sin * velocity.y - cos * velocity.x);
    facing.require(sin * (y + radius) + cos * x, sin * velocity.y + cos * velocity.x);
    if (!(squaredSpeed > 0 && facing.from <= facing.to)) return false;

    const sphereRadius = path[pathAt(a) + RADIUS];
    const reach = sphereRadius + this.halfThickness;
    const receding = x * velocity.x + (y + radius) * velocity.y;
    const miss = x * velocity.y - (y + radius) * velocity.x;
    const nearest = -receding / squaredSpeed;
    // First the outer side, on the way in to the centre, and then the hollow one, on the way out.
    for (let side = receding < 0 ? 1 : -1; side >= -1; side -= 2) {
      const circle = Math.max(radius + side * reach, GRAZE.depth * sphereRadius);
      const excess = x * x + y * (y + 2 * radius) - side * reach * (2 * radius + side * reach);
      // Each form keeps its precision where the other loses it: far from a small arc, and near a large one.
      const discriminant =
        radius * radius < x * x + y * y
          ? squaredSpeed * circle * circle - miss * miss
          : receding * receding - squaredSpeed * excess;
      const root = Math.sqrt(discriminant);
      let delay = facing.from;
      if (side > 0) delay = Math.max(delay, excess > 0 ? excess / (root - receding) : 0);
      else {
        const grazing = nearest + (grazingAngle(sphereRadius, circle) * circle) / Math.sqrt(squaredSpeed);
        const leaving = receding > 0 ? -excess / (receding + root) : (root - receding) / squaredSpeed;
        delay = Math.max(delay, grazing, discriminant > 0 && radius > reach ? leaving : 0);
      }
      if (!(delay <= facing.to && (side < 0 || delay < nearest))) continue;
      place.x = x + velocity.x * delay;
      place.y = y + velocity.y * delay;
      if (!(side * this.offset() > 0)) continue;
      this.describe(table, a, out);
      out.time = start + delay;
      return true;
    }
    return false;
  }

  /** From the table's axes to the arc's. */
  private turn(vector: Point): void {
    const { x, y } = vector;
    vector.x = x * this.outY - y * this.outX;
    vector.y = x * this.outX + y * this.outY;
  }

  /** Fills `place` and `velocity` from a sphere's path, at its own clock. */
  private look({ store: { path } }: Table, a: number, b: number): void {
    place.x = path[pathAt(a) + X] - path[pathAt(b) + X];
    place.y = path[pathAt(a) + Y] - path[pathAt(b) + Y];
    velocity.x = path[pathAt(a) + VX];
    velocity.y = path[pathAt(a) + VY];
    this.turn(place);
    this.turn(velocity);
  }

  private isFacing(): boolean {
    return this.cos * Math.abs(place.x) <= this.sin * (place.y + this.radius);
  }

  private fromCentre(): number {
    return Math.sqrt(place.x * place.x + (place.y + this.radius) * (place.y + this.radius));
  }

  /** Metres from the circle to `place`; negative inside. */
  private offset(): number {
    return (place.x * place.x + place.y * (place.y + 2 * this.radius)) / (this.fromCentre() + this.radius);
  }

  private describe({ store: { path } }: Table, slot: number, out: Touch): void {
    const a = pathAt(slot);
    const offset = this.offset();
    const distance = this.fromCentre();
    const toward = offset < 0 ? 1 : -1;
    const x = distance > 0 ? (toward * place.x) / distance : 0;
    const y = distance > 0 ? (toward * (place.y + this.radius)) / distance : 1;
    out.normalX = x * this.outY + y * this.outX + 0;
    out.normalY = y * this.outY - x * this.outX + 0;
    out.gap = Math.abs(offset) - (path[a + RADIUS] + this.halfThickness);
    out.approach = velocity.x * x + velocity.y * y;
    out.speeds = Math.abs(path[a + VX]) + Math.abs(path[a + VY]);
    out.curvature = -toward / Math.max(distance, GRAZE.depth * path[a + RADIUS]);
  }
}
