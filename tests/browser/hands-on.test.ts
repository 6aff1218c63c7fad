import { afterEach, beforeAll, expect, test } from 'vitest';
import { openApp } from './harness.ts';
import { line, User } from './user.ts';

// The two pegs, 18 m apart, show where the table lies on the screen.
const SCENE = {
  walls: [
    { x1: -4, y1: -3, x2: -4, y2: 3, thickness: 0.4, role: 'gate', label: '<b>door' },
    { x1: 4, y1: -3, x2: 4, y2: 3, thickness: 0.4, role: 'piston' },
  ],
  spheres: [
    { x: -9, y: 5, fixed: true },
    { x: 9, y: 5, fixed: true },
    { x: -8, y: -4, mass: 1, mode: 'magnetic', cluster: 0 },
    { x: -7, y: -4, mass: 3, mode: 'magnetic', cluster: 0 },
  ],
};

let user: User;
let problems: string[];

beforeAll(async () => {
  const opened = await openApp({ hasTouch: true, viewport: { width: 640, height: 400 } });
  problems = opened.problems;
  user = await User.at(opened.page);
});

afterEach(() => expect(problems.splice(0)).toEqual([]));

/** Loads the scene, and returns a function from metres to the screen. */
async function start() {
  await user.load(SCENE);
  const [left, right] = [await user.position(0), await user.position(1)];
  const metre = (right.x - left.x) / 18;
  return (x, y) => ({ x: left.x + (x + 9) * metre, y: left.y + (5 - y) * metre });
}

const wall = async (index) => (await user.snapshot()).walls[index];
const cursor = () =>
  user.page
    .locator('canvas')
    .first()
    .evaluate((canvas) => getComputedStyle(canvas).cursor);
const announced = () => user.page.locator('.carom-announcer').textContent();

test('a click opens a gate, and a finger pushes a piston, which stays where it is let go', async () => {
  const at = await start();
  await user.page.mouse.move(at(4, 2).x, at(4, 2).y);
  await expect.poll(cursor).toBe('grab');
  await user.page.mouse.move(at(-4, 2).x, at(-4, 2).y);
  await expect.poll(cursor).toBe('pointer');
  await user.click(at(-4, 2));
  await expect.poll(async () => (await wall(0)).open).toBe(true);

  await user.touch('touchStart', [at(4, 2)]);
  for (const point of line(at(4, 2), at(2, 1), 2)) await user.touch('touchMove', [point]);
  await expect.poll(async () => Math.abs((await wall(1)).x1 - 2)).toBeLessThan(0.1);
  await user.touch('touchEnd', []);
  await expect.poll(async () => (await wall(1)).vx).toBe(0);
  expect(await wall(1)).toMatchObject({ x1: expect.closeTo(2, 0), y1: -3, fixed: true });
});

test('the panel and the keys work a gate, a piston, a burst and the temperature', async () => {
  // On a touch screen this small, the panel starts folded.
  await user.button('Controls').click();
  await user.load(SCENE, { paused: true });
  const { keyboard } = user.page;
  await user.choose('Selected wall', 'Gate #0 <b>door', 'Walls');
  await user.button('Open for this run').click();
  await expect.poll(announced).toBe('Gate 0, <b>door, selected: open. At x -4, y 0 metres.');
  await keyboard.press('g');
  // Once a field is typed in, no row above it appears while the pointer is over the panel.
  await user.button('Push left').waitFor();
  await user.type('Mass (kg)', '1', 'Walls');
  await user.button('Push left').click();
  expect(await wall(1)).toMatchObject({ x1: 3.5, mass: 1 });

  await user.click(await user.position(2));
  await expect.poll(announced).toMatch(/^Sphere #2 selected: magnetic, 1 kilogram\./);
  await user.type('Label', 'Shell', 'Selected sphere');
  await user.type('Burst energy (J)', '6', 'Selected sphere');
  await user.button('Burst').click();
  const meanEnergy = async () => Number(await user.shown('Mean energy (J)', 'Temperature'));
  await expect.poll(meanEnergy).toBe(6 / 2);
  await (await user.control('Heat', 'Temperature')).click();
  // The thermostat takes the value that is on show.
  await expect.poll(meanEnergy).toBe((6 * 1.25) / 2);
  await (await user.control('Hold the temperature', 'Temperature')).locator('input').check();
  await (await user.control('Open top side', 'Table and rules')).locator('input').check();
  await keyboard.press('Delete');
  expect(await user.snapshot()).toMatchObject({
    thermostat: expect.closeTo((6 * 1.25) / 2, 9),
    table: { open: ['top'] },
  });
  await expect.poll(() => user.shown('Free spheres', 'Measurements')).toBe('1');
  await keyboard.press('Control+z');
  expect(await user.sphere(2)).toMatchObject({ label: 'Shell', vx: expect.closeTo(-3 * 1.25 ** 0.5, 9) });
});
