import { expect, test } from 'vitest';
import { parseScene } from '../../src/formats/index.ts';
import { decodeLink } from '../../src/formats/link.ts';
import { DEFAULTS, projectFile } from './helpers.ts';

// What was saved or shared under version 1 always opens, so these fixtures never change.

const file = projectFile('tests/formats/fixtures/version-1.json');
const written = JSON.parse(file.toString());
const scene = { ...written, spheres: written.spheres.map((sphere) => ({ ...DEFAULTS, ...sphere })) };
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
