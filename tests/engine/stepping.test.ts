import { expect, test } from 'vitest';
import type { Collision } from '../../src/engine/types.ts';
import { World } from '../../src/engine/world.ts';
import { expectFields, expectNear, OPEN_TABLE, row, totals } from './helpers.ts';

const PAIR = {
  time: 10,
  spheres: [
    { x: -3, y: 0, vx: 2 },
    { x: 0, y: 0 },
  ],
};

test.each([0, 1e-12, 0.0123, 7, 1000])('a step of %f s advances by exactly that', (seconds) => {
  const world = new World({ table: OPEN_TABLE, time: 2, spheres: [{ x: 0, y: 0, vx: 0.5 }] });
  world.step(seconds);
  expect(world.time).toBe(2 + seconds);
  expectNear(world.get(0).x, seconds / 2);
});

test('one long step under tilt is as good as many short ones', () => {
  // A fall of 8 m at 4 m/s² takes 2 s, so the sphere is back at the top every 4 s.
  const world = new World({ gravity: { y: -4 }, spheres: [{ x: 0, y: 2.5 }] });
  world.step(41);
  expectFields(world.get(0), { y: 0.5, vy: -4 }, 0.01);
});

test('stepToCollision stops just after each hit in turn', () => {
  const world = new World(PAIR);
  const hit = world.stepToCollision(5) as Collision;
  expect([hit.a, hit.b].sort()).toEqual([0, 1]);
  expectFields(hit, { time: 11, impulse: 2 });
  expectFields(hit.point, { x: -0.5, y: 0 });
  expectFields(hit.normal, { x: hit.a === 0 ? 1 : -1, y: 0 });
  expectNear(world.time, 11);
  expectFields(world.get(0), { x: -1, vx: 0 });
  expectFields(world.get(1), { x: 0, vx: 2 });

  const rail = world.stepToCollision(5) as Collision;
  expect(rail).toMatchObject({ a: 1, b: null });
  expectFields(rail, { time: 15.75, impulse: 4 });
  expectFields(rail.point, { x: 10, y: 0 });
  expectFields(rail.normal, { x: 1, y: 0 });
});

test('stepToCollision takes the whole time and returns null when nothing hits', () => {
  const world = new World(PAIR);
  expect(world.stepToCollision(0.75)).toBeNull();
  expectNear(world.time, 10.75);
  expectNear(world.get(0).x, -1.5);
});

test('stepToCollision takes hits at one instant one at a time', () => {
  const world = new World({ spheres: [{ x: -3, y: 0, vx: 2 }, ...row(3, 0)] });
  for (const moving of [1, 2, 3]) {
    expectNear(world.stepToCollision(2)?.time ?? 0, 1);
    expectNear(world.get(moving).vx, 2);
  }
});

test('stepping from hit to hit under tilt keeps the energy', () => {
  const world = new World({ gravity: { y: -9.81 }, spheres: [{ x: 0, y: 4, vx: 1.3 }] });
  const before = totals(world).energy;
  for (let hit = 0; hit < 50; hit++) expect(world.stepToCollision(10)).not.toBeNull();
  expectNear(totals(world).energy / before, 1, 1e-6);
});
