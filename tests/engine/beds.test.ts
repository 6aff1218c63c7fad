import { describe, expect, test } from 'vitest';
import type { Collision, Pocketing } from '../../src/engine/types.ts';
import { stepperOf, World } from '../../src/engine/world.ts';
import type { Scene } from '../../src/scene/types.ts';
import {
  books,
  clusters,
  distance,
  expectFields,
  expectNear,
  hasBed,
  overlapDuring,
  run,
  STEP,
  totals,
  worstOverlap,
} from './helpers.ts';
import { chain, lattice, mixed, rough } from './scenes.ts';
import { standardPile } from './standard-scenes.ts';

// A large heap under tilt is stepped apart from the events, and every other feature has to work with it.

const G = 9.81;
const COUNT = 300;
const [WIDTH, HEIGHT] = [25, 60];
const FLOOR = -HEIGHT / 2;

const standard = standardPile({ count: COUNT, columns: 20 });
/** It settles to 11 m deep, with much room above. */
const PILE = {
  ...standard,
  table: { ...standard.table, height: HEIGHT },
  spheres: standard.spheres.map((sphere) => ({ ...sphere, y: sphere.y + FLOOR + standard.table.height / 2 })),
};

function bedOf(scene: Scene, seconds: number): World {
  const world = run(new World(scene), seconds);
  expect(hasBed(world)).toBe(true);
  return world;
}

/** Like `run`, and there is a bed after every step. */
function runBed(world: World, seconds: number, afterStep?: (steps: number) => void): World {
  return run(world, seconds, (steps) => {
    expect(hasBed(world), `a bed after ${steps} steps`).toBe(true);
    afterStep?.(steps);
  });
}

const fallen = run(new World(PILE), 0.8);
const settled = run(fallen.clone(), 3.2);
const churning = () => runBed(fallen.clone(), STEP);
const calm = () => runBed(settled.clone(), STEP);

describe('the books', () => {
  test.each<[string, Scene]>([
    ['smooth', PILE],
    ['rough', rough(PILE, 0.5)],
    ['mixed', mixed(PILE)],
  ])('of a %s bed give the rails all of the weight that is not in its momentum', (_, scene) => {
    const world = bedOf(scene, 0.8);
    runBed(world, 1.5, () => {
      const { px, py } = totals(world);
      expectFields(world.measure().railMomentum, { x: -px, y: -COUNT * G * world.time - py }, 1e-6);
    });
  });

  test('show the weight of a calm bed as the impulse on the wall that it lies on', () => {
    const shelf = { x1: -WIDTH / 2, y1: FLOOR, x2: WIDTH / 2, y2: FLOOR };
    const world = bedOf({ ...PILE, table: { ...PILE.table, height: HEIGHT + 4 }, walls: [shelf] }, 4);
    const [{ impulse }] = world.walls();
    const { py } = totals(world);
    runBed(world, 0.5);
    const expected = COUNT * G * 0.5 + totals(world).py - py;
    expectNear((world.walls()[0].impulse - impulse) / expected, 1, 1e-4);
  });
});

test('hits in a bed and above it are heard in order of time, each in its step, and all are counted', () => {
  const world = churning();
  for (const { x, y } of lattice(8, 2, 2, 2)) world.add({ x, y: y + 20, vx: 30 * Math.sin(x + y) });
  const counted = () => world.measure().collisions + world.measure().railCollisions;
  const before = counted();
  const hits: Collision[] = [];
  world.onCollision((hit) => hits.push(hit));
  let told = 0;
  runBed(world, 0.8, () => {
    const strays = hits
      .slice(told)
      .filter(({ time }) => Math.abs(world.time - STEP / 2 - time) > STEP / 2 + 1e-12);
    expect(strays).toEqual([]);
    told = hits.length;
  });
  expect(hits.filter(({ a }) => a < COUNT).length).toBeGreaterThan(100);
  expect(hits.filter(({ a }) => a >= COUNT).length).toBeGreaterThan(10);
  expect(hits.filter(({ time }, index) => index > 0 && time < hits[index - 1].time)).toEqual([]);
  expect(hits.filter(({ a, b, impulse }) => !(impulse > 0 && a < (b ?? Infinity)))).toEqual([]);
  expect(hits.length).toBe(counted() - before);
});

describe('a bed drains', () => {
  function drain(world: World): Pocketing[] {
    const exits: Pocketing[] = [];
    const ids = [...world.ids()];
    world.onPocket((exit) => exits.push(exit));
    runBed(world, 1.5, () => expectFields(books(world), { px: 0, py: 0 }, 1e-6));
    expect(exits.length).toBeGreaterThan(20);
    const found = [...exits.map(({ sphere }) => sphere.id), ...world.ids()];
    expect(found.toSorted((a, b) => a - b)).toEqual(ids);
    expect(exits.filter(({ time }, index) => index > 0 && time < exits[index - 1].time)).toEqual([]);
    return exits;
  }

  test('into a pocket, at its edge', () => {
    const pocket = { kind: 'pocket', x: 0, y: FLOOR, radius: 3 } as const;
    const world = bedOf({ ...PILE, zones: [pocket] }, 0.8);
    for (const { zone, sphere } of drain(world)) {
      expect(zone).toBe(0);
      expectNear(distance(sphere, pocket), 3, 1e-6);
    }
    expect(world.zones()[0].count).toBe(COUNT - world.count);
  });

  test.each([0.5, 0.95])('and no grain of restitution %d is heard of after its exit', (restitution) => {
    const spheres = PILE.spheres.map((sphere) => ({ ...sphere, restitution }));
    const zones = [-8, 0, 8].map((x) => ({ kind: 'pocket', x, y: FLOOR + 1, radius: 1 }) as const);
    const world = new World({ ...PILE, spheres, zones });
    const gone = new Set<number | null>();
    const late: Collision[] = [];
    world.onPocket(({ sphere }) => gone.add(sphere.id));
    world.onCollision((hit) => (gone.has(hit.a) || gone.has(hit.b)) && late.push(hit));
    expect(hasBed(run(world, 2))).toBe(true);
    expect(gone.size).toBeGreaterThan(20);
    expect(late).toEqual([]);
  });

  test('by an open side, at its edge', () => {
    const world = calm();
    world.configure({ table: { open: ['right'] } });
    for (const { zone, sphere } of drain(world)) {
      expect(zone).toBeNull();
      expectNear(sphere.x, WIDTH / 2, 1e-6);
    }
  });
});

test('a hand drags a sphere through a bed, and lifts it out', () => {
  const world = calm();
  const [from, to] = [
    { x: -8, y: FLOOR + 9 },
    { x: 8, y: FLOOR + 15 },
  ];
  const [{ id }] = world.spheres().sort((a, b) => distance(a, from) - distance(b, from));
  world.grab(id);
  let worst = 0;
  runBed(world, 3.5, (steps) => {
    world.drag(id, Math.min(from.x + 8 * steps * STEP, to.x), steps <= 150 ? from.y : to.y);
    if (steps % 3 === 0) worst = Math.max(worst, worstOverlap(world));
    if (steps === 150) expect(distance(world.get(id), { x: to.x, y: from.y })).toBeLessThan(2);
  });
  expect(worst).toBeLessThan(0.05);
  expect(distance(world.get(id), to)).toBeLessThan(0.05);
});

test('a piston falls on a bed and rests there, and the rails bear both', () => {
  const world = calm();
  const height = Math.max(...world.spheres().map(({ y }) => y)) + 2;
  world.addWall({ x1: -WIDTH / 2, y1: height, x2: WIDTH / 2, y2: height, fixed: false, mass: 100 });
  const start = { time: world.time, railMomentum: world.measure().railMomentum.y + totals(world).py };
  runBed(world, 1.5, (steps) => {
    if (steps % 3 === 0) expect(worstOverlap(world)).toBeLessThan(0.05);
  });
  expect(overlapDuring(world, 3, 6)).toBeLessThan(0.05);
  const [piston] = world.walls();
  expectNear(piston.vy, 0, 0.01);
  expectNear(Math.max(...world.spheres().map(({ y }) => y)) + 0.5, piston.y1 - piston.thickness / 2, 0.025);
  const weight = (COUNT + 100) * G * (world.time - start.time);
  expectNear(world.measure().railMomentum.y + totals(world).py, start.railMomentum - weight, 1e-6);
});

describe('a piston in a bed', () => {
  const grain = { mode: 'inelastic', restitution: 0 } as const;
  function smallBed(scene: Scene): World {
    const world = new World({
      table: { width: 20, height: 12, restitution: 0 },
      gravity: { y: -G },
      ...scene,
    });
    stepperOf(world).state.bed.fewest = 2;
    return world;
  }

  test('leaves the books of momentum balanced when it comes to its stop', () => {
    const world = smallBed({
      walls: [
        { x1: -3, y1: -8.8, x2: 3, y2: -2.8, fixed: false, mass: 10 },
        { x1: -8, y1: -4.9, x2: -2, y2: -4.9, fixed: false, mass: 10 },
      ],
      spheres: [0, 1, 2].map((index) => ({ ...grain, x: -0.55 - index, y: -5.5 })),
    });
    const { px, py } = books(world);
    runBed(run(world, 0.1), 0.3);
    expectFields(books(world), { px, py });
  });

  test('is stopped by a magnet that is stuck to a peg', () => {
    const magnet = { y: 0, mode: 'magnetic', cluster: 0 } as const;
    const world = smallBed({
      walls: [{ x1: 0, y1: -8, x2: 0, y2: 8, fixed: false, vx: 2 }],
      spheres: [
        { ...magnet, x: 3 },
        { ...magnet, x: 4, fixed: true },
        ...[0, 1, 2].map((index) => ({ ...grain, x: 0.6 + index, y: -5.5 })),
      ],
    });
    runBed(run(world, 0.1), 0.2);
    expect(overlapDuring(world, 1.5)).toBeLessThan(0.05);
  });
});

const QUARTER_TURN = Math.tan(Math.PI / 8);

test.each([
  [
    'two arcs',
    chain([-15, 0], [0, -15], [15, 0]).map((wall) => ({ ...wall, bulge: QUARTER_TURN })),
    (x: number) => -Math.sqrt(15 ** 2 - x ** 2),
  ],
  ['two straight walls', chain([-15, 0], [0, -15], [15, 0]), (x: number) => Math.abs(x) - 15],
])('a bed falls into a bowl of %s with no thickness, and nothing leaks', (_, walls, bottomAt) => {
  const world = new World({
    table: { width: 30, height: HEIGHT, restitution: 0.3 },
    gravity: PILE.gravity,
    walls: walls.map((wall) => ({ ...wall, thickness: 0 })),
    spheres: PILE.spheres.map((sphere) => ({ ...sphere, y: sphere.y - FLOOR })),
  });
  run(world, 2);
  let worst = 0;
  runBed(world, 3, (steps) => {
    if (steps % 3 === 0) worst = Math.max(worst, worstOverlap(world));
  });
  expect(world.spheres().filter(({ x, y }) => !(y > bottomAt(x)))).toEqual([]);
  expect(worst).toBeLessThan(0.05);
});

test('magnets that meet in a bed stick, and move as one', () => {
  const world = bedOf(mixed(PILE), 0.8);
  const loneMagnets = () =>
    world.spheres().filter(({ mode, cluster }) => mode === 'magnetic' && cluster === undefined);
  const before = loneMagnets().length;
  runBed(world, 1);
  expect(loneMagnets().length).toBeLessThan(before);
  const ends = clusters(world).map((ids) => [ids[0], ids[ids.length - 1]]);
  const lengths = () => ends.map(([a, b]) => distance(world.get(a), world.get(b)));
  const first = lengths();
  runBed(world, 2);
  for (const [index, length] of lengths().entries()) expectNear(length, first[index], 1e-9);
  const magnets = world.spheres().filter(({ mode }) => mode === 'magnetic');
  const unstuck = magnets.flatMap((a) =>
    magnets
      .filter(
        (b) => a.id < b.id && distance(a, b) < 1 && (a.cluster === undefined || a.cluster !== b.cluster),
      )
      .map((b) => [a.id, b.id, distance(a, b)]),
  );
  expect(unstuck).toEqual([]);
});

test('a magnet that is thrown into the middle of a cluster in a bed does not stay overlapping it', () => {
  const heap = runBed(bedOf(mixed(PILE), 0.8), 2);
  const largest = clusters(heap)
    .sort((one, other) => other.length - one.length)
    .slice(0, 8);
  for (const id of largest.flat().slice(0, 12)) {
    const world = heap.clone();
    const { x, y } = world.get(id);
    world.add({ x: x + 0.3, y: y + 0.5, vx: 7, mode: 'magnetic' });
    expect(worstOverlap(runBed(world, 1)), `beside sphere ${id}`).toBeLessThan(0.05);
  }
});

describe('unlike masses', () => {
  const top = Math.max(...settled.spheres().map(({ y }) => y));

  test.each([100, 3000, 100_000])(
    'a ball of %d kg lands on grains of 1 kg without sinking into one',
    (mass) => {
      const world = calm();
      world.add({ x: 0.2, y: top + 2.5, radius: 1.5, mass, mode: 'inelastic', restitution: 0.3 });
      runBed(world, 1.5, () => expect(worstOverlap(world)).toBeLessThan(0.05));
    },
  );

  test('a fifth of the grains, 5,000 times lighter, are not crushed by the rest', () => {
    const spheres = PILE.spheres.map((sphere, index) => ({ ...sphere, mass: index % 5 ? 1 : 2e-4 }));
    expect(overlapDuring(bedOf({ ...PILE, spheres }, 0.8), 3, 3)).toBeLessThan(0.05);
  });

  test.each([1000, 10_000, 100_000])(
    'a piston of %d kg is not thrown back by the bed that it falls on',
    (mass) => {
      const world = calm();
      const height = top + 2;
      world.addWall({
        x1: -WIDTH / 2,
        y1: height,
        x2: WIDTH / 2,
        y2: height,
        fixed: false,
        mass,
        restitution: 0,
      });
      // The most that can come back is the lift from undoing 5% of a radius in each of 13 layers.
      const lift = (mass + COUNT) * G * 13 * 0.05 * 0.5;
      let lowest = Infinity;
      runBed(world, 2, () => {
        const { energy } = totals(world);
        expect(energy - lowest).toBeLessThan(lift);
        lowest = Math.min(lowest, energy);
      });
    },
  );
});

test.each([100, 1000])(
  'a bullet at %d m/s hits the top of a bed, and does not sink into a grain',
  (speed) => {
    const world = calm();
    const bullet = world.add({ x: 0.3, y: 0, vy: -speed, mode: 'inelastic', restitution: 0.3 });
    const first: Collision[] = [];
    world.onCollision((hit) => {
      if (hit.b === bullet) first.push(hit);
    });
    // It first touches the sphere that its line comes to soonest.
    const reach = world
      .spheres()
      .filter(({ id, x }) => id !== bullet && Math.abs(x - 0.3) < 1)
      .map(({ x, y }) => y + Math.sqrt(1 - (x - 0.3) ** 2));
    const fall = -Math.max(...reach);
    const due = world.time + (Math.sqrt(speed ** 2 + 2 * G * fall) - speed) / G;
    const { energy } = totals(world);
    const { px, py } = books(world);
    runBed(world, 0.4, () => expect(worstOverlap(world)).toBeLessThan(0.05));
    // Its first hit alone takes (1 − 0.3²) / 2 of its energy, if it is head-on.
    expect(energy - totals(world).energy).toBeGreaterThan((0.45 * speed ** 2) / 2);
    // A tenth of a diameter.
    expectNear(first[0].time, due, 0.1 / speed);
    expectFields(books(world), { px, py }, 1e-6);
  },
);

test('a blow that a very short step absorbs is not repeated by the next', () => {
  const world = new World({
    table: { width: 3, height: 10, restitution: 0 },
    gravity: { y: -G },
    spheres: [0, 1, 2, 3, 4, 5].map((at) => ({
      x: (at % 3) - 1,
      y: Math.floor(at / 3) - 4.5,
      mode: 'inelastic',
      restitution: 0,
    })),
  });
  stepperOf(world).state.bed.fewest = 2;
  runBed(run(world, 0.1), 0.1);
  const { energy } = totals(world);
  world.set(1, { vy: -120 });
  world.step(5e-5);
  runBed(world, STEP);
  expect(totals(world).energy - energy).toBeLessThan(0.01);
});

test('a bullet that skims a bed does not stir it', () => {
  const world = calm();
  const top = Math.max(...world.spheres().map(({ y }) => y));
  const alone = world.clone();
  const bullet = world.add({ x: -11, y: top + 1.2, vx: 1000, mode: 'inelastic' });
  runBed(world, STEP);
  expectFields(world.get(bullet), { vx: 1000 }, 0.01);
  world.remove(bullet);
  // Springs that stiffened with the short steps would give the bed over 200 J.
  expectNear(totals(world).energy, totals(runBed(alone, STEP)).energy, 20);
});

describe('very short steps', () => {
  test('move a churning bed by no more than its speeds allow', () => {
    const world = churning();
    for (const seconds of [5e-324, 1e-300, 1e-40, 1e-12, 1e-9]) {
      const [positions, velocities] = [world.positions(), world.velocities()];
      world.step(seconds);
      expect(hasBed(world)).toBe(true);
      const most = (now: Float64Array, was: Float64Array) =>
        Math.max(...now.map((value, at) => Math.abs(value - was[at])));
      expect(most(world.positions(), positions)).toBeLessThan(1e-7);
      expect(most(world.velocities(), velocities)).toBeLessThan(0.01);
    }
  });

  test('of 0.2 ms take a bed where whole steps do', () => {
    const fine = churning();
    const coarse = runBed(fine.clone(), 0.3);
    for (let steps = 0; steps < 1500; steps++) fine.step(2e-4);
    expect(hasBed(fine)).toBe(true);
    expect(worstOverlap(fine)).toBeLessThan(0.05);
    expectNear(fine.measure().centerOfMass.y, coarse.measure().centerOfMass.y, 0.05);
  });
});

test.each<[string, () => World]>([
  ['churning, rough and mixed', () => bedOf(rough(mixed(PILE), 0.5), 0.8)],
  ['calm', calm],
])('a clone of a bed that is %s carries on bit for bit, with another bed stepped in between', (_, make) => {
  const world = make();
  const copy = world.clone();
  const other = churning();
  runBed(world, 0.5);
  runBed(copy, 0.5, () => other.step(STEP));
  expect(copy.toScene()).toEqual(world.toScene());
});

test('far above a bed, a sphere follows its parabola, and bounces off a rail at the exact time', () => {
  const world = churning();
  const id = world.add({ x: 0, y: 15, vx: 20, vy: 5 });
  const start = world.time;
  const times: number[] = [];
  world.onCollision(({ a, time }) => {
    if (a === id) times.push(time - start);
  });
  runBed(world, 1);
  // It meets the rail after 12 m, and comes back at 0.3 of its speed.
  expect(times).toHaveLength(1);
  expectNear(times[0], 0.6);
  expectFields(world.get(id), { x: 12 - 6 * 0.4, y: 15 + 5 - G / 2, vx: -6, vy: 5 - G });
});
