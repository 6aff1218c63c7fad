// Snapping to the cloth's grid, and the lock to the line y = 0.

import type { Vector } from '../../scene/types.ts';
import type { Editor } from '../control/editor.ts';

/** `spacing` is in metres, or null for no snapping. */
export function guided({ x, y }: Vector, spacing: number | null, lineLock: boolean): Vector {
  // Through decimal digits, so that three tenths are 0.3 and no more.
  const snap = (value: number): number =>
    spacing === null ? value : Number((Math.round(value / spacing) * spacing).toPrecision(15)) + 0;
  return { x: snap(x), y: lineLock ? 0 : snap(y) };
}

/** In metres; null while nothing snaps. Snapping would jerk a running sphere about. */
export function snapSpacing({ state, view }: Editor): number | null {
  const { paused, instruments } = state.current;
  return paused && instruments.snap ? view.gridSpacing : null;
}

/** Where a sphere, or an arrow's tip from its sphere, goes. */
export function guidedPlace(editor: Editor, point: Vector): Vector {
  return guided(point, snapSpacing(editor), editor.state.current.instruments.lineLock);
}

export function guidedThrow({ state }: Editor, velocity: Vector): Vector {
  return guided(velocity, null, state.current.instruments.lineLock);
}

/** The m/s in a metre of the arrow that is aimed: the velocity's, if both are shown. Null without arrows. */
export function speedPerMetre({ view }: Editor, mass: number): number | null {
  const { velocityPerMetre, momentumPerMetre } = view.instruments.key;
  return velocityPerMetre ?? (momentumPerMetre ? momentumPerMetre / mass : null);
}
