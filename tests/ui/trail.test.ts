import { expect, test } from 'vitest';
import { PointerTrail } from '../../src/editor/hand/grip.ts';

function trailOf(samples) {
  const trail = new PointerTrail();
  for (const [timeMs, x] of samples) trail.add(timeMs, { x, y: -2 * x });
  return trail;
}

test.each([1, 8, 16, 50, 200])('a steady pointer that reports every %i ms gives its speed', (gapMs) => {
  const trail = trailOf(
    Array.from({ length: 100 }, (_, index) => [index * gapMs, (5 * index * gapMs) / 1000]),
  );
  const { x, y } = trail.velocityAt(99 * gapMs + 10);
  expect(x).toBeCloseTo(5, 9);
  expect(y).toBeCloseTo(-10, 9);
});

test('only the end of the path counts', () => {
  const path = Array.from({ length: 41 }, (_, index) => [10 * index, 0.03 * Math.abs(index - 30)]);
  expect(trailOf(path).velocityAt(400).x).toBeCloseTo(3, 9);
});

test('a flick after a long hold is not slowed by the hold', () => {
  const flick = [0, 1, 2, 3].map((index) => [1000 + 10 * index, 0.1 * index]);
  expect(trailOf([[0, 0], ...flick]).velocityAt(1030).x).toBeCloseTo(10, 9);
});

test('stopping before letting go puts the sphere down, even with a twitch at the end', () => {
  const drag = [0, 1, 2].map((index) => [20 * index, index]);
  expect(trailOf(drag).velocityAt(440)).toEqual({ x: 0, y: 0 });
  expect(trailOf([...drag, [438, 2.01], [439, 2.02]]).velocityAt(440).x).toBeLessThan(0.06);
});
