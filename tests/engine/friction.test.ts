import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import type { SphereInput } from '../../src/scene/types.ts';
import { expectFields, expectNear, rod, run, speed, turned } from './helpers.ts';

test.each([
  [0.5, 2, 0],
  [0.5, 2, 0.9],
  [3, 5, 4],
  [0.01, 0.05, 2],
])('friction %f stops a sphere at speed %f dead, and never reverses it (angle %f)', (friction, vx, angle) => {
  const world = new World({ table: { friction }, spheres: turned([{ x: 0, y: 0, vx, mass: 3 }], angle) });
  let travelled = 0;
  run(world, vx / friction + 1, () => {
    const { x, y } = world.get(0);
    const along = x * Math.cos(angle) + y * Math.sin(angle);
    expect(along).toBeGreaterThanOrEqual(travelled - 1e-12);
    travelled = along;
  });
  expectNear(travelled / (vx ** 2 / (2 * friction)), 1, 0.01);
  expect(speed(world.get(0))).toBe(0);
});

test('friction holds a sphere on a gentler tilt, and slows its fall on a steeper one', () => {
  const under = (x: number) =>
    run(new World({ table: { friction: 2 }, gravity: { x }, spheres: [{ x: 0, y: 0 }] }), 2).get(0);
  expectFields(under(1.5), { x: 0, vx: 0 });
  expectFields(under(3), { x: 2, vx: 2 }, 0.02);
});

test.each([
  [2.4, 1, 0.2],
  [2.4, 1, 0.19],
  [2.4, 1, 0.207],
  [0.3, 2, 5.1],
  [9, 4, 0.8],
])(
  'under friction %f, a sphere at speed %f hits another %f away with the speed that it has left',
  (friction, vx, gap) => {
    const spheres = [
      { x: -1 - gap, y: 0, vx },
      { x: 0, y: 0 },
    ];
    const left = Math.sqrt(vx ** 2 - 2 * friction * gap);
    const impulses: number[] = [];
    const world = new World({ table: { friction }, spheres });
    world.onCollision(({ impulse }) => impulses.push(impulse));
    run(world, vx / friction + 1);
    expect(impulses).toHaveLength(1);
    expectNear(impulses[0], left);
    // The last sub-step of a slide is off by up to f·h²/8.
    expectNear(world.get(1).x, left ** 2 / (2 * friction), friction / 60 ** 2 / 8);
    expectFields(world.get(0), { x: -1, vx: 0 });

    const stopped = new World({ table: { friction }, spheres });
    expectNear(stopped.stepToCollision(10)?.impulse ?? 0, left);
    expect([...stopped.velocities()].map((value) => Math.round(1e9 * (value / left)) + 0)).toEqual([
      0, 0, 1e9, 0,
    ]);
  },
);

test('so do rails, clusters and magnets', () => {
  const firstImpulse = (spheres: SphereInput[]) => {
    const world = new World({ table: { friction: 2.4 }, spheres });
    const impulses: number[] = [];
    world.onCollision(({ impulse }) => impulses.push(impulse));
    run(world, 1);
    return impulses[0];
  };
  // Each arrives at 0.2 m/s.
  expectNear(firstImpulse([{ x: 9.3, y: 0, vx: 1 }]), 0.4);
  expectNear(firstImpulse([...rod(3, -3.2, { vx: 1 }), { x: 0, y: 0 }]), 0.3);
  expectNear(
    firstImpulse([
      { x: -1.2, y: 0, vx: 1, mode: 'magnetic' },
      { x: 0, y: 0, mode: 'magnetic' },
    ]),
    0.1,
  );
});
