// Snapping to the cloth's grid, and the lock to the line y = 0.

import type { Vector } from '../../scene/types.ts';
import type { App } from '../app.ts';

/** `spacing` is in metres, or null for no snapping. */
export function guided({ x, y }: Vector, spacing: number | null, lineLock: boolean): Vector {
  // Through decimal digits, so that three tenths are 0.3 and no more.
  const snap = (value: number): number =>
    spacing === null ? value : Number((Math.round(value / spacing) * spacing).toPrecision(15)) + 0;
  return { x: snap(x), y: lineLock ? 0 : snap(y) };
}

/** Where a sphere, or an arrow's tip from its sphere, goes. Snapping would jerk a running sphere about. */
export function guidedPlace({ state, view }: App, point: Vector): Vector {
  const { paused, instruments } = state.current;
  return guided(point, paused && instruments.snap ? view.gridSpacing : null, instruments.lineLock);
}

export function guidedThrow({ state }: App, velocity: Vector): Vector {
  return guided(velocity, null, state.current.instruments.lineLock);
}
