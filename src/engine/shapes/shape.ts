import { ZERO } from '../store/arrays.ts';
import type { Table } from '../store/paths.ts';
import { Point } from './places.ts';
import type { Walls } from './walls.ts';

/** How a sphere, a, stands toward another body, b, at an instant. */
export class Touch {
  /** The unit vector from a toward b. */
  normalX = ZERO;
  normalY = ZERO;
  /** Metres between the surfaces; negative in overlap. Infinite for a part of a wall that another hides. */
  gap = ZERO;
  /** m/s along the normal. */
  approach = ZERO;
  /** The summed sizes of the two velocities' components, by which the rounding of `approach` is judged. */
  speeds = ZERO;
  /** 1/m, of the line on which a's centre slides round b; negative in a hollow. Not set by a sphere's impact. */
  curvature = ZERO;
  /** The instant, as the engine's clock reads. Only `findImpact` sets it. */
  time = ZERO;
}

/** The geometry of a body as a sphere meets it. The body's place and velocity are its path in the store. */
export interface Shape {
  /** Writes how the pair stands now. */
  measure(table: ShapedTable, a: number, b: number, out: Touch): void;
  /**
   * Writes the time, the gap and the approach when the pair first touches while approaching, and is false if
   * it never does. The answer depends on the two paths alone, never on when it is asked: so the search cannot
   * show in a result.
   */
  findImpact(table: ShapedTable, a: number, b: number, withNormal: boolean, out: Touch): boolean;
}

/** A wall's middle line near a sphere: a point on it, and the direction there that has the sphere on its left. */
export class LocalOutline extends Point {
  alongX = ZERO;
  alongY = ZERO;
  /** Metres along that direction to the wall's ends. */
  from = ZERO;
  to = ZERO;
  /** 1/m; negative if the sphere is in a hollow. */
  curvature = ZERO;
  /** Metres from the line to the surface. A rail has no middle, and takes the depth that it is given. */
  depth = ZERO;
}

export interface Obstacle extends Shape {
  /** The id of the wall that it is a part of, or NONE for a rail. */
  readonly wall: number;
  readonly halfThickness: number;
  /** Metres from a point to its surface now; negative inside. */
  distanceTo(table: Table, slot: number, point: Point): number;
  /** False where a sphere with its centre at this point would touch another part of the wall instead. */
  faces(table: Table, slot: number, point: Point): boolean;
  outlineNear(table: Table, slot: number, point: Point, out: LocalOutline): void;
}

export interface ShapedTable extends Table {
  /** The shape of each slot below `store.firstSphere`. */
  readonly obstacles: readonly Obstacle[];
  readonly walls: Walls;
}
