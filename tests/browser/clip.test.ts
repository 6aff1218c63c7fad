import { afterAll, beforeAll, expect, test } from 'vitest';
import { openPage } from './harness.ts';
import { User } from './user.ts';

const STOP = 'Stop and save the clip';
const sceneWith = (color, view = {}) => ({
  name: 'One ball',
  table: { width: 4, height: 3 },
  spheres: [{ x: 0, y: 0, radius: 0.7, color }],
  view: { projection: 'top', ...view },
});

let opened: Awaited<ReturnType<typeof openPage>>;
let user: User;

// An embedded table with a panel, on a yellow page.
beforeAll(async () => {
  opened = await openPage({ path: 'blank', paints: true, viewport: { width: 800, height: 450 } });
  user = await User.at(opened.page);
  await user.page.evaluate(`import('/carom.js').then(({ mount }) => {
    document.body.style.background = '#ff0';
    document.body.innerHTML = '<div style="height: 100vh"></div>';
    window.carom = mount(document.body.firstChild, { panel: true });
  })`);
  await user.load(sceneWith('#ff0000'), { paused: true });
  await user.openFolder('Export');
});

afterAll(async () => {
  expect(opened.problems).toEqual([]);
  await opened.close();
});

/** Decodes a video, and names the colours at some points of its first and last pictures. */
function play(bytes: Buffer) {
  return user.page.evaluate(async (base64) => {
    const video = document.createElement('video');
    const event = (name) =>
      new Promise((resolve, reject) => Object.assign(video, { [name]: resolve, onerror: reject }));
    video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]));
    await event('onloadeddata');
    const { videoWidth: width, videoHeight: height, duration } = video;
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    const colorAt = (across, down) => {
      const channels = context.getImageData(across * width, down * height, 1, 1).data.slice(0, 3);
      const least = Math.max(30, 0.8 * Math.max(...channels));
      return [...'rgb'].filter((_, at) => channels[at] > least).join('');
    };
    const pictureAt = async (seconds) => {
      video.currentTime = seconds;
      await event('onseeked');
      context.drawImage(video, 0, 0);
      return { middle: colorAt(0.5, 0.53), sides: [colorAt(0.25, 0.5), colorAt(0.75, 0.5)] };
    };
    return { width, height, duration, first: await pictureAt(0), last: await pictureAt(duration) };
  }, bytes.toString('base64'));
}

const shownSeconds = async () => Number((await user.page.getByRole('timer').textContent()).split(':')[1]);

test('a clip keeps real time on a still table, and outlasts another scene, theme and size', async () => {
  const startMs = Date.now();
  await user.button('Clip').click();
  await user.page.setViewportSize({ width: 390, height: 600 });
  await user.load({ ...sceneWith('#0000ff', { theme: 'none' }), name: 'Blue ball' }, { paused: true });
  await user.frames();
  const stillFrom = await shownSeconds();
  await expect.poll(shownSeconds).toBeGreaterThanOrEqual(stillFrom + 3);
  const { name, bytes } = await user.download(STOP);
  const realSeconds = (Date.now() - startMs) / 1000;

  expect(name).toBe(bytes.toString('latin1', 4, 8) === 'ftyp' ? 'blue-ball.mp4' : 'blue-ball.webm');
  const { width, height, duration, first, last } = await play(bytes);
  expect(duration).toBeGreaterThan(stillFrom + 2);
  expect(duration).toBeLessThan(realSeconds);
  // At half a pixel to a CSS pixel, and without the part of the view that the panel covers.
  expect(width).toBeGreaterThan(200);
  expect(width).toBeLessThan(260);
  expect(height).toBeGreaterThan(150);
  expect(first).toEqual({ middle: 'r', sides: [expect.stringMatching(/^g/), expect.stringMatching(/^g/)] });
  expect(last).toEqual({ middle: 'b', sides: ['rg', 'rg'] });
  expect(await user.button(STOP).count()).toBe(0);
});

test('Stop is in reach above a phone’s open panel, and a clip is saved at its limit', async () => {
  await user.page.getByRole('button', { name: 'Controls' }).click();
  await user.button('Clip').click();
  await user.button(STOP).click({ trial: true });
  await expect.poll(shownSeconds).toBeGreaterThanOrEqual(1);
  const saving = user.page.waitForEvent('download');
  await user.page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 300_000;
  });
  expect((await saving).suggestedFilename()).toMatch(/^blue-ball\./);
  await user.page.getByText('reached its limit of 5 minutes').waitFor();
  await user.button('Dismiss').click();
});

test('a browser with no recorder says so', async () => {
  await user.page.evaluate(() => {
    window.Recorder = MediaRecorder;
    delete window.MediaRecorder;
  });
  await user.button('Clip').click();
  await user.page.getByText('This browser has no video recorder').waitFor();
  await user.button('Dismiss').click();
});

test('disposing of the viewer stops the recorder and its stream', async () => {
  await user.page.evaluate(() => {
    window.MediaRecorder = class extends window.Recorder {
      start() {
        window.recorder = this;
        super.start();
      }
    };
  });
  const states = () => user.page.evaluate('[recorder.state, recorder.stream.active]');
  await user.button('Clip').click();
  expect(await states()).toEqual(['recording', true]);
  await user.page.evaluate(() => window.carom.dispose());
  expect(await states()).toEqual(['inactive', false]);
});
