import { nextIds, readSettings, setSpheres, skipIds } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { KINDS, type Kind } from '../../scene/kinds.ts';
import { groupBy } from '../../scene/lists.ts';
import { isShutPiston } from '../../scene/parts.ts';
import { DEFAULT_SPHERE } from '../../scene/spheres.ts';
import type { SphereState, Vector, WallState } from '../../scene/types.ts';
import { minus, ZERO } from '../../scene/vector.ts';
import { applyCommand, type Command, partsNamed } from '../commands/commands.ts';
import type { Add, Move, Place, SetFields } from '../commands/part-commands.ts';
import {
  addAsGiven,
  addPart,
  crowdedByGrowth,
  growing,
  idsAdded,
  listedMoves,
  remove,
  setAsGiven,
  setPart,
} from '../commands/part-commands.ts';
import type { Stick } from '../commands/sticking.ts';
import { modelOf } from '../parts/index.ts';
import { ATTACHED_KINDS, spheresNamedBy } from '../parts/references.ts';
import { type Ends, endsOf, hasSameEnds, wallOf } from '../parts/walls.ts';
import { keepOnTable, movedPoint } from '../placing/points.ts';
import {
  asPieces,
  bond,
  findRoomFor,
  idsOf,
  isPinned,
  loosePiece,
  type Piece,
  piecesOf,
  placesOf,
  putPieces,
  withClusters,
} from '../placing/room.ts';
import { Barriers, mirrorBack } from '../placing/sides.ts';
import { carryNewLinks, carryPose } from './carry-links.ts';

// How an edit that is made after play reaches the set-up, where things stand elsewhere. The edit is not worked out
// again there: its outcome is noted, and the set-up's spheres find room around that, on their own side of the walls.

/** Makes one edit in the set-up's world. */
export type Rebuild = (setup: World) => void;

const spheres = modelOf('spheres');

/** Whether the set-up has all the spheres that a part, or changes to one, name. */
function hasSpheresOf(setup: World, kind: Kind, part: unknown): boolean {
  return spheresNamedBy(kind, part).every((id) => setup.has(id));
}

function shutPistons(world: World): WallState[] {
  return world.walls().filter(isShutPiston);
}

/** Puts the pieces down. One that finds no room lies in something, since the run had room for it. */
function settle(setup: World, pieces: Piece[], companions?: readonly number[]): void {
  if (pieces.length === 0) return;
  findRoomFor(setup, pieces, companions);
  putPieces(setup, pieces);
}

/**
 * Sends each piece back across any piston that it would be on the wrong side of. The right side is that which
 * `pointOf` has of the piston as given. Returns the pistons for which a piece was sent back.
 */
function keepSides(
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
function sweeping(setup: World, edits: SetFields[], exempt: Piece[] = []): void {
  const before = shutPistons(setup);
  for (const { kind, ids, ...edit } of edits)
    if (hasSpheresOf(setup, kind, edit.changes))
      setAsGiven(setup, { ...edit, kind, ids: modelOf(kind).present(setup, ids) });
  const moved = before.filter((piston) => !hasSameEnds(piston, wallOf(setup, piston.id)));
  if (moved.length === 0) return;
  const exemptIds = new Set(exempt.flatMap(({ members }) => idsOf(members)));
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
function findRoomAsInRun(setup: World, batches: Batch[], companions?: readonly number[]): void {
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

function settleAsInRun(setup: World, batch: Batch, companions?: readonly number[]): void {
  findRoomAsInRun(setup, [batch], companions);
  putPieces(setup, batch.pieces);
}

/** Puts each sphere at the very place that it has in the run, out of any cluster that it must leave for that. */
function copyPlaces(setup: World, inRun: SphereState[]): void {
  const moving = inRun.filter(({ id, x, y }) =>
    spheres.read(setup, [id]).some((own) => own.x !== x || own.y !== y),
  );
  // Spheres that left a cluster one by one would each have it formed anew.
  setSpheres(setup, idsOf(moving), { cluster: null });
  for (const { id, x, y } of moving) setup.set(id, { x, y });
}

/** What an `add` has put on the table for good. */
export interface Addition {
  /** The command, with each sphere where it found room, and without the transient spheres. */
  command: Add;
  /** The spheres' ids run from `first` up to `end`. */
  first: number;
  end: number;
  pistons: WallState[];
  /** Adds the parts that are attached to spheres, which `command` lacks. */
  attach: Rebuild;
  /** The puffs of a spray are heaped up together: one by one, each would search through the heap of those before. */
  earlier?: Addition;
}

/** Parts that are attached to spheres reach the set-up as the run has made them, and with its ids. */
function carryAttached(command: Add, run: World): Rebuild {
  if (ATTACHED_KINDS.every((kind) => !command.parts[kind]?.length)) return () => undefined;
  const added = idsAdded(run, command);
  const parts = ATTACHED_KINDS.flatMap(<K extends Kind>(kind: K) => {
    const model = modelOf(kind);
    return model.read(run, added[kind]).map((part) => ({ kind, id: part.id, part: model.asNew(part) }));
  });
  const pose = carryNewLinks(run, modelOf('links').read(run, added.links), command.isExact);
  return (setup) => {
    for (const { kind, id, part } of parts) {
      skipIds(setup, kind, id);
      if (hasSpheresOf(setup, kind, part)) addAsGiven(setup, addPart(kind, part));
    }
    pose(setup);
  };
}

/** Call it straight after the command has been done to the run's world. */
export function additionOf(command: Add, run: World, earlier?: Addition): Addition {
  const { spheres: given = [] } = command.parts;
  const first = nextIds(run).spheres - given.length;
  const lasting = given.slice(0, given.length - (command.transient ?? 0)).map((sphere, at) => {
    const { x, y } = run.get(first + at);
    return x === sphere.x && y === sphere.y ? sphere : { ...sphere, x, y };
  });
  const unattached = Object.entries(command.parts).filter(([name]) => !ATTACHED_KINDS.includes(name as Kind));
  return {
    command: { ...command, parts: { ...Object.fromEntries(unattached), spheres: lasting } },
    attach: carryAttached(command, run),
    first,
    end: first + lasting.length,
    pistons: command.isExact ? [] : shutPistons(run),
    earlier,
  };
}

export function carryAdditions(last: Addition): Rebuild {
  return (setup) => {
    const additions: Addition[] = [];
    for (let addition: Addition | undefined = last; addition; addition = addition.earlier)
      additions.push(addition);
    additions.reverse();
    // Only a lone addition has other parts. They come first, so that they get the run's ids even if the spheres are
    // refused.
    const { spheres: _, ...others } = last.command.parts;
    addAsGiven(setup, { ...last.command, parts: others });
    const batches = additions.map(({ command, first, pistons }) => {
      const states = command.parts.spheres?.map((sphere, at) => ({
        ...sphere,
        radius: sphere.radius ?? DEFAULT_SPHERE.radius,
        id: first + at,
      }));
      const pieces = asPieces(states ?? []);
      for (const piece of pieces) piece.isLoose = command.onlyWhereFree || pieces.length === 1;
      return { pieces, pistons };
    });
    // Room is found before the spheres are added, since a search among thousands on one spot is slow.
    if (!last.command.isExact) findRoomAsInRun(setup, batches, idsAdded(setup, last.command).walls);
    const places = new Map(batches.flatMap(({ pieces }) => pieces.flatMap(placesOf)));
    for (const { command, first, end } of additions) {
      if (end === first) continue;
      skipIds(setup, 'spheres', first);
      const placed = command.parts.spheres?.map((sphere, at) => ({ ...sphere, ...places.get(first + at) }));
      addAsGiven(setup, { ...command, parts: { spheres: placed } });
    }
    last.attach(setup);
  };
}

function carrySet(command: SetFields, run: World): Rebuild {
  const { kind, ids, changes } = command;
  if (kind !== 'spheres') {
    const model = modelOf(kind);
    const outcomes = groupBy(model.read(run, ids), (part) => model.outcome?.(part, changes) ?? changes);
    const edits = Array.from(outcomes, ([outcome, parts]) => ({
      ...command,
      ids: idsOf(parts),
      changes: outcome,
    }));
    return (setup) => sweeping(setup, edits);
  }
  // A sphere that is made a peg stays where it was pinned, and not where it started.
  const pinned = 'fixed' in changes && changes.fixed ? spheres.read(run, ids) : [];
  return (setup) => {
    const edit = { ...command, ids: spheres.present(setup, ids) };
    const grown = growing(setup, edit);
    if (pinned.length > 0) copyPlaces(setup, pinned);
    setAsGiven(setup, edit);
    settle(setup, crowdedByGrowth(setup, grown));
  };
}

/** The pegs that these spheres are stuck to in the run, and that go wherever the spheres are taken. */
export function pegsWith(run: World, ids: readonly number[]): SphereState[] {
  const given = new Set(ids);
  return withClusters(run, ids).filter(({ id, fixed }) => fixed && !given.has(id));
}

/** A coordinate that was not given stays the set-up's own, so that a new aim keeps its run-up. */
function carryPlace({ id, changes }: Place, run: World): Rebuild {
  const { x, y } = run.get(id);
  const isWhole = changes.x !== undefined && changes.y !== undefined;
  const pistons = isWhole ? shutPistons(run) : [];
  const pegs = pegsWith(run, [id]);
  return (setup) => {
    for (const own of spheres.read(setup, [id])) {
      const to = isWhole ? { x, y } : { x: changes.x ?? own.x, y: changes.y ?? own.y };
      settleAsInRun(setup, { pieces: [loosePiece(setup, id, to)], pistons });
    }
    for (const peg of pegs)
      if (setup.has(peg.id)) putPieces(setup, [loosePiece(setup, peg.id, { x: peg.x, y: peg.y })]);
  };
}

/**
 * Pegs and the parts that are no spheres end up where they were put, and so does a lone sphere or cluster. The spheres of a group keep
 * the pattern that they start in, and shift by as much as the group did.
 */
function carryMove({ selection, by }: Move, run: World): Rebuild {
  const runPieces = piecesOf(run, selection.spheres);
  const others = listedMoves(run, selection, ZERO);
  const companions = new Set(selection.walls);
  const otherWalls = (world: World): Barriers =>
    new Barriers(world.walls().filter(({ id }) => !companions.has(id)));
  const inRun = otherWalls(run);
  const isLone = runPieces.length === 1 && others.length === 0;
  // A sphere that was lifted over a wall was meant to be beyond it.
  const putPlaces = new Map(
    runPieces
      .filter(({ to }) => isLone || inRun.isCrossed(minus(to, by), to))
      .flatMap(({ members }) => members.map(({ id, x, y }) => [id, { x, y }] as const)),
  );
  // The spheres that pockets have taken could not be selected, but belong to "everything".
  const isEverything =
    others.length > 0 &&
    KINDS.every(
      (kind) => modelOf(kind).present(run, selection[kind]).length === modelOf(kind).ids(run).length,
    );
  const runPistons = shutPistons(run);
  const ids = [...selection.spheres, ...idsOf(pegsWith(run, selection.spheres))];

  return (setup) => {
    const { table } = readSettings(setup);
    const pieces = piecesOf(setup, isEverything ? spheres.ids(setup) : ids);
    const [barriers, ownPistons] = [otherWalls(setup), shutPistons(setup)];
    const [put, shifted]: Piece[][] = [[], []];
    for (const piece of pieces) {
      const place = putPlaces.get(piece.members[0].id);
      const goal = movedPoint(piece.to, by, table);
      piece.to = place ?? (isPinned(piece) ? goal : barriers.walk(piece.to, goal));
      // A piece that was stopped short may have run into the others.
      piece.isLoose = place !== undefined || piece.to !== goal;
      (place ? put : shifted).push(piece);
    }
    sweeping(setup, others, pieces);
    keepSides(setup, shifted, ownPistons, ({ members }) => members[0]);
    settle(setup, shifted, selection.walls);
    settleAsInRun(setup, { pieces: put, pistons: runPistons }, selection.walls);
  };
}

/** The cluster lies where it was made: drawn together from their starts, its spheres could pass through walls. */
function carryStick({ ids }: Stick, run: World): Rebuild {
  const members = withClusters(run, ids);
  const pistons = shutPistons(run);
  return (setup) => {
    const own = spheres.present(setup, idsOf(members));
    setSpheres(setup, own, { cluster: null });
    copyPlaces(setup, members);
    bond(setup, own);
    settleAsInRun(setup, { pieces: piecesOf(setup, own), pistons });
  };
}

function carryUnlinked(command: Command, run: World): Rebuild {
  switch (command.type) {
    case 'set':
      return carrySet(command, run);
    case 'place':
      return carryPlace(command, run);
    case 'move':
      return carryMove(command, run);
    case 'stick':
      return carryStick(command, run);
    case 'remove':
      return (setup) => remove(setup, { ...command, isExact: false });
    default:
      return (setup) => applyCommand(setup, command);
  }
}

/** Whether a person's command may have put the spheres that it names somewhere else, in the run or in the set-up. */
function displaces(command: Command): boolean {
  if (command.type !== 'set') return ['place', 'move', 'stick'].includes(command.type);
  return !command.isExact && ('fixed' in command.changes || 'radius' in command.changes);
}

/** Call it straight after a command other than `add` has been done to the run's world. */
export function carryOver(command: Command, run: World): Rebuild {
  const rebuild = carryUnlinked(command, run);
  if (!displaces(command)) return rebuild;
  const pose = carryPose(run, partsNamed(command).spheres);
  return (setup) => {
    rebuild(setup);
    pose(setup);
  };
}
