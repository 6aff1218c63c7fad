import { expect, test } from 'vitest';
import { setPart } from '../../src/document/commands/part-commands.ts';
import { presets } from '../../src/presets/index.ts';
import { Rig } from './rig.ts';

// Spheres that leave a 1 m wide source at 2 m/s take 2 m² a second along, which holds 58 of radius 0.1 at the very most.
const source = { kind: 'source', x: 0, y: 5, width: 1, height: 0.5, sphere: { radius: 0.1, vy: -2 } };
const pouring = (changes, ...others) => new Rig({ zones: [...others, { ...source, ...changes }] });

test('a source that falls behind its rate has no room, and says what it does add', () => {
  const rig = pouring({ rate: 300 }, { kind: 'counter', x: 5, y: 0, radius: 1 });
  rig.draw(1);
  const before = rig.status.count;
  rig.draw(2);
  const rate = (rig.status.count - before) / 2;
  const [shortfall] = rig.status.shortfalls;
  expect(shortfall).toMatchObject({ id: 1, cause: 'room' });
  expect(Math.abs(shortfall.rate / rate - 1)).toBeLessThan(0.2);

  rig.command(setPart('zones', 1, { rate: 10 }));
  expect(rig.status.shortfalls).toEqual([]);
  rig.draw(1.5);
  expect(rig.status.shortfalls).toEqual([]);
  rig.seek(0);
  rig.draw(1.5);
  expect(rig.status.shortfalls).toMatchObject([{ cause: 'room' }]);
});

test('a slow source that a peg covers has no room, on a table at rest', () => {
  const rig = new Rig({ zones: [{ ...source, rate: 1 }], spheres: [{ x: 0, y: 5, radius: 1, fixed: true }] });
  rig.draw(4.5);
  expect(rig.status.shortfalls).toEqual([{ id: 0, cause: 'room', rate: 0 }]);
});

test('a source that is held back by its limit is not short of room, though a pocket keeps making some', () => {
  const rig = pouring({ rate: 20, limit: 5 }, { kind: 'pocket', x: 0, y: 2, width: 3, height: 1 });
  rig.draw(5);
  const causes = rig.sent('status').flatMap(({ status }) => status.shortfalls.map(({ cause }) => cause));
  expect([...new Set(causes)]).toEqual(['limit']);
});

test.each([
  ['a slow source', () => pouring({ rate: 0.7 })],
  ['one that is switched off', () => pouring({ rate: 0 })],
  ['the marble run', () => new Rig(presets.marbleRun())],
])('%s never falls behind', (_, open) => {
  const rig = open();
  rig.draw(30, 10);
  expect(rig.sent('status').flatMap(({ status }) => status.shortfalls)).toEqual([]);
});
