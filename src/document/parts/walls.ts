import { readWall } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { CaromError, describeValue } from '../../scene/error.ts';
import { isPiston, middleOf } from '../../scene/parts.ts';
import type { Vector, Wall, WallChanges, WallState } from '../../scene/types.ts';
import { ZERO } from '../../scene/vector.ts';
import { movedPoint, stepped } from '../placing/points.ts';
import type { PartModel } from './model.ts';

const ENDS = ['x1', 'y1', 'x2', 'y2'] as const;
export type Ends = Pick<Wall, (typeof ENDS)[number]>;

export function wallOf(world: World, id: number): WallState {
  const wall = readWall(world, id);
  if (!wall) throw new CaromError(`id must be that of a wall on the table, got ${describeValue(id)}`);
  return wall;
}

/** A wall's ends, shifted by so much. */
export function endsOf({ x1, y1, x2, y2 }: Wall, by: Vector = ZERO): Ends {
  return { x1: x1 + by.x, y1: y1 + by.y, x2: x2 + by.x, y2: y2 + by.y };
}

export function hasSameEnds(first: Ends, second: Ends): boolean {
  return ENDS.every((end) => first[end] === second[end]);
}

/** A gate that is shut stays a gate to the hand and the eye, and a piston that is locked stays a piston. */
function keepingRole(wall: WallState, changes: WallChanges): WallChanges {
  if (changes?.role !== undefined) return changes;
  if (changes?.fixed === true && !wall.fixed) return { ...changes, role: 'piston' };
  if (changes?.open === false && wall.open && !isPiston(wall)) return { ...changes, role: 'gate' };
  return changes;
}

export const walls: PartModel<'walls'> = {
  ids: (world) => world.walls().map(({ id }) => id),
  present: (world, ids) => ids.filter((id) => readWall(world, id)),
  read: (world, ids) => ids.flatMap((id) => readWall(world, id) ?? []),
  set(world, ids, changes) {
    for (const id of ids) world.setWall(id, keepingRole(wallOf(world, id), changes));
  },
  // A slanted piston may carry its ends off the table.
  extents: (wall) =>
    isPiston(wall)
      ? [middleOf(wall)]
      : [
          { x: wall.x1, y: wall.y1 },
          { x: wall.x2, y: wall.y2 },
        ],
  moved(wall, by, table) {
    const move = (x: number, y: number): Vector =>
      isPiston(wall) ? stepped({ x, y }, by, 1) : movedPoint({ x, y }, by, table);
    const [first, second] = [move(wall.x1, wall.y1), move(wall.x2, wall.y2)];
    return { x1: first.x, y1: first.y, x2: second.x, y2: second.y };
  },
  asNew: ({ id, impulse, ...wall }) => wall,
  outcome(wall, changes) {
    const changesRole = 'open' in changes || 'fixed' in changes;
    // One end alone would skew a piston that has slid, and one that becomes a plain wall stays where it has slid to.
    const isPlaced = ENDS.some((end) => end in changes) || ('role' in changes && !isPiston(wall));
    return { ...changes, ...(isPlaced && endsOf(wall)), ...(changesRole && { role: wall.role ?? null }) };
  },
};
