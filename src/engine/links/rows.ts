import { IMPULSE, JACOBIAN, Line, rowAt, UPPER } from '../solver/rows.ts';
import { solver } from '../solver/solver.ts';
import { IntList, ZERO } from '../store/arrays.ts';
import { presentX, presentY } from '../store/paths.ts';
import { NONE, X, Y } from '../store/store.ts';
import { endAt, ends, IMPULSE_X, IMPULSE_Y, TWIST } from './ends.ts';
import { DAMPED, KEPT_LENGTH, type LinkedBodies, type LinkTable, linkAt, STRING } from './links.ts';

// The links' rows of the solver, which come after all others. A row's speed is the approach of end a toward end b,
// and a negative impulse pulls.

// What a row is for.
/** The length of a rod, a string or a stiff spring, or a strong damper's stroke. */
export const ALONG = 0;
/** One of a pivot's two. */
export const PINNED = 1;
/** A motor's: across its rod, or on a pivot the body's turning. */
export const DRIVEN = 2;
/** Across a link, against trembling. */
export const STEADIED = 3;

/** How a link stands now. Its line points from end a to end b. */
export class LinkLine extends Line {
  link = 0;
  /** Slots. That of a fixed point is NONE. */
  a = 0;
  b = 0;
  /** Metres from a to b. */
  dx = ZERO;
  dy = ZERO;
  distance = ZERO;
  /** Metres that it keeps. */
  length = ZERO;
  /** With no length it has no direction, and holds along x and along y. */
  isPivot = false;

  /** Metres by which it is too long, along one of its rows. */
  misfitAlong(row: number): number {
    const at = rowAt(row) + JACOBIAN;
    return this.isPivot
      ? this.dx * solver.numbers[at] + this.dy * solver.numbers[at + 1]
      : this.distance - this.length;
  }

  /** Its spheres must be up to date. */
  measure(bodies: LinkedBodies, link: number): void {
    const { slots, points, endA, endB } = bodies.links.table;
    this.a = slots[endA[link]];
    this.b = slots[endB[link]];
    this.dx =
      (this.b === NONE ? points[2 * endB[link]] : presentX(bodies, this.b)) - presentX(bodies, this.a);
    this.dy =
      (this.b === NONE ? points[2 * endB[link] + 1] : presentY(bodies, this.b)) - presentY(bodies, this.a);
    this.finish(bodies.links.table, link);
  }

  /** The same from its ends as they were read. */
  read(table: LinkTable, link: number): void {
    const { slots, endA, endB } = table;
    const { numbers } = ends;
    this.a = slots[endA[link]];
    this.b = slots[endB[link]];
    this.dx = numbers[endAt(endB[link]) + X] - numbers[endAt(endA[link]) + X];
    this.dy = numbers[endAt(endB[link]) + Y] - numbers[endAt(endA[link]) + Y];
    this.finish(table, link);
  }

  private finish({ kinds, numbers }: LinkTable, link: number): void {
    this.link = link;
    const distance = Math.sqrt(this.dx * this.dx + this.dy * this.dy);
    const perMetre = 1 / distance;
    this.distance = distance;
    // Ends on one spot have no direction, so they part along x.
    this.normalX = distance > 0 ? this.dx * perMetre : 1;
    this.normalY = distance > 0 ? this.dy * perMetre : 0;
    this.length = numbers[linkAt(link) + KEPT_LENGTH];
    this.isPivot = this.length === 0 && kinds[link] !== DAMPED;
  }
}

const line = new Line();

/** Scratch, like the solver. */
class LinkRows {
  /** By row, from `solver.firstLink` on. */
  private readonly links = new IntList();
  private readonly roles = new IntList();

  /** Call once the solver has all its other rows. */
  begin(): void {
    solver.firstLink = solver.count;
    this.links.size = this.roles.size = 0;
  }

  linkOf(row: number): number {
    return this.links.items[row - solver.firstLink];
  }

  roleOf(row: number): number {
    return this.roles.items[row - solver.firstLink];
  }

  /** Adds the row along a link, or a pivot's two along x and y, and returns the first. They allow no speed. */
  addLength(bodies: LinkedBodies, span: LinkLine): number {
    if (!span.isPivot) {
      const row = this.add(bodies, span, span, ALONG);
      if (bodies.links.table.kinds[span.link] === STRING) solver.numbers[rowAt(row) + UPPER] = 0;
      return row;
    }
    for (let axis = 0; axis < 2; axis++) {
      line.normalX = 1 - axis;
      line.normalY = axis;
      line.leverA = 0;
      this.add(bodies, span, line, PINNED);
    }
    return solver.count - 2;
  }

  /** Adds a row whose speed rises as a goes anticlockwise round b. For a pivot it is the body's spin. */
  addTurning(bodies: LinkedBodies, span: LinkLine, role: number): number {
    line.normalX = span.isPivot ? 0 : span.normalY;
    line.normalY = span.isPivot ? 0 : -span.normalX;
    line.leverA = +span.isPivot;
    return this.add(bodies, span, line, role);
  }

  /** Adds the rows' impulses to those of their ends. */
  passToEnds({ links: { table } }: LinkedBodies): void {
    const { numbers, firstLink, count } = solver;
    const { endA, endB } = table;
    const { items } = this.links;
    const places = ends.numbers;
    for (let row = firstLink; row < count; row++) {
      const at = rowAt(row);
      const link = items[row - firstLink];
      const a = endAt(endA[link]);
      const b = endAt(endB[link]);
      const impulse = numbers[at + IMPULSE];
      const x = impulse * numbers[at + JACOBIAN];
      const y = impulse * numbers[at + JACOBIAN + 1];
      places[a + IMPULSE_X] -= x;
      places[a + IMPULSE_Y] -= y;
      places[b + IMPULSE_X] += x;
      places[b + IMPULSE_Y] += y;
      if (x === 0 && isTwist(row)) places[a + TWIST] -= impulse;
    }
  }

  private add(bodies: LinkedBodies, { link, a, b }: LinkLine, along: Line, role: number): number {
    this.links.push(link);
    this.roles.push(role);
    return solver.add(bodies, a, b, along);
  }
}

/** Whether a row is that of a motor on a pivot, which has a lever and no direction. */
export function isTwist(row: number): boolean {
  return solver.numbers[rowAt(row) + JACOBIAN] === 0 && solver.numbers[rowAt(row) + JACOBIAN + 1] === 0;
}

export const linkRows: LinkRows = new LinkRows();
