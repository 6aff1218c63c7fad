import { expect, onTestFinished, test } from 'vitest';
import { openApp } from './harness.ts';
import { middleOf, shifted, User } from './user.ts';

const ONE = { spheres: [{ x: -3, y: 0, radius: 1.5 }] };

async function start(options) {
  const { page, problems, close } = await openApp({ path: '#preset=empty&paused=1', ...options });
  onTestFinished(async () => {
    await close();
    expect(problems).toEqual([]);
  });
  return User.at(page);
}

test('on a German phone 1,250 is 1.25, and a refusal stands under its field and goes, and a motor is switched', async () => {
  const user = await start({
    viewport: { width: 390, height: 700 },
    hasTouch: true,
    isMobile: true,
    locale: 'de-DE',
  });
  const { page } = user;
  await user.load(ONE, { paused: true });
  await user.frames();
  await user.tap(await user.position(0));
  const sheet = page.locator('.carom-selection-sheet');
  const [mass, note] = [sheet.getByLabel('Mass (kg)'), sheet.getByRole('alert')];
  const enter = (text) => mass.fill(text).then(() => mass.press('Enter'));
  await enter('1.250');
  expect(await note.textContent()).toBe('Mass (kg) "1.250" is ambiguous: type 1,25 or 1250');
  const [field, box] = [await mass.boundingBox(), await note.boundingBox()];
  expect(box.y - field.y - field.height).toSatisfy((gap) => gap >= 0 && gap < 12);
  expect(await page.locator('.carom-message:visible').count()).toBe(0);
  await mass.fill('1');
  expect(await note.count()).toBe(0);

  await enter('1,250');
  await expect.poll(async () => (await user.sphere(0)).mass).toBe(1.25);
  await enter('-1');
  expect(await note.textContent()).toBe('Mass (kg) must be greater than 0, got -1');
  await note.waitFor({ state: 'detached' });

  // A number that may be absent has a switch.
  await user.load({ ...ONE, links: [{ kind: 'rod', a: 0, x: -3, y: 0 }] }, { paused: true });
  await user.frames();
  await user.tap(await user.position(0));
  await user.button('Edit its pivot').click();
  for (const motor of [1, undefined]) {
    await sheet.getByLabel('Motor', { exact: true }).click();
    await expect.poll(async () => (await user.snapshot()).links[0].motor).toBe(motor);
    await expect.poll(() => sheet.getByLabel('Motor speed (rad/s)').isVisible()).toBe(motor === 1);
  }
});

test('the picker leaves the keys, a hold keeps the menu away, and a chosen scene plays with the hand', async () => {
  const user = await start({ viewport: { width: 900, height: 520 } });
  const { page } = user;
  const title = page.locator('.lil-root > .lil-title');
  if ((await title.getAttribute('aria-expanded')) === 'false') await title.click();
  await user.load(ONE, { paused: true });
  await user.frames();

  await page.evaluate(() => {
    window.menus = [];
    addEventListener('contextmenu', (event) => window.menus.push(!event.defaultPrevented));
  });
  const rightClick = async ({ x, y }) => {
    await page.mouse.move(x, y);
    await page.mouse.down({ button: 'right' });
    await page.mouse.up({ button: 'right' });
  };
  const [sphere, panel] = [await user.position(0), await middleOf(title)];
  await page.mouse.move(sphere.x, sphere.y);
  await page.mouse.down();
  for (const point of [shifted(sphere, 20), panel]) await rightClick(point);
  await page.mouse.up();
  await rightClick(panel);
  expect(await page.evaluate('menus')).toEqual([false, false, true]);

  await user.load(ONE, { paused: true });
  await page.locator('.carom-stage').press('n');
  const picker = (await user.control('Colour', 'Selected sphere')).locator('input[type="color"]');
  const spheres = async () => (await user.snapshot()).spheres.map(({ color }) => color);
  await picker.fill('#ff0000');
  await expect.poll(spheres).toEqual(['#ff0000']);
  await picker.press('Control+z');
  await expect.poll(spheres).toEqual([undefined]);
  await picker.press('Delete');
  await expect.poll(spheres).toEqual([]);

  await user.button('Wall').click();
  await user.button('Gallery').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Two spheres' }).click();
  await user.button('Pause').waitFor();
  expect(await user.button('Hand').getAttribute('aria-pressed')).toBe('true');
});
