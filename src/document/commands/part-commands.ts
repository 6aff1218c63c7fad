import { readMotion, readSettings, readTraits, readWall } from '../../engine/readout.ts';
import { MOTION_STRIDE } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { CaromError, describeValue } from '../../scene/error.ts';
import { chordOf, isPiston, middleOf, normalOf } from '../../scene/parts.ts';
import { check, vectorSchema } from '../../scene/schema.ts';
import type { Vector, WallChanges, WallInput, WallState, ZoneChanges, ZoneInput } from '../../scene/types.ts';

/** The commands for walls and zones. Each `id` is a wall's or a zone's, as the type says. */
export type PartCommand =
  | { type: 'addWall'; wall: WallInput }
  /** Unless it `isLiteral`, the wall keeps its role. */
  | { type: 'setWall'; id: number; changes: WallChanges; isLiteral?: boolean }
  | { type: 'removeWall'; id: number }
  | { type: 'addZone'; zone: ZoneInput }
  | { type: 'setZone'; id: number; changes: ZoneChanges }
  | { type: 'removeZone'; id: number }
  /** Opens a gate that is shut, or shuts one that is open, for this run alone. */
  | { type: 'swingGate'; id: number }
  | { type: 'grabWall'; id: number }
  | { type: 'dragWall'; id: number; x: number; y: number }
  | { type: 'releaseWall'; id: number }
  /** Moves a piston's middle toward the point at once, for this run alone. It stops at the first sphere. */
  | { type: 'slideWall'; id: number; x: number; y: number };

/** The share of the table that a piston's middle is placed within, so that rounding cannot take it off. */
const WITHIN_TABLE = 1 - 1e-9;

export function wallOf(world: World, id: number): WallState {
  const wall = readWall(world, id);
  if (!wall) throw new CaromError(`id must be that of a wall on the table, got ${describeValue(id)}`);
  return wall;
}

/** A gate that is shut stays a gate to the hand and the eye, and a piston that is locked stays a piston. */
function keepingRole(wall: WallState, changes: WallChanges): WallChanges {
  if (changes?.role !== undefined) return changes;
  if (changes?.fixed === true && !wall.fixed) return { ...changes, role: 'piston' };
  if (changes?.open === false && wall.open && !isPiston(wall)) return { ...changes, role: 'gate' };
  return changes;
}

/** Metres that a piston can go along `way`, one of its two normals, before it touches a free sphere. */
function roomAhead(world: World, wall: WallState, way: Vector): number {
  const { fixed } = readTraits(world);
  const radii = world.radii();
  const motion = new Float64Array(radii.length * MOTION_STRIDE);
  readMotion(world, motion);
  const middle = middleOf(wall);
  const halfLength = chordOf(wall) / 2;
  let room = Number.POSITIVE_INFINITY;
  for (let index = 0; index < radii.length; index++) {
    const x = motion[index * MOTION_STRIDE] - middle.x;
    const y = motion[index * MOTION_STRIDE + 1] - middle.y;
    const ahead = x * way.x + y * way.y;
    const pastEnd = Math.max(0, Math.abs(x * way.y - y * way.x) - halfLength);
    const reach = radii[index] + wall.thickness / 2;
    if (fixed[index] || ahead <= 0 || pastEnd >= reach) continue;
    room = Math.min(room, ahead - Math.sqrt(reach * reach - pastEnd * pastEnd));
  }
  return room;
}

function slideWall(world: World, id: number, to: Vector): void {
  const wall = wallOf(world, id);
  const { width, height } = readSettings(world).table;
  const middle = middleOf(wall);
  const normal = normalOf(wall);
  const wanted = (to.x - middle.x) * normal.x + (to.y - middle.y) * normal.y;
  const way = { x: Math.sign(wanted) * normal.x, y: Math.sign(wanted) * normal.y };
  const toEdge = (axis: keyof Vector, size: number): number =>
    ((WITHIN_TABLE * size) / 2 - Math.sign(way[axis]) * middle[axis]) / Math.abs(way[axis]);
  const room = wall.open ? Number.POSITIVE_INFINITY : roomAhead(world, wall, way);
  const toStop = Math.min(toEdge('x', width), toEdge('y', height)) - wall.thickness / 2;
  const distance = Math.min(Math.abs(wanted), room, toStop);
  if (!(distance > 0)) return;
  const [dx, dy] = [distance * way.x, distance * way.y];
  world.setWall(id, { x1: wall.x1 + dx, y1: wall.y1 + dy, x2: wall.x2 + dx, y2: wall.y2 + dy });
}

/** Returns the new id after `addWall` and `addZone`. */
export function applyPartCommand(world: World, command: PartCommand): number | undefined {
  switch (command.type) {
    case 'addWall':
      return world.addWall(command.wall);
    case 'setWall': {
      const { id, changes, isLiteral } = command;
      world.setWall(id, isLiteral ? changes : keepingRole(wallOf(world, id), changes));
      break;
    }
    case 'removeWall':
      world.removeWall(command.id);
      break;
    case 'addZone':
      return world.addZone(command.zone);
    case 'setZone':
      world.setZone(command.id, command.changes);
      break;
    case 'removeZone':
      world.removeZone(command.id);
      break;
    case 'swingGate': {
      const wall = wallOf(world, command.id);
      world.setWall(wall.id, keepingRole(wall, { open: !wall.open }));
      break;
    }
    case 'grabWall':
      world.grabWall(command.id);
      break;
    case 'dragWall':
      world.dragWall(command.id, command.x, command.y);
      break;
    case 'releaseWall':
      world.releaseWall(command.id);
      break;
    case 'slideWall':
      slideWall(world, command.id, check(vectorSchema, { x: command.x, y: command.y }, ''));
      break;
  }
  return undefined;
}
