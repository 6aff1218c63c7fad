import { expect, test } from 'vitest';
import { readTraits } from '../../src/engine/readout.ts';
import { MOTION_STRIDE } from '../../src/engine/types.ts';
import { World } from '../../src/engine/world.ts';
import { TimeMeans } from '../../src/features/charts/speed-card.ts';
import { heatedEnds, TemperatureProfile } from '../../src/features/charts/temperature-card.ts';
import { presets } from '../../src/presets/index.ts';
import { clusters, distance, expectFields, expectNear, run, speed } from '../engine/helpers.ts';
import { mean } from './helpers.ts';

// The claims of the captions that the other files here do not test.

const energy = (sphere) => (sphere.mass * speed(sphere) ** 2) / 2;
const meanSpeed = (spheres) => mean(spheres.map(speed));

test.each([5, 20])('thrown at %i m/s, the heavy sphere gives most of its energy to the heap', (pace) => {
  const world = new World(presets.heap({ speed: pace }));
  const [heavy, ...heap] = world.spheres();
  expect(heap.length * mean(heap.map(({ mass }) => mass))).toBeGreaterThan(3 * heavy.mass);
  const [after, ...struck] = run(world, 14 / pace).spheres();
  expect(energy(after)).toBeLessThan(energy(heavy) / 2);
  const [light, massive] = [struck.filter(({ mass }) => mass < 0.8), struck.filter(({ mass }) => mass > 1.4)];
  expect(meanSpeed(light)).toBeGreaterThan(1.2 * meanSpeed(massive));
});

test.each([
  ['elastic', 'inelastic', 1],
  ['elastic', 'magnetic', 1],
  ['inelastic', 'magnetic', 0.7],
  ['inelastic', 'inelastic', 0.7],
  ['magnetic', 'magnetic', 0],
])('%s and %s spheres of Three modes part at %d of their speed', (first, second, share) => {
  const spheres = presets.threeModes().spheres.slice(1);
  const pair = [
    { ...spheres.find(({ mode }) => mode === first), x: -1, y: 0, vx: 1, vy: 0 },
    { ...spheres.findLast(({ mode }) => mode === second), x: 1, y: 0, vx: -1, vy: 0 },
  ];
  const world = run(new World({ spheres: pair }), 1);
  expectNear(world.get(1).vx - world.get(0).vx, 2 * share);
});

test.each(['elastic', 'inelastic', 'magnetic'])('the hit of two %s spheres keeps their momentum', (mode) => {
  for (const mass of [0.5, 3]) {
    const world = new World(presets.twoSpheres());
    for (const id of [0, 1]) world.set(id, { mode, ...(id === 1 && { mass }) });
    expectFields(run(world, 1.2).measure().momentum, { x: 3, y: 0 });
    expect(world.measure().collisions).toBe(1);
    if (mode === 'elastic' && mass === 3) expectNear(world.get(0).vx, -1.5);
  }
});

test('another mass in the row breaks the cradle’s pattern', () => {
  const world = new World(presets.newtonsCradle());
  world.set(3, { mass: 3 });
  expect(
    run(world, 1)
      .spheres()
      .filter((sphere) => speed(sphere) > 0.1).length,
  ).toBeGreaterThan(1);
});

test('magnets that meet off centre stick and turn, with less energy and the same momenta', () => {
  const [first, second] = presets.magnets().spheres;
  const world = new World({
    spheres: [
      { ...first, x: -1, y: 0.3, vx: 2, vy: 0 },
      { ...second, x: 0, y: 0, vx: 0, vy: 0 },
    ],
  });
  const before = world.measure();
  const after = run(world, 1).measure();
  expect(clusters(world)).toEqual([[0, 1]]);
  expect(Math.abs(world.get(0).vy - world.get(1).vy)).toBeGreaterThan(0.01);
  expect(after.kineticEnergy).toBeLessThan(before.kineticEnergy);
  expectFields(after.momentum, before.momentum);
  expectNear(after.angularMomentum, before.angularMomentum);
});

test('the gas goes from one speed to Maxwell’s distribution, with the same energy', () => {
  const world = new World(presets.gas());
  for (const sphere of world.spheres()) expectNear(speed(sphere), 3);
  const speeds = run(world, 3)
    .spheres()
    .map(speed)
    .sort((a, b) => a - b);
  expectNear(mean(speeds.map((each) => each * each)), 9);
  const gap = Math.max(...speeds.map((each, at) => Math.abs(1 - Math.exp(-(each ** 2) / 9) - at / 400)));
  // Kolmogorov's bound, which chance passes once in a hundred.
  expect(gap).toBeLessThan(1.63 / Math.sqrt(400));
});

test('the classic demo makes energy out of nothing, and never does under the physical rules', () => {
  const largestGain = (rules) => {
    const world = new World({ ...presets.classic(), rules });
    let [last, gain] = [world.measure().kineticEnergy, 0];
    run(world, 10, () => {
      const { kineticEnergy } = world.measure();
      [last, gain] = [kineticEnergy, Math.max(gain, kineticEnergy - last)];
    });
    return gain;
  };
  expect(largestGain('classic')).toBeGreaterThan(1);
  expect(largestGain('physical')).toBeLessThan(0.01);
});

test('another seed moves the rack by a hair, and the break by metres', () => {
  const worlds = [1, 2].map((seed) => new World(presets.billiards({ seed })));
  const gaps = () => worlds[0].spheres().map((ball) => distance(ball, worlds[1].get(ball.id)));
  expect(Math.max(...gaps())).toBeLessThan(0.05);
  for (const world of worlds) run(world, 20);
  expect(mean(gaps())).toBeGreaterThan(1);
});

test('a change of tilt sends the avalanche off again', () => {
  const world = run(new World(presets.avalanche({ count: 60 })), 10);
  world.configure({ gravity: { x: -3 } });
  expect(run(world, 10).measure().centerOfMass.x).toBeLessThan(-8);
});

test('the chart gives a lone heavy sphere’s energy as a mean over time, and the gas’s as it is now', () => {
  expect(presets.brownian().view.speedChart).toBe(true);
  const count = 100;
  const mass = new Float64Array(count).fill(1).fill(12, 0, 1);
  const traits = {
    ...readTraits(
      new World({
        spheres: [...mass].map((mass, at) => ({
          x: (at % 10) - 5,
          y: Math.floor(at / 10) - 5,
          radius: 0.1,
          mass,
        })),
      }),
    ),
  };
  const means = new TimeMeans();
  const look = (time: number, vx: number) => {
    const motion = new Float32Array(count * MOTION_STRIDE).map((_, at) =>
      at % MOTION_STRIDE === 2 ? vx : 0,
    );
    return means.look({ time, traits, count, motion }).map(({ energy }) => energy);
  };
  look(0, 0);
  look(1, 2);
  // 24 J for one second, and 6 J for three.
  expect(look(4, 1)).toEqual([0.5, (24 + 3 * 6) / 4]);
});

test('the conduction chart gives each strip’s kT as a running mean, between the walls’ own', () => {
  const scene = presets.conduction();
  expect(scene.view.temperatureChart).toBe(true);
  const turned = scene.walls.map((wall) => ({ ...wall, x1: wall.y1, y1: wall.x1, x2: wall.y2, y2: wall.x2 }));
  const ends = [
    { place: -9.3, kT: 30 },
    { place: 9.3, kT: 2 },
  ];
  expect([scene.walls, turned].map(heatedEnds)).toEqual([
    { axis: 'x', ends },
    { axis: 'y', ends },
  ]);

  const traits = { mass: [2, 2, 4, 1], fixed: [0, 0, 0, 1] };
  const profile = new TemperatureProfile();
  const look = (time: number, vx: number) => {
    const motion = [-5, 0, vx, 0, -5, 2, 0, vx, 7, 0, 0, 1, 0, 0, 0, 0];
    return profile.look({ time, traits, motion, count: 4 }, 'x', 20, 0);
  };
  const near = (place: number, kT: number) => ({
    place: expect.closeTo(place, 9),
    kT: expect.closeTo(kT, 9),
  });
  expect(look(0, 3)).toEqual([near(-5, 9), near(7, 2)]);
  look(100, 3);
  expect(look(103, 1)[0]).toEqual(near(-5, 1 + 8 / Math.E));
  // A rewind forgets what came later.
  expect(look(50, 2)[0]).toEqual(near(-5, 4));
});
