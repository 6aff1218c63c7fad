import { describe, expect, test } from 'vitest';
import { isAtRest, memoryBytes } from '../../src/engine/readout.ts';
import type { Pocketing } from '../../src/engine/types.ts';
import { World } from '../../src/engine/world.ts';
import type { Scene, ZoneInput } from '../../src/scene/types.ts';
import { books, clusters, expectFields, expectNear, overlapDuring, rod, run, totals } from './helpers.ts';
import { FIRST_WALL, lattice, SHOT, warmGas } from './scenes.ts';

const G = 9.81;
const POCKET: ZoneInput = { kind: 'pocket', x: 5, y: 0, radius: 0.8 };
const SOURCE: ZoneInput = {
  kind: 'source',
  x: 0,
  y: 0,
  width: 10,
  height: 6,
  rate: 10,
  sphere: { radius: 0.2 },
};

function watched(scene: Scene) {
  const world = new World(scene);
  const exits: Pocketing[] = [];
  world.onPocket((exit) => exits.push(exit));
  return { world, exits };
}

describe('a sphere leaves', () => {
  test.each<[string, Scene, number, number | null]>([
    ['by a round pocket', { zones: [POCKET] }, 2.1, 0],
    [
      'by the nearer of two',
      { zones: [POCKET, { kind: 'pocket', x: 4, y: 1, width: 1, height: 3 }] },
      1.75,
      1,
    ],
    ['by an open side', { table: { open: ['right'] } }, 5, null],
    ['by an open side after a rail', { table: { open: ['left'] } }, 14.5, null],
  ])('%s at the instant its centre gets there', (_, scene, time, zone) => {
    const { world, exits } = watched({ ...scene, spheres: [{ ...SHOT, label: 'cue' }] });
    expect(run(world, time - 0.05).count).toBe(1);
    expect(run(world, 0.1).count).toBe(0);
    expect(exits).toMatchObject([
      { zone, sphere: { id: 0, radius: 0.5, fixed: false, inverseMass: 1, label: 'cue' } },
    ]);
    expectNear(exits[0].time, time);
    expectNear(world.measure().pocketEnergy, 2);
    expect(world.zones().map(({ count }) => count)).toEqual(world.zones().map(({ id }) => +(id === zone)));
  });

  test('a small pocket at any speed, and before it can hit what lies beyond', () => {
    const spheres = [
      { ...SHOT, vx: 1e5, radius: 0.01 },
      { x: 5.1, y: 0, radius: 0.01 },
    ];
    const world = run(new World({ spheres, zones: [{ ...POCKET, radius: 1e-3 }] }), 0.1);
    expect(world.spheres()).toMatchObject([{ id: 1, vx: 0 }]);
  });

  test('under tilt and friction with its true speed', () => {
    const fallen = watched({ gravity: { y: -G }, table: { open: ['bottom'] }, spheres: [{ x: 0, y: 0 }] });
    run(fallen.world, 2);
    expectNear(fallen.exits[0].sphere.vy, -Math.sqrt(2 * G * 6), 1e-4);
    expectFields(books(fallen.world), { energy: 0, px: 0, py: 0 });
    const slowed = watched({ table: { friction: 0.25 }, zones: [POCKET], spheres: [SHOT] });
    run(slowed.world, 4);
    expectNear(slowed.exits[0].sphere.vx, Math.sqrt(4 - 2 * 0.25 * 4.2));
  });

  test('its cluster, which goes on in pieces', () => {
    const spheres = rod(5, -2, { vy: 1 });
    const { world, exits } = watched({ spheres, zones: [{ kind: 'pocket', x: 0, y: 2, radius: 0.4 }] });
    run(world, 3);
    expect(exits.map(({ sphere }) => sphere.id)).toEqual([2]);
    expect(clusters(world)).toEqual([
      [0, 1],
      [3, 4],
    ]);
    expectFields(books(world), { energy: 2.5, px: 0, py: 5 });
  });

  test('a pocket that is put under it, though it sleeps, but a peg stays', () => {
    const spheres = [
      { x: 5, y: -5.5 },
      { x: 4, y: -5.5, fixed: true },
    ];
    const world = run(new World({ gravity: { y: -G }, spheres }), 2);
    world.addZone({ ...POCKET, y: -5, radius: 2 });
    expect([...run(world, 0.1).ids()]).toEqual([1]);
  });

  test('no pocket that is put where it has been', () => {
    const world = run(new World({ spheres: [SHOT] }), 3.5);
    world.addZone(POCKET);
    expect(run(world, 1).count).toBe(1);
  });

  test('the hand that pulls it off the table', () => {
    const world = new World({ table: { open: ['top'] }, spheres: [SHOT] });
    world.grab(0);
    world.drag(0, 0, 20);
    expect(run(world, 1).count).toBe(0);
    expect(isAtRest(world)).toBe(true);
  });

  test('after its hits have been told, even those of the same sub-step', () => {
    const world = new World({
      spheres: [
        { ...SHOT, vx: 600 },
        { x: 2, y: 0 },
      ],
      zones: [POCKET],
    });
    const told: string[] = [];
    world.onCollision(({ a, b }) => told.push(`${a} hits ${b}`));
    world.onPocket(({ sphere }) => told.push(`${sphere.id} leaves`));
    world.step(1 / 60);
    expect(told).toEqual(['0 hits 1', '1 leaves']);
  });
});

describe('a counter', () => {
  test('counts the free centres that are inside now, and changes nothing', () => {
    const spheres = [...warmGas(lattice(10, 10, 1, 1), 0.2, 3), { x: 7, y: 0, fixed: true }];
    const counted = new World({ spheres, gravity: { y: -1 } });
    const plain = counted.clone();
    run(counted, 0.5).addZone({ kind: 'counter', x: 5, y: 0, width: 10, height: 12 });
    counted.addZone({ kind: 'counter', x: -1, y: 1, radius: 3 });
    const free = run(counted, 0.5)
      .spheres()
      .filter(({ fixed }) => !fixed);
    expect(counted.zones().map(({ count }) => count)).toEqual([
      free.filter(({ x }) => x >= 0).length,
      free.filter(({ x, y }) => Math.hypot(x + 1, y - 1) <= 3).length,
    ]);
    expect(counted.spheres()).toEqual(run(plain, 1).spheres());
  });
});

describe('a source', () => {
  test('of rate 10 adds 50 spheres in 5 s, inside it and clear of all, and so does a clone', () => {
    const world = new World({
      zones: [SOURCE],
      walls: [FIRST_WALL],
      spheres: [{ x: 0, y: 0, radius: 2, fixed: true }],
    });
    const clone = world.clone();
    expect(overlapDuring(world, 5)).toBe(0);
    expect(world.zones()[0].count).toBe(50);
    expect(world.spheres().filter(({ x, y }) => Math.abs(x) <= 4.8 && Math.abs(y) <= 2.8)).toHaveLength(51);
    expect(run(clone, 5).toScene()).toEqual(world.toScene());
  });

  test('keeps its rate while its spheres come to cover half of it', () => {
    const world = new World({
      zones: [{ kind: 'source', x: 0, y: 0, radius: 2, rate: 10, sphere: { radius: 0.2 } }],
    });
    expect(overlapDuring(world, 5, 60)).toBeLessThan(1e-8);
    expect(world.spheres().filter(({ x, y }) => Math.hypot(x, y) <= 2)).toHaveLength(50);
  });

  test('makes the same spheres in one step as in many, and after a save', () => {
    const scene = {
      zones: [{ ...SOURCE, rate: 7, sphere: { radius: 0.1, vx: 0.3, color: '#102030', label: 'drop' } }],
    };
    const whole = new World(scene);
    whole.step(3);
    const resumed = run(new World(run(new World(scene), 1.25).toScene()), 1.75);
    expect(resumed.zones()[0].count).toBe(21);
    for (const { id, x, y } of whole.spheres()) expectFields(resumed.get(id), { x, y });
    expect(whole.get(20)).toMatchObject({ vx: 0.3, color: '#102030', label: 'drop' });
  });

  test('waits while it has no room, or the table is at its limit, and makes up nothing afterwards', () => {
    const cramped = run(new World({ zones: [{ kind: 'source', x: 0, y: 0, radius: 0.3, rate: 10 }] }), 2);
    expect(cramped.count).toBe(1);
    const limited = run(new World({ zones: [{ ...SOURCE, limit: 8 }] }), 3);
    expect(limited.count).toBe(8);
    expect(isAtRest(limited)).toBe(true);
    limited.setZone(0, { limit: 100 });
    expect(run(limited, 1).count).toBe(18);
  });

  test('keeps up a high rate without overlap', () => {
    const world = new World({ zones: [{ ...SOURCE, rate: 6000, sphere: { radius: 0.02 } }] });
    expect(overlapDuring(world, 0.5, 30)).toBe(0);
    expect(world.count).toBe(3000);
  });

  test('with a pocket stays flat in memory', () => {
    const source = { ...SOURCE, x: -6, width: 2, rate: 200, sphere: { radius: 0.05, vx: 20, label: 'drop' } };
    const world = new World({ zones: [source, { kind: 'pocket', x: 8, y: 0, width: 2, height: 12 }] });
    const early = memoryBytes(run(world, 5));
    expect(run(world, 60).zones()[1].count).toBeGreaterThan(12_000);
    expect(memoryBytes(world)).toBeLessThan(1.2 * early);
  });
});

test('the books balance with every part in play', () => {
  const world = new World({
    table: { open: ['right'] },
    gravity: { x: 0.5, y: -2 },
    thermostat: 30,
    walls: [
      { x1: -8, y1: -1, x2: -2, y2: -2, restitution: 0.9 },
      { x1: 0, y1: 0, x2: 5, y2: 1, bulge: 0.7 },
      { x1: -9, y1: -6, x2: -9, y2: 6, role: 'piston' },
      { x1: 4, y1: -5, x2: 7, y2: -3, fixed: false, mass: 4 },
    ],
    zones: [
      { ...SOURCE, y: 4, height: 2, rate: 30, sphere: { radius: 0.1, vx: 3, vy: -5 } },
      { ...POCKET, x: -3, y: -5 },
    ],
  });
  const before = books(world);
  world.grabWall(2);
  world.dragWall(2, -3, 0);
  run(world, 4).releaseWall(2);
  for (let hit = 0; hit < 50; hit++) world.stepToCollision(1);
  const measured = run(world, 4).measure();
  for (const share of [
    'railEnergy',
    'pocketEnergy',
    'sourceEnergy',
    'thermostatEnergy',
    'handEnergy',
  ] as const) {
    expect(Math.abs(measured[share]), share).toBeGreaterThan(1);
  }
  expectFields(books(world), before, 1e-6);
  expectNear(totals(world).energy, measured.kineticEnergy + measured.potentialEnergy);
  expectFields(books(run(new World(world.toScene()), 1)), before, 1e-6);
});

describe('a large cluster that leaves', () => {
  const block = (columns, rows, spin) =>
    lattice(columns, rows, 1, 1).map(({ x, y }) => ({
      x,
      y,
      vx: 5 - spin * y,
      vy: spin * x,
      mass: 1 + ((x * x + 3 * y) % 1) / 2,
      mode: 'magnetic',
      cluster: 1,
    }));

  test('loses each member as its centre crosses, and the rest go on as one', () => {
    const spheres = block(30, 20, 0);
    const world = new World({ table: { width: 40, height: 40, open: ['right'] }, spheres });
    const times = [];
    world.onPocket(({ time }) => times.push(time));
    world.step(4);
    const gone = spheres.filter(({ x }) => x > 0).map(({ x }) => (20 - x) / 5);
    expect(times.length).toBe(300);
    for (const [index, time] of gone.sort((a, b) => a - b).entries()) expectNear(times[index], time, 1e-9);
    expect(new Set(world.spheres().map(({ cluster }) => cluster))).toEqual(new Set([1]));
  });

  test('keeps the books while it turns', () => {
    const world = new World({
      table: { width: 60, height: 60, open: ['right'] },
      spheres: block(20, 10, 0.7),
    });
    const before = world.measure();
    run(world, 6);
    const after = world.measure();
    expect(world.count).toBeGreaterThan(0);
    expect(world.count).toBeLessThan(150);
    expectNear(after.kineticEnergy + after.pocketEnergy, before.kineticEnergy, 1e-7);
    expectNear(after.momentum.x + after.pocketMomentum.x, before.momentum.x, 1e-8);
    expectNear(after.momentum.y + after.pocketMomentum.y, before.momentum.y, 1e-8);
  });

  test('falls in two when a pocket cuts it through', () => {
    const zones = [{ kind: 'pocket', x: 12, y: 0, radius: 0.8 }];
    const world = run(new World({ table: { width: 80, height: 40 }, zones, spheres: block(20, 11, 0) }), 5);
    expect(world.count).toBe(200);
    const sides = new Set(world.spheres().map(({ cluster, y }) => `${cluster} ${y > 0}`));
    expect(sides.size).toBe(2);
    expect(new Set(world.spheres().map(({ cluster }) => cluster)).size).toBe(2);
  });
});
