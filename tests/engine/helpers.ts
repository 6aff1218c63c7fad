import { expect } from 'vitest';
import { stepperOf, type World } from '../../src/engine/world.ts';
import { CaromError } from '../../src/scene/error.ts';
import type { Sphere, SphereInput, Vector } from '../../src/scene/types.ts';
import { sceneOverlap } from './overlap.ts';

export const STEP = 1 / 60;

/** So large that no test reaches its rails. */
export const OPEN_TABLE = { width: 2000, height: 2000 };

/** Steps for this many seconds, and calls `afterStep` with the number of steps taken so far. */
export function run(world: World, seconds: number, afterStep?: (steps: number) => void): World {
  for (let steps = 1; steps <= Math.round(seconds / STEP); steps++) {
    world.step(STEP);
    afterStep?.(steps);
  }
  return world;
}

export function expectNear(actual: number, expected: number, tolerance = 1e-9): void {
  expect(Math.abs(actual - expected), `${actual} should be ${expected}`).toBeLessThanOrEqual(tolerance);
}

/** Each field of `expected` is within the tolerance of the same field of `actual`. */
export function expectFields(actual: object, expected: object, tolerance = 1e-9): void {
  for (const [key, value] of Object.entries(expected)) {
    const found = (actual as Record<string, number>)[key];
    expect(Math.abs(found - value), `${key}: ${found} should be ${value}`).toBeLessThanOrEqual(tolerance);
  }
}

/** The action throws a CaromError with a message that matches. */
export function expectRefusal(action: () => unknown, message: string | RegExp): void {
  expect(action).toThrow(CaromError);
  expect(action).toThrow(message);
}

export function distance(a: Vector, b: Vector): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function speed({ vx, vy }: Sphere): number {
  return Math.hypot(vx, vy);
}

export function topSpeed(world: World): number {
  return world.spheres().reduce((top, sphere) => Math.max(top, speed(sphere)), 0);
}

export function rmsSpeed(world: World): number {
  const free = world.spheres().filter(({ fixed }) => !fixed);
  return Math.sqrt(free.reduce((sum, sphere) => sum + speed(sphere) ** 2, 0) / free.length);
}

/** Totals summed here from the free spheres and the pistons, so that they do not lean on `measure()`. */
export function totals(world: World) {
  const { table, gravity, spheres, walls = [] } = world.toScene();
  const middles = walls.map((wall) => ({ ...wall, x: (wall.x1 + wall.x2) / 2, y: (wall.y1 + wall.y2) / 2 }));
  const sums = { kinetic: 0, potential: 0, px: 0, py: 0, angular: 0 };
  for (const { x, y, vx, vy, mass, fixed } of [...spheres, ...middles]) {
    if (fixed) continue;
    sums.kinetic += (mass * (vx * vx + vy * vy)) / 2;
    sums.potential -= mass * (gravity.x * x + gravity.y * y);
    sums.px += mass * vx;
    sums.py += mass * vy;
    sums.angular += mass * (x * vy - y * vx);
  }
  for (const { mass, radius, inertia, spin, spinX, spinY } of spheres) {
    const moment = inertia * mass * radius * radius;
    sums.kinetic += (moment * (spin ** 2 + (table.slidingFriction > 0 ? spinX ** 2 + spinY ** 2 : 0))) / 2;
    sums.angular += moment * spin;
  }
  return { ...sums, energy: sums.kinetic + sums.potential };
}

/** What has to stay the same: all energy and momentum, wherever they have come from or gone. */
export function books(world: World) {
  const now = world.measure();
  const along = (axis: 'x' | 'y') =>
    now.momentum[axis] +
    now.railMomentum[axis] +
    now.pocketMomentum[axis] -
    now.sourceMomentum[axis] -
    now.thermostatMomentum[axis] -
    now.handMomentum[axis] -
    now.tiltMomentum[axis];
  const given = now.sourceEnergy + now.thermostatEnergy + now.handEnergy + now.motorEnergy;
  const taken = now.railEnergy + now.pocketEnergy + now.linkEnergy;
  const energy = now.kineticEnergy + now.potentialEnergy + now.springEnergy + taken - given;
  return { energy, px: along('x'), py: along('y') };
}

export function worstOverlap(world: World): number {
  return sceneOverlap(world.toScene());
}

/** Runs the world, and returns the worst overlap seen after every `every`th step. */
export function overlapDuring(world: World, seconds: number, every = 1): number {
  let worst = 0;
  run(world, seconds, (steps) => {
    if (steps % every === 0) worst = Math.max(worst, worstOverlap(world));
  });
  return worst;
}

/** Touching spheres of the default size, from x along the x axis. */
export function row(count: number, x: number, fields: Partial<SphereInput> = {}): SphereInput[] {
  return Array.from({ length: count }, (_, index) => ({ x: x + index, y: 0, ...fields }));
}

/** A row of magnets that are stuck together. */
export function rod(count: number, x: number, fields: Partial<SphereInput> = {}): SphereInput[] {
  return row(count, x, { mode: 'magnetic', cluster: 1, ...fields });
}

/** The ids in each cluster of two or more, in order. */
export function clusters(world: World): number[][] {
  const members = new Map<number, number[]>();
  for (const { id, cluster } of world.spheres()) {
    if (cluster !== undefined) members.set(cluster, [...(members.get(cluster) ?? []), id]);
  }
  return [...members.values()].filter((ids) => ids.length > 1);
}

/** The same spheres, turned anticlockwise about the origin. */
export function turned(spheres: SphereInput[], angle: number): SphereInput[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return spheres.map(({ x, y, vx = 0, vy = 0, ...rest }) => ({
    ...rest,
    x: x * cos - y * sin,
    y: x * sin + y * cos,
    vx: vx * cos - vy * sin,
    vy: vx * sin + vy * cos,
  }));
}

/** Whether a heap is being stepped as a bed. */
export function hasBed(world: World): boolean {
  return stepperOf(world).state.bed.members.size > 0;
}
