import type { Editor } from '../../editor/editor.ts';
import type { ToolPoint } from '../../editor/input/tool-point.ts';
import { type EditorState, isShootable } from '../../editor/state/state.ts';
import { toPolar } from '../../formats/polar.ts';
import type { Vector } from '../../scene/types.ts';
import { distance, minus } from '../../scene/vector.ts';
import type { DrawnSphere, SphereData } from '../../view/spheres/sphere-data.ts';

/** CSS pixels from its outline within which a sphere is caught. */
const CATCH = { touch: 22, other: 12 };

/** Null for a peg, and for a sphere that is not on the table. */
export function freeBall(spheres: SphereData, id: number | null): DrawnSphere | null {
  const index = spheres.indexOf(id ?? -1);
  return spheres.fixed[index] ? null : spheres.at(index);
}

/** The free sphere whose outline is nearest to the point, of those that `counts`. */
export function nearestBall(
  spheres: SphereData,
  { x, y }: Vector,
  counts: (id: number) => boolean,
): DrawnSphere | null {
  let nearest: number | null = null;
  let least = Number.POSITIVE_INFINITY;
  for (let index = 0; index < spheres.count; index++) {
    const gap = Math.sqrt((spheres.x(index) - x) ** 2 + (spheres.y(index) - y) ** 2) - spheres.radius[index];
    if (gap >= least || spheres.fixed[index] || !counts(spheres.ids[index])) continue;
    nearest = spheres.ids[index];
    least = gap;
  }
  return freeBall(spheres, nearest);
}

/** Degrees from a sphere to the nearest that it may hit. */
export function angleToNearest(spheres: SphereData, ball: DrawnSphere, { turn }: EditorState): number {
  const isTarget = (id: number): boolean =>
    id !== ball.id && (turn?.targets?.includes(spheres.labels.get(id) ?? '') ?? true);
  return toPolar(minus(nearestBall(spheres, ball, isTarget) ?? ball, ball)).angle;
}

/** The sphere under the pointer, or else one that it has only just missed, of those that may be shot. */
export function ballAt({ view, state }: Editor, { client, raw, input, pick }: ToolPoint): DrawnSphere | null {
  const { spheres } = view;
  const counts = (id: number): boolean => isShootable(state.current, id);
  const picked = freeBall(spheres, pick('spheres')?.id ?? null);
  const ball = picked && counts(picked.id) ? picked : nearestBall(spheres, raw, counts);
  const disc = ball && view.screenDisc(ball, ball.radius);
  const reach = input === 'touch' ? CATCH.touch : CATCH.other;
  return disc && distance(client, disc) <= disc.radius + reach ? ball : null;
}
