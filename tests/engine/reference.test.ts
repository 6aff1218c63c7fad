import fc from 'fast-check';
import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { Random } from '../../src/presets/random.ts';
import { expectFields, run } from './helpers.ts';

interface Disc {
  x: number;
  y: number;
  vx: number;
  vy: number;
  radius: number;
  mass: number;
}

const TABLE = { width: 12, height: 9 };

/** The textbook method: try every pair and rail, move everything to the first hit, and repeat. */
function bruteForce(start: Disc[], seconds: number) {
  const discs = start.map((disc) => ({ ...disc }));
  for (let hits = 0, left = seconds; ; hits++) {
    let wait = left;
    let resolve: (() => void) | undefined;
    const offer = (time: number, action: () => void) => {
      if (time < wait) [wait, resolve] = [time, action];
    };
    for (const [index, a] of discs.entries()) {
      offer((Math.sign(a.vx) * (TABLE.width / 2 - a.radius) - a.x) / a.vx, () => (a.vx *= -1));
      offer((Math.sign(a.vy) * (TABLE.height / 2 - a.radius) - a.y) / a.vy, () => (a.vy *= -1));
      for (const b of discs.slice(index + 1)) {
        const [dx, dy, dvx, dvy] = [b.x - a.x, b.y - a.y, b.vx - a.vx, b.vy - a.vy];
        const [A, B, C] = [
          dvx ** 2 + dvy ** 2,
          2 * (dx * dvx + dy * dvy),
          dx ** 2 + dy ** 2 - (a.radius + b.radius) ** 2,
        ];
        if (B >= 0) continue;
        offer((-B - Math.sqrt(B * B - 4 * A * C)) / (2 * A), () => {
          const [nx, ny] = [b.x - a.x, b.y - a.y];
          const share = (2 * (dvx * nx + dvy * ny)) / (nx * nx + ny * ny) / (a.mass + b.mass);
          [a.vx, a.vy] = [a.vx + share * b.mass * nx, a.vy + share * b.mass * ny];
          [b.vx, b.vy] = [b.vx - share * a.mass * nx, b.vy - share * a.mass * ny];
        });
      }
    }
    for (const disc of discs) [disc.x, disc.y] = [disc.x + disc.vx * wait, disc.y + disc.vy * wait];
    if (!resolve) return { discs, hits };
    resolve();
    left -= wait;
  }
}

/** Radii span a factor of 30, so that several levels of the grid are in use. */
function scatter(seed: number, tries: number): Disc[] {
  const random = new Random(seed);
  const discs: Disc[] = [];
  for (let attempt = 0; attempt < tries; attempt++) {
    const radius = [1.5, 0.4, 0.05][attempt < 2 ? 0 : 1 + (attempt % 2)] * random.between(0.8, 1.2);
    const [x, y] = [random.within(TABLE.width / 2 - radius), random.within(TABLE.height / 2 - radius)];
    if (discs.some((other) => Math.hypot(other.x - x, other.y - y) < other.radius + radius)) continue;
    discs.push({ x, y, radius, vx: random.within(4), vy: random.within(4), mass: random.between(0.2, 5) });
  }
  return discs;
}

test('small elastic scenes agree with a brute-force simulation', () => {
  const property = fc.property(fc.nat(), fc.integer({ min: 2, max: 70 }), (seed, tries) => {
    const spheres = scatter(seed, tries);
    // Each hit magnifies rounding, so the two can only be compared for a few hits a sphere.
    const expected = bruteForce(spheres, 1);
    const world = run(new World({ table: TABLE, spheres }), 1);
    const { collisions, railCollisions } = world.measure();
    expect(collisions + railCollisions).toBe(expected.hits);
    for (const [id, disc] of expected.discs.entries()) expectFields(world.get(id), disc, 1e-6);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
