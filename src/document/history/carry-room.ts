import { readSettings } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import type { Kind } from '../../scene/kinds.ts';
import { isShutPiston } from '../../scene/parts.ts';
import type { Vector, WallState } from '../../scene/types.ts';
import type { SetFields } from '../commands/part-commands.ts';
import { setAsGiven, setPart } from '../commands/part-commands.ts';
import { modelOf } from '../parts/index.ts';
import { spheresNamedBy } from '../parts/references.ts';
import { type Ends, endsOf, hasSameEnds, wallOf } from '../parts/walls.ts';
import { keepOnTable } from '../placing/points.ts';
import { findRoomFor, idsOf, isPinned, membersOf, type Piece, piecesOf, putPieces } from '../placing/room.ts';
import { Barriers, mirrorBack } from '../placing/sides.ts';

// How spheres that are carried into the set-up find room there, on the side of each piston that they belong on.

/** Makes one edit in the set-up's world. */
export type Rebuild = (setup: World) => void;

const spheres = modelOf('spheres');

/** Whether the set-up has all the spheres that a part, or changes to one, name. */
export function hasSpheresOf(setup: World, kind: Kind, part: unknown): boolean {
  return spheresNamedBy(kind, part).every((id) => setup.has(id));
}

export function shutPistons(world: World): WallState[] {
  return world.walls().filter(isShutPiston);
}

/** Puts the pieces down. One that finds no room lies in something, since the run had room for it. */
export function settle(setup: World, pieces: Piece[], companions?: readonly number[]): void {
  if (pieces.length === 0) return;
  findRoomFor(setup, pieces, companions);
  putPieces(setup, pieces);
}

/**
 * Sends each piece back across any piston that it would be on the wrong side of. The right side is that which
 * `pointOf` has of the piston as given. Returns the pistons for which a piece was sent back.
 */
export function keepSides(
  setup: World,
  pieces: Piece[],
  pistons: WallState[],
  pointOf: (piece: Piece) => Vector,
): WallState[] {
  if (pistons.length === 0) return [];
  const { table } = readSettings(setup);
  const barriers = new Barriers(setup.walls());
  const freePieces = pieces.filter((piece) => !isPinned(piece));
  return pistons.filter((former) => {
    const piston = wallOf(setup, former.id);
    let isCrossed = false;
    for (const piece of freePieces) {
      const back = mirrorBack({ point: pointOf(piece), piston: former }, { point: piece.to, piston });
      if (!back) continue;
      piece.to = barriers.walk(back.face, keepOnTable(back.image, piece.members[0], table));
      piece.isLoose = isCrossed = true;
    }
    return isCrossed;
  });
}

/** The ids of the spheres that reach into the box round these straight walls. */
function spheresNear(world: World, walls: WallState[]): number[] {
  const rangeOf = (...ends: (keyof Ends)[]): number[] => {
    const values = walls.flatMap((wall) =>
      ends.flatMap((end) => [wall[end] - wall.thickness, wall[end] + wall.thickness]),
    );
    return [Math.min(...values), Math.max(...values)];
  };
  const ranges = [rangeOf('x1', 'x2'), rangeOf('y1', 'y2')];
  const [positions, radii] = [world.positions(), world.radii()];
  const isNear = (at: number): boolean =>
    ranges.every(
      ([low, high], axis) =>
        positions[2 * at + axis] > low - radii[at] && positions[2 * at + axis] < high + radii[at],
    );
  return spheres.ids(world).filter((_, at) => isNear(at));
}

/** Makes the edits. A piston that they move sweeps the spheres ahead of it, but for those `exempt`. */
export function sweeping(setup: World, edits: SetFields[], exempt: Piece[] = []): void {
  const before = shutPistons(setup);
  for (const { kind, ids, ...edit } of edits)
    if (hasSpheresOf(setup, kind, edit.changes))
      setAsGiven(setup, { ...edit, kind, ids: modelOf(kind).present(setup, ids) });
  const moved = before.filter((piston) => !hasSameEnds(piston, wallOf(setup, piston.id)));
  if (moved.length === 0) return;
  const exemptIds = new Set(idsOf(membersOf(exempt)));
  const near = spheresNear(setup, [...moved, ...moved.map(({ id }) => wallOf(setup, id))]);
  const swept = near.filter((id) => !exemptIds.has(id));
  const pieces = piecesOf(setup, swept);
  keepSides(setup, pieces, moved, ({ members }) => members[0]);
  settle(setup, pieces);
}

/** Pieces at places that they had in the run, and the pistons as they stood then. */
interface Batch {
  pieces: Piece[];
  pistons: WallState[];
}

/** Finds room for the pieces on the side of each piston that they had in the run. */
export function findRoomAsInRun(setup: World, batches: Batch[], companions?: readonly number[]): void {
  const pieces = batches.flatMap((batch) => batch.pieces);
  if (pieces.length === 0) return;
  const places = new Map(pieces.map((piece) => [piece, piece.to]));
  const placeOf = (piece: Piece): Vector => places.get(piece) as Vector;
  const sendBack = (): WallState[] =>
    batches.flatMap((batch) => keepSides(setup, batch.pieces, batch.pistons, placeOf));
  const crossed = sendBack();
  if (findRoomFor(setup, pieces, companions).length > 0 && crossed.length > 0) {
    // The room that the spheres need was made by the pistons' sliding, so that becomes a part of the set-up.
    for (const piece of pieces) piece.to = placeOf(piece);
    const slides = crossed.map((piston) => setPart('walls', piston.id, endsOf(piston)));
    sweeping(setup, slides, pieces);
    sendBack();
    findRoomFor(setup, pieces, companions);
  }
}

export function settleAsInRun(setup: World, batch: Batch, companions?: readonly number[]): void {
  findRoomAsInRun(setup, [batch], companions);
  putPieces(setup, batch.pieces);
}
