import { search } from '../search/search.ts';
import { collectWalls } from '../shapes/clearance.ts';
import { Box, Circle, Point, Sweep } from '../shapes/places.ts';
import { RAILS } from '../shapes/rail.ts';
import type { State } from '../state.ts';
import { IntList } from '../store/arrays.ts';
import { presentX, presentY } from '../store/paths.ts';
import { radiusOf } from '../store/store.ts';
import { ROOM } from '../tuning.ts';

const sweep = new Sweep();
const box = new Box();
const beside = new Point();
const walls = new IntList();
/** The shortest move out of whatever a circle lies deepest in. Its radius is its length. */
const wayOut = new Circle();
const NO_IDS: ReadonlySet<number> = new Set();

/** The free room on a table at one instant. Nothing else may use the search while it is in use. */
export class Room {
  /** The circles that have been given a place since, by cell. */
  private readonly taken = new Map<number, Circle[]>();
  private readonly cellSize: number;

  /** The spheres with the ids in `ignored` count as gone. */
  constructor(
    private readonly state: State,
    largestRadius: number,
    private readonly ignored: ReadonlySet<number> = NO_IDS,
  ) {
    this.cellSize = 2 * largestRadius;
    search.openInstant(state, state.searchOptions, null);
  }

  /** Whether a circle is on the table, and overlaps no rail, shut wall, sphere or circle that has been taken. */
  isFree(circle: Circle, ignoredWalls = NO_IDS): boolean {
    this.meetObstacles(circle, ignoredWalls);
    this.meetSpheres(circle);
    return wayOut.x === 0 && wayOut.y === 0;
  }

  /** The same, were the rails and the walls all that is there. */
  isClearOfWalls(circle: Circle): boolean {
    this.meetObstacles(circle, NO_IDS);
    return wayOut.x === 0 && wayOut.y === 0;
  }

  /** The shortest move out of what a circle lies deepest in; null if it is free. */
  wayOut(circle: Circle): Point | null {
    return this.isFree(circle) ? null : { x: wayOut.x, y: wayOut.y };
  }

  take({ x, y, radius }: Circle): void {
    const key = this.keyOf(x, y);
    if (!this.taken.get(key)?.push({ x, y, radius })) this.taken.set(key, [{ x, y, radius }]);
  }

  /** A free place for a circle, within so many metres and about the nearest, or null. */
  nearest(circle: Circle, reach: number): Circle | null {
    const spot = { ...circle };
    // Pushing it out of one thing after another leaves it touching them.
    for (let pushes = reach > 0 ? ROOM.pushes : 1; pushes > 0; pushes--) {
      const [dx, dy] = [spot.x - circle.x, spot.y - circle.y];
      if (dx * dx + dy * dy > reach * reach) break;
      if (this.isFree(spot)) return spot;
      spot.x += wayOut.x;
      spot.y += wayOut.y;
    }
    const { halfWidth, halfHeight } = this.state.settings;
    const farthest = Math.min(reach, Math.abs(circle.x) + Math.abs(circle.y) + halfWidth + halfHeight);
    let step = circle.radius / 2;
    for (let distance = step; distance <= farthest; distance += step) {
      step = Math.max(step, distance * ROOM.coarsest);
      if (this.findOnRing(circle, distance, Math.ceil((1.5 * distance) / step), spot)) return spot;
    }
    return null;
  }

  /** Tries so many places on each quarter of a ring, and leaves the first that is free in `spot`. */
  private findOnRing(centre: Point, distance: number, perQuarter: number, spot: Circle): boolean {
    for (let index = 0; index < perQuarter; index++) {
      // The tangent of half the angle gives its cosine and sine.
      const tangent = index / perQuarter;
      let dx = (distance * (1 - tangent * tangent)) / (1 + tangent * tangent);
      let dy = (distance * 2 * tangent) / (1 + tangent * tangent);
      for (let quarter = 0; quarter < 4; quarter++, [dx, dy] = [-dy, dx]) {
        spot.x = centre.x + dx;
        spot.y = centre.y + dy;
        if (this.isFree(spot)) return true;
      }
    }
    return false;
  }

  /** Of the cell so many columns and rows from a point's own. Distinct cells may share a key, which only costs time. */
  private keyOf(x: number, y: number, columns = 0, rows = 0): number {
    const { cellSize } = this;
    return (Math.imul(Math.floor(y / cellSize) + rows, 40_503) + Math.floor(x / cellSize) + columns) | 0;
  }

  private meetObstacles(circle: Circle, ignoredWalls: ReadonlySet<number>): void {
    const { state } = this;
    wayOut.radius = ROOM.rounding * circle.radius;
    wayOut.x = wayOut.y = 0;
    for (const [slot, rail] of RAILS.entries()) {
      const clearance = state.store.removed[slot] ? 0 : circle.radius;
      noteDepth(clearance - rail.distanceTo(state, slot, circle), -rail.normalX, -rail.normalY);
    }
    collectWalls(state, Object.assign(sweep, circle), walls);
    for (const slot of walls.items.subarray(0, walls.size)) {
      if (ignoredWalls.has(state.obstacles[slot].wall)) continue;
      const distance = state.obstacles[slot].distanceTo(state, slot, circle);
      const slope = (dx: number, dy: number): number => {
        beside.x = circle.x + ROOM.probe * circle.radius * dx;
        beside.y = circle.y + ROOM.probe * circle.radius * dy;
        return state.obstacles[slot].distanceTo(state, slot, beside) - distance;
      };
      if (distance < circle.radius) noteDepth(circle.radius - distance, slope(1, 0), slope(0, 1));
    }
  }

  private meetSpheres({ x, y, radius }: Circle): void {
    const { state } = this;
    const meet = (dx: number, dy: number, otherRadius: number): void =>
      noteDepth(radius + otherRadius - Math.sqrt(dx * dx + dy * dy), dx, dy);
    Object.assign(box, { x, y, reachX: radius, reachY: radius });
    for (let index = search.findInBox(state, box) - 1; index >= 0; index--) {
      const slot = search.found[index];
      if (this.ignored.has(state.store.id[slot])) continue;
      meet(x - presentX(state, slot), y - presentY(state, slot), radiusOf(state.store, slot));
    }
    for (let cell = 0; this.taken.size > 0 && cell < 9; cell++) {
      const key = this.keyOf(x, y, (cell % 3) - 1, Math.floor(cell / 3) - 1);
      for (const other of this.taken.get(key) ?? []) meet(x - other.x, y - other.y, other.radius);
    }
  }
}

/** Keeps the deepest overlap, with a direction out of it of any length. On one spot, that is to the right. */
function noteDepth(depth: number, awayX: number, awayY: number): void {
  if (!(depth > wayOut.radius)) return;
  const length = Math.sqrt(awayX * awayX + awayY * awayY);
  wayOut.radius = depth;
  wayOut.x = length > 0 ? (depth * awayX) / length : depth;
  wayOut.y = length > 0 ? (depth * awayY) / length : 0;
}
