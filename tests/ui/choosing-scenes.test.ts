import { describe, expect, test } from 'vitest';
import { captionOf } from '../../src/document/history/caption.ts';
import { NOTHING_SELECTED } from '../../src/document/parts/selection.ts';
import { select } from '../../src/editor/state/selection.ts';
import { beforeFarRail } from '../../src/features/charts/counter-card.ts';
import { Tab } from './tab.ts';

async function tabWith(preset) {
  const tab = await Tab.open();
  await tab.scenes.openPreset(preset);
  return tab;
}

describe('a scene that the reader chooses', () => {
  const choose = (tab, preset, options?) => {
    tab.scenes.viewing.makeWay(options);
    return tab.scenes.openPreset(preset);
  };

  test.each([
    ['wall', 'threeModes', 'hand'],
    ['aim', 'heap', 'hand'],
    ['erase', 'pool', 'aim'],
  ])('with %s in hand and time paused, %s plays with %s', async (tool, preset, wanted) => {
    const tab = await tabWith('pool');
    tab.state.update({ tool: 'hand' });
    tab.state.update({ tool, paused: true });
    await choose(tab, preset);
    expect(tab.state.current).toMatchObject({ tool: wanted, paused: false });
    await tab.scenes.restore('undo');
    expect(tab.state.current).toMatchObject({ scene: { name: 'Pool' }, paused: true });
  });

  test('keeps a pause or a tool that is chosen while it is on its way', async () => {
    const tab = await tabWith('gas');
    tab.state.update({ paused: false });
    const opening = choose(tab, 'heap');
    tab.state.update({ paused: true, tool: 'wall' });
    await opening;
    expect(tab.state.current).toMatchObject({ tool: 'wall', paused: true });
  });

  test('waits for someone who prefers reduced motion, until they have played', async () => {
    const tab = await tabWith('gas');
    tab.scenes.viewing.pause('reduced motion');
    await choose(tab, 'heap');
    expect(tab.state.current.paused).toBe(true);
    await tab.play(1);
    await choose(tab, 'gas');
    expect(tab.state.current.paused).toBe(false);
  });

  test('leaves a program its pause for its own loads and for the panel, but not for the gallery', async () => {
    const tab = await tabWith('gas');
    tab.scenes.viewing.pause();
    await tab.scenes.open({ scene: {} });
    await choose(tab, 'heap', { keepsScriptsPause: true });
    expect(tab.state.current.paused).toBe(true);
    await choose(tab, 'gas');
    expect(tab.state.current.paused).toBe(false);
  });
});

describe('a mass that is typed in mid-run', () => {
  const setMass = async (tab, mass, stroke?) => {
    select(tab.state, 'spheres', 0);
    await tab.selected.set({ mass }, stroke);
  };
  const countToFarRail = async (tab) => {
    for (let second = 0; second < 30; second++) await tab.play(60);
    const { collisions, railCollisions } = beforeFarRail(tab.simulation.measurements.rows());
    return collisions + railCollisions;
  };

  // The first hit is at 1.75 s, the heavy sphere turns near 2.5 s, and it reaches the far rail near 23.5 s.
  test.each([
    [0, 1e6, 3141],
    [1, 1e6, 3141],
    [2, 1e6, 3141],
    [2.5, 1e6, 3141],
    [10, 100, 31],
    [30, 1e6, 3141],
  ])('after %d s of Pi, %d kg gives the caption’s %d', async (seconds, mass, hits) => {
    const tab = await tabWith('pi');
    for (let half = 0; half < 2 * seconds; half++) await tab.play(30);
    await setMass(tab, mass);
    const { scene, status, selection } = tab.state.current;
    expect(captionOf(scene, status.recipe)).toMatch(/next digit/);
    expect([...selection.spheres, status.selected.first.spheres.mass]).toEqual([0, mass]);
    expect(await countToFarRail(tab)).toBe(hits);
  });

  test('is one step of undo with the new run, as is a whole drag of the slider', async () => {
    const tab = await tabWith('pi');
    await tab.play(60);
    const before = await tab.scenes.snapshot();
    for (const edit of [
      () => setMass(tab, 1e6),
      () => setMass(tab, 200, -1).then(() => setMass(tab, 100, -1)),
    ]) {
      await edit();
      await tab.scenes.restore('undo');
      expect(await tab.scenes.snapshot()).toEqual(before);
    }
  });

  test('starts both spheres again when both are selected, and outlasts a reload', async () => {
    const tab = await tabWith('pi');
    await tab.play(60);
    tab.state.update({ selection: { ...NOTHING_SELECTED, spheres: [0, 1] } });
    await tab.selected.set({ mass: 5 });
    expect(tab.state.current.status.selected.first.spheres).toMatchObject({ mass: 5, x: -7.5 });
    const again = await tab.reload();
    expect(await again.scenes.snapshot()).toMatchObject({ time: 0, spheres: [{ mass: 5 }, { mass: 5 }] });
  });

  test('leaves time alone where no caption counts on the whole run', async () => {
    const [other, rebuilt] = [await tabWith('twoSpheres'), await tabWith('pi')];
    await rebuilt.set(1, { radius: 0.4 });
    for (const tab of [other, rebuilt]) {
      await tab.play(60);
      await setMass(tab, 100);
      expect(tab.state.current.status.time).toBeCloseTo(1);
    }
  });
});
