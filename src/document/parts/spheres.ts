import { addSpheres, removeSpheres, setSpheres } from '../../engine/readout.ts';
import { compact } from '../../scene/field.ts';
import { SPHERE_FIELDS } from '../../scene/spheres.ts';
import { movedPoint } from '../placing/points.ts';
import type { PartModel } from './model.ts';

export const spheres: PartModel<'spheres'> = {
  ids: (world) => Array.from(world.ids()),
  present: (world, ids) => ids.filter((id) => world.has(id)),
  read: (world, ids) => spheres.present(world, ids).map((id) => world.get(id)),
  add: addSpheres,
  set: (world, ids, changes) =>
    ids.length > 1 ? setSpheres(world, ids, changes) : world.set(ids[0], changes),
  remove: (world, ids) => removeSpheres(world, spheres.present(world, ids)),
  // A peg may overlap the rails.
  extents: ({ x, y, radius, fixed }, whole) => [
    { x, y, ...((whole || !fixed) && { reach: { x: radius, y: radius } }) },
  ],
  asNew: ({ id, inverseMass, ...sphere }) => compact(SPHERE_FIELDS, sphere),
  moved: movedPoint,
};
