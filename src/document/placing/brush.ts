import { ROW_SPACING } from '../../presets/layout.ts';
import type { Random } from '../../presets/random.ts';
import type { Vector } from '../../scene/types.ts';
import { clamp, distance, dot, lerp, minus } from '../../scene/vector.ts';

/** The distance between the places of a spray, in radii. The spheres then cover 72% of the cloth. */
export const PITCH = 2.25;
/** Each place strays by up to this many radii along each axis, which leaves neighbours clear of each other. */
const JITTER = 0.07;

/** All that a round brush touches between two points. */
export interface Sweep {
  from: Vector;
  to: Vector;
  radius: number;
}

/** The point nearest to a place on the line that the brush's middle has followed. */
export function nearestOnPath({ from, to }: Pick<Sweep, 'from' | 'to'>, place: Vector): Vector {
  const way = minus(to, from);
  return lerp(from, to, clamp(dot(minus(place, from), way) / (dot(way, way) || 1), 0, 1));
}

export function distanceToPath(path: Pick<Sweep, 'from' | 'to'>, x: number, y: number): number {
  return distance(nearestOnPath(path, { x, y }), { x, y });
}

/**
 * Points along that line, with both its ends, no further apart than the brush's radius unless that takes over
 * `most`.
 */
export function pointsAlong({ from, to, radius }: Sweep, most: number): Vector[] {
  const gaps = Math.min(Math.ceil(distance(from, to) / radius), most) || 1;
  return Array.from({ length: gaps + 1 }, (_, at) => lerp(from, to, at / gaps));
}

interface Cell {
  row: number;
  column: number;
}

/** The places for spheres of one radius. All strokes and heaps use the same, so that they mesh. */
export class Honeycomb {
  private readonly pitch: number;
  /** Places are rounded to this, a fiftieth of a radius or finer: short numbers keep a link short. */
  private readonly unit: number;

  constructor(
    private readonly radius: number,
    private readonly random: Random,
  ) {
    this.pitch = PITCH * radius;
    this.unit = 10 ** Math.floor(Math.log10(radius / 50));
  }

  /** The middle of a cell, give or take a little at random. */
  placeAt(row: number, column: number): Vector {
    const { random, radius, unit } = this;
    const stray = (value: number): number =>
      Number((Math.round((value + random.within(JITTER * radius)) / unit) * unit).toPrecision(15)) + 0;
    const { x, y } = this.middleOf(row, column);
    return { x: stray(x), y: stray(y) };
  }

  neighboursOf(row: number, column: number): Cell[] {
    return [-1, 0, 1].flatMap((up) =>
      (up === 0 ? [-1, 1] : [(row & 1) - 1, row & 1]).map((aside) => ({
        row: row + up,
        column: column + aside,
      })),
    );
  }

  cellsUnder(sweep: Sweep): Cell[] {
    const span = (axis: keyof Vector, step: number): [number, number] => [
      Math.floor((Math.min(sweep.from[axis], sweep.to[axis]) - sweep.radius) / step) - 1,
      Math.ceil((Math.max(sweep.from[axis], sweep.to[axis]) + sweep.radius) / step),
    ];
    const [firstRow, lastRow] = span('y', this.pitch * ROW_SPACING);
    const [firstColumn, lastColumn] = span('x', this.pitch);
    const cells: Cell[] = [];
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const { x, y } = this.middleOf(row, column);
        if (distanceToPath(sweep, x, y) <= sweep.radius) cells.push({ row, column });
      }
    }
    return cells;
  }

  private middleOf(row: number, column: number): Vector {
    return { x: (column + (row & 1) / 2) * this.pitch, y: row * this.pitch * ROW_SPACING };
  }
}

/** Places for spheres of this radius under the brush. */
export function placesUnder(sweep: Sweep, radius: number, random: Random): Vector[] {
  const honeycomb = new Honeycomb(radius, random);
  return honeycomb.cellsUnder(sweep).map(({ row, column }) => honeycomb.placeAt(row, column));
}
