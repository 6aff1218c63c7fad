import { describe, expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import type { Scene, SphereInput, WallInput } from '../../src/scene/types.ts';
import { books, expectFields, expectNear, expectRefusal, rod, run, STEP, speed } from './helpers.ts';
import { G, TILT } from './linkages.ts';

const upright = (x: number, temperature: number): WallInput => ({ x1: x, y1: -6, x2: x, y2: 6, temperature });

function gas(count: number, radius: number, more: Partial<SphereInput> = {}): SphereInput[] {
  return Array.from({ length: count }, (_, id) => ({
    x: 0.8 * (id % 20) - 7.6,
    y: (11 * (Math.floor(id / 20) + 0.5)) / Math.ceil(count / 20) - 5.5,
    vx: 2 * Math.sin(7 * id),
    vy: 2 * Math.cos(11 * id),
    radius,
    mass: 1 + (id % 3),
    ...more,
  }));
}

/** The mean kinetic energy in each of so many strips from x = −9 to 9, over some seconds. */
function temperatures(world: World, seconds: number, strips: number): number[] {
  const sums = Array.from({ length: strips }, () => ({ energy: 0, count: 0 }));
  for (let sample = 0; sample < 2 * seconds; sample++) {
    world.step(0.5);
    for (const sphere of world.spheres()) {
      const strip = sums[Math.floor(((sphere.x + 9) / 18) * strips)];
      strip.energy += (sphere.mass * speed(sphere) ** 2) / 2;
      strip.count++;
    }
  }
  return sums.map(({ energy, count }) => energy / count);
}

describe('a gas between heated walls', () => {
  test.each([
    { name: 'smooth', gravity: {} },
    { name: 'rough', gravity: {} },
    { name: 'tilted', gravity: { x: 1 } },
  ])('goes to their kT of 9, and the books balance: $name', ({ name, gravity }) => {
    const walls = [upright(-9, 9), upright(9, 9)].map((wall) => ({
      ...wall,
      contactFriction: +(name === 'rough'),
    }));
    const world = new World({ gravity, walls, spheres: gas(160, 0.12) });
    const before = books(world);
    world.step(100);
    expectNear(temperatures(world, 100, 1)[0], 9, 0.05 * 9);
    expectFields(books(world), before, 1e-6);
    expectFields(world.measure(), { heatEnergy: world.measure().railEnergy }, 1e-6);
  });

  test('at 9 and 3 has a kT that falls steadily from one to the other', () => {
    const world = new World({ walls: [upright(-9, 9), upright(9, 3)], spheres: gas(300, 0.2) });
    world.step(100);
    const profile = temperatures(world, 200, 5);
    for (const [strip, kT] of profile.entries()) expect(kT).toBeLessThan((profile[strip - 1] ?? 9) - 0.3);
    expect(profile[0]).toBeGreaterThan(7.2);
    expect(profile[4]).toBeLessThan(4.4);
    expect(profile[4]).toBeGreaterThan(3);
  });

  test('of dumbbells is heated too, to ¾ kT for each sphere', () => {
    const spheres = Array.from({ length: 16 }, (_, id) => ({
      x: 0.8 * (id % 4) - 1.2,
      y: 0.8 * (id >> 2) - 1.2,
      vx: Math.sin(7 * id),
      vy: Math.cos(11 * id),
      radius: 0.12,
    }));
    const links = spheres.flatMap((_, a) => (a % 2 ? [] : [{ kind: 'rod' as const, a, b: a + 1 }]));
    const walls = [-2, 2].flatMap((side) => [
      upright(side, 4),
      { x1: -2, y1: side, x2: 2, y2: side, temperature: 4 },
    ]);
    const world = new World({ walls, spheres, links });
    world.step(10);
    // The mean of 150 s scatters by about 0.13.
    expectNear(temperatures(world, 150, 1)[0], 3, 0.4);
  });
});

describe('a heated wall', () => {
  const SHUTTLE: Scene = {
    walls: [upright(-0.7, 8), upright(0.7, 8)],
    spheres: [{ x: 0, y: 0, vx: 1, mass: 2 }],
  };

  test('sends a sphere back as one that crosses a plane in a gas at its kT', () => {
    const world = new World(SHUTTLE);
    const [normals, alongs]: number[][] = [[], []];
    while (normals.length < 10_000) {
      if (world.stepToCollision(1e4)?.wall === null) continue;
      normals.push(Math.abs(world.get(0).vx) / 2);
      alongs.push(world.get(0).vy / 2);
    }
    const mean = (values: number[], of: (value: number) => number) =>
      values.reduce((sum, value) => sum + of(value), 0) / values.length;
    // Rayleigh's distribution and Gauss's, in units of √(kT/m). The bounds are four standard errors.
    expectNear(
      mean(normals, (v) => v),
      Math.sqrt(Math.PI / 2),
      0.026,
    );
    expectNear(
      mean(normals, (v) => v * v),
      2,
      0.08,
    );
    expectNear(
      mean(normals, (v) => +(v > 3)),
      Math.exp(-4.5),
      0.0042,
    );
    expectNear(
      mean(alongs, (v) => v),
      0,
      0.04,
    );
    expectNear(
      mean(alongs, (v) => v * v),
      1,
      0.057,
    );
    expectNear(
      mean(alongs, (v) => v ** 4),
      3,
      0.4,
    );
  });

  test('does the same on every run, and however time is cut', () => {
    const [one, other] = [run(new World(SHUTTLE), 5), new World(SHUTTLE)];
    other.step(one.time);
    expectFields(other.get(0), { vx: one.get(0).vx, vy: one.get(0).vy }, 0);
  });

  test.each([1, 60])('lifts %d spheres that lie on it to a mean height of kT ÷ (m·g)', (count) => {
    const spheres = Array.from(
      { length: count },
      (_, id): SphereInput => ({ x: 0.3 * id - 9, y: -14.88, radius: 0.02 }),
    );
    const walls = [{ x1: -10, y1: -15, x2: 10, y2: -15, temperature: G }];
    const world = new World({ table: { height: 32 }, gravity: TILT, walls, spheres });
    const seconds = count === 1 ? 600 : 40;
    let height = 0;
    run(world, 3);
    run(world, seconds, () => {
      height += ((world.measure().centerOfMass.y + 14.88) * STEP) / seconds;
    });
    expectNear(height, 1, 0.15);
  });

  test('boils a heap of grains that would be a bed, and at 0 lets it rest', () => {
    const spheres = gas(100, 0.3, { mode: 'inelastic', mass: 1 });
    const walls = [{ x1: -10, y1: -5.9, x2: 10, y2: -5.9, temperature: 0 }];
    const world = run(new World({ gravity: TILT, table: { restitution: 0.3 }, walls, spheres }), 8);
    expect(world.measure().kineticEnergy).toBeLessThan(0.1);
    world.setWall(0, { temperature: 10 });
    expect(run(world, 1).measure().kineticEnergy).toBeGreaterThan(50);
  });

  test('as a piston takes the recoil, and as an arc keeps its gas in', () => {
    const piston = { ...upright(9, 5), fixed: false, mass: 20 };
    const ring = [1, -1].map((side) => ({
      x1: 5 * side,
      y1: 0,
      x2: -5 * side,
      y2: 0,
      bulge: 1,
      temperature: 5,
    }));
    const spheres = gas(160, 0.12).filter(({ x, y }) => Math.hypot(x, y) < 4.5);
    for (const walls of [[piston, upright(-9, 5)], ring]) {
      const world = new World({ table: { width: 400 }, walls, spheres });
      const before = books(world);
      world.step(40);
      expectFields(books(world), before, 1e-6);
      if (walls === ring) expectNear(temperatures(world, 100, 1)[0], 5, 0.5);
      else expect(world.walls()[0].vx).toBeGreaterThan(1);
    }
  });

  test('is an ordinary wall to a cluster, and once its temperature is cleared', () => {
    const stuck = run(new World({ walls: [upright(5, 100)], spheres: rod(2, 0, { vx: 2 }) }), 3);
    expectFields(stuck.get(0), { vx: -2, vy: 0 });
    const world = new World({ walls: [upright(5, 100)], spheres: [{ x: 0, y: 0, vx: 2 }] });
    world.setWall(0, { temperature: null });
    expectFields(run(world, 3).get(0), { vx: -2, vy: 0 });
    expectRefusal(() => world.setWall(0, { temperature: -1 }), 'walls[0].temperature must be 0 or more');
  });
});
