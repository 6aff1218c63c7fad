import { nextIds, skipIds } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import type { Kind } from '../../scene/kinds.ts';
import { DEFAULT_SPHERE } from '../../scene/spheres.ts';
import type { WallState } from '../../scene/types.ts';
import type { Add } from '../commands/part-commands.ts';
import { addAsGiven, addPart, idsAdded } from '../commands/part-commands.ts';
import { modelOf } from '../parts/index.ts';
import { ATTACHED_KINDS } from '../parts/references.ts';
import { asPieces, placesOf } from '../placing/room.ts';
import { carryNewLinks } from './carry-links.ts';
import { findRoomAsInRun, hasSpheresOf, type Rebuild, shutPistons } from './carry-room.ts';

// How parts that are added after play reach the set-up.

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
