import { expect, test } from 'vitest';
import { mixedRun } from '../engine/mixed-run.ts';
import { openPage } from './harness.ts';

test('the browser computes the same bits as Node', async () => {
  const { page, close } = await openPage({ path: 'blank' });
  const inBrowser = await page.evaluate("import('/tests/engine/mixed-run.ts').then((run) => run.mixedRun())");
  expect(JSON.parse(inBrowser as string)).toEqual(JSON.parse(mixedRun()));
  await close();
});
