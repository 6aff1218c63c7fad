import fc from 'fast-check';
import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { Random } from '../../src/presets/random.ts';
import type { Mode } from '../../src/scene/types.ts';
import { type Ball, bruteForce, type PlainScene, type StraightWall } from './brute-force.ts';
import { expectFields, run } from './helpers.ts';
import { gapToWall } from './wall-geometry.ts';

const TABLE = { width: 12, height: 9, restitution: 1, contactFriction: 0, slidingFriction: 0 };
const SMOOTH = {
  restitution: 1,
  contactFriction: 0,
  inertia: 0.4,
  spin: 0,
  spinX: 0,
  spinY: 0,
  fixed: false,
};

/** Radii span a factor of 30, so that several levels of the grid are in use. */
function scatter(random: Random, tries: number): Ball[] {
  const balls: Ball[] = [];
  for (let attempt = 0; attempt < tries; attempt++) {
    const radius = [1.5, 0.4, 0.05][attempt < 2 ? 0 : 1 + (attempt % 2)] * random.between(0.8, 1.2);
    const [x, y] = [random.within(TABLE.width / 2 - radius), random.within(TABLE.height / 2 - radius)];
    if (balls.some((other) => Math.hypot(other.x - x, other.y - y) < other.radius + radius)) continue;
    const [vx, vy] = [random.within(4), random.within(4)];
    balls.push({ ...SMOOTH, x, y, radius, vx, vy, mass: random.between(0.2, 5) });
  }
  return balls;
}

/** Spinning balls, pegs and a wall. A fifth of the surfaces are smooth, and the rest both grip and slide. */
function roughScene(random: Random, tries: number, slidingFriction: number): PlainScene {
  const surface = () => ({
    restitution: random.between(0.7, 1),
    contactFriction: Math.max(0, random.between(-0.2, 0.8)),
  });
  const [x1, y1, x2, y2] = Array.from({ length: 4 }, () => random.within(4));
  const wall: StraightWall = { x1, y1, x2, y2, thickness: random.between(0, 0.6), ...surface() };
  const spheres = scatter(random, tries)
    .filter((ball) => gapToWall(wall, ball) > ball.radius)
    .map((ball, index): Ball => {
      if (index % 7 === 6) return { ...ball, ...surface(), vx: 0, vy: 0, fixed: true };
      const [spin, spinX, spinY] = Array.from({ length: 3 }, () => random.within(4 / ball.radius));
      return { ...ball, ...surface(), inertia: random.between(0.05, 1), spin, spinX, spinY };
    });
  return { table: { ...TABLE, ...surface(), slidingFriction }, spheres, walls: [wall] };
}

function expectAgreement(
  mode: Mode,
  numRuns: number,
  makeScene: (random: Random, tries: number) => PlainScene,
) {
  const property = fc.property(fc.nat(), fc.integer({ min: 2, max: 70 }), (seed, tries) => {
    const scene = makeScene(new Random(seed), tries);
    // Each hit magnifies rounding, so the two can only be compared for a few hits a sphere.
    const expected = bruteForce(scene, 1);
    const world = new World({ ...scene, spheres: scene.spheres.map((ball) => ({ ...ball, mode })) });
    const { collisions, railCollisions, wallCollisions } = run(world, 1).measure();
    expect(collisions + railCollisions + wallCollisions).toBe(expected.hits);
    for (const [id, ball] of expected.balls.entries()) expectFields(world.get(id), ball, 1e-6);
  });
  fc.assert(property, { seed: 1, numRuns, endOnFailure: true });
}

test('small elastic scenes agree with a brute-force simulation', () => {
  expectAgreement('elastic', 200, (random, tries) => ({
    table: TABLE,
    spheres: scatter(random, tries),
    walls: [],
  }));
});

test('so do rough scenes with spin, pegs and a wall', () => {
  expectAgreement('inelastic', 60, (random, tries) => roughScene(random, tries, 0));
});

test('so do rough scenes on a cloth with hold, where hits change the spin about level axes', () => {
  expectAgreement('inelastic', 60, (random, tries) => roughScene(random, tries, 1e-15));
});
