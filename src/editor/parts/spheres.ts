import { distanceToPath } from '../../document/placing/brush.ts';
import { keepOnTable, stepped } from '../../document/placing/points.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import { hexOf } from '../../scene/colors.ts';
import type { Traits, Vector } from '../../scene/types.ts';
import { distance } from '../../scene/vector.ts';
import { colorsMotion } from '../../scene/view.ts';
import type { TableView } from '../../view/table-view.ts';
import type { Editor } from '../editor.ts';
import { capitalize, describePlace, describeVelocity, formatAmount } from '../text/format.ts';
import { spherePhrase } from '../text/names.ts';
import { CLAIM, type PartKind } from './part-kind.ts';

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
    const isOnIt = isLarge && distance(sphere, point.raw) <= sphere.radius;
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

/** The colour in which the sphere is drawn. There is none while colour shows speed or spin, which change with every hit. */
export function sphereColor({ view, state }: Editor, id: number | null): string | undefined {
  const { spheres } = view;
  const index = id === null ? -1 : spheres.indexOf(id);
  return index < 0 || colorsMotion(state.current.instruments) ? undefined : hexOf(spheres.color(index));
}

/** The traits of a new sphere: like the spheres on the table, and no larger than fits on it. */
export function typicalTraits({ census, settings: { table } }: Status): Traits {
  const { typical, mode, restitution } = census;
  return {
    radius: Math.min(typical.radius, table.width / 2, table.height / 2),
    mass: typical.mass,
    mode: mode === 'mixed' ? 'elastic' : mode,
    restitution,
    ...census.typicalSpinTraits,
  };
}

/** Adds and selects a sphere like those already there, at the nearest room to the point. */
export async function addSphere({ state, selected }: Editor, point: Vector): Promise<void> {
  const { status } = state.current;
  if (!status) return;
  const traits = typicalTraits(status);
  const place = keepOnTable(point, { radius: traits.radius, fixed: false }, status.settings.table);
  await selected.insert({ ...place, ...traits });
}
