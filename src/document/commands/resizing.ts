import { readSettings, readTraits } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { LISTED_KINDS, type ListedKind } from '../../scene/kinds.ts';
import { isPiston, middleOf, normalOf } from '../../scene/parts.ts';
import { validateSettings } from '../../scene/settings.ts';
import type { SettingsChanges, Vector, WallState } from '../../scene/types.ts';
import { dot, minus, times } from '../../scene/vector.ts';
import { type Ends, endsOf, hasSameEnds } from '../parts/walls.ts';
import { setAsGiven, setPart } from './part-commands.ts';

// A table that shrinks crushes what is on it. One that grows again straight after puts it back.

/** The place of a part that has an `x` and a `y`, but for a sphere. */
type Point = Vector & { kind: ListedKind; id: number };

/** Where everything stood before the table began to shrink. */
export interface Layout {
  time: number;
  width: number;
  height: number;
  walls: WallState[];
  points: Point[];
  ids: Int32Array;
  /** The spheres' places, as x, y, x, y… */
  positions: Float64Array;
}

function pointsOf(world: World): Point[] {
  return LISTED_KINDS.flatMap((kind) =>
    world[kind]().flatMap((part) => {
      const { id, x, y } = part as Partial<Vector> & { id: number };
      return x === undefined || y === undefined ? [] : { kind, id, x, y };
    }),
  );
}

export function layoutOf(world: World): Layout {
  const { width, height } = readSettings(world).table;
  const [walls, points, ids, positions] = [world.walls(), pointsOf(world), world.ids(), world.positions()];
  return { time: world.time, width, height, walls, points, ids, positions };
}

/** −1 if the changes make a side shorter, else 1 if they make one longer, else 0. */
export function growthOf(world: World, changes: SettingsChanges): number {
  const { table } = readSettings(world);
  const { width = table.width, height = table.height } = changes?.table ?? {};
  if (width < table.width || height < table.height) return -1;
  return Number(width > table.width || height > table.height);
}

function putWallsBack(world: World, { walls, time }: Layout): void {
  const former = new Map(walls.map((wall) => [wall.id, wall]));
  for (const wall of world.walls()) {
    const was = former.get(wall.id);
    if (!was) continue;
    // A piston keeps the way that it has slid since.
    const normal = normalOf(was);
    const slid = isPiston(was) && world.time !== time ? dot(minus(middleOf(wall), middleOf(was)), normal) : 0;
    const ends = endsOf(was, times(normal, slid));
    if (!hasSameEnds(ends, wall) && (slid === 0 || isOnTable(world, ends))) world.setWall(wall.id, ends);
  }
}

function isOnTable(world: World, { x1, y1, x2, y2 }: Ends): boolean {
  const { width, height } = readSettings(world).table;
  return Math.max(x1, -x1, x2, -x2) <= width / 2 && Math.max(y1, -y1, y2, -y2) <= height / 2;
}

function putPointsBack(world: World, { points }: Layout): void {
  const former = new Map(points.map((point) => [`${point.kind} ${point.id}`, point]));
  for (const { kind, id, ...now } of pointsOf(world)) {
    const { x, y } = former.get(`${kind} ${id}`) ?? now;
    if (x !== now.x || y !== now.y) setAsGiven(world, { ...setPart(kind, id, { x, y }), isExact: true });
  }
}

/** Pegs always go back; free spheres only if no time has passed. A cluster stays as it is. */
function putSpheresBack(world: World, layout: Layout): void {
  const { ids, fixed } = readTraits(world);
  const positions = world.positions();
  const isSameMoment = world.time === layout.time;
  for (let index = 0, former = 0; index < ids.length; index++) {
    const id = ids[index];
    while (layout.ids[former] < id) former++;
    if (layout.ids[former] !== id || !(isSameMoment || fixed[index])) continue;
    const [x, y] = [layout.positions[2 * former], layout.positions[2 * former + 1]];
    if (x === positions[2 * index] && y === positions[2 * index + 1]) continue;
    if (world.get(id).cluster == null) world.set(id, { x, y });
  }
}

/** Makes the changes. If the table grows, it does so from `before`, and not from its crushed state. */
export function configure(
  world: World,
  { changes, before }: { changes: SettingsChanges; before?: Layout },
): void {
  if (!before || growthOf(world, changes) <= 0) {
    world.configure(changes);
    return;
  }
  // With that checked, nothing below is refused: the table ends no smaller than it is now.
  validateSettings(readSettings(world), changes);
  const { table } = readSettings(world);
  const { width = table.width, height = table.height } = changes.table ?? {};
  world.configure({
    table: { width: Math.max(width, before.width), height: Math.max(height, before.height) },
  });
  putWallsBack(world, before);
  putPointsBack(world, before);
  putSpheresBack(world, before);
  world.configure({ ...changes, table: { ...changes.table, width, height } });
}
