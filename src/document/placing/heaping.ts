import type { Room } from '../../engine/readout.ts';
import { Random } from '../../presets/random.ts';
import type { Vector } from '../../scene/types.ts';
import { distance, sumOver } from '../../scene/vector.ts';
import { Honeycomb, PITCH } from './brush.ts';
import type { Barriers } from './sides.ts';

export type Circle = Vector & { radius: number };

/** Spheres within so many pitches of a heap's origin join that heap. */
const CATCHMENT = 12;
/** Radii within this factor share a honeycomb. */
const SIZE_CLASS = 1.25;
/** The first cell of a heap is looked for within so many pitches of its origin. */
const FARTHEST_START = 16;
/** A heap gives up after so many cells, as under a sphere a thousand times the size of its own. */
const MOST_CELLS = 1e6;
/** More than the columns that a heap can span, so that each cell has a key of its own. */
const ROW_KEYS = 2 ** 22;

interface Heap {
  origin: Vector;
  places: Iterator<Vector>;
}

/**
 * Finds room for many spheres that lie in each other, as those poured on one spot do. A search of its own for each
 * would take seconds, so neighbours share one, which floods a honeycomb outward and never crosses a wall.
 */
export class Heaps {
  private readonly heaps = new Map<number, Heap[]>();
  /** The largest radius in each class of size. */
  private readonly radii = new Map<number, number>();
  private readonly random = new Random(1);

  constructor(
    private readonly room: Room,
    private readonly barriers: Barriers,
    spheres: readonly Circle[],
  ) {
    for (const { radius } of spheres)
      this.radii.set(classOf(radius), Math.max(radius, this.radii.get(classOf(radius)) ?? 0));
    // The first heap lies evenly around the spheres.
    this.heapFor(middlemost(spheres));
  }

  /** A free place on the sphere's own side of the walls, or null. Its radius is one of those given. */
  placeFor(sphere: Circle): Vector | null {
    const { places } = this.heapFor(sphere);
    for (let next = places.next(); !next.done; next = places.next())
      if (this.room.isFree({ ...next.value, radius: sphere.radius })) return next.value;
    return null;
  }

  private heapFor(sphere: Circle): Heap {
    const size = classOf(sphere.radius);
    const radius = this.radii.get(size) as number;
    const heaps = this.heaps.get(size) ?? [];
    this.heaps.set(size, heaps);
    const isNear = ({ origin }: Heap): boolean =>
      distance(origin, sphere) <= CATCHMENT * PITCH * radius && !this.barriers.isCrossed(sphere, origin);
    const heap = heaps.findLast(isNear);
    return heap ?? heaps[heaps.push({ origin: sphere, places: this.flood(sphere, radius) }) - 1];
  }

  /** The places that a sphere could roll to from the origin, were the walls all that is there: the nearest first. */
  private *flood(origin: Vector, radius: number): Generator<Vector> {
    const honeycomb = new Honeycomb(radius, this.random);
    const seen = new Set<number>();
    const reached: { row: number; column: number; place: Vector }[] = [];
    const enter = (from: Vector, row: number, column: number): boolean => {
      const key = row * ROW_KEYS + column;
      if (seen.has(key)) return false;
      const place = honeycomb.placeAt(row, column);
      if (!this.room.isClearOfWalls({ ...place, radius }) || !this.barriers.letsThrough(from, place, radius))
        return false;
      seen.add(key);
      reached.push({ row, column, place });
      return true;
    };
    // The origin itself may lie in a wall, or in a corner too tight for a sphere.
    for (let reach = 1; reach <= FARTHEST_START && reached.length === 0; reach *= 2) {
      const around = { from: origin, to: origin, radius: reach * PITCH * radius };
      for (const { row, column } of honeycomb.cellsUnder(around)) enter(origin, row, column);
    }
    for (const { row, column, place } of reached) {
      if (seen.size > MOST_CELLS) return;
      yield place;
      for (const next of honeycomb.neighboursOf(row, column)) enter(place, next.row, next.column);
    }
  }
}

function classOf(radius: number): number {
  return Math.ceil(Math.log(radius) / Math.log(SIZE_CLASS));
}

/** The one nearest to their mean, which itself may lie in a wall. */
function middlemost(spheres: readonly Circle[]): Circle {
  const meanOf = (axis: keyof Vector): number => sumOver(spheres, (sphere) => sphere[axis]) / spheres.length;
  const mean = { x: meanOf('x'), y: meanOf('y') };
  return spheres.reduce((nearest, sphere) =>
    distance(sphere, mean) < distance(nearest, mean) ? sphere : nearest,
  );
}
