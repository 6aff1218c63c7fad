import { describe, expect, test } from 'vitest';
import { isAtRest } from '../../src/engine/readout.ts';
import { stepperOf, World } from '../../src/engine/world.ts';
import type { LinkInput, Scene } from '../../src/scene/types.ts';
import {
  books,
  distance,
  expectFields,
  expectNear,
  expectRefusal,
  hasBed,
  run,
  speed,
  topSpeed,
  worstOverlap,
} from './helpers.ts';
import { chain, G, TILT, worstStretch } from './linkages.ts';
import { standardPile } from './standard-scenes.ts';

const THREE = [
  { x: 0, y: 0 },
  { x: 3, y: 4 },
  { x: -3, y: 0 },
];

describe('the calls on links', () => {
  test('fill in the defaults, and name spheres by id where a scene names them by place', () => {
    const world = new World({ spheres: THREE });
    expect(world.addLink({ kind: 'rod', a: 1, b: 0 })).toBe(0);
    expect(world.addLink({ kind: 'spring', a: 2, x: -3, y: 4, length: 3, color: 'red' })).toBe(1);
    world.addLink({ kind: 'string', a: 2, b: 1, label: 'Cord' });
    const usual = { stiffness: 100, damping: 0, torque: 1000 };
    expect(world.links().slice(0, 2)).toEqual([
      { id: 0, kind: 'rod', a: 1, b: 0, length: 5, ...usual, tension: 0 },
      { id: 1, kind: 'spring', a: 2, x: -3, y: 4, length: 3, ...usual, color: '#ff0000', tension: 100 },
    ]);
    world.remove(0);
    expect(world.links().map(({ id, a, b }) => [id, a, b])).toEqual([
      [1, 2, undefined],
      [2, 2, 1],
    ]);
    expect(world.toScene().links?.[1]).toEqual({
      kind: 'string',
      a: 1,
      b: 0,
      length: Math.sqrt(52),
      ...usual,
      label: 'Cord',
    });
    expect(new World(world.toScene()).toScene()).toEqual(world.toScene());
    expect(world.addLink(world.links()[0])).toBe(3);
  });

  test('change one kind of end for the other, and drop a motor that no longer fits', () => {
    const world = new World({ spheres: THREE, links: [{ kind: 'rod', a: 0, x: 0, y: 2, motor: 1 }] });
    world.setLink(0, { b: 1, length: null });
    expect(world.links()[0]).toEqual({
      id: 0,
      kind: 'rod',
      a: 0,
      b: 1,
      length: 5,
      stiffness: 100,
      damping: 0,
      torque: 1000,
      tension: 0,
    });
    world.setLink(0, { x: 1, y: 1 });
    expect(world.links()[0]).toMatchObject({ x: 1, y: 1, length: 5 });
    expect(world.links()[0]).not.toHaveProperty('b');
    world.removeLink(0);
    expect(world.toScene()).not.toHaveProperty('links');
  });

  test.each([
    [{ a: 0, b: 1 }, 'kind is required'],
    [{ kind: 'rope', a: 0, b: 1 }, 'kind must be one of "rod", "string", "spring", got "rope"'],
    [{ kind: 'rod', b: 1 }, 'a is required'],
    [{ kind: 'rod', a: 3, b: 1 }, /\.a must be the .* of a sphere .*, got 3/],
    [{ kind: 'rod', a: 0, b: 7 }, /\.b must be the .* of a sphere .*, got 7/],
    [{ kind: 'rod', a: 0.5, b: 1 }, 'a must be a whole number'],
    [{ kind: 'rod', a: 1, b: 1 }, 'b must be another sphere than a'],
    [{ kind: 'rod', a: 0 }, 'b is required, or x and y for a fixed end'],
    [{ kind: 'rod', a: 0, x: 1 }, 'y is required for a fixed end'],
    [{ kind: 'rod', a: 0, b: 1, x: 1, y: 1 }, 'must have b or else x and y, got both'],
    [{ kind: 'rod', a: 0, x: 11, y: 0 }, 'x must be on the table'],
    [{ kind: 'rod', a: 0, b: 1, length: -1 }, 'length must be 0 or more'],
    [{ kind: 'spring', a: 0, b: 1, stiffness: Number.NaN }, 'stiffness must be a finite number'],
    [{ kind: 'spring', a: 0, b: 1, damping: -1 }, 'damping must be 0 or more'],
    [
      { kind: 'rod', a: 0, b: 1, motor: 1 },
      'motor is only for a rod to a fixed point, got it on a rod between',
    ],
    [
      { kind: 'string', a: 0, x: 0, y: 1, motor: 1 },
      'motor is only for a rod to a fixed point, got it on a string',
    ],
    [{ kind: 'rod', a: 0, b: 1, lenght: 2 }, 'lenght is not a known field'],
  ])('refuse %o, and change nothing', (given, message) => {
    const link = given as LinkInput;
    expectRefusal(() => new World({ spheres: THREE, links: [link] }), message);
    expectRefusal(() => new World({ spheres: THREE, links: [link] }), 'links[0]');
    const world = new World({ spheres: THREE });
    expectRefusal(() => world.addLink(link), message);
    expect(world.addLink({ kind: 'rod', a: 0, b: 1 })).toBe(0);
  });

  test('refuse an unknown id, and the 100,001st link', () => {
    const link: LinkInput = { kind: 'spring', a: 0, b: 1 };
    const world = new World({ spheres: THREE, links: Array(100_000).fill(link) });
    expectRefusal(() => world.setLink(-1, {}), 'id must be that of a link on the table, got -1');
    expectRefusal(() => world.addLink(link), 'links must number at most 100000');
    world.remove(1);
    expectRefusal(() => world.removeLink(5), 'id must be that of a link');
    expect(world.addLink({ ...link, b: 2 })).toBe(100_000);
  });

  test('leave the run as it was when they change only the look', () => {
    const [plain, painted] = [0, 1].map(() => run(new World({ gravity: TILT, ...chain(3, 1.5) }), 1));
    painted.setLink(1, { color: 'gold', label: 'Arm' });
    painted.setLink(0, {});
    expect(run(painted, 3).spheres()).toEqual(run(plain, 3).spheres());
  });

  test('a rod bears nothing once its sphere is made a peg', () => {
    const world = run(
      new World({ gravity: TILT, spheres: THREE, links: [{ kind: 'rod', a: 0, x: 0, y: 2 }] }),
      0.1,
    );
    expectNear(world.links()[0].tension, G, 1e-6);
    world.set(0, { fixed: true });
    expect(run(world, 0.1).links()[0].tension).toBe(0);
  });

  test.each(['removeLink', 'setLink'])(
    'spheres that links have pulled into each other part after %s',
    (call) => {
      const world = new World({
        spheres: [0, 1.5].map((x) => ({ x, y: 0 })),
        links: [
          { kind: 'rod', a: 0, b: 1 },
          { kind: 'string', a: 0, b: 1, length: 0 },
        ],
      });
      run(world, 1);
      for (const id of [0, 1])
        call === 'removeLink' ? world.removeLink(id) : world.setLink(id, { kind: 'string', length: 5 });
      run(world, 1);
      expect(distance(world.get(0), world.get(1))).toBeGreaterThan(0.999);
    },
  );

  test('a table that shrinks takes the fixed ends in', () => {
    const world = new World({ spheres: THREE, links: [{ kind: 'string', a: 0, x: 9, y: 0 }] });
    world.configure({ table: { width: 10 } });
    expect(new World(world.toScene()).links()[0]).toMatchObject({ x: 5, length: 9 });
  });
});

describe('links with the rest of the table', () => {
  test.each(['rod', 'string', 'spring'] as const)(
    'a %s goes into a pocket with its sphere, and the books balance',
    (kind) => {
      const world = new World({
        gravity: TILT,
        ...chain(2, 2, kind),
        zones: [{ kind: 'pocket', x: 0, y: -5, width: 20, height: 3.4 }],
      });
      run(world, 2);
      expect(world.ids()).toEqual(Int32Array.of(0));
      expect(world.links().map(({ id }) => id)).toEqual([0]);
      expectFields(books(world), { energy: 0, px: 0, py: 0 });
    },
  );

  test.each(['rod', 'string'] as const)('the hand takes a sphere as far as its %s lets it', (kind) => {
    const world = new World(chain(3, 1.5, kind));
    world.grab(2);
    for (const [x, y] of [
      [-8, 5],
      [9, 0],
      [3, -4],
    ]) {
      world.drag(2, x, y);
      run(world, 2, () => expect(worstStretch(world)).toBeLessThan(2e-3));
      const share = 4.5 / Math.hypot(x, y);
      expect(distance(world.get(2), { x: share * x, y: share * y })).toBeLessThan(0.02);
    }
  });

  test('a tethered sphere sleeps on a slope, its string bears its weight, and it falls when that is cut', () => {
    const scene: Scene = {
      gravity: { x: 3, y: -4 },
      spheres: [
        { x: 0, y: -5.5, mode: 'inelastic' },
        { x: 3, y: -5.5, mode: 'inelastic' },
      ],
      links: [
        { kind: 'string', a: 0, x: -4, y: -5.5 },
        { kind: 'rod', a: 0, b: 1 },
      ],
    };
    const world = run(new World(scene), 3);
    expect(stepperOf(world).state.sleep.islands).toHaveLength(1);
    expect(isAtRest(world)).toBe(true);
    run(world, 3);
    expect(world.links().map(({ tension }) => +tension.toFixed(6))).toEqual([6, 3]);
    expectFields(books(world), { px: 0, py: 0 });
    // A blow on one wakes the other.
    world.add({ x: 3, y: -3, vx: -0.5, vy: -8 });
    run(world, 1, () => expect(worstStretch(world)).toBeLessThan(1e-3));
    world.removeLink(0);
    expect(run(world, 0.2).get(0).vx).toBeGreaterThan(0.3);
  });

  test('a spring that is let go, and a motor, move a table on which all was at rest', () => {
    const world = run(
      new World({
        spheres: THREE,
        links: [
          { kind: 'spring', a: 0, b: 1 },
          { kind: 'rod', a: 2, x: -5, y: 0 },
        ],
      }),
      1,
    );
    expect(isAtRest(world)).toBe(true);
    world.setLink(0, { length: 4 });
    world.setLink(1, { motor: 0.1 });
    run(world, 3);
    expectNear(speed(world.get(2)), 0.2);
    expectNear(world.measure().kineticEnergy + world.measure().springEnergy, 50.02, 0.1);
  });

  test('the cloth holds a spring that is too weak for it, and books nothing for that', () => {
    const links: LinkInput[] = [{ kind: 'spring', a: 0, x: 3, y: 0, length: 2.99 }];
    const world = run(new World({ table: { friction: 2 }, spheres: THREE, links }), 3);
    expectFields(world.get(0), { x: 0, vx: 0 });
    expectFields(world.measure(), { linkEnergy: 0 });
  });

  test('the thermostat shakes a chain along its rods only, and the books balance', () => {
    const world = new World({ thermostat: 2, ...chain(4, 1.2) });
    run(world, 5, () => {
      const { x, y, vx, vy } = world.get(0);
      expectNear(x * vx + y * vy, 0, 1e-6);
    });
    expectNear(world.measure().kineticEnergy, 8, 0.4);
    expect(worstStretch(world)).toBeLessThan(1e-3);
    expectFields(books(world), { px: 0, py: 0 });
  });

  test('a wrecking ball swings into a bed, which takes its energy and never gives more', () => {
    const pile = standardPile({ count: 150 });
    const world = run(new World({ ...pile, table: { ...pile.table, width: 24, height: 30 } }), 2.5);
    expect(hasBed(world)).toBe(true);
    const a = world.add({ x: -10, y: 2, radius: 1.5, mass: 100, mode: 'inelastic' });
    world.addLink({ kind: 'string', a, x: 0, y: 2, length: 14.5 });
    world.set(a, { x: -10, y: -8.5, vx: 8.4, vy: -8 });
    const before = books(world).energy;
    run(world, 2, () => {
      expect(worstStretch(world)).toBeLessThan(1e-3);
      expect(books(world).energy).toBeLessThan(before + 0.01 * 150 * G);
    });
    expect(worstOverlap(world)).toBeLessThan(0.05);
    expect(topSpeed(world)).toBeLessThan(12);
  });

  test('links keep their spheres when the store is sorted, and walls are added', () => {
    const spheres = Array.from({ length: 2400 }, (_, id) => ({
      x: 40 - (id % 60),
      y: 5 + id / 60,
      radius: 0.1,
    }));
    const [alone, crowded] = [[], spheres].map((crowd) => {
      const { spheres: bobs, links } = chain(2, 2);
      const pegs = crowd.map((sphere) => ({ ...sphere, radius: 0.5, fixed: true }));
      const world = run(
        new World({ table: { width: 100, height: 100 }, gravity: TILT, spheres: [...bobs, ...pegs], links }),
        0.3,
      );
      world.addWall({ x1: 20, y1: -20, x2: 30, y2: -20 });
      return run(world, 0.7);
    });
    expect(distance(crowded.get(1), alone.get(1))).toBeLessThan(0.01);
  });
});
