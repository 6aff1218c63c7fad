import { afterAll, beforeAll, expect, test } from 'vitest';
import { presets } from '../../src/presets/index.ts';
import { type OpenedPage, openApp } from './harness.ts';
import { distance, User } from './user.ts';

/** In the corners of the usual table, of 20 by 12 metres. */
const spheres = [-9.9, 9.9].flatMap((x) => [-5.9, 5.9].map((y) => ({ x, y, radius: 0.1 })));
const TWO_CHARTS = { energyChart: true, momentumChart: true };

let opened: OpenedPage;
let user: User;
const box = (name) => user.page.locator(`.carom-${name}`).boundingBox();
const corners = () => user.page.evaluate(() => [0, 1, 2, 3].map((id) => window.carom.screenPosition(id)));
const shiftFrom = async (before) => {
  await user.frames();
  return Math.max(...(await corners()).map((corner, id) => distance(corner, before[id])));
};
const load = async (view) => {
  await user.load(
    { name: 'Corners', description: 'A caption of some length. '.repeat(6), spheres, view },
    { paused: true },
  );
  await user.frames();
};

beforeAll(async () => {
  opened = await openApp({
    path: '#preset=empty',
    viewport: { width: 1440, height: 900 },
    reducedMotion: 'reduce',
    paints: true,
  });
  user = await User.at(opened.page);
});
afterAll(() => opened.close());

test.each(['top', 'perspective'])(
  'at 1440×900 with two charts, the %s view is 900 pixels wide, and clear',
  async (projection) => {
    await load({ projection, ...TWO_CHARTS });
    const [heading, dock, strip, panel] = await Promise.all(['heading', 'dock', 'strip', 'panel'].map(box));
    const seen = await corners();
    const [xs, ys] = [seen.map(({ x }) => x), seen.map(({ y }) => y)];
    // Its rails are 0.046 √(20 × 12) = 0.71 m wide.
    expect(((Math.max(...xs) - Math.min(...xs)) * 21.42) / 19.8).toBeGreaterThanOrEqual(900);
    expect(Math.min(...xs)).toBeGreaterThan(strip.x + strip.width);
    expect(Math.max(...xs)).toBeLessThan(panel.x);
    expect(Math.min(...ys)).toBeGreaterThan(heading.y + heading.height);
    expect(Math.max(...ys)).toBeLessThan(dock.y);
    expect(await user.page.locator('.carom-dock').evaluate((row) => row.scrollWidth - row.clientWidth)).toBe(
      0,
    );
  },
);

// These come while the panel is still open, which leaves the cards least room.
test.each([
  [1100, 720, 'pressureChart', 'energyChart'],
  [1366, 650, 'pressureChart', 'energyChart'],
  [1100, 720, 'gasChart', 'speedChart', 'countChart', 'momentumChart'],
  [360, 640, 'gasChart', 'speedChart', 'countChart', 'energyChart'],
])('at %i×%i no reading is cut off or faded, with %s and more', async (width, height, ...charts) => {
  await user.page.setViewportSize({ width, height });
  const { spheres, ...piston } = presets.piston({ count: 12 });
  await user.load(
    {
      ...piston,
      spheres: spheres.map((sphere, at) => ({ ...sphere, mass: 1 + (at % 2) })),
      zones: Array.from({ length: 8 }, (_, x) => ({ kind: 'counter', x: x - 4, y: 0, radius: 0.4 })),
      totals: { handEnergy: 20, thermostatEnergy: -19 },
      view: { projection: 'top', ...Object.fromEntries(charts.map((chart) => [chart, true])) },
    },
    { paused: true },
  );
  for (const text of charts.includes('gasChart') ? ['Counter 8', 'RMS speed'] : ['Thermostat', 'kT (J)'])
    await user.page.locator('.carom-dock').getByText(text, { exact: true }).first().waitFor();
  const unreadable = () =>
    user.page.locator('.carom-chart :is(.carom-key-entry, td):visible').evaluateAll((readings) =>
      readings
        .filter((reading) =>
          ['.carom-chart', '.carom-dock'].some((name) => {
            const holder = reading.closest(name);
            const fade = holder.scrollHeight > holder.clientHeight ? 12 : 0;
            return reading.getBoundingClientRect().bottom > holder.getBoundingClientRect().bottom - fade;
          }),
        )
        .map(({ textContent }) => textContent),
    );
  await expect.poll(unreadable).toEqual([]);
});

test('a folder, a chart and the panel leave the table where it is, until the camera is reset', async () => {
  await user.page.setViewportSize({ width: 1440, height: 900 });
  await load({ projection: 'perspective' });
  const before = await corners();
  await (await user.control('Energy', 'Charts')).locator('input').check();
  await user.button('Close Energy (J)').waitFor();
  expect(await shiftFrom(before)).toBe(0);
  await user.button('Close Energy (J)').click();
  await user.button('Controls').click();
  await expect.poll(() => user.page.locator('.carom-panel-open').count()).toBe(0);
  expect(await shiftFrom(before)).toBe(0);
  await user.page.keyboard.press('f');
  expect(await shiftFrom(before)).toBeGreaterThan(100);
});

test('on a phone the controls lie over the table and clear of the bar, and cards are paged and folded', async () => {
  await user.page.setViewportSize({ width: 390, height: 844 });
  await load(TWO_CHARTS);
  const before = await corners();
  await user.button('Controls').click();
  await user.page.locator('.carom-panel-open').waitFor();
  expect(await shiftFrom(before)).toBe(0);
  const [sheet, bar] = [await box('panel'), await box('toolbar')];
  expect(sheet.y + sheet.height).toBeLessThan(bar.y);
  await user.button('Controls').click();
  await user.button('Next card').click();
  await expect.poll(async () => (await user.button('Close Energy (J)').boundingBox()).x).toBeLessThan(390);
  await user.button('Cards').click();
  expect(await box('dock')).toBeNull();
});

test('a picture is filled by the table, though a card takes some of the screen', async () => {
  await user.page.setViewportSize({ width: 640, height: 400 });
  await load({ projection: 'top', energyChart: true });
  const before = await corners();
  await user.button('Controls').click();
  await user.openFolder('Export');
  const { bytes } = await user.download('Picture as PNG');
  const share = await user.page.evaluate(async (base64) => {
    const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
    pen.drawImage(picture, 0, 0);
    const { data } = pen.getImageData(0, picture.height / 2, picture.width, 1);
    const cloth = data.filter((red, at) => at % 4 === 0 && data[at + 1] > red + 25);
    return cloth.length / picture.width;
  }, bytes.toString('base64'));
  expect(share).toBeGreaterThan(0.75);
  expect(await shiftFrom(before)).toBe(0);
});

test('keys say what they did, the bar shows and sets the speed, and the viewer fills the screen', async () => {
  const { page } = user;
  await page.evaluate(() => {
    window.told = [];
    new MutationObserver((changes) => {
      for (const { addedNodes } of changes) window.told.push(...[...addedNodes].map((text) => text.data));
    }).observe(document.querySelector('.carom-toast'), { childList: true });
  });
  for (const key of ['<', 'Shift+T', 'Shift+N', 'Control+Shift+Z']) await page.keyboard.press(key);
  await expect
    .poll(() => page.evaluate('told'))
    .toEqual(['Playback speed 0.5×', 'Trails on', 'Light theme', 'Nothing to redo']);
  expect(await page.locator('.carom-speed-text').textContent()).toBe('0.5×');
  await page.getByLabel('Speed of playback').selectOption('4');
  expect((await user.snapshot()).view).toMatchObject({ playbackSpeed: 4, trails: true });

  const filling = () => page.evaluate(() => document.fullscreenElement?.classList.contains('carom') ?? false);
  await user.pressInBar('Full screen');
  await expect.poll(filling).toBe(true);
  await page.keyboard.press('Shift+F');
  await expect.poll(filling).toBe(false);
  expect(opened.problems).toEqual([]);
});
