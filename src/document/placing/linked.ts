import { readSettings, roomOn } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { isPivot } from '../../scene/links.ts';
import type { LinkState } from '../../scene/types.ts';
import { distance, lerp } from '../../scene/vector.ts';
import { type Assembly, assemblyOf, spanOf } from './assembly.ts';
import { type Goal, type Leeway, Linkage } from './linkage.ts';
import { keepOnTable } from './points.ts';
import {
  CORE,
  idsOf,
  isPinned,
  largestRadius,
  type Member,
  membersOf,
  type Piece,
  putPieces,
  reform,
} from './room.ts';

// Putting linked spheres somewhere. Rods and strings keep their lengths, springs stretch, and a pivot goes with its sphere.

/** A swing that is blocked is halved so many times, to end about at the obstacle. */
const HALVINGS = 12;
/** An assembly with more links swings through what is in its way, since each halving is a whole search. */
const MOST_LINKS_HALVED = 100;

function takePose(world: World, linkage: Linkage): void {
  const { table } = readSettings(world);
  for (const { members, hasTurned } of linkage.moved) {
    const placed = members.map((member) => ({ ...member, ...keepOnTable(member, { radius: 0 }, table) }));
    if (hasTurned) reform(world, placed);
    else putPieces(world, [{ members, to: placed[0] }]);
  }
}

/** Puts each of these pivots at its sphere's centre. */
function centrePivots(world: World, pivots: readonly LinkState[]): void {
  for (const pivot of pivots) {
    const { x, y } = keepOnTable(world.get(pivot.a), { radius: 0 }, readSettings(world).table);
    if (x !== pivot.x || y !== pivot.y) world.setLink(pivot.id, { x, y });
  }
}

function pivotsOf(assembly: Assembly | null, ids: ReadonlySet<number>): LinkState[] {
  return assembly?.links.filter((link) => isPivot(link) && ids.has(link.a)) ?? [];
}

/** Whether the rods and strings that lead to these spheres are met. */
export function areLinksMet(world: World, ids: readonly number[]): boolean {
  const assembly = assemblyOf(world, ids);
  return !assembly || new Linkage(assembly, readSettings(world).table).allows();
}

/** Moves these spheres, and all that hangs from them, to where their links are met. */
export function meetLinks(world: World, ids: readonly number[], leeway?: Leeway): void {
  const assembly = assemblyOf(world, ids);
  const linkage = assembly && new Linkage(assembly, readSettings(world).table, leeway);
  if (!linkage || linkage.allows()) return;
  linkage.solve();
  takePose(world, linkage);
}

/** For spheres that have been put somewhere with no regard to their links. */
export function bringLinksAlong(world: World, ids: readonly number[]): void {
  const assembly = assemblyOf(world, ids);
  if (!assembly) return;
  centrePivots(world, pivotsOf(assembly, new Set(ids)));
  meetLinks(world, ids);
}

/** For spheres that have been stuck together: the rods and strings whose ends can no longer give take new lengths. */
export function fitLinksWithin(world: World, ids: readonly number[]): void {
  const members = new Set<number | undefined>(ids);
  // A peg joins the spheres to the table, which stands for the `b` of a fixed end.
  if (ids.some((id) => world.get(id).fixed)) members.add(undefined);
  for (const link of assemblyOf(world, ids)?.links ?? []) {
    const isWithin = members.has(link.a) && members.has(link.b) && !isPivot(link);
    if (isWithin && (link.kind === 'rod' || spanOf(world, link) > link.length))
      world.setLink(link.id, { length: null });
  }
}

/** A test of whether the held spheres have room in the linkage's pose. One that leans on something may go on leaning. */
function roomTest(world: World, linkage: Linkage, assembly: Assembly, held: Piece[]): () => boolean {
  const all = membersOf(assembly.pieces);
  const room = roomOn(world, largestRadius(all), idsOf(all));
  const scales = new Map(
    membersOf(held.filter((piece) => !isPinned(piece))).map((member) => [
      member.id,
      [1, CORE].find((scale) => room.isFree({ ...member, radius: scale * member.radius })),
    ]),
  );
  return () => {
    const moved = new Map(linkage.moved.flatMap(({ members }) => members.map((each) => [each.id, each])));
    const sinksInto = (sphere: Member, was: Member, other: Member): boolean =>
      distance(sphere, moved.get(other.id) ?? other) <
      CORE * Math.min(sphere.radius + other.radius, distance(was, other));
    return all.every((was) => {
      const [sphere, scale] = [moved.get(was.id), scales.get(was.id)];
      if (!sphere || !scale) return true;
      const isFree = room.isFree({ ...sphere, radius: scale * sphere.radius });
      return isFree && !all.some((other) => sinksInto(sphere, was, other));
    });
  };
}

/**
 * Takes the held pieces toward their places as far as their links, and what is in the way, allow. If nothing holds
 * them back it leaves them where they are, and returns false.
 */
function swing(world: World, assembly: Assembly, pieces: Piece[], held: ReadonlySet<number>): boolean {
  const linkage = new Linkage(assembly, readSettings(world).table, { held });
  const goalsAt = (share: number): Goal[] =>
    pieces.map(({ members: [first], to }) => [first.id, share < 1 ? lerp(first, to, share) : to]);
  const hasRoom =
    assembly.links.length > MOST_LINKS_HALVED
      ? (): boolean => true
      : roomTest(world, linkage, assembly, pieces);
  if (linkage.allows(goalsAt(1)) && hasRoom()) return false;
  linkage.solve(goalsAt(1));
  if (!hasRoom()) {
    let share = 0;
    for (let halving = 1; halving <= HALVINGS; halving++) {
      linkage.solve(goalsAt(share + 2 ** -halving));
      if (hasRoom()) share += 2 ** -halving;
    }
    linkage.solve(goalsAt(share));
  }
  takePose(world, linkage);
  return true;
}

/**
 * Takes pieces to their places. `put` gets those that no link holds back. A cluster takes its pivots along if one of
 * them is on a sphere in `gripped`, and otherwise turns about them.
 */
export function putLinked(
  world: World,
  pieces: Piece[],
  gripped: readonly number[],
  put: (free: Piece[]) => void,
): void {
  const ids = idsOf(membersOf(pieces));
  const whole = assemblyOf(world, ids);
  if (!whole) {
    put(pieces);
    return;
  }
  const pinned = new Set(pivotsOf(whole, new Set(gripped)).map(({ a }) => a));
  const lifted = pieces.filter(({ members }) => members.some(({ id }) => pinned.has(id)));
  const carried = new Set(pivotsOf(whole, new Set(idsOf(membersOf(lifted)))));
  const links = whole.links.filter((link) => !carried.has(link));
  const ends = new Set(links.flatMap(({ a, b = a }) => [a, b]));
  const tied = new Set(pieces.filter(({ members }) => members.some(({ id }) => ends.has(id))));
  const hasSwung = tied.size > 0 && swing(world, { ...whole, links }, [...tied], new Set(ids));
  put(hasSwung ? pieces.filter((piece) => !tied.has(piece)) : pieces);
  centrePivots(world, [...carried]);
  // Room may have been found at another place than the one that the links allowed.
  if (!hasSwung) meetLinks(world, ids);
}
