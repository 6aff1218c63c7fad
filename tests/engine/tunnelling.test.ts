import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { expectFields, expectNear, run, STEP, speed } from './helpers.ts';

test.each([
  [0.01, 100],
  [0.001, 400],
  [0.2, 59],
])('radius %f at speed %f hits its twin within one step', (radius, vx) => {
  const world = new World({
    spheres: [
      { x: 0, y: 0, vx, radius },
      { x: 0.5, y: 0, radius },
    ],
  });
  world.step(STEP);
  expectFields(world.get(0), { x: 0.5 - 2 * radius, vx: 0 });
  expectFields(world.get(1), { x: 2 * radius + vx * STEP, vx });
});

test('two bullets whose paths cross in mid-step meet', () => {
  const world = new World({
    spheres: [
      { x: -3, y: 0, vx: 400, radius: 0.01 },
      { x: 0, y: -3, vy: 400, radius: 0.01 },
    ],
  });
  world.step(STEP);
  expectFields(world.get(0), { vx: 0, vy: 400 }, 1e-6);
  expectFields(world.get(1), { vx: 400, vy: 0 }, 1e-6);
});

test.each([3, 600])('a wall of overlapping pegs holds at speed %f', (vx) => {
  const wall = Array.from({ length: 121 }, (_, index) => ({
    x: 0,
    y: index / 10 - 6,
    radius: 0.08,
    fixed: true,
  }));
  const world = new World({ spheres: [{ x: -2, y: 0.123, vx, radius: 0.05 }, ...wall] });
  run(world, 5, () => expect(world.get(0).x).toBeLessThan(0));
  expectNear(speed(world.get(0)) / vx, 1);
});
