import { expect, test } from 'vitest';
import { FrameMeter } from '../../src/editor/display/render-loop.ts';

test.each([
  { gapMs: 20, drawEvery: 1, rate: 50 },
  { gapMs: 10, drawEvery: 5, rate: 20 },
  { gapMs: 2000, drawEvery: 1, rate: 0.5 },
])('drawing every $drawEvery × $gapMs ms is $rate a second, then 0', ({ gapMs, drawEvery, rate }) => {
  const meter = new FrameMeter();
  for (let frame = 0; frame <= 100; frame++) meter.record(frame * gapMs, frame % drawEvery === 0);
  expect(meter.rate).toBe(rate);
  for (let frame = 101; frame <= 200; frame++) meter.record(frame * gapMs, false);
  expect(meter.rate).toBe(0);
});
