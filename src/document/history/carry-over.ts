import { readSettings, setSpheres } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { KINDS, type Kind } from '../../scene/kinds.ts';
import { groupBy } from '../../scene/lists.ts';
import type { SphereState } from '../../scene/types.ts';
import { minus, ZERO } from '../../scene/vector.ts';
import { applyCommand, type Command, partsNamed } from '../commands/commands.ts';
import type { Move, Place, SetFields } from '../commands/part-commands.ts';
import { crowdedByGrowth, growing, listedMoves, remove, setAsGiven } from '../commands/part-commands.ts';
import type { Stick } from '../commands/sticking.ts';
import { modelOf, withTheirSpheres } from '../parts/index.ts';
import { SHAPING } from '../parts/links.ts';
import { bringLinksAlong, fitLinksWithin } from '../placing/linked.ts';
import { movedPoint } from '../placing/points.ts';
import {
  bond,
  idsOf,
  isPinned,
  loosePiece,
  membersOf,
  type Piece,
  piecesOf,
  putPieces,
  withClusters,
} from '../placing/room.ts';
import { Barriers } from '../placing/sides.ts';
import { carryPose, copyPose } from './carry-links.ts';
import { keepSides, type Rebuild, settle, settleAsInRun, shutPistons, sweeping } from './carry-room.ts';

// How an edit that is made after play reaches the set-up, where things stand elsewhere. The edit is not worked out
// again there: its outcome is noted, and the set-up's spheres find room around that, on their own side of the walls.

const spheres = modelOf('spheres');

/** The fields whose change can move a linked sphere. */
const DISPLACING: Partial<Record<Kind, string[]>> = { spheres: ['fixed', 'radius'], links: SHAPING };

/** Puts each sphere at the very place that it has in the run, out of any cluster that it must leave for that. */
function copyPlaces(setup: World, inRun: SphereState[]): void {
  const moving = inRun.filter(({ id, x, y }) =>
    spheres.read(setup, [id]).some((own) => own.x !== x || own.y !== y),
  );
  // Spheres that left a cluster one by one would each have it formed anew.
  setSpheres(setup, idsOf(moving), { cluster: null });
  for (const { id, x, y } of moving) setup.set(id, { x, y });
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
    const crowded = crowdedByGrowth(setup, grown);
    settle(setup, crowded);
    bringLinksAlong(setup, idsOf(membersOf(crowded)));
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
 * Pegs and the parts that are no spheres end up where they were put, and so does a lone sphere or cluster. The spheres
 * of a group keep the pattern that they start in, and shift by as much as the group did.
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
    fitLinksWithin(setup, own);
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

/** The spheres that a person's command may have put somewhere else, in the run or in the set-up. */
function displacedBy(command: Command, run: World): readonly number[] {
  const displaces =
    command.type === 'set'
      ? !command.isExact && DISPLACING[command.kind]?.some((name) => name in command.changes)
      : ['place', 'move', 'stick'].includes(command.type);
  return displaces ? withTheirSpheres(run, partsNamed(command)).spheres : [];
}

function inTurn(first: Rebuild, second: Rebuild): Rebuild {
  return (setup) => {
    first(setup);
    second(setup);
  };
}

/** Call it straight after a command other than `add` has been done to the run's world. */
export function carryOver(command: Command, run: World): Rebuild {
  const [rebuild, ids] = [carryUnlinked(command, run), displacedBy(command, run)];
  return ids.length > 0 ? inTurn(rebuild, carryPose(run, ids)) : rebuild;
}

/**
 * Likewise before any play, for a command that takes the place of the one before it. Where linked spheres end up
 * depends on the way that they went, so they are put as the run has them.
 */
export function carryInstead(command: Command, run: World): Rebuild {
  const [rebuild, ids] = [(setup: World): void => applyCommand(setup, command), displacedBy(command, run)];
  return ids.length > 0 ? inTurn(rebuild, copyPose(run, ids)) : rebuild;
}
