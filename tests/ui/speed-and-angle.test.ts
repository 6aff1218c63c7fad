import { expect, test } from 'vitest';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { SpeedAndAngle } from '../../src/editor/selection/speed-and-angle.ts';
import { Tab } from './tab.ts';

const ROOT_3 = Math.sqrt(3);

async function select(tab, id) {
  tab.state.update({ selection: selectionOf({ spheres: [id] }) });
  await tab.scenes.snapshot();
}

async function open(spheres) {
  const tab = await Tab.open();
  await tab.scenes.open({ scene: { spheres } });
  await select(tab, 0);
  return { tab, fields: new SpeedAndAngle(tab.state, tab.scenes) };
}

async function expectVelocity(tab, index, vx, vy) {
  const sphere = (await tab.scenes.snapshot()).spheres[index];
  expect([sphere.vx, sphere.vy]).toEqual([expect.closeTo(vx, 12), expect.closeTo(vy, 12)]);
}

test('an angle typed for a sphere at rest waits for a speed, and outlasts a stop', async () => {
  const { tab, fields } = await open([
    { x: 0, y: 0 },
    { x: 3, y: 0 },
  ]);
  await fields.setAngle(390);
  expect(fields.read()).toEqual({ size: 0, angle: 30 });
  await select(tab, 1);
  expect(fields.read()).toEqual({ size: 0, angle: 0 });
  await select(tab, 0);
  await fields.setSpeed(2);
  await expectVelocity(tab, 0, ROOT_3, 1);
  await fields.setAngle(120);
  await expectVelocity(tab, 0, -1, ROOT_3);
  await fields.setSpeed(0);
  await fields.setSpeed(4);
  await expectVelocity(tab, 0, -2, 2 * ROOT_3);
  await expect(fields.setSpeed(-1)).rejects.toThrow(/^Speed must be .*got -1/);

  await tab.scenes.open({ scene: { spheres: [{ x: 0, y: 0 }] } });
  await select(tab, 0);
  expect(fields.read()).toEqual({ size: 0, angle: 0 });
  await tab.saved();
});

test('a speed typed after a hit keeps the direction of the run, and at Reset that of the set-up', async () => {
  // 1 kg comes back from 3 kg at half its speed.
  const { tab, fields } = await open([
    { x: -2, y: 0, vx: 2 },
    { x: 0, y: 0, mass: 3 },
  ]);
  await tab.play(60);
  expect(fields.read()).toEqual({ size: expect.closeTo(1, 12), angle: 180 });
  await fields.setSpeed(5);
  await expectVelocity(tab, 0, -5, 0);
  // This one is at rest in the set-up.
  await select(tab, 1);
  await fields.setAngle(90);
  await fields.setSpeed(3);
  const again = await tab.reload();
  await again.scenes.reset();
  await expectVelocity(again, 0, 5, 0);
  await expectVelocity(again, 1, 0, 3);
  await again.saved();
});

test('many spheres take a speed or an angle at once, each keeping the other, and pegs stay still', async () => {
  const { tab, fields } = await open([
    { x: 0, y: 0, vx: 3, vy: 4 },
    { x: 2, y: 0, vy: -1 },
    { x: 4, y: 0, fixed: true },
    { x: -2, y: 0, vx: 7 },
  ]);
  const choose = async (...spheres) => {
    tab.state.update({ selection: { spheres, walls: [], zones: [], links: [] } });
    await tab.scenes.snapshot();
  };
  const mixed = () => tab.state.current.status.selected.mixed;
  await choose(0, 1, 2);
  await fields.setSpeed(10);
  await expectVelocity(tab, 0, 6, 8);
  await expectVelocity(tab, 1, 0, -10);
  await choose(0, 1);
  expect(mixed()).toEqual(['vx', 'vy', 'angle']);
  await fields.setAngle(30);
  await tab.play(1);
  await tab.scenes.reset();
  for (const index of [0, 1]) await expectVelocity(tab, index, 5 * ROOT_3, 5);
  await expectVelocity(tab, 2, 0, 0);
  await expectVelocity(tab, 3, 7, 0);
  await tab.saved();
});
