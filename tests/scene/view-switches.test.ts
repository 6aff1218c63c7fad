import { expect, test } from 'vitest';
import { parseScene, stringifyScene } from '../../src/formats/index.ts';
import { withoutMisfits } from '../../src/scene/check-view.ts';
import { validateViewChanges } from '../../src/scene/validate.ts';
import { DEFAULT_INSTRUMENTS, instrumentsOf } from '../../src/scene/view.ts';

const NEWER = ['countChart', 'pressureChart', 'binomial', 'pool'];
const open = (version: number, view: object) => parseScene(JSON.stringify({ version, view }));

test.each(NEWER)('%s is a switch', (name) => {
  expect(instrumentsOf(open(2, { [name]: true }).view)).toEqual({ ...DEFAULT_INSTRUMENTS, [name]: true });
  expect(() => open(2, { [name]: 'yes' })).toThrow(`view.${name} must be true or false, got "yes"`);
});

test.each(NEWER)('what version 1 held under %s is kept, and switches nothing on', (name) => {
  const opened = open(1, { [name]: { rows: 12 }, trails: true });
  expect(opened.view[name]).toEqual({ rows: 12 });
  expect(instrumentsOf(opened.view)).toEqual({ ...DEFAULT_INSTRUMENTS, trails: true });
  expect(parseScene(stringifyScene(opened))).toEqual(opened);
});

const SCALES = { arrow: 1, trail: 2, loneTrail: 9, mass: 1, openingSpeed: 3, speed: 4 };
const RULER = [
  { x: 0, y: 0 },
  { x: 3, y: 0, height: 0.5 },
  { x: 0, y: 4 },
];

test.each([
  ['scales', 'log', 'view.scales must be an object, got "log"'],
  ['scales', { ...SCALES, speed: 0 }, 'view.scales.speed must be from 1e-100 to 1e100, got 0'],
  ['scales', { arrow: 1 }, 'view.scales.trail is required'],
  ['motionChart', 'on', 'view.motionChart must be true or false, got "on"'],
  ['motionQuantity', 'height', 'view.motionQuantity must be'],
  ['ruler', true, 'view.ruler must be a list of three points, got true'],
  ['ruler', RULER.slice(1), 'view.ruler must be a list of three points'],
  ['ruler', [...RULER.slice(1), { x: 1, y: '2' }], 'y must be a finite number, got "2"'],
])('%s of %j is refused in version 3, and kept and ignored from before it', (name, value, message) => {
  expect(() => open(3, { [name]: value })).toThrow(message);
  expect(() => validateViewChanges({ [name]: value })).toThrow(message);
  for (const version of [1, 2, undefined]) {
    const opened = open(version, { [name]: value });
    expect(opened.view[name]).toEqual(value);
    expect(withoutMisfits(opened.view)).not.toHaveProperty(name);
    expect(parseScene(stringifyScene(opened))).toEqual(opened);
  }
});

test('scales and a ruler that fit are kept, and null clears them', () => {
  const view = { scales: SCALES, ruler: RULER };
  expect(withoutMisfits(open(3, view).view)).toEqual(view);
  expect(validateViewChanges({ scales: null, ruler: null })).toEqual({ scales: null, ruler: null });
});
