import { expect, test } from 'vitest';
import { selectedZone } from '../../src/editor/state/selection.ts';
import { NO_SELECTION } from '../../src/editor/state/state.ts';
import { Tab } from './tab.ts';

const SCENE = {
  spheres: [
    { x: -4, y: 0, mass: 2, color: '#ff0000' },
    { x: 0, y: 0, mass: 2, vx: 3 },
    { x: 0, y: 3, mass: 2 },
  ],
  walls: [{ x1: -8, y1: -4, x2: -6, y2: -4 }],
  zones: [{ kind: 'pocket', x: 2, y: 0, radius: 0.5 }],
};

async function opened() {
  const tab = await Tab.open();
  await tab.scenes.open({ scene: SCENE });
  const select = async (changes) => {
    tab.state.update(changes);
    await tab.scenes.snapshot();
    return tab.state.current;
  };
  return { tab, select };
}

test('the selection and the single ids follow each other', async () => {
  const { select } = await opened();
  const none = { spheres: [], walls: [], zones: [] };
  expect((await select({ selectedId: 1 })).selection).toEqual({ ...none, spheres: [1] });
  const many = { spheres: [0, 1], walls: [0], zones: [0] };
  expect(await select({ selection: many })).toMatchObject({ ...NO_SELECTION, selection: many });
  expect((await select({ selectedWallId: 0 })).selection).toEqual({ ...none, walls: [0] });
  const state = await select({ selection: { ...none, zones: [0] } });
  expect(state).toMatchObject({ selectedWallId: null, selectedZoneId: 0 });
  expect(selectedZone(state)).toMatchObject({ kind: 'pocket', x: 2 });
  expect(await select({ selectedZoneId: null })).toMatchObject(NO_SELECTION);
});

test('the status says in which fields the spheres differ, and what leaves the table leaves the selection', async () => {
  const { tab, select } = await opened();
  const { status } = await select({ selection: { spheres: [0, 1, 2], walls: [0], zones: [] } });
  expect(status.group.mixed.toSorted()).toEqual(['angle', 'color', 'speed', 'vx']);
  expect(status.group.first.mass).toBe(2);
  await tab.play(60);
  expect((await select({})).selection).toEqual({ spheres: [0, 2], walls: [0], zones: [] });
  await tab.scenes.edit([
    { type: 'removeWall', id: 0 },
    { type: 'remove', id: 0 },
  ]);
  expect((await select({})).selectedId).toBe(2);
  await tab.saved();
});
