import { afterEach, beforeAll, expect, test } from 'vitest';
import { standardGas } from '../engine/standard-scenes.ts';
import { seriousFindings } from './axe.ts';
import { openApp } from './harness.ts';
import { User } from './user.ts';

let user: User;
let problems: string[];

beforeAll(async () => {
  const opened = await openApp({
    viewport: { width: 640, height: 400 },
    deviceScaleFactor: 1,
    reducedMotion: 'reduce',
  });
  problems = opened.problems;
  user = await User.at(opened.page);
});

afterEach(() => expect(problems.splice(0)).toEqual([]));

const card = (name) => user.page.locator('.carom-dock').getByRole('group', { name });
const keyOf = (name) => card(name).locator('.carom-key-entry:visible').allTextContents();
const switchOn = async (label) => (await user.control(label, 'Charts')).locator('input').check();
const pause = () => user.page.evaluate(() => window.carom.pause());

/** The box round the pixels of a card's canvas that have this colour; null if there are none. */
const inked = (name, color) =>
  card(name)
    .locator('canvas')
    .evaluate((canvas, color) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      const { data, width } = copy.getImageData(0, 0, canvas.width, canvas.height);
      const [xs, ys] = [[], []];
      for (let at = 0; at < data.length / 4; at++) {
        if (data[4 * at + 3] < 150 || color.some((part, index) => Math.abs(data[4 * at + index] - part) > 6))
          continue;
        xs.push(at % width);
        ys.push(Math.floor(at / width));
      }
      const span = (values) => Math.max(...values) - Math.min(...values);
      return xs.length > 0 ? { width: span(xs), height: span(ys) } : null;
    }, color);
const MINT = [0x7f, 0xe0, 0xbd];

test('the opening view has no chart, and the dock takes no room', async () => {
  expect(await user.page.locator('.carom-dock canvas').count()).toBe(0);
  expect(await user.page.locator('.carom-dock').isVisible()).toBe(false);
});

test('a chart switched on late has a past, in which the rails take what the spheres lose', async () => {
  await user.load({ spheres: [{ x: 8, y: 0, vx: 3, vy: 0.5, mass: 2 }] });
  await user.simulate(0.8);
  await pause();
  await switchOn('Momentum');
  await expect.poll(() => keyOf('Momentum (')).toEqual(['Spheres -6', 'Rails 12', 'Total 6']);
  await card('Momentum (')
    .locator('.u-over')
    .hover({ position: { x: 2, y: 20 } });
  await expect.poll(() => keyOf('Momentum (')).toEqual(['Spheres 6', 'Rails 0', 'Total 6']);
  await user.page.getByRole('button', { name: 'Along y' }).click();
  await expect.poll(() => keyOf('Momentum (')).toEqual(['Spheres 1', 'Rails 0', 'Total 1']);
  await user.page.getByRole('button', { name: 'Close Momentum' }).click();
  expect(await user.page.locator('.carom-dock').isVisible()).toBe(false);
});

test('under a tilt, kinetic and potential energy add up to what there was', async () => {
  await user.load({ gravity: { y: -2 }, spheres: [{ x: 0, y: 5, mass: 3 }], view: { energyChart: true } });
  await user.simulate(0.5);
  await pause();
  const { time } = await user.snapshot();
  const values = async () => (await keyOf('Energy')).map((entry) => Number(entry.split(' ')[1]));
  await expect
    .poll(values)
    .toEqual([expect.closeTo(6 * time ** 2, 1), expect.closeTo(30 - 6 * time ** 2, 1), 30]);
  expect((await inked('Energy', MINT)).width).toBeGreaterThan(100);
});

test('soft rails take energy, and the total holds', async () => {
  const spheres = [{ x: 9, y: 0, vx: 4, mass: 2 }];
  await user.load({ table: { restitution: 0.5 }, spheres, view: { energyChart: true } });
  await user.simulate(0.5);
  await pause();
  await expect.poll(() => keyOf('Energy')).toEqual(['Kinetic 4', 'Rails 12', 'Total 16']);
  expect(await card('Energy').textContent()).toContain('the total holds');
});

test('a mix of masses has a speed and an energy for each', async () => {
  const spheres = [
    { x: -4, y: 0, vx: 2, mass: 4 },
    { x: 0, y: 0, vx: 1 },
    { x: 4, y: 0, vy: 7 },
  ];
  await user.load({ spheres, view: { speedChart: true } }, { paused: true });
  await expect
    .poll(() => card('Speeds').getByRole('cell').allTextContents())
    .toEqual(['1 kg', '5 m/s', '12.5 J', '4 kg', '2 m/s', '8 J']);
});

test('the counter counts the rails too: a mass ratio of 100 gives 31', async () => {
  await user.load({
    table: { width: 60 },
    spheres: [
      { x: -29, y: 0 },
      { x: -27.5, y: 0, vx: -1, mass: 100 },
    ],
    view: { collisionCounter: true, playbackSpeed: 4 },
  });
  await user.simulate(6);
  await expect.poll(() => user.page.locator('.carom-counter').textContent()).toBe('31');
});

test('the diagram draws each momentum to scale, and gives their total', async () => {
  const spheres = [
    { x: -4, y: 0, vx: 2, mass: 3, color: '#ff0000' },
    { x: 4, y: 0, vy: 3, color: '#0000ff' },
  ];
  // High enough for an arrow to be measured to a fortieth.
  await user.page.setViewportSize({ width: 400, height: 700 });
  await user.load({ spheres, view: { momentumDiagram: true } }, { paused: true });
  await expect.poll(() => card('Momenta').textContent()).toContain('(6, 3) kg·m/s');
  const [red, blue] = [await inked('Momenta', [255, 0, 0]), await inked('Momenta', [0, 0, 255])];
  expect(red.width / blue.height).toBeCloseTo(2, 1);
  await user.page.setViewportSize({ width: 640, height: 400 });
});

test('a gas shows its speeds and its theory, until the theory no longer applies', async () => {
  await user.load({ ...standardGas({ count: 200 }), view: { speedChart: true, gasChart: true } });
  await user.simulate(2);
  const z = () => card('Pressure').getByRole('row', { name: 'Z =' }).getByRole('cell').allTextContents();
  // Henderson's (1 + 0.3²/8)/0.7².
  await expect.poll(z).toEqual([expect.stringMatching(/^[12]\.\d+$/), '2.064']);
  expect(await keyOf('Speeds')).toEqual(['Measured ', 'Maxwell ']);
  // The scale follows the tallest bar, which wavers as the gas runs.
  await expect.poll(async () => (await inked('Speeds', MINT)).height).toBeGreaterThan(30);

  await user.choose('Collision mode', 'inelastic');
  await expect.poll(() => card('Pressure').textContent()).toContain('This scene has inelastic');
  expect(await z()).toHaveLength(1);
  await pause();
});

test('a pocket has a share of the energy and a line of its own, whose label stays text', async () => {
  await user.load({
    zones: [{ kind: 'pocket', x: 2, y: 0, radius: 1, label: '<i>Hole</i>' }],
    spheres: [{ x: 0, y: 0, vx: 4 }],
    view: { energyChart: true, countChart: true },
  });
  await user.simulate(0.4);
  await pause();
  await expect.poll(() => keyOf('Energy')).toEqual(['Kinetic 0', 'Pockets 8', 'Total 8']);
  expect(await card('Energy').textContent()).toContain('A share rises as it takes energy');
  await expect.poll(() => keyOf('Counts')).toEqual(['<i>Hole</i> 1']);
});

test('a piston’s gas has its area and its curves, and bins have their binomial', async () => {
  await user.load(
    {
      walls: [{ x1: 1, y1: -6, x2: 1, y2: 6, thickness: 0, role: 'piston' }],
      zones: [-6, -4, -2].map((x) => ({ kind: 'counter', x, y: 0, width: 2, height: 4 })),
      spheres: [{ x: -4, y: 0, vx: 4 }],
      view: { pressureChart: true, binomial: true },
    },
    { paused: true },
  );
  const chart = 'Pressure (N/m) against';
  await expect.poll(() => card(chart).getByRole('cell').allTextContents()).toEqual(['110', '–', '–', '8']);
  await expect.poll(async () => (await inked(chart, [0x5f, 0xb4, 0xff]))?.width).toBeGreaterThan(50);
  expect(await user.page.getByRole('img', { name: 'binomial for 2 even choices' }).count()).toBe(1);
});

test('uPlot’s styles reach the charts, and not the page around them', async () => {
  const positions = await user.page.evaluate(() => {
    const outside = document.body.appendChild(
      Object.assign(document.createElement('div'), { className: 'u-over' }),
    );
    return [document.querySelector('.carom .u-over'), outside].map((node) => getComputedStyle(node).position);
  });
  expect(positions).toEqual(['absolute', 'static']);
});

test('a drag across the Motion chart measures a spring’s period, and the keys go on from there', async () => {
  const links = [{ kind: 'spring', a: 0, x: 0, y: 0, length: 3, stiffness: 32 }];
  await user.load(
    { spheres: [{ x: 4, y: 0, mass: 2 }], links, view: { motionChart: true } },
    { paused: true },
  );
  await user.page.evaluate(() =>
    Promise.all(Array.from({ length: 240 }, () => window.carom.world.step(1 / 60))),
  );
  const motion = card('Motion');
  const figures = () => motion.locator('.carom-motion-times, td').allTextContents();
  await expect.poll(figures).toContain('t = 4 s');
  const { x, y, width } = await motion.getByRole('slider').boundingBox();
  await user.page.mouse.move(x + (1.55 / 4) * width, y + 8);
  await user.page.mouse.down();
  await user.page.mouse.move(x + (3.17 / 4) * width, y + 8);
  await user.page.mouse.up();
  await expect.poll(async () => (await figures())[0]).toMatch(/^Δt = 1\.57\d? s/);
  await user.page.keyboard.press('ArrowDown');
  await expect.poll(async () => (await figures()).slice(-2)).toEqual(['2 m', '0 m/s']);
  expect(await seriousFindings(user.page, '.carom-dock')).toEqual([]);
});
