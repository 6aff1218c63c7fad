import { describe, expect, test } from 'vitest';
import { memoryBytes } from '../../src/engine/readout.ts';
import { World } from '../../src/engine/world.ts';
import { clusters, expectFields, expectNear, expectRefusal, rod, row, run, totals } from './helpers.ts';
import { mixed } from './scenes.ts';
import { standardGas } from './standard-scenes.ts';

test('the arrays list what spheres() does, through removals, clusters and a reordered store', () => {
  const world = run(new World(mixed(standardGas({ count: 2500, minMass: 0.5, maxMass: 2 }))), 0.5);
  for (const id of [0, 7, 2499]) world.remove(id);
  world.add({ x: 1, y: 2, vx: 3, radius: 0.25 });
  world.step(0.013);
  const spheres = world.spheres();
  expect(clusters(world).length).toBeGreaterThan(10);
  expect(world.ids()).toEqual(Int32Array.from(spheres, ({ id }) => id));
  expect([...world.ids()]).toEqual([...world.ids()].sort((a, b) => a - b));
  expect(world.positions()).toEqual(Float64Array.from(spheres.flatMap(({ x, y }) => [x, y])));
  expect(world.velocities()).toEqual(Float64Array.from(spheres.flatMap(({ vx, vy }) => [vx, vy])));
  expect(world.radii()).toEqual(Float64Array.from(spheres, ({ radius }) => radius));
});

test('they fill and return an array that is given, and leave the rest of a longer one', () => {
  const world = new World({ spheres: [{ x: 1, y: 2, vx: 3, vy: 4, radius: 0.25 }] });
  for (const [method, expected] of [
    ['positions', [1, 2, 9]],
    ['velocities', [3, 4, 9]],
    ['radii', [0.25, 9, 9]],
  ] as const) {
    const out = new Float32Array([9, 9, 9]);
    expect(world[method](out)).toBe(out);
    expect([...out]).toEqual(expected);
  }
  expect([...world.ids(new Uint32Array([9, 9]))]).toEqual([0, 9]);
  expect(new World().positions()).toHaveLength(0);
});

test('setVelocities is the reverse of velocities, and pegs stay', () => {
  const world = new World({ spheres: [...row(2, 0), { x: 5, y: 0, fixed: true }, { x: -5, y: 0 }] });
  world.remove(0);
  world.setVelocities([1, 2, 3, 4, 5, 6]);
  expect([...world.velocities()]).toEqual([1, 2, 0, 0, 5, 6]);
  expectFields(run(world, 0.5).get(3), { x: -2.5, y: 3 });
});

test('a cluster takes the rigid motion with the same momentum and angular momentum', () => {
  const world = run(new World({ spheres: rod(3, -1, { vy: 1 }) }), 1);
  // The momentum is (3, 6), and the angular momentum about the middle 6, on an inertia of 2.
  world.setVelocities(new Float64Array([3, 0, 0, 0, 0, 6]));
  expect([...world.velocities()]).toEqual([1, -1, 1, 2, 1, 5]);
  const { angular } = totals(world);
  expectFields(totals(run(world, 0.5)), { px: 3, py: 6, angular });
  expect(clusters(world)).toEqual([[0, 1, 2]]);
});

test('an impulse changes the momentum by itself, and turns a cluster about its centre', () => {
  const world = new World({
    spheres: [...rod(3, -1), { x: 5, y: 0, mass: 4, vx: 1 }, { x: -5, y: 0, fixed: true }],
  });
  world.applyImpulse(2, { x: 0, y: 6 });
  world.applyImpulse(3, { x: 2, y: -4 });
  world.applyImpulse(4, { x: 1e30, y: 0 });
  expect([...world.velocities()]).toEqual([0, -1, 0, 2, 0, 5, 1.5, -1, 0, 0]);
});

test('sphereAt finds the sphere that covers a point now', () => {
  const world = new World({
    spheres: [{ x: 0, y: 0, vx: 2 }, { x: 5, y: 3, radius: 2, fixed: true }, ...rod(2, -5)],
  });
  world.applyImpulse(3, { x: 0, y: Math.PI });
  run(world, 0.5);
  // The pair has risen by π/4, and made a quarter turn.
  const points = [
    [1.49, 0],
    [0, 0],
    [1.4, 0.4],
    [6.9, 3],
    [-4.5, Math.PI / 4 + 0.9],
    [-4.5, Math.PI / 4 - 0.9],
    [99, 0],
  ];
  expect(points.map(([x, y]) => world.sphereAt(x, y))).toEqual([0, null, null, 1, 3, 2, null]);
  world.remove(0);
  expect(world.sphereAt(1, 0)).toBeNull();
});

test('of spheres that overlap, sphereAt gives the one whose centre is nearest', () => {
  const world = new World({
    spheres: [
      { x: 0, y: 0, radius: 2 },
      { x: 1, y: 0 },
    ],
  });
  expect([0.2, 0.5, 0.9].map((x) => world.sphereAt(x, 0))).toEqual([0, 0, 1]);
});

test.each<[(world: World) => unknown, string | RegExp]>([
  [
    (world) => world.positions(new Float64Array(3)),
    'out must hold at least 4 numbers, 2 for each sphere, got 3',
  ],
  [(world) => world.radii([] as never), /out must be a Float64Array/],
  [(world) => world.velocities(new Int32Array(4) as never), /out must be a Float64Array/],
  [(world) => world.ids(new Uint8Array(4) as never), /out must be an Int32Array/],
  [(world) => world.setVelocities([1, 2]), 'velocities must hold 4 numbers, 2 for each sphere, got 2'],
  [(world) => world.setVelocities([1, 2, Number.NaN, 4]), /velocities\[2\] .*got NaN/],
  [(world) => world.setVelocities([1, 2, 3, '4'] as never), /velocities\[3\] .*got "4"/],
  [(world) => world.setVelocities([1, 2e9, 3, 4]), /velocities\[1\] must be from/],
  [(world) => world.setVelocities(null as never), /velocities must be an array/],
  [(world) => world.applyImpulse(9, { x: 1, y: 1 }), /id .*got 9/],
  [(world) => world.applyImpulse(0, { x: 1 } as never), /impulse\.y/],
  [(world) => world.applyImpulse(0, { x: 1, y: 1e12 }), /impulse\.y must change the speed by at most 1e9/],
  [(world) => world.sphereAt(0, Number.NaN), /y .*got NaN/],
  [(world) => world.add({ x: 0, y: 3, mass: 1e32 }), /mass must be at most 1e31/],
  [(world) => world.set(0, { mass: 1e-32 }), /mass must be at least 1e-31/],
])('bad input is refused, and changes nothing: %#', (action, message) => {
  const world = new World({ spheres: row(2, 0, { vx: 1 }) });
  const before = world.toScene();
  expectRefusal(() => action(world), message);
  expect(world.toScene()).toEqual(before);
});

describe.each([
  [9.1e-31, 1.67e-27],
  [6e24, 2e30],
  [1e-31, 1e31],
  [1e31, 1e-31],
])('masses of %d and %d kg', (first, second) => {
  const pair = (mode: 'elastic' | 'magnetic', y = 0) => [
    { x: -2, y, vx: 2, mass: first, mode },
    { x: 0, y: 0, mass: second, mode },
  ];

  test('bounce by the impulse law', () => {
    const world = run(new World({ spheres: pair('elastic') }), 1);
    expectNear(world.get(0).vx, (2 * (first - second)) / (first + second));
    expectNear(world.get(1).vx / ((4 * first) / (first + second)), 1);
  });

  test('stick, and turn at v·b/d²', () => {
    const world = run(new World({ spheres: pair('magnetic', 0.6) }), 1);
    const [a, b] = world.spheres();
    expectNear(Math.hypot(a.vx - b.vx, a.vy - b.vy), 1.2);
    expectNear((first * a.vx + second * b.vx) / (first + second), (2 * first) / (first + second));
  });
});

test.each([1e-31, 1e30])('a heap of spheres of %d kg comes to rest like any other', (mass) => {
  const spheres = [
    [-0.55, -5],
    [0.55, -5],
    [0, -3],
  ].map(([x, y]) => ({ x, y, mass, mode: 'inelastic' as const }));
  const world = run(
    new World({ table: { width: 2.2, restitution: 0.3 }, gravity: { y: -9.81 }, spheres }),
    5,
  );
  expectFields(world.get(2), { x: 0, y: -4.7, vx: 0, vy: 0 }, 0.01);
});

test('a clone of a large gas is kept in under 64 bytes a sphere, and carries on bit for bit', () => {
  const world = run(new World(standardGas({ count: 20_000 })), 0.1);
  const kept = world.clone();
  expect(memoryBytes(world) / world.count).toBeLessThan(64);
  expect(memoryBytes(kept)).toBeLessThan(64 * world.count);
  expect([kept.time, kept.count]).toEqual([world.time, world.count]);
  const [one, other] = [kept.clone(), kept.clone()];
  one.remove(5);
  run(one, 0.1);
  expect(run(other, 0.2).positions()).toEqual(run(world, 0.2).positions());
});
