import { describe, expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import type { Scene } from '../../src/scene/types.ts';
import {
  clusters,
  distance,
  expectFields,
  expectNear,
  overlapDuring,
  rmsSpeed,
  run,
  totals,
  worstOverlap,
} from './helpers.ts';
import { standardGas, standardPile } from './standard-scenes.ts';

/** The scene with every length multiplied, and its times unchanged. */
function resized({ table, gravity, spheres }: ReturnType<typeof standardGas>, factor: number): Scene {
  return {
    table: { ...table, width: table.width * factor, height: table.height * factor },
    gravity: { y: (gravity?.y ?? 0) * factor },
    spheres: spheres.map(({ x, y, vx = 0, vy = 0, radius = 0.5, ...rest }) => ({
      ...rest,
      x: x * factor,
      y: y * factor,
      vx: vx * factor,
      vy: vy * factor,
      radius: radius * factor,
    })),
  };
}

describe.each([1e-4, 1e4])('with radius %f', (radius) => {
  const factor = radius / 0.5;

  test('a gas follows the same paths, to scale', () => {
    const scene = standardGas({ count: 100, packing: 0.15 });
    const world = run(new World(resized(scene, factor)), 1);
    for (const { id, x, y } of run(new World(scene), 1).spheres()) {
      expectFields(world.get(id), { x: x * factor, y: y * factor }, 1e-6 * factor);
    }
    expect(overlapDuring(world, 10, 5)).toBeLessThan(1e-8);
  });

  test('a pile comes to rest', () => {
    const world = run(new World(resized(standardPile({ count: 200 }), factor)), 10);
    expect(worstOverlap(world)).toBeLessThan(0.05);
    expect(rmsSpeed(world) / factor).toBeLessThan(0.05);
  });

  test('magnets clump without overlap', () => {
    const world = new World(resized(standardGas({ count: 100, packing: 0.2, mode: 'magnetic' }), factor));
    expect(overlapDuring(world, 10, 5)).toBeLessThan(0.05);
    expect(clusters(world).flat().length).toBeGreaterThan(90);
  });
});

test('a giant among spheres a hundredth of its size is hit exactly', () => {
  const { table, spheres } = standardGas({ count: 2500, packing: 0.05, deviation: 10 });
  const giant = { x: 0, y: 0, vx: 5, radius: 50, mass: 100 };
  const world = new World({
    table,
    spheres: [giant, ...spheres.filter((sphere) => distance(sphere, giant) > 51)],
  });
  const before = totals(world).energy;
  expect(overlapDuring(world, 5, 30)).toBeLessThan(1e-8);
  expectNear(totals(world).energy / before, 1, 1e-11);
  expect(world.get(0).vy).not.toBe(0);
});

test.each([1e10, 1e-10])('mass %d into mass 1 follows the impulse law', (mass) => {
  const world = run(
    new World({
      spheres: [
        { x: -2, y: 0, vx: 2, mass },
        { x: 0, y: 0 },
      ],
    }),
    1,
  );
  expectNear(world.get(0).vx / ((2 * (mass - 1)) / (mass + 1)), 1, 1e-12);
  expectNear(world.get(1).vx / ((4 * mass) / (mass + 1)), 1, 1e-12);
});

test('two specks find each other on a vast table', () => {
  const world = new World({
    table: { width: 1e5, height: 1e5 },
    spheres: [
      { x: -1, y: 0, vx: 2, radius: 1e-4 },
      { x: 0, y: 0, radius: 1e-4 },
    ],
  });
  expectFields(run(world, 1).get(1), { x: 1.0002, vx: 2 });
});
