import { expect, test } from 'vitest';
import { stepperOf, World } from '../../src/engine/world.ts';
import {
  books,
  expectFields,
  expectNear,
  overlapDuring,
  rmsSpeed,
  row,
  run,
  topSpeed,
  totals,
  worstOverlap,
} from './helpers.ts';
import { standardGas, standardPile } from './standard-scenes.ts';

const clay = { mode: 'inelastic', restitution: 0 } as const;

test.each([100, 1e4, 1e10])('mass %d crushes three light spheres against a dead rail, and stops', (mass) => {
  const lights = [5, 7, 9].map((x) => ({ x, y: 0, ...clay }));
  const world = new World({
    table: { restitution: 0 },
    spheres: [{ x: 0, y: 0, vx: 50, mass, ...clay }, ...lights],
  });
  expect(overlapDuring(world, 1)).toBeLessThan(0.05);
  expect(topSpeed(world)).toBeLessThan(1e-3);
  expectNear(world.get(0).x, 6.5, 0.05);
  expectNear(world.measure().railMomentum.x / (50 * mass), 1, 1e-6);
  expect(world.measure().approximations).toBeGreaterThan(0);
});

test('a pile with masses of 1 and 100 mixed comes to rest without sinking in', () => {
  const pile = standardPile({ count: 300 });
  const spheres = pile.spheres.map((sphere, index) => ({ ...sphere, mass: index % 10 ? 1 : 100 }));
  const world = new World({ ...pile, spheres });
  expect(overlapDuring(world, 12, 10)).toBeLessThan(0.05);
  expect(rmsSpeed(world)).toBeLessThan(0.05);
});

test('thousands of spheres on one spot are parted, with no kinetic energy', () => {
  const spheres = Array.from({ length: 3000 }, () => ({ x: 20, y: 0 }));
  const world = run(new World({ table: { width: 100, height: 100 }, spheres }), 2);
  expect(worstOverlap(world)).toBeLessThan(0.01);
  expect(totals(world).kinetic).toBe(0);
  expectNear(world.measure().centerOfMass.x, 20, 1);
});

test('a sphere inside a ring of magnets that is too tight for it breaks out', () => {
  const ring = Array.from({ length: 6 }, (_, index) => ({
    x: Math.cos((index * Math.PI) / 3),
    y: Math.sin((index * Math.PI) / 3),
    mode: 'magnetic' as const,
    cluster: 1,
  }));
  const world = run(new World({ spheres: [...ring, { x: 0, y: 0, radius: 0.7 }] }), 3);
  expect(worstOverlap(world)).toBeLessThan(0.05);
  expect(totals(world).kinetic).toBe(0);
});

test('a cluster whose members overlap is moved apart, and stays one cluster', () => {
  const spheres = [0, 0.6, 1.2].map((x) => ({ x, y: 0, vy: 1, mode: 'magnetic' as const, cluster: 4 }));
  const world = run(new World({ spheres }), 1);
  expect(worstOverlap(world)).toBeLessThan(0.01);
  expect(world.spheres().map(({ cluster }) => cluster)).toEqual([4, 4, 4]);
  expectNear(totals(world).kinetic, 1.5);
});

test('at the greatest speed allowed, a step ends, nothing escapes, and the approximation is counted', () => {
  const world = new World({ spheres: [{ x: 0, y: 0, vx: 1e9, vy: 3e8 }, ...row(2, 3)] });
  const before = totals(world).kinetic;
  expect(overlapDuring(world, 0.2)).toBeLessThan(1e-6);
  expect(totals(world).kinetic).toBeLessThanOrEqual(before * (1 + 1e-9));
  expect(world.measure().approximations).toBeGreaterThan(0);
});

test('a world at rest takes a step of any length, and is as exact afterwards', () => {
  const world = new World({ spheres: row(1, 0) });
  world.step(1e15);
  world.set(0, { vx: 0.3 });
  expectNear(run(world, 1).get(0).x, 0.3);
});

test('the shortest steps that there are leave a pile at rest', () => {
  const world = run(new World(standardPile({ count: 100 })), 8);
  for (const seconds of [5e-324, 1e-300, 1e-40, 1e-12]) world.step(seconds);
  expect(overlapDuring(world, 0.5)).toBeLessThan(0.05);
  expect(rmsSpeed(world)).toBeLessThan(0.05);
});

test('stopping at a hit under tilt keeps the energy of a sphere that is knocked out of its rest', () => {
  const world = new World({
    gravity: { y: -9.81 },
    spheres: [
      { x: 0, y: -5.5 },
      { x: 0.6, y: 3 },
    ],
  });
  run(world, 0.5);
  const before = totals(world).energy;
  for (let hits = 0; hits < 6; hits++) expect(world.stepToCollision(5)).not.toBeNull();
  expectNear(totals(world).energy, before, 1e-4);
});

test('a sphere that is driven past the greatest speed reads true, and is saved as a scene that opens and counts it', () => {
  const world = new World({ spheres: [{ x: -2, y: 0, vx: 1e9, mass: 1e6 }, ...row(1, 0)] });
  world.stepToCollision(1);
  expectNear(world.get(1).vx / (2e15 / (1e6 + 1)), 1);
  expect(world.velocities()[2]).toBe(world.get(1).vx);
  const reopened = new World(world.toScene());
  expect(reopened.get(1).vx).toBe(1e9);
  expect(reopened.measure().approximations).toBe(1);
});

test('listening to collisions changes no bit of a gas', () => {
  const scene = standardGas({ count: 300, minMass: 0.1, maxMass: 10 });
  const [quiet, heard] = [new World(scene), new World(scene)];
  heard.onCollision(() => {});
  expect(run(heard, 10).toScene()).toEqual(run(quiet, 10).toScene());
});

test('removing most spheres leaves the others on the paths that they would take alone', () => {
  const world = run(new World(standardGas({ count: 1000 })), 0.5);
  for (let id = 0; id < 1000; id++) if (id % 10 !== 3) world.remove(id);
  const fresh = run(new World(world.toScene()), 1).spheres();
  for (const [index, { id, x, y }] of run(world, 1).spheres().entries()) {
    expect(id).toBe(10 * index + 3);
    expectNear(Math.hypot(x - fresh[index].x, y - fresh[index].y), 0);
  }
});

test('a large pile with heavy spheres among light ones falls without sinking in', () => {
  const pile = standardPile({ count: 1000 });
  const spheres = pile.spheres.map((sphere, index) => ({ ...sphere, mass: index % 25 ? 1 : 100 }));
  expect(overlapDuring(new World({ ...pile, spheres }), 2.5, 3)).toBeLessThan(0.05);
});

test('a speed that is so low that its square underflows makes no hit', () => {
  const world = new World({
    spheres: [
      { x: 0, y: 0, vx: 1e-320 },
      { x: 1, y: 0 },
    ],
  });
  world.step(0.1);
  expect(world.measure()).toMatchObject({ collisions: 0, approximations: 0 });
});

test('a jam under tilt leaves the books of momentum balanced', () => {
  const world = new World({ table: { width: 1 }, gravity: { y: -9.81 }, spheres: [{ x: 0, y: 0, vx: 1e5 }] });
  stepperOf(world).state.workBound.reserve = 0;
  const { px, py } = books(world);
  expect(run(world, 0.1).measure().approximations).toBeGreaterThan(0);
  expectFields(books(world), { px, py }, 1e-5);
});
