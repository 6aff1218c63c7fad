import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { standardPile } from '../../src/presets/standard.ts';
import { expectNear, overlapDuring, rmsSpeed, run, topSpeed, worstOverlap } from './helpers.ts';

test.each([
  {},
  { count: 500, seed: 2, restitution: 0 },
  { count: 300, columns: 6, seed: 3, restitution: 0.6 },
])('the pile %j is at rest after 15 s', (options) => {
  const world = run(new World(standardPile(options)), 15);
  expect(worstOverlap(world)).toBeLessThan(0.05);
  expect(rmsSpeed(world)).toBeLessThan(0.05);
});

const grain = { mode: 'inelastic', restitution: 0.3 } as const;

test.each([
  [
    'side by side',
    2.2,
    [
      { x: -0.55, y: -5.5 },
      { x: 0.55, y: -5.5 },
    ],
    -5.5 + Math.sqrt(1 - 0.6 ** 2),
  ],
  [
    'in a column',
    20,
    [
      { x: 0, y: -5.5 },
      { x: 0, y: -4.5 },
    ],
    -3.5,
  ],
])('mass 100 comes to rest on two of mass 1 %s', (_, width, bearers, restingHeight) => {
  const world = new World({
    table: { width, restitution: 0.3 },
    gravity: { y: -9.81 },
    spheres: [{ x: 0, y: -3, mass: 100 }, ...bearers].map((sphere) => ({ ...grain, ...sphere })),
  });
  run(world, 5);
  expect(overlapDuring(world, 3)).toBeLessThan(0.05);
  expect(topSpeed(world)).toBeLessThan(0.05);
  expectNear(world.get(0).y, restingHeight, 0.075);
});
