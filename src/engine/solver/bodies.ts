import type { Bodies } from '../clusters/clusters.ts';
import { leaderOf, movingClusterOf } from '../clusters/clusters.ts';
import { slidingPistonAt } from '../shapes/piston.ts';
import { atLeast, INDEX_MASK, resized } from '../store/arrays.ts';
import { catchUp } from '../store/paths.ts';
import { momentOfInertia } from '../store/spin.ts';
import { INVERSE_MASS, isObstacle, NONE, pathAt, VX, VY } from '../store/store.ts';
// A body's freedoms, as offsets from its first. A piston's x is along its axis, and it has no other.
export const ALONG_X = 0;
export const ALONG_Y = 1;
export const TURNING = 2;
export const FREEDOMS = 3;

/** Stands for the other side of a row that has only one body. */
export const GROUND = 0;

/** The bodies of a problem: lone spheres, clusters and obstacles, each with three freedoms. */
export class BodyList {
  count = 1;
  /** By body: the slot that leads it. */
  slots = new Int32Array(8);
  /** By freedom: m/s or rad/s. While overlap is undone, a displacement instead. */
  speeds = new Float64Array(8 * FREEDOMS);
  /** By freedom: 1/kg or 1/(kg·m²), and 0 for one that is locked. */
  inverseMasses = new Float64Array(8 * FREEDOMS);
  /** By the slot that leads a body: its index, or GROUND. */
  private bodyOfSlot = new Int32Array(8);

  reset({ store }: Bodies): void {
    for (let body = 1; body < this.count; body++) this.bodyOfSlot[this.slots[body]] = GROUND;
    this.count = 1;
    if (this.bodyOfSlot.length < store.size) this.bodyOfSlot = atLeast(this.bodyOfSlot, store.size);
  }

  /** The index of the body that a slot is part of. A new body is added with its present motion. */
  indexOf(world: Bodies, slot: number): number {
    const leader = leaderOf(world, slot);
    if (this.bodyOfSlot[leader] !== GROUND) return this.bodyOfSlot[leader];
    if (this.count === this.slots.length) this.grow();
    const body = this.count++;
    this.slots[body] = leader;
    this.bodyOfSlot[leader] = body;
    this.read(world, body);
    return body;
  }

  canMove(body: number): boolean {
    return this.inverseMasses[body * FREEDOMS + ALONG_X] + this.inverseMasses[body * FREEDOMS + TURNING] > 0;
  }

  /** Takes a body's motion and its masses from the world. */
  read(world: Bodies, body: number): void {
    const { speeds, inverseMasses } = this;
    const { store } = world;
    const slot = this.slots[body];
    const at = (body & INDEX_MASK) * FREEDOMS;
    const cluster = movingClusterOf(world, slot);
    if (cluster !== null) {
      speeds[at + ALONG_X] = cluster.vx;
      speeds[at + ALONG_Y] = cluster.vy;
      speeds[at + TURNING] = cluster.spin;
      inverseMasses[at + ALONG_X] = inverseMasses[at + ALONG_Y] = 1 / cluster.mass;
      inverseMasses[at + TURNING] = cluster.inverseInertia;
      return;
    }
    const piston = slidingPistonAt(world, slot);
    const inverseMass = store.path[pathAt(slot) + INVERSE_MASS];
    const spins = store.hasSpin && store.fixed[slot] === 0 && store.cluster[slot] === NONE;
    speeds[at + ALONG_X] = piston === null ? store.path[pathAt(slot) + VX] : piston.speedOf(world, slot);
    speeds[at + ALONG_Y] = piston === null ? store.path[pathAt(slot) + VY] : 0;
    speeds[at + TURNING] = spins ? store.spin[slot] : 0;
    inverseMasses[at + ALONG_X] = inverseMass;
    inverseMasses[at + ALONG_Y] = piston === null ? inverseMass : 0;
    inverseMasses[at + TURNING] = spins ? 1 / momentOfInertia(store, slot) : 0;
  }

  /** Gives a body in the world its speeds. A cluster's members are left for the caller to bring along. */
  write(world: Bodies, body: number): void {
    const { speeds } = this;
    const { path, spin } = world.store;
    const slot = this.slots[body];
    const at = (body & INDEX_MASK) * FREEDOMS;
    const cluster = movingClusterOf(world, slot);
    if (cluster !== null) {
      cluster.vx = speeds[at + ALONG_X];
      cluster.vy = speeds[at + ALONG_Y];
      cluster.spin = speeds[at + TURNING];
    } else if (isObstacle(world.store, slot)) slidingPistonAt(world, slot)?.setSpeed(world, slot, speeds[at]);
    else {
      if (this.inverseMasses[at + TURNING] > 0) spin[slot] = speeds[at + TURNING];
      // A sphere whose velocity is as it was keeps its path, and so its digits.
      if (
        speeds[at + ALONG_X] === path[pathAt(slot) + VX] &&
        speeds[at + ALONG_Y] === path[pathAt(slot) + VY]
      )
        return;
      catchUp(world, slot);
      path[pathAt(slot) + VX] = speeds[at + ALONG_X];
      path[pathAt(slot) + VY] = speeds[at + ALONG_Y];
    }
  }

  readAll(world: Bodies): void {
    for (let body = 1; body < this.count; body++) this.read(world, body);
  }

  writeAll(world: Bodies): void {
    for (let body = 1; body < this.count; body++) this.write(world, body);
  }

  private grow(): void {
    const capacity = 2 * this.count;
    this.slots = resized(this.slots, capacity);
    this.speeds = resized(this.speeds, capacity * FREEDOMS);
    this.inverseMasses = resized(this.inverseMasses, capacity * FREEDOMS);
  }
}
