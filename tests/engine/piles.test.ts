import { expect, test } from 'vitest';
import { isAtRest } from '../../src/engine/readout.ts';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { expectNear, overlapDuring, rmsSpeed, run, topSpeed, totals, worstOverlap } from './helpers.ts';
import { mixed } from './scenes.ts';
import { standardPile } from './standard-scenes.ts';

test.each([
  {},
  { count: 500, seed: 2, restitution: 0 },
  { count: 300, columns: 6, seed: 3, restitution: 0.6 },
])('the pile %j gives little as it falls, and is at rest after 15 s', (options) => {
  const world = new World(standardPile(options));
  expect(overlapDuring(world, 5, 6)).toBeLessThan(0.04);
  expect(worstOverlap(run(world, 10))).toBeLessThan(0.01);
  expect(rmsSpeed(world)).toBeLessThan(0.01);
  if (options.count === undefined) expect(isAtRest(run(world, 5))).toBe(true);
});

const TILT = { gravity: { y: -9.81 } };

test.each([1, 2, 3])('a mixed heap settles, and its energy does not rise (seed %i)', (seed) => {
  const world = run(new World({ ...mixed(presets.heap({ seed })), ...TILT }), 20);
  let lowest = totals(world).energy;
  run(world, 100, () => {
    const { kineticEnergy, potentialEnergy } = world.measure();
    lowest = Math.min(lowest, kineticEnergy + potentialEnergy);
    expect(kineticEnergy + potentialEnergy - lowest).toBeLessThan(0.01);
  });
  expect(worstOverlap(world)).toBeLessThan(0.02);
});

test('a mixed gas of 4,000 crashes down under tilt without sinking in', () => {
  const world = new World({ ...mixed(presets.gas({ count: 4000 })), ...TILT });
  expect(overlapDuring(world, 4, 3)).toBeLessThan(0.05);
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
  expect(overlapDuring(world, 3)).toBeLessThan(0.01);
  expect(topSpeed(world)).toBeLessThan(1e-6);
  expectNear(world.get(0).y, restingHeight, 0.01);
});

test('an avalanche of 2,500 pours into a pile without sinking in', () => {
  const world = run(new World(presets.avalanche({ count: 2500 })), 4);
  expect(overlapDuring(world, 4, 2)).toBeLessThan(0.05);
});
