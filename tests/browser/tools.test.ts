import { afterEach, beforeAll, expect, test } from 'vitest';
import { openApp } from './harness.ts';
import { distance, line, shifted, User } from './user.ts';

// The two pegs, 18 m apart, show where the table lies on the screen.
const PEGS = [
  { x: -9, y: 5, fixed: true },
  { x: 9, y: 5, fixed: true },
];

let user: User;
let problems: string[];

beforeAll(async () => {
  const opened = await openApp({ hasTouch: true, viewport: { width: 640, height: 400 } });
  problems = opened.problems;
  user = await User.at(opened.page);
});

afterEach(() => expect(problems.splice(0)).toEqual([]));

/** Loads a paused scene and chooses a tool. Returns a function from metres to the screen. */
async function start(tool: string, { spheres = [], ...parts } = {}) {
  await user.load({ ...parts, spheres: [...PEGS, ...spheres] }, { paused: true });
  await user.button(tool).click();
  await user.frames();
  const [left, right] = [await user.position(0), await user.position(1)];
  const metre = (right.x - left.x) / 18;
  return (x, y) => ({ x: left.x + (x + 9) * metre, y: left.y + (5 - y) * metre });
}

const added = async () => (await user.snapshot()).spheres.slice(PEGS.length);
const textOf = (name: string) => user.page.locator(`.carom-${name}`).textContent();

async function keys(...names: string[]) {
  for (const name of names) await user.page.keyboard.press(name);
}

test('Sphere places one on the grid, and a pull gives the velocity that it shows', async () => {
  const at = await start('Sphere');
  await user.click(shifted(at(-3, 2), 1, -1));
  await user.press(at(2, -2));
  await user.drag([at(2, 1)]);
  expect(await textOf('sketch-label')).toBe('3 m/s at 90°');
  await user.release(at(2, 1));
  expect(await added()).toMatchObject([
    { x: -3, y: 2, vx: 0, vy: 0 },
    { x: 2, y: -2, vx: 0, vy: 3 },
  ]);
  await user.click(at(-3, 2));
  const [first, , third] = await added();
  expect(distance(first, third)).toBeGreaterThan(1 - 1e-9);
});

test('the keys choose a tool, and its cursor presses, releases and cancels', async () => {
  await start('Hand');
  await keys('3', 'ArrowUp', 'Enter', 'ArrowLeft', 'Escape');
  expect(await textOf('announcer')).toBe('Cancelled.');
  await keys('Enter', 'ArrowRight', 'ArrowRight');
  expect(await textOf('announcer')).toBe('At x 1, y 1 metres. 2 m/s at 0°');
  await keys('Enter');
  expect(await added()).toMatchObject([{ x: -1, y: 1, vx: 2, vy: 0 }]);
});

test('one finger sprays, and a second cancels its stroke and moves the camera', async () => {
  const at = await start('Spray');
  const peg = await user.position(0);
  await user.touch('touchStart', [at(-6, 0)]);
  await user.touch('touchMove', [at(-3, 0)]);
  await user.touch('touchEnd', []);
  const sprayed = await added();
  expect(sprayed.length).toBeGreaterThan(100);
  expect(await user.position(0)).toEqual(peg);
  await user.touch('touchStart', [at(1, 0)]);
  await user.touch('touchMove', [at(3, 0)]);
  await expect.poll(async () => (await added()).length).toBeGreaterThan(sprayed.length);
  await user.touch('touchStart', [at(3, 0), at(5, 0)]);
  await user.touch('touchMove', [at(2, 0), at(6, 0)]);
  await user.touch('touchEnd', []);
  expect(await added()).toEqual(sprayed);
  await expect.poll(async () => distance(await user.position(0), peg)).toBeGreaterThan(20);
});

test('Erase takes one thing at a click and all on its way in a rub, which is one undo', async () => {
  const at = await start('Erase', {
    spheres: [-6, -4, -2, 7].map((x) => ({ x, y: 0 })),
    walls: [{ x1: 0, y1: -3, x2: 0, y2: 3 }],
    zones: [
      { kind: 'counter', x: 0, y: 0, width: 18, height: 8 },
      { kind: 'pocket', x: 3, y: 0, radius: 1 },
    ],
  });
  const left = async () => {
    const { walls = [], zones = [] } = await user.snapshot();
    return [(await added()).map(({ x }) => x), walls.length, zones.map(({ kind }) => kind)];
  };
  await user.click(at(-6, 0));
  const clicked = [[-4, -2, 7], 1, ['counter', 'pocket']];
  expect(await left()).toEqual(clicked);
  await user.press(at(-5, 0));
  await user.drag(line(at(-5, 0), at(4, 0), 2));
  await user.release(at(4, 0));
  expect(await left()).toEqual([[7], 0, ['counter']]);
  await keys('Control+z');
  expect(await left()).toEqual(clicked);
});

test('the right button moves the camera and builds nothing, and New clears the table', async () => {
  const at = await start('Sphere');
  const peg = await user.position(0);
  const { mouse } = user.page;
  await mouse.move(at(0, 0).x, at(0, 0).y);
  await mouse.down({ button: 'right' });
  await mouse.move(at(4, 0).x, at(4, 0).y);
  await mouse.up({ button: 'right' });
  await expect.poll(async () => (await user.position(0)).x).toBeGreaterThan(peg.x + 20);
  expect(await added()).toEqual([]);
  await user.pressInBar('New');
  expect((await user.snapshot()).spheres).toEqual([]);
});

test('the table stays put when a stroke takes its caption away, and the strip covers no button', async () => {
  const { page } = user;
  await page.setViewportSize({ width: 640, height: 540 });
  await user.pressInBar('New');
  await expect.poll(() => textOf('description')).toMatch(/^Draw walls/);
  await user.button('Sphere').click();
  await user.frames();
  await keys('Enter');
  const cursor = await page.locator('.carom-sketch-body').boundingBox();
  await keys('Enter');
  await expect.poll(() => textOf('description')).toBe('');
  await user.frames();
  expect(distance(await user.position(0), shifted(cursor, cursor.width / 2, cursor.height / 2))).toBeLessThan(
    1,
  );
  const [strip, undo] = [
    await page.locator('.carom-strip').boundingBox(),
    await user.button('Undo').boundingBox(),
  ];
  expect(undo.x).toBeGreaterThan(strip.x + strip.width);
});

test('Link hangs a sphere by a drag and pins one by a click', async () => {
  const at = await start('Link', {
    spheres: [
      { x: -3, y: 0 },
      { x: 0, y: 0 },
    ],
  });
  await user.press(at(-3, 0));
  await user.drag([at(-3, 4)]);
  expect(await textOf('sketch-label')).toBe('4 m at 90°');
  await user.release(at(-3, 4));
  await user.click(at(0, 0));
  await expect.poll(() => textOf('announcer')).toMatch(/^Pivot/);
  await expect
    .poll(async () => (await user.snapshot()).links)
    .toMatchObject([
      { kind: 'rod', a: 2, x: -3, y: 4, length: 4 },
      { a: 3, x: 0, y: 0, length: 0 },
    ]);
});
