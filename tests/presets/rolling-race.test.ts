import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { BODIES } from '../../src/scene/materials.ts';
import { expectNear, run, STEP, totals } from '../engine/helpers.ts';

const lesson = readFileSync(new URL('../../docs/lessons.md', import.meta.url), 'utf8').replace(/\s+/g, ' ');

/** The course as the lesson gives it. */
const [TILT, SINE, LENGTH] = [4, 0.25, 12.5];
const COSINE = Math.sqrt(1 - SINE ** 2);
/** Each racer's I ÷ (m·r²), as far as it turns. */
const INERTIAS = { Slider: 0, Ball: 2 / 5, Shell: 2 / 3, Ring: 1 };

const accelerationOf = (inertia: number) => (TILT * SINE) / (1 + inertia);
const timeAt = (acceleration: number) => Math.sqrt((2 * LENGTH) / acceleration);
const rollingTime = (inertia: number) => timeAt(accelerationOf(inertia));

/** Runs the race, and checks when each racer's centre crosses the tape. */
function expectTimes(world: World, expected: number[]): void {
  const tape = world.walls().find(({ open }) => open).x1;
  const times: number[] = [];
  run(world, 8, () => {
    for (const { id, x, vx } of world.spheres()) if (x >= tape) times[id] ??= world.time - (x - tape) / vx;
  });
  for (const [id, time] of expected.entries()) expectNear(times[id], time, STEP / 2);
}

test.each([
  {},
  { seed: 2 },
  { seed: 3, minRadius: 0.05, minMass: 0.001, maxMass: 1000 },
  { seed: 4, minRadius: 10, maxRadius: 40 },
])('with the options %j, each racer takes the time that its inertia gives', (options) => {
  const world = new World(presets.rollingRace(options));
  expect(world.spheres().map(({ label }) => label)).toEqual(Object.keys(INERTIAS));
  expectTimes(world, Object.values(INERTIAS).map(rollingTime));
  // None bounces back out of the finish.
  run(world, 8, () => expect(world.zones()[0].count).toBe(4));
});

test('the lesson’s table is true, and no energy is lost on the way', () => {
  const world = new World(presets.rollingRace());
  const before = totals(world).potential;
  const { kineticEnergy, potentialEnergy } = run(world, 5).measure();
  expectNear(kineticEnergy + potentialEnergy, before, 0.005 * kineticEnergy);
  expect(lesson).toContain(`sin θ = ${SINE} under a tilt of ${TILT} m/s², and the tape is ${LENGTH} m away`);
  for (const { label, vx, vy, spin, radius, inertia } of world.spheres()) {
    const turning = inertia * (spin * radius) ** 2;
    const share = Math.round((100 * turning) / (turning + vx ** 2 + vy ** 2));
    const figures = [accelerationOf(INERTIAS[label]).toFixed(3), rollingTime(INERTIAS[label]).toFixed(2)];
    expect(lesson).toMatch(new RegExp(`\\| ${label} \\|[^|]*\\| ${figures.join(' \\| ')} \\| ${share}% \\|`));
  }
});

test('a heavy ring that is made solid ties with the ball', () => {
  const world = new World(presets.rollingRace());
  world.set(3, { mass: 1000, ...BODIES.Solid });
  expectTimes(world, [0, 2 / 5, 2 / 3, 2 / 5].map(rollingTime));
});

test('with too little friction to roll, the ball, the shell and the ring tie', () => {
  const contactFriction = 0.05;
  const world = new World(presets.rollingRace());
  world.configure({ table: { contactFriction } });
  const skidding = timeAt(TILT * (SINE - contactFriction * COSINE));
  expectTimes(world, [rollingTime(0), skidding, skidding, skidding]);
  expect(lesson).toContain(`tie at ${skidding.toFixed(2)} s`);
  expect(lesson).toContain(`${((2 / 7) * (SINE / COSINE)).toFixed(3)} for the ball`);
});
