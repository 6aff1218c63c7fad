import { readLink } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { isPivot } from '../../scene/links.ts';
import { fixedEndOf } from '../../scene/parts.ts';
import type { LinkState, Vector } from '../../scene/types.ts';
import { distance } from '../../scene/vector.ts';
import { spheresNamedBy } from '../parts/references.ts';
import { assemblyOf, spanOf, spans } from '../placing/assembly.ts';
import { areLinksMet, meetLinks } from '../placing/linked.ts';
import {
  CORE,
  findRoomFor,
  type Piece,
  piecesOf,
  placesOf,
  putPieces,
  reform,
  spheresIn,
} from '../placing/room.ts';

// A link is made, and a linked sphere is put, for the pose that the run has. Where the set-up's own pose does not suit
// that, it takes the run's, so that a reset starts calmly.

/** By id, where spheres stand in the run. */
type Pose = Map<number, Vector>;

function poseOf(pieces: readonly Piece[]): Pose {
  return new Map(pieces.flatMap(placesOf));
}

/** A piece that the run has only a part of stays. Spheres that are in the way find room. */
function takePose(setup: World, pieces: readonly Piece[], pose: Pose): void {
  const taken = pieces
    .filter(({ members }) => members.every(({ id }) => pose.has(id)))
    .map(({ members }) => members.map((member) => ({ ...member, ...pose.get(member.id) })));
  for (const members of taken) reform(setup, members);
  const inTheWay = spheresIn(setup, taken.flat(), CORE);
  if (inTheWay.length === 0) return;
  const evicted = piecesOf(setup, inTheWay);
  for (const piece of evicted) piece.isLoose = true;
  findRoomFor(setup, evicted);
  putPieces(setup, evicted);
  meetLinks(setup, inTheWay);
}

/** Call it once these spheres have been put somewhere in the run. Call the result once they have been in the set-up. */
export function carryPose(run: World, given: readonly number[]): (setup: World) => void {
  const assembly = assemblyOf(run, given);
  const pose = poseOf(assembly?.pieces ?? []);
  // What has stuck together in the run may hang apart in the set-up.
  const ids = [...given, ...pose.keys()];
  const pivots = assembly?.links.filter(isPivot) ?? [];
  return (setup) => {
    for (const pivot of pivots)
      if (readLink(setup, pivot.id)) setup.setLink(pivot.id, { ...fixedEndOf(pivot) });
    if (areLinksMet(setup, ids)) return;
    takePose(setup, assemblyOf(setup, ids)?.pieces ?? [], pose);
    meetLinks(setup, ids);
  };
}

/** Likewise for a set-up that was just like the run, and is to be so again: all that is tied to the spheres is put back. */
export function copyPose(run: World, ids: readonly number[]): (setup: World) => void {
  const assembly = assemblyOf(run, ids);
  const pieces = assembly?.pieces ?? [];
  const pivots = assembly?.links.filter(isPivot) ?? [];
  return (setup) => {
    for (const pivot of pivots) setup.setLink(pivot.id, { ...fixedEndOf(pivot) });
    for (const { members } of pieces)
      if (members.some((member) => distance(member, setup.get(member.id)) > 0)) reform(setup, members);
  };
}

/**
 * As `carryPose`, for links that have just been added. A script may add thousands one by one, so each of its links moves only
 * its own two ends.
 */
export function carryNewLinks(run: World, links: LinkState[], isExact = false): (setup: World) => void {
  const endsOf = (some: LinkState[]): number[] => [
    ...new Set(some.flatMap((link) => spheresNamedBy('links', link))),
  ];
  const piecesAt = (world: World, some: LinkState[]): Piece[] =>
    isExact ? piecesOf(world, endsOf(some)) : (assemblyOf(world, endsOf(some), () => true)?.pieces ?? []);
  if (links.length === 0) return () => undefined;
  const pose = poseOf(piecesAt(run, links));
  const spanned = links.map((link) => spanOf(run, link));
  return (setup) => {
    const unlike = links.filter((link, at) => readLink(setup, link.id) && !spans(setup, link, spanned[at]));
    if (unlike.length === 0) return;
    takePose(setup, piecesAt(setup, unlike), pose);
    if (!isExact) meetLinks(setup, endsOf(unlike));
  };
}
