import { expect, test, vi } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { standardGas } from '../engine/standard-scenes.ts';
import { Rig } from './rig.ts';

const drifting = { spheres: [{ x: 0, y: 0, vx: 0.1 }] };

test.each([2, 30, 60, 144])('10 s drawn at %i frames a second ends in the state of 600 steps', (rate) => {
  const scene = presets.threeModes();
  const rig = new Rig(scene);
  rig.draw(10, rate);
  rig.idle(5);
  const world = new World(scene);
  for (let step = 0; step < 600; step++) world.step(1 / 60);
  expect(rig.snapshot()).toEqual(world.toScene());
});

test.each([30, 60, 144])('at %i frames a second the picture moves evenly', (rate) => {
  const drawn = new Rig(drifting).draw(3, rate).slice(rate);
  for (let index = 1; index < drawn.length; index++) {
    expect(drawn[index] - drawn[index - 1]).toBeCloseTo(1 / rate, 4);
  }
  expect(drawn.at(-1)).toBeGreaterThan(3 - 3 / 60);
});

test('a new scene waits until the page has drawn it', () => {
  const rig = new Rig(drifting);
  rig.idle(1000);
  expect(rig.snapshot().time).toBe(0);
});

test('after two minutes hidden it goes on from where it was, at normal speed', () => {
  const rig = new Rig(drifting);
  rig.draw(1);
  rig.notify({ type: 'watching', watching: false });
  const { time } = rig.snapshot();
  rig.idle(120_000);
  expect(rig.snapshot().time).toBe(time);
  rig.draw(1);
  expect(Math.abs(rig.snapshot().time - time - 1)).toBeLessThan(0.02);
});

test('a page that falls silent stops time, and frames do not pile up for it', () => {
  const rig = new Rig(drifting);
  rig.notify({ type: 'watching', watching: true });
  rig.idle(120_000);
  expect(rig.sent('frame')).toHaveLength(2);
  expect(rig.snapshot().time).toBeLessThan(3);
});

test('a machine that slept does not catch up', () => {
  const rig = new Rig(drifting);
  rig.draw(1);
  rig.nowMs += 120_000;
  rig.draw(1);
  expect(Math.abs(rig.snapshot().time - 2)).toBeLessThan(0.04);
  expect(rig.sent('status').at(-1).status.pace).toBe(1);
});

test('a slow machine slows time and says by how much, then recovers without racing', () => {
  const rig = new Rig(drifting);
  rig.msPerReading = 4;
  rig.draw(6);
  const { time, pace } = rig.sent('status').at(-1).status;
  expect(time).toBeGreaterThan(0.5);
  expect(pace).toBeLessThan(0.8);
  expect(Math.abs(pace - time / 6)).toBeLessThan(0.1);

  rig.msPerReading = 0;
  const before = rig.snapshot().time;
  rig.draw(3);
  expect(rig.snapshot().time - before).toBeLessThan(3.25);
  expect(rig.sent('status').at(-1).status.pace).toBe(1);
});

test('steps that take seconds each still go on, and the page is told', () => {
  const rig = new Rig(drifting);
  const { step } = World.prototype;
  const slowStep = vi.spyOn(World.prototype, 'step').mockImplementation(function (seconds) {
    rig.nowMs += 4000;
    step.call(this, seconds);
  });
  rig.draw(30);
  slowStep.mockRestore();
  const { time, pace } = rig.sent('status').at(-1).status;
  expect(time).toBeGreaterThan(5 / 60);
  expect(pace).toBeLessThan(0.1);
});

test.each([
  [0.1, 0.1 / 60],
  [4, 1 / 60],
])('at %f times normal speed a step is %f s', (speed, stepSeconds) => {
  const rig = new Rig(drifting);
  rig.notify({ type: 'playback', paused: true, speed });
  rig.draw(1);
  rig.call({ type: 'step' });
  expect(rig.snapshot().time).toBe(stepSeconds);
  rig.notify({ type: 'playback', paused: false, speed });
  rig.draw(2);
  expect(Math.abs(rig.snapshot().time - 2 * speed)).toBeLessThan(1.01 * stepSeconds);
});

test.each([
  ['a gas at 20 km/s', standardGas({ count: 2000, deviation: 2e4 })],
  [
    'a runaway under classic rules',
    { ...standardGas({ count: 12_000, packing: 0.6, deviation: 200, mode: 'magnetic' }), rules: 'classic' },
  ],
])('a step of %s is cut short, so that the worker can hear Pause, and replays alike', (_, scene) => {
  const rig = new Rig(scene);
  rig.pause();
  rig.step(3);
  const { time, measurement } = rig.status;
  const after = rig.snapshot();
  expect(time).toBeGreaterThan(0);
  expect(time).toBeLessThan(3 / 60);
  expect(measurement.collisions + measurement.railCollisions).toBeLessThan(3 * 110_000);
  rig.seek(0);
  rig.seek(time);
  expect(rig.snapshot()).toEqual(after);
});
