import type { ToolPoint } from '../../editor/input/tool-point.ts';
import type { Vector } from '../../scene/types.ts';
import type { SphereData } from '../../view/spheres/sphere-data.ts';
import type { TableView } from '../../view/table-view.ts';

/** CSS pixels from its outline within which a sphere is caught. */
const CATCH = { touch: 22, other: 12 };

/** The spheres as they are drawn. */
export type Spheres = Pick<
  SphereData,
  'count' | 'ids' | 'fixed' | 'radius' | 'labels' | 'x' | 'y' | 'indexOf'
>;

/** A sphere on the table, in metres. */
export interface Ball extends Vector {
  id: number;
  radius: number;
}

/** Null for a peg, and for a sphere that is not on the table. */
export function freeBall(spheres: Spheres, id: number | null): Ball | null {
  const index = id === null ? -1 : spheres.indexOf(id);
  if (index < 0 || spheres.fixed[index]) return null;
  return { id: spheres.ids[index], x: spheres.x(index), y: spheres.y(index), radius: spheres.radius[index] };
}

/** The free sphere whose outline is nearest to the point. */
export function nearestBall(spheres: Spheres, { x, y }: Vector, except?: number): Ball | null {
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

export function labelledBall(spheres: Spheres, wanted: string | null): Ball | null {
  const [id = null] = [...spheres.labels].find(([, label]) => label === wanted) ?? [];
  return freeBall(spheres, id);
}

/** The free sphere under the pointer, or else one that it has only just missed. */
export function ballAt(view: TableView, { client, raw, input, pick }: ToolPoint): Ball | null {
  const { spheres } = view;
  const ball = freeBall(spheres, pick('spheres')?.id ?? null) ?? nearestBall(spheres, raw);
  const disc = ball && view.screenDisc(ball, ball.radius);
  const reach = input === 'touch' ? CATCH.touch : CATCH.other;
  return disc && Math.hypot(client.x - disc.x, client.y - disc.y) <= disc.radius + reach ? ball : null;
}
