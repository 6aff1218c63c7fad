import { afterEach, beforeAll, expect, test } from 'vitest';
import { openApp } from './harness.ts';
import { shifted, User } from './user.ts';

/** 2 kg at 3 m/s meets 1 kg at rest, after 1 s. */
const headOn = (mode = 'elastic') => ({
  spheres: [
    { x: -4, y: 0, vx: 3, mass: 2, mode },
    { x: 0, y: 0, mode },
  ],
});

let user: User;
let problems: string[];

function countAudio() {
  window.audio = { devices: [], clicks: 0 };
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      window.audio.devices.push(this);
    }
  };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when) {
    window.audio.clicks++;
    start.call(this, when);
  };
}

beforeAll(async () => {
  const opened = await openApp({
    viewport: { width: 390, height: 700 },
    prepare: (page) => page.addInitScript(countAudio),
  });
  problems = opened.problems;
  user = await User.at(opened.page);
});

afterEach(() => expect(problems.splice(0)).toEqual([]));

const time = async () => (await user.snapshot()).time;

test('the timeline scrubs back through a sticking, by pointer and by keys, and forward to the same bits', async () => {
  await user.load(headOn('magnetic'));
  await user.simulate(1.5);
  await user.button('Pause').click();
  const end = await user.snapshot();
  expect(end.spheres[0].cluster).toBeDefined();

  const slider = user.page.getByRole('slider', { name: 'Timeline' });
  const { x, y, width, height } = await slider.boundingBox();
  const left = { x, y: y + height / 2 };
  await user.press(shifted(left, width - 6));
  await user.drag([shifted(left, width / 2), shifted(left, 1)]);
  await user.release(shifted(left, 1));
  await expect.poll(time).toBe(0);
  expect(await user.sphere(0)).not.toHaveProperty('cluster');

  await slider.press('PageUp');
  await slider.press('ArrowLeft');
  await expect.poll(time).toBeCloseTo(59 / 60, 9);
  await expect.poll(() => slider.getAttribute('aria-valuetext')).toMatch(/^0.983 of/);
  await slider.press('End');
  await expect.poll(() => user.snapshot()).toEqual(end);
});

test('undo and redo cover an edit and a change of scene', async () => {
  await user.load({ name: 'First', ...headOn() }, { paused: true });
  const first = await user.snapshot();
  await user.click(await user.position(1));
  await user.page.keyboard.press('Delete');
  await expect.poll(async () => (await user.snapshot()).spheres.length).toBe(1);
  const edited = await user.snapshot();
  await user.load({ name: 'Second', view: { projection: 'perspective' } }, { paused: true });
  const second = await user.snapshot();
  for (const [name, scene] of [
    ['Undo', edited],
    ['Undo', first],
    ['Redo', edited],
    ['Redo', second],
  ]) {
    await user.button(name).click();
    await expect.poll(() => user.snapshot()).toEqual(scene);
    expect(await user.page.locator('.carom-name').textContent()).toBe(scene.name);
  }
  expect(await user.button('Redo').getAttribute('aria-disabled')).toBe('true');
});

test('the inspector stops at contact, marks it, gives its numbers, and closes when time moves on', async () => {
  await user.load({ rules: 'classic', ...headOn('magnetic') }, { paused: true });
  await user.button('Run to the next collision').click();
  const card = user.page.getByRole('region', { name: 'Collision inspector' });
  await card.getByText('3 kg·m/s of momentum is gained').waitFor();
  expect(await time()).toBeCloseTo(1, 12);
  const together = card.locator('tbody', { hasText: 'Together' });
  const cells = async (when) =>
    (await together.locator('tr', { hasText: when }).locator('td').allTextContents()).filter(Boolean);
  expect([await cells('Before'), await cells('After')]).toEqual([
    ['(6, 0)', '9'],
    ['(9, 0)', '13.5'],
  ]);
  await expect
    .poll(async () => {
      const { x, y, width, height } = await user.page.locator('.carom-mark-contact').boundingBox();
      const [a, b] = [await user.position(0), await user.position(1)];
      return Math.hypot(x + width / 2 - (a.x + b.x) / 2, y + height / 2 - a.y);
    })
    .toBeLessThan(1);
  await user.button('Next collision').press('Enter');
  await card.getByText('#1 meets a rail').waitFor();
  await user.button('Single step').first().click();
  await card.waitFor({ state: 'hidden' });
  expect(await user.page.locator('.carom-hit-marks').count()).toBe(0);

  await user.load({ spheres: [{ x: 0, y: 0 }] });
  await user.button('Run to the next collision').click();
  await card.getByText('No collision is coming').waitFor();
});

test('the collision button stays put when its card opens, beside the table or under it', async () => {
  const usual = user.page.viewportSize();
  const run = user.button('Run to the next collision');
  for (const size of [{ width: 1040, height: 400 }, { width: 390, height: 600 }, usual]) {
    await user.page.setViewportSize(size);
    await user.load(headOn(), { paused: true });
    await user.frames();
    const before = await run.boundingBox();
    await run.click();
    await user.page.getByText('#0 meets #1').waitFor();
    await user.frames();
    expect(await run.boundingBox()).toEqual(before);
  }
});

test('keys work on a Russian layout, and digits on AZERTY', async () => {
  const session = await user.page.context().newCDPSession(user.page);
  const press = async (code, key, modifiers = 0) => {
    for (const type of ['keyDown', 'keyUp'])
      await session.send('Input.dispatchKeyEvent', { type, code, key, modifiers });
  };
  const count = async () => (await user.snapshot()).spheres.length;
  await user.load({ spheres: [{ x: 4, y: 0 }] }, { paused: true });
  await user.page.getByRole('application').focus();
  await press('KeyI', 'ш');
  await expect.poll(count).toBe(2);
  const CTRL = 2;
  await press('KeyZ', 'я', CTRL);
  await expect.poll(count).toBe(1);
  for (const [code, key, tool] of [
    ['Digit6', '-', 'Zone'],
    ['Digit1', '&', 'Hand'],
  ]) {
    await press(code, key);
    await expect.poll(() => user.button(tool).getAttribute('aria-pressed')).toBe('true');
  }
});

test('sound takes no audio device until it is switched on, clicks at a hit, and gives the device back', async () => {
  const audio = () =>
    user.page.evaluate(() => [window.audio.devices.map(({ state }) => state), window.audio.clicks]);
  await user.load(headOn(), { paused: true });
  expect(await audio()).toEqual([[], 0]);
  await user.pressInBar('Sound');
  await expect.poll(audio).toEqual([['running'], 0]);
  await user.button('Run to the next collision').click();
  await expect.poll(audio).toEqual([['running'], 1]);
  // As the system does for a call.
  await user.page.evaluate(() => window.audio.devices[0].suspend());
  await expect.poll(audio).toEqual([['running'], 1]);
  await user.pressInBar('Sound');
  await expect.poll(audio).toEqual([['closed'], 1]);
});

test('voices are capped, and a louder click from the left sounds so', async () => {
  const { voices, cap, soft, loud } = await user.page.evaluate(`(async () => {
    const { ClickPlayer, MOST_VOICES } = await import('/src/features/sound/click-player.ts');
    const render = async (count, loudness) => {
      const context = new OfflineAudioContext(2, 9600, 48000);
      new ClickPlayer(context).play(Array(count).fill({ timbre: 'elastic', loudness, pitch: 1, pan: -1 }));
      const sound = await context.startRendering();
      return [0, 1].map((side) => Math.max(...sound.getChannelData(side)));
    };
    const before = audio.clicks;
    await render(100, 1);
    return { voices: audio.clicks - before, cap: MOST_VOICES, soft: await render(1, 0.1), loud: await render(1, 0.3) };
  })()`);
  expect(voices).toBe(cap);
  expect(loud[0] / soft[0]).toBeCloseTo(3, 1);
  expect(loud[0]).toBeGreaterThan(2 * loud[1]);
});
