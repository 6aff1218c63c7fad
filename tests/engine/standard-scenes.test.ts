import { expect, test } from 'vitest';
import { Random } from '../../src/presets/random.ts';
import { validateScene } from '../../src/scene/validate.ts';
import { expectNear, expectRefusal } from './helpers.ts';
import { sceneOverlap } from './overlap.ts';
import { standardGas, standardPile } from './standard-scenes.ts';

test.each([0.1, 0.3, 0.7])('the gas covers %f of a square table, with no overlap', (packing) => {
  const scene = validateScene(standardGas({ count: 2000, packing }));
  expect(scene.table.width).toBe(scene.table.height);
  expectNear((scene.spheres.length * Math.PI) / 4 / scene.table.width ** 2, packing);
  expect(sceneOverlap(scene)).toBe(0);
});

test('a gas too dense for a square lattice is refused', () => {
  expectRefusal(() => standardGas({ packing: 0.8 }), /packing .*got 0.8/);
});

test('the pile is 5,000 spheres in 80 columns on a 100 × 100 table', () => {
  const scene = validateScene(standardPile());
  expect(scene).toMatchObject({
    table: { width: 100, height: 100, restitution: 0.3 },
    gravity: { y: -9.81 },
  });
  expect(scene.spheres).toHaveLength(5000);
  const offsets = scene.spheres.flatMap(({ x, y }, index) => [
    Math.abs(x + 49.375 - 1.25 * (index % 80)),
    Math.abs(y + 49.375 - 1.25 * Math.floor(index / 80)),
  ]);
  expectNear(Math.max(...offsets), 0.49 * 0.25, 1e-3);
  expect(sceneOverlap(scene)).toBe(0);
});

test('Gaussian components follow the normal distribution, tails included', () => {
  const random = new Random(5);
  const values = Array.from({ length: 100_000 }, () => Object.values(random.gaussian(3))).flat();
  const table = [
    [-3, 0.00135],
    [-2, 0.02275],
    [-1, 0.15866],
    [0, 0.5],
    [0.5, 0.69146],
    [2, 0.97725],
    [3, 0.99865],
  ];
  for (const [deviations, share] of table) {
    const standardError = Math.sqrt((share * (1 - share)) / values.length);
    expectNear(
      values.filter((value) => value < 3 * deviations).length / values.length,
      share,
      4 * standardError,
    );
  }
});

test('seeds that differ only in sign or in their high bits give different numbers', () => {
  const seeds = [0, 1, -1, 2 ** 32, 2 ** 32 + 1, Number.MAX_SAFE_INTEGER];
  expect(new Set(seeds.map((seed) => new Random(seed).next())).size).toBe(seeds.length);
});
