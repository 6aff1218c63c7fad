import type { PickedSphere } from '../../view/spheres/sphere-view.ts';
import type { TableView } from '../../view/table-view.ts';
import type { PickedWall } from '../../view/walls/pick-wall.ts';
import { isWorkedByHand } from '../parts/walls.ts';

/** The radius, in CSS pixels, from which a sphere can be aimed at in a crowd. */
const SMALLEST_AIMED_AT = 8;

/** One of the two at most. */
export interface Target {
  sphere?: PickedSphere;
  wall?: PickedWall;
}

function isAimedAt(view: TableView, sphere: PickedSphere, { clientX, clientY }: PointerEvent): boolean {
  const { x, y, radius } = sphere;
  const point = view.tablePoint(clientX, clientY, radius);
  const beside = view.tablePoint(clientX + SMALLEST_AIMED_AT, clientY, radius);
  if (!point || !beside) return false;
  const distances = [
    Math.hypot(point.x - x, point.y - y),
    Math.hypot(point.x - beside.x, point.y - beside.y),
  ];
  return Math.max(...distances) <= radius;
}

/** The sphere, gate or piston that a pointer means. Some sphere of a gas is always near, and must not get in the way. */
export function targetOf(view: TableView, event: PointerEvent): Target {
  const { clientX, clientY, pointerType } = event;
  const sphere = view.pick('spheres', clientX, clientY, pointerType) ?? undefined;
  const wall = view.pickWall(clientX, clientY, pointerType, isWorkedByHand);
  return !wall || (sphere && !wall.onHandle && isAimedAt(view, sphere, event)) ? { sphere } : { wall };
}
