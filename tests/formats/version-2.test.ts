import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { parseScene, stringifyScene } from '../../src/formats/index.ts';
import { decodeLink, encodeLink } from '../../src/formats/link.ts';
import { fromVersion2, projectFile } from './helpers.ts';

// What was saved or shared under version 2 always opens, so these fixtures never change.

const file = projectFile('tests/formats/fixtures/version-2.json');
const written = JSON.parse(file.toString());
const scene = fromVersion2(written);
const SINCE_VERSION_2 = [
  'contactFriction',
  'slidingFriction',
  'spinFriction',
  'inertia',
  'spin',
  'spinX',
  'spinY',
];
/** A new file of a scene with no friction or spin has none of their fields. */
const rewritten = JSON.parse(JSON.stringify(scene), (name, value) =>
  SINCE_VERSION_2.includes(name) ? undefined : value,
);
const [sceneLink, presetLink] = projectFile('tests/formats/fixtures/version-2-links.txt')
  .toString()
  .split(/\s+/);

test('a version 2 file opens whole', () => {
  expect(parseScene(file)).toEqual(scene);
});

test('a world keeps all of it', () => {
  expect(new World(parseScene(file)).toScene()).toEqual(scene);
});

test('version 2 links open whole', async () => {
  expect(await decodeLink(sceneLink)).toEqual({ scene });
  expect(await decodeLink(presetLink)).toEqual({
    preset: 'hourglass',
    options: { count: 200, seed: 7 },
    paused: true,
  });
});

test('every field survives a new file and a new link', async () => {
  expect(JSON.parse(stringifyScene(scene))).toEqual(rewritten);
  expect(await decodeLink(await encodeLink({ scene }))).toEqual({ scene });
});

test('each wall, zone and sphere is written on a line of its own', () => {
  const items = stringifyScene(scene).match(/^ {4}\{.*\}/gm);
  expect(items.map((line) => JSON.parse(line))).toEqual([
    ...rewritten.walls,
    ...rewritten.zones,
    ...rewritten.spheres,
  ]);
});
