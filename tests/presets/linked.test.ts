import { describe, expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { direction } from '../../src/presets/layout.ts';
import { validateScene } from '../../src/scene/validate.ts';
import { minus, ZERO } from '../../src/scene/vector.ts';
import { clusters, distance, expectFields, expectNear, run } from '../engine/helpers.ts';
import { G, periodOf, worstStretch } from '../engine/linkages.ts';
import { wallGap } from './helpers.ts';

/** Runs the world, and returns the most by which each sphere has been above a level. */
function rises(world: World, seconds: number, level: number): number[] {
  const tops = world.spheres().map(() => -Infinity);
  run(world, seconds, () => {
    for (const { id, y } of world.spheres()) tops[id] = Math.max(tops[id], y - level);
  });
  return tops;
}

test('a direction is its angle’s cosine and sine', () => {
  for (let degrees = -360; degrees <= 360; degrees += 7.5) {
    const angle = (degrees * Math.PI) / 180;
    expectFields(direction(degrees), { x: Math.cos(angle), y: Math.sin(angle) }, 1e-13);
  }
});

describe('the cradle on strings', () => {
  const [LENGTH, REST] = [4.5, -2];

  test.each([2, 5, 8])('of %i sends only the far sphere out, as high as the first began', (count) => {
    const world = new World(presets.cradleOnStrings({ count }));
    const height = LENGTH * (1 - Math.cos((50 * Math.PI) / 180));
    expectNear(world.get(0).y - REST, height);
    for (const _swing of [1, 2, 3]) {
      const [, ...others] = rises(world, 4.5, REST);
      expectNear(others.pop(), height, 0.002 * height);
      for (const rise of others) expectNear(rise, 0, 1e-4);
    }
  });

  test('does the same for a sphere that the hand has caught and pulled back', () => {
    const world = run(new World(presets.cradleOnStrings()), 0.5);
    world.grab(0);
    world.drag(0, -4.7, -1.1);
    run(world, 2).release(0, ZERO);
    expectNear(rises(world, 2.5, REST)[4], LENGTH - 3.6, 0.01);
  });
});

test.each([
  { speed: 30, minMass: 0.2, maxMass: 1.8 },
  { speed: 4, minMass: 0.2, maxMass: 1.8 },
  { speed: 40, minMass: 0.2, maxMass: 1.8 },
  { speed: 30, minMass: 0.2, maxMass: 3.8 },
  { speed: 300, minMass: 0.01, maxMass: 1 },
])('the ballistic pendulum’s rise gives the bullet’s speed: %o', (options) => {
  const world = new World(presets.ballisticPendulum(options));
  const { id } = world.spheres().find(({ label }) => label === 'Block');
  const ratio = (options.minMass + options.maxMass) / options.minMass;
  // Any swing will do.
  for (const _swing of [1, 2]) {
    const rise = rises(world, 3, 0)[id];
    expectNear(ratio * Math.sqrt(2 * G * rise), options.speed, 0.002 * options.speed);
  }
  expect(clusters(world)[0]).toHaveLength(12);
  expectFields(world.measure(), { wallCollisions: 0, railCollisions: 0 });
});

describe('the double pendulums', () => {
  /** Each one's lower sphere, from its post. */
  const tips = (world: World) =>
    world.links().flatMap(({ a, b, x, y }) => (b === undefined ? minus(world.get(a + 1), { x, y }) : []));
  const gaps = (world: World) =>
    tips(world).flatMap((tip, at, all) => all.slice(0, at).map((other) => distance(tip, other)));

  test('follow Lagrange’s equations', () => {
    const world = new World(presets.doublePendulum());
    const [post, upper, lower] = [world.links()[0], world.get(0), world.get(1)];
    const { length } = post;
    const angle = (from, to) => Math.atan2(to.x - from.x, from.y - to.y);
    // For equal arms and masses, in the angles from straight down and their rates.
    const rates = ([one, two, oneRate, twoRate]: number[]) => {
      const [sin, cos] = [Math.sin(one - two), Math.cos(one - two)];
      const first = -(twoRate ** 2) * sin - (2 * G * Math.sin(one)) / length;
      const second = oneRate ** 2 * sin - (G * Math.sin(two)) / length;
      return [
        oneRate,
        twoRate,
        (first - cos * second) / (2 - cos ** 2),
        (2 * second - cos * first) / (2 - cos ** 2),
      ];
    };
    const moved = (from: number[], by: number[], time: number) =>
      from.map((each, at) => each + by[at] * time);
    let state = [angle(post, upper), angle(upper, lower), 0, 0];
    for (let step = 0; step < 20_000; step++)
      state = moved(state, rates(moved(state, rates(state), 5e-5)), 1e-4);
    const [one, two] = state;
    const tip = { x: length * (Math.sin(one) + Math.sin(two)), y: -length * (Math.cos(one) + Math.cos(two)) };
    expectFields(tips(run(world, 2))[0], tip, 0.01 * length);
  });

  test.each([1, 2])('swing as one and then all part, without a hit (seed %i)', (seed) => {
    const world = new World(presets.doublePendulum({ seed }));
    expectNear(Math.min(...gaps(world)), (distance(tips(world)[0], ZERO) * Math.PI) / 180_000);
    run(world, 2, () => expect(Math.max(...gaps(world))).toBeLessThan(0.05));
    // A gap that grew only in step with time would be a few millimetres by the end.
    let parted = 0;
    run(world, 18, () => {
      parted = Math.max(parted, Math.min(...gaps(world)));
    });
    expect(parted).toBeGreaterThan(0.5);
    expectFields(world.measure(), { collisions: 0, railCollisions: 0 });
  });
});

describe('the springs', () => {
  const periodFor = (mass: number) => 2 * Math.PI * Math.sqrt(mass / 25);

  test.each([
    [0, 4],
    [5, 2.25],
    [15, 1],
  ])('give sphere %i, of %d kg, the period 2π·√(m/k)', (id, mass) => {
    const world = new World(presets.springs());
    expectFields(world.get(id), { mass });
    expectNear(periodOf(world, 8, () => world.get(id).vy) / periodFor(mass), 1, 1e-3);
  });

  test.each([7, 16])('split %i spheres into two strands, and bring them back into line', (count) => {
    const world = new World(presets.springs({ count }));
    const [rest, pull] = [-2, 1.8];
    // Each sphere makes one more bounce in this time than the one before it.
    const cycle = (count - 1) * periodFor(4);
    for (const half of [1, 2]) {
      run(world, (half * cycle) / 2 - world.time);
      for (const { id, y } of world.spheres())
        expectNear(y, rest - pull * (-1) ** (half * (count - 1 + id)), 0.02 * pull);
    }
    expectFields(world.measure(), { collisions: 0, railCollisions: 0 });
  });
});

describe('the mill', () => {
  test('leaves more than a marble between its scoops and its run, which has no hollow', () => {
    const scene = validateScene(presets.mill());
    const beads = scene.spheres.filter(({ mode }) => mode === 'magnetic');
    const reach = Math.min(...beads.map((bead) => distance(bead, ZERO) - bead.radius));
    for (let degrees = 0; degrees < 360; degrees++) {
      const { x, y } = direction(degrees);
      const tip = { ...beads[0], x: reach * x, y: reach * y, radius: 0 };
      expect(wallGap(scene, tip)).toBeGreaterThan(2 * scene.spheres[0].radius);
    }
    for (const { x1, y1, x2, y2, bulge } of scene.walls) {
      // An arc ends on a heading that is turned from its chord's by 2·atan(bulge).
      expect(Math.sin(Math.atan2(y2 - y1, x2 - x1) + 2 * Math.atan(bulge))).toBeLessThan(0);
    }
  });

  test('turns once round, keeps every marble going, and lifts them by its motor’s work', () => {
    const world = new World(presets.mill());
    const marbles = world.spheres().filter(({ mode }) => mode !== 'magnetic');
    const heights = marbles.map((): number[] => []);
    const low = new Set<number>();
    let lifts = 0;
    run(world, 30, (steps) => {
      for (const { id } of steps % 10 === 0 ? marbles : []) {
        const marble = world.get(id);
        expect(distance(marble, ZERO)).toBeLessThan(6.5);
        heights[id].push(marble.y);
        if (marble.y < -3) low.add(id);
        if (marble.y > 3 && low.delete(id)) lifts++;
      }
    });
    expectFields(
      world.get(marbles.length),
      { x: 6.5 * Math.cos(0.25 * 30), y: 6.5 * Math.sin(0.25 * 30) },
      0.1,
    );
    for (const each of heights) expect(Math.max(...each) - Math.min(...each)).toBeGreaterThan(4);
    // Twelve scoops have gone up, and each lift is of 1 kg by over 6 m against a tilt of 4 m/s².
    expect(lifts).toBeGreaterThan(12);
    expect(world.measure().motorEnergy).toBeGreaterThan(lifts * 6 * 4);
    expect(clusters(world).map(({ length }) => length)).toEqual([144]);
    expect(worstStretch(world)).toBeLessThan(1e-3);
  });
});
