import { expect, test } from 'vitest';
import { ownColorsOf } from '../../src/features/labels/legend.ts';
import { MODE_COLORS } from '../../src/view/theme/palette.ts';

const legendOf = (color, mass, mode = [0, 0, 0], fixed = [0, 0, 0]) =>
  ownColorsOf({ color, mass, mode, fixed });

test('the legend lists only the modes that are on the table', () => {
  expect(legendOf([], [])).toEqual({ modes: [], kinds: [] });
  expect(legendOf([-1, -1], [1, 2], [0, 2])).toEqual({ modes: ['elastic', 'magnetic'], kinds: [] });
  expect(legendOf([-1, -1], [1, 2], [0, 1], [1, 0]).modes).toEqual(['inelastic']);
});

test('a colour is named only by what tells it from the others', () => {
  expect(legendOf([-1, 0xff], [1, 1])).toEqual({ modes: [], kinds: [] });
  expect(legendOf([-1, 0xff], [1, 1], [0, 1])).toEqual({ modes: ['elastic'], kinds: [] });
  expect(legendOf([-1, 0xff], [1, 2])).toEqual({
    modes: [],
    kinds: [
      { color: MODE_COLORS.elastic, mass: 1 },
      { color: '#0000ff', mass: 2 },
    ],
  });
});

test('own colours are listed only if each stands for a mass', () => {
  expect(legendOf([1, 2, 1], [1, 4, 1]).kinds.map(({ mass }) => mass)).toEqual([1, 4]);
  expect(legendOf([1, 2, 1], [1, 4, 4]).kinds).toEqual([]);
  expect(legendOf([1, 2, 3], [1, 1, 1]).kinds).toEqual([]);
});
