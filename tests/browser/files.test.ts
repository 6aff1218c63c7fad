import { afterAll, beforeAll, expect, test } from 'vitest';
import { parseScene } from '../../src/formats/index.ts';
import { LIMITS } from '../../src/scene/limits.ts';
import { openApp } from './harness.ts';
import { distance, User } from './user.ts';

const scene = {
  name: '<i>Pair</i> / 1',
  spheres: [
    { x: -4.1, y: 1 / 3, vx: 0.1 + 0.2, mass: 3 },
    { x: 2, y: 0, mode: 'magnetic', cluster: 0 },
    { x: 3, y: 0, mode: 'magnetic', cluster: 0 },
  ],
  view: {},
};

let opened: Awaited<ReturnType<typeof openApp>>;
let user: User;
beforeAll(async () => {
  opened = await openApp();
  user = await User.at(opened.page);
});
afterAll(() => opened.close());

const message = () => user.page.getByRole('alert').textContent();
const title = () => user.page.locator('.carom-name').textContent();

/** A large file is made of one megabyte many times over. */
function drop(name, text, megabytes = 0) {
  return user.page.locator('.carom-stage').evaluate(
    (stage, [name, text, megabytes]) => {
      const dataTransfer = new DataTransfer();
      const padding = Array(megabytes).fill(new Blob([new Uint8Array(1e6)]));
      dataTransfer.items.add(new File([text, ...padding], name));
      for (const type of ['dragover', 'drop'])
        stage.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text, megabytes],
  );
}

test('a saved file opens with its numbers, clusters, instruments and camera', async () => {
  await user.load({ ...scene, view: { trails: true } }, { paused: true });
  const span = async () => distance(await user.position(0), await user.position(1));
  const framed = await span();
  await user.page.mouse.move(200, 150);
  await user.page.mouse.wheel(0, -300);
  await expect.poll(async () => (await user.snapshot()).view.camera?.zoom).toBeGreaterThan(1.1);
  await user.frames(10);
  const [before, placed] = [await user.snapshot(), await span()];
  const { name, bytes } = await user.download('Save');
  expect(name).toBe('i-pair-i-1.json');

  await user.load({ name: 'Other' }, { paused: true });
  await user.openFile(name, bytes);
  await expect.poll(title).toBe(scene.name);
  const after = await user.snapshot();
  expect(after.spheres).toMatchObject(scene.spheres);
  expect(after.view.trails).toBe(true);
  for (const [key, value] of Object.entries(before.view.camera))
    expect(after.view.camera[key], key).toBeCloseTo(value, 6);
  expect(await span()).toBeCloseTo(placed, 0);
  expect(placed).toBeGreaterThan(1.1 * framed);

  await user.pressInBar('Reset camera');
  expect((await user.snapshot()).view).not.toHaveProperty('camera');
});

test('dropped CSV and particle text open, with word of what was ignored', async () => {
  await drop('class.csv', 'x;y;Owner\n1,5;2;Ada\n');
  await expect.poll(title).toBe('class');
  expect((await user.snapshot()).spheres).toMatchObject([{ x: 1.5, y: 2 }]);
  expect(await message()).toMatch(/Ignored.*Owner/);

  await drop('one.txt', '1\n.25 .5 .01 0 .02 .5 255 0 0\n');
  await expect.poll(title).toBe('one');
  expect((await user.snapshot()).spheres).toMatchObject([{ x: -0.25, y: 0, color: '#ff0000' }]);
});

test('a refused file says why, and leaves the running scene', async () => {
  await user.load(scene, { paused: true });
  const before = await user.snapshot();
  await user.openFile('bad.csv', 'x,y,mass\n0,0,heavy\n');
  await expect.poll(message).toMatch(/^Could not open bad\.csv: .*heavy/);
  await drop('huge.json', '{}', LIMITS.fileBytes / 1e6);
  await expect.poll(message).toMatch(/^Could not open huge\.json: the file is too large/);
  expect(await user.snapshot()).toEqual(before);
});

test('spheres and measurements export as CSV, and the view as PNG', async () => {
  await user.load({ spheres: [{ x: 0, y: 0, vx: 0.5, mass: 4 }] });
  await user.simulate(0.3);
  await user.page.evaluate(() => window.carom.pause());
  await user.openFolder('Export');

  const spheres = await user.download('Spheres as CSV');
  expect(parseScene(spheres.bytes).spheres).toEqual((await user.snapshot()).spheres);

  const lines = (await user.download('Measurements as CSV')).bytes.toString().trim().split('\n');
  const [header, ...rows] = lines.map((line) => line.split(','));
  const column = (name) => rows.map((row) => Number(row[header.indexOf(name)]));
  expect(column('time (s)').at(-1)).toBeGreaterThan(0.3);
  expect(new Set(column('kineticEnergy (J)'))).toEqual(new Set([0.5]));
  expect(new Set(column('momentumX (kg m/s)'))).toEqual(new Set([2]));

  const { name, bytes } = await user.download('Picture as PNG');
  expect([name, bytes.toString('latin1', 1, 4), bytes.readUInt32BE(16)]).toEqual(['scene.png', 'PNG', 1440]);
  expect(opened.problems).toEqual([]);
});

test('a scene with a source, saved and opened, has the scales and the ruler that it had', async () => {
  const zones = [
    { kind: 'source', x: -8, y: 0, radius: 1, rate: 20, sphere: { vx: 15, radius: 0.2, mass: 9 } },
  ];
  const view = { velocityArrows: true, momentumArrows: true, trails: true, colorBy: 'speed' };
  await user.load({ zones, view });
  await user.simulate(0.5);
  await user.page.evaluate(() => window.carom.pause());
  await user.page.locator('.carom-stage').press('u');
  await user.page.keyboard.press('ArrowLeft');
  const look = async () => {
    await user.snapshot();
    await user.frames();
    return user.page.locator('.carom-legend, .carom-ruler .carom-sketch-label').allTextContents();
  };
  const before = await look();
  expect(before).toHaveLength(4);
  const saved = JSON.parse(String((await user.download('Save')).bytes));
  const open = async (name, changes) => {
    await user.openFile(
      'stream.json',
      JSON.stringify({ ...saved, name, view: { ...saved.view, ...changes } }),
    );
    await expect.poll(title).toBe(name);
  };

  await open('Afresh', { scales: undefined, ruler: undefined });
  expect(await look()).toEqual([expect.not.stringContaining(before[0])]);
  await open('As saved');
  expect(await look()).toEqual(before);
  await user.page.locator('.carom-stage').press('r');
  expect(await look()).toEqual(before);
});
