import { describe, expect, test, vi } from 'vitest';
import { makeShotLink } from '../../src/app/sharing/links.ts';
import { removePart } from '../../src/document/commands/part-commands.ts';
import { decodeLink } from '../../src/formats/link.ts';
import { Tab } from './tab.ts';

const BREAK = {
  type: 'shoot',
  id: 0,
  velocity: { x: 9.1 + 1e-13, y: 0.031 },
  tip: { side: 0.1, height: -0.3 },
};

async function tabWith(preset, options = {}) {
  const tab = await Tab.open();
  await tab.scenes.openPreset(preset, options);
  return tab;
}

const hasShot = (tab: Tab) => tab.simulation.call({ type: 'hasShot' });
const linkOf = async (tab: Tab, reading?) => (await makeShotLink(tab, reading)).fragment;

/** Takes steps of the tab's own playback speed, for this many simulated seconds. */
async function run(tab: Tab, seconds: number) {
  const steps = (60 * seconds) / Math.min(1, tab.state.current.speed);
  await tab.scenes.snapshot();
  const { session } = tab.worker.runner.bench;
  for (let step = 0; step < steps; step++) session.step(tab.worker.runner.clock.stepSeconds);
  return tab.scenes.snapshot();
}

function follow(fragment: string) {
  location.hash = `#${fragment}`;
  return Tab.open();
}

/** Does what Aim does with a link's shot. */
async function playShown(tab: Tab) {
  const { shot } = tab.state.current.shownShot;
  tab.state.update({ shownShot: null });
  await tab.scenes.edit([shot]);
}

describe('a link to the last shot', () => {
  test.each([
    ['eightBall', 1],
    ['pool', 0.25],
  ])('gives its reader the same break and later shots of %s at speed %d', async (preset, speed) => {
    const sender = await tabWith(preset);
    for (let count = 0; count < 3; count++) {
      const { spheres } = await sender.scenes.snapshot();
      const cue = spheres.findIndex(({ label }) => label === 'Cue');
      const target = spheres[(cue + 1) % spheres.length];
      const velocity = { x: 3 * (target.x - spheres[cue].x), y: 3 * (target.y - spheres[cue].y) };
      sender.state.update({ speed });
      await sender.scenes.edit([count === 0 ? BREAK : { ...BREAK, id: sender.ids[cue], velocity }]);
      const sent = await run(sender, 15);
      // The speed at which the shot is watched again is not the one that it was played at.
      sender.state.update({ speed: 0.5 });

      const reader = await follow(await linkOf(sender));
      expect(reader.state.current).toMatchObject({ speed, scene: { name: sent.name } });
      await playShown(reader);
      const seen = await run(reader, 15);
      expect(seen.game).toEqual(sent.game);
      const placeOf = ({ label, x, y }) => ({ label, x: expect.closeTo(x, 4), y: expect.closeTo(y, 4) });
      expect(seen.spheres).toMatchObject(sent.spheres.map(placeOf));
    }
  });

  test('is of the last shot before the present, and names the sphere by its place in the list', async () => {
    const tab = await tabWith('gas', { count: 5 });
    expect(await hasShot(tab)).toBe(false);
    await tab.scenes.edit([removePart('spheres', 0)]);
    const before = await run(tab, 0.5);
    for (const id of [3, 4]) {
      await tab.scenes.edit([{ type: 'shoot', id, velocity: { x: id, y: 0 } }]);
      await run(tab, 0.5);
    }
    expect((await decodeLink(await linkOf(tab))).shot).toEqual({ id: 3, velocity: { x: 4, y: 0 } });
    await tab.simulation.call({ type: 'seek', seconds: 0.75, relative: false });
    const { scene, shot } = await decodeLink(await linkOf(tab));
    expect([scene.spheres, shot.id]).toEqual([before.spheres, 2]);

    await tab.scenes.reset();
    expect(await hasShot(tab)).toBe(false);
    await expect(linkOf(tab)).rejects.toThrow('no longer holds a shot');
  });

  test('has a class’s limits, but opens running and at the shot', async () => {
    const tab = await tabWith('pool');
    await run(tab, 1);
    await tab.scenes.edit([BREAK]);
    const access = { controls: ['caption'], input: 'none' };
    const { scene } = await decodeLink(await linkOf(tab, { paused: true, atStart: true, access }));
    expect(scene).toMatchObject({ time: expect.closeTo(1), view: { ...access, pool: true } });
    expect(scene.view.paused).toBeUndefined();
  });

  test('is not made for a scene that is too large', async () => {
    const tab = await tabWith('gas', { count: 3000 });
    await tab.scenes.edit([{ ...BREAK, tip: undefined }]);
    expect(await makeShotLink(tab)).toBeNull();
  });

  test('shows its shot before the load is over, in a tab that was paused', async () => {
    const tab = await tabWith('pool');
    await tab.scenes.edit([BREAK]);
    location.hash = `#${await linkOf(tab)}`;
    const shown = vi.fn();
    tab.state.watch(['shownShot'], shown);
    tab.history.state = null;
    await tab.address.arrive();
    const [{ shownShot, pendingLoads, paused }] = shown.mock.lastCall;
    expect([shownShot, pendingLoads > 0, paused]).toEqual([{ shot: BREAK }, true, false]);
  });

  test('is not played again by Back', async () => {
    const sender = await tabWith('pool');
    await sender.scenes.edit([BREAK]);
    const tab = await follow(await linkOf(sender));
    await playShown(tab);
    await tab.saved();
    const left = { state: tab.history.state, hash: location.hash };
    for (const { state, hash } of [{ state: null, hash: '#preset=gas' }, left]) {
      tab.history.state = state;
      location.hash = hash;
      await tab.address.arrive();
      await tab.saved();
    }
    expect([tab.state.current.shownShot, (await tab.scenes.snapshot()).game.shots]).toEqual([null, 1]);
  });

  test('is played once, whether a reload comes before it or after', async () => {
    const sender = await tabWith('pool');
    await sender.scenes.edit([BREAK]);
    let tab = await follow(await linkOf(sender));
    await tab.saved();
    tab = await tab.reload();
    await playShown(tab);
    await tab.saved();
    tab = await tab.reload();
    expect([tab.state.current.shownShot, location.hash]).toEqual([null, '']);
    expect((await tab.scenes.snapshot()).game.shots).toBe(1);

    await tab.state.current.message.action.press();
    expect(tab.state.current.shownShot).toEqual({ shot: BREAK });
    expect((await tab.scenes.snapshot()).game?.shots ?? 0).toBe(0);
  });
});
