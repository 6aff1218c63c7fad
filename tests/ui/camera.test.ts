import { expect, test } from 'vitest';
import { TiltSwitch } from '../../src/editor/actions/table.ts';
import { likelySphere, mayTurnUpright } from '../../src/editor/display/camera-control.ts';
import { Tab } from './tab.ts';

test.each([
  ['pool', true],
  ['threeModes', true],
  ['gas', true],
  ['recoil', false],
  ['diffusion', false],
  ['empty', false],
])('whether a tall screen may turn %s upright is %s', async (preset, mayTurn) => {
  const tab = await Tab.open();
  await tab.scenes.openPreset(preset);
  const { walls = [], zones = [] } = await tab.scenes.snapshot();
  expect(mayTurnUpright({ ...tab.state.current, walls, zones })).toBe(mayTurn);
});

test('a new size of table, its undo, and Count leave the camera where it is', async () => {
  const tab = await Tab.open();
  const camera = { x: 1, y: 2, orbit: 10, tilt: 30, zoom: 3 };
  tab.camera = camera;
  await tab.scenes.adjust({ type: 'configure', changes: { table: { width: 33 } } });
  await tab.scenes.restore('undo');
  await tab.scenes.setOption({ option: 'count', value: 2000 }, 'Count');
  expect(tab.state.current.status.count).toBe(2000);
  expect(tab.camera).toBe(camera);
  await tab.saved();
});

test('Tilt runs down the screen on a table that is seen from its end', async () => {
  const tab = await Tab.open();
  await new TiltSwitch(tab).flip({ x: -1, y: 0 });
  const { gravity } = await tab.scenes.snapshot();
  expect([Math.sign(gravity.x), gravity.y]).toEqual([-1, 0]);
  await tab.saved();
});

test('with none selected, the camera follows a source’s newest, a giant, or the fastest, and never a peg', () => {
  const spheres = (mass, fixed = [0, 0, 0, 0, 0, 1]) => ({
    count: 6,
    ids: [2, 4, 6, 8, 10, 12],
    mass,
    fixed,
    vx: (index) => [1, 1, -5, 1, 1, 9][index],
    vy: () => 0,
  });
  const alike = [1, 1, 1, 1, 1, 1000];
  expect(likelySphere(spheres(alike), true)).toBe(10);
  expect(likelySphere(spheres([1, 50, 1, 1, 1, 1000]), false)).toBe(4);
  expect(likelySphere(spheres(alike), false)).toBe(6);
  expect(likelySphere(spheres(alike, Array(6).fill(1)), false)).toBeNull();
});
