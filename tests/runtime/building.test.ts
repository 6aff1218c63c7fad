import { describe, expect, test } from 'vitest';
import { addPart, removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { Rig } from './rig.ts';

const spheres = [
  { x: -4, y: 0, vx: 2 },
  { x: 4, y: 3, vy: -1 },
  { x: 0, y: -4 },
];
const spheresOf = (scene) => new World(scene).toScene().spheres;

function played(scene = { spheres }) {
  const rig = new Rig(scene);
  rig.draw(0.5);
  return rig;
}

function afterReset(rig) {
  rig.call({ type: 'reset' });
  return rig.snapshot();
}

function openPreset(preset, options = {}) {
  const rig = new Rig({});
  return { rig, id: rig.call({ type: 'load', source: { preset, options } }).value.id };
}

describe('reset', () => {
  test('keeps what was added, removed and changed, and takes back throws and time', () => {
    const rig = played();
    const peg = { x: 1, y: 5, fixed: true };
    rig.command(setPart('spheres', 0, { mass: 7 }));
    rig.command(addPart('spheres', peg));
    rig.command(removePart('spheres', 2));
    rig.command({ type: 'configure', changes: { gravity: { y: -3 } } });
    rig.command({ type: 'throw', id: 0, changes: {}, by: { x: 0, y: 4 } });
    rig.gesture({ type: 'take', id: 1 });
    rig.gesture({ type: 'move', id: 1, to: { x: 6, y: 0 } });
    rig.draw(0.5);
    rig.gesture({ type: 'letGo', id: 1, velocity: { x: 9, y: 9 } });
    rig.draw(1);
    const built = new World({ gravity: { y: -3 }, spheres: [{ ...spheres[0], mass: 7 }, spheres[1], peg] });
    expect(afterReset(rig)).toEqual(built.toScene());
    // The ids last too, so that later building meets the same spheres.
    rig.command(setPart('spheres', 3, { radius: 1 }));
    expect(afterReset(rig).spheres.map(({ radius }) => radius)).toEqual([0.5, 0.5, 1]);
  });

  test('keeps a sphere where it was placed during a pause, and a new peg where it was pinned', () => {
    const rig = played();
    rig.pause();
    const { x } = rig.snapshot().spheres[0];
    rig.command(setPart('spheres', 0, { fixed: true }));
    for (const type of ['take', 'move', 'letGo']) rig.gesture({ type, id: 1, to: { x: 7, y: 1 } });
    expect(x).toBeGreaterThan(-3.1);
    expect(afterReset(rig).spheres.slice(0, 2)).toMatchObject([
      { x, fixed: true },
      { x: 7, y: 1, vy: -1 },
    ]);
  });

  test('keeps building that a rewind has hidden, unless a new future has replaced it', () => {
    const rig = played();
    rig.command(removePart('spheres', 2));
    rig.pause();
    rig.seek(0.2);
    expect(rig.snapshot().spheres).toHaveLength(3);
    expect(rig.call({ type: 'draft' }).value.scenes.present.spheres).toHaveLength(2);
    expect(afterReset(rig).spheres).toHaveLength(2);
    rig.restore('undo');
    rig.command(setPart('spheres', 2, { mass: 3 }));
    expect(afterReset(rig).spheres.map(({ mass }) => mass)).toEqual([1, 1, 3]);
  });

  test('parts what stuck on the way, and keeps a cluster that was there at the start', () => {
    const magnets = [-3, 0, 1].map((x) => ({
      x,
      y: 0,
      mode: 'magnetic',
      ...(x < 0 ? { vx: 9 } : { cluster: 4 }),
    }));
    const rig = played({ spheres: magnets });
    expect(new Set(rig.snapshot().spheres.map(({ cluster }) => cluster)).size).toBe(1);
    rig.command(setPart('spheres', 2, { mass: 5 }));
    expect(afterReset(rig).spheres).toEqual(
      spheresOf({ spheres: magnets.with(2, { ...magnets[2], mass: 5 }) }),
    );
  });

  test('is not crushed by a width that a slider only passed through', () => {
    const { rig } = openPreset('galton', { count: 20 });
    const start = rig.snapshot();
    for (const share of [0.8, 0.5, 1])
      rig.command({ type: 'configure', changes: { table: { width: share * start.table.width } } }, 1);
    expect(afterReset(rig)).toEqual(start);
  });

  test('returns an opened run to the time and totals of its file', () => {
    const scene = { time: 5, totals: { collisions: 9 }, spheres };
    expect(afterReset(played(scene))).toEqual(new World(scene).toScene());
  });
});

test('start from here makes the present the set-up, and the original is one call away', () => {
  const rig = played({ spheres: [{ x: 9, y: 0, vx: 2 }] });
  const moment = rig.snapshot();
  expect(moment.totals.railCollisions).toBe(1);
  rig.call({ type: 'startFromHere' });
  rig.draw(1);
  expect(afterReset(rig)).toEqual(new World({ spheres: moment.spheres }).toScene());
  rig.call({ type: 'load', source: { original: true } });
  expect(rig.snapshot().spheres).toMatchObject([{ x: 9, vx: 2 }]);
  for (let step = 0; step < 2; step++) rig.restore('undo');
  expect(rig.snapshot().time).toBeCloseTo(1, 1);
  rig.restore('undo');
  expect(rig.snapshot()).toEqual(moment);
});

describe('a new count', () => {
  const rebuild = (rig, more = {}) => rig.call({ type: 'rebuild', option: 'count', value: 9, ...more }).value;

  test('keeps the settings and the document, and needs no leave after a mere throw', () => {
    const { rig, id } = openPreset('gas', { count: 5 });
    rig.command({ type: 'setAllModes', mode: 'magnetic' });
    rig.command({ type: 'throw', id: 0, changes: { vx: 1 } });
    expect(rebuild(rig).id).toBe(id);
    const gas = presets.gas({ count: 9 });
    expect(rig.snapshot().spheres).toEqual(spheresOf(gas).map((sphere) => ({ ...sphere, mode: 'magnetic' })));
  });

  test.each([
    { type: 'edit', commands: [removePart('spheres', 0)] },
    { type: 'edit', commands: [setPart('spheres', 0, { mass: 2 })] },
    { type: 'startFromHere' },
  ])('is refused after %j until it may drop work, and then makes another document', (work) => {
    const { rig, id } = openPreset('gas', { count: 5 });
    rig.call(work);
    const before = afterReset(rig);
    expect(rebuild(rig)).toBeNull();
    expect(rig.snapshot()).toEqual(before);
    expect(rebuild(rig, { dropsWork: true }).id).not.toBe(id);
    expect(rig.snapshot().spheres).toEqual(spheresOf(presets.gas({ count: 9 })));
    expect(rig.restore('undo').id).toBe(id);
  });
});

describe('a batch of commands', () => {
  const batch = [
    addPart('spheres', { x: 0, y: 2 }),
    removePart('spheres', 0),
    addPart('spheres', { x: 2, y: 2 }),
  ];

  test('is one step of undo', () => {
    const rig = new Rig({ spheres });
    expect(rig.call({ type: 'edit', commands: batch }).value).toEqual([3, 4]);
    rig.restore('undo');
    expect([rig.snapshot().spheres, rig.status.canUndo]).toEqual([spheresOf({ spheres }), false]);
  });

  test('changes nothing if its last command is refused, not even the recorded future', () => {
    const rig = played();
    rig.pause();
    rig.seek(0.2);
    const [before, { past }] = [rig.snapshot(), rig.status];
    const commands = [...batch, setPart('spheres', 1, { mass: -1 })];
    expect(rig.call({ type: 'edit', commands }).message).toMatch(/mass must be greater than 0/);
    expect(rig.snapshot()).toEqual(before);
    expect(rig.status).toMatchObject({ past, canUndo: false, edited: false });
  });
});
