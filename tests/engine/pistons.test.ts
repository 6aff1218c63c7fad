import { describe, expect, test } from 'vitest';
import { isAtRest, stoppedHit } from '../../src/engine/readout.ts';
import { World } from '../../src/engine/world.ts';
import type { Scene, SphereInput, WallInput } from '../../src/scene/types.ts';
import {
  books,
  expectFields,
  expectNear,
  expectRefusal,
  overlapDuring,
  rod,
  run,
  totals,
} from './helpers.ts';
import { FIRST_WALL, lattice, SHOT, warmGas } from './scenes.ts';

const G = 9.81;
const TILT = { y: -G };
const PISTON: WallInput = { ...FIRST_WALL, fixed: false, mass: 3 };
const upright = (x: number, fields: Partial<WallInput> = {}): WallInput => ({
  x1: x,
  y1: -6,
  x2: x,
  y2: 6,
  fixed: false,
  ...fields,
});
const lid = (y: number, fields: Partial<WallInput> = {}): WallInput => ({
  x1: -3,
  y1: y,
  x2: 3,
  y2: y,
  fixed: false,
  ...fields,
});

describe('a hit on a piston', () => {
  test('of 3 kg by 1 kg at 2 m/s leaves −1 and 1', () => {
    const world = new World({ spheres: [SHOT], walls: [PISTON] });
    expect(world.stepToCollision(2)).toMatchObject({ a: 0, b: null, wall: 0, impulse: 3 });
    expect(stoppedHit(world).before.map(({ velocity }) => velocity)).toEqual([
      { x: 2, y: 0 },
      { x: 0, y: 0 },
    ]);
    world.step(0.8);
    expectFields(world.get(0), { vx: -1, x: 1.6 });
    expectFields(world.walls()[0], { vx: 1, vy: 0, x1: 3.8, x2: 3.8, y1: -2, impulse: 3 });
    expectFields(world.measure(), { kineticEnergy: 2, wallCollisions: 1 });
    expectFields(world.measure().momentum, { x: 2, y: 0 });
    expectFields(world.measure().railMomentum, { x: 0, y: 0 });
  });

  test('at its round end moves it along its normal alone, and the track takes the rest', () => {
    const world = run(new World({ spheres: [SHOT], walls: [{ ...PISTON, y1: 0.3, y2: 5 }] }), 2);
    // The normal is at 30°, so J = 2·√3 / (1 + cos²30° / 3).
    const impulse = (2 * Math.sqrt(3)) / 1.25;
    expectFields(world.get(0), { vx: 2 - (impulse * Math.sqrt(3)) / 2, vy: -impulse / 2 });
    expectFields(world.walls()[0], { vx: impulse / (2 * Math.sqrt(3)), vy: 0 });
    expectFields(world.measure().railMomentum, { x: 0, y: impulse / 2 });
    expectNear(totals(world).kinetic, 2);
  });

  test('from both sides at once leaves it still', () => {
    const world = run(new World({ spheres: [SHOT, { x: 6, y: 0, vx: -2 }], walls: [PISTON] }), 2);
    expectFields(world.walls()[0], { vx: 0, x1: 3 });
    expect(world.spheres().map(({ vx }) => Math.round(vx * 1e9) / 1e9)).toEqual([-2, 2]);
  });

  test('is found when both would cross the table in one sub-step', () => {
    const walls = [upright(0, { y1: -0.5, y2: 0.5, mass: 1, vx: 600 })];
    const world = new World({ spheres: [{ x: 1.6, y: 0, vx: -900 }], walls });
    expectNear(world.stepToCollision(1)?.time ?? 0, 1 / 1500);
    expectFields(world.get(0), { vx: 600 });
  });

  test('counts pi against a rail', () => {
    const walls = [upright(0, { mass: 1e6, vx: -1 })];
    const { wallCollisions, railCollisions } = run(
      new World({ spheres: [{ x: -5, y: 0 }], walls }),
      30,
    ).measure();
    expect(wallCollisions + railCollisions).toBe(3141);
  });
});

describe('a piston', () => {
  test('keeps only the part of its velocity along its normal, and ignores pegs, walls and friction', () => {
    const world = new World({
      table: { friction: 2 },
      spheres: [{ x: 1, y: 1, fixed: true }],
      walls: [{ x1: -1, y1: 1, x2: 1, y2: -1, fixed: false, vx: 2 }, FIRST_WALL],
    });
    expectFields(run(world, 3).walls()[0], { vx: 1, vy: 1, x1: 2, y1: 4, x2: 4, y2: 2 });
  });

  test('bounces off a magnet that is stuck to a peg', () => {
    const spheres = rod(2, 2).map((sphere, index) => ({ ...sphere, fixed: index === 1 }));
    expectFields(run(new World({ spheres, walls: [upright(0, { vx: 1 })] }), 2).walls()[0], {
      vx: -1,
      x1: 0.8,
    });
  });

  test('stops dead at the edge, is a fixed wall from there, and can be saved', () => {
    const world = run(
      new World({ walls: [upright(8, { vx: 2, mass: 3 })], spheres: [{ x: 0, y: 0, vx: 4 }] }),
      3,
    );
    expectFields(world.walls()[0], { x1: 9.9, vx: 0 });
    expectFields(world.get(0), { vx: -4 });
    expectFields(world.measure(), { railEnergy: 6 });
    expectFields(world.measure().railMomentum, { x: 14, y: 0 });
    const slanted = run(
      new World({ walls: [{ x1: -3, y1: 3, x2: 3, y2: -3, thickness: 0, fixed: false, vx: 7 }] }),
      5,
    );
    expect(isAtRest(slanted)).toBe(true);
    expectFields(new World(slanted.toScene()).walls()[0], { x1: 3, y1: 9, x2: 9, y2: 3, vx: 0 });
  });

  test('falls under tilt by the part along its normal, and leaves a stop that it was thrown against', () => {
    const world = new World({ gravity: { x: 3, y: -G }, walls: [lid(5, { vy: 6 })] });
    const before = books(world);
    const rise = (6 - Math.sqrt(36 - 2 * G * 0.9)) / G;
    run(world, 1);
    // It leaves the stop when the next sub-step begins.
    expectNear(world.walls()[0].vy, -G * (1 - rise), G / 60);
    expect(world.walls()[0].vx).toBe(0);
    expectFields(books(run(world, 2)), before, 1e-8);
    expectFields(world.walls()[0], { y1: -5.9, vy: 0 });
    expect(isAtRest(world)).toBe(true);
    expectFields(books(run(world, 1)), before, 1e-8);
  });

  test('under tilt floats on a gas, whose pressure carries it, with the energy exact', () => {
    const spheres = warmGas(lattice(12, 12, 0.45, 0.45), 0.04, 9).map((sphere) => ({
      ...sphere,
      y: sphere.y - 3,
      mass: 0.1,
    }));
    const world = new World({ table: { width: 6 }, gravity: TILT, spheres, walls: [lid(0.5, { mass: 10 })] });
    const before = books(world);
    run(world, 30);
    expectFields(books(world), before, 1e-7);
    expectNear(world.measure().railEnergy, 0);
    const { impulse, vy } = world.walls()[0];
    expectNear(impulse, 10 * G * 30 + 10 * vy, 1e-6);
  });
});

describe('a piston of 1e9 kg that slowly halves a gas at packing 0.02', () => {
  function halved(scene: Scene) {
    const radius = Math.sqrt((0.02 * 240) / (600 * Math.PI));
    const spheres = warmGas(lattice(30, 20, 0.6, 0.55), radius, 10);
    const world = new World({
      ...scene,
      spheres,
      walls: [upright(10, { mass: 1e9, vx: -0.25, thickness: 0 })],
    });
    run(world, 40);
    expectNear(world.walls()[0].x1, 0, 0.01);
    return {
      world,
      mean: world.spheres().reduce((sum, { vx, vy }) => sum + (vx * vx + vy * vy) / 2, 0) / 600,
    };
  }

  test('raises its energy by a factor of 2.09', () => {
    expectNear(halved({}).mean / 50, 2.09, 0.03 * 2.09);
  });

  test('does the isothermal work against a thermostat', () => {
    const { world, mean } = halved({ thermostat: 50 });
    expectNear(mean, 50);
    // In two dimensions the mean kinetic energy is kT, and the work N·kT·ln(2.09).
    expectNear(world.measure().thermostatEnergy / (600 * 50 * Math.log(2.09)), -1, 0.05);
  });
});

describe('a piston on a heap', () => {
  const heap = (fields: Partial<SphereInput>) =>
    lattice(9, 8, 0.62, 0.62).map(({ x, y }, index) => ({
      x: x + 0.005 * Math.sin(index),
      y: y - 3.4,
      radius: 0.3,
      restitution: 0.2,
      ...fields,
    }));

  test.each([
    ['falls, at 100 kg', 'inelastic', { mass: 100 }, TILT, false],
    ['falls, at 10,000 kg', 'inelastic', { mass: 1e4 }, TILT, false],
    ['is driven, at 1e9 kg', 'inelastic', { mass: 1e9, vy: -2 }, {}, false],
    ['is forced by hand, under tilt', 'inelastic', { fixed: true }, TILT, true],
    ['is forced by hand', 'inelastic', { fixed: true }, {}, true],
    ['is forced by hand onto magnets', 'magnetic', { fixed: true }, TILT, true],
    ['is forced by hand onto elastic spheres', 'elastic', { fixed: true }, TILT, true],
  ] as const)(
    'lets none through, and keeps overlap under a twentieth, when it %s',
    (_, mode, fields, gravity, byHand) => {
      const table = { width: 6, restitution: 0.2 };
      const world = new World({
        table,
        gravity,
        spheres: heap({ mode }),
        walls: [lid(1, { thickness: 0, ...fields })],
      });
      if (byHand) {
        world.grabWall(0);
        world.dragWall(0, 0, -6);
      }
      expect(overlapDuring(world, 4, 2)).toBeLessThan(0.05);
      const { y1 } = world.walls()[0];
      expect(y1).toBeLessThan(0);
      expect(world.spheres().filter(({ y }) => y > y1)).toEqual([]);
    },
  );
});

test('a heavy piston ploughs on through a crowd that can give way', () => {
  const spheres = lattice(15, 12, 0.6, 0.48).map(
    ({ x, y }, index): SphereInput => ({
      x: x + 0.05 * Math.sin(index),
      y,
      radius: 0.2,
      restitution: 0,
      mode: 'inelastic',
    }),
  );
  const walls = [upright(-5, { y1: -3, y2: 3, mass: 1e9, vx: 40 })];
  const world = new World({ table: { width: 200, height: 6, restitution: 0 }, spheres, walls });
  expect(overlapDuring(world, 0.3)).toBeLessThan(0.05);
  expectNear(world.walls()[0].vx, 40, 1e-3);
});

describe('a hand on a piston', () => {
  const cylinder = (wall: Partial<WallInput>, joules = 2) =>
    new World({
      spheres: warmGas(lattice(10, 10, 1, 1), 0.05, Math.sqrt(2 * joules)),
      walls: [upright(8, wall)],
    });

  test('does the work that the gas gains, and a locked one stays where it is let go', () => {
    const world = cylinder({ fixed: true, role: 'piston' });
    const before = books(world);
    world.grabWall(0);
    run(world, 10, (steps) => world.dragWall(0, 8 - steps / 100, 3));
    world.releaseWall(0);
    const { x1 } = world.walls()[0];
    expectNear(x1, 2, 0.05);
    expect(run(world, 2).walls()[0]).toMatchObject({ x1, x2: x1, y1: -6, vx: 0, fixed: true });
    expect(world.measure().handEnergy).toBeGreaterThan(70);
    expectNear(totals(world).kinetic, 200 + world.measure().handEnergy, 1e-8);
    expectFields(books(world), before, 1e-8);
  });

  test('has a limited force: the mass times the table’s length in each second squared', () => {
    const world = new World({ walls: [upright(8, { mass: 5 })] });
    world.grabWall(0);
    world.dragWall(0, -1000, 0);
    expectFields(run(world, 0.1).measure().handMomentum, { x: -5 * 20 * 0.1, y: 0 });
    world.releaseWall(0);
    expectNear(run(world, 1).walls()[0].vx, -2);
  });

  test('does no work while it presses on what does not yield', () => {
    const world = new World({
      table: { restitution: 0 },
      spheres: [{ x: -9.5, y: 0 }],
      walls: [upright(-8.9)],
    });
    world.grabWall(0);
    world.dragWall(0, -10, 0);
    const { handEnergy } = run(world, 1).measure();
    expectNear(run(world, 5).measure().handEnergy, handEnergy, 1e-6);
  });

  test('goes with a clone, and is refused for an arc or before the grab', () => {
    const world = cylinder({});
    world.addWall({ ...FIRST_WALL, bulge: 0.5 });
    expectRefusal(() => world.dragWall(0, 0, 0), 'wall 0 is not held');
    expectRefusal(() => world.grabWall(1), 'wall 1 is curved');
    world.grabWall(0);
    world.dragWall(0, 5, 0);
    const clone = run(world, 0.2).clone();
    expect(run(clone, 1).toScene()).toEqual(run(world, 1).toScene());
  });
});
