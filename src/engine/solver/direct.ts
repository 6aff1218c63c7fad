import { atLeast, IntList, ZERO } from '../store/arrays.ts';
import { NONE } from '../store/store.ts';
import { DIRECT } from '../tuning.ts';
import { ALONG_X, ALONG_Y, FREEDOMS, TURNING } from './bodies.ts';
import type { RowRange } from './islands.ts';
import {
  ALLOWED,
  EFFECTIVE_MASS,
  IMPULSE,
  JACOBIAN,
  LOWER,
  NOUGHT,
  type Rows,
  rowAt,
  SOFTNESS,
  UPPER,
} from './rows.ts';
import { SparseMatrix } from './sparse.ts';

// Solves the islands that have links. Most of their rows have no bounds, and their graph seldom changes, so one sparse
// factoring does what Newton's method needs many for.
//
// It is the method of multipliers with an active set: it guesses which rows are at a bound, makes the others very
// stiff springs, solves for those, and mends the guess. The matrix has a node for each body's two freedoms along the
// table, and another for its turning if a row has a lever on that.

// What is kept for each row.
/** Its spring's impulse for each unit of speed. */
const RATE = 0;
/** Its speed beyond what is allowed. */
const EXCESS = 1;
const STRIDE = 2;

// The sides of a row.
const AT_LOWER = -1;
const BETWEEN = 0;
const AT_UPPER = 1;

export class Direct {
  /** Products of blocks, and rows visited, since this was last set to 0. */
  work = 0;

  private readonly rows = new IntList();
  /** The places in `rows` of those that have bounds. */
  private readonly bounded = new IntList();
  private state = new Float64Array(8);
  private sides = new Int32Array(8);
  /** By place in `rows`: its first term. A term is a node, and where the row's Jacobian has that node's two. */
  private firstTerms = new Int32Array(8);
  private termNodes = new Int32Array(8);
  private termXs = new Int32Array(8);
  private termYs = new Int32Array(8);
  /** Those two, side by side, as of the last factoring. */
  private termShares = new Float64Array(8);
  private termCount = 0;
  /** By the first freedom of a node: its number, or NONE. And the reverse. */
  private nodeOfFreedom = new Int32Array(8);
  private readonly freedoms = new IntList();
  /** By node: its rows. */
  private readonly degrees = new IntList();
  private readonly edges = new IntList();
  private readonly matrix = new SparseMatrix();
  /** By row of the matrix: what the springs give it. */
  private impulses = new Float64Array(8);
  /** The most by which an island's springs exceed its least mass. */
  private spread = ZERO;
  private isFactored = false;
  /** The worst excess of a row between its bounds. */
  private residual = ZERO;

  reset(problem: Rows): void {
    const freedoms = problem.bodies.count * FREEDOMS;
    this.rows.size =
      this.bounded.size =
      this.freedoms.size =
      this.degrees.size =
      this.edges.size =
      this.termCount =
      this.spread =
        0;
    this.state = atLeast(this.state, problem.count * STRIDE);
    this.sides = atLeast(this.sides, problem.count);
    this.firstTerms = atLeast(this.firstTerms, problem.count + 1);
    this.termNodes = atLeast(this.termNodes, 4 * problem.count);
    this.termShares = atLeast(this.termShares, 8 * problem.count);
    this.termXs = atLeast(this.termXs, 4 * problem.count);
    this.termYs = atLeast(this.termYs, 4 * problem.count);
    this.nodeOfFreedom = atLeast(this.nodeOfFreedom, freedoms).fill(NONE, 0, freedoms);
  }

  addIsland(problem: Rows, { rows, first, end }: RowRange): void {
    const { numbers } = problem;
    const { inverseMasses } = problem.bodies;
    const firstNode = this.freedoms.size;
    const firstPlace = this.rows.size;
    for (let index = first; index < end; index++) this.addRow(problem, rows[index]);
    let total = 0;
    let least = Infinity;
    for (let node = firstNode; node < this.freedoms.size; node++) {
      const freedom = this.freedoms.items[node];
      const mass = 1 / inverseMasses[freedom - (freedom % FREEDOMS)];
      total += mass;
      // A node's rounding grows with its rows, as if its mass were shared out between them.
      least = Math.min(least, mass / this.degrees.items[node]);
    }
    const stiffness = Math.min(DIRECT.stiffness * total, DIRECT.stiffest * least);
    this.spread = Math.max(this.spread, stiffness / least || 0);
    for (let index = first; index < end; index++) {
      const at = rowAt(rows[index]);
      // A row that only turns a body has a moment of inertia for its mass.
      const isTurning = numbers[at + JACOBIAN + ALONG_X] === 0 && numbers[at + JACOBIAN + ALONG_Y] === 0;
      const rate = isTurning ? (stiffness / least) * numbers[at + EFFECTIVE_MASS] : stiffness;
      this.state[(firstPlace + index - first) * STRIDE + RATE] = rate / (1 + rate * numbers[at + SOFTNESS]);
    }
  }

  /**
   * Call when all islands are added, and before their rows' first guesses are applied. Those then only say which rows
   * are at a bound, and are cleared. False, with nothing changed, if the matrix is too large.
   */
  prepare(problem: Rows): boolean {
    this.sides.fill(BETWEEN, 0, this.rows.size);
    this.firstTerms[this.rows.size] = this.termCount;
    if (!this.matrix.reshape(this.freedoms.size, this.edges, problem.wantsWasm)) return false;
    this.numberByTurn();
    this.fillMasses(problem);
    this.isFactored = false;
    this.guess(problem);
    return true;
  }

  /** The same for the rows that it last had. A closing kick and the next opening have the same matrix as a rule. */
  prepareAgain(problem: Rows): void {
    this.isFactored &&= !problem.hasTurned;
    this.guess(problem);
  }

  private numberByTurn(): void {
    const { termNodes } = this;
    const { turns } = this.matrix.pattern;
    for (let term = 0; term < this.termCount; term++) termNodes[term] = turns[termNodes[term]];
  }

  private fillMasses({ bodies: { inverseMasses } }: Rows): void {
    const { reals, floors, pattern } = this.matrix;
    const { items, size } = this.freedoms;
    for (let node = 0; node < size; node++) {
      const at = floors + 2 * pattern.turns[node];
      reals[at] = reals[at + 1] = 1 / inverseMasses[items[node]];
    }
  }

  private guess(problem: Rows): void {
    const { sides } = this;
    const { numbers, bodies } = problem;
    const { items, size } = this.rows;
    for (let index = 0; index < this.bounded.size; index++) {
      const place = this.bounded.items[index];
      const at = rowAt(items[place]);
      problem.bound(items[place]);
      const excess = problem.speedOf(items[place], bodies.speeds) - numbers[at + ALLOWED];
      const isStuck = numbers[at + LOWER] === numbers[at + UPPER];
      const isAtLower = numbers[at + IMPULSE] <= numbers[at + LOWER] && (excess <= 0 || isStuck);
      const isAtUpper = numbers[at + IMPULSE] >= numbers[at + UPPER] && excess >= 0;
      const side = isAtLower ? AT_LOWER : isAtUpper ? AT_UPPER : BETWEEN;
      this.isFactored &&= side === sides[place];
      sides[place] = side;
    }
    for (let place = 0; place < size; place++) numbers[rowAt(items[place]) + IMPULSE] = 0;
  }

  /** Says whether it has met the rows as well as they can be met. If not, their impulses are still within bounds. */
  solve(problem: Rows, exact: number): boolean {
    const isLarge = this.rows.size > DIRECT.manyRows;
    let goal = exact;
    let before = Infinity;
    for (let round = 0; round < (isLarge ? DIRECT.roundsIfLarge : DIRECT.rounds); round++) {
      const hasMoved = this.holdAtBounds(problem, round === 0, goal);
      if (!this.isFactored) this.factor(problem);
      this.findExcesses(problem);
      if (round === 0 && isLarge) goal = Math.max(goal, DIRECT.leftIfLarge * this.residual);
      // Rows that contradict each other leave an excess that no round takes away.
      const isDone = this.residual <= goal || this.residual > before / 2;
      if (isDone && !hasMoved && (round > 0 || !this.isAnyHeldWrongly(problem, goal))) return true;
      before = hasMoved ? Infinity : this.residual;
      this.matrix.solve();
      this.applySprings(problem);
      this.work += this.matrix.pattern.targets.length >> 3;
      // With no bounds to meet and little rounding, one round leaves less than a large problem may.
      if (isLarge && this.bounded.size === 0 && this.spread < DIRECT.safeSpread) return true;
    }
    for (let index = 0; index < this.bounded.size; index++) {
      const row = this.rows.items[this.bounded.items[index]];
      problem.bound(row);
      problem.setImpulse(row, problem.numbers[rowAt(row) + IMPULSE]);
    }
    return false;
  }

  private addRow(problem: Rows, row: number): void {
    const { numbers } = problem;
    const { termNodes, edges } = this;
    const at = rowAt(row);
    const first = this.termCount;
    if (problem.hasBounds(row)) this.bounded.push(this.rows.size);
    this.firstTerms[this.rows.size] = first;
    this.rows.push(row);
    this.addTerms(problem, problem.firstA[row], at, at + JACOBIAN);
    this.addTerms(problem, problem.firstB[row], at, at + JACOBIAN + FREEDOMS);
    if (numbers[at + EFFECTIVE_MASS] === 0) this.termCount = first;
    for (let term = first + 1; term < this.termCount; term++) {
      for (let other = first; other < term; other++) {
        edges.push(termNodes[term]);
        edges.push(termNodes[other]);
      }
    }
  }

  /** For one side of the row at `at`, whose Jacobian starts at `side`. */
  private addTerms(
    { numbers, bodies: { inverseMasses } }: Rows,
    first: number,
    at: number,
    side: number,
  ): void {
    if (inverseMasses[first + ALONG_X] > 0) this.addTerm(first + ALONG_X, side + ALONG_X, side + ALONG_Y);
    if (inverseMasses[first + TURNING] > 0 && numbers[side + TURNING] !== 0)
      this.addTerm(first + TURNING, side + TURNING, at + NOUGHT);
  }

  private addTerm(freedom: number, x: number, y: number): void {
    this.termXs[this.termCount] = x;
    this.termYs[this.termCount] = y;
    if (this.nodeOfFreedom[freedom] === NONE) {
      this.nodeOfFreedom[freedom] = this.freedoms.size;
      this.freedoms.push(freedom);
      this.degrees.push(0);
    }
    this.degrees.items[this.nodeOfFreedom[freedom]]++;
    this.termNodes[this.termCount++] = this.nodeOfFreedom[freedom];
  }

  /** The side on which a row with bounds belongs, going by the present impulses and speeds. */
  private sideOf(problem: Rows, place: number, goal: number): number {
    const { numbers } = problem;
    const row = this.rows.items[place];
    const at = rowAt(row);
    const side = this.sides[place];
    const impulse = numbers[at + IMPULSE];
    if (side === BETWEEN)
      return impulse < numbers[at + LOWER] ? AT_LOWER : impulse > numbers[at + UPPER] ? AT_UPPER : BETWEEN;
    if (numbers[at + LOWER] === numbers[at + UPPER]) return side;
    const excess =
      problem.speedOf(row, problem.bodies.speeds) - numbers[at + ALLOWED] - numbers[at + SOFTNESS] * impulse;
    return side * excess < -goal ? BETWEEN : side;
  }

  private isAnyHeldWrongly(problem: Rows, goal: number): boolean {
    const { items, size } = this.bounded;
    for (let index = 0; index < size; index++)
      if (this.sideOf(problem, items[index], goal) !== this.sides[items[index]]) return true;
    return false;
  }

  /** Mends the guess, unless it is new, and gives the rows at a bound that impulse. Says whether that changed anything. */
  private holdAtBounds(problem: Rows, isNew: boolean, goal: number): boolean {
    const { numbers } = problem;
    const { items, size } = this.bounded;
    let hasMoved = false;
    for (let index = 0; !isNew && index < size; index++) {
      problem.bound(this.rows.items[items[index]]);
      const side = this.sideOf(problem, items[index], goal);
      if (side === this.sides[items[index]]) continue;
      this.sides[items[index]] = side;
      this.isFactored = false;
      hasMoved = true;
    }
    for (let index = 0; index < size; index++) {
      const side = this.sides[items[index]];
      if (side === BETWEEN) continue;
      const row = this.rows.items[items[index]];
      const at = rowAt(row);
      const before = numbers[at + IMPULSE];
      problem.bound(row);
      problem.setImpulse(row, numbers[at + (side === AT_LOWER ? LOWER : UPPER)]);
      hasMoved ||= Math.abs(numbers[at + IMPULSE] - before) > goal * numbers[at + EFFECTIVE_MASS];
    }
    return hasMoved;
  }

  /** Finds each spring's excess, and puts the impulses that they would give on the nodes into `change`. */
  private findExcesses(problem: Rows): void {
    const { state, sides, firstTerms, termNodes, termShares } = this;
    const change = this.matrix.reals;
    const { numbers } = problem;
    const { speeds } = problem.bodies;
    const { items, size } = this.rows;
    let residual = 0;
    change.fill(0, 0, 2 * this.freedoms.size);
    for (let place = 0; place < size; place++) {
      const first = firstTerms[place];
      const end = firstTerms[place + 1];
      if (sides[place] !== BETWEEN || first === end) continue;
      const at = rowAt(items[place]);
      const excess =
        problem.speedOf(items[place], speeds) -
        numbers[at + ALLOWED] -
        numbers[at + SOFTNESS] * numbers[at + IMPULSE];
      const impulse = excess * state[place * STRIDE + RATE];
      state[place * STRIDE + EXCESS] = excess;
      if (Math.abs(excess) > residual) residual = Math.abs(excess);
      for (let term = first; term < end; term++) {
        const node = termNodes[term] << 1;
        change[node] -= impulse * termShares[term << 1];
        change[node + 1] -= impulse * termShares[(term << 1) + 1];
      }
    }
    this.residual = residual;
    this.work += size;
  }

  private factor({ numbers }: Rows): void {
    const { state, sides, firstTerms, termNodes, termXs, termYs, termShares, matrix } = this;
    const { reals, entries } = matrix;
    const { blocks } = matrix.pattern;
    matrix.clear();
    for (let place = 0, edge = 0; place < this.rows.size; place++) {
      const rate = sides[place] === BETWEEN ? state[place * STRIDE + RATE] : 0;
      const first = firstTerms[place];
      for (let term = first, end = firstTerms[place + 1]; term < end; term++) {
        const shareX = numbers[termXs[term]];
        const shareY = numbers[termYs[term]];
        const x = rate * shareX;
        const y = rate * shareY;
        const node = termNodes[term];
        const own = entries + (node << 2);
        termShares[term << 1] = shareX;
        termShares[(term << 1) + 1] = shareY;
        reals[own] += x * shareX;
        reals[own + 1] += y * shareX;
        reals[own + 3] += y * shareY;
        for (let other = first; other < term; other++) {
          const at = entries + (blocks[edge++] << 2);
          const otherX = termShares[other << 1];
          const otherY = termShares[(other << 1) + 1];
          // A block's rows belong to the later of its two nodes.
          const flip = +(node < termNodes[other]);
          reals[at] += x * otherX;
          reals[at + 2 - flip] += x * otherY;
          reals[at + 1 + flip] += y * otherX;
          reals[at + 3] += y * otherY;
        }
      }
    }
    matrix.factor();
    this.isFactored = true;
  }

  /** Gives each spring the impulse that it has once the speeds have changed by `change`. */
  private applySprings({ numbers, bodies }: Rows): void {
    const { state, sides, firstTerms, termNodes, termShares, freedoms } = this;
    const { reals: change, pattern } = this.matrix;
    const { speeds, inverseMasses } = bodies;
    const { items, size } = this.rows;
    this.impulses = atLeast(this.impulses, 2 * freedoms.size).fill(0, 0, 2 * freedoms.size);
    const { impulses } = this;
    for (let place = 0; place < size; place++) {
      const first = firstTerms[place];
      const end = firstTerms[place + 1];
      if (sides[place] !== BETWEEN || first === end) continue;
      let excess = state[place * STRIDE + EXCESS];
      for (let term = first; term < end; term++) {
        const node = termNodes[term] << 1;
        excess += change[node] * termShares[term << 1] + change[node + 1] * termShares[(term << 1) + 1];
      }
      const impulse = excess * state[place * STRIDE + RATE];
      numbers[rowAt(items[place]) + IMPULSE] += impulse;
      for (let term = first; term < end; term++) {
        const node = termNodes[term] << 1;
        impulses[node] += impulse * termShares[term << 1];
        impulses[node + 1] += impulse * termShares[(term << 1) + 1];
      }
    }
    for (let node = 0; node < freedoms.size; node++) {
      const freedom = freedoms.items[node];
      speeds[freedom] -= impulses[2 * pattern.turns[node]] * inverseMasses[freedom];
      if (freedom % FREEDOMS === ALONG_X)
        speeds[freedom + 1] -= impulses[2 * pattern.turns[node] + 1] * inverseMasses[freedom + 1];
    }
  }
}
