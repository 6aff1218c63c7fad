import { movingClusterOf } from '../clusters/clusters.ts';
import { Point } from '../shapes/places.ts';
import type { Direction } from '../solver/rows.ts';
import { isMovable, NONE, pathAt, VX, VY, X, Y } from '../store/store.ts';
import { LINK } from '../tuning.ts';
import { endAt, ends, GIVE, PULL_X, PULL_Y } from './ends.ts';
import { hasLinks, LENGTH, type LinkedBodies, linkAt, STIFFNESS, TENSION } from './links.ts';

// A linked sphere's chord carries its velocity of mid sub-step. Hits act on its true velocity, which leads that by what
// the links have given since.

const pull = new Point();

/** The m/s² that links give a sphere in this sub-step. Like `leadOf`'s, the answer is good until the next call of either. */
export function pullOn(bodies: LinkedBodies, slot: number): Point {
  pull.x = pull.y = 0;
  if (slot === NONE || !hasLinks(bodies) || !isMovable(bodies.store, slot)) return pull;
  const { path } = bodies.store;
  const cluster = movingClusterOf(bodies, slot);
  const end = bodies.links.table.endOf(slot);
  if (cluster !== null) {
    pull.x = cluster.pullX - cluster.pullSpin * (path[pathAt(slot) + Y] - cluster.y);
    pull.y = cluster.pullY + cluster.pullSpin * (path[pathAt(slot) + X] - cluster.x);
  } else if (end !== NONE) {
    pull.x = ends.numbers[endAt(end) + PULL_X];
    pull.y = ends.numbers[endAt(end) + PULL_Y];
  }
  return pull;
}

/** The m/s² at which links speed up a's approach toward b. Slot b may be NONE. */
export function relativePull(bodies: LinkedBodies, a: number, b: number, along: Direction): number {
  const { x, y } = pullOn(bodies, a);
  pullOn(bodies, b);
  return (x - pull.x) * along.normalX + (y - pull.y) * along.normalY;
}

/**
 * What to add to a chord's velocity for the true one, the tilt aside. A lone sphere's pull changes as its links turn
 * and stretch, and without that each hit on it would add a little energy.
 */
export function leadOf(bodies: LinkedBodies, slot: number): Point {
  const { clock, links, store } = bodies;
  const { table } = links;
  pullOn(bodies, slot);
  pull.x *= clock.sinceMiddle;
  pull.y *= clock.sinceMiddle;
  const end = slot === NONE || store.cluster[slot] !== NONE ? NONE : table.endOf(slot);
  if (end === NONE || table.starts[end + 1] - table.starts[end] > LINK.mostInHit) return pull;
  const places = ends.numbers;
  const own = endAt(end);
  // Taylor's term, less the constant with which hits keep the energy that the kicks do: m/s for each N/m and m/s.
  const square = clock.subStep * clock.subStep;
  const perStretching = places[own + GIVE] * ((clock.elapsed * clock.elapsed) / 2 - square / 12);
  const perTurning = places[own + GIVE] * ((clock.elapsed * clock.elapsed) / 2 - square / 24);
  for (let index = table.starts[end]; index < table.starts[end + 1]; index++) {
    const link = table.linksAtEnds[index];
    const at = linkAt(link);
    const other = endAt(table.endA[link] + table.endB[link] - end);
    const dx = places[other + X] - places[own + X];
    const dy = places[other + Y] - places[own + Y];
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (!(distance > 0)) continue;
    const vx = places[other + VX] - places[own + VX];
    const vy = places[other + VY] - places[own + VY];
    const stiffness = table.isRigid(link) ? 0 : table.numbers[at + STIFFNESS];
    const tension = table.isRigid(link)
      ? table.numbers[at + TENSION]
      : stiffness * (distance - table.numbers[at + LENGTH]);
    // A link that is too quick for the sub-step changes no velocity by more than its ends' own.
    const across = Math.min(Math.max((perTurning * tension) / distance, -0.5), 0.5);
    const along = ((perStretching * stiffness - across) * (vx * dx + vy * dy)) / (distance * distance);
    pull.x += across * vx + along * dx;
    pull.y += across * vy + along * dy;
  }
  return pull;
}

/** The same of a's approach toward b. Slot b may be NONE. */
export function relativeLead(bodies: LinkedBodies, a: number, b: number, along: Direction): number {
  const { x, y } = leadOf(bodies, a);
  leadOf(bodies, b);
  return (x - pull.x) * along.normalX + (y - pull.y) * along.normalY;
}
