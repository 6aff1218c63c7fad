import { afterAll, beforeAll, expect, test } from 'vitest';
import { openApp } from './harness.ts';
import { line, middleOf, shifted, User } from './user.ts';

const CAPTION = `<i>Predict</i> first.\n${'Which way does the light sphere leave, and how fast? '.repeat(5).trim()}`;

let opened: Awaited<ReturnType<typeof openApp>>;
let user: User;

beforeAll(async () => {
  opened = await openApp({
    path: '#preset=twoSpheres&paused=1',
    viewport: { width: 390, height: 700 },
    hasTouch: true,
    isMobile: true,
  });
  user = await User.at(opened.page);
});

afterAll(async () => {
  expect(opened.problems).toEqual([]);
  await opened.close();
});

test('on a touch screen, 1,5 is one and a half, and a tilt slider stops at 0', async () => {
  await user.button('Controls').tap();
  const field = (await user.control('Min mass (kg)', 'Starting spheres')).locator('input');
  await field.selectText();
  await field.pressSequentially('1,5');
  await field.press('Enter');
  await expect.poll(async () => (await user.sphere(0)).mass).toBe(1.5);

  await user.type('Tilt x (m/s²)', '3', 'Table and rules');
  const slider = (await user.control('Tilt x (m/s²)', 'Table and rules')).locator('.lil-slider');
  const { width } = await slider.boundingBox();
  await slider.click({ position: { x: width / 2 + 2, y: 8 } });
  const tilt = async () => (await user.snapshot()).gravity.x;
  await expect.poll(tilt).toBe(0);

  // A finger that scrolls from a slider sets nothing. One that goes along it does, and so do the arrow keys.
  const swipe = async (x, y) => {
    await slider.hover();
    const from = shifted(await middleOf(slider), width / 4);
    await user.touch('touchStart', [from], 600);
    for (const point of line(from, shifted(from, x, y))) await user.touch('touchMove', [point]);
    await user.touch('touchEnd', [], 400);
  };
  await swipe(0, 40);
  expect(await tilt()).toBe(0);
  await swipe(-width, 0);
  await expect.poll(tilt).toBe(-10);
  await (await user.control('Tilt x (m/s²)', 'Table and rules')).locator('input').press('ArrowUp');
  await expect.poll(tilt).toBe(-9.9);
  await user.type('Tilt x (m/s²)', '0', 'Table and rules');
  await expect.poll(tilt).toBe(0);
});

test('shortcuts act after a choice from a list, and Esc leaves a field for the table', async () => {
  const { keyboard } = user.page;
  const list = (await user.control('Collision mode')).locator('select');
  await keyboard.press('Tab');
  await list.focus();
  await user.choose('Collision mode', 'inelastic');
  await keyboard.press('ArrowDown');
  await keyboard.press('m');
  await keyboard.press('c');
  await expect.poll(async () => (await user.snapshot()).totals.collisions).toBe(1);
  expect((await user.sphere(0)).mode).toBe('inelastic');
  await (await user.control('Restitution')).locator('input').fill('0.9');
  await keyboard.press('Escape');
  expect(await user.page.locator('.carom-stage:focus').count()).toBe(1);
  expect((await user.sphere(0)).restitution).not.toBe(0.9);
});

test('a teacher shares a lesson, and a pupil can read it, throw and reset, but not build', async () => {
  const { page } = user;
  await user.button('Controls').tap();
  await user.button('Edit name and caption').tap();
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('Lesson 3');
  await page.getByRole('textbox', { name: 'Caption' }).fill(CAPTION);
  await user.button('Done').tap();
  await user.button('Controls').tap();
  await user.button('Share').tap();
  await user.button('Options for a class…').tap();
  const isGiven = (name) => page.getByRole('checkbox', { name }).isChecked();
  for (const [choice, ...given] of [
    ['Only watch', false, false],
    ['Do anything', true, true],
    ['Only throw', false, true],
  ]) {
    await page.getByRole('radio', { name: choice }).check();
    expect([await isGiven('The whole panel'), await isGiven('Gallery')], choice).toEqual(given);
  }
  await page.getByRole('checkbox', { name: 'Measurements' }).check();
  const field = page.getByRole('textbox', { name: 'Link for readers' });
  await expect.poll(() => field.inputValue()).toContain('#scene=');
  const link = await field.inputValue();
  await user.button('Close Share').tap();
  expect(await user.button('Share').isVisible()).toBe(true);

  await page.evaluate((to) => history.replaceState(null, '', to), link);
  const start = await user.reload();
  expect(start).toMatchObject({ name: 'Lesson 3', description: CAPTION, time: 0 });
  await user.button('Whole caption').tap();
  expect(await page.locator('.carom-description').textContent()).toBe(CAPTION);
  await user.button('Controls').tap();
  const titles = () => page.locator('.lil-title:visible').allTextContents();
  await expect.poll(titles).toEqual(['Controls', 'Measurements']);
  await user.button('Controls').tap();
  await expect.poll(titles).toEqual(['Controls']);
  await user.button('More buttons').tap();
  expect(await user.button('Keys and gestures').isVisible()).toBe(true);
  for (const name of ['New', 'Erase', 'Top view', 'Edit name and caption'])
    expect(await user.button(name).isVisible()).toBe(false);

  await user.frames(6);
  const cloth = shifted(await user.position(1), 80, 40);
  await user.press(cloth);
  await user.drag(line(cloth, shifted(cloth, -60, 20)));
  await user.release(shifted(cloth, -60, 20));
  await page.mouse.dblclick(cloth.x, cloth.y);
  for (const key of ['i', 'w', 't', 'n', 'Delete', 'ArrowUp', 'Escape']) await page.keyboard.press(key);
  expect(await user.snapshot()).toEqual(start);

  const from = await user.position(0);
  await user.touch('touchStart', [from]);
  for (const point of line(from, shifted(from, 0, -40))) await user.touch('touchMove', [point]);
  await user.touch('touchEnd', []);
  await user.button('Pause').tap();
  await user.button('Reset').tap();
  await expect.poll(async () => (await user.snapshot()).spheres).toEqual(start.spheres);
});

test('no controls and no input leave a bare canvas, until the next scene', async () => {
  await user.load(
    { view: { controls: [], input: 'none' }, spheres: [{ x: 0, y: 0, radius: 2 }] },
    { paused: true },
  );
  const before = await user.snapshot();
  const from = await user.position(0);
  await user.press(from);
  await user.drag(line(from, shifted(from, 60)));
  await user.release(shifted(from, 60));
  await user.page.keyboard.press('.');
  expect(await user.snapshot()).toEqual(before);
  expect(await user.page.getByRole('button').count()).toBe(0);
  await user.load({ view: { tool: 'spray' } }, { paused: true });
  expect(await user.button('Spray').getAttribute('aria-pressed')).toBe('true');
});
