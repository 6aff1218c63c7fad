import { describe, expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { momentumChain } from '../../src/features/charts/diagram-card.ts';
import {
  gasObjection,
  measureGas,
  predictGas,
  speedPerRootEnergy,
  wholeGas,
} from '../../src/features/charts/gas.ts';
import {
  COUNTED_LEAKS,
  energyLeaks,
  momentumLeaks,
  populationOf,
} from '../../src/features/charts/population.ts';
import { BINS, maxwellShareBelow, SpeedHistogram } from '../../src/features/charts/speed-card.ts';
import { MODES } from '../../src/scene/types.ts';
import { run } from '../engine/helpers.ts';
import { standardGas } from '../engine/standard-scenes.ts';

/** The parts of a frame that the charts read. */
function frameOf(world: World) {
  const { spheres, ...settings } = world.toScene();
  const column = (read) => Float32Array.from(spheres, read);
  const traits = {
    radius: column(({ radius }) => radius),
    mass: column(({ mass }) => mass),
    contactFriction: column(({ contactFriction }) => contactFriction),
    mode: column(({ mode }) => MODES.indexOf(mode)),
    fixed: column(({ fixed }) => Number(fixed)),
  };
  const motion = Float32Array.from(spheres.flatMap(({ x, y, vx, vy }) => [x, y, vx, vy]));
  const parts = { walls: [], pistons: new Float64Array() };
  return { count: spheres.length, motion, traits, settings, population: populationOf(traits), ...parts };
}

const frameFor = (scene) => frameOf(new World(scene));
const objectionTo = ({ settings, population }) =>
  gasObjection(wholeGas(population, settings.table, 1), settings, population);
const offBy = (value, expected) => Math.abs(value / expected - 1);

describe('the theory of a gas', () => {
  // Kolafa and Rottner's values.
  test.each([
    [0.1, 1.23614],
    [0.3, 2.06326],
    [0.5, 4.10636],
  ])('at packing %f, Z is %f', (packing, published) => {
    const { population, settings } = frameFor(standardGas({ count: 400, packing, minMass: 4 }));
    const theory = predictGas(wholeGas(population, settings.table, 9), population.groups);
    const density = (4 * packing) / Math.PI;
    expect(offBy(theory.compressibility, published)).toBeLessThan(0.005);
    expect(offBy(theory.pressure, published * density * 9)).toBeLessThan(0.005);
    const enskog = 2 * density * ((published - 1) / (2 * packing)) * Math.sqrt((Math.PI * 9) / 4);
    expect(offBy(theory.collisionRate, enskog)).toBeLessThan(0.007);
    const freePath = 1 / (2 * Math.SQRT2 * density * ((published - 1) / (2 * packing)));
    expect(offBy(theory.freePath, freePath)).toBeLessThan(0.007);
    expect(objectionTo({ settings, population })).toBeNull();
  });

  test('the mean free path is the length of the flights between hits, and that of theory', () => {
    const world = run(new World(standardGas({ count: 2500, packing: 0.2 })), 2);
    const row = () => ({ time: world.time, ...world.measure() });
    const from = row();
    let [ends, metres] = [0, 0];
    world.onCollision(({ b }) => (ends += b === null ? 0 : 2));
    for (let step = 0, before = world.positions(); step < 400; step++) {
      world.step(1 / 200);
      const now = world.positions();
      for (let at = 0; at < now.length; at += 2)
        metres += Math.hypot(now[at] - before[at], now[at + 1] - before[at + 1]);
      before = now;
    }
    const frame = frameOf(world);
    const { population, settings } = frame;
    const measured = measureGas([from, row()], population, settings.table, false, speedPerRootEnergy(frame));
    expect(offBy(measured.freePath, metres / ends)).toBeLessThan(0.015);
    expect(offBy(measured.freePath, predictGas(measured, population.groups).freePath)).toBeLessThan(0.04);
  });

  test('pressure is impulse over time and rail, and each hit counts for two spheres', () => {
    const from = { time: 1, railImpulse: 100, collisions: 10, kineticEnergy: 200, spinEnergy: 0 };
    const to = { time: 3, railImpulse: 484, collisions: 310, kineticEnergy: 270, spinEnergy: 70 };
    const population = { count: 100, pegs: 0, area: 1 };
    const table = { width: 20, height: 12 };
    // An open side has no rail: 384 N·s in 2 s on 32 m.
    expect(measureGas([from, to], population, { ...table, open: ['left', 'top'] }, false).pressure).toBe(6);
    expect(measureGas([from, to], population, table, false)).toMatchObject({
      pressure: 3,
      compressibility: 3.6,
      collisionRate: 3,
    });
  });

  const gas = standardGas({ count: 200 });
  const withFirst = (changes) => ({
    ...gas,
    spheres: gas.spheres.with(0, { ...gas.spheres[0], ...changes }),
  });
  test.each([
    ['fewer than 100 spheres', standardGas({ count: 99 })],
    ['a packing above 0.65', standardGas({ count: 400, packing: 0.7 })],
    ['spheres of different sizes', withFirst({ radius: 0.2 })],
    ['pegs', withFirst({ fixed: true })],
    ['a tilt', { ...gas, gravity: { x: 1 } }],
    ['friction', { ...gas, table: { ...gas.table, friction: 0.1 } }],
    ['soft rails', { ...gas, table: { ...gas.table, restitution: 0.9 } }],
    ['inelastic or sticking hits', standardGas({ count: 200, mode: 'inelastic' })],
  ])('it is withheld from a scene with %s', (reason, scene) => {
    const { settings, population } = frameFor(scene);
    expect(objectionTo({ settings, population })).toContain(`This scene has ${reason}.`);
  });
});

test('a gas of masses 1 and 16 agrees with the theory for a mixture, and not with that for its mean mass', () => {
  const count = 10_000;
  const { table, spheres } = standardGas({ count });
  const heavy = (sphere) => ({ ...sphere, mass: 16, vx: sphere.vx / 4, vy: sphere.vy / 4 });
  const world = run(
    new World({ table, spheres: spheres.map((sphere, index) => (index % 2 ? heavy(sphere) : sphere)) }),
    3,
  );
  const row = () => ({ time: world.time, ...world.measure() });
  const from = row();
  run(world, 8);
  const kT = from.kineticEnergy / count;
  const frame = frameOf(world);
  const measured = measureGas([from, row()], frame.population, table, false);
  const theory = predictGas(wholeGas(frame.population, table, kT), frame.population.groups);
  expect(offBy(measured.pressure, theory.pressure)).toBeLessThan(0.04);
  expect(offBy(measured.collisionRate, theory.collisionRate)).toBeLessThan(0.02);

  const histogram = new SpeedHistogram();
  histogram.look(frame);
  const widestGap = (shareBelow) => {
    let below = 0;
    return Math.max(
      ...histogram.measured.map((share, bin) => {
        below += share;
        return Math.abs(below - shareBelow(bin + 1));
      }),
    );
  };
  expect(widestGap((bins) => histogram.expected.slice(0, bins).reduce((a, b) => a + b))).toBeLessThan(0.02);
  expect(
    widestGap((bins) => 1 - Math.exp((-8.5 * ((bins * histogram.top) / BINS) ** 2) / (2 * kT))),
  ).toBeGreaterThan(0.1);
});

const trio = {
  spheres: [
    { x: -4, y: 0, vx: 3, vy: 4, mass: 2 },
    { x: 0, y: 0, fixed: true },
    { x: 4, y: 0, vx: -1, mass: 4 },
  ],
};

describe('the speeds', () => {
  test('Maxwell’s share for one mass is 1 − exp(−mv²/2kT)', () => {
    expect(maxwellShareBelow(3, 9, [{ mass: 2, share: 1 }])).toBeCloseTo(1 - 1 / Math.E, 12);
  });

  test('each free sphere is in the bin of its speed', () => {
    const histogram = new SpeedHistogram();
    histogram.look(frameFor(trio));
    const shareAt = (speed) => histogram.measured[Math.floor((speed * BINS) / histogram.top)];
    expect([histogram.kT, shareAt(5), shareAt(1), shareAt(0)]).toEqual([13.5, 0.5, 0.5, 0]);
  });

  test.each([[[]], [[{ x: 0, y: 0 }]]])('with nothing moving there is no curve: %j', (spheres) => {
    const histogram = new SpeedHistogram();
    histogram.look(frameFor({ spheres }));
    expect([histogram.kT, histogram.measured[0], Math.max(...histogram.expected)]).toEqual([
      0,
      spheres.length,
      0,
    ]);
  });
});

describe('the momentum diagram', () => {
  test('lays each free sphere’s momentum on the tip of the last', () => {
    expect(momentumChain(frameFor(trio), 10)).toEqual([
      { x: 6, y: 8, index: 0 },
      { x: 2, y: 8, index: 2 },
    ]);
  });

  test('ends with the pistons’ momentum', () => {
    const piston = { walls: [{ id: 7, mass: 10 }], pistons: Float64Array.of(7, 0, 0, -0.5, 0) };
    expect(momentumChain({ ...frameFor(trio), ...piston }, 10).at(-1)).toMatchObject({ x: -3, y: 8 });
  });

  test('ends at the total when its links are sums', () => {
    const world = new World(standardGas({ count: 1003, maxMass: 5 }));
    const links = momentumChain(frameOf(world), 100);
    const { x, y } = world.measure().momentum;
    expect(links.length).toBeLessThanOrEqual(100);
    expect(links.at(-1)).toMatchObject({ x: expect.closeTo(x, 3), y: expect.closeTo(y, 3) });
  });
});

test('what can change a total is named', () => {
  const lossy = trio.spheres.map((sphere) => ({ ...sphere, mode: 'inelastic' }));
  const { settings, population } = frameFor({ spheres: lossy, rules: 'classic', gravity: { y: -1 } });
  expect(momentumLeaks(settings, population)).toEqual(['pegs', 'the classic rules']);
  expect(energyLeaks(settings, population)).toEqual(['inelastic or sticking hits']);
  const soft = { walls: [{ open: false, restitution: 0.5 }] };
  expect(energyLeaks(settings, population, soft)).toEqual(['inelastic or sticking hits', 'soft walls']);
  // Every hit with an elastic sphere in it is elastic.
  const single = frameFor({ spheres: [lossy[0], trio.spheres[2]] });
  expect(energyLeaks(single.settings, single.population)).toEqual([]);
});

describe.each([false, true])(
  'with combineRestitution %s, a leak is named just where there is one',
  (combines) => {
    const table = { combineRestitution: combines };
    const lone = (mode) => ({ spheres: [{ x: 9, y: 0, vx: 2, mode, restitution: 0.5 }] });
    const wall = { x1: 9.7, y1: -2, x2: 9.7, y2: 2, restitution: 1 };
    test.each(
      Object.entries({
        elastic: lone('elastic'),
        inelastic: lone('inelastic'),
        magnetic: lone('magnetic'),
        'inelastic, at a hard wall': { ...lone('inelastic'), walls: [wall] },
        'elastic, with an inelastic peg': {
          spheres: [...lone('elastic').spheres, { x: 7, y: 0, fixed: true, mode: 'inelastic' }],
        },
      }),
    )('%s', (_, scene) => {
      const world = new World({ table, ...scene });
      const { settings, population } = frameOf(world);
      const leaks = energyLeaks(settings, population, { walls: world.walls() });
      world.step(3);
      const { kineticEnergy, railEnergy } = world.measure();
      expect(leaks.length > 0).toBe(kineticEnergy < 2 - 1e-9);
      expect(leaks.filter((leak) => !COUNTED_LEAKS.includes(leak))).toEqual([]);
      expect(kineticEnergy + railEnergy).toBeCloseTo(2, 9);
    });

    test('from a source', () => {
      const source = { kind: 'source', x: 9, y: 0, radius: 1, rate: 9, limit: 1 };
      const world = new World({ table, zones: [{ ...source, sphere: { vx: 2, restitution: 0.5 } }] });
      const { settings, population } = frameOf(world);
      const leaks = energyLeaks(settings, population, { zones: world.zones() });
      world.step(3);
      expect(leaks.some((leak) => COUNTED_LEAKS.includes(leak))).toBe(world.measure().railEnergy > 1e-9);
    });
  },
);

test.each([
  ['rough spheres', { spheres: [0, 2].map((x) => ({ x, y: 0, contactFriction: 0.5 })) }],
  ['rough rails', { table: { contactFriction: 0.5 } }],
  ['friction', { table: { slidingFriction: 2 } }],
  ['friction', { table: { spinFriction: 2 } }],
])('%s can take energy', (leak, scene) => {
  const { settings, population } = frameFor(scene);
  expect(energyLeaks(settings, population)).toEqual([leak]);
});
