import { expect, test } from 'vitest';
import { pixelRatioFor, QualityGovernor } from '../../src/view/gpu/quality.ts';

/** A governor on a made-up clock. `run` lists the qualities that it changes to. */
function machine() {
  const governor = new QualityGovernor();
  let nowMs = 0;
  const run = (seconds, frameMs, drew = true) => {
    const changes = [];
    for (const endMs = nowMs + 1000 * seconds; nowMs < endMs; ) {
      const { quality } = governor;
      nowMs += frameMs[quality] ?? frameMs;
      governor.record(nowMs, drew);
      if (governor.quality !== quality) changes.push(governor.quality);
    }
    return changes;
  };
  return { governor, run };
}

test('a fast machine, or one held to 30 frames a second, keeps high quality through a hitch', () => {
  for (const frameMs of [7, 16.7, 33.4]) {
    const { run } = machine();
    expect([...run(5, frameMs), ...run(1, 3000), ...run(60, frameMs)]).toEqual([]);
  }
});

test('a slow machine goes down only as far as it must', () => {
  expect(machine().run(60, { high: 60, medium: 25, low: 16 })).toEqual(['medium']);
  expect(machine().run(4, 60)).toEqual(['medium', 'low']);
  expect(machine().run(2, 150)).toEqual(['low']);
});

test('quality comes back when the load has gone', () => {
  const { run } = machine();
  run(4, 150);
  expect(run(20, 16)).toEqual(['medium', 'high']);
});

test('a machine on the edge tries ever more seldom, and does not flicker', () => {
  const { run } = machine();
  const edge = { high: 50, medium: 16, low: 16 };
  run(180, edge);
  expect(run(300, edge)).toEqual([]);
});

test('a still picture gets the best quality, and keeps it through a hover', () => {
  const { run } = machine();
  run(4, 150);
  expect(run(1, 16, false)).toEqual(['high']);
  expect([...run(0.1, 150), ...run(1, 16, false)]).toEqual([]);
  expect(run(2, 150)).toEqual(['low']);
});

test('a chosen quality holds, whatever the frame time', () => {
  const { governor, run } = machine();
  governor.choice = 'medium';
  expect([...run(20, 150), ...run(1, 16, false), ...run(20, 7)]).toEqual([]);
  expect(governor.quality).toBe('medium');
});

test('the pixel ratio never passes the screen’s, and low quality bounds the pixels', () => {
  expect(pixelRatioFor('high', 2, 1440, 900)).toBe(2);
  expect(pixelRatioFor('high', 1, 1440, 900)).toBe(1);
  expect(pixelRatioFor('low', 2, 1440, 900)).toBe(1);
  expect(pixelRatioFor('low', 1, 3840, 2160) ** 2 * 3840 * 2160).toBeCloseTo(1.4e6);
});
