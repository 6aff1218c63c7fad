import { readSettings, roomOn } from '../engine/readout.ts';
import type { World } from '../engine/world.ts';
import { parseScene, stringifyScene } from '../formats/index.ts';
import { CaromError } from '../scene/error.ts';
import { byKind, KINDS, type Kind, LISTED_KINDS, type PartInput, type PartState } from '../scene/kinds.ts';
import type { Scene, Table, Vector } from '../scene/types.ts';
import { ZERO } from '../scene/vector.ts';
import type { Add, Parts } from './commands/part-commands.ts';
import { isFromSource, type Setup } from './history/setup.ts';
import { modelOf, withAttached, withTheirSpheres } from './parts/index.ts';
import { renumberedParts } from './parts/references.ts';
import type { Selection } from './parts/selection.ts';
import type { Extent } from './placing/points.ts';
import { CORE, largestRadius } from './placing/room.ts';

// Copies of what is selected or pasted, and where on the table they go.

/** The parts that are being copied. They name spheres by place, and those from a text lack ids. */
type Copy = { [K in Kind]: PartState<K>[] };
type Taken = { copy: Copy; transient: number; whole: Selection };

/** Scene JSON, and the parts that it holds. */
export type CopiedText = { text: string; whole: Selection };
type Bounds = Record<keyof Vector, { low: number; high: number }>;

/** The gap between a copy and its original, as a share of the table's shorter side. */
const GAP = 1 / 24;
/** Places are tried up to so many times the copy's size away. */
const FARTHEST_PLACE = 4;
/** Rounding may put a copy beyond the rails by this share of the table's size. */
const ROUNDING = 1e-12;

/** The extents of each part of these kinds: what must be on the table or, with `whole`, all that is seen. */
function extentsOf(copy: Copy, kinds: readonly Kind[], whole: boolean): Extent[][] {
  return kinds.flatMap(<K extends Kind>(kind: K) =>
    copy[kind].map((part) => modelOf(kind).extents(part, whole)),
  );
}

function copyOf(world: World, selection: Selection): Copy {
  return byKind((kind) => modelOf(kind).read(world, selection[kind])) as Copy;
}

/**
 * What is selected, with the spheres that it is attached to and all that is attached to those alone. If a source is
 * selected, the spheres that sources have made come last, and `transient` counts them.
 */
function withStreamLast(world: World, setup: Setup, selection: Selection): Taken {
  const whole = withAttached(world, withTheirSpheres(world, selection));
  const copy = copyOf(world, whole);
  const hasSource = copy.zones.some(({ kind }) => kind === 'source');
  const stream = new Set(copy.spheres.filter(({ id }) => hasSource && isFromSource(setup, id)));
  const spheres = [...copy.spheres.filter((sphere) => !stream.has(sphere)), ...stream];
  const places = new Map(spheres.map(({ id }, place) => [id, place]));
  const placeOf = (id: number): number => places.get(id) as number;
  return { copy: renumberedParts({ ...copy, spheres }, placeOf), transient: stream.size, whole };
}

function parseCopy(text: string): Copy {
  try {
    const scene = parseScene(text);
    return byKind((kind) => scene[kind] ?? []) as Copy;
  } catch (error) {
    if (!(error instanceof CaromError)) throw error;
    const reason = error.message.replace(/^the file/, 'it');
    throw new CaromError(`Nothing was pasted, since the text on the clipboard is no scene: ${reason}`);
  }
}

function boundsOf(copy: Copy, whole: boolean): Bounds {
  const extents = extentsOf(copy, KINDS, whole).flat();
  const along = (axis: keyof Vector): Bounds['x'] =>
    extents.reduce(
      ({ low, high }, { reach = ZERO, [axis]: at }) => ({
        low: Math.min(low, at - reach[axis]),
        high: Math.max(high, at + reach[axis]),
      }),
      { low: Infinity, high: -Infinity },
    );
  return { x: along('x'), y: along('y') };
}

/** Returns a function that gives the nearest move to the one wanted that leaves the whole copy on the table. */
function confinerOf(copy: Copy, table: Table): (wanted: Vector) => Vector {
  const bounds = boundsOf(copy, false);
  const [width, height] = [bounds.x, bounds.y].map(({ low, high }) => high - low);
  // Spheres that press on the rails lie a little in them.
  const slack = largestRadius(copy.spheres) / 5;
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

/**
 * How far the copy goes from its original: nowhere, if that place is free; else the nearest free place beside that;
 * else a little aside.
 */
function offsetFor(world: World, copy: Copy): Vector {
  const { table, gravity } = readSettings(world);
  const confine = confinerOf(copy, table);
  const gap = GAP * Math.min(table.width, table.height);
  const whole = boundsOf(copy, true);
  const [across, down] = [whole.x, whole.y].map(({ low, high }) => high - low + gap);
  const candidates = [ZERO];
  for (let far = 1; far <= FARTHEST_PLACE; far++) {
    const [x, y] = [far * across, far * down];
    candidates.push({ x, y: 0 }, { x: 0, y: -y }, { x: -x, y: 0 }, { x: 0, y });
  }
  // What hangs from links needs the room below it, so its copy keeps its height if it can.
  const fall = Math.abs(gravity.x) > Math.abs(gravity.y) ? 'x' : 'y';
  if (copy.links.length > 0) candidates.sort((a, b) => Math.abs(a[fall]) - Math.abs(b[fall]));
  const room = roomOn(world, largestRadius(copy.spheres), []);
  // Other parts need no room, but one that lay just on another would not be seen.
  const marksOf = (parts: Copy, by: Vector): string[] =>
    extentsOf(parts, LISTED_KINDS, false).map((points) =>
      points.map(({ x, y }) => `${((x + by.x) / gap).toFixed(2)} ${((y + by.y) / gap).toFixed(2)}`).join(),
    );
  const standing = byKind((kind) => (kind === 'spheres' ? [] : modelOf(kind).ids(world)));
  const taken = new Set(marksOf(copyOf(world, standing), ZERO).filter(Boolean));
  const isClear = (by: Vector): boolean =>
    copy.spheres.every(({ x, y, radius }) =>
      room.isFree({ x: x + by.x, y: y + by.y, radius: CORE * radius }),
    ) && !marksOf(copy, by).some((mark) => taken.has(mark));
  return candidates.map(confine).find(isClear) ?? confine({ x: gap, y: -gap });
}

function commandToAdd(world: World, { copy, transient }: Omit<Taken, 'whole'>): Add {
  if (KINDS.every((kind) => copy[kind].length === 0)) throw new CaromError('There are no parts to add.');
  const { table } = readSettings(world);
  const by = offsetFor(world, copy);
  const movedCopies = <K extends Kind>(kind: K): PartInput<K>[] => {
    const model = modelOf(kind);
    return copy[kind].map((part) => model.asNew({ ...part, ...model.moved(part, by, table) }));
  };
  return { type: 'add', parts: byKind(movedCopies) as Parts, namesByPlace: true, transient };
}

/** Copies and pastes. A source's copy pours a stream of its own, so the copy of its stream goes at a reset. */
export class Copier {
  /** A scene's text cannot say which spheres are a stream. */
  private last = { text: '', transient: 0 };

  /** What is selected, as scene JSON. */
  toText(world: World, setup: Setup, selection: Selection): CopiedText {
    const { copy, transient, whole } = withStreamLast(world, setup, selection);
    const parts = byKind(<K extends Kind>(kind: K) => copy[kind].map(modelOf(kind).asNew));
    const text = stringifyScene({ table: readSettings(world).table, ...parts } as Scene);
    this.last = { text, transient };
    return { text, whole };
  }

  /** The command that adds copies of a selection, or of the parts in a scene's text. */
  plan(world: World, setup: Setup, source: Selection | string): Add {
    if (typeof source !== 'string') return commandToAdd(world, withStreamLast(world, setup, source));
    const transient = source === this.last.text ? this.last.transient : 0;
    return commandToAdd(world, { copy: parseCopy(source), transient });
  }
}
