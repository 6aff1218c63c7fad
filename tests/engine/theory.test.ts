import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { expectNear, run, speed, totals } from './helpers.ts';
import { standardGas } from './standard-scenes.ts';

const COUNT = 10_000;

/** Enskog's collisions per sphere per second, for unit mass and diameter. */
function collisionRate(packing: number, compressibility: number, kT: number): number {
  const density = (4 * packing) / Math.PI;
  return 2 * density * ((compressibility - 1) / (2 * packing)) * Math.sqrt(Math.PI * kT);
}

// Z = P·A/(N·kT), from Kolafa and Rottner's equation of state for hard discs.
test.each([
  [0.1, 1.23614, 15],
  [0.3, 2.06326, 6],
  [0.5, 4.10636, 4],
])(
  'at packing %f the pressure gives Z = %f, and the collision rate is Enskog’s',
  (packing, published, seconds) => {
    const scene = standardGas({ count: COUNT, packing });
    const side = scene.table.width;
    const world = run(new World(scene), 2);
    const before = world.measure();
    const after = run(world, seconds).measure();
    const kT = after.kineticEnergy / COUNT;
    const pressure = (after.railImpulse - before.railImpulse) / (seconds * 4 * side);
    expectNear((pressure * side * side) / (COUNT * kT) / published, 1, 0.04);
    const rate = (2 * (after.collisions - before.collisions)) / (COUNT * seconds);
    expectNear(rate / collisionRate(packing, published, kT), 1, 0.02);
  },
);

test.each([
  ['one speed for all', (index: number) => ({ vx: 4 * Math.cos(index), vy: 4 * Math.sin(index) })],
  ['nine in ten at rest', (index: number) => ({ vx: index % 10 ? 0 : 12 * (index % 20 ? 1 : -1), vy: 0 })],
])('from %s, the speeds settle into Maxwell’s distribution', (_, velocity) => {
  const { table, spheres } = standardGas({ count: COUNT });
  const world = run(
    new World({ table, spheres: spheres.map((sphere, index) => ({ ...sphere, ...velocity(index) })) }),
    // A start in stripes sets off sound waves, which take this long to die down.
    12,
  );
  const kT = totals(world).energy / COUNT;
  const speeds = world
    .spheres()
    .map((sphere) => speed(sphere))
    .sort((a, b) => a - b);
  const gaps = speeds.map((value, below) =>
    Math.abs(below / COUNT - (1 - Math.exp(-(value ** 2) / (2 * kT)))),
  );
  expect(Math.max(...gaps)).toBeLessThan(0.02);
});

test.each([0.9, 0.95])('a dilute gas with restitution %f cools by Haff’s law', (restitution) => {
  const world = new World(standardGas({ count: COUNT, packing: 0.1, mode: 'inelastic', restitution }));
  const start = totals(world).energy;
  const rate = collisionRate(0.1, 1.23614, start / COUNT);
  for (const seconds of [2, 4, 6, 8]) {
    const left = totals(run(world, 2)).energy / start;
    expectNear(left * (1 + ((1 - restitution ** 2) * rate * seconds) / 4) ** 2, 1, 0.05);
  }
});
