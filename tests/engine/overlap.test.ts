import { describe, expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { MODES } from '../../src/scene/types.ts';
import { expectFields, expectNear, run, STEP, topSpeed, totals, worstOverlap } from './helpers.ts';
import { standardGas } from './standard-scenes.ts';

const onOneSpot = (count: number, x = 0, y = 0) => new Array(count).fill({ x, y });

describe.each(MODES)('spheres that are %s', (mode) => {
  test.each([
    [
      '0.6 apart',
      [
        { x: 0, y: 0 },
        { x: 0.6, y: 0 },
      ],
    ],
    ['two on one spot', onOneSpot(2)],
    ['twelve on one spot', onOneSpot(12)],
    ['twelve in a corner', onOneSpot(12, 10, -6)],
    [
      'one inside another',
      [
        { x: 0, y: 0, radius: 2 },
        { x: 0.1, y: 0, radius: 0.2 },
      ],
    ],
    [
      'one on a peg',
      [
        { x: 0, y: 0 },
        { x: 0, y: 0, fixed: true },
      ],
    ],
  ])('part within 2 s, and gain no energy: %s', (_, spheres) => {
    const world = new World({ spheres: spheres.map((sphere) => ({ ...sphere, mode })) });
    run(world, 2, () => expect(topSpeed(world)).toBe(0));
    expect(worstOverlap(world)).toBeLessThan(0.01);
  });
});

test('overlap is undone in proportion to inverse mass', () => {
  const world = run(
    new World({
      spheres: [
        { x: 0, y: 0, mass: 3 },
        { x: 0.6, y: 0 },
      ],
    }),
    2,
  );
  expectFields(world.get(0), { x: -0.1, y: 0 }, 0.01);
  expectNear(world.get(1).x - 0.6, -3 * world.get(0).x);
});

test.each([
  [9.4, 0, 2],
  [-9.5, 5.5, 2],
  [0, 5, 4],
])('a sphere at (%f, %f) that grows to radius %f ends up inside', (x, y, radius) => {
  const world = new World({
    spheres: [
      { x, y },
      { x: 0.85 * x, y: 0.7 * y },
    ],
  });
  world.step(STEP);
  world.set(0, { radius });
  expect(worstOverlap(run(world, 2))).toBeLessThan(0.01);
  expect(topSpeed(world)).toBe(0);
});

test.each([{ width: 12, height: 12 }, { width: 7 }, { height: 7 }])(
  'a table that shrinks to %j pushes the spheres inside',
  (table) => {
    const world = run(new World(standardGas({ count: 64, packing: 0.15 })), 0.5);
    const before = totals(world).energy;
    world.configure({ table });
    expect(worstOverlap(run(world, 2))).toBeLessThan(0.01);
    expect(totals(world).energy).toBeLessThanOrEqual(before * (1 + 1e-9));
  },
);
