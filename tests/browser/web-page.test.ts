import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openApp, openPage, waitForScene } from './harness.ts';
import { expectKernel } from './kernel-probe.ts';
import { User } from './user.ts';

const TEXT = '</title></script><!--<script>window.ran=1</script>$&\u2028&lt;é';
const LESSON = {
  name: `N${TEXT}`,
  description: `C${TEXT}`,
  spheres: [-3, 0, 3].map((x) => ({ x, y: 0, vy: x, label: TEXT })),
  view: { theme: 'light', projection: 'top', camera: { x: 1, y: 0, orbit: 0, tilt: 0, zoom: 2 } },
};

const folder = mkdtempSync(join(tmpdir(), 'carom-page-'));
const requests: string[] = [];
let opened: Awaited<ReturnType<typeof openApp>>;
let user: User;
let authored: Awaited<ReturnType<User['snapshot']>>;

const message = () => user.page.getByRole('alert').first().textContent();

async function save(label: string, name: string) {
  const [file] = await Promise.all([user.page.waitForEvent('download'), user.button(label).last().click()]);
  await file.saveAs(join(folder, name));
  return file.suggestedFilename();
}

async function visit(name: string, fragment = '') {
  requests.length = 0;
  await user.page.goto(pathToFileURL(join(folder, name)).href + fragment);
  await waitForScene(user.page);
  return user.snapshot();
}

beforeAll(async () => {
  opened = await openApp({
    path: '#preset=twoSpheres',
    reducedMotion: 'reduce',
    prepare: async (page) => page.context().on('request', (request) => requests.push(request.url())),
  });
  user = await User.at(opened.page);
});

afterAll(async () => {
  expect(opened.problems).toEqual([]);
  await opened.close();
  rmSync(folder, { recursive: true });
});

test('Share says that its link works only here, and saves a page, also with the choices for a class', async () => {
  await user.load(LESSON, { paused: true });
  authored = await user.snapshot();
  await user.button('Share').click();
  await expect.poll(message).toMatch(/works only on this computer.*iPad.*runs no scripts.*on a site/);
  expect(requests.filter((url) => url.includes('page-kit'))).toEqual([]);
  expect(await save('Save as a web page', 'plain.html')).toMatch(/^n-title-script-.*\.html$/);
  expect(statSync(join(folder, 'plain.html')).size).toBeLessThan(1_500_000);

  await user.button('Options for a class…').click();
  await user.page.getByRole('radio', { name: 'Only throw' }).check();
  const note = () => user.page.locator('dialog[open]').getByRole('status').textContent();
  const kitAskedFor = new Promise((hold) => user.page.route('**/page-kit.txt', hold, { times: 1 }));
  const saving = save('Save as a web page', 'class.html');
  await expect.poll(note).toBe('Making the web page…');
  await (await kitAskedFor).continue();
  await saving;
  await expect.poll(note).toMatch(/iPad.*runs no scripts.*on a site/);
  await user.reload();
  await user.button('Share').click();
  await user.page.getByRole('radio', { name: 'Only throw', checked: true }).waitFor();
  await user.button('Close Share').click();
  await user.openFolder('Export');
  await save('Web page', 'exported.html');
  const [forClass, exported] = ['class.html', 'exported.html'].map((name) =>
    readFileSync(join(folder, name)),
  );
  expect(exported.equals(forClass)).toBe(true);
});

test('a page opens from disk as its author left it, with its words as text, and makes pages itself', async () => {
  expect(await visit('plain.html')).toEqual(authored);
  expect(await user.page.locator('head > title').textContent()).toBe(LESSON.name);
  expect(await user.page.locator('.carom-description').textContent()).toBe(LESSON.description);
  expect(await user.page.evaluate('window.ran')).toBeUndefined();

  await user.button('Gallery').click();
  await user.page.waitForFunction(`document.querySelector('dialog[open] img')?.naturalWidth > 0`);
  await user.page.keyboard.press('Escape');
  await user.page.evaluate(() => window.carom.load({ name: 'Second', spheres: [{ x: 1, y: 2 }] }));
  await user.choose('Collision mode', 'magnetic');
  await user.openFolder('Export');
  await save('Web page', 'second.html');
  expect(requests.filter((url) => !/^(blob|data):|plain\.html$/.test(url))).toEqual([]);
  expect((await user.reload()).spheres).toMatchObject([{ x: 1, y: 2, mode: 'magnetic' }]);
});

test('each page opens its own scene and controls, whatever another has stored, even after a bad link', async () => {
  const { view, ...scene } = await visit('class.html', '#scene=eJzz');
  expect({ ...scene, view: authored.view }).toEqual(authored);
  expect(view).toEqual({
    ...authored.view,
    input: 'throw',
    controls: ['caption', 'toolbar', 'tools', 'gallery'],
  });
  expect([await user.button('Play').isVisible(), await user.button('Share').isVisible()]).toEqual([
    true,
    false,
  ]);
  await expectKernel(user.page);
});

test('a page that a page made opens where storage is blocked', async () => {
  await user.page.addInitScript(`for (const name of ['localStorage', 'indexedDB', 'BroadcastChannel'])
    Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError'); } });`);
  expect(await visit('second.html')).toMatchObject({ name: 'Second', spheres: [{ mode: 'magnetic' }] });
});

test('a preview that runs no scripts says what to do', async () => {
  const { page, close } = await openPage({ path: 'blank', javaScriptEnabled: false });
  await page.goto(pathToFileURL(join(folder, 'plain.html')).href);
  await page.getByText(/no scripts, as on an iPad.*Open the file in a browser/).waitFor();
  await close();
});

test('a page that is cut short says so', async () => {
  writeFileSync(join(folder, 'cut.html'), readFileSync(join(folder, 'plain.html')).subarray(0, 500_000));
  await user.page.goto(pathToFileURL(join(folder, 'cut.html')).href);
  await expect.poll(message).toMatch(/cut short or damaged/);
});
