import { expect, test } from 'vitest';
import { MODES } from '../../src/scene/types.ts';
import { ownColorsOf } from '../../src/ui/overlays/own-colors.ts';

const legendOf = (color, mass) => ownColorsOf({ color, mass, mode: [0, 0, 0], fixed: [0, 0, 0] });

test('the legend lists the modes unless own colours hide them', () => {
  expect(legendOf([-1, -1], [1, 2])).toEqual({ modes: MODES, kinds: [] });
  expect(legendOf([-1, 0xff], [1, 2])).toEqual({ modes: [MODES[0]], kinds: [{ color: '#0000ff', mass: 2 }] });
});

test('own colours are listed only if each stands for a mass', () => {
  expect(legendOf([1, 2, 1], [1, 4, 1]).kinds.map(({ mass }) => mass)).toEqual([1, 4]);
  expect(legendOf([1, 2, 1], [1, 4, 3])).toEqual({ modes: [], kinds: [] });
  expect(legendOf([1, 2, 3], [1, 1, 1]).kinds).toEqual([]);
});
