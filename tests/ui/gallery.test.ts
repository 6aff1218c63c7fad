import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GROUPS } from '../../src/features/gallery/catalogue.ts';
import { presets } from '../../src/presets/index.ts';
import { Tab } from './tab.ts';

const folder = new URL('../../assets/gallery/', import.meta.url);
// Pool has taken the place of the billiards break, which links and programs can still ask for.
const names = Object.keys(presets)
  .filter((name) => name !== 'billiards')
  .sort();

test('every preset but the billiards break is in one group', () => {
  expect(Object.values(GROUPS).flatMap(Object.keys).sort()).toEqual(names);
});

test('every preset has a picture of its own, and all of them are under 350 kB', () => {
  expect(readdirSync(folder).sort()).toEqual(names.map((name) => `${name}.webp`).sort());
  const pictures = names.map((name) => readFileSync(new URL(`${name}.webp`, folder)));
  for (const bytes of pictures) expect(bytes.toString('latin1', 8, 12)).toBe('WEBP');
  expect(new Set(pictures.map((bytes) => bytes.toString('hex'))).size).toBe(names.length);
  expect(Buffer.concat(pictures).length).toBeLessThan(350_000);
});

test('the user’s scenes come newest first, each with what it now holds, and open', async () => {
  const tab = await Tab.open();
  for (const [name, mass] of [
    ['First', 2],
    ['Second', 5],
  ]) {
    await tab.scenes.open({ scene: { name, spheres: [{ x: 0, y: 0 }] } });
    await tab.set(0, { mass });
    await tab.saved();
  }
  const own = await tab.myScenes.listForGallery();
  expect(own.map(({ name, isOnTable }) => [name, isOnTable])).toEqual([
    ['Second', true],
    ['First', false],
  ]);
  expect([...(await own[1].read()).scenes.present.spheres.fields.mass]).toEqual([2]);
  await own[1].open();
  expect(await tab.masses()).toEqual([2]);
});
