import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { addPart, removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { MOST_DRAFTED_SPHERES } from '../../src/document/drafts/draft.ts';
import { presets } from '../../src/presets/index.ts';
import { blockStorage, refuse, Tab } from './tab.ts';

const VERSION_1 = readFileSync(
  new URL('../browser/fixtures/version-1-autosave.json', import.meta.url),
  'utf8',
);
const row = (name) => ({ name, spheres: [-4, 0, 4].map((x) => ({ x, y: 0, vy: 1 })) });
const message = (tab) => tab.state.current.message?.text;

/** A tab whose scene has been edited, and saved. */
async function withWork(name = 'Mine', tab?) {
  tab ??= await Tab.open();
  await tab.scenes.open({ scene: row(name) });
  await tab.set(0, { mass: 2 });
  await tab.saved();
  return tab;
}

/** The masses in each of My scenes, the newest first. */
async function keptMasses() {
  const tab = await Tab.open();
  const masses = [];
  for (const summary of await tab.myScenes.list()) {
    await tab.myScenes.open(summary);
    masses.push(await tab.masses());
  }
  tab.end();
  return masses;
}

function fillStorage() {
  return vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError');
  });
}

describe('two tabs', () => {
  test.each([10, 0])(
    'edit in A, edit further in B and close it, play %d steps in A and reload: both are kept',
    async (steps) => {
      let a = await withWork();
      const b = await Tab.open();
      const saving = vi.spyOn(a.database, 'change');
      await b.set(1, { mass: 3 });
      b.close();
      await vi.waitFor(() => expect(saving).toHaveBeenCalled());
      if (steps > 0) await a.play(steps);
      a = await a.reload();
      expect(await a.masses()).toEqual([2, 1, 1]);
      expect((await keptMasses()).sort()).toEqual([
        [2, 1, 1],
        [2, 3, 1],
      ]);
    },
  );

  test('that edit one scene by turns each keep, and reload, their own', async () => {
    const tabs = [await withWork(), await Tab.open()];
    for (const mass of [3, 4])
      await Promise.all(tabs.map((tab, at) => tab.set(at + 1, { mass }).then(() => tab.saved())));
    expect(await (await tabs[0].reload()).masses()).toEqual([2, 4, 1]);
    expect(await (await tabs[1].reload()).masses()).toEqual([2, 1, 4]);
    expect(await keptMasses()).toHaveLength(2);
  });

  test('make no copy while one only looks', async () => {
    const a = await withWork();
    (await Tab.open()).close();
    await a.set(1, { mass: 3 });
    await a.saved();
    expect(await keptMasses()).toEqual([[2, 3, 1]]);
  });

  describe('that only play one scene', () => {
    async function playInBoth() {
      const tabs = [await withWork(), await Tab.open()];
      for (const [at, tab] of tabs.entries()) await tab.play(30 * (at + 1)).then(() => tab.saved());
      return tabs;
    }

    test('list it once, and each reload their own moment', async () => {
      for (const [at, tab] of (await playInBoth()).entries()) {
        expect((await tab.myScenes.list()).map((summary) => tab.myScenes.isOnTable(summary))).toEqual([true]);
        expect(await tab.myScenes.findOtherWork()).toBeUndefined();
        expect((await (await tab.reload()).scenes.snapshot()).time).toBeCloseTo((at + 1) / 2);
      }
    });

    test.each([
      ['an edit', (tab) => tab.set(1, { mass: 3 }), ['Mine', 'Mine']],
      ['an undo', (tab) => tab.scenes.restore('undo'), ['Mine', 'Mine']],
      ['renaming', (tab, summary) => tab.myScenes.rename(summary, 'Better'), ['Better']],
      ['deleting', (tab, summary) => tab.myScenes.remove(summary), []],
    ])('list what there is after %s in one', async (_, act, names) => {
      const [a] = await playInBoth();
      await act(a, (await a.myScenes.list())[0]);
      expect(await a.names()).toEqual(names);
    });
  });

  test('one that was closed earlier does not get ahead of later work', async () => {
    const b = await Tab.open();
    const a = await withWork('Earlier');
    a.camera = { x: 1, y: 2, orbit: 0, tilt: 0, zoom: 3 };
    a.close();
    (await withWork('Later', b)).close();
    expect((await Tab.open()).state.current.scene.name).toBe('Later');
  });

  test('a name given in one is not overwritten by the other', async () => {
    const a = await withWork();
    const b = await Tab.open();
    await b.scenes.openDefault();
    await b.myScenes.rename((await b.myScenes.list())[0], 'Better');
    await a.set(1, { mass: 3 });
    expect(await a.names()).toEqual(['Mine', 'Better']);
  });
});

describe('My scenes', () => {
  test('is offered from the first edit on, and at once on a later visit', async () => {
    const tab = await Tab.open();
    await tab.scenes.openPreset('twoSpheres');
    await tab.saved();
    expect(tab.state.current.hasOwnScenes).toBe(false);
    await tab.set(0, { mass: 2 });
    await tab.saved();
    expect(tab.state.current.hasOwnScenes).toBe(true);
    const { state } = await tab.reload();
    await expect.poll(() => state.current.hasOwnScenes).toBe(true);
  });

  test('holds a built scene after changes to any number of presets, and none that was only looked at', async () => {
    const tab = await withWork();
    await tab.scenes.openPreset('pi');
    await tab.play(5);
    await tab.scenes.reset();
    await tab.scenes.openPreset('gas', { count: 5 });
    await tab.scenes.setOption({ option: 'count', value: 6 }, 'Count');
    await tab.scenes.openPreset('twoSpheres');
    await tab.scenes.adjust({ type: 'setAllModes', mode: 'magnetic' });
    await tab.scenes.openPreset('newtonsCradle');
    await expect(tab.set(0, { mass: -1 })).rejects.toThrow('mass');
    expect(await (await tab.reload()).names()).toEqual(['Two spheres', 'Gas', 'Mine']);
    expect(navigator.storage.persist).toHaveBeenCalled();
  });

  test('keeps the hand-built scene that a new count replaces, and asks first', async () => {
    const tab = await Tab.open();
    await tab.scenes.openPreset('gas', { count: 2 });
    await tab.set(1, { mass: 5 });
    await tab.scenes.setOption({ option: 'count', value: 3 }, 'Count');
    expect(message(tab)).toMatch(/^Setting Count to 3 .* without what you did/);
    expect(tab.state.current.message.calm).toBe(true);
    expect(await tab.masses()).toEqual([1, 5]);
    await tab.state.current.message.action.press();
    await tab.saved();
    expect(await keptMasses()).toEqual([
      [1, 1, 1],
      [1, 5],
    ]);
  });

  test('renames the scene on the table, and one that undo brings back', async () => {
    const tab = await withWork('Second', await withWork('First'));
    for (const summary of await tab.myScenes.list()) await tab.myScenes.rename(summary, `<${summary.name}>`);
    expect((await tab.scenes.snapshot()).name).toBe('<Second>');
    for (let step = 0; step < 2; step++) await tab.scenes.restore('undo');
    await tab.play(3);
    expect((await tab.scenes.snapshot()).name).toBe('<First>');
    expect(await (await tab.reload()).names()).toEqual(['<First>', '<Second>']);
  });

  test('a deleted scene stays deleted while it plays, and returns by undoing that or by an edit', async () => {
    const tab = await withWork();
    const remove = async () => tab.myScenes.remove((await tab.myScenes.list())[0]);
    const putBack = await remove();
    await tab.play(3);
    expect(await tab.names()).toEqual([]);
    expect(await tab.database.list()).toEqual([]);
    await putBack();
    expect(await tab.names()).toEqual(['Mine']);
    await remove();
    await tab.set(1, { mass: 3 });
    await tab.saved();
    expect(await keptMasses()).toEqual([[2, 3, 1]]);
  });

  test('scenes that were only opened do not pile up', async () => {
    let tab = await withWork();
    for (let file = 0; file < 20; file++) await tab.openFile(`file ${file}`, 'x,y\n0,0\n');
    await tab.saved();
    tab = await tab.reload();
    expect(tab.state.current.scene.name).toBe('file 19');
    expect([await tab.names(), (await tab.database.list()).length]).toEqual([['Mine'], 13]);
  });
});

test('an edit in the past says so when it drops later building, and only then', async () => {
  const tab = await withWork();
  const editAt = async (seconds) => {
    await tab.simulation.call({ type: 'seek', seconds, relative: false });
    await tab.scenes.adjust({ type: 'configure', changes: { gravity: { y: -1 } } });
  };
  await tab.play(30);
  await tab.set(1, { mass: 3 });
  await tab.play(30);
  await editAt(0.75);
  expect(message(tab)).toBeUndefined();
  await editAt(0.25);
  expect(message(tab)).toMatch(/without what you built later/);
  await tab.state.current.message.action.press();
  await tab.scenes.reset();
  expect(await tab.masses()).toEqual([2, 3, 1]);
});

test.each([
  ['an edit', (tab) => tab.set(0, { mass: 2 })],
  ['a change of scene', (tab) => tab.scenes.openPreset('pi')],
])('a link that was refused leaves the address at %s, and is not refused again', async (_, act) => {
  location.hash = '#preset=nonesuch';
  const tab = await Tab.open();
  await tab.play(3);
  expect([message(tab), location.hash]).toEqual([expect.stringMatching(/^Could not/), '#preset=nonesuch']);
  await act(tab);
  await tab.saved();
  expect(location.hash).toBe('');
  expect(message(await tab.reload()) ?? '').not.toMatch(/^Could not/);
});

test('Restore original says what it did, and offers the work back', async () => {
  const tab = await withWork();
  await tab.scenes.restoreOriginal();
  expect([await tab.masses(), message(tab)]).toEqual([[1, 1, 1], 'This is the scene as it first was.']);
  await tab.state.current.message.action.press();
  expect(await tab.masses()).toEqual([2, 1, 1]);
});

test('a camera that only rounds its place is not saved again', async () => {
  const tab = await withWork();
  tab.camera = { x: 1, y: 2, orbit: 0, tilt: 30, zoom: 3 };
  await tab.saved();
  const saves = await tab.database.list();
  tab.camera = { ...tab.camera, tilt: 30 + 1e-13 };
  await tab.saved();
  expect(await tab.database.list()).toEqual(saves);
});

describe('a reload', () => {
  test('keeps a preset whose camera has just moved, but gives one that was only looked at up for the work', async () => {
    let tab = await withWork();
    await tab.scenes.openPreset('pi');
    tab = await tab.reload();
    expect(tab.state.current.scene.name).toBe('Mine');
    await tab.scenes.openPreset('pi');
    const camera = { x: 1, y: 2, orbit: 0, tilt: 0, zoom: 3 };
    tab.camera = camera;
    tab = await tab.reload();
    await tab.scenes.reset();
    expect([tab.state.current.scene.name, tab.camera, await tab.names()]).toEqual([
      'Pi by collisions',
      camera,
      ['Mine'],
    ]);
  });

  test('keeps a file’s name, its start for Reset and its original', async () => {
    let tab = await Tab.open();
    await tab.openFile('My run', 'x,y,vx\n-3,0,2\n');
    await tab.play(30);
    await tab.saved();
    tab = await tab.reload();
    await tab.set(0, { mass: 4 });
    tab = await tab.reload();
    expect(await tab.scenes.snapshot()).toMatchObject({
      name: 'My run',
      spheres: [{ x: expect.closeTo(-2, 9), mass: 4 }],
    });
    expect(message(tab)).toBe('Your work is back as you left it.');
    await tab.scenes.reset();
    expect(await tab.scenes.snapshot()).toMatchObject({ time: 0, spheres: [{ x: -3, mass: 4 }] });
    await tab.scenes.open({ original: true });
    expect(await tab.scenes.snapshot()).toMatchObject({ name: 'My run', spheres: [{ x: -3, mass: 1 }] });
  });

  test('makes the edits that storage never saw, to the spheres that they were meant for', async () => {
    let tab = await withWork();
    await tab.scenes.edit([removePart('spheres', 0)]);
    await tab.saved();
    vi.spyOn(tab.database, 'change').mockReturnValue(new Promise(() => undefined));
    const [id] = await tab.scenes.edit([addPart('spheres', { x: 0, y: 3 })]);
    await tab.scenes.edit([setPart('spheres', id, { mass: 6 })]);
    tab.worker.isDeaf = true;
    tab.simulation.notify({ type: 'gesture', gesture: { type: 'move', id: 2, to: { x: 50, y: 1 } } });
    tab.state.update({ paused: false });
    tab.simulation.notify({ type: 'gesture', gesture: { type: 'letGo', id: 1, velocity: { x: 8, y: 0 } } });
    tab = await tab.reload();
    expect((await tab.scenes.snapshot()).spheres).toMatchObject([
      { vx: 8 },
      { x: 9.5, y: 1 },
      { y: 3, mass: 6 },
    ]);
    expect(Object.keys(localStorage)).toEqual([]);
    await tab.scenes.reset();
    expect((await tab.scenes.snapshot()).spheres).toMatchObject([{ vx: 0 }, { x: 9.5 }, { mass: 6 }]);
    expect(await tab.names()).toEqual(['Mine']);
  });

  test('keeps the very first edit of a preset, and makes no edit twice', async () => {
    let tab = await Tab.open();
    await tab.scenes.openPreset('gas', { count: 2 });
    tab.worker.isDeaf = true;
    tab.scenes.edit([addPart('spheres', { x: 0, y: 0, mass: 3 })]).catch(() => undefined);
    tab = await (await tab.reload()).reload();
    expect(await tab.masses()).toEqual([1, 1, 3]);

    // This save is committed, but the page does not live to hear of it.
    const { change } = tab.database;
    const committed = new Promise((resolve) => {
      tab.database.change = (...what) => new Promise(() => resolve(change.apply(tab.database, what)));
    });
    await tab.scenes.edit([addPart('spheres', { x: 2, y: 2, mass: 4 })]);
    await committed;
    expect(await (await tab.reload()).masses()).toEqual([1, 1, 3, 4]);
  });

  test.each([
    ['an edit', (tab) => tab.scenes.edit([setPart('spheres', 0, { mass: 3 })])],
    ['Start from here', (tab) => tab.scenes.startFromHere()],
    ['a move of the camera', async (tab) => (tab.camera = { x: 1, y: 2, orbit: 0, tilt: 0, zoom: 3 })],
    ['a reset and an edit', (tab) => Promise.all([tab.scenes.reset(), tab.set(0, { mass: 3 })])],
  ])('straight after %s in a preset that has run comes back to that moment', async (_, act) => {
    const outcomes = [];
    for (const isCutShort of [false, true]) {
      let tab = await Tab.open();
      await tab.scenes.openPreset('gas', { count: 20 });
      await tab.play(90);
      tab.worker.isDeaf = isCutShort;
      const acting = act(tab).catch(() => undefined);
      if (isCutShort) tab = await tab.reload();
      else await acting;
      outcomes.push(await tab.scenes.snapshot());
      tab.end();
    }
    expect(outcomes[1]).toEqual(outcomes[0]);
  });

  test('keeps the projection on screen, though a tiny sphere would open from the top', async () => {
    const tab = await withWork();
    await tab.scenes.edit([addPart('spheres', { x: 0, y: 3, radius: 0.01 })]);
    expect((await tab.reload()).state.current.projection).toBe('perspective');
  });

  test('brings back an edit to one sphere of 100,000', async () => {
    let tab = await Tab.open();
    await tab.scenes.openPreset('gas', { count: 100_000 });
    await tab.set(54_321, { mass: 7 });
    await tab.saved();
    tab = await tab.reload();
    const masses = await tab.masses();
    expect([masses.length, masses.indexOf(7), tab.state.current.warning]).toEqual([100_000, 54_321, null]);
  });
});

test('the browser is asked to keep the scenes once, when My scenes is first opened with work in it', async () => {
  const { persist } = navigator.storage;
  let tab = await Tab.open();
  await tab.names();
  tab = await (await withWork('Mine', tab)).reload();
  await withWork('More', tab);
  await tab.myScenes.listForGallery();
  expect(persist).not.toHaveBeenCalled();
  await Promise.all([tab.names(), (await Tab.open()).names()]);
  await (await tab.reload()).names();
  expect(persist).toHaveBeenCalledTimes(1);
});

describe('work that is not kept', () => {
  test('is warned of, and the app runs, where every kind of storage throws', async () => {
    blockStorage();
    const tab = await Tab.open();
    expect(tab.state.current.scene.name).toBe('Three modes');
    tab.history.replaceState = refuse;
    await withWork('Mine', tab);
    expect(tab.state.current.warning).toMatch(/not being kept.*blocked/);
    expect(await tab.masses()).toEqual([2, 1, 1]);
    expect((await tab.reload()).state.current.scene.name).toBe('Three modes');
  });

  test('is warned of while storage is full, whatever else the page says, and is kept once there is room', async () => {
    const tab = await withWork();
    const full = fillStorage();
    await tab.set(1, { mass: 3 });
    await tab.saved();
    await tab.scenes.openDefault();
    await tab.scenes.reset();
    expect(tab.state.current.warning).toMatch(/not being kept.*full or blocked/);
    full.mockRestore();
    await expect.poll(() => tab.state.current.warning, { timeout: 10_000 }).toBeNull();
    expect(await keptMasses()).toEqual([[2, 3, 1]]);
  });

  test('is never said to be back as it was left', async () => {
    let tab = await withWork();
    fillStorage();
    await tab.set(1, { mass: 3 });
    await tab.saved();
    tab = await tab.reload();
    expect([await tab.masses(), message(tab)]).toEqual([[2, 1, 1], 'Your work is back as it was last kept.']);
  });

  test('past the limit, a preset’s options are kept, and an edit to a sphere is warned of', async () => {
    let tab = await Tab.open();
    await tab.scenes.openPreset('gas', { count: 2 });
    await tab.scenes.setOption({ option: 'count', value: MOST_DRAFTED_SPHERES + 1 }, 'Count');
    await tab.saved();
    expect(tab.state.current.warning).toBeNull();
    await tab.set(0, { mass: 7 });
    await tab.saved();
    expect(tab.state.current.warning).toMatch(/not being kept.*110,000 spheres/);
    tab = await tab.reload();
    expect([tab.state.current.status.count, message(tab)]).toEqual([
      MOST_DRAFTED_SPHERES + 1,
      'Your work is back as it was last kept.',
    ]);
  });
});

describe('version 1 autosaves', () => {
  const earlier = JSON.stringify({
    version: 1,
    id: 'earlier',
    paused: false,
    setup: { preset: 'gas', options: { count: 3 }, adjustments: { mode: 'magnetic' }, tuned: true },
    commands: [{ type: 'set', id: 2, changes: { mass: 9 } }],
  });
  const plant = () =>
    Object.assign(localStorage, { 'carom.autosave': VERSION_1, 'carom.autosave.earlier': earlier });
  const { version, ...latest } = JSON.parse(VERSION_1).scene;

  test('both move over whole, once, and leave localStorage', async () => {
    plant();
    const tab = await (await Tab.open()).reload();
    expect(await tab.scenes.snapshot()).toMatchObject(latest);
    expect(await tab.names()).toEqual(['Kept from version 1', 'Gas']);
    expect(Object.keys(localStorage)).toEqual([]);
    await tab.state.current.otherWork.open();
    const gas = presets.gas({ count: 3 });
    expect(await tab.scenes.snapshot()).toMatchObject({
      view: gas.view,
      spheres: gas.spheres.map((sphere, at) => ({ ...sphere, mode: 'magnetic', mass: at === 2 ? 9 : 1 })),
    });
  });

  test('stay in localStorage, and still open, until the move has succeeded', async () => {
    plant();
    const full = fillStorage();
    const tab = await Tab.open();
    expect(await tab.scenes.snapshot()).toMatchObject(latest);
    expect({ ...localStorage }).toEqual({ 'carom.autosave': VERSION_1, 'carom.autosave.earlier': earlier });
    full.mockRestore();
    expect(await (await tab.reload()).names()).toEqual(['Kept from version 1', 'Gas']);
  });

  test.each([
    ['cut short', VERSION_1.slice(0, 99), undefined],
    [
      'a bad scene',
      VERSION_1.replace('"mass": 3', '"mass": -3'),
      expect.stringMatching(/^Could not open “Kept.*mass/),
    ],
  ])('the app starts afresh on one that is %s', async (_, text, said) => {
    localStorage.setItem('carom.autosave', text);
    const tab = await Tab.open();
    expect([tab.state.current.scene.name, message(tab)]).toEqual(['Three modes', said]);
  });
});
