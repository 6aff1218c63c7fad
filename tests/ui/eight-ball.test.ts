import { afterEach, describe, expect, test, vi } from 'vitest';
import { mayHandle } from '../../src/editor/state/state.ts';
import { Cue } from '../../src/features/aim/cue.ts';
import { playShownShots, SHOWN_MS } from '../../src/features/aim/shown-shots.ts';
import { gripping } from '../../src/features/aim/tip-ball.ts';
import { rack, rackAgain } from '../../src/features/pool/racking.ts';
import { playComputer, skipSpinning } from '../../src/features/pool/referee.ts';
import { followTurn } from '../../src/features/pool/turn.ts';
import { presets } from '../../src/presets/index.ts';
import { poolBall } from '../../src/presets/pool-table.ts';
import { Tab } from './tab.ts';

afterEach(() => vi.useRealTimers());

const scoreIn = (tab: Tab) => tab.state.current.status.score;
/** It touches no ball. */
const FOUL = { type: 'shoot', id: 0, velocity: { x: 0.1, y: 0 } };

function withGame(tab: Tab) {
  const cue = new Cue(tab);
  followTurn(tab.state);
  playComputer(tab);
  skipSpinning(tab);
  playShownShots(tab, cue, () => cue.release());
  return cue;
}

async function endgame(view = {}) {
  const scene = presets.eightBall();
  const places = { 0: [-0.5, 0], 3: [1, 0.2], 8: [0.8, -0.3], 11: [0, 0.45] };
  const spheres = Object.entries(places).map(([number, [x, y]]) => poolBall(Number(number), { x, y }));
  const game = { shots: 4, pocketed: [], eightBall: { turn: 0, isBreak: false, inHand: false, solids: 0 } };
  const tab = await Tab.open();
  const cue = withGame(tab);
  await tab.scenes.open({ scene: { ...scene, spheres, game, view: { ...scene.view, ...view } } });
  await tab.saved();
  return { tab, cue };
}

async function foul(tab: Tab) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  await tab.scenes.edit([FOUL]);
  tab.state.update({ paused: false });
  await tab.simulation.call({ type: 'skipToRest' });
}

/** Gives the worker its ticks, until the page has a line to show or it is plain that none will come. */
async function think(tab: Tab) {
  for (let round = 0; round < 200 && !tab.state.current.shownShot; round++) {
    tab.worker.runner.tick();
    await new Promise(setImmediate);
  }
  return tab.state.current.shownShot;
}

async function wait(tab: Tab, ms: number) {
  vi.advanceTimersByTime(ms);
  await tab.scenes.snapshot();
}

describe('the computer', () => {
  test('takes ball in hand, shows its line, shoots, and Undo takes that back with the user’s shot', async () => {
    const { tab, cue } = await endgame({ preview: 'none' });
    await foul(tab);
    expect(tab.state.current.turn.bar).toMatch(/computer/);
    await think(tab);
    await wait(tab, SHOWN_MS - 1);
    expect([cue.hold, cue.forecast.tracks[0].contacts[0].other, scoreIn(tab).shots]).toEqual(['shown', 3, 5]);
    await wait(tab, 1);
    expect(scoreIn(tab)).toMatchObject({ shots: 6, isInPlay: true });
    await tab.scenes.restore('undo');
    expect(scoreIn(tab)).toMatchObject({ shots: 4, eightBall: { turn: 0 } });
    expect([tab.state.current.turn.bar, await think(tab)]).toEqual([null, null]);
  });

  test('is not asked again once the viewer is disposed of', async () => {
    const { tab } = await endgame();
    const call = tab.simulation.call.bind(tab.simulation);
    vi.spyOn(tab.simulation, 'call').mockImplementation(async (asked) =>
      asked.type === 'planShot' ? null : call(asked),
    );
    await foul(tab);
    await tab.scenes.snapshot();
    expect(vi.getTimerCount()).toBeGreaterThan(0);
    tab.end();
    expect(vi.getTimerCount()).toBe(0);
  });

  test('an undo just before a reload still takes back both shots', async () => {
    const { tab } = await endgame();
    await foul(tab);
    await think(tab);
    await wait(tab, SHOWN_MS);
    vi.useRealTimers();
    tab.scenes.restore('undo').catch(() => undefined);
    expect(scoreIn(await tab.reload())).toMatchObject({ shots: 4, eightBall: { turn: 0 } });
  });

  test('goes on with its turn after a reload, at the level that was chosen', async () => {
    const { tab } = await endgame();
    tab.state.update({ instruments: { ...tab.state.current.instruments, opponent: 'medium' } });
    await tab.scenes.edit([FOUL]);
    await tab.simulation.call({ type: 'skipToRest' });
    await tab.saved();
    const next = await tab.reload();
    withGame(next);
    next.state.update({ paused: false });
    expect([next.state.current.instruments.opponent, (await think(next)).isReply]).toEqual(['medium', true]);
  });

  test.each([
    ['Undo', (tab) => tab.scenes.restore('undo')],
    ['a rewind', (tab) => tab.simulation.call({ type: 'seek', seconds: 0.2, relative: false })],
    ['Reset', (tab) => tab.scenes.reset()],
    ['another scene', (tab) => tab.scenes.openPreset('pool')],
    [
      'a friend taking over',
      (tab) => tab.state.update({ instruments: { ...tab.state.current.instruments, opponent: 'friend' } }),
    ],
  ])('drops the shot that it is showing at %s', async (_, interrupt) => {
    const { tab, cue } = await endgame();
    await foul(tab);
    expect(await think(tab)).not.toBeNull();
    await interrupt(tab);
    const { edits } = tab.state.current.status;
    await wait(tab, 2 * SHOWN_MS);
    expect([cue.hold, await think(tab), tab.state.current.status.edits]).toEqual([null, null, edits]);
  });

  test('is not held up by a script that keeps editing', async () => {
    const { tab } = await endgame();
    await foul(tab);
    const edit = () => tab.simulation.request({ member: 'set', args: [1, { color: 'red' }] });
    for (let round = 0; round < 200 && !tab.state.current.shownShot; round++) await edit();
    for (let round = 0; round < 4; round++) {
      await edit();
      await wait(tab, SHOWN_MS / 4);
    }
    expect(scoreIn(tab).shots).toBe(6);
  });

  test('waits through a pause', async () => {
    const { tab } = await endgame();
    await foul(tab);
    await think(tab);
    tab.state.update({ paused: true });
    await wait(tab, 2 * SHOWN_MS);
    expect(scoreIn(tab).shots).toBe(5);
    tab.state.update({ paused: false });
    await wait(tab, SHOWN_MS);
    expect(scoreIn(tab).shots).toBe(6);
  });
});

test('a friend has the next turn, with the other balls, and the hand may move nothing', async () => {
  const { tab } = await endgame({ opponent: 'friend' });
  tab.state.update({ sphereLabels: new Map([[0, 'Cue']]) });
  expect([tab.state.current.turn.targets, mayHandle(tab.state.current, 0)]).toEqual([['3'], false]);
  await foul(tab);
  expect([await think(tab), tab.state.current.turn]).toMatchObject([null, { bar: null, targets: ['11'] }]);
});

test('nobody waits for a ball that only spins on the spot', async () => {
  const { tab } = await endgame({ opponent: 'friend' });
  await tab.scenes.edit([{ type: 'throw', id: 0, changes: { spin: 200 } }, FOUL]);
  await tab.play(60);
  expect(scoreIn(tab).isInPlay).toBe(true);
  tab.state.update({ paused: false });
  await tab.scenes.snapshot();
  await tab.scenes.snapshot();
  expect(scoreIn(tab).eightBall.turn).toBe(1);
  // r·ω falls at 0.3 m/s².
  expect(tab.state.current.status.time).toBeCloseTo((200 * 0.028575) / 0.3, 1);
});

test('a new game keeps the opponent and the document, and a trick is one shot with a retry', async () => {
  const { tab } = await endgame({ opponent: 'hard' });
  await rack(tab, 'eightBall', 2);
  const { id } = tab.state.current.scene;
  await rack(tab, 'eightBall', 3);
  expect(tab.state.current).toMatchObject({
    scene: { id },
    instruments: { opponent: 'hard' },
    turn: { speed: 8 },
  });

  await rack(tab, 'trickShot', 4);
  await tab.scenes.edit([FOUL]);
  await tab.simulation.call({ type: 'skipToRest' });
  expect(tab.state.current.turn.bar).toMatch(/one shot/);
  const missed = await tab.scenes.snapshot();
  await tab.scenes.startFromHere();
  expect(tab.state.current.turn.bar).toBeNull();
  // A file of the missed shot has no start to reset to.
  await tab.scenes.open({ scene: missed });
  await rackAgain(tab, 'trickShot', 4);
  expect([scoreIn(tab).trick, tab.state.current.turn.bar]).toEqual([{ number: 4 }, null]);
});

test('`shootable` and `preview` are set by a script, saved, and cleared', async () => {
  const tab = await Tab.open();
  await tab.scenes.open({ scene: { view: { shootable: ['A'] } } });
  tab.scenes.changeView({ shootable: ['B', 'C'], preview: 'first' });
  expect((await tab.scenes.snapshot()).view).toEqual({ shootable: ['B', 'C'], preview: 'first' });
  tab.scenes.changeView({ shootable: null });
  expect((await tab.scenes.snapshot()).view).toEqual({ preview: 'first' });
  await expect(tab.scenes.open({ scene: { version: 3, view: { shootable: 'A' } } })).rejects.toThrow(
    'view.shootable must be a list of labels',
  );
});

test('what version 2 kept under those names stays, and does nothing', async () => {
  const view = { preview: 'thumbnail.png', shootable: true, opponent: 'Ann' };
  const tab = await Tab.open();
  await tab.scenes.open({ scene: { version: 2, view } });
  expect(tab.state.current).toMatchObject({
    shootable: null,
    instruments: { preview: 'full', opponent: 'easy' },
  });
  expect((await tab.scenes.snapshot()).view).toMatchObject(view);
});

test('the tip keeps within half a radius', () => {
  for (let degrees = 0; degrees < 360; degrees += 5) {
    const { side, height } = gripping({ side: Math.cos(degrees), height: Math.sin(degrees) });
    expect(Math.hypot(side, height)).toSatisfy((share) => share <= 0.5 && share > 0.485);
  }
  expect(gripping({ side: 0.1 + 0.2, height: -0.29 })).toEqual({ side: 0.3, height: -0.29 });
});
