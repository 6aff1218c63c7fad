import { expect, test } from 'vitest';
import { GROUPS } from '../../src/features/gallery/catalogue.ts';
import { seriousFindings } from './axe.ts';
import { openApp } from './harness.ts';
import { User } from './user.ts';

test('the gallery costs nothing until it is opened, then shows every scene and opens one', async () => {
  const fetched = [];
  const { page, problems } = await openApp({
    reducedMotion: 'reduce',
    prepare: async (page) => page.on('request', (request) => fetched.push(request.url())),
  });
  const user = await User.at(page);
  const gallery = page.getByRole('dialog', { name: 'Gallery' });
  const scene = {
    name: '<b>Mine</b>',
    spheres: [
      { x: 0, y: 0, radius: 3, color: '#ff0000' },
      { x: 8, y: 0 },
    ],
  };
  await user.load({ ...scene, view: { theme: 'light' } }, { paused: true });
  await page.keyboard.press('p');
  await page.keyboard.press('Delete');
  await expect.poll(async () => (await user.snapshot()).spheres.length).toBe(1);
  expect(fetched.filter((url) => /\.webp|sheet/.test(url))).toEqual([]);

  await user.button('Gallery').click();
  const own = gallery.getByRole('button', { name: '<b>Mine</b> 1 sphere' });
  const pixel = (canvas) => [...canvas.getContext('2d').getImageData(240, 150, 1, 1).data];
  const [red, green, blue] = await own.locator('canvas').evaluate(pixel);
  expect(red).toBeGreaterThan(2 * Math.max(green, blue));
  expect(await gallery.locator('img').count()).toBe(Object.values(GROUPS).flatMap(Object.keys).length);
  expect(await seriousFindings(page)).toEqual([]);

  const galton = gallery.getByRole('button', { name: 'Galton board' });
  await galton.scrollIntoViewIfNeeded();
  await expect.poll(() => galton.locator('img').evaluate((image) => image.naturalWidth)).toBe(480);
  await galton.click();
  await expect.poll(async () => (await user.snapshot()).name).toBe('Galton board');
  expect(await gallery.isVisible()).toBe(false);

  await user.button('Gallery').click();
  await own.click();
  await expect.poll(async () => (await user.snapshot()).name).toBe('<b>Mine</b>');

  for (const [controls, isShown] of [
    [['caption'], false],
    [['gallery'], true],
  ]) {
    await user.load({ ...scene, view: { controls } }, { paused: true });
    expect(await user.button('Gallery').isVisible()).toBe(isShown);
    expect(await page.locator('.carom-name').isVisible()).toBe(!isShown);
  }
  expect(problems).toEqual([]);
});
