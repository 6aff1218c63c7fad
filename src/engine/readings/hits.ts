import { COLLISION, type Hit, NOTHING } from '../impacts/hit.ts';
import {
  type HitLog,
  LOG_FRICTION,
  LOG_IMPULSE,
  LOG_NORMAL_X,
  LOG_NORMAL_Y,
  LOG_POINT_X,
  LOG_POINT_Y,
  LOG_STRIDE,
  LOG_TIME,
} from '../impacts/log.ts';
import { wave } from '../impacts/window.ts';
import { pistonAt } from '../shapes/piston.ts';
import type { ShapedTable } from '../shapes/shape.ts';
import type { State } from '../state.ts';
import { isObstacle, NONE, type Store } from '../store/store.ts';
import type { Collision, Pocketing, StoppedHit } from '../types.ts';
import { readSphere, stateOfSphere } from './spheres.ts';

/** Adds a window's collisions to a list. */
export function listCollisions(table: ShapedTable, log: HitLog, list: Collision[]): void {
  const { store, clock } = table;
  const { numbers } = log;
  for (let rank = 0; rank < log.size; rank++) {
    const entry = log.order[rank];
    if (log.outcome[entry] !== COLLISION) continue;
    const at = entry * LOG_STRIDE;
    list.push({
      // Tied hits may be out of order by their rounding.
      time: Math.max(numbers[at + LOG_TIME] + clock.offset, list[list.length - 1]?.time ?? 0),
      a: store.id[log.a[entry]],
      b: idOf(store, log.b[entry]),
      wall: wallOf(table, log.b[entry]),
      point: { x: numbers[at + LOG_POINT_X], y: numbers[at + LOG_POINT_Y] },
      normal: { x: numbers[at + LOG_NORMAL_X], y: numbers[at + LOG_NORMAL_Y] },
      impulse: numbers[at + LOG_IMPULSE],
      frictionImpulse: numbers[at + LOG_FRICTION],
    });
  }
}

function idOf(store: Store, slot: number): number | null {
  return isObstacle(store, slot) ? null : store.id[slot];
}

function wallOf({ store, obstacles }: ShapedTable, slot: number): number | null {
  return isObstacle(store, slot) && obstacles[slot].wall !== NONE ? obstacles[slot].wall : null;
}

/** The collisions at which a sub-step has just stopped, each with the velocities before it. */
export function describeStop(table: ShapedTable, collisions: Collision[]): StoppedHit[] {
  const { store } = table;
  // A hit that ends as a lasting contact is no collision, but gives its impulse all the same.
  const hits = wave.items.slice(0, wave.size).filter(({ outcome }) => outcome !== NOTHING);
  const byPair = new Map(
    hits
      .filter(({ outcome }) => outcome === COLLISION)
      .map((hit) => [`${store.id[hit.a]} ${idOf(store, hit.b)} ${wallOf(table, hit.b)}`, hit]),
  );
  const bodiesIn = ({ a, b, before }: Hit): string[] =>
    [a, b].flatMap((slot, side) => {
      if (store.fixed[slot] && pistonAt(table, slot) === null) return [];
      const { cluster } = before[side];
      return cluster ? `cluster ${cluster.ids[0]}` : `${slot}`;
    });
  const shares = new Map<string, number>();
  for (const body of hits.flatMap(bodiesIn)) shares.set(body, (shares.get(body) ?? 0) + 1);
  return collisions.map((collision) => {
    const hit = byPair.get(`${collision.a} ${collision.b} ${collision.wall}`) as Hit;
    const isTied = bodiesIn(hit).some((body) => (shares.get(body) ?? 0) > 1);
    return { collision, before: hit.before, isTied };
  });
}

/** The spheres that have left in this sub-step, as they were at their instants. */
export function listPocketings(state: State): Pocketing[] {
  return state.exits.map(({ slot, zone, time, x, y, vx, vy, radius }) => {
    const sphere = { ...readSphere(state, slot), x, y, vx: vx + 0, vy: vy + 0, radius, fixed: false };
    return { time, zone: zone === NONE ? null : zone, sphere: stateOfSphere(state.store.id[slot], sphere) };
  });
}
