import type { RunPath } from '../../document/history/kept-run.ts';
import { hasSphere, nextSphereId, readTraits } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { MOST_PATH_POINTS, Path } from '../../runtime/worker/path.ts';

const MOST_PATHS = 40;
/** The significant digits of a point. The picture shows no more. */
const DIGITS = 8;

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
    // All paths together keep as many points as one may have.
    const most = Math.floor(MOST_PATH_POINTS / this.paths.size);
    return Array.from(this.paths.values(), ({ radius, points }) => ({
      radius,
      points: points
        .slice(-most)
        .flatMap(({ x, y }) => [x, y].map((part) => Number(part.toPrecision(DIGITS)))),
    }));
  }
}
