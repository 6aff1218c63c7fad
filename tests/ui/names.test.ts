import { expect, test } from 'vitest';
import { tryValue } from '../../src/editor/fields/complaints.ts';
import { report } from '../../src/editor/state/core.ts';
import { initialState } from '../../src/editor/state/state.ts';
import { StateStore } from '../../src/editor/state/store.ts';
import { sphereName, sphereNameIn, spherePhrase } from '../../src/editor/text/names.ts';
import { CaromError } from '../../src/scene/error.ts';

const sphereLabels = new Map([[3, '$& <b>']]);

test('a sphere is called by its label, or else by its number', () => {
  expect([sphereName({ id: 0 }), sphereName({ id: 0, label: '' }), sphereNameIn(sphereLabels, 3)]).toEqual([
    '#0',
    '#0',
    '$& <b>',
  ]);
  expect([spherePhrase({ id: 7 }), spherePhrase({ id: 7, label: 'Cue' })]).toEqual([
    'sphere #7',
    'sphere “Cue”',
  ]);
});

test('messages use that name, but leave a place in a file as it is', async () => {
  const state = new StateStore({ ...initialState(), sphereLabels });
  const refuse = (reason) => Promise.reject(new CaromError(reason));
  const reported = async (reason) => {
    await report({ state }, refuse(reason));
    return state.current.message.text;
  };
  expect(await reported('sphere 3 is fixed')).toBe('Sphere “$& <b>” is fixed');
  expect(await reported('sphere 31 is fixed')).toBe('Sphere #31 is fixed');
  expect(await reported('spheres[3].x is missing')).toBe('spheres[3].x is missing');
  await tryValue({ state }, 'Width (m)', 1, () => refuse('spheres[4].radius is too large'));
  expect(state.current.message.text).toBe('Width (m) cannot be 1: the radius of sphere #4 is too large');
});
