import { describe, expect, test } from 'vitest';
import { isAtRest } from '../../src/engine/readout.ts';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { Random } from '../../src/presets/random.ts';
import { validateScene } from '../../src/scene/validate.ts';
import { distance, expectNear, speed } from '../engine/helpers.ts';
import { mean, wallGap } from './helpers.ts';

// The measures are the World Pool-Billiard Association's, for a 9-foot table.
const [HALF_LENGTH, HALF_WIDTH, RADIUS] = [2.54 / 2, 1.27 / 2, 0.05715 / 2];
const scene = validateScene(presets.pool());
const toCushion = (x: number, y: number) => wallGap(scene, { x, y, radius: 0 });
const QUARTERS = [1, -1].flatMap((x) => [1, -1].map((y) => [x, y]));

function settle(world: World): World {
  do world.step(0.25);
  while (!isAtRest(world) && world.time < 12);
  expect(isAtRest(world)).toBe(true);
  return world;
}

/** Rolls the cue ball alone toward a point. */
function roll([x, y]: number[], [toX, toY]: number[], pace: number) {
  const share = pace / Math.hypot(toX - x, toY - y);
  const ball = { ...scene.spheres[0], x, y, vx: (toX - x) * share, vy: (toY - y) * share };
  const world = new World({ ...scene, spheres: [ball] });
  const walls: number[] = [];
  world.onCollision(({ wall }) => walls.push(wall));
  settle(world);
  return { world, walls, pocket: world.zones().find(({ count }) => count > 0) };
}

test('the balls are of regulation size, at rest, and racked for eight-ball on the foot spot', () => {
  const [cue, ...balls] = scene.spheres;
  for (const ball of scene.spheres) expect(ball).toMatchObject({ radius: RADIUS, mass: 0.17, vx: 0, vy: 0 });
  expect(cue).toMatchObject({ label: 'Cue', x: -HALF_LENGTH / 2, y: 0 });
  expect(balls.map(({ label }) => label)).toEqual(Array.from({ length: 15 }, (_, at) => String(at + 1)));
  for (let solid = 0; solid < 7; solid++) expect(balls[solid + 8].color).toBe(balls[solid].color);
  expect(distance(balls[0], { x: HALF_LENGTH / 2, y: 0 })).toBeLessThan(0.001);
  // A triangle of five rows has 3 corners, 9 more on its edges and 3 inside.
  const neighbours = balls.map(
    (ball) => balls.filter((other) => other !== ball && distance(ball, other) < 2 * RADIUS + 0.0013).length,
  );
  expect(neighbours.toSorted().join('')).toBe('222444444444666');
  expect([neighbours[7], Math.abs(balls[7].y) < 0.001]).toEqual([6, true]);
  const backCorners = balls.filter((_, at) => at > 0 && neighbours[at] === 2);
  expect(backCorners.map(({ label }) => Number(label) > 8).sort()).toEqual([false, true]);
  expect(scene.view).toMatchObject({ pool: true, tool: 'aim' });
});

describe.each(QUARTERS)('toward x = %i, y = %i', (sx, sy) => {
  test('the noses bound 2.54 × 1.27 m, and the jaws are cut at 142° and 104° from mouths of 4.5 and 5 inches', () => {
    expectNear(toCushion(sx * 0.6, sy * 0.5), HALF_WIDTH - 0.5);
    expectNear(toCushion(sx * 1.2, sy * 0.3), HALF_LENGTH - 1.2);
    const gap = 0.1143 / Math.SQRT2;
    const jaws = [
      { x: HALF_LENGTH - gap, y: HALF_WIDTH, degrees: 180 - 142 },
      { x: HALF_LENGTH, y: HALF_WIDTH - gap, degrees: 142 - 90 },
      { x: 0.127 / 2, y: HALF_WIDTH, degrees: 104 },
    ];
    for (const { x, y, degrees } of jaws) {
      const angle = (degrees * Math.PI) / 180;
      for (const along of [0.015, 0.03, 0.045]) {
        const face = [sx * (x + along * Math.cos(angle)), sy * (y + along * Math.sin(angle))];
        expect(Math.abs(toCushion(...face))).toBeLessThan(1e-9);
      }
    }
  });

  test.each([1.2, 3, 8])('a ball at %d m/s drops from a straight shot, and along either cushion', (pace) => {
    const corner = [sx * HALF_LENGTH, sy * HALF_WIDTH];
    const [alongSide, alongEnd] = [sy * (HALF_WIDTH - RADIUS), sx * (HALF_LENGTH - RADIUS)];
    const intoCorner = [
      roll([sx * 0.8, sy * (HALF_WIDTH - 0.47)], corner, pace),
      // It passes the side pocket on its way.
      roll([-sx * 0.15, alongSide], [corner[0], alongSide], pace + 0.3),
      roll([alongEnd, 0], [alongEnd, corner[1]], pace),
    ];
    for (const { pocket } of intoCorner) expect([Math.sign(pocket.x), Math.sign(pocket.y)]).toEqual([sx, sy]);
    const { pocket, walls } = roll([sx * 0.2, 0], [0, sy * HALF_WIDTH], pace);
    expect([pocket.x, Math.sign(pocket.y), walls]).toEqual([0, sy, []]);
  });

  test('a shot that catches the point of a jaw rattles out', () => {
    const { world, walls } = roll(
      [sx * 0.8, sy * 0.2],
      [sx * (HALF_LENGTH - 0.105), sy * (HALF_WIDTH - RADIUS)],
      1,
    );
    expect(walls.length).toBeGreaterThan(1);
    expect(world.count).toBe(1);
    expect(roll([sx * 0.06, 0], [sx * 0.06, sy], 1).world.count).toBe(1);
  });
});

test('no shot at a pocket gets behind a cushion, or stops where it cannot be played from', () => {
  const random = new Random(1);
  const tally = { dropped: 0, stayed: 0 };
  for (let shot = 0; shot < 240; shot++) {
    const { x, y } = scene.zones[shot % 6];
    const from = [random.within(1.1), random.within(0.55)];
    const { world } = roll(
      from,
      [x + random.within(0.09), y + random.within(0.09)],
      0.5 * 24 ** random.next(),
    );
    expect(world.measure()).toMatchObject({ railCollisions: 0, approximations: 0 });
    tally[world.count === 0 ? 'dropped' : 'stayed']++;
    for (const ball of world.spheres()) {
      expect(wallGap(scene, ball)).toBeGreaterThan(-1e-9);
      expect([Math.abs(ball.x) < HALF_LENGTH + RADIUS, Math.abs(ball.y) < HALF_WIDTH + RADIUS]).toEqual([
        true,
        true,
      ]);
    }
  }
  expect(Math.min(tally.dropped, tally.stayed)).toBeGreaterThan(40);
});

describe.each([1, 2, 3])('a centred break of the rack with seed %i', (seed) => {
  function strike(pace: number, aside = 0): World {
    const world = new World(presets.pool({ seed }));
    world.set(0, { vx: pace, vy: (pace * aside) / HALF_LENGTH });
    return world;
  }

  test.each([-0.002, 0, 0.002])('sets every ball going, when it is %d m off', (aside) => {
    const world = strike(8, aside);
    world.stepToCollision(1);
    world.step(0.02);
    // Shared out evenly and without loss, the energy would give each ball 1/√15 of the speed, or 0.26.
    for (const ball of world.spheres().slice(1)) expect(speed(ball)).toBeGreaterThan(8 / 9);
  });

  test.each([5, 6, 8, 10])('spreads the balls over the table at %i m/s, and ends within 10 s', (pace) => {
    const world = settle(strike(pace));
    expect(world.time).toBeLessThan(10);
    const balls = world.spheres().filter(({ id }) => id > 0);
    const middle = { x: mean(balls.map(({ x }) => x)), y: mean(balls.map(({ y }) => y)) };
    // Balls strewn evenly over a rectangle lie √((a² + b²)/12) from their middle. In the rack it is 0.13 of that.
    const even = Math.hypot(2 * (HALF_LENGTH - RADIUS), 2 * (HALF_WIDTH - RADIUS)) / Math.sqrt(12);
    expect(Math.sqrt(mean(balls.map((ball) => distance(ball, middle) ** 2)))).toBeGreaterThan(0.75 * even);
  });
});
