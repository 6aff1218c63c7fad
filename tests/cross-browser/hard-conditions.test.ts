import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { parseScene } from '../../dist/lib/index.js';
import { PLAIN_SCENE, strongestChannels } from './scenes.ts';
import { Visitor } from './visitor.ts';

/** As docs/browsers.md gives it. */
const EMBED_POLICY = "default-src 'self'; worker-src blob:; img-src 'self' data:";

function speakBadLanguage() {
  Object.defineProperty(navigator, 'language', { value: 'en-US@posix' });
}

describe.each(['Firefox', 'WebKit', 'Chromium'])('%s', (browser) => {
  let visitor: Visitor;

  beforeAll(async () => {
    visitor = await Visitor.start(browser);
  });
  afterAll(() => visitor?.stop());

  const expectAlert = (text: RegExp) =>
    expect.poll(() => visitor.alerts()).toEqual([expect.stringMatching(text)]);

  test.each([
    ['the app', '/app/', "default-src 'self'"],
    ['an embed', '/embed', EMBED_POLICY],
  ])('%s runs under a strict policy, in a language that Intl refuses', async (_what, path, policy) => {
    await visitor.visit(path, { policy, prelude: speakBadLanguage });
    await visitor.awaitTable();
    const [red, blue] = PLAIN_SCENE.spheres;
    await visitor.load(PLAIN_SCENE);
    await expect.poll(() => strongestChannels(visitor)).toEqual(['red', 'green', 'blue']);

    await visitor.load({ spheres: [{ ...red, vx: 30 }, blue], view: { paused: false, energyChart: true } });
    await visitor.run(() => carom.play());
    await expect.poll(async () => (await visitor.snapshot()).spheres[1].x).not.toBe(blue.x);
    await visitor.run(() => carom.pause());
    await visitor.press('Gallery');
    const look = () => {
      const tree = document.querySelector('carom-table')?.shadowRoot ?? document;
      const styleOf = (selector) => getComputedStyle(tree.querySelector(selector));
      return {
        hasPictures: [...tree.querySelectorAll('img')].some((image) => image.naturalWidth > 0),
        own: styleOf('.carom-stage').position,
        panel: styleOf('.lil-controller').display,
        chart: styleOf('.u-over').position,
      };
    };
    await expect
      .poll(() => visitor.run(look))
      .toEqual({ hasPictures: true, own: 'absolute', panel: 'flex', chart: 'absolute' });
    expect(await visitor.problems()).toEqual([]);
  });

  test('a script that is missing, or throws, leaves a message', async () => {
    await visitor.visit('/app/', { missing: /index-.*\.js/ });
    await expectAlert(/could not start: its script could not be loaded/);
    await visitor.visit('/app/', { prelude: () => delete window.ResizeObserver });
    await expectAlert(/could not start: .*ResizeObserver/);
    await visitor.visit('/app/', { missing: /assets.*\.js/ });
    expect(await visitor.run(() => document.querySelector('p').textContent)).toMatch(/reload the page/);
  });

  test('a worker that is missing, or forbidden, leaves a message', async () => {
    await visitor.visit('/app/', { missing: /worker/ });
    await expectAlert(/worker could not be loaded/);
    await visitor.visit('/embed', { policy: "default-src 'self'" });
    await expectAlert(/worker/);
  });

  test('an old browser is told so, whether or not it can run the script', async () => {
    const prelude = () => delete Document.prototype.adoptedStyleSheets;
    for (const [path, missing] of [['/app/'], ['/embed'], ['/app/', /index-.*\.js/]]) {
      await visitor.visit(path, { prelude, missing });
      await expectAlert(/too old.*Safari or iOS 16\.4, Firefox 121, or Chrome or Edge 111/);
    }
  });

  test('a canvas wider than the GPU allows is drawn smaller, and so is its PNG', async () => {
    await visitor.visit('/app/');
    await visitor.awaitTable();
    await visitor.load({ ...PLAIN_SCENE, view: { theme: 'light' } });
    await visitor.press('More');
    await visitor.press('Export');
    const limit = await visitor.run(() => {
      const canvas = document.querySelector('canvas');
      const gl = canvas.getContext('webgl2');
      const limit = gl.getParameter(gl.MAX_TEXTURE_SIZE);
      Object.assign(canvas.style, { width: `${limit + 1000}px`, height: '20px' });
      return limit;
    });
    const brightness = async () => Math.min(...(await visitor.colors([{ x: 3, y: 3 }]))[0]);
    const widths = () => {
      const canvas = document.querySelector('canvas');
      return [canvas.width > innerWidth, canvas.width - canvas.getContext('webgl2').drawingBufferWidth];
    };
    await expect.poll(() => visitor.run(widths)).toEqual([true, 0]);
    await expect.poll(brightness).toBeGreaterThan(150);
    const { bytes } = await visitor.download('Picture as PNG', '.png');
    expect(bytes.readUInt32BE(16)).toBeGreaterThan(2000);
    expect(bytes.readUInt32BE(16)).toBeLessThanOrEqual(limit);
    expect(await visitor.problems()).toEqual([]);
  });

  test('a context that does not return leaves a way out, and no work is lost', async () => {
    await visitor.visit('/app/');
    await visitor.awaitTable();
    await visitor.load(PLAIN_SCENE);
    await visitor.press('Sphere');
    const [red, blue] = [await visitor.position(0), await visitor.position(1)];
    await visitor.stroke({ x: (red.x + blue.x) / 2, y: red.y });
    await expect.poll(async () => (await visitor.snapshot()).spheres.length).toBe(3);
    const { spheres } = await visitor.snapshot();
    await visitor.run(() => {
      window.context = document
        .querySelector('canvas')
        .getContext('webgl2')
        .getExtension('WEBGL_lose_context');
      context.loseContext();
    });
    await expectAlert(/stopped drawing the table.*Your work is kept/);
    expect(parseScene((await visitor.download('Save as a file', '.json')).bytes)).toMatchObject({ spheres });

    // It goes if the context does return.
    await visitor.run(() => context.restoreContext());
    await expect.poll(() => visitor.alerts()).not.toContainEqual(expect.stringMatching(/stopped drawing/));
    await visitor.run(() => context.loseContext());
    await visitor.press('Reload');
    await expect.poll(() => visitor.run(() => 'context' in window)).toBe(false);
    await visitor.awaitTable();
    expect(await visitor.snapshot()).toMatchObject({ spheres });
    await expect.poll(() => strongestChannels(visitor)).toEqual(['red', expect.anything(), 'blue']);
  });
});

test('Firefox with cookies blocked runs the app, warns that work is not kept, and reloads a link', async () => {
  const visitor = await Visitor.start('Firefox with cookies blocked');
  onTestFinished(() => visitor.stop());
  await visitor.visit('/app/#preset=twoSpheres&paused=1');
  await visitor.awaitTable();
  await expect(visitor.run(() => new BroadcastChannel('any'))).rejects.toThrow(/insecure/);
  const start = await visitor.snapshot();
  await visitor.run(() => carom.world.set(0, { mass: 7 }));
  await expect.poll(() => visitor.alerts()).toContainEqual(expect.stringMatching(/not being kept.*blocked/));
  expect(await visitor.problems()).toEqual([]);
  await visitor.driver.reload();
  await visitor.awaitTable();
  expect(await visitor.snapshot()).toEqual(start);
});
