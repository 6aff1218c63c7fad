import { middleOf, normalOf } from '../../scene/parts.ts';
import type { Side, Table, Vector, Wall } from '../../scene/types.ts';
import { type Block, cutPolygon, freeStretches, pointsAlong, type Stretch } from './blocks.ts';

/** The table is cut into at least this many bands. */
const BANDS = 256;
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

export interface Furniture {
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
    this.origin = piston ? middleOf(piston) : { x: 0, y: 0 };
    this.way = piston ? normalOf(piston) : { x: 1, y: 0 };
    this.bands = this.cutBands(walls, pegs);
    this.bands.forEach(({ cells }, index) => {
      joinBands(this.bands[index - 1]?.cells ?? [], cells);
    });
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

  private toPlan({ x, y }: Vector): Vector {
    const { origin, way } = this;
    return {
      x: (x - origin.x) * way.x + (y - origin.y) * way.y,
      y: (y - origin.y) * way.x - (x - origin.x) * way.y,
    };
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
    const x = origin.x + along * way.x - across * way.y;
    const y = origin.y + along * way.y + across * way.x;
    return (this.table.open ?? []).some((side) => {
      const outward = OUTWARD[side];
      return x * outward.x + y * outward.y >= (outward.x ? halfTable.x : halfTable.y) - within;
    });
  }
}
