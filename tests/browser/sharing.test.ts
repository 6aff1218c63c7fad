import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { decodeLink, encodeLink } from '../../src/formats/link.ts';
import { presets } from '../../src/presets/index.ts';
import { NO_TOTALS } from '../formats/helpers.ts';
import { openApp } from './harness.ts';
import { shifted, User } from './user.ts';

const VERSION_1 = readFileSync(new URL('fixtures/version-1-autosave.json', import.meta.url), 'utf8');
/** Scenes then open paused, and cost nothing to draw. */
const STILL = { reducedMotion: 'reduce' } as const;

let opened: Awaited<ReturnType<typeof openApp>>;
let user: User;

async function start(options = {}) {
  opened = await openApp({ ...STILL, ...options });
  user = await User.at(opened.page);
}

async function finish() {
  expect(opened.problems).toEqual([]);
  await opened.close();
}

/** Loads the page anew, as a change of fragment alone would not. */
async function reload(fragment?: string) {
  if (fragment) await user.page.evaluate((to) => history.replaceState(null, '', `#${to}`), fragment);
  return user.reload();
}

const message = () => user.page.getByRole('alert').textContent();
const name = async () => (await user.snapshot()).name;

/** A scene from a script is stored a moment after it opens, and edits made before a reload build on that. */
async function loadAndStore(scene) {
  await user.load(scene, { paused: true });
  const storedNames = () =>
    user.page.evaluate(`import('/src/app/storage/database.ts')
      .then(({ SceneDatabase }) => new SceneDatabase().list())
      .then((summaries) => summaries.map(({ name }) => name))`);
  await expect.poll(storedNames).toContain(scene.name);
}

async function share() {
  await user.button('Share').click();
  return user.page.getByRole('textbox', { name: 'Link to this scene' }).inputValue();
}

describe('links', () => {
  beforeAll(() =>
    start({ path: '#preset=gas&count=12', permissions: ['clipboard-read', 'clipboard-write'] }),
  );
  afterAll(finish);

  test('an untouched preset opens and is shared by name and options', async () => {
    expect((await user.snapshot()).spheres).toMatchObject(presets.gas({ count: 12 }).spheres);
    await user.click(await user.position(0));
    const link = await share();
    expect(new URL(link).hash).toBe('#preset=gas&count=12');
    expect(await user.page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  });

  test('an edited scene travels inside its link, and a changed fragment opens', async () => {
    await user.choose('Collision mode', 'magnetic');
    await expect.poll(() => user.page.url()).not.toContain('#');
    const edited = await user.snapshot();
    const link = await share();
    expect(link).toContain('#scene=');
    await user.load({ name: 'Other' }, { paused: true });
    await user.page.goto(link);
    await expect.poll(() => user.snapshot()).toEqual(edited);
  });

  test('a link is on show only while it is current, and one made during a pause opens paused', async () => {
    const field = user.page.getByRole('textbox', { name: 'Link to this scene' });
    await share();
    await user.choose('Collision mode', 'inelastic');
    await field.waitFor({ state: 'hidden' });
    const packed = await share();
    await user.choose('Scene', 'Two spheres');
    await user.page.keyboard.press('.');
    await expect.poll(async () => (await user.snapshot()).time).toBeGreaterThan(0);
    const named = await share();
    expect(named).toMatch(/#preset=twoSpheres&paused=1$/);
    for (const [link, title] of [
      [named, 'Two spheres'],
      [packed, 'Gas'],
    ]) {
      await user.load({ name: 'Running' });
      await user.page.goto(link);
      await expect.poll(name).toBe(title);
      await user.frames(5);
      expect([await user.button('Play').isVisible(), (await user.snapshot()).time]).toEqual([true, 0]);
    }
  });

  test('a bad link says so, and leaves the scene', async () => {
    const before = await user.snapshot();
    for (const [fragment, reason] of [
      ['scene=eJzz', /cut short or damaged/],
      ['preset=constructor', /no preset called "constructor"/],
      ['preset=gas&count=-1', /count must be/],
    ]) {
      await user.page.evaluate((to) => location.assign(`#${to}`), fragment);
      await expect.poll(message).toMatch(reason);
    }
    expect(await user.snapshot()).toEqual(before);
    expect((await reload()).spheres).toHaveLength(12);
    await expect.poll(message).toMatch(/^Could not open the link/);
  });

  test('the last shot is offered once there is one, also for a class, and is played for its reader', async () => {
    const offer = user.button('Link to the last shot');
    const copied = async () =>
      decodeLink(new URL(await user.page.evaluate(() => navigator.clipboard.readText())).hash);
    await user.load({ spheres: [{ x: 1, y: 0 }], view: { tool: 'aim' } }, { paused: true });
    await share();
    expect(await offer.count()).toBe(0);
    await user.page.locator('.carom-stage').focus();
    for (const key of ['n', 'Enter']) await user.page.keyboard.press(key);
    await user.page.getByRole('textbox', { name: 'Link to this scene' }).waitFor({ state: 'hidden' });
    const { vx: x, vy: y } = await user.sphere(0);
    const target = { scene: { spheres: [{ x: 1, vx: 0, vy: 0 }] }, shot: { id: 0, velocity: { x, y } } };
    await share();
    await offer.click();
    await expect.poll(copied).toMatchObject(target);

    await user.button('Options for a class…').click();
    await user.page.getByRole('radio', { name: 'Only watch' }).check();
    await offer.click();
    await expect.poll(copied).toMatchObject({ ...target, scene: { view: { input: 'none' } } });
    const link = await user.page.getByRole('textbox', { name: 'Link for readers' }).inputValue();
    await user.button('Copy the link').click();
    await expect.poll(copied).not.toHaveProperty('shot');
    await user.button('Close Share').click();

    const reader = await openApp({ path: new URL(link).hash });
    const watcher = await User.at(reader.page);
    await expect.poll(async () => (await watcher.sphere(0)).vx).toBe(x);
    expect([x > 0, reader.problems]).toEqual([true, []]);
    await reader.close();
  });

  test('a scene too large for a link is offered as a web page and as a file', async () => {
    await user.load(presets.gas({ count: 3000 }), { paused: true });
    await user.button('Share').click();
    await expect.poll(message).toMatch(/too large for a link/);
    expect(await user.button('Save as a web page').isVisible()).toBe(true);
    const [file] = await Promise.all([
      user.page.waitForEvent('download'),
      user.button('Save the file').click(),
    ]);
    expect(JSON.parse(await text(await file.createReadStream())).spheres).toHaveLength(3000);
  });

  test('a slow save says so, and then gives back the offers that it covered', async () => {
    const { page } = user;
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      const held = [];
      Worker.prototype.postMessage = function (...args) {
        held.push(() => postMessage.apply(this, args));
      };
      window.letThrough = () => {
        Worker.prototype.postMessage = postMessage;
        for (const post of held) post();
      };
    });
    await user.button('Save the file').click();
    await expect.poll(message).toBe('Writing the file…');
    await Promise.all([page.waitForEvent('download'), page.evaluate('letThrough()')]);
    expect(await message()).toMatch(/too large for a link/);
    expect(await user.button('Save as a web page').isVisible()).toBe(true);
  });
});

describe('autosave', () => {
  let work: Awaited<ReturnType<User['snapshot']>>;
  beforeAll(() => start());
  afterAll(finish);

  test('brings back an edit made just before a reload', async () => {
    await loadAndStore({ name: 'Mine', spheres: [{ x: 0, y: 0, radius: 1 }] });
    const from = await user.position(0);
    await user.press(from);
    await user.drag([shifted(from, 30), shifted(from, 60)]);
    await user.release(shifted(from, 60), 400);
    work = await reload();
    expect(work).toMatchObject({ name: 'Mine', view: { projection: 'top' } });
    expect(work.spheres[0].x).toBeGreaterThan(2);
  });

  test('outlasts a look at a preset and at a link, and shows the way back', async () => {
    await user.choose('Scene', 'Two spheres');
    await user.button('Back to my work').waitFor();
    expect((await reload(await encodeLink({ scene: { name: 'Theirs' } }))).name).toBe('Theirs');
    await user.button('Restore it').click();
    await expect.poll(() => user.snapshot()).toEqual(work);
    expect(user.page.url()).not.toContain('#');
  });

  test('prefers an edit of a link to the link, and still keeps the work before it', async () => {
    await reload('preset=gas&count=5');
    await user.type('Count', '7');
    await expect.poll(() => user.page.url()).not.toContain('#');
    expect((await reload()).spheres).toHaveLength(7);
    await user.button('Back to my work').click();
    await expect.poll(() => user.snapshot()).toEqual(work);
  });

  test('keeps edits that the worker never answered', async () => {
    const deafen = () =>
      user.page.evaluate(() => {
        Worker.prototype.postMessage = () => undefined;
      });
    await loadAndStore({ name: 'Row', spheres: [-4, 0, 4].map((x) => ({ x, y: 0, radius: 1 })) });
    await user.click(await user.position(0));
    await user.page.keyboard.press('Delete');
    await expect.poll(async () => (await user.snapshot()).spheres).toHaveLength(2);
    await user.snapshot();
    const from = await user.position(2);
    await deafen();
    await user.press(from);
    await user.drag([shifted(from, 0, -15), shifted(from, 0, -30)]);
    await user.release(shifted(from, 0, -30), 400);
    await user.choose('Collision mode', 'inelastic');
    const { spheres } = await reload();
    expect(spheres.map(({ y, mode }) => [y > 1, mode])).toEqual([
      [false, 'inelastic'],
      [true, 'inelastic'],
    ]);

    await reload('preset=gas&count=6');
    await deafen();
    await user.type('Count', '4');
    expect((await reload()).spheres).toHaveLength(4);
    expect(user.page.url()).not.toContain('#');
  });

  test('opens what version 1 stored', async () => {
    await user.load({}, { paused: true });
    await user.page.evaluate((text) => localStorage.setItem('carom.autosave', text), VERSION_1);
    const { scene } = JSON.parse(VERSION_1);
    const table = {
      ...scene.table,
      combineRestitution: false,
      contactFriction: 0,
      slidingFriction: 0,
      spinFriction: 0,
    };
    const smooth = { contactFriction: 0, inertia: 0.4, spin: 0, spinX: 0, spinY: 0 };
    const spheres = scene.spheres.map((sphere) => ({ ...sphere, ...smooth }));
    expect(await reload()).toEqual({ ...scene, version: 3, table, spheres, totals: NO_TOTALS });
    expect(await user.page.evaluate(() => localStorage.length)).toBe(0);
  });

  test.each([
    ['full', 'IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }'],
    [
      'blocked',
      'for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get() { throw new DOMException(""); } })',
    ],
  ])('says that storage is %s, under no other message, and carries on', async (_, script) => {
    await user.page.addInitScript(script);
    await reload('preset=gas&count=5');
    await user.type('Count', '9');
    const warning = user.page.getByText(/not being kept.*full or blocked/);
    await warning.waitFor();
    await user.type('Count', '-1');
    await user.page.getByText(/^Count must be/).waitFor();
    expect(await warning.isVisible()).toBe(true);
    await user.page.keyboard.press('Escape');
    expect(await warning.isVisible()).toBe(true);
    expect((await user.snapshot()).spheres).toHaveLength(9);
  });
});

test('the page’s own scene file opens unless there is a link, and a phone can share it', async () => {
  await start({
    viewport: { width: 390, height: 844 },
    prepare: async (page) => {
      await page.route('**/scene.json', (route) => route.fulfill({ json: { name: 'Served' } }));
      await page.addInitScript(() =>
        document.addEventListener('readystatechange', () =>
          document.head.insertAdjacentHTML('beforeend', '<meta name="carom-scene" content="scene.json">'),
        ),
      );
    },
  });
  expect(await name()).toBe('Served');
  expect((await reload('top')).name).toBe('Served');
  expect((await reload('preset=twoSpheres')).name).toBe('Two spheres');
  await user.button('Controls').click();
  expect(await share()).toMatch(/#preset=twoSpheres$/);
  const { x, width } = await user.page.getByRole('textbox', { name: 'Link to this scene' }).boundingBox();
  expect([x > 0, x + width < 390]).toEqual([true, true]);
  await finish();
});
