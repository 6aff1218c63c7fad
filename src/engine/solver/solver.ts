import { atLeast, INDEX_MASK, ZERO } from '../store/arrays.ts';
import { OVER_RELAXATION, SOLVER_ROUNDING } from '../tuning.ts';
import {
  ALLOWED,
  BODY_INVERSE_INERTIA,
  BODY_INVERSE_MASS,
  BODY_SPIN,
  BODY_STRIDE,
  BODY_VX,
  BODY_VY,
  EFFECTIVE_MASS,
  IMPULSE,
  NORMAL_X,
  NORMAL_Y,
  ROW_STRIDE,
  Rows,
  rowAt,
} from './rows.ts';

/** How hard to try. Corrections are in the rows' own unit, m/s or m. */
export class Effort {
  fewestSweeps = 1;
  /** Sweeps go on up to this many while the worst correction is above `acceptable`. */
  mostSweeps = 1;
  acceptable = ZERO;
  /** Then this many row visits may go into getting it down to `exact`. Small problems converge fully. */
  polishingVisits = 0;
  exact = ZERO;
}

/**
 * Finds the impulses that meet the rows with the least change of motion: projected Gauss-Seidel, polished by
 * conjugate gradients. Every update is a pair of equal and opposite impulses that comes nearer to that, so
 * stopping early is safe. It serves tied hits, lasting contacts and the undoing of overlap alike.
 */
export class Solver extends Rows {
  /** The worst correction of the last sweep. */
  residual = ZERO;
  /** Row visits since this was last set to 0. */
  visits = 0;

  // For conjugate gradients: by row, and what the direction does to each body.
  private direction = new Float64Array(8);
  private response = new Float64Array(8);

  solve(effort: Effort): void {
    for (let sweeps = 1; ; sweeps++) {
      const isLast =
        sweeps >= effort.mostSweeps ||
        (sweeps >= effort.fewestSweeps && (sweeps === 1 || this.residual <= effort.acceptable));
      this.sweep(!isLast);
      if (this.residual <= effort.exact) return;
      if (isLast) break;
    }
    const limit = this.visits + effort.polishingVisits - 4 * this.rowCount;
    while (this.visits < limit && this.residual > effort.exact) {
      this.followGradients(effort, limit);
      this.sweep(false);
    }
  }

  /**
   * For rows that cannot all be met. A full solve would leave the whole shortfall to a few of them; gentle
   * sweeps act like springs instead, and share it out.
   */
  relax(sweeps: number): void {
    const { rows, bodies, rowCount } = this;
    for (let left = sweeps; left > 0; left--) {
      const share = Math.min(1, 0.1 + left / sweeps);
      for (let row = 0; row < rowCount; row++) {
        const excess = this.approachOf(row, bodies) - rows[rowAt(row) + ALLOWED];
        if (excess > 0) this.pushApart(row, share * excess * rows[rowAt(row) + EFFECTIVE_MASS], bodies);
      }
      this.visits += rowCount;
    }
  }

  /**
   * Meets each row in turn. Neighbouring rows share bodies, so it takes them from four parts of the list by
   * turns, which lets the processor overlap their work.
   */
  private sweep(overshoots: boolean): void {
    const { rows, bodies, bodyA, bodyB, levers, rowCount } = this;
    const turns = this.turns === true;
    const halfRelaxation = overshoots ? OVER_RELAXATION / 2 : 0.5;
    const quarter = (rowCount + 3) >> 2;
    // Reading each array once out here lets the compiler keep its checks out of the loop.
    let residual = 0 * (rows[NORMAL_X] + bodies[BODY_VX] + bodyA[0] + bodyB[0]);
    for (let visit = 0; visit < 4 * quarter; visit++) {
      const row = (Math.imul(visit & 3, quarter) + (visit >> 2)) & INDEX_MASK;
      if (row >= rowCount) continue;
      const at = row * ROW_STRIDE;
      const a = bodyA[row] & INDEX_MASK;
      const b = bodyB[row] & INDEX_MASK;
      const normalX = rows[at + NORMAL_X];
      const normalY = rows[at + NORMAL_Y];
      const impulse = rows[at + IMPULSE];
      const ax = bodies[a + BODY_VX];
      const ay = bodies[a + BODY_VY];
      const bx = bodies[b + BODY_VX];
      const by = bodies[b + BODY_VY];
      let excess = (ax - bx) * normalX + ((ay - by) * normalY - rows[at + ALLOWED]);
      if (turns)
        excess += bodies[a + BODY_SPIN] * levers[2 * row] - bodies[b + BODY_SPIN] * levers[2 * row + 1];
      const half = 0.5 * impulse + excess * (rows[at + EFFECTIVE_MASS] * halfRelaxation);
      // The larger of the wanted impulse and 0, without a branch.
      const pushing = half + Math.abs(half);
      const changeA = (pushing - impulse) * bodies[a + BODY_INVERSE_MASS];
      const changeB = (pushing - impulse) * bodies[b + BODY_INVERSE_MASS];
      rows[at + IMPULSE] = pushing;
      bodies[a + BODY_VX] = ax - changeA * normalX;
      bodies[a + BODY_VY] = ay - changeA * normalY;
      bodies[b + BODY_VX] = bx + changeB * normalX;
      bodies[b + BODY_VY] = by + changeB * normalY;
      if (turns) {
        bodies[a + BODY_SPIN] -= (pushing - impulse) * levers[2 * row] * bodies[a + BODY_INVERSE_INERTIA];
        bodies[b + BODY_SPIN] += (pushing - impulse) * levers[2 * row + 1] * bodies[b + BODY_INVERSE_INERTIA];
      }
      if (Math.abs(changeA + changeB) > residual) residual = Math.abs(changeA + changeB);
    }
    this.residual = residual;
    this.visits += rowCount;
  }

  /**
   * Conjugate gradients over the rows that push, until one of them stops pushing. Sweeps alone would crawl
   * along a long chain, and gain only the ratio of the masses each time where a heavy body bears on a light
   * one.
   */
  private followGradients(effort: Effort, visitLimit: number): void {
    const { rows, bodies, rowCount } = this;
    const bodiesEnd = this.bodyCount * BODY_STRIDE;
    this.direction = atLeast(this.direction, rowCount);
    this.response = atLeast(this.response, bodiesEnd);
    const { direction, response } = this;
    for (let lastError = Infinity; this.visits < visitLimit; this.visits += 3 * rowCount) {
      let error = 0;
      let worst = 0;
      for (let row = 0; row < rowCount; row++) {
        const at = rowAt(row);
        const excess = rows[at + IMPULSE] > 0 ? this.approachOf(row, bodies) - rows[at + ALLOWED] : 0;
        error += excess * excess * rows[at + EFFECTIVE_MASS];
        worst = Math.max(worst, Math.abs(excess));
      }
      if (worst <= effort.exact / 2) return;

      for (let at = 0; at < bodiesEnd; at++) response[at] = 0;
      let slope = 0;
      let size = 0;
      let longest = Infinity;
      for (let row = 0; row < rowCount; row++) {
        const at = rowAt(row);
        const carried = lastError === Infinity ? 0 : direction[row] * (error / lastError);
        direction[row] = 0;
        if (rows[at + IMPULSE] === 0) continue;
        const excess = this.approachOf(row, bodies) - rows[at + ALLOWED];
        const step = excess * rows[at + EFFECTIVE_MASS] + carried;
        direction[row] = step;
        slope += step * excess;
        size += (step * step) / rows[at + EFFECTIVE_MASS];
        if (step < 0) longest = Math.min(longest, -rows[at + IMPULSE] / step);
        this.pushApart(row, step, response);
      }
      let curvature = 0;
      for (let row = 0; row < rowCount; row++) curvature -= direction[row] * this.approachOf(row, response);
      // Rows that work against each other move nothing, however hard they push.
      if (!(slope > 0 && curvature > SOLVER_ROUNDING * size)) return;

      const length = Math.min(longest, slope / curvature);
      for (let row = 0; row < rowCount; row++) {
        const at = rowAt(row) + IMPULSE;
        rows[at] = Math.max(0, rows[at] + length * direction[row]);
      }
      for (let at = 0; at < bodiesEnd; at += BODY_STRIDE) {
        bodies[at + BODY_VX] += length * response[at + BODY_VX];
        bodies[at + BODY_VY] += length * response[at + BODY_VY];
        bodies[at + BODY_SPIN] += length * response[at + BODY_SPIN];
      }
      if (length === longest) break;
      lastError = error;
    }
    this.visits += 3 * rowCount;
  }
}

/** Scratch, shared by all worlds in a thread. */
export const solver: Solver = new Solver();
