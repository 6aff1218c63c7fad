import { findRoom, readSettings, readTraits } from '../../engine/readout.ts';
import type { Offset } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { CaromError } from '../../scene/error.ts';
import { chordOf, isInZone, middleOf, normalOf } from '../../scene/parts.ts';
import { check, vectorSchema, velocitySchema } from '../../scene/schema.ts';
import { NO_SPIN } from '../../scene/spheres.ts';
import type { SphereChanges, Vector, WallState } from '../../scene/types.ts';
import { dot, minus, times, ZERO } from '../../scene/vector.ts';
import { endsOf, wallOf } from '../parts/walls.ts';
import { meetLinks } from '../placing/linked.ts';
import { stepped } from '../placing/points.ts';
import { set, setPart } from './part-commands.ts';

// The commands that set spheres, gates and pistons moving.

/** The farthest that a cue's tip grips from the middle of a ball, as a share of its radius. */
export const FARTHEST_TIP = 0.5;

/** The hardest shot covers its range this many times in a second of play, which is about a person's full power. */
const RANGES_PER_SECOND = 2.5;

/** Full power in m/s, for a range in m. Against a steady `braking`, in m/s², it still covers that range twice. */
export function hardestShot(range: number, braking: number, playbackSpeed = 1): number {
  return Math.max((RANGES_PER_SECOND * range) / playbackSpeed, Math.sqrt(4 * braking * range));
}

/** A stroke of the cue: the sphere leaves with this velocity, in m/s, and its cluster follows. For this run alone. */
export interface Shot {
  type: 'shoot';
  id: number;
  velocity: Vector;
  /** Where the cue lands, if not in the middle. A lone sphere gains the spin of that blow, beside any that it has. */
  tip?: Offset;
}

export function shoot(world: World, { id, velocity, tip }: Shot): void {
  const { fixed, mass, cluster } = world.get(id);
  if (fixed) throw new CaromError('A peg cannot be shot');
  const { x, y } = check(velocitySchema, velocity, 'velocity');
  if (tip && cluster === undefined) world.applyImpulse(id, { x: mass * x, y: mass * y }, tip);
  world.set(id, { vx: x, vy: y });
  const { vx, vy } = world.get(id);
  // A cluster on a peg takes no velocity, so nothing has changed.
  if (vx === 0 && vy === 0 && (velocity.x !== 0 || velocity.y !== 0))
    throw new CaromError('A sphere that is stuck to a peg cannot be shot');
}

/** The nearest room to a place for a sphere of this radius; null if there is none, or it is in a pocket. */
export function placeOnCloth(
  world: World,
  { x, y }: Vector,
  radius: number,
  ignore: number[] = [],
): Vector | null {
  const { width, height } = readSettings(world).table;
  const [place] = findRoom(world, [{ x, y, radius }], { reach: width + height, ignore });
  const isSunk =
    place && world.zones().some((zone) => zone.kind === 'pocket' && isInZone(zone, place.x, place.y));
  return isSunk ? null : place;
}

/** Ball in hand: puts a sphere in the nearest room to a place, for this run alone. In a pocket, it stays where it is. */
export interface PutDown extends Vector {
  type: 'putDown';
  id: number;
}

export function putDown(world: World, { id, x, y }: PutDown): void {
  const place = placeOnCloth(world, check(vectorSchema, { x, y }, ''), world.get(id).radius, [id]);
  if (!place) return;
  world.set(id, { ...place, vx: 0, vy: 0, ...NO_SPIN });
  meetLinks(world, [id]);
}

/**
 * Sets spheres' speeds or their directions. The other stays as it is at that instant: in the run, and likewise
 * in the set-up, so that a speed typed after a hit leaves the aim before it alone.
 */
export interface Steering {
  type: 'steer';
  /** Pegs, and those that are not on the table, are passed over. */
  ids: readonly number[];
  speed?: number;
  /** A unit vector. Along with a speed, it is only for a sphere that has no direction of its own. */
  direction: Vector;
}

export function steer(world: World, { ids, speed, direction }: Steering): void {
  const steered = new Set(ids);
  const velocities = world.velocities();
  for (const [index, id] of world.ids().entries()) {
    if (!steered.has(id)) continue;
    const [vx, vy] = velocities.subarray(2 * index, 2 * index + 2);
    const present = Math.hypot(vx, vy);
    const { x, y } = speed !== undefined && present > 0 ? { x: vx / present, y: vy / present } : direction;
    const size = speed ?? present;
    // Adding 0 turns −0 into 0.
    velocities.set([size * x + 0, size * y + 0], 2 * index);
  }
  world.setVelocities(velocities);
}

/** Changes how a sphere moves, for this run alone. `by` then adds to the velocity that it has at that instant. */
export interface Throw {
  type: 'throw';
  id: number;
  changes: Pick<SphereChanges, 'x' | 'y' | 'vx' | 'vy' | keyof typeof NO_SPIN>;
  by?: Vector;
}

export function throwSphere(world: World, { id, changes, by = ZERO }: Throw): void {
  const { vx, vy } = { ...world.get(id), ...changes };
  const velocity = stepped({ x: vx, y: vy }, by, 1);
  world.set(id, { ...changes, vx: velocity.x, vy: velocity.y });
  if ((changes.x ?? changes.y) !== undefined) meetLinks(world, [id]);
}

export function swingGate(world: World, { id }: { id: number }): void {
  set(world, setPart('walls', id, { open: !wallOf(world, id).open }));
}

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

/** Moves a piston's middle toward the point at once, as in a pause, when no hand can push it. It stops at the first sphere. */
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
