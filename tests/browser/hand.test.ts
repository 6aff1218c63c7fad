import { afterEach, beforeAll, expect, test } from 'vitest';
import { openApp } from './harness.ts';
import { distance, line, shifted, User } from './user.ts';

// Sphere 0 is the one handled. The pegs, 18 m apart, show the scale and whether the camera has moved.
const PEGS = [
  { x: -9, y: 5, fixed: true },
  { x: 9, y: 5, fixed: true },
];
const table = (sphere = {}, ...others) => ({
  spheres: [{ x: -4, y: 0, radius: 1, ...sphere }, ...PEGS, ...others],
});
const PERSPECTIVE = { view: { projection: 'perspective' } };

let user: User;
let problems: string[];

async function open({ paints = false } = {}) {
  await user?.page.close();
  const opened = await openApp({
    paints,
    deviceScaleFactor: 1,
    hasTouch: true,
    viewport: { width: 480, height: 400 },
  });
  problems = opened.problems;
  user = await User.at(opened.page);
}

beforeAll(() => open());

afterEach(() => expect(problems.splice(0)).toEqual([]));

/** Loads the scene, and returns where sphere 0 is and the pixels in a metre. */
async function start(scene, options?) {
  await user.load(scene, options);
  return { at: await user.position(0), metre: distance(await user.position(1), await user.position(2)) / 18 };
}

const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);

async function expectOrbitingToWork() {
  const peg = await user.position(1);
  const cloth = { x: 240, y: 90 };
  await user.press(cloth);
  await user.drag(line(cloth, shifted(cloth, 40, 10), 2));
  await user.release(shifted(cloth, 40, 10));
  await expect.poll(async () => distance(await user.position(1), peg)).toBeGreaterThan(5);
}

test.each([
  ['mouse', 1],
  ['pen', 0.25],
])('a throw by %s at playback speed %f takes the pointer’s velocity', async (pointer, playbackSpeed) => {
  const { at, metre } = await start({ ...table(), view: { projection: 'top', playbackSpeed } });
  const path = line(at, shifted(at, 0.8 * metre, -0.4 * metre), 5);
  await user.press(at, pointer);
  await user.drag(path, 20, pointer);
  await user.release(path.at(-1), 5, pointer);
  const { vx, vy } = await user.sphere(0);
  expect(Math.abs(vx)).toBeCloseTo(8, 1);
  expect(Math.abs(vy)).toBeCloseTo(4, 1);
});

test('a sphere held still for 400 ms stays where it is put, at its offset from the pointer', async () => {
  const { at, metre } = await start(table());
  const grip = shifted(at, 0.6 * metre);
  const end = shifted(grip, 5 * metre, 2 * metre);
  await user.press(grip);
  await user.simulate(0.2);
  expect(await user.sphere(0)).toMatchObject({ x: -4, y: 0 });
  await user.drag(line(grip, end));
  await user.release(end, 400);
  await user.simulate(0.3);
  const sphere = await user.sphere(0);
  expect(speedOf(sphere)).toBe(0);
  expect(distance(sphere, { x: 1, y: -2 })).toBeLessThan(0.1);
});

test('a held sphere pushes others, and stays on the table', async () => {
  const { at } = await start(table({}, { x: 0, y: 0.5, mode: 'inelastic' }));
  await user.press(at);
  await user.drag(line(at, { x: 479, y: at.y }));
  await expect.poll(async () => (await user.sphere(0)).x).toBeCloseTo(9, 1);
  expect(distance(await user.sphere(3), { x: 0, y: 0.5 })).toBeGreaterThan(0);
  await user.release({ x: 479, y: at.y }, 400);
});

test('while paused, dragging places a sphere and keeps its velocity; a peg moves at any time', async () => {
  const { at, metre } = await start(table({ vx: 1.25 }), { paused: true });
  const dragBy = async (from, x, y) => {
    await user.press(from);
    await user.drag(line(from, shifted(from, x * metre, -y * metre), 2));
    await user.release(shifted(from, x * metre, -y * metre));
  };
  await dragBy(at, 3, -1);
  expect(await user.sphere(0)).toMatchObject({
    x: expect.closeTo(-1, 2),
    y: expect.closeTo(-1, 2),
    vx: 1.25,
  });
  await user.page.evaluate(() => window.carom.play());
  await dragBy(await user.position(1), 2, -1);
  expect(await user.sphere(1)).toMatchObject({ x: expect.closeTo(-7, 2), y: expect.closeTo(4, 2), vx: 0 });
});

test.each(['inside the window', 'outside the window', 'by cancelling'])(
  'after letting go %s the sphere is free, the camera has not moved, and orbiting works',
  async (how) => {
    const { at } = await start({ ...table(), ...PERSPECTIVE });
    const peg = await user.position(1);
    const end = how === 'outside the window' ? { x: at.x, y: 600 } : shifted(at, 30, 10);
    if (how === 'by cancelling') {
      await user.touch('touchStart', [at]);
      await user.touch('touchMove', [end]);
      await user.simulate(0.3);
      await user.touch('touchCancel', []);
    } else {
      await user.press(at);
      await user.drag(line(at, end, 2));
      await user.release(end, 400);
    }
    const left = await user.sphere(0);
    expect(distance(left, { x: -4, y: 0 })).toBeGreaterThan(0.5);
    await user.page.mouse.move(300, 200);
    await user.simulate(0.3);
    expect(await user.sphere(0)).toEqual({ ...left, vx: 0, vy: 0 });
    expect(distance(await user.position(1), peg)).toBeLessThan(1e-6);
    await expectOrbitingToWork();
  },
);

test('beside a finger that drags a sphere, another takes a second sphere', async () => {
  const { at, metre } = await start(table({}, { x: 4, y: 0, radius: 1 }));
  const other = await user.position(3);
  await user.touch('touchStart', [at]);
  await user.touch('touchMove', [shifted(at, 0, -metre)], 200);
  await user.touch('touchStart', [shifted(at, 0, -metre), other]);
  await user.touch('touchMove', [shifted(at, 0, -2 * metre), shifted(other, 0, 3 * metre)]);
  await user.touch('touchEnd', [], 400);
  const { spheres } = await user.snapshot();
  expect(distance(spheres[0], { x: -4, y: 2 })).toBeLessThan(0.1);
  expect(distance(spheres[3], { x: 4, y: -3 })).toBeLessThan(0.1);
});

test.each(['top', 'perspective'])(
  'in the %s view, fingers that land on a peg and a sphere pinch, and change nothing',
  async (projection) => {
    await start({ ...table(), view: { projection } }, { paused: true });
    const { spheres } = await user.snapshot();
    const before = [await user.position(1), await user.position(0)];
    const landed = [shifted(before[0], -10, 0), before[1]];
    const spread = [shifted(before[0], 20, -10), shifted(before[1], 60, 40)];
    await user.touch('touchStart', [landed[0]], 1000);
    await user.touch('touchMove', [before[0]], 40);
    await user.touch('touchStart', before, 30);
    await user.touch('touchMove', spread);
    await user.touch('touchEnd', [spread[0]]);
    await user.touch('touchEnd', []);
    const after = await user.snapshot();
    expect(after.spheres).toEqual(spheres);
    expect(after.view.camera.zoom).toBeGreaterThan(1.3);
    // Delete finds nothing selected, and undo nothing before the load.
    await user.page.keyboard.press('Delete');
    expect((await user.snapshot()).spheres).toEqual(spheres);
    await user.page.keyboard.press('Control+z');
    await expect.poll(async () => (await user.snapshot()).view.camera).toBeUndefined();
  },
);

test('a followed sphere comes to the middle, stays under the hand, and gives the view back when it goes', async () => {
  const { at } = await start(table(), { paused: true });
  const peg = await user.position(1);
  const isStill = async () => {
    const before = await user.position(1);
    await user.frames();
    return distance(await user.position(1), before) === 0 && distance(before, peg) > 10;
  };
  await user.page.keyboard.press('v');
  await expect.poll(isStill).toBe(true);
  const middle = await user.position(0);
  expect(middle.x - at.x).toBeGreaterThan(40);
  expect((await user.snapshot()).view.camera).toBeUndefined();

  const end = shifted(middle, 50, 20);
  await user.press(middle);
  await user.drag(line(middle, end, 2));
  await expect.poll(async () => distance(await user.position(0), end)).toBeLessThan(1);
  expect(await isStill()).toBe(true);
  await user.release(end, 400);
  await user.page.keyboard.press('n');
  await user.page.keyboard.press('Delete');
  await expect.poll(async () => distance(await user.position(1), peg)).toBeLessThan(1e-3);
});

test('the cursor shows what can be grabbed', async () => {
  const { at, metre } = await start(table());
  const cursor = () => user.page.locator('canvas').evaluate((canvas) => getComputedStyle(canvas).cursor);
  await user.page.mouse.move(at.x, at.y);
  await expect.poll(cursor).toBe('grab');
  await user.page.mouse.move(at.x + 4 * metre, at.y);
  await expect.poll(cursor).not.toBe('grab');
});

test('a click selects without stopping the sphere, Delete removes, and a double click or tap adds', async () => {
  const { at, metre } = await start(table({ vx: 0.001 }));
  await user.click(at);
  expect((await user.sphere(0)).vx).toBe(0.001);
  await user.page.keyboard.press('Delete');
  expect((await user.snapshot()).spheres).toMatchObject(PEGS);

  await user.page.mouse.dblclick(at.x + 6 * metre, at.y);
  await expect.poll(() => user.sphere(2)).toMatchObject({ x: expect.closeTo(2, 0), y: expect.closeTo(0, 0) });
  // A tap meets what is drawn, and the picture may still hold the sphere that was removed.
  await expect.poll(() => user.page.evaluate(({ x, y }) => window.carom.pick(x, y), at)).toBeNull();
  for (const afterMs of [1000, 100]) await user.tap(at, afterMs);
  await expect.poll(() => user.sphere(3)).toMatchObject({ x: expect.closeTo(-4, 0) });
  expect((await user.snapshot()).spheres).toHaveLength(4);
});

test('a sphere far from its start is still drawn and pickable when the camera closes in on it', async () => {
  await open({ paints: true });
  const scene = {
    table: { width: 60, height: 36, friction: 100 },
    spheres: [{ x: -25, y: 0, vx: 100, radius: 1 }],
  };
  await user.load(scene);
  await expect.poll(async () => (await user.sphere(0)).vx).toBe(0);
  await user.frames();
  const { page } = user;
  const far = await user.position(0);
  const centre = { x: 240, y: 180 };
  await page.mouse.move(far.x, far.y + 40);
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(centre.x, far.y + 40, { steps: 2 });
  await page.mouse.up({ button: 'right' });
  await page.mouse.move(centre.x, far.y);
  await page.mouse.wheel(0, -1500);
  let at = far;
  await expect
    .poll(async () => {
      const before = at;
      await user.frames(2);
      at = await user.position(0);
      return distance(at, before);
    })
    .toBeLessThan(0.1);
  expect(Math.abs(at.x - centre.x)).toBeLessThan(60);

  const patch = () => page.screenshot({ clip: { x: at.x - 2, y: at.y - 2, width: 4, height: 4 } });
  await page.mouse.move(5, 5);
  const withSphere = await patch();
  await user.click(at);
  await page.keyboard.press('Delete');
  expect((await user.snapshot()).spheres).toEqual([]);
  await user.frames();
  expect((await patch()).equals(withSphere)).toBe(false);
});
