import { expect, test } from 'vitest';
import { mixedRunHash, PINNED_HASH } from './mixed-run.ts';

test('a mixed scene gives the pinned bits, run after run', () => {
  expect([mixedRunHash(), mixedRunHash()]).toEqual([PINNED_HASH, PINNED_HASH]);
});
