import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BED } from '../../src/engine/tuning.ts';
import { World } from '../../src/engine/world.ts';
import { session } from './arbitraries.ts';
import { isValid, perform, simpleCalls } from './calls.ts';
import { expectNear, expectRefusal, hasBed, OPEN_TABLE, rod, run, STEP } from './helpers.ts';
import { lattice } from './scenes.ts';
import { standardGas } from './standard-scenes.ts';

const strip = (x, width, height = 4) => ({ kind: 'counter', x, y: 0, width, height });
const disc = (x, y, radius) => ({ kind: 'counter', x, y, radius });

function listening(scene) {
  const world = new World(scene);
  const heard = [];
  world.onZone((crossing) => heard.push(crossing));
  return { world, heard };
}

/** Each is [time, zone, sphere, entered]. */
function expectCrossings(heard, expected, tolerance = 1e-9) {
  expect(heard.map(({ zone, sphere, entered }) => [zone, sphere, entered])).toEqual(
    expected.map(([, ...rest]) => rest),
  );
  for (const [index, [time]] of expected.entries()) expectNear(heard[index].time, time, tolerance);
}

/** Keeps who is in each counter from the events alone. Returns a check of that against the world, and of the order. */
function audit(world) {
  const present = () =>
    world
      .zones()
      .filter(({ kind }) => kind === 'counter')
      .flatMap(({ id, x, y, radius, width, height }) =>
        world
          .spheres()
          .filter(({ fixed, ...at }) => {
            const [dx, dy] = [Math.abs(at.x - x), Math.abs(at.y - y)];
            return (
              !fixed && (radius ? dx * dx + dy * dy <= radius ** 2 : 2 * dx <= width && 2 * dy <= height)
            );
          })
          .map((sphere) => `${id} ${sphere.id}`),
      );
  const inside = new Set(present());
  const gone = new Set();
  const faults = [];
  let latest = 0;
  const inTurn = ({ time }) => {
    if (time < latest - 1e-12) faults.push(`${time} is told after ${latest}`);
    latest = time;
  };
  world.onCollision(inTurn);
  world.onPocket((exit) => {
    inTurn(exit);
    gone.add(exit.sphere.id);
  });
  world.onZone(({ time, zone, sphere, entered }) => {
    const visit = `${zone} ${sphere}`;
    inTurn({ time });
    if (inside.has(visit) === entered || gone.has(sphere)) faults.push(`${visit} ${entered} at ${time}`);
    inside[entered ? 'add' : 'delete'](visit);
  });
  return () => expect([faults, [...inside].sort()]).toEqual([[], present().sort()]);
}

describe('onZone, as time passes', () => {
  test.each([0.01, 2, 600, 1e6, 1e9])('a sphere at %s m/s crosses a thin strip and a disc on time', (vx) => {
    const zones = [strip(-2, 0.001), disc(3, 0.6, 1)];
    const { world, heard } = listening({ spheres: [{ x: -5, y: 0, vx }], zones });
    world.step(12 / vx);
    const times = [2.9995, 3.0005, 7.2, 8.8].map((metres) => metres / vx);
    expectCrossings(
      heard,
      times.map((time, index) => [time, index >> 1, 0, index % 2 === 0]),
      1e-9 / vx,
    );
  });

  test('a sphere that bounces in and out many times in one sub-step is heard each time', () => {
    const scene = { table: { width: 11, height: 6 }, spheres: [{ x: 0, y: 0, vx: 6000 }] };
    const { world, heard } = listening({ ...scene, zones: [strip(5, 1)] });
    world.step(STEP);
    const visits = [0, 20, 40, 60, 80].flatMap((lap) => [
      [(lap + 4.5) / 6000, 0, 0, true],
      [(lap + 5.5) / 6000, 0, 0, false],
    ]);
    expectCrossings(heard, visits, 1e-12);
  });

  test('a step that ends on the edge tells of one entry', () => {
    for (let steps = 1; steps <= 40; steps++) {
      const zones = [strip(0.7 * steps * STEP + 1, 2), disc(0.7 * steps * STEP + 1, 0, 1)];
      const { world, heard } = listening({ spheres: [{ x: 0, y: 0, vx: 0.7 }], zones });
      run(world, 1);
      expect(heard.map(({ entered }) => entered)).toEqual([true, true]);
    }
  });

  test('tilt and friction give the times of a parabola', () => {
    const zones = [strip(3, 2)];
    const thrown = { spheres: [{ x: 0, y: 0, vx: 5 }], zones };
    // x = 5t − 2t² peaks at 3.125, and x = 5t − t² passes 2 and 4.
    const tilted = listening({ ...thrown, gravity: { x: -4, y: 0 } });
    const rubbed = listening({ ...thrown, table: { friction: 2 } });
    run(tilted.world, 2.2);
    run(rubbed.world, 3);
    const visit = (from, to) => [
      [from, 0, 0, true],
      [to, 0, 0, false],
    ];
    expectCrossings(tilted.heard, visit(0.5, 2), 1e-4);
    expectCrossings(rubbed.heard, visit((5 - Math.sqrt(17)) / 2, 1), 1e-4);
  });

  test('the members of a cluster that turns several times in a sub-step each pass a counter on every turn', () => {
    const spin = 900;
    const spheres = rod(2, -0.5).map((member) => ({ ...member, vy: spin * member.x }));
    const zones = [{ kind: 'counter', x: 0, y: 0.5, width: 0.1, height: 0.2 }];
    const { world, heard } = listening({ spheres, zones });
    world.step(STEP);
    const half = Math.asin(0.1);
    const visits = [0, 1, 2, 3, 4].flatMap((pass) =>
      [-half, half].map((off) => [((pass + 0.5) * Math.PI + off) / spin, 0, 1 - (pass % 2), off < 0]),
    );
    expectCrossings(heard, visits, 2e-3 / spin);
  });

  test.each([2, 30])('a rod of %s that is struck at one end takes its other end in and out', (count) => {
    const table = { width: count + 2, height: 6 };
    const spheres = rod(count, -(count - 1) / 2, { vx: 150 });
    // The rod has 1 m to each rail. Its last member is in the counter for the last 0.1 m to the right.
    const { world, heard } = listening({ table, spheres, zones: [strip(-(count - 1) / 2 + 1, 0.2)] });
    world.step(STEP);
    const visit = [
      [0.9 / 150, 0, 0, true],
      [1.1 / 150, 0, 0, false],
    ];
    expectCrossings(
      heard.filter(({ sphere }) => sphere === 0),
      visit,
      1e-5,
    );
  });

  test.each([3, 3000])('a magnet at %s m/s crosses a counter before it sticks to a peg', (vx) => {
    const spheres = [
      { x: -5, y: 0, vx, mode: 'magnetic' },
      { x: 1, y: 0, fixed: true, mode: 'magnetic' },
    ];
    const { world, heard } = listening({ spheres, zones: [strip(-3, 2), strip(1, 0.5)] });
    world.step(2);
    expectCrossings(heard, [
      [1 / vx, 0, 0, true],
      [3 / vx, 0, 0, false],
    ]);
  });

  test('a bounce in a bed is not cut off', () => {
    const floor = -6;
    // Two layers of grains lie at each side of a bare patch of the floor.
    const grains = lattice(40, 2, 1, 1).filter(({ x }) => Math.abs(x) > 1);
    const spheres = grains.map(({ x, y }) => ({ x, y: floor + 1 + y, restitution: 0.2 }));
    const zones = [{ kind: 'counter', x: 0, y: floor, width: 1, height: 2 * 0.6 }];
    const table = { width: 40, height: 12, contactFriction: 1 };
    const heap = run(new World({ table, gravity: { y: -9.81 }, spheres, zones }), 0.2);
    for (let trial = 0; trial < 8; trial++) {
      const world = heap.clone();
      const heard = [];
      world.onZone((crossing) => heard.push(crossing));
      const drop = 1 + trial / 8;
      const id = world.add({ x: 0, y: floor + 0.5 + drop, vy: -60 });
      run(world, 4 * STEP);
      expect(hasBed(world)).toBe(true);
      const visit = [-0.1, 0.1].map((depth) => [0.2 + (drop + depth) / 60, 0, id, depth < 0]);
      // The ball turns up to a small step before it touches.
      expectCrossings(heard, visit, 0.15 / 60);
    }
  });

  test('a pocket takes a sphere out of its counters first, and one of the same outline always counts it', () => {
    for (let trial = 0; trial < 30; trial++) {
      const hole = { x: 4, y: 0.013 * trial, radius: 0.7 };
      const { world, heard } = listening({
        gravity: { x: trial % 3, y: 0 },
        spheres: [{ x: 0, y: 0, vx: 1.7 ** trial }],
        zones: [
          { kind: 'counter', ...hole },
          { kind: 'pocket', ...hole },
        ],
      });
      world.onPocket(({ time }) => heard.push({ time, zone: 1, sphere: 0, entered: null }));
      world.step(4);
      const { time } = heard.at(-1);
      expectCrossings(heard, [
        [time, 0, 0, true],
        [time, 0, 0, false],
        [time, 1, 0, null],
      ]);
    }
  });

  test('a source’s sphere enters as it appears', () => {
    const source = { kind: 'source', x: 0, y: 0, radius: 0.5, rate: 1, sphere: { vx: 4 } };
    const { world, heard } = listening({ table: OPEN_TABLE, zones: [source, strip(0, 2)] });
    run(world, 2.5);
    expectCrossings(heard, [
      [1, 1, 0, true],
      [1.25, 1, 0, false],
      [2, 1, 1, true],
      [2.25, 1, 1, false],
    ]);
  });

  test('stepToCollision tells of what comes before the hit, and no more', () => {
    const spheres = [
      { x: -3, y: 0, vx: 500 },
      { x: 1, y: 0 },
    ];
    const { world, heard } = listening({ spheres, zones: [strip(-1, 1), strip(2, 1)] });
    world.stepToCollision(1);
    expect(heard.splice(0).map(({ zone }) => zone)).toEqual([0, 0]);
    world.stepToCollision(1);
    expectCrossings(heard, [
      [3.5 / 500, 1, 1, true],
      [4.5 / 500, 1, 1, false],
    ]);
  });

  test('a gas that is large enough to be sorted has the crossings of its hits, and the same bits', () => {
    const gas = standardGas({ count: 2100 });
    const scene = { ...gas, zones: [{ ...strip(0, 0.01), height: 2 * gas.table.height }] };
    const { world, heard } = listening(scene);
    const sides = world.spheres().map(({ x }) => Math.sign(x));
    const check = audit(world);
    const visit = (id, x) => {
      if (Math.abs(x) > 0.005 && Math.sign(x) !== sides[id]) [sides[id], passes] = [Math.sign(x), passes + 1];
    };
    let passes = 0;
    const radii = world.radii();
    world.onCollision(({ a, b, point, normal }) => {
      visit(a, point.x - radii[a] * normal.x);
      if (b !== null) visit(b, point.x + radii[b] * normal.x);
    });
    run(world, 2);
    for (const { id, x } of world.spheres()) visit(id, x);
    check();
    // A few turn round in the strip, or are in it at the end.
    const entries = heard.filter(({ entered }) => entered).length;
    expect(passes).toBeGreaterThan(20);
    expect([entries >= passes, entries <= passes + 3]).toEqual([true, true]);
    expect(world.toScene()).toEqual(run(new World(scene), 2).toScene());
  });
});

describe('onZone and edits', () => {
  test('the next step tells what an edit did, at the edit’s time, and a move passes through nothing', () => {
    const { world, heard } = listening({
      time: 5,
      spheres: [{ x: 0, y: 0 }],
      zones: [strip(0, 2), strip(3, 2)],
    });
    const told = (edit) => {
      edit();
      world.step(0);
      expect(heard.filter(({ time }) => time !== 5)).toEqual([]);
      return heard.splice(0).map(({ zone, sphere, entered }) => `${sphere}${entered ? '>' : '<'}${zone}`);
    };
    expect(told(() => world.add({ x: 3, y: 1.5 }))).toEqual(['1>1']);
    expect(told(() => world.set(0, { x: 7 }))).toEqual(['0<0']);
    expect(told(() => world.set(1, { x: 0 }))).toEqual(['1<1', '1>0']);
    expect(told(() => world.set(1, { fixed: true }))).toEqual(['1<0']);
    expect(told(() => world.set(1, { fixed: false }))).toEqual(['1>0']);
    expect(told(() => world.addWall({ x1: -5, y1: 1, x2: -5, y2: 2 }))).toEqual([]);
    expect(told(() => world.setZone(1, { x: 7 }))).toEqual(['0>1']);
    expect(told(() => world.setZone(1, { width: 3, label: 'Goal' }))).toEqual([]);
    expect(told(() => world.addZone(disc(7, 0, 1)))).toEqual(['0>2']);
    expect(told(() => world.removeZone(1))).toEqual(['0<1']);
    expect(told(() => world.setZone(2, { kind: 'source', rate: 0 }))).toEqual(['0<2']);
    expect(told(() => world.remove(1))).toEqual(['1<0']);
  });

  test('a listener hears nothing from before it came, or after it left', () => {
    const { world, heard } = listening({ zones: [strip(0, 2)] });
    world.add({ x: 0, y: 0, vx: 1 });
    const later = [];
    const leave = world.onZone(({ entered }) => later.push(entered));
    world.step(2);
    leave();
    world.step(30);
    expect([heard.length > 2, heard[0].entered, later]).toEqual([true, true, [false]]);
    expectRefusal(() => world.onZone(null), 'listener must be a function, got null');
  });

  test('a listener that removes a sphere hears only that it has left where it was', () => {
    const zones = [strip(-2, 1), strip(0, 1), strip(2, 1)];
    const { world, heard } = listening({ spheres: [{ x: -5, y: 0, vx: 420 }], zones });
    world.onZone(({ sphere, entered }) => entered && world.remove(sphere));
    world.step(STEP);
    expect(heard.map(({ zone, entered }) => [zone, entered])).toEqual([
      [0, true],
      [0, false],
    ]);
  });

  const numRuns = Number(process.env.SEARCH_RUNS ?? 40);
  test('in random runs the events agree with the world, and listening and reading change no bit', {
    timeout: 2000 * numRuns,
  }, () => {
    const check = ({ scene, calls, fewestInBed = BED.fewest }) => {
      const { width, height } = scene.table;
      const counters = [
        disc(0.0123 * width, -0.211 * height, 0.217 * height),
        { kind: 'counter', x: 0, y: -0.413 * height, width: 1.1 * width, height: 0.031 * height },
        strip(0.1017 * width, 0.3 * width, 1.1 * height),
      ];
      const worlds = [0, 1].map(() => new World({ ...scene, zones: [...(scene.zones ?? []), ...counters] }));
      const [held, usual] = [[[], []], BED.fewest];
      const checkEvents = audit(worlds[0]);
      Object.assign(BED, { fewest: fewestInBed });
      try {
        for (const call of calls) {
          for (const simple of simpleCalls(call, () => worlds[0].toScene())) {
            if (!isValid(worlds[0], held[0], simple)) continue;
            for (const index of [0, 1]) perform(worlds[index], held[index], simple);
            if (simple.kind === 'step') checkEvents();
            for (const sphere of worlds[0].spheres().slice(0, 2)) {
              worlds[0].touching(sphere.id);
              worlds[0].raycast(sphere, { x: 1, y: -2 }, { radius: sphere.radius });
            }
          }
        }
      } finally {
        Object.assign(BED, { fewest: usual });
      }
      expect(worlds[0].toScene()).toEqual(worlds[1].toScene());
    };
    fc.assert(fc.property(session, check), {
      numRuns,
      seed: Number(process.env.SEARCH_SEED ?? 1),
      endOnFailure: true,
    });
  });
});
