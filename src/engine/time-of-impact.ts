import type { Cluster } from './cluster.ts';
import { isElastic, sticks, TOUCHING } from './laws.ts';
import { BOTTOM_RAIL, LEFT_RAIL } from './rails.ts';
import { CLOCK, HIT_TIME, INVERSE_MASS, NONE, PATH_STRIDE, RADIUS, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';
import { NOTICEABLE_OVERLAP, OVERLAPPING, PRESSED, pairSupport, RESTING, raiseSupport } from './support.ts';

// A time of impact depends on the two paths alone, never on when it is worked out. That is why results
// depend neither on the length of the step nor on the grid.

/** An approach under this share of the spheres' own speeds is rounding error, not a hit. */
export const ROUNDING = 1e-13;

/** Whether `state.hit.approach`, times a whole number, stands out from the rounding of a's and b's speeds. */
export function isAboveRounding(state: State, a: number, b: number, times: number): boolean {
  const { path, cluster } = state.spheres;
  let speeds = 0;
  for (let side = 0; side < (b < 0 ? 1 : 2); side++) {
    const slot = side === 0 ? a : b;
    speeds += Math.abs(path[slot * PATH_STRIDE + VX]) + Math.abs(path[slot * PATH_STRIDE + VY]);
    if (cluster[slot] === NONE) continue;
    const body = state.clusters[cluster[slot]] as Cluster;
    speeds += Math.abs(body.vx) + Math.abs(body.vy);
  }
  return times * state.hit.approach > ROUNDING * speeds;
}

/** Makes the hit between two spheres the first one's next, if it comes sooner than the one it has. */
export function considerPair(state: State, slot: number, other: number): void {
  const { spheres } = state;
  const { path, cluster, support } = spheres;
  const a = slot * PATH_STRIDE;
  const b = other * PATH_STRIDE;
  if (cluster[slot] !== NONE && cluster[slot] === cluster[other]) return;
  if (path[a + INVERSE_MASS] === 0 && path[b + INVERSE_MASS] === 0) return;

  const start = Math.max(path[a + CLOCK], path[b + CLOCK]);
  const lagA = start - path[a + CLOCK];
  const lagB = start - path[b + CLOCK];
  const dx = path[b + X] + path[b + VX] * lagB - (path[a + X] + path[a + VX] * lagA);
  const dy = path[b + Y] + path[b + VY] * lagB - (path[a + Y] + path[a + VY] * lagA);
  const dvx = path[b + VX] - path[a + VX];
  const dvy = path[b + VY] - path[a + VY];
  const reach = path[a + RADIUS] + path[b + RADIUS];
  const closing = -(dx * dvx + dy * dvy);
  const gap = dx * dx + dy * dy - reach * reach;

  let delay = 0;
  let distance = reach;
  let approach = 0;
  let overlap = 0;
  if (gap > 0) {
    // This form of the discriminant keeps its precision when the spheres are far apart.
    const miss = dx * dvy - dy * dvx;
    const discriminant = (dvx * dvx + dvy * dvy) * (reach * reach) - miss * miss;
    if (closing <= 0 || discriminant <= 0) return;
    const root = Math.sqrt(discriminant);
    delay = gap / (closing + root);
    approach = root / reach;
  } else {
    distance = Math.sqrt(dx * dx + dy * dy);
    overlap = (reach - distance) / Math.min(path[a + RADIUS], path[b + RADIUS]);
    if (overlap > NOTICEABLE_OVERLAP) {
      raiseSupport(state, slot, OVERLAPPING);
      raiseSupport(state, other, OVERLAPPING);
    }
    if (closing <= 0 || distance === 0) return;
    approach = closing / distance;
  }

  const time = start + delay;
  if (time > path[a + HIT_TIME] || (time === path[a + HIT_TIME] && other >= spheres.partner[slot])) return;
  state.hit.approach = approach;
  if (!isAboveRounding(state, slot, other, 1)) return;
  if ((support[slot] | support[other]) !== 0) {
    const level = pairSupport(state, slot, other);
    if (level >= RESTING && !sticks(state, slot, other, overlap > TOUCHING)) {
      const downhill = (state.gravityX * (dx + dvx * delay) + state.gravityY * (dy + dvy * delay)) / distance;
      const lasting =
        level >= PRESSED
          ? state.lastingSpeeds[level]
          : Math.abs(downhill) * state.restingTimes[+isElastic(state, slot, other)];
      if (approach <= lasting) return;
    }
  }
  path[a + HIT_TIME] = time;
  spheres.partner[slot] = other;
  spheres.partnerVersion[slot] = spheres.version[other];
}

/**
 * `considerPair` for the first `count` of the grid's candidates at once, with the same arithmetic, when
 * there is nothing to it but finding the soonest. Returns false, with nothing changed, when there is more.
 */
export function considerPlainPairs(state: State, slot: number, count: number): boolean {
  const { spheres } = state;
  const { path } = spheres;
  const { candidates } = state.grid;
  const a = slot * PATH_STRIDE;
  const x = path[a + X];
  const y = path[a + Y];
  const vx = path[a + VX];
  const vy = path[a + VY];
  const clock = path[a + CLOCK];
  let soonest = path[a + HIT_TIME];
  let partner = NONE;
  for (let i = 0; i < count; i++) {
    const other = candidates[i];
    const b = other * PATH_STRIDE;
    const start = Math.max(clock, path[b + CLOCK]);
    const lag = start - path[b + CLOCK];
    const dx = path[b + X] + path[b + VX] * lag - (x + vx * (start - clock));
    const dy = path[b + Y] + path[b + VY] * lag - (y + vy * (start - clock));
    const dvx = path[b + VX] - vx;
    const dvy = path[b + VY] - vy;
    const reach = path[a + RADIUS] + path[b + RADIUS];
    const closing = -(dx * dvx + dy * dvy);
    const gap = dx * dx + dy * dy - reach * reach;
    const miss = dx * dvy - dy * dvx;
    const root = Math.sqrt((dvx * dvx + dvy * dvy) * (reach * reach) - miss * miss);
    const time = start + gap / (closing + root);
    // The other's speed is this one's at most, plus their difference.
    const speeds = 2 * (Math.abs(vx) + Math.abs(vy)) + Math.abs(dvx) + Math.abs(dvy);
    if (!(gap > 0 && closing > 0 && root > 2 * ROUNDING * speeds * reach) || time === soonest) return false;
    partner ^= (partner ^ other) & -(time < soonest);
    soonest = Math.min(soonest, time);
  }
  if (partner === NONE) return true;
  const { cluster, support } = spheres;
  if (state.clusters.length > 0 && (cluster[slot] & cluster[partner]) !== NONE) return false;
  if (state.supported.size > 0 && (support[slot] | support[partner]) !== 0) return false;
  path[a + HIT_TIME] = soonest;
  spheres.partner[slot] = partner;
  spheres.partnerVersion[slot] = spheres.version[partner];
  return true;
}

/** `axis` is X or Y. */
function considerRailsAcross(state: State, slot: number, axis: number): void {
  const { path, support, partner } = state.spheres;
  const at = slot * PATH_STRIDE;
  const limit = (axis === X ? state.halfWidth : state.halfHeight) - path[at + RADIUS];
  const position = path[at + axis];
  const velocity = path[at + VX + axis];
  if (Math.abs(position) - limit > NOTICEABLE_OVERLAP * path[at + RADIUS])
    raiseSupport(state, slot, OVERLAPPING);

  const approach = Math.abs(velocity);
  const gap = limit - (2 * +(velocity > 0) - 1) * position;
  const time = path[at + CLOCK] + (gap > 0 ? gap / approach : 0);
  const rail = (axis === X ? LEFT_RAIL : BOTTOM_RAIL) + +(velocity > 0);
  if (time > path[at + HIT_TIME] || (time === path[at + HIT_TIME] && rail >= partner[slot])) return;
  state.hit.approach = approach;
  if (!isAboveRounding(state, slot, rail, 1)) return;
  if (support[slot] >= RESTING) {
    const downhill = Math.abs(axis === X ? state.gravityX : state.gravityY);
    const lasting =
      support[slot] >= PRESSED
        ? state.lastingSpeeds[support[slot]]
        : downhill * state.restingTimes[+isElastic(state, slot, rail)];
    if (approach <= lasting) return;
  }
  path[at + HIT_TIME] = time;
  partner[slot] = rail;
}

/** Makes a hit on a rail the sphere's next, if it comes sooner than the one it has. */
export function considerRails(state: State, slot: number): void {
  if (state.spheres.path[slot * PATH_STRIDE + INVERSE_MASS] === 0) return;
  considerRailsAcross(state, slot, X);
  considerRailsAcross(state, slot, Y);
}
