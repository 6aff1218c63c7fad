import {
  addSpheres,
  hasSphere,
  moveSpheres,
  nextSphereId,
  readSettings,
  readWall,
  removeSpheres,
  setSpheres,
} from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { isPiston, middleOf } from '../../scene/parts.ts';
import { check, vectorSchema } from '../../scene/schema.ts';
import { validateSphere } from '../../scene/spheres.ts';
import type { SphereChanges, SphereInput, Table, Vector, Wall } from '../../scene/types.ts';
import { keepOnTable, stepped } from './gestures.ts';
import { makeRoom, movesToRoom, type RoomOptions, shifted } from './placing.ts';
import type { Selection } from './selection.ts';
import { stick } from './sticking.ts';

/**
 * The commands for many things at once. They pass over an id that is not on the table: a pocket may have taken
 * its sphere meanwhile, and the set-up lacks those that sources made.
 */
export type GroupCommand =
  /**
   * Each goes to the nearest room. With `onlyWhereFree`, one with none at its place is left out.
   * Their ids follow on from the one returned.
   */
  | ({ type: 'addMany'; spheres: SphereInput[]; onlyWhereFree?: boolean } & RoomOptions)
  /** `places` has an x and a y for each, where it is put first. */
  | { type: 'setMany'; ids: readonly number[]; changes: SphereChanges; places?: (Vector | null)[] }
  | { type: 'removeMany'; ids: readonly number[] }
  /** All go the same way, with their clusters, and as far as all stay on the table. */
  | { type: 'moveMany'; selection: Selection; by: Vector }
  | ({ type: 'makeRoom'; ids: readonly number[] } & RoomOptions)
  | { type: 'stick'; ids: readonly number[] };

export const GROUP_COMMANDS = ['addMany', 'setMany', 'removeMany', 'moveMany', 'makeRoom', 'stick'] as const;

export function isGroupCommand(command: { type: string }): command is GroupCommand {
  return GROUP_COMMANDS.some((type) => type === command.type);
}

/** The points of a wall that must be on the table. */
export function anchorsOf(wall: Wall): Vector[] {
  const { x1, y1, x2, y2 } = wall;
  return isPiston(wall)
    ? [middleOf(wall)]
    : [
        { x: x1, y: y1 },
        { x: x2, y: y2 },
      ];
}

/** The part of a move that keeps all the points on the table. */
export function limitMove(points: readonly Vector[], by: Vector, { width, height }: Table): Vector {
  const along = (axis: keyof Vector, size: number): number => {
    const side = Math.sign(by[axis]);
    const room = points.reduce(
      (least, point) => Math.min(least, size / 2 - side * point[axis]),
      side * by[axis],
    );
    return side * Math.max(room, 0) + 0;
  };
  return { x: along('x', width), y: along('y', height) };
}

/** Rounding cannot take the point off the table. */
export function movedPoint(point: Vector, by: Vector, table: Table): Vector {
  return keepOnTable(stepped(point, by, 1), { radius: 0, fixed: true }, table);
}

export function movedEnds(wall: Wall, by: Vector, table: Table): Pick<Wall, 'x1' | 'y1' | 'x2' | 'y2'> {
  const move = (x: number, y: number): Vector =>
    isPiston(wall) ? stepped({ x, y }, by, 1) : movedPoint({ x, y }, by, table);
  const [first, second] = [move(wall.x1, wall.y1), move(wall.x2, wall.y2)];
  return { x1: first.x, y1: first.y, x2: second.x, y2: second.y };
}

function present(world: World, ids: readonly number[]): number[] {
  return ids.filter((id) => hasSphere(world, id));
}

function moveMany(world: World, selection: Selection, wanted: Vector): void {
  const { table } = readSettings(world);
  const walls = selection.walls.flatMap((id) => readWall(world, id) ?? []);
  const zones = world.zones().filter(({ id }) => selection.zones.includes(id));
  const allowed = limitMove([...walls.flatMap(anchorsOf), ...zones], wanted, table);
  const by = moveSpheres(world, present(world, selection.spheres), allowed.x, allowed.y);
  for (const wall of walls) world.setWall(wall.id, movedEnds(wall, by, table));
  for (const zone of zones) world.setZone(zone.id, movedPoint(zone, by, table));
}

function addMany(world: World, inputs: SphereInput[], options: RoomOptions): number {
  const { table } = readSettings(world);
  const spheres = inputs.map((input, index) => validateSphere(input, table, `spheres[${index}]`));
  for (const { piece, by } of movesToRoom(world, spheres, options))
    for (const member of piece) Object.assign(member, shifted(member, by));
  const first = nextSphereId(world);
  addSpheres(world, spheres);
  return first;
}

function putAt(world: World, ids: readonly number[], places: (Vector | null)[]): void {
  const moves = ids.flatMap((id, at) => {
    const to = places[at];
    if (!to || !hasSphere(world, id)) return [];
    const { x, y } = world.get(id);
    return x === to.x && y === to.y ? [] : { id, to };
  });
  // One by one, each would have its cluster formed anew.
  setSpheres(
    world,
    moves.map(({ id }) => id),
    { cluster: null },
  );
  for (const { id, to } of moves) world.set(id, to);
}

/** Returns the first new id after `addMany`. */
export function applyGroupCommand(world: World, command: GroupCommand): number | undefined {
  switch (command.type) {
    case 'addMany':
      return addMany(world, command.spheres, command);
    case 'setMany':
      if (command.places) putAt(world, command.ids, command.places);
      setSpheres(world, present(world, command.ids), command.changes);
      break;
    case 'removeMany':
      removeSpheres(world, present(world, command.ids));
      break;
    case 'moveMany':
      moveMany(world, command.selection, check(vectorSchema, command.by, 'by'));
      break;
    case 'makeRoom':
      makeRoom(world, command.ids, command);
      break;
    case 'stick':
      stick(world, command.ids);
      break;
  }
  return undefined;
}

/** The command as the set-up takes it, once it has been done to the running world. */
export function groupCommandForSetup(command: GroupCommand, world: World): GroupCommand {
  // What the run had room for is never left out of the set-up for want of it.
  if (command.type === 'addMany' || command.type === 'makeRoom') return { ...command, anyway: true };
  if (command.type !== 'setMany' || !command.changes.fixed) return command;
  // Spheres that are made pegs stay where they were pinned, and not where they started.
  const placeOf = ({ x, y }: Vector): Vector => ({ x, y });
  return {
    ...command,
    places: command.ids.map((id) => (hasSphere(world, id) ? placeOf(world.get(id)) : null)),
  };
}
