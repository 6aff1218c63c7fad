import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { MODES } from '../../src/scene/types.ts';
import { expectFields, expectNear, run, STEP } from './helpers.ts';

test.each([
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
])('a sphere sent into a corner at (%i, %i) comes straight back', (vx, vy) => {
  const world = run(
    new World({ table: { width: 1, height: 1 }, spheres: [{ x: 0, y: 0, vx, vy, radius: 0.1 }] }),
    0.8,
  );
  expectFields(world.get(0), { x: 0, y: 0, vx: -vx, vy: -vy });
  expect(world.measure().railCollisions).toBe(2);
});

test.each(MODES)('the table sets the restitution of a rail hit, for a sphere that is %s too', (mode) => {
  const world = new World({
    table: { restitution: 0.25 },
    spheres: [{ x: 7.5, y: 0, vx: 4, vy: 1, mode, restitution: 0.9 }],
  });
  expectFields(run(world, 1.5).get(0), { x: 8.5, y: 1.5, vx: -1, vy: 1 });
});

test('a sphere that crosses the table many times in a step lands where the mirror images say', () => {
  // Its centre has 19 m of room, so it is back every 38 m: 26 round trips, and 12 m more.
  const world = new World({ spheres: [{ x: 0, y: 0, vx: 60_000 }] });
  world.step(STEP);
  expectFields(world.get(0), { x: 7, vx: -60_000 });
  expect(world.measure().railCollisions).toBe(53);
});

test.each([
  [1, 3],
  [1e2, 31],
  [1e4, 314],
  [1e6, 3141],
  [1e8, 31_415],
  [1e10, 314_159],
])('mass %d drives mass 1 against a rail in %i collisions', (mass, digitsOfPi) => {
  const world = new World({
    table: { width: 200 },
    spheres: [
      { x: -98.5, y: 0 },
      { x: -96.7, y: 0, vx: -1, mass },
    ],
  });
  const { collisions, railCollisions, approximations, kineticEnergy } = run(world, 30).measure();
  expect({ hits: collisions + railCollisions, approximations }).toEqual({
    hits: digitsOfPi,
    approximations: 0,
  });
  expectNear(kineticEnergy / (mass / 2), 1);
});
