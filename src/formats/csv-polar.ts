import { LIMITS } from '../scene/limits.ts';
import { between, check, finiteSchema } from '../scene/schema.ts';
import { listed } from '../scene/warnings.ts';
import { isPolar } from './columns.ts';
import type { Column } from './csv-header.ts';
import type { Row } from './csv-rows.ts';
import { splitNumeral } from './numbers.ts';
import { fromPolar } from './polar.ts';

const SPEED = between(0, LIMITS.speed);
/** A whole turn in radians, with room for rounding. */
const TURN = 6.3;

/** Reads the velocities that rows give as a speed and an angle. */
export class PolarRows {
  private readonly polar: Column[];
  private readonly others: Column[];
  private readonly components: Column[];
  /** The rows that give their velocity both ways, and those with a speed and no angle. */
  private readonly doubled: number[] = [];
  private readonly aimless: number[] = [];
  /** The largest of the angles that have no unit, and whether any has decimals: small ones may be radians. */
  private largest = 0;
  private hasFraction = false;

  constructor(private readonly columns: Column[]) {
    this.polar = columns.filter(isPolar);
    this.others = columns.filter((column) => !isPolar(column));
    this.components = columns.filter(({ field }) => field === 'vx' || field === 'vy');
  }

  /** The columns to read in a row: its speed and angle give way to its vx and vy. */
  columnsFor({ cells, number }: Row): Column[] {
    const isFilled = ({ index }: Column): boolean => Boolean(cells[index]);
    if (!this.polar.some(isFilled) || !this.components.some(isFilled)) return this.columns;
    this.doubled.push(number);
    return this.others;
  }

  /** A row's values, with vx and vy in place of any speed and angle. */
  resolve(values: Record<string, unknown>, { cells, number }: Row): Record<string, unknown> {
    if (!('speed' in values || 'angle' in values)) return values;
    const { speed = 0, angle, ...rest } = values;
    const size = check(SPEED, speed, 'speed');
    const degrees = check(finiteSchema, angle ?? 0, 'angle');
    if (angle === undefined && size > 0) this.aimless.push(number);
    const column = this.polar.find(({ field }) => field === 'angle');
    if (column && !column.unit && splitNumeral(cells[column.index] ?? '')?.unit === '') {
      this.largest = Math.max(this.largest, Math.abs(degrees));
      this.hasFraction ||= !Number.isInteger(degrees);
    }
    const { x: vx, y: vy } = fromPolar({ size, angle: degrees });
    return { ...rest, vx, vy };
  }

  get warnings(): string[] {
    const { doubled, aimless } = this;
    return [
      doubled.length > 0 &&
        `Ignored the speed and angle of ${listed('row', doubled)}, where vx or vy is given.`,
      aimless.length > 0 &&
        `Took the speed to be along +x in ${listed('row', aimless)}, where no angle is given.`,
      this.hasFraction &&
        this.largest < TURN &&
        'Read the angles as degrees, though all are small. If they are radians, head their column "angle (rad)".',
    ].filter((warning) => warning !== false);
  }
}
