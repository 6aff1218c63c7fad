import { describe, expect, test } from 'vitest';
import type { Collision } from '../../src/engine/types.ts';
import { World } from '../../src/engine/world.ts';
import type { Scene, SphereInput, WallInput } from '../../src/scene/types.ts';
import {
  books,
  expectFields,
  expectNear,
  overlapDuring,
  rod,
  run,
  speed,
  topSpeed,
  totals,
  worstOverlap,
} from './helpers.ts';
import { chain, FIRST_WALL, lattice, SHOT } from './scenes.ts';
import { gapToWall, isEnclosed } from './wall-geometry.ts';

const G = 9.81;
const TILT = { y: -G };
const ROUND_TABLE: WallInput[] = [
  { x1: 5, y1: 0, x2: -5, y2: 0, bulge: 1 },
  { x1: -5, y1: 0, x2: 5, y2: 0, bulge: 1 },
];

const shotAt = (wall: WallInput, scene: Scene = {}) =>
  new World({ spheres: [SHOT], walls: [wall], ...scene });

describe('a hit on a wall', () => {
  test('falls at its instant, and is told and booked as the wall’s', () => {
    const world = shotAt(FIRST_WALL);
    const hits: Collision[] = [];
    world.onCollision((hit) => hits.push(hit));
    run(world, 2);
    expect(hits).toMatchObject([{ a: 0, b: null, wall: 0, normal: { x: 1, y: 0 }, impulse: 4 }]);
    expectNear(hits[0].time, 1.2);
    expectFields(hits[0].point, { x: 2.9, y: 0 });
    expectFields(world.get(0), { x: 0.8, vx: -2 });
    expect(world.walls()[0].impulse).toBe(4);
    expect(world.measure()).toMatchObject({
      wallCollisions: 1,
      railCollisions: 0,
      railImpulse: 0,
      railMomentum: { x: 4, y: 0 },
    });
  });

  test('does not happen while it is open', () => {
    expectNear(run(shotAt({ ...FIRST_WALL, open: true }), 2).get(0).x, 4);
  });

  test.each([
    ['a slanted face', { x1: 2, y1: -1, x2: 4, y2: 1 }, 0, 2],
    ['a round end', { x1: 3, y1: 0.3, x2: 3, y2: 5 }, -1, -Math.sqrt(3)],
    ['the round end of an arc', { x1: 3, y1: 0.3, x2: 3, y2: 5, bulge: 0.1 }, -1, -Math.sqrt(3)],
    // Each circle has its centre at (5, 1.3), and radius 2 or 2.7, so the sphere's centre is 2.6 from it.
    ['the outside of an arc', { x1: 5, y1: 3.3, x2: 5, y2: -0.7, bulge: 1 }, -1, -Math.sqrt(3)],
    ['the hollow of an arc', { x1: 5, y1: -1.9, x2: 5, y2: 4.5, bulge: 1 }, -1, Math.sqrt(3)],
    ['an arc that is all but straight', { x1: 3, y1: -2, x2: 3, y2: 2, bulge: 2e-7 }, -2, 0],
  ])('reflects off %s', (_, wall, vx, vy) => {
    const world = shotAt(wall);
    expect(world.stepToCollision(5)?.wall).toBe(0);
    expectFields(world.get(0), { vx, vy });
  });

  test('takes the wall’s restitution, or else the table’s, and books the loss', () => {
    const own = run(shotAt({ ...FIRST_WALL, restitution: 0.5 }), 2);
    expectFields(own.get(0), { vx: -1 });
    expectNear(own.measure().railEnergy, 1.5);
    const inherited = shotAt(FIRST_WALL);
    inherited.configure({ table: { restitution: 0.25 } });
    expectFields(run(inherited, 2).get(0), { vx: -0.5 });
  });

  test('in a corner is resolved with the other wall’s, whatever their order', () => {
    const corner = chain([3, 3], [6, 0], [3, -3]);
    for (const walls of [corner, corner.toReversed()]) {
      expectFields(run(new World({ spheres: [SHOT], walls }), 3).get(0), { vx: -2, vy: 0, y: 0 });
    }
  });

  test('turns a cluster as a rail does', () => {
    const spheres = rod(2, 0, { vy: -2 }).map((sphere, index) => ({
      ...sphere,
      x: 0.8 * index,
      y: 0.6 * index,
    }));
    const floor = { x1: -9, y1: -3, x2: 9, y2: -3, thickness: 0 };
    const onWall = run(new World({ spheres, walls: [floor] }), 1.5);
    const onRail = run(new World({ spheres, table: { height: 6 } }), 1.5);
    expect(onWall.measure().wallCollisions).toBeGreaterThan(0);
    for (const { id, x, y, vx, vy } of onRail.spheres()) expectFields(onWall.get(id), { x, y, vx, vy });
  });

  test('does not depend on how time is cut into steps', () => {
    const scene = {
      walls: [...ROUND_TABLE, { x1: -1, y1: 1, x2: 2, y2: 0 }],
      spheres: [{ x: 1, y: -2, vx: 7, vy: 3 }],
    };
    const whole = new World(scene);
    whole.step(5);
    const { x, y } = run(new World(scene), 5).get(0);
    expectFields(whole.get(0), { x, y });
  });
});

describe('nothing passes through', () => {
  test.each([
    ['a triangle', chain([-3, -2], [4, -2], [0, 4], [-3, -2])],
    ['a needle', chain([-9, -0.3], [9, 0], [-9, 0.3], [-9, -0.3])],
    [
      'a lens',
      [
        { x1: 3, y1: 0, x2: -3, y2: 0, bulge: 0.3 },
        { x1: -3, y1: 0, x2: 3, y2: 0, bulge: 0.3 },
      ],
    ],
    [
      'a star of arcs',
      chain([3, 0], [0, 3], [-3, 0], [0, -3], [3, 0]).map((wall) => ({ ...wall, bulge: -0.4 })),
    ],
  ])('%s of thickness 0, at radius 0.01 and speed 1,000', (_, ring) => {
    const walls = ring.map((wall) => ({ ...wall, thickness: 0 }));
    const world = new World({ walls, spheres: [{ x: 0, y: 0.001, vx: 600, vy: 800, radius: 0.01 }] });
    run(world, 10, () => expect(isEnclosed(walls, world.get(0))).toBe(true));
    expectNear(speed(world.get(0)), 1000, 1e-6);
    expect(world.measure()).toMatchObject({ railCollisions: 0, approximations: 0 });
  });

  test('a gas among 300 short walls and arcs keeps its energy, and never overlaps', () => {
    const walls = lattice(20, 15, 1, 0.8).map(({ x, y }, index) => {
      const [dx, dy] = [0.2 * Math.cos(index), 0.2 * Math.sin(index)];
      return {
        x1: x - dx,
        y1: y - dy,
        x2: x + dx,
        y2: y + dy,
        thickness: 0.02 * (index % 3),
        bulge: (index % 5) / 2 - 1,
      };
    });
    const spheres = lattice(19, 14, 1, 0.8).map((place, index) => ({
      ...place,
      radius: 0.1,
      vx: 5 * Math.sin(index),
      vy: 5 * Math.cos(3 * index),
    }));
    const world = new World({ walls, spheres });
    const before = books(world);
    expect(overlapDuring(world, 5, 30)).toBeLessThan(2e-4);
    expect(world.measure().wallCollisions).toBeGreaterThan(1000);
    expectFields(books(world), before, 1e-8);
    expectNear(totals(world).energy, before.energy, 1e-8);
  });
});

describe('a round table of two half circles', () => {
  test.each([
    ['crosses it', { x: 1, y: 2, vx: 3, vy: 0.7 }],
    ['hits the joints', { x: 0, y: 0, vx: 2, vy: 0 }],
    ['slides along its edge', { x: 0, y: -4.4, vx: 10, vy: 0 }],
  ])('keeps the angular momentum and the speed of a sphere that %s', (_, sphere) => {
    const world = run(new World({ walls: ROUND_TABLE, spheres: [sphere] }), 60);
    expectNear(totals(world).angular, sphere.x * sphere.vy - sphere.y * sphere.vx);
    expectNear(speed(world.get(0)), Math.hypot(sphere.vx, sphere.vy));
    expect(worstOverlap(world)).toBeLessThan(2e-4);
  });

  test('takes nothing from one that slides, whatever its restitution, and bears its centripetal force', () => {
    const walls = ROUND_TABLE.map((wall) => ({ ...wall, restitution: 0 }));
    const world = run(new World({ walls, spheres: [{ x: 0, y: -4.4, vx: 10 }] }), 10);
    expectNear(speed(world.get(0)), 10);
    expectNear(world.walls()[0].impulse + world.walls()[1].impulse, (10 * 10 ** 2) / 4.4, 0.2);
    expect(world.measure().wallCollisions).toBe(0);
  });
});

describe('under tilt', () => {
  test.each([
    [1, 0.2],
    [5, 0.2],
    [5, 0],
    [40, 0.05],
  ])('a sphere slides down a 30° ramp of %i pieces and thickness %d at g/2', (pieces, thickness) => {
    const along = (metres: number): [number, number] => [-6 + metres * Math.cos(Math.PI / 6), 4 - metres / 2];
    const corners = Array.from({ length: pieces + 1 }, (_, index) => along((3 * index) / pieces));
    const walls = chain(...corners).map((wall) => ({ ...wall, thickness, restitution: 0 }));
    const [x, y] = along(0.2);
    const lift = 0.5 + thickness / 2;
    const world = new World({
      gravity: TILT,
      walls,
      spheres: [{ x: x + lift / 2, y: y + lift * Math.cos(Math.PI / 6) }],
    });
    run(world, 1, (steps) => expectNear(speed(world.get(0)), (4.905 * steps) / 60, 1e-6));
    expect(world.measure().wallCollisions).toBe(0);
  });

  test.each([0, 1])('a sphere swings in a bowl of restitution %i as a pendulum does', (restitution) => {
    const [length, angle] = [3.4, 0.3];
    const bowl = { x1: -4, y1: 0, x2: 4, y2: 0, bulge: 1, restitution };
    const start = { x: length * Math.sin(angle), y: -length * Math.cos(angle) };
    const world = new World({ gravity: TILT, walls: [bowl], spheres: [start] });
    const period = 2 * Math.PI * Math.sqrt(length / G) * (1 + angle ** 2 / 16 + (11 * angle ** 4) / 3072);
    world.step(10.25 * period);
    expectFields(world.get(0), { x: 0, vx: -Math.sqrt(2 * G * (length + start.y)) }, 0.01);
  });

  test('a sphere loops the loop if it is faster than √(5·g·R), and not otherwise', () => {
    const highest = (share: number) => {
      const spheres = [{ x: 0, y: -4.4, vx: share * Math.sqrt(5 * G * 4.4) }];
      const world = new World({
        gravity: TILT,
        walls: ROUND_TABLE.map((wall) => ({ ...wall, restitution: 0 })),
        spheres,
      });
      let top = -Infinity;
      run(world, 2, () => (top = Math.max(top, world.get(0).y)));
      return top;
    };
    expectNear(highest(1.01), 4.4, 0.002);
    // A slower one leaves the wall where the sine is (v²/gR − 2)/3, and flies on a parabola from there.
    const sine = (5 * 0.9 ** 2 - 2) / 3;
    expectNear(highest(0.9), 4.4 * sine * (1 + (1 - sine ** 2) / 2), 0.01);
  });

  test.each([12, 30])(
    'a sphere keeps its energy round and round a loop of restitution 0, from %i m/s',
    (vx) => {
      const walls = ROUND_TABLE.map((wall) => ({
        ...wall,
        x1: 0.6 * wall.x1,
        x2: 0.6 * wall.x2,
        restitution: 0,
      }));
      const world = new World({ gravity: TILT, walls, spheres: [{ x: 0, y: -2.4, vx }] });
      expectNear(totals(run(world, 10)).energy, vx ** 2 / 2 - 2.4 * G, 1e-3);
      expectFields(books(world), { px: vx, py: 0 }, 1e-8);
    },
  );

  test.each([
    {
      name: 'whirls round a hollow',
      spheres: [{ x: 0, y: -3.5, vx: 30 }],
      walls: [{ x1: -4, y1: 0, x2: 4, y2: 0, bulge: 1, thickness: 0 }],
      gravity: TILT,
    },
    {
      name: 'sleeps wedged between two walls',
      spheres: [{ x: 2, y: 3.649824 }],
      walls: [
        { x1: -1.05408, y1: -0.723976, x2: -0.676696, y2: 1, thickness: 0.3, bulge: 0.75, restitution: 0.5 },
        { x1: 3.145496, y1: 3.909056, x2: -0.634176, y2: -2, thickness: 0, restitution: 0.069867 },
      ],
      gravity: { x: -7.5, y: -30 },
    },
  ])('momentum is booked on a cloth that only slows spin, as a sphere $name', ({ name: _, ...scene }) => {
    const world = new World({ ...scene, table: { spinFriction: 4 } });
    const { px, py } = books(world);
    run(world, 2);
    expectFields(books(world), { px, py });
  });

  test('a sphere slides off a dome where the cosine is 2/3', () => {
    const dome = { x1: 3, y1: -2, x2: -3, y2: -2, bulge: 1, restitution: 0 };
    const world = new World({ gravity: TILT, walls: [dome], spheres: [{ x: 0, y: 1.6, vx: 0.05 }] });
    // From there on nothing pushes it sideways: vx is √(2·g·R/3) times that cosine.
    while (world.get(0).y > -1) world.step(1 / 60);
    expectNear(world.get(0).vx, (2 / 3) * Math.sqrt((2 * G * 3.6) / 3), 0.03);
  });

  test('a shelf bears the weight of what lies on it, asleep or awake', () => {
    const shelf = { x1: -4, y1: 0, x2: 4, y2: 0, restitution: 0 };
    const spheres = [...rod(3, -3, { y: 0.6 }), { x: 2, y: 0.6, mass: 2 }];
    const world = run(new World({ gravity: TILT, walls: [shelf], spheres }), 10);
    expect(topSpeed(world)).toBe(0);
    expectNear(world.walls()[0].impulse, 5 * G * 10, 1e-3);
    expect(world.measure().railImpulse).toBe(0);
    expectFields(books(world), { px: 0, py: 0 });
    world.setWall(0, { open: true });
    expectNear(run(world, 0.5).get(3).y, 0.6 - G / 8, 1e-6);
  });

  test('grains pour through a funnel without boiling, and come to rest', () => {
    const funnel = [...chain([-6, 5.9], [-6, 3], [-0.6, -1]), ...chain([6, 5.9], [6, 3], [0.6, -1])];
    const spheres = lattice(20, 5, 0.33, 0.33).map(
      ({ x, y }, index): SphereInput => ({
        x: x + 0.01 * Math.sin(index),
        y: y + 4.4,
        radius: 0.15,
        mode: 'inelastic',
        restitution: 0.2,
      }),
    );
    const world = new World({
      gravity: TILT,
      table: { restitution: 0.2, width: 12, friction: 0.6 },
      walls: funnel,
      spheres,
    });
    let { energy } = totals(world);
    run(world, 14, (steps) => {
      if (steps % 20 !== 0) return;
      expect(worstOverlap(world)).toBeLessThan(0.05);
      expect(totals(world).energy).toBeLessThan(energy + 0.05);
      energy = totals(world).energy;
    });
    expect(world.spheres().filter(({ y }) => y > -3)).toEqual([]);
    expect(topSpeed(world)).toBeLessThan(0.05);
  });
});

describe('a hand that forces spheres into a V of 10°', () => {
  test.each([
    ['elastic', 0, 1],
    ['inelastic', 0, 0.3],
    ['magnetic', 0.2, 0.3],
    ['inelastic', 0.2, 1],
  ] as const)('gets none of the %s ones through, at thickness %d', (mode, thickness, restitution) => {
    const half = 17 * Math.tan((5 * Math.PI) / 180);
    const walls = chain([-9, half], [8, 0], [-9, -half]).map((wall) => ({ ...wall, thickness, restitution }));
    const spheres = [-7, -5.5, -4, -2.5, -1].map((x, index) => ({
      x,
      y: 0.02 * Math.sin(index),
      radius: 0.5 - 0.05 * index,
      mode,
    }));
    const world = new World({ walls, spheres });
    world.grab(0);
    world.drag(0, 9, 0);
    expect(overlapDuring(world, 4)).toBeLessThan(0.05);
    const ring = [...walls, { x1: -9, y1: -half, x2: -9, y2: half }];
    expect(world.spheres().filter((sphere) => !isEnclosed(ring, sphere))).toEqual([]);
    expect(world.get(0).x).toBeGreaterThan(-1);
  });
});

describe('spheres that a wall comes to lie across', () => {
  const crowd = lattice(9, 5, 1.3, 1.3);
  const across = { x1: -8, y1: -0.4, x2: 8, y2: 0.4, thickness: 0.4 };

  test.each([
    ['a new wall', (world: World) => world.addWall(across)],
    ['a new arc', (world: World) => world.addWall({ ...across, x1: -4, x2: 4, bulge: 0.5 })],
    ['a new piston', (world: World) => world.addWall({ ...across, fixed: false })],
    ['a gate that shuts', (world: World) => world.setWall(0, { open: false })],
  ])('are moved clear of %s, with no new kinetic energy', (_, edit) => {
    const world = run(new World({ spheres: crowd, walls: [{ ...across, open: true }] }), 0.1);
    edit(world);
    expect(worstOverlap(world)).toBeGreaterThan(0.5);
    expect(worstOverlap(run(world, 1))).toBeLessThan(0.01);
    expect(totals(world).kinetic).toBe(0);
  });

  test('are moved to the side that has room, beside a rail', () => {
    const world = new World({ spheres: [{ x: 0, y: -5.5 }] });
    const wall = { x1: -9, y1: -5.3, x2: 9, y2: -5.3 };
    world.addWall(wall);
    expect(gapToWall(wall, run(world, 1).get(0))).toBeGreaterThan(0.495);
    expect(worstOverlap(world)).toBeLessThan(0.01);
  });

  test('stay on their side of it when hundreds on one spot are spread out', () => {
    const walls = chain([-5, 5], [0, -5], [5, 5], [-5, 5]).map((wall) => ({ ...wall, thickness: 0 }));
    const world = run(new World({ walls, spheres: Array(400).fill({ x: 0.2, y: -3, radius: 0.1 }) }), 0.5);
    expect(world.spheres().filter((sphere) => !isEnclosed(walls, sphere))).toEqual([]);
    expect(worstOverlap(world)).toBeLessThan(0.01);
  });

  test('break off their cluster, if it cannot be freed whole', () => {
    const world = new World({ spheres: rod(6, -2.5) });
    world.addWall({ x1: 0.3, y1: -6, x2: 0.3, y2: 6 });
    expect(worstOverlap(run(world, 3))).toBeLessThan(0.05);
    expect(totals(world).kinetic).toBe(0);
  });
});
