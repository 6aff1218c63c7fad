import { expect, test } from 'vitest';
import { arcOf, nearestLandmark, placeLabels, readingsOf } from '../../src/features/ruler/geometry.ts';

const ends = (...points) => points.map(([x, y]) => ({ x, y, height: 0 }));

test('the ruler reads each arm, and the smaller angle between them', () => {
  expect(readingsOf(ends([1, 1], [5, 4], [-2, 5]))).toEqual(['90°', '5 m at 36.87°', '5 m at 126.87°']);
  expect(readingsOf(ends([1, 1], [1, 1], [1, -1]))).toEqual(['–', '0 m', '2 m at -90°']);
  // Across the direction at which angles wrap.
  const across = ends([0, 0], [-1, 1], [-2, -2]);
  expect(readingsOf(across)[0]).toBe('90°');
  expect(Math.max(...arcOf(across).map(({ x }) => x))).toBeCloseTo(-0.3, 12);
});

test('an end goes to the landmark that is nearest as the camera sees it', () => {
  const landmarks = (visit) => {
    visit(0, 0, 0.5);
    visit(0, 0.9, 0);
  };
  // Looking down at 45° from −y, the centre at a height of 0.5 hides the cloth's point (0, 0.5).
  const lean = { x: 0, y: -1 };
  expect(nearestLandmark(landmarks, { x: 0, y: 0.55 }, 0.1, lean)).toEqual({ x: 0, y: 0, height: 0.5 });
  expect(nearestLandmark(landmarks, { x: 0, y: 0.55 }, 0.1)).toBeNull();
  expect(nearestLandmark(landmarks, { x: 0, y: 0.55 }, Infinity)).toEqual({ x: 0, y: 0.9, height: 0 });
});

const SIZES = [44, 110, 110].map((width) => ({ width, height: 22 }));
const VIEWER = { x: 300, y: 250, width: 600, height: 500 };

test('an end’s label lies on the side away from the other arm, and the corner’s behind the angle', () => {
  const [corner, first, second] = placeLabels(ends([300, 300], [400, 300], [300, 200]), [], SIZES, VIEWER);
  expect([corner.x < 300, corner.y > 300, first.y > 311, second.x < 300]).toEqual([true, true, true, true]);
});

test('labels cover no handle, arm, arc or other label, and stay in view, however the ruler lies', () => {
  const faults = [];
  for (const [x, y] of [
    [300, 250],
    [20, 20],
  ])
    for (const length of [0, 15, 40, 150])
      for (let first = 0; first < 6.28; first += 0.4)
        for (let second = 0; second < 6.28; second += 0.4) {
          const tip = (angle, size) => [x + size * Math.cos(angle), y + size * Math.sin(angle)];
          const ruler = ends([x, y], tip(first, length), tip(second, 60));
          const arms = [0.2, 0.4, 0.6, 0.8].flatMap((share) =>
            ends(tip(first, share * length), tip(second, share * 60)),
          );
          const labels = placeLabels(ruler, arcOf(ruler), SIZES, VIEWER);
          for (const [index, label] of labels.entries()) {
            const { width } = SIZES[index];
            const covers = (point, wide, high) =>
              Math.abs(point.x - label.x) < (width + wide) / 2 &&
              Math.abs(point.y - label.y) < (22 + high) / 2;
            if (
              ruler.some((end) => covers(end, 28, 28)) ||
              [...arms, ...arcOf(ruler)].some((point) => covers(point, 2, 2)) ||
              labels.some((other, at) => at < index && covers(other, SIZES[at].width, 22)) ||
              label.x < width / 2 ||
              label.y < 11
            )
              faults.push({ x, length, first, second, index });
          }
        }
  expect(faults).toEqual([]);
});

test('labels come out from under a panel, and keep off a sphere', () => {
  const panel = { x: 450, y: 250, width: 300, height: 500 };
  const sphere = { x: 70, y: 330, width: 60, height: 60 };
  for (let x = 200; x < 600; x += 20) {
    const ruler = ends([100, 300], [x, 300], [x, 100]);
    const labels = placeLabels(ruler, [], SIZES, VIEWER, { taken: [panel], spheres: [sphere] });
    for (const { x, y, width, height } of labels) {
      expect(x + width / 2).toBeLessThan(300);
      expect(Math.abs(x - 70) > 30 + width / 2 || Math.abs(y - 330) > 30 + height / 2).toBe(true);
    }
  }
});
