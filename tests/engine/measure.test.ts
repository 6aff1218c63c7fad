import { describe, expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { MODES } from '../../src/scene/types.ts';
import { expectFields, expectNear, run, totals } from './helpers.ts';
import { standardGas } from './standard-scenes.ts';

test('the totals are those of the free spheres', () => {
  const world = new World({
    gravity: { x: 1, y: -10 },
    spheres: [
      { x: 1, y: 2, vx: 3, mass: 1 },
      { x: -3, y: 2, vy: -2, mass: 3 },
      { x: 5, y: 5, mass: 100, fixed: true },
    ],
  });
  expect(world.measure()).toMatchObject({
    kineticEnergy: 10.5,
    potentialEnergy: 88,
    momentum: { x: 3, y: -6 },
    angularMomentum: 12,
    centerOfMass: { x: -2, y: 2 },
    collisions: 0,
    railCollisions: 0,
    railImpulse: 0,
    railEnergy: 0,
    railMomentum: { x: 0, y: 0 },
    approximations: 0,
  });
});

test('rail impulses add up by size, and as vectors', () => {
  const world = run(new World({ table: { width: 3 }, spheres: [{ x: 0, y: 0, vx: 2, mass: 3 }] }), 3);
  expectFields(world.measure(), { railCollisions: 3, railImpulse: 36, collisions: 0 });
  expectFields(world.measure().railMomentum, { x: 12, y: 0 });
});

describe.each([0, -9.81])('under a tilt of %f', (tilt) => {
  test.each(MODES)('the books of momentum balance for spheres that are %s', (mode) => {
    const { table, spheres } = standardGas({ count: 100, mode, restitution: 0.2, minMass: 0.5, maxMass: 2 });
    const world = new World({
      table: { ...table, restitution: mode === 'elastic' ? 1 : 0.3 },
      gravity: { y: tilt },
      spheres,
    });
    const mass = world.spheres().reduce((sum, sphere) => sum + sphere.mass, 0);
    const { px, py } = totals(world);
    const { momentum, railMomentum, railImpulse } = run(world, 5).measure();
    expect(railImpulse).toBeGreaterThan(0);
    expectNear(momentum.x + railMomentum.x, px, 1e-7);
    expectNear(momentum.y + railMomentum.y, py + mass * tilt * 5, 1e-7);
  });
});

test.each([0, -9.81])('at a tilt of %d, the rails take the energy that elastic spheres lose on them', (y) => {
  const world = new World({
    table: { restitution: 0.8 },
    gravity: { y },
    spheres: [
      { x: -3, y: 0, vx: 9, vy: 4, mass: 2 },
      { x: 3, y: 2, vx: -5, vy: 7 },
    ],
  });
  const before = totals(world).energy;
  const lost = before - totals(run(world, 4)).energy;
  expect(lost).toBeGreaterThan(20);
  expectNear(world.measure().railEnergy, lost);
});
