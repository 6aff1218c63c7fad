import { expect, test } from 'vitest';
import { addPart, removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { Random } from '../../src/presets/random.ts';
import { LINK_KINDS } from '../../src/scene/links.ts';
import { Rig } from './rig.ts';
import { STREAM } from './stream.ts';

// No model says what each moment should hold, so two ways to the same moment are compared.

const SCENE = {
  ...STREAM,
  walls: [
    { x1: 0, y1: -2, x2: 0, y2: 2, open: true },
    { x1: -9, y1: -6, x2: -9, y2: 6, role: 'piston' },
  ],
};

function actionsOn(rig: Rig, random: Random) {
  const pick = (items) => items[Math.floor(random.next() * items.length)];
  const idOf = (list) => {
    const latest = rig.sent('frame').findLast(({ packet }) => packet[list]).packet[list];
    return pick(list === 'traits' ? latest.ids : latest.map(({ id }) => id)) ?? 0;
  };
  const place = () => ({ x: random.within(8), y: random.within(5) });
  const hold = (gesture) => {
    rig.gesture({ ...gesture, type: 'take' });
    rig.gesture({ ...gesture, type: 'move', to: place() });
    rig.step(20);
    rig.gesture({ ...gesture, type: 'letGo', velocity: { x: 1, y: 0 } });
  };
  const commands = [
    () => addPart('spheres', { ...place(), vx: 3, mode: 'magnetic' }),
    () => setPart('spheres', idOf('traits'), pick([{ mass: 3 }, { fixed: true }, { label: 'A' }])),
    () => removePart('spheres', idOf('traits')),
    () => addPart('walls', { x1: random.within(8), y1: 3, x2: random.within(8), y2: 5 }),
    () => setPart('walls', idOf('walls'), pick([{ fixed: pick([true, false]) }, { mass: 5 }])),
    () => removePart('walls', idOf('walls')),
    () => ({ type: 'swingGate', id: idOf('walls') }),
    () =>
      addPart('zones', { ...place(), radius: 1, ...pick([{ kind: 'pocket' }, { kind: 'source', rate: 5 }]) }),
    () => setPart('zones', idOf('zones'), place()),
    () => addPart('links', { kind: pick(LINK_KINDS), a: idOf('traits'), ...place() }),
    () => addPart('links', { kind: pick(LINK_KINDS), a: idOf('traits'), b: idOf('traits') }),
    () => addPart('links', { kind: 'rod', a: idOf('traits'), ...place(), length: 0, motor: 2 }),
    () => setPart('links', idOf('links'), pick([{ length: 3 }, { kind: 'string' }, place()])),
    () => removePart('links', idOf('links')),
    () => ({ type: 'place', id: idOf('traits'), changes: place() }),
    () => ({ type: 'move', selection: selectionOf({ links: [idOf('links')] }), by: { x: 1, y: -1 } }),
    () => ({ type: 'heat', factor: pick([0.5, 2]) }),
    () => ({ type: 'configure', changes: pick([{ thermostat: pick([9, null]) }, { gravity: { y: -2 } }]) }),
  ];
  const actions = [
    ...commands.map((make) => () => rig.command(make())),
    ...Array(4).fill(() => rig.step(30)),
    () => hold({ id: idOf('traits') }),
    () => hold({ on: 'wall', id: idOf('walls') }),
    () => rig.seek(random.next() * rig.status.time),
    () => rig.restore(pick(['undo', 'undo', 'redo'])),
    () => rig.call({ type: 'reset' }),
    () => {
      const { value } = rig.call({ type: 'planCopies', source: selectionOf({ links: [idOf('links')] }) });
      if (value) rig.command(value);
    },
    () => rig.call({ type: 'load', source: { draft: rig.call({ type: 'draft' }).value } }),
  ];
  return () => pick(actions)();
}

/** Loading a scene again may round its numbers. */
const rounded = (scene) =>
  JSON.parse(JSON.stringify(scene, (_, value) => (typeof value === 'number' ? +value.toFixed(6) : value)));

test.each([1, 2, 3, 4])(
  'seed %d: after any actions, a replay and a reopened draft agree with the run',
  (seed) => {
    const rig = new Rig(SCENE);
    const act = actionsOn(rig, new Random(seed));
    for (let count = 0; count < 80; count++) act();
    const failures = rig.messages.filter(({ type, badInput }) => type === 'fault' || badInput === false);
    expect(failures).toEqual([]);

    rig.seek(Number.MAX_VALUE);
    const end = rig.snapshot();
    rig.seek(0);
    while (rig.status.past.rewound) rig.step(1);
    expect(rig.snapshot()).toEqual(end);

    const reopened = new Rig({});
    reopened.call({ type: 'load', source: { draft: rig.call({ type: 'draft' }).value } });
    for (const each of [rig, reopened]) expect(each.call({ type: 'reset' }).value.warnings).toEqual([]);
    expect(rounded(reopened.snapshot())).toEqual(rounded(rig.snapshot()));
  },
);
