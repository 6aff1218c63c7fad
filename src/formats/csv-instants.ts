import { describeValue } from '../scene/error.ts';
import { isTimeHeading } from './columns.ts';
import { type NumberReader, splitNumeral } from './numbers.ts';

/** Tells the rows of a trajectory's first instant from the others, in whatever order they come. */
export class Instants {
  /** Set once a second instant has been seen. */
  warning: string | undefined;
  /** The indices of the columns that give a time or a frame. */
  private readonly indices: number[];
  private present: string[] = [];
  private first: string[] | undefined;

  constructor(
    private readonly names: string[],
    private readonly numbers: NumberReader,
  ) {
    this.indices = names.flatMap((name, index) => (isTimeHeading(name) ? [index] : []));
  }

  /** Below 0 for a row before all that came so far, 0 for one of the first instant, and above 0 for a later one. */
  compare(cells: string[]): number {
    // A spreadsheet may give the time only in the first row that has it.
    this.present = this.indices.map((index, at) => cells[index] || (this.present[at] ?? ''));
    const { present, first = present } = this;
    const orders = present.map((cell, at) => this.order(cell, first[at]));
    const at = orders.findIndex((order) => order !== 0);
    const order = at < 0 ? 0 : orders[at];
    if (order <= 0) this.first = present;
    if (order < 0 || (order > 0 && !this.warning)) {
      const name = describeValue(this.names[this.indices[at]]);
      const value = describeValue((order < 0 ? present : first)[at]);
      this.warning = `The file holds several instants. Read only the first, where ${name} is ${value}; without that column, every row is a sphere.`;
    }
    return order;
  }

  /** Compares two times. A time that is no plain number, such as a clock's, counts in the order of the file. */
  private order(cell: string, first: string): number {
    if (cell === first || first === '') return 0;
    const [a, b] = [splitNumeral(cell), splitNumeral(first)];
    return a && b && a.unit === b.unit
      ? Math.sign(this.numbers.likelyValue(a) - this.numbers.likelyValue(b)) || 0
      : 1;
  }
}
