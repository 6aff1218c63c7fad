import { expect, test } from 'vitest';
import { computer, winsOf } from '../bench/pool-match.ts';

/** A slow machine's. With all the time that they want, the games take too long for a test: see the benchmark. */
const SLICES = 12;

test('the best level beats the weakest nine times in ten', { timeout: 180_000 }, () => {
  expect(winsOf([computer('hard', SLICES), computer('easy', SLICES)], 10)).toBeGreaterThanOrEqual(9);
});
