import { expect, test } from 'vitest';
import { parseScene, stringifyScene } from '../../src/formats/index.ts';
import { decodeLink } from '../../src/formats/link.ts';
import { DEFAULTS, NO_TOTALS, projectFile } from './helpers.ts';

// What was saved or shared under version 1 always opens, so these fixtures never change.

const file = projectFile('tests/formats/fixtures/version-1.json');
const written = JSON.parse(file.toString());
const scene = {
  ...written,
  version: 3,
  table: {
    ...written.table,
    combineRestitution: false,
    contactFriction: 0,
    slidingFriction: 0,
    spinFriction: 0,
  },
  totals: NO_TOTALS,
  spheres: written.spheres.map((sphere) => ({ ...DEFAULTS, ...sphere })),
};
const [sceneLink, presetLink] = projectFile('tests/formats/fixtures/version-1-links.txt')
  .toString()
  .split(/\s+/);

test('a version 1 file opens', () => {
  expect(parseScene(file)).toEqual(scene);
});

test('version 1 links open', async () => {
  expect(await decodeLink(sceneLink)).toEqual({ scene });
  expect(await decodeLink(presetLink)).toEqual({ preset: 'gas', options: { count: 500, seed: 7 } });
});

test.each([1, undefined])('with version %s, a newer name in the view may hold something else', (version) => {
  const opened = parseScene(JSON.stringify({ version, view: { paused: 'at the first hit' } }));
  expect(opened.view.paused).toBe('at the first hit');
  expect(parseScene(stringifyScene(opened))).toEqual(opened);
  expect(() => parseScene('{ "version": 2, "view": { "paused": "yes" } }')).toThrow(
    'view.paused must be true or false, got "yes"',
  );
});
