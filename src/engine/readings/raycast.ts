import { chordOf } from '../../scene/parts.ts';
import type { Vector } from '../../scene/types.ts';
import { RAILS } from '../shapes/rail.ts';
import { type Shape, Touch } from '../shapes/shape.ts';
import { sphereShape } from '../shapes/sphere.ts';
import type { WallRecord } from '../shapes/walls.ts';
import { State } from '../state.ts';
import { presentX, presentY } from '../store/paths.ts';
import { pathAt, RADIUS, RAIL_COUNT, radiusOf, VX, VY, X, Y } from '../store/store.ts';
import { RAY, TOUCHING } from '../tuning.ts';
import type { Ray, RayHit } from '../types.ts';
import { peek } from './spheres.ts';

// A ray is a disc that moves at 1 m/s on a table of its own. Each thing in turn is copied there, at rest, so the
// shapes' times of impact give the distances, and the world is only read.

const TARGET = RAIL_COUNT;
const DISC = TARGET + 1;
const range = new State();
range.store.reserve(DISC + 1);
range.store.removed.fill(1, 0, RAIL_COUNT);

const motion = new Float64Array(4);
const touch = new Touch();

/** Puts the disc so many metres along the ray. */
function placeDisc({ origin, direction }: Ray, radius: number, lead = 0): void {
  const { path } = range.store;
  const at = pathAt(DISC);
  path[at + X] = origin.x + lead * direction.x;
  path[at + Y] = origin.y + lead * direction.y;
  path[at + VX] = direction.x;
  path[at + VY] = direction.y;
  path[at + RADIUS] = radius;
}

/** Whether the disc runs into the target, and does not just slide along it. If so, `touch` says how. */
function meets(shape: Shape): boolean {
  return shape.findImpact(range, DISC, TARGET, true, touch) && touch.approach > RAY.flattest;
}

function meetsObstacle(state: State, slot: number): boolean {
  range.store.path[pathAt(TARGET) + X] = presentX(state, slot);
  range.store.path[pathAt(TARGET) + Y] = presentY(state, slot);
  return meets(state.obstacles[slot]);
}

/** The meeting in `touch`, of a disc that was placed `lead` metres along the ray. */
function hitOf({ origin, direction }: Ray, sphere: number | null, wall: number | null, lead = 0): RayHit {
  const distance = lead + touch.time;
  const toSurface = radiusOf(range.store, DISC) + touch.gap;
  const point = {
    x: origin.x + distance * direction.x + toSurface * touch.normalX + 0,
    y: origin.y + distance * direction.y + toSurface * touch.normalY + 0,
  };
  return { distance, point, normal: { x: 0 - touch.normalX, y: 0 - touch.normalY }, sphere, wall };
}

/** The first of the two, unless the second is nearer. */
function nearer(one: RayHit | null, other: RayHit | null): RayHit | null {
  return other !== null && (one === null || other.distance < one.distance) ? other : one;
}

/** Metres by which a distance may be off, between a point and something of this size. */
function roundingAt({ x, y }: Vector, size: number): number {
  return RAY.rounding * (Math.abs(x) + Math.abs(y) + size);
}

function castAtSpheres(state: State, ray: Ray): RayHit | null {
  const { byId, firstSphere, size, removed, id } = state.store;
  const { path } = range.store;
  let first: RayHit | null = null;
  placeDisc(ray, ray.radius);
  for (let rank = firstSphere; rank < size; rank++) {
    const slot = byId[rank];
    if (removed[slot]) continue;
    const radius = radiusOf(state.store, slot);
    peek(state, slot, motion);
    path[pathAt(TARGET) + X] = motion[X];
    path[pathAt(TARGET) + Y] = motion[Y];
    path[pathAt(TARGET) + RADIUS] = radius;
    if (!meets(sphereShape) || (first !== null && touch.time >= first.distance)) continue;
    const holdsOrigin = touch.time === 0 && touch.gap + ray.radius < -roundingAt(ray.origin, radius);
    if (!holdsOrigin) first = hitOf(ray, id[slot], null);
  }
  return first;
}

/** Metres by which the disc starts sunk into a wall or a rail, as a sphere that lies on one is. */
function sunkDepth(state: State, { origin, radius }: Ray): number {
  let depth = 0;
  for (let slot = 0; slot < state.store.firstSphere; slot++) {
    if (!state.store.removed[slot])
      depth = Math.max(depth, radius - state.obstacles[slot].distanceTo(state, slot, origin));
  }
  return Math.min(depth, TOUCHING * radius);
}

function castAtWall(
  state: State,
  ray: Ray,
  id: number,
  { wall, slots }: WallRecord,
  sunk: number,
): RayHit | null {
  const clearance = state.obstacles[slots[0]].distanceTo(state, slots[0], ray.origin);
  const rounding = roundingAt(ray.origin, Math.abs(clearance) + chordOf(wall) + wall.thickness);
  if (wall.open || clearance < -rounding) return null;
  // A point has no side on a wall with no thickness. So it is given a size, and one that starts on the wall a lead.
  const isBare = ray.radius + wall.thickness / 2 < rounding;
  const radius = isBare ? rounding : ray.radius;
  const lead = isBare && clearance < RAY.lead * rounding ? RAY.lead * RAY.lead * rounding : 0;
  let first: RayHit | null = null;
  for (const slot of slots) {
    placeDisc(ray, radius, lead);
    if (!meetsObstacle(state, slot)) continue;
    const hit = hitOf(ray, null, id, lead);
    // A disc that slides along one wall, a hair deep in it, must not stub itself on the end of the next.
    placeDisc(ray, radius - sunk, lead);
    if (sunk === 0 || hit.distance === 0 || meetsObstacle(state, slot)) first = nearer(first, hit);
  }
  return first;
}

/** A rail is met from the table's side, and ends at an open side. */
function castAtRail(state: State, ray: Ray, slot: number): RayHit | null {
  const { halfWidth, halfHeight } = state.settings;
  const rounding = roundingAt(ray.origin, halfWidth + halfHeight);
  placeDisc(ray, ray.radius);
  if (state.store.removed[slot] || RAILS[slot].distanceTo(state, slot, ray.origin) < -rounding) return null;
  if (!meetsObstacle(state, slot)) return null;
  const hit = hitOf(ray, null, null);
  const isOnTable =
    Math.max(Math.abs(hit.point.x) - halfWidth, Math.abs(hit.point.y) - halfHeight) <= rounding;
  return isOnTable ? hit : null;
}

/** The first thing that a ray meets. Of several at one distance it is the lowest sphere, or else the lowest wall. */
export function castRay(state: State, ray: Ray): RayHit | null {
  const sunk = sunkDepth(state, ray);
  let first = castAtSpheres(state, ray);
  for (const [id, record] of state.walls.byId)
    first = nearer(first, castAtWall(state, ray, id, record, sunk));
  for (let slot = 0; slot < RAIL_COUNT; slot++) first = nearer(first, castAtRail(state, ray, slot));
  return first;
}
