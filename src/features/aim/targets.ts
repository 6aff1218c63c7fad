import type { ToolPoint } from '../../editor/input/tool-point.ts';
import type { Vector } from '../../scene/types.ts';
import { distance } from '../../scene/vector.ts';
import type { DrawnSphere, SphereData } from '../../view/spheres/sphere-data.ts';
import type { TableView } from '../../view/table-view.ts';

/** CSS pixels from its outline within which a sphere is caught. */
const CATCH = { touch: 22, other: 12 };

/** Null for a peg, and for a sphere that is not on the table. */
export function freeBall(spheres: SphereData, id: number | null): DrawnSphere | null {
  const index = spheres.indexOf(id ?? -1);
  return spheres.fixed[index] ? null : spheres.at(index);
}

/** The free sphere whose outline is nearest to the point. */
export function nearestBall(spheres: SphereData, { x, y }: Vector, except?: number): DrawnSphere | null {
  let nearest: number | null = null;
  let least = Number.POSITIVE_INFINITY;
  for (let index = 0; index < spheres.count; index++) {
    const gap = Math.sqrt((spheres.x(index) - x) ** 2 + (spheres.y(index) - y) ** 2) - spheres.radius[index];
    if (gap >= least || spheres.fixed[index] || spheres.ids[index] === except) continue;
    nearest = spheres.ids[index];
    least = gap;
  }
  return freeBall(spheres, nearest);
}

/** The free sphere under the pointer, or else one that it has only just missed. */
export function ballAt(view: TableView, { client, raw, input, pick }: ToolPoint): DrawnSphere | null {
  const { spheres } = view;
  const ball = freeBall(spheres, pick('spheres')?.id ?? null) ?? nearestBall(spheres, raw);
  const disc = ball && view.screenDisc(ball, ball.radius);
  const reach = input === 'touch' ? CATCH.touch : CATCH.other;
  return disc && distance(client, disc) <= disc.radius + reach ? ball : null;
}
