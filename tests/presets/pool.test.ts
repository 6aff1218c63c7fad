import { describe, expect, test } from 'vitest';
import { shoot } from '../../src/document/commands/motion.ts';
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

describe('spin, from the ordinary laws', () => {
  const [SLIDING, ROLLING, BOUNCE] = [0.2 * 9.8, 0.01 * 9.8, 0.96];

  function strike(speed: number, tip, others = [{ x: -0.3, y: 0 }], from = { x: -0.6, y: 0 }) {
    const balls = [from, ...others].map((place, at) => ({ ...scene.spheres[at], ...place }));
    const world = new World({ ...scene, spheres: balls });
    shoot(world, { type: 'shoot', id: 0, velocity: { x: speed, y: 0 }, tip });
    return world;
  }

  /** How far the cue ball goes on after a straight hit at 2 m/s from 0.3 m, worked out phase by phase. */
  function runAfterHit(height: number) {
    const spin = 2.5 * height * 2;
    const way = Math.sign(2 - spin);
    const speed = Math.sqrt(4 - 2 * way * SLIDING * (0.3 - 2 * RADIUS));
    const untilRolling = Math.abs(2 - spin) / (3.5 * SLIDING);
    const rolls = Math.abs(2 - speed) / SLIDING > untilRolling;
    const rolling = (5 * 2 + 2 * spin) / 7;
    const [before, turning] = rolls ? [rolling, rolling] : [speed, spin + 2.5 * (2 - speed)];
    // The balls rub each other's equators by 0.05 of the blow.
    const kept = turning - Math.sign(turning) * 2.5 * 0.05 * before * ((1 + BOUNCE) / 2);
    const after = (before * (1 - BOUNCE)) / 2;
    const final = (5 * after + 2 * kept) / 7;
    const slid = ((after + final) / 2) * (Math.abs(kept - after) / (3.5 * SLIDING));
    return slid + (final * Math.abs(final)) / (2 * ROLLING);
  }

  test.each([
    ['high, follows over 0.3 m', 0.3, 0.3],
    ['at its highest, follows', 0.5, 0.3],
    ['low, draws back over 0.15 m', -0.4, -0.15],
    ['at its lowest, draws back', -0.5, -0.15],
  ])('a straight shot at 2 m/s from 0.3 m, struck %s', (_, height, least) => {
    // With no cushions, so that nothing comes back at the cue ball.
    const balls = [0, 0.3].map((x, at) => ({ ...scene.spheres[at], x, y: 0 }));
    const world = new World({ table: { ...scene.table, width: 100 }, spheres: balls });
    shoot(world, { type: 'shoot', id: 0, velocity: { x: 2, y: 0 }, tip: { side: 0, height } });
    world.step(10);
    const run = world.get(0).x - (0.3 - 2 * RADIUS);
    expect(run / least).toBeGreaterThan(1);
    expect(run / runAfterHit(height)).toBeCloseTo(1, 1);
  });

  test('a stunned cue ball leaves a cut at about right angles, and the object ball is thrown', () => {
    // A half-ball hit from close by, on which the line of centres is at 30°.
    const world = strike(4, { side: 0, height: 0 }, [{ x: -0.6 + 2 * RADIUS, y: RADIUS }]);
    world.stepToCollision(1);
    const [cue, ball] = world.spheres().map(({ vx, vy }) => (Math.atan2(vy, vx) * 180) / Math.PI);
    // The surfaces slip throughout, so friction turns the ball by arctan μ.
    expect(30 - ball).toBeCloseTo((Math.atan(0.05) * 180) / Math.PI, 1);
    expect(Math.abs(ball - cue - 90)).toBeLessThan(6);
  });

  test.each([0.3, -0.3])('side of %f turns the cue ball that way off a cushion', (side) => {
    const world = strike(2, { side, height: 0 }, [], { x: HALF_LENGTH - RADIUS - 0.001, y: 0 });
    world.stepToCollision(1);
    // The cushion stops the slip of r·ω = 2.5·side·v, and 2/7 of that becomes speed. The player's right is −y.
    expect(world.get(0).vy).toBeCloseTo((-2 / 7) * 2.5 * side * 2, 2);
  });
});

test.each([1, 2, 3, 4, 5, 6])('eight-ball’s rack with seed %i is a lawful one of its own', (seed) => {
  const balls = presets.eightBall({ seed }).spheres.slice(1);
  const byRow = balls
    .toSorted((a, b) => Math.round(20 * (a.x - b.x)) || a.y - b.y)
    .map(({ label }) => Number(label));
  expect([byRow[4], byRow[10] > 8 !== byRow[14] > 8]).toEqual([8, true]);
  expect(balls.map(({ x }) => x.toFixed(2))).not.toEqual(
    presets
      .eightBall({ seed: 7 })
      .spheres.slice(1)
      .map(({ x }) => x.toFixed(2)),
  );
});
