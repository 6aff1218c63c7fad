import { expect, test } from 'vitest';
import { parseScene } from '../../src/formats/index.ts';
import { DEFAULTS, SAVINGS, spheresOf, warningsOf } from './helpers.ts';

const CLEAN = '2\n0.25 0.5 0.02 0 0.05 1 255 0 16\n0.75 0.125 0 -0.00019 0.1 2.5 0 128 0\n';
const SPHERES = [
  { ...DEFAULTS, x: -0.25, y: 0, vx: 0.02, radius: 0.05, color: '#ff0010' },
  { ...DEFAULTS, x: 0.25, y: -0.375, vy: -0.00019, radius: 0.1, mass: 2.5, color: '#008000' },
];

test('the unit box becomes a 1 × 1 table round the origin', () => {
  expect(parseScene(CLEAN)).toMatchObject({ table: { width: 1, height: 1 }, spheres: SPHERES });
  expect(warningsOf(CLEAN)).toEqual([]);
});

test.each(Object.entries(SAVINGS))('particle text saved as %s', (_, save) => {
  expect(spheresOf(save(CLEAN))).toEqual(SPHERES);
});

test.each(
  Object.entries({
    'short numbers': CLEAN.replace('-0.00019', '-1.9E-4').replaceAll('0.', '.'),
    'tabs and indents': CLEAN.replaceAll(' ', ' \t').replaceAll('\n', '\n  '),
    'no-break spaces and a true minus': CLEAN.replaceAll(' ', '\u00a0').replace('-', '−'),
    'one line': CLEAN.replaceAll('\n', ' '),
    'one number a line': CLEAN.replaceAll(' ', '\n'),
    'decimal commas': CLEAN.replaceAll('.', ','),
    'commas between': CLEAN.replaceAll(' ', ',').replace('\n', ',,,,,,,,\n'),
    'commas and spaces between': CLEAN.replaceAll(' ', ', '),
    semicolons: CLEAN.replaceAll(' ', ';').replaceAll('.', ',').replace('\n', ';;;;;;;;\n'),
    'a title': `2 spheres of mass m\n\n${CLEAN}`,
    comments: `# x y vx vy radius mass r g b\n${CLEAN.replace(' 16', ' 16 # red')}// end\n`,
    'a legend under the count': CLEAN.replace('\n', '\n# x y vx vy radius mass r g b\n'),
  }),
)('particle text with %s reads like the clean file', (_, text) => {
  expect(spheresOf(text)).toEqual(SPHERES);
});

test('a note under the spheres is ignored, and named', () => {
  const text = `${CLEAN}\nMade for week 3.\n`;
  expect(spheresOf(text)).toEqual(SPHERES);
  expect(warningsOf(text)).toEqual(['Ignored the text from row 5 on.']);
});

test.each([0.0005, 0.01, 0.3, 40])('at %f m/s a sphere crosses the box in a few real seconds', (speed) => {
  const nearlyStill = '0.2 0.2 1e-10 0 0.01 1e5 0 0 0\n'.repeat(9);
  const { view } = parseScene(`10\n${nearlyStill}0.5 0.5 0 ${speed} 0.01 1 0 0 0`);
  const seconds = 1 / (speed * view.playbackSpeed);
  expect(seconds).toBeGreaterThan(3);
  expect(seconds).toBeLessThan(8);
});

test('with nothing moving, time runs as usual', () => {
  expect(parseScene('1\n0.5 0.5 0 0 0.1 1 0 0 0').view).toEqual({ playbackSpeed: 1 });
});
