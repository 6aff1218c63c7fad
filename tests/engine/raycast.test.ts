import { describe, expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { Random } from '../../src/presets/random.ts';
import { distance, expectFields, expectNear, expectRefusal, run } from './helpers.ts';
import { chain, FIRST_WALL } from './scenes.ts';
import { gapToWall } from './wall-geometry.ts';

const [ORIGIN, RIGHT] = [
  { x: 0, y: 0 },
  { x: 1, y: 0 },
];
const TABLE = { width: 20, height: 12 };
const heading = (angle) => ({ x: Math.cos(angle), y: Math.sin(angle) });
const along = (from, way, metres) => ({ x: from.x + metres * way.x, y: from.y + metres * way.y });

describe('raycast', () => {
  test('gives the distance, the point of contact and the normal out of the surface', () => {
    const world = new World({ table: TABLE, spheres: [{ x: 0, y: 4.6, fixed: true }], walls: [FIRST_WALL] });
    const { distance, point, normal, ...ids } = world.raycast({ x: -5, y: 4 }, RIGHT, { radius: 0.5 });
    expectFields({ distance }, { distance: 4.2 });
    expectFields(point, { x: -0.4, y: 4.3 });
    expectFields(normal, { x: -0.8, y: -0.6 });
    expect(ids).toEqual({ sphere: 0, wall: null });
    expect(world.raycast(ORIGIN, RIGHT)).toEqual({
      distance: expect.closeTo(2.9, 14),
      point: { x: expect.closeTo(2.9, 14), y: 0 },
      normal: { x: -1, y: 0 },
      sphere: null,
      wall: 0,
    });
    for (const x of [-5e-324, -3, -1e308])
      expect(world.raycast(ORIGIN, { x, y: 0 }, { radius: 1 })).toEqual({
        distance: 9,
        point: { x: -10, y: 0 },
        normal: RIGHT,
        sphere: null,
        wall: null,
      });
  });

  test('passes open gates and open sides, beyond which the other rails end', () => {
    const world = new World({ table: { ...TABLE, open: ['right'] }, walls: [{ ...FIRST_WALL, open: true }] });
    expect([0, 0.5].map((y) => world.raycast(ORIGIN, { x: 1, y }))).toEqual([null, null]);
    expectNear(world.raycast(ORIGIN, { x: 1, y: 1 }).distance, 6 * Math.SQRT2);
    world.setWall(0, { open: false });
    expect(world.raycast(ORIGIN, RIGHT).wall).toBe(0);
  });

  test('from off the table, it crosses the near rail and meets the far one', () => {
    const world = new World({ table: TABLE });
    expect(world.raycast({ x: -30, y: 0 }, RIGHT).distance).toBe(40);
    expect(
      [
        { x: 30, y: 0 },
        { x: 0, y: 7 },
      ].map((from) => world.raycast(from, RIGHT)),
    ).toEqual([null, null]);
  });

  test('finds a piston where it has slid to', () => {
    const world = run(new World({ walls: [{ ...FIRST_WALL, fixed: false, vx: 1.5 }] }), 2);
    expectNear(world.raycast(ORIGIN, RIGHT).distance, 5.9);
  });

  test('ignores the ball that it starts in, and what that touches unless it moves into it', () => {
    const spheres = [ORIGIN, { x: 0.99, y: 0 }];
    const world = new World({ table: TABLE, spheres, walls: chain([-3, -0.6], [3, -0.6]) });
    const cast = (x, y) => world.raycast(world.get(0), { x, y }, { radius: 0.5 });
    expect(cast(1, 3)).toMatchObject({
      distance: 0,
      sphere: 1,
      point: { x: expect.closeTo(0.49, 12), y: 0 },
    });
    expect(cast(-1, -0.01)).toMatchObject({ distance: expect.closeTo(0, 12), wall: 0 });
    expect([cast(-1, 0).distance, cast(0, 1).distance]).toEqual([9.5, 5.5]);
    expect(world.raycast({ x: -0.3, y: 0 }, RIGHT).sphere).toBe(1);
    expect(world.raycast({ x: 0, y: -0.55 }, { x: 0, y: -1 })).toMatchObject({ wall: null, sphere: null });
  });

  test('a disc that lies a hair deep on a slope of several walls slides over their joints', () => {
    const way = heading(0.3);
    const corners = [-4, -2, 0, 2, 4].map((metres) => [metres * way.x, metres * way.y]);
    const world = new World({ walls: chain(...corners) });
    for (const height of [0.6, 0.599]) {
      const from = along(along(ORIGIN, way, -3), heading(0.3 + Math.PI / 2), height);
      expect(world.raycast(from, way, { radius: 0.5 }).wall).toBe(null);
    }
  });

  test.each([0, 0.2])(
    'a ray that is cast on from each hit stays in a ring %s m thick, at the same angle',
    (thickness) => {
      const walls = chain([3, 0], [-3, 0], [3, 0]).map((wall) => ({ ...wall, thickness, bulge: 1 }));
      const world = new World({ walls });
      const chord = 2 * Math.sqrt((3 - thickness / 2) ** 2 - 1);
      let [from, way] = [{ x: 0, y: 1 }, RIGHT];
      for (let bounce = 0; bounce < 100; bounce++) {
        const { distance, point, normal } = world.raycast(from, way);
        expectNear(distance, bounce === 0 ? chord / 2 : chord, 1e-8);
        [from, way] = [point, along(way, normal, -2 * (way.x * normal.x + way.y * normal.y))];
      }
    },
  );

  test('no ray slips through a corner of walls with no thickness', () => {
    const corners = [
      [3, 0.1],
      [0.2, 3],
      [-3, 0.3],
      [0.4, -3],
      [3, 0.1],
    ];
    const world = new World({ walls: chain(...corners).map((wall) => ({ ...wall, thickness: 0 })) });
    const random = new Random(3);
    for (let trial = 0; trial < 400; trial++) {
      const [from, [x, y]] = [{ x: random.next(), y: random.next() }, corners[trial % 4]];
      expectFields(world.raycast(from, { x: x - from.x, y: y - from.y }).point, { x, y });
    }
  });

  test.each([1e-4, 1, 1e5])('agrees with marching along the ray, at a scale of %s', (scale) => {
    const random = new Random(7);
    const within = (reach) => scale * reach * (2 * random.next() - 1);
    const pick = (...options) => options[Math.floor(random.next() * options.length)];
    const met = new Set();
    for (let trial = 0; trial < 40; trial++) {
      const spheres = Array.from({ length: 5 }, () => ({
        x: within(8),
        y: within(4),
        radius: scale * pick(0.05, 0.5, 1.5),
        fixed: pick(true, false),
      }));
      const walls = Array.from({ length: 5 }, () => ({
        ...{ x1: within(8), y1: within(5), x2: within(8), y2: within(5) },
        thickness: scale * pick(0, 0.2, 1),
        bulge: pick(0, 1, -1, 1e-3, 2 * random.next() - 1),
      }));
      const world = new World({ table: { width: 20 * scale, height: 12 * scale }, spheres, walls });
      const gaps = (at) => [
        ...spheres.map((sphere) => distance(sphere, at) - sphere.radius),
        ...walls.map((wall) => gapToWall(wall, at)),
        Math.min(10 * scale - Math.abs(at.x), 6 * scale - Math.abs(at.y)),
      ];
      for (let cast = 0; cast < 25; cast++) {
        const [from, way] = [{ x: within(10), y: within(6) }, heading(7 * random.next())];
        const radius = scale * pick(0, 0.01, 0.7);
        const clearance = (metres) => Math.min(...gaps(along(from, way, metres))) - radius;
        if (clearance(0) <= 0) continue;
        let marched = 0;
        for (let gap = clearance(0); gap > 1e-10 * scale; gap = clearance(marched)) marched += gap;
        const hit = world.raycast(from, way, { radius });
        const index = hit.sphere ?? 5 + (hit.wall ?? 5);
        expectNear(hit.distance, marched, 1e-6 * scale);
        expectNear(gaps(hit.point)[index], 0, 1e-9 * scale);
        expectFields(along(hit.point, hit.normal, radius), along(from, way, hit.distance), 1e-9 * scale);
        expect(hit.normal.x * way.x + hit.normal.y * way.y).toBeLessThan(0);
        met.add(index);
      }
    }
    expect(met.size).toBe(11);
  });

  test.each([
    [[null, RIGHT], 'origin must be an object with x and y, got null'],
    [[{ x: 0 }, RIGHT], 'origin.y must be a finite number, got undefined'],
    [[ORIGIN, 0.5], 'direction must be an object with x and y, got 0.5'],
    [[ORIGIN, { x: Number.NaN, y: 1 }], 'direction.x must be a finite number, got NaN'],
    [[ORIGIN, ORIGIN], 'direction must have a length'],
    [[ORIGIN, RIGHT, { radius: -1 }], 'options.radius must be 0 or more, got -1'],
    [[ORIGIN, RIGHT, { r: 1 }], 'options.r is not a known field'],
    [[ORIGIN, RIGHT, 0.5], 'options must be an object, got 0.5'],
  ])('refuses %j', (args, message) => {
    expectRefusal(() => new World().raycast(...args), message);
  });
});
