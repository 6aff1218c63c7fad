import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { expectFields, expectNear, run, speed, turned } from './helpers.ts';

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
