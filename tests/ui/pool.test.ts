import { expect, test } from 'vitest';
import { rackAgain } from '../../src/features/pool/racking.ts';
import { presets } from '../../src/presets/index.ts';
import { Tab } from './tab.ts';

const scoreIn = (tab: Tab) => tab.state.current.status.score;

/** One ball is left, and a shot up the middle of the table drops it. */
async function clear(changes = {}) {
  const scene = presets.pool();
  const spheres = [scene.spheres[0], { ...scene.spheres[8], x: 0, y: 0.5 }];
  const tab = await Tab.open();
  await tab.scenes.open({ scene: { ...scene, spheres, ...changes } });
  await tab.scenes.edit([{ type: 'shoot', id: 1, velocity: { x: 0, y: 2 } }]);
  await tab.play(10);
  return tab;
}

test('a reload keeps the score, and Rack again returns to the table’s own rack', async () => {
  const first = await clear();
  await first.saved();
  const tab = await first.reload();
  expect(scoreIn(tab)).toMatchObject({ shots: 1, pocketed: [8], remaining: [] });
  await rackAgain(tab);
  expect(scoreIn(tab)).toMatchObject({ shots: 0, pocketed: [], remaining: [8] });
  await tab.saved();
});

test('a game that was opened halfway gets a full rack with its reader’s limits, and Undo takes that back', async () => {
  const view = { ...presets.pool().view, input: 'throw' };
  const tab = await clear({ game: { shots: 20, pocketed: [1, 2] }, view });
  await rackAgain(tab);
  expect([scoreIn(tab).shots, scoreIn(tab).remaining.length]).toEqual([0, 15]);
  expect(tab.state.current.access.input).toBe('throw');
  await tab.scenes.restore('undo');
  expect(scoreIn(tab)).toMatchObject({ shots: 21, pocketed: [1, 2, 8] });
  await tab.saved();
});
