import { DEFAULT_TABLE } from '../../src/scene/settings.ts';
import { DEFAULT_SPHERE } from '../../src/scene/spheres.ts';
// Spheres that come and go: their trails, and how they are seen to leave.

import { expect, test } from 'vitest';
import { DataTable } from '../../src/view/gpu/data-table.ts';
import { TrailLog } from '../../src/view/instruments/trails.ts';
import { fallOf, placeInFall } from '../../src/view/spheres/drops.ts';
import { SphereData } from '../../src/view/spheres/sphere-data.ts';
import { frameOf } from './frames.ts';

const TRAIL_SECONDS = 1;
const LIFE_SECONDS = 3;

/** Sphere n comes at n / rate seconds, runs along x at 1 m/s with y = n mod 1,000, and leaves after its life. */
function streaming(rate, from, to, step) {
  const spheres = new SphereData();
  const log = new TrailLog(spheres, false, new DataTable());
  for (let frame = 0; from + frame * step <= to; frame++) {
    const time = from + frame * step;
    const first = Math.ceil(Math.max(time - LIFE_SECONDS, from) * rate);
    const ids = Array.from({ length: Math.floor(time * rate) - first + 1 }, (_, at) => first + at);
    spheres.accept(
      frameOf(
        ids.map((id) => ({ id, x: time - id / rate, y: id % 1000 })),
        { continuous: true },
      ),
    );
    log.record(time, TRAIL_SECONDS);
  }
  return log;
}

/** The points that the shader would draw of a trail at a time. */
function pointsOf(log, id, now) {
  const column = log.trails.findIndex((trail) => trail.id === id);
  return Array.from({ length: log.filledRows }, (_, row) => {
    const [x, y, time] = log.points.numbers.subarray(4 * (row * log.columns + column));
    return { x, y, time: time + log.start };
  }).filter(({ time }) => time > log.trails[column].since + 1e-3 && time > now - TRAIL_SECONDS);
}

test.each([
  ['while the stream grows', 100, 2, 1 / 60],
  ['once spheres leave', 100, 9, 1 / 60],
  ['after two hours', 4, 7200, 1 / 8],
])('a trail keeps its own sphere’s path %s', (_when, rate, end, step) => {
  const log = streaming(rate, 0, end, step);
  const id = (end - 1.5) * rate;
  const points = pointsOf(log, id, end);
  expect(Math.min(...points.map(({ time }) => time))).toBeLessThan(end - 0.8 * TRAIL_SECONDS);
  for (const { x, y, time } of points) {
    expect(y).toBe(id % 1000);
    expect(x).toBeCloseTo(time - id / rate, 3);
  }
  // There is room for those on the table and those that are fading, and half as many again.
  expect(log.columns).toBeLessThanOrEqual(1.5 * (rate * (LIFE_SECONDS + TRAIL_SECONDS) + 2));
});

test('the trail of a sphere that has left stays until it has faded', () => {
  const { trails } = streaming(10, 0, 6, 1 / 20);
  // Sphere 25 left at 5.5 s, and sphere 5 at 3.5 s.
  expect(trails.find(({ id }) => id === 25)).toMatchObject({ index: -1, x: expect.closeTo(3, 0) });
  expect(trails.find(({ id }) => id === 5)).toBeUndefined();
});

test('a stream of more spheres than can have trails is sampled, newcomers included', () => {
  const log = streaming(2000, 0, 8, 1 / 8);
  expect([log.columns, log.stride]).toEqual([2000, 4]);
  expect(log.trails.filter(({ id }) => id > 7 * 2000)).toHaveLength(500);
});

test('a trail goes round by a waypoint', () => {
  const spheres = new SphereData();
  const log = new TrailLog(spheres, false, new DataTable());
  spheres.accept(frameOf([{ id: 4, x: 0, y: 0 }]));
  log.record(0, TRAIL_SECONDS);
  spheres.accept(frameOf([{ id: 4, x: 2, y: 0 }], { continuous: true }));
  log.pass(
    { time: 0.25, ids: Int32Array.of(2, 4), motion: Float32Array.of(9, 9, 0, 0, 1, 3, 0, 0) },
    TRAIL_SECONDS,
  );
  log.record(0.5, TRAIL_SECONDS);
  expect(pointsOf(log, 4, 0.5)).toEqual([
    { x: 1, y: 3, time: 0.25 },
    { x: 2, y: 0, time: 0.5 },
  ]);
});

function endOfFall(sphere, pocket) {
  const zones = pocket ? [{ id: 3, kind: 'pocket', ...pocket }] : [];
  const fall = fallOf(
    { time: 0, zone: pocket ? 3 : null, sphere: { ...DEFAULT_SPHERE, ...sphere } },
    zones,
    DEFAULT_TABLE,
  );
  expect(placeInFall(fall, 0)).toEqual({ x: sphere.x, y: sphere.y, z: 0.5, radius: 0.5 });
  const end = placeInFall(fall, 1);
  expect(end.z).toBeLessThan(-end.radius);
  return end;
}

test.each([0, 0.1, 1e4])('a sphere at %d m/s drops within its pocket, even one that is too small', (vx) => {
  for (const radius of [1, 0.2]) {
    const end = endOfFall({ x: 2 - radius, y: 1, vx }, { x: 2, y: 1, radius });
    expect(Math.hypot(end.x - 2, end.y - 1) + end.radius).toBeLessThan(1.001 * radius);
  }
  const end = endOfFall({ x: 0, y: 1.5, vx, vy: -vx }, { x: 0, y: 0, width: 2, height: 3 });
  expect(Math.max(Math.abs(end.x) - 1, Math.abs(end.y) - 1.5) + end.radius).toBeLessThan(0.001);
});

test.each([0.01, 1e4])('a sphere at %d m/s falls clear of an open side, and stays near it', (speed) => {
  const { x, y } = endOfFall({ x: 3, y: -6, vy: -speed }, null);
  expect(x).toBe(3);
  expect(y).toSatisfy((beyond: number) => beyond < -6.5 && beyond > -8);
});
