import { expect, test } from 'vitest';
import { formatNumber, formatTick, parseNumber, roundUp } from '../../src/ui/format.ts';

test.each([
  [12.105251, '12.11'],
  [0.5, '0.5'],
  [-0, '0'],
  [123456.7, '123457'],
  [0.00012346, '0.0001235'],
  [-2.5e-7, '-2.5e-7'],
  [1e12, '1e12'],
  [1.234e15, '1.23e15'],
])('%f is shown as %s', (value, text) => {
  expect(formatNumber(value)).toBe(text);
});

test.each([
  [' 12.105251 ', 12.105251],
  ['1,5', 1.5],
  ['0,125', 0.125],
  ['10,000', 10000],
  ['−.5', -0.5],
  ['1e8', 1e8],
  ...['', 'heavy', '3 kg', '1.2.3', '0x10', '1e999'].map((text) => [text, null]),
])('"%s" is read as %s', (text, value) => {
  expect(parseNumber(text)).toBe(value);
});

test('numbers round up to 1, 2 or 5 times a power of ten', () => {
  expect([0.012, 0.2, 3, 5.1, 1000].map(roundUp)).toEqual([0.02, 0.2, 5, 10, 1000]);
});

test('the numbers on an axis are short', () => {
  expect([0, 1500, -25_000, 2.5e6, 3e9, 0.0002].map(formatTick)).toEqual([
    '0',
    '1500',
    '-25k',
    '2.5M',
    '3e9',
    '2e-4',
  ]);
});
