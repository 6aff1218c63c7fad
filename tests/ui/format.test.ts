import { expect, test } from 'vitest';
import { formatNumber, parseNumber, roundUp } from '../../src/editor/text/format.ts';
import { formatTick } from '../../src/features/charts/plot.ts';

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
  ['1234,567', 1234.567],
  ['1,25', 1.25],
  ['1.234', 1.234],
  ['1,250e3', 1250],
  ['1,250,000', 1_250_000],
  ['1.250.000', 1_250_000],
  ['1 250\u202f000', 1_250_000],
  ['1’250.5', 1250.5],
  ['-1.250,5', -1250.5],
  ['1,250.5', 1250.5],
  ['1 250,125', 1250.125],
  ['−.5', -0.5],
  ['1e8', 1e8],
  ...[
    '',
    'heavy',
    '3 kg',
    '1.2.3',
    '0x10',
    '1e999',
    ',',
    '-',
    '1 25',
    '1,25,000',
    '1,250,5',
    '1.250 000',
  ].map((text) => [text, null]),
])('"%s" is read as %s in every language', (text, value) => {
  for (const language of ['en-US', 'de-DE', 'fr']) expect(parseNumber(text, { language })).toBe(value);
});

test.each([
  ['1,250', 'de-DE', 1.25],
  ['-1,250', 'fr', -1.25],
  ['1,250', 'en-US', ['1.25', '1250']],
  ['10,000', 'de-CH', ['10', '10000']],
  ['1.250', 'en-US', 1.25],
  ['1.250', 'fr', 1.25],
  ['1.250', 'de-DE', ['1,25', '1250']],
  ['100.000', 'pt-BR', ['100', '100000']],
  ['1,250', 'C', ['1.25', '1250']],
  ['1.250', 'en-US@posix', 1.25],
])('"%s" in %s is %j, or thousands where there are no decimals', (text, language, value) => {
  expect(parseNumber(text, { language })).toEqual(value);
  expect(parseNumber(text, { language, whole: true })).toBe(Number(text.replace(/[.,]/, '')));
});

test('whatever a field shows is read back as that number', () => {
  for (const value of [1.2344, 1.25, 12.345, 999.99, 1250, 0.125, 2.5e-7])
    expect(parseNumber(formatNumber(value), { language: 'de-DE' })).toBe(Number(formatNumber(value)));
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
