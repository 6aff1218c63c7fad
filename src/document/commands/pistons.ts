import { readSettings, readTraits } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { chordOf, middleOf, normalOf } from '../../scene/parts.ts';
import { check, vectorSchema } from '../../scene/schema.ts';
import type { Vector, WallState } from '../../scene/types.ts';
import { dot, minus, times } from '../../scene/vector.ts';
import { endsOf, wallOf } from '../parts/walls.ts';

// Moving a piston during a pause, when no hand can push it.

/** The share of the table that a piston's middle is placed within, so that rounding cannot take it off. */
const WITHIN_TABLE = 1 - 1e-9;

/** Metres that a piston can go along `way`, one of its two normals, before it touches a free sphere. */
function roomAhead(world: World, wall: WallState, way: Vector): number {
  const { fixed } = readTraits(world);
  const radii = world.radii();
  const positions = world.positions();
  const middle = middleOf(wall);
  const halfLength = chordOf(wall) / 2;
  let room = Number.POSITIVE_INFINITY;
  for (let index = 0; index < radii.length; index++) {
    const x = positions[2 * index] - middle.x;
    const y = positions[2 * index + 1] - middle.y;
    const ahead = x * way.x + y * way.y;
    const pastEnd = Math.max(0, Math.abs(x * way.y - y * way.x) - halfLength);
    const reach = radii[index] + wall.thickness / 2;
    if (fixed[index] || ahead <= 0 || pastEnd >= reach) continue;
    room = Math.min(room, ahead - Math.sqrt(reach * reach - pastEnd * pastEnd));
  }
  return room;
}

/** Moves a piston's middle toward the point at once. It stops at the first sphere. */
export function slideWall(world: World, { id, x, y }: Vector & { id: number }): void {
  const to = check(vectorSchema, { x, y }, '');
  const wall = wallOf(world, id);
  const { width, height } = readSettings(world).table;
  const middle = middleOf(wall);
  const normal = normalOf(wall);
  const wanted = dot(minus(to, middle), normal);
  const way = times(normal, Math.sign(wanted));
  const toEdge = (axis: keyof Vector, size: number): number =>
    ((WITHIN_TABLE * size) / 2 - Math.sign(way[axis]) * middle[axis]) / Math.abs(way[axis]);
  const room = wall.open ? Number.POSITIVE_INFINITY : roomAhead(world, wall, way);
  const toStop = Math.min(toEdge('x', width), toEdge('y', height)) - wall.thickness / 2;
  const distance = Math.min(Math.abs(wanted), room, toStop);
  if (distance > 0) world.setWall(id, endsOf(wall, times(way, distance)));
}
