import { describe, expect, test } from 'vitest';
import { isAtRest } from '../../src/engine/readout.ts';
import { World } from '../../src/engine/world.ts';
import type { Scene, SphereInput } from '../../src/scene/types.ts';
import {
  books,
  expectFields,
  expectNear,
  OPEN_TABLE,
  rod,
  run,
  STEP,
  speed,
  topSpeed,
  totals,
} from './helpers.ts';

// Friction that lasts: on walls under tilt, and on the cloth.

const G = 9.81;
const TILT = { table: OPEN_TABLE, gravity: { y: -G } };

function expectShare(actual: number, expected: number, share = 0.005): void {
  expectNear(actual, expected, share * Math.abs(expected));
}

/** Spheres in a row on a wall that falls to the right. */
function onSlope(angle: number, contactFriction: number, spheres: Partial<SphereInput>[]): World {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return new World({
    ...TILT,
    walls: [{ x1: -9 * cos, y1: 9 * sin, x2: 90 * cos, y2: -90 * sin, thickness: 0, contactFriction }],
    spheres: spheres.map((sphere, index) => {
      const { radius = 0.5 } = sphere;
      return { x: index * cos + radius * sin, y: radius * cos - index * sin, ...sphere };
    }),
  });
}

describe.each([10, 30, 60])('on a wall at %i°', (degrees) => {
  const angle = (degrees * Math.PI) / 180;

  test.each([
    [0.5, { inertia: 0.4 }],
    [0.5, { inertia: 2 / 3, mode: 'inelastic' }],
    [0.1, { inertia: 0.4 }],
    [10, { inertia: 1, radius: 0.02, mass: 1e-3 }],
    [0.02, { inertia: 0.01, radius: 3, mass: 1e5 }],
  ] as const)('with friction %f, %j rolls if it can, and slides otherwise', (friction, sphere) => {
    const rolling = (G * Math.sin(angle)) / (1 + sphere.inertia);
    const sliding = G * (Math.sin(angle) - friction * Math.cos(angle));
    const world = onSlope(angle, friction, [sphere]);
    const before = books(world);
    const ball = run(world, 2).get(0);
    expectShare(speed(ball) / 2, Math.max(rolling, sliding), 1e-3);
    const rim = Math.min(rolling, (friction * G * Math.cos(angle)) / sphere.inertia);
    expectShare((-ball.spin * ball.radius) / 2, rim, 1e-3);
    expectFields(books(world), { px: before.px, py: before.py }, 1e-9 * ball.mass);
    if (rolling > sliding) expectNear(totals(world).energy, before.energy, 1e-3 * totals(world).kinetic);
  });

  test.each([0.8, 1.2])('a cluster with %f of the friction that holds it stays or slides', (share) => {
    const magnet = { mode: 'magnetic', cluster: 1, contactFriction: 1 } as const;
    const world = run(onSlope(angle, share * Math.tan(angle), new Array(5).fill(magnet)), 3);
    expectNear(topSpeed(world) / 3, Math.max(0, 1 - share) * G * Math.sin(angle), 1e-3);
    expect(isAtRest(world)).toBe(share > 1);
  });
});

describe.each([2, 6])('a loop of radius %f at the ball’s centre', (loop) => {
  /** The least share of the loop's radius at which the ball passes over the middle, on its way back. */
  function heightOverTop(start: number, contactFriction: number, mode: SphereInput['mode']): number {
    const radius = 0.25;
    const [outer, ramp] = [loop + radius, 8 * loop];
    // The ball comes down a wide arc to the foot of the loop, at the origin.
    const angle = Math.acos(1 - (start * loop) / ramp);
    const onRamp = (from: number, turn: number) => ({
      x: -from * Math.sin(turn),
      y: ramp - from * Math.cos(turn),
    });
    const top = onRamp(ramp + radius, angle + 0.1);
    const track = { thickness: 0, contactFriction };
    const world = new World({
      ...TILT,
      walls: [
        { ...track, x1: top.x, y1: top.y, x2: 0, y2: -radius, bulge: Math.tan((angle + 0.1) / 4) },
        { ...track, x1: 0, y1: -radius, x2: 0, y2: loop + outer, bulge: 1 },
      ],
      spheres: [{ ...onRamp(ramp, angle), radius, mode }],
    });
    while (world.get(0).y < loop || world.get(0).x <= 0) world.step(STEP);
    while (world.get(0).x > 0) world.step(STEP / 8);
    return world.get(0).y / loop;
  }

  test.each(['elastic', 'inelastic'] as const)(
    'needs 2.7 radii for a ball, and 2.5 for a slider (%s)',
    (mode) => {
      expectNear(heightOverTop(2.8, 1, mode), 2, 1e-3);
      expect(heightOverTop(2.6, 1, mode)).toBeLessThan(1.995);
      expectNear(heightOverTop(2.6, 0, mode), 2, 1e-3);
    },
  );
});

test.each([0.05, 1.2])(
  'a ball that rolls in a bowl from %f rad keeps its energy, and is slower than a slider',
  (angle) => {
    const world = new World({
      ...TILT,
      walls: [{ x1: -4.5, y1: 0, x2: 4.5, y2: 0, bulge: 1, thickness: 0, contactFriction: 2 }],
      spheres: [{ x: 4 * Math.sin(angle), y: -4 * Math.cos(angle) }],
    });
    const drop = G * 4 * (1 - Math.cos(angle));
    const before = totals(world).energy;
    let fastest = 0;
    run(world, 10, () => (fastest = Math.max(fastest, topSpeed(world))));
    expectShare(fastest, Math.sqrt((2 * drop) / 1.4));
    expectNear(totals(world).energy, before, 0.01 * drop);
  },
);

test('a ball rolls off a rough peg where theory says', () => {
  // With friction to spare it leaves where cos θ is 10/17 of its start, at v² = g·R·cos θ.
  const [reach, angle] = [4, 0.05];
  const cosine = (10 / 17) * Math.cos(angle);
  const spheres = [
    { x: reach * Math.sin(angle), y: reach * Math.cos(angle), contactFriction: 10 },
    { x: 0, y: 0, radius: 3.5, fixed: true, contactFriction: 10 },
  ];
  expectShare(run(new World({ ...TILT, spheres }), 5).get(0).vx, Math.sqrt(G * reach * cosine) * cosine);
});

test('three rough grains stand as a pyramid, where smooth ones fall flat', () => {
  const pyramid = (contactFriction: number): World =>
    new World({
      table: { contactFriction, restitution: 0.3 },
      gravity: { y: -G },
      spheres: [
        { x: -0.5, y: -5.5 },
        { x: 0.5, y: -5.5 },
        { x: 0, y: -5.5 + Math.sqrt(0.75) },
      ].map((place) => ({ ...place, restitution: 0.3, contactFriction })),
    });
  // It takes tan 15° = 0.268 between them.
  expectNear(run(pyramid(0.3), 5).get(2).y, -5.5 + Math.sqrt(0.75), 0.005);
  expect(run(pyramid(0.24), 5).get(2).y).toBeLessThan(-5.4);
});

describe('on a cloth with hold', () => {
  const onCloth = (spheres: SphereInput[], table: Scene['table'] = {}, rest: Scene = {}): World =>
    new World({ table: { slidingFriction: 2, ...table }, spheres, ...rest });
  const rolling = (vx: number) => ({ vx, spinY: 2 * vx });

  test.each([0.4, 2 / 3, 1])('a ball of inertia %f slides until it rolls', (inertia) => {
    const final = 2 / (1 + inertia);
    const slid = (2 - final) / 2;
    const world = onCloth([{ x: 0, y: 0, vx: 1.2, vy: -1.6, inertia }]);
    expectNear(speed(run(world, 0.25).get(0)), 1.5);
    const ball = run(world, 0.75).get(0);
    expectFields(ball, { vx: 0.6 * final, vy: -0.8 * final, spinX: 1.6 * final, spinY: 1.2 * final });
    expectNear(Math.hypot(ball.x, ball.y), final + slid * slid, 1e-4);
  });

  test('rolling resistance waits until it rolls, and then stops it', () => {
    const world = onCloth([{ x: -5, y: 0, vx: 2 }], { friction: 0.5 });
    expectNear(run(world, 1).get(0).vx, 10 / 7 - 0.5 * (5 / 7));
    expectFields(run(world, 3).get(0), { x: -5 + 24 / 49 + 100 / 49, vx: 0, spinY: 0 }, 1e-4);
    expect(isAtRest(world)).toBe(true);
  });

  test.each([
    [1, 0, 5 / 7],
    [1, 0.2, 5 / 7 - 0.2],
    [1, 0.8, 0],
    [9, 0.2, 7],
  ])('a tilt of %f against rolling resistance %f speeds it up by %f', (x, friction, acceleration) => {
    const world = run(onCloth([{ x: -9, y: 0 }], { friction }, { gravity: { x } }), 1);
    expectFields(world.get(0), { vx: acceleration, x: -9 + acceleration / 2 });
  });

  test('it rolls down a tilt into a rail, and arrives as fast as theory says', () => {
    const world = onCloth([{ x: -4.5, y: 0 }], {}, { gravity: { x: 3 } });
    expectShare(world.stepToCollision(5)?.impulse ?? 0, 2 * Math.sqrt(2 * (15 / 7) * 14), 1e-5);
  });

  test('backspin brings it back, and sidespin about its path curves it', () => {
    expectFields(run(onCloth([{ x: 0, y: 0, vx: 1, spinY: -12 }]), 2).get(0), { vx: -1, vy: 0 });
    expectFields(run(onCloth([{ x: 0, y: 0, vx: 1.4, spinX: 7 }]), 2).get(0), { vx: 1, vy: -1 });
  });

  test.each([0.1, 0.22, 0.37])('a sliding ball hits one %f m away at its true speed', (gap) => {
    const world = onCloth([
      { x: -1 - gap, y: 0, vx: 2 },
      { x: 0, y: 0 },
    ]);
    const arrival = Math.sqrt(4 - 4 * gap);
    run(world, 2);
    expectShare(world.get(1).vx, (5 / 7) * arrival, 1e-4);
    expectShare(world.get(0).vx, (5 / 7) * (2 - arrival), 1e-3);
  });

  test('a rolling ball ends 33.67° off its line after a half-ball hit', () => {
    const { vx, vy } = run(
      onCloth([
        { x: -2, y: 0.5, ...rolling(2) },
        { x: 0, y: 0 },
      ]),
      2,
    ).get(0);
    expectFields({ vx, vy }, { vx: (5 / 7) * 0.5 + 4 / 7, vy: (5 / 7) * Math.sqrt(0.75) });
    expectNear((Math.atan2(vy, vx) * 180) / Math.PI, 33.67, 0.01);
  });

  test('a rough rail wipes off topspin, as far as its friction reaches', () => {
    const backFrom = (contactFriction: number) =>
      run(onCloth([{ x: 8, y: 0, ...rolling(2) }], { restitution: 0.8, contactFriction }), 2).get(0).vx;
    expectNear(backFrom(0.2), (-8 + 2 * (2 - 2.5 * (2 / 3.5))) / 7);
    expectNear(backFrom(0.05), (-8 + 2 * (2 - 2.5 * 0.18)) / 7);
  });

  test('topspin that presses a ball against a rail dies away, and the ball stays there', () => {
    const world = run(onCloth([{ x: 9.5, y: 0, spinY: 20 }], { restitution: 0, contactFriction: 0.2 }), 3);
    expectFields(world.get(0), { x: 9.5, vx: 0, spinY: 0 }, 0.01);
  });

  test('a cluster slides to a stop, and does not roll', () => {
    const world = onCloth(rod(3, -5, rolling(2)), { friction: 0.1 });
    expectFields(run(world, 0.5).get(0), { vx: 1, spinY: 0 });
    expectFields(run(world, 1).get(0), { x: -4, vx: 0 });
  });
});

test('with no hold, the level spins play no part', () => {
  const world = new World({
    table: { contactFriction: 1 },
    spheres: [{ x: 8, y: 0, vx: 2, spinX: 5, spinY: -9 }],
  });
  expectFields(run(world, 2).get(0), { vx: -2, vy: 0, spinX: 5, spinY: -9 });
  expectFields(world.measure(), { kineticEnergy: 2, spinEnergy: 0 });
});

test.each([0, 2])(
  'spin friction slows the rim steadily to rest, with sliding friction %f',
  (slidingFriction) => {
    const world = new World({
      table: { spinFriction: 0.5, slidingFriction },
      spheres: [{ x: 0, y: 0, radius: 0.25, spin: -3 }],
    });
    expectNear(run(world, 1).get(0).spin, -1);
    expect(isAtRest(world)).toBe(false);
    expect(run(world, 1).get(0).spin).toBe(0);
    expect(isAtRest(world)).toBe(true);
  },
);

// With I = k·m·r², the cloth's torque is k·m·r·spinFriction, so a = (g·sin θ − k·spinFriction) / (1 + k).
test.each([
  [2, (9.81 * 0.5 - 0.4 * 2) / 1.4],
  [13, 0],
])('under a spin friction of %d, a ball on a 30° wall gains %d m/s each second', (spinFriction, gain) => {
  const world = new World({
    table: { width: 60, height: 10, contactFriction: 2, spinFriction },
    gravity: { x: 9.81 * 0.5, y: -9.81 * Math.sqrt(0.75) },
    spheres: [{ x: -20, y: -4.5, contactFriction: 2, mode: 'inelastic' }],
  });
  run(world, 2);
  expectNear(world.get(0).vx, 2 * gain, 0.01 * gain + 1e-9);
  expectNear(world.get(0).x, -20 + 2 * gain, 0.01 * gain + 1e-3);
});

test.each([
  [0, 0.2],
  [0.05, 0.2],
  [0.5, 0.2],
  [0.5, 0.7],
])(
  'a ball comes to rest between a ramp and a rail of friction %d and restitution %d',
  (contactFriction, restitution) => {
    const world = new World({
      table: { width: 8, height: 8, restitution, contactFriction },
      gravity: { y: -9.81 },
      walls: [{ x1: -4, y1: 0, x2: 4, y2: -2 }],
      spheres: [{ x: 2, y: -0.8 }],
    });
    const { railCollisions } = run(world, 30).measure();
    expect(run(world, 1).measure()).toMatchObject({ railCollisions });
    expect(world.get(0)).toMatchObject({ vx: 0, vy: 0 });
    expectNear(world.get(0).x, 3.5, 0.005);
  },
);

test('friction between spheres that overlap deeply adds no energy to their rolling', () => {
  const ball = { y: 0, contactFriction: 10, inertia: 0.01, spinY: 2 };
  const spheres = [
    { ...ball, x: 0, vx: 5 },
    { ...ball, x: 0.2 },
  ];
  const world = new World({ table: { slidingFriction: 1e-9 }, spheres });
  const before = world.measure().spinEnergy;
  world.step(0.001);
  expect(world.measure().spinEnergy).toBeLessThan(before);
});

test.each([0.02, 0.2, 0.5])(
  'balls that rattle at %d m/s in a jam, on a cloth with hold, gain nothing from their many hits',
  (vy) => {
    for (const play of [-0.1, 0, 1e-6, 1e-4]) {
      const world = new World({
        table: { width: 20, height: 2 + play, friction: 2.5, slidingFriction: 3.8 },
        spheres: [
          { x: 0, y: -0.5, vy, spinX: -2 * vy, mass: 10 },
          { x: 0.001, y: 0.5, vx: 0.03, spinY: 0.06 },
        ],
      });
      let before = totals(world).energy;
      run(world, 0.2, () => {
        expect(totals(world).energy).toBeLessThanOrEqual(before);
        before = totals(world).energy;
      });
    }
  },
);
