import { afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { presets } from '../../src/presets/index.ts';
import { openApp } from './harness.ts';
import { User } from './user.ts';

const pair = {
  spheres: [
    { x: -3, y: 0, vx: 2, mass: 12.105251, radius: 1 },
    { x: 3, y: 3, vy: -1 },
  ],
};
const SELECTED = 'Selected sphere';

let user: User;
let problems: string[];

beforeAll(async () => {
  const opened = await openApp({ viewport: { width: 640, height: 400 } });
  problems = opened.problems;
  user = await User.at(opened.page);
  await user.page.evaluate(() => window.carom.pause());
});

afterEach(() => expect(problems.splice(0)).toEqual([]));

const input = async (label, folder?) => (await user.control(label, folder)).locator('input');
const shown = (label, folder?) => user.shown(label, folder);
const modes = async () => [...new Set((await user.snapshot()).spheres.map(({ mode }) => mode))].sort();
const isPaused = () => user.page.getByRole('button', { name: 'Play', exact: true }).isVisible();

test('the collision mode and restitution change every sphere, and outlast a new count', async () => {
  expect(await modes()).toEqual(['elastic', 'inelastic', 'magnetic']);
  await user.choose('Collision mode', 'magnetic');
  expect(await modes()).toEqual(['magnetic']);
  await (await input('Restitution')).waitFor({ state: 'hidden' });

  await user.choose('Collision mode', 'inelastic');
  await user.type('Restitution', '0.25');
  await user.type('Count', '7');
  const { spheres } = await user.snapshot();
  expect(spheres).toMatchObject(Array(7).fill({ mode: 'inelastic', restitution: 0.25 }));
  await user.choose('Collision mode', 'mixed');
  expect(await modes()).toEqual(['elastic', 'inelastic', 'magnetic']);
});

test('choosing a scene opens it as it is, and hides what it does not take', async () => {
  const scene = presets.twoSpheres();
  await user.choose('Scene', scene.name);
  expect((await user.snapshot()).spheres).toMatchObject(scene.spheres);
  expect(await user.page.locator('.carom-description').textContent()).toBe(scene.description);
  await (await input('Count')).waitFor({ state: 'hidden' });
});

test('energy and momentum are shown', async () => {
  await user.load(pair, { paused: true });
  expect(await shown('Kinetic energy (J)', 'Measurements')).toBe('24.71');
  expect(await shown('Momentum (kg·m/s)', 'Measurements')).toBe('24.21, -1');
});

test('12.105251 is shown rounded and stored whole, whether loaded or typed', async () => {
  await user.load(pair, { paused: true });
  await user.click(await user.position(0));
  await expect.poll(() => shown('Mass (kg)', SELECTED)).toBe('12.11');
  await (await input('Mass (kg)', SELECTED)).click();
  await user.page.keyboard.press('Enter');
  await user.type('Velocity y (m/s)', '12.105251', SELECTED);
  expect(await user.sphere(0)).toMatchObject({ mass: 12.105251, vx: 2, vy: 12.105251 });
  expect(await shown('Velocity y (m/s)', SELECTED)).toBe('12.11');
});

test('a material sets the numbers, and rows for spin show only once they have an effect', async () => {
  const spinRows = async () =>
    (await rowsOnShow(user.page)).filter((row) => /^(Contact|Body|Inertia|Spin( .)? \(r)/.test(row));
  await user.load(pair, { paused: true });
  await user.click(await user.position(0));
  await expect.poll(() => shown('Mass (kg)', SELECTED)).toBe('12.11');
  expect(await spinRows()).toEqual([]);
  await user.choose('Material', 'Rubber', SELECTED);
  await expect.poll(spinRows).toEqual(['Contact friction', 'Body', 'Spin (rad/s)']);
  await user.choose('Body', 'Ring', SELECTED);
  expect(await user.sphere(0)).toMatchObject({
    mode: 'inelastic',
    restitution: 0.8,
    contactFriction: 1,
    inertia: 1,
  });
  await user.type('Contact friction', '0.7', SELECTED);
  await expect
    .poll(async () => (await user.control('Material', SELECTED)).locator('.lil-display').textContent())
    .toBe('Custom');
  await user.choose('Cloth', 'Felt', 'Table and rules');
  // Rows above the pointer wait until it has left the panel.
  await user.page.mouse.move(0, 0);
  await expect.poll(spinRows).toContain('Spin y (rad/s)');
});

test('a bad value gets a message in the page, and changes nothing', async () => {
  await user.load(pair, { paused: true });
  await user.click(await user.position(1));
  const message = () => user.page.getByRole('alert').textContent();
  await user.type('Mass (kg)', '-1', SELECTED);
  await expect.poll(message).toMatch(/^Mass \(kg\) must be greater than 0, got -1/);
  await user.type('Mass (kg)', '<b>', SELECTED);
  await expect.poll(message).toBe('Mass (kg) must be a number, got "<b>"');
  expect(await shown('Mass (kg)', SELECTED)).toBe('1');
  expect((await user.sphere(1)).mass).toBe(1);
  await user.page.keyboard.press('Escape');
});

test('table controls act on the running scene, by slider and by typing', async () => {
  await user.load({ spheres: [{ x: 8, y: 0 }] }, { paused: true });
  const width = await input('Width (m)', 'Table and rules');
  await width.selectText();
  await width.pressSequentially('30');
  await width.press('Enter');
  await user.type('Tilt y (m/s²)', '-2', 'Table and rules');
  await user.choose('Rules', 'classic', 'Table and rules');
  await (await user.control('Rail restitution', 'Table and rules')).locator('.lil-slider').click();
  expect(await user.snapshot()).toMatchObject({
    table: { width: 30, restitution: expect.closeTo(0.5, 1) },
    gravity: { x: 0, y: -2 },
    rules: 'classic',
    spheres: [{ x: 8 }],
  });
});

test('a single step is one step of the playback speed, and reset goes back to the start', async () => {
  await user.load(pair, { paused: true });
  await user.type('Playback speed (×)', '0.5', 'Playback');
  await (await user.control('Single step', 'Playback')).click();
  expect((await user.snapshot()).time).toBe(0.5 / 60);
  await (await user.control('Reset', 'Playback')).click();
  expect(await user.snapshot()).toMatchObject({ time: 0, ...pair, view: { playbackSpeed: 0.5 } });
});

test('Space pauses after a click on a control, but not while typing', async () => {
  const { keyboard } = user.page;
  await user.load({ spheres: [{ x: 0, y: 0 }] });
  await (await user.control('Reset', 'Playback')).click();
  await user.simulate(0.1);
  await keyboard.press('Space');
  const { time } = await user.snapshot();
  await user.frames();
  expect(await isPaused()).toBe(true);
  // Had Space also pressed the button, this would be 0.
  expect(time).toBeGreaterThan(0.1);
  expect((await user.snapshot()).time).toBe(time);

  await (await input('Playback speed (×)', 'Playback')).click();
  await keyboard.press('Space');
  expect(await isPaused()).toBe(true);
  await keyboard.press('Enter');
  await keyboard.press('Space');
  expect(await isPaused()).toBe(false);
});

/** The names of the panel's rows and folders that show, without those of the buttons for files. */
const rowsOnShow = (page) =>
  page.locator('.carom-panel :is(.lil-name, .lil-title):visible').allTextContents();
const FIRST_ROWS = ['Controls', 'Scene', 'Collision mode'];

test('a first visit shows at most 30 controls, none of them disabled, and a game shuts the panel', async () => {
  const { page, problems, close } = await openApp({
    viewport: { width: 1440, height: 900 },
    deviceScaleFactor: 0.25,
  });
  onTestFinished(close);
  const visitor = await User.at(page);
  await visitor.button('Reset').waitFor();
  await page.evaluate(() => window.carom.pause());
  // Counted in the same way, the last release had 46.
  const controls = page.locator(':is(button, input, select, textarea, a[href], [role="slider"]):visible');
  expect(await controls.count()).toBeLessThanOrEqual(30);
  expect(await controls.and(page.locator(':disabled, [aria-disabled="true"]')).count()).toBe(0);
  expect(await rowsOnShow(page)).toEqual([...FIRST_ROWS, 'Restitution', 'Count', 'More']);

  await visitor.choose('Scene', 'Pool');
  await expect.poll(() => rowsOnShow(page)).toEqual(['Controls']);
  await visitor.button('Controls').click();
  await visitor.button('More').click();
  await visitor.button('Export').waitFor();
  const rows = await rowsOnShow(page);
  expect(rows).toEqual(expect.arrayContaining(['Rail restitution', 'Friction (m/s²)', 'Walls', 'Zones']));
  expect(rows).not.toContain('Temperature');
  expect(problems).toEqual([]);
});

test('a file’s panel shows what the file uses, and no row moves from under the pointer', async () => {
  const { page } = user;
  const topRows = async () => {
    const rows = await rowsOnShow(page);
    return rows.slice(0, rows.indexOf('More'));
  };
  const crowd = Array.from({ length: 100 }, (_, at) => ({ x: at / 6 - 8, y: 0, vy: 1, radius: 0.05 }));
  await user.load({ spheres: crowd }, { paused: true });
  await expect
    .poll(topRows)
    .toEqual([...FIRST_ROWS, 'Temperature', 'Mean energy (J)', 'Heat', 'Cool', 'Hold the temperature']);
  const walls = [{ x1: 0, y1: 2, x2: 3, y2: 2 }];
  await user.load({ spheres: crowd.slice(1), walls, gravity: { y: -3 } }, { paused: true });
  await expect.poll(topRows).toEqual([...FIRST_ROWS, 'Tilt y (m/s²)', 'Walls']);

  // Friction joins those rows only when the pointer has left, and the tilt stays among them at 0.
  await user.type('Tilt y (m/s²)', '0');
  const slider = (await user.control('Friction (m/s²)', 'Table and rules')).locator('.lil-slider');
  await slider.click();
  await expect.poll(async () => (await user.snapshot()).table.friction).toBeGreaterThan(0);
  await user.frames();
  expect(await topRows()).toEqual([...FIRST_ROWS, 'Tilt y (m/s²)', 'Walls']);
  await page.mouse.move(100, 200);
  await expect.poll(topRows).toEqual([...FIRST_ROWS, 'Tilt y (m/s²)', 'Friction (m/s²)', 'Walls']);
});
