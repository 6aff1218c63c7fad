import { type Advance, type Entry, perform } from '../../document/history/entry.ts';
import type { RunPath } from '../../document/history/kept-run.ts';
import type { Recording } from '../../document/history/recording.ts';
import { nextSphereId, readTraits } from '../../engine/readout.ts';
import type { Collision } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { chooseTrailed } from '../../runtime/protocol/frame.ts';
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
    const traits = readTraits(world);
    const ids = chooseTrailed(traits, heaviestOnly, MOST_PATHS).indices.map((index) => traits.ids[index]);
    for (const id of ids) this.paths.set(id, new Path(world.get(id).radius));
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
      if (world.has(this.nextId)) paths.set(this.nextId, new Path(world.get(this.nextId).radius));
    }
    for (const [id, path] of paths) if (world.has(id)) path.extend(world.get(id));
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

/** Seconds by which a cut comes before its hit, at least. Hits closer together than this are one event. */
const LEAST_LEAD = 1e-9;

export function pegIdsOf(world: World): Set<number> {
  const { ids, fixed } = readTraits(world);
  return new Set(ids.filter((_, index) => fixed[index]));
}

/** A step that takes `world` to just before the bounce, and past the time `met`; null if there is none. */
function stepUpTo(world: World, bounce: Collision, met: number): Advance | null {
  // Under tilt or friction a shorter step meets the rail at a slightly different time.
  for (let lead = LEAST_LEAD; bounce.time - lead > met; lead *= 10) {
    const step: Advance = { type: 'step', seconds: Math.max(0, bounce.time - lead - world.time) };
    const trial = world.clone();
    let bounces = false;
    trial.onCollision(({ b, time }) => {
      bounces ||= b === null && time >= met;
    });
    perform(trial, step);
    if (!bounces) return step;
  }
  return null;
}

/**
 * The stretch up to just before the first hit on a rail or a wall that follows a hit between free spheres: the
 * "after" of a textbook problem. Null if there is no such moment.
 */
export function cutBeforeBounce(
  run: Recording,
  stretch: Entry[],
): { stretch: Entry[]; obstacle: 'rail' | 'wall' } | null {
  const world = run.worldAfter(stretch[0]);
  const pegs = pegIdsOf(world);
  const hits: Collision[] = [];
  world.onCollision((hit) => hits.push(hit));
  let met = Infinity;
  for (let at = 1; at < stretch.length; at++) {
    hits.length = 0;
    perform(world, stretch[at].action);
    const meeting = hits.find(({ a, b }) => b !== null && !pegs.has(a) && !pegs.has(b));
    met = Math.min(met, meeting?.time ?? Infinity);
    const bounce = hits.find(({ b, time }) => b === null && time >= met);
    if (!bounce) continue;
    const last = stretch[at - 1];
    const action = stepUpTo(run.worldAfter(last), bounce, met);
    const obstacle = bounce.wall === null ? 'rail' : 'wall';
    return action && { stretch: [...stretch.slice(0, at), { ...last, action }], obstacle };
  }
  return null;
}
