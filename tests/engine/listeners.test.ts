import { expect, test } from 'vitest';
import type { Collision } from '../../src/engine/types.ts';
import { World } from '../../src/engine/world.ts';
import { expectFields, run } from './helpers.ts';
import { standardGas } from './standard-scenes.ts';

const GAS = standardGas({ count: 60, minMass: 0.5, maxMass: 3, mode: 'inelastic', restitution: 0.9 });

test('the hits that are reported, in order, account for every change of velocity', () => {
  const world = new World(GAS);
  const spheres = world.spheres();
  const hits: Collision[] = [];
  world.onCollision((hit) => hits.push(hit));
  run(world, 2);

  for (const { a, b, normal, impulse } of hits) {
    for (const [id, sign] of [
      [a, -1],
      [b, 1],
    ] as const) {
      if (id === null) continue;
      spheres[id].vx += (sign * impulse * normal.x) / spheres[id].mass;
      spheres[id].vy += (sign * impulse * normal.y) / spheres[id].mass;
    }
  }
  for (const { id, vx, vy } of spheres) expectFields(world.get(id), { vx, vy });
  const times = hits.map(({ time }) => time);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  const railCollisions = hits.filter(({ b }) => b === null).length;
  expect(railCollisions).toBeGreaterThan(0);
  expect(world.measure()).toMatchObject({ railCollisions, collisions: hits.length - railCollisions });
});

test('listening changes nothing, and each listener hears until it unsubscribes', () => {
  const world = new World(GAS);
  const heard = [0, 0];
  const unsubscribe = world.onCollision(() => heard[0]++);
  world.onCollision(() => heard[1]++);
  const hitsSoFar = () => world.measure().collisions + world.measure().railCollisions;
  run(world, 1);
  const early = hitsSoFar();
  unsubscribe();
  unsubscribe();
  run(world, 1);
  expect(heard).toEqual([early, hitsSoFar()]);
  expect(world.toScene()).toEqual(run(new World(GAS), 2).toScene());
});

test('a listener that removes both spheres of each hit never hears of them again', () => {
  const world = new World({
    spheres: [
      { x: -1.01, y: 0, vx: 6 },
      { x: 0, y: 0 },
      { x: 1.01, y: 0 },
    ],
  });
  const heardLater: Collision[] = [];
  world.onCollision(({ a, b }) => {
    for (const id of [a, b]) if (id !== null) world.remove(id);
  });
  world.onCollision((hit) => heardLater.push(hit));
  expect([...run(world, 0.5).ids()]).toEqual([2]);
  expect(heardLater).toEqual([]);
});

test('a listener may step another world', () => {
  const [world, other] = [new World(GAS), new World(GAS)];
  world.onCollision(() => other.step(0.01));
  expect(run(world, 1).toScene()).toEqual(run(new World(GAS), 1).toScene());
});
