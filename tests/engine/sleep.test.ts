import { beforeAll, expect, test } from 'vitest';
import { isAtRest } from '../../src/engine/readout.ts';
import { stepperOf, World } from '../../src/engine/world.ts';
import { expectFields, expectNear, overlapDuring, rod, run, STEP, topSpeed, totals } from './helpers.ts';
import { standardPile } from './standard-scenes.ts';

const COUNT = 200;
const grain = { mode: 'inelastic', restitution: 0.3 } as const;
let asleep: World;

beforeAll(() => {
  const pile = standardPile({ count: COUNT });
  asleep = run(new World({ ...pile, table: { ...pile.table, height: 2 * pile.table.height } }), 25);
});

function sleepers(world: World): number {
  return stepperOf(world).state.sleep.islands.flatMap(({ members }) => members).length;
}

test('a pile at rest falls asleep, and goes on pressing on the rails with its weight', () => {
  const world = asleep.clone();
  expect(isAtRest(world)).toBe(true);
  const before = world.measure();
  const after = run(world, 10).measure();
  expect(topSpeed(world)).toBe(0);
  expectNear(after.railMomentum.y - before.railMomentum.y, -COUNT * 9.81 * 10, 1e-6);
  // The side rails bear a load too.
  expect(after.railImpulse - before.railImpulse).toBeGreaterThan(COUNT * 9.81 * 10);
  expectFields(after.railMomentum, { x: 0, y: -COUNT * 9.81 * world.time }, 1e-6);
});

const lowest = (world: World) => world.spheres().reduce((low, sphere) => (sphere.y < low.y ? sphere : low));

test.each<[string, (world: World) => void]>([
  ['the tilt is reversed', (world) => world.configure({ gravity: { y: 9.81 } })],
  ['the tilt is turned', (world) => world.configure({ gravity: { x: 6 } })],
  ['the table is widened', (world) => world.configure({ table: { width: 40 } })],
  ['the floor is lowered', (world) => world.configure({ table: { height: 45 } })],
  ['a sphere is given a velocity', (world) => world.set(COUNT - 1, { vy: 9 })],
  ['a sphere is given an impulse', (world) => world.applyImpulse(lowest(world).id, { x: 0, y: 200 })],
  ['all are given velocities', (world) => world.setVelocities(world.velocities().fill(3))],
  ['a sphere grows', (world) => world.set(lowest(world).id, { radius: 1.5 })],
  [
    'a sphere is pulled out',
    (world) => {
      // One at the bottom can be wedged too tightly for a hand.
      world.grab(COUNT - 40);
      world.drag(COUNT - 40, 0, 10);
    },
  ],
  [
    'the bottom is taken away',
    (world) => {
      const floor = lowest(world).y;
      for (const { id, y } of world.spheres()) if (y < floor + 1) world.remove(id);
    },
  ],
])('it wakes when %s', (_, edit) => {
  const world = asleep.clone();
  edit(world);
  const before = world.spheres();
  run(world, 0.5);
  expect(sleepers(world)).toBe(0);
  const moves = before.map(({ id, x, y }) => Math.hypot(world.get(id).x - x, world.get(id).y - y));
  expect(Math.max(...moves)).toBeGreaterThan(0.3);
  expect(overlapDuring(world, 0.5, 5)).toBeLessThan(0.05);
});

test('with the floor gone, all of it falls freely', () => {
  const world = asleep.clone();
  const before = totals(world);
  world.configure({ table: { height: 200 } });
  expectNear(totals(run(world, 0.5)).py - before.py, -COUNT * 9.81 * 0.5, 1e-6);
});

test('a sphere that flies by leaves it asleep, and its hit wakes all of it', () => {
  const world = asleep.clone();
  const id = world.add({ x: 0, y: -6, vy: 15, mass: 30, ...grain });
  run(world, 2);
  expect(sleepers(world)).toBe(COUNT);
  const hit = world.stepToCollision(3);
  expect(hit?.b).toBe(id);
  expect(sleepers(world)).toBe(0);
  expect(overlapDuring(world, 2, 5)).toBeLessThan(0.05);
  const { momentum, railMomentum } = world.measure();
  const pulled = -9.81 * (COUNT * world.time + 30 * (world.time - asleep.time));
  // A stop in mid sub-step leaves a sliver of the resting spheres' kick unanswered.
  expectNear((momentum.y + railMomentum.y) / (pulled + 30 * 15), 1, 1e-4);
});

test('a blow on a sleeping sphere follows the impulse law, and spares one that lies apart', () => {
  const spheres = [-8, 0].map((x) => ({ x, y: -5.5 }));
  const world = run(
    new World({ gravity: { y: -9.81 }, spheres: [...spheres, { x: 9, y: -5.5, vx: -2 }] }),
    3,
  );
  expect(sleepers(world)).toBe(2);
  run(world, 1.25);
  expect(sleepers(world)).toBe(1);
  expectFields(world.get(1), { x: -0.5, vx: -2 });
  expectFields(world.get(2), { x: 1, vx: 0 });
});

test('a cluster sleeps, and wakes as a body', () => {
  const world = new World({
    gravity: { y: -9.81 },
    spheres: [...rod(3, -1, { y: -5.5 }), { x: 8, y: -5.5, vx: -2 }],
  });
  expect(sleepers(run(world, 2))).toBe(3);
  for (const id of [0, 1, 2]) expectNear(run(world, id === 0 ? 2 : 0).get(id).vx, -1);
});

test('a slow slide is not put to sleep', () => {
  const gliding = new World({ gravity: { y: -9.81 }, spheres: [{ x: 0, y: -5.5, vx: 1e-6 }] });
  expectNear(run(gliding, 20).get(0).x, 2e-5, 1e-12);
  const leaning = new World({ gravity: { x: 1e-6, y: -9.81 }, spheres: [{ x: 0, y: -5.5 }] });
  expectNear(run(leaning, 20).get(0).x, 2e-4, 1e-12);
});

test('a clone of a sleeping world wakes bit for bit like it', () => {
  const [one, other] = [asleep.clone(), asleep.clone()];
  one.step(STEP);
  const copy = one.clone();
  other.step(STEP);
  for (const world of [other, copy]) world.applyImpulse(3, { x: 50, y: 20 });
  expect(run(copy, 1).toScene()).toEqual(run(other, 1).toScene());
});
