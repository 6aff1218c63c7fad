import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { Random } from '../../src/presets/random.ts';
import { coneSlope } from './heap-shape.ts';
import { expectNear, run } from './helpers.ts';

const SMOOTH = { restitution: 0.2, contactFriction: 0 };
const ROUGH = { restitution: 0.2, contactFriction: 0.5 };

/** 30 × 30 grains above y = `bottom`. Each is somewhere in its square, so that no column can balance. */
function block(bottom: number, material: object) {
  const random = new Random(1);
  return Array.from({ length: 900 }, (_, at) => {
    const radius = random.between(0.35, 0.5);
    const x = (at % 30) - 14.5 + random.within(0.5 - radius);
    return { x, y: bottom + 0.5 + Math.floor(at / 30), radius, ...material };
  });
}

/** A row of touching pegs whose tops are at y = `floor`. */
function pegs(width: number, floor: number, radius: number, material: object) {
  const peg = { y: floor - radius, radius, fixed: true, ...material };
  return Array.from({ length: width / (2 * radius) }, (_, at) => ({
    x: (2 * at + 1) * radius - width / 2,
    ...peg,
  }));
}

const grainsOf = (world: World) => world.spheres().filter(({ fixed }) => !fixed);

test('900 grains collapse onto a floor of pegs, into a heap that friction makes about twice as steep', () => {
  const [width, floor] = [200, -19];
  const [smooth, rough] = [SMOOTH, ROUGH].map((material) => {
    const spheres = [...block(floor, material), ...pegs(width, floor, 0.5, material)];
    const world = new World({ table: { width, height: 40, ...material }, gravity: { y: -9.81 }, spheres });
    return coneSlope(grainsOf(run(world, 9)), floor);
  });
  expect(rough / smooth).toBeGreaterThan(1.5);
  expect(rough / smooth).toBeLessThan(3);
});

const GLASS_FLOOR = -4;

/** The upper bulb of the preset's hourglass, above a floor of pegs, on a cloth with no friction. */
function hourglass(count: number, seed: number): World {
  const { gravity, walls, spheres } = presets.hourglass({ count, seed });
  return new World({
    table: { width: 20, height: 16, ...ROUGH },
    gravity,
    walls: walls.filter(({ y2 }) => y2 > 0),
    spheres: [...spheres, ...pegs(20, GLASS_FLOOR, 0.125, ROUGH)],
  });
}

/** The grains that pass the neck in 2 s, from when the stream reaches it. */
function flowOf(world: World): number {
  const passed = () => grainsOf(world).filter(({ y }) => y < 0).length;
  run(world, 0.5);
  const before = passed();
  run(world, 2);
  return passed() - before;
}

test('an hourglass of rough grains that is filled twice as high has the same flow, and a cone below', () => {
  // One run's flow varies by 5%.
  const seeds = [1, 2, 3, 4, 5, 6];
  const [low, high] = [250, 800].map((count) => seeds.map((seed) => hourglass(count, seed)));
  const fillOf = ([world]: World[]) => Math.max(...grainsOf(world).map(({ y }) => y));
  expectNear(fillOf(high) / fillOf(low), 2, 0.2);
  const totalFlow = (worlds: World[]) => worlds.reduce((sum, world) => sum + flowOf(world), 0);
  expectNear(totalFlow(high) / totalFlow(low), 1, 0.15);
  // Smooth discs come to rest at about 6°.
  expect(coneSlope(grainsOf(run(low[0], 8)), GLASS_FLOOR)).toBeGreaterThan(Math.tan((9 * Math.PI) / 180));
});
