import type { Command } from '../../document/commands/commands.ts';
import { setPart } from '../../document/commands/part-commands.ts';
import { chordOf, isPiston, reachOf } from '../../scene/parts.ts';
import type { Table, Vector, WallState, ZoneState } from '../../scene/types.ts';
import { ontoTable } from '../input/snapping.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { formatNumber, roundUp } from '../text/format.ts';
import { formatPolar, fromPolar, toPolar } from '../text/polar.ts';
import { measureWall, measureZone, type Preview } from './previews.ts';
import { ANGLE_STEP, placeEnd, SMALLEST_DRAWN } from './wall-ends.ts';
import {
  bulgeToward,
  distanceBetween,
  ENDS,
  type End,
  endOf,
  footOn,
  pointAlong,
  shiftedLine,
  tidy,
} from './wall-shapes.ts';
import { type Outline, pointAt, resized } from './zone-shapes.ts';

/** CSS pixels from its chord within which a bent wall springs straight. */
const STRAIGHT_WITHIN = 5;
/** CSS pixels from a source's edge to the handle for its velocity, at rest. */
const ARROW_CLEARANCE = 34;
/** The share of the table's shorter side that a source's arrow is long at most. */
const LONGEST_ARROW = 0.25;
/** Ends that are nearer than this share of a wall's length are one joint. */
const JOINED_WITHIN = 1e-9;

/** What pulling a handle would do. */
export interface Reshaping extends Preview {
  commands: Command[];
}

/** A place at which a wall or a zone can be taken hold of. */
export interface Handle {
  at: Vector;
  /** What a drag does there. */
  hint: string;
  /** Where the arrow begins that it is the tip of. */
  tail?: Vector;
  /** For one with no dot: whether a point is on it. */
  covers?(point: ToolPoint): boolean;
  /** The walls that it moves, whose ends nothing snaps to. */
  moves?: readonly WallState[];
  /** Null where nothing would be left. Without it, a drag from the handle is the tool's own. */
  pull?(to: ToolPoint, from: ToolPoint): Reshaping | null;
}

export interface Layout {
  table: Table;
  walls: readonly WallState[];
}

export function isTooThin(zone: Outline, { metresPerPixel }: ToolPoint): boolean {
  const { x, y } = reachOf(zone);
  return 2 * Math.min(x, y) < SMALLEST_DRAWN * metresPerPixel;
}

/** The walls that meet there come along, so that a chain stays tight. */
export function endHandle(wall: WallState, end: End, { table, walls }: Layout): Handle {
  const at = endOf(wall, end);
  const isThere = (other: WallState, its: End): boolean =>
    distanceBetween(endOf(other, its), at) <= JOINED_WITHIN * chordOf(wall);
  const mayJoin = (other: WallState): boolean => other.id !== wall.id && !isPiston(other) && !isPiston(wall);
  const moves = [wall, ...walls.filter((other) => mayJoin(other) && ENDS.some((its) => isThere(other, its)))];
  return {
    at,
    hint: 'Drag to move this end; Shift keeps to round angles',
    moves,
    pull(point) {
      const others = walls.filter(({ id }) => !moves.some((moved) => moved.id === id));
      const to = placeEnd(point, { table, walls: others }, endOf(wall, end === 1 ? 2 : 1));
      const changes = moves.map((each) =>
        isThere(each, 1) ? { x1: to.x, y1: to.y } : { x2: to.x, y2: to.y },
      );
      const moved = moves.map((each, index) => ({ ...each, ...changes[index] }));
      if (moved.some((each) => chordOf(each) < SMALLEST_DRAWN * point.metresPerPixel)) return null;
      const commands = moves.map(({ id }, index): Command => setPart('walls', id, changes[index]));
      return { commands, walls: moved, text: measureWall(moved[0]), at: to };
    },
  };
}

/** None for a piston, which is straight. */
export function bendHandles(wall: WallState): Handle[] {
  const pull = (to: ToolPoint): Reshaping => {
    const slack = to.input === 'keys' ? JOINED_WITHIN : STRAIGHT_WITHIN * to.metresPerPixel;
    const changes = { bulge: bulgeToward(wall, to, slack) };
    const bent = { ...wall, ...changes };
    const commands: Command[] = [setPart('walls', wall.id, changes)];
    return { commands, walls: [bent], text: measureWall(bent), at: pointAlong(bent, 0.5) };
  };
  return isPiston(wall)
    ? []
    : [{ at: pointAlong(wall, 0.5), hint: 'Pull to bend the wall', moves: [wall], pull }];
}

function describeMove({ x, y }: Vector): string {
  return `By ${formatNumber(tidy(x))}, ${formatNumber(tidy(y))} m`;
}

export function bodyHandle(wall: WallState, table: Table): Handle {
  return {
    at: pointAlong(wall, 0.5),
    hint: 'Drag to move the wall',
    moves: [wall],
    covers: (point) => !point.isOnWallEnd && footOn(wall, point.raw) !== null && point.wall()?.id === wall.id,
    pull(to, from) {
      const changes = shiftedLine(wall, { x: to.x - from.x, y: to.y - from.y }, table);
      const text = describeMove({ x: changes.x1 - wall.x1, y: changes.y1 - wall.y1 });
      return {
        commands: [setPart('walls', wall.id, changes)],
        walls: [{ ...wall, ...changes }],
        text,
        at: to,
      };
    },
  };
}

/** Its arrow is as long as the speed, plus a stub that keeps the handle clear of the others. */
function velocityHandles(zone: ZoneState, table: Table, metresPerPixel: number): Handle[] {
  if (!zone.sphere) return [];
  const { size, angle } = toPolar({ x: zone.sphere.vx, y: zone.sphere.vy });
  const reach = reachOf(zone);
  const stub = Math.min(reach.x, reach.y) + ARROW_CLEARANCE * metresPerPixel;
  const speedPerMetre = roundUp(Math.max(1, size / (LONGEST_ARROW * Math.min(table.width, table.height))));
  const tipOf = (speed: number, angle: number): Vector => {
    const { x, y } = fromPolar({ size: stub + speed / speedPerMetre, angle });
    return { x: zone.x + x, y: zone.y + y };
  };
  const pull = ({ raw, shift }: ToolPoint): Reshaping => {
    const pulled = toPolar({ x: raw.x - zone.x, y: raw.y - zone.y });
    const speed = Number((Math.max(0, pulled.size - stub) * speedPerMetre).toPrecision(2));
    const step = shift ? ANGLE_STEP : 1;
    const heading = step * Math.round(pulled.angle / step);
    const velocity = fromPolar({ size: speed, angle: heading });
    const changes = { sphere: { vx: velocity.x, vy: velocity.y } };
    const at = tipOf(speed, heading);
    return {
      commands: [setPart('zones', zone.id, changes)],
      arrow: [zone, at],
      text: formatPolar(velocity),
      at,
    };
  };
  return [{ at: tipOf(size, angle), tail: zone, hint: 'Drag to set the velocity of its spheres', pull }];
}

/** `sides` are those that resize it, from `EDGES` and `CORNERS`. */
export function zoneHandles(
  zone: ZoneState,
  sides: readonly Vector[],
  table: Table,
  metresPerPixel: number,
): Handle[] {
  const reshaping = (changes: Outline, text: string, at: Vector): Reshaping => ({
    commands: [setPart('zones', zone.id, changes)],
    zone: { ...zone, ...changes },
    text,
    at,
  });
  const move: Handle = {
    at: zone,
    hint: 'Drag to move the zone',
    pull: ({ x, y }) => reshaping({ x, y }, `At ${formatNumber(x)}, ${formatNumber(y)} m`, { x, y }),
  };
  const resize = (side: Vector): Handle => ({
    // A zone may reach over the rails, where its handle could be out of sight.
    at: ontoTable(pointAt(zone, side), table),
    hint: 'Drag to resize the zone',
    pull(to) {
      const outline = resized(zone, side, to);
      return isTooThin(outline, to) ? null : reshaping(outline, measureZone(outline), to);
    },
  });
  const onOutline = sides.filter(({ x, y }) => zone.radius === undefined || x * y === 0);
  return [move, ...onOutline.map(resize), ...velocityHandles(zone, table, metresPerPixel)];
}
