import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { MODES } from '../../src/scene/types.ts';
import { expectFields, expectNear, OPEN_TABLE, run, totals, worstOverlap } from './helpers.ts';
import { standardGas } from './standard-scenes.ts';

function worstDrift(world: World, seconds: number): number {
  const start = totals(world).energy;
  let worst = 0;
  run(world, seconds, (steps) => {
    if (steps % 30 === 0) worst = Math.max(worst, Math.abs(totals(world).energy / start - 1));
  });
  return worst;
}

test('a free sphere follows a parabola, whatever its mass', () => {
  const world = new World({ gravity: { x: 1, y: -4 }, spheres: [{ x: 0, y: 0, vx: 2, vy: 3, mass: 7 }] });
  expectFields(run(world, 2).get(0), { x: 6, y: -2, vx: 4, vy: -5 });
});

const PEGS = [-6, -3, 0, 3, 6].flatMap((x) => [
  { x, y: -3, fixed: true },
  { x: x + 1.5, y: 0, fixed: true },
]);

test.each([
  ['on a rail', { y: -9.81 }, []],
  ['in a corner', { x: -3, y: -5 }, []],
  ['among pegs', { y: -9.81 }, PEGS],
])('an elastic sphere that bounces %s keeps its energy for ten minutes', (_, gravity, pegs) => {
  const world = new World({ gravity, spheres: [{ x: 0.3, y: 4, vx: 0.7 }, ...pegs] });
  expect(worstDrift(world, 600)).toBeLessThan(1e-9);
  expect(world.measure().railCollisions).toBeGreaterThan(100);
});

test.each([1, 2])('300 elastic spheres under tilt keep their energy for a minute (seed %i)', (seed) => {
  const world = new World({ ...standardGas({ count: 300, seed }), gravity: { y: -9.81 } });
  expect(worstDrift(world, 60)).toBeLessThan(1e-9);
  expect(worstOverlap(world)).toBeLessThan(1e-8);
});

test.each(MODES)('a sphere that is %s and lies on the low rail slides along it', (mode) => {
  const world = run(new World({ gravity: { y: -9.81 }, spheres: [{ x: 0, y: -5.5, vx: 1, mode }] }), 5);
  expectFields(world.get(0), { x: 5, vx: 1 });
  expectFields(world.get(0), { y: -5.5 }, 1e-6);
});

test.each([
  [3.5, 0.05, 'elastic'],
  [3.5, 0.05, 'inelastic'],
  [1, 0.3, 'inelastic'],
  [8, 0.1, 'elastic'],
] as const)(
  'a sphere slides off a peg of radius %f from %f rad, and leaves where theory says (%s)',
  (radius, angle, mode) => {
    // It leaves where cos θ is 2/3 of its start, at v² = g·R·cos θ.
    const reach = radius + 0.5;
    const cosine = (2 / 3) * Math.cos(angle);
    const world = new World({
      table: OPEN_TABLE,
      gravity: { y: -9.81 },
      spheres: [
        { x: reach * Math.sin(angle), y: reach * Math.cos(angle), mode },
        { x: 0, y: 0, radius, fixed: true, mode },
      ],
    });
    const before = totals(world).energy;
    run(world, 4, () => expectNear(totals(world).energy, before, 0.002));
    expectNear(world.get(0).vx / (Math.sqrt(9.81 * reach * cosine) * cosine), 1, 1e-3);
  },
);
