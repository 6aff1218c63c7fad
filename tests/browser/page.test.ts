import { describe, expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { openApp, openPage } from './harness.ts';
import { User } from './user.ts';

// Any lower, and there is no room for hints.
const SMALL = { viewport: { width: 320, height: 340 } };
const drifting = { spheres: [{ x: -5, y: 0, vx: 0.2, radius: 2 }] };

describe('the page', () => {
  let opened: Awaited<ReturnType<typeof openApp>>;
  let user: User;

  test('opens on three modes in motion, and fetches nothing from elsewhere', async () => {
    const origins = new Set();
    const prepare = async (page) =>
      page.on('request', (request) => origins.add(new URL(request.url()).origin));
    opened = await openApp({ ...SMALL, deviceScaleFactor: 1, paints: true, prepare, path: 'source' });
    user = await User.at(opened.page);
    await user.simulate(0.2);
    expect(new Set((await user.snapshot()).spheres.map(({ mode }) => mode)).size).toBe(3);
    expect(await user.page.getByText('Drag a sphere to throw it').isVisible()).toBe(true);
    expect([...origins]).toEqual([new URL(user.page.url()).origin]);
    const stats = await user.page.evaluate(() => window.carom.stats());
    expect(Math.min(stats.drawCalls, stats.triangles, stats.frameMs)).toBeGreaterThan(0);
  });

  test('reaches the state of fixed steps, whatever its frame rate', async () => {
    const scene = presets.threeModes({ count: 12 });
    await user.load(scene);
    await user.simulate(1);
    const { time, spheres } = await user.snapshot();
    const world = new World(scene);
    for (let step = Math.round(time * 60); step > 0; step--) world.step(1 / 60);
    expect(spheres).toEqual(world.toScene().spheres);
  });

  test('refuses a bad scene with a CaromError, and keeps the running one', async () => {
    await user.load({ ...drifting, name: '<b>Mine</b>' });
    const errors = await user.page.evaluate(async () => {
      const { CaromError } = await new Function('return import("/src/index.ts")')();
      const refusal = (mass) =>
        window.carom.load({ spheres: [{ x: 0, y: 0, mass }] }).catch((error) => error);
      return (await Promise.all([-1, () => 1].map(refusal))).map(
        (error) => error instanceof CaromError && error.message,
      );
    });
    expect(errors).toEqual([
      'spheres[0].mass must be greater than 0, got -1',
      expect.stringContaining('plain data'),
    ]);
    await user.simulate(0.1);
    expect(await user.page.locator('.carom-name').textContent()).toBe('<b>Mine</b>');
  });

  test('waits while hidden, and then goes on no faster than real time', async () => {
    await user.load(drifting);
    const { whileHidden, afterwards, realSeconds } = await user.page.evaluate(async () => {
      const timeAfter = async (ms) => {
        await new Promise((resolve) => setTimeout(resolve, ms));
        return (await window.carom.snapshot()).time;
      };
      const setHidden = (value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      };
      setHidden(true);
      const start = await timeAfter(0);
      const whileHidden = (await timeAfter(1000)) - start;
      const shownMs = performance.now();
      setHidden(false);
      const afterwards = (await timeAfter(300)) - start;
      return { whileHidden, afterwards, realSeconds: (performance.now() - shownMs) / 1000 };
    });
    expect(whileHidden).toBe(0);
    expect(afterwards).toBeLessThanOrEqual(realSeconds);
    await user.simulate(0.1);
  });

  test('keeps its state through a lost WebGL context, and draws again', async () => {
    await user.load(drifting, { paused: true });
    const before = await user.snapshot();
    const { x, y } = await user.position(0);
    // The sphere is blue; the cloth is green, and a dead canvas is grey.
    const showsSphere = async () => {
      const png = await user.page.screenshot({ clip: { x: x - 8, y: y - 8, width: 16, height: 16 } });
      return user.page.evaluate(
        async (bytes) => {
          const context = new OffscreenCanvas(16, 16).getContext('2d');
          context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
          const { data } = context.getImageData(0, 0, 16, 16);
          return data.filter((blue, at) => at % 4 === 2 && blue > data[at - 1] + 30).length > 64;
        },
        [...png],
      );
    };
    expect(await showsSphere()).toBe(true);
    await user.page.locator('canvas').evaluate(async (canvas) => {
      const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      const next = (type) =>
        new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
      extension.loseContext();
      await next('webglcontextlost');
      extension.restoreContext();
      await next('webglcontextrestored');
    });
    await expect.poll(showsSphere).toBe(true);
    expect(await user.snapshot()).toEqual(before);
    await user.page.evaluate(() => window.carom.play());
    await expect.poll(async () => (await user.position(0)).x).toBeGreaterThan(x);
  });

  test('says so when time has to slow', async () => {
    await user.load({ ...presets.gas({ count: 2000 }), view: { playbackSpeed: 1000 } });
    await user.page.getByText('Time is slowed').waitFor();
    await user.load(drifting);
    await user.page.getByText('Time is slowed').waitFor({ state: 'hidden' });
  });

  test('has kept a clean console', async () => {
    expect(opened.problems).toEqual([]);
    await opened.close();
  });
});

test.each([
  ['a phone', { width: 390, height: 844 }, 'false'],
  ['a small window', { width: 720, height: 450 }, 'true'],
])('on %s nothing covers the corners of the table', async (_, viewport, panelIsOpen) => {
  const { page, close } = await openApp({ viewport });
  const user = await User.at(page);
  const spheres = [-9.5, 9.5].flatMap((x) => [-5.5, 5.5].map((y) => ({ x, y })));
  await user.load({ spheres, view: {} }, { paused: true });
  const onTop = await page.evaluate(() =>
    [0, 1, 2, 3].map((id) => {
      const { x, y } = window.carom.screenPosition(id);
      return document.elementFromPoint(x, y)?.tagName;
    }),
  );
  expect(onTop).toEqual(Array(4).fill('CANVAS'));
  expect(await page.getByRole('button', { name: 'Controls' }).getAttribute('aria-expanded')).toBe(
    panelIsOpen,
  );
  await close();
});

test('the panel folds when the window shrinks to a phone’s width, and opens when it grows again', async () => {
  const { page, close } = await openApp();
  await page.evaluate(() => window.carom.pause());
  const isOpen = () => page.getByRole('button', { name: 'Controls' }).getAttribute('aria-expanded');
  await page.setViewportSize({ width: 390, height: 450 });
  await expect.poll(isOpen).toBe('false');
  await page.setViewportSize({ width: 720, height: 450 });
  await expect.poll(isOpen).toBe('true');
  await close();
});

test('without WebGL 2 the page says so plainly', async () => {
  const { page, problems, close } = await openPage({
    prepare: (page) =>
      page.addInitScript(() => {
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
          return type === 'webgl2' ? null : getContext.call(this, type, ...rest);
        };
      }),
  });
  expect(await page.getByRole('alert').textContent()).toMatch(/WebGL 2/);
  expect(problems.filter((problem) => problem.startsWith('uncaught'))).toEqual([]);
  await close();
});

test('two viewers share a page, take keys only when focused, and leave nothing behind', async () => {
  const { page, problems, close } = await openPage({ path: 'blank' });
  await page.evaluate(
    async (scene) => {
      const { mount } = await new Function('return import("/carom.js")')();
      document.body.innerHTML = '<div style="width: 300px"></div>'.repeat(2);
      window.viewers = [...document.body.children].map((host) => mount(host, { scene, panel: false }));
      await Promise.all(window.viewers.map((viewer) => viewer.snapshot()));
    },
    { spheres: [{ x: 0, y: 0 }] },
  );
  const paused = () =>
    page
      .locator('.carom-primary')
      .evaluateAll((buttons) => buttons.map(({ ariaLabel }) => ariaLabel === 'Play'));
  expect(await page.locator('.lil-gui').count()).toBe(0);
  await page.keyboard.press('Space');
  expect(await paused()).toEqual([false, false]);
  await page
    .locator('canvas')
    .last()
    .click({ position: { x: 5, y: 5 } });
  await page.keyboard.press('Space');
  expect(await paused()).toEqual([false, true]);

  expect(page.workers()).toHaveLength(2);
  const refusal = await page.evaluate(() => {
    for (const viewer of window.viewers) viewer.dispose();
    return window.viewers[0].snapshot().catch((error) => error.message);
  });
  expect(refusal).toMatch(/disposed/);
  await expect.poll(() => page.workers().length).toBe(0);
  expect(await page.locator('body > div > *').count()).toBe(0);
  expect(problems).toEqual([]);
  await close();
});
