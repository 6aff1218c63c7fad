import { expect, test } from 'vitest';
import { layOutTags, threadOf } from '../../src/editor/marks/tag-layout.ts';

const VIEW = { x: 200, y: 150, width: 400, height: 300 };
const SIZE = { width: 50, height: 20 };

const request = (x, y, rest = {}) => ({
  size: SIZE,
  subject: { x, y, width: 16, height: 16 },
  toward: { x: 0, y: 1 },
  ...rest,
});

function zone(x, y, width, height) {
  const outline = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([right, down]) => ({ x: x + (right * width) / 2, y: y + (down * height) / 2 }));
  return request(x, y, { subject: { x, y, width, height }, outline });
}

function meet(first, second) {
  return (
    Math.abs(first.x - second.x) < (first.width + second.width) / 2 &&
    Math.abs(first.y - second.y) < (first.height + second.height) / 2
  );
}

test.each([
  [12, true],
  [60, false],
])('%d tags stay in view, and cover neither each other nor what they name', (length, allFit) => {
  const requests = Array.from({ length }, (_, at) => request((at * 137) % 400, (at * at * 31) % 300));
  const subjects = requests.map(({ subject }) => subject);
  const placed = layOutTags(requests, subjects, VIEW).filter(Boolean);
  expect([placed.length >= 12, placed.length === length]).toEqual([true, allFit]);
  placed.forEach((tag, at) => {
    expect([...placed.slice(0, at), ...subjects].filter((other) => meet(tag, other))).toEqual([]);
    expect(Math.abs(tag.x - 200) <= 175 && Math.abs(tag.y - 150) <= 140).toBe(true);
  });
});

test('the tags of a row of narrow zones are staggered under them', () => {
  const requests = [100, 130, 160, 190].map((x) => zone(x, 100, 16, 16));
  const [first, second, third, fourth] = layOutTags(requests, [], VIEW);
  expect([first.x, second.x, third.x, fourth.x]).toEqual([100, 130, 160, 190]);
  expect([third.y, fourth.y]).toEqual([first.y, second.y]);
  expect(first.y > 108 && second.y >= first.y + 20).toBe(true);
});

test('a tag that had to give way keeps its side until the best place is free', () => {
  const below = { x: 200, y: 175, width: 10, height: 10 };
  const [aside] = layOutTags([request(200, 150)], [below, { ...below, y: 125 }], VIEW);
  const next = request(200, 150, { previous: aside.choice });
  expect(layOutTags([next], [below], VIEW)).toEqual([aside]);
  expect(layOutTags([next], [], VIEW)[0]).toMatchObject({ x: 200, choice: 0 });
});

test.each([
  ['two rooms', [zone(200, 80, 300, 120), zone(200, 200, 300, 120)], [[0], [1]]],
  ['a small zone above a room', [zone(200, 120, 20, 20), zone(200, 200, 300, 120)], [[], [1]]],
  ['a small zone in a room', [zone(200, 150, 300, 200), zone(200, 70, 20, 20)], [[0], [0]]],
  ['a bin', [zone(200, 150, 52, 200)], [[]]],
])('the tags of %s lie in their own zones, and in no other that they can avoid', (_, zones, expected) => {
  const under = (tag) => [...zones.keys()].filter((at) => meet(tag, zones[at].subject));
  expect(layOutTags(zones, [], VIEW).map(under)).toEqual(expected);
});

/** Points along a line, as boxes of no size. */
const pointsOf = ({ from, to }) =>
  Array.from({ length: 101 }, (_, at) => ({
    x: from.x + (at / 100) * (to.x - from.x),
    y: from.y + (at / 100) * (to.y - from.y),
    width: 0,
    height: 0,
  }));

test('in crowded layouts, tags cover no named sphere, mark, panel or each other, and few of the rest', () => {
  const totals = { asked: 0, shown: 0, onUnnamed: 0, onUnnamedIfHeedless: 0 };
  for (let seed = 1; seed <= 200; seed++) {
    let state = seed;
    const random = (size) => {
      state = (state * 48271) % 2147483647;
      return ((state % 10007) / 10007) * size;
    };
    const sphere = () => {
      const size = 8 + random(20);
      return { x: 60 + random(220), y: 50 + random(200), width: size, height: size };
    };
    const [named, unnamed] = [10, 20].map((length) => Array.from({ length }, sphere));
    const marks = named.slice(0, 2).map((from) => ({ from, to: sphere(), margin: 1 }));
    const panel = { x: 370, y: 100, width: 60, height: 200 };
    const layOut = (shuns) =>
      layOutTags(
        named.map((subject) => request(0, 0, { subject, shuns, isMoving: seed % 2 === 0 })),
        [...named, ...marks, panel],
        VIEW,
      ).filter(Boolean);
    const placed = layOut(unnamed);
    const kept = [...named, ...marks.flatMap(pointsOf), panel];
    expect(
      placed.filter((tag, at) => [...placed.slice(0, at), ...kept].some((other) => meet(tag, other))),
    ).toEqual([]);
    const hiding = (tags) => tags.filter((tag) => unnamed.some((other) => meet(tag, other))).length;
    totals.asked += named.length;
    totals.shown += placed.length;
    totals.onUnnamed += hiding(placed);
    totals.onUnnamedIfHeedless += hiding(layOut([]));
  }
  expect(totals.shown).toBeGreaterThan(0.99 * totals.asked);
  expect(totals.onUnnamed).toBeLessThan(totals.onUnnamedIfHeedless / 10);
});

test('a tag that stands off has a thread to the edge of its sphere, and one beside it has none', () => {
  const sphere = { x: 200, y: 150, width: 20, height: 20 };
  expect(threadOf({ ...SIZE, x: 200, y: 175 }, sphere)).toBeNull();
  // The tag's corner is 30 across and 40 down from the centre.
  expect(threadOf({ ...SIZE, x: 255, y: 200 }, sphere)).toEqual([
    { x: 230, y: 190 },
    { x: 206, y: 158 },
  ]);
});
