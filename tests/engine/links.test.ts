import { describe, expect, test } from 'vitest';
import { stepperOf, World } from '../../src/engine/world.ts';
import { type LinkInput, MODES, type Scene, type SphereInput } from '../../src/scene/types.ts';
import {
  books,
  distance,
  expectFields,
  expectNear,
  OPEN_TABLE,
  rod,
  run,
  STEP,
  speed,
  topSpeed,
  totals,
  worstOverlap,
} from './helpers.ts';
import { chain, G, mechanicalEnergy, net, periodOf, TILT, worstStretch } from './linkages.ts';

const ORIGIN = { x: 0, y: 0 };

function pendulum(kind: LinkInput['kind'], bob: SphereInput, more: Scene = {}): World {
  return new World({ gravity: TILT, spheres: [bob], links: [{ kind, a: 0, ...ORIGIN }], ...more });
}

/** Of a pendulum that is let go at an angle, by the arithmetic-geometric mean. */
function swingPeriod(length: number, angle: number): number {
  let [one, other] = [1, Math.cos(angle / 2)];
  for (let round = 0; round < 8; round++) [one, other] = [(one + other) / 2, Math.sqrt(one * other)];
  return (2 * Math.PI * Math.sqrt(length / G)) / one;
}

describe('a pendulum', () => {
  test('of 2 m from the level has its period, its tension and its energy for a minute', () => {
    const world = pendulum('rod', { x: 2, y: 0 });
    let tension = 0;
    let drift = 0;
    const period = periodOf(world, 60, () => {
      tension = Math.max(tension, world.links()[0].tension);
      drift = Math.max(drift, Math.abs(totals(world).energy));
      return world.get(0).x;
    });
    expectNear(period, 3.3486, 1e-3 * 3.3486);
    expectNear(tension, 29.43, 0.01 * 29.43);
    expect(drift).toBeLessThan(1e-3 * 2 * G);
    expectNear(distance(world.get(0), ORIGIN), 2);
    expectFields(books(world), { energy: 0, px: 0, py: 0 });
  });

  test.each([
    { length: 0.02, radius: 0.002, mass: 1e-6, angle: 2.5 },
    { length: 0.3, radius: 0.25, mass: 1, angle: 1 },
    { length: 1, radius: 0.1, mass: 1e9, angle: 0.05 },
    { length: 40, radius: 8, mass: 500, angle: 3 },
  ])('keeps time and energy at any size: %o', ({ length, radius, mass, angle }) => {
    const bob = { x: length * Math.sin(angle), y: -length * Math.cos(angle), radius, mass };
    const world = pendulum('rod', bob, { table: OPEN_TABLE });
    const expected = swingPeriod(length, angle);
    const before = totals(world).energy;
    const period = periodOf(world, 6 * expected, () => world.get(0).x, Math.min(STEP, expected / 50));
    expectNear(period / expected, 1, 1e-3);
    expectNear(totals(world).energy, before, 1e-3 * mass * G * length * (1 - Math.cos(angle)));
  });

  test('on a string goes slack 30° above the level, and rises to 1.375 m', () => {
    const world = pendulum('string', { x: 0, y: -2, vx: Math.sqrt(3.5 * G * 2) });
    let slackAt = Number.NaN;
    let top = -2;
    for (let step = 0; step < 1500; step++) {
      world.step(1e-3);
      const { x, y } = world.get(0);
      if (Number.isNaN(slackAt) && world.links()[0].tension === 0) slackAt = Math.atan2(y, x);
      top = Math.max(top, y);
    }
    expectNear((slackAt * 180) / Math.PI, 30, 0.2);
    expectNear(top, 1.375, 1e-4);

    const coarse = pendulum('string', { x: 0, y: -2, vx: Math.sqrt(3.5 * G * 2) });
    top = -2;
    run(coarse, 1.5, () => {
      top = Math.max(top, coarse.get(0).y);
    });
    expectNear(top, 1.375, 2e-3);
  });

  test.each([0.3, 4, 90])('a string that jerks taut at %d m/s keeps only the speed across it', (vx) => {
    // It goes taut at (1.6, 1.2), where 0.6 of the velocity is across it.
    const links: LinkInput[] = [{ kind: 'string', a: 0, ...ORIGIN, length: 2 }];
    const world = new World({ spheres: [{ x: 0, y: 1.2, vx, mass: 3 }], links });
    run(world, 2 / vx + 0.2, () => expect(distance(world.get(0), ORIGIN)).toBeLessThan(2 + 1e-9));
    expectNear(speed(world.get(0)), 0.6 * vx, 1e-9 * vx);
    expectNear(world.measure().linkEnergy, 1.5 * (0.8 * vx) ** 2, 1e-9 * vx * vx);
    expectNear(world.links()[0].tension, (3 * (0.6 * vx) ** 2) / 2, 0.01 * vx * vx);
  });

  test('upside down on a rod, its tension is a push', () => {
    expectNear(run(pendulum('rod', { x: 0, y: 2, mass: 3 }), 0.5).links()[0].tension, -3 * G, 1e-6);
  });

  test('a double pendulum keeps its energy through its tumbling', () => {
    const world = new World({ gravity: TILT, ...chain(2, 2) });
    let drift = 0;
    run(world, 60, () => {
      drift = Math.max(drift, Math.abs(mechanicalEnergy(world)));
    });
    expect(drift).toBeLessThan(2e-3 * 6 * G);
    expect(worstStretch(world)).toBeLessThan(1e-6);
  });
});

describe('a spring', () => {
  const spring = (fields: Partial<LinkInput>, mass: number, more: Scene = {}) =>
    new World({
      spheres: [{ x: 4, y: 0, mass }],
      links: [{ kind: 'spring', a: 0, ...ORIGIN, length: 3, ...fields }],
      ...more,
    });

  test.each([
    { stiffness: 8, mass: 2 },
    { stiffness: 100, mass: 1 },
    { stiffness: 5000, mass: 0.2 },
    { stiffness: 1e-3, mass: 1e-6 },
  ])('has the period 2π·√(m/k): %o', ({ stiffness, mass }) => {
    const world = spring({ stiffness }, mass);
    const expected = 2 * Math.PI * Math.sqrt(mass / stiffness);
    expectFields(world.measure(), { springEnergy: stiffness / 2 });
    expectFields(world.links()[0], { tension: stiffness });
    const period = periodOf(world, 10 * expected, () => world.get(0).x - 3, Math.min(STEP, expected / 20));
    expectNear(period / expected, 1, 1e-3);
    expectNear(mechanicalEnergy(world) / stiffness, 0.5, 2e-3);
    expectNear(books(world).energy / stiffness, 0.5);
    expect(world.measure().approximations).toBe(0);
  });

  test.each([0.4, 3, 8, 40])('with damping %d follows the damped oscillator', (damping) => {
    const world = spring({ stiffness: 8, damping }, 2);
    const decay = damping / 4;
    const rate = Math.sqrt(Math.abs(4 - decay ** 2)) || 1e-6;
    const [cos, sin] = decay < 2 ? [Math.cos, Math.sin] : [Math.cosh, Math.sinh];
    run(world, 5, () => {
      const { time } = world;
      const offset = Math.exp(-decay * time) * (cos(rate * time) + (decay / rate) * sin(rate * time));
      expectNear(world.get(0).x - 3, offset, 1e-3);
    });
    expectNear(books(world).energy, 4);
  });

  test.each([100, 1e6, 1e12, 1e30])('of %d N/m hangs stretched by m·g ÷ k', (stiffness) => {
    const damping = Math.sqrt(stiffness);
    const world = run(spring({ stiffness, damping, length: 4 }, 2, { gravity: { x: G, y: 0 } }), 10);
    expectNear(world.get(0).x, 4 + (2 * G) / stiffness, 1e-8);
    expectNear(world.links()[0].tension, 2 * G, 1e-3);
  });

  test.each([1e9, 1e15, 1e40])(
    'of %d N/m is too stiff to follow, is counted, and swings as a rod',
    (stiffness) => {
      const world = pendulum('spring', { x: 2, y: 0 });
      world.setLink(0, { stiffness });
      expectNear(
        periodOf(world, 10, () => world.get(0).x),
        3.3486,
        0.01,
      );
      expect(world.measure().approximations).toBeGreaterThan(0);
    },
  );

  test('too stiff to follow and let go far from its length, it gains no energy', () => {
    const world = spring({ stiffness: 1e12 }, 1);
    run(world, 1, () => expect(mechanicalEnergy(world)).toBeLessThanOrEqual(0.5e12));
    expectNear(world.get(0).x, 3, 1e-6);
  });

  test('as a bumper gives the striker its speed back', () => {
    const spheres = [
      { x: -3, y: 0, vx: 2 },
      { x: 0, y: 0 },
    ];
    const world = run(new World({ spheres, links: [{ kind: 'spring', a: 1, x: 4, y: 0 }] }), 2);
    expectNear(world.get(0).vx, -2, 2e-3);
    expectNear(books(world).energy, 2);
  });

  test.each(['elastic', 'inelastic'] as const)(
    'presses an %s sphere on a rail, still and in silence',
    (mode) => {
      const spheres = [{ x: 9.5, y: 0, mode }];
      const world = run(new World({ spheres, links: [{ kind: 'spring', a: 0, x: 7, y: 0, length: 3 }] }), 5);
      expectFields(world.get(0), { x: 9.5, vx: 0 });
      expectFields(world.measure(), { railCollisions: 0 });
      expectNear(world.measure().railImpulse, 50 * 5, 0.5);
      expectNear(books(world).px, 0);
    },
  );
});

describe('a hit', () => {
  test.each([0.5, 0.2])('runs along a cradle on strings, of spheres of radius %d', (radius) => {
    const spheres: SphereInput[] = [0, 1, 2, 3, 4].map((place) => ({ x: 2 * radius * place, y: -4, radius }));
    const links = spheres.map(({ x }, a): LinkInput => ({ kind: 'string', a, x, y: 0, length: 4 }));
    spheres[0] = { x: -Math.sqrt(16 - 3.2 ** 2), y: -3.2, radius };
    const world = new World({ gravity: TILT, spheres, links });
    let top = -4;
    run(world, 2.8, () => {
      top = Math.max(top, world.get(4).y);
      for (const id of [1, 2, 3]) expectNear(world.get(id).x, 2 * radius * id, 1e-3);
    });
    expectNear(top + 4, 0.8, 0.005 * 0.8);
    expectNear(world.get(0).x, 0, 1e-3);
    // Ten swings later it is still as good.
    run(world, 36);
    top = -4;
    run(world, 4.2, () => {
      top = Math.max(top, world.get(4).y);
    });
    expectNear(top + 4, 0.8, 0.001 * 0.8);
  });

  test.each(['rod', 'string'] as const)('at 45° to a %s is taken together with it', (kind) => {
    const spheres = [
      { x: -3.01, y: 0, vx: 2 },
      { x: 0, y: 0 },
    ];
    const world = new World({ spheres, links: [{ kind, a: 1, x: -2, y: 2 }] });
    const twin = world.clone();
    run(world, 1.5);
    expectFields(world.get(0), { vx: -2 / 3, vy: 0 });
    expectNear(speed(world.get(1)), (4 * Math.SQRT2) / 3);
    expectFields(books(world), { energy: 2, px: 2, py: 0 });

    expectFields(twin.stepToCollision(2) ?? {}, { time: 1.005, impulse: 8 / 3 });
    expectFields(twin.get(1), { vx: 4 / 3, vy: 4 / 3 });
  });

  test('toward the fixed end of a string is as on a free sphere', () => {
    const spheres = [
      { x: -3, y: 0, vx: 2 },
      { x: 0, y: 0 },
    ];
    const world = run(new World({ spheres, links: [{ kind: 'string', a: 1, x: 3, y: 3 }] }), 1.5);
    expectFields(world.get(0), { vx: 0 });
    expectFields(world.get(1), { vx: 2, vy: 0 });
  });

  test('along a dumbbell meets its whole mass, and on a pivoted sphere is as on a peg', () => {
    const spheres = [{ x: -3, y: 0, vx: 3 }, ORIGIN, { x: 3, y: 0 }];
    const world = run(new World({ spheres, links: [{ kind: 'rod', a: 1, b: 2 }] }), 1);
    expect([0, 1, 2].map((id) => +world.get(id).vx.toFixed(9))).toEqual([-1, 2, 2]);
    const pinned = run(new World({ spheres, links: [{ kind: 'rod', a: 1, ...ORIGIN }] }), 1);
    expectFields(pinned.get(0), { vx: -3 });
    expectFields(pinned.get(1), { x: 0, vx: 0 });
  });

  test.each([1, 3, 5])('of a magnet on strings of %d m makes a ballistic pendulum', (length) => {
    // On two strings the block cannot turn, so all that is left goes into height.
    const spheres: SphereInput[] = [
      { x: -0.7, y: 0, vx: 20, mass: 0.1, radius: 0.1, mode: 'magnetic' },
      ...rod(2, 0, { mass: 0.95 }),
    ];
    const links = [1, 2].map((a): LinkInput => ({ kind: 'string', a, x: a - 1, y: length }));
    const world = new World({ gravity: TILT, spheres, links });
    let top = 0;
    run(world, 2, () => {
      top = Math.max(top, world.measure().centerOfMass.y);
    });
    expectNear(top, 1 / (2 * G), 0.02 / (2 * G));
    expect(worstStretch(world)).toBeLessThan(1e-3);
  });

  test('of a magnet of 0.1 kg at 20 m/s on one of 1.9 kg on a string lifts them by 0.051 m', () => {
    const spheres: SphereInput[] = [
      { x: -0.1, y: 0, vx: 20, mass: 0.1, radius: 0.004, mode: 'magnetic' },
      { x: 0, y: 0, mass: 1.9, radius: 0.006, mode: 'magnetic' },
    ];
    const world = new World({ gravity: TILT, spheres, links: [{ kind: 'string', a: 1, x: 0, y: 2 }] });
    let top = 0;
    run(world, 1, () => {
      top = Math.max(top, world.measure().centerOfMass.y);
    });
    expectNear(top, 0.051, 0.02 * 0.051);
  });

  test('does not stop a pendulum whose circle just touches a rail', () => {
    for (let start = 0; start < 12; start++) {
      // The blow comes near the lowest point, where the rod points straight at the rail.
      const angle = -0.3 - 0.002 * start;
      const bob = {
        x: 2 * Math.sin(angle),
        y: -3.5 - 2 * Math.cos(angle),
        vx: 4 * Math.cos(angle),
        vy: 4 * Math.sin(angle),
      };
      const spheres = [bob, { x: -0.9, y: -4.5, vx: 5, vy: -1, mass: 0.2 }];
      const world = run(new World({ spheres, links: [{ kind: 'rod', a: 0, x: 0, y: -3.5 }] }), 0.6);
      expect(world.measure().collisions).toBeGreaterThan(0);
      expectNear(totals(world).kinetic, 10.6, 0.01);
    }
  });

  test('with friction spins a pinned sphere, and leaves it in its place', () => {
    // The slip of 3 m/s stops with 3 ÷ (3.5 + 2.5) N·s: the pin takes the struck sphere's 1/m.
    const spheres = [
      { x: -3, y: 5, vx: 3, vy: -4, contactFriction: 1 },
      { x: 0, y: 0, contactFriction: 1 },
    ];
    const world = new World({ spheres, links: [{ kind: 'rod', a: 1, ...ORIGIN }] });
    world.set(0, { x: -0.003, y: 1.004 });
    world.stepToCollision(1);
    expectFields(world.get(0), { vx: 2.5, vy: 4, spin: -2.5 });
    expectFields(world.get(1), { vx: 0, vy: 0, spin: -2.5 });
  });

  test('an elastic gas with pendulums, dumbbells and springs in it keeps its energy', () => {
    const spheres = Array.from({ length: 30 }, (_, id) => ({
      x: 3 * (id % 6) - 7.5,
      y: 2 * Math.floor(id / 6) - 4,
      vx: 4 * Math.sin(7 * id),
      vy: 4 * Math.cos(11 * id),
    }));
    const links = [0, 6, 12, 18, 24].flatMap((a): LinkInput[] => [
      { kind: 'rod', a, b: a + 1 },
      { kind: 'spring', a: a + 2, b: a + 3, stiffness: 30 },
      { kind: 'rod', a: a + 4, x: spheres[a + 4].x + 1.5, y: spheres[a + 4].y },
    ]);
    const world = run(new World({ gravity: { y: -2 }, spheres, links }), STEP);
    const { kineticEnergy } = world.measure();
    const [before, booked] = [mechanicalEnergy(world), books(world)];
    run(world, 30);
    expect(world.measure().collisions).toBeGreaterThan(500);
    expectNear(mechanicalEnergy(world), before, 0.001 * kineticEnergy);
    expectNear(books(world).energy, booked.energy, 1e-6 * kineticEnergy);
    expectFields(books(world), { px: booked.px, py: booked.py });
  });
});

describe('many links', () => {
  test.each([
    { kind: 'rod', mass: 100 },
    { kind: 'string', mass: 100 },
    { kind: 'rod', mass: 1e5 },
  ] as const)('a chain of 30 swings and stretches under 1%%: %o', ({ kind, mass }) => {
    const { spheres, links } = chain(30, 0.4, kind);
    spheres[29].mass = mass;
    const world = new World({ table: OPEN_TABLE, gravity: TILT, spheres, links });
    let lowest = 0;
    run(world, 5, () => {
      expect(worstStretch(world)).toBeLessThan(0.01);
      expect(mechanicalEnergy(world)).toBeLessThan(2e-3 * mass * G * 12);
      lowest = Math.min(lowest, world.get(29).y);
    });
    expectNear(lowest, -12, 0.12);
  });

  test.each(['rod', 'string'] as const)(
    'a net of %ss has the same bits without the kernel, and with no rows kept',
    (kind) => {
      const [plain, slow, other] = [0, 1, 2].map(() => new World(net(12, 12, { kind }, 'row')));
      run(plain, 1, () => expect(worstStretch(plain)).toBeLessThan(1e-3));
      stepperOf(slow).state.searchOptions.useKernel = false;
      // Another world takes the solver between the steps.
      run(slow, 1, () => other.step(1e-3));
      expect(slow.spheres()).toEqual(plain.spheres());
      expect(slow.links()).toEqual(plain.links());
    },
  );

  test('a net of 1,000 rods that is held at two corners stretches under 1%, and gains no energy', () => {
    const world = new World(net(22, 23, { kind: 'rod' }, 'corners'));
    const before = mechanicalEnergy(world);
    for (let tenth = 0; tenth < 15; tenth++) {
      expect(worstStretch(run(world, 0.1))).toBeLessThan(0.01);
      expect(mechanicalEnergy(world)).toBeLessThan(before + 1);
    }
  });

  test('a light hub with 12,000 spokes turns steadily', () => {
    const rim = Array.from({ length: 12_000 }, (_, index) => {
      const [cos, sin] = [Math.cos((index * Math.PI) / 6000), Math.sin((index * Math.PI) / 6000)];
      return { x: 3000 * cos, y: 3000 * sin, vx: -sin, vy: cos };
    });
    const links = rim.map((_, a): LinkInput => ({ kind: 'rod', a, b: rim.length }));
    const world = run(
      new World({ table: { width: 1e4, height: 1e4 }, spheres: [...rim, ORIGIN], links }),
      0.15,
    );
    expectFields(world.get(rim.length), { vx: 0, vy: 0 }, 1e-6);
    expectFields(world.measure(), { kineticEnergy: 6000 }, 1e-6);
  });

  test.each(MODES)('%s spheres that touch along a chain of rods do not hit each other', (mode) => {
    const { spheres, links } = chain(30, 1);
    const beads = spheres.map((sphere, id) => ({ ...sphere, mode, radius: 0.5, mass: id === 29 ? 100 : 1 }));
    const world = run(new World({ table: OPEN_TABLE, gravity: TILT, spheres: beads, links }), 4);
    expectFields(world.measure(), { collisions: 0, approximations: 0 });
    expectNear(mechanicalEnergy(world), 0, 1e-3 * 100 * G * 30);
    expect(worstOverlap(world)).toBeLessThan(1e-6);
  });

  test('a hanging chain carries the weight of all below each rod', () => {
    const spheres = [1, 2, 3, 4].map((mass) => ({ x: 0, y: 5 - 2 * mass, mass }));
    const links = spheres.map(
      (_, a): LinkInput => ({ kind: 'rod', a, ...(a > 0 ? { b: a - 1 } : { x: 0, y: 5 }) }),
    );
    const world = run(new World({ gravity: TILT, spheres, links }), 1);
    for (const [id, load] of [10, 9, 7, 4].entries()) expectNear(world.links()[id].tension, load * G, 1e-6);
  });

  test('a square with both diagonals spins as one body, and shares the load', () => {
    const spheres = [0, 1, 2, 3].map((corner) => {
      const [x, y] = [2 * Math.cos((corner * Math.PI) / 2), 2 * Math.sin((corner * Math.PI) / 2)];
      return { x, y, vx: -3 * y, vy: 3 * x };
    });
    const links = spheres.flatMap((_, a) =>
      spheres.slice(0, a).map((_, b): LinkInput => ({ kind: 'rod', a, b })),
    );
    const world = run(new World({ spheres, links }), 10);
    expectFields(totals(world), { kinetic: 72, angular: 48 }, 1e-6);
    // Of all tensions with 2·T·cos 45° + D = m·ω²·r, those with the least squares.
    const tensions = world.links().map(({ tension }) => tension);
    expectNear(tensions[0], 18 / Math.SQRT2 / 2, 0.01);
    expectNear(tensions[1], 9, 0.01);
  });

  const IMPOSSIBLE: Record<string, Pick<Scene, 'spheres' | 'links' | 'walls'>> = {
    'two rods that fall short': {
      spheres: [{ x: 0, y: 1 }],
      links: [-4, 4].map((x) => ({ kind: 'rod', a: 0, x, y: 0, length: 2 })),
    },
    'two strings that fall short': {
      spheres: [{ x: 0, y: 1 }],
      links: [-4, 4].map((x) => ({ kind: 'string', a: 0, x, y: 0, length: 2 })),
    },
    'two pivots apart': {
      spheres: [ORIGIN],
      links: [-1, 1].map((x) => ({ kind: 'rod', a: 0, x, y: 0, length: 0 })),
    },
    'a triangle with one side too long': {
      spheres: [
        { x: -2, y: -5.5 },
        { x: 2, y: -5.5 },
        { x: 0, y: -4 },
      ],
      links: [
        { kind: 'rod', a: 0, b: 1, length: 9 },
        { kind: 'rod', a: 0, b: 2, length: 2 },
        { kind: 'rod', a: 1, b: 2, length: 2 },
      ],
    },
    'a rod shorter than its spheres allow': {
      spheres: [
        { x: -2, y: -5.5 },
        { x: 2, y: -5.5 },
      ],
      links: [{ kind: 'rod', a: 0, b: 1, length: 0 }],
    },
    'two stiff springs that fall short': {
      spheres: [{ x: 0, y: 1 }],
      links: [-4, 4].map((x) => ({ kind: 'spring', stiffness: 1e13, a: 0, x, y: 0, length: 2 })),
    },
    'a pivot behind a wall': {
      spheres: [{ x: 0, y: -3 }],
      links: [{ kind: 'rod', a: 0, x: 0, y: 3, length: 0 }],
      walls: [{ x1: -10, y1: 0, x2: 10, y2: 0, thickness: 0 }],
    },
    'a chain that is pulled straight': {
      spheres: chain(5, 1.5).spheres,
      links: [...chain(5, 1.5).links, { kind: 'rod', a: 4, x: 9, y: 0, length: 1.2 }],
    },
  };

  test.each(Object.keys(IMPOSSIBLE))('%s stays calm', (name) => {
    for (const gravity of [ORIGIN, TILT]) {
      const world = new World({ gravity, table: { restitution: 0.3 }, ...IMPOSSIBLE[name] });
      run(world, 4, () => expect(topSpeed(world)).toBeLessThanOrEqual(gravity === TILT ? 8 : 0));
      const before = world.spheres();
      run(world, 4, () => expect(topSpeed(world)).toBeLessThan(1));
      for (const sphere of world.spheres()) expect(distance(sphere, before[sphere.id])).toBeLessThan(0.2);
      expect(worstOverlap(world)).toBeLessThan(0.02);
      expect(world.measure().approximations).toBeGreaterThan(0);
    }
  });

  test('a rod that is given a new length takes it, and adds no speed', () => {
    const world = pendulum('rod', { x: 0, y: -2, radius: 0.2 });
    for (const length of [5, 0.5, 0]) {
      world.setLink(0, { length });
      run(world, 1, () => expect(topSpeed(world)).toBeLessThan(1e-6));
      expectFields(world.get(0), { x: 0, y: -length });
    }
  });
});

describe('a pivot', () => {
  /** A plank from x = −3 to 3, pinned at 0, with next to no weight but at −3 and at 1. */
  function seesaw(right: number): World {
    const spheres = rod(7, -3, { mass: 1 });
    spheres[0].mass = 2;
    spheres[4].mass = 1 + right;
    return new World({ gravity: TILT, spheres, links: [{ kind: 'rod', a: 3, ...ORIGIN }] });
  }

  test('balances 1 kg at 3 m with 3 kg at 1 m, and bears the whole weight', () => {
    const world = run(seesaw(3), 10);
    expectFields(world.get(0), { x: -3, y: 0, vy: 0 });
    expectNear(world.links()[0].tension, 11 * G, 1e-6);
  });

  test('with 4 kg it swings as a compound pendulum', () => {
    // I = 28 + 9 + 4, and the moment of the weight is g·1 kg·m.
    const world = seesaw(4);
    const period = periodOf(world, 40, () => world.get(4).x);
    expectNear(period / swingPeriod(41, Math.PI / 2), 1, 1e-3);
    expectFields(world.get(3), ORIGIN);
    expectNear(mechanicalEnergy(world), 0, 1e-3 * G);
  });
});

describe('a motor', () => {
  const ARM: LinkInput = { kind: 'rod', a: 0, ...ORIGIN, motor: 1.5 };

  test.each([ORIGIN, TILT])(
    'turns a rod of 2 m at 1.5 rad/s, and its work is in the books: %o',
    (gravity) => {
      const world = new World({ gravity, spheres: [{ x: 2, y: 0 }], links: [{ ...ARM, torque: 1e6 }] });
      run(world, 10, () => expectNear(speed(world.get(0)), 3));
      expectFields(world.get(0), { x: 2 * Math.cos(15), y: 2 * Math.sin(15) }, 1e-6);
      expectNear(world.measure().motorEnergy, mechanicalEnergy(world), 0.01);
      expectFields(books(world), { energy: 0, px: 0, py: 0 });
    },
  );

  test('speeds a heavy body up at torque ÷ I, and cannot lift more than its torque allows', () => {
    const world = new World({ spheres: [{ x: 2, y: 0, mass: 10 }], links: [{ ...ARM, torque: 20 }] });
    expectNear(speed(run(world, 2).get(0)), 2, 1e-4);
    // From the bottom, half of m·g·L gets as far as τ·θ = m·g·L·(1 − cos θ).
    const weak = pendulum('rod', { x: 0, y: -2 });
    weak.setLink(0, { motor: 50, torque: G });
    let angle = 0;
    run(weak, 5, () => {
      angle = Math.max(angle, Math.atan2(weak.get(0).x, -weak.get(0).y));
    });
    expectNear(angle / 2, 1 - Math.cos(angle), 1e-3);
  });

  test.each([0.01, 1, 100])('with %d kg stalls against a wall', (mass) => {
    const walls = [{ x1: 0.5, y1: 1.5, x2: 4, y2: 1.5 }];
    const world = run(new World({ spheres: [{ x: 2, y: 0, mass }], links: [ARM], walls }), 2);
    const { impulse } = world.walls()[0];
    run(world, 2, () => expectFields(world.get(0), { vx: 0, vy: 0 }, 1e-6));
    expectNear(world.get(0).y, 0.9, 0.005);
    expectNear((world.walls()[0].impulse - impulse) / 2, 1000 / Math.sqrt(4 - 0.81), 5);
    expect(world.measure().wallCollisions).toBe(1);
    world.removeWall(0);
    expectNear(speed(run(world, 1).get(0)), 3);
  });

  test.each(['elastic', 'inelastic'] as const)('crushes no %s sphere that it pins in a corner', (mode) => {
    const spheres = [
      { x: 2, y: 0, mode },
      { x: 2, y: 1.2, mode },
    ];
    const walls = [
      { x1: 0, y1: 1.9, x2: 2.6, y2: 1.9 },
      { x1: 2.6, y1: 1.9, x2: 2.6, y2: 0.8 },
    ];
    const world = new World({ table: { restitution: 0.5 }, spheres, links: [ARM], walls });
    run(world, 3, () => expect(worstOverlap(world)).toBeLessThan(0.02));
    expect(topSpeed(world)).toBeLessThan(0.01);
    expectFields(world.get(1), { x: 2, y: 1.3 }, 0.02);
  });

  test('on a pivot turns a lone sphere, and a whole cluster', () => {
    const lone = run(new World({ spheres: [ORIGIN], links: [{ ...ARM, motor: -4 }] }), 1);
    expectFields(lone.get(0), { ...ORIGIN, spin: -4 });
    expectFields(lone.measure(), { motorEnergy: (0.1 * 16) / 2 });
    const wheel = run(new World({ gravity: TILT, spheres: rod(4, 0), links: [ARM] }), 4);
    expectFields(wheel.get(3), { x: 3 * Math.cos(6), y: 3 * Math.sin(6) }, 0.05);
    expectNear(speed(wheel.get(3)), 4.5);
    expectFields(wheel.get(0), ORIGIN);
    expectNear(wheel.measure().motorEnergy, mechanicalEnergy(wheel), 1e-3 * 6 * G);
  });
});
