import { findRoom, nextIds, readSettings } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { CaromError } from '../../scene/error.ts';
import {
  byKind,
  KINDS,
  type Kind,
  LISTED_KINDS,
  type PartChanges,
  type PartInput,
} from '../../scene/kinds.ts';
import { check, vectorSchema } from '../../scene/schema.ts';
import { DEFAULT_SPHERE, validateSphereChanges } from '../../scene/spheres.ts';
import type { Vector } from '../../scene/types.ts';
import { distance } from '../../scene/vector.ts';
import { modelOf, PART_MEMBERS, withTheirSpheres } from '../parts/index.ts';
import { renumberedParts } from '../parts/references.ts';
import type { Selection } from '../parts/selection.ts';
import { nearestOnPath, type Sweep } from '../placing/brush.ts';
import { bringLinksAlong, putLinked } from '../placing/linked.ts';
import { limitMove, movedPoint } from '../placing/points.ts';
import {
  findRoomFor,
  idsOf,
  isPinned,
  loosePiece,
  membersOf,
  type Piece,
  piecesOf,
  putPieces,
  spheresIn,
  withClusters,
} from '../placing/room.ts';
import { Barriers } from '../placing/sides.ts';

// The commands for parts of any kind, one or ten thousand. Spheres that they put in something go to the nearest room.
// They pass over a sphere that is not on the table: a pocket may have taken it since the page saw it.

export type Parts = { [K in Kind]?: readonly PartInput<K>[] };

interface Exactness {
  /** Does just what `World` does for each part, as a script expects: no room is made, and no id passed over. */
  isExact?: boolean;
}

export interface Add extends Exactness {
  type: 'add';
  parts: Parts;
  /** The parts name spheres by their places in `parts`, as those of a scene do, and not by id. */
  namesByPlace?: boolean;
  /** A sphere that has no room at its place is left out. */
  onlyWhereFree?: boolean;
  /** With `onlyWhereFree`: the brush's way. A sphere that a wall hides from the brush's middle is left out too. */
  sweeps?: readonly Sweep[];
  /** So many of the spheres, from the last back, go at a reset: they are copies of what a source made. */
  transient?: number;
}

export interface SetFields<K extends Kind = Kind> extends Exactness {
  type: 'set';
  kind: K;
  ids: readonly number[];
  changes: PartChanges<K>;
}

/**
 * The selected parts all go the same way, with their clusters, and as far as all stay on the table. A link takes its
 * spheres along, and one that is not selected may hold them back.
 */
export interface Move {
  type: 'move';
  selection: Selection;
  by: Vector;
}

/** Puts one sphere, with its cluster, at the nearest room to a place that its links allow. With no room, it stays. */
export interface Place {
  type: 'place';
  id: number;
  changes: Partial<Vector>;
}

export interface Remove extends Exactness {
  type: 'remove';
  selection: Partial<Selection>;
}

export function addPart<K extends Kind>(kind: K, part: PartInput<K>): Add {
  return { type: 'add', parts: { [kind]: [part] } };
}

export function setPart<K extends Kind>(kind: K, id: number, changes: PartChanges<K>): SetFields<K> {
  return { type: 'set', kind, ids: [id], changes };
}

export function removePart(kind: Kind, id: number): Remove {
  return { type: 'remove', selection: { [kind]: [id] } };
}

/** The ids of the parts that the command has just added. */
export function idsAdded(world: World, { parts }: Add): Selection {
  const next = nextIds(world);
  return byKind((kind) => parts[kind]?.map((_, at, { length }) => next[kind] - length + at) ?? []);
}

function callWorld(world: World, kind: Kind, edit: 'add' | 'set' | 'remove', ...args: unknown[]): void {
  Reflect.apply(world[PART_MEMBERS[kind][edit]] as () => void, world, args);
}

/** Puts the pieces where they have room, or refuses. */
export function makeRoom(world: World, pieces: Piece[], companions?: readonly number[]): void {
  if (findRoomFor(world, pieces, companions).length > 0)
    throw new CaromError(`There is no room for ${pieces.length > 1 ? 'these spheres' : 'the sphere'}.`);
  putPieces(world, pieces);
}

/** Adds the parts at the very places that they give. */
export function addAsGiven(world: World, { parts: given, namesByPlace, isExact }: Add): void {
  const first = nextIds(world).spheres;
  const parts = namesByPlace ? renumberedParts(given, (place) => first + place) : given;
  for (const kind of KINDS) {
    const [model, list] = [modelOf(kind), parts[kind] ?? []];
    if (isExact || !model.add) for (const part of list) callWorld(world, kind, 'add', part);
    else if (list.length > 0) model.add(world, list);
  }
}

export function add(world: World, command: Add): void {
  addAsGiven(world, command);
  if (command.isExact || command.onlyWhereFree) return;
  const added = idsAdded(world, command);
  const pieces = piecesOf(world, added.spheres);
  if (pieces.length === 1) pieces[0].isLoose = true;
  if (pieces.length > 0) makeRoom(world, pieces, added.walls);
  // The page knows only where a sphere was a moment ago, so a new pivot has to find it.
  if (added.links.length > 0) bringLinksAlong(world, withTheirSpheres(world, added).spheres);
}

/** The spheres whose ids are given and that have just grown, or for a peg, the free spheres that it has grown into. */
export function crowdedByGrowth(world: World, grown: readonly number[]): Piece[] {
  const pegs = piecesOf(world, grown)
    .filter(isPinned)
    .flatMap(({ members }) => members);
  const ids = [...grown, ...spheresIn(world, pegs)];
  return piecesOf(world, [...new Set(ids)]).map((piece) => ({ ...piece, isLoose: true }));
}

/** The ids of the spheres that the command is about to make larger. */
export function growing(world: World, { kind, ids, changes, isExact }: SetFields): number[] {
  if (kind !== 'spheres' || isExact || !('radius' in changes)) return [];
  return modelOf(kind)
    .read(world, ids)
    .flatMap(({ id, radius }) => (radius < Number(changes.radius) ? id : []));
}

/** Makes the changes, and no room. */
export function setAsGiven(world: World, { kind, ids, changes, isExact }: SetFields): void {
  const model = modelOf(kind);
  const present = isExact ? [] : model.present(world, ids);
  // If none is on the table, `World` refuses the first.
  if (present.length === 0) for (const id of ids) callWorld(world, kind, 'set', id, changes);
  else if (model.set) model.set(world, present, changes);
  else for (const id of present) callWorld(world, kind, 'set', id, changes);
}

export function set(world: World, command: SetFields): void {
  const grown = growing(world, command);
  setAsGiven(world, command);
  if (grown.length === 0) return;
  const crowded = crowdedByGrowth(world, grown);
  makeRoom(world, crowded);
  bringLinksAlong(world, idsOf(membersOf(crowded)));
}

export function remove(world: World, { selection, isExact }: Remove): void {
  for (const kind of KINDS) {
    const [model, ids] = [modelOf(kind), selection[kind] ?? []];
    if (isExact || !model.remove) for (const id of ids) callWorld(world, kind, 'remove', id);
    else if (ids.length > 0) model.remove(world, ids);
  }
}

/** The part of a move that keeps all that is selected on the table. */
function allowedMove(world: World, { selection, by }: Move): Vector {
  const moving: Selection = { ...selection, spheres: idsOf(withClusters(world, selection.spheres)) };
  const extents = KINDS.flatMap((kind) => {
    const model = modelOf(kind);
    return model.read(world, moving[kind]).flatMap((part) => model.extents(part, false));
  });
  return limitMove(extents, check(vectorSchema, by, 'by'), readSettings(world).table);
}

/** The edits that move the selected parts other than spheres by so much, and nothing else. */
export function listedMoves(world: World, selection: Selection, by: Vector): SetFields[] {
  const { table } = readSettings(world);
  return LISTED_KINDS.flatMap((kind) => {
    const model = modelOf(kind);
    return model
      .read(world, selection[kind])
      .map((part) => ({ ...setPart(kind, part.id, model.moved(part, by, table)), isExact: true }));
  });
}

/** The command has been `fitted`. */
export function move(world: World, { selection, by }: Move): void {
  const { table } = readSettings(world);
  const pieces = piecesOf(world, selection.spheres);
  for (const edit of listedMoves(world, selection, by)) setAsGiven(world, edit);
  for (const piece of pieces) piece.to = movedPoint(piece.to, by, table);
  const gripped = idsOf(membersOf(pieces));
  putLinked(world, pieces, gripped, (free) => makeRoom(world, free, selection.walls));
}

export function place(world: World, { id, changes }: Place): void {
  const { x, y } = validateSphereChanges(world.get(id), changes, readSettings(world).table, `spheres[${id}]`);
  putLinked(world, [loosePiece(world, id, { x, y })], [id], (free) => {
    if (free.length > 0 && findRoomFor(world, free).length === 0) putPieces(world, free);
  });
}

/**
 * What the log is to hold of a command: a move as far as it can go, and a spray without the spheres that have no room.
 * Null if nothing is left. The page's picture is a moment old, so only the world can tell.
 */
export function fitted(world: World, command: Add | Move): Add | Move | null {
  if (command.type === 'move') {
    const whole = { ...command, selection: withTheirSpheres(world, command.selection) };
    return { ...whole, by: allowedMove(world, whole) };
  }
  if (!command.onlyWhereFree) return command;
  const { sweeps, ...rest } = command;
  const barriers = new Barriers(sweeps ? world.walls() : []);
  const isReached = (place: Vector, sweep: Sweep): boolean => {
    const middle = nearestOnPath(sweep, place);
    // A place strays from its cell by less than the brush's radius.
    return distance(middle, place) <= 2 * sweep.radius && !barriers.isCrossed(middle, place);
  };
  const wanted = (command.parts.spheres ?? []).filter(
    (place) => sweeps?.some((sweep) => isReached(place, sweep)) ?? true,
  );
  const circles = wanted.map(({ x, y, radius = DEFAULT_SPHERE.radius }) => ({ x, y, radius }));
  const places = findRoom(world, circles);
  const spheres = wanted.filter((_, index) => places[index]);
  return spheres.length > 0 ? { ...rest, parts: { ...command.parts, spheres } } : null;
}
