import { expect, test } from 'vitest';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { stepped } from '../../src/document/placing/points.ts';
import { nearestAxis, nextId, strides } from '../../src/editor/input/arrow-keys.ts';
import { actionsIn } from './keys.ts';

test('selection goes round the ids both ways, past those that were removed', () => {
  const ids = Int32Array.of(0, 3, 7);
  expect([null, 0, 2, 7].map((id) => nextId(ids, id, 1))).toEqual([0, 3, 3, 0]);
  expect([null, 0, 2, 7].map((id) => nextId(ids, id, -1))).toEqual([7, 7, 0, 3]);
  expect(nextId(new Int32Array(), null, 1)).toBeNull();
});

test('strides suit the table and the playback speed', () => {
  expect(strides({ width: 20, height: 12 }, 1)).toEqual({ distance: 0.2, speed: 1 });
  expect(strides({ width: 1, height: 1 }, 50)).toEqual({ distance: 0.01, speed: 0.001 });
});

test('steps keep to an axis, and leave no rounding behind', () => {
  let point = { x: 0, y: 1 / 3 };
  for (const x of [0.8, 0.8, 0.8, -0.8, -0.8, -0.8]) point = stepped(point, nearestAxis({ x, y: 0.6 }), 0.2);
  expect(point).toEqual({ x: 0, y: 1 / 3 });
});

test('no key is bound twice, unless the earlier action gives way where it does not apply', () => {
  const { all } = actionsIn();
  const shadowed = all.flatMap(({ keys = [] }, at) =>
    keys.filter((key) => all.slice(0, at).some((earlier) => !earlier.applies && earlier.keys?.includes(key))),
  );
  expect(shadowed).toEqual([]);
});

const PISTON = { id: 0, x1: 0, y1: 0, x2: 0, y2: 1, role: 'piston', fixed: true };

test.each([
  ['hand', {}, ['Orbit', 'Pan', undefined]],
  ['hand', { spheres: [0] }, ['Move the sphere', 'Throw the sphere', 'Move the selection']],
  ['hand', { walls: [0] }, ['Push the piston', 'Pan', 'Move the selection']],
  ['hand', { spheres: [0, 1] }, ['Nudge the selection', 'Nudge the selection', 'Move the selection']],
  ['select', { spheres: [0] }, ['Nudge the selection', 'Nudge the selection', 'Move the selection']],
  ['wall', { walls: [0] }, ['Move the cursor', 'Move the cursor', 'Move the selection']],
  ['aim', {}, ['Move the cursor', 'Move the cursor', 'Take a long step']],
])(
  'with the %s tool and %j selected, an arrow by itself, with Shift and with Ctrl is %j',
  (tool, ids, names) => {
    const { list } = actionsIn({ tool, selection: selectionOf(ids), walls: [PISTON] });
    expect(['arrowup', 'shift+arrowup', 'mod+arrowup'].map((chord) => list.forChord(chord)?.name)).toEqual(
      names,
    );
  },
);
