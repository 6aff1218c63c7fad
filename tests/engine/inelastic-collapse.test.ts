import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { overlapDuring, row, run, topSpeed, totals, worstOverlap } from './helpers.ts';
import { standardGas } from './standard-scenes.ts';

test.each([
  [0.05, 0.2, 0.31],
  [0.05, 0.5, 0.07],
  [0, 0.1, 0.4],
  [0.02, 0.33, 0.3],
])('three in line at restitution %f, with gaps of %f and %f, all stop', (restitution, left, right) => {
  const sphere = { y: 0, mode: 'inelastic', restitution } as const;
  const world = new World({
    spheres: [
      { ...sphere, x: -1 - left, vx: 1 },
      { ...sphere, x: 0 },
      { ...sphere, x: 1 + right, vx: -1 },
    ],
  });
  expect(overlapDuring(world, 3)).toBeLessThan(0.05);
  expect(topSpeed(world)).toBeLessThan(1e-9);
});

test.each([
  { count: 2000, packing: 0.5, restitution: 0.1 },
  { count: 400, packing: 0.7, restitution: 0 },
  { count: 400, packing: 0.5, restitution: 0.3, minMass: 0.1, maxMass: 10 },
])('a dense inelastic gas cools, and its energy never rises: %o', (options) => {
  const world = new World(standardGas({ ...options, mode: 'inelastic' }));
  const start = world.measure().kineticEnergy;
  let last = start;
  run(world, 10, (steps) => {
    const energy = world.measure().kineticEnergy;
    expect(energy).toBeLessThanOrEqual(last * (1 + 1e-9));
    last = energy;
    if (steps % 10 === 0) expect(worstOverlap(world)).toBeLessThan(0.05);
  });
  expect(last).toBeLessThan(start / 10);
});

test.each([
  [5, 1],
  [5, 100],
  [12, 3],
  [1, 2],
])('%i elastic spheres that fill the width, one at speed %f, gain no energy', (count, vx) => {
  const spheres = row(count, (1 - count) / 2);
  spheres[Math.floor(count / 3)].vx = vx;
  const world = new World({ table: { width: count }, spheres });
  run(world, 1, () => expect(totals(world).energy).toBeLessThanOrEqual(((vx * vx) / 2) * (1 + 1e-9)));
  expect(worstOverlap(world)).toBeLessThan(0.05);
  expect(world.measure().approximations).toBeGreaterThan(0);
});
