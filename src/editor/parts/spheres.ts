import { distanceToPath } from '../../document/placing/brush.ts';
import { stepped } from '../../document/placing/points.ts';
import type { Vector } from '../../scene/types.ts';
import type { TableView } from '../../view/table-view.ts';
import { capitalize, describePlace, describeVelocity, formatAmount } from '../text/format.ts';
import { spherePhrase } from '../text/names.ts';
import type { PartKind } from './part-kind.ts';
import { CLAIM } from './part-kind.ts';
import { distanceBetween } from './wall-shapes.ts';

/** In CSS pixels. In a crowd of smaller spheres there is no cloth to begin a box on, so any drag begins one. */
const SMALLEST_DRAGGED_RADIUS = 4;

/** A sphere's centre as it is drawn, which is fresher than a status; null if it has left the table. */
export function drawnCentre({ spheres }: TableView, id: number): Vector | null {
  const index = spheres.indexOf(id);
  return index < 0 ? null : { x: spheres.x(index), y: spheres.y(index) };
}

function idsWhere({ spheres }: TableView, test: (centre: Vector, index: number) => boolean): number[] {
  const ids: number[] = [];
  for (let index = 0; index < spheres.count; index++)
    if (test({ x: spheres.x(index), y: spheres.y(index) }, index)) ids.push(spheres.ids[index]);
  return ids;
}

export const SPHERES: PartKind<'spheres'> = {
  hit(point) {
    const sphere = point.pick('spheres');
    if (!sphere) return null;
    const isLarge = sphere.radius >= SMALLEST_DRAGGED_RADIUS * point.metresPerPixel;
    const isOnIt = isLarge && distanceBetween(sphere, point.raw) <= sphere.radius;
    return { id: sphere.id, claim: isOnIt ? CLAIM.body : CLAIM.nearby, isEasyToDrag: isLarge };
  },

  // A box takes the spheres whose centres it holds.
  boxed: idsWhere,

  swept: (view, sweep) =>
    idsWhere(
      view,
      ({ x, y }, index) => distanceToPath(sweep, x, y) < sweep.radius + view.spheres.radius[index],
    ),

  outline(sketch, view, id, by, look) {
    const centre = drawnCentre(view, id);
    if (centre) sketch.sphere(stepped(centre, by, 1), view.spheres.radius[view.spheres.indexOf(id)], look);
  },

  handles: () => [],

  announce(sphere) {
    const { mode, mass, fixed, vx, vy } = sphere;
    const facts = `${mode}, ${fixed ? 'fixed' : formatAmount(mass, 'kilogram')}`;
    return `${capitalize(spherePhrase(sphere))} selected: ${facts}. ${describePlace(sphere)} ${describeVelocity({ x: vx, y: vy })}`;
  },
};
