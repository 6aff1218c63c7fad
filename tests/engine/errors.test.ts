import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { expectRefusal, rod, row, run } from './helpers.ts';

function busyWorld(): World {
  const world = new World({
    spheres: [
      ...rod(2, 0, { vx: 1, vy: 2 }),
      { x: -5, y: 0, fixed: true },
      { x: 5, y: 3, vx: -4 },
      { x: 5, y: -3 },
      { x: -3, y: 3, radius: 2 },
    ],
  });
  world.remove(4);
  world.grab(3);
  return run(world, 0.1);
}

test.each<[string, (world: World) => unknown, RegExp]>([
  ['mass 0', (world) => world.add({ x: 0, y: 4, mass: 0 }), /mass .*got 0/],
  ['NaN', (world) => world.set(0, { vx: 9, vy: Number.NaN }), /vy .*got NaN/],
  ['a negative radius', (world) => world.set(0, { mode: 'elastic', radius: -1 }), /radius .*got -1/],
  ['an unknown mode', (world) => world.set(0, { mode: 'sticky' as never }), /mode .*"sticky"/],
  ['an unknown field', (world) => world.set(0, { raduis: 1 } as never), /raduis/],
  ['restitution 2', (world) => world.set(3, { restitution: 2 }), /restitution .*got 2/],
  ['a centre off the table', (world) => world.set(0, { x: 11 }), /x .*got 11/],
  ['a sphere wider than the table', (world) => world.add({ x: 0, y: 0, radius: 7 }), /radius .*got 7/],
  ['a table narrower than a sphere', (world) => world.configure({ table: { height: 3 } }), /fit/],
  [
    'a table too small for its spheres',
    (world) => world.configure({ table: { width: 4, height: 4 } }),
    /fit/,
  ],
  [
    'a bad setting among good ones',
    (world) => world.configure({ gravity: { x: 1 }, rules: 'x' as never }),
    /rules/,
  ],
  ['get of an unknown id', (world) => world.get(99), /99/],
  ['get of a fractional id', (world) => world.get(0.5), /0\.5/],
  ['get of an id in text', (world) => world.get('0' as never), /"0"/],
  ['set of a removed id', (world) => world.set(4, { mass: 2 }), /4/],
  ['remove of a negative id', (world) => world.remove(-1), /-1/],
  ['grab of an unknown id', (world) => world.grab(99), /99/],
  ['grab of a peg', (world) => world.grab(2), /fixed|peg/],
  ['drag to NaN', (world) => world.drag(3, 1, Number.NaN), /NaN/],
  [
    'release at an infinite speed',
    (world) => world.release(3, { x: Number.POSITIVE_INFINITY, y: 0 }),
    /Infinity/,
  ],
  ['a negative step', (world) => world.step(-1), /-1/],
  ['an infinite step', (world) => world.step(Number.POSITIVE_INFINITY), /Infinity/],
  ['a step of NaN', (world) => world.step(Number.NaN), /NaN/],
  ['a step of no length given', (world) => world.step(undefined as never), /undefined/],
  ['a negative wait for a collision', (world) => world.stepToCollision(-1), /-1/],
  ['a listener that is no function', (world) => world.onCollision(5 as never), /function/],
])('%s is refused, and the world is unchanged', (_, action, message) => {
  const [world, untouched] = [busyWorld(), busyWorld()];
  expectRefusal(() => action(world), message);
  expect(run(world, 0.5).toScene()).toEqual(run(untouched, 0.5).toScene());
  expect(world.add({ x: 0, y: -5 })).toBe(6);
});

test('a bad scene is refused by field, value and rule', () => {
  const spheres = [...row(3, 0), { x: 5, y: 0, mass: -1 }];
  expectRefusal(() => new World({ spheres }), 'spheres[3].mass must be greater than 0, got -1');
});

test('add and set cannot take the spheres past 90% of the table, and remove makes room', () => {
  const world = new World({
    table: { width: 2, height: 2 },
    spheres: [...row(2, -0.5, { y: -0.5 }), ...row(2, -0.5, { y: 0.5 })],
  });
  expectRefusal(() => world.add({ x: 0, y: 0 }), /cannot fit/);
  expectRefusal(() => world.set(0, { radius: 0.7 }), /cannot fit/);
  world.remove(0);
  expect(world.add({ x: -0.5, y: -0.5 })).toBe(4);
});
