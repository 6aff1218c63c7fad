import { setPart } from '../../document/commands/part-commands.ts';
import { stepped } from '../../document/placing/points.ts';
import { fromPolar, toPolar } from '../../formats/polar.ts';
import { chordOf, isGate, isPiston, middleOf } from '../../scene/parts.ts';
import type { Table, Vector, Wall, WallState } from '../../scene/types.ts';
import { distance, dot, minus } from '../../scene/vector.ts';
import { distanceToBar } from '../../view/walls/bars.ts';
import type { Look, Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import { ontoTable } from '../input/snapping.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { select } from '../state/selection.ts';
import { describePlace, formatAmount, formatAngle, formatNumber, formatPolar } from '../text/format.ts';
import {
  ANGLE_STEP,
  CLAIM,
  type Handle,
  type PartKind,
  type Reshaping,
  SMALLEST_DRAWN,
  saySelected,
  touchTest,
} from './part-kind.ts';
import {
  bulgeToward,
  type Curve,
  ENDS,
  type End,
  endOf,
  footOn,
  lengthOf,
  lineBetween,
  outlineOf,
  pointAlong,
  shiftedLine,
  tidy,
} from './wall-shapes.ts';

/** CSS pixels from a wall's face within which it draws another wall's end to its middle line. */
const SIDE_REACH = 7;
/** CSS pixels from its chord within which a bent wall springs straight. */
const STRAIGHT_WITHIN = 5;
/** Ends that are nearer than this share of a wall's length are one joint. */
const JOINED_WITHIN = 1e-9;

/** What a wall's end may come to rest on. */
interface Surroundings {
  table: Table;
  walls: readonly WallState[];
}

export function surroundingsIn({ state, view }: Editor): Surroundings {
  return { table: view.table, walls: state.current.walls };
}

/** "5 m at 30°", or for an arc its length and the angle that it turns through. */
export function measureWall(wall: Curve): string {
  if (wall.bulge === 0 || chordOf(wall) === 0)
    return formatPolar({ x: wall.x2 - wall.x1, y: wall.y2 - wall.y1 }, 'm');
  const turn = (4 * Math.atan(Math.abs(wall.bulge)) * 180) / Math.PI;
  return `${formatNumber(lengthOf(wall))} m, turning ${formatAngle(Math.round(turn))}`;
}

export function drawWall(sketch: Sketch, wall: Curve & Pick<Wall, 'thickness'>, look: Look = 'body'): void {
  sketch.shape(outlineOf(wall, wall.thickness), look);
}

/** The point nearest to `to` that lies in a round direction from `from`, cut short at the rails. */
function atRoundAngle(from: Vector, to: Vector, table: Table): Vector {
  const { size, angle } = toPolar(minus(to, from));
  const way = fromPolar({ size: 1, angle: ANGLE_STEP * Math.round(angle / ANGLE_STEP) });
  const toRail = (axis: keyof Vector, side: number): number =>
    way[axis] === 0 ? size : (side / 2 - Math.sign(way[axis]) * from[axis]) / Math.abs(way[axis]);
  const length = Math.min(dot(minus(to, from), way), toRail('x', table.width), toRail('y', table.height));
  return ontoTable({ x: tidy(from.x + length * way.x), y: tidy(from.y + length * way.y) }, table);
}

/** Where a wall's end goes: the snapped point, or the side of a wall near it. `from` is its other end, if it has one. */
export function placeEnd(point: ToolPoint, { table, walls }: Surroundings, from?: Vector): Vector {
  let place = { x: point.x, y: point.y };
  if (point.isOnWallEnd) return place;
  if (point.shift && from) return atRoundAngle(from, point, table);
  if (point.alt || point.input === 'keys') return place;
  let least = SIDE_REACH * point.metresPerPixel;
  for (const wall of walls) {
    const foot = isPiston(wall) ? null : footOn(wall, point);
    const gap = foot ? distance(foot, point) - wall.thickness / 2 : least;
    if (foot && gap < least) [place, least] = [ontoTable(foot, table), gap];
  }
  return place;
}

/** The first of the changed walls is the one that is measured, unless `text` is given. */
function reshaping(edits: [WallState, Partial<Curve>][], at: Vector, text?: string): Reshaping {
  const changed = edits.map(([wall, changes]) => ({ ...wall, ...changes }));
  return {
    commands: edits.map(([{ id }, changes]) => setPart('walls', id, changes)),
    draw(sketch) {
      for (const wall of changed) drawWall(sketch, wall);
    },
    text: text ?? measureWall(changed[0]),
    at,
  };
}

/** The walls that meet at this end come along, so that a chain stays tight. */
export function endHandle(wall: WallState, end: End, { table, walls }: Surroundings): Handle {
  const at = endOf(wall, end);
  const isThere = (other: WallState, its: End): boolean =>
    distance(endOf(other, its), at) <= JOINED_WITHIN * chordOf(wall);
  const mayJoin = (other: WallState): boolean => other.id !== wall.id && !isPiston(other) && !isPiston(wall);
  const moves = [wall, ...walls.filter((other) => mayJoin(other) && ENDS.some((its) => isThere(other, its)))];
  return {
    at,
    hint: 'Drag to move this end; Shift keeps to round angles',
    moves,
    pull(point) {
      const others = walls.filter(({ id }) => !moves.some((moved) => moved.id === id));
      const to = placeEnd(point, { table, walls: others }, endOf(wall, end === 1 ? 2 : 1));
      const edits = moves.map((each): [WallState, Partial<Curve>] => [
        each,
        isThere(each, 1) ? { x1: to.x, y1: to.y } : { x2: to.x, y2: to.y },
      ]);
      const shortest = SMALLEST_DRAWN * point.metresPerPixel;
      return edits.some(([each, changes]) => chordOf({ ...each, ...changes }) < shortest)
        ? null
        : reshaping(edits, to);
    },
  };
}

/** The handle that bends a wall. A piston is always straight, and has no such handle. */
export function bendHandles(wall: WallState): Handle[] {
  if (isPiston(wall)) return [];
  const pull = (to: ToolPoint): Reshaping => {
    const slack = to.input === 'keys' ? JOINED_WITHIN : STRAIGHT_WITHIN * to.metresPerPixel;
    const bulge = bulgeToward(wall, to, slack);
    return reshaping([[wall, { bulge }]], pointAlong({ ...wall, bulge }, 0.5));
  };
  return [{ at: pointAlong(wall, 0.5), hint: 'Pull to bend the wall', moves: [wall], pull }];
}

export function bodyHandle(wall: WallState, table: Table): Handle {
  return {
    at: pointAlong(wall, 0.5),
    hint: 'Drag to move the wall',
    moves: [wall],
    covers: (point) =>
      !point.isOnWallEnd && footOn(wall, point.raw) !== null && point.pick('walls')?.id === wall.id,
    pull(to, from) {
      const line = shiftedLine(wall, minus(to, from), table);
      const by = [line.x1 - wall.x1, line.y1 - wall.y1].map((metres) => formatNumber(tidy(metres)));
      return reshaping([[wall, line]], to, `By ${by.join(', ')} m`);
    },
  };
}

/** Whether the hand can do more with a wall than select it. */
export function isWorkedByHand(wall: WallState): boolean {
  return isGate(wall) || isPiston(wall);
}

/** What the page calls a wall. */
export function wallNoun(wall: Wall): 'Piston' | 'Gate' | 'Wall' {
  if (isPiston(wall)) return 'Piston';
  return isGate(wall) ? 'Gate' : 'Wall';
}

/** Opens or shuts a gate, for this run alone. */
export async function swingGate({ scenes }: Pick<Editor, 'scenes'>, { id }: WallState): Promise<void> {
  await scenes.edit([{ type: 'swingGate', id }]);
}

/** What a click of the hand does: it opens or shuts a gate, and selects any other wall. */
export async function clickWall(editor: Pick<Editor, 'state' | 'scenes'>, wall: WallState): Promise<void> {
  if (isGate(wall)) await swingGate(editor, wall);
  else select(editor.state, 'walls', wall.id);
}

export const WALLS: PartKind<'walls'> = {
  hit(point) {
    const wall = point.pick('walls');
    return wall && { id: wall.id, claim: wall.onHandle ? CLAIM.overhead : CLAIM.line, isEasyToDrag: true };
  },

  // A box takes the walls that are wholly in it.
  boxed: ({ walls }, holds) =>
    walls.all.filter(({ wall }) => outlineOf(wall, 0).every(holds)).map(({ wall }) => wall.id),

  swept({ walls }, sweep) {
    const touches = touchTest(sweep);
    return walls.all
      .filter(({ bars }) => bars.some((bar) => touches((point) => distanceToBar(bar, point))))
      .map(({ wall }) => wall.id);
  },

  outline(sketch, { walls }, id, by, look) {
    const wall = walls.wall(id);
    if (!wall) return;
    const [from, to] = ENDS.map((end) => stepped(endOf(wall, end), by, 1));
    drawWall(sketch, { ...wall, ...lineBetween(from, to) }, look);
  },

  handles(editor, id) {
    const wall = editor.view.walls.wall(id);
    return wall
      ? [...ENDS.map((end) => endHandle(wall, end, surroundingsIn(editor))), ...bendHandles(wall)]
      : [];
  },

  announce(wall) {
    const facts = [
      ...(isGate(wall) ? [wall.open ? 'open' : 'shut'] : []),
      ...(isPiston(wall) ? [wall.fixed ? 'locked' : 'free', formatAmount(wall.mass, 'kilogram')] : []),
    ];
    return `${saySelected(wallNoun(wall), wall, facts)} ${describePlace(middleOf(wall))}`;
  },
};
