import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodeLink, encodeLink } from '../../src/formats/link.ts';
import { CaromError, presets, World } from '../../src/index.ts';
import { LIMITS } from '../../src/scene/limits.ts';

const scene = new World({ ...presets.magnets({ count: 8 }), name: 'Stöße & 球 #1' }).toScene();
const linkOf = (text) => `scene=${deflateSync(text).toString('base64url')}`;

test('a preset links by name and options', async () => {
  const target = { preset: 'gas', options: { count: 500, minMass: 1e-7, seed: -3 } };
  const fragment = 'preset=gas&count=500&minMass=1e-7&seed=-3';
  expect(await encodeLink(target)).toBe(fragment);
  expect(await decodeLink(fragment)).toEqual(target);
  expect(await decodeLink(`#${fragment.replaceAll('&', '&amp;')}).`)).toEqual(target);
});

test('a scene survives a link, and what mail programs do to one', async () => {
  const fragment = await encodeLink({ scene });
  expect(fragment).toMatch(/^scene=[\w-]+$/);
  const wrapped = `${fragment.slice(0, 70)}%0A${fragment.slice(70)}`;
  for (const text of [fragment, `#${fragment}.`, encodeURIComponent(fragment), wrapped]) {
    expect(await decodeLink(text)).toEqual({ scene });
  }
});

test.each(['', '#', 'section-2', 'page=3', 'myscene=1', '%'])("%j is not Carom's", async (fragment) => {
  expect(await decodeLink(fragment)).toBeNull();
});

test('a link cut or changed anywhere is refused', async () => {
  const fragment = await encodeLink({ scene });
  for (let at = 'scene='.length; at < fragment.length - 1; at += 7) {
    await expect(decodeLink(fragment.slice(0, at))).rejects.toThrow('cut short or damaged');
    const changed = fragment.slice(0, at) + (fragment[at] === 'A' ? 'z' : 'A') + fragment.slice(at + 1);
    await expect(decodeLink(changed)).rejects.toThrow(CaromError);
  }
  await expect(decodeLink(fragment.slice(0, -1))).rejects.toThrow('cut short or damaged');
});

test.each([
  ['preset=', 'cut short'],
  ['preset=gas&count=', '"count" must be a number'],
  ['preset=gas&count=many', 'got "many"'],
  ['preset=gas&count=1&count=2', 'damaged'],
  [linkOf('{"spheres": [{"x": 0}]}'), 'spheres[0].y is required'],
])('%s is refused', async (fragment, message) => {
  await expect(decodeLink(fragment)).rejects.toThrow(message);
});

test('a link may unpack to the limit and no further', async () => {
  const padded = (length) => linkOf('{}'.padEnd(length));
  expect(await decodeLink(padded(LIMITS.linkBytes))).toHaveProperty('scene.spheres', []);
  await expect(decodeLink(padded(LIMITS.linkBytes + 1))).rejects.toThrow('more than the limit of 4 MB');
  await expect(decodeLink(`scene=${'A'.repeat(LIMITS.linkLength)}`)).rejects.toThrow('at most 64000');
});

test('a scene too large for a link says so, a million spheres without being read', async () => {
  const tooLarge = 'too large for a link';
  await expect(encodeLink({ scene: presets.gas({ count: 5000 }) })).rejects.toThrow(tooLarge);
  await expect(encodeLink({ scene: { spheres: new Array(1e6) } })).rejects.toThrow(tooLarge);
});

test('a preset’s link can ask to open paused', async () => {
  const target = { preset: 'gas', options: { count: 5 }, paused: true };
  expect(await encodeLink(target)).toBe('preset=gas&count=5&paused=1');
  expect(await decodeLink('#preset=gas&count=5&paused=1')).toEqual(target);
  await expect(decodeLink('#preset=gas&paused=2')).rejects.toThrow('"paused" must be 0 or 1, got 2');
});

const shot = { id: 7, velocity: { x: 0.1 + 0.2, y: -1e-21 }, tip: { side: 1 / 3, height: -0.25 } };

test('a shot keeps all its digits, and one that is cut anywhere is refused', async () => {
  const fragment = await encodeLink({ scene, shot });
  expect(fragment).toMatch(/^scene=[\w-]+&shot=[\w-]+$/);
  expect(await decodeLink(`${encodeURIComponent(fragment)}.`)).toEqual({ scene, shot });
  for (let at = fragment.indexOf('&shot') + '&shot'.length; at < fragment.length; at++)
    await expect(decodeLink(fragment.slice(0, at))).rejects.toThrow('cut short or damaged');
});

test.each([
  [{ ...shot, id: 8 }, 'damaged: shot.id must be'],
  [{ id: 0 }, 'damaged: shot.velocity is required'],
  [{ ...shot, tip: { side: 2, height: 0 } }, 'damaged: shot.tip.side must be'],
  ['fast', 'damaged: its shot is no JSON'],
])('the shot %j is refused', async (bad, message) => {
  const code = deflateSync(typeof bad === 'string' ? bad : JSON.stringify(bad)).toString('base64url');
  await expect(decodeLink(`${await encodeLink({ scene })}&shot=${code}`)).rejects.toThrow(message);
});
