import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Collision } from '../../src/engine/types.ts';
import { World } from '../../src/engine/world.ts';
import { Random } from '../../src/presets/random.ts';
import type { Scene, SphereInput } from '../../src/scene/types.ts';
import { clusters, expectFields, expectNear, OPEN_TABLE, rod, row, run, totals, turned } from './helpers.ts';

const ROOT_3 = Math.sqrt(3);
const inelastic = (restitution: number) => ({ mode: 'inelastic', restitution }) as const;

/** The spheres after a while, in the order given, from a world that was given them in another. */
function afterShuffled(spheres: SphereInput[], seconds: number, seed: number, scene: Scene = {}) {
  const random = new Random(seed);
  const order = spheres.map((_, index) => ({ index, key: random.next() })).sort((a, b) => a.key - b.key);
  const world = new World({ table: OPEN_TABLE, ...scene, spheres: order.map(({ index }) => spheres[index]) });
  run(world, seconds);
  return spheres.map((_, index) => world.get(order.findIndex((entry) => entry.index === index)));
}

describe.each([1, 2, 3, 4])('in any order of the list (seed %i)', (seed) => {
  test.each([
    [0, 0],
    [0.7, 0],
    [2.1, 300],
  ])('a sphere that strikes a pair sends it off evenly (angle %f, %f from the centre)', (angle, offset) => {
    const start = [
      { x: -3, y: 0, vx: 2 },
      { x: 0, y: 0.5 },
      { x: 0, y: -0.5 },
    ].map((sphere) => ({ ...sphere, x: sphere.x + offset }));
    // Each takes an impulse j at 30°. Energy, (2 − √3·j)² + 2·j² = 4, gives j = 4·√3/5.
    const expected = turned(
      [
        { x: 0, y: 0, vx: -0.4, vy: 0 },
        { x: 0, y: 0, vx: 1.2, vy: 0.4 * ROOT_3 },
        { x: 0, y: 0, vx: 1.2, vy: -0.4 * ROOT_3 },
      ],
      angle,
    );
    for (const [index, sphere] of afterShuffled(turned(start, angle), 2, seed).entries()) {
      expectFields(sphere, { vx: expected[index].vx, vy: expected[index].vy });
    }
  });

  test.each([0, 0.5, 0.9])(
    'a sphere that is struck from both sides stays (restitution %f)',
    (restitution) => {
      const spheres = [-2, 0, 2].map((x) => ({ x, y: 0, vx: -x / 2, ...inelastic(restitution) }));
      const [left, middle, right] = afterShuffled(spheres, 2, seed);
      expectFields(middle, { x: 0, vx: 0 });
      expectFields(left, { vx: -restitution });
      expectFields(right, { vx: restitution });
    },
  );

  test.each([64, 200])('a chain of %i hits at once parts at e times each approach', (contacts) => {
    // Every gap closes at 1 m/s, after 0.1 s, so the whole row's motion is reversed and scaled.
    const spheres = Array.from({ length: contacts + 1 }, (_, index) => {
      const place = index - contacts / 2;
      return { x: 1.1 * place, y: 0, vx: -place, ...inelastic(0.6) };
    });
    for (const [index, sphere] of afterShuffled(spheres, 0.2, seed).entries()) {
      expectFields(sphere, { vx: -0.6 * spheres[index].vx, vy: 0 });
    }
  });

  test('64 spheres that close in on a large one leave it where it is', () => {
    const ring = Array.from({ length: 64 }, (_, index) =>
      turned([{ x: 13.5, y: 0, vx: -3 }], (index * Math.PI) / 32),
    ).flat();
    const [large, ...small] = afterShuffled([{ x: 0, y: 0, radius: 12, mass: 0.1 }, ...ring], 0.5, seed);
    expectFields(large, { x: 0, y: 0, vx: 0, vy: 0 });
    for (const [index, { vx, vy }] of ring.entries()) expectFields(small[index], { vx: -vx, vy: -vy });
  });

  test('a blow from both ends of an uneven row spreads evenly', () => {
    const half = [1, 3, 0.5].map((mass, index) => ({ x: index + 1, y: 0, mass, ...inelastic(0.8) }));
    const right = [...half, { x: 4.3, y: 0, vx: -1.7, ...inelastic(0.8) }];
    const left = right.map((sphere) => ({ ...sphere, x: -sphere.x, vx: -(sphere.vx ?? 0) }));
    const spheres = turned([{ x: 0, y: 0, ...inelastic(0.8) }, ...right, ...left], 0.4);
    const [middle, ...others] = afterShuffled(spheres, 0.5, seed);
    expectFields(middle, { vx: 0, vy: 0 });
    for (const [index, { vx, vy }] of others.slice(0, 4).entries()) {
      expectFields(others[index + 4], { vx: -vx, vy: -vy });
    }
  });

  test('a centred break of a tight rack is its own mirror image', () => {
    const rack = [0, 1, 2, 3, 4].flatMap((line) =>
      Array.from({ length: line + 1 }, (_, place) => ({ x: (line * ROOT_3) / 2, y: place - line / 2 })),
    );
    const spheres = [{ x: -3, y: 0, vx: 10 }, ...rack];
    const after = afterShuffled(spheres, 0.5, seed);
    for (const [index, { x, y }] of spheres.entries()) {
      const mirror = after[spheres.findIndex((other) => other.x === x && other.y === -y)];
      expectFields(after[index], { vx: mirror.vx, vy: -mirror.vy });
    }
    expectNear(
      after.reduce((sum, { vx, vy }) => sum + vx * vx + vy * vy, 0),
      100,
    );
  });

  test('a sphere that meets a rail and another sphere at once keeps both laws', () => {
    // The first parts from the rail at 0.5, and the second from it at 3 − 1.
    const spheres = [
      { x: 8.5, y: 0, vx: 1 },
      { x: 5.5, y: 0, vx: 3 },
    ];
    const [first, second] = afterShuffled(spheres, 1.5, seed, { table: { restitution: 0.5 } });
    expectNear(first.vx, -0.5);
    expectNear(second.vx, -2.5);
  });

  test('magnets that meet a third from both sides all stick, and stay', () => {
    const spheres = [-2, 0, 2].map((x) => ({ x, y: 0, vx: -x / 2, mode: 'magnetic' as const }));
    for (const [index, sphere] of afterShuffled(spheres, 2, seed).entries()) {
      expectFields(sphere, { x: index - 1, vx: 0, vy: 0 });
      expect(sphere.cluster).toBeDefined();
    }
  });
});

test.each([2, 7, 70])('a rod of %i that meets a rail flat comes back without turning', (count) => {
  const spheres = rod(count, (1 - count) / 2, { vy: -11 });
  const world = run(new World({ table: { width: 100, restitution: 0.5 }, spheres }), 1);
  for (const sphere of world.spheres()) expectFields(sphere, { vx: 0, vy: 5.5, y: -2.75 });
  expect(clusters(world)).toHaveLength(1);
  expectFields(
    world.measure(),
    { railImpulse: 16.5 * count, railEnergy: (count * (11 ** 2 - 5.5 ** 2)) / 2 },
    1e-7,
  );
});

test('a sphere that meets two pegs at once comes straight back', () => {
  const pegs = [0.6, -0.6].map((y) => ({ x: 0, y, fixed: true }));
  expectFields(run(new World({ spheres: [{ x: -3, y: 0, vx: 2 }, ...pegs] }), 2).get(0), { vx: -2, vy: 0 });
});

test('stepToCollision resolves tied hits together, and returns each of them', () => {
  const world = new World({ spheres: [{ x: -2, y: 0, vx: 1 }, ...row(1, 0), { x: 2, y: 0, vx: -1 }] });
  const heard: Collision[] = [];
  world.onCollision((hit) => heard.push(hit));
  const first = world.stepToCollision(5);
  expect(world.spheres().map(({ vx }) => Math.round(1e9 * vx) + 0)).toEqual([-1e9, 0, 1e9]);
  const copy = world.clone();
  const hits = [first, world.stepToCollision(5)];
  expect(hits).toEqual(heard);
  expect(copy.stepToCollision(5)).toEqual(hits[1]);
  for (const [index, hit] of hits.entries())
    expectFields(hit, { a: index, b: index + 1, time: 1, impulse: 2 });
  expect(world.time).toBe(1);
  expect(world.stepToCollision(5)).toBeNull();
});

test('no tie gains energy or changes momentum, whatever the masses and restitutions', () => {
  const sphere = fc.record({
    vx: fc.integer({ min: -4, max: 4 }),
    vy: fc.integer({ min: -4, max: 4 }),
    mass: fc.constantFrom(1e-3, 0.5, 1, 1, 7, 1e3),
    mode: fc.constantFrom('elastic' as const, 'inelastic' as const),
    restitution: fc.constantFrom(0, 0.3, 1),
  });
  const property = fc.property(fc.array(sphere, { minLength: 3, maxLength: 30, size: 'max' }), (list) => {
    // All touch their neighbours in a hexagonal packing.
    const spheres = list.map((fields, index) => {
      const line = Math.floor(index / 6);
      return { ...fields, x: (index % 6) + (line % 2) / 2, y: (line * ROOT_3) / 2 };
    });
    const world = new World({ table: OPEN_TABLE, spheres });
    const before = totals(world);
    for (let waves = 0, last = before.energy; waves < 20 && world.stepToCollision(1e-3); waves++) {
      expect(totals(world).energy).toBeLessThanOrEqual(last * (1 + 1e-12));
      last = totals(world).energy;
    }
    expectFields(totals(world), { px: before.px, py: before.py });
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
