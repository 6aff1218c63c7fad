import { afterEach, expect, test } from 'vitest';
import { addPart, removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { motionToPlot } from '../../src/editor/panel/plot-button.ts';
import { boxed, PARTS } from '../../src/editor/parts/index.ts';
import { LinkTool } from '../../src/editor/tools/link-tool.ts';
import { csvWarning } from '../../src/formats/csv-writing.ts';
import { decodeLink, encodeLink } from '../../src/formats/link.ts';
import { Tab } from './tab.ts';

const SPHERES = [
  { x: 0, y: 0 },
  { x: 3, y: 4 },
  { x: -6, y: 0, fixed: true },
];
/** The pointer finds a wall along this line. */
const WALL_Y = -5;

let tab: Tab;
afterEach(() => tab.saved());

const linksOf = async () => (await tab.scenes.snapshot()).links ?? [];

/** A view of spheres that stand still. */
function viewOf(links = []) {
  const spheres = {
    count: SPHERES.length,
    ids: [...SPHERES.keys()],
    fixed: SPHERES.map(({ fixed }) => fixed),
    indexOf: (id) => id,
    at: (id) => ({ ...SPHERES[id], radius: 0.5 }),
    x: (id) => SPHERES[id].x,
    y: (id) => SPHERES[id].y,
  };
  const others = { walls: { all: [] }, zones: { list: [] }, links: { list: links } };
  return { spheres, ...others, table: { width: 20, height: 12 }, highlight() {} };
}

function at([x, y], more = {}) {
  const id = SPHERES.findIndex((sphere) => Math.hypot(sphere.x - x, sphere.y - y) < 0.5);
  const parts = { spheres: id >= 0 && { id }, walls: y === WALL_Y && { id: 0 } };
  const pick = (kind) => parts[kind] || null;
  return { x, y, raw: { x, y }, input: 'mouse', metresPerPixel: 0.02, pick, ...more };
}

async function open(links = []) {
  tab = await Tab.open();
  await tab.scenes.open({ scene: { spheres: SPHERES, links } });
  const hints = [];
  const redraw = () => hints.push(tool.hint(tab.state.current));
  const tool = new LinkTool({ ...tab, view: viewOf(), showToast() {} }, redraw);
  tab.state.update({ tool: 'link' });
  const draw = async (start, ...path) => {
    tab.state.update({ links: (await linksOf()).map((link, id) => ({ ...link, id })) });
    const stroke = tool.begin(at(start));
    const points = path.map((place) => at(place, { isDrag: true }));
    for (const point of points) stroke.describe(point);
    await stroke.commit(points.at(-1) ?? at(start));
  };
  return { tool, draw, hints };
}

test.each([
  [
    'between spheres',
    [
      [0, 0],
      [3.2, 4],
    ],
    { a: 0, b: 1, length: 5 },
  ],
  [
    'from a sphere to the cloth',
    [
      [0, 0],
      [-3, 4],
    ],
    { a: 0, x: -3, y: 4, length: 5 },
  ],
  [
    'from the cloth to a sphere, plumb',
    [
      [0.1, 4],
      [0.2, 0],
    ],
    { a: 0, x: 0, y: 4, length: 4 },
  ],
  [
    'from a peg',
    [
      [-6, 0],
      [0, 0],
    ],
    { a: 2, b: 0, length: 6 },
  ],
  ['by a click', [[3.2, 4]], { kind: 'rod', a: 1, x: 3, y: 4, length: 0 }],
  [
    'by a finger that slips',
    [
      [3.2, 4],
      [3, 4.2],
    ],
    { kind: 'rod', a: 1, length: 0 },
  ],
])('a link is made %s, once, and is one undo', async (_, path, link) => {
  const { tool, draw } = await open();
  tool.variants.choose('String');
  await draw(...path);
  tab.state.update({ selection: selectionOf({}) });
  await draw(...path.toReversed());
  expect(await linksOf()).toMatchObject([{ kind: 'string', ...link }]);
  expect(tab.selected.selection.links).toEqual([0]);
  await tab.scenes.restore('undo');
  expect(await linksOf()).toEqual([]);
});

test.each([
  [
    'on the cloth alone',
    [
      [5, -3],
      [7, -3],
    ],
    /needs a sphere/,
  ],
  [
    'from a peg to the cloth',
    [
      [-6, 0],
      [-6, 3],
    ],
    /A peg stays/,
  ],
  ['by a click on a wall', [[0, WALL_Y]], /only spheres.*Stick together/],
  ['by a click on a peg', [[-6, 0]], /A peg stays/],
  [
    'by a drag that comes back',
    [
      [0, 0],
      [2, 0],
      [0, 0],
    ],
    /^$/,
  ],
])('no link is made %s', async (_, path, message) => {
  const { draw } = await open();
  await draw(...path);
  expect(await linksOf()).toEqual([]);
  expect(tab.state.current.message?.text ?? '').toMatch(message);
});

test('rods that would fold about a pin point to Stick together, and say that nothing hits them', async () => {
  const { draw, hints } = await open();
  await draw([0, 0], [3, 4]);
  await draw([0, 0], [-6, 0]);
  await linksOf();
  expect(hints.at(-1)).toMatch(/^Nothing collides/);
  expect(tab.state.current.message).toBeNull();
  await draw([0, 0]);
  expect(tab.state.current.message.text).toMatch(/fold.*Stick together/);
});

test('a spring starts soft, its fields replace the options, and the next takes after it', async () => {
  const { tool, draw } = await open();
  tool.variants.choose('Spring');
  expect(tool.hidesOptions(tab.state.current)).toBe(false);
  await draw([0, 0], [0, 3]);
  expect(await linksOf()).toMatchObject([{ stiffness: 10 }]);
  expect(tool.hidesOptions(tab.state.current)).toBe(true);
  await tab.scenes.edit([setPart('links', 0, { stiffness: 40 })]);
  await draw([3, 4], [6, 4]);
  expect(await linksOf()).toMatchObject([{ stiffness: 40 }, { stiffness: 40 }]);
});

test.each([
  ['rod', 'x'],
  ['spring', 'y'],
])(
  'Plot shows a bob on an upright %s by its %s, whichever of the two is selected',
  async (kind, quantity) => {
    const links = [{ id: 0, kind, a: 0, x: 0, y: 3, length: 3 }];
    await open(links);
    await tab.scenes.adjust({ type: 'configure', changes: { gravity: { y: -9.81 } } });
    const instruments = { ...tab.state.current.instruments, motionQuantity: 'tension' };
    for (const selected of [{ links: [0] }, { spheres: [0] }]) {
      tab.state.update({ links, instruments, selection: selectionOf(selected) });
      expect(motionToPlot({ state: tab.state, view: viewOf(links) })).toBe(quantity);
    }
  },
);

const LINKS = [
  { kind: 'spring', a: 0, b: 1, stiffness: 8, label: '=A' },
  { kind: 'rod', a: 0, x: 0, y: 3, motor: 1.5 },
];

test('a box takes the links that it holds whole, and the eraser those that it crosses', async () => {
  await open();
  const view = viewOf(LINKS.map((link, id) => ({ ...link, id })));
  expect(boxed(view, { x: -1, y: -1 }, { x: 4, y: 3.5 }).links).toEqual([1]);
  const rubTo = (x) => PARTS.links.swept(view, { from: { x: 3, y: 2 }, to: { x, y: 2 }, radius: 0.1 });
  expect([2, 1, -1].map(rubTo)).toEqual([[], [0], [0, 1]]);
});

test('spheres that are cut come back with their links, also in a shared link', async () => {
  await open(LINKS);
  const links = await linksOf();
  tab.state.update({ selection: selectionOf({ spheres: [0, 1], links: [0] }) });
  const { text } = await tab.selected.toText();
  await tab.selected.remove();
  expect(await linksOf()).toEqual([]);
  await tab.selected.paste(text);
  const { scene } = await decodeLink(await encodeLink({ scene: await tab.scenes.snapshot() }));
  expect(scene.links).toEqual([
    { ...links[0], a: 1, b: 2 },
    { ...links[1], a: 1 },
  ]);
  expect(csvWarning(scene)).toContain('the links are left out');
});

test('a link that the worker never heard of reaches the right spheres after a reload', async () => {
  await open(LINKS);
  await tab.scenes.edit([removePart('spheres', 0)]);
  await tab.scenes.edit([addPart('links', { kind: 'rod', a: 1, x: 3, y: 0 })]);
  await tab.saved();
  tab.worker.isDeaf = true;
  for (const command of [addPart('links', { kind: 'string', a: 2, b: 1 }), setPart('links', 2, { b: 2 })])
    void tab.scenes.edit([command]).catch(() => undefined);
  tab = await tab.reload();
  expect(await linksOf()).toMatchObject([
    { kind: 'rod', a: 0, b: 1 },
    { kind: 'string', a: 1, b: 0 },
  ]);
});
