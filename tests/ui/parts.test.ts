import { afterEach, describe, expect, test } from 'vitest';
import { selectedParts } from '../../src/editor/panel/parts-folder.ts';
import { outlineOf, pointAlong } from '../../src/editor/parts/wall-shapes.ts';
import { bendHandles, bodyHandle, endHandle, measureWall, placeEnd } from '../../src/editor/parts/walls.ts';
import { EDGES } from '../../src/editor/parts/zone-shapes.ts';
import { zoneHandles } from '../../src/editor/parts/zones.ts';
import { WallTool } from '../../src/editor/tools/wall-tool.ts';
import { ZoneTool } from '../../src/editor/tools/zone-tool.ts';
import { CORNERS } from '../../src/scene/parts.ts';
import { DEFAULT_TABLE } from '../../src/scene/settings.ts';
import { DEFAULT_WALL } from '../../src/scene/walls.ts';
import { Tab } from './tab.ts';

const table = DEFAULT_TABLE;
const METRES_PER_PIXEL = 0.025;

const at = (x, y, more = {}) => ({
  ...{ x, y, raw: { x, y }, isOnTable: true, isOnWallEnd: false, isDrag: true },
  ...{ input: 'mouse', metresPerPixel: METRES_PER_PIXEL, pick: () => null, ...more },
});
const wall = (id, x1, y1, x2, y2, more = {}) => ({ ...DEFAULT_WALL, id, x1, y1, x2, y2, ...more });
const near = (x, y) => ({ x: expect.closeTo(x, 9), y: expect.closeTo(y, 9) });
const changesOf = (reshaping) => reshaping.commands.map(({ ids, changes }) => [...ids, changes]);

describe('shapes', () => {
  // Anticlockwise round the unit circle's upper half.
  const half = wall(0, 1, 0, -1, 0, { bulge: 1 });

  test('an arc is followed, outlined and measured along its circle', () => {
    expect(pointAlong(half, 0.25)).toEqual(near(Math.SQRT1_2, Math.SQRT1_2));
    for (const { x, y } of outlineOf(half, 0.2)) {
      const fromLine = y >= 0 ? Math.abs(Math.hypot(x, y) - 1) : Math.hypot(Math.abs(x) - 1, y);
      expect(fromLine).toBeCloseTo(0.1, 9);
    }
    expect(measureWall(half)).toBe('3.142 m, turning 180°');
    expect(measureWall(wall(0, 0, 0, 3, 4))).toBe('5 m at 53.13°');
  });

  test('an end comes to rest on the side of a wall, but not of a piston, and not with Alt', () => {
    const walls = [half, wall(1, 4, -3, 4, 3), wall(2, 6, -3, 6, 3, { fixed: false })];
    const place = (...point) => placeEnd(at(...point), { table, walls });
    expect(place(3.8, 1)).toEqual({ x: 4, y: 1 });
    expect(place(0.66, 0.88)).toEqual(near(0.6, 0.8));
    for (const point of [
      [0, -1.1],
      [3.5, 1],
      [3.9, 3.5],
      [5.9, 0],
      [3.8, 1, { alt: true }],
    ])
      expect(place(...point)).toEqual({ x: point[0], y: point[1] });
  });

  test('Shift keeps to steps of 15°, as far as the rail', () => {
    const place = (x, y) => placeEnd(at(x, y, { shift: true }), { table, walls: [] }, { x: 0, y: 0 });
    expect(place(5, 0.3)).toEqual({ x: 5, y: 0 });
    expect(place(6.5, 6)).toEqual(near(6, 6));
  });
});

describe('handles', () => {
  const walls = [wall(0, 0, 0, 4, 0), wall(1, 4, 0, 4, 3), wall(2, 4, 0, 6, 0, { fixed: false })];

  test('a joint takes its walls along, leaves a piston, and never shrinks one to nothing', () => {
    const handle = endHandle(walls[0], 2, { table, walls });
    expect(changesOf(handle.pull(at(5, -1)))).toEqual([
      [0, { x2: 5, y2: -1 }],
      [1, { x1: 5, y1: -1 }],
    ]);
    expect(handle.pull(at(4, 3))).toBeNull();
  });

  test('the middle follows the pointer up to half a circle, and springs straight', () => {
    const [handle] = bendHandles(walls[0]);
    const bulges = [-1, 1, 5, 0.1].map((y) => handle.pull(at(2.3, y)).commands[0].changes.bulge);
    expect(bulges).toEqual([0.5, -0.5, -1, 0]);
    expect(handle.pull(at(2.3, 1)).at).toEqual(near(2, 1));
    expect(bendHandles(walls[2])).toEqual([]);
  });

  test('a body slides along the rail that stops it', () => {
    const moved = bodyHandle(walls[0], table).pull(at(9, 2), at(1, 0));
    expect(changesOf(moved)).toEqual([[0, { x1: 6, y1: 2, x2: 10, y2: 2 }]]);
  });

  test('a rectangle keeps the sides that are not pulled, and a circle its centre', () => {
    const pull = (zone, from, to) =>
      zoneHandles({ id: 0, kind: 'counter', x: 1, y: 1, ...zone }, [...EDGES, ...CORNERS], table, 0.025)
        .find(({ at }) => at.x === from.x && at.y === from.y)
        .pull(to)?.commands[0].changes;
    const size = { width: 4, height: 2 };
    expect(pull(size, at(3, 1), at(5, 4))).toEqual({ x: 2, y: 1, width: 6, height: 2 });
    expect(pull(size, at(-1, 0), at(0, -2))).toEqual({ x: 1.5, y: 0, width: 3, height: 4 });
    expect(pull(size, at(3, 1), at(-1, 1))).toBeUndefined();
    expect(pull({ radius: 1 }, at(2, 1), at(4, 5))).toEqual({ x: 1, y: 1, radius: 5 });
  });

  test('the arrow of a source keeps its speed when turned, and stops it when pushed in', () => {
    const source = { id: 0, kind: 'source', x: 0, y: 0, radius: 1, sphere: { vx: 4, vy: 0 } };
    const tip = zoneHandles(source, EDGES, table, METRES_PER_PIXEL).find(({ tail }) => tail);
    expect(changesOf(tip.pull(at(0, tip.at.x)))).toEqual([[0, { sphere: { vx: 0, vy: 4 } }]]);
    expect(changesOf(tip.pull(at(0.5, 0)))).toEqual([[0, { sphere: { vx: 0, vy: 0 } }]]);
  });
});

describe('tools', () => {
  let tab: Tab;
  afterEach(() => tab.saved());

  async function open(scene = {}) {
    tab = await Tab.open();
    await tab.openFile('Built', JSON.stringify({ spheres: [], ...scene }));
    const editor = { state: tab.state, scenes: tab.scenes, view: { table } };
    return { walls: new WallTool(editor), zones: new ZoneTool(editor) };
  }

  function stroke(tool, from, to) {
    return tool.begin({ ...from, isDrag: false }).commit(to ?? { ...from, isDrag: false });
  }

  const ends = ({ walls = [] }) => walls.map(({ x1, y1, x2, y2 }) => [x1, y1, x2, y2]);

  test('clicks make a chain, which a second click on its corner ends, with one undo for each wall', async () => {
    const { walls } = await open();
    for (const point of [at(0, 0), at(3, 0), at(3, 2), at(3.1, 2), at(-5, 0)]) await stroke(walls, point);
    expect(walls.dismiss()).toBe(true);
    expect(ends(await tab.scenes.snapshot())).toEqual([
      [0, 0, 3, 0],
      [3, 0, 3, 2],
    ]);
    await tab.scenes.restore('undo');
    expect(ends(await tab.scenes.snapshot())).toEqual([[0, 0, 3, 0]]);
  });

  test('a source pours 500 at once into a room drawn in mid-run, which outlasts Reset and a reload', async () => {
    const { walls, zones } = await open();
    await tab.play(30);
    expect(await stroke(walls, at(0, 6), at(0, -6))).toBe('Wall added: 12 m at -90°.');
    await stroke(zones, at(-5, 4));
    for (let second = 0; second < 16; second++) await tab.play(60);
    const { spheres } = await tab.scenes.snapshot();
    expect(spheres).toHaveLength(500);
    expect(spheres.filter(({ x }) => x > 0)).toEqual([]);
    await tab.saved();
    tab = await tab.reload();
    await tab.scenes.reset();
    const scene = await tab.scenes.snapshot();
    expect(ends(scene)).toEqual([[0, 6, 0, -6]]);
    expect(scene).toMatchObject({ time: 0, spheres: [], zones: [{ kind: 'source', x: -5, y: 4 }] });
  });

  test('a zone with no height is not made, and the page says why', async () => {
    const { zones } = await open();
    await stroke(zones, at(0, 0), at(4, 0));
    expect((await tab.scenes.snapshot()).zones).toBeUndefined();
    expect(tab.state.current.message.text).toMatch(/needs a width and a height/);
  });

  test('several walls or zones are edited as one, or not at all', async () => {
    await open({
      walls: [wall(0, 0, 0, 4, 0), wall(1, 0, 1, 4, 1, { fixed: false }), wall(2, 0, 2, 4, 2)],
      zones: [0, 3].map((x) => ({ kind: 'pocket', x, y: -3, radius: 1 })),
    });
    const { walls, zones } = await tab.scenes.snapshot();
    const numbered = (parts) => parts.map((part, id) => ({ ...part, id }));
    const selection = { spheres: [], walls: [0, 1], zones: [0, 1], links: [] };
    tab.state.update({ walls: numbered(walls), zones: numbered(zones), selection });
    await selectedParts(tab, 'zones').change(() => ({ radius: 2 }));
    await selectedParts(tab, 'walls').change(() => ({ thickness: 1 }));
    await expect(selectedParts(tab, 'walls').change(() => ({ bulge: 1 }))).rejects.toThrow(
      'a piston is straight',
    );
    expect(await tab.scenes.snapshot()).toMatchObject({
      walls: [{ thickness: 1, bulge: 0 }, { thickness: 1 }, { thickness: 0.2 }],
      zones: [{ radius: 2 }, { radius: 2 }],
    });
    await tab.scenes.restore('undo');
    expect((await tab.scenes.snapshot()).walls).toEqual(walls);
  });
});
