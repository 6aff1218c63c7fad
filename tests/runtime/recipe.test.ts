import { expect, test } from 'vitest';
import { adjusted, stepsOf, withOption } from '../../src/document/history/recipe.ts';

test('adjustments add up field by field', () => {
  const first = { mode: 'magnetic', settings: { table: { width: 30 }, gravity: { x: 1 } } };
  expect(
    adjusted(first, { type: 'configure', changes: { table: { friction: 2 }, rules: 'classic' } }),
  ).toEqual({
    mode: 'magnetic',
    settings: { table: { width: 30, friction: 2 }, gravity: { x: 1 }, rules: 'classic' },
  });
});

test('one end of a range pushes the other', () => {
  const recipe = { preset: 'gas', options: { minMass: 2, maxMass: 4 }, adjustments: {} };
  expect(withOption(recipe, 'minMass', 3).options).toEqual({ minMass: 3, maxMass: 4 });
  expect(withOption(recipe, 'minMass', 5).options).toEqual({ minMass: 5, maxMass: 5 });
  expect(withOption(recipe, 'maxMass', 1).options).toEqual({ minMass: 1, maxMass: 1 });
});

test('a table size goes to a preset as an option, and to other scenes as a command', () => {
  const adjustments = { settings: { table: { width: 30, friction: 2 } } };
  const configure = (table) => [{ type: 'configure', changes: { table } }];
  expect(stepsOf({ preset: 'gas', options: { count: 9 }, adjustments })).toEqual({
    options: { count: 9, width: 30 },
    commands: configure({ friction: 2 }),
  });
  expect(stepsOf({ preset: null, options: {}, adjustments }).commands).toEqual(
    configure({ width: 30, friction: 2 }),
  );
});
