import type { BrowserContextOptions, Page } from 'playwright-core';
import { presets } from '../../src/presets/index.ts';
import { poolBall } from '../../src/presets/pool-table.ts';
import type { Scene } from '../../src/scene/types.ts';
import type { SceneView } from '../../src/scene/view.ts';
import { playUntil, settle } from './posing.ts';

/** With reduced motion, each scene opens paused. */
const DESKTOP = { viewport: { width: 1440, height: 900 }, reducedMotion: 'reduce' } as const;
const PHONE = { ...DESKTOP, viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

function picture(
  name: string,
  preset: string,
  pose: (page: Page) => Promise<unknown>,
  options: BrowserContextOptions = DESKTOP,
) {
  const take = async (page: Page) => {
    await page.goto(`/#preset=${preset}`);
    await page.waitForFunction('window.carom');
    await page.evaluate(() => window.carom.snapshot());
    await pose(page);
    await settle(page);
    const path = `assets/${name}.jpg`;
    await page.screenshot({ path, quality: 82 });
    return path;
  };
  return { [name]: { options, take } };
}

function load(page: Page, scene: Scene, view: SceneView = {}) {
  return page.evaluate((scene) => window.carom.load(scene), { ...scene, view: { ...scene.view, ...view } });
}

const place = (page: Page, id: number) => page.evaluate((id) => window.carom.screenPosition(id), id);

async function press(page: Page, ...keys: string[]) {
  await page.locator('.carom-cue-card:not(.carom-cue-idle)').waitFor();
  for (const key of keys) await page.keyboard.press(key);
}

/** In the top view, where the screen's x is in proportion to the table's. */
async function screenX(page: Page) {
  const { spheres } = await page.evaluate(() => window.carom.snapshot());
  const [a, b] = [await place(page, 0), await place(page, spheres.length - 1)];
  const scale = (b.x - a.x) / (spheres.at(-1).x - spheres[0].x);
  return (x: number) => ({ x: a.x + scale * (x - spheres[0].x), y: a.y + scale * spheres[0].y });
}

async function pushPiston(page: Page) {
  const at = await screenX(page);
  const stops = [5.75, 3.5, 1.5, 0, -1.1].map(at);
  const playFor = async (seconds: number) =>
    playUntil(page, seconds + (await page.evaluate(() => window.carom.snapshot())).time);
  await playFor(8);
  for (const [index, stop] of stops.slice(1).entries()) {
    await page.evaluate(() => window.carom.play());
    await page.mouse.move(stops[index].x, stop.y);
    await page.mouse.down();
    await page.mouse.move(stop.x, stop.y, { steps: 4 });
    await page.waitForTimeout(3000);
    await page.mouse.up();
    await playFor(8);
  }
}

export const DOC_PICTURES = {
  ...picture('screenshot', 'eightBall', (page) =>
    press(
      page,
      'Shift+ArrowLeft',
      'Shift+ArrowLeft',
      'Shift+ArrowLeft',
      'e',
      ...Array(6).fill('ArrowUp'),
      'e',
    ),
  ),
  ...picture('guide-pool', 'pool', async (page) => {
    const places = {
      0: [-0.35, -0.12],
      3: [0.55, 0.22],
      8: [-0.2, 0.42],
      11: [0.95, -0.3],
      14: [-0.95, -0.1],
    };
    const spheres = Object.entries(places).map(([number, [x, y]]) => poolBall(Number(number), { x, y }));
    await load(page, {
      ...presets.pool(),
      spheres,
      game: { shots: 14, pocketed: [1, 9, 5, 12, 2, 15, 6, 4, 10, 7, 13] },
    });
    const { x, y } = await place(page, 1);
    await page.mouse.click(x, y + 3);
    await press(page, 'Control+ArrowUp', 'Control+ArrowUp', 'e', ...Array(10).fill('ArrowDown'), 'e');
  }),
  ...picture('guide-momentum', 'twoSpheres', async (page) => {
    const scene = presets.twoSpheres();
    scene.spheres[1].vx = -2;
    await load(page, scene, { theme: 'light' });
    await page.keyboard.press('c');
  }),
  ...picture('guide-gas', 'gas', async (page) => {
    await load(page, presets.gas({ count: 10_000 }), { gasChart: true });
    await playUntil(page, 15);
  }),
  ...picture('guide-phone', 'twoGases', (page) => playUntil(page, 6), { ...PHONE, deviceScaleFactor: 1.5 }),
  ...picture('guide-piston', 'piston', pushPiston),
};
