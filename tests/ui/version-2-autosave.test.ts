import { expect, test } from 'vitest';
import { SceneDatabase } from '../../src/app/storage/database.ts';
import { fromVersion2, projectFile } from '../formats/helpers.ts';
import { Tab } from './tab.ts';

// What was kept under version 2 always opens, so this fixture never changes. It is the record in IndexedDB of
// the version 2 file, once its first sphere had been given a mass of 2.

/** Puts back what JSON cannot hold: typed arrays, and the gaps in a column of colours. */
function revive(name: string, value) {
  if (name === 'color' && Array.isArray(value)) return value.map((color) => color ?? undefined);
  const type = [Float64Array, Int32Array].find((candidate) => value?.[candidate.name]);
  return type ? new type(value[type.name]) : value;
}

test('a version 2 autosave opens whole, and still has its original', async () => {
  const kept = JSON.parse(projectFile('tests/browser/fixtures/version-2-autosave.json').toString(), revive);
  const file = JSON.parse(projectFile('tests/formats/fixtures/version-2.json').toString());
  // A snapshot leaves out the pause.
  const view = { ...file.view, paused: undefined };
  const original = { ...fromVersion2(file), view };
  await new SceneDatabase().change([], kept);
  const tab = await Tab.open();
  const spheres = original.spheres.with(0, { ...original.spheres[0], mass: 2 });
  expect(await tab.scenes.snapshot()).toEqual({ ...original, spheres });
  await tab.scenes.restoreOriginal();
  expect(await tab.scenes.snapshot()).toEqual(original);
});
