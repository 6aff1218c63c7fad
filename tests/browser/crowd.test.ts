import { afterEach, beforeAll, expect, test } from 'vitest';
import { openApp } from './harness.ts';
import { distance, User } from './user.ts';

let user: User;
let problems: string[];

/** Counts draw calls, and lists what the progress bar says in each load. */
function spy() {
  window.draws = 0;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      window.draws++;
      return draw.apply(this, args);
    };
  }
  window.progress = [];
  new MutationObserver(() => {
    const bar = document.querySelector('[role=progressbar]:not([hidden])');
    if (bar && bar.ariaValueNow !== window.progress.at(-1)) window.progress.push(bar.ariaValueNow);
  }).observe(document, { subtree: true, attributeFilter: ['aria-valuenow'] });
}

beforeAll(async () => {
  const opened = await openApp({ deviceScaleFactor: 1.5, prepare: (page) => page.addInitScript(spy) });
  problems = opened.problems;
  user = await User.at(opened.page);
  await user.page.evaluate(() => window.carom.pause());
  await user.choose('Scene', 'Gas');
});

afterEach(() => expect(problems.splice(0)).toEqual([]));

const shown = (label, folder?) => user.shown(label, folder);
const frameRate = () => shown('Frames a second', 'Display');
/** Each sphere of the gas starts with ½ · 1 kg · (3 m/s)². */
const countByEnergy = async () => Number(await shown('Kinetic energy (J)', 'Measurements')) / 4.5;

test('a chosen quality sets the resolution', async () => {
  const width = () => user.page.locator('.carom-stage canvas').evaluate((canvas) => canvas.width);
  await user.choose('Quality', 'high', 'Display');
  await expect.poll(width).toBe(1080);
  await user.choose('Quality', 'low', 'Display');
  await expect.poll(width).toBe(720);
  await expect.poll(() => shown('Quality in use', 'Display')).toBe('Low');
});

test('the count slider is fine at small counts, and passes a million without loading it', async () => {
  // Its folder opens first, since a click on that would end the drag.
  await countByEnergy();
  const slider = (await user.control('Count')).locator('.lil-slider');
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider.boundingBox();
  const at = (count) => ({ x: x + (width * Math.log10(count)) / 6, y: y + height / 2 });
  await user.press(at(7));
  await expect.poll(countByEnergy).toBe(7);
  await user.drag([at(8)]);
  await expect.poll(countByEnergy).toBe(8);
  await user.page.evaluate(() => window.progress.splice(0));
  await user.drag([at(2e6)]);
  expect(await shown('Count')).toBe('1000000');
  await user.frames();
  expect(await user.page.evaluate(() => window.progress)).toEqual([]);
  await user.drag([at(3)]);
  await user.release(at(3));
  await expect.poll(countByEnergy).toBe(3);
});

test('100,000 spheres load with progress shown, on a table that has grown', async () => {
  await user.page.evaluate(() => window.progress.splice(0));
  await user.type('Count', '100,000');
  await expect.poll(countByEnergy).toBe(100_000);
  await user.page.getByRole('progressbar').waitFor({ state: 'hidden' });
  expect(await user.page.evaluate(() => window.progress)).toEqual(['0', '25', '50', '75']);
  const area =
    Number(await shown('Width (m)', 'Table and rules')) *
    Number(await shown('Height (m)', 'Table and rules'));
  expect(area).toBeGreaterThan(2 * 100_000 * Math.PI * 0.16 ** 2);
  // No pose is saved of a camera that shows the whole table.
  expect(await user.page.evaluate(async () => (await window.carom.snapshot()).view.camera)).toBeUndefined();
});

test('a click picks one of the 100,000', async () => {
  const target = await user.position(54_321);
  await user.click(target);
  const title = await user.page.getByText(/Selected sphere #\d+/).textContent();
  expect(distance(await user.position(Number(title.split('#')[1])), target)).toBeLessThan(1);
});

test('the panel shows frames a second and step time, and a paused table still draws nothing', async () => {
  await user.page.evaluate(() => window.carom.play());
  await expect.poll(async () => Number(await frameRate())).toBeGreaterThan(0);
  await expect.poll(async () => Number(await shown('Step time (ms)', 'Display'))).toBeGreaterThan(0);
  await user.page.evaluate(async () => {
    window.carom.pause();
    // Until the worker has answered, its last frames may still be on their way.
    await window.carom.world.measure();
  });
  await user.frames();
  await expect.poll(frameRate).toBe('Idle');
  const draws = await user.page.evaluate(() => window.draws);
  await user.frames(40);
  expect(await user.page.evaluate(() => window.draws)).toBe(draws);
});
