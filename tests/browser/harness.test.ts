import { expect, test } from 'vitest';
import { openPage } from './harness.ts';

// Other tests assert a clean console, which means nothing unless a dirty one is noticed.
test('the harness serves the source, draws WebGL 2, and hears of every kind of problem', async () => {
  const { page, problems } = await openPage({ path: 'blank' });
  expect(await page.evaluate(`import('/src/scene/error.ts').then((m) => new m.CaromError().name)`)).toBe(
    'CaromError',
  );
  await page.evaluate(`import('/@vite/client').then(() => {})`);
  expect(await page.evaluate(() => document.createElement('canvas').getContext('webgl2') !== null)).toBe(
    true,
  );
  await page.evaluate(() => {
    console.log('harmless');
    console.warn('careful');
    console.error('broken');
    setTimeout(() => {
      throw new Error('thrown');
    });
  });
  await expect
    .poll(() => problems)
    .toEqual(['careful', 'broken', 'thrown'].map((text) => expect.stringContaining(text)));
});
