import { describe, expect, test } from 'vitest';
import { stepperOf, World } from '../../src/engine/world.ts';
import type { Scene, Vector } from '../../src/scene/types.ts';
import { expectNear, hasBed, run, STEP, topSpeed, totals, worstOverlap } from './helpers.ts';
import { lattice } from './scenes.ts';
import { standardPile } from './standard-scenes.ts';

const GRAVITY = { y: -9.81 };

test('a piston of 100 kg comes to rest on 60 grains of 0.1 g, and energy never rises', () => {
  const world = new World({
    table: { width: 8, height: 12 },
    gravity: GRAVITY,
    walls: [{ x1: -4, y1: 2, x2: 4, y2: 2, fixed: false, mass: 100 }],
    spheres: lattice(12, 5, 0.64, 0.55).map(({ x, y }, index) => ({
      x: x + 0.03 * Math.sin(7 * index),
      y: y - 4.5,
      radius: 0.25,
      mass: 1e-4,
      mode: 'inelastic',
      restitution: 0.3,
    })),
  });
  let last = totals(world).energy;
  let rise = 0;
  run(world, 2.5, () => {
    const { energy } = totals(world);
    rise = Math.max(rise, energy - last);
    last = energy;
  });
  // The fall frees 5,600 J.
  expect(rise).toBeLessThan(0.01);
  expect(topSpeed(world)).toBeLessThan(0.01);
  expect(worstOverlap(world)).toBeLessThan(0.05);
  const [piston] = world.walls();
  expect(Math.abs(piston.vy)).toBeLessThan(1e-3);
  expect(world.spheres().every(({ y }) => y < piston.y1)).toBe(true);
});

/** Touching spheres of diameter 1 in rows of 20 and 19, on the bottom rail of a table 20 by 20. */
function closePacked(count: number): Vector[] {
  return Array.from({ length: count }, (_, index) => {
    const inPair = index % 39;
    const row = 2 * Math.floor(index / 39) + (inPair < 20 ? 0 : 1);
    return { x: inPair < 20 ? inPair - 9.5 : inPair - 29, y: row * Math.sqrt(0.75) - 9.5 };
  });
}

test.each([
  { x: 0.3, vx: 0, vy: -10 },
  { x: -6, vx: 6, vy: -8 },
])(
  '150 elastic spheres at rest lose under 15 J in 10 s to one thrown in as %j, and count any loss',
  (shot) => {
    const table = { width: 20, height: 20 };
    const world = run(new World({ table, gravity: GRAVITY, spheres: closePacked(150) }), 2);
    expect(topSpeed(world)).toBeLessThan(1e-6);
    world.add({ ...shot, y: -1.5 });
    const { energy } = totals(world);
    const { approximations } = world.measure();
    const lost = energy - totals(run(world, 10)).energy;
    expect(lost).toBeGreaterThan(-0.01);
    expect(lost).toBeLessThan(world.measure().approximations > approximations ? 15 : 1e-6);
  },
);

describe('across a heap of 150 with room above', () => {
  const pile = standardPile({ count: 150 });
  const table = { ...pile.table, height: 2 * pile.table.height };
  const floor = -table.height / 2;
  const spheres = pile.spheres.map((sphere) => ({ ...sphere, y: sphere.y + floor / 2 }));
  const heap = run(new World({ ...pile, table, spheres }), 8);
  const across = (left: number, right: number, thickness: number) => ({
    x1: -table.width / 2,
    y1: floor + left,
    x2: table.width / 2,
    y2: floor + right,
    thickness,
  });

  function expectRoomMade(world: World): void {
    expect(worstOverlap(world)).toBeGreaterThan(0.5);
    expect(worstOverlap(run(world, 5))).toBeLessThan(0.05);
    expect(world.count).toBe(150);
  }

  test.each([
    [2.5, 2.5, 0.2],
    [4.2, 4.2, 0],
    [5.3, 6.3, 0.2],
    [0.9, 0.9, 0.6],
    [4, 2, 1.5],
  ])(
    'a wall is laid from %d to %d m up, %d thick, and the overlap is gone in 5 s',
    (left, right, thickness) => {
      const world = heap.clone();
      world.addWall(across(left, right, thickness));
      expectRoomMade(world);
    },
  );

  test.each([2.9, 4.7])('a gate is shut %d m up, and the overlap is gone in 5 s', (height) => {
    const world = heap.clone();
    const gate = world.addWall({ ...across(height, height, 0.2), open: true });
    run(world, 0.5).setWall(gate, { open: false });
    expectRoomMade(world);
  });
});

test('a far peg of radius 0.001 adds little to the work on a pile of 2,000', () => {
  const workOn = (scene: Scene): number => {
    const world = new World(scene);
    const stepper = stepperOf(world);
    stepper.mostWork = 1e12;
    let work = 0;
    run(world, 2, () => {
      work += stepper.mostWork - stepper.stop.workLeft;
    });
    expect(hasBed(world)).toBe(true);
    return work;
  };
  const pile = standardPile({ count: 2000 });
  const speck = { x: 0, y: pile.table.height / 2 - 1, radius: 0.001, fixed: true };
  expect(workOn({ ...pile, spheres: [...pile.spheres, speck] }) / workOn(pile)).toBeLessThan(1.5);
});

test('the velocities in a churning pile add up to the distance that it sinks', () => {
  const world = run(new World(standardPile({ count: 2000 })), 1.5);
  const meanOfY = (pairs: Float64Array) =>
    pairs.reduce((sum, value, at) => sum + (at % 2) * value, 0) / world.count;
  const start = meanOfY(world.positions());
  let last = meanOfY(world.velocities());
  let travel = 0;
  run(world, 2, () => {
    expect(hasBed(world)).toBe(true);
    const present = meanOfY(world.velocities());
    travel += (STEP * (last + present)) / 2;
    last = present;
  });
  const sunk = meanOfY(world.positions()) - start;
  expect(sunk).toBeLessThan(-1);
  // Velocities that were half a step of gravity too fast would be off by 0.16 m.
  expectNear(travel, sunk, 0.016);
});
