import type { RunPath } from '../../document/history/kept-run.ts';
import { hasSphere, nextSphereId, readTraits } from '../../engine/readout.ts';
import type { Collision } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import type { Vector } from '../../scene/types.ts';

const MOST_PATHS = 40;
/** Of all paths together. Each keeps its latest. */
const MOST_POINTS = 2000;
/** A path gets another point once it has turned by about a degree: this is its cosine. */
const STRAIGHT = 0.99985;
/** As many as the picture has. More would only fill storage. */
const DIGITS = 8;

/** The centre of one of a hit's spheres. `side` is −1 for the one that the normal points away from. */
export function centreAt({ point, normal }: Collision, side: number, radius: number): Vector {
  return { x: point.x + side * radius * normal.x, y: point.y + side * radius * normal.y };
}

/** A line through a sphere's places, without the points that a straight stretch makes needless. */
export class Path {
  readonly points: Vector[] = [];
  /** The way in which the last stretch set off; null after a hit, whose point stays. */
  private heading: Vector | null = null;

  constructor(readonly radius: number) {}

  extend({ x, y }: Vector): void {
    const { points, heading } = this;
    const last = points.at(-1) ?? { x, y };
    const length = Math.hypot(x - last.x, y - last.y);
    if (points.length > 0 && length <= 1e-9 * this.radius) return;
    const way = length > 0 ? { x: (x - last.x) / length, y: (y - last.y) / length } : null;
    if (heading && way && heading.x * way.x + heading.y * way.y > STRAIGHT) points.pop();
    else this.heading = way;
    points.push({ x, y });
    if (points.length > 2 * MOST_POINTS) points.splice(0, MOST_POINTS);
  }

  hit(hit: Collision, side: number): void {
    this.extend(centreAt(hit, side, this.radius));
    this.heading = null;
  }
}

/** Follows the free spheres of a world through its steps: all of a few, or an even sample of a crowd. */
export class PathTracer {
  private readonly paths = new Map<number, Path>();
  private nextId: number;

  constructor(
    private readonly world: World,
    private readonly heaviestOnly: boolean,
  ) {
    const { ids, fixed, mass } = readTraits(world);
    const free = [...ids.keys()].filter((index) => !fixed[index]);
    const stride = Math.ceil(free.length / MOST_PATHS);
    const chosen =
      heaviestOnly && free.length > 0
        ? [free.reduce((best, index) => (mass[index] > mass[best] ? index : best))]
        : free.filter((_, place) => place % stride === 0);
    for (const index of chosen) this.paths.set(ids[index], new Path(world.get(ids[index]).radius));
    this.nextId = nextSphereId(world);
    world.onCollision((hit) => {
      this.paths.get(hit.a)?.hit(hit, -1);
      if (hit.b !== null) this.paths.get(hit.b)?.hit(hit, 1);
    });
    world.onPocket(({ sphere }) => this.paths.get(sphere.id)?.extend(sphere));
    this.note();
  }

  /** Call it after each step. Spheres from sources are taken on while there is room. */
  note(): void {
    const { world, paths } = this;
    for (const room = this.heaviestOnly ? 1 : MOST_PATHS; paths.size < room; this.nextId++) {
      if (this.nextId >= nextSphereId(world)) break;
      if (hasSphere(world, this.nextId)) paths.set(this.nextId, new Path(world.get(this.nextId).radius));
    }
    for (const [id, path] of paths) if (hasSphere(world, id)) path.extend(world.get(id));
  }

  finish(): RunPath[] {
    const most = Math.floor(MOST_POINTS / this.paths.size);
    return Array.from(this.paths.values(), ({ radius, points }) => ({
      radius,
      points: points
        .slice(-most)
        .flatMap(({ x, y }) => [x, y].map((part) => Number(part.toPrecision(DIGITS)))),
    }));
  }
}
