import { afterEach, describe, expect, test } from 'vitest';
import { addPart, setPart } from '../../src/document/commands/part-commands.ts';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { placesUnder } from '../../src/document/placing/brush.ts';
import { WallTool } from '../../src/editor/tools/wall-tool.ts';
import { Random } from '../../src/presets/random.ts';
import { sceneOverlap } from '../engine/overlap.ts';
import { chain, lattice, warmGas } from '../engine/scenes.ts';
import { isEnclosed } from '../engine/wall-geometry.ts';
import { Tab } from './tab.ts';

// What is built after play, and where Reset leaves it. The table is 20 by 12 m.

const DOWN = { x: 0, y: -9.8 };
const SAND = { mode: 'inelastic', restitution: 0.2 };

let tab: Tab;
afterEach(() => tab.saved());

async function open(scene) {
  tab = await Tab.open();
  await tab.scenes.open({ scene });
}

const snapshot = () => tab.scenes.snapshot();
const select = (ids) => tab.state.update({ selection: selectionOf(ids) });
const ends = (walls) => walls.map(({ x1, y1, x2, y2 }) => [x1, y1, x2, y2]);
const near = (rows) => rows.map((row) => row.map((value) => expect.closeTo(value, 9)));
const places = (spheres, by = { x: 0, y: 0 }) => spheres.map(({ x, y }) => [x + by.x, y + by.y]);
const shifted = (points, x, y) => points.map((point) => ({ ...point, x: point.x + x, y: point.y + y }));

function box(left, bottom, right, top, thickness = 0.1) {
  const corners = [left, bottom, right, bottom, right, top, left, top, left, bottom];
  const points = [0, 2, 4, 6, 8].map((at) => corners.slice(at, at + 2));
  return chain(...points).map((wall) => ({ ...wall, thickness }));
}

async function selectAll() {
  const { walls = [], zones = [] } = await snapshot();
  select({ spheres: tab.ids, walls: walls.keys(), zones: zones.keys() });
}

async function afterReset() {
  await tab.scenes.reset();
  expect(tab.state.current.message).toBe(null);
  return snapshot();
}

function spray(x, y, brush, sphere) {
  const sweep = { from: { x, y }, to: { x, y }, radius: brush };
  const spheres = placesUnder(sweep, sphere.radius, new Random(1)).map((place) => ({ ...place, ...sphere }));
  return tab.scenes.edit([{ type: 'add', parts: { spheres }, onlyWhereFree: true }]);
}

describe.each([
  [0.3, 0.2, 0],
  [0.12, 0.1, 0],
  [0.12, 0, 1],
])('a closed box %#, with a settled heap', (radius, thickness, extra) => {
  async function settled() {
    const pitch = 2.2 * radius;
    const count = Math.floor(3.4 / pitch);
    const spheres = shifted(lattice(count, count - extra, pitch, pitch), -5, 0).map((place, at) => ({
      ...place,
      ...SAND,
      radius,
      vx: (at % 5) - 2,
    }));
    await open({ gravity: DOWN, walls: box(-7, -2, -3, 2, thickness), spheres });
    const start = await snapshot();
    await tab.play(150);
    await selectAll();
    return { start, before: await snapshot() };
  }

  test('moves as one, and starts in the moved box', async () => {
    const { start, before } = await settled();
    const by = { x: 3.3, y: 1.7 };
    await tab.selected.move(by);
    expect(places((await snapshot()).spheres)).toEqual(near(places(before.spheres, by)));
    expect(places((await afterReset()).spheres)).toEqual(near(places(start.spheres, by)));
  });

  test('is duplicated with each sphere at its place in the copy', async () => {
    const { before } = await settled();
    await tab.selected.duplicate();
    const count = before.spheres.length;
    for (const { spheres, walls } of [await snapshot(), await afterReset()]) {
      const by = { x: walls[4].x1 - walls[0].x1, y: walls[4].y1 - walls[0].y1 };
      expect(Math.hypot(by.x, by.y)).toBeGreaterThan(4);
      expect(places(spheres.slice(count))).toEqual(near(places(before.spheres, by)));
    }
  });
});

test.each([0.5, 1.7, 2.4])(
  'all that is moved up by %d m after a pour from the top rail is where it was put',
  async (rise) => {
    // Two chambers that reach up to the rail once they are moved.
    const walls = chain([-4, 6 - rise], [-4, -5], [4, -5], [4, 6 - rise]);
    walls.push({ x1: 0, y1: -5, x2: 0, y2: 6 - rise });
    const zones = [{ kind: 'counter', x: -2, y: -4, radius: 1 }];
    const pour = (x, label) =>
      shifted(lattice(6, 5, 0.45, 0.45), x, 4.6).map((place) => ({ ...place, ...SAND, radius: 0.2, label }));
    await open({ gravity: DOWN, walls, zones, spheres: [...pour(-1.5, 'left'), ...pour(1.5, 'right')] });
    await tab.play(200);
    await selectAll();
    await tab.selected.move({ x: 0, y: rise });
    const scene = await afterReset();
    expect(ends(scene.walls)).toEqual(
      near(ends(walls).map(([x1, y1, x2, y2]) => [x1, y1 + rise, x2, y2 + rise])),
    );
    expect(places(scene.zones)).toEqual(near([[-2, -4 + rise]]));
    expect(scene.spheres).toHaveLength(60);
    expect(scene.spheres.filter(({ x, label }) => x < 0 !== (label === 'left') || Math.abs(x) > 4)).toEqual(
      [],
    );
    expect(sceneOverlap(scene)).toBeLessThan(1e-6);
  },
);

describe('a free piston that has slid', () => {
  const PISTON = { x1: -2, y1: -6, x2: -2, y2: 6, fixed: false, mass: 20, thickness: 0.2 };
  const GAS = warmGas(shifted(lattice(7, 10, 1, 1), -6, 0), 0.15, 6);

  async function slid() {
    await open({ walls: [PISTON], spheres: GAS });
    await tab.play(90);
    const { x1 } = (await snapshot()).walls[0];
    expect(x1).toBeGreaterThan(1);
    return x1;
  }

  test.each([0.5, -2, -5])('starts where Select put it, at %d m, with its gas behind it', async (x) => {
    const from = await slid();
    select({ walls: [0] });
    await tab.selected.move({ x: x - from, y: 0 });
    const scene = await afterReset();
    expect(ends(scene.walls)).toEqual(near([[x, -6, x, 6]]));
    expect(scene.spheres.filter((sphere) => sphere.x < x)).toHaveLength(GAS.length);
    expect(sceneOverlap(scene)).toBeLessThan(1e-6);
  });

  test('has what is sprayed into the room that it left on the same side after Reset', async () => {
    const from = await slid();
    const { length } = await spray((from - 2) / 2, 0, 1, { radius: 0.15, label: 'sprayed' });
    expect(length).toBeGreaterThan(15);
    const scene = await afterReset();
    expect(scene.walls[0].x1).toBe(-2);
    expect(scene.spheres.filter(({ x }) => x < -2)).toHaveLength(GAS.length + length);
    expect(sceneOverlap(scene)).toBeLessThan(1e-6);
  });

  test('starts where it slid to, if only that makes room for what was sprayed', async () => {
    await open({ walls: [{ ...PISTON, x1: -9.8, x2: -9.8, vx: 3 }], spheres: [{ x: -8, y: 5 }] });
    await tab.play(120);
    const { x1 } = (await snapshot()).walls[0];
    expect(x1).toBeGreaterThan(-6);
    const { length } = await spray(-8, 0, 1, { radius: 0.15 });
    const scene = await afterReset();
    expect(scene.walls[0].x1).toBe(x1);
    expect(scene.spheres.map(({ x }) => x < x1)).toEqual([false, ...Array(length).fill(true)]);
    expect(sceneOverlap(scene)).toBeLessThan(1e-6);
  });
});

test('a piston that is drawn starts locked, so gas that is sprayed beside it stays on its side', async () => {
  await open({ spheres: [] });
  const tool = new WallTool(tab);
  Object.assign(tab, { view: { table: { width: 20, height: 12 } } });
  const at = (x, y, isDrag) => ({
    x,
    y,
    raw: { x, y },
    input: 'mouse',
    isDrag,
    isOnTable: true,
    metresPerPixel: 0.02,
  });
  tool.variants.choose('Piston');
  await tool.begin(at(0, -6, false)).commit(at(0, 6, true));
  for (let puff = 0; puff < 4; puff++) {
    await spray(-1.5, 0, 1, { radius: 0.15, vx: 8 });
    await tab.play(30);
  }
  for (const { walls, spheres } of [await snapshot(), await afterReset()]) {
    expect(walls).toMatchObject([{ x1: 0, x2: 0, role: 'piston', fixed: true }]);
    expect(spheres.filter(({ x }) => x > 0)).toEqual([]);
  }
});

describe.each(['duplicated', 'copied and pasted'])('a running source that is %s with its stream', (how) => {
  test('starts empty, as its original does, and a sphere that was built stays in both', async () => {
    const source = { kind: 'source', x: -8, y: 3, radius: 0.6, rate: 30, sphere: { vx: 1, radius: 0.08 } };
    await open({ zones: [source], spheres: [] });
    await tab.play(60);
    await tab.scenes.edit([addPart('spheres', { x: -8, y: 1, radius: 0.2, label: 'built' })]);
    await tab.play(52);
    await selectAll();
    const { length } = tab.ids;
    expect(length).toBeGreaterThan(40);
    if (how === 'duplicated') await tab.selected.duplicate();
    else await tab.selected.paste((await tab.selected.toText()).text);
    expect((await snapshot()).spheres).toHaveLength(2 * length);
    await tab.saved();
    if (how !== 'duplicated') tab = await tab.reload();
    const { spheres, zones } = await afterReset();
    expect(spheres.map(({ label }) => label)).toEqual(['built', 'built']);
    expect(zones.map(({ count = 0 }) => count)).toEqual([0, 0]);
  });
});

test('Reset keeps the selection, but for the spheres that go with the run', async () => {
  const source = { kind: 'source', x: -8, y: 3, radius: 1, rate: 10, sphere: { vx: 3, radius: 0.1 } };
  await open({ spheres: [{ x: 0, y: 0, vx: 1 }], walls: box(2, 2, 4, 4), zones: [source] });
  await tab.play(30);
  await selectAll();
  expect(tab.selected.selection.spheres.length).toBeGreaterThan(3);
  await afterReset();
  expect(tab.selected.selection).toEqual({ spheres: [0], walls: [0, 1, 2, 3], zones: [0], links: [] });
});

test('a reset is offered once the run has left its set-up, also after a reload, and not after building alone', async () => {
  await open({ spheres: [{ x: 0, y: 0 }] });
  const hasRun = () => tab.state.current.status.hasRun;
  await tab.scenes.edit([setPart('spheres', 0, { mass: 2 })]);
  expect(hasRun()).toBe(false);
  await tab.scenes.edit([{ type: 'throw', id: 0, changes: { vx: 1 } }]);
  await tab.saved();
  tab = await tab.reload();
  expect(hasRun()).toBe(true);
  await tab.scenes.reset();
  expect(hasRun()).toBe(false);
  await tab.play(1);
  expect(hasRun()).toBe(true);
});

describe('a radius that grows during a pause', () => {
  const ROW = [-1.1, 0, 1.1].map((x) => ({ x, y: 0, vy: 0.5 }));

  test.each([
    [0, [1], 0.7, false],
    [30, [1], 3, false],
    [30, [0, 1, 2], 1.5, false],
    [0, [1], 2, true],
    [30, [1], 2, true],
  ])('after %d steps, in %j to %d m, leaves all clear (peg: %s)', async (steps, ids, radius, fixed) => {
    await open({ spheres: ROW.with(1, { x: 0, y: 0, fixed }), walls: [{ x1: -9, y1: -1, x2: 9, y2: -1 }] });
    await tab.play(steps);
    await tab.scenes.edit([{ type: 'set', kind: 'spheres', ids, changes: { radius } }]);
    for (const scene of [await snapshot(), await afterReset()]) {
      expect(ids.map((id) => scene.spheres[id].radius)).toEqual(ids.map(() => radius));
      expect(sceneOverlap(scene)).toBeLessThan(1e-6);
      expect(scene.spheres.filter(({ y }) => y < -1)).toEqual([]);
    }
  });

  test('is refused where there is no room, and changes nothing', async () => {
    await open({ spheres: ROW, walls: box(-2, -1, 2, 1) });
    const before = await snapshot();
    await expect(tab.scenes.edit([setPart('spheres', 1, { radius: 1.5 })])).rejects.toThrow(/no room/);
    expect(await snapshot()).toEqual(before);
    expect(tab.state.current.status.canUndo).toBe(true);
    await tab.scenes.restore('undo');
    expect((await snapshot()).walls).toBeUndefined();
  });
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'seed %d: whatever is built in a cylinder between plays, Reset has each gas on its own side of the piston',
  async (seed) => {
    const random = new Random(seed);
    const radius = [0.08, 0.15, 0.25][seed % 3];
    const gas = (x, label, speed) =>
      warmGas(shifted(lattice(3, 4, 0.8, 0.8), x, 0), radius, speed).map((sphere) => ({ ...sphere, label }));
    const piston = { x1: 0, y1: -2.5, x2: 0, y2: 2.5, fixed: false, mass: 5, thickness: 0.2 };
    await open({
      gravity: { x: 0, y: -3 * (seed % 2) },
      walls: [...box(-6, -2.5, 6, 2.5), piston],
      spheres: [...gas(-3, 'left', 2 + 6 * random.next()), ...gas(3, 'right', 2 + 6 * random.next())],
    });
    const expectSides = ({ walls, spheres }) => {
      const isAstray = (sphere) =>
        !isEnclosed(walls.slice(0, 4), sphere) || sphere.x < walls[4].x1 !== (sphere.label === 'left');
      expect(spheres.filter(isAstray)).toEqual([]);
    };
    for (let turn = 0; turn < 12; turn++) {
      await tab.play(1 + Math.floor(40 * random.next()));
      const { walls, spheres } = await snapshot();
      const side = random.next() < 0.5 ? 'left' : 'right';
      const [from, to] = [walls[4].x1, side === 'left' ? walls[0].x1 : walls[0].x2];
      const spot = { x: (from + to) / 2, y: walls[0].y1 + 2.5 + random.within(1) };
      const own = tab.ids.filter((_, at) => spheres[at].label === side);
      const edits = [
        () => spray(spot.x, spot.y, Math.min(0.5, Math.abs(to - from) / 3), { radius, label: side }),
        () => selectAll().then(() => tab.selected.move({ x: random.within(3), y: random.within(3) })),
        () => tab.scenes.edit([{ type: 'place', id: own[0], changes: spot }]),
        () => tab.scenes.edit([setPart('spheres', own[1], { radius: 1.5 * radius })]),
        async () => {
          await tab.scenes.reset();
          expectSides(await snapshot());
        },
      ];
      await edits[Math.floor(random.next() * edits.length)]();
    }
    const before = await snapshot();
    expectSides(before);
    const scene = await afterReset();
    expect(ends(scene.walls.slice(0, 4))).toEqual(ends(before.walls.slice(0, 4)));
    expect(scene.spheres).toHaveLength(before.spheres.length);
    expectSides(scene);
    expect(sceneOverlap(scene)).toBeLessThan(1e-6);
  },
);

test('a stream that is pasted before any play goes at a reset, and what is built after it stays', async () => {
  const source = { kind: 'source', x: -8, y: 3, radius: 1, rate: 10, sphere: { vx: 3, radius: 0.1 } };
  await open({ zones: [source] });
  await tab.play(30);
  await selectAll();
  const { text } = await tab.selected.toText();
  await tab.scenes.reset();
  await tab.selected.paste(text);
  expect((await snapshot()).spheres.length).toBeGreaterThan(2);
  const [id] = await tab.scenes.edit([addPart('spheres', { x: 5, y: -5 })]);
  await tab.scenes.edit([setPart('spheres', id, { label: 'built' })]);
  const { spheres, zones } = await afterReset();
  expect(spheres.map(({ label }) => label)).toEqual(['built']);
  expect(zones).toHaveLength(2);
});

test.each([
  ['gate', 'open', true],
  ['piston', 'fixed', false],
])(
  'a wall that was a %s for a moment before any play keeps that role after Reset',
  async (role, field, value) => {
    await open({ walls: [{ x1: 0, y1: -2, x2: 0, y2: 2 }] });
    await tab.scenes.edit([setPart('walls', 0, { [field]: value })]);
    await tab.scenes.edit([setPart('walls', 0, { [field]: !value })]);
    expect((await snapshot()).walls[0].role).toBe(role);
    expect((await afterReset()).walls[0].role).toBe(role);
  },
);

test('a removal that is refused at a wall leaves the spheres that it named', async () => {
  await open({ spheres: [{ x: 0, y: 0 }] });
  const before = await snapshot();
  const removal = tab.scenes.edit([{ type: 'remove', selection: { spheres: [0], walls: [3] } }]);
  await expect(removal).rejects.toThrow(/wall/);
  expect(await snapshot()).toEqual(before);
});

describe.each(['built', 'poured'])('a peg that a %s sphere has stuck to', (origin) => {
  const magnet = { radius: 0.5, mode: 'magnetic' };
  const peg = { ...magnet, x: 0, y: 0, fixed: true };
  const source = {
    kind: 'source',
    x: -2,
    y: 0,
    radius: 0.5,
    rate: 5,
    limit: 2,
    sphere: { ...magnet, vx: 4 },
  };

  test.each(['move', 'place'])('starts where a %s of that sphere has taken it', async (type) => {
    await open(
      origin === 'built'
        ? { spheres: [peg, { ...magnet, x: -2, y: 0, vx: 4 }] }
        : { spheres: [peg], zones: [source] },
    );
    await tab.play(60);
    const { x, y } = (await snapshot()).spheres[1];
    await tab.scenes.edit([
      type === 'move'
        ? { type, selection: selectionOf({ spheres: [1] }), by: { x: 0, y: 3 } }
        : { type, id: 1, changes: { x, y: y + 3 } },
    ]);
    for (const { spheres } of [await snapshot(), await afterReset()])
      expect(places(spheres.slice(0, 1))).toEqual(near([[0, 3]]));
  });
});
