import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { expectFields, expectNear, overlapDuring, run, totals } from './helpers.ts';
import { standardGas } from './standard-scenes.ts';

test.each([
  { count: 1000, packing: 0.3, seconds: 60 },
  { count: 400, packing: 0.7, seconds: 5 },
  { count: 200, packing: 0.01, seconds: 20, deviation: 100 },
])('a gas of mixed masses keeps its energy and never overlaps: %o', ({ seconds, ...options }) => {
  const world = new World(standardGas({ ...options, minMass: 0.2, maxMass: 5 }));
  const before = totals(world).energy;
  expect(overlapDuring(world, seconds, 10)).toBeLessThan(1e-8);
  expectNear(totals(world).energy / before, 1, 1e-11);
  expect(world.measure().collisions).toBeGreaterThan(10 * options.count);
  expect(world.measure().approximations).toBe(0);
});

test.each([1 / 1000, 1 / 144, 0.37, 1.5])('steps of %f s give the same gas as steps of 1/60 s', (step) => {
  // Chaos magnifies rounding, so the run is only a few collisions a sphere long.
  const scene = standardGas({ count: 100, packing: 0.15, minMass: 0.5, maxMass: 2 });
  const usual = run(new World(scene), 1.5);
  const world = new World(scene);
  for (let left = 1.5; left > 0; left -= step) world.step(Math.min(step, left));
  for (const { id, x, y, vx, vy } of usual.spheres()) expectFields(world.get(id), { x, y, vx, vy }, 1e-6);
  expect(world.measure().collisions).toBe(usual.measure().collisions);
});
