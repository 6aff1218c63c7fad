import { expect, test } from 'vitest';
import { stepped } from '../../src/document/commands/gestures.ts';
import { SHORTCUTS } from '../../src/editor/actions/shortcuts.ts';
import { nearestAxis, nextId, strides } from '../../src/editor/input/steps.ts';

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

test('no key is bound twice', () => {
  const chords = Object.values(SHORTCUTS)
    .flat()
    .flatMap(({ actions }) => Object.keys(actions));
  expect(chords.filter((chord, at) => chords.indexOf(chord) < at)).toEqual([]);
});
