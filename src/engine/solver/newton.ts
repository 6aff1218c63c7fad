import { atLeast, ZERO } from '../store/arrays.ts';
import { NONE } from '../store/store.ts';
import { NEWTON } from '../tuning.ts';
import { ALONG_X, FREEDOMS } from './bodies.ts';
import { Envelope } from './envelope.ts';
import type { RowRange } from './islands.ts';
import { Ordering } from './ordering.ts';
import {
  ALLOWED,
  COULOMB,
  IMPULSE,
  JACOBIAN,
  LOWER,
  ROW_STRIDE,
  type Rows,
  rowAt,
  SOFTNESS,
  UPPER,
} from './rows.ts';

// Solves an island directly, where sweeps would crawl: along a chain, or where a heavy body bears on light ones.
//
// It is the method of multipliers. Each row becomes a very stiff spring that starts from its present impulse, and
// Newton's method finds the change of speeds at which the springs balance the masses. The springs' impulses are then
// applied, and what little they gave way is taken up in the next round.

// What is kept for each row.
/** Its speed beyond what is allowed, at the start of the round. */
const EXCESS = 0;
/** What the change so far adds to that, and what a whole step would. */
const SHIFT = 1;
const STEP = 2;
/** The spring's impulse, less the row's own. */
const EXTRA = 3;
/** −1 at its lower bound, 1 at its upper, and 0 between them. */
const SIDE = 4;
/** Whether the factored matrix has its spring: 1 or 0. */
const IS_FACTORED = 5;
/** Its spring's impulse for each unit of speed, with the row's own softness. */
const RATE = 6;
const STRIDE = 7;

const SIDES_OF_ROW = 2 * FREEDOMS;

export interface Goal {
  /** The worst excess that may be left. */
  readonly exact: number;
}

export class Newton {
  /** Multiplications that it may still spend. */
  budget = ZERO;

  private readonly matrix = new Envelope();
  private readonly ordering = new Ordering();
  private state = new Float64Array(8);
  /** By row, six each: the column of each of its freedoms, or NONE for a locked one. */
  private columns = new Int32Array(8);
  /** By column. */
  private change = new Float64Array(8);
  private step = new Float64Array(8);

  /** The springs' impulse for each unit of speed. */
  private stiffness = ZERO;
  private stiffest = ZERO;
  /** Whether friction's bounds agree well enough with the loads to be left as they are. */
  private isSettled = false;
  private factoringCost = ZERO;
  // A point on the line of the step: how far along, and the objective's first and second derivative there.
  private along = ZERO;
  private slope = ZERO;
  private curvature = ZERO;

  /** Improves the impulses of an island for as long as the budget lasts. */
  solve(problem: Rows, island: RowRange, goal: Goal): void {
    this.setUp(problem, island);
    if (NEWTON.fewestFactorings * this.factoringCost > this.budget) return;
    this.matrix.layOut();
    this.isSettled = false;
    for (let round = 0; round < NEWTON.rounds; round++) {
      if (round === 0 || this.stiffness < this.stiffest) {
        this.stiffness = Math.min(NEWTON.stiffening * this.stiffness, this.stiffest);
        this.state[IS_FACTORED] = NONE;
      }
      if (!this.balance(problem, island) || this.applyExtras(problem, island, goal)) return;
    }
  }

  private setUp(problem: Rows, island: RowRange): void {
    const { matrix, ordering } = this;
    const { inverseMasses } = problem.bodies;
    const count = island.end - island.first;
    const size = ordering.number(problem, island);
    matrix.reset(size);
    this.state = atLeast(this.state, count * STRIDE);
    this.columns = atLeast(this.columns, count * SIDES_OF_ROW);
    this.change = atLeast(this.change, size);
    this.step = atLeast(this.step, size);
    const { columns } = this;
    let total = 0;
    let least = Infinity;
    for (let index = 0; index < count; index++) {
      const row = island.rows[island.first + index];
      let first = size;
      for (let side = 0; side < SIDES_OF_ROW; side++) {
        const freedom = side < FREEDOMS ? problem.firstA[row] + side : problem.firstB[row] + side - FREEDOMS;
        const column = inverseMasses[freedom] > 0 ? ordering.columnOf[freedom] : NONE;
        columns[index * SIDES_OF_ROW + side] = column;
        if (column === NONE) continue;
        first = Math.min(first, column);
        matrix.floors[column] = 1 / inverseMasses[freedom];
        if (side % FREEDOMS !== ALONG_X) continue;
        total += matrix.floors[column];
        least = Math.min(least, matrix.floors[column]);
      }
      for (let at = index * SIDES_OF_ROW; at < (index + 1) * SIDES_OF_ROW; at++) {
        if (columns[at] !== NONE) matrix.firsts[columns[at]] = Math.min(matrix.firsts[columns[at]], first);
      }
    }
    this.stiffness = least;
    this.stiffest = Math.min(NEWTON.stiffness * total, NEWTON.stiffest * least);
    this.factoringCost = matrix.cost() + NEWTON.costOfRow * count;
  }

  /** Finds the change at which the springs balance the masses. False if the budget runs out first. */
  private balance(problem: Rows, island: RowRange): boolean {
    const { state, change, step, matrix } = this;
    const count = island.end - island.first;
    change.fill(0, 0, matrix.size);
    for (let index = 0; index < count; index++) {
      const row = island.rows[island.first + index];
      const at = rowAt(row);
      if (!this.isSettled) problem.bound(row);
      state[index * STRIDE + EXCESS] =
        problem.speedOf(row, problem.bodies.speeds) -
        problem.numbers[at + ALLOWED] -
        problem.numbers[at + SOFTNESS] * problem.numbers[at + IMPULSE];
      state[index * STRIDE + RATE] = this.stiffness / (1 + this.stiffness * problem.numbers[at + SOFTNESS]);
      state[index * STRIDE + SHIFT] = state[index * STRIDE + STEP] = 0;
    }
    this.along = 0;
    this.stretch(problem, island);
    while (this.budget > 0) {
      this.findStep(problem, island);
      // If no spring meets a bound on the way, the whole step is exact.
      this.along = 1;
      if (!this.stretch(problem, island) || !this.searchLine(problem, island)) return true;
      for (let column = 0; column < matrix.size; column++) change[column] += this.along * step[column];
      for (let at = 0; at < count * STRIDE; at += STRIDE) state[at + SHIFT] += this.along * state[at + STEP];
    }
    return false;
  }

  /** Works out the springs' impulses and the derivatives at `along`. Says whether any spring changed sides. */
  private stretch({ numbers }: Rows, { rows, first, end }: RowRange): boolean {
    const { state, change, step, along } = this;
    const { floors, size } = this.matrix;
    let hasChanged = false;
    let slope = 0;
    let curvature = 0;
    for (let column = 0; column < size; column++) {
      slope += floors[column] * step[column] * (change[column] + along * step[column]);
      curvature += floors[column] * step[column] * step[column];
    }
    for (let index = first, own = 0; index < end; index++, own += STRIDE) {
      const at = rowAt(rows[index]);
      const lower = numbers[at + LOWER] - numbers[at + IMPULSE];
      const upper = numbers[at + UPPER] - numbers[at + IMPULSE];
      const rate = state[own + RATE];
      const wanted = rate * (state[own + EXCESS] + state[own + SHIFT] + along * state[own + STEP]);
      const side = wanted <= lower || lower === upper ? -1 : wanted >= upper ? 1 : 0;
      hasChanged ||= side !== state[own + SIDE];
      state[own + SIDE] = side;
      state[own + EXTRA] = side < 0 ? lower : side > 0 ? upper : wanted;
      slope += state[own + STEP] * state[own + EXTRA];
      if (side === 0) curvature += rate * state[own + STEP] * state[own + STEP];
    }
    this.slope = slope;
    this.curvature = curvature;
    return hasChanged;
  }

  private findStep(problem: Rows, island: RowRange): void {
    const { state, columns, change, step, matrix } = this;
    const { numbers } = problem;
    const count = island.end - island.first;
    let isFactored = true;
    for (let column = 0; column < matrix.size; column++)
      step[column] = -matrix.floors[column] * change[column];
    for (let index = 0; index < count; index++) {
      const at = rowAt(island.rows[island.first + index]) + JACOBIAN;
      isFactored &&= state[index * STRIDE + IS_FACTORED] === +(state[index * STRIDE + SIDE] === 0);
      for (let side = 0; side < SIDES_OF_ROW; side++) {
        const column = columns[index * SIDES_OF_ROW + side];
        if (column !== NONE) step[column] -= numbers[at + side] * state[index * STRIDE + EXTRA];
      }
    }
    if (!isFactored) this.factor(problem, island);
    this.budget -= isFactored ? NEWTON.costOfRow * count : this.factoringCost;
    matrix.solve(step);
    for (let index = 0; index < count; index++) {
      const at = rowAt(island.rows[island.first + index]) + JACOBIAN;
      let speed = 0;
      for (let side = 0; side < SIDES_OF_ROW; side++) {
        const column = columns[index * SIDES_OF_ROW + side];
        if (column !== NONE) speed += numbers[at + side] * step[column];
      }
      state[index * STRIDE + STEP] = speed;
    }
  }

  /** Factors the masses together with the springs that are between their bounds. */
  private factor({ numbers }: Rows, { rows, first, end }: RowRange): void {
    const { state, columns, matrix } = this;
    const { entries, offsets } = matrix;
    matrix.clear();
    for (let index = 0; index < end - first; index++) {
      state[index * STRIDE + IS_FACTORED] = +(state[index * STRIDE + SIDE] === 0);
      if (state[index * STRIDE + SIDE] !== 0) continue;
      const at = rowAt(rows[first + index]) + JACOBIAN;
      const rate = state[index * STRIDE + RATE];
      for (let side = 0; side < SIDES_OF_ROW; side++) {
        const row = columns[index * SIDES_OF_ROW + side];
        for (let other = 0; row !== NONE && other < SIDES_OF_ROW; other++) {
          const column = columns[index * SIDES_OF_ROW + other];
          if (column !== NONE && column <= row)
            entries[offsets[row] + column] += rate * numbers[at + side] * numbers[at + other];
        }
      }
    }
    matrix.factor();
  }

  /**
   * Moves `along` from 1 to where the objective is least. Its slope rises in straight pieces, so Newton's method ends
   * there once it stays on one piece. False if rounding has left no way down.
   */
  private searchLine(problem: Rows, island: RowRange): boolean {
    let low = 0;
    let high = Infinity;
    for (let tries = 0; tries < NEWTON.triesOnLine; tries++) {
      if (this.slope > 0) high = this.along;
      else low = this.along;
      const next = this.along - this.slope / this.curvature;
      if (next === this.along) break;
      const isInside = next > low && next < high;
      this.along = isInside ? next : (low + Math.min(high, 3 * low + 2)) / 2;
      if (!this.stretch(problem, island) && isInside) break;
    }
    if (low > 0 || this.along > NEWTON.shortestStep) return true;
    this.along = 0;
    this.stretch(problem, island);
    return false;
  }

  /** Gives the rows their springs' impulses. Says whether the springs gave way no more, and friction has settled. */
  private applyExtras(problem: Rows, { rows, first, end }: RowRange, goal: Goal): boolean {
    const { numbers } = problem;
    const { state } = this;
    let largest = 0;
    let mostExtra = 0;
    let mostLag = 0;
    for (let index = first, own = 0; index < end; index++, own += STRIDE) {
      const at = rowAt(rows[index]);
      numbers[at + IMPULSE] += state[own + EXTRA];
      problem.apply(rows[index], state[own + EXTRA]);
      largest = Math.max(largest, numbers[at + IMPULSE]);
      mostExtra = Math.max(mostExtra, Math.abs(state[own + EXTRA]));
      if (numbers[at + COULOMB] === 0) continue;
      const limit = numbers[at + COULOMB] * numbers[at - ROW_STRIDE + IMPULSE];
      const lag = Math.abs(numbers[at + IMPULSE]) - limit;
      mostLag = Math.max(mostLag, state[own + SIDE] === 0 ? lag : Math.abs(lag));
    }
    this.isSettled ||= this.stiffness === this.stiffest && mostLag <= NEWTON.frictionLag * largest;
    return mostExtra <= goal.exact * this.stiffness && (this.isSettled || mostLag === 0);
  }
}
