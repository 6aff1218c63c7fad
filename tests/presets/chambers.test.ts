import { describe, expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { sumOver } from '../../src/scene/vector.ts';
import { books, expectNear, run, totals } from '../engine/helpers.ts';
import { mean } from './helpers.ts';

/** The room behind the piston that a sphere's centre can reach, and the share of it that the spheres cover. */
function roomOf(world: World) {
  const { table, walls, spheres } = world.toScene();
  const { radius } = spheres[0];
  const length = table.width / 2 + walls[0].x1 - walls[0].thickness / 2 - 2 * radius;
  const area = length * (table.height - 2 * radius);
  return { length, area, packing: (world.count * Math.PI * radius ** 2) / area };
}

const kT = (world: World) => mean(world.spheres().map(({ vx, vy }) => (vx * vx + vy * vy) / 2));

/** Takes a held piston steadily by so many metres, in jumps of `stride` as pixels or keys do, and lets it settle. */
function push(world: World, way: number, seconds: number, stride = 1e-9): void {
  const start = world.walls()[0].x1;
  const steps = Math.round(60 * seconds);
  run(world, seconds, (step) =>
    world.dragWall(0, start + stride * Math.round((way * step) / steps / stride), 0),
  );
  run(world, 2);
}

/** Pressure times area, over N·kT, through a minute. */
function compressibility(world: World): number {
  const before = world.walls()[0].impulse;
  const force = (run(world, 60).walls()[0].impulse - before) / 60;
  return (force * roomOf(world).length) / (world.count * kT(world));
}

/** Hard discs have Z = 1 + 2η + 3.128η². With no heat, d ln kT = Z · d ln η. */
const virial = (packing: number) => 1 + 2 * packing + 3.128 * packing ** 2;
const adiabat = (from: number, to: number) =>
  (to / from) * Math.exp(2 * (to - from) + 1.564 * (to ** 2 - from ** 2));

function insulated(options = {}): World {
  const world = new World(presets.piston(options));
  world.configure({ thermostat: null });
  return world;
}

/** Halves the area and takes it back. Gives kT at the half over the adiabat's, and at the end over the first. */
function thereAndBack(world: World, seconds: number, stride?: number) {
  const [first, { length, packing }] = [kT(world), roomOf(world)];
  world.grabWall(0);
  push(world, -length / 2, seconds, stride);
  const half = kT(world) / first / adiabat(packing, roomOf(world).packing);
  expectNear(roomOf(world).length / length, 0.5, 0.02);
  push(world, length / 2, seconds, stride);
  return { half, end: kT(world) / first };
}

describe('the piston with the temperature held', () => {
  test.each([
    [160, 8, 1, 'let go'],
    [160, 8, 40, 'held'],
    [160, 30, 5, 'held'],
    [40, 30, 10, 'let go'],
    [600, 8, 5, 'let go'],
  ])('keeps Boyle’s law for %i spheres at %d m/s, halved in %d s and %s', (count, speed, seconds, hand) => {
    const scene = presets.piston({ count, speed });
    const world = new World(scene);
    const { length, packing } = roomOf(world);
    // A minute of hits leaves 2% to chance.
    expectNear(compressibility(world), virial(packing), 0.05);
    world.grabWall(0);
    push(world, -length / 2, seconds);
    if (hand === 'let go') world.releaseWall(0);
    expectNear(compressibility(run(world, 3)), virial(2 * packing), 0.05);
    expectNear(roomOf(world).length / length, 0.5, 0.01);
    const { handEnergy, thermostatEnergy } = world.measure();
    expectNear(-thermostatEnergy / handEnergy, 1, 1e-3);
    // No push takes less work than the slowest, N·kT·ln 2.
    expect(handEnergy).toBeGreaterThan(0.9 * count * scene.thermostat * Math.LN2);
  });
});

describe('the piston with the temperature free', () => {
  test.each([
    [10, 160, undefined, 0.05, 0.08],
    [40, 160, undefined, 0.03, 0.04],
    [160, 160, undefined, 0.015, 0.015],
    [40, 160, 0.02, 0.03, 0.04],
    [160, 160, 0.02, 0.015, 0.02],
    [40, 20, undefined, 0.08, 0.1],
    [40, 1000, undefined, 0.03, 0.04],
  ])(
    'follows the adiabat in and out, in %d s each way, with %i spheres and strides of %s',
    (seconds, count, stride, ...within) => {
      const world = insulated({ count });
      const before = books(world);
      const { half, end } = thereAndBack(world, seconds, stride);
      expectNear(half, 1, within[0]);
      expectNear(end, 1, within[1]);
      expectNear(books(world).energy / before.energy, 1);
    },
  );

  test('is pushed in stages, and let go between them, to four times the pressure', () => {
    const world = insulated();
    const [first, { length, packing }] = [kT(world), roomOf(world)];
    for (let stage = 0; stage < 4; stage++) {
      world.grabWall(0);
      push(world, -length / 8, 5);
      world.releaseWall(0);
      run(world, 3);
    }
    expectNear(kT(world) / first / adiabat(packing, 2 * packing), 1, 0.05);
    expectNear(compressibility(world), virial(2 * packing), 0.05);
  });

  test.each([20, 160, 1000])('ends warmer for being shoved in and out, with %i spheres', (count) => {
    const world = insulated({ count });
    const first = kT(world);
    const way = roomOf(world).length / 2;
    const start = world.walls()[0].x1;
    world.grabWall(0);
    for (const to of [-way, 0, -way, 0, -way, 0]) {
      world.dragWall(0, start + to, 0);
      run(world, 2.5);
    }
    expectNear(run(world, 3).walls()[0].x1, start, 0.01);
    expect(kT(world) / first).toBeGreaterThan(1.2);
  });

  test.each([
    [20, 8],
    [160, 1],
    [160, 30],
    [1000, 8],
  ])('takes no heat from %i spheres at %d m/s while it is held still', (count, speed) => {
    const world = insulated({ count, speed });
    const first = kT(world);
    world.grabWall(0);
    expectNear(kT(run(world, 30)) / first, 1);
  });

  test('gives way to a gas that is too hot for the hand', () => {
    const world = insulated();
    world.grabWall(0);
    push(world, -6, 2);
    const { x1 } = world.walls()[0];
    world.setVelocities(world.velocities().map((component) => 5 * component));
    const { energy } = books(world);
    expect(run(world, 2).walls()[0].x1).toBeGreaterThan(x1 + 1);
    expectNear(books(world).energy / energy, 1);
  });

  test.each([0.64, 1.5625])('has %d times the pressure at as many times the energy', (factor) => {
    const world = insulated();
    const force = () => -(world.walls()[0].impulse - run(world, 120).walls()[0].impulse);
    const [before, { kinetic }] = [force(), totals(world)];
    world.setVelocities(world.velocities().map((component) => Math.sqrt(factor) * component));
    expectNear(totals(world).kinetic / kinetic, factor);
    expectNear(force() / before / factor, 1, 0.05);
  });
});

test('the gas stays behind the shut gate, and shares itself out like tossed coins once it is open', () => {
  const world = run(new World(presets.diffusion()), 5);
  const counts = () => Object.fromEntries(world.zones().map(({ label, count }) => [label, count]));
  expect(counts()).toEqual({ Left: 300, Right: 0 });
  world.setWall(world.walls().find(({ role }) => role === 'gate').id, { open: true });
  run(world, 45);
  const lefts = Array.from({ length: 60 }, () => run(world, 2) && counts().Left);
  // Of 300 coins, 150 ± √300/2 come up heads. Counts some 10 s apart are independent: a dozen in all.
  const deviation = Math.sqrt(300) / 2;
  expectNear(mean(lefts), 150, (3 * deviation) / Math.sqrt(12));
  expect(Math.max(...lefts.map((left) => Math.abs(left - 150)))).toBeLessThan(4 * deviation);
  expect(counts().Left + counts().Right).toBe(300);
});

test('between a hot wall and a cold one, kT falls as Fourier’s law says, and the slow spheres crowd', () => {
  const world = run(new World(presets.conduction()), 20);
  const strips = Array.from({ length: 6 }, () => ({ count: 0, energy: 0 }));
  run(world, 40, (steps) => {
    for (const { x, vx, vy } of steps % 20 === 0 ? world.spheres() : []) {
      const strip = strips[Math.floor((x + 9) / 3)];
      strip.count++;
      strip.energy += (vx * vx + vy * vy) / 2;
    }
  });
  const temperatures = strips.map(({ count, energy }) => energy / count);
  const [hottest, coldest] = [temperatures[0], temperatures[5]];
  // The gas beside a wall is some way short of the wall's own kT.
  expect(hottest).toSatisfy((kT: number) => kT > 22 && kT < 30);
  expect(coldest).toSatisfy((kT: number) => kT > 2 && kT < 7);
  // Discs conduct in proportion to √kT, times Enskog's factor for the share η that they cover. The same heat
  // crosses every strip, so kT^1.5 falls in proportion to the resistance so far.
  const resistances = strips.map(({ count }) => {
    const η = ((count / 120) * Math.PI * 0.075 ** 2) / 30;
    const χ = (1 - (7 * η) / 16) / (1 - η) ** 2;
    return 1 / (1 / χ + 3 * η + 3.487 * η * η * χ);
  });
  const upTo = (at: number) =>
    sumOver([0, 1, 2, 3, 4].slice(0, at), (each) => resistances[each] + resistances[each + 1]);
  for (const at of [1, 2, 3, 4, 5]) {
    const expected = (hottest ** 1.5 + ((coldest ** 1.5 - hottest ** 1.5) * upTo(at)) / upTo(5)) ** (2 / 3);
    expectNear(temperatures[at], expected, 0.08 * (hottest - coldest));
    expect(temperatures[at]).toBeLessThan(temperatures[at - 1]);
    expect(strips[at].count).toBeGreaterThan(strips[at - 1].count);
  }
});
