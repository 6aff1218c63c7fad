import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { clusters, expectFields, expectNear, rod, run } from './helpers.ts';

test('on input, a cluster splits into the pieces that touch', () => {
  const world = new World({
    spheres: [...rod(2, -6), ...rod(3, -2), ...rod(1, 3), ...rod(2, 4, { cluster: 2 })],
  });
  expect(clusters(world)).toEqual([
    [0, 1],
    [2, 3, 4],
    [6, 7],
  ]);
});

test('only magnets form clusters', () => {
  expect(clusters(new World({ spheres: rod(3, 0, { mode: 'elastic' }) }))).toEqual([]);
});

test('on input, a cluster takes the rigid motion with its momentum and angular momentum', () => {
  const spheres = rod(3, -1);
  Object.assign(spheres[2], { vx: 3, vy: 6 });
  // Momentum (3, 6) over mass 3, and angular momentum 6 over inertia 2.
  const world = new World({ spheres });
  for (const [id, vy] of [-1, 2, 5].entries()) expectFields(world.get(id), { vx: 1, vy });
});

test('a cluster that holds a peg stands still', () => {
  const world = new World({
    gravity: { y: -5 },
    spheres: [...rod(1, 0, { fixed: true }), ...rod(2, 1, { vy: 3 })],
  });
  expectFields(run(world, 1).get(2), { x: 2, y: 0, vx: 0, vy: 0 });
  world.remove(0);
  expectFields(run(world, 1).get(2), { x: 2, y: -2.5, vy: -5 });
});

test.each([
  ['removed', (world: World) => world.remove(2)],
  ['made elastic', (world: World) => world.set(2, { mode: 'elastic' })],
  ['resized', (world: World) => world.set(2, { radius: 0.3 })],
  ['moved', (world: World) => world.set(2, { y: 3 })],
  ['taken out of the cluster', (world: World) => world.set(2, { cluster: null })],
])('a rod splits when its middle is %s, and the rest keep their velocities', (_, edit) => {
  const world = new World({ spheres: rod(5, -2).map((sphere) => ({ ...sphere, vy: sphere.x })) });
  edit(world);
  expect(clusters(world)).toEqual([
    [0, 1],
    [3, 4],
  ]);
  for (const id of [0, 1, 3, 4]) expectFields(world.get(id), { vx: 0, vy: id - 2 });
  run(world, 1);
  expectNear(world.get(3).y + world.get(4).y, 3);
});

test('a ring that loses a member holds together', () => {
  const world = new World({ spheres: [...rod(2, 0), ...rod(2, 0, { y: 1 })] });
  world.remove(0);
  expect(clusters(world)).toEqual([[1, 2, 3]]);
});

test('a new mass, colour or restitution, or values that are unchanged, free nothing', () => {
  const world = new World({ spheres: rod(3, 0) });
  world.set(1, { mass: 4, color: '#123456', restitution: 0.1 });
  world.set(1, world.get(1));
  expect(clusters(world)).toEqual([[0, 1, 2]]);
});

test.each([
  ['set', (world: World) => world.set(2, { vx: 1, vy: 5 })],
  [
    'thrown',
    (world: World) => {
      world.grab(2);
      world.release(2, { x: 1, y: 5 });
    },
  ],
])('a member whose velocity is %s gets it by an impulse on the whole cluster', (_, edit) => {
  const world = new World({ spheres: rod(3, -1) });
  edit(world);
  for (const [id, vy] of [-1, 2, 5].entries()) expectFields(world.get(id), { vx: 1, vy });
  expect(clusters(world)).toEqual([[0, 1, 2]]);
});
