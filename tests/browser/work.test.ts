import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { encodeLink } from '../../src/formats/link.ts';
import { openApp, waitForScene } from './harness.ts';
import { distance, shifted, User } from './user.ts';

const SELECTED = 'Selected sphere';
const pair = {
  name: 'Pair',
  spheres: [
    { x: -4, y: 0, vx: 1, radius: 1.5 },
    { x: 4, y: 3, radius: 1.5 },
  ],
};

let opened: Awaited<ReturnType<typeof openApp>>;
let user: User;

beforeAll(async () => {
  opened = await openApp({ viewport: { width: 640, height: 400 }, reducedMotion: 'reduce' });
  user = await User.at(opened.page);
});
afterEach(() => expect(opened.problems.splice(0)).toEqual([]));
afterAll(() => opened.close());

const name = async () => (await user.snapshot()).name;
const time = async () => (await user.snapshot()).time;
const masses = async (who = user) => (await who.snapshot()).spheres.map(({ mass }) => mass);
const shown = (label, folder?) => user.shown(label, folder);

async function press(...keys) {
  for (const key of keys) await user.page.keyboard.press(key);
}

async function playFor(seconds, who = user) {
  await who.page.evaluate(() => window.carom.play());
  await who.simulate(seconds);
  await who.page.evaluate(() => window.carom.pause());
}

/** Of the next sphere after the selected one. */
async function setMass(mass, who = user) {
  await who.page.locator('.carom-stage').press('n');
  await who.type('Mass (kg)', String(mass), SELECTED);
}

async function exportedEnergies() {
  await user.control('Measurements as CSV', 'Export');
  const [, ...lines] = (await user.download('Measurements as CSV')).bytes.toString().trim().split('\n');
  return lines.map((line) => Number(line.split(',')[1]));
}

describe('undo and reset', () => {
  test('Reset keeps a mass and a peg, and takes back a throw; Count asks before it drops them', async () => {
    await user.choose('Scene', 'Gas');
    await user.type('Count', '2');
    const start = await user.snapshot();
    await playFor(0.1);
    await setMass(7);
    await press('i');
    await user.page.getByText(`${SELECTED} #2`).waitFor();
    await (await user.control('Fixed', SELECTED)).locator('input').check();
    await user.page.evaluate(() => window.carom.play());
    await press('p', 'Shift+ArrowUp');
    await user.page.getByText(/^Velocity x .* metres a second/).waitFor();
    await press('Space', 'r');
    await expect.poll(time).toBe(0);
    const built = await user.snapshot();
    expect(built.spheres).toMatchObject([
      { ...start.spheres[0], mass: 7 },
      start.spheres[1],
      { x: 0, y: 0, fixed: true },
    ]);

    await user.type('Count', '4');
    await user.button('Rebuild').waitFor();
    expect(await user.snapshot()).toEqual(built);
    await user.button('Rebuild').click();
    await expect.poll(masses).toEqual([1, 1, 1, 1]);
    await user.button('Back to my work').click();
    await expect.poll(() => user.snapshot()).toEqual(built);
  });

  test('Start from here moves the start, the original comes back, and each is offered only when it would act', async () => {
    const offered = async () => {
      await user.button('More buttons').click();
      const names = ['Reset', 'Start from here', 'Restore original'];
      const shown = await Promise.all(names.map((name) => user.button(name).first().isVisible()));
      await user.button('More buttons').click();
      return names.filter((_, at) => shown[at]);
    };
    await user.load(pair, { paused: true });
    await expect.poll(offered).toEqual([]);
    await playFor(0.2);
    await expect.poll(offered).toEqual(['Reset', 'Start from here']);
    const { spheres } = await user.snapshot();
    await user.pressInBar('Start from here');
    await playFor(0.1);
    await press('r');
    await expect.poll(() => user.snapshot()).toMatchObject({ time: 0, spheres });
    await expect.poll(offered).toEqual(['Restore original']);
    await user.pressInBar('Restore original');
    await expect.poll(() => user.snapshot()).toMatchObject(pair);
  });

  test('Undo of Reset, Open or a change of scene brings back the charts, the view and the measurements', async () => {
    await user.load(pair, { paused: true });
    await (await user.control('Energy', 'Charts')).locator('input').check();
    await press('>', '+');
    await playFor(0.5);
    const [before, energies] = [await user.snapshot(), await exportedEnergies()];
    expect(before.view).toMatchObject({ energyChart: true, playbackSpeed: 2 });
    expect(before.view.camera.zoom).toBeGreaterThan(1);
    expect(energies.length).toBeGreaterThan(5);
    for (const leave of [
      () => press('r'),
      () => user.openFile('other.csv', 'x,y\n0,0\n'),
      () => user.choose('Scene', 'Two spheres'),
    ]) {
      await leave();
      await expect.poll(time).toBe(0);
      await user.button('Undo').click();
      await expect.poll(() => user.snapshot()).toEqual(before);
      expect(await user.page.getByRole('img', { name: 'Chart of energy' }).isVisible()).toBe(true);
    }
    expect(await exportedEnergies()).toEqual(energies);

    // An edit in the past, once undone, leaves no spike.
    await press('Shift+J');
    await setMass(9);
    await playFor(0.2);
    expect(await exportedEnergies()).toContain(4.5);
    await press('Control+z', 'Shift+L');
    await expect.poll(time).toBe(before.time);
    expect(await exportedEnergies()).toEqual(energies);
  });

  test('each typed value is a step of undo, and a slider’s drag is one', async () => {
    await user.load(pair, { paused: true });
    // While a field waits for the worker, it keeps only the newest of its further values.
    await setMass(2);
    await expect.poll(masses).toEqual([2, 1]);
    await user.type('Mass (kg)', '7', SELECTED);
    await expect.poll(masses).toEqual([7, 1]);
    const slider = (await user.control('Mass (kg)', SELECTED)).locator('.lil-slider');
    await slider.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await slider.boundingBox();
    const at = (share) => ({ x: x + share * width, y: y + height / 2 });
    await user.press(at(0.7));
    await user.drag([at(0.8), at(0.9), at(1.1)]);
    await user.release(at(1.1));
    await expect.poll(masses).toEqual([1000, 1]);
    for (const mass of [7, 2, 1]) {
      await user.button('Undo').click();
      await expect.poll(masses).toEqual([mass, 1]);
    }
  });
});

describe('a sphere that moves while it is looked at', () => {
  test('Pi counts 314 through clicks, live and in a replay, a save and an undone Reset', async () => {
    const counter = () => user.page.locator('.carom-counter').textContent();
    await user.choose('Scene', 'Pi by collisions');
    // Until the new scene is drawn, a position on screen is that of the old one's sphere.
    await expect.poll(counter).toBe('0');
    await user.frames();
    await user.page.evaluate(() => window.carom.play());
    await user.click(await user.position(0));
    await user.page.getByText(`${SELECTED} #0`).waitFor();
    await press('Space', 'Shift+J', ...Array(10).fill('c'));
    await expect.poll(counter).toBe('10');
    const { bytes } = await user.download('Save');
    await user.openFile('pi.json', bytes);
    await user.page.getByRole('region', { name: 'Collision inspector' }).waitFor({ state: 'hidden' });
    await press('>', '>', '>', '>');
    await playFor(30);
    const end = await user.snapshot();

    await press('Shift+J', '<', '<', '<', '<', '<', '<');
    await expect.poll(counter).toBe('10');
    await user.page.evaluate(() => window.carom.play());
    // The page is so busy that the time for a grab comes before the release is handled.
    const at = await user.position(0);
    await user.press(at);
    await user.simulate(0.1);
    await user.release(shifted(at, 3), 60);
    await press('Shift+L');
    await expect.poll(time).toBe(end.time);
    await press('r', 'Control+z');
    await expect.poll(async () => (await user.snapshot()).spheres).toEqual(end.spheres);
    await expect.poll(counter).toBe('314');
    expect(await shown('Hits between spheres', 'Measurements')).toBe(String(end.totals.collisions));
    expect(await shown('Hits on rails', 'Measurements')).toBe(String(end.totals.railCollisions));
  });

  test('a press that is held becomes a grab, which undo takes back with the future that it cut', async () => {
    await user.load(pair, { paused: true });
    await playFor(1);
    const end = await user.snapshot();
    await press('Shift+J');
    await expect.poll(time).toBe(0);
    await user.page.evaluate(() => window.carom.play());
    const at = await user.position(0);
    await user.press(at);
    await expect.poll(async () => Math.abs((await user.sphere(0)).vx)).toBeLessThan(0.01);
    await user.release(at, 400);
    await press('Space', 'Control+z', 'Shift+L');
    await expect.poll(async () => (await user.snapshot()).time).toBeGreaterThanOrEqual(end.time);
    expect(await user.sphere(0)).toMatchObject({ vx: 1, x: expect.closeTo(-4 + (await time()), 9) });
  });

  test('after a bounce, Shift+Up changes only vy, and the number that a field still shows can be typed', async () => {
    await user.load({ spheres: [{ x: 9, y: 0, vx: 2 }] }, { paused: true });
    await user.page.locator('.carom-stage').press('n');
    const field = (await user.control('Velocity x (m/s)', SELECTED)).locator('input');
    await expect.poll(() => field.inputValue()).toBe('2');
    await field.focus();
    await playFor(0.4);
    expect([await field.inputValue(), (await user.sphere(0)).vx]).toEqual(['2', -2]);
    await field.selectText();
    await press('2', 'Enter');
    await expect.poll(async () => (await user.sphere(0)).vx).toBe(2);

    // From here the page hears nothing of the run, and so nothing of the next bounce.
    await user.page.evaluate(() => {
      const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data');
      window.hearAgain = () => Object.defineProperty(MessageEvent.prototype, 'data', { get });
      Object.defineProperty(MessageEvent.prototype, 'data', {
        get() {
          return get.call(this).type === 'status' ? {} : get.call(this);
        },
      });
      window.carom.play();
    });
    await expect.poll(async () => (await user.sphere(0)).vx).toBe(-2);
    await user.page.locator('.carom-stage').press('Shift+ArrowUp');
    await expect.poll(() => user.sphere(0)).toMatchObject({ vx: -2, vy: 1 });
    await user.page.evaluate(() => window.hearAgain());
  });
});

describe('keeping', () => {
  test('a file keeps its name, its start and the view on screen through reloads, Reset and Save', async () => {
    await user.page.evaluate(() => window.carom.pause());
    await user.openFile('My run.csv', 'x,y,vx\n-3,0,2\n3,3,0\n');
    await expect.poll(name).toBe('My run');
    await playFor(0.2);
    await user.page.locator('.carom-stage').press('+');
    await press('a');
    await user.frames();
    const [before, place] = [await user.snapshot(), await user.position(1)];
    expect(await user.reload()).toEqual(before);
    expect(distance(await user.position(1), place)).toBeLessThan(0.5);

    await user.button('Reset').first().click();
    await user.page.locator('.carom-stage').press('n');
    await user.type('Radius (m)', '0.01', SELECTED);
    const saved = JSON.parse((await user.download('Save')).bytes.toString());
    expect(saved).toMatchObject({
      name: 'My run',
      time: 0,
      view: before.view,
      spheres: [{ x: -3, radius: 0.01 }, {}],
    });
    await user.page.locator('.carom-stage').press('f');
    await user.openFile('tiny.json', (await user.download('Save')).bytes);
    await user.page.getByText(`${SELECTED} #0`).waitFor({ state: 'hidden' });
    await user.button('More buttons').click();
    expect(await user.button('Top view').getAttribute('aria-pressed')).toBe('false');
  });

  test('Back from a link returns to the work, and Forward to the link', async () => {
    await user.load(pair, { paused: true });
    await setMass(5);
    await expect.poll(masses).toEqual([5, 1]);
    await user.page.goto(`#${await encodeLink({ scene: { name: 'Theirs' } })}`);
    await expect.poll(name).toBe('Theirs');
    await user.page.goBack();
    await expect.poll(masses).toEqual([5, 1]);
    await user.page.goForward();
    await expect.poll(name).toBe('Theirs');
  });

  test('an undo holds through a reload in the same instant', async () => {
    await user.load(pair, { paused: true });
    await setMass(5);
    await expect.poll(masses).toEqual([5, 1]);
    await user.page.evaluate(() =>
      addEventListener('keydown', ({ key }) => key === 'z' && location.reload(), true),
    );
    await Promise.all([user.page.waitForEvent('load'), press('Control+z')]);
    await waitForScene(user.page);
    expect([await name(), await masses()]).toEqual(['Pair', [1, 1]]);
  });

  test('an edit to one sphere of 12,000 is back after a reload straight after it', async () => {
    await user.choose('Scene', 'Gas');
    await user.type('Count', '12000');
    // So many spheres take seconds to bring out of the page.
    const summary = () =>
      user.page.evaluate(async () => {
        const { spheres } = await window.carom.snapshot();
        return { count: spheres.length, firstMass: spheres[0].mass };
      });
    await expect.poll(summary).toMatchObject({ count: 12_000 });
    await setMass(6);
    await user.page.reload();
    await waitForScene(user.page);
    expect(await summary()).toEqual({ count: 12_000, firstMass: 6 });
  });

  test('two tabs keep a scene each, which My scenes lists, opens, renames and deletes, on a phone too', async () => {
    await user.load({ ...pair, name: '<b>Shared</b>' }, { paused: true });
    await setMass(2);
    await user.button('My scenes').click();
    await user.button('Close My scenes').click();
    const page = await user.page.context().newPage();
    await page.goto('/');
    await waitForScene(page);
    const other = await User.at(page);
    expect(await masses(other)).toEqual([2, 1]);
    await setMass(3, other);
    await expect.poll(() => masses(other)).toEqual([3, 1]);
    await page.close();
    await playFor(0.1);
    await user.page.setViewportSize({ width: 390, height: 600 });
    await user.reload();
    expect(await masses()).toEqual([2, 1]);

    await user.button('Controls').click();
    await user.button('My scenes').click();
    const sheet = user.page.getByRole('dialog', { name: 'My scenes' });
    const others = sheet
      .getByRole('listitem')
      .filter({ hasText: '<b>Shared</b>', hasNotText: 'on the table' });
    await others.getByRole('button', { name: 'Rename' }).click();
    await user.page.keyboard.type('From tab r');
    await press('Enter');
    await user.button('Open From tab r').waitFor();
    await user.page.evaluate(axe.source);
    const { violations } = await user.page.evaluate(() => window.axe.run('.carom-my-scenes'));
    expect(violations).toEqual([]);
    expect(await sheet.evaluate((node) => node.scrollWidth <= node.clientWidth)).toBe(true);

    await user.button('Delete <b>Shared</b>').click();
    await user.button('Open From tab r').click();
    await expect.poll(masses).toEqual([3, 1]);
    await user.button('My scenes').click();
    await sheet.waitFor();
    expect(await sheet.getByText('Shared').count()).toBe(0);
  });
});
