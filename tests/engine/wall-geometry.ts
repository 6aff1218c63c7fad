import type { SphereState, Table, Vector, WallInput } from '../../src/scene/types.ts';

// The geometry of walls by angles and plain vectors, so that it owes nothing to the engine's.

/** The label of the walls that part a random scene's table in two. */
export const FENCE = 'fence';

function arcOf({ x1, y1, x2, y2, bulge = 0 }: WallInput) {
  const sweep = 4 * Math.atan(bulge);
  const radius = Math.hypot(x2 - x1, y2 - y1) / (2 * Math.abs(Math.sin(sweep / 2)));
  const toCentre = Math.atan2(y2 - y1, x2 - x1) + Math.sign(bulge) * (Math.PI / 2) - sweep / 2;
  return {
    x: x1 + radius * Math.cos(toCentre),
    y: y1 + radius * Math.sin(toCentre),
    radius,
    start: toCentre + Math.PI,
    sweep,
  };
}

/** Metres from a point to a wall's middle line. */
function distanceToLine(wall: WallInput, { x, y }: Vector): number {
  const { x1, y1, x2, y2, bulge = 0 } = wall;
  if (Math.abs(bulge) < 1e-7) {
    const share = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2);
    const along = Math.min(Math.max(share, 0), 1);
    return Math.hypot(x - x1 - along * (x2 - x1), y - y1 - along * (y2 - y1));
  }
  const arc = arcOf(wall);
  const fromApex = Math.atan2(y - arc.y, x - arc.x) - (arc.start + arc.sweep / 2);
  if (Math.abs(Math.atan2(Math.sin(fromApex), Math.cos(fromApex))) <= Math.abs(arc.sweep / 2)) {
    return Math.abs(Math.hypot(x - arc.x, y - arc.y) - arc.radius);
  }
  return Math.min(Math.hypot(x - x1, y - y1), Math.hypot(x - x2, y - y2));
}

/** Metres from a point to a wall's surface. */
export function gapToWall(wall: WallInput, point: Vector): number {
  return distanceToLine(wall, point) - (wall.thickness ?? 0.2) / 2;
}

/** A quick way to rule out most walls: no arc strays farther from its first end than its chord is long. */
export function isFarFrom(
  { x1, y1, x2, y2, thickness = 0.2 }: WallInput,
  { x, y }: Vector,
  metres: number,
): boolean {
  const reach = Math.abs(x2 - x1) + Math.abs(y2 - y1) + thickness + metres;
  return Math.abs(x - x1) > reach || Math.abs(y - y1) > reach;
}

/** Whether a ray from the point to the right crosses the wall an odd number of times. */
function crossesRay(wall: WallInput, { x, y }: Vector): boolean {
  const { x1, y1, x2, y2, bulge = 0 } = wall;
  const crossesChord = y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
  if (Math.abs(bulge) < 1e-7) return crossesChord;
  const arc = arcOf(wall);
  const isOnBulgingSide = bulge * ((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1)) > 0;
  return crossesChord !== (isOnBulgingSide && Math.hypot(x - arc.x, y - arc.y) < arc.radius);
}

/** Whether a point is inside a ring of walls. It is looked at from a hair aside, clear of their chords. */
export function isEnclosed(ring: WallInput[], { x, y }: Vector, hair = 1e-9): boolean {
  return ring.filter((wall) => crossesRay(wall, { x: x + hair, y: y + Math.E * hair })).length % 2 === 1;
}

/** By id, each free sphere's side of the fence, if that is shut, and whether it is so deep in it as to have none. */
export function sidesOfFence(
  walls: WallInput[],
  spheres: SphereState[],
  table: Table,
): Map<number, { side: boolean; isAcross: boolean }> {
  const fence = walls.filter(({ label }) => label === FENCE);
  const isRing = fence.every(({ x2, y2, fixed }, index) => {
    const next = fence[(index + 1) % fence.length];
    return fixed && x2 === next.x1 && y2 === next.y1;
  });
  const { x1, x2, y1, y2, bulge } = fence[0] ?? {};
  const isTall =
    fence.length === 1 && x1 === x2 && !bulge && y1 <= -table.height / 2 && y2 >= table.height / 2;
  if (fence.length === 0 || fence.some(({ open }) => open) || !(isRing || isTall)) return new Map();
  const sideOf = (sphere: SphereState) => ({
    side: isTall ? sphere.x < x1 : isEnclosed(fence, sphere, 1e-6 * sphere.radius),
    isAcross: fence.some((wall) => gapToWall(wall, sphere) < 0.55 * sphere.radius),
  });
  return new Map(spheres.filter(({ fixed }) => !fixed).map((sphere) => [sphere.id, sideOf(sphere)]));
}

/** The ids of the free spheres that are within their radius of a shut wall that lies across any free sphere. */
export function besideCrowdedWalls(walls: WallInput[], spheres: SphereState[], table: Table): number[] {
  const inside = (place: number, room: number) => Math.min(Math.max(place, -room), room);
  const free = spheres.filter(({ fixed }) => !fixed);
  // A sphere that is in a rail is moved out of that first.
  const radiiTo = (wall: WallInput, { x, y, radius }: SphereState) => {
    const moved = { x: inside(x, table.width / 2 - radius), y: inside(y, table.height / 2 - radius) };
    return Math.min(gapToWall(wall, { x, y }), gapToWall(wall, moved)) / radius;
  };
  return walls
    .filter((wall) => !wall.open && free.some((sphere) => radiiTo(wall, sphere) < 0.96))
    .flatMap((wall) => free.filter((sphere) => radiiTo(wall, sphere) < 2).map(({ id }) => id));
}
