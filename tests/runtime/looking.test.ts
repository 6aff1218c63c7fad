import { expect, test } from 'vitest';
import { removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { presets } from '../../src/presets/index.ts';
import { Rig } from './rig.ts';

/** Some seconds of a scene, paused at their end. */
function recorded(scene, seconds = 3) {
  const rig = new Rig(scene);
  rig.draw(seconds);
  rig.pause();
  return { rig, end: rig.snapshot(), rows: rig.measurements.rows() };
}

function expectTheSameFuture({ rig, end, rows }) {
  rig.pause();
  expect(rig.status.past.end).toBe(end.time);
  while (rig.status.past.rewound) rig.step(1);
  expect(rig.snapshot()).toEqual(end);
  expect(rig.measurements.rows()).toEqual(rows);
}

const tilted = { ...presets.threeModes({ count: 20 }), gravity: { y: -4 } };

test('selecting, sound and a change of view leave a replay as it was recorded', () => {
  const run = recorded(tilted);
  const { rig } = run;
  rig.seek(1);
  rig.pause(false);
  rig.notify({ type: 'select', selection: selectionOf({ spheres: [3] }), serial: 1 });
  rig.notify({ type: 'sound', on: true });
  rig.call({ type: 'draft' });
  rig.draw(1);
  expectTheSameFuture(run);
  expect(rig.status).toMatchObject({ canUndo: false, edited: false });
});

test('a grab that turns out to have been a click is taken back, with the future that it cut', () => {
  const run = recorded(tilted);
  const { rig } = run;
  rig.command(removePart('spheres', 0));
  rig.restore('undo');
  rig.seek(1);
  rig.pause(false);
  rig.gesture({ type: 'take', id: 3, to: { x: 0, y: 0 } });
  rig.draw(0.2);
  expect(rig.status.past.rewound).toBe(false);
  rig.gesture({ type: 'letGo', id: 3 });
  expectTheSameFuture(run);
  expect(rig.status).toMatchObject({ canUndo: false, canRedo: true, edited: false });
});

test('a press that is held without moving is an edit, and undo brings back the future that it cut', () => {
  const run = recorded(tilted);
  const { rig } = run;
  rig.seek(1);
  rig.pause(false);
  rig.gesture({ type: 'take', id: 3 });
  rig.draw(0.5);
  rig.gesture({ type: 'letGo', id: 3, velocity: { x: 0, y: 0 } });
  expect(rig.status.past.end).toBeLessThan(2);
  rig.restore('undo');
  expectTheSameFuture(run);
});

test.each([
  ['a tilted table with clusters', tilted],
  ['a cradle, whose hits share an instant', presets.newtonsCradle()],
])('on %s, the inspector goes from hit to hit in the past, and leaves the future', (_, scene) => {
  const run = recorded(scene);
  const { rig } = run;
  rig.seek(0.5);
  let before = 0.5;
  for (let hit = 0; hit < 5; hit++) {
    rig.call({ type: 'runToCollision' });
    expect(rig.status.inspection.hit.time).toBe(rig.status.time);
    expect(rig.status.time).toBeGreaterThanOrEqual(before);
    before = rig.status.time;
  }
  expectTheSameFuture(run);
  expect(rig.status.canUndo).toBe(false);
});

test('in the past the inspector finds each of the hits, those at the end of a step too', () => {
  // The rails are 9.5 m away, so the hits come at 0.5, 1.5 and 2.5 s.
  const { rig } = recorded({ spheres: [{ x: 0, y: 0, vx: 19 }] });
  rig.seek(0);
  for (const time of [0.5, 1.5, 2.5, 3.5]) {
    rig.call({ type: 'runToCollision' });
    expect(rig.status.inspection.hit.time).toBeCloseTo(time, 9);
  }
});

test('an edit at an inspected hit starts its future there, and undo returns to the hit', () => {
  const run = recorded({ spheres: [{ x: 0, y: 0, vx: 7 }] });
  const { rig } = run;
  rig.seek(0);
  rig.call({ type: 'runToCollision' });
  const atHit = rig.snapshot();
  rig.command(setPart('spheres', 0, { vx: -1 }));
  rig.step(30);
  const later = rig.snapshot();
  expect(later).toMatchObject({
    time: expect.closeTo(9.5 / 7 + 0.5, 9),
    spheres: [{ x: expect.closeTo(9, 9) }],
  });
  rig.seek(0);
  rig.seek(9);
  expect(rig.snapshot()).toEqual(later);
  rig.restore('undo');
  expect(rig.snapshot()).toEqual(atHit);
  rig.call({ type: 'stepBack' });
  expect(rig.status.time).toBeCloseTo(81 / 60, 9);
  expectTheSameFuture(run);
});

test.each([
  ['a label', setPart('spheres', 0, { label: 'First' })],
  ['a colour for many', { type: 'set', kind: 'spheres', ids: [0, 1, 2], changes: { color: '#123456' } }],
  ['the mode that all have', { type: 'setAllModes', mode: 'elastic' }],
  ['the tilt that there is', { type: 'configure', changes: { gravity: { x: 0, y: 0 } } }],
])('%s leaves a gas on the same course, bit for bit', (_, command) => {
  const [plain, edited] = [[], [command]].map((commands) => {
    const rig = new Rig(presets.gas({ count: 100 }));
    rig.pause();
    rig.step(25);
    for (const each of commands) expect(rig.command(each).type).toBe('answer');
    rig.step(60);
    return rig.snapshot().spheres.map(({ x, y, vx, vy }) => [x, y, vx, vy]);
  });
  expect(edited).toEqual(plain);
});
