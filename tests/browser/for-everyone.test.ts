import { afterEach, beforeAll, expect, test } from 'vitest';
import { DEFAULT_INSTRUMENTS } from '../../src/scene/view.ts';
import { seriousFindings } from './axe.ts';
import { openApp } from './harness.ts';
import { distance, User } from './user.ts';

const pair = {
  spheres: [
    { x: -3, y: 0, mass: 2 },
    { x: 3, y: 0, mode: 'magnetic' },
  ],
};
const switches = Object.entries(DEFAULT_INSTRUMENTS).filter(([, value]) => value === false);
const everything = Object.fromEntries(switches.map(([name]) => [name, true]));

let user: User;
let problems: string[];

beforeAll(async () => {
  const opened = await openApp({ viewport: { width: 640, height: 400 }, reducedMotion: 'reduce' });
  problems = opened.problems;
  user = await User.at(opened.page);
});

afterEach(() => expect(problems.splice(0)).toEqual([]));

async function press(...keys) {
  for (const key of keys) await user.page.keyboard.press(key);
}
const announced = () => user.page.locator('.carom-announcer').textContent();
const time = async () => (await user.snapshot()).time;

test('with reduced motion the app starts paused', async () => {
  await expect.poll(announced).toMatch(/spheres, paused/);
  await user.frames(10);
  expect(await time()).toBe(0);
});

test('Tab reaches the table first, and shows where the focus is', async () => {
  await press('Tab');
  const focused = user.page.locator(':focus');
  expect(await focused.getAttribute('aria-label')).toMatch(/^Table/);
  expect(await focused.evaluate((node) => getComputedStyle(node, '::after').borderTopStyle)).toBe('solid');
});

test('keys select a sphere, which is announced, and place and aim it', async () => {
  await user.load(pair, { paused: true });
  await press('n');
  await expect
    .poll(announced)
    .toBe('Sphere #0 selected: elastic, 2 kilograms. At x -3, y 0 metres. At rest.');
  await press(
    'p',
    'ArrowUp',
    'ArrowUp',
    'ArrowLeft',
    'Shift+ArrowLeft',
    'Shift+ArrowLeft',
    'Shift+ArrowDown',
  );
  await expect.poll(() => user.sphere(1)).toMatchObject({ x: 2.8, y: 0.4, vx: -2, vy: -1 });
  await expect.poll(announced).toBe('Velocity x -2, y -1 metres a second.');
  await user.page.evaluate(() => window.carom.world.set(1, { spin: 3, spinY: 2 }));
  await press('0');
  await expect.poll(() => user.sphere(1)).toMatchObject({ vx: 0, vy: 0, spin: 0, spinY: 0 });
  await press('Delete', 'i');
  await expect.poll(async () => (await user.snapshot()).spheres.map(({ x }) => x)).toEqual([-3, 0]);
});

test('keys keep to the grid and to the locked line', async () => {
  const view = { projection: 'top', snap: true, lineLock: true, velocityArrows: true };
  await user.load({ spheres: [{ x: 0.013, y: 1.3, vx: 0.013, vy: 2 }], view }, { paused: true });
  await press('n', 'ArrowRight', 'ArrowUp', 'Shift+ArrowRight', 'Shift+ArrowUp');
  await expect.poll(() => user.sphere(0)).toMatchObject({ y: 0, vy: 0 });
  const { x, vx } = await user.sphere(0);
  for (const value of [x, vx]) expect(String(value)).toMatch(/^[1-9]0?$|^\d\.[1-9]$/);
});

test('while time runs, the arrows carry a sphere and put it down, and a throw sends it off', async () => {
  await user.load(pair);
  await press('n', 'ArrowUp');
  await user.simulate(1);
  expect(await user.sphere(0)).toMatchObject({
    x: expect.closeTo(-3, 2),
    y: expect.closeTo(0.2, 2),
    vx: 0,
    vy: 0,
  });
  await press('Shift+ArrowLeft');
  await expect.poll(async () => (await user.sphere(0)).x).toBeLessThan(-3.2);
});

test('keys run to a collision, step and seek, and undo', async () => {
  await user.load(
    {
      spheres: [
        { x: -3, y: 0, vx: 2 },
        { x: 1, y: 0 },
      ],
    },
    { paused: true },
  );
  await press('.', '.', ',');
  await expect.poll(time).toBeCloseTo(1 / 60, 9);
  await press('c', 'n');
  await expect.poll(time).toBeCloseTo(1.5, 9);
  await expect.poll(announced).toMatch(/^Sphere #0 selected/);
  await press('j');
  await expect.poll(time).toBeCloseTo(0.5, 1);
  await press('Delete');
  const count = async () => (await user.snapshot()).spheres.length;
  await expect.poll(count).toBe(1);
  await press('Control+z');
  await expect.poll(count).toBe(2);
  await press('Control+Shift+Z');
  await expect.poll(count).toBe(1);
  await press('<');
  expect((await user.snapshot()).view.playbackSpeed).toBe(0.5);
});

test('keys zoom, pan, orbit and frame the camera', async () => {
  await user.load({ ...pair, view: { projection: 'perspective' } }, { paused: true });
  const after = async (...keys) => {
    await press(...keys);
    await user.frames();
    return [await user.position(0), await user.position(1)];
  };
  const framed = await after();
  const zoomed = await after('+');
  expect(distance(...zoomed) / distance(...framed)).toBeCloseTo(1.15, 1);
  const panned = await after('Shift+D');
  expect(panned[0].x).toBeLessThan(zoomed[0].x - 20);
  const turned = await after('ArrowLeft', 'a', 'a');
  expect(Math.abs(turned[0].y - turned[1].y)).toBeGreaterThan(5);
  expect(distance((await after('f'))[0], framed[0])).toBeLessThan(1);
});

test('? opens the help sheet, which holds the other keys back and returns the focus', async () => {
  const sheet = user.page.getByRole('dialog', { name: 'Keys and gestures' });
  await press('?', 'i');
  expect(await sheet.textContent()).toContain('Run to the next collision');
  expect(await seriousFindings(user.page)).toEqual([]);
  await press('Escape');
  expect(await sheet.isVisible()).toBe(false);
  expect((await user.snapshot()).spheres).toHaveLength(2);
  expect(await user.page.locator(':focus').getAttribute('aria-label')).toMatch(/^Table/);
});

test('axe finds nothing serious with every instrument on and every folder open', async () => {
  await user.load(
    {
      spheres: [
        { x: -3, y: 0, vx: 2 },
        { x: 1, y: 0 },
      ],
      view: everything,
    },
    { paused: true },
  );
  await press('c');
  await expect.poll(time).toBeCloseTo(1.5, 9);
  // One of the switches makes it a game, which shuts the panel.
  await user.button('Controls').click();
  await user.button('More').click();
  await user.button('Export').click({ trial: true });
  await user.page.locator('.lil-closed > .lil-title:visible').evaluateAll((titles) => {
    for (const title of titles) title.click();
  });
  await expect.poll(() => user.page.locator('.lil-closed:visible, .lil-transition').count()).toBe(0);
  expect(await seriousFindings(user.page)).toEqual([]);
  await press('n');
  await expect.poll(announced).toMatch(/selected:/);
  expect(await seriousFindings(user.page)).toEqual([]);
  await press('Shift+N', '2', 'ArrowUp');
  await user.page
    .getByText(/m\/s at .*°$/)
    .first()
    .waitFor();
  expect((await user.snapshot()).view.theme).toBe('light');
  expect(await seriousFindings(user.page)).toEqual([]);
  await press('Escape', '1');
});

test('on a phone the cards go under the table, and on a wide screen beside it', async () => {
  const corners = [
    [-9.5, -5.5],
    [9.5, 5.5],
  ].map(([x, y]) => ({ x, y }));
  const box = (name) => user.page.locator(`.carom-${name}`).boundingBox();
  await user.page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(() => user.page.locator('.carom-narrow').count()).toBe(1);
  await user.load({ spheres: corners, view: everything }, { paused: true });
  const [sheet, toolbar] = [await box('dock'), await box('toolbar')];
  for (const { x, y, width, height } of [sheet, toolbar]) {
    expect(Math.min(x, y, 390 - x - width, 844 - y - height)).toBeGreaterThanOrEqual(0);
  }
  expect(sheet.y + sheet.height).toBeLessThan((await box('strip')).y);
  expect((await user.position(0)).y).toBeLessThan(sheet.y);
  expect(await seriousFindings(user.page)).toEqual([]);

  await user.page.setViewportSize({ width: 1040, height: 400 });
  await expect.poll(() => user.page.locator('.carom-dock-beside').count()).toBe(1);
  const column = await box('dock');
  await expect.poll(async () => (await user.position(1)).x).toBeLessThan(column.x);
});
