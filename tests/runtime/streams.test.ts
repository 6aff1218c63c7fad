import { expect, test } from 'vitest';
import { addPart, removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { MOST_ENTRIES } from '../../src/document/history/checkpoints.ts';
import { openScene } from '../../src/document/opening.ts';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { Workbench } from '../../src/runtime/worker/workbench.ts';
import { Rig } from './rig.ts';
import { STREAM } from './stream.ts';

function afterSeconds(seconds, scene = STREAM) {
  const rig = new Rig(scene);
  rig.step(60 * seconds);
  return rig;
}

const idsOf = (rig) => [...rig.sent('frame').findLast(({ packet }) => packet.traits).packet.traits.ids];
const labelsOf = (rig) => rig.snapshot().spheres.flatMap(({ label }) => label ?? []);
const add = (rig, label, x = 0) => rig.command(addPart('spheres', { x, y: 4, label })).value[0];

test('Reset brings back what pockets took, drops what sources made, and keeps what was built among them', () => {
  const rig = afterSeconds(2);
  expect(labelsOf(rig)).toEqual(['stays']);
  const first = add(rig, 'first');
  rig.step(60);
  const second = add(rig, 'second', 2);
  expect(second).toBeGreaterThan(first + 5);
  rig.command(setPart('spheres', first, { mass: 5 }));
  rig.command(setPart('spheres', 1, { mass: 6 }));
  rig.command(removePart('spheres', second));
  rig.call({ type: 'reset' });
  expect(rig.snapshot().spheres).toMatchObject([
    { label: 'doomed', mass: 1 },
    { label: 'stays', mass: 6 },
    { label: 'first', mass: 5 },
  ]);
  expect(idsOf(rig)).toEqual([0, 1, first]);
});

test('what is done to a source’s sphere belongs to the run', () => {
  const rig = afterSeconds(2);
  const start = new Rig(STREAM).snapshot();
  const [one, other] = idsOf(rig).slice(-2);
  rig.command(setPart('spheres', one, { label: 'marked' }));
  rig.command(removePart('spheres', other));
  expect(labelsOf(rig)).toEqual(['stays', 'marked']);
  expect(rig.call({ type: 'reset' }).value.warnings).toEqual([]);
  expect(rig.snapshot()).toEqual(start);
});

test('a rewind plays the stream and its edits again, bit for bit', () => {
  const rig = afterSeconds(2);
  rig.command({ type: 'throw', id: idsOf(rig).at(-1), changes: { vy: 3 } });
  rig.command(setPart('zones', 0, { rate: 25 }));
  rig.step(120);
  const [end, ids] = [rig.snapshot(), idsOf(rig)];
  rig.seek(0.5);
  rig.step(210);
  expect([rig.snapshot(), idsOf(rig)]).toEqual([end, ids]);
});

test('the collision mode reaches the spheres that are yet to come', () => {
  const rig = afterSeconds(1);
  rig.command({ type: 'setAllModes', mode: 'inelastic' });
  rig.command({ type: 'setAllRestitutions', restitution: 0.25 });
  rig.step(60);
  const { spheres } = rig.snapshot();
  expect(spheres).toMatchObject(spheres.map(() => ({ mode: 'inelastic', restitution: 0.25 })));
});

test('the status follows the count, and says when the inspected sphere has gone', () => {
  const rig = new Rig(STREAM);
  rig.notify({ type: 'select', selection: selectionOf({ spheres: [0] }), serial: 1 });
  expect(rig.status).toMatchObject({ freeCount: 2, selected: { first: { spheres: { label: 'doomed' } } } });
  rig.step(120);
  const [source, pocket] = rig.snapshot().zones;
  expect(rig.status).toMatchObject({
    freeCount: 2 + source.count - pocket.count,
    selected: { first: { spheres: null }, gone: { spheres: [0] } },
  });
  rig.seek(0);
  expect(rig.status.freeCount).toBe(2);
});

test('a sphere that is dragged into a pocket leaves the hand, and undo brings it back', () => {
  const rig = new Rig(STREAM);
  rig.gesture({ type: 'take', id: 1 });
  rig.gesture({ type: 'move', id: 1, to: { x: 6, y: 0 } });
  rig.step(120);
  expect(labelsOf(rig)).toEqual([]);
  rig.pause();
  rig.gesture({ type: 'move', id: 1, to: { x: 0, y: 0 } });
  rig.gesture({ type: 'letGo', id: 1, velocity: { x: 1, y: 0 } });
  expect(rig.sent('fault')).toEqual([]);
  rig.restore('undo');
  expect(labelsOf(rig)).toEqual(['doomed', 'stays']);
});

test('building that only an emptied table had room for is left out by Reset, which says so', () => {
  const rig = afterSeconds(2, { table: { open: ['right'] }, spheres: [{ x: 5, y: 0, vx: 5, radius: 3 }] });
  rig.command({ type: 'configure', changes: { table: { height: 4 } } });
  expect(rig.call({ type: 'reset' }).value.warnings).toEqual([expect.stringMatching(/left out: .*radius/)]);
  expect(rig.snapshot()).toMatchObject({ table: { height: 12 }, spheres: [{ x: 5 }] });
});

test('a draft opens with its present and its set-up, and an edit then reaches the same sphere in both', () => {
  const rig = afterSeconds(2);
  add(rig, 'added');
  rig.step(30);
  const present = rig.snapshot().spheres;
  const reopened = new Rig({});
  reopened.call({ type: 'load', source: { draft: rig.call({ type: 'draft' }).value } });
  expect(reopened.snapshot().spheres).toEqual(present);
  const ids = idsOf(reopened);
  present.forEach(({ label }, at) => {
    reopened.command(setPart('spheres', ids[at], { mass: { stays: 2, added: 3 }[label] ?? 9 }));
  });
  add(reopened, 'later', 2);
  reopened.call({ type: 'reset' });
  expect(reopened.snapshot().spheres.map(({ label, mass }) => [label, mass])).toEqual([
    ['doomed', 1],
    ['stays', 2],
    ['added', 3],
    ['later', 1],
  ]);
});

test('the history of a stream stops growing', () => {
  const bench = new Workbench(() => 0);
  bench.open(openScene(STREAM));
  const { session } = bench;
  const bytesAfter = (steps) => {
    for (let step = 0; step < steps; step++) session.step(1 / 60);
    return session.run.snapshots.reduce((sum, { bytes }) => sum + bytes, session.run.logBytes);
  };
  const full = bytesAfter(1.1 * MOST_ENTRIES);
  expect(bytesAfter(MOST_ENTRIES) / full).toBeLessThan(1.02);
  // Ten a second, for twenty-one minutes.
  expect(session.world.zones()[1].count).toBeGreaterThan(12_500);
});
