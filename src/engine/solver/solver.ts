import { atLeast, ZERO } from '../store/arrays.ts';
import { NEWTON, SOLVER } from '../tuning.ts';
import { ALONG_X, ALONG_Y, FREEDOMS } from './bodies.ts';
import { Direct } from './direct.ts';
import { Islands, type RowRange } from './islands.ts';
import type { Goal } from './newton.ts';
import { Newton } from './newton.ts';
import { ALLOWED, EFFECTIVE_MASS, IMPULSE, LOWER, Rows, rowAt, SOFTNESS, UPPER } from './rows.ts';
/** How well to solve. Speeds are in the rows' own unit, m/s or m. */
export class Tolerances implements Goal {
  /** The worst correction to which a small island is solved. */
  exact = ZERO;
  /** The same for an island that is costly to solve exactly. */
  acceptable = ZERO;
}

/**
 * Finds the impulses that meet the rows with the least change of motion. It serves tied hits, lasting contacts and
 * the undoing of overlap alike. Each island gets sweeps of projected Gauss-Seidel, and Newton's method if those leave
 * too much. Those with links are solved directly first. All changes are pairs of equal and opposite impulses, so stopping early is safe.
 */
export class Solver extends Rows {
  readonly islands = new Islands();
  /** Row visits, or other work that takes as long, since this was last set to 0. */
  visits = 0;

  /** By freedom: the speeds before any impulse. */
  freeSpeeds = new Float64Array(8);

  /** The worst correction of the last sweep. */
  private residual = ZERO;
  private readonly direct = new Direct();
  /** Whether `direct` has the islands with links. */
  private isDirect = false;
  /** What `serial` read after the last solving. */
  private solvedAt = 0;
  private readonly newton = new Newton();

  /** The impulses that the rows have are its first guess, and have not been applied. Rows that have only been turned since they were last solved keep their islands. */
  solve(tolerances: Tolerances): void {
    this.noteFreeSpeeds();
    if (this.solvedAt !== this.serial) {
      this.islands.find(this);
      this.isDirect = this.firstLink < this.count && this.prepareDirect();
    } else if (this.isDirect) this.direct.prepareAgain(this);
    this.solvedAt = ++this.serial;
    this.hasTurned = false;
    // The direct method has cleared the guesses of its rows, among them all the links'.
    const guessed = this.isDirect ? this.firstLink : this.count;
    for (let row = 0; row < guessed; row++) this.apply(row, this.numbers[rowAt(row) + IMPULSE]);
    for (let island = 0; island < this.islands.count; island++) {
      const rows = this.islands.rowsOf(island);
      if (!this.hasLink(rows)) this.solveIsland(rows, tolerances);
    }
    if (this.firstLink < this.count) this.solveAgain(tolerances);
  }

  /** Solves the islands with links once more, after what their rows allow has changed. */
  solveAgain(tolerances: Tolerances): void {
    const { direct, islands } = this;
    direct.work = 0;
    const isSolved = this.isDirect && direct.solve(this, tolerances.exact);
    this.visits += direct.work;
    for (let island = 0; !isSolved && island < islands.count; island++) {
      if (this.hasLink(islands.rowsOf(island))) this.solveIsland(islands.rowsOf(island), tolerances);
    }
  }

  private noteFreeSpeeds(): void {
    const { speeds, count } = this.bodies;
    this.freeSpeeds = atLeast(this.freeSpeeds, count * FREEDOMS);
    const { freeSpeeds } = this;
    for (let freedom = 0; freedom < count * FREEDOMS; freedom++) freeSpeeds[freedom] = speeds[freedom];
  }

  private hasLink({ rows, end }: RowRange): boolean {
    return rows[end - 1] >= this.firstLink;
  }

  private prepareDirect(): boolean {
    const { direct, islands } = this;
    direct.reset(this);
    for (let island = 0; island < islands.count; island++) {
      if (this.hasLink(islands.rowsOf(island))) direct.addIsland(this, islands.rowsOf(island));
    }
    return direct.prepare(this);
  }

  private solveIsland(island: RowRange, tolerances: Tolerances): void {
    const { newton } = this;
    this.sweepUntil(island, tolerances, true);
    if (this.residual <= tolerances.exact) return;
    const budget = this.budgetFor(island, tolerances);
    if (budget >= NEWTON.fewestFactorings * NEWTON.costOfRow * (island.end - island.first)) {
      newton.budget = budget;
      newton.solve(this, island, tolerances);
      this.visits += Math.ceil((budget - newton.budget) / SOLVER.costOfVisit);
      // Under a heavy body, the least change to friction's bounds would throw a light one about.
      if (newton.budget < budget) this.sweepUntil(island, tolerances, false);
    }
    this.forbidGain(island);
  }

  /** What the sweeps leave is lost in violent motion, but would keep a calm heap trembling. */
  private budgetFor({ rows, first, end }: RowRange, tolerances: Tolerances): number {
    if (this.residual > tolerances.acceptable && end - first <= SOLVER.manyRows) return SOLVER.greatBudget;
    const { speeds } = this.bodies;
    let fastest = 0;
    for (let index = first; end - first > SOLVER.fewRows && index < end; index++) {
      const a = this.firstA[rows[index]];
      fastest = Math.max(fastest, Math.abs(speeds[a + ALONG_X]) + Math.abs(speeds[a + ALONG_Y]));
    }
    return this.residual > SOLVER.unnoticed * fastest ? SOLVER.usualBudget : 0;
  }

  /** The first and the last sweep do not overshoot. */
  private sweepUntil(island: RowRange, tolerances: Tolerances, followsLoads: boolean): void {
    this.sweep(island, false, followsLoads);
    for (let sweeps = 2; this.residual > tolerances.exact; sweeps++) {
      const isLast =
        sweeps === SOLVER.mostSweeps ||
        (sweeps >= SOLVER.fewestSweeps && this.residual <= tolerances.acceptable);
      this.sweep(island, sweeps > 2 && !isLast, followsLoads);
      if (isLast) return;
    }
  }

  /** Meets each row in turn, as far as its bounds let it. */
  private sweep({ rows, first, end }: RowRange, overshoots: boolean, followsLoads: boolean): void {
    const { numbers } = this;
    const { speeds } = this.bodies;
    const relaxation = overshoots ? SOLVER.overRelaxation : 1;
    let residual = 0;
    for (let index = first; index < end; index++) {
      const row = rows[index];
      const at = rowAt(row);
      const impulse = numbers[at + IMPULSE];
      const mass = numbers[at + EFFECTIVE_MASS];
      const softness = numbers[at + SOFTNESS];
      if (followsLoads) this.bound(row);
      const excess = this.speedOf(row, speeds) - numbers[at + ALLOWED] - softness * impulse;
      const wanted = impulse + (relaxation * mass * excess) / (1 + softness * mass);
      const bounded = Math.min(Math.max(wanted, numbers[at + LOWER]), numbers[at + UPPER]);
      if (bounded === impulse) continue;
      numbers[at + IMPULSE] = bounded;
      this.apply(row, bounded - impulse);
      if (Math.abs(bounded - impulse) > residual * mass) residual = Math.abs(bounded - impulse) / mass;
    }
    this.residual = residual;
    this.visits += end - first;
  }

  /**
   * Impulses j that take Δ off excesses u take the energy Σ j·(u − Δ/2). A stale guess, or friction that has not
   * settled, can make that negative. The impulses are then scaled to where they take the most.
   */
  private forbidGain({ rows, first, end }: RowRange): void {
    const { numbers, freeSpeeds } = this;
    let work = 0;
    let recoil = 0;
    for (let index = first; index < end; index++) {
      const at = rowAt(rows[index]);
      if (numbers[at + IMPULSE] === 0) continue;
      const free = this.speedOf(rows[index], freeSpeeds);
      work += numbers[at + IMPULSE] * (free - numbers[at + ALLOWED]);
      recoil += numbers[at + IMPULSE] * (free - this.speedOf(rows[index], this.bodies.speeds));
    }
    if (recoil <= 2 * work) return;
    const kept = work > 0 ? work / recoil : 0;
    for (let index = first; index < end; index++) {
      const at = rowAt(rows[index]);
      this.apply(rows[index], (kept - 1) * numbers[at + IMPULSE]);
      numbers[at + IMPULSE] *= kept;
    }
  }
}

/** Scratch, shared by all worlds in a thread. */
export const solver: Solver = new Solver();
