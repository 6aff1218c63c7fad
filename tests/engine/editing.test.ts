import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { expectFields, run } from './helpers.ts';
import { standardGas } from './standard-scenes.ts';

test('an empty world has the default table, and steps', () => {
  const world = new World();
  world.step(1);
  expect(world.count).toBe(0);
  expect(world.toScene()).toMatchObject({
    version: 3,
    time: 1,
    table: { width: 20, height: 12 },
    spheres: [],
  });
  expect(world.measure()).toMatchObject({ kineticEnergy: 0, centerOfMass: { x: 0, y: 0 } });
});

test('ids count up from 0, are never reused, and stay with their spheres', () => {
  const world = new World({ spheres: [-6, -3, 0].map((x) => ({ x, y: 0, id: 40 })) });
  world.remove(0);
  world.remove(2);
  expect([world.add({ x: 3, y: 0 }), world.add({ x: 6, y: 0, id: 0 })]).toEqual([3, 4]);
  expect(
    run(world, 1)
      .spheres()
      .map(({ id, x }) => [id, x]),
  ).toEqual([
    [1, -3],
    [3, 3],
    [4, 6],
  ]);
  expect(world.count).toBe(3);
});

test('a sphere is reported with its defaults, id and inverse mass', () => {
  expect(new World({ spheres: [{ x: 1, y: 2, mass: 4 }] }).get(0)).toEqual({
    id: 0,
    x: 1,
    y: 2,
    vx: 0,
    vy: 0,
    radius: 0.5,
    mass: 4,
    inverseMass: 0.25,
    mode: 'elastic',
    restitution: 0.5,
    contactFriction: 0,
    inertia: 0.4,
    spin: 0,
    spinX: 0,
    spinY: 0,
    fixed: false,
  });
});

test('what goes in and what comes out are copies', () => {
  const scene = { table: { width: 9 }, view: { playbackSpeed: 2 }, spheres: [{ x: 1, y: 0, vx: 1 }] };
  const world = new World(scene);
  const before = structuredClone(world.toScene());
  const out = world.toScene();
  scene.table.width = scene.spheres[0].x = scene.view.playbackSpeed = 3;
  world.get(0).x = world.spheres()[0].x = out.spheres[0].x = out.table.width = out.gravity.x = 3;
  Object.assign(out.view ?? {}, { playbackSpeed: 3 });
  expect(world.toScene()).toEqual(before);
});

test('set changes only what it names, keeps every digit, and clears a colour with null', () => {
  const world = new World({ spheres: [{ x: 1, y: 2, vx: 3, color: '#102030' }] });
  const before = world.get(0);
  world.set(0, { mass: 12.105251, mode: 'inelastic' });
  expect(world.get(0)).toEqual({ ...before, mass: 12.105251, inverseMass: 1 / 12.105251, mode: 'inelastic' });
  world.set(0, { color: null });
  expect(world.get(0).color).toBeUndefined();
});

test('configure changes only what it names', () => {
  const world = new World({ table: { width: 30, friction: 1 }, gravity: { x: 2 } });
  world.configure({ table: { height: 5 }, gravity: { y: -1 }, rules: 'classic' });
  expect(world.toScene()).toMatchObject({
    table: { width: 30, height: 5, friction: 1 },
    gravity: { x: 2, y: -1 },
    rules: 'classic',
  });
});

// Left alone, sphere 0 would hit sphere 1 at t = 1 and stop at x = 0.
test.each([
  ['removing the target', (world: World) => world.remove(1), { x: 2, vx: 2 }],
  ['moving the target', (world: World) => world.set(1, { y: 3 }), { x: 2, vx: 2 }],
  ['fixing the target', (world: World) => world.set(1, { fixed: true }), { x: -2, vx: -2 }],
  ['a heavier target', (world: World) => world.set(1, { mass: 3 }), { x: -1, vx: -1 }],
  ['a larger target', (world: World) => world.set(1, { radius: 1 }), { x: -0.5, vx: 0 }],
  ['turning back', (world: World) => world.set(0, { vx: -1 }), { x: -2.5, vx: -1 }],
  [
    'adding a peg',
    (world: World) => world.add({ x: 0.5, y: 0, radius: 0.5, fixed: true }),
    { x: -3, vx: -2 },
  ],
  ['a new tilt', (world: World) => world.configure({ gravity: { y: 2 } }), { x: 0, y: 2.25 }],
])('%s in mid-flight takes effect', (_, edit, expected) => {
  const world = run(
    new World({
      spheres: [
        { x: -2, y: 0, vx: 2 },
        { x: 1, y: 0 },
      ],
    }),
    0.5,
  );
  edit(world);
  expectFields(run(world, 1.5).get(0), expected);
});

test('a world filled one sphere at a time runs like one that started full', () => {
  const { table, spheres } = standardGas({ count: 300 });
  const world = new World({ table });
  for (const sphere of spheres) world.add(sphere);
  run(world, 0.5);
  for (const { id, x, y } of run(new World({ table, spheres }), 0.5).spheres())
    expectFields(world.get(id), { x, y }, 1e-6);
});
