import { hasSphere, readSettings, readWall, roomOn } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { parseScene, stringifyScene } from '../../formats/index.ts';
import { CaromError } from '../../scene/error.ts';
import { middleOf, reachOf } from '../../scene/parts.ts';
import type { Sphere, Table, Vector, Wall, Zone } from '../../scene/types.ts';
import type { Command } from './commands.ts';
import { keepOnTable } from './gestures.ts';
import { anchorsOf, movedEnds, movedPoint } from './group-commands.ts';
import { largestRadius, shifted } from './placing.ts';
import type { Selection } from './selection.ts';

// Copies of what is selected or pasted, and where on the table they go.

interface Things {
  spheres: Sphere[];
  walls: Wall[];
  zones: Zone[];
}

/** A point, and how far the thing there reaches along each axis. */
type Extent = Vector & { reach: Vector };
type Bounds = Record<keyof Vector, { low: number; high: number }>;

/** The gap between a copy and its original, as a share of the table's shorter side. */
const GAP = 1 / 24;
/** Places are tried up to so many times the copy's size away. */
const FARTHEST_PLACE = 4;
/** Of the table's size: what rounding may put a copy beyond the rails. */
const ROUNDING = 1e-12;
/** Of its radius: a sphere that only leans on something, as in a heap, counts as clear of it. */
const CORE = 0.95;
const NO_REACH: Vector = { x: 0, y: 0 };

function thingsOf(world: World, selection: Selection): Things {
  return {
    spheres: selection.spheres
      .filter((id) => hasSphere(world, id))
      .map((id) => {
        const { id: _, inverseMass, ...sphere } = world.get(id);
        return sphere;
      }),
    walls: selection.walls.flatMap((id) => readWall(world, id) ?? []),
    zones: world.zones().filter(({ id }) => selection.zones.includes(id)),
  };
}

/** What is selected, as scene JSON. */
export function copyText(world: World, selection: Selection): string {
  return stringifyScene({ table: readSettings(world).table, ...thingsOf(world, selection) });
}

function readThings(text: string): Things {
  try {
    const { spheres, walls = [], zones = [] } = parseScene(text);
    return { spheres, walls, zones };
  } catch (error) {
    if (!(error instanceof CaromError)) throw error;
    const reason = error.message.replace(/^the file/, 'it');
    throw new CaromError(`Nothing was pasted, since the text on the clipboard is no scene: ${reason}`);
  }
}

/** With `whole`, of all that is seen; without, of what must be on the table. */
function boundsOf({ spheres, walls, zones }: Things, whole: boolean): Bounds {
  const extents: Extent[] = [
    ...spheres.map(({ x, y, radius, fixed }) => ({
      x,
      y,
      reach: fixed && !whole ? NO_REACH : { x: radius, y: radius },
    })),
    ...walls.flatMap((wall) => anchorsOf(wall).map((point) => ({ ...point, reach: NO_REACH }))),
    ...zones.map((zone) => ({ x: zone.x, y: zone.y, reach: whole ? reachOf(zone) : NO_REACH })),
  ];
  const along = (axis: keyof Vector): Bounds['x'] => ({
    low: extents.reduce((least, extent) => Math.min(least, extent[axis] - extent.reach[axis]), Infinity),
    high: extents.reduce((most, extent) => Math.max(most, extent[axis] + extent.reach[axis]), -Infinity),
  });
  return { x: along('x'), y: along('y') };
}

/** Gives the nearest move to the one wanted that leaves all on the table. */
function confinerOf(things: Things, table: Table): (wanted: Vector) => Vector {
  const bounds = boundsOf(things, false);
  const [width, height] = [bounds.x, bounds.y].map(({ low, high }) => high - low);
  // Spheres that press on the rails lie a little in them.
  const slack = largestRadius(things.spheres) / 5;
  if (width - slack > table.width * (1 + ROUNDING) || height - slack > table.height * (1 + ROUNDING)) {
    const size = [width, height].map((side) => Number(side.toPrecision(3))).join(' × ');
    throw new CaromError(
      `The copy takes ${size} m, and the table is only ${table.width} × ${table.height} m.`,
    );
  }
  const along = (move: number, { low, high }: Bounds['x'], size: number): number =>
    Math.min(Math.max(move, -size / 2 - low), size / 2 - high) + 0;
  return ({ x, y }) => ({ x: along(x, bounds.x, table.width), y: along(y, bounds.y, table.height) });
}

/** Where it was, if that is free; else the nearest free place beside that; else a little aside. */
function offsetFor(world: World, things: Things): Vector {
  const { table } = readSettings(world);
  const confine = confinerOf(things, table);
  const gap = GAP * Math.min(table.width, table.height);
  const whole = boundsOf(things, true);
  const [across, down] = [whole.x, whole.y].map(({ low, high }) => high - low + gap);
  const candidates = [NO_REACH];
  for (let far = 1; far <= FARTHEST_PLACE; far++) {
    const [x, y] = [far * across, far * down];
    candidates.push({ x, y: 0 }, { x: 0, y: -y }, { x: -x, y: 0 }, { x: 0, y });
  }
  const room = roomOn(world, largestRadius(things.spheres), []);
  // Walls and zones need no room, but one that lay just on another would not be seen.
  const marksOf = ({ walls, zones }: Omit<Things, 'spheres'>, by: Vector): string[] =>
    [...walls.map(middleOf), ...zones].map(
      ({ x, y }) => `${((x + by.x) / gap).toFixed(2)} ${((y + by.y) / gap).toFixed(2)}`,
    );
  const taken = new Set(marksOf({ walls: world.walls(), zones: world.zones() }, NO_REACH));
  const isClear = (by: Vector): boolean =>
    things.spheres.every((sphere) => room.isFree({ ...shifted(sphere, by), radius: CORE * sphere.radius })) &&
    !marksOf(things, by).some((mark) => taken.has(mark));
  return candidates.map(confine).find(isClear) ?? confine({ x: gap, y: -gap });
}

/** The commands that add copies of a selection, or of the things in a scene's text. */
export function commandsToCopy(world: World, source: Selection | string): Command[] {
  const things = typeof source === 'string' ? readThings(source) : thingsOf(world, source);
  if (things.spheres.length + things.walls.length + things.zones.length === 0)
    throw new CaromError('There are no spheres, walls or zones to add.');
  const { table } = readSettings(world);
  const by = offsetFor(world, things);
  const spheres = things.spheres.map((sphere) => ({
    ...sphere,
    ...keepOnTable(shifted(sphere, by), { radius: 0, fixed: true }, table),
  }));
  return [
    ...things.walls.map(
      (wall): Command => ({ type: 'addWall', wall: { ...wall, ...movedEnds(wall, by, table) } }),
    ),
    ...things.zones.map(
      ({ count, ...zone }): Command => ({
        type: 'addZone',
        zone: { ...zone, ...movedPoint(zone, by, table) },
      }),
    ),
    { type: 'addMany', spheres },
  ];
}
