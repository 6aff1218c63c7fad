import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { SPHERE_MATERIALS } from '../../src/scene/materials.ts';
import { coneSlope, surfaceSlope } from '../engine/heap-shape.ts';
import { expectNear, run, speed } from '../engine/helpers.ts';
import { mean, wallGap } from './helpers.ts';

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Runs until the condition holds, for two minutes at most, and returns the seconds that it took. */
function secondsUntil(world: World, isDone: () => boolean): number {
  const start = world.time;
  while (!isDone() && world.time < start + 120) run(world, 0.1);
  expect(isDone()).toBe(true);
  return world.time - start;
}

test('once the marble run has filled, the pocket takes marbles as fast as the sources give them', () => {
  const world = run(new World(presets.marbleRun()), 60);
  const zones = (kind: string) => world.zones().filter((zone) => zone.kind === kind);
  const rate = sum(zones('source').map((source) => source.rate));
  const [before, seconds] = [zones('pocket')[0].count, 180];
  let most = 0;
  run(world, seconds, () => {
    most = Math.max(most, world.count);
  });
  // By Little's law the run holds the rate times the mean stay. A clog would add to that without end.
  expect(most).toBeLessThan(rate * 30);
  expectNear(zones('pocket')[0].count - before, rate * seconds, 0.05 * rate * seconds);
});

test.each([1, 2])('with seed %i, the marbles on the track roll, and take both jumps', (seed) => {
  const world = new World(presets.marbleRun({ seed }));
  const walls = world.walls();
  const [slips, strays] = [[], new Set()];
  run(world, 40, (steps) => {
    for (const marble of steps % 10 === 0 ? world.spheres() : []) {
      // A marble that falls short of the second bowl comes down here, and one short of the first, above here.
      if (marble.x > 1.5 && marble.x < 4 && marble.vy < -2 && wallGap({ walls }, marble) > 0.1) {
        if (marble.y < -5.8 || (marble.y > 0.5 && marble.y < 2)) strays.add(marble.id);
      }
      if (wallGap({ walls }, marble) > 0.001 || speed(marble) < 0.5) continue;
      slips.push(Math.abs((Math.abs(marble.spin) * marble.radius) / speed(marble) - 1));
    }
  });
  // The rest skid, after a landing or a knock.
  expect(slips.filter((slip) => slip < 0.02).length).toBeGreaterThan(0.75 * slips.length);
  expect(strays.size).toBeLessThan(0.1 * world.zones().at(-1).count);
});

const above = (world: World) => world.positions().filter((value, at) => at % 2 === 1 && value > 0).length;
const degrees = (slope: number) => (Math.atan(slope) * 180) / Math.PI;

test('the hourglass runs as fast when it is half empty as when it is full, and leaves a cone', () => {
  const world = new World(presets.hourglass());
  secondsUntil(world, () => above(world) <= 750);
  const [early, late] = [450, 150].map((left) => secondsUntil(world, () => above(world) <= left));
  // Water's flow goes as the root of its depth, so in a funnel it would take a fifth longer.
  expectNear(late / early, 1, 0.12);
  secondsUntil(world, () => above(world) === 0);
  expect(degrees(surfaceSlope(run(world, 3).spheres(), 3.5))).toBeGreaterThan(10);
});

test('the hourglass runs empty, in half the time under four times the forces, and back when turned over', () => {
  const scene = presets.hourglass({ count: 250, seed: 2 });
  const [weak, strong] = [1, 4].map((times) => {
    const table = { ...scene.table, friction: times * scene.table.friction };
    return new World({ ...scene, table, gravity: { y: times * scene.gravity.y } });
  });
  const [slow, fast] = [weak, strong].map((world) => secondsUntil(world, () => above(world) === 0));
  // The only time that lengths and an acceleration can make is √(length/g).
  expectNear(fast / slow, 0.5, 0.05);
  strong.configure({ gravity: { y: -4 * scene.gravity.y } });
  secondsUntil(strong, () => above(strong) === 250);
});

test('in the hourglass the middle of a layer sinks first', () => {
  const world = new World(presets.hourglass({ count: 250 }));
  const layer = world.spheres().filter(({ y }) => y > 2 && y < 3);
  run(world, 3);
  const drop = (grains: typeof layer) => mean(grains.map(({ id, y }) => y - world.get(id).y));
  const [middle, sides] = [
    layer.filter(({ x }) => Math.abs(x) < 0.5),
    layer.filter(({ x }) => Math.abs(x) > 1.5),
  ];
  expect(drop(middle)).toBeGreaterThan(1.2 * drop(sides));
});

test.each([1, 2])('with seed %i, the sandpile stands as a cone, and slumps once it is smooth', (seed) => {
  const world = new World(presets.sandpile({ count: 400, seed }));
  const [hopper, , tray] = world.walls();
  const slope = () => degrees(coneSlope(world.spheres(), tray.y1 + tray.thickness / 2));
  secondsUntil(world, () => world.spheres().every(({ y }) => y < hopper.y1));
  run(world, 5);
  const poured = slope();
  run(world, 3);
  // Smooth discs come to rest at about 6°.
  expect(poured).toBeGreaterThan(10);
  expectNear(slope(), poured, 0.5);
  for (const { id } of world.spheres()) world.set(id, SPHERE_MATERIALS.Smooth);
  run(world, 6);
  expect(slope()).toBeLessThan(0.7 * poured);
});

test("the Galton board's bins fill as the binomial says", () => {
  const totals = new Array(9).fill(0);
  for (const seed of [1, 2]) {
    const world = new World(presets.galton({ seed }));
    const counts = () => world.zones().map(({ count }) => count);
    secondsUntil(world, () => sum(counts()) === world.count);
    counts().forEach((count, bin) => {
      totals[bin] += count;
    });
  }
  // The two bins at each end are pooled, so that each expects at least five.
  const observed = [totals[0] + totals[1], ...totals.slice(2, 7), totals[7] + totals[8]];
  const expected = [1 + 8, 28, 56, 70, 56, 28, 8 + 1].map((ways) => (sum(totals) * ways) / 256);
  const chiSquared = sum(observed.map((count, bin) => (count - expected[bin]) ** 2 / expected[bin]));
  // With six degrees of freedom, chance passes this once in a hundred.
  expect(chiSquared).toBeLessThan(16.81);
});
