import { expect, test } from 'vitest';
import { removePart } from '../../src/document/commands/part-commands.ts';
import { selectedId, selectedPart } from '../../src/editor/state/selection.ts';
import { KINDS } from '../../src/scene/kinds.ts';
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

test('only a part that is selected alone has an id of its own, and is described', async () => {
  const { select } = await opened();
  const ids = (state) => KINDS.map((kind) => selectedId(state, kind));
  expect(ids(await select({ selection: { spheres: [1], walls: [0], zones: [], links: [] } }))).toEqual([
    null,
    null,
    null,
    null,
  ]);
  const state = await select({ selection: { spheres: [], walls: [], zones: [0], links: [] } });
  expect(ids(state)).toEqual([null, null, 0, null]);
  expect(selectedPart(state, 'zones')).toMatchObject({ kind: 'pocket', x: 2 });
  expect(selectedPart(state, 'spheres')).toBeUndefined();
});

test('the status says in which fields the spheres differ, and what leaves the table leaves the selection', async () => {
  const { tab, select } = await opened();
  const { status } = await select({ selection: { spheres: [0, 1, 2], walls: [0], zones: [], links: [] } });
  expect(status.selected.mixed.toSorted()).toEqual(['angle', 'color', 'speed', 'vx']);
  expect(status.selected.first.spheres.mass).toBe(2);
  await tab.play(60);
  expect((await select({})).selection).toEqual({ spheres: [0, 2], walls: [0], zones: [], links: [] });
  await tab.scenes.edit([removePart('walls', 0), removePart('spheres', 0)]);
  expect(selectedId(await select({}), 'spheres')).toBe(2);
  await tab.saved();
});
