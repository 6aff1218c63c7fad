import { describe, expect, test } from 'vitest';
import { makeLink } from '../../src/app/sharing/links.ts';
import { addPart, removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { tryValue } from '../../src/editor/fields/complaints.ts';
import { keep } from '../../src/editor/scenes/scene-control.ts';
import { momentCaveat } from '../../src/editor/scenes/scene-files.ts';
import { parseScene, stringifyScene } from '../../src/formats/index.ts';
import { decodeLink, encodeLink } from '../../src/formats/link.ts';
import { presets } from '../../src/presets/index.ts';
import { accessOf } from '../../src/scene/access.ts';
import { mayPress } from './keys.ts';
import { blockStorage, Tab } from './tab.ts';

async function tabWith(preset, options = {}) {
  const tab = await Tab.open();
  await tab.scenes.openPreset(preset, options);
  return tab;
}

const caption = async (tab: Tab) => (await tab.scenes.snapshot()).description;
const modes = async (tab: Tab) => (await tab.scenes.snapshot()).spheres.map(({ mode }) => mode);
const setMode = (tab: Tab, mode) => tab.scenes.adjust({ type: 'setAllModes', mode });
const configure = (tab: Tab, changes) => tab.scenes.adjust({ type: 'configure', changes });
const ADD = [addPart('spheres', { x: 5, y: 3 })];

test('a table of one’s own that is saved or shared in mid-run says that it opens there', async () => {
  const tab = await tabWith('twoSpheres');
  await tab.scenes.edit(ADD);
  expect(momentCaveat(tab.state.current)).toBe('');
  await tab.simulation.call({ type: 'step' });
  expect(momentCaveat(tab.state.current)).toMatch(/opens at this moment, 0.01667 s/);
  await tab.scenes.reset();
  expect(momentCaveat(tab.state.current)).toBe('');
});

describe('name and caption', () => {
  test('are one step of undo, and outlast building, Reset and a reload', async () => {
    const tab = await tabWith('twoSpheres');
    const words = { name: '<b>Lesson</b>', description: 'Which is heavier?' };
    await tab.scenes.retitle(words);
    await tab.scenes.restore('undo');
    expect(tab.state.current.scene).toMatchObject({
      name: 'Two spheres',
      description: presets.twoSpheres().description,
    });
    await tab.scenes.restore('redo');
    await tab.scenes.edit(ADD);
    await tab.scenes.reset();
    expect(await (await tab.reload()).scenes.snapshot()).toMatchObject(words);
  });

  test('a preset’s stays through a throw and what it invites, and goes with building', async () => {
    const tab = await tabWith('twoSpheres');
    const { description } = presets.twoSpheres();
    await tab.scenes.edit([{ type: 'throw', id: 0, changes: { vx: 9 } }]);
    await tab.set(1, { mass: 7 });
    await tab.set(0, { vx: 2, vy: 1 });
    await setMode(tab, 'inelastic');
    await configure(tab, { gravity: { y: -1 } });
    expect(await caption(tab)).toBeUndefined();
    await configure(tab, { gravity: { y: 0 } });
    expect(await caption(tab)).toBe(description);
    await tab.scenes.edit(ADD);
    expect(await caption(tab)).toBeUndefined();
    await tab.scenes.restore('undo');
    expect(await caption(tab)).toBe(description);
    await tab.scenes.edit(ADD);
    await tab.saved();
    expect(await caption(await tab.reload())).toBeUndefined();
  });

  test('a preset’s goes from a file too, and with an option that it counts on', async () => {
    const tab = await tabWith('twoGases', { count: 10, maxMass: 9 });
    expect(await caption(tab)).toBeUndefined();
    await tab.openFile('Saved', stringifyScene(presets.twoSpheres()));
    expect(await caption(tab)).toMatch(/^A light sphere/);
    await tab.scenes.edit(ADD);
    expect(await caption(tab)).toBeUndefined();
  });
});

describe('what a reader gets', () => {
  const access = { controls: ['caption', 'measurements'], input: 'throw' };
  const open = (version, view) => parseScene(JSON.stringify({ version, view }));

  test.each([
    ['controls', ['caption', 'knobs'], 'view.controls.1 must be one of'],
    ['controls', true, 'view.controls must be a list'],
    ['input', 'mouse', 'view.input must be one of'],
    ['tool', { size: 3 }, 'view.tool must be one of'],
  ])('%s of %j is refused, but kept and ignored from version 1', async (name, value, reason) => {
    expect(() => open(2, { [name]: value })).toThrow(reason);
    const tab = await Tab.open();
    await tab.scenes.open({ scene: open(1, { [name]: value }) });
    expect(tab.state.current).toMatchObject({ tool: 'hand' });
    expect(tab.state.current.access).toEqual({});
    expect(parseScene(stringifyScene(await tab.scenes.snapshot())).view[name]).toEqual(value);
  });

  test('a preset’s link carries the limits by name', async () => {
    for (const limits of [access, { controls: [] }]) {
      const target = { preset: 'gas', options: { count: 9 }, access: limits };
      expect(await decodeLink(await encodeLink(target))).toEqual(target);
    }
    await expect(decodeLink('preset=gas&input=some')).rejects.toThrow('view.input must be one of');
  });

  test('a link opens paused at the start of what was built, and its author keeps everything', async () => {
    const tab = await tabWith('twoSpheres');
    await tab.set(1, { mass: 7 });
    await tab.play(30);
    const { fragment } = await makeLink(tab, { paused: true, atStart: true, access });
    const { scene } = await decodeLink(fragment);
    expect(scene).toMatchObject({
      time: 0,
      view: { paused: true, ...access },
      spheres: [{ x: -4 }, { mass: 7 }],
    });
    expect(tab.state.current.access).toEqual({});
    expect(accessOf((await tab.scenes.snapshot()).view)).toEqual({});
  });

  test('limits last through a reload, but reach neither the next scene nor the next visit', async () => {
    let tab = await Tab.open();
    tab.state.update({ paused: false });
    await tab.scenes.open({ scene: { view: { paused: true, tool: 'erase' } } });
    expect(tab.state.current).toMatchObject({ paused: true, tool: 'erase' });
    await tab.scenes.openPreset('pi');
    expect(tab.state.current).toMatchObject({ paused: false, tool: 'hand' });
    await tab.scenes.open({ scene: { name: 'Theirs', view: access, spheres: [{ x: 0, y: 0 }] } });
    await tab.scenes.edit([{ type: 'throw', id: 0, changes: { vx: 1 } }]);
    await tab.saved();
    tab = await tab.reload();
    expect(tab.state.current.access).toEqual(access);
    await tab.scenes.openPreset('pi');
    expect(tab.state.current.access).toEqual({});
    const { scene, access: next } = (await Tab.open()).state.current;
    expect([scene.name, next]).toEqual(['Theirs', {}]);
  });

  test.each([
    [{}, [' ', 'n', 'shift+arrowup', 'i', 'w', '3', 'mod+z']],
    [{ controls: ['panel'] }, [' ', 'n', 'shift+arrowup', 'i', 'w', 'mod+z']],
    [{ input: 'throw' }, [' ', 'n', 'shift+arrowup']],
    [access, ['n', 'shift+arrowup']],
    [{ input: 'none' }, []],
  ])('%j leaves the keys %j', (access, keys) => {
    const all = [' ', 'n', 'shift+arrowup', 'i', 'w', '3', 'mod+z'];
    expect(
      all.filter((chord) => mayPress(chord, { access, selection: selectionOf({ spheres: [0] }), walls: [] })),
    ).toEqual(keys);
  });
});

describe('the choices for a class', () => {
  const reading = { paused: true, atStart: true, access: { controls: ['caption'], input: 'throw' } };
  const chosen = (tab: Tab) => tab.state.current.scene.reading;

  test.each([
    ['a preset', (tab) => tab.scenes.openPreset('gas', { count: 3 })],
    ['a file', (tab) => tab.openFile('Lesson', 'x,y\n0,0\n')],
  ])('stay with %s whatever is done to it, and put no limit on its author', async (_, open) => {
    let tab = await Tab.open();
    await open(tab);
    await tab.scenes.edit(ADD);
    keep(tab, { reading });
    await tab.scenes.restore('undo');
    await tab.scenes.reset();
    await tab.saved();
    tab = await tab.reload();
    expect([chosen(tab), tab.state.current.access]).toEqual([reading, {}]);
    await tab.scenes.openPreset('pi');
    expect(chosen(tab)).toBeUndefined();
    await tab.myScenes.open((await tab.myScenes.list())[0]);
    await tab.scenes.restoreOriginal();
    expect(chosen(tab)).toEqual(reading);
  });

  test('outlast a reload that comes at once, on a preset that was only looked at', async () => {
    const tab = await tabWith('twoSpheres');
    tab.worker.isDeaf = true;
    keep(tab, { reading });
    expect((await tab.reload()).state.current.scene).toMatchObject({ name: 'Two spheres', reading });
  });
});

describe('a pupil', () => {
  const access = { controls: ['caption', 'toolbar', 'files'], input: 'throw' };
  const scene = { name: 'Lesson', view: { ...access, paused: true }, spheres: [{ x: -2, y: 0, vx: 1 }] };
  const follow = (target) => async () => {
    location.hash = `#${await encodeLink(target)}`;
    return Tab.open();
  };
  const byLink = [
    ['a packed link', follow({ scene })],
    ['a preset’s link', follow({ preset: 'gas', options: { count: 4 }, paused: true, access })],
    ['a link with no limits', follow({ preset: 'gas', options: { count: 4 } })],
  ];
  async function byFile() {
    const tab = await Tab.open();
    await tab.openFile('Lesson', stringifyScene(scene));
    return tab;
  }
  async function throwAndReload(tab) {
    await tab.scenes.edit([{ type: 'throw', id: 0, changes: { vx: 9 } }]);
    await tab.play(6);
    await tab.saved();
    expect(location.hash).toBe('');
    return tab.reload();
  }

  test.each([...byLink, ['a file', byFile]])(
    'who came by %s starts afresh on the lesson, time after time',
    async (_, arrive) => {
      let tab = await arrive();
      const start = await tab.scenes.snapshot();
      for (let round = 0; round < 2; round++) {
        tab = await (await throwAndReload(tab)).reload();
        expect((await tab.scenes.snapshot()).time).toBeCloseTo(0.1, 9);
        expect(tab.state.current.message.action.label).toBe('Start afresh');
        await tab.state.current.message.action.press();
        expect(await tab.scenes.snapshot()).toEqual(start);
      }
    },
  );

  test.each(byLink)('who came by %s has it in the address again after starting afresh', async (_, arrive) => {
    let tab = await arrive();
    const [start, link] = [await tab.scenes.snapshot(), location.hash];
    tab = await throwAndReload(tab);
    await tab.state.current.message.action.press();
    expect(location.hash).toBe(link);
    expect(await (await tab.reload()).scenes.snapshot()).toEqual(start);
  });

  test.each(byLink)('who came by %s reloads the lesson where storage is blocked', async (_, arrive) => {
    blockStorage();
    const tab = await arrive();
    const start = await tab.scenes.snapshot();
    expect(await (await throwAndReload(tab)).scenes.snapshot()).toEqual(start);
  });

  test.each(byLink.slice(0, 2))('keeps the limits of %s through Restore original', async (_, arrive) => {
    const tab = await throwAndReload(await arrive());
    await tab.scenes.restoreOriginal();
    expect(tab.state.current.access).toEqual(access);
    expect((await tab.reload()).state.current.access).toEqual(access);
  });

  test('who has gone on to another scene starts afresh as on a first visit', async () => {
    let tab = await byLink[0][1]();
    await tab.scenes.openPreset('pi');
    tab = await throwAndReload(tab);
    await tab.state.current.message.action.press();
    expect(tab.state.current.scene.name).toBe('Three modes');
  });
});

describe('the panel', () => {
  test('a refusal names the label, and the next good value clears it', async () => {
    const tab = await tabWith('threeModes');
    const option = (option) => (value) => tab.scenes.setOption({ option, value }, '');
    for (const [label, value, write, text] of [
      ['Max mass (kg)', -1, option('maxMass'), /^Max mass \(kg\) must be a number from .*, got -1$/],
      ['Count', 0, option('count'), /^Count must be a whole number from 1 /],
      [
        'Restitution',
        1.5,
        (restitution) => tab.scenes.adjust({ type: 'setAllRestitutions', restitution }),
        /^Restitution must be from 0 to 1, got 1.5$/,
      ],
      [
        'Width (m)',
        1.3,
        (width) => configure(tab, { table: { width } }),
        /^Width \(m\) cannot be 1.3: spheres cannot fit/,
      ],
    ]) {
      await tryValue(tab, label, value, () => write(value));
      expect(tab.state.current.message.text).toMatch(text);
      await tryValue(tab, 'Mass (kg)', 2, () => tab.set(0, { mass: 2 }));
      expect(tab.state.current.message).toBeNull();
      await tab.scenes.restore('undo');
    }
  });

  test('Count follows what is added and removed', async () => {
    const tab = await tabWith('gas', { count: 5 });
    await tab.scenes.edit(ADD);
    expect(tab.state.current.status.freeCount).toBe(6);
    await tab.scenes.edit([0, 1].map((id) => removePart('spheres', id)));
    expect(tab.state.current.status.freeCount).toBe(4);
  });

  test('Mixed gives back the scene’s own modes, after Reset, a reload or a new count too', async () => {
    let tab = await tabWith('threeModes');
    await setMode(tab, 'inelastic');
    await tab.scenes.setOption({ option: 'count', value: 12 }, 'Count');
    await setMode(tab, 'mixed');
    expect(await modes(tab)).toEqual(presets.threeModes({ count: 12 }).spheres.map(({ mode }) => mode));
    expect(await caption(tab)).toMatch(/^Grab the big sphere/);
    await tab.scenes.edit([removePart('spheres', 1), setPart('spheres', 0, { mode: 'magnetic' })]);
    const own = await modes(tab);
    await setMode(tab, 'elastic');
    await tab.scenes.reset();
    await tab.saved();
    tab = await tab.reload();
    await setMode(tab, 'inelastic');
    await setMode(tab, 'mixed');
    expect(await modes(tab)).toEqual(own);
  });

  test.each([
    ['galton', 60],
    ['avalanche', 20],
    ['piston', 20],
  ])('%s is as it was after its width has gone down and back', async (preset, count) => {
    const tab = await tabWith(preset, { count });
    const before = await tab.scenes.snapshot();
    const slide = async (between) => {
      for (const share of [0.8, 0.5, 0.7, 1]) {
        await configure(tab, { table: { width: share * before.table.width } });
        await between();
      }
      return tab.scenes.snapshot();
    };
    expect(await slide(() => undefined)).toEqual(before);
    expect(await slide(() => tab.scenes.reset())).toEqual(before);
    const built = ({ walls = [], zones = [], spheres }) => [
      walls.filter(({ role }) => role !== 'piston').map(({ x1, y1, x2, y2 }) => [x1, y1, x2, y2]),
      [...zones, ...spheres.filter(({ fixed }) => fixed)].map(({ x, y }) => [x, y]),
    ];
    expect(built(await slide(() => tab.play(3)))).toEqual(built(before));
    await tab.scenes.reset();
    expect(await tab.scenes.snapshot()).toEqual(before);
  });
});
