import { describe, expect, test } from 'vitest';
import type { Collision } from '../../src/engine/types.ts';
import { World } from '../../src/engine/world.ts';
import type { Scene, SphereInput } from '../../src/scene/types.ts';
import {
  books,
  clusters,
  expectFields,
  expectNear,
  expectRefusal,
  OPEN_TABLE,
  rod,
  run,
  totals,
  turned,
} from './helpers.ts';
import { standardGas } from './standard-scenes.ts';

// Friction and spin in hits. The expected values are worked out from the law in docs/physics.md.

const degrees = ({ vx, vy }: { vx: number; vy: number }) => (Math.atan2(vy, vx) * 180) / Math.PI;

describe('(3, −4) meets a rough surface', () => {
  const ball = { x: 0, y: -5, vx: 3, vy: -4 };
  const floor = { x1: -9, y1: -5.9, x2: 9, y2: -5.9 };
  const peg = { x: 0.375, y: -6, fixed: true };
  const surfaces: [string, (contactFriction: number) => Scene][] = [
    ['a rail', (contactFriction) => ({ table: { contactFriction }, spheres: [ball] })],
    ['a wall', (contactFriction) => ({ walls: [{ ...floor, contactFriction }], spheres: [ball] })],
    [
      'a wall like the table',
      (contactFriction) => ({ table: { contactFriction }, walls: [floor], spheres: [ball] }),
    ],
    [
      'a peg',
      (friction) => ({
        table: { height: 20 },
        spheres: [
          { ...ball, y: -4.5, contactFriction: 2 * friction },
          { ...peg, contactFriction: friction / 2 },
        ],
      }),
    ],
  ];

  test.each(surfaces)('on %s it grips, or else slips', (_, sceneWith) => {
    expectFields(run(new World(sceneWith(1)), 0.3).get(0), { vx: 15 / 7, vy: 4, spin: -30 / 7 });
    expectFields(run(new World(sceneWith(0.05)), 0.3).get(0), { vx: 2.6, vy: 4, spin: -2 });
  });

  test('a smooth wall on a rough table is smooth, and so is a rough sphere on a smooth rail', () => {
    const smoothWall = {
      table: { contactFriction: 1 },
      walls: [{ ...floor, contactFriction: 0 }],
      spheres: [ball],
    };
    for (const scene of [smoothWall, { spheres: [{ ...ball, contactFriction: 1 }] }])
      expectFields(run(new World(scene), 0.3).get(0), { vx: 3, vy: 4, spin: 0 });
  });

  test.each([0.01, 0.4, 2 / 3, 1])(
    'with inertia %f it keeps 1/(1 + inertia) of its speed along the rail',
    (inertia) => {
      const world = new World({ table: { contactFriction: 1 }, spheres: [{ ...ball, inertia, mass: 7 }] });
      const before = books(world);
      const hit = world.stepToCollision(1) as Collision;
      expectFields(world.get(0), { vx: 3 / (1 + inertia), spin: -6 / (1 + inertia) });
      expectFields(hit, { impulse: 56, frictionImpulse: (21 * inertia) / (1 + inertia) });
      expectFields(books(world), before);
    },
  );

  test('a piston slides off along its track alone, and takes friction as a wall does', () => {
    const piston = { ...floor, y1: -2, y2: -2, fixed: false, mass: 3, contactFriction: 1 };
    const world = new World({ walls: [piston], spheres: [{ ...ball, y: -1 }] });
    const before = books(world);
    expectFields(run(world, 0.3).get(0), { vx: 15 / 7, vy: 2, spin: -30 / 7 });
    expectFields(world.walls()[0], { vx: 0, vy: -2 });
    expectFields(books(world), before);
  });
});

test.each([0, 1, 2.5, 4])(
  'friction throws a struck sphere off the line of centres (turned by %f)',
  (angle) => {
    const spheres = [
      { x: -2, y: 0.5, vx: 2, contactFriction: 0.05 },
      { x: 0, y: 0, contactFriction: 0.05 },
    ];
    const [, struck] = turned(run(new World({ spheres: turned(spheres, angle) }), 1).spheres(), -angle);
    expectNear(degrees(struck as never), -30 + (Math.atan(0.05) * 180) / Math.PI);
  },
);

test('a spinning sphere that grips another shares its slip by mass and inertia', () => {
  const spheres = [
    { x: -2, y: 0, vx: 5, spin: 4, mass: 2, radius: 0.25, inertia: 1, contactFriction: 3 },
    { x: 0, y: 0, mass: 0.5, contactFriction: 3 },
  ];
  const impulse = 1 / (2 / 2 + 3.5 / 0.5);
  const world = run(new World({ spheres }), 0.5);
  expectFields(world.get(0), { vx: 3, vy: -impulse / 2, spin: 4 - impulse / (2 * 0.25) });
  expectFields(world.get(1), { vx: 8, vy: impulse / 0.5, spin: -impulse / (0.4 * 0.5 * 0.5) });
});

test.each([0.05, 1])('a tie with friction %f keeps its symmetry', (contactFriction) => {
  const spheres = [
    { x: -3, y: 0, vx: 3 },
    { x: 0, y: 0.6 },
    { x: 0, y: -0.6 },
  ].map((sphere) => ({ ...sphere, contactFriction }));
  const world = run(new World({ spheres }), 1);
  const upper = world.get(1);
  expectFields(world.get(0), { vy: 0, spin: 0 });
  expectFields(world.get(2), { vx: upper.vx, vy: -upper.vy, spin: -upper.spin });
  expect(Math.abs(upper.spin)).toBeGreaterThan(0.1);
});

describe.each(['elastic', 'inelastic', 'magnetic'] as const)('a rough %s gas far from the rails', (mode) => {
  test.each([0.05, 0.5, 10])(
    'keeps its momentum and angular momentum, and gains no energy, at %f',
    (friction) => {
      const spheres = standardGas({ count: 150, minMass: 0.2, maxMass: 5, mode }).spheres.map(
        (sphere, index) => ({
          ...sphere,
          contactFriction: index % 5 ? friction : 0,
          inertia: [0.4, 1, 0.01][index % 3],
          spin: (index % 7) - 3,
        }),
      );
      const world = new World({ table: OPEN_TABLE, spheres });
      const { px, py, angular, kinetic } = totals(world);
      let last = kinetic;
      run(world, 3, () => {
        const now = totals(world);
        expectFields(now, { px, py, angular }, mode === 'magnetic' ? 1e-2 : 1e-8);
        expect(now.kinetic).toBeLessThanOrEqual(last * (1 + 1e-12));
        last = now.kinetic;
      });
      expect(last).toBeLessThan(0.97 * kinetic);
      expectFields(world.measure(), { angularMomentum: totals(world).angular, kineticEnergy: last });
    },
  );
});

describe('in a cluster', () => {
  const pair = (contactFriction: number): SphereInput[] => [
    { x: -2, y: 0, vx: 2, spin: 6, mode: 'magnetic', contactFriction },
    { x: 0, y: 0, mode: 'magnetic', contactFriction },
  ];

  test('rough members bring their inertia and spin, and turn with it', () => {
    const world = run(new World({ spheres: pair(0.5) }), 2);
    // Each has 0.1 kg·m² of its own, and 0.25 about the middle.
    for (const id of [0, 1]) expectNear(world.get(id).spin, 0.6 / 0.7);
    expectFields(world.measure(), { angularMomentum: 0.6, spinEnergy: 0.1 * (0.6 / 0.7) ** 2 });
    const reopened = run(new World(world.toScene()), 1);
    expectFields(reopened.get(1), { x: run(world, 1).get(1).x, spin: 0.6 / 0.7 });
  });

  test('smooth members stay point masses, and keep their own spin', () => {
    const world = run(new World({ spheres: pair(0) }), 2);
    expectFields(world.get(0), { vx: 1, y: 0, spin: 6 });
    expectFields(world.get(1), { vx: 1, y: 0, spin: 0 });
  });

  test('a member that is freed keeps the spin, and a burst adds just its energy', () => {
    const world = run(new World({ spheres: pair(0.5) }), 2);
    const before = totals(world);
    world.burst(0, 3);
    expect(clusters(world)).toEqual([]);
    expectNear(world.get(0).spin, 0.6 / 0.7);
    expectFields(totals(world), { angular: before.angular, kinetic: before.kinetic + 3 });
  });

  test('friction on a member acts at its surface', () => {
    // An upright pair lands on its foot, whose surface is 1 m below the centre of mass.
    const spheres = turned(rod(2, -0.5, { contactFriction: 1 }), Math.PI / 2);
    const world = new World({
      table: { contactFriction: 1 },
      spheres: spheres.map((sphere) => ({ ...sphere, vx: 1, vy: -4 })),
    });
    const impulse = 1 / (1 / 2 + 1 / 0.7);
    expectFields(world.stepToCollision(2) as Collision, { impulse: 16, frictionImpulse: impulse });
    expectNear(world.get(0).spin, -impulse / 0.7);
  });

  test('the thermostat goes by the centres, and books what the members’ turning gains', () => {
    const world = run(new World({ spheres: [...pair(0.5), { x: 5, y: 4, spin: 9 }] }), 2);
    const before = books(world);
    world.configure({ thermostat: 4 });
    const { kineticEnergy, spinEnergy } = run(world, 0.1).measure();
    expectNear(kineticEnergy - spinEnergy, 12);
    expect(world.get(2).spin).toBe(9);
    expectFields(books(world), before);
  });
});

describe('an impulse off centre', () => {
  test('sets a ball rolling and spinning', () => {
    const world = new World({ table: { slidingFriction: 2 }, spheres: [{ x: 0, y: 0 }] });
    world.applyImpulse(0, { x: 2, y: 0 }, { side: 0.2, height: 0.4 });
    expectFields(run(world, 1).get(0), { x: 2, vx: 2, vy: 0, spin: 2, spinX: 0, spinY: 4 });
    world.applyImpulse(0, { x: 0, y: 1 }, { side: -0.4, height: 0.4 });
    expectFields(world.get(0), { vy: 1, spin: 0, spinX: -2, spinY: 4 });
  });

  test('turns a cluster, and leaves a peg alone', () => {
    const world = new World({ spheres: [...rod(2, -0.5), { x: 5, y: 0, fixed: true }] });
    for (const id of [0, 2]) world.applyImpulse(id, { x: 2, y: 0 }, { side: 0.5, height: 0.5 });
    expectFields(totals(world), { px: 2, angular: 0.5 });
    expectFields(world.get(2), { spin: 0, spinY: 0 });
  });

  test.each([
    [{ side: 1.5 }, /offset\.side/],
    [{ height: Number.NaN }, /offset\.height/],
    [{ side: 0.8, height: 0.8 }, /offset\.side and height .*0\.8 and 0\.8/],
    [{ top: 0.1 }, /top/],
  ])('%j is refused, and changes nothing', (offset, message) => {
    const world = new World({ spheres: [{ x: 0, y: 0 }] });
    expectRefusal(() => world.applyImpulse(0, { x: 1, y: 0 }, offset as never), message);
    expect(world.get(0).vx).toBe(0);
  });
});

test('sources and pockets book the energy of spin', () => {
  const world = new World({
    table: { slidingFriction: 2 },
    zones: [
      { kind: 'source', x: -4, y: 0, radius: 0.6, rate: 1, sphere: { vx: 4, spin: 3, spinY: 8, inertia: 1 } },
      { kind: 'pocket', x: 0, y: 0, radius: 1 },
    ],
  });
  const each = 8 + (0.25 * (9 + 64)) / 2;
  expectFields(run(world, 2.5).measure(), {
    sourceEnergy: 2 * each,
    pocketEnergy: each,
    kineticEnergy: each,
  });
});
