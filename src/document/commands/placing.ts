import {
  hasSphere,
  moveSpheres,
  type Room,
  readClusters,
  readSettings,
  roomOn,
} from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { CaromError } from '../../scene/error.ts';
import { validateSphereChanges } from '../../scene/spheres.ts';
import type { Sphere, SphereState, Vector } from '../../scene/types.ts';

// Where spheres go when they are put where something else is.

export type Placed = Pick<Sphere, 'x' | 'y' | 'radius' | 'fixed' | 'cluster'>;

/** So many may each look over the whole table for room. More than that look only so many radii away. */
const FAR_SEARCH = { mostPieces: 1000, elseRadii: 10 };
/** Times that a cluster is pushed out of something, before rings of places around it are tried. */
const PUSHES = 12;
/** Far out, the places on those rings are this share of the ring's radius apart. */
const COARSEST = 1 / 12;
const STAY: Vector = { x: 0, y: 0 };

/** Those of the spheres that are on the table, and all that are stuck to them, in order of id. */
export function withClusters(world: World, ids: readonly number[]): SphereState[] {
  const spheres = ids.filter((id) => hasSphere(world, id)).map((id) => world.get(id));
  if (spheres.every(({ cluster }) => cluster === undefined)) return spheres;
  const [given, all, { labels }] = [new Set(ids), world.ids(), readClusters(world)];
  const wanted = new Set(labels.filter((label, index) => label >= 0 && given.has(all[index])));
  return Array.from(
    all.filter((id, index) => given.has(id) || wanted.has(labels[index])),
    (id) => world.get(id),
  );
}

/** Each cluster and each lone sphere. Pegs may lie anywhere, so they and what is stuck to them are left out. */
function freePieces<Member extends Placed>(spheres: readonly Member[]): Member[][] {
  const pieces = new Map<number | Member, Member[]>();
  for (const sphere of spheres) {
    const key = sphere.cluster ?? sphere;
    if (!pieces.get(key)?.push(sphere)) pieces.set(key, [sphere]);
  }
  return [...pieces.values()].filter((piece) => !piece.some(({ fixed }) => fixed));
}

export function shifted({ x, y, radius }: Placed, by: Vector): Vector & { radius: number } {
  return { x: x + by.x, y: y + by.y, radius };
}

export function largestRadius(spheres: readonly Placed[]): number {
  return spheres.reduce((most, { radius }) => Math.max(most, radius), 0);
}

/** About the shortest move that gives all of a piece room; null if there is none within `reach` metres. */
function wayToRoom(room: Room, piece: Placed[], reach: number): Vector | null {
  let by = STAY;
  // The member that was last in the way is the likeliest to be so again.
  let blocked: Placed | undefined = piece[0];
  const fits = (): boolean => {
    if (blocked && !room.isFree(shifted(blocked, by))) return false;
    blocked = piece.find((member) => !room.isFree(shifted(member, by)));
    return !blocked;
  };
  if (fits()) return by;
  for (let push = 0; push < PUSHES; push++) {
    const member = blocked as Placed;
    const spot = room.nearest(shifted(member, by), reach);
    if (!spot) return null;
    by = { x: spot.x - member.x, y: spot.y - member.y };
    if (piece.length === 1 || fits()) return by;
  }
  let step = piece[0].radius;
  for (let distance = step; distance <= reach; distance += step) {
    step = Math.max(step, distance * COARSEST);
    const count = 4 * Math.ceil((1.5 * distance) / step);
    for (let index = 0; index < count; index++) {
      const angle = (2 * Math.PI * index) / count;
      by = { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
      if (fits()) return by;
    }
  }
  return null;
}

export interface RoomOptions {
  /** Leaves a piece that finds no room where it is, and does not refuse. */
  anyway?: boolean;
}

/**
 * The moves that take these spheres out of rails, walls and other spheres, cluster by cluster. Among themselves
 * they may stay as they lie. Those with an id are taken to be where they say, and not where the world has them.
 */
export function movesToRoom<Member extends Placed & { id?: number }>(
  world: World,
  spheres: readonly Member[],
  { anyway = false }: RoomOptions = {},
): { piece: Member[]; by: Vector }[] {
  const room = roomOn(
    world,
    largestRadius(spheres),
    spheres.flatMap(({ id }) => id ?? []),
  );
  const blocked = freePieces(spheres).filter(
    (piece) => !piece.every((member) => room.isFree(shifted(member, STAY))),
  );
  if (blocked.length === 0) return [];
  const leaving = new Set(blocked.flat());
  for (const sphere of spheres) if (!leaving.has(sphere)) room.take(sphere);
  const { width, height } = readSettings(world).table;
  const isFew = blocked.length <= FAR_SEARCH.mostPieces;
  const moves = [];
  for (const piece of blocked) {
    const by = wayToRoom(room, piece, isFew ? width + height : FAR_SEARCH.elseRadii * largestRadius(piece));
    if (!by && anyway) break;
    if (!by)
      throw new CaromError(`There is no room for ${spheres.length > 1 ? 'these spheres' : 'the sphere'}.`);
    for (const member of piece) room.take(shifted(member, by));
    moves.push({ piece, by });
  }
  return moves;
}

/** Moves those of the spheres that lie in something to the nearest room. */
export function makeRoom(world: World, ids: readonly number[], options: RoomOptions): void {
  for (const { piece, by } of movesToRoom(world, withClusters(world, ids), options))
    moveSpheres(world, [piece[0].id], by.x, by.y);
}

/** Puts a sphere, with its whole cluster, at the nearest room to a place. With no room, it stays where it is. */
export function place(world: World, id: number, to: Partial<Vector>): void {
  const sphere = world.get(id);
  const { x, y } = validateSphereChanges(sphere, to, readSettings(world).table, `spheres[${id}]`);
  const wanted = { x: x - sphere.x, y: y - sphere.y };
  const members = withClusters(world, [id]);
  const [piece] = freePieces(
    members.map((member) => ({ ...member, ...(member.id === id ? { x, y } : shifted(member, wanted)) })),
  );
  const { width, height } = readSettings(world).table;
  const ids = members.map((member) => member.id);
  const by = piece ? wayToRoom(roomOn(world, largestRadius(piece), ids), piece, width + height) : STAY;
  if (!by) return;
  if (members.length === 1) world.set(id, { x: x + by.x, y: y + by.y });
  else moveSpheres(world, ids, wanted.x + by.x, wanted.y + by.y);
}
