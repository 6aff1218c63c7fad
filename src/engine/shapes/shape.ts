import { ZERO } from '../store/arrays.ts';
import type { Table } from '../store/paths.ts';

/** How a sphere, a, stands toward another body, b, at an instant. */
export class Touch {
  /** The unit vector from a toward b. */
  normalX = ZERO;
  normalY = ZERO;
  /** Metres between the surfaces; negative in overlap. */
  gap = ZERO;
  /** m/s along the normal. */
  approach = ZERO;
  /** The summed sizes of the two velocities' components, by which the rounding of `approach` is judged. */
  speeds = ZERO;
  /** 1/m, of the line on which a's centre slides round b. Only `measure` sets it. */
  curvature = ZERO;
  /** The instant, as the engine's clock reads. Only `findImpact` sets it. */
  time = ZERO;
}

/** The geometry of a body as a sphere meets it. The body's place and velocity are its path in the store. */
export interface Shape {
  /** Writes how the pair stands now. */
  measure(table: Table, a: number, b: number, out: Touch): void;
  /**
   * Writes the time, the gap and the approach when the pair first touches while approaching, and is false if
   * it never does. The answer depends on the two paths alone, never on when it is asked: so the search cannot
   * show in a result.
   */
  findImpact(table: Table, a: number, b: number, withNormal: boolean, out: Touch): boolean;
}
