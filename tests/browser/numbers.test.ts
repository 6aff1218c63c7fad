import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { seriousFindings } from './axe.ts';
import { openApp } from './harness.ts';
import { line, middleOf, shifted, User } from './user.ts';

const AWKWARD = [-1.2345e-7, 1e31, 123456.789, 0.028575, -0.00012345];
const [tiny, huge, large, small, long] = AWKWARD;

/** A glancing hit in which every number is long. */
const awkward = {
  table: { width: large, height: large, restitution: small },
  spheres: [
    { x: -large / 10, y: tiny, vx: 1234.56789, vy: long, mass: huge, radius: 5432.1, label: 'W'.repeat(80) },
    { x: long, y: -4321.5, vx: long, vy: tiny, mass: small, radius: 5432.1 },
  ],
  view: { projection: 'top', labels: true },
};
const slow = {
  spheres: [
    { x: -0.50001, y: 0.1, vx: -long, vy: 2 * long, mass: 1.2345678e13 },
    { x: 0.48, y: -0.1, vx: 3 * long, vy: long, mass: 3.2345678e13 },
  ],
};

let user: User;
let problems: string[];

async function open(options) {
  const opened = await openApp({ reducedMotion: 'reduce', ...options });
  problems = opened.problems;
  user = await User.at(opened.page);
  return opened.close;
}

afterEach(() => expect(problems.splice(0)).toEqual([]));

const press = (key) => user.page.keyboard.press(key);
const sheet = () => user.page.locator('.carom-selection-sheet');
const field = (name) => sheet().getByRole('textbox', { name });

/** The text of each field or read-out that is cut off, and of each vector that is broken over lines. */
function hiddenDigits() {
  return user.page.evaluate(() => {
    const all = (selector) =>
      [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
    const fields = all('.lil-number input, .carom-readout .lil-widget, .lil-color input[type="text"]');
    const boxes = all(
      '.lil-controller, .lil-children, .carom-card, .carom-card :is(div, dd):not(.carom-hit-name), .carom-tag',
    );
    const cut = [...fields, ...boxes].filter(
      (node) =>
        node.scrollWidth > node.clientWidth &&
        !node.matches('.carom-hit-parts, .carom-hit-header, .carom-chart-head'),
    );
    const broken = all('.carom-hit-table .carom-value, .carom-run .carom-value, .carom-figure').filter(
      (node) => {
        const range = document.createRange();
        range.selectNodeContents(node);
        return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
      },
    );
    // A number in a sentence that had a line to itself would break the sentence up.
    const apart = all('.carom-figure').filter((node) => getComputedStyle(node).display !== 'inline');
    return [...cut, ...broken, ...apart].map(
      (node) => `${node.className}: ${node.value ?? node.textContent}`,
    );
  });
}

async function inspectAndKeep(scene) {
  await user.load(scene, { paused: true });
  await user.page.locator('.carom-stage').focus();
  await press('c');
  await user.page.locator('.carom-hit-table').first().waitFor();
  await press('k');
  await user.page.locator('.carom-run').waitFor();
}

const openAllFolders = () =>
  user.page.evaluate(() => {
    for (const folder of document.querySelectorAll('.lil-closed')) folder.classList.remove('lil-closed');
  });

describe('beside the panel', () => {
  beforeAll(() => open({ viewport: { width: 1100, height: 700 } }));

  test('the panel opens short, shows a thermostat unscrolled, and no folder moves the camera', async () => {
    const { page } = user;
    expect((await page.locator('.carom-panel').boundingBox()).height).toBeLessThan(0.75 * 700);
    expect(await page.locator('.lil-title[aria-expanded="true"]:visible').allTextContents()).toEqual([
      'Controls',
    ]);
    const before = await user.position(0);
    await user.choose('Theme', 'light', 'Display');
    await user.control('Frames a second', 'Display');
    await page.locator('.carom-theme-light').waitFor();
    await user.frames();
    expect(await user.position(0)).toEqual(before);
    await user.choose('Scene', 'Piston');
    const hold = page.getByRole('textbox', { name: 'Held at (J)' });
    await hold.waitFor();
    expect((await hold.boundingBox()).y).toBeLessThan(560);
    await user.choose('Scene', 'Two spheres');
    await hold.waitFor({ state: 'hidden' });
  });

  test('a sphere has one name, and no label lies on another, a ring, a mark or the panel', async () => {
    const { page } = user;
    const spheres = [
      { x: -4, y: 0.6, vx: 3, label: 'Truck' },
      { x: 0, y: 0, mass: 3 },
      { x: -0.9, y: -1.2 },
      { x: 1.2, y: 0.8 },
    ];
    await inspectAndKeep({ spheres, view: { projection: 'top', labels: true, velocityArrows: true } });
    await press('n');
    await press('u');
    const texts = (selector) => page.locator(selector).allTextContents();
    await expect
      .poll(() => texts('.carom-announcer'))
      .toEqual([expect.stringMatching(/^Sphere “Truck” selected/)]);
    expect(await texts('.lil-title')).toContain('Selected sphere “Truck”');
    expect((await texts('.carom-tag-id')).sort()).toEqual(['#1', '#2', '#3', 'Truck']);
    expect(await texts('.carom-hit-name')).toEqual(['Truck', '#1', 'Together']);
    expect((await texts('.carom-run .carom-row')).slice(0, 2)).toEqual(['Truck, 1 kg', '#1, 3 kg']);

    const from = await middleOf(page.getByRole('slider', { name: 'Ruler’s first end' }));
    const to = shifted(await page.locator('.carom-panel').boundingBox(), -20, 300);
    await user.press(from);
    await user.drag(line(from, to, 2));
    await user.release(to);
    const covered = () =>
      page.evaluate(() => {
        const labels = [...document.querySelectorAll('.carom-tag, .carom-ruler .carom-sketch-label')];
        const others = [
          ...document.querySelectorAll('.carom-mark-ring, .carom-ruler-end, .carom-panel, .carom-card'),
        ];
        const points = [...document.querySelectorAll('.carom-mark-impulse, .carom-mark-normal')].flatMap(
          (path) =>
            Array.from({ length: 41 }, (_, at) => {
              const { x, y } = path
                .getPointAtLength((at / 40) * path.getTotalLength())
                .matrixTransform(path.getScreenCTM());
              return new DOMRect(x, y);
            }),
        );
        const rings = [...document.querySelectorAll('.carom-tip')].map((tip) => {
          const { x, y } = tip.getBoundingClientRect();
          return new DOMRect(x + 4, y + 4, 18, 18);
        });
        const faults = labels.filter((label) => {
          const own = label.getBoundingClientRect();
          const boxes = [...labels, ...others]
            .filter((each) => each !== label)
            .map((each) => each.getBoundingClientRect());
          return (
            label.style.visibility === 'hidden' ||
            [...boxes, ...points, ...rings].some(
              ({ left, right, top, bottom }) =>
                left < own.right && right > own.left && top < own.bottom && bottom > own.top,
            )
          );
        });
        return [labels.length, ...faults.map((label) => label.textContent)];
      });
    // Four spheres, two impulses, and the ruler's three.
    await expect.poll(covered).toEqual([9]);
  });

  test('no field hides a digit, in the wide panel or the narrow one', async () => {
    await inspectAndKeep(awkward);
    await press('n');
    await openAllFolders();
    for (const viewport of [
      { width: 1100, height: 700 },
      { width: 640, height: 400 },
    ]) {
      await user.page.setViewportSize(viewport);
      await expect
        .poll(() => user.page.getByRole('textbox', { name: 'Mass (kg)', exact: true }).first().inputValue())
        .toBe('1e31');
      await expect.poll(hiddenDigits).toEqual([]);
    }
    await inspectAndKeep(slow);
    await expect.poll(hiddenDigits).toEqual([]);
  });
});

describe('on a phone', () => {
  beforeAll(() => open({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true }));

  const scene = {
    table: { width: 10, height: 16 },
    spheres: [
      { x: 0, y: 6 },
      { x: 0, y: -6 },
      { x: 0, y: 0 },
      { x: -4, y: 6 },
    ],
    walls: [{ x1: -2, y1: 3, x2: 2, y2: 3 }],
    zones: [{ kind: 'pocket', x: -2, y: 4.6, radius: 0.8 }],
  };
  const load = async (view = {}) => {
    await user.load({ ...scene, view: { projection: 'top', ...view } }, { paused: true });
    await user.frames();
    const [origin, corner] = [await user.position(2), await user.position(3)];
    return (x, y) => shifted(origin, ((corner.x - origin.x) * x) / -4, ((corner.y - origin.y) * y) / 6);
  };
  const title = () => sheet().locator('.carom-sheet-name').textContent();

  test('a tap raises the fields clear of what was tapped, and the table stays put', async () => {
    const at = await load();
    for (const [x, y, name] of [
      [-2, 4.6, 'Pocket'],
      [0, 3, 'Wall #0'],
      [0, 6, 'Sphere #0'],
      [0, -6, 'Sphere #1'],
    ]) {
      if (y < 0) await user.button('Close the fields').tap();
      await user.tap(at(x, y));
      await expect.poll(title).toContain(name);
      const box = await sheet().boundingBox();
      expect(Math.abs(box.y + box.height / 2 - at(x, y).y)).toBeGreaterThan(box.height / 2 + 20);
      expect(box.height).toBeLessThan(0.3 * 844);
    }
    expect(await user.position(2)).toEqual(at(0, 0));
    await field('Mass (kg)').fill('4,5');
    await press('Enter');
    await expect.poll(async () => (await user.sphere(1)).mass).toBe(4.5);
    await user.button('Undo').tap();
    await expect.poll(() => field('Mass (kg)').inputValue()).toBe('1');
    expect(await seriousFindings(user.page, '.carom-selection-sheet')).toEqual([]);
    await sheet().getByRole('button', { name: 'Remove' }).tap();
    await sheet().waitFor({ state: 'detached' });
    expect((await user.snapshot()).spheres).toHaveLength(3);
  });

  test('it keeps above the keyboard, and a throw puts it away', async () => {
    const at = await load({ theme: 'light' });
    await user.tap(at(0, 6));
    await field('Label').tap();
    await user.page.evaluate(() => {
      // A browser under test has no keyboard on screen, so this does what one does.
      Object.defineProperty(visualViewport, 'height', { value: 480, configurable: true });
      visualViewport.dispatchEvent(new Event('resize'));
      delete visualViewport.height;
    });
    const box = await sheet().boundingBox();
    expect(box.y + box.height).toBeCloseTo(480, 0);
    expect(await seriousFindings(user.page, '.carom-selection-sheet')).toEqual([]);
    await user.touch('touchStart', [at(0, 6)]);
    for (const point of line(at(0, 6), at(3, 6), 2)) await user.touch('touchMove', [point]);
    await user.touch('touchEnd', []);
    await expect.poll(async () => (await user.sphere(0)).x).toBeGreaterThan(2);
    await user.frames();
    expect(await sheet().count()).toBe(0);
  });

  test.each([{ input: 'throw' }, { controls: ['toolbar', 'walls'] }, { tool: 'aim' }])(
    'a sphere raises none under %j',
    async (view) => {
      await user.tap((await load(view))(0, 6));
      await user.frames();
      expect(await sheet().count()).toBe(0);
    },
  );

  test('no field hides a digit', async () => {
    await inspectAndKeep(slow);
    await expect.poll(hiddenDigits).toEqual([]);
    await inspectAndKeep(awkward);
    await press('1');
    await user.frames();
    await user.tap(await user.position(0));
    await expect.poll(() => field('Mass (kg)').inputValue()).toBe('1e31');
    await expect.poll(hiddenDigits).toEqual([]);
    await user.button('Controls').tap();
    await sheet().waitFor({ state: 'detached' });
    await openAllFolders();
    await expect.poll(hiddenDigits).toEqual([]);
  });
});
