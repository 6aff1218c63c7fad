import { resized } from './int-list.ts';

// A body's fields. In the position pass, the first three hold a displacement instead of a velocity.
export const BODY_VX = 0;
export const BODY_VY = 1;
export const BODY_SPIN = 2;
export const BODY_INVERSE_MASS = 3;
export const BODY_INVERSE_INERTIA = 4;
export const BODY_STRIDE = 5;

// A row is one contact's constraint: body a may approach body b along the normal at most at ALLOWED.
export const NORMAL_X = 0;
export const NORMAL_Y = 1;
/** Each body's lever about its centre of mass, across the normal. */
export const LEVER_A = 2;
export const LEVER_B = 3;
export const EFFECTIVE_MASS = 4;
export const ALLOWED = 5;
export const IMPULSE = 6;
/** Metres between the surfaces; negative in overlap. */
export const GAP = 7;
export const ROW_STRIDE = 8;
/** The ALLOWED of a row that limits nothing. It is finite, so that it cancels against itself. */
export const UNLIMITED = 1e100;

/** Row visits that a solve may spend on getting the last digits right. Small scenes converge fully. */
const POLISHING_BUDGET = 6000;
const MOST_POLISHING_SWEEPS = 240;
const FIRST_LEAP = 8;
const MANY_ROWS = 100;
/**
 * The first sweeps overshoot by this factor, which carries corrections several times farther through a
 * pile. With plain sweeps, a pile 50 deep rings for a minute.
 */
const OVER_RELAXATION = 1.8;

/**
 * Projected Gauss-Seidel over pushing-only constraints. Every update lowers the kinetic energy that is
 * left and is an equal and opposite pair of impulses, so stopping early is always safe.
 */
export class Solver {
  /** Body 0 stands for everything that cannot move. */
  bodyCount = 1;
  /** Bodies below this one are lone, pressed spheres that cannot stick. */
  plainBodyCount = 1;
  bodies = new Float64Array(8 * BODY_STRIDE);
  /** A sphere of each body. */
  bodySlot = new Int32Array(8);

  rowCount = 0;
  rows = new Float64Array(8 * ROW_STRIDE);
  /** Per row, the offsets of its two bodies in `bodies`. */
  rowBodies = new Int32Array(2 * 8);
  rowContact = new Int32Array(8);
  /** Whether any body can turn. */
  hasClusters = false;

  /** Sweeps go on, within bounds, while the worst correction is above `acceptable`, or `exact` if cheap. */
  acceptable = 0;
  exact = 0;
  /** The worst correction of the last sweep. */
  residual = 0;
  /** The same for the last solve of velocities, in m/s. */
  velocityResidual = 0;

  /** The deepest overlap among the rows, as a share of the smaller radius. */
  worstOverlap = 0;
  /** Whether the last position pass found no way to part everything. */
  isWedged = false;
  /** Sub-steps for which a deep overlap has lasted. */
  wedgedFor = 0;
  /** Whether any sphere is jammed. */
  hasJam = false;

  private relaxation = 1;
  private earlierBodies = new Float64Array(0);
  private earlierImpulses = new Float64Array(0);
  private changes = new Float64Array(8);

  addBody(slot: number): number {
    if (this.bodyCount === this.bodySlot.length) {
      this.bodySlot = resized(this.bodySlot, 2 * this.bodyCount);
      this.bodies = resized(this.bodies, 2 * this.bodyCount * BODY_STRIDE);
    }
    this.bodySlot[this.bodyCount] = slot;
    return this.bodyCount++;
  }

  reserveRows(count: number): void {
    if (count <= this.rowContact.length) return;
    const capacity = Math.ceil(1.5 * count);
    this.rows = new Float64Array(capacity * ROW_STRIDE);
    this.rowBodies = new Int32Array(2 * capacity);
    this.rowContact = new Int32Array(capacity);
    this.changes = new Float64Array(capacity);
  }

  /** Applies the impulses that the rows start with. */
  warmStart(): void {
    for (let row = 0; row < this.rowCount; row++) this.changes[row] = this.rows[row * ROW_STRIDE + IMPULSE];
    this.applyChanges();
  }

  solve(fewestSweeps: number, mostSweeps: number): void {
    const polishingSweeps = Math.min(MOST_POLISHING_SWEEPS, POLISHING_BUDGET / this.rowCount);
    // Each leap waits longer than the last, for the quicker errors that it stirs up to die down.
    let nextLeap = FIRST_LEAP;
    for (let sweeps = 1; ; sweeps++) {
      const isOvershooting =
        sweeps < fewestSweeps ||
        (sweeps < mostSweeps &&
          this.rowCount > MANY_ROWS &&
          sweeps % 8 !== 0 &&
          sweeps > fewestSweeps &&
          this.residual > 4 * this.acceptable);
      this.relaxation = isOvershooting ? OVER_RELAXATION : 1;
      this.sweep();
      if (this.residual <= this.exact) return;
      const isEnough = sweeps >= mostSweeps || (!isOvershooting && this.residual <= this.acceptable);
      if (isEnough && sweeps >= polishingSweeps) return;
      if (sweeps === nextLeap - 2) this.remember();
      else if (sweeps === nextLeap) {
        this.leap();
        nextLeap += nextLeap >> 1;
      }
    }
  }

  /**
   * For rows that cannot all be met. A full solve would leave the whole shortfall to a few of them;
   * gentle sweeps act like springs instead, and share it out.
   */
  relax(sweeps: number): void {
    for (let left = sweeps; left > 0; left--) {
      this.relaxation = Math.min(1, 0.1 + left / sweeps);
      this.sweep();
      for (let row = 0; row < this.rowCount; row++) this.rows[row * ROW_STRIDE + IMPULSE] = 0;
    }
  }

  /** Works out a row's effective mass from its bodies and levers. */
  weighRow(row: number): void {
    const { rows, bodies } = this;
    const at = row * ROW_STRIDE;
    const a = this.rowBodies[2 * row];
    const b = this.rowBodies[2 * row + 1];
    const sliding = bodies[a + BODY_INVERSE_MASS] + bodies[b + BODY_INVERSE_MASS];
    const turningA = rows[at + LEVER_A] * rows[at + LEVER_A] * bodies[a + BODY_INVERSE_INERTIA];
    const turningB = rows[at + LEVER_B] * rows[at + LEVER_B] * bodies[b + BODY_INVERSE_INERTIA];
    rows[at + EFFECTIVE_MASS] = 1 / (sliding + turningA + turningB);
  }

  private sweep(): void {
    if (this.hasClusters) this.sweepTurning();
    else this.sweepSliding();
  }

  private sweepTurning(): void {
    const { rows, rowBodies, bodies, rowCount, relaxation } = this;
    let residual = 0;
    for (let row = 0; row < rowCount; row++) {
      const at = row * ROW_STRIDE;
      const a = rowBodies[2 * row];
      const b = rowBodies[2 * row + 1];
      const change = Math.max(
        this.excessApproach(row) * rows[at + EFFECTIVE_MASS] * relaxation,
        -rows[at + IMPULSE],
      );
      if (change === 0) continue;
      rows[at + IMPULSE] += change;
      residual = Math.max(residual, Math.abs(change) / rows[at + EFFECTIVE_MASS]);
      bodies[a + BODY_VX] -= change * bodies[a + BODY_INVERSE_MASS] * rows[at + NORMAL_X];
      bodies[a + BODY_VY] -= change * bodies[a + BODY_INVERSE_MASS] * rows[at + NORMAL_Y];
      bodies[a + BODY_SPIN] -= change * bodies[a + BODY_INVERSE_INERTIA] * rows[at + LEVER_A];
      bodies[b + BODY_VX] += change * bodies[b + BODY_INVERSE_MASS] * rows[at + NORMAL_X];
      bodies[b + BODY_VY] += change * bodies[b + BODY_INVERSE_MASS] * rows[at + NORMAL_Y];
      bodies[b + BODY_SPIN] += change * bodies[b + BODY_INVERSE_INERTIA] * rows[at + LEVER_B];
    }
    this.residual = residual;
  }

  /**
   * The same without the turning terms; a pile spends most of its time here. Neighbouring rows share bodies,
   * so it takes rows from four parts of the list in turn, which lets the processor overlap their work.
   */
  private sweepSliding(): void {
    const { rows, rowBodies, bodies, rowCount, relaxation } = this;
    const quarter = (rowCount + 3) >> 2;
    let residual = 0;
    for (let visit = 0; visit < 4 * quarter; visit++) {
      const row = (visit & 3) * quarter + (visit >> 2);
      if (row >= rowCount) continue;
      const at = row * ROW_STRIDE;
      const a = rowBodies[2 * row];
      const b = rowBodies[2 * row + 1];
      const normalX = rows[at + NORMAL_X];
      const normalY = rows[at + NORMAL_Y];
      const impulse = rows[at + IMPULSE];
      const ax = bodies[a + BODY_VX];
      const ay = bodies[a + BODY_VY];
      const bx = bodies[b + BODY_VX];
      const by = bodies[b + BODY_VY];
      const excess = (ax - bx) * normalX + (ay - by) * normalY - rows[at + ALLOWED];
      const wanted = impulse + excess * (rows[at + EFFECTIVE_MASS] * relaxation);
      // The larger of `wanted` and 0, without a branch.
      const pushing = 0.5 * (wanted + Math.abs(wanted));
      rows[at + IMPULSE] = pushing;
      const changeA = (pushing - impulse) * bodies[a + BODY_INVERSE_MASS];
      const changeB = (pushing - impulse) * bodies[b + BODY_INVERSE_MASS];
      if (Math.abs(changeA + changeB) > residual) residual = Math.abs(changeA + changeB);
      bodies[a + BODY_VX] = ax - changeA * normalX;
      bodies[a + BODY_VY] = ay - changeA * normalY;
      bodies[b + BODY_VX] = bx + changeB * normalX;
      bodies[b + BODY_VY] = by + changeB * normalY;
    }
    this.residual = residual;
  }

  private excessApproach(row: number): number {
    const { rows, bodies } = this;
    const at = row * ROW_STRIDE;
    const a = this.rowBodies[2 * row];
    const b = this.rowBodies[2 * row + 1];
    return (
      (bodies[a + BODY_VX] - bodies[b + BODY_VX]) * rows[at + NORMAL_X] +
      (bodies[a + BODY_VY] - bodies[b + BODY_VY]) * rows[at + NORMAL_Y] +
      (bodies[a + BODY_SPIN] * rows[at + LEVER_A] - bodies[b + BODY_SPIN] * rows[at + LEVER_B]) -
      rows[at + ALLOWED]
    );
  }

  private applyChanges(): void {
    const { rows, rowBodies, bodies, changes, hasClusters } = this;
    for (let row = 0; row < this.rowCount; row++) {
      const at = row * ROW_STRIDE;
      const a = rowBodies[2 * row];
      const b = rowBodies[2 * row + 1];
      const impulseX = changes[row] * rows[at + NORMAL_X];
      const impulseY = changes[row] * rows[at + NORMAL_Y];
      bodies[a + BODY_VX] -= impulseX * bodies[a + BODY_INVERSE_MASS];
      bodies[a + BODY_VY] -= impulseY * bodies[a + BODY_INVERSE_MASS];
      bodies[b + BODY_VX] += impulseX * bodies[b + BODY_INVERSE_MASS];
      bodies[b + BODY_VY] += impulseY * bodies[b + BODY_INVERSE_MASS];
      if (!hasClusters) continue;
      bodies[a + BODY_SPIN] -= changes[row] * rows[at + LEVER_A] * bodies[a + BODY_INVERSE_INERTIA];
      bodies[b + BODY_SPIN] += changes[row] * rows[at + LEVER_B] * bodies[b + BODY_INVERSE_INERTIA];
    }
  }

  private remember(): void {
    if (this.earlierBodies.length < this.bodies.length)
      this.earlierBodies = new Float64Array(this.bodies.length);
    if (this.earlierImpulses.length < this.rowCount)
      this.earlierImpulses = new Float64Array(this.changes.length);
    for (let i = 0; i < this.bodyCount * BODY_STRIDE; i++) this.earlierBodies[i] = this.bodies[i];
    for (let row = 0; row < this.rowCount; row++)
      this.earlierImpulses[row] = this.rows[row * ROW_STRIDE + IMPULSE];
  }

  /**
   * Repeats the change since `remember` as many times over as lowers the energy. A heavy sphere on a
   * light one gains only the ratio of their masses per sweep, and always in the same direction.
   */
  private leap(): void {
    const { rows, bodies, earlierBodies, changes } = this;
    let slope = 0;
    // Beyond this, the change that is being repeated would be rounding error.
    let longest = 1e12;
    for (let row = 0; row < this.rowCount; row++) {
      const impulse = rows[row * ROW_STRIDE + IMPULSE];
      changes[row] = impulse === 0 ? 0 : impulse - this.earlierImpulses[row];
      if (impulse === 0 && this.earlierImpulses[row] !== 0) return;
      if (changes[row] !== 0) slope += changes[row] * this.excessApproach(row);
      if (changes[row] < 0) longest = Math.min(longest, -impulse / changes[row]);
    }
    let curvature = 0;
    for (let at = BODY_STRIDE; at < this.bodyCount * BODY_STRIDE; at += BODY_STRIDE) {
      const dvx = bodies[at + BODY_VX] - earlierBodies[at + BODY_VX];
      const dvy = bodies[at + BODY_VY] - earlierBodies[at + BODY_VY];
      const spin = bodies[at + BODY_SPIN] - earlierBodies[at + BODY_SPIN];
      curvature += (dvx * dvx + dvy * dvy) / bodies[at + BODY_INVERSE_MASS];
      if (spin !== 0) curvature += (spin * spin) / bodies[at + BODY_INVERSE_INERTIA];
    }
    if (slope <= 0 || slope > 1e12 * curvature) return;
    const length = Math.min(longest, slope / curvature);
    for (let row = 0; row < this.rowCount; row++) {
      changes[row] = Math.max(changes[row] * length, -rows[row * ROW_STRIDE + IMPULSE]);
      rows[row * ROW_STRIDE + IMPULSE] += changes[row];
    }
    this.applyChanges();
  }
}
