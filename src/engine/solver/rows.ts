import type { Bodies } from '../clusters/clusters.ts';
import { movingClusterOf } from '../clusters/clusters.ts';
import { slidingPistonAt } from '../shapes/piston.ts';
import type { Touch } from '../shapes/shape.ts';
import { INDEX_MASK, resized, ZERO } from '../store/arrays.ts';
import { isMovable, isObstacle, NONE, pathAt, radiusOf, X, Y } from '../store/store.ts';
import { ALONG_X, ALONG_Y, BodyList, FREEDOMS, GROUND, TURNING } from './bodies.ts';
// A row asks that its speed be ALLOWED, and may use any impulse between its bounds for that. The speed of a
// contact's row is the approach of body a toward body b, and a positive impulse pushes them apart.

/** The row's speed for each unit of a's three speeds, and then of b's: a direction and a lever for each. */
export const JACOBIAN = 0;
/** The impulse that changes the row's speed by one unit. */
export const EFFECTIVE_MASS = 2 * FREEDOMS;
export const ALLOWED = EFFECTIVE_MASS + 1;
export const IMPULSE = EFFECTIVE_MASS + 2;
export const LOWER = EFFECTIVE_MASS + 3;
export const UPPER = EFFECTIVE_MASS + 4;
/** If it is above 0, the bounds are ± this times the impulse of the row before. */
export const COULOMB = EFFECTIVE_MASS + 5;
/** By how much its speed may pass what is allowed, for each unit of its impulse. */
export const SOFTNESS = EFFECTIVE_MASS + 6;
/** Always 0. */
export const NOUGHT = EFFECTIVE_MASS + 7;
export const ROW_STRIDE = EFFECTIVE_MASS + 8;

export const rowAt = (row: number): number => (row & INDEX_MASK) * ROW_STRIDE;

export interface Direction {
  readonly normalX: number;
  readonly normalY: number;
}

/** A line of action through two spheres. A record, since handing a fraction to a function can allocate. */
export class Line implements Direction {
  normalX = ZERO;
  normalY = ZERO;
  /** Metres by which it passes to the right of each sphere's centre. */
  leverA = ZERO;
  leverB = ZERO;
}

const line = new Line();

/** Bodies, and the constraints between them. Members of clusters must be up to date when a row is added. */
export class Rows {
  readonly bodies = new BodyList();
  count = 0;
  /** The rows from this one on are those of links. */
  firstLink = INDEX_MASK;
  /** Rises whenever the rows are given up or solved, so that a caller can tell that they are still its own. */
  serial = 0;
  /** Whether a row's direction has changed since they were last solved. */
  hasTurned = false;
  wantsWasm = true;
  numbers = new Float64Array(8 * ROW_STRIDE);
  /** By row: the first freedom of each of its bodies. */
  firstA = new Int32Array(8);
  firstB = new Int32Array(8);

  reset(world: Bodies): void {
    this.bodies.reset(world);
    this.count = 0;
    this.serial++;
    this.firstLink = INDEX_MASK;
  }

  /** Adds a row with no bounds that allows no speed, and returns its index. Slot b may be NONE. */
  add(world: Bodies, a: number, b: number, along: Line): number {
    if (this.count === this.firstA.length) this.grow();
    const row = this.count++;
    const at = rowAt(row);
    const { numbers } = this;
    numbers[at + EFFECTIVE_MASS] = numbers[at + ALLOWED] = numbers[at + IMPULSE] = numbers[at + COULOMB] = 0;
    numbers[at + SOFTNESS] = 0;
    numbers[at + LOWER] = -Infinity;
    numbers[at + UPPER] = Infinity;
    this.firstA[row] = this.addSide(world, a, at, along, 1);
    this.firstB[row] = this.addSide(world, b, at, along, -1);
    numbers[at + EFFECTIVE_MASS] = numbers[at + EFFECTIVE_MASS] > 0 ? 1 / numbers[at + EFFECTIVE_MASS] : 0;
    return row;
  }

  /** Gives a row between lone spheres a new direction. It then allows no speed, and has no impulse. */
  turn(row: number, { normalX, normalY }: Direction): void {
    const { numbers } = this;
    const at = rowAt(row);
    numbers[at + ALLOWED] = numbers[at + IMPULSE] = 0;
    if (numbers[at + JACOBIAN + ALONG_X] === normalX && numbers[at + JACOBIAN + ALONG_Y] === normalY) return;
    this.hasTurned = true;
    numbers[at + JACOBIAN + ALONG_X] = normalX;
    numbers[at + JACOBIAN + ALONG_Y] = normalY;
    numbers[at + JACOBIAN + FREEDOMS + ALONG_X] = -normalX;
    numbers[at + JACOBIAN + FREEDOMS + ALONG_Y] = -normalY;
    // The sum goes as in `addSide`, for the same bits.
    const a = this.bodies.inverseMasses[this.firstA[row]];
    const b = this.bodies.inverseMasses[this.firstB[row]];
    const x = normalX * normalX;
    const y = normalY * normalY;
    numbers[at + EFFECTIVE_MASS] = 1 / (x * a + y * a + x * b + y * b);
  }

  /** A row along a pair's normal, which can only push. */
  addContact(world: Bodies, a: number, b: number, { normalX, normalY }: Direction): number {
    line.normalX = normalX;
    line.normalY = normalY;
    line.leverA = line.leverB = 0;
    const row = this.add(world, a, b, line);
    this.numbers[rowAt(row) + LOWER] = 0;
    return row;
  }

  /** A row whose speed is the slip of a pair's surfaces, a quarter turn anticlockwise from the normal. */
  addSlip(world: Bodies, a: number, b: number, touch: Touch): number {
    const { store } = world;
    line.normalX = 0 - touch.normalY;
    line.normalY = touch.normalX;
    line.leverA = radiusOf(store, a);
    line.leverB = 0;
    if (isMovable(store, b) && !isObstacle(store, b)) {
      // Friction acts on both at one point, even across a gap, and so keeps the angular momentum.
      line.leverA *= 1 + touch.gap / (line.leverA + radiusOf(store, b));
      line.leverB = line.leverA - (radiusOf(store, a) + touch.gap + radiusOf(store, b));
    } else if (!isObstacle(store, b)) line.leverB = -radiusOf(store, b);
    return this.add(world, a, b, line);
  }

  /** A row's speed, going by some speeds of the bodies. */
  speedOf(row: number, speeds: Float64Array): number {
    const { numbers } = this;
    const at = rowAt(row) + JACOBIAN;
    const a = this.firstA[row] & INDEX_MASK;
    const b = this.firstB[row] & INDEX_MASK;
    return (
      numbers[at] * speeds[a] +
      numbers[at + 3] * speeds[b] +
      (numbers[at + 1] * speeds[a + 1] + numbers[at + 4] * speeds[b + 1]) +
      (numbers[at + 2] * speeds[a + 2] + numbers[at + 5] * speeds[b + 2])
    );
  }

  /** Gives a row's bodies an impulse, equal and opposite. */
  apply(row: number, impulse: number): void {
    const { numbers } = this;
    const { speeds, inverseMasses } = this.bodies;
    const at = rowAt(row) + JACOBIAN;
    const a = this.firstA[row] & INDEX_MASK;
    const b = this.firstB[row] & INDEX_MASK;
    speeds[a] -= impulse * numbers[at] * inverseMasses[a];
    speeds[a + 1] -= impulse * numbers[at + 1] * inverseMasses[a + 1];
    speeds[a + 2] -= impulse * numbers[at + 2] * inverseMasses[a + 2];
    speeds[b] -= impulse * numbers[at + 3] * inverseMasses[b];
    speeds[b + 1] -= impulse * numbers[at + 4] * inverseMasses[b + 1];
    speeds[b + 2] -= impulse * numbers[at + 5] * inverseMasses[b + 2];
  }

  /** Changes a row's impulse to the nearest to this that is within its bounds. */
  setImpulse(row: number, wanted: number): void {
    const { numbers } = this;
    const at = rowAt(row);
    const impulse = Math.min(Math.max(wanted, numbers[at + LOWER]), numbers[at + UPPER]);
    this.apply(row, impulse - numbers[at + IMPULSE]);
    numbers[at + IMPULSE] = impulse;
  }

  scaleImpulses(factor: number): void {
    for (let row = 0; row < this.count; row++) {
      this.apply(row, (factor - 1) * this.numbers[rowAt(row) + IMPULSE]);
      this.numbers[rowAt(row) + IMPULSE] *= factor;
    }
  }

  hasBounds(row: number): boolean {
    const { numbers } = this;
    const at = rowAt(row);
    return numbers[at + COULOMB] > 0 || numbers[at + LOWER] > -Infinity || numbers[at + UPPER] < Infinity;
  }

  /** Brings the bounds of friction's row up to date with its contact's impulse. */
  bound(row: number): void {
    const { numbers } = this;
    const at = rowAt(row);
    if (numbers[at + COULOMB] === 0) return;
    numbers[at + UPPER] = numbers[at + COULOMB] * numbers[at - ROW_STRIDE + IMPULSE];
    numbers[at + LOWER] = -numbers[at + UPPER];
  }

  /**
   * Writes the half of a row for side a (1) or b (−1), and adds its inverse mass to EFFECTIVE_MASS. Returns the
   * body's first freedom.
   */
  private addSide(world: Bodies, slot: number, row: number, along: Line, side: number): number {
    const { numbers, bodies } = this;
    const first = (slot === NONE ? GROUND : bodies.indexOf(world, slot)) * FREEDOMS;
    const at = row + JACOBIAN + (side > 0 ? 0 : FREEDOMS);
    const cluster = slot === NONE ? null : movingClusterOf(world, slot);
    const piston = slot === NONE ? null : slidingPistonAt(world, slot);
    let lever = side > 0 ? along.leverA : along.leverB;
    if (cluster !== null) {
      const { path } = world.store;
      lever +=
        (path[pathAt(slot) + X] - cluster.x) * along.normalY -
        (path[pathAt(slot) + Y] - cluster.y) * along.normalX;
    }
    numbers[at + ALONG_X] = side * (piston === null ? along.normalX : piston.shareOf(along));
    numbers[at + ALONG_Y] = piston === null ? side * along.normalY : 0;
    numbers[at + TURNING] = side * lever;
    for (let freedom = 0; freedom < FREEDOMS; freedom++) {
      numbers[row + EFFECTIVE_MASS] +=
        numbers[at + freedom] * numbers[at + freedom] * bodies.inverseMasses[first + freedom];
    }
    return first;
  }

  private grow(): void {
    const capacity = 2 * this.count;
    this.numbers = resized(this.numbers, capacity * ROW_STRIDE);
    this.firstA = resized(this.firstA, capacity);
    this.firstB = resized(this.firstB, capacity);
  }
}
