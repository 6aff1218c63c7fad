import { describe, expect, test } from 'vitest';
import { firstHint, forTouch } from '../../src/app/shell/hints.ts';
import { addPart } from '../../src/document/commands/part-commands.ts';
import { openEmptyTable, TiltSwitch } from '../../src/editor/actions/table.ts';
import { snap } from '../../src/editor/input/snapping.ts';
import { pulledVelocity, SphereTool } from '../../src/editor/tools/sphere-tool.ts';
import { SprayTool } from '../../src/editor/tools/spray-tool.ts';
import { WallTool } from '../../src/editor/tools/wall-tool.ts';
import { ZoneTool } from '../../src/editor/tools/zone-tool.ts';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { sceneOverlap } from '../engine/overlap.ts';
import { wallGap } from '../presets/helpers.ts';
import { Tab } from './tab.ts';

const at = (x, y, more = {}) => ({
  x,
  y,
  raw: { x, y },
  input: 'mouse',
  isDrag: true,
  metresPerPixel: 0.02,
  ...more,
});

function spray(tool: SprayTool, ...path) {
  const points = path.map(([x, y]) => at(x, y));
  const stroke = tool.begin(points[0]);
  for (const point of points) stroke.move(point);
  return stroke.commit(points.at(-1));
}

async function emptyTab() {
  const tab = await Tab.open();
  await openEmptyTable(tab, false);
  return { tab, tool: new SprayTool(tab) };
}

const spheresOf = async (tab: Tab) => (await tab.scenes.snapshot()).spheres;

describe('snapping', () => {
  const snapping = {
    table: { width: 20, height: 12 },
    walls: [{ x1: 2.337, y1: 1.111, x2: 2.5, y2: 1.2 }],
    gridSpacing: 1,
    gridOnly: false,
    metresPerPixel: 0.02,
    reach: 9,
  };

  test.each([
    ['the nearer end of a wall', [2.4, 1.1], [2.337, 1.111]],
    ['each near line of the grid', [4.07, -2.473], [4, -2.48]],
    ['a rail', [9.85, 0.305], [10, 0.3]],
    ['the table, from beyond it', [-40, 7], [-10, 6]],
  ])('goes to %s', (_, [x, y], expected) => {
    const point = snap({ x, y }, snapping);
    expect([point.x, point.y]).toEqual(expected);
  });

  test('keeps to the crossings when the switch is on', () => {
    expect(snap({ x: 4.4, y: -2.6 }, { ...snapping, gridOnly: true })).toMatchObject({ x: 4, y: -3 });
  });
});

test('a pull gives a round speed at a whole angle, or at a multiple of 15° with Shift', () => {
  const from = { x: 1, y: 1 };
  for (const to of [at(2.74, 1.995), at(2.8, 1.88, { shift: true })]) {
    const { x, y } = pulledVelocity(from, to, 1);
    expect(x).toBeCloseTo(Math.sqrt(3), 12);
    expect(y).toBeCloseTo(1, 12);
  }
  expect(pulledVelocity(from, at(1.05, 1), 1)).toEqual({ x: 0, y: 0 });
});

test('New is one undo, and keeps what was built before it', async () => {
  const { tab, tool } = await emptyTab();
  await spray(tool, [0, 0]);
  const built = await spheresOf(tab);
  await openEmptyTable(tab, true);
  const { spheres, table } = await tab.scenes.snapshot();
  expect(spheres).toEqual([]);
  expect(table.height).toBeGreaterThan(table.width);
  await tab.scenes.restore('undo');
  expect(await spheresOf(tab)).toEqual(built);
});

test('two strokes spray 500 spheres into free room, and each is one undo', async () => {
  const { tab, tool } = await emptyTab();
  await tab.scenes.edit([addPart('walls', { x1: -3, y1: 6, x2: 1, y2: 0 })]);
  await spray(tool, [-6, 5], [-1, 5], [6, 5]);
  const first = await spheresOf(tab);
  await spray(tool, [6, 3], [0, 3], [-6, 3]);
  const scene = await tab.scenes.snapshot();
  expect(scene.spheres.length).toBeGreaterThan(500);
  expect(sceneOverlap(scene)).toBe(0);
  expect(scene.spheres.filter((sphere) => wallGap(scene, sphere) < 0)).toEqual([]);
  expect(tool.hint({ ...tab.state.current, walls: scene.walls })).toContain('Tilt');
  await spray(tool, [3, 4]);
  expect(tab.state.current.message.text).toBe('There is no free room there.');
  await tab.scenes.restore('undo');
  expect(await spheresOf(tab)).toEqual(first);
  await tab.scenes.restore('undo');
  expect(await spheresOf(tab)).toEqual([]);
});

test('a cancelled spray leaves nothing, and takes nothing else with it', async () => {
  const { tab, tool } = await emptyTab();
  await spray(tool, [0, 0]);
  const before = await spheresOf(tab);
  // The second finds no room, so it has made no edit to take back.
  for (const point of [at(5, 0), at(0, 0)]) {
    await tool.begin(point).cancel();
    expect(await spheresOf(tab)).toEqual(before);
    expect(tab.state.current.status.canRedo).toBe(false);
  }
});

test('what is poured on one spot while time runs outlasts Reset and a reload, with no overlap', async () => {
  const { tab, tool } = await emptyTab();
  await new TiltSwitch(tab).flip();
  await spray(tool, [0, 4]);
  const puff = (await spheresOf(tab)).length;
  for (let more = 0; more < 2; more++) {
    await tab.play(70);
    await spray(tool, [0, 4]);
  }
  expect(await spheresOf(tab)).toHaveLength(3 * puff);
  const reloaded = await tab.reload();
  expect(await spheresOf(reloaded)).toHaveLength(3 * puff);
  await reloaded.scenes.reset();
  const scene = await reloaded.scenes.snapshot();
  expect(scene.spheres).toHaveLength(3 * puff);
  expect(sceneOverlap(scene)).toBeLessThan(1e-9);
  expect(Math.min(...scene.spheres.map(({ y }) => y))).toBeGreaterThan(1);
});

test('the spray fills only the pointer’s side of a wall', async () => {
  const { tab, tool } = await emptyTab();
  const walls = [{ x1: 0, y1: -6, x2: 0, y2: 6, thickness: 0.05 }];
  await tab.scenes.edit([{ type: 'add', parts: { walls } }]);
  await spray(tool, [-0.3, -4], [-0.3, -2], [-0.2, 0]);
  const left = await spheresOf(tab);
  expect(left.length).toBeGreaterThan(50);
  expect(left.filter(({ x }) => x > 0)).toEqual([]);
  await spray(tool, [-1, 4], [1, 4]);
  const across = (await spheresOf(tab)).slice(left.length);
  for (const side of [-1, 1]) expect(across.filter(({ x }) => side * x > 0).length).toBeGreaterThan(30);
});

test.each([false, true])('Tilt gives a new table 9.81 m/s² (upright: %s)', async (isUpright) => {
  const tab = await Tab.open();
  await openEmptyTable(tab, isUpright);
  await new TiltSwitch(tab).flip();
  expect((await tab.scenes.snapshot()).gravity).toEqual({ x: 0, y: -9.81 });
});

test('Tilt levels a table, and brings its own tilt back', async () => {
  const tab = await Tab.open();
  await tab.scenes.open({ scene: { spheres: [], gravity: { x: 1, y: 2 } } });
  const tilt = new TiltSwitch(tab);
  for (const gravity of [
    { x: 0, y: 0 },
    { x: 1, y: 2 },
  ]) {
    await tilt.flip();
    expect(tab.state.current.status.settings.gravity).toEqual(gravity);
  }
});

test('the Sphere tool keeps its size among smaller spheres, until another scene opens', async () => {
  const { tab } = await emptyTab();
  const tool = new SphereTool(tab);
  const point = at(0, 4, { isDrag: false, isOnTable: true });
  // The pull's scale is the view's, and a peg needs none.
  tool.variants.choose('Peg');
  await tool.begin(point).commit(point);
  const [{ radius, fixed }] = await spheresOf(tab);
  expect(fixed).toBe(true);
  const spheres = [1, 2, 3, 4, 5].map((x) => ({ x, y: 0, radius: 0.125 }));
  await tab.scenes.edit([{ type: 'add', parts: { spheres: spheres } }]);
  await tab.scenes.reset();
  expect(tool.height).toBe(radius);
  await tab.scenes.open({ scene: { spheres } });
  expect(tool.height).toBe(0.125);
});

test('the spray makes a moving elastic gas, or inelastic grains at rest', async () => {
  const { tab, tool } = await emptyTab();
  for (const [kind, x] of [
    ['Gas', -5],
    ['Grains', 5],
  ] as const) {
    tool.variants.choose(kind);
    await spray(tool, [x, 0]);
  }
  const made = (await spheresOf(tab)).map(
    ({ x, mode, vx, vy }) => `${x < 0} ${mode} ${Math.hypot(vx, vy) > 0}`,
  );
  expect(new Set(made)).toEqual(new Set(['true elastic true', 'false inelastic false']));
});

test.each([SphereTool, SprayTool, WallTool, ZoneTool])(
  'tool %# goes from any of its variants to any other',
  async (Tool) => {
    const { variants } = new Tool((await emptyTab()).tab);
    expect(variants.read()).toBe(variants.names[0]);
    for (const name of variants.names.flatMap((first) =>
      variants.names.flatMap((second) => [first, second]),
    )) {
      variants.choose(name);
      expect(variants.read()).toBe(name);
    }
  },
);

test('the hint names the gate between two rooms, and not the race’s finish tape', async () => {
  const tab = await Tab.open();
  const hintIn = (scene) => firstHint({ ...tab.state.current, walls: new World(scene).walls() });
  expect(hintIn(presets.diffusion({ count: 10 }))).toMatch(/^Click the gate/);
  expect(hintIn(presets.rollingRace())).toMatch(/^Drag a sphere/);
});

test('hints tell a finger to tap', () => {
  expect(forTouch('Click, or drag a box; Shift adds')).toBe('Tap, or drag a box');
  expect(forTouch('Drag, or click from corner to corner')).toBe('Drag, or tap from corner to corner');
});
