import { expect, test } from 'vitest';
import { insetsForCards, placeDock, shapeOf } from '../../src/app/shell/table-room.ts';

const CARDS = { width: 308, height: 168 };
const none = { opening: 0, usual: 168, present: 0 };

test('cards go under a wide table, and beside a tall one or in a low viewer', () => {
  const desk = { width: 1050, height: 750 };
  const shape = (width, height) => shapeOf({ width, height }, 'top', false);
  expect(placeDock(desk, shape(20, 12), CARDS)).toBe('below');
  expect(placeDock(desk, shape(12, 22), CARDS)).toBe('beside');
  expect(placeDock({ width: 780, height: 260 }, shape(20, 12), CARDS)).toBe('beside');
  expect(placeDock({ width: 380, height: 560 }, shape(12, 22), CARDS)).toBe('below');
});

test('with height to spare, a table has the same room with a card and without, and all its width', () => {
  const room = { width: 1000, height: 750 };
  const insets = insetsForCards(room, 2, 'below', none);
  expect(insetsForCards(room, 2, 'below', { ...none, present: 168 })).toEqual(insets);
  expect(insets.bottom).toBe(168);
  expect(room.height - insets.top - insets.bottom).toBeGreaterThanOrEqual(500);
  expect(insets.left + insets.right).toBe(0);
});

test('with none to spare, only cards that are there take room, and give it back', () => {
  const room = { width: 1000, height: 550 };
  const taken = (depths) => Object.values(insetsForCards(room, 2, 'below', { ...none, ...depths }));
  expect(taken({})).toEqual([0, 0, 0, 0]);
  expect(taken({ present: 168 })).toEqual([0, 0, 168, 0]);
  expect(taken({ opening: 168 })).toEqual([0, 0, 0, 0]);
});

test('a tall table with width to spare stays in the middle as a column of cards comes', () => {
  const room = { width: 1400, height: 700 };
  for (const present of [0, 308]) {
    const insets = insetsForCards(room, 0.5, 'beside', { opening: 0, usual: 308, present });
    expect(insets).toEqual({ top: 0, right: 308, bottom: 0, left: 308 });
  }
});
