import { expect, test } from 'vitest';
import { setPart } from '../../src/document/commands/part-commands.ts';
import { tryValue } from '../../src/editor/fields/complaints.ts';
import { Tab } from './tab.ts';

const scene = {
  spheres: [{ x: 0, y: 0 }],
  walls: [{ x1: 1, y1: 2, x2: 3, y2: 2 }],
  zones: [{ kind: 'source', x: 0, y: 3, radius: 1, rate: 1, sphere: { radius: 2 } }],
};

test.each([
  ['End 2 x (m)', 1, 'walls', { x2: 1 }, 'End 2 x (m) cannot be 1: a wall’s two ends must be apart'],
  ['End 2 x (m)', 99, 'walls', { x2: 99 }, 'End 2 x (m) must be on the table, from -10 to 10, got 99'],
  ['Kind', 'Gate', 'walls', { y1: 99 }, /^Kind cannot be Gate: the end 1 y of a wall must be on the table/],
  [
    'Label',
    'a b'.repeat(99),
    'spheres',
    { label: 'a b'.repeat(99) },
    /^Label must be at most \d+ characters long, got "a b/,
  ],
  [
    'Width (m)',
    3,
    'configure',
    { table: { width: 3 } },
    /^Width \(m\) cannot be 3: the sphere radius of a zone must be at most 1.5/,
  ],
  [
    'Height (m)',
    2,
    'configure',
    { table: { height: 2 } },
    /^Height \(m\) cannot be 2: the sphere radius of a zone/,
  ],
  [
    'Velocity x (m/s)',
    2e9,
    'spheres',
    { vx: 2e9 },
    'Velocity x (m/s) must be from -1e9 to 1e9, got 2000000000',
  ],
  ['Fixed', false, 'spheres', { radius: 50 }, /^The radius of sphere #0 must be at most/],
])('a refusal of %s is in the panel’s words', async (label, value, kind, changes, text) => {
  const tab = await Tab.open();
  await tab.scenes.open({ scene });
  await tryValue(tab, label, value, () =>
    tab.scenes.edit([kind === 'configure' ? { type: kind, changes } : setPart(kind, 0, changes)]),
  );
  expect(tab.state.current.message.text).toMatch(text);
});
