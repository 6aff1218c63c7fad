import { describe, expect, test, vi } from 'vitest';
import { SceneDatabase } from '../../src/app/storage/database.ts';
import { keepPreferences } from '../../src/app/storage/preferences.ts';
import { presets } from '../../src/presets/index.ts';
import { projectFile } from '../formats/helpers.ts';
import { Tab } from './tab.ts';

// What version 2 wrote always opens, so these fixtures never change. Each JSON one is all that a browser held when
// its tab closed: the address's fragment, `history.state`, localStorage and the records in IndexedDB.

const fixture = (name) => projectFile(`tests/ui/fixtures/version-2-${name}`).toString();
const near = (value) => expect.closeTo(value, 9);

/** Puts back what JSON cannot hold: typed arrays, and the gaps in a column. */
function revive(_, value) {
  if (Array.isArray(value)) return value.map((item) => (item?.undefined ? undefined : item));
  const type = [Float64Array, Int32Array, Uint8Array].find((candidate) => value?.[candidate.name]);
  return type ? new type(value[type.name]) : value;
}

const browserOf = (name) => JSON.parse(fixture(`${name}.json`), revive);

async function reload(name) {
  const browser = browserOf(name);
  for (const kept of browser.shelf) await new SceneDatabase().change([], kept);
  for (const [key, value] of Object.entries(browser.localStorage))
    localStorage.setItem(key, JSON.stringify(value));
  location.hash = browser.hash;
  return Tab.open(browser.history);
}

describe('every kind of edit', () => {
  // biome-ignore format: by subject
  const COMMANDS = [
    'add', 'remove', 'set', 'place', 'setAllModes', 'setAllRestitutions', 'configure', 'heat',
    'throw', 'shoot', 'steer', 'grab', 'drag', 'release', 'applyImpulse', 'setVelocities', 'burst',
    'addMany', 'setMany', 'removeMany', 'moveMany', 'makeRoom', 'stick',
    'addWall', 'setWall', 'removeWall', 'swingGate', 'grabWall', 'dragWall', 'releaseWall', 'slideWall',
    'addZone', 'setZone', 'removeZone',
  ];
  const EDITS = ['edit', 'rebuild', 'retitle', 'reset', 'startFromHere', 'gesture'];
  const kindsOf = (edits) =>
    new Set(edits.flatMap(({ type, commands = [] }) => [type, ...commands.map((command) => command.type)]));

  test('is in the journal, and in the draft that took it in', () => {
    const [{ notes }] = Object.values(browserOf('journal').localStorage);
    expect(kindsOf(notes.map(({ edit }) => edit))).toEqual(new Set([...COMMANDS, ...EDITS]));
    const [{ draft }] = browserOf('late-edits').shelf;
    expect(kindsOf(draft.lateEdits)).toEqual(new Set([...COMMANDS, ...EDITS, 'play']));
  });

  // Each thing is labelled with what was done to it. The spheres began 2 m apart on the line y = 0.
  const sphere = (label, x, fields) => ({
    ...{ label, x: near(x), y: 0, vx: 0, vy: 0, mass: 1, mode: 'inelastic', restitution: 0.75 },
    ...fields,
  });
  // These gave a restitution and no mode, which in version 2 is elastic.
  const bouncy = [
    { label: 'add', x: -10, mode: 'elastic', restitution: 0.2 },
    { label: 'addMany', x: -8, mode: 'elastic', restitution: 0.3 },
  ];
  const zones = [
    { label: 'setZone', radius: 2 },
    { label: 'addZone', sphere: { mode: 'elastic', restitution: 0.4 } },
  ];

  test.each(['journal', 'late-edits'])('is made from the %s', async (name) => {
    const tab = await reload(name);
    const scene = await tab.scenes.snapshot();
    expect(scene).toMatchObject({
      name: 'Every command',
      description: 'One sphere for each.',
      time: near(0.5),
      table: { width: 40, height: 30, restitution: 0.9 },
      spheres: [
        sphere('set', -16, { mass: 3, radius: 0.25 }),
        sphere('place', -14, { y: 2 }),
        sphere('setMany', -12, { color: '#112233' }),
        sphere('moveMany', -8, { y: 3 }),
        sphere('makeRoom', -6, { y: near(-5.5) }),
        sphere('stuck', -4, { mode: 'magnetic', cluster: expect.any(Number) }),
        sphere('stuck too', -3, { mode: 'magnetic', cluster: scene.spheres[5].cluster }),
        sphere('steer', 0.25, { vy: -3 }),
        sphere('throw', 2, { vy: 5 }),
        sphere('shoot', 4, { vy: 6 }),
        sphere('hand', 6, { vy: 7 }),
        sphere('applyImpulse', 8, { vy: 8 }),
        // It was given 1 m/s, and then four times the energy.
        sphere('setVelocities', 10, { vy: 2 }),
        sphere('burst', 12, { mode: 'magnetic', vx: near(-2) }),
        sphere('burst too', 13, { mode: 'magnetic', vx: near(2) }),
        sphere('carried', 16, { y: 4 }),
        sphere('flicked', 18, { vy: 9 }),
        ...bouncy,
      ],
      walls: [
        { label: 'addWall', x1: -7, y1: -6, x2: -5, y2: -6 },
        { label: 'setWall', thickness: 0.5 },
        { label: 'swingGate', open: true, role: 'gate' },
        { label: 'slideWall', x1: 1, x2: 1, fixed: false },
        { label: 'hand', x1: 5, x2: 5, fixed: false },
        { label: 'carried', x1: 12, x2: 12, fixed: false },
      ],
      zones,
    });
    expect(scene.table.combineRestitution).toBeFalsy();
    expect([await tab.names(), Object.keys(localStorage)]).toEqual([['Every command'], []]);

    await tab.scenes.reset();
    const start = await tab.scenes.snapshot();
    expect(start).toMatchObject({ time: 0, zones });
    expect(start.spheres.slice(-2)).toMatchObject(bouncy);
    expect(start.spheres.find(({ label }) => label === 'throw').vy).toBe(0);
  });
});

test.each(['recipe-journal', 'recipe'])(
  'a New table from the %s has the rails and the sphere that it had',
  async (name) => {
    const first = await reload(name);
    await first.saved();
    const tab = await first.reload();
    expect(tab.camera).toEqual({ x: 1, y: 2, orbit: 0, tilt: 0, zoom: 3 });
    await tab.scenes.reset();
    const scene = await tab.scenes.snapshot();
    expect(scene).toMatchObject({
      name: 'New table',
      table: { width: 12, height: 12 },
      spheres: [{ x: 1, y: 2, mode: 'elastic', restitution: 0.2 }],
    });
    expect(scene.table.combineRestitution).toBeFalsy();
  },
);

test('a journal that ends in an undo keeps the edits that were not undone', async () => {
  const { name, spheres } = await (await reload('undo-journal')).scenes.snapshot();
  expect([name, spheres.length, spheres[0].color]).toEqual(['Undone', 1, '#112233']);
});

describe('a laboratory, 0.3 s into a run in which A has hit B and a pocket has taken a sphere,', () => {
  test('has its moment, its view and its reader’s preferences', async () => {
    const tab = await reload('laboratory');
    expect(tab.state.current.message.text).toBe('Your work is back as you left it.');
    expect(await tab.scenes.snapshot()).toMatchObject({
      name: 'Laboratory',
      time: near(0.3),
      totals: { collisions: 1, pocketEnergy: 2 },
      zones: [{ kind: 'pocket', count: 1 }],
      spheres: [{ label: 'A', x: near(-0.4), vx: 0 }, { label: 'B', x: near(0.9), vx: 2 }, { y: -3 }],
      view: {
        momentumChart: true,
        trails: true,
        playbackSpeed: 0.5,
        camera: { x: 1, y: 2, orbit: 10, tilt: 20, zoom: 3 },
      },
    });
    keepPreferences(tab, tab.scenes.viewing);
    expect(tab.state.current).toMatchObject({ theme: 'light', knowsGallery: true });
  });

  test('has its measurements and its kept run', async () => {
    const tab = await reload('laboratory');
    expect(tab.simulation.measurements.rows()).toMatchObject(
      [4, 4, 2, 2].map((energy, at) => ({
        time: near(at / 10),
        kineticEnergy: energy,
        pocketEnergy: 4 - energy,
        counts: { values: [at < 2 ? 0 : 1] },
      })),
    );
    const { keptRuns } = browserOf('laboratory').shelf[0].draft.cover;
    expect(keptRuns).toMatchObject([{ name: 'Equal masses', after: { kineticEnergy: 2 } }]);
    expect(tab.state.current.scene.keptRuns).toMatchObject(keptRuns);
  });

  test('has its start, the modes that Mixed brings back, and its original', async () => {
    const tab = await reload('laboratory');
    const modes = async () => (await tab.scenes.snapshot()).spheres.map(({ mode }) => mode);
    const own = ['elastic', 'elastic', 'inelastic', 'magnetic'];
    await tab.scenes.reset();
    expect(await modes()).toEqual(own.map(() => 'elastic'));
    await tab.scenes.adjust({ type: 'setAllModes', mode: 'mixed' });
    expect(await modes()).toEqual(own);
    await tab.scenes.adjust({ type: 'setAllModes', mode: 'magnetic' });
    await tab.scenes.restoreOriginal();
    expect(await modes()).toEqual(own);
  });
});

test('a game of pool has its score, and the cue ball comes back from its scratch', async () => {
  const tab = await reload('pool');
  const score = () => tab.state.current.status.score;
  expect(score()).toMatchObject({ shots: 2, pocketed: [8], remaining: [3], scratched: true });
  await tab.play(60);
  expect(score()).toMatchObject({ shots: 2, scratched: false });
  expect((await tab.scenes.snapshot()).spheres.at(-1)).toMatchObject({ mass: 0.17, restitution: 0.96 });
});

test('Back returns to a preset that was only looked at', async () => {
  const tab = await Tab.open();
  tab.history.state = browserOf('looked-at').history;
  await tab.address.arrive();
  expect([tab.state.current.scene.name, tab.state.current.status.count]).toEqual(['Gas', 3]);
});

describe('a lesson', () => {
  const access = { controls: ['caption', 'toolbar', 'measurements'], input: 'throw' };
  const [packedLink, presetLink] = fixture('class-links.txt').split('\n');
  const spheres = [
    { x: -2, y: 0, vx: 1, mode: 'elastic', restitution: 0.25, label: '=A, "light"' },
    { x: 2, y: 0, mass: 7, mode: 'inelastic', restitution: 0.75, color: '#112233' },
    { x: 0, y: 3, radius: 0.25, mode: 'elastic', fixed: true },
    { x: 0, y: -3, mode: 'magnetic', cluster: 0 },
    { x: 1, y: -3, mode: 'magnetic', cluster: 0 },
  ];
  const lesson = { name: 'Lesson', description: 'Which is heavier?', view: access, spheres };

  test.each([
    ['packed', packedLink, lesson],
    ['named', presetLink, { name: 'Two spheres', view: access, spheres: presets.twoSpheres().spheres }],
  ])('opens from its %s link', async (_, link, scene) => {
    location.hash = link;
    const tab = await Tab.open();
    expect(await tab.scenes.snapshot()).toMatchObject(scene);
    expect(tab.state.current.scene.ownView.paused).toBe(true);
  });

  test('opens from the block that a web page carries', async () => {
    const [, sceneId, textContent] = fixture('page-scene.txt').match(/id="(.*?)">(.*)</);
    const blocks = { 'carom-packed-kit': {}, [sceneId]: { textContent } };
    vi.spyOn(document, 'getElementById').mockImplementation((id) => blocks[id] ?? null);
    expect(await (await Tab.open()).scenes.snapshot()).toMatchObject(lesson);
  });

  test('has its spheres in an exported CSV', async () => {
    const tab = await Tab.open();
    await tab.openFile('Lesson', fixture('spheres.csv'));
    expect((await tab.scenes.snapshot()).spheres).toMatchObject(spheres);
  });

  test('has its spheres on the clipboard', async () => {
    const tab = await Tab.open();
    await tab.scenes.openPreset('empty');
    await tab.scenes.edit([
      await tab.simulation.call({ type: 'planCopies', source: fixture('clipboard.txt') }),
    ]);
    expect((await tab.scenes.snapshot()).spheres).toMatchObject(
      spheres.map(({ cluster, ...sphere }) => sphere),
    );
  });

  test('keeps a pupil’s throw and limits', async () => {
    const tab = await reload('pupil');
    expect(tab.state.current.access).toEqual(access);
    expect((await tab.scenes.snapshot()).spheres[0].vx).toBe(9);
    await tab.state.current.message.action.press();
    expect(await tab.scenes.snapshot()).toMatchObject({
      view: access,
      spheres: presets.twoSpheres().spheres,
    });
  });
});
