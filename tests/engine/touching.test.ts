import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { distance, expectRefusal, rod, run } from './helpers.ts';
import { chain, FIRST_WALL, SHOT } from './scenes.ts';
import { standardPile } from './standard-scenes.ts';

const NOTHING = { spheres: [], walls: [] };

test('has says whether a sphere is on the table', () => {
  const zones = [{ kind: 'pocket', x: 3, y: 0, radius: 1 }];
  const world = new World({ spheres: [SHOT, { x: 0, y: 3 }, { x: 0, y: -3, fixed: true }], zones });
  expect([0, 1, 2, 3, -1, 0.5, null].filter((id) => world.has(id))).toEqual([0, 1, 2]);
  world.remove(1);
  world.step(2);
  expect([0, 1, 2].filter((id) => world.clone().has(id))).toEqual([2]);
  expectRefusal(() => world.has('2'), 'id must be a number, got "2"');
  expectRefusal(() => world.touching(0), 'id must be that of a sphere on the table, got 0');
});

test.each([1e-4, 1, 1e4])('touching goes by 2% of the smaller radius, at a scale of %s', (scale) => {
  const spheres = [
    { x: 0, y: 0, radius: 1 },
    { x: 1.1019, y: 0, radius: 0.1, fixed: true },
    { x: -1.1021, y: 0, radius: 0.1 },
    { x: 0, y: 0.5, radius: 0.2 },
  ].map(({ x, y, radius, fixed }) => ({ x: x * scale, y: y * scale, radius: radius * scale, fixed }));
  const walls = [1.019, -1.021].map((y) => ({
    x1: -scale,
    y1: y * scale,
    x2: scale,
    y2: y * scale,
    thickness: 0,
  }));
  const world = new World({ table: { width: 9 * scale, height: 9 * scale }, spheres, walls });
  expect([0, 1, 2].map((id) => world.touching(id))).toEqual([
    { spheres: [1, 3], walls: [0] },
    { spheres: [0], walls: [] },
    NOTHING,
  ]);
});

test('it follows edits at once, and leaves out an open gate', () => {
  const world = new World({ spheres: [{ x: 2.4, y: 0 }] });
  world.addWall(FIRST_WALL);
  world.add({ x: 1.4, y: 0 });
  expect(world.touching(0)).toEqual({ spheres: [1], walls: [0] });
  world.setWall(0, { open: true });
  world.remove(1);
  expect(world.touching(0)).toEqual(NOTHING);
});

test('at a stop, the two of the hit touch: spheres, a turning cluster, the hollow and the end of an arc, a piston', () => {
  const spheres = [
    ...rod(3, -1).map((member) => ({ ...member, vy: 3 * member.x })),
    ...[-3, -1.5, 2, 3].map((y) => ({ x: 3, y, vx: 9, vy: 2 * y })),
  ];
  const walls = [
    { x1: 5, y1: -2, x2: 5, y2: 2, bulge: 1 },
    { x1: -5, y1: -6, x2: -5, y2: 6, fixed: false, mass: 5 },
  ];
  const world = new World({ spheres, walls, gravity: { y: -2 } });
  const met = new Set();
  for (let stop = 0; stop < 150; stop++) {
    const { a, b, wall } = world.stepToCollision(10);
    if (b !== null)
      expect([world.touching(a).spheres.includes(b), world.touching(b).spheres.includes(a)]).toEqual([
        true,
        true,
      ]);
    if (wall !== null) expect(world.touching(a).walls).toContain(wall);
    expect(world.touching(1).spheres).toEqual(expect.arrayContaining([0, 2]));
    met.add(wall ?? (b === null ? 'rail' : 'sphere'));
  }
  expect(met.size).toBe(4);
});

test('in a heap at rest, each grain touches something below it', () => {
  const pile = standardPile({ count: 80, columns: 10 });
  const [right, floor] = [pile.table.width / 2, -pile.table.height / 2];
  const walls = chain([-right, floor], [right, floor]);
  const world = run(new World({ ...pile, walls }), 12);
  const grains = world.spheres();
  for (const grain of grains) {
    const { spheres, walls } = world.touching(grain.id);
    const gaps = spheres.map((id) => distance(grain, grains[id]) - grain.radius - grains[id].radius);
    expect(walls.length > 0 || spheres.some((id) => grains[id].y < grain.y)).toBe(true);
    expect(Math.max(...gaps)).toBeLessThan(0.02 * grain.radius);
  }
});
