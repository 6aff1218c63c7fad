import { afterEach, describe, expect, test } from 'vitest';
import { removePart } from '../../src/document/commands/part-commands.ts';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { boxed } from '../../src/editor/parts/index.ts';
import { SceneClipboard } from '../../src/editor/selection/clipboard.ts';
import { burstEnergy, selectedId } from '../../src/editor/state/selection.ts';
import { Tab } from './tab.ts';

const magnet = (x, y, more = {}) => ({ x, y, mode: 'magnetic', cluster: 7, ...more });
const SCENE = {
  spheres: [magnet(-6, 3), magnet(-5, 3, { mass: 3 }), { x: -6, y: 1, label: 'A' }, { x: 6, y: -3 }],
  walls: [{ x1: -7, y1: 0, x2: -4, y2: 0 }],
  zones: [{ kind: 'counter', x: -6, y: 2, radius: 1 }],
};
const GROUP = { spheres: [0, 1, 2], walls: [0], zones: [0] };

let tab: Tab;
afterEach(() => tab.saved());

async function open(scene = SCENE, selection = GROUP) {
  tab = await Tab.open();
  await tab.scenes.open({ scene });
  tab.state.update({ selection: selectionOf(selection) });
}

const snapshot = () => tab.scenes.snapshot();
const things = async () => {
  const { spheres, walls, zones } = await snapshot();
  return { spheres, walls, zones };
};
const places = async () => (await snapshot()).spheres.map(({ x, y }) => [x, y]);
const near = (points) => points.map((point) => point.map((value) => expect.closeTo(value, 9)));

function leastGap(spheres) {
  const gaps = spheres.flatMap((a, at) =>
    spheres.slice(0, at).map((b) => Math.hypot(a.x - b.x, a.y - b.y) - a.radius - b.radius),
  );
  return Math.min(...gaps);
}

function drag(id, ...goals) {
  const send = (gesture) => tab.simulation.notify({ type: 'gesture', gesture: { id, ...gesture } });
  send({ type: 'take' });
  for (const to of goals) send({ type: 'move', to });
  send({ type: 'letGo', velocity: { x: 0, y: 0 } });
}

const ACTIONS = {
  move: () => tab.selected.move({ x: 2, y: -1 }),
  edit: () => tab.selected.set({ mass: 5, color: '#112233', label: 'B' }),
  duplicate: () => tab.selected.duplicate(),
  paste: async () => tab.selected.paste((await tab.selected.toText()).text),
  remove: () => tab.selected.remove(),
  stick: () => tab.selected.stick(),
};

test.each(Object.keys(ACTIONS))('%s is one undo, and outlasts Reset and a reload', async (name) => {
  await open();
  await tab.play(3);
  const before = await things();
  await ACTIONS[name]();
  const after = await things();
  expect(after).not.toEqual(before);
  await tab.scenes.restore('undo');
  expect(await things()).toEqual(before);
  await tab.scenes.restore('redo');
  await tab.saved();
  tab = await tab.reload();
  expect(await things()).toEqual(after);
  await tab.scenes.reset();
  expect(await things()).toEqual(after);
});

test('edits that the worker never heard reach the right things after a reload', async () => {
  await open();
  await tab.scenes.edit([removePart('spheres', 0)]);
  await tab.saved();
  tab.worker.isDeaf = true;
  tab.state.update({ selection: selectionOf({ spheres: [2, 3], walls: [0] }) });
  void tab.selected.set({ mass: 9 }).catch(() => undefined);
  void tab.selected.move({ x: 1, y: 0 }).catch(() => undefined);
  tab = await tab.reload();
  const { spheres, walls } = await things();
  expect(spheres.map(({ x, mass }) => [x, mass])).toEqual([
    [-5, 3],
    [-5, 9],
    [7, 9],
  ]);
  expect(walls[0].x1).toBe(-6);
});

describe('moving', () => {
  test('all go the same way, as far as the first of them can, and a cluster comes along whole', async () => {
    await open(SCENE, { ...GROUP, spheres: [1, 2] });
    // The wall's end has 3 m to the left rail, and the pair's tops 2.5 m to the top one.
    await tab.selected.move({ x: -50, y: 50 });
    const { spheres, walls, zones } = await things();
    expect(await places()).toEqual([
      [-9, 5.5],
      [-8, 5.5],
      [-9, 3.5],
      [6, -3],
    ]);
    expect(spheres.map(({ cluster }) => cluster)).toEqual([7, 7, undefined, undefined]);
    expect([walls[0].x1, walls[0].y2, zones[0].x, zones[0].y]).toEqual([-10, 2.5, -9, 4.5]);
  });

  test('only what lands in something gives way', async () => {
    await open(SCENE, { spheres: [0, 1, 2] });
    await tab.selected.move({ x: 12.25, y: -4 });
    expect(await places()).toEqual(
      near([
        [6.25, -1],
        [7.25, -1],
        [7, -3],
        [6, -3],
      ]),
    );
  });

  test('in a run, the set-up moves by as much, and what a source made is passed over', async () => {
    const zones = [{ kind: 'source', x: 5, y: 3, radius: 2, rate: 4 }];
    await open({ spheres: [{ x: -6, y: 0, vx: 1 }], zones }, {});
    await tab.play(60);
    tab.state.update({ selection: selectionOf({ spheres: tab.ids }) });
    expect(tab.ids.length).toBeGreaterThan(2);
    await tab.selected.move({ x: 0, y: -2 });
    await tab.selected.set({ mass: 4 });
    expect((await places())[0]).toEqual(near([[-5, -2]])[0]);
    await tab.scenes.reset();
    expect((await snapshot()).spheres).toMatchObject([{ x: -6, y: -2, vx: 1, mass: 4 }]);
    expect(tab.state.current.message).toBeNull();
  });

  test('spheres that are made pegs stay where they were pinned', async () => {
    await open({ spheres: [0, 2].map((y) => ({ x: 0, y, vx: 2 })) }, { spheres: [0, 1] });
    await tab.play(30);
    await tab.selected.set({ fixed: true });
    await tab.scenes.reset();
    expect(await places()).toEqual(
      near([
        [1, 0],
        [1, 2],
      ]),
    );
  });
});

describe('while paused', () => {
  test('a dragged cluster moves whole, and stops whole at a rail or a sphere', async () => {
    await open();
    drag(1, { x: 0, y: 3 }, { x: 2, y: -2 });
    expect((await places()).slice(0, 2)).toEqual([
      [1, -2],
      [2, -2],
    ]);
    drag(1, { x: -20, y: -4 });
    expect((await places()).slice(0, 2)).toEqual(
      near([
        [-9.5, -4],
        [-8.5, -4],
      ]),
    );
    drag(0, { x: 4.25, y: -3 });
    const after = await things();
    expect((await places()).slice(0, 2)).toEqual(
      near([
        [4, -3],
        [5, -3],
      ]),
    );
    expect(after.spheres.map(({ cluster }) => cluster)).toEqual([7, 7, undefined, undefined]);
    await tab.scenes.reset();
    expect(await places()).toEqual(near(after.spheres.map(({ x, y }) => [x, y])));
  });

  test('a sphere that is put in a rail, a wall or another sphere goes where there is room', async () => {
    await open(SCENE, { spheres: [2] });
    await tab.selected.place({ x: 9.9 });
    expect((await places())[2]).toEqual(near([[9.5, 1]])[0]);
    drag(2, { x: 6, y: -2.75 });
    expect((await places())[2]).toEqual(near([[6, -2]])[0]);
    drag(2, { x: -5, y: -0.25 });
    expect((await places())[2]).toEqual(near([[-5, -0.6]])[0]);
    await expect(tab.selected.place({ x: 11 })).rejects.toThrow(/spheres\[2\]\.x/);
  });

  test('spheres that are inserted at one point each find room, until there is none', async () => {
    await open({ table: { width: 4, height: 4 } }, {});
    for (let count = 0; count < 6; count++) await tab.selected.insert({ x: 0, y: 0 });
    const { spheres } = await snapshot();
    expect(selectedId(tab.state.current, 'spheres')).toBe(5);
    expect(leastGap(spheres)).toBeGreaterThan(-1e-9);
    expect(Math.max(...spheres.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]))).toBeLessThan(1.5 + 1e-9);
    await expect(tab.selected.insert({ x: 0, y: 0, radius: 1.2 })).rejects.toThrow(
      'There is no room for the sphere.',
    );
    expect((await snapshot()).spheres).toEqual(spheres);
  });
});

describe('copies', () => {
  test('a duplicate lies beside its original, is selected, and has a cluster of its own', async () => {
    await open();
    await Promise.all([tab.selected.duplicate(), tab.selected.duplicate()]);
    const { spheres, walls, zones } = await things();
    expect(tab.state.current.selection).toEqual({ spheres: [7, 8, 9], walls: [2], zones: [2], links: [] });
    // The group is 3 m wide, and the gap half a metre.
    expect(spheres.slice(4).map(({ x }) => x)).toEqual([-2.5, -1.5, -2.5, 1, 2, 1]);
    expect([walls.map(({ x1 }) => x1), zones.map(({ x }) => x)]).toEqual([
      [-7, -3.5, 0],
      [-6, -2.5, 1],
    ]);
    expect(spheres[5]).toMatchObject({ mass: 3, cluster: spheres[4].cluster });
    expect(new Set([0, 4, 7].map((index) => spheres[index].cluster)).size).toBe(3);
    expect(spheres[9].label).toBe('A');
  });

  function stubClipboard(isAllowed) {
    let held = '';
    const allow = () => (isAllowed ? Promise.resolve() : Promise.reject(new Error('denied')));
    navigator.clipboard = {
      writeText: async (text) => {
        await allow();
        held = text;
      },
      readText: () => allow().then(() => held),
    };
    return new SceneClipboard(tab, tab.selected);
  }

  test('what is cut in one tab is pasted in place in another, or as near as its table allows', async () => {
    await open();
    await stubClipboard(true).cut();
    expect(await places()).toEqual([[6, -3]]);
    expect(JSON.parse(await navigator.clipboard.readText()).spheres).toHaveLength(3);
    await tab.saved();
    await open({ table: { width: 10, height: 12 } }, {});
    await new SceneClipboard(tab, tab.selected).paste();
    expect(await places()).toEqual([
      [-4, 3],
      [-3, 3],
      [-4, 1],
    ]);
    expect((await snapshot()).walls[0]).toMatchObject({ x1: -5, x2: -2 });
  });

  test.each([
    ['copy', [7.5, -3]],
    ['cut', [6, -3]],
  ])('a paste that follows a %s at once does not take the older text', async (verb, place) => {
    await open(SCENE, { spheres: [3] });
    const clipboard = stubClipboard(true);
    await navigator.clipboard.writeText('Dear all,');
    await Promise.all([clipboard[verb](), clipboard.paste()]);
    expect((await places()).slice(3)).toEqual([...(verb === 'copy' ? [[6, -3]] : []), place]);
  });

  test('a bob is copied with its string, and each copy hangs beside the others', async () => {
    const links = [{ kind: 'string', a: 0, x: 0, y: 5 }];
    await open({ spheres: [{ x: 1, y: -1 }], links }, { spheres: [0] });
    const clipboard = stubClipboard(true);
    await clipboard.copy();
    expect(tab.state.current.message.text).toBe('Copied 1 sphere, 1 link.');
    for (let copies = 0; copies < 3; copies++) await clipboard.paste();
    expect((await snapshot()).links.map(({ y }) => y)).toEqual([5, 5, 5, 5]);
  });

  test('a page that is kept from the clipboard says so, and still pastes its own copy', async () => {
    await open(SCENE, { spheres: [3] });
    const clipboard = stubClipboard(false);
    await expect(clipboard.paste()).rejects.toThrow(/Press Ctrl\+V/);
    await clipboard.copy();
    expect(tab.state.current.message.text).toMatch(/^Copied 1 sphere, for this tab alone/);
    await clipboard.paste();
    expect((await places()).at(-1)).toEqual([7.5, -3]);
  });

  test.each([
    ['Dear all,', /^Nothing was pasted, since the text on the clipboard is no scene: it must be scene JSON/],
    ['{ "spheres": [{ "x": 0, "y": 0, "mass": -1 }] }', /no scene: spheres\[0\]\.mass/],
    ['{}', /no parts to add/],
    ['{ "table": { "width": 40 }, "walls": [{ "x1": -15, "y1": 0, "x2": 15, "y2": 0 }] }', /takes 30 × 0 m/],
  ])('pasting %s is refused, and changes nothing', async (text, message) => {
    await open();
    const before = await things();
    await expect(tab.selected.paste(text)).rejects.toThrow(message);
    expect(await things()).toEqual(before);
  });
});

test('two spheres that are stuck together and burst with 6 J recoil at −3 and 1 m/s', async () => {
  await open(
    {
      spheres: [
        { x: -1, y: 0 },
        { x: 3, y: 0, mass: 3 },
      ],
    },
    { spheres: [0, 1] },
  );
  await snapshot();
  expect(burstEnergy(tab.state.current)).toBeUndefined();
  await tab.selected.stick();
  expect(tab.state.current.status.selected.cluster).toEqual({ size: 2, mass: 4, isPinned: false });
  expect(burstEnergy(tab.state.current)).toBeGreaterThan(0);
  expect(await places()).toEqual(
    near([
      [-1, 0],
      [0, 0],
    ]),
  );
  await tab.scenes.edit([{ type: 'burst', id: 0, joules: 6 }]);
  expect((await snapshot()).spheres.map(({ vx }) => [vx])).toEqual(near([[-3], [1]]));
  await tab.scenes.reset();
  const [first, second] = (await snapshot()).spheres;
  expect(second).toMatchObject({ vx: 0, mode: 'magnetic', cluster: first.cluster ?? 'none' });
});

test('a box takes the spheres whose centres it holds, and the walls and zones that it holds whole', async () => {
  await open();
  const spheres = { count: 2, ids: [4, 9], x: (index) => [0.9, 2.1][index], y: () => 0 };
  const line = { x1: -1, y1: 0, x2: 1, y2: 0 };
  const still = [0, 1, -1].map((bulge, id) => ({ wall: { ...line, bulge, id } }));
  const zones = [0.4, 0.6].map((radius, id) => ({ x: 0, y: 0, radius, id }));
  // A positive arc from left to right hangs below its chord.
  expect(
    boxed(
      { spheres, walls: { all: still }, zones: { list: zones }, links: { list: [] } },
      { x: 2, y: 0.5 },
      { x: -2, y: -2 },
    ),
  ).toEqual({
    spheres: [4],
    walls: [0, 1],
    zones: [0],
    links: [],
  });
});
