import { expect, test } from 'vitest';
import { mixedRun } from './mixed-run.ts';

test('a mixed scene gives the same bits, run after run', () => {
  expect(mixedRun()).toBe(mixedRun());
});
