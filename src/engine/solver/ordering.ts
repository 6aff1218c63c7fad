import { atLeast, IntList } from '../store/arrays.ts';
import { NONE } from '../store/store.ts';
import { FREEDOMS, GROUND } from './bodies.ts';
import type { RowRange } from './islands.ts';
import type { Rows } from './rows.ts';
/** Numbers an island's freedoms so that those of neighbouring bodies are near: reverse Cuthill–McKee. */
export class Ordering {
  /** By freedom. */
  columnOf = new Int32Array(8);
  /** The bodies in the order in which a walk came to them. */
  private readonly walked = new IntList();
  /** By body: its first edge, or NONE; and the last walk that came to it. */
  private firstEdge = new Int32Array(8);
  private seenBy = new Int32Array(8);
  /** Two for each edge: the body that it leads to, and the next edge of the same body. */
  private readonly edges = new IntList();

  /** Fills `columnOf` for the freedoms that are not locked, and returns how many those are. */
  number(problem: Rows, island: RowRange): number {
    const { walked } = this;
    const { inverseMasses, count } = problem.bodies;
    this.columnOf = atLeast(this.columnOf, count * FREEDOMS);
    // The first walk finds a body at the rim, from which the second has short fronts.
    this.walk(this.link(problem, island), 1);
    this.walk(walked.items[walked.size - 1], 2);
    let columns = 0;
    for (let index = walked.size - 1; index >= 0; index--) {
      for (let freedom = walked.items[index] * FREEDOMS, left = FREEDOMS; left > 0; freedom++, left--) {
        if (inverseMasses[freedom] > 0) this.columnOf[freedom] = columns++;
      }
    }
    return columns;
  }

  /** Lists each body's neighbours, and returns one of the bodies. */
  private link({ bodies, firstA, firstB }: Rows, { rows, first, end }: RowRange): number {
    this.firstEdge = atLeast(this.firstEdge, bodies.count);
    this.seenBy = atLeast(this.seenBy, bodies.count);
    const { firstEdge, seenBy, edges } = this;
    let start = GROUND;
    edges.size = 0;
    for (let index = first; index < end; index++) {
      const a = firstA[rows[index]] / FREEDOMS;
      const b = firstB[rows[index]] / FREEDOMS;
      firstEdge[a] = firstEdge[b] = NONE;
      seenBy[a] = seenBy[b] = 0;
      start = bodies.canMove(a) ? a : b;
    }
    for (let index = first; index < end; index++) {
      const a = firstA[rows[index]] / FREEDOMS;
      const b = firstB[rows[index]] / FREEDOMS;
      if (!bodies.canMove(a) || !bodies.canMove(b)) continue;
      this.addEdge(a, b);
      this.addEdge(b, a);
    }
    return start;
  }

  private addEdge(from: number, to: number): void {
    this.edges.push(to);
    this.edges.push(this.firstEdge[from]);
    this.firstEdge[from] = this.edges.size - 2;
  }

  /** Breadth first. */
  private walk(start: number, serial: number): void {
    const { walked, firstEdge, seenBy } = this;
    const edges = this.edges.items;
    walked.size = 0;
    walked.push(start);
    seenBy[start] = serial;
    for (let index = 0; index < walked.size; index++) {
      for (let edge = firstEdge[walked.items[index]]; edge !== NONE; edge = edges[edge + 1]) {
        if (seenBy[edges[edge]] !== serial) walked.push(edges[edge]);
        seenBy[edges[edge]] = serial;
      }
    }
  }
}
