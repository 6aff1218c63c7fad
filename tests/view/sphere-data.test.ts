import { expect, test } from 'vitest';
import { SphereData } from '../../src/view/spheres/sphere-data.ts';
import { frameOf, movedBy } from './frames.ts';

function showing(frame) {
  const data = new SphereData();
  data.accept(frame);
  return data;
}

test('blends between two frames, from its own copy of them', () => {
  const first = frameOf([{ x: 1, y: 2 }]);
  const second = movedBy(first, 4, -8);
  const data = showing(first);
  data.accept(second);
  first.motion.fill(Number.NaN);
  second.motion.fill(Number.NaN);
  data.setBlend(0.25);
  expect([data.x(0), data.y(0)]).toEqual([2, 0]);
});

test('does not blend across a jump, or between different spheres', () => {
  const first = frameOf([{ x: 1, y: 2 }]);
  const jump = { ...movedBy(first, 4, 0), continuous: false };
  const stranger = frameOf([{ id: 7, x: 5, y: 2 }], { continuous: true });
  for (const second of [jump, stranger]) {
    const data = showing(first);
    data.accept(second);
    data.setBlend(0.25);
    expect(data.x(0)).toBe(5);
  }
});

test('spheres blend on while others come and go', () => {
  const at = (xs, continuous) =>
    frameOf(
      Object.entries(xs).map(([id, x]) => ({ id: Number(id), x, y: 0 })),
      { continuous },
    );
  const data = showing(at({ 1: -8, 2: 0, 5: 4 }, false));
  data.accept(at({ 2: 4, 5: 8, 6: -3, 7: -5 }, true));
  data.setBlend(0.25);
  expect([0, 1, 2, 3].map((index) => data.x(index))).toEqual([1, 5, -3, -5]);
});

test('spheres at rest change nothing, once the last move has been shown to its end', () => {
  const first = frameOf([{ x: 1, y: 2 }]);
  const second = movedBy(first, 4, 0);
  const data = showing(first);
  data.accept(second);
  data.setBlend(0.5);
  expect([data.accept(second), data.accept(second), data.setBlend(0.3)]).toEqual([true, false, false]);
  expect(data.x(0)).toBe(5);
});

test('finds spheres by id', () => {
  const data = showing(frameOf([2, 5, 9].map((id) => ({ id, x: id, y: 0 }))));
  expect([1, 2, 5, 6, 9, 10].map((id) => data.indexOf(id))).toEqual([-1, 0, 1, -1, 2, -1]);
});

test('a sphere that only turns changes the picture while time passes, and is drawn at the blended time', () => {
  const frame = frameOf([{ x: 0, y: 0 }], { spins: Float32Array.of(3, 0, 4), continuous: true });
  const at = (time) => ({ ...frame, time });
  const data = showing(at(1));
  expect([data.accept(at(1)), data.accept(at(2))]).toEqual([false, true]);
  data.setBlend(0.25);
  expect(data.time).toBe(1.25);
});

test('spin about the level axes counts only on a cloth with hold', () => {
  const frame = frameOf([{ x: 0, y: 0 }], { spins: Float32Array.of(3, 0, 4) });
  const held = { ...frame, settings: { table: { slidingFriction: 2 } } };
  expect([frame, held].map((each) => showing(each).rimSpeed(0))).toEqual([2, 2.5]);
});
