import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { MODES, type SphereInput } from '../../src/scene/types.ts';
import {
  clusters,
  distance,
  expectFields,
  expectNear,
  OPEN_TABLE,
  overlapDuring,
  rod,
  run,
  totals,
} from './helpers.ts';
import { standardGas } from './standard-scenes.ts';

const magnetic = { mode: 'magnetic' } as const;

test.each([
  [2, 0.5, 1],
  [2, -0.5, 1],
  [5, 0.9, 3],
  [0.5, 0.2, 0.1],
])('a magnet at speed %f, %f off centre, sticks to mass %f, and the pair turns', (vx, offset, mass) => {
  const world = new World({
    table: OPEN_TABLE,
    spheres: [
      { ...magnetic, x: -1.1, y: offset, vx },
      { ...magnetic, x: 0, y: 0, mass },
    ],
  });
  const [a, b] = run(world, 2).spheres();
  // With the centres 1 apart, the moment of inertia is the reduced mass.
  const spin = -vx * offset;
  const drift = vx / (1 + mass);
  expect(clusters(world)).toEqual([[0, 1]]);
  expectNear(distance(a, b), 1);
  expectNear((a.vx + mass * b.vx) / (1 + mass), drift);
  expectFields({ vx: b.vx - a.vx, vy: b.vy - a.vy }, { vx: -spin * (b.y - a.y), vy: spin * (b.x - a.x) });
  expectNear(totals(world).energy, ((1 + mass) * drift ** 2 + (mass / (1 + mass)) * spin ** 2) / 2);
});

test('two clusters that meet become one', () => {
  const world = run(new World({ spheres: [...rod(2, -4, { vx: 5 }), ...rod(3, 0, { cluster: 2 })] }), 1);
  expect(clusters(world)).toEqual([[0, 1, 2, 3, 4]]);
  for (const sphere of world.spheres()) expectFields(sphere, { vx: 2, vy: 0 });
});

test('a magnet that meets a magnetic peg stands still for good', () => {
  const world = new World({
    gravity: { x: 1 },
    spheres: [
      { ...magnetic, x: -2, y: 0.6, vx: 4 },
      { ...magnetic, x: 0, y: 0, fixed: true },
      { x: -6, y: 0.6, vx: 4 },
    ],
  });
  expectFields(run(world, 1.5).get(0), { x: -0.8, y: 0.6, vx: 0, vy: 0 });
  expect(world.get(2).vx).toBeLessThan(0);
});

test.each([1, 2, 3])('200 spheres, most magnetic, converge and keep their momenta (seed %i)', (seed) => {
  const spheres = standardGas({
    count: 200,
    packing: 0.1,
    seed,
    deviation: 0.5,
    minMass: 0.5,
    maxMass: 2,
  }).spheres.map(
    ({ x, y, vx = 0, vy = 0, mass }, index): SphereInput => ({
      x,
      y,
      mass,
      vx: vx - 0.3 * x - 0.05 * y,
      vy: vy - 0.3 * y + 0.05 * x,
      mode: index % 5 ? 'magnetic' : MODES[index % 2],
    }),
  );
  const world = new World({ table: OPEN_TABLE, spheres });
  const { px, py, angular, energy } = totals(world);
  expect(overlapDuring(world, 10, 2)).toBeLessThan(0.05);
  expectFields(totals(world), { px, py }, 1e-7);
  expectNear(totals(world).angular / angular, 1, 1e-3);
  expect(totals(world).energy).toBeLessThan(energy);
  expect(clusters(world).flat().length).toBeGreaterThan(120);
});

test.each([
  { count: 1000, packing: 0.2 },
  { count: 300, packing: 0.5 },
])('a magnetic gas clumps and loses its energy: %o', (options) => {
  const world = new World(standardGas({ ...options, mode: 'magnetic' }));
  const before = totals(world).energy;
  expect(overlapDuring(world, 30, 10)).toBeLessThan(0.05);
  expect(totals(world).energy).toBeLessThan(before / 10);
});
