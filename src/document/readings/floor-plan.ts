import { circleOf, middleOf, normalOf } from '../../scene/parts.ts';
import type { Side, Table, Vector, Wall } from '../../scene/types.ts';
import { dot, minus, perpendicular, plus, ZERO } from '../../scene/vector.ts';

/** The table is cut into at least this many bands. */
const BANDS = 256;
/** So many chords miss under a thousandth of a half circle's area. */
const CHORDS_PER_ARC = 48;
const NEAR_BANDS = [0, -1, 1, -2, 2];
const OUTWARD: Record<Side, Vector> = {
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
  top: { x: 0, y: 1 },
  bottom: { x: 0, y: -1 },
};

export interface Peg extends Vector {
  radius: number;
}

interface Furniture {
  table: Table;
  /** The shut walls, the piston among them. */
  walls: Wall[];
  pegs: Peg[];
  piston?: Wall;
}

/** All that a sphere's centre can reach from one place. */
export interface Room {
  /** In m². */
  area: number;
  /** The length of its edge, in m. */
  perimeter: number;
  /** Whether the room reaches a side that has no rail. */
  isOpen: boolean;
}

/** A free stretch of a band. */
interface Cell {
  stretch: Stretch;
  /** The cells that this one touches in the bands on either side. */
  neighbours: Cell[];
  room: Room | null;
}

interface Band {
  low: number;
  high: number;
  cells: Cell[];
}

/** A stretch of a line of constant y, from its least x to its greatest. */
type Stretch = [from: number, to: number];

/** Where a sphere's centre cannot be: within `reach` of the line from `a` to `b`. For a peg they are one. */
interface Block {
  a: Vector;
  b: Vector;
  reach: number;
}

/** Points along a wall's middle line, from end 1 to end 2. */
function pointsAlong(wall: Wall): Vector[] {
  const first = { x: wall.x1, y: wall.y1 };
  const circle = circleOf(wall);
  if (!circle) return [first, { x: wall.x2, y: wall.y2 }];
  const start = Math.atan2(first.y - circle.y, first.x - circle.x);
  const sweep = 4 * Math.atan(wall.bulge);
  return Array.from({ length: CHORDS_PER_ARC + 1 }, (_, index) => {
    const angle = start + (sweep * index) / CHORDS_PER_ARC;
    return { x: circle.x + circle.radius * Math.cos(angle), y: circle.y + circle.radius * Math.sin(angle) };
  });
}

/** Where the line at this y is inside a convex polygon. It runs backwards if the line misses it. */
function cutPolygon(corners: Vector[], y: number): Stretch {
  const stretch: Stretch = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  corners.forEach((from, index) => {
    const to = corners[(index + 1) % corners.length];
    if (from.y < y === to.y < y) return;
    const x = from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);
    stretch[0] = Math.min(stretch[0], x);
    stretch[1] = Math.max(stretch[1], x);
  });
  return stretch;
}

/** Where the line at this y is inside a block; null if it misses. */
function cutBlock({ a, b, reach }: Block, y: number): Stretch | null {
  if (y <= Math.min(a.y, b.y) - reach || y >= Math.max(a.y, b.y) + reach) return null;
  const normal = a === b ? ZERO : normalOf({ x1: a.x, y1: a.y, x2: b.x, y2: b.y });
  const aside = (end: Vector, by: number): Vector => plus(end, normal, by);
  let [from, to] = cutPolygon([aside(a, reach), aside(b, reach), aside(b, -reach), aside(a, -reach)], y);
  for (const end of [a, b]) {
    const squared = reach ** 2 - (y - end.y) ** 2;
    if (squared <= 0) continue;
    from = Math.min(from, end.x - Math.sqrt(squared));
    to = Math.max(to, end.x + Math.sqrt(squared));
  }
  return from < to ? [from, to] : null;
}

/** What the blocks leave of a stretch of the line at this y, from left to right. */
function freeStretches([from, to]: Stretch, blocks: Block[], y: number): Stretch[] {
  const cuts = blocks.map((block) => cutBlock(block, y)).filter((cut) => cut !== null);
  const free: Stretch[] = [];
  let x = from;
  for (const [start, end] of cuts.sort((one, other) => one[0] - other[0])) {
    if (x < Math.min(start, to)) free.push([x, Math.min(start, to)]);
    x = Math.max(x, end);
  }
  return x < to ? [...free, [x, to]] : free;
}

function joinBands(lower: Cell[], upper: Cell[]): void {
  for (const a of lower) {
    for (const b of upper) {
      if (a.stretch[0] >= b.stretch[1] || b.stretch[0] >= a.stretch[1]) continue;
      a.neighbours.push(b);
      b.neighbours.push(a);
    }
  }
}

/** Gives a new room to this cell and to all that it leads to. */
function flood(start: Cell): void {
  const room = { area: 0, perimeter: 0, isOpen: false };
  for (const waiting = [start]; waiting.length > 0; ) {
    const cell = waiting.pop() as Cell;
    if (cell.room) continue;
    cell.room = room;
    waiting.push(...cell.neighbours);
  }
}

/** The ends of a band's stretches, from left to right, by room. */
function endsByRoom(cells: Cell[]): Map<Room, number[]> {
  const ends = new Map<Room, number[]>();
  for (const { room, stretch } of cells) if (room) ends.set(room, [...(ends.get(room) ?? []), ...stretch]);
  return ends;
}

/**
 * The rooms into which walls divide a table, for spheres of one radius. The table is cut into bands along the
 * piston's way, so that an area follows the piston smoothly. Here x is along that way and y across it, both
 * from the piston's middle.
 */
export class FloorPlan {
  /** Behind the piston's normal, and ahead of it. They are one room if spheres can get round. */
  readonly besidePiston: [Room | null, Room | null];
  private readonly table: Table;
  private readonly origin: Vector;
  private readonly way: Vector;
  private readonly bands: Band[];

  constructor(
    { table, walls, pegs, piston }: Furniture,
    private readonly radius: number,
  ) {
    this.table = table;
    this.origin = piston ? middleOf(piston) : ZERO;
    this.way = piston ? normalOf(piston) : { x: 1, y: 0 };
    this.bands = this.cutBands(walls, pegs);
    for (const [index, { cells }] of this.bands.entries())
      joinBands(this.bands[index - 1]?.cells ?? [], cells);
    for (const { cells } of this.bands) for (const cell of cells) if (!cell.room) flood(cell);
    this.measureRooms();
    const cells = (piston && this.bands[this.bandIndexAt(0)]?.cells) ?? [];
    this.besidePiston = [
      cells.findLast(({ stretch }) => stretch[1] <= 0)?.room ?? null,
      cells.find(({ stretch }) => stretch[0] >= 0)?.room ?? null,
    ];
  }

  /** The room at a point of the table, or nearest to it. */
  roomAt(x: number, y: number): Room | null {
    const point = this.toPlan({ x, y });
    const index = this.bandIndexAt(point.y);
    let nearest: Room | null = null;
    let least = Number.POSITIVE_INFINITY;
    // A sphere that touches a wall is on the very edge of its room, and so may be just outside its band.
    for (let step = 0; step < NEAR_BANDS.length && least > 0; step++) {
      const band = this.bands[index + NEAR_BANDS[step]];
      if (!band) continue;
      const across = Math.max(0, band.low - point.y, point.y - band.high);
      for (const { stretch, room } of band.cells) {
        const away = across + Math.max(0, stretch[0] - point.x, point.x - stretch[1]);
        if (away >= least) continue;
        nearest = room;
        least = away;
      }
    }
    return nearest;
  }

  private toPlan(point: Vector): Vector {
    const offset = minus(point, this.origin);
    return { x: dot(offset, this.way), y: dot(offset, perpendicular(this.way)) };
  }

  /** A y beyond the bands gets the first or the last band. */
  private bandIndexAt(y: number): number {
    const { bands } = this;
    let first = 0;
    let last = bands.length - 1;
    while (first < last) {
      const middle = (first + last) >> 1;
      if (y < bands[middle].high) last = middle;
      else first = middle + 1;
    }
    return first;
  }

  private get halfTable(): Vector {
    const { table, radius } = this;
    return { x: Math.max(0, table.width / 2 - radius), y: Math.max(0, table.height / 2 - radius) };
  }

  private cutBands(walls: Wall[], pegs: Peg[]): Band[] {
    const half = this.halfTable;
    const corners = [1, -1].flatMap((up) => [up, -up].map((side) => ({ x: side * half.x, y: up * half.y })));
    const outline = corners.map((corner) => this.toPlan(corner));
    const heights = outline.map(({ y }) => y);
    const [bottom, top] = [Math.min(...heights), Math.max(...heights)];
    const pitch = (top - bottom) / BANDS;
    const edges = Array.from({ length: BANDS + 1 }, (_, index) => bottom + index * pitch);
    const blocks = walls.flatMap((wall): Block[] => {
      // A wall thinner than a band could lie between two of them, unseen.
      const reach = Math.max(wall.thickness / 2 + this.radius, 0.51 * pitch);
      const points = pointsAlong(wall).map((point) => this.toPlan(point));
      // Bands end where a wall along the piston's way does, so that a cylinder's width is exact.
      const [a, b] = points;
      if (points.length === 2 && Math.abs(a.y - b.y) < pitch) edges.push(a.y - reach, a.y + reach);
      return points.slice(1).map((point, index) => ({ a: points[index], b: point, reach }));
    });
    for (const peg of pegs) {
      const centre = this.toPlan(peg);
      blocks.push({ a: centre, b: centre, reach: peg.radius + this.radius });
    }
    const sorted = [...new Set(edges)].sort((a, b) => a - b);
    return sorted.slice(1).map((high, index): Band => {
      const low = sorted[index];
      const y = (low + high) / 2;
      const stretches = freeStretches(cutPolygon(outline, y), blocks, y);
      return { low, high, cells: stretches.map((stretch) => ({ stretch, neighbours: [], room: null })) };
    });
  }

  private measureRooms(): void {
    let before = { ends: endsByRoom([]), height: 0 };
    for (const { low, high, cells } of [...this.bands, { low: 0, high: 0, cells: [] }]) {
      const height = high - low;
      const here = endsByRoom(cells);
      for (const room of new Set([...before.ends.keys(), ...here.keys()])) {
        const [earlier, ends] = [before.ends.get(room) ?? [], here.get(room) ?? []];
        for (let at = 0; at < ends.length; at += 2) room.area += (ends[at + 1] - ends[at]) * height;
        room.perimeter += ends.length * height;
        // Where one band juts out beyond the next, the edge runs aslant. Where it has no next, it runs across.
        const steps = [...earlier, ...ends].sort((a, b) => a - b);
        const rise = ends.length === earlier.length ? (before.height + height) / 2 : 0;
        for (let at = 0; at < steps.length; at += 2)
          room.perimeter += Math.hypot(steps[at + 1] - steps[at], rise) - rise;
        room.isOpen ||= ends.some((x) => this.isAtOpenSide(x, (low + high) / 2, height));
      }
      before = { ends: here, height };
    }
  }

  private isAtOpenSide(along: number, across: number, within: number): boolean {
    const { origin, way, halfTable } = this;
    const point = plus(plus(origin, way, along), perpendicular(way), across);
    const isAt = (outward: Vector): boolean =>
      dot(point, outward) >= (outward.x ? halfTable.x : halfTable.y) - within;
    return (this.table.open ?? []).some((side) => isAt(OUTWARD[side]));
  }
}
