import type { Vector } from '../../scene/vector.ts';
import type { Bodies } from '../clusters/clusters.ts';
import { movingClusterOf } from '../clusters/clusters.ts';
import { pose } from '../clusters/motion.ts';
import { massOf, NONE, pathAt, X, Y } from '../store/store.ts';
import type { Direction } from './rows.ts';
import { EFFECTIVE_MASS, Line, Rows } from './rows.ts';

// Single impulses, which need no solving.

const rows = new Rows();
const line = new Line();

/** A size, in N·s, along a direction. */
export interface Impulse extends Direction {
  readonly impulse: number;
}

/** The mass that a pair of bodies puts up against a blow through its spheres' centres. Slot b may be NONE. */
export function effectiveMass(world: Bodies, a: number, b: number, direction: Direction): number {
  rows.reset(world);
  rows.addContact(world, a, b, direction);
  return rows.numbers[EFFECTIVE_MASS];
}

/** Pushes a's body back and b's forward, through the spheres' centres. Either slot may be NONE. */
export function pushApart(world: Bodies, a: number, b: number, blow: Impulse): void {
  rows.reset(world);
  rows.apply(rows.addContact(world, a, b, blow), blow.impulse);
  rows.bodies.writeAll(world);
}

/** Gives a caught-up sphere's body an impulse in N·s, on a line so many metres to the right of its centre. */
export function strike(world: Bodies, slot: number, { x, y }: Vector, lever: number): void {
  line.normalX = x;
  line.normalY = y;
  line.leverB = lever * Math.sqrt(x * x + y * y);
  rows.reset(world);
  rows.apply(rows.add(world, NONE, slot, line), 1);
  rows.bodies.writeAll(world);
  const cluster = movingClusterOf(world, slot);
  if (cluster !== null) pose(world, cluster);
}

/**
 * Changes a sphere's velocity by an impulse on its body at its centre, cut short if it would change the
 * velocity of the body's centre of mass by more than `limit`.
 */
export function changeVelocity(bodies: Bodies, slot: number, dvx: number, dvy: number, limit: number): void {
  const { path } = bodies.store;
  const at = pathAt(slot);
  const cluster = movingClusterOf(bodies, slot);
  // The change at the centre of mass. Across its arm, part of a member's change comes from turning.
  let changeX = dvx;
  let changeY = dvy;
  if (cluster !== null) {
    const armX = path[at + X] - cluster.x;
    const armY = path[at + Y] - cluster.y;
    const resistance = cluster.inertia / cluster.mass + armX * armX + armY * armY;
    const spin = resistance > 0 ? (armX * dvy - armY * dvx) / resistance : 0;
    changeX += spin * armY;
    changeY -= spin * armX;
  }
  const size = Math.sqrt(changeX * changeX + changeY * changeY);
  const mass = (size > limit ? limit / size : 1) * (cluster?.mass ?? massOf(bodies.store, slot));
  strike(bodies, slot, { x: mass * changeX, y: mass * changeY }, 0);
}
