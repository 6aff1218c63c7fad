import { describe, expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { Random } from '../../src/presets/random.ts';
import type { Mode } from '../../src/scene/types.ts';
import { expectFields, OPEN_TABLE, run } from './helpers.ts';

/** Each pair of modes, and the restitution of the pair from the two spheres' own. */
const PAIRS: [Mode, Mode, (a: number, b: number) => number][] = [
  ['elastic', 'elastic', () => 1],
  ['elastic', 'inelastic', () => 1],
  ['inelastic', 'elastic', () => 1],
  ['elastic', 'magnetic', () => 1],
  ['magnetic', 'elastic', () => 1],
  ['inelastic', 'inelastic', (a, b) => (a + b) / 2],
  ['inelastic', 'magnetic', (a) => a],
  ['magnetic', 'inelastic', (_, b) => b],
];

test.each(PAIRS)('oblique hits of %s on %s follow the impulse law', (modeA, modeB, pairRestitution) => {
  const random = new Random(11);
  for (let trial = 0; trial < 40; trial++) {
    const [a, b] = [modeA, modeB].map((mode) => ({
      mode,
      radius: random.between(0.1, 2),
      mass: 10 ** random.within(3),
      restitution: random.next(),
      vx: random.within(5),
      vy: random.within(5),
    }));
    // The scene is built backwards from the contact, so its instant and its normal are known.
    const time = random.between(0.05, 0.9);
    const direction = random.direction();
    const approach = (a.vx - b.vx) * direction.x + (a.vy - b.vy) * direction.y;
    const [nx, ny] = [direction.x * Math.sign(approach), direction.y * Math.sign(approach)];
    const reach = a.radius + b.radius;
    const world = new World({
      table: OPEN_TABLE,
      spheres: [
        { ...a, x: -a.vx * time, y: -a.vy * time },
        { ...b, x: nx * reach - b.vx * time, y: ny * reach - b.vy * time },
      ],
    });
    run(world, 1);

    const impulse =
      ((1 + pairRestitution(a.restitution, b.restitution)) * Math.abs(approach)) / (1 / a.mass + 1 / b.mass);
    for (const [id, sphere, change, offset] of [
      [0, a, -impulse / a.mass, 0],
      [1, b, impulse / b.mass, reach],
    ] as const) {
      const [vx, vy] = [sphere.vx + change * nx, sphere.vy + change * ny];
      expectFields(world.get(id), {
        vx,
        vy,
        x: offset * nx + vx * (1 - time),
        y: offset * ny + vy * (1 - time),
      });
    }
    expect(world.measure().collisions).toBe(1);
  }
});

const inelastic = (restitution: number) => ({ mode: 'inelastic', restitution }) as const;
const magnetic = { mode: 'magnetic' } as const;

describe.each([2, 0.001, 500])('head-on at speed %f', (vx) => {
  test.each([
    [{}, {}, 0, 1],
    [{}, inelastic(0), 0, 1],
    [magnetic, {}, 0, 1],
    [inelastic(0.5), magnetic, 0.25, 0.75],
    [inelastic(0.5), inelastic(0.5), 0.25, 0.75],
    [inelastic(0.5), inelastic(0), 0.375, 0.625],
    [inelastic(0), inelastic(0), 0.5, 0.5],
    [magnetic, magnetic, 0.5, 0.5],
  ])('%j into %j leaves them %f and %f of it', (a, b, shareA, shareB) => {
    const world = new World({
      table: OPEN_TABLE,
      spheres: [
        { ...a, x: -1 - 0.21 * vx, y: 0, vx },
        { ...b, x: 0, y: 0 },
      ],
    });
    run(world, 0.5);
    expectFields(world.get(0), { vx: shareA * vx, vy: 0 });
    expectFields(world.get(1), { vx: shareB * vx, vy: 0 });
  });
});

test('spheres that touch but part, or pass within a hair, do not collide', () => {
  const world = new World({
    spheres: [
      { x: 0, y: 3, vx: -1 },
      { x: 1, y: 3, vx: 1 },
      { x: -2, y: -1.000001, vx: 4 },
      { x: 0, y: 0 },
    ],
  });
  expect(
    run(world, 1)
      .spheres()
      .map(({ vx }) => vx),
  ).toEqual([-1, 1, 4, 0]);
  expect(world.measure().collisions).toBe(0);
});

test('a peg reflects a sphere and does not move', () => {
  const world = new World({
    spheres: [
      { x: -3, y: Math.SQRT1_2, vx: 3 },
      { x: 0, y: 0, fixed: true },
    ],
  });
  run(world, 1);
  expectFields(world.get(0), { vx: 0, vy: 3, x: -Math.SQRT1_2 });
  expectFields(world.get(1), { x: 0, y: 0, vx: 0, vy: 0, inverseMass: 0 }, 0);
});
