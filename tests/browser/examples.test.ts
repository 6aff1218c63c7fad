import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openPage } from './harness.ts';

const FOLDER = new URL('../../examples/', import.meta.url);

/** An example gets the built package, which loads much faster, unless it is to come from the dev server. */
async function visit(name: string, { paints = false, fromSource = false } = {}) {
  const useBuilt = (page) =>
    page.route('**/src/viewer.ts', (route) =>
      route.fulfill({ body: "export * from '/carom.js';", contentType: 'text/javascript' }),
    );
  // They open paused, so that nothing is drawn in software but what is asked for.
  const viewport = { width: 480, height: 400 };
  const { page, problems, close } = await openPage({
    path: `examples/${name}`,
    viewport,
    deviceScaleFactor: 1,
    paints,
    prepare: fromSource ? undefined : useBuilt,
    reducedMotion: 'reduce',
  });
  onTestFinished(async () => {
    await close();
    expect(problems).toEqual([]);
  });
  return page;
}

test('the examples import only the package', () => {
  const imports = readdirSync(FOLDER).map((name) => [
    name,
    ...readFileSync(new URL(name, FOLDER), 'utf8').match(/(?<=from ')[^']+/g),
  ]);
  expect(imports).toEqual([
    ['ball-pit.html', 'carom/viewer'],
    ['mini-golf.html', 'carom/viewer'],
    ['own-canvas.html', 'carom'],
    ['pegs.html', 'carom/viewer'],
  ]);
});

test('the ball pit fills its box behind the heading, answers the pointer, and waits out of view', async () => {
  const page = await visit('ball-pit.html', { paints: true });
  const expectFilled = async (width, height) => {
    const corners = () =>
      page.evaluate(
        async ([width, height]) => {
          const { table } = await viewer.world.toScene();
          const points = [viewer.tablePoint(0, 0), viewer.tablePoint(width, height)];
          return points.flatMap((point) => [point?.x / table.width, point?.y / table.height]);
        },
        [width, height],
      );
    await expect.poll(corners).toEqual([-0.5, 0.5, 0.5, -0.5].map((share) => expect.closeTo(share, 6)));
  };
  await expectFilled(480, 320);
  await page.setViewportSize({ width: 300, height: 400 });
  await expectFilled(300, 320);

  // Once the balls have fallen, the top of the box looks as it does with no table there.
  await page.evaluate(() => viewer.world.step(1));
  await page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
  const top = { x: 0, y: 0, width: 300, height: 45 };
  const without = await page.screenshot({ clip: top, style: '#pit { visibility: hidden }' });
  expect((await page.screenshot({ clip: top })).equals(without)).toBe(true);

  const rising = () => page.evaluate(async () => (await viewer.world.measure()).momentum.y);
  const before = await rising();
  await page.mouse.move(150, 280);
  await expect.poll(rising).toBeGreaterThan(before + 10);

  await page.getByRole('link').click();
  const times = await page.evaluate(async () => {
    const frames = async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    };
    await frames(3);
    viewer.play();
    const first = await viewer.world.time;
    await frames(10);
    const second = await viewer.world.time;
    await viewer.load({ time: 7 });
    await frames(10);
    return [first, second, await viewer.world.time];
  });
  expect(times).toEqual([4, 4, 7]);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(() => page.evaluate(() => viewer.world.time)).toBeGreaterThan(7);
});

test('the game scores the pegs that a ball hits, clears them, and begins again', async () => {
  const page = await visit('pegs.html', { fromSource: true });
  const pegs = await page.evaluate(() => viewer.world.spheres());
  const target = await page.evaluate(() => viewer.screenPosition(2));
  await page.evaluate(() => viewer.setView({ playbackSpeed: 30 }));
  await page.mouse.click(target.x, target.y);
  await page.getByText(/^(Shoot again|In the hole)/).waitFor();
  const left = await page.evaluate(async () => [...(await viewer.world.ids())]);
  const cleared = pegs.filter(({ id }) => !left.includes(id));
  const score = cleared.reduce((sum, { color }) => sum + (color === '#ff7a2e' ? 50 : 10), 0);
  expect([cleared.length > 0, left.length + cleared.length]).toEqual([true, pegs.length]);
  expect(await page.locator('#score').textContent()).toBe(String(score));
  await page.getByRole('button', { name: 'New game' }).click();
  expect(await page.locator('output').allTextContents()).toEqual(['0', '5']);
  expect(await page.evaluate(() => viewer.world.count)).toBe(pegs.length);
});

test('mini-golf is played by pulling back from the ball, and keeps its score and its rules', async () => {
  const page = await visit('mini-golf.html');
  const board = () => page.locator('header output').allTextContents();
  const hint = page.locator('#hint');
  const ball = () => page.evaluate(() => viewer.world.get(0));
  const friction = () => page.evaluate(async () => (await viewer.world.toScene()).table.friction);
  const put = (place) => page.evaluate((place) => viewer.world.set(0, place), place);
  /** Pulls so many pixels to the left of a sphere, and lets go. */
  const pull = async (pixels, id = 0) => {
    const { x, y } = await page.evaluate((id) => viewer.snapshot().then(() => viewer.screenPosition(id)), id);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - pixels, y, { steps: 2 });
    await page.mouse.up();
  };
  const next = async (hole) => {
    await page.getByRole('button', { name: 'Next hole' }).click();
    await page.getByText(`${hole}/4`).waitFor();
  };

  await pull(20);
  await hint.getByText('with a clear line').waitFor();
  expect(Number.parseFloat(await hint.textContent())).toBeCloseTo(5.5 - (await ball()).x, 1);
  await pull(70);
  await hint.getByText('Par!').waitFor();
  expect(await board()).toEqual(['1/4', '2', '2', 'level']);

  await next(2);
  await put({ x: -6.6, y: 2.9 });
  await expect.poll(friction).toBe(30);
  // The ball lies against the middle wall, and rolls a little way along it.
  await put({ x: -4, y: -0.425 });
  await pull(20);
  await hint.getByText(/^Moved off the wall.* a wall in the way/).waitFor();
  expect([(await ball()).y, await friction()]).toEqual([expect.closeTo(-0.675, 2), 5]);
  await put({ x: -5.2, y: 2.4 });
  await pull(60);
  await hint.getByText('Par!').waitFor();

  await next(3);
  await pull(60, 1);
  await pull(60);
  await hint.getByText(/^Splash.* m to go/).waitFor();
  expect(await ball()).toMatchObject({ x: -6.5, y: -2.5 });
  expect(await page.evaluate(() => viewer.world.get(1))).toMatchObject({ x: 2.6, color: '#ffc83d' });
  expect(await board()).toEqual(['3/4', '3', '2', 'level']);
  await page.getByRole('button', { name: 'New round' }).click();
  await expect.poll(board).toEqual(['1/4', '2', '0', 'level']);
  expect(readFileSync(new URL('mini-golf.html', FOLDER), 'utf8').split('\n').length).toBeLessThan(150);
});

test('50,000 spheres move on a 2D canvas', async () => {
  const page = await visit('own-canvas.html', { fromSource: true });
  await page.getByText(/^50,000 spheres, [1-9][\d,]* hits$/).waitFor();
  const [painted, changed] = await page.evaluate(async () => {
    const context = document.querySelector('canvas').getContext('2d');
    const { data } = context.getImageData(0, 0, 1000, 600);
    const caption = document.querySelector('p').textContent;
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    return [
      new Uint32Array(data.buffer).filter(Boolean).length,
      document.querySelector('p').textContent !== caption,
    ];
  });
  // Each is two pixels square, and few share one.
  expect(painted / (4 * 50_000)).toBeCloseTo(1, 1);
  expect(changed).toBe(true);
});
