import { expect, test, vi } from 'vitest';
import { makeLink } from '../../src/app/sharing/links.ts';
import { upgradeMetadata } from '../../src/app/storage/version-2.ts';
import { decodeLink } from '../../src/formats/link.ts';
import { Painter } from '../../src/view/painter.ts';
import { frameOf } from '../view/frames.ts';
import { Tab } from './tab.ts';

const ENDS = [
  { x: -1, y: -2, height: 0 },
  { x: 3, y: 1, height: 0.5 },
  { x: -1, y: 2, height: 0 },
];
const rulerOf = ({ state }) => state.current.ruler ?? false;

async function withRuler() {
  const tab = await Tab.open();
  await tab.scenes.openPreset('twoSpheres');
  tab.state.update({ ruler: ENDS });
  return tab;
}

test('the ruler goes with its scene: into a file and a link, through a reset, an undo and a reload', async () => {
  const tab = await withRuler();
  const { file } = await tab.scenes.read({ type: 'write', format: 'json' });
  vi.stubGlobal('matchMedia', () => ({ matches: false }));
  expect((await decodeLink((await makeLink(tab)).fragment)).scene.view.ruler).toEqual(ENDS);
  await tab.scenes.reset();
  expect(rulerOf(tab)).toEqual(ENDS);
  await tab.scenes.openPreset('pi');
  expect(rulerOf(tab)).toBe(false);
  await tab.scenes.restore('undo');
  expect(rulerOf(tab)).toEqual(ENDS);
  await tab.saved();
  const again = await tab.reload();
  expect(rulerOf(again)).toEqual(ENDS);
  await again.scenes.openPreset('pi');
  await again.openFile('Saved', await file.text());
  expect(rulerOf(again)).toEqual(ENDS);
  expect(again.scenes.viewing.isChanged).toBe(false);
});

test('a script lays the ruler and takes it off, and one that is off is not saved', async () => {
  const tab = await Tab.open();
  await tab.scenes.open({ scene: { version: 3, view: { ruler: ENDS } } });
  tab.scenes.viewing.change({ ruler: null });
  expect(rulerOf(tab)).toBe(false);
  expect((await tab.scenes.snapshot()).view).toEqual({});
  tab.scenes.viewing.change({ ruler: ENDS.map(({ x, y }) => ({ x, y })) });
  expect(rulerOf(tab)).toEqual(ENDS.map((end) => ({ ...end, height: 0 })));
});

test('what version 2 held under the new names is kept, in a scene and in kept work', async () => {
  const view = { ruler: 'wooden', scales: [1, 2] };
  const cover = upgradeMetadata({ ownView: view, view });
  const draft = { metadata: cover, recipe: { preset: 'pi', options: {}, adjustments: {} } };
  const tab = await Tab.open();
  for (const source of [{ scene: { version: 2, view } }, { draft }]) {
    await tab.scenes.open(source);
    expect(rulerOf(tab)).toBe(false);
    expect((await tab.scenes.snapshot()).view).toMatchObject(view);
  }
});

test.each([
  { velocityArrows: true },
  { momentumArrows: true },
  { trails: true },
  { trails: true, trailHeaviest: true },
  { colorBy: 'speed' },
])('scales for %j are kept just when the table no longer gives them', async (switches) => {
  const { instruments: usual } = (await Tab.open()).state.current;
  const showing = (frame) => {
    const renderer = { getContext: () => ({ getParameter: () => null }), setClearAlpha() {}, info: {} };
    const { instruments, kinds } = new Painter(renderer, null);
    instruments.show({ ...usual, ...switches });
    const show = (next) => {
      kinds.spheres.data.accept(next);
      instruments.accept(next);
      instruments.update();
    };
    show(frame);
    return { instruments, show };
  };
  const stream = frameOf([{ x: 0, y: 0, vx: 40, mass: 30 }]);
  const first = showing(frameOf([]));
  expect(first.instruments.scalesToKeep()).toBeUndefined();
  first.show(stream);
  const { instruments: reopened } = showing(stream);
  expect(reopened.key).not.toEqual(first.instruments.key);
  reopened.rescale(first.instruments.scalesToKeep());
  reopened.update();
  expect(reopened.key).toEqual(first.instruments.key);
});
