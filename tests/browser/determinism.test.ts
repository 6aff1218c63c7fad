import { expect, test } from 'vitest';
import { PINNED_HASH } from '../engine/mixed-run.ts';
import { openPage } from './harness.ts';

test('the browser computes the same bits as Node', async () => {
  const { page, close } = await openPage({ path: 'blank' });
  const hash = await page.evaluate("import('/tests/engine/mixed-run.ts').then((run) => run.mixedRunHash())");
  expect(hash).toBe(PINNED_HASH);
  await close();
});
