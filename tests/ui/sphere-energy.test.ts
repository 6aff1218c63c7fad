import { expect, test } from 'vitest';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { describeEnergy } from '../../src/editor/selection/energy.ts';
import { Tab } from './tab.ts';

async function energyOf(scene, ids = [0]) {
  const tab = await Tab.open();
  await tab.scenes.open({ scene });
  tab.state.update({ selection: selectionOf({ spheres: ids }) });
  await tab.scenes.snapshot();
  return describeEnergy(tab.state.current);
}

/** Its radius is 0.5 m, so a spin of 4 rad/s is that of rolling. It has 6 J in moving. */
const BALL = { x: 0, y: 0, vx: 2, mass: 3 };

test('a rolling ball has 2/7 of its energy in turning, and a ring half', async () => {
  expect(await energyOf({ spheres: [{ ...BALL, spin: -4 }] })).toEqual({ moving: '6', turning: '2.4 (29%)' });
  expect(await energyOf({ spheres: [{ ...BALL, spin: -4, inertia: 1 }] })).toEqual({
    moving: '6',
    turning: '6 (50%)',
  });
});

test('spin about a level axis counts only on a cloth with hold', async () => {
  const spheres = [{ ...BALL, spinY: 4, contactFriction: 1 }];
  expect((await energyOf({ spheres, table: { slidingFriction: 2 } })).turning).toBe('2.4 (29%)');
  expect((await energyOf({ spheres })).turning).toBe('0');
});

test('the energy is not given for a group, or in a scene without spin', async () => {
  expect(
    await energyOf(
      {
        spheres: [
          { ...BALL, spin: 1 },
          { x: 3, y: 0 },
        ],
      },
      [0, 1],
    ),
  ).toBeUndefined();
  expect(await energyOf({ spheres: [BALL] })).toBeUndefined();
});
