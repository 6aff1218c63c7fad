import { openDB } from 'idb';
import { describe, expect, test, vi } from 'vitest';
import { addPart, removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { newStroke } from '../../src/editor/scenes/strokes.ts';
import { Random } from '../../src/presets/random.ts';
import { Tab } from './tab.ts';

// A tab whose every save gets through is the reference for one that is cut short.

const ROW = JSON.stringify({ name: 'Row', spheres: [-4, 0, 4].map((x) => ({ x, y: 0, vy: 1 })) });
const addAt = (tab, x, stroke?) => tab.scenes.edit([addPart('spheres', { x, y: 3, mass: 9 })], stroke);
const add = (tab) => addAt(tab, 6);
const addAnother = (tab) => addAt(tab, 8);
const undo = (tab) => tab.scenes.restore('undo');
const redo = (tab) => tab.scenes.restore('redo');
const play = (tab) => tab.play(12);
const remove = (tab) => tab.scenes.edit([removePart('spheres', 0)]);
const weigh = (tab) => tab.scenes.edit([setPart('spheres', 1, { mass: 5 })]);
const retitle = (tab) => tab.scenes.retitle({ name: 'Mistake' });
const reset = (tab) => tab.scenes.reset();
const spray = (tab) => {
  const stroke = newStroke();
  return Promise.all([-8, -6].map((x) => addAt(tab, x, stroke)));
};
function carry(tab) {
  const moves = [-2, -3].map((y) => ({ type: 'move', to: { x: 0, y } }));
  for (const gesture of [{ type: 'take' }, ...moves, { type: 'letGo' }])
    tab.simulation.notify({ type: 'gesture', gesture: { ...gesture, id: 1 } });
  return tab.scenes.snapshot();
}

const STARTS = {
  'a preset': async (tab) => tab.scenes.openPreset('threeModes').then(() => tab),
  'a file': async (tab) => tab.openFile('Row', ROW).then(() => tab),
  'kept work': async (tab) => {
    await tab.openFile('Row', ROW);
    await tab.scenes.edit([addPart('spheres', { x: -8, y: -3 })]);
    await tab.scenes.edit([removePart('spheres', 2)]);
    await tab.saved();
    return tab.reload();
  },
};

async function stateOf(tab) {
  const { name, time, spheres } = await tab.scenes.snapshot();
  return JSON.stringify({ name, time, spheres }, (_, value) =>
    typeof value === 'number' ? Number(value.toFixed(6)) : value,
  );
}

/** No save gets through from the act at `stallsAt` on. With `isDeaf`, the worker does not hear the last act. */
async function outcome(start, acts, { stallsAt = acts.length, isDeaf = false } = {}) {
  let tab = await STARTS[start](await Tab.open());
  await tab.saved();
  for (const [at, act] of acts.entries()) {
    if (at === stallsAt) vi.spyOn(tab.database, 'change').mockReturnValue(new Promise(() => undefined));
    tab.worker.isDeaf = isDeaf && at === acts.length - 1;
    const acting = act(tab).catch(() => undefined);
    if (!tab.worker.isDeaf) await acting;
    if (at < stallsAt) await tab.saved();
  }
  if (stallsAt < acts.length) tab = await tab.reload();
  const state = await stateOf(tab);
  tab.end();
  return state;
}

describe.each(Object.keys(STARTS))('in %s, a reload at once', (start) => {
  test.each(
    [
      [add, undo],
      [add, undo, redo],
      [add, addAnother, undo],
      [add, addAnother, undo, undo],
      [remove, add, undo, weigh, add, undo],
      [play, add, play, undo],
      [add, spray, undo],
      [add, carry, undo],
      [add, retitle, undo],
      [add, play, reset, undo],
    ].map((acts) => [acts.map(({ name }) => name).join(', '), acts]),
  )('after %s has it so, wherever saving has stalled', async (_, acts) => {
    const wanted = await outcome(start, acts);
    for (const stallsAt of acts.keys())
      for (const isDeaf of [false, true])
        expect(await outcome(start, acts, { stallsAt, isDeaf }), `${stallsAt} ${isDeaf}`).toBe(wanted);
  });
});

test('so it is after any edits, undos and redos', async () => {
  const random = new Random(1);
  const choices = [add, remove, weigh, spray, retitle, undo, undo, undo, redo];
  for (let round = 0; round < 25; round++) {
    // Five edits come first, so that undo stays within the scene.
    const acts = [addAnother, weigh, carry, retitle, weigh];
    while (acts.length < 10) acts.push(choices[Math.floor(random.next() * choices.length)]);
    const stallsAt = Math.floor(random.next() * acts.length);
    const story = `${acts.map(({ name }) => name)} ${stallsAt}`;
    expect(await outcome('a file', acts, { stallsAt }), story).toBe(await outcome('a file', acts));
  }
});

test('an undo of a script’s edit takes back no edit of the user’s', async () => {
  const script = (tab) => tab.simulation.request({ member: 'set', args: [0, { mass: 4 }] });
  const { spheres } = JSON.parse(await outcome('a file', [add, script, undo], { stallsAt: 2 }));
  expect(spheres).toHaveLength(4);
});

test('the earlier drafts are few, take no other scene with them, and go at the next start', async () => {
  const drafts = async () => (await openDB('carom')).count('drafts');
  const tab = await STARTS['kept work'](await Tab.open());
  await tab.scenes.openPreset('twoSpheres');
  for (let mass = 2; mass < 30; mass++) await tab.set(0, { mass }).then(() => tab.saved());
  expect(await drafts()).toBeLessThan(12);
  const next = await tab.reload();
  await next.myScenes.open((await next.myScenes.list())[1]);
  expect([await next.masses(), await drafts()]).toEqual([[1, 1, 1], 2]);
});
