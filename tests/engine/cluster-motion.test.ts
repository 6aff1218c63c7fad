import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import type { SphereInput } from '../../src/scene/types.ts';
import {
  clusters,
  distance,
  expectFields,
  expectNear,
  OPEN_TABLE,
  overlapDuring,
  rod,
  run,
  topSpeed,
  totals,
  turned,
} from './helpers.ts';
import { standardGas } from './standard-scenes.ts';

/** A rod about the origin that turns at this many rad/s. */
function spinningRod(count: number, spin: number, vx = 0): SphereInput[] {
  return rod(count, (1 - count) / 2).map((sphere) => ({ ...sphere, vx, vy: spin * sphere.x }));
}

test.each([
  [2, 1],
  [5, -3],
  [3, 200],
])('a free rod of %i turns rigidly at %f rad/s', (count, spin) => {
  const spheres = spinningRod(count, spin);
  const world = new World({ spheres });
  const before = totals(world).energy;
  run(world, 1);
  // The angle is good to a part in a thousand; the shape and the energy are exact.
  expect(distance(world.get(0), turned(spheres, spin)[0])).toBeLessThan(1e-3 * Math.abs(spin * spheres[0].x));
  expectNear(distance(world.get(0), world.get(count - 1)), count - 1);
  expectNear(totals(world).energy / before, 1);
});

test('a hit on the end of a rod acts on the whole rod, at that point', () => {
  // The end gives way by 1/M + d²/I = 1/3 + 1/2 per unit impulse, so the impulse is 2·11/(1 + 5/6) = 12.
  const world = new World({ spheres: [...rod(3, -1), { x: 1, y: -3, vy: 11 }] });
  expectNear(world.stepToCollision(1)?.impulse ?? 0, 12);
  for (const [id, vy] of [-2, 4, 10, -1].entries()) expectFields(world.get(id), { vx: 0, vy });
});

test.each([
  [2, 3],
  [7, 1],
  [4, 25],
])('a rod of %i that spins at %f rad/s keeps its energy between the rails', (count, spin) => {
  const world = new World({ spheres: spinningRod(count, spin, 6) });
  const before = totals(world).energy;
  expect(overlapDuring(world, 20)).toBeLessThan(0.05);
  expectNear(totals(world).energy / before, 1, 1e-6);
  expect(world.measure().railCollisions).toBeGreaterThan(1);
});

test('a large cluster in a gas stays whole, and no energy appears', () => {
  const { table, spheres } = standardGas({ count: 900, packing: 0.15 });
  const slab = Array.from({ length: 20 }, (_, index) => rod(20, -9.5, { y: index - 9.5, vx: 2 })).flat();
  const around = spheres.filter(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) > 11);
  const world = new World({ table, spheres: [...slab, ...around] });
  const before = totals(world).energy;
  expect(overlapDuring(world, 10, 10)).toBeLessThan(0.05);
  expect(clusters(world).map((ids) => ids.length)).toEqual([400]);
  expectNear(distance(world.get(0), world.get(399)), 19 * Math.SQRT2);
  expect(totals(world).energy / before).toSatisfy((share: number) => share > 0.99 && share < 1 + 1e-9);
});

test.each([2, 6])('a rod of %i falls under tilt and lies flat on the rail', (count) => {
  const world = new World({
    table: { restitution: 0.3 },
    gravity: { y: -9.81 },
    spheres: turned(rod(count, -2), 0.6),
  });
  expect(overlapDuring(world, 10)).toBeLessThan(0.05);
  for (const sphere of world.spheres()) expectFields(sphere, { y: -5.5, vx: 0, vy: 0 }, 0.025);
});

test('friction stops a sliding rod after v²/2f, and a spinning one after v/f at its ends', () => {
  const sliding = run(new World({ table: { friction: 0.5 }, spheres: rod(3, 0, { vx: 2 }) }), 5);
  expectNear(sliding.get(0).x, 4, 0.04);
  expect(topSpeed(sliding)).toBe(0);
  const spinning = run(new World({ table: { friction: 0.5 }, spheres: spinningRod(2, 4) }), 2);
  expectNear(topSpeed(spinning), 1, 0.01);
  expect(topSpeed(run(spinning, 3))).toBe(0);
});

test.each([0, 2, 4])('a rod of five can be carried by member %i', (id) => {
  const world = new World({ table: OPEN_TABLE, spheres: rod(5, -2) });
  world.grab(id);
  world.drag(id, 3, 2);
  expect(distance(run(world, 2).get(id), { x: 3, y: 2 })).toBeLessThan(0.05);
  expectNear(distance(world.get(0), world.get(4)), 4);
  expect(clusters(world)).toEqual([[0, 1, 2, 3, 4]]);
});
