import { afterEach, expect, test } from 'vitest';
import { addPart, removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { pushPiston } from '../../src/editor/actions/walls.ts';
import { clickWall } from '../../src/editor/parts/walls.ts';
import { burstEnergy, selectedId, selectedPart } from '../../src/editor/state/selection.ts';
import { decodeLink } from '../../src/formats/link.ts';
import { STREAM } from '../runtime/stream.ts';
import { Tab } from './tab.ts';

const GATE = { x1: -3, y1: 3, x2: -3, y2: 6, role: 'gate' };
const PISTON = { x1: 8, y1: -6, x2: 8, y2: -4, role: 'piston' };
const SCENE = { ...STREAM, walls: [{ x1: -9, y1: 5, x2: -8, y2: 5 }, GATE, PISTON] };

let tab: Tab;

afterEach(() => tab.saved());

async function open(scene = SCENE) {
  tab = await Tab.open();
  await tab.openFile('Works', JSON.stringify(scene));
}

async function select(changes) {
  tab.state.update(changes);
  await tab.scenes.snapshot();
  return tab.state.current;
}

const labelled = ({ spheres }) => spheres.flatMap(({ label, mass }) => (label ? [[label, mass]] : []));

test('a sphere or a wall is selected, and neither once it has left the table', async () => {
  await open();
  await select({ selection: selectionOf({ walls: [1] }) });
  expect(await select({ selection: selectionOf({ spheres: [0] }) })).toMatchObject({
    selection: { spheres: [0], walls: [] },
  });
  await tab.play(60);
  expect(selectedId(tab.state.current, 'spheres')).toBeNull();

  const [id] = await tab.scenes.edit([addPart('walls', { x1: 0, y1: 4, x2: 1, y2: 4 })]);
  await select({ selection: selectionOf({ spheres: [1] }) });
  expect(await select({ selection: selectionOf({ walls: [id] }) })).toMatchObject({
    selection: { spheres: [], walls: [id] },
  });
  await tab.scenes.restore('undo');
  expect(selectedId(tab.state.current, 'walls')).toBeNull();
});

test.each([
  ['running', false],
  ['paused', true],
])('pushes from the panel move a piston by strides of 0.5 m while %s', async (_, paused) => {
  await open();
  await select({ selection: selectionOf({ walls: [2] }), paused });
  for (const direction of [
    { x: -1, y: 0 },
    { x: 0, y: 1 },
    { x: -1, y: 0 },
  ]) {
    pushPiston(tab, direction);
    await tab.scenes.snapshot();
  }
  await tab.play(90);
  expect(selectedPart(tab.state.current, 'walls')).toMatchObject({
    x1: expect.closeTo(7, 2),
    y1: -6,
    fixed: true,
  });
});

test('a push goes its whole stride, though the page has fallen seconds behind the worker', async () => {
  await open();
  const { status } = await select({ selection: selectionOf({ walls: [2] }) });
  await tab.play(180);
  const newest = tab.state.current.status;
  tab.state.update({ status, paused: false });
  pushPiston(tab, { x: -1, y: 0 });
  tab.state.update({ status: newest });
  await tab.play(90);
  expect(selectedPart(tab.state.current, 'walls').x1).toBeCloseTo(7.5, 2);
});

test('the energy of a burst suits the cluster, until the user sets one', async () => {
  const pair = [-0.5, 0.5].map((x) => ({ x, y: 0, mass: 2, mode: 'magnetic', cluster: 0 }));
  await open({ spheres: [...pair, { x: 5, y: 0 }] });
  // 4 kg at 2 m/s has 8 J, which is rounded up.
  expect(burstEnergy(await select({ selection: selectionOf({ spheres: [0] }) }))).toBe(10);
  expect(burstEnergy(await select({ burstEnergy: 6 }))).toBe(6);
  expect(burstEnergy(await select({ selection: selectionOf({ spheres: [2] }) }))).toBeUndefined();
});

test('a reload and a link have the open gate and the pushed piston, and Reset after the reload has neither', async () => {
  await open();
  await clickWall(tab, selectedPart(await select({ selection: selectionOf({ walls: [1] }) }), 'walls'));
  await select({ selection: selectionOf({ walls: [2] }) });
  pushPiston(tab, { x: -1, y: 0 });
  await tab.scenes.edit([{ type: 'heat', factor: 4 }]);
  await tab.play(60);
  const { walls, zones, spheres } = await tab.scenes.snapshot();
  expect(walls).toMatchObject([{}, { open: true }, { x1: 7.5 }]);
  const link = await decodeLink(await tab.scenes.read({ type: 'link' }));
  expect(link.scene).toMatchObject({ walls, zones, spheres });

  await tab.saved();
  tab = await tab.reload();
  expect(await tab.scenes.snapshot()).toMatchObject({ walls, zones, spheres });
  await tab.scenes.reset();
  expect(await tab.scenes.snapshot()).toMatchObject({ ...SCENE, walls: [{}, { open: false }, PISTON] });
});

test('edits that the worker never heard reach the right sphere, wall and zone after a reload', async () => {
  await open();
  await tab.scenes.edit([removePart('walls', 0), removePart('zones', 0), addPart('zones', STREAM.zones[0])]);
  await tab.play(150);
  const [added] = await tab.scenes.edit([addPart('spheres', { x: 0, y: 4, label: 'added' })]);
  await tab.saved();
  tab.worker.isDeaf = true;
  const commands = [
    setPart('spheres', added, { mass: 3 }),
    setPart('spheres', 1, { mass: 2 }),
    setPart('walls', 2, { label: 'Lid' }),
    { type: 'swingGate', id: 1 },
    setPart('zones', 1, { label: 'Drain' }),
  ];
  tab.scenes.edit(commands).catch(() => undefined);
  tab = await tab.reload();
  const scene = await tab.scenes.snapshot();
  expect(scene).toMatchObject({
    walls: [
      { ...GATE, open: true },
      { ...PISTON, label: 'Lid' },
    ],
    zones: [{ kind: 'pocket', label: 'Drain' }, { kind: 'source' }],
  });
  expect(labelled(scene)).toEqual([
    ['stays', 2],
    ['added', 3],
  ]);
  await tab.scenes.reset();
  expect(labelled(await tab.scenes.snapshot())).toEqual([
    ['doomed', 1],
    ['stays', 2],
    ['added', 3],
  ]);
});
