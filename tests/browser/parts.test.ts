import { afterEach, beforeAll, expect, test } from 'vitest';
import { openApp } from './harness.ts';
import { line, shifted, User } from './user.ts';

// The two pegs, 18 m apart, show where the table lies on the screen.
const PEGS = [-9, 9].map((x) => ({ x, y: 5, radius: 0.2, fixed: true }));

let user: User;
let problems: string[];

beforeAll(async () => {
  const opened = await openApp({
    viewport: { width: 900, height: 520 },
    hasTouch: true,
    reducedMotion: 'reduce',
  });
  problems = opened.problems;
  user = await User.at(opened.page);
  const title = opened.page.locator('.lil-root > .lil-title');
  if ((await title.getAttribute('aria-expanded')) === 'false') await title.click();
});

afterEach(() => expect(problems.splice(0)).toEqual([]));

/** Returns a function from metres to the screen. */
async function start(tool) {
  await user.load({ spheres: PEGS, view: { projection: 'top', snap: true } }, { paused: true });
  await user.button(tool).click();
  await user.frames();
  const [left, right] = [await user.position(0), await user.position(1)];
  const metre = (right.x - left.x) / 18;
  return (x, y) => shifted(left, (x + 9) * metre, (5 - y) * metre);
}

/** Waits until the handles are where the edit has put them. */
async function settled() {
  await user.snapshot();
  await user.frames(2);
  return user.snapshot();
}

async function drag(from, to) {
  await user.press(from);
  await user.drag(line(from, to, 2));
  await user.release(to);
  return settled();
}

async function swipe(from, to) {
  await user.touch('touchStart', [from]);
  for (const point of line(from, to, 2)) await user.touch('touchMove', [point]);
  await user.touch('touchEnd', []);
  return settled();
}

test('Wall draws from a rail, chains on and bends; Select moves the joint; the panel has the rest', async () => {
  const at = await start('Wall');
  await user.press(at(-9.9, 0));
  await user.drag([at(-2, 0)]);
  await expect.poll(() => user.page.locator('.carom-sketch-label').textContent()).toBe('8 m at 0°');
  await user.release(at(-2, 0));
  await settled();
  await user.choose('Kind', 'Gate', 'Wall tool');
  await swipe(shifted(at(-2, 0), 5, 5), at(6, 0));
  expect((await swipe(shifted(at(2, 0), 0, 15), at(2, -2))).walls).toMatchObject([
    { x1: -10, y1: 0, x2: -2, y2: 0, bulge: 0 },
    { x1: -2, y1: 0, x2: 6, y2: 0, bulge: 0.5, role: 'gate' },
  ]);

  await user.button('Edit the selected wall').click();
  expect((await drag(at(-2, 0), at(-4, 2))).walls).toMatchObject([
    { x2: -4, y2: 2 },
    { x1: -4, y1: 2 },
  ]);
  await user.page.keyboard.press('Control+z');
  expect((await settled()).walls).toMatchObject([{ x2: -2 }, { x1: -2, bulge: 0.5 }]);

  await user.choose('Selected wall', 'Wall #0', 'Walls');
  await user.type('End 1 x (m)', '-11', 'Walls');
  await expect.poll(() => user.page.getByText(/must be on the table/).count()).toBeGreaterThan(0);
  await user.choose('Kind', 'Piston', 'Walls');
  await user.button('Select all').click();
  await user.type('Thickness (m)', '0.5', /^Walls/);
  expect((await user.snapshot()).walls).toMatchObject([
    { x1: -10, role: 'piston', fixed: true, thickness: 0.5 },
    { thickness: 0.5 },
  ]);
});

test('Zone draws counters side by side, resizes one, and places a source that pours', async () => {
  const at = await start('Zone');
  await user.choose('Kind', 'Counter', 'Zone tool');
  await drag(at(-8, -4), at(0, 4));
  await swipe(at(0, 4), at(4, -4));
  expect((await swipe(at(4, 0), at(8, 2))).zones).toMatchObject([
    { kind: 'counter', x: -4, y: 0, width: 8, height: 8 },
    { kind: 'counter', x: 4, y: 0, width: 8, height: 8 },
  ]);

  await user.choose('Kind', 'Source', 'Zone tool');
  await user.choose('Shape', 'Circle', 'Zone tool');
  await user.type('Limit', '5', 'Zone tool');
  await user.type('Speed (m/s)', '2', 'Zone tool');
  await user.type('Angle (°)', '30', 'Zone tool');
  await user.click(at(-4, 2));
  const sphere = { vx: expect.closeTo(Math.sqrt(3), 9), vy: expect.closeTo(1, 9) };
  expect((await settled()).zones[2]).toMatchObject({ x: -4, y: 2, radius: 1, limit: 5, sphere });
  await user.page.evaluate(() => window.carom.play());
  await expect.poll(async () => (await user.snapshot()).spheres.length).toBe(5);
  expect((await drag(at(-4, 2), at(2, -2))).zones[2]).toMatchObject({ x: 2, y: -2, count: 3 });
});

test('a source that has no room says so, and the Zone tool says what a counter counts', async () => {
  const { page } = user;
  const source = { kind: 'source', x: 0, y: 0, radius: 0.5, rate: 300 };
  await user.load({ spheres: [{ x: 0, y: 0, radius: 2, fixed: true }], zones: [source] });
  await page.getByText('No room', { exact: true }).waitFor();
  await user.choose('Selected zone', 'Source 1', 'Zones');
  await page.getByText('It has no room for another sphere.').waitFor();
  await user.button('Zone').click();
  await user.button('Kind: Counter').click();
  await page.getByText('It counts what is inside now').waitFor();
});
