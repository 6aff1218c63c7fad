import {
  moveSpheres,
  type Room,
  readClusters,
  readSettings,
  roomOn,
  setSpheres,
} from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import type { SphereState, Vector } from '../../scene/types.ts';
import { plus } from '../../scene/vector.ts';
import { type Circle, Heaps } from './heaping.ts';
import { Barriers } from './sides.ts';

// Where spheres go when they are put where something else is: to the nearest room on their own side of the walls.

/** A sphere that only leans on something, as in a heap, would be clear of it at this share of its radius. */
export const CORE = 0.95;
/** Times that a piece is pushed out of something, before rings of places around it are tried. */
const PUSHES = 24;
/** Far out, the places on those rings are this share of the ring's radius apart. */
const COARSEST = 1 / 24;
/** So many pieces may each look over the whole table. More than that look only so many radii away. */
const FAR_SEARCH = { mostSpheres: 1, mostClusters: 1000, elseRadii: 10 };

export type Member = Pick<SphereState, 'id' | 'x' | 'y' | 'radius'> &
  Partial<Pick<SphereState, 'fixed' | 'cluster'>>;

/** A cluster or a lone sphere, on its way to a place. */
export interface Piece {
  /** The spheres, at the places that they are coming from. */
  members: Member[];
  /** The place of the first member. The others keep their distances from it. */
  to: Vector;
  /** Whether the piece needs room of its own. The pieces that are not loose go together, and may stay as they lie. */
  isLoose?: boolean;
}

/** The spheres with these ids that are on the table, and all that are stuck to them, in order of id. */
export function withClusters(world: World, ids: readonly number[]): SphereState[] {
  const spheres = ids.filter((id) => world.has(id)).map((id) => world.get(id));
  if (spheres.every(({ cluster }) => cluster === undefined)) return spheres;
  const [given, all, { labels }] = [new Set(ids), world.ids(), readClusters(world)];
  const wanted = new Set(labels.filter((label, index) => label >= 0 && given.has(all[index])));
  return Array.from(
    all.filter((id, index) => given.has(id) || wanted.has(labels[index])),
    (id) => world.get(id),
  );
}

/** The clusters and lone spheres that the spheres with these ids belong to, each where it stands. */
export function piecesOf(world: World, ids: readonly number[]): Piece[] {
  return asPieces(withClusters(world, ids));
}

export function asPieces(spheres: readonly Member[]): Piece[] {
  const pieces = new Map<number | Member, Piece>();
  for (const sphere of spheres) {
    const key = sphere.cluster ?? sphere;
    if (!pieces.get(key)?.members.push(sphere))
      pieces.set(key, { members: [sphere], to: { x: sphere.x, y: sphere.y } });
  }
  return [...pieces.values()];
}

/** A sphere with its cluster, on the way to room of its own at about this place for that sphere. */
export function loosePiece(world: World, id: number, to: Vector): Piece {
  const others = withClusters(world, [id]).filter((member) => member.id !== id);
  return { members: [world.get(id), ...others], to, isLoose: true };
}

/** Whether the piece has a peg. Pegs may lie anywhere, and so may what is stuck to them. */
export function isPinned({ members }: Piece): boolean {
  return members.some(({ fixed }) => fixed);
}

export function idsOf(spheres: readonly { id: number }[]): number[] {
  return spheres.map(({ id }) => id);
}

export function largestRadius(spheres: readonly { radius: number }[]): number {
  return spheres.reduce((most, { radius }) => Math.max(most, radius), 0);
}

/** A piece's spheres with its first member at a place, and their radii times `scale`. */
function circlesAt({ members }: Piece, place: Vector, scale = 1): Circle[] {
  return members.map(({ x, y, radius }) => ({
    x: place.x + (x - members[0].x),
    y: place.y + (y - members[0].y),
    radius: scale * radius,
  }));
}

/** The id of each member, and the place that it is going to. */
export function placesOf(piece: Piece): [number, Vector][] {
  return circlesAt(piece, piece.to).map(({ x, y }, at) => [piece.members[at].id, { x, y }]);
}

/** About the nearest place with room for all of a piece. Rings are tried up to `reach` metres away. */
function nearestRoom(room: Room, barriers: Barriers, piece: Piece, reach: number): Vector | null {
  const { members, to } = piece;
  // The member that was last in the way is the likeliest to be so again.
  let blocked = 0;
  const wayOut = (place: Vector): Vector | null => {
    for (let tried = 0; tried < members.length; tried++, blocked = (blocked + 1) % members.length) {
      const { x, y, radius } = members[blocked];
      const way = room.wayOut({ x: place.x + (x - members[0].x), y: place.y + (y - members[0].y), radius });
      if (way) return way;
    }
    return null;
  };
  const isOnOwnSide = (place: Vector): boolean => barriers.letsThrough(to, place, members[0].radius);
  // Pushing the piece out of one thing after another leaves it touching them.
  for (let push = 0, place = to; push < PUSHES; push++) {
    const way = wayOut(place);
    if (!way && isOnOwnSide(place)) return place;
    if (!way) break;
    place = plus(place, way);
  }
  let step = members[0].radius / 2;
  for (let distance = step; distance <= reach; distance += step) {
    step = Math.max(step, distance * COARSEST);
    const count = 4 * Math.ceil((1.5 * distance) / step);
    for (let index = 0; index < count; index++) {
      const angle = (2 * Math.PI * index) / count;
      const place = { x: to.x + distance * Math.cos(angle), y: to.y + distance * Math.sin(angle) };
      if (!wayOut(place) && isOnOwnSide(place)) return place;
    }
  }
  return null;
}

/**
 * Changes the place of each piece that would lie in a rail, a wall or another sphere to the nearest room. Returns
 * those that find none. `companions` are the ids of the walls that have come along with the pieces.
 */
export function findRoomFor(
  world: World,
  pieces: readonly Piece[],
  companions: readonly number[] = [],
): Piece[] {
  const spheres = pieces.flatMap(({ members }) => members);
  const room = roomOn(world, largestRadius(spheres), idsOf(spheres));
  const ignored = new Set(companions);
  const fits = (piece: Piece, place: Vector, scale?: number): boolean =>
    circlesAt(piece, place, scale).every((circle) =>
      room.isFree(circle, piece.isLoose ? undefined : ignored),
    );
  const take = (piece: Piece): void => {
    for (const circle of circlesAt(piece, piece.to)) room.take(circle);
  };
  // A piece that leant on something where it came from may go on leaning.
  const stays = (piece: Piece): boolean =>
    isPinned(piece) ||
    (!piece.isLoose &&
      (fits(piece, piece.to) || (!fits(piece, piece.members[0]) && fits(piece, piece.to, CORE))));
  const staying = new Set(pieces.filter(stays));
  if (staying.size === pieces.length) return [];
  staying.forEach(take);
  const blocked = pieces.filter((piece) => {
    if (staying.has(piece)) return false;
    if (!piece.isLoose || !fits(piece, piece.to)) return true;
    take(piece);
    return false;
  });
  if (blocked.length === 0) return [];

  const { width, height } = readSettings(world).table;
  const barriers = new Barriers(world.walls());
  const firstOf = ({ members, to }: Piece): Circle => ({ ...to, radius: members[0].radius });
  const heaps = new Heaps(room, barriers, blocked.map(firstOf));
  return blocked.filter((piece) => {
    const { members } = piece;
    const isLone = members.length === 1;
    const looksFar = blocked.length <= (isLone ? FAR_SEARCH.mostSpheres : FAR_SEARCH.mostClusters);
    const nearby = isLone ? 0 : FAR_SEARCH.elseRadii * largestRadius(members);
    const place =
      nearestRoom(room, barriers, piece, looksFar ? width + height : nearby) ??
      (isLone ? heaps.placeFor(firstOf(piece)) : null);
    if (!place) return true;
    piece.to = place;
    take(piece);
    return false;
  });
}

/** Puts each piece at its place. */
export function putPieces(world: World, pieces: readonly Piece[]): void {
  for (const { members, to } of pieces) {
    const { id, x, y } = world.get(members[0].id);
    if (x === to.x && y === to.y) continue;
    if (members.length === 1) world.set(id, { x: to.x, y: to.y });
    else moveSpheres(world, [id], to.x - x, to.y - y);
  }
}

export function membersOf(pieces: readonly Piece[]): Member[] {
  return pieces.flatMap(({ members }) => members);
}

/** Makes the spheres magnetic, and one cluster of those that touch. The cluster takes their momentum. */
export function bond(world: World, ids: readonly number[]): void {
  const cluster = world.spheres().reduce((label, sphere) => Math.max(label, (sphere.cluster ?? 0) + 1), 0);
  setSpheres(world, ids, { mode: 'magnetic', cluster });
}

/** Puts the members of one piece each at a place of its own, as when a cluster is turned. */
export function reform(world: World, members: readonly Pick<Member, 'id' | 'x' | 'y'>[]): void {
  const isCluster = members.length > 1;
  if (isCluster) setSpheres(world, idsOf(members), { cluster: null });
  for (const { id, x, y } of members) world.set(id, { x, y });
  if (isCluster) bond(world, idsOf(members));
}

/** The ids of the other spheres that reach into any of these, once that is shrunk by `scale`. */
export function spheresIn(world: World, spheres: readonly Member[], scale = 1): number[] {
  if (spheres.length === 0) return [];
  const [all, positions, radii] = [world.ids(), world.positions(), world.radii()];
  const own = new Set(idsOf(spheres));
  const isIn = ({ x, y, radius }: Member, at: number): boolean =>
    (positions[2 * at] - x) ** 2 + (positions[2 * at + 1] - y) ** 2 < (scale * radius + radii[at]) ** 2;
  return Array.from(all.filter((id, at) => !own.has(id) && spheres.some((sphere) => isIn(sphere, at))));
}
