import { PISTON_STRIDE } from '../../engine/types.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import { middleOf } from '../../scene/parts.ts';
import type { Vector, WallState } from '../../scene/types.ts';
import { plus } from '../../scene/vector.ts';
import { areAlike } from '../gpu/lists.ts';
import type { Sightline } from '../kind/sightline.ts';
import { type Bar, type BarSizes, barSizes, barsOf, distanceToBar } from './bars.ts';

/** A wall where it is drawn. */
export interface DrawnWall {
  wall: WallState;
  bars: Bar[];
}

/** The walls of the last frame, with the pistons blended from the frame before. */
export class WallData {
  /** Each of these two lists is replaced when it changes. */
  still: readonly DrawnWall[] = [];
  sliding: readonly DrawnWall[] = [];
  private sizes: BarSizes = { wallHeight: 0, railWidth: 0 };
  private walls: readonly WallState[] = [];
  private byId = new Map<number, DrawnWall>();
  private before: Float64Array = new Float64Array(0);
  private after = this.before;
  private blend = 1;
  /** In J: the temperature that is drawn as yellow heat. */
  private fullHeat = 0;

  get all(): DrawnWall[] {
    return [...this.sliding, ...this.still];
  }

  /** Takes the next frame, and says whether anything now looks different. */
  accept(frame: Frame, smallestRadius: number): boolean {
    const { walls, pistons } = frame;
    const sizes = barSizes(frame.settings.table, smallestRadius);
    const resized = sizes.wallHeight !== this.sizes.wallHeight || sizes.railWidth !== this.sizes.railWidth;
    const samePistons = areAlike(pistons, this.after, PISTON_STRIDE);
    const edited = walls !== this.walls || resized || !samePistons;
    const moved = !areAlike(pistons, this.after);
    const changed = edited || moved || this.blend < 1;
    this.before = moved && samePistons && frame.continuous ? this.after : pistons;
    this.after = pistons;
    this.blend = 1;
    this.sizes = sizes;
    if (edited) this.placeStill(walls);
    if (changed) this.placeSliding();
    return changed;
  }

  /** Says whether that moved any piston. */
  setBlend(blend: number): boolean {
    const share = this.before !== this.after && blend < 1 ? Math.max(blend, 0) : 1;
    if (share === this.blend) return false;
    this.blend = share;
    this.placeSliding();
    return true;
  }

  /** The wall with this id, where it is drawn; null if there is none. */
  wall(id: number): WallState | null {
    return this.drawn(id)?.wall ?? null;
  }

  drawn(id: number): DrawnWall | undefined {
    return this.sliding.find(({ wall }) => wall.id === id) ?? this.byId.get(id);
  }

  private isHeatedAsBefore({ id, temperature, x1, y1 }: WallState): boolean {
    const before = this.byId.get(id)?.wall;
    return (
      temperature !== undefined && before?.temperature === temperature && before.x1 === x1 && before.y1 === y1
    );
  }

  private placeStill(walls: readonly WallState[]): void {
    const slidingIds = new Set(this.after.filter((_, at) => at % PISTON_STRIDE === 0));
    this.walls = walls;
    // The scale stays while any heated wall does, so that an edit of one does not recolour the others.
    if (this.fullHeat === 0 || !walls.some((wall) => this.isHeatedAsBefore(wall)))
      this.fullHeat = walls.reduce((most, { temperature = 0 }) => Math.max(most, temperature), 0);
    this.byId = new Map(
      walls.map((wall) => [wall.id, { wall, bars: barsOf(wall, this.sizes, this.fullHeat) }]),
    );
    this.still = [...this.byId.values()].filter(({ wall }) => !slidingIds.has(wall.id));
  }

  private placeSliding(): void {
    const { before, after, blend } = this;
    const blended = (at: number): number => after[at] + (before[at] - after[at]) * (1 - blend);
    const sliding: DrawnWall[] = [];
    for (let at = 0; at < after.length; at += PISTON_STRIDE) {
      const edited = (this.byId.get(after[at]) as DrawnWall).wall;
      const { x1, y1, x2, y2 } = edited;
      const middle = middleOf(edited);
      const [dx, dy] = [blended(at + 1) - middle.x, blended(at + 2) - middle.y];
      const [vx, vy] = [after[at + 3], after[at + 4]];
      const wall = { ...edited, x1: x1 + dx, y1: y1 + dy, x2: x2 + dx, y2: y2 + dy, vx, vy };
      sliding.push({ wall, bars: barsOf(wall, this.sizes, this.fullHeat) });
    }
    this.sliding = sliding;
  }
}

/** A wall under the pointer. */
export interface PickedWall {
  id: number;
  /** The wall where it is drawn. */
  wall: WallState;
  /** Where the pointer's ray met the wall or came nearest, and how many metres above the cloth that is. */
  point: Vector;
  height: number;
  /** A piston's handle stands over the spheres, so it should win over one that is picked there too. */
  onHandle: boolean;
}

interface Approach extends Pick<PickedWall, 'point' | 'height'> {
  /** CSS pixels by which the ray misses; 0 for a hit. */
  miss: number;
}

/** Steps along the ray from a bar's top to its base. Null if it passes outside the slack. */
function approach(bar: Bar, { ray, cone, slack }: Sightline): Approach | null {
  const { origin, direction } = ray;
  const last = (bar.base - origin.z) / direction.z;
  const first = (bar.top - origin.z) / direction.z;
  const pixel = cone.atOrigin + cone.perMetre * last;
  if (direction.z >= 0 || pixel <= 0) return null;
  const level = Math.hypot(direction.x, direction.y);
  let nearest: Approach | null = null;
  let allowed = Math.max(slack.margin, slack.reach - bar.halfThickness / pixel);
  for (let along = cone.perMetre > 0 ? Math.max(first, 0) : first; ; ) {
    const point = plus(origin, direction, along);
    const miss = Math.max(distanceToBar(bar, point) / pixel, 0);
    if (miss < allowed) {
      nearest = { miss, point, height: origin.z + direction.z * along };
      allowed = miss;
    }
    if (miss === 0 || along >= last) return nearest;
    along = Math.min(along + (Math.max(miss - allowed, 0.5) * pixel) / level, last);
  }
}

/** The first wall that the ray hits, or else the nearest miss within the slack. */
export function pickWall(walls: readonly DrawnWall[], sightline: Sightline): PickedWall | null {
  let picked: PickedWall | null = null;
  let leastMiss = Number.POSITIVE_INFINITY;
  for (const { wall, bars } of walls) {
    for (const bar of bars) {
      const near = approach(bar, sightline);
      if (!near || near.miss > leastMiss) continue;
      if (picked && near.miss === leastMiss && near.height <= picked.height) continue;
      leastMiss = near.miss;
      picked = { id: wall.id, wall, point: near.point, height: near.height, onHandle: bar !== bars[0] };
    }
  }
  return picked;
}
